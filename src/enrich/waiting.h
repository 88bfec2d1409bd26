/*
 * Lets the stream wait for a debug file without holding up the traced program: while the file is
 * downloaded, records are kept in memory.
 */
#pragma once

#include <stdatomic.h>

#include "base/interner.h"
#include "record/record.h"
#include "symbol/download.h"
#include "symbol/journal.h"

/* Set `journal` and `output`, and zero the rest. */
struct weir_waiting {
	struct weir_journal *journal;
	struct weir_buffer *output; /* gets the notices */
	struct weir_interner asked; /* build ids */
	atomic_bool is_cancelled;   /* from any thread or signal handler; no download starts then */

	struct weir_download *download; /* or NULL */
	struct weir_module *module;
	uint64_t told; /* when the user last heard of it */

	struct weir_buffer records;
	size_t taken; /* bytes of them */
	bool has_last_record;
};

void weir_waiting_release(struct weir_waiting *waiting);
/* Starts a download if the module lacks a debug file, and then returns true: keep the record. */
bool weir_waiting_begin(struct weir_waiting *waiting, struct weir_module *module);
/* Returns false without memory. */
bool weir_waiting_keep(struct weir_waiting *waiting, const struct weir_record *record);
/*
 * The oldest record that was kept, or NULL while there is none or the download goes on. Once the
 * stream has ended, this sleeps until there is a record or a notice.
 */
const struct weir_record *weir_waiting_peek(struct weir_waiting *waiting);
/* Drops that record. */
void weir_waiting_drop(struct weir_waiting *waiting);

static inline bool weir_waiting_has_records(const struct weir_waiting *waiting)
{
	return waiting->taken < waiting->records.size;
}
