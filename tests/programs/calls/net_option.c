/*
 * setsockopt and getsockopt.
 *
 * Also with: -s 4
 * Also with: -X verbose
 */
#include <netinet/tcp.h>

#include <linux/icmp.h>
#include <linux/if_packet.h>
#include <linux/netlink.h>

#include "net.h"

struct names {
	int level;
	int first, last;
};

static void name_options(void)
{
	/* Those that Debian's strace knows. */
	static const struct names ranges[] = {
		{ SOL_SOCKET, 1, 75 },	{ SOL_IP, 1, 25 },	  { SOL_IP, 32, 50 },
		{ SOL_IP, 64, 65 },	{ SOL_IP, 96, 97 },	  { SOL_IPV6, 1, 36 },
		{ SOL_IPV6, 49, 78 },	{ SOL_TCP, 1, 37 },	  { IPPROTO_UDP, 100, 104 },
		{ SOL_NETLINK, 1, 12 }, { SOL_PACKET, 1, 23 },	  { SOL_TLS, 1, 2 },
		{ SOL_XDP, 1, 8 },	{ SOL_ALG, 1, 6 },	  { IPPROTO_SCTP, 0, 36 },
		{ 101, 1, 6 },		{ SOL_KCM, 1, 1 },	  { AF_VSOCK, 0, 8 },
		{ SOL_RAW, 1, 1 },	{ SOL_BLUETOOTH, 4, 13 }, { SOL_TIPC, 127, 138 },
		{ SOL_RDS, 1, 10 },	{ SOL_DCCP, 1, 17 },	  { SOL_RXRPC, 1, 6 },
		{ SOL_PPPOL2TP, 1, 5 }, { SOL_LLC, 0, 9 },	  { 257, 1, 12 },
		{ SOL_PNPIPE, 1, 4 },	{ SOL_CAIF, 127, 129 },	  { SOL_NFC, 0, 4 },
		{ 9999, 1, 1 },
	};

	for (size_t i = 0; i < COUNT(ranges); i++) {
		for (int name = ranges[i].first; name <= ranges[i].last; name++) {
			CALL(setsockopt, -1, ranges[i].level, name, NULL, 0);
			CALL(getsockopt, -1, ranges[i].level, name, NULL, NULL);
		}
		CALL(setsockopt, -1, ranges[i].level, 9999, NULL, 0);
	}
}

static void set_values(void)
{
	struct sock_filter *filter = EDGE_ARRAY(struct sock_filter, BPF_STMT(BPF_RET | BPF_K, 0));
	struct group_req group = { 1, { AF_INET } };

	CALL(setsockopt, -1, SOL_SOCKET, SO_REUSEADDR, SIZED(int, -1));
	CALL(setsockopt, -1, SOL_SOCKET, SO_REUSEADDR, BAD, 4);
	CALL(setsockopt, -1, SOL_SOCKET, SO_REUSEADDR, SIZED(char, 1));
	CALL(setsockopt, -1, SOL_SOCKET, SO_REUSEADDR, SIZED(int64_t, 1));
	CALL(setsockopt, -1, SOL_SOCKET, SO_REUSEADDR, pattern(64), -1);
	CALL(setsockopt, -1, SOL_SOCKET, SO_RCVTIMEO, SIZED(struct timeval, 1, 2));
	CALL(setsockopt, -1, SOL_SOCKET, SO_BINDTODEVICE, edge_string("lo"), 3);
	CALL(setsockopt, -1, SOL_SOCKET, SO_LINGER, SIZED(struct linger, 1, -2));
	CALL(setsockopt, -1, SOL_SOCKET, SO_LINGER, SIZED(int, 1));
	CALL(setsockopt, -1, SOL_SOCKET, SO_TXREHASH, SIZED(int, 1));
	CALL(setsockopt, -1, SOL_SOCKET, SO_ATTACH_FILTER, SIZED(struct sock_fprog, 1, filter));
	CALL(setsockopt, -1, SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF,
	     SIZED(struct sock_fprog, 2, filter));
	CALL(setsockopt, -1, SOL_TCP, TCP_NODELAY, SIZED(int, 1));
	CALL(setsockopt, -1, SOL_TCP, TCP_MD5SIG, pattern(216), 216);
	CALL(setsockopt, -1, SOL_IP, IP_ADD_MEMBERSHIP, pattern(8), 8);
	CALL(setsockopt, -1, SOL_IP, IP_DROP_MEMBERSHIP, pattern(12), 12);
	CALL(setsockopt, -1, SOL_IP, IP_DROP_MEMBERSHIP, pattern(7), 7);
	CALL(setsockopt, -1, SOL_IP, MCAST_JOIN_GROUP, &group, sizeof(group));
	CALL(setsockopt, -1, SOL_IPV6, IPV6_ADD_MEMBERSHIP, pattern(20), 20);
	CALL(setsockopt, -1, SOL_PACKET, PACKET_RX_RING, pattern(16), 16);
	CALL(setsockopt, -1, SOL_PACKET, PACKET_ADD_MEMBERSHIP,
	     SIZED(struct packet_mreq, 1, PACKET_MR_UNICAST, 6, { 1, 2, 3 }));
	CALL(setsockopt, -1, SOL_RAW, ICMP_FILTER, SIZED(int, ~(1 << ICMP_ECHO | 1 << 30)));
	CALL(setsockopt, -1, SOL_RAW, ICMP_FILTER, SIZED(int, 1 << ICMP_ECHOREPLY));
	CALL(setsockopt, -1, SOL_NETLINK, NETLINK_EXT_ACK, SIZED(int64_t, 1));
}

static void get_values(void)
{
	struct sock_filter steps[] = { BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
				       BPF_STMT(BPF_RET | BPF_A, 0) };
	int tcp = open_socket(AF_INET, SOCK_STREAM, 0);
	int netlink = open_socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
	void *value = edge(NULL, 64);
	int pair[2];

	open_pair(SOCK_STREAM, pair);
	CALL(getsockopt, tcp, SOL_SOCKET, SO_TYPE, value, ROOM(64));
	CALL(getsockopt, tcp, SOL_SOCKET, SO_TYPE, value, ROOM(2));
	CALL(getsockopt, tcp, SOL_SOCKET, SO_TYPE, value, ROOM(0));
	CALL(getsockopt, tcp, SOL_SOCKET, SO_TYPE, BAD, ROOM(4));
	CALL(getsockopt, tcp, SOL_SOCKET, SO_TYPE, value, BAD);
	CALL(getsockopt, tcp, SOL_SOCKET, SO_ERROR, value, ROOM(4));
	CALL(getsockopt, tcp, SOL_SOCKET, SO_LINGER, value, ROOM(8));
	CALL(getsockopt, tcp, SOL_SOCKET, SO_LINGER, value, ROOM(4));
	CALL(getsockopt, tcp, SOL_SOCKET, SO_SNDTIMEO, value, ROOM(64));
	CALL(getsockopt, tcp, SOL_TCP, TCP_CONGESTION, value, ROOM(64));
	CALL(getsockopt, tcp, SOL_TCP, TCP_INFO, value, ROOM(64));
	CALL(getsockopt, pair[0], SOL_SOCKET, SO_PEERCRED, value, ROOM(64));
	CALL(getsockopt, pair[0], SOL_SOCKET, SO_PEERCRED, value, ROOM(8));
	CALL(setsockopt, pair[0], SOL_SOCKET, SO_ATTACH_FILTER, SIZED(struct sock_fprog, 2, steps));
	/* Variants show more of the buffer than the kernel has written. */
	CALL(getsockopt, pair[0], SOL_SOCKET, SO_GET_FILTER, edge(NULL, 64), ROOM(8));
	CALL(getsockopt, pair[0], SOL_SOCKET, SO_GET_FILTER, NULL, ROOM(0));
	CALL(setsockopt, netlink, SOL_NETLINK, NETLINK_ADD_MEMBERSHIP, SIZED(int, 3));
	CALL(getsockopt, netlink, SOL_NETLINK, NETLINK_LIST_MEMBERSHIPS, value, ROOM(64));
	/* A peer that closes with data unread leaves an error behind. */
	CALL(sendto, pair[0], "x", 1);
	CALL(close, pair[1]);
	CALL(getsockopt, pair[0], SOL_SOCKET, SO_ERROR, value, ROOM(4));
	PRETEND(getsockopt);
	CALL(getsockopt, -1, SOL_RAW, ICMP_FILTER, EDGE(int, 1 << ICMP_ECHO), ROOM(4));
	CALL(getsockopt, -1, SOL_SOCKET, SO_RCVBUF, pattern(8), ROOM(8));
}

static void calls(void)
{
	name_options();
	set_values();
	get_values();
}
