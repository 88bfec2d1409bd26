/*
 * Submits a few operations through io_uring, and leaves one waiting. With "polled" the kernel's
 * thread takes them, and with "multishot" there is one that has three results. With "files" it
 * uses relative names.
 */
#include <fcntl.h>
#include <linux/io_uring.h>
#include <poll.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
	ENTRIES = 4,
	SIZE = 4096,
	NO_IO_URING = 77,
	INVALID_OPCODE = 250
};

static struct io_uring_params parameters;
static int ring;
static char *queues;
static struct io_uring_sqe *entries;

static uint32_t *word(uint32_t offset)
{
	return (uint32_t *)(queues + offset);
}

static int submit(struct io_uring_sqe entry, int completions)
{
	uint32_t tail = *word(parameters.sq_off.tail);
	uint32_t head = *word(parameters.cq_off.head);
	uint32_t place = ENTRIES - 1 - tail % ENTRIES;
	struct io_uring_cqe *results = (void *)word(parameters.cq_off.cqes);

	entry.user_data = tail + 1;
	entries[place] = entry;
	word(parameters.sq_off.array)[tail % ENTRIES] = place;
	__atomic_store_n(word(parameters.sq_off.tail), tail + 1, __ATOMIC_RELEASE);
	syscall(SYS_io_uring_enter, ring, 1, completions,
		IORING_ENTER_GETEVENTS | IORING_ENTER_SQ_WAKEUP, NULL, 0);
	*word(parameters.cq_off.head) += completions;
	return results[head % parameters.cq_entries].res;
}

static int open_file(const char *path)
{
	return submit(
		(struct io_uring_sqe){ IORING_OP_OPENAT, .fd = AT_FDCWD, .addr = (uintptr_t)path },
		1);
}

static int poll_repeatedly(void)
{
	int ends[2];
	char byte = 0;

	if (pipe(ends))
		return 1;
	submit((struct io_uring_sqe){ IORING_OP_POLL_ADD, .fd = ends[0], .poll32_events = POLLIN,
				      .len = IORING_POLL_ADD_MULTI },
	       0);
	for (int round = 1; round <= 3; round++) {
		if (write(ends[1], &byte, 1) != 1)
			return 1;
		syscall(SYS_io_uring_enter, ring, 0, round, IORING_ENTER_GETEVENTS, NULL, 0);
		if (read(ends[0], &byte, 1) != 1)
			return 1;
	}
	submit((struct io_uring_sqe){ IORING_OP_POLL_REMOVE, .addr = 1 }, 5);
	return 0;
}

static int use_relative_names(void)
{
	const int flags = O_WRONLY | O_CREAT | O_EXCL;

	open_file(strdup("absent"));
	submit((struct io_uring_sqe){ IORING_OP_MKDIRAT, .fd = AT_FDCWD, .len = 0700,
				      .addr = (uintptr_t)strdup("folder") },
	       1);
	int folder = open_file(strdup("folder"));
	int fd = submit((struct io_uring_sqe){ IORING_OP_OPENAT, .fd = folder, .open_flags = flags,
					       .addr = (uintptr_t)strdup("new") },
			1);

	submit((struct io_uring_sqe){ IORING_OP_WRITE, .fd = fd, .addr = (uintptr_t) "hello",
				      .len = 5 },
	       1);
	submit((struct io_uring_sqe){ IORING_OP_SETXATTR, .addr = (uintptr_t)strdup("user.name"),
				      .addr3 = (uintptr_t)strdup("unset") },
	       1);
	if (fchdir(folder) || syscall(SYS_close_range, ring + 1, ~0U, 0))
		return 1;
	open_file(strdup("after-fchdir"));
	if (chdir("/dev"))
		return 1;
	open_file(strdup("zero"));
	return 0;
}

int main(int count, char **words)
{
	struct __kernel_timespec pause = { .tv_nsec = 30000000 };
	const char *way = count > 1 ? words[1] : "";
	char bytes[10];

	parameters.flags = !strcmp(way, "polled") ? IORING_SETUP_SQPOLL : 0;
	ring = syscall(SYS_io_uring_setup, ENTRIES, &parameters);
	if (ring < 0)
		return NO_IO_URING;
	queues = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, ring, IORING_OFF_SQ_RING);
	entries = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, ring, IORING_OFF_SQES);
	if (!strcmp(way, "multishot"))
		return poll_repeatedly();
	if (!strcmp(way, "files"))
		return use_relative_names();
	int fd = open_file(strdup("/dev/zero"));

	open_file(strdup("/no/such/file"));
	submit((struct io_uring_sqe){ IORING_OP_READ, .fd = fd, .addr = (uintptr_t)bytes,
				      .len = sizeof(bytes), .off = 5 },
	       1);
	submit((struct io_uring_sqe){ INVALID_OPCODE }, 1);
	submit((struct io_uring_sqe){ IORING_OP_NOP, IOSQE_CQE_SKIP_SUCCESS }, 0);
	submit((struct io_uring_sqe){ IORING_OP_TIMEOUT, .addr = (uintptr_t)&pause, .len = 1 }, 1);
	pause.tv_sec = 1000;
	submit((struct io_uring_sqe){ IORING_OP_TIMEOUT, .addr = (uintptr_t)&pause, .len = 1 }, 0);
	submit((struct io_uring_sqe){ IORING_OP_CLOSE, .fd = fd }, 1);
	return 0;
}
