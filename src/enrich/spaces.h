/* The address space of each process, as it was at the time of the record that is being enriched. */
#pragma once

#include "enrich/jit.h"
#include "record/record.h"
#include "symbol/journal.h"

/* One mapping of code. A child shares it with its parent, and with it all that is known of it. */
struct weir_mapped_code {
	struct weir_change mapping;
	size_t users;
	struct weir_map addresses; /* as a module's notes, for code that is in no module */
};

/* What is left of a mapping in one process. */
struct weir_area {
	struct weir_range range;
	struct weir_mapped_code *code;
	bool is_announced; /* by a MAPPING record */
};

struct weir_space {
	pid_t pid;
	struct weir_buffer areas; /* by address */
	struct weir_jit jit;
	uint64_t scanned; /* when /proc was last asked */
	bool is_reported; /* the kernel tells of all that it maps */
	uint64_t exited;  /* when the kernel last reported an exit, or 0 */
	/* After a thread's exit: how many more times to ask whether the process has ended. */
	uint8_t checks_left;
	uint64_t gone; /* a time at which the process had ended, or 0 */
};

/* Set `journal`, and zero the rest. */
struct weir_spaces {
	struct weir_journal *journal;
	struct weir_map by_pid;
	uint64_t time;
	uint64_t caught_up;	    /* the journal has all changes up to this time */
	struct weir_buffer exiting; /* pid_t: those with checks left, or gone */
	uint64_t checked;	    /* when those were last asked about */
	uint64_t swept;		    /* when all were */
};

void weir_spaces_release(struct weir_spaces *spaces);
/* Applies the journal up to `time`. Spaces and areas are valid until the next call. */
void weir_spaces_advance(struct weir_spaces *spaces, uint64_t time);
/* Takes the stream's TICK, EXEC and THREAD_END records, and lets go of what has ended. */
void weir_spaces_note(struct weir_spaces *spaces, const struct weir_record *record);
/* NULL without memory. */
struct weir_space *weir_spaces_obtain(struct weir_spaces *spaces, pid_t pid);
/* NULL where no code is mapped. Valid until the next call. */
struct weir_area *weir_spaces_find(struct weir_spaces *spaces, struct weir_space *space,
				   uint64_t address);
