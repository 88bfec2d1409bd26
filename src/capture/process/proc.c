#include "capture/process/proc.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>

#include "base/clock.h"
#include "base/file.h"
#include "record/file.h"

enum {
	PROC_PATH_SIZE = 96,
};

bool weir_proc_read(pid_t tid, const char *name, struct weir_buffer *content)
{
	char path[PROC_PATH_SIZE];

	snprintf(path, sizeof(path), "/proc/%d/%s", tid, name);
	WEIR_AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);

	content->size = 0;
	return fd >= 0 && !weir_file_read_rest(fd, content);
}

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

uint64_t weir_proc_start_time(pid_t pid)
{
	const int fields_behind_name = 20;
	WEIR_AUTO_BUFFER struct weir_buffer content = {};
	const char *field =
		weir_proc_read(pid, "stat", &content) ? strrchr(content.data, ')') : NULL;

	for (int i = 0; field && i < fields_behind_name; i++)
		field = strchr(field + 1, ' ');
	return field ? strtoull(field, NULL, 10) : 0;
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
	WEIR_CLEANUP(closedir_at) DIR *list = weir_proc_list(pid, "task");

	threads->size = 0;
	for (pid_t tid; list && (tid = weir_proc_next_id(list)) >= 0;)
		weir_buffer_append(threads, &tid, sizeof(tid));
	return !threads->failed;
}

DIR *weir_proc_list(pid_t tid, const char *name)
{
	char path[PROC_PATH_SIZE];

	snprintf(path, sizeof(path), "/proc/%d/%s", tid, name);
	return opendir(path);
}

int weir_proc_next_id(DIR *list)
{
	for (const struct dirent *entry; list && (entry = readdir(list));) {
		if (isdigit((unsigned char)entry->d_name[0]))
			return (int)strtol(entry->d_name, NULL, 10);
	}
	return -1;
}

static void note_pidfd(pid_t tid, int fd, struct weir_file *file)
{
	WEIR_AUTO_BUFFER struct weir_buffer content = {};
	char name[PROC_PATH_SIZE];

	snprintf(name, sizeof(name), "fdinfo/%d", fd);
	const char *line =
		weir_proc_read(tid, name, &content) ? strstr(content.data, "\nPid:") : NULL;
	long pid = line ? strtol(line + strlen("\nPid:"), NULL, 10) : 0;

	if (pid > 0) {
		file->flags |= WEIR_FILE_PIDFD;
		file->pid = pid;
	}
}

bool weir_proc_file(pid_t tid, int fd, struct weir_buffer *content)
{
	static const char deleted[] = " (deleted)";
	const size_t suffix = strlen(deleted);
	char link[PROC_PATH_SIZE];
	struct stat status = {};

	content->size = 0;
	struct weir_file *file = (void *)weir_buffer_reserve(content, sizeof(*file) + PATH_MAX);

	if (fd == AT_FDCWD)
		snprintf(link, sizeof(link), "/proc/%d/cwd", tid);
	else
		snprintf(link, sizeof(link), "/proc/%d/fd/%d", tid, fd);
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
	if (!strcmp(file->name, "anon_inode:[pidfd]"))
		note_pidfd(tid, fd, file);
	content->size = sizeof(*file) + size;
	return true;
}

bool weir_proc_file_is_new(pid_t tid, int fd, uint64_t since)
{
	char link[PROC_PATH_SIZE];
	struct timespec tick;
	struct statx status;

	snprintf(link, sizeof(link), "/proc/%d/fd/%d", tid, fd);
	if (statx(AT_FDCWD, link, 0, STATX_BTIME, &status) || !(status.stx_mask & STATX_BTIME))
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
	char byte;
	const struct iovec local = { &byte, sizeof(byte) };
	const struct iovec remote = { NULL, sizeof(byte) };

	return process_vm_readv(tid, &local, 1, &remote, 1, 0) >= 0 || errno == EFAULT ? 0 : errno;
}
