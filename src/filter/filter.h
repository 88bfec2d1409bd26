/*
 * The filter: every option that leaves items out, live or in a report. What remains keeps the
 * rules of model/item.h, and the ledger counts the rest as filtered.
 */
#pragma once

#include "filter/matcher.h"
#include "syscall/detail.h"

enum weir_status {
	WEIR_STATUS_SUCCESSFUL = 1 << 0,
	WEIR_STATUS_FAILED = 1 << 1,
	WEIR_STATUS_UNFINISHED = 1 << 2,
	WEIR_STATUS_UNAVAILABLE = 1 << 3, /* its exit was lost */
	WEIR_STATUS_DETACHED = 1 << 4,
	WEIR_STATUS_ALL = (1 << 5) - 1,
};

/* All zeros selects everything. An item must pass all that is set. */
struct weir_selection {
	bool by_name; /* the calls are from a recording, so the detail's selection is applied too */
	unsigned int hidden_statuses; /* enum weir_status */
	uint64_t hidden_signals;      /* bit N - 1 for the signal N */
	struct weir_buffer paths;     /* each ends with a NUL */
	bool resolves_paths;	      /* a relative name matches too, by its absolute path */
	struct weir_fd_set fds;

	struct weir_matcher *matcher;
	struct weir_buffer ids; /* uint32_t, of processes or threads */
	bool descendants;
	uint64_t since, until; /* in nanoseconds from the start */
	bool has_until;
	bool keeps_late_ends; /* what is in progress at `until` is followed to its end */

	/* Unless 0: after so many calls nothing more is shown, and `at_limit` is told. */
	uint64_t call_limit;
	void (*at_limit)(void *context);
	void *context;
};

void weir_selection_release(struct weir_selection *selection);

/*
 * Adds the filter to the model, unless it would let everything through. If a call's fate decides,
 * its ENTER is held back until that is known. `selection` and `detail` must outlive the model.
 */
struct weir_error *weir_filter_add(struct weir_model *model, const struct weir_selection *selection,
				   const struct weir_detail *detail);
