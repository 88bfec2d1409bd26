/* Waiting for children. */
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <linux/kcmp.h>

#include "capture/process/proc.h"
#include "why/threads.h"
#include "why/wait.h"

/* Which children count: those whose line of /proc/PID/status has this id, in that column. */
struct choice {
	const char *label; /* NULL for all */
	pid_t id;
	size_t column;
};

static pid_t read_id(pid_t pid, const struct choice *choice)
{
	WEIR_AUTO_BUFFER struct weir_buffer status = {};

	return weir_proc_read(pid, "status", &status)
		       ? (pid_t)weir_proc_field(status.data, choice->label, 10, choice->column)
		       : -1;
}

/* An id of 0 is the waiter's own group. */
static struct choice choose_group(const struct weir_why_thread *thread, pid_t id)
{
	struct choice choice = { "\nNSpgid:", id, id ? thread->process->depth : 1 };

	choice.id = id ?: read_id(thread->tid, &choice);
	return choice;
}

static struct choice choose(const struct weir_why_thread *thread)
{
	pid_t id = thread->args[thread->call == WEIR_SYS_waitid];
	struct choice one = { "\nNSpid:", id, thread->process->depth };

	if (thread->call == WEIR_SYS_wait4 || thread->call == WEIR_SYS_waitpid)
		return id > 0 ? one : id == -1 ? (struct choice){} : choose_group(thread, -id);
	if (thread->call != WEIR_SYS_waitid || (idtype_t)thread->args[0] == P_ALL)
		return (struct choice){};
	if ((idtype_t)thread->args[0] == P_PIDFD)
		return (struct choice){ one.label, weir_proc_pid_of_pidfd(thread->tid, id), 1 };
	return (idtype_t)thread->args[0] == P_PGID ? choose_group(thread, id) : one;
}

static void add_children(pid_t tid, const struct choice *choice, bool must_share_memory,
			 struct weir_why_wait *wait)
{
	WEIR_AUTO_BUFFER struct weir_buffer children = {};

	weir_proc_children(tid, &children);
	weir_for_each_item(pid_t, child, &children) {
		if ((!choice->label || read_id(*child, choice) == choice->id) &&
		    (!must_share_memory || !syscall(SYS_kcmp, tid, *child, KCMP_VM, 0, 0)))
			weir_why_add_process(wait, *child);
	}
}

struct weir_why_wait *weir_why_child(struct weir_why *why, struct weir_why_thread *thread)
{
	bool is_suspended = thread->call == WEIR_SYS_rt_sigsuspend;
	bool is_vfork = !is_suspended && thread->call != WEIR_SYS_wait4 &&
			thread->call != WEIR_SYS_waitpid && thread->call != WEIR_SYS_waitid;
	const struct choice choice = choose(thread);

	if (is_suspended && !(thread->process->caught >> (SIGCHLD - 1) & 1))
		return NULL;
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_CHILD);

	weir_why_for_each_thread(parent, &thread->process->threads) {
		if (!is_vfork || *parent == thread)
			add_children((*parent)->tid, &choice, is_vfork, wait);
	}
	size_t count = WEIR_BUFFER_COUNT(&wait->holders, struct weir_why_holder);

	if (!count && (is_suspended || is_vfork))
		return NULL;
	wait->is_open = is_suspended;
	weir_why_say(wait, "for %s", is_suspended ? "a signal, or for " : "");
	weir_why_say(wait, count > 1 ? "one of the children " : count ? "child " : "a child");
	weir_why_say_holders(why, wait);
	weir_why_say(wait, is_vfork ? " to exec or end" : " to end");
	return wait;
}

static bool has_own_signal_mask(const struct weir_why_thread *thread)
{
	uint32_t mask; /* the lower half of its address */

	if (thread->call == WEIR_SYS_ppoll || thread->call == WEIR_SYS_ppoll_time64)
		return thread->args[3];
	return (thread->call == WEIR_SYS_pselect6 || thread->call == WEIR_SYS_pselect6_time64) &&
	       weir_why_read(thread, thread->args[5], &mask, sizeof(mask)) && mask;
}

void weir_why_add_polled_children(struct weir_why *why, const struct weir_why_thread *thread,
				  struct weir_why_wait *wait)
{
	WEIR_AUTO_BUFFER struct weir_buffer status = {};

	if (!(thread->process->caught >> (SIGCHLD - 1) & 1) || !has_own_signal_mask(thread) ||
	    !weir_proc_read(thread->tid, "status", &status) ||
	    weir_proc_field(status.data, "\nSigBlk:", 16, 1) >> (SIGCHLD - 1) & 1)
		return;
	struct weir_why_wait *children = weir_why_new_wait(why, WEIR_WHY_CHILD);

	weir_why_for_each_thread(parent, &thread->process->threads)
		add_children((*parent)->tid, &(struct choice){}, false, children);
	size_t count = WEIR_BUFFER_COUNT(&children->holders, struct weir_why_holder);

	weir_why_say_holders(why, children);
	if (!count || children->text.failed)
		return;
	weir_why_say(wait, ", or for %s %s to end", count > 1 ? "one of the children" : "child",
		     children->text.data);
	weir_for_each_item(const struct weir_why_holder, holder, &children->holders)
		weir_why_add_holder(wait, *holder);
}
