/*
 * Moves bytes in every way that --format=io follows, and prints what it has counted itself: for
 * each transfer a line with the object's name, the bytes read and the bytes written. A * is any
 * text.
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	MESSAGES = 40,
	KEPT = 50,
	CLOSED = 51,
};

static char bytes[4096];

static void note(const char *name, long read, long written)
{
	if (read < 0 || written < 0)
		abort();
	printf("%s %ld %ld\n", name, read, written);
}

static int create(const char *name, int flags)
{
	return open(name, O_RDWR | O_CREAT | flags, 0600);
}

static void use_files(void)
{
	struct iovec parts[] = { { bytes, 10 }, { bytes, 20 } };
	int fd = create("first", 0), copy = dup(fd), ends[2];

	note("*/first", 0, writev(fd, parts, 2));
	close(fd);
	note("*/first", pread(copy, bytes, 7, 0), 0);
	fd = create("second", 0);
	long size = sendfile(fd, copy, &(off_t){ 0 }, 11);

	note("*/first", size, 0);
	note("*/second", 0, size);
	if (pipe(ends))
		abort();
	size = splice(copy, &(loff_t){ 0 }, ends[1], NULL, 13, 0);
	note("*/first", size, 0);
	note("pipe:*", 0, size);
	note("pipe:*", vmsplice(ends[0], parts, 1, 0), 0);
	dup2(fd, copy);
	note("*/second", 0, write(copy, bytes, 100));
	dup2(create("kept", 0), KEPT);
	dup3(create("closed", 0), CLOSED, O_CLOEXEC);
}

static struct sockaddr_in bind_loopback(int fd, char *name, const char *protocol)
{
	struct sockaddr_in address = { AF_INET, 0, { htonl(INADDR_LOOPBACK) } };
	socklen_t size = sizeof(address);

	if (bind(fd, (void *)&address, size) || getsockname(fd, (void *)&address, &size))
		abort();
	snprintf(name, 32, "%s:127.0.0.1:%d", protocol, ntohs(address.sin_port));
	return address;
}

static void use_network(void)
{
	int listener = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0);
	char server_name[32], client_name[32];
	struct sockaddr_in address = bind_loopback(listener, server_name, "tcp"), peer;
	socklen_t size = sizeof(peer);

	bind_loopback(client, client_name, "tcp");
	if (listen(listener, 1) || connect(client, (void *)&address, sizeof(address)))
		abort();
	int served = accept(listener, (void *)&peer, &size);

	note(server_name, 0, send(client, bytes, 300, 0));
	note(client_name, 0 * recv(served, bytes, 300, MSG_PEEK), 0);
	note(client_name, recv(served, bytes, 300, MSG_WAITALL), 0);

	int sender = socket(AF_INET, SOCK_DGRAM, 0), receiver = socket(AF_INET, SOCK_DGRAM, 0);
	struct iovec part = { bytes, 5 };
	struct mmsghdr batch[MESSAGES];

	bind_loopback(sender, client_name, "udp");
	address = bind_loopback(receiver, server_name, "udp");
	for (int index = 0; index < MESSAGES; index++)
		batch[index].msg_hdr = (struct msghdr){ &address, sizeof(address), &part, 1 };
	note(server_name, 0, sendto(sender, bytes, 9, 0, (void *)&address, sizeof(address)));
	note(client_name, recvfrom(receiver, bytes, 99, 0, (void *)&peer, &size), 0);
	note(server_name, 0, 5L * sendmmsg(sender, batch, MESSAGES, 0));
}

static void pass_descriptor(void)
{
	const struct sockaddr_un address = { AF_UNIX, "socket" };
	int listener = socket(AF_UNIX, SOCK_STREAM, 0), fd;
	char control[CMSG_SPACE(sizeof(fd))] = { 0 };
	struct msghdr message = {
		NULL, 0, &(struct iovec){ bytes, 1 }, 1, control, sizeof(control)
	};
	struct cmsghdr *header = CMSG_FIRSTHDR(&message);

	if (bind(listener, (void *)&address, sizeof(address)) || listen(listener, 1))
		abort();
	if (!fork()) {
		int client = socket(AF_UNIX, SOCK_STREAM, 0);

		fd = create("passed", 0);
		*header = (struct cmsghdr){ CMSG_LEN(sizeof(fd)), SOL_SOCKET, SCM_RIGHTS };
		memcpy(CMSG_DATA(header), &fd, sizeof(fd));
		_exit(connect(client, (void *)&address, sizeof(address)) ||
		      sendmsg(client, &message, 0) != 1);
	}
	wait(NULL);
	note("unix:socket", 0, 1);
	note("unix:socket", recvmsg(accept(listener, NULL, NULL), &message, 0), 0);
	memcpy(&fd, CMSG_DATA(header), sizeof(fd));
	note("*/passed", 0, write(fd, bytes, 77));
}

int main(int count, char **words)
{
	if (count > 1) {
		note("*/kept", 0, write(KEPT, bytes, 21));
		note("[[]descriptor?51]", 0, write(CLOSED, bytes, 22) + 1);
		return 0;
	}
	use_files();
	use_network();
	pass_descriptor();
	fflush(stdout);
	execl(words[0], words[0], "again", NULL);
	return 1;
}
