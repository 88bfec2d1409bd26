/* What the files that implement include/weir.h share. */
#pragma once

#include <errno.h>
#include <stdatomic.h>

#pragma GCC visibility push(default)
#include "weir.h"
#pragma GCC visibility pop

#include "capture/probes/source.h"
#include "store/recording.h"
#include "tracer/api/lines.h"
#include "tracer/pipeline.h"

/* The specs that one call of weir_tracer_add_event has made. */
struct weir_added_event {
	size_t first;
	size_t end;
};

struct weir_tracer {
	struct weir_pipeline *pipeline;
	struct weir_event_set *set;
	struct weir_buffer events; /* struct weir_added_event */
	unsigned int gate_count;   /* of the caller's gates */
	bool has_string_limit;

	/* Points to `failure`, or to a constant. */
	const char *_Atomic message;
	struct weir_buffer failure;

	/* Set last, so that other threads find everything else in place. */
	atomic_bool has_target;
	atomic_bool stop_wanted;
	/* When it traces its own process, the gate after the caller's hides the work of reading. */
	bool traces_itself;

	struct weir_recording *recording;
	int recording_fd;
	char *recording_name;

	struct weir_lines lines;
	bool has_ledger; /* its line has been read */
	bool over;	 /* no more will be put into `lines` */

	/* The descriptor is an epoll of the pipeline's and of `bell`, an eventfd. */
	int fd;
	int bell;
	bool ringing;
	bool bell_stuck;
	bool caught_up; /* only the pipeline's descriptor can bring more */
};

/* Each keeps the message, and returns the negative errno. The first consumes the error, if any. */
int weir_api_result(struct weir_tracer *tracer, struct weir_error *error);
WEIR_PRINTF(3) int weir_api_fail(struct weir_tracer *tracer, int number, const char *format, ...);

/* The same for any thread, and for a signal handler. */
static inline int weir_api_fail_safely(struct weir_tracer *tracer, int number, const char *constant)
{
	tracer->message = constant;
	return -number;
}

/* Returns 0, or fails. `action` is such as "add an event". */
int weir_api_need_no_target(struct weir_tracer *tracer, const char *action);

/* Returns from the calling function if `call` gives a negative errno. */
#define WEIR_API_TRY(call)              \
	do {                            \
		int outcome = (call);   \
		if (outcome < 0)        \
			return outcome; \
	} while (0)

/* gates.c */
/* The id of the calling thread, without a syscall. */
pid_t weir_api_thread(void);
/* While the sum of its changes is 1, what the calling thread does makes no record. */
void weir_api_hide_thread(struct weir_tracer *tracer, int change);

/* reading.c: for a target that has just started. */
void weir_api_watch_target(struct weir_tracer *tracer);
