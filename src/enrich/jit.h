/* The names of code that a process has generated, from the file /tmp/perf-PID.map that it writes.
 */
#pragma once

#include <sys/types.h>

#include "base/map.h"
#include "symbol/journal.h"
#include "symbol/range.h"

struct weir_jit_symbol {
	struct weir_range range;
	char name[];
};

/* All zeros has not looked for the file yet. */
struct weir_jit {
	FILE *file;
	uint64_t checked;	    /* when the file was last read to its end */
	struct weir_buffer symbols; /* struct weir_jit_symbol * */
	struct weir_map blocks;	    /* for each block of addresses, a buffer of the same */
};

void weir_jit_release(struct weir_jit *jit);
/* The latest symbol that covers `address`, knowing all that was written up to `time`, or NULL. */
const struct weir_jit_symbol *weir_jit_find(struct weir_jit *jit, struct weir_journal *journal,
					    pid_t pid, uint64_t time, uint64_t address);
