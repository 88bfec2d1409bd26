/*
 * Joins the stages: configure it, give it a target, and read the records. One thread at a time may
 * use a pipeline, except where noted. When nobody reads, the target waits.
 */
#pragma once

#include "capture/capture.h"
#include "tracer/settings.h"

struct weir_pipeline {
	struct weir_settings settings; /* may be changed until there is a target */
	bool names_only; /* nobody will look at the files, lines and inlined functions of frames */

	/* Once there is a target. */
	struct weir_capture *_Atomic capture;
	struct weir_perf_source *source; /* NULL in a run without events or gates */
	struct weir_enricher *enricher;	 /* or NULL, if no address will be looked up */
	atomic_bool stop_wanted;
	bool spawned;
};

struct weir_error *weir_pipeline_create(struct weir_pipeline **pipeline);
/* Detaches from the target, and never kills it. */
void weir_pipeline_destroy(struct weir_pipeline *pipeline);
WEIR_DEFINE_CLEANUP(struct weir_pipeline, weir_pipeline_destroy)

/* Options go by the command's long names, such as "overflow". The table is in settings.c. */
struct weir_error *weir_pipeline_set(struct weir_pipeline *pipeline, const char *name,
				     const char *value);

struct weir_error *weir_pipeline_start(struct weir_pipeline *pipeline,
				       const struct weir_target *target);
/* Lets the target run on untraced; the remaining records still come. Async-signal-safe. */
void weir_pipeline_stop(struct weir_pipeline *pipeline);

/* Never waits for the target. With no record for now, *record is NULL: poll weir_capture_fd. */
struct weir_error *weir_pipeline_next(struct weir_pipeline *pipeline,
				      const struct weir_record **record);

/* The process that the option signal=STOP has stopped, which ends the capture; or else 0. */
pid_t weir_pipeline_stopped_target(const struct weir_pipeline *pipeline);
/* The pid of the command, or 0 for a target that was attached. */
pid_t weir_pipeline_command(const struct weir_pipeline *pipeline);

/*
 * Whether an option has named a cgroup, a unit, a container or the whole machine. That is attached
 * with no ids, or for as long as a spawned command runs.
 */
bool weir_pipeline_has_scope(const struct weir_pipeline *pipeline);
