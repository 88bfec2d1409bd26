/* Static probes, which <sys/sdt.h> puts into a program as a nop and a note that describes it. */
#pragma once

#include "symbol/function.h"

/* The texts belong to the module. */
struct weir_usdt_note {
	const char *provider;
	const char *name;
	const char *arguments; /* as in "-4@%edi 8@16(%rbp)" */
	uint64_t address;
	uint64_t semaphore; /* the address of a counter that the program tests first, or 0 */
};

/* Appends a struct weir_usdt_note for each place that has a probe. */
void weir_usdt_read_notes(const struct weir_module *module, struct weir_buffer *notes);

/*
 * `text` is PROVIDER:NAME or LIBRARY:PROVIDER:NAME. Its places in one file become the entries of
 * `function`. The search starts at the program's module `*next`, and leaves that after the one that
 * it finds. The errno is ENOENT if there is none.
 */
struct weir_error *weir_usdt_find(struct weir_program *program, const char *text, size_t *next,
				  struct weir_function *function);
/* Adds each PROVIDER:NAME that fits such a text with * or ?, and a NUL, unless `names` has it. */
struct weir_error *weir_usdt_find_names(struct weir_program *program, const char *text,
					struct weir_buffer *names);
/* Where PROVIDER starts in such a text, or NULL if it has too few parts. */
const char *weir_usdt_provider(const char *text);
