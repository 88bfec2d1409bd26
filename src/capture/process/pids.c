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

enum {
	DEEPEST_NAMESPACE = 33
};

/* A thread's pid in each namespace, from that of /proc down to its own. */
struct pids {
	pid_t at[DEEPEST_NAMESPACE];
	size_t count;
};

static struct pids read_pids(pid_t tid)
{
	static const char field[] = "\nNSpid:";
	WEIR_AUTO_BUFFER struct weir_buffer status = {};
	char *next = weir_proc_read(tid, "status", &status) ? strstr(status.data, field) : NULL;
	struct pids pids = {};

	for (next = next ? next + strlen(field) : "";
	     *next == '\t' && pids.count < DEEPEST_NAMESPACE;)
		pids.at[pids.count++] = (pid_t)strtol(next, &next, 10);
	return pids;
}

static int open_namespace(pid_t tid)
{
	char path[64];

	snprintf(path, sizeof(path), "/proc/%d/ns/pid", tid);
	return open(path, O_RDONLY | O_CLOEXEC);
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
	WEIR_CLEANUP(closedir_at) DIR *processes = opendir("/proc");
	ino_t namespace = find_namespace(tid, 0);

	for (pid_t process; namespace && (process = weir_proc_next_id(processes)) >= 0;) {
		WEIR_CLEANUP(closedir_at) DIR *threads = weir_proc_list(process, "task");

		for (pid_t thread; (thread = weir_proc_next_id(threads)) >= 0;) {
			struct pids pids = read_pids(thread);

			/* All threads of a process are in one namespace. */
			if (pids.count < depth)
				break;
			if (pids.at[depth - 1] == pid &&
			    find_namespace(thread, pids.count - depth) == namespace)
				return thread;
		}
	}
	return 0;
}

static pid_t translate(pid_t tid, pid_t pid)
{
	size_t depth = read_pids(tid).count;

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
	const struct pids pids = read_pids(pid);

	return pids.count > 1 ? pids.at[pids.count - 1] : 0;
}
