/*
 * sendmsg, recvmsg, their batches, and control messages.
 *
 * Also with: -y -s 2
 * Also with: -e read=all -e write=all
 * Also with: -e verbose=none
 */
#include <time.h>

#include "net.h"

#define IOVECS(...)                                       \
	.msg_iov = EDGE_ARRAY(struct iovec, __VA_ARGS__), \
	.msg_iovlen = COUNT(((struct iovec[]){ __VA_ARGS__ }))

static struct msghdr *with_control(int level, int type, const void *data, size_t size)
{
	struct cmsghdr *control = edge(NULL, CMSG_SPACE(size));

	*control = (struct cmsghdr){ CMSG_LEN(size), level, type };
	memcpy(CMSG_DATA(control), data, size);
	return EDGE(struct msghdr, IOVECS({ "x", 1 }), control, CMSG_SPACE(size));
}

static void describe_controls(void)
{
	static const int socket_types[] = { SCM_RIGHTS, SCM_CREDENTIALS, 3, 29, 35, 37, 63, 64, 65,
					    99 };
	static const int ip_types[] = { IP_TOS,	    IP_TTL,	IP_RECVOPTS,	IP_RETOPTS,
					IP_PKTINFO, IP_RECVERR, IP_ORIGDSTADDR, IP_CHECKSUM,
					3,	    99 };
	uint64_t numbers[6] = { 1, 2, AF_INET, 4, 5, 6 };

	for (size_t size = 0; size <= sizeof(numbers); size += sizeof(numbers)) {
		for (size_t i = 0; i < COUNT(socket_types); i++)
			CALL(sendmsg, -1, with_control(SOL_SOCKET, socket_types[i], numbers, size));
		for (size_t i = 0; i < COUNT(ip_types); i++)
			CALL(sendmsg, -1, with_control(SOL_IP, ip_types[i], numbers, size));
	}
	CALL(sendmsg, -1, with_control(SOL_IPV6, IPV6_PKTINFO, numbers, 20));
	CALL(sendmsg, -1, with_control(9999, 1, numbers, 4));
}

static void lie_about_controls(void)
{
	static const size_t lengths[] = { 0,	       1,  CMSG_LEN(0), CMSG_LEN(3),
					  CMSG_LEN(4), 64, 65,		INT32_MAX };
	int fds[12] = { 0, 1, 2, -1 };
	struct msghdr *message = with_control(SOL_SOCKET, SCM_RIGHTS, fds, sizeof(fds));

	for (size_t i = 0; i < COUNT(lengths); i++) {
		CMSG_FIRSTHDR(message)->cmsg_len = lengths[i];
		CALL(sendmsg, -1, message);
	}
	for (size_t i = 0; i < COUNT(lengths); i++) {
		message->msg_controllen = lengths[i];
		CALL(sendmsg, -1, message);
	}
}

static void pass_messages(void)
{
	char *buffer = edge(NULL, 64);
	struct msghdr *received =
		EDGE(struct msghdr, edge(NULL, 128), 128,
		     IOVECS({ buffer, 4 }, { buffer + 4, 50 }, { buffer + 54, 10 }),
		     edge(NULL, 128), 128);
	int udp = open_socket(AF_INET, SOCK_DGRAM, 0);
	struct sockaddr_in self = bind_loopback(udp);
	int pair[2];

	open_pair(SOCK_STREAM, pair);
	CALL(sendmsg, pair[0], with_control(SOL_SOCKET, SCM_RIGHTS, &udp, sizeof(udp)),
	     MSG_NOSIGNAL);
	CALL(recvmsg, pair[1], received, MSG_CMSG_CLOEXEC);
	CALL(recvmsg, pair[1], received, MSG_DONTWAIT);
	CALL(setsockopt, udp, SOL_IP, IP_PKTINFO, SIZED(int, 1));
	CALL(sendmsg, udp,
	     EDGE(struct msghdr, &self, sizeof(self), IOVECS({ "one", 3 }, { "and two", 7 })));
	received->msg_namelen = 8;
	received->msg_controllen = 128;
	CALL(recvmsg, udp, received);
	CALL(sendmsg, -1, EDGE(struct msghdr, BAD, 16, BAD, 2, BAD, 32, MSG_OOB));
	CALL(sendmsg, -1, EDGE(struct msghdr, &self, -1, IOVECS({ BAD, 1 }, { NULL, 0 })));
	CALL(sendmsg, -1, EDGE(struct msghdr, NULL));
	CALL(sendmsg, -1, NULL);
	CALL(recvmsg, -1, BAD);
}

static void pass_batches(size_t count)
{
	struct mmsghdr *sent = edge(NULL, count * sizeof(*sent));
	struct mmsghdr *received = edge(NULL, (count + 1) * sizeof(*received));
	int pair[2];

	open_pair(SOCK_SEQPACKET, pair);
	for (size_t i = 0; i < count; i++) {
		sent[i].msg_hdr = (struct msghdr){ IOVECS({ "datagram", 1 + i }) };
		received[i].msg_hdr =
			(struct msghdr){ edge(NULL, 16), 16, IOVECS({ edge(NULL, 8), 8 }) };
	}
	CALL(sendmmsg, -1, sent, count + 1, 0);
	CALL(sendmmsg, pair[0], sent, count, MSG_DONTWAIT);
	CALL(recvmmsg, pair[1], received, count + 1, MSG_DONTWAIT, NULL);
	CALL(recvmmsg, pair[1], received, count, MSG_DONTWAIT, EDGE(struct timespec, 1, 2));
	CALL(sendmmsg, pair[0], sent, 1, 0);
	CALL(recvmmsg, pair[1], received, 1, 0, EDGE(struct timespec, 100, 0));
	CALL(recvmmsg_time64, pair[1], received, 1, MSG_DONTWAIT,
	     EDGE_ARRAY(int64_t, 1LL << 40, 2));
	CALL(sendmmsg, pair[0], sent, 0, 0);
	CALL(recvmmsg, pair[1], received, 0, 0, NULL);
	CALL(sendmmsg, pair[0], BAD, 1, 0);
	CALL(recvmmsg, pair[1], NULL, 1, MSG_DONTWAIT, BAD);
}

static void calls(void)
{
	describe_controls();
	lie_about_controls();
	pass_messages();
	pass_batches(2);
	pass_batches(6);
}
