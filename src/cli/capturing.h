/* What the commands that capture share: their options, the target, the reading loop and the end. */
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "base/stream.h"
#include "cli/daemon.h"
#include "cli/interrupt.h"
#include "cli/keeping.h"
#include "cli/options.h"
#include "record/sink.h"
#include "tracer/pipeline.h"

struct capturing {
	struct weir_pipeline *pipeline;
	struct weir_buffer targets; /* pid_t, from -p */
	const char *output;	    /* from -o, or NULL */
	bool json;
	bool show_ledger;
	bool quiet_attach;		  /* no "Process N attached" and "detached" */
	struct weir_stream *stream;	  /* if set, it is flushed before each message */
	const struct weir_buffer *ledger; /* if set, that of the output's model */
	enum interruption interruption;
	enum daemon_kind daemon;
	bool leave_command; /* weir does not wait for a command from which it has detached */
	bool drops_status;  /* it has detached, and ends with 0 however the command ends */
	bool saw_command_end;
	struct weir_map threads; /* under -b execve, the set of those that are traced */
	struct weir_recording_file *recording; /* if set, it is the output */
	struct keeping keeping;
	struct weir_flight *flight; /* if set, SIGUSR2 saves what it holds */
	bool hides_terminal;	    /* the command gets /dev/null in its place */
	/* If set, runs when one of `watched` is readable, and often while records flow. */
	struct weir_error *(*serve)(struct capturing *capturing);
	int watched[2];
	uint64_t interval; /* if set, watched[0] is a timer, which starts with the target */
};

/* -o, -p, -u, -E, --overflow and so on. Its target is a struct capturing. */
extern const struct option_group capturing_options;

struct weir_error *capturing_init(struct capturing *capturing);
void capturing_release(struct capturing *capturing);

/* Hands an option to the pipeline, by the row's name. The target starts with a struct capturing. */
struct weir_error *capturing_set(void *target, const struct option_row *row, const char *value);
/* Fails unless there is a command or a -p. Call it before creating any file, thread or child. */
struct weir_error *capturing_accept_target(const struct capturing *capturing, char **command);
struct weir_target capturing_target(const struct capturing *capturing, char **command);

/*
 * Starts or attaches the target, passes every record to *sink, finishes the sink, and reports
 * notices and losses. `output` is where the sink writes, and stages may be put in front of the
 * sink. Returns what weir ends with, in the form of a status from wait(2).
 */
int capturing_run(struct capturing *capturing, char **command, struct weir_sink **sink,
		  struct weir_stream *output);
/* For a sink: detaches from all, and makes that run return without waiting for the command. */
void capturing_leave(struct capturing *capturing);
/* Turns that into an exit status, or dies of the same signal. */
int capturing_end(int status);
