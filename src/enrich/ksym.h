/* The names of the running kernel's functions, as the kernel itself gives them. */
#pragma once

#include "base/macros.h"

/* All zeros has not been used yet. */
struct weir_ksym {
	bool has_tried_loading;
	struct weir_ksym_bpf *program;
};

void weir_ksym_release(struct weir_ksym *ksym);
/* Returns the name, valid until the next call, and sets *start; or returns NULL. */
const char *weir_ksym_find(struct weir_ksym *ksym, uint64_t address, uint64_t *start);
