/* Uses sockets of several kinds, and then connections that are closed at once. */
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <linux/netlink.h>

static void check(int result)
{
	if (result < 0)
		abort();
}

static int listen_on(void *address, socklen_t size)
{
	int fd = socket(((struct sockaddr *)address)->sa_family, SOCK_STREAM, 0);

	check(bind(fd, address, size));
	check(getsockname(fd, address, &size));
	check(listen(fd, 1));
	return fd;
}

/* Returns the port of the client, if it has one. */
static int converse(int listener, void *address, socklen_t size)
{
	int client = socket(((struct sockaddr *)address)->sa_family, SOCK_STREAM, 0);
	struct sockaddr_in peer = { 0 };

	check(connect(client, address, size));
	int server = accept(listener, (void *)&peer, &(socklen_t){ sizeof(peer) });

	check(write(client, "x", 1));
	check(read(server, &(char){ 0 }, 1));
	close(server);
	close(client);
	return ntohs(peer.sin_port);
}

static void use_each_kind(const struct sockaddr_in *loopback)
{
	struct sockaddr_un named = { AF_UNIX, "socket" };
	int datagrams = socket(AF_INET, SOCK_DGRAM, 0);
	int netlink = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
	int pair[2];

	converse(listen_on(&named, sizeof(named)), &named, sizeof(named));
	unlink(named.sun_path);
	check(connect(datagrams, (const void *)loopback, sizeof(*loopback)));
	close(datagrams);
	check(bind(netlink, (void *)&(struct sockaddr_nl){ AF_NETLINK },
		   sizeof(struct sockaddr_nl)));
	close(netlink);
	check(socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));
	close(pair[0]);
}

int main(int count, char **words)
{
	struct sockaddr_in loopback = { AF_INET, 0, { htonl(INADDR_LOOPBACK) } };
	int listener = listen_on(&loopback, sizeof(loopback));

	use_each_kind(&loopback);
	for (long rounds = strtol(words[count - 1], NULL, 10); rounds > 0; rounds--) {
		int port = converse(listener, &loopback, sizeof(loopback));

		printf("127.0.0.1:%d->127.0.0.1:%d\n", port, ntohs(loopback.sin_port));
	}
	return 0;
}
