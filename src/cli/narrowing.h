/* The options that narrow a report, and their stages. */
#pragma once

#include "base/buffer.h"
#include "cli/options.h"
#include "record/sink.h"

/* All zeros keeps everything. */
struct narrowing {
	struct weir_matcher *matcher;
	struct weir_buffer processes; /* pid_t */
	bool descendants;
	uint64_t since, until;
	bool has_until;
};

extern const struct option_group narrowing_options;

void narrowing_release(struct narrowing *narrowing);
struct weir_error *narrowing_check(const struct narrowing *narrowing);
/* Puts the stages in front of *sink. They must not outlive `narrowing`. */
struct weir_error *narrowing_apply(const struct narrowing *narrowing, struct weir_sink **sink);
