/* For the programs that make socket calls. Their traffic stays between their own sockets. */
#pragma once

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "calls.h"

/* A pointer to a value at the end of a mapping, and its size: two arguments. */
#define SIZED(type, ...) EDGE(type, __VA_ARGS__), sizeof(type)
#define ROOM(size) EDGE(socklen_t, size)

/* Makes the socket that a test needs, and keeps quiet about it. */
static inline int open_socket(int family, int type, int protocol)
{
	bool before = compare(false);
	int fd = socket(family, type, protocol);

	compare(before);
	return fd;
}

static inline void open_pair(int type, int fds[2])
{
	bool before = compare(false);

	if (socketpair(AF_UNIX, type, 0, fds))
		abort();
	compare(before);
}

/* Binds to a free port of the loopback interface. */
static inline struct sockaddr_in bind_loopback(int fd)
{
	struct sockaddr_in address = { AF_INET, 0, { htonl(INADDR_LOOPBACK) } };
	socklen_t size = sizeof(address);
	bool before = compare(false);

	if (bind(fd, (void *)&address, size) || getsockname(fd, (void *)&address, &size))
		abort();
	compare(before);
	return address;
}
