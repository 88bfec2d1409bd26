/* Inside the diff: what its files share. */
#pragma once

#include "analysis/diff/names.h"

/* In the order in which they are listed. */
enum weir_rank {
	WEIR_RANK_FIRST_RESULT,
	WEIR_RANK_FILE,
	WEIR_RANK_PROCESS,
	WEIR_RANK_ENVIRONMENT,
	WEIR_RANK_PEER,
	WEIR_RANK_RESULT,
	WEIR_RANK_STATUS,
	WEIR_RANK_TOTAL,
};

/* The texts are ids in the comparison's `shown`. */
struct weir_difference {
	enum weir_rank rank;
	uint64_t order;
	const char *kind;
	uint32_t subject;
	uint32_t sides[WEIR_SIDES];
	uint32_t context; /* or 0 */
};

struct weir_comparison {
	struct weir_common_names names;
	/* uint32_t by serial: processes that stand for each other have the same number, from 1. */
	struct weir_buffer groups[WEIR_SIDES];
	struct weir_buffer
		group_sides; /* uint8_t by that number: a bit for each side that has it */
	struct weir_buffer differences;
	struct weir_interner shown;
	bool failed; /* memory has run out */
};

/* These two return a text for a difference. In the second, the NULs of a command become spaces. */
WEIR_PRINTF(2)
uint32_t weir_comparison_format(struct weir_comparison *comparison, const char *format, ...);
uint32_t weir_comparison_text(struct weir_comparison *comparison, enum weir_side side,
			      uint32_t text);
uint32_t weir_comparison_process(struct weir_comparison *comparison, enum weir_side side,
				 uint32_t serial);

static inline void weir_comparison_add(struct weir_comparison *comparison,
				       struct weir_difference difference)
{
	weir_buffer_append(&comparison->differences, &difference, sizeof(difference));
}

/* processes.c: fills `groups`, and so comes first. */
void weir_compare_processes(struct weir_comparison *comparison);
/* calls.c: results, files, peers and totals. */
void weir_compare_calls(struct weir_comparison *comparison);
