/*
 * The strings, functions and locations of a pprof profile. A message's fields may come in any
 * order, so each is written when it is first needed: ask for ids before opening a message.
 */
#pragma once

#include "model/libraries.h"

/* Set the frames, and zero the rest. */
struct weir_pprof_tables {
	const struct weir_frames *frames;
	struct weir_buffer out;
	struct weir_buffer label; /* a string that is being put together */
	struct weir_buffer lines;
	struct weir_libraries libraries;
	struct weir_interner strings;
	struct weir_interner functions;
	struct weir_interner locations;
};

void weir_pprof_tables_release(struct weir_pprof_tables *tables);
/* Whether memory has run out. */
bool weir_pprof_tables_failed(const struct weir_pprof_tables *tables);

/* NULL is the empty string. */
uint32_t weir_pprof_string(struct weir_pprof_tables *tables, const char *text);
/* The same for `label`, which it empties. */
uint32_t weir_pprof_take_label(struct weir_pprof_tables *tables);
/* One address: the frames that were inlined there, and last the one that holds them. */
uint32_t weir_pprof_location(struct weir_pprof_tables *tables, const uint32_t *ids, size_t count);
/* The location of a leaf that is no code, such as a syscall. Takes its name from `label`. */
uint32_t weir_pprof_leaf(struct weir_pprof_tables *tables);
void weir_pprof_write_mappings(struct weir_pprof_tables *tables);
