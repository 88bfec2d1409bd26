/* The paths that a call names, made absolute with what was captured beside them. */
#pragma once

#include "base/buffer.h"
#include "syscall/path_uses.h"
#include "syscall/print/decoder.h"

/* Peeks, in either phase, at all that this file and decode/command_line.h will want later. */
void weir_peek_for_answers(struct weir_decoder *decoder);

/*
 * Replaces the content of `path`; false if the call names nothing or the name was not captured.
 * Symbolic links are not followed, so a ".." that comes after a name stays, unless the file was
 * opened. The path stays relative if its directory was not captured.
 */
bool weir_path_resolve(const struct weir_enter *enter, const struct weir_exit *exit,
		       const struct weir_path_use *use, struct weir_buffer *path);
/* The same as a condition on `path` has it: each ".." undoes a name, and an empty one is allowed.
 */
bool weir_path_resolve_as_text(const struct weir_enter *enter, const struct weir_path_use *use,
			       struct weir_buffer *path);
/* Resolves `name` in the same way from the directory in `path`. Returns whether a ".." stayed. */
bool weir_path_append(struct weir_buffer *path, const char *name, size_t length);
/* The O_ flags of a use that opens. */
uint64_t weir_path_open_flags(const struct weir_enter *enter, const struct weir_path_use *use);
/* The FILE piece of the descriptor that was returned, or NULL. */
const struct weir_piece *weir_opened_file(const struct weir_exit *exit);
