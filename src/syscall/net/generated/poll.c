/* Generated from poll.constants by scripts/generate_constants.py. */
#include "syscall/net/generated/poll.h"

const struct weir_constants weir_poll_events = {
	WEIR_ENTRIES(16){
		{ 0x1, "POLLIN" },
		{ 0x2, "POLLPRI" },
		{ 0x4, "POLLOUT" },
		{ 0x8, "POLLERR" },
		{ 0x10, "POLLHUP" },
		{ 0x20, "POLLNVAL" },
		{ 0x40, "POLLRDNORM" },
		{ 0x80, "POLLRDBAND" },
		{ 0x100, "POLLWRNORM" },
		{ 0x200, "POLLWRBAND" },
		{ 0x400, "POLLMSG" },
		{ 0x1000, "POLLREMOVE" },
		{ 0x2000, "POLLRDHUP" },
		{ 0x8000, "POLL_BUSY_LOOP" },
	},
	.count = 14,
	.unknown = "POLL???",
};

const struct weir_constants weir_epoll_flags = {
	WEIR_ENTRIES(16){
		{ 0x80000, "EPOLL_CLOEXEC" },
	},
	.count = 1,
	.unknown = "EPOLL_???",
};

const struct weir_constants weir_epoll_operations = {
	WEIR_ENTRIES(16){
		{ 0x1, "EPOLL_CTL_ADD" },
		{ 0x2, "EPOLL_CTL_DEL" },
		{ 0x3, "EPOLL_CTL_MOD" },
	},
	.count = 3,
	.unknown = "EPOLL_CTL_???",
};

const struct weir_constants weir_epoll_events = {
	WEIR_ENTRIES(24){
		{ 0x1, "EPOLLIN" },
		{ 0x2, "EPOLLPRI" },
		{ 0x4, "EPOLLOUT" },
		{ 0x8, "EPOLLERR" },
		{ 0x10, "EPOLLHUP" },
		{ 0x20, "EPOLLNVAL" },
		{ 0x40, "EPOLLRDNORM" },
		{ 0x80, "EPOLLRDBAND" },
		{ 0x100, "EPOLLWRNORM" },
		{ 0x200, "EPOLLWRBAND" },
		{ 0x400, "EPOLLMSG" },
		{ 0x2000, "EPOLLRDHUP" },
		{ 0x8000000, "EPOLL_URING_WAKE" },
		{ 0x10000000, "EPOLLEXCLUSIVE" },
		{ 0x20000000, "EPOLLWAKEUP" },
		{ 0x40000000, "EPOLLONESHOT" },
		{ 0x80000000, "EPOLLET" },
	},
	.count = 17,
	.unknown = "EPOLL???",
};
