#include "capture/loading/warm_up.h"

#include <bpf/bpf.h>

#include "base/thread.h"
#include "capture/loading/verifier.h"
#include "event/counter.h"

/* The events that follow say what is wrong, if this one cannot be opened. */
static void open_an_event(void)
{
	const struct perf_event_attr nothing = {
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_DUMMY,
		.disabled = true,
		.exclude_kernel = true,
	};
	WEIR_AUTO_CLOSE int event = -1;

	weir_error_destroy(weir_counter_open(&nothing, "dummy", 0, -1, &event));
}

/* Any tracepoint will do that the real probes are not on. */
static int attach_empty_probe(void)
{
	WEIR_AUTO_CLOSE int program = weir_verifier_load_empty("warm_up");

	return program < 0 ? -1 : bpf_raw_tracepoint_open("sched_kthread_stop", program);
}

static void *run(void *argument)
{
	struct weir_warm_up *warm_up = argument;

	int link = attach_empty_probe();

	warm_up->link = WEIR_MAX(link, 0);
	if (warm_up->opens_events)
		open_an_event();
	return NULL;
}

void weir_warm_up_start(struct weir_warm_up *warm_up, bool opens_events)
{
	warm_up->opens_events = opens_events;
	warm_up->is_running = !weir_thread_start(&warm_up->thread, run, warm_up);
}

void weir_warm_up_finish(struct weir_warm_up *warm_up)
{
	if (warm_up->is_running)
		pthread_join(warm_up->thread, NULL);
	warm_up->is_running = false;
}

void weir_warm_up_release(struct weir_warm_up *warm_up)
{
	weir_warm_up_finish(warm_up);
	if (warm_up->link)
		close(warm_up->link);
	warm_up->link = 0;
}
