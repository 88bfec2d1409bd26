#include "syscall/descriptor_uses.h"

#include <sys/socket.h>

#include "syscall/plan/planner.h"

/* clang-format off */
#define READS(action, flags) { WEIR_FD_##action, 1, 0, flags }
#define WRITES(action) { WEIR_FD_##action, 0, 1 }
#define COPIES(source, target) { WEIR_FD_TRANSFER, source, target }
#define MAKES(action, flags) { WEIR_FD_##action, 0, 0, flags }
#define CREATES(name, flags) { WEIR_FD_CREATE, 0, 0, flags, name }
/* clang-format on */

static const struct weir_descriptor_use uses[WEIR_SYS_COUNT] = {
	[WEIR_SYS_read] = READS(TRANSFER, 0),
	[WEIR_SYS_pread64] = READS(TRANSFER, 0),
	[WEIR_SYS_readv] = READS(TRANSFER, 0),
	[WEIR_SYS_preadv] = READS(TRANSFER, 0),
	[WEIR_SYS_preadv2] = READS(TRANSFER, 0),
	[WEIR_SYS_recv] = READS(TRANSFER, 4),
	[WEIR_SYS_recvfrom] = READS(ADDRESSED, 4),
	[WEIR_SYS_recvmsg] = READS(MESSAGE, 3),
	[WEIR_SYS_recvmmsg] = READS(BATCH, 4),
	[WEIR_SYS_recvmmsg_time64] = READS(BATCH, 4),
	[WEIR_SYS_write] = WRITES(TRANSFER),
	[WEIR_SYS_pwrite64] = WRITES(TRANSFER),
	[WEIR_SYS_writev] = WRITES(TRANSFER),
	[WEIR_SYS_pwritev] = WRITES(TRANSFER),
	[WEIR_SYS_pwritev2] = WRITES(TRANSFER),
	[WEIR_SYS_send] = WRITES(TRANSFER),
	[WEIR_SYS_sendto] = WRITES(ADDRESSED),
	[WEIR_SYS_sendmsg] = WRITES(MESSAGE),
	[WEIR_SYS_sendmmsg] = WRITES(BATCH),
	[WEIR_SYS_vmsplice] = WRITES(VMSPLICE),
	[WEIR_SYS_sendfile] = COPIES(2, 1),
	[WEIR_SYS_sendfile64] = COPIES(2, 1),
	[WEIR_SYS_splice] = COPIES(1, 3),
	[WEIR_SYS_tee] = COPIES(1, 2),
	[WEIR_SYS_copy_file_range] = COPIES(1, 3),

	[WEIR_SYS_eventfd] = CREATES("eventfd", 0),
	[WEIR_SYS_eventfd2] = CREATES("eventfd", 2),
	[WEIR_SYS_timerfd_create] = CREATES("timerfd", 2),
	[WEIR_SYS_signalfd] = CREATES("signalfd", 0),
	[WEIR_SYS_signalfd4] = CREATES("signalfd", 4),
	[WEIR_SYS_inotify_init] = CREATES("inotify", 0),
	[WEIR_SYS_inotify_init1] = CREATES("inotify", 1),
	[WEIR_SYS_epoll_create] = CREATES("eventpoll", 0),
	[WEIR_SYS_epoll_create1] = CREATES("eventpoll", 1),
	[WEIR_SYS_memfd_create] = CREATES("memfd", 2),
	[WEIR_SYS_pipe] = MAKES(PIPE, 0),
	[WEIR_SYS_pipe2] = MAKES(PIPE, 2),
	[WEIR_SYS_socket] = MAKES(NEW_SOCKET, 2),
	[WEIR_SYS_socketpair] = MAKES(SOCKET_PAIR, 2),
	[WEIR_SYS_accept] = MAKES(ACCEPT, 0),
	[WEIR_SYS_accept4] = MAKES(ACCEPT, 4),
	[WEIR_SYS_dup] = MAKES(DUP, 0),
	[WEIR_SYS_dup2] = MAKES(DUP, 0),
	[WEIR_SYS_dup3] = MAKES(DUP, 3),
	[WEIR_SYS_bind] = { WEIR_FD_BIND },
	[WEIR_SYS_connect] = { WEIR_FD_CONNECT },
	[WEIR_SYS_fcntl] = { WEIR_FD_FCNTL },
	[WEIR_SYS_fcntl64] = { WEIR_FD_FCNTL },
	[WEIR_SYS_ioctl] = { WEIR_FD_IOCTL },
	[WEIR_SYS_close] = { WEIR_FD_CLOSE },
	[WEIR_SYS_close_range] = { WEIR_FD_CLOSE_RANGE },
	[WEIR_SYS_unshare] = { WEIR_FD_UNSHARE },
};

const struct weir_descriptor_use *weir_descriptor_use_of(enum weir_syscall call)
{
	return &uses[call];
}

static void plan_socket(struct weir_planner *planner, uint8_t fd, uint32_t families)
{
	if (!(planner->detail->fds & WEIR_FD_SOCKET))
		weir_plan_add(planner,
			      (struct weir_plan_step){ WEIR_PLAN_SOCKET, 0, fd, planner->free_temp,
						       .limit = families });
}

void weir_plan_descriptor_uses(struct weir_planner *planner, enum weir_syscall call)
{
	enum weir_fd_action action = uses[call].action;

	if (!planner->exiting && action == WEIR_FD_CONNECT)
		plan_socket(planner, WEIR_PLAN_ARG0, 1 << AF_UNIX);
	if (!planner->exiting || (action != WEIR_FD_ACCEPT && action != WEIR_FD_PIPE))
		return;
	size_t succeeded = weir_plan_if_succeeded(planner);

	if (action == WEIR_FD_ACCEPT) {
		plan_socket(planner, WEIR_PLAN_RESULT, 1 << AF_UNIX | 1 << AF_INET | 1 << AF_INET6);
	} else if (!planner->detail->fds) {
		uint8_t fd = weir_plan_load(planner, WEIR_PLAN_ARG0, 0, sizeof(int));

		weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_FILE, .a = fd });
	}
	weir_plan_end_if(planner, succeeded);
}
