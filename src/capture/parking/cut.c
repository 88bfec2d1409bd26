#include "capture/parking/cut.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/io_uring.h>
#include <linux/major.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <termios.h>

#include "base/clock.h"
#include "capture/process/borrow.h"
#include "capture/process/status.h"
#include "syscall/table.h"

enum wait {
	WAITS_FOR_EVER,
	WAITS_MILLISECONDS,
	WAITS_TIMESPEC,
	WAITS_TIMESPEC64, /* also in a 32-bit program */
	WAITS_IN_RING,
	WAITS_TO_RECEIVE, /* this and the next: as long as a socket's option says */
	WAITS_TO_SEND,
};

/* How the bytes of a transfer are given. */
enum layout {
	NO_TRANSFER,
	BUFFER,	 /* its address in `data`, and its size in the next argument */
	VECTOR,	 /* likewise, with a count of struct iovec */
	MESSAGE, /* a struct msghdr */
	COUNT,	 /* only the size; the kernel keeps the position */
};

enum {
	KMSG_MINOR = 11,
	IORING_ENTER_LATER_FLAGS = ~0U << 5, /* from here on, they change what a timeout means */
	LARGEST_TRANSFER = 0x7ffff000,
	MESSAGE_WORDS = 7,
	MESSAGE_VECTOR = 2,
	IOVEC_WORDS = 2,
};

static const struct row {
	enum weir_syscall call;
	enum wait wait;
	uint8_t timeout; /* this, `data` and `flags` are numbers of arguments */
	int8_t timeout_error;
	enum layout layout;
	uint8_t data;
	uint8_t flags;
} rows[] = {
	{ WEIR_SYS_epoll_wait, WAITS_MILLISECONDS, 3 },
	{ WEIR_SYS_epoll_pwait, WAITS_MILLISECONDS, 3 },
	{ WEIR_SYS_epoll_pwait2, WAITS_TIMESPEC64, 3 },
	{ WEIR_SYS_semop, WAITS_FOR_EVER },
	{ WEIR_SYS_semtimedop, WAITS_TIMESPEC, 3, EAGAIN },
	{ WEIR_SYS_semtimedop_time64, WAITS_TIMESPEC64, 3, EAGAIN },
	{ WEIR_SYS_rt_sigtimedwait, WAITS_TIMESPEC, 2, EAGAIN },
	{ WEIR_SYS_rt_sigtimedwait_time64, WAITS_TIMESPEC64, 2, EAGAIN },
	{ WEIR_SYS_io_getevents, WAITS_TIMESPEC, 4 },
	{ WEIR_SYS_io_uring_enter, WAITS_IN_RING, 4, ETIME, .flags = 3 },
	{ WEIR_SYS_accept, WAITS_TO_RECEIVE, 0, EAGAIN },
	{ WEIR_SYS_accept4, WAITS_TO_RECEIVE, 0, EAGAIN },
	{ WEIR_SYS_connect, WAITS_TO_SEND, 0, EINPROGRESS },
	{ WEIR_SYS_read, WAITS_TO_RECEIVE, 0, EAGAIN, BUFFER, 1 },
	{ WEIR_SYS_readv, WAITS_TO_RECEIVE, 0, EAGAIN, VECTOR, 1 },
	{ WEIR_SYS_recvfrom, WAITS_TO_RECEIVE, 0, EAGAIN, BUFFER, 1, 3 },
	{ WEIR_SYS_recvmsg, WAITS_TO_RECEIVE, 0, EAGAIN, MESSAGE, 1, 2 },
	{ WEIR_SYS_recvmmsg, WAITS_TO_RECEIVE, 0, EAGAIN },
	{ WEIR_SYS_write, WAITS_TO_SEND, 0, EAGAIN, BUFFER, 1 },
	{ WEIR_SYS_writev, WAITS_TO_SEND, 0, EAGAIN, VECTOR, 1 },
	{ WEIR_SYS_pwritev2, WAITS_TO_SEND, 0, EAGAIN, VECTOR, 1 },
	{ WEIR_SYS_sendto, WAITS_TO_SEND, 0, EAGAIN, BUFFER, 1, 3 },
	{ WEIR_SYS_sendmsg, WAITS_TO_SEND, 0, EAGAIN, MESSAGE, 1, 2 },
	{ WEIR_SYS_sendmmsg, WAITS_TO_SEND, 0, EAGAIN },
	{ WEIR_SYS_sendfile, WAITS_TO_SEND, 0, EAGAIN, COUNT, 3 },
	{ WEIR_SYS_sendfile64, WAITS_TO_SEND, 0, EAGAIN, COUNT, 3 },
	{ WEIR_SYS_getrandom, WAITS_FOR_EVER, .layout = BUFFER },
};

static const struct row *find_row(const struct weir_return *call)
{
	enum weir_syscall which = weir_syscall_identify(call->id.abi, call->id.number);

	for (size_t i = 0; i < WEIR_COUNT(rows); i++) {
		if (rows[i].call == which)
			return &rows[i];
	}
	return NULL;
}

static size_t word_size(const struct weir_return *call)
{
	return call->id.abi == WEIR_ABI_I386 ? sizeof(uint32_t) : sizeof(uint64_t);
}

/* Reads `count` numbers of `size` bytes each, and at most MESSAGE_WORDS. */
static bool read_words(pid_t tid, uint64_t address, size_t size, uint64_t *words, size_t count)
{
	char bytes[MESSAGE_WORDS * sizeof(*words)];
	const struct iovec local = { bytes, count * size };
	const struct iovec remote = { (void *)address, count * size };

	if (process_vm_readv(tid, &local, 1, &remote, 1, 0) != (ssize_t)local.iov_len)
		return false;
	memset(words, 0, count * sizeof(*words));
	for (size_t i = 0; i < count; i++)
		memcpy(&words[i], &bytes[i * size], size);
	return true;
}

static bool write_words(pid_t tid, uint64_t address, size_t size, const uint64_t *words,
			size_t count)
{
	char bytes[(IOVEC_WORDS + MESSAGE_WORDS) * sizeof(*words)];
	const struct iovec local = { bytes, count * size };
	const struct iovec remote = { (void *)address, count * size };

	for (size_t i = 0; i < count; i++)
		memcpy(&bytes[i * size], &words[i], size);
	return process_vm_writev(tid, &local, 1, &remote, 1, 0) == (ssize_t)local.iov_len;
}

static void read_timespec(pid_t tid, uint64_t address, size_t size, struct weir_cut *cut)
{
	const uint64_t longest = UINT32_MAX; /* in seconds; any more is for ever */
	uint64_t time[2];

	cut->has_timeout = address && read_words(tid, address, size, time, WEIR_COUNT(time)) &&
			   time[0] < longest;
	/* The upper half is padding in a 32-bit program. */
	if (cut->has_timeout)
		cut->timeout = time[0] * WEIR_SECOND + (uint32_t)time[1];
}

static void read_timeout(pid_t tid, const struct row *row, struct weir_cut *cut)
{
	uint64_t value = cut->call.args[row->timeout];
	uint32_t flags = cut->call.args[row->flags];

	if (row->wait == WAITS_MILLISECONDS) {
		cut->has_timeout = (int)value >= 0;
		cut->timeout = (uint32_t)value * WEIR_MILLISECOND;
	} else if (row->wait == WAITS_TIMESPEC) {
		read_timespec(tid, value, word_size(&cut->call), cut);
	} else if (row->wait == WAITS_TIMESPEC64 ||
		   (row->wait == WAITS_IN_RING && flags & IORING_ENTER_EXT_ARG &&
		    !(flags & IORING_ENTER_LATER_FLAGS) &&
		    read_words(tid, value + offsetof(struct io_uring_getevents_arg, ts),
			       sizeof(value), &value, 1))) {
		read_timespec(tid, value, sizeof(value), cut);
	}
}

static int socket_option(int fd, int name)
{
	int value = 0;

	getsockopt(fd, SOL_SOCKET, name, &value, &(socklen_t){ sizeof(value) });
	return value;
}

/* Returns whether the call moves all of its bytes, unless something interrupts it. */
static bool inspect_socket(int fd, const struct row *row, struct weir_cut *cut)
{
	uint32_t flags = row->flags ? cut->call.args[row->flags] : 0;
	struct timeval limit = {};

	getsockopt(fd, SOL_SOCKET, row->wait == WAITS_TO_SEND ? SO_SNDTIMEO : SO_RCVTIMEO, &limit,
		   &(socklen_t){ sizeof(limit) });
	cut->timeout = limit.tv_sec * WEIR_SECOND + limit.tv_usec * WEIR_MICROSECOND;
	cut->has_timeout = cut->timeout;
	if (row->call == WEIR_SYS_connect && socket_option(fd, SO_DOMAIN) == AF_UNIX)
		cut->timeout_result = -EAGAIN;
	return socket_option(fd, SO_TYPE) == SOCK_STREAM &&
	       !(flags & (MSG_DONTWAIT | MSG_PEEK | MSG_OOB | MSG_ERRQUEUE | MSG_FASTOPEN)) &&
	       (row->wait == WAITS_TO_SEND || flags & MSG_WAITALL);
}

/* The same for any descriptor. A signal does not cut into the reading or writing of a file. */
static bool inspect_descriptor(pid_t tid, const struct row *row, struct weir_cut *cut)
{
	int number = (int)cut->call.args[0];
	struct statx file;

	if (!weir_status_of_descriptor(tid, number, &file) ||
	    !(S_ISSOCK(file.stx_mode) || S_ISFIFO(file.stx_mode) || S_ISCHR(file.stx_mode)))
		return false;
	/* Such as /dev/zero and /dev/urandom. */
	if (S_ISCHR(file.stx_mode) && file.stx_rdev_major == MEM_MAJOR)
		return file.stx_rdev_minor != KMSG_MINOR; /* which gives one record at a time */
	WEIR_AUTO_CLOSE int fd = weir_borrow_descriptor(tid, number);

	if (fd < 0 || fcntl(fd, F_GETFL) & O_NONBLOCK)
		return false;
	if (S_ISSOCK(file.stx_mode))
		return inspect_socket(fd, row, cut);
	/* Into a pipe, sendfile moves what fits. */
	return row->wait == WAITS_TO_SEND &&
	       (S_ISFIFO(file.stx_mode) ? row->layout != COUNT : isatty(fd));
}

/* Finds the bytes that follow the first `done` of a vector, within one element. */
static bool find_in_vector(pid_t tid, const struct weir_return *call, const uint64_t vector[2],
			   uint64_t rest[IOVEC_WORDS])
{
	uint64_t done = call->result;
	size_t size = word_size(call);

	for (uint64_t i = 0; i < WEIR_MIN(vector[1], UIO_MAXIOV); i++) {
		if (!read_words(tid, vector[0] + i * IOVEC_WORDS * size, size, rest, IOVEC_WORDS))
			return false;
		if (done < rest[1]) {
			rest[0] += done;
			rest[1] -= done;
			return true;
		}
		done -= rest[1];
	}
	return false;
}

/* Gives the address and the size of the next bytes. */
static bool find_rest(pid_t tid, const struct row *row, const struct weir_return *call,
		      uint64_t rest[IOVEC_WORDS])
{
	const uint64_t *data = &call->args[row->data];
	uint64_t message[MESSAGE_WORDS];

	if (call->result >= LARGEST_TRANSFER)
		return false;
	if (row->layout == VECTOR)
		return find_in_vector(tid, call, data, rest);
	if (row->layout == MESSAGE)
		return read_words(tid, *data, word_size(call), message, MESSAGE_WORDS) &&
		       find_in_vector(tid, call, &message[MESSAGE_VECTOR], rest);
	uint64_t size = data[row->layout == BUFFER];

	rest[0] = *data + call->result;
	rest[1] = size - call->result;
	return row->layout && size > (uint64_t)call->result;
}

bool weir_cut_is_possible(const struct weir_return *call)
{
	const struct row *row = call->result > 0 || call->result == -EINTR ? find_row(call) : NULL;

	if (!row || call->result < 0)
		return row;
	if (row->wait == WAITS_TO_RECEIVE && !(row->flags && call->args[row->flags] & MSG_WAITALL))
		return false;
	return row->layout &&
	       (row->layout != BUFFER || call->args[row->data + 1] > (uint64_t)call->result);
}

bool weir_cut_find(pid_t tid, struct weir_cut *cut)
{
	uint64_t rest[IOVEC_WORDS];

	*cut = (struct weir_cut){};
	if (!weir_stop_read_return(tid, &cut->call))
		return false;
	bool is_transfer = cut->call.result > 0;
	const struct row *row = find_row(&cut->call);

	if (!row ||
	    (is_transfer ? !find_rest(tid, row, &cut->call, rest) : cut->call.result != -EINTR))
		return false;
	cut->timeout_result = -row->timeout_error;
	if (row->wait < WAITS_TO_RECEIVE) {
		read_timeout(tid, row, cut);
		return true;
	}
	return inspect_descriptor(tid, row, cut) || !is_transfer;
}

bool weir_cut_rest(pid_t tid, const struct weir_cut *cut, uint64_t args[WEIR_ARGUMENT_COUNT])
{
	const struct weir_return *call = &cut->call;
	const struct row *row = find_row(call);
	uint64_t *data = &args[row->data];
	size_t size = word_size(call);
	/* An iovec, and a message that has only that: names and control data have been dealt with.
	 */
	uint64_t words[IOVEC_WORDS + MESSAGE_WORDS] = {};
	uint64_t scratch = (call->sp - WEIR_RED_ZONE_SIZE - sizeof(words)) & ~(sizeof(*words) - 1);

	memcpy(args, call->args, sizeof(call->args));
	if (call->result < 0)
		return true;
	if (!find_rest(tid, row, call, words))
		return false;
	words[1] = WEIR_MIN(words[1], (uint64_t)(LARGEST_TRANSFER - call->result));
	words[IOVEC_WORDS + MESSAGE_VECTOR] = scratch;
	words[IOVEC_WORDS + MESSAGE_VECTOR + 1] = 1;
	if (row->layout == COUNT) {
		data[0] = words[1];
	} else if (row->layout == BUFFER) {
		memcpy(data, words, IOVEC_WORDS * sizeof(*words));
	} else if (row->layout == VECTOR) {
		memcpy(data, &words[IOVEC_WORDS + MESSAGE_VECTOR], IOVEC_WORDS * sizeof(*words));
	} else {
		data[0] = scratch + IOVEC_WORDS * size;
	}
	return row->layout == COUNT || row->layout == BUFFER ||
	       write_words(tid, scratch, size, words, WEIR_COUNT(words));
}
