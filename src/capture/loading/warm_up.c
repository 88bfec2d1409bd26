#include "capture/loading/warm_up.h"

#include "base/thread.h"
#include "event/counter.h"

/* The events that follow say what is wrong, if this one cannot be opened. */
static void *open_an_event(void *unused)
{
	const struct perf_event_attr nothing = {
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_DUMMY,
		.disabled = true,
		.exclude_kernel = true,
	};
	WEIR_AUTO_CLOSE int event = -1;

	weir_error_destroy(weir_counter_open(&nothing, "dummy", 0, -1, &event));
	return NULL;
}

void weir_warm_up_start(struct weir_warm_up *warm_up)
{
	warm_up->is_running = !weir_thread_start(&warm_up->thread, open_an_event, NULL);
}

void weir_warm_up_finish(struct weir_warm_up *warm_up)
{
	if (warm_up->is_running)
		pthread_join(warm_up->thread, NULL);
	warm_up->is_running = false;
}
