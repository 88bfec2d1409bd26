/* The command line of an exec, for when its ENTER record is not kept. */
#pragma once

#include "base/buffer.h"
#include "record/record.h"

bool weir_call_is_exec(const struct weir_call_id *call);
/*
 * Adds an ARGUMENT piece for each word to the record in `built`, unless that has them already or
 * the call is no exec. "..." stands for what was not captured.
 */
void weir_command_line_add(const struct weir_enter *enter, struct weir_buffer *built);
