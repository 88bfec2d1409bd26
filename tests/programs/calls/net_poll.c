/*
 * poll, select and epoll.
 *
 * Also with: -y -s 2
 * Also with: -e verbose=none
 */
#include <poll.h>
#include <signal.h>
#include <sys/epoll.h>

#include "net.h"

#define NO_TIME EDGE(struct timespec, 0, 0)
#define NO_TIME64 EDGE_ARRAY(int64_t, 0, 0)
#define MASK EDGE(uint64_t, 1 << (SIGINT - 1))

static void use_poll(int idle, int ready)
{
	struct pollfd *fds = EDGE_ARRAY(struct pollfd, { idle, POLLIN }, { -1, POLLIN },
					{ ready, POLLIN | POLLOUT }, { 99, 0 }, { idle, -1 });

	CALL(poll, fds, 5, -1);
	CALL(poll, fds, 1, 0);
	CALL(poll, fds, 6, 0);
	CALL(poll, fds, 0, 0);
	CALL(poll, NULL, 0, 1);
	CALL(poll, BAD, 1, 0);
	CALL(ppoll, fds, 3, EDGE(struct timespec, 100, 0), MASK, 8);
	CALL(ppoll, fds, 3, NULL, NULL, 8);
	CALL(ppoll, fds, 1, NO_TIME, NULL, 0);
	CALL(ppoll, fds, 1, BAD, MASK, 4);
	CALL(ppoll_time64, fds, 3, NO_TIME64, MASK, 8);
}

static void use_select(int number, int idle, int ready)
{
	long both = 1L << idle | 1L << ready;

	CALL_NUMBER(number, ready + 1, EDGE(long, both), EDGE(long, both), EDGE(long, both),
		    EDGE(struct timeval, 100, 0), 0);
	CALL_NUMBER(number, ready, EDGE(long, both), NULL, NULL, EDGE(struct timeval, 0, 0), 0);
	CALL_NUMBER(number, ready + 1, NULL, EDGE(long, both), EDGE(long, 0), NULL, 0);
	CALL_NUMBER(number, 0, EDGE(long, both), NULL, NULL, EDGE(struct timeval, 0, 1), 0);
	CALL_NUMBER(number, -1, EDGE(long, both), NULL, NULL, NULL, 0);
	CALL_NUMBER(number, 100, EDGE(long, both), BAD, NULL, BAD, 0);
}

static void use_pselect(int ready)
{
	CALL(pselect6, ready + 1, EDGE(long, 1L << ready), NULL, NULL, NO_TIME,
	     EDGE_ARRAY(long, (long)MASK, 8));
	CALL(pselect6, 0, NULL, NULL, NULL, NO_TIME, EDGE_ARRAY(long, 0, 0));
	CALL(pselect6, 0, NULL, NULL, NULL, NO_TIME, BAD);
	CALL(pselect6_time64, ready + 1, EDGE(long, 1L << ready), NULL, NULL, NO_TIME64, NULL);
}

static void use_epoll(int idle, int ready)
{
	struct epoll_event *events = edge(NULL, 3 * sizeof(*events));
	int epoll = CALL(epoll_create1, EPOLL_CLOEXEC);

	CALL(epoll_create, 1);
	CALL(epoll_create1, 1);
	CALL(epoll_wait, epoll, events, 3, 0);
	CALL(epoll_ctl, epoll, EPOLL_CTL_ADD, ready,
	     EDGE(struct epoll_event, EPOLLIN, { .u64 = 7 }));
	CALL(epoll_ctl, epoll, EPOLL_CTL_ADD, idle,
	     EDGE(struct epoll_event, EPOLLOUT, { .u64 = -2 }));
	CALL(epoll_ctl, epoll, EPOLL_CTL_MOD, 99, EDGE(struct epoll_event, ~(1 << 27)));
	CALL(epoll_ctl, epoll, 9, ready, BAD);
	CALL(epoll_wait, epoll, events, 3, -1);
	CALL(epoll_wait, epoll, events, -1, 0);
	CALL(epoll_pwait, epoll, events, 1, 5, MASK, 8);
	CALL(epoll_pwait, epoll, BAD, 1, 5, NULL, 8);
	CALL(epoll_pwait2, epoll, events, 3, NO_TIME64, MASK, 8);
	CALL(epoll_pwait2, epoll, events, 3, BAD, NULL, 0);
	CALL(epoll_ctl, epoll, EPOLL_CTL_DEL, ready, events);
}

static void calls(void)
{
	int pair[2];

	open_pair(SOCK_STREAM, pair);
	CALL(write, pair[0], "x", 1);
	use_poll(pair[0], pair[1]);
	use_select(NR__newselect < 0 ? NR_select : NR__newselect, pair[0], pair[1]);
	use_pselect(pair[1]);
	use_epoll(pair[0], pair[1]);
}
