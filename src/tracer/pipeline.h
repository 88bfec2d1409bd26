/*
 * Joins the stages: configure it, give it a target, and read the records. One thread at a time may
 * use a pipeline, except where noted. When nobody reads, the target waits.
 */
#pragma once

#include <sys/types.h>

#include "base/error.h"
#include "capture/capture.h"
#include "record/record.h"

struct weir_event_set;
struct weir_perf_source;
struct weir_pipeline;

struct weir_error *weir_pipeline_create(struct weir_pipeline **pipeline);
/* Detaches from the target, and never kills it. */
void weir_pipeline_destroy(struct weir_pipeline *pipeline);
WEIR_DEFINE_CLEANUP(struct weir_pipeline, weir_pipeline_destroy)

/* Options go by the command's long names, such as "overflow". The table is in settings.c. */
struct weir_error *weir_pipeline_set(struct weir_pipeline *pipeline, const char *name,
				     const char *value);
/* Which syscalls are captured, and how deeply. May be changed until there is a target. */
struct weir_detail *weir_pipeline_detail(struct weir_pipeline *pipeline);
/* The events and gates, which may be changed as long, and what the other options have set. */
struct weir_event_set *weir_pipeline_events(struct weir_pipeline *pipeline);
struct weir_capture_config *weir_pipeline_config(struct weir_pipeline *pipeline);
/* Says that nobody will look at the files, lines and inlined functions of frames. */
void weir_pipeline_leave_out_sources(struct weir_pipeline *pipeline);

struct weir_error *weir_pipeline_start(struct weir_pipeline *pipeline,
				       const struct weir_target *target);
/* Why syscalls come from the slower ptrace back end although BPF was the first choice, or NULL. */
const struct weir_error *weir_pipeline_fallback(const struct weir_pipeline *pipeline);
/* Lets the target run on untraced; the remaining records still come. Async-signal-safe. */
void weir_pipeline_stop(struct weir_pipeline *pipeline);

/* Never waits for the target. With no record for now, *record is NULL: poll the descriptor. */
struct weir_error *weir_pipeline_next(struct weir_pipeline *pipeline,
				      const struct weir_record **record);
int weir_pipeline_fd(const struct weir_pipeline *pipeline);

/* For capture/probes/source.h, once there is a target. NULL in a run without events or gates. */
struct weir_perf_source *weir_pipeline_source(struct weir_pipeline *pipeline);
/* The process that the option signal=STOP has stopped, which ends the capture; or else 0. */
pid_t weir_pipeline_stopped_target(const struct weir_pipeline *pipeline);
/* The pid of the command, or 0 for a target that was attached. */
pid_t weir_pipeline_command(const struct weir_pipeline *pipeline);
/* How the target has started and ended. */
const struct weir_supervision *weir_pipeline_supervision(const struct weir_pipeline *pipeline);

/*
 * Whether an option has named a cgroup, a unit, a container or the whole machine. That is attached
 * with no ids, or for as long as a spawned command runs.
 */
bool weir_pipeline_has_scope(const struct weir_pipeline *pipeline);
/* Looks it up now and not only at the start, so that a wrong name can be told before anything else.
 */
struct weir_error *weir_pipeline_find_scope(struct weir_pipeline *pipeline);
