#include "capture/process/proc.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "base/clock.h"
#include "base/file.h"
#include "record/file.h"

long weir_proc_number(pid_t tid, const char *name, const char *field)
{
	WEIR_AUTO_BUFFER struct weir_buffer content = {};
	size_t length = strlen(field);

	if (!weir_proc_read(tid, name, &content))
		return -1;
	for (char *rest = content.data, *line; (line = strsep(&rest, "\n"));) {
		if (!strncmp(line, field, length) && line[length] == ':')
			return strtol(line + length + 1, NULL, 10);
	}
	return -1;
}

void weir_proc_comm(pid_t tid, char comm[WEIR_COMM_SIZE])
{
	WEIR_AUTO_BUFFER struct weir_buffer content = {};

	if (!weir_proc_read(tid, "comm", &content) || !content.size)
		return;
	memset(comm, 0, WEIR_COMM_SIZE);
	memcpy(comm, content.data, WEIR_MIN(content.size, WEIR_COMM_SIZE) - 1);
}

uint64_t weir_proc_cpu_time(pid_t tid)
{
	WEIR_AUTO_BUFFER struct weir_buffer content = {};

	return weir_proc_read(tid, "schedstat", &content) ? strtoull(content.data, NULL, 10) : 0;
}

int64_t weir_proc_stat_field(pid_t tid, int number)
{
	WEIR_AUTO_BUFFER struct weir_buffer content = {};
	bool is_read = weir_file_load(WEIR_PROC_PATH(tid, "task/%d/stat", tid), &content);
	const char *field = is_read ? strrchr(content.data, ')') : NULL;

	/* The name is the second. */
	for (int i = 2; field && i < number; i++)
		field = strchr(field + 1, ' ');
	return field ? strtoll(field, NULL, 10) : -1;
}

void weir_proc_children(pid_t tid, struct weir_buffer *children)
{
	WEIR_AUTO_BUFFER struct weir_buffer numbers = {};

	if (weir_file_load(WEIR_PROC_PATH(tid, "task/%d/children", tid), &numbers))
		weir_proc_parse_ids(numbers.data, children);
}

char weir_proc_state(pid_t tid)
{
	static const char field[] = "\nState:\t";
	WEIR_AUTO_BUFFER struct weir_buffer content = {};
	const char *line =
		weir_proc_read(tid, "status", &content) ? strstr(content.data, field) : NULL;

	return line ? line[strlen(field)] : '?';
}

bool weir_proc_is_zombie(pid_t tid)
{
	char state = weir_proc_state(tid);

	return state == 'Z' || state == 'X';
}

bool weir_proc_threads(pid_t pid, struct weir_buffer *threads)
{
	threads->size = 0;
	weir_proc_for_each_id(tid, WEIR_PROC_PATH(pid, "task"))
		weir_buffer_append(threads, &tid, sizeof(tid));
	return !threads->failed;
}

DIR *weir_proc_list(pid_t tid, const char *name)
{
	return opendir(WEIR_PROC_PATH(tid, "%s", name));
}

pid_t weir_proc_pid_of_pidfd(pid_t tid, int fd)
{
	WEIR_AUTO_BUFFER struct weir_buffer info = {};
	pid_t pid = weir_proc_read_fdinfo(tid, fd, &info)
			    ? weir_proc_field(info.data, "\nPid:", 10, 1)
			    : 0;

	return WEIR_MAX(pid, 0);
}

bool weir_proc_file(pid_t tid, int fd, struct weir_buffer *content)
{
	static const char deleted[] = " (deleted)";
	const size_t suffix = strlen(deleted);
	const char *link =
		fd == AT_FDCWD ? WEIR_PROC_PATH(tid, "cwd") : WEIR_PROC_PATH(tid, "fd/%d", fd);
	struct stat status = {};

	content->size = 0;
	struct weir_file *file = (void *)weir_buffer_reserve(content, sizeof(*file) + PATH_MAX);
	ssize_t size = file ? readlink(link, file->name, PATH_MAX) : -1;

	if (size < 0)
		return false;
	stat(link, &status);
	*file = (struct weir_file){
		.inode = status.st_ino,
		.mode = status.st_mode,
		.major = major(status.st_rdev),
		.minor = minor(status.st_rdev),
	};
	/* A file that is really named so can still be found by that name. */
	file->name[size] = '\0';
	if ((size_t)size > suffix && !strcmp(file->name + size - suffix, deleted)) {
		struct stat named;

		if (lstat(file->name, &named) || named.st_ino != status.st_ino) {
			file->flags = WEIR_FILE_DELETED;
			size -= suffix;
		}
	}
	if (!strcmp(file->name, "anon_inode:[pidfd]") &&
	    (file->pid = weir_proc_pid_of_pidfd(tid, fd)))
		file->flags |= WEIR_FILE_PIDFD;
	content->size = sizeof(*file) + size;
	return true;
}

bool weir_proc_file_is_new(pid_t tid, int fd, uint64_t since)
{
	struct timespec tick;
	struct statx status;

	if (statx(AT_FDCWD, WEIR_PROC_PATH(tid, "fd/%d", fd), 0, STATX_BTIME, &status) ||
	    !(status.stx_mask & STATX_BTIME))
		return false;
	/* Files are stamped by the coarse clock. */
	clock_getres(CLOCK_REALTIME_COARSE, &tick);
	uint64_t birth = status.stx_btime.tv_sec * WEIR_SECOND + status.stx_btime.tv_nsec;
	uint64_t offset = weir_clock_read(CLOCK_REALTIME) - weir_now();

	return birth + 2 * tick.tv_nsec >= since + offset;
}

/* Reading memory takes the same permission as ptrace, and an address that fails comes second. */
int weir_proc_may_trace(pid_t tid)
{
	return weir_proc_read_memory(tid, 0, &(char){ 0 }, 1) >= 0 || errno == EFAULT ? 0 : errno;
}
