/*
 * Messages of NETLINK_CRYPTO and NETLINK_SELINUX, which many kernels lack. They go to a socket of
 * another protocol, which the tracer is made to mistake: see relabel_netlink.c. None is sent.
 */
#include <linux/cryptouser.h>
#include <linux/netlink.h>

#include "../netlink.h"

enum {
	ROOM_SIZE = 4096,
};

static char *room_end;

/* Whole, and with its last byte unmapped. */
static void send_twice(int fd, const struct message *message)
{
	size_t size = message->header.nlmsg_len;

	for (size_t kept = size - 1; kept <= size; kept++)
		CALL(sendto, fd, memcpy(room_end - kept, message, kept), size);
}

static void calls(void)
{
	static const size_t sizes[] = { 1, 3, 4, 5, 63, 64, 68, 72, 76, 140, 144, 208, 212 };
	const void *fillers[] = { pattern(256), memcpy(edge(NULL, 256), "name", sizeof("name")) };
	int fd = open_port(NETLINK_USERSOCK).fd;

	room_end = (char *)edge(NULL, ROOM_SIZE) + ROOM_SIZE;
	PRETEND_FAILURE(sendto, EBADF);
	for (size_t i = 0; i < COUNT(sizes) * COUNT(fillers); i++) {
		const void *filler = fillers[i % COUNT(fillers)];
		size_t size = sizes[i / COUNT(fillers)];

		for (int type = CRYPTO_MSG_NEWALG; type <= CRYPTO_MSG_DELRNG; type++) {
			struct message message = start(type, NLM_F_DUMP, 0, 0);

			append(&message, filler, size);
			send_twice(fd, &message);
		}
		for (int type = 0; type <= CRYPTOCFGA_REPORT_ACOMP; type++) {
			struct message message =
				start(CRYPTO_MSG_GETALG, 0, 0, sizeof(struct crypto_user_alg));

			add_attribute(&message, type, filler, size);
			send_twice(fd, &message);
		}
	}
}
