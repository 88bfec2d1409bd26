/* Groups of record types that several stages treat alike. */
#pragma once

#include <stdbool.h>

#include "record/record.h"

static inline bool weir_record_is_call(const struct weir_record *record)
{
	return record->type == WEIR_RECORD_ENTER || record->type == WEIR_RECORD_EXIT;
}

static inline bool weir_record_ends_thread(const struct weir_record *record)
{
	return record->type == WEIR_RECORD_THREAD_END || record->type == WEIR_RECORD_DETACH;
}

/* What a stream starts and ends with, however much else is left out. */
static inline bool weir_record_frames_run(const struct weir_record *record)
{
	return record->type == WEIR_RECORD_RUN || record->type == WEIR_RECORD_EVENT ||
	       record->type == WEIR_RECORD_LEDGER;
}
