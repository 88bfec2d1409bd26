/* The kind and the endpoints of a socket, taken with the call. capture/process/socket.c gives the
 * same. */
#pragma once

#include <bpf/bpf_endian.h>

#include "bpf/file.bpf.h"

enum {
	AF_UNIX = 1,
	AF_INET = 2,
	AF_INET6 = 10,
	AF_NETLINK = 16,
};

#define DESCRIBES(family) (settings.socket_families & 1U << (family))

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct in6_addr {
	__u8 bytes[16];
};

struct sock_common {
	__be32 skc_daddr;
	__be32 skc_rcv_saddr;
	__be16 skc_dport;
	unsigned short skc_family;
	struct in6_addr skc_v6_daddr;
	struct in6_addr skc_v6_rcv_saddr;
};

struct sock {
	struct sock_common __sk_common;
	__u16 sk_type;
	__u16 sk_protocol;
	struct socket *sk_socket;
};

struct socket {
	struct file *file;
	struct sock *sk;
};

struct inet_sock {
	__be32 inet_saddr;
	__be16 inet_sport;
};

struct sockaddr_un {
	char sun_path[WEIR_SOCKET_PATH_SIZE];
};

struct unix_address {
	int len;
	struct sockaddr_un name[0];
};

struct unix_sock {
	struct unix_address *addr;
	struct sock *peer;
};

struct netlink_sock {
	__u32 portid;
};

#pragma clang attribute pop

static __always_inline void describe_inet(struct weir_socket *described, struct sock *sock)
{
	struct sock_common *common = (void *)sock;
	struct inet_sock *inet = (void *)sock;

	described->inet.local_port = bpf_ntohs(BPF_CORE_READ(inet, inet_sport));
	described->inet.remote_port = bpf_ntohs(BPF_CORE_READ(common, skc_dport));
	if (described->family == AF_INET) {
		*(__be32 *)described->inet.local =
			BPF_CORE_READ(common, skc_rcv_saddr) ?: BPF_CORE_READ(inet, inet_saddr);
		*(__be32 *)described->inet.remote = BPF_CORE_READ(common, skc_daddr);
	} else if (bpf_core_field_exists(common->skc_v6_daddr)) {
		bpf_core_read(described->inet.local, sizeof(described->inet.local),
			      &common->skc_v6_rcv_saddr);
		bpf_core_read(described->inet.remote, sizeof(described->inet.remote),
			      &common->skc_v6_daddr);
	}
}

static __always_inline void describe_unix(struct weir_socket *described, struct unix_sock *sock)
{
	struct unix_address *address = BPF_CORE_READ(sock, addr);
	__u64 size = BPF_CORE_READ(address, len) - sizeof(described->family);

	described->local.peer_inode = BPF_CORE_READ(sock, peer, sk_socket, file, f_inode, i_ino);
	barrier_var(size);
	if (size > WEIR_SOCKET_PATH_SIZE)
		return;
	described->path_size = size;
	bpf_probe_read_kernel(described->local.path, size,
			      (char *)&address->name + sizeof(described->family));
}

/* Returns the family, or 0. Adds a SOCKET piece if `families` has the family's bit. */
__noinline int add_socket(struct scratch *scratch, __u32 fd, __u32 families)
{
	struct file *file = file_of(fd);

	if (!scratch || !file || (BPF_CORE_READ(file, f_inode, i_mode) & S_IFMT) != S_IFSOCK)
		return 0;
	struct socket *socket = BPF_CORE_READ(file, private_data);
	struct sock *sock = BPF_CORE_READ(socket, sk);
	__u32 family = BPF_CORE_READ(sock, __sk_common.skc_family);

	if (!sock || family >= 32 || !(families & 1U << family))
		return family;
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_SOCKET, fd);
	if (!piece)
		return family;
	struct weir_socket *described = (void *)(piece + 1);
	__builtin_memset(described, 0, sizeof(*described));
	described->inode = BPF_CORE_READ(file, f_inode, i_ino);
	described->family = family;
	described->type = BPF_CORE_READ(sock, sk_type);
	described->protocol = BPF_CORE_READ(sock, sk_protocol);
	if ((DESCRIBES(AF_INET) || DESCRIBES(AF_INET6)) &&
	    (family == AF_INET || family == AF_INET6))
		describe_inet(described, sock);
	else if (DESCRIBES(AF_UNIX) && family == AF_UNIX && bpf_core_type_exists(struct unix_sock))
		describe_unix(described, (void *)sock);
	else if (family == AF_NETLINK)
		described->netlink.port = BPF_CORE_READ((struct netlink_sock *)sock, portid);
	piece_end(scratch, piece, sizeof(*described));
	return family;
}
