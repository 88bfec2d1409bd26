/*
 * weir's events as perf's. Those that perf has no type for become tracepoints: syscalls the
 * kernel's own raw_syscalls, and the others ones that are made up here.
 */
#pragma once

#include "base/buffer.h"
#include "model/events.h"

enum weir_perf_role {
	WEIR_PERF_START, /* or the only record that the event has */
	WEIR_PERF_RETURN,
	WEIR_PERF_PARK,
};

/* Which fields a sample has in its raw data. All but the last two are also tracepoint ids. */
enum weir_perf_layout {
	WEIR_PERF_SYS_ENTER = 0xff00,
	WEIR_PERF_SYS_EXIT,
	WEIR_PERF_PARKED,
	WEIR_PERF_ARGUMENTS,
	WEIR_PERF_RESULT,
	WEIR_PERF_WATCH,
	WEIR_PERF_RECORDED, /* as the event's own format says */
	WEIR_PERF_NO_FIELDS,
};

struct weir_sample_source {
	uint64_t id;
	const struct weir_known_event *event;
	enum weir_perf_role role;
	enum weir_perf_layout layout;
};

/* All zeros is an empty list. */
struct weir_sample_sources {
	struct weir_buffer list;
	struct weir_map ids; /* by event and role */
	bool have_stacks;
};

enum {
	/* The size that perf 6.1 knows. It refuses the larger struct of newer headers. */
	WEIR_PERF_ATTR_SIZE = 128
};

void weir_sample_sources_release(struct weir_sample_sources *sources);
/* The event must outlive the list. */
struct weir_error *weir_sample_sources_add(struct weir_sample_sources *sources,
					   const struct weir_known_event *event);
const struct weir_sample_source *weir_sample_sources_find(const struct weir_sample_sources *sources,
							  uint32_t event, enum weir_perf_role role);

static inline bool weir_perf_has_stack(const struct weir_sample_sources *sources,
				       const struct weir_sample_source *source)
{
	return sources->have_stacks || source->layout == WEIR_PERF_WATCH;
}

void weir_perf_put_attr(struct weir_buffer *out, const struct weir_sample_sources *sources,
			const struct weir_sample_source *source);
/* Without a NUL. */
void weir_perf_put_name(struct weir_buffer *out, const struct weir_sample_source *source);
uint32_t weir_perf_count_tracepoints(const struct weir_sample_sources *sources);
/* The formats of the tracepoints, as trace-cmd and perf store them. */
void weir_perf_put_tracing_data(struct weir_buffer *out, const struct weir_sample_sources *sources);
