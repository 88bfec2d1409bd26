#include "why/openers.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "capture/process/proc.h"
#include "capture/process/status.h"
#include "symbol/maps.h"

struct weir_why_openers {
	struct weir_buffer all;		   /* by inode and device */
	struct weir_map parents_of_unseen; /* a set */
};

bool weir_why_describe_file(pid_t tid, int fd, struct weir_why_file *file)
{
	struct statx status;
	ssize_t size =
		readlink(WEIR_PROC_PATH(tid, "fd/%d", fd), file->name, sizeof(file->name) - 1);

	if (size < 0 || !weir_status_of_descriptor(tid, fd, &status))
		return false;
	file->name[size] = '\0';
	file->inode = status.stx_ino;
	file->device = makedev(status.stx_dev_major, status.stx_dev_minor);
	file->mode = status.stx_mode;
	file->major = status.stx_rdev_major;
	return true;
}

/* Returns false if that is not permitted. */
static bool add_descriptors(struct weir_buffer *all, pid_t pid)
{
	pid_t tid = weir_live_thread(pid);
	WEIR_CLEANUP(closedir_at) DIR *list = weir_proc_list(tid, "fd");
	struct statx status;

	if (!list)
		return errno != EACCES || !weir_process_has_memory(pid);
	for (int fd; (fd = weir_proc_next_id(list)) >= 0;) {
		if (!weir_status_of_descriptor(tid, fd, &status)) {
			if (errno == EACCES && weir_proc_may_trace(tid) == EPERM)
				return false;
			continue;
		}
		const struct weir_why_opener opener = {
			status.stx_ino, makedev(status.stx_dev_major, status.stx_dev_minor), pid,
			tid, fd
		};

		weir_buffer_append(all, &opener, sizeof(opener));
	}
	return true;
}

static int compare_files(const struct weir_why_opener *one, const struct weir_why_opener *other)
{
	return WEIR_COMPARE(one->inode, other->inode) ?: WEIR_COMPARE(one->device, other->device);
}

static int compare_openers(const void *left, const void *right)
{
	const struct weir_why_opener *one = left, *other = right;

	return compare_files(one, other) ?: WEIR_COMPARE(one->pid, other->pid);
}

static void list_openers(struct weir_why *why, struct weir_why_openers *openers)
{
	size_t unseen = 0;

	weir_proc_for_each_id(pid, "/proc") {
		if (pid == getpid() || add_descriptors(&openers->all, pid) ||
		    weir_proc_number(pid, "status", "VmSize") < 0)
			continue;
		unseen++;
		why->failed |= !weir_map_put(&openers->parents_of_unseen,
					     weir_proc_number(pid, "status", "PPid"), openers);
	}
	weir_buffer_sort(&openers->all, sizeof(struct weir_why_opener), compare_openers);
	why->failed |= openers->all.failed;
	if (unseen)
		weir_why_note(
			why,
			"the descriptors of %zu process%s could not be seen, so pipes, sockets "
			"and locks may have more holders",
			unseen, unseen > 1 ? "es" : "");
}

const struct weir_why_opener *weir_why_next_opener(struct weir_why *why, dev_t device,
						   uint64_t inode,
						   const struct weir_why_opener *previous)
{
	const struct weir_why_opener wanted = { inode, device };

	if (!why->openers && (why->openers = calloc(1, sizeof(*why->openers))))
		list_openers(why, why->openers);
	if (!why->openers) {
		why->failed = true;
		return NULL;
	}
	const struct weir_why_opener *all = (const void *)why->openers->all.data;
	size_t count = WEIR_BUFFER_COUNT(&why->openers->all, struct weir_why_opener);
	size_t next = previous ? (size_t)(previous - all + 1)
			       : WEIR_COUNT_LEADING(index, count,
						    compare_files(&all[index], &wanted) < 0);

	return next < count && !compare_files(&all[next], &wanted) ? &all[next] : NULL;
}

bool weir_why_has_unseen_child(const struct weir_why *why, pid_t pid)
{
	return why->openers && weir_map_get(&why->openers->parents_of_unseen, pid);
}

void weir_why_release_openers(struct weir_why *why)
{
	if (!why->openers)
		return;
	weir_buffer_release(&why->openers->all);
	weir_map_release(&why->openers->parents_of_unseen, NULL);
	free(WEIR_TAKE(why->openers));
}
