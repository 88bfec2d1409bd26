/* Names the variable that a futex call waits on, for --waits. */
#pragma once

#include "enrich/spaces.h"
#include "enrich/waiting.h"

bool weir_record_waits_on_futex(const struct weir_record *record);
/*
 * Appends a name such as "cache" or "pool+40", or nothing if the futex is in no global variable.
 * It may begin to wait for a debug file instead.
 */
void weir_lock_append_name(struct weir_spaces *spaces, struct weir_waiting *waiting,
			   const struct weir_enter *enter, struct weir_buffer *name);
