/* What differs between two runs, the likeliest cause first. docs/diff.md has the rules. */
#pragma once

#include "analysis/diff/digest.h"
#include "analysis/table.h"

/* With `most_of_a_kind` other than 0, the rest of each kind becomes one row. *count is of all. */
struct weir_error *weir_diff(const struct weir_digest *a, const struct weir_digest *b,
			     size_t most_of_a_kind, struct weir_table_writer *writer,
			     size_t *count);
