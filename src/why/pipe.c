/* Pipes and FIFOs: who has the other end open. */
#include <fcntl.h>

#include "capture/process/proc.h"
#include "why/threads.h"
#include "why/wait.h"

static int flags_of(pid_t tid, int fd)
{
	WEIR_AUTO_BUFFER struct weir_buffer info = {};

	return weir_proc_read_fdinfo(tid, fd, &info)
		       ? (int)weir_proc_field(info.data, "\nflags:", 8, 1)
		       : O_PATH;
}

/* A process may keep the end to write to so that a signal handler, or a client, can wake it. */
static bool is_woken_from_outside(const struct weir_why_process *process,
				  const struct weir_why_file *file, unsigned use, int write_flags)
{
	bool is_named = *file->name == '/';

	return is_named ||
	       (process->caught && (use & WEIR_WHY_POLLS || write_flags & O_NONBLOCK)) ||
	       weir_why_is_driven_by_signals(process);
}

void weir_why_pipe(struct weir_why *why, const struct weir_why_thread *thread,
		   const struct weir_why_file *file, unsigned use, struct weir_why_wait *wait)
{
	int own_mode = flags_of(thread->tid, wait->fd) & O_ACCMODE;
	bool holds_itself = false;

	wait->kind = WEIR_WHY_PIPE;
	if (own_mode != O_RDWR)
		wait->is_sending = own_mode == O_WRONLY;
	weir_why_for_each_opener(opener, why, file->device, file->inode) {
		int flags = flags_of(opener->tid, opener->fd);

		if (flags & O_PATH ||
		    (flags & O_ACCMODE) == (wait->is_sending ? O_WRONLY : O_RDONLY))
			continue;
		weir_why_add_process(wait, opener->pid);
		if (opener->pid != thread->process->pid)
			continue;
		holds_itself = true;
		wait->is_open |= !wait->is_sending &&
				 is_woken_from_outside(thread->process, file, use, flags);
	}
	weir_why_say(wait, wait->is_sending ? "for room in " : "for data in ");
	weir_why_say_object(wait, "%s", file->name);
	weir_why_say(wait, ", whose %s end is open in ", wait->is_sending ? "read" : "write");
	weir_why_say_holders(why, wait);
	if (!wait->holders.size)
		weir_why_say(wait, "no process that weir can see");
	else if (holds_itself && wait->holders.size == sizeof(struct weir_why_holder))
		weir_why_say(wait, " itself");
	else if (holds_itself)
		weir_why_say(wait, ", its own process among them");
}
