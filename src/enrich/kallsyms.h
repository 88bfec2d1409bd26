/* The names of the running kernel's functions. */
#pragma once

#include "symbol/span.h"

struct weir_kernel_symbol {
	struct weir_span span;
	size_t name; /* where it starts in `names` */
};

/* All zeros has not been read yet. */
struct weir_kallsyms {
	bool is_read;
	struct weir_buffer symbols;
	struct weir_buffer names;
};

void weir_kallsyms_release(struct weir_kallsyms *kallsyms);
/* Returns the name and sets *start, or returns NULL, as where the kernel hides its addresses. */
const char *weir_kallsyms_find(struct weir_kallsyms *kallsyms, uint64_t address, uint64_t *start);
