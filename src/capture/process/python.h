/* Adding the frames of a Python thread that stands still to a snapshot. */
#pragma once

#include "capture/process/collector.h"
#include "record/python.h"

enum {
	WEIR_PYTHON_ROOM = WEIR_PYTHON_LAST_OFFSET + WEIR_PYTHON_LONGEST_TEXT
};

/* The snapshot has its stacks, and WEIR_PYTHON_ROOM behind them. */
void weir_collect_python(struct weir_snapshot *snapshot, const struct weir_memory *memory);
