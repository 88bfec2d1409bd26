#include "symbol/maps.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "base/proc.h"

enum {
	PROC_PATH_SIZE = PATH_MAX + 64
};

static bool thread_has_memory(pid_t tid)
{
	char first;

	return readlink(WEIR_PROC_PATH(tid, "exe"), &first, sizeof(first)) > 0 || errno != ENOENT;
}

pid_t weir_live_thread(pid_t pid)
{
	if (thread_has_memory(pid))
		return pid;
	weir_proc_for_each_id(tid, WEIR_PROC_PATH(pid, "task")) {
		if (thread_has_memory(tid))
			return tid;
	}
	return pid;
}

bool weir_process_has_memory(pid_t pid)
{
	return thread_has_memory(pid) || weir_live_thread(pid) != pid;
}

struct weir_maps weir_maps_open(pid_t pid)
{
	return (struct weir_maps){ fopen(WEIR_PROC_PATH(weir_live_thread(pid), "maps"), "re") };
}

void weir_maps_close(struct weir_maps *maps)
{
	weir_cleanup_fclose(&maps->file);
	free(maps->line);
	*maps = (struct weir_maps){ 0 };
}

void weir_region_set_path(struct weir_region *region, char *path)
{
	static const char mark[] = " (deleted)";
	size_t length = strlen(path);

	region->deleted = length > strlen(mark) && !strcmp(path + length - strlen(mark), mark);
	if (region->deleted)
		path[length - strlen(mark)] = '\0';
	region->path = path;
}

bool weir_maps_next(struct weir_maps *maps, struct weir_region *region)
{
	while (maps->file && getline(&maps->line, &maps->capacity, maps->file) > 0) {
		unsigned major_number, minor_number;
		char access[sizeof("rwxp")];
		int path_start = 0;
		uint64_t end;

		*region = (struct weir_region){ 0 };
		maps->line[strcspn(maps->line, "\n")] = '\0';
		sscanf(maps->line, "%" SCNx64 "-%" SCNx64 " %4s %" SCNx64 " %x:%x %" SCNu64 " %n",
		       &region->start, &end, access, &region->offset, &major_number, &minor_number,
		       &region->inode, &path_start);
		if (!path_start)
			continue;
		region->size = end - region->start;
		region->is_writable = strchr(access, 'w');
		region->is_code = strchr(access, 'x');
		region->is_shared = strchr(access, 's');
		region->device = makedev(major_number, minor_number);
		weir_region_set_path(region, maps->line + path_start);
		return true;
	}
	return false;
}

bool weir_maps_next_code(struct weir_maps *maps, struct weir_region *region)
{
	while (weir_maps_next(maps, region)) {
		if (region->is_code)
			return true;
	}
	return false;
}

bool weir_file_has_build_id(int fd, const void *build_id, size_t size)
{
	const void *own;

	elf_version(EV_CURRENT);
	Elf *elf = elf_begin(fd, ELF_C_READ, NULL);
	bool same = elf && dwelf_elf_gnu_build_id(elf, &own) == (ssize_t)size &&
		    !memcmp(own, build_id, size);

	elf_end(elf);
	return same;
}

/* Looks before it opens, since opening a device can have effects. */
static int open_if_same(const char *path, const struct weir_region *region)
{
	struct stat status;

	/* overlayfs may put the number of its layer into the top bits of an inode. */
	if (stat(path, &status) || !S_ISREG(status.st_mode) ||
	    (!region->build_id_size && (uint32_t)status.st_ino != (uint32_t)region->inode))
		return -1;
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (fd >= 0 && region->build_id_size &&
	    !weir_file_has_build_id(fd, region->build_id, region->build_id_size))
		weir_cleanup_close(&fd);
	return fd;
}

int weir_region_open(const struct weir_region *region, pid_t pid)
{
	char paths[3][PROC_PATH_SIZE];

	if (!region->inode && !region->build_id_size)
		return -1;
	pid = weir_live_thread(pid);
	snprintf(paths[0], PROC_PATH_SIZE, "/proc/%d/root%s", pid, region->path);
	/* These two still lead to a file that has been deleted. The first needs privileges. */
	snprintf(paths[1], PROC_PATH_SIZE, "/proc/%d/map_files/%" PRIx64 "-%" PRIx64, pid,
		 region->start, region->start + region->size);
	snprintf(paths[2], PROC_PATH_SIZE, "/proc/%d/exe", pid);
	for (size_t index = 0; index < WEIR_COUNT(paths); index++) {
		int fd = open_if_same(paths[index], region);

		if (fd >= 0)
			return fd;
	}
	return open_if_same(region->path, region);
}
