/* Requests of ioctl, and socket options, that Debian's strace does not decode. */
#include <asm/ioctl.h>
#include <linux/kd.h>
#include <linux/userfaultfd.h>

#include "file_ioctl.h"
#include "net.h"

enum {
	LOCAL_PORT_RANGE = 51,
	SOCKET_PROTOCOL = 52,
};

#define POISON _IOWR(UFFDIO, 8, char[32])
#define LISTENER_FLAGS SECCOMP_IOW(4, __u64)
#define SET_EPOLL_PARAMETERS _IOW(0x8a, 1, char[8])
#define GET_EPOLL_PARAMETERS _IOR(0x8a, 2, char[8])

static const struct request requests[] = {
	{ UFFDIO_WRITEPROTECT, 24 }, { UFFDIO_CONTINUE, 32 },	  { POISON, 32 },
	{ LISTENER_FLAGS },	     { SET_EPOLL_PARAMETERS, 8 }, { GET_EPOLL_PARAMETERS, 8 },
};

static void options(void)
{
	static const int ranges[] = { 0, 1000, 2000 << 16, 2000 << 16 | 1000 };
	int fd = open_socket(AF_INET, SOCK_DGRAM, 0);

	for (size_t i = 0; i < COUNT(ranges); i++)
		CALL(setsockopt, -1, SOL_IP, LOCAL_PORT_RANGE, SIZED(int, ranges[i]));
	CALL(getsockopt, fd, SOL_IP, LOCAL_PORT_RANGE, EDGE(int, 0), ROOM(4));
	CALL(getsockopt, fd, SOL_IP, SOCKET_PROTOCOL, EDGE(int, 0), ROOM(4));
}

static void calls(void)
{
	try_requests(requests, COUNT(requests), options);
}
