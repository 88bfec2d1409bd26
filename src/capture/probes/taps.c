/* Opens perf events on all the threads of a target, and keeps them for their counts. */
#include <bpf/bpf.h>
#include <errno.h>
#include <sys/ioctl.h>

#include "base/thread.h"
#include "capture/loading/kernel.h"
#include "capture/probes/state.h"
#include "capture/process/proc.h"
#include "capture/stream/queue.h"
#include "event/counter.h"

enum {
	LISTING_ATTEMPTS = 8,
	MOST_CLOSERS = 128,
};

/*
 * The program belongs to the tracepoint or uprobe, whichever event it is attached through. That is
 * one of its own, since some kernels detach it as soon as an inherited copy of the event ends.
 */
static struct weir_error *attach_shared(struct weir_perf_source *source, struct weir_tapping *what,
					int *program, pid_t tid, int cpu)
{
	LIBBPF_OPTS(bpf_link_create_opts, options, .perf_event.bpf_cookie = what->cookie);
	struct perf_event_attr holder = what->attributes;
	WEIR_AUTO_CLOSE int fd = -1;

	holder.inherit = false;
	if (!weir_buffer_reserve(&source->links, sizeof(int)))
		return weir_error_no_memory();
	WEIR_TRY(weir_counter_open_if_there(&holder, what->name, tid, cpu, &fd));
	if (fd < 0)
		return NULL;
	int link = bpf_link_create(*program, fd, BPF_PERF_EVENT, &options);

	if (link < 0)
		return weir_error_from_errno(errno, "cannot attach a BPF program to %s",
					     what->name);
	weir_buffer_append(&source->links, &link, sizeof(link));
	*program = 0;
	return NULL;
}

static struct weir_error *open_one(struct weir_perf_source *source, struct weir_tapping *what,
				   pid_t tid, int cpu)
{
	if (!weir_buffer_reserve(&source->taps, sizeof(what->tap)))
		return weir_error_no_memory();
	/* Where the controller perf_event is of version 1, only the programs can tell the cgroups
	 * apart. */
	if (tid >= 0 || source->cgroup_fd < 0 ||
	    (what->tap.fd =
		     weir_counter_open_in_cgroup(&what->attributes, source->cgroup_fd, cpu)) < 0)
		WEIR_TRY(weir_counter_open_if_there(&what->attributes, what->name, tid, cpu,
						    &what->tap.fd));
	int fd = what->tap.fd;

	if (fd < 0)
		return NULL;
	weir_buffer_append(&source->taps, &what->tap, sizeof(what->tap));
	if (what->overflow_program && ioctl(fd, PERF_EVENT_IOC_SET_BPF, what->overflow_program) < 0)
		return weir_error_from_errno(errno, "cannot attach a BPF program to %s",
					     what->name);
	if (what->first_program)
		WEIR_TRY(attach_shared(source, what, &what->first_program, tid, cpu));
	return what->shared_program ? attach_shared(source, what, &what->shared_program, tid, cpu)
				    : NULL;
}

static void close_from(struct weir_perf_source *source, size_t start)
{
	for (; source->taps.size > start; source->taps.size -= sizeof(struct weir_tap))
		close(((struct weir_tap *)(void *)(source->taps.data + source->taps.size))[-1].fd);
}

static bool has_new_thread(pid_t pid, const struct weir_buffer *threads)
{
	WEIR_AUTO_BUFFER struct weir_buffer now = { 0 };
	const pid_t *known = WEIR_BUFFER_ITEMS(threads, pid_t);
	const pid_t *end = known + WEIR_BUFFER_COUNT(threads, pid_t);

	weir_proc_threads(pid, &now);
	/* Threads are listed in the order of their birth. */
	weir_for_each_item(pid_t, tid, &now) {
		while (known < end && *known != *tid)
			known++;
		if (known == end)
			return true;
	}
	return false;
}

/* There is no telling whether a thread that starts meanwhile has inherited the event. */
static struct weir_error *open_on_threads(struct weir_perf_source *source,
					  struct weir_tapping *what, pid_t pid)
{
	WEIR_AUTO_BUFFER struct weir_buffer threads = { 0 };
	size_t start = source->taps.size;

	for (int attempt = 0; attempt < LISTING_ATTEMPTS; attempt++) {
		close_from(source, start);
		if (!weir_proc_threads(pid, &threads))
			return weir_error_no_memory();
		weir_for_each_item(pid_t, tid, &threads)
			WEIR_TRY(open_one(source, what, *tid, -1));
		/* The program of a tracepoint or uprobe sees the other threads all the same. */
		if (!what->overflow_program || !has_new_thread(pid, &threads))
			return NULL;
	}
	weir_queue_notice(
		source->queue,
		"process %d keeps starting threads, so %s may miss some that started just now", pid,
		what->name);
	return NULL;
}

static struct weir_error *open_all(struct weir_perf_source *source, struct weir_tapping *what,
				   const struct weir_place *place)
{
	if (place && what->attributes.inherit)
		return open_on_threads(source, what, place->pid);
	if (place)
		return open_one(source, what, place->tid, -1);
	for (size_t cpu = 0; cpu < source->kernel->cpu_count; cpu++) {
		what->tap.slot = cpu;
		WEIR_TRY(open_one(source, what, -1, cpu));
	}
	return NULL;
}

struct weir_error *weir_taps_open(struct weir_perf_source *source, const struct weir_tapping *what,
				  const struct weir_place *place)
{
	struct weir_tapping completed = *what;
	size_t index = WEIR_BUFFER_COUNT(&source->taps, struct weir_tap);

	completed.attributes.disabled = true;
	completed.attributes.inherit = place && source->config->follow;
	completed.attributes.enable_on_exec = place && place->before_exec;
	completed.tap.pid = place ? place->pid : 0;
	WEIR_TRY(open_all(source, &completed, place));
	for (; !completed.attributes.enable_on_exec &&
	       index < WEIR_BUFFER_COUNT(&source->taps, struct weir_tap);
	     index++)
		ioctl(WEIR_BUFFER_ITEMS(&source->taps, struct weir_tap)[index].fd,
		      PERF_EVENT_IOC_ENABLE, 0);
	return NULL;
}

static uint64_t read_count(const struct weir_tap *tap)
{
	uint64_t count;

	return read(tap->fd, &count, sizeof(count)) == sizeof(count) ? count : 0;
}

void weir_taps_close(struct weir_perf_source *source,
		     bool (*chooses)(const struct weir_tap *tap, const void *context),
		     const void *context)
{
	struct weir_tap *kept = WEIR_BUFFER_ITEMS(&source->taps, struct weir_tap);

	weir_for_each_item(struct weir_tap, tap, &source->taps) {
		if (!chooses(tap, context)) {
			*kept++ = *tap;
			continue;
		}
		ioctl(tap->fd, PERF_EVENT_IOC_DISABLE, 0);
		if (tap->rule != WEIR_NO_RULE)
			source->bindings[tap->rule].retired += read_count(tap);
		close(tap->fd);
	}
	source->taps.size = (char *)kept - source->taps.data;
}

void weir_taps_switch(struct weir_perf_source *source, unsigned rule, bool on)
{
	weir_for_each_item(struct weir_tap, tap, &source->taps) {
		if (rule == WEIR_NO_RULE || tap->rule == rule)
			ioctl(tap->fd, on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
	}
}

uint64_t weir_taps_count(const struct weir_perf_source *source, unsigned rule)
{
	const struct weir_binding *binding = &source->bindings[rule];
	uint64_t count = binding->retired;

	weir_for_each_item(struct weir_tap, tap, &source->taps) {
		if (tap->rule == binding->leader)
			count += read_count(tap);
	}
	return count;
}

uint64_t weir_taps_count_missed_calls(const struct weir_perf_source *source)
{
	uint64_t count = 0;

	weir_for_each_item(struct weir_tap, tap, &source->taps)
		count += tap->is_uprobe ? read_count(tap) : 0;
	return count;
}

static void *close_link(void *link)
{
	close(*(int *)link);
	return NULL;
}

/* Each waits for a grace period of tens of milliseconds, and they can all wait for the same one. */
static void close_links(const struct weir_buffer *links)
{
	pthread_t threads[MOST_CLOSERS];
	size_t count = 0;

	weir_for_each_item(int, link, links) {
		if (count == MOST_CLOSERS) {
			while (count)
				pthread_join(threads[--count], NULL);
		}
		if (weir_thread_start(&threads[count], close_link, link))
			close(*link);
		else
			count++;
	}
	while (count)
		pthread_join(threads[--count], NULL);
}

void weir_taps_release(struct weir_perf_source *source)
{
	close_links(&source->links);
	close_from(source, 0);
	weir_buffer_release(&source->links);
	weir_buffer_release(&source->taps);
}

void weir_taps_close_ended(struct weir_buffer *list, bool all)
{
	WEIR_AUTO_BUFFER struct weir_buffer closing = { 0 };
	struct weir_process_fd *kept = WEIR_BUFFER_ITEMS(list, struct weir_process_fd);

	weir_for_each_item(struct weir_process_fd, entry, list) {
		if (all || (kill(entry->pid, 0) < 0 && errno == ESRCH))
			weir_buffer_append(&closing, &entry->fd, sizeof(entry->fd));
		else
			*kept++ = *entry;
	}
	list->size = (char *)kept - list->data;
	close_links(&closing);
}
