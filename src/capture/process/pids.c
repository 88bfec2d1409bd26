#include "capture/process/pids.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <linux/nsfs.h>

#include "capture/process/proc.h"

/* Since Linux 6.11. */
#ifndef NS_GET_PID_FROM_PIDNS
#define NS_GET_PID_FROM_PIDNS _IOR(NSIO, 6, int)
#endif

/* The text of the thread's file "status", which is empty if it has ended. */
static const char *status_of(pid_t tid, struct weir_buffer *text)
{
	return weir_proc_read(tid, "status", text) ? text->data : "";
}

static int open_namespace(pid_t tid)
{
	return open(WEIR_PROC_PATH(tid, "ns/pid"), O_RDONLY | O_CLOEXEC);
}

/* The inode of the namespace that lies so many levels above a thread's own, or 0. */
static ino_t find_namespace(pid_t tid, size_t levels)
{
	WEIR_AUTO_CLOSE int fd = open_namespace(tid);
	struct stat status;

	for (; levels && fd >= 0; levels--) {
		WEIR_AUTO_CLOSE int child = fd;

		fd = ioctl(child, NS_GET_PARENT);
	}
	return fd < 0 || fstat(fd, &status) ? 0 : status.st_ino;
}

static pid_t search(pid_t tid, size_t depth, pid_t pid)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};
	ino_t namespace = find_namespace(tid, 0);

	if (!namespace)
		return 0;
	weir_proc_for_each_id(process, "/proc") {
		weir_proc_for_each_id(thread, WEIR_PROC_PATH(process, "task")) {
			const char *status = status_of(thread, &text);
			size_t own_depth = weir_proc_namespace_depth(status);

			/* All threads of a process are in one namespace. */
			if (own_depth < depth)
				break;
			if (weir_proc_pid_at(status, depth) == pid &&
			    find_namespace(thread, own_depth - depth) == namespace)
				return thread;
		}
	}
	return 0;
}

static pid_t translate(pid_t tid, pid_t pid)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};
	size_t depth = weir_proc_namespace_depth(status_of(tid, &text));

	if (depth <= 1)
		return pid;
	WEIR_AUTO_CLOSE int namespace = open_namespace(tid);
	pid_t found = ioctl(namespace, NS_GET_PID_FROM_PIDNS, pid);

	return found < 0 && errno == ENOTTY ? search(tid, depth, pid) : WEIR_MAX(found, 0);
}

struct weir_process weir_process_describe(pid_t tid, pid_t pid)
{
	struct weir_process process = { translate(tid, pid) };

	if (process.pid)
		weir_proc_comm(process.pid, process.comm);
	return process;
}

pid_t weir_process_container_pid(pid_t pid)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};
	const char *status = status_of(pid, &text);

	return weir_proc_namespace_depth(status) > 1 ? weir_proc_pid_at(status, SIZE_MAX) : 0;
}
