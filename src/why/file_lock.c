/*
 * Locks of flock and fcntl. /proc/locks names no process for an OFD lock, and for flock only the
 * one that took it, so the holders are those with a descriptor whose fdinfo lists the lock.
 */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>

#include <linux/kcmp.h>

#include "base/file.h"
#include "capture/process/proc.h"
#include "why/place.h"
#include "why/threads.h"
#include "why/wait.h"

enum {
	I386_SETLKW64 = 14
};

enum family {
	FLOCK,
	POSIX,
	OFD,
};

struct lock {
	enum family family;
	bool is_exclusive;
	int64_t first, last; /* bytes */
	/* Of one that is held. */
	pid_t pid;
	uint64_t inode;
	dev_t device;
};

/* Lines such as "1: POSIX  ADVISORY  WRITE 311 fe:01:5021 0 EOF". Those of waiters have a "->". */
static bool next_lock(char **rest, struct lock *lock)
{
	for (char *line; (line = strsep(rest, "\n"));) {
		char family[8], access[8], last[24];
		unsigned major_number, minor_number;

		line += strncmp(line, "lock:", strlen("lock:")) ? 0 : strlen("lock:");
		if (sscanf(line, "%*d: %7s ADVISORY %7s %d %x:%x:%" SCNu64 " %" SCNd64 " %23s",
			   family, access, &lock->pid, &major_number, &minor_number, &lock->inode,
			   &lock->first, last) != 8)
			continue;
		lock->family = *family == 'F' ? FLOCK : *family == 'O' ? OFD : POSIX;
		lock->is_exclusive = *access == 'W';
		lock->last = *last == 'E' ? INT64_MAX : strtoll(last, NULL, 10);
		lock->device = makedev(major_number, minor_number);
		return true;
	}
	return false;
}

static bool conflict(const struct lock *wanted, const struct lock *held)
{
	return (wanted->family == FLOCK) == (held->family == FLOCK) &&
	       (wanted->is_exclusive || held->is_exclusive) && wanted->first <= held->last &&
	       held->first <= wanted->last;
}

/* A POSIX lock belongs to a process, and the others to an open file. */
static bool is_own(const struct weir_why_thread *thread, int fd, const struct lock *wanted,
		   const struct weir_why_opener *opener, const struct lock *held)
{
	if (wanted->family != held->family)
		return false;
	if (opener->pid == thread->process->pid && (held->family == POSIX || opener->fd == fd))
		return true;
	return held->family != POSIX &&
	       !syscall(SYS_kcmp, thread->tid, opener->tid, KCMP_FILE, fd, opener->fd);
}

/* For a holder whose descriptors cannot be seen. */
static void add_listed_holders(const struct weir_why_thread *thread,
			       const struct weir_why_file *file, const struct lock *wanted,
			       struct weir_why_wait *wait)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};
	struct lock held;

	for (char *rest = weir_file_load("/proc/locks", &text) ? text.data : NULL;
	     next_lock(&rest, &held);) {
		if (held.inode == file->inode && held.device == file->device && held.pid > 0 &&
		    held.pid != thread->process->pid && conflict(wanted, &held) &&
		    weir_proc_may_trace(held.pid) == EPERM)
			weir_why_add_process(wait, held.pid);
	}
}

static void add_holders(struct weir_why *why, const struct weir_why_thread *thread, int fd,
			const struct weir_why_file *file, const struct lock *wanted,
			struct weir_why_wait *wait)
{
	WEIR_AUTO_BUFFER struct weir_buffer info = {};
	struct lock held;

	wait->needs_all = true;
	weir_why_for_each_opener(opener, why, file->device, file->inode) {
		char *rest =
			weir_proc_read_fdinfo(opener->tid, opener->fd, &info) ? info.data : NULL;

		while (next_lock(&rest, &held)) {
			if (!conflict(wanted, &held) || is_own(thread, fd, wanted, opener, &held))
				continue;
			weir_why_add_process(wait, opener->pid);
			/* Any process that shares the open file can unlock it. */
			wait->needs_all &= held.family == POSIX;
		}
	}
	if (!wait->holders.size)
		add_listed_holders(thread, file, wanted, wait);
}

/* From the struct flock of the call. */
static bool read_range(const struct weir_why_thread *thread, struct lock *wanted)
{
	bool is_narrow = thread->process->abi == WEIR_ABI_I386;
	size_t size =
		is_narrow && (int)thread->args[1] == F_SETLKW ? sizeof(int32_t) : sizeof(int64_t);
	uint64_t range = thread->args[2] + (is_narrow ? sizeof(int32_t) : sizeof(int64_t));
	WEIR_AUTO_BUFFER struct weir_buffer text = {};
	int64_t start = 0, length = 0;
	int16_t head[2];
	struct stat status;

	if (!weir_why_read(thread, thread->args[2], head, sizeof(head)) ||
	    !weir_why_read(thread, range, &start, size) ||
	    !weir_why_read(thread, range + size, &length, size))
		return false;
	if (size == sizeof(int32_t)) {
		start = (int32_t)start;
		length = (int32_t)length;
	}
	if (head[1] == SEEK_CUR && weir_proc_read_fdinfo(thread->tid, thread->args[0], &text)) {
		start += weir_proc_field(text.data, "pos:", 10, 1);
	} else if (head[1] == SEEK_END &&
		   !stat(WEIR_PROC_PATH(thread->tid, "fd/%d", (int)thread->args[0]), &status)) {
		start += status.st_size;
	}
	wanted->is_exclusive = head[0] == F_WRLCK;
	wanted->first = (uint64_t)start + WEIR_MIN(length, 0);
	wanted->last = length ? (int64_t)((uint64_t)start + WEIR_MAX(length, 0) - 1) : INT64_MAX;
	return true;
}

static void say_holders(struct weir_why *why, struct weir_why_wait *wait)
{
	weir_why_say(wait, ", held by %s",
		     wait->holders.size ? "" : "no process that weir can see");
	weir_why_say_holders(why, wait);
}

struct weir_why_wait *weir_why_file_lock(struct weir_why *why, struct weir_why_thread *thread)
{
	static const char *const names[] = { "flock", "POSIX lock", "OFD lock" };
	int fd = thread->args[0], command = thread->args[1];
	struct lock wanted = { FLOCK, command & LOCK_EX, 0, INT64_MAX };
	struct weir_why_file file;

	if (thread->call != WEIR_SYS_flock) {
		wanted.family = command == F_OFD_SETLKW ? OFD : POSIX;
		if ((command != F_SETLKW && command != F_OFD_SETLKW && command != I386_SETLKW64) ||
		    !read_range(thread, &wanted))
			return NULL;
	}
	if (!weir_why_describe_file(thread->tid, fd, &file))
		return NULL;
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_FILE_LOCK);

	add_holders(why, thread, fd, &file, &wanted, wait);
	weir_why_say(wait, "for %s %s on ", wanted.is_exclusive ? "an exclusive" : "a shared",
		     names[wanted.family]);
	weir_why_say_object(wait, "%s", file.name);
	say_holders(why, wait);
	return wait;
}

/*
 * SQLite never blocks in the kernel, so the lock that it tries for is not on record. It is one that
 * another writer has; or, once it has a write lock itself, one that a reader has.
 */
static struct weir_why_wait *
find_database(struct weir_why *why, const struct weir_why_thread *thread, bool against_readers)
{
	const struct lock wanted = { POSIX, against_readers, 0, INT64_MAX };
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_FILE_LOCK);
	WEIR_AUTO_BUFFER struct weir_buffer info = {};
	struct weir_why_file file;

	weir_proc_for_each_id(fd, WEIR_PROC_PATH(thread->tid, "fd")) {
		if (!weir_why_describe_file(thread->tid, fd, &file) || !S_ISREG(file.mode) ||
		    (against_readers && (!weir_proc_read_fdinfo(thread->tid, fd, &info) ||
					 !strstr(info.data, " WRITE "))))
			continue;
		add_holders(why, thread, fd, &file, &wanted, wait);
		if (!wait->holders.size)
			continue;
		wait->verb = "sleeps";
		weir_why_say(wait, "between SQLite's tries to lock ");
		weir_why_say_object(wait, "%s", file.name);
		say_holders(why, wait);
		return wait;
	}
	return NULL;
}

struct weir_why_wait *weir_why_sqlite_lock(struct weir_why *why, struct weir_why_thread *thread)
{
	if (!weir_why_is_inside(why, thread, "sqlite") &&
	    !weir_why_is_inside(why, thread, "unixSleep"))
		return NULL;
	struct weir_why_wait *wait =
		find_database(why, thread, false) ?: find_database(why, thread, true);

	/* That is the time to the next try, and not to the last. */
	if (wait)
		thread->left = thread->waited = WEIR_WHY_UNKNOWN_TIME;
	return wait;
}
