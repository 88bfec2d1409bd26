#include "symbol/perf_maps.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/proc.h"
#include "symbol/maps.h"

#define DIRECTORY "/tmp"

enum {
	PATH_SIZE = 64
};

/* What was last seen of a process. */
struct writer {
	int directory;	 /* its /tmp, or -1 where that is weir's own */
	int file;	 /* opened at its exit, or -1 */
	pid_t inner_pid; /* in its own namespace, which names the file */
	uid_t real_user;
	uid_t file_user;
};

static void destroy_writer(void *value)
{
	struct writer *writer = value;

	if (!writer)
		return;
	weir_cleanup_close(&writer->directory);
	weir_cleanup_close(&writer->file);
	free(writer);
}

void weir_perf_maps_release(struct weir_perf_maps *maps)
{
	weir_map_release(&maps->by_pid, destroy_writer);
}

void weir_perf_maps_forget(struct weir_perf_maps *maps, pid_t pid)
{
	destroy_writer(weir_map_remove(&maps->by_pid, pid));
}

static void read_status(struct writer *writer, pid_t pid)
{
	WEIR_AUTO_BUFFER struct weir_buffer status = { 0 };

	if (!weir_proc_read(pid, "status", &status))
		return;
	writer->real_user = weir_proc_field(status.data, "\nUid:", 10, 1);
	writer->file_user = weir_proc_field(status.data, "\nUid:", 10, SIZE_MAX);
	/* A process that has been reaped meanwhile shows 0. */
	writer->inner_pid = weir_proc_pid_at(status.data, SIZE_MAX) ?: writer->inner_pid;
}

static void find_directory(struct writer *writer, pid_t pid)
{
	struct stat theirs, ours;
	const char *path = WEIR_PROC_PATH(weir_live_thread(pid), "root" DIRECTORY);
	int directory = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);

	if (directory < 0)
		return;
	if (!fstat(directory, &theirs) && !stat(DIRECTORY, &ours) && theirs.st_dev == ours.st_dev &&
	    theirs.st_ino == ours.st_ino)
		weir_cleanup_close(&directory);
	weir_cleanup_close(&writer->directory);
	writer->directory = directory;
}

static void look_at(struct writer *writer, pid_t pid)
{
	find_directory(writer, pid);
	read_status(writer, pid);
}

void weir_perf_maps_expect(struct weir_perf_maps *maps, pid_t pid)
{
	if (weir_map_get(&maps->by_pid, pid))
		return;
	struct writer *writer = weir_map_obtain(&maps->by_pid, pid, sizeof(*writer));

	if (!writer)
		return;
	*writer = (struct writer){ .directory = -1, .file = -1, .inner_pid = pid };
	look_at(writer, pid);
}

void weir_perf_maps_note_fork(struct weir_perf_maps *maps, pid_t parent, pid_t child)
{
	weir_perf_maps_forget(maps, child);
	if (weir_map_get(&maps->by_pid, parent))
		weir_perf_maps_expect(maps, child);
}

/* Anyone can write to /tmp, so the file must be the process's, ours or root's. */
static int open_file(const struct writer *writer)
{
	char path[PATH_SIZE];
	struct stat status;

	snprintf(path, sizeof(path), "%sperf-%d.map", writer->directory < 0 ? DIRECTORY "/" : "",
		 writer->inner_pid);
	int fd = openat(writer->directory, path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);

	if (fd >= 0 && (fstat(fd, &status) || !S_ISREG(status.st_mode) ||
			(status.st_uid != writer->real_user && status.st_uid != writer->file_user &&
			 status.st_uid != geteuid() && status.st_uid)))
		weir_cleanup_close(&fd);
	return fd;
}

void weir_perf_maps_note_exit(struct weir_perf_maps *maps, pid_t pid)
{
	struct writer *writer = weir_map_get(&maps->by_pid, pid);

	if (!writer || writer->file >= 0)
		return;
	look_at(writer, pid);
	writer->file = open_file(writer);
}

int weir_perf_maps_open(struct weir_perf_maps *maps, pid_t pid)
{
	weir_perf_maps_expect(maps, pid);
	struct writer *writer = weir_map_get(&maps->by_pid, pid);

	if (!writer)
		return -1;
	if (writer->file >= 0)
		return fcntl(writer->file, F_DUPFD_CLOEXEC, 0);
	look_at(writer, pid);
	return open_file(writer);
}
