/*
 * The arguments of a successful exec, whose caller's memory is gone. The new stack has the same
 * strings, so this makes up the memory that the decoder expects from them.
 */
#pragma once

#include "capture/process/collector.h"

/*
 * Replaces the memory in the ENTER that `record` holds. `exit` has an EXEC_IMAGE piece, and `live`
 * is the new image if the thread still waits, or NULL. Returns false if the strings are not at
 * hand.
 */
bool weir_exec_image_restore(struct weir_collector *collector, struct weir_buffer *record,
			     const struct weir_enter *enter, const struct weir_exit *exit,
			     const struct weir_memory *live);
