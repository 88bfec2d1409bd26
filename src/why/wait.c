#include "why/wait.h"

#include "base/text.h"
#include "why/threads.h"

enum {
	MOST_NAMED_HOLDERS = 6
};

struct weir_why_wait *weir_why_new_wait(struct weir_why *why, enum weir_why_kind kind)
{
	struct weir_why_wait *wait =
		weir_buffer_reserve(&why->waits, sizeof(wait)) ? calloc(1, sizeof(*wait)) : NULL;

	if (!wait) {
		why->failed = true;
		return &why->spare;
	}
	*wait = (struct weir_why_wait){ .kind = kind, .fd = -1, .verb = "waits" };
	weir_why_append(why, &why->waits, wait);
	return wait;
}

static void release(struct weir_why_wait *wait)
{
	weir_buffer_release(&wait->object);
	weir_buffer_release(&wait->text);
	weir_buffer_release(&wait->holders);
	weir_buffer_release(&wait->parts);
}

void weir_why_release_waits(struct weir_why *why)
{
	weir_for_each_item(struct weir_why_wait *, wait, &why->waits) {
		release(*wait);
		free(*wait);
	}
	release(&why->spare);
	weir_buffer_release(&why->waits);
	weir_map_release(&why->shared_waits, NULL);
}

void weir_why_say_object(struct weir_why_wait *wait, const char *format, ...)
{
	WEIR_AUTO_FREE char *name = WEIR_FORMAT_ARGUMENTS(format);

	wait->object.failed |= !name;
	wait->object.size = 0;
	weir_buffer_printf(&wait->object, "%s", name ?: "");
	weir_why_say(wait, "%s", name ?: "");
}

void weir_why_say_holders(struct weir_why *why, struct weir_why_wait *wait)
{
	const struct weir_why_holder *holders = (const void *)wait->holders.data;
	size_t count = WEIR_BUFFER_COUNT(&wait->holders, struct weir_why_holder);

	for (size_t i = 0; i < WEIR_MIN(count, (size_t)MOST_NAMED_HOLDERS); i++) {
		const struct weir_why_process *process =
			holders[i].is_process ? weir_why_process(why, holders[i].pid) : NULL;

		weir_why_say(wait, "%s%d", i ? ", " : "", holders[i].tid);
		if (process)
			weir_why_say(wait, " (%s)", process->comm);
	}
	if (count > MOST_NAMED_HOLDERS)
		weir_why_say(wait, " and %zu more", count - MOST_NAMED_HOLDERS);
}

void weir_why_add_holder(struct weir_why_wait *wait, struct weir_why_holder holder)
{
	weir_for_each_item(const struct weir_why_holder, known, &wait->holders) {
		if (known->tid == holder.tid)
			return;
	}
	weir_buffer_append(&wait->holders, &holder, sizeof(holder));
}

void weir_why_add_process(struct weir_why_wait *wait, pid_t pid)
{
	weir_why_add_holder(wait, (struct weir_why_holder){ pid, pid, .is_process = true });
}
