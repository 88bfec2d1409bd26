/*
 * Making, naming and connecting sockets, and sending single buffers.
 *
 * Also with: -y -s 4
 * Also with: -X raw
 * Also with: -X verbose
 * Also with: -xx -e verbose=none
 */
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <linux/netlink.h>

#include "net.h"

static void make_sockets(void)
{
	static const int families[] = { AF_UNIX, AF_INET,      AF_INET6, AF_NETLINK, AF_PACKET,
					AF_CAN,	 AF_BLUETOOTH, AF_RXRPC, AF_PHONET,  AF_CAIF,
					AF_NFC,	 AF_KCM,       AF_SMC,	 AF_VSOCK,   200 };
	int *pair = edge(NULL, 2 * sizeof(int));

	CALL(socket, AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, IPPROTO_TCP);
	CALL(socketpair, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair);
	CALL(socketpair, AF_UNIX, SOCK_STREAM, 0, pair + 1);
	CALL(socketpair, AF_INET, SOCK_DGRAM, IPPROTO_UDP, pair);
	/* Asking for a family can load a module. */
	PRETEND_FAILURE(socket, EACCES);
	for (size_t i = 0; i < COUNT(families); i++) {
		CALL(socket, families[i], SOCK_RAW, 1);
		CALL(socket, families[i], SOCK_DGRAM, 200);
	}
	CALL(socket, AF_PACKET, SOCK_RAW, htons(ETH_P_ALL));
	CALL(socket, AF_INET, 0, 0);
	CALL(socket, AF_INET, 15 | SOCK_CLOEXEC, 0);
	CALL(socket, AF_INET, SOCK_STREAM | 0x100, 0);
}

static void name_addresses(void)
{
	struct sockaddr_un *full = memset(edge(NULL, sizeof(*full)), 'a', sizeof(*full));
	struct sockaddr_in6 *inet6 =
		EDGE(struct sockaddr_in6, AF_INET6, htons(443), htonl(7), IN6ADDR_LOOPBACK_INIT, 1);
	struct sockaddr *unknown = pattern(200);

	CALL(bind, -1, SIZED(struct sockaddr_in, AF_INET, htons(80), { htonl(0x7f0a64ff) }));
	CALL(bind, -1, EDGE(struct sockaddr_in, AF_INET, htons(80)), 8);
	CALL(bind, -1, inet6, sizeof(*inet6));
	CALL(bind, -1, inet6, 24);
	CALL(bind, -1, inet6, 20);
	inet_pton(AF_INET6, "fe80::1", &inet6->sin6_addr);
	CALL(bind, -1, inet6, sizeof(*inet6));
	CALL(bind, -1, SIZED(struct sockaddr_un, AF_UNIX, "some\tpath"));
	CALL(bind, -1, EDGE(struct sockaddr_un, AF_UNIX, "\0abstract"), 14);
	CALL(bind, -1, EDGE(struct sockaddr_un, AF_UNIX, ""), 3);
	full->sun_family = AF_UNIX;
	for (int size = -1; size <= 3; size++)
		CALL(connect, -1, full, size);
	CALL(connect, -1, full, sizeof(*full));
	CALL(connect, -1, full, sizeof(*full) + 1);
	CALL(connect, -1, SIZED(struct sockaddr_nl, AF_NETLINK, 0, 7, 0x11));
	CALL(connect, -1, SIZED(struct sockaddr_nl, AF_NETLINK));
	CALL(connect, -1,
	     SIZED(struct sockaddr_ll, AF_PACKET, htons(ETH_P_IP), 1, 1, 2, 3, { 0, 1, 32 }));
	CALL(connect, -1, SIZED(struct sockaddr_ll, AF_PACKET, 0, 9999, 9999, 99, 9));
	CALL(connect, -1, unknown, 200);
	CALL(connect, -1, NULL, 16);
	CALL(connect, -1, BAD, 16);
}

static void name_rarer_addresses(void)
{
	static const int families[] = { AF_UNSPEC,  AF_VSOCK, AF_XDP, AF_ALG,
					AF_QIPCRTR, AF_MCTP,  AF_X25 };
	struct sockaddr *mixed = pattern(88);
	uint16_t *bluetooth = EDGE_ARRAY(uint16_t, AF_BLUETOOTH, 1, 2, 3, 4, 4, 1, 0);
	struct sockaddr *zeros = edge(NULL, 88);
	struct sockaddr *ones = memset(edge(NULL, 88), 0xff, 88);

	ones->sa_family = AF_QIPCRTR;
	CALL(bind, -1, ones, 12);
	for (size_t i = 0; i < COUNT(families); i++) {
		zeros->sa_family = families[i];
		CALL(bind, -1, zeros, 88);
		CALL(bind, -1, zeros, 6);
		mixed->sa_family = families[i];
		if (families[i] != AF_XDP)
			CALL(bind, -1, mixed, 88);
	}
	for (int size = 2; size <= 16; size++)
		CALL(bind, -1, bluetooth, size);
}

static void connect_streams(void)
{
	struct sockaddr_un *name = EDGE(struct sockaddr_un, AF_UNIX, "listener");
	struct sockaddr_un *peer = edge(NULL, sizeof(*peer));
	int listener = open_socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
	int first = open_socket(AF_UNIX, SOCK_STREAM, 0);
	int second = open_socket(AF_UNIX, SOCK_STREAM, 0);

	CALL(bind, listener, name, sizeof(*name));
	CALL(listen, listener, -1);
	CALL(accept4, listener, peer, ROOM(sizeof(*peer)), 0);
	CALL(accept4, listener, NULL, NULL, -1);
	CALL(connect, first, name, sizeof(*name));
	CALL(connect, second, name, sizeof(*name));
	CALL(accept4, listener, peer, ROOM(sizeof(*peer)), SOCK_CLOEXEC);
	CALL(accept, listener, NULL, NULL);
	CALL(accept, listener, peer, BAD);
	CALL(accept4, listener, NULL, ROOM(16), 0);
	CALL(getsockname, listener, NULL, ROOM(0));
	CALL(getpeername, first, peer, ROOM(sizeof(*peer)));
	CALL(getpeername, first, peer, ROOM(5));
	CALL(getpeername, first, peer, ROOM(0));
	CALL(getpeername, first, peer, ROOM(-1));
	CALL(getsockname, listener, peer, ROOM(11));
	CALL(getsockname, listener, BAD, ROOM(11));
	CALL(getsockname, listener, peer, NULL);
	CALL(shutdown, first, SHUT_WR);
	CALL(shutdown, first, 7);
}

static void send_datagrams(void)
{
	static const char text[] = "a datagram that is longer than the limit of strings";
	int fd = open_socket(AF_INET, SOCK_DGRAM, 0);
	struct sockaddr_in self = bind_loopback(fd);
	struct sockaddr_in *from = edge(NULL, sizeof(*from));
	char *buffer = edge(NULL, 64);

	CALL(sendto, fd, edge_string(text), sizeof(text), MSG_NOSIGNAL, &self, sizeof(self));
	CALL(recvfrom, fd, buffer, 64, MSG_PEEK, from, ROOM(128));
	CALL(recvfrom, fd, buffer + 60, 4, MSG_PEEK | MSG_TRUNC, NULL, NULL);
	CALL(recvfrom, fd, NULL, 0, MSG_PEEK | MSG_TRUNC, NULL, ROOM(0));
	CALL(recvfrom, fd, buffer, 64, 0, from, ROOM(4));
	CALL(recvfrom, fd, buffer, 64, MSG_DONTWAIT, from, ROOM(16));
	CALL(sendto, -1, BAD, 3, 0xfdffffff & ~0x19800000, NULL, 0);
	CALL(sendto, -1, buffer, 0, 0x100000, NULL, -1);
}

static void calls(void)
{
	name_addresses();
	name_rarer_addresses();
	connect_streams();
	send_datagrams();
	make_sockets();
}
