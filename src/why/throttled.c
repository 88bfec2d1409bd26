/* Threads that could run, but whose cgroup has used up its quota of CPU time. */
#include "base/clock.h"
#include "capture/process/proc.h"
#include "why/cgroups.h"
#include "why/wait.h"

/* The kernel counts a throttled period at its end, so that is waited for. */
#define LONGEST_WATCH (250 * WEIR_MILLISECOND)
#define WATCH_STEP (10 * WEIR_MILLISECOND)

struct quota {
	uint64_t time, period; /* in microseconds */
	uint64_t throttled;    /* periods, at the first look */
	size_t root_size;
	bool is_throttled;
};

struct member {
	struct weir_why_thread *thread;
	uint32_t folder;
};

struct watch {
	struct weir_interner folders;
	struct weir_buffer quotas; /* by the id of the folder */
	struct weir_buffer members;
};

static uint64_t count_throttled(const char *folder)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};

	return weir_why_read_cgroup(folder, "cpu.stat", &text)
		       ? weir_proc_field(text.data, "\nnr_throttled", 10, 1)
		       : 0;
}

/* Its time is 0 if there is none. */
static struct quota read_quota(const struct weir_why_cgroup *cgroup)
{
	const char *folder = cgroup->folder.data;
	WEIR_AUTO_BUFFER struct weir_buffer text = {};
	struct quota quota = { .throttled = count_throttled(folder),
			       .root_size = cgroup->root_size };
	char *rest;

	if (weir_why_read_cgroup(folder, "cpu.max", &text)) {
		quota.time = strtoull(text.data, &rest, 10);
		quota.period = strtoull(rest, NULL, 10);
	} else if (weir_why_read_cgroup(folder, "cpu.cfs_quota_us", &text) && *text.data != '-') {
		quota.time = strtoull(text.data, NULL, 10);
		if (weir_why_read_cgroup(folder, "cpu.cfs_period_us", &text))
			quota.period = strtoull(text.data, NULL, 10);
	}
	return quota;
}

static void add_thread(struct weir_why *why, struct watch *watch, struct weir_why_thread *thread)
{
	WEIR_CLEANUP(weir_why_release_cgroup) struct weir_why_cgroup cgroup = { thread->tid };

	if (!weir_why_find_cgroup(why, &cgroup, "cpu") && !weir_why_find_cgroup(why, &cgroup, NULL))
		return;
	do {
		struct member member = { thread, weir_interner_add_text(&watch->folders,
									cgroup.folder.data) };
		struct quota *quota =
			weir_buffer_item(&watch->quotas, member.folder, sizeof(*quota));

		if (quota && member.folder && watch->folders.added)
			*quota = read_quota(&cgroup);
		/* One that never was throttled is not worth the wait. */
		if (quota && quota->time && quota->throttled)
			weir_buffer_append(&watch->members, &member, sizeof(member));
	} while (weir_why_leave_cgroup(&cgroup));
}

/* Returns whether any is still in doubt. */
static bool look_again(struct watch *watch)
{
	bool in_doubt = false;

	for (uint32_t id = 1; id < WEIR_BUFFER_COUNT(&watch->quotas, struct quota); id++) {
		struct quota *quota = &WEIR_BUFFER_ITEMS(&watch->quotas, struct quota)[id];

		if (!quota->time || !quota->throttled || quota->is_throttled)
			continue;
		quota->is_throttled =
			count_throttled(weir_interner_text(&watch->folders, id)) > quota->throttled;
		in_doubt |= !quota->is_throttled;
	}
	return in_doubt;
}

void weir_why_find_throttled(struct weir_why *why)
{
	const struct timespec step = weir_timespec(WATCH_STEP);
	struct watch watch = {};

	weir_why_for_each_thread(thread, &why->examined) {
		if ((*thread)->wait->kind == WEIR_WHY_RUNNING)
			add_thread(why, &watch, *thread);
	}
	for (uint64_t end = weir_now() + LONGEST_WATCH; look_again(&watch) && weir_now() < end;)
		nanosleep(&step, NULL);
	weir_for_each_item(const struct member, member, &watch.members) {
		const struct quota *quota =
			&WEIR_BUFFER_ITEMS(&watch.quotas, struct quota)[member->folder];

		if (!quota->is_throttled || member->thread->wait->kind != WEIR_WHY_RUNNING)
			continue;
		struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_THROTTLED);

		wait->verb = "is throttled";
		weir_why_say(wait, "by cgroup ");
		weir_why_say_object(wait, "%s",
				    weir_interner_text(&watch.folders, member->folder) +
					    quota->root_size);
		weir_why_say(wait, ", which may run for %g ms in every %g", quota->time / 1e3,
			     quota->period / 1e3);
		member->thread->wait = wait;
	}
	why->failed |= watch.folders.failed || watch.quotas.failed || watch.members.failed;
	weir_interner_release(&watch.folders);
	weir_buffer_release(&watch.quotas);
	weir_buffer_release(&watch.members);
}
