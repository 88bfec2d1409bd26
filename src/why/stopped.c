/* Threads that a signal, a tracer or a cgroup's freezer has stopped. */
#include "why/cgroups.h"
#include "why/threads.h"
#include "why/wait.h"

/* A cgroup also reads as frozen when one above it is. */
static bool is_frozen(struct weir_why *why, struct weir_why_cgroup *cgroup)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};

	return (weir_why_find_cgroup(why, cgroup, NULL) &&
		weir_why_read_cgroup(cgroup->folder.data, "cgroup.events", &text) &&
		strstr(text.data, "frozen 1")) ||
	       (weir_why_find_cgroup(why, cgroup, "freezer") &&
		weir_why_read_cgroup(cgroup->folder.data, "freezer.state", &text) &&
		strstr(text.data, "FROZEN"));
}

static struct weir_why_wait *new_stop(struct weir_why *why, struct weir_why_thread *thread,
				      const char *verb)
{
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_STOPPED);

	wait->verb = verb;
	/* Whoever has stopped it may be waiting for it, but so can anybody else let it go. */
	wait->is_open = true;
	thread->left = WEIR_WHY_UNKNOWN_TIME;
	return wait;
}

struct weir_why_wait *weir_why_stopped(struct weir_why *why, struct weir_why_thread *thread)
{
	WEIR_CLEANUP(weir_why_release_cgroup) struct weir_why_cgroup cgroup = { thread->tid };
	struct weir_why_wait *wait = NULL;

	if (thread->look.state == 't') {
		const struct weir_why_thread *tracer = weir_why_thread(why, thread->look.tracer);

		wait = new_stop(why, thread, "is stopped");
		weir_why_say(wait, "by its tracer");
		if (!tracer)
			return wait;
		weir_why_add_holder(wait,
				    (struct weir_why_holder){ tracer->process->pid, tracer->tid });
		weir_why_say(wait, " %d (%s)", tracer->tid, tracer->process->comm);
	} else if (thread->look.state == 'T') {
		wait = new_stop(why, thread, "is stopped");
		weir_why_say(wait, "by a signal, until SIGCONT");
	} else if (!thread->process->is_thawed && is_frozen(why, &cgroup)) {
		wait = new_stop(why, thread, "is frozen");
		weir_why_say(wait, "with cgroup ");
		weir_why_say_object(wait, "%s", cgroup.folder.data + cgroup.root_size);
	} else {
		thread->process->is_thawed = true;
	}
	return wait;
}
