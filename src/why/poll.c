/* poll, select and epoll: a wait that any of several descriptors can end. */
#include <poll.h>

#include "capture/process/proc.h"
#include "why/threads.h"
#include "why/wait.h"

enum {
	/* The kernel's limit on descriptors, unless fs.nr_open is raised. */
	MOST_DESCRIPTORS = 1 << 20
};

static void add_part(struct weir_why *why, struct weir_why_wait *wait, struct weir_why_wait *part)
{
	weir_why_append(why, &wait->parts, part);
	wait->is_open |= part->is_open || !part->holders.size;
	weir_for_each_item(const struct weir_why_holder, holder, &part->holders)
		weir_why_add_holder(wait, *holder);
}

/* The bits of `events` are the same for poll and epoll. */
static void add_descriptor(struct weir_why *why, const struct weir_why_thread *thread,
			   struct weir_why_wait *wait, int fd, unsigned events)
{
	unsigned use = WEIR_WHY_POLLS | (events & POLLOUT ? WEIR_WHY_SENDS : 0) |
		       (events & POLLIN ? WEIR_WHY_RECEIVES : 0);
	struct weir_why_wait *part = weir_why_wait_for_descriptor(why, thread, fd, use);

	if (!part || part == wait) {
		wait->is_open |= fd >= 0;
	} else if (part->kind != WEIR_WHY_POLL) {
		add_part(why, wait, part);
	} else {
		wait->is_open |= part->is_open;
		weir_for_each_item(struct weir_why_wait *, inner, &part->parts)
			add_part(why, wait, *inner);
	}
}

static int compare_parts(const void *left, const void *right)
{
	const struct weir_why_wait *const *one = left, *const *other = right;

	return WEIR_COMPARE((*one)->fd, (*other)->fd);
}

static void finish(const struct weir_why_thread *thread, struct weir_why_wait *wait)
{
	size_t count = WEIR_BUFFER_COUNT(&wait->parts, struct weir_why_wait *);

	weir_buffer_sort(&wait->parts, sizeof(struct weir_why_wait *), compare_parts);
	/* An event loop takes a signal as one more event. */
	wait->is_open |= weir_why_is_driven_by_signals(thread->process);
	weir_why_say(wait, "for %s%zu descriptor%s", count > 1 ? "any of " : "", count,
		     count == 1 ? "" : "s");
}

/* Its fdinfo has a line "tfd: 5 events: 19 data: 5 pos:0 ino:2b3e sdev:8" for each. */
void weir_why_epoll(struct weir_why *why, const struct weir_why_thread *thread,
		    struct weir_why_wait *wait)
{
	WEIR_AUTO_BUFFER struct weir_buffer info = {};
	char *rest = weir_proc_read_fdinfo(thread->tid, wait->fd, &info) ? info.data : NULL;
	struct weir_why_file file;

	wait->kind = WEIR_WHY_POLL;
	for (char *line; (line = strsep(&rest, "\n"));) {
		unsigned long inode;
		unsigned events;
		int fd;

		if (sscanf(line, "tfd: %d events: %x data: %*x pos:%*d ino:%lx", &fd, &events,
			   &inode) != 3)
			continue;
		/* The number is the one that the file had when it was added. */
		if (weir_why_describe_file(thread->tid, fd, &file) && file.inode == inode)
			add_descriptor(why, thread, wait, fd, events);
		else
			wait->is_open = true;
	}
	finish(thread, wait);
	/* Another thread can add a descriptor that is ready. */
	wait->is_open |= thread->process->threads.size > sizeof(thread);
}

static void add_polled(struct weir_why *why, const struct weir_why_thread *thread,
		       struct weir_why_wait *wait)
{
	size_t count = WEIR_MIN((uint32_t)thread->args[1], (uint32_t)MOST_DESCRIPTORS);
	WEIR_AUTO_FREE struct pollfd *entries = calloc(count + 1, sizeof(*entries));

	if (!entries || !weir_why_read(thread, thread->args[0], entries, count * sizeof(*entries)))
		return;
	for (size_t i = 0; i < count; i++)
		add_descriptor(why, thread, wait, entries[i].fd, entries[i].events);
}

static void add_selected(struct weir_why *why, const struct weir_why_thread *thread,
			 struct weir_why_wait *wait)
{
	static const unsigned set_events[] = { POLLIN, POLLOUT, POLLPRI };
	size_t count = WEIR_MIN((uint32_t)thread->args[0], (uint32_t)MOST_DESCRIPTORS);
	size_t size = (count + CHAR_BIT - 1) / CHAR_BIT;
	WEIR_AUTO_FREE uint8_t *sets = calloc(WEIR_COUNT(set_events), size + 1);

	for (size_t set = 0; sets && set < WEIR_COUNT(set_events); set++)
		weir_why_read(thread, thread->args[1 + set], sets + set * size, size);
	for (size_t fd = 0; sets && fd < count; fd++) {
		unsigned events = 0;

		for (size_t set = 0; set < WEIR_COUNT(set_events); set++)
			events |= sets[set * size + fd / CHAR_BIT] >> fd % CHAR_BIT & 1
					  ? set_events[set]
					  : 0;
		if (events)
			add_descriptor(why, thread, wait, fd, events);
	}
}

struct weir_why_wait *weir_why_poll(struct weir_why *why, struct weir_why_thread *thread)
{
	struct weir_why_wait *wait;

	switch (thread->call) {
	case WEIR_SYS_epoll_wait:
	case WEIR_SYS_epoll_pwait:
	case WEIR_SYS_epoll_pwait2:
		return weir_why_wait_for_descriptor(why, thread, thread->args[0],
						    WEIR_WHY_POLLS | WEIR_WHY_RECEIVES);
	case WEIR_SYS_poll:
	case WEIR_SYS_ppoll:
	case WEIR_SYS_ppoll_time64:
		add_polled(why, thread, wait = weir_why_new_wait(why, WEIR_WHY_POLL));
		break;
	case WEIR_SYS_select:
	case WEIR_SYS__newselect:
	case WEIR_SYS_pselect6:
	case WEIR_SYS_pselect6_time64:
		add_selected(why, thread, wait = weir_why_new_wait(why, WEIR_WHY_POLL));
		break;
	default:
		return NULL;
	}
	if (!wait->parts.size && !wait->is_open)
		return weir_why_sleep(why, thread);
	finish(thread, wait);
	weir_why_add_polled_children(why, thread, wait);
	return wait;
}
