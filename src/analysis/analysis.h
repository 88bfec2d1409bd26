/*
 * An analysis takes the items of a whole stream, and then gives tables. docs/reports.md describes
 * each, and docs/architecture.md shows how to add one.
 */
#pragma once

#include "analysis/table.h"
#include "model/model.h"

/* The state of each analysis starts with this. The rest of it starts as zeros. */
struct weir_analysis {
	struct weir_model *model;
	const void *options;
	uint64_t end; /* the latest time of any item; set before `report` */
};

/* The `options` of the formats below, which may also be NULL. */
struct weir_analysis_options {
	bool by_process;
	bool critical_path;
	uint64_t slowest; /* how many hits are explained */
};

struct weir_analysis_kind {
	size_t size; /* of the state */
	struct weir_error *(*take)(struct weir_analysis *analysis, const struct weir_item *item);
	struct weir_error *(*report)(struct weir_analysis *analysis,
				     struct weir_table_writer *writer);
	void (*release)(struct weir_analysis *analysis); /* may be NULL */
	const char *nothing;	/* the text that says that there is no table, or NULL */
	bool needs_descriptors; /* see model/descriptors.h */
	/* Before the first record. May be NULL. */
	struct weir_error *(*start)(struct weir_analysis *analysis);
};

/* The formats of `weir report`. The file NAME.c defines weir_NAME_analysis. */
#define WEIR_ANALYSES(X)                                                  \
	X(summary, "counts, errors and latencies; the hottest functions") \
	X(tree, "the processes, with their status and times")             \
	X(files, "the files that were used, or never found")              \
	X(io, "bytes, calls and time for each file, pipe and peer")       \
	X(waits, "when each thread ran, and what it waited for")

#define WEIR_DECLARE_ANALYSIS(name, help) \
	extern const struct weir_analysis_kind weir_##name##_analysis;
WEIR_ANALYSES(WEIR_DECLARE_ANALYSIS)

/* The slowest of the calls that reach it, and where their time went. */
extern const struct weir_analysis_kind weir_explain_analysis;
