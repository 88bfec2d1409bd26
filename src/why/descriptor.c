/* Waiting for one descriptor, in a read, a write or a poll. */
#include <sys/stat.h>

#include <linux/major.h>

#include "capture/process/proc.h"
#include "why/wait.h"

enum {
	USE_BITS = 3,
	FD_BITS = 32,
};

static bool is_terminal(const struct weir_why_file *file)
{
	return S_ISCHR(file->mode) &&
	       (file->major == TTY_MAJOR || file->major == TTYAUX_MAJOR ||
		file->major - UNIX98_PTY_SLAVE_MAJOR < UNIX98_PTY_MAJOR_COUNT ||
		!strncmp(file->name, "/dev/tty", strlen("/dev/tty")));
}

static void describe(struct weir_why *why, const struct weir_why_thread *thread,
		     const struct weir_why_file *file, unsigned use, struct weir_why_wait *wait)
{
	pid_t pid;

	if (S_ISFIFO(file->mode)) {
		weir_why_pipe(why, thread, file, use, wait);
	} else if (S_ISSOCK(file->mode)) {
		weir_why_socket(why, thread, file, wait);
	} else if (!strcmp(file->name, "anon_inode:[eventpoll]")) {
		weir_why_epoll(why, thread, wait);
	} else if (is_terminal(file)) {
		wait->kind = WEIR_WHY_TERMINAL;
		weir_why_say(wait, wait->is_sending ? "to write to terminal "
						    : "for input from terminal ");
		weir_why_say_object(wait, "%s", file->name);
	} else if (strstr(file->name, "pidfd") &&
		   (pid = weir_proc_pid_of_pidfd(thread->tid, wait->fd))) {
		wait->kind = WEIR_WHY_CHILD;
		weir_why_add_process(wait, pid);
		weir_why_say(wait, "for process ");
		weir_why_say_holders(why, wait);
		weir_why_say(wait, " to end");
	} else {
		if (*file->name == '/' && !S_ISCHR(file->mode))
			wait->kind = WEIR_WHY_DISK;
		weir_why_say(wait, wait->is_sending ? "to write to " : "to read ");
		weir_why_say_object(wait, "%s", file->name);
	}
}

struct weir_why_wait *weir_why_wait_for_descriptor(struct weir_why *why,
						   const struct weir_why_thread *thread, int fd,
						   unsigned use)
{
	uint64_t key = ((uint64_t)thread->process->pid << FD_BITS | (uint32_t)fd) << USE_BITS | use;
	struct weir_why_wait *wait = weir_map_get(&why->shared_waits, key);
	struct weir_why_file file;

	if (wait || fd < 0 || !weir_why_describe_file(thread->tid, fd, &file))
		return wait;
	wait = weir_why_new_wait(why, WEIR_WHY_OTHER);
	wait->fd = fd;
	wait->is_sending = (use & (WEIR_WHY_SENDS | WEIR_WHY_RECEIVES)) == WEIR_WHY_SENDS;
	if (!weir_map_put(&why->shared_waits, key, wait)) {
		why->failed = true;
		return wait;
	}
	describe(why, thread, &file, use, wait);
	/* A child of another user, such as sudo, may have inherited the other end. */
	wait->is_open |= weir_why_has_unseen_child(why, thread->process->pid);
	weir_for_each_item(const struct weir_why_holder, holder, &wait->holders)
		wait->is_open |= weir_why_has_unseen_child(why, holder->pid);
	return wait;
}
