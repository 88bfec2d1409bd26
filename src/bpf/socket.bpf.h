/* What kind of socket a descriptor is, taken with the call. */
#pragma once

#include "bpf/file.bpf.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct sock_common {
	unsigned short skc_family;
};

struct sock {
	struct sock_common __sk_common;
	__u16 sk_type;
	__u16 sk_protocol;
};

struct socket {
	struct sock *sk;
};

#pragma clang attribute pop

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
	piece_end(scratch, piece, sizeof(*described));
	return family;
}
