/* strace's options for what is shown and how, and the sink that they make. */
#pragma once

#include "analysis/counts.h"
#include "base/stream.h"
#include "cli/options.h"
#include "filter/filter.h"
#include "filter/paths.h"
#include "output/display.h"

struct weir_pipeline;

/* The target of the three groups below. A command may offer any of them. */
struct display {
	struct weir_display shown;
	struct weir_detail *detail;
	struct weir_pipeline *pipeline; /* for -e inject; NULL for a recording */
	struct weir_selection selection;
	struct weir_path_matcher tampered; /* the selection's paths, for -e inject */
	struct weir_count_options counts;
	bool counting;
	bool counts_only;
	const char *counting_option; /* one that was given and needs -c */
	bool quiet_given;
	bool separate;
	const char *colour;
	unsigned int times_given; /* -t */

	struct weir_stream stream;
	struct weir_model *model;
	struct weir_sink *sink; /* the model, and the stages in front of it */
	bool owns_fd;
	pid_t reader; /* of -o '|command' */
};

extern const struct option_group display_options;   /* -t, -s, -y, -x and so on */
extern const struct option_group selection_options; /* -e, -P, -z and so on */
extern const struct option_group counts_options;    /* -c, -S and so on */

/* For a live run, `detail` is the pipeline's. For a recording, `pipeline` is NULL. */
void display_init(struct display *display, struct weir_detail *detail,
		  struct weir_pipeline *pipeline);
/* Destroys the sink, closes the output, and waits for the command that reads it. */
void display_release(struct display *display);

/*
 * After the options, and before the target starts: opens `output` (a file, "|command", or with NULL
 * `default_fd`) as display->stream, and makes display->sink.
 */
struct weir_error *display_open(struct display *display, const char *output, int default_fd,
				bool json);
/* For another output: opens the stream, and makes the model, which has no consumer yet. */
struct weir_error *display_open_stream(struct display *display, const char *output, int default_fd);
/* After that output has been added: puts the filter in front of it. */
struct weir_error *display_add_filter(struct display *display);
/* Whether the value of -o, which may be NULL, is a command to pipe into. */
bool display_is_command(const char *output);
