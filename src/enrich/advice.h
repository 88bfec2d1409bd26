/* Tells the user, once for each runtime, why its functions have no names and what to do. */
#pragma once

#include "enrich/spaces.h"

/* Set `output`, and zero the rest. */
struct weir_advice {
	struct weir_buffer *output; /* gets the notices */
	bool python_told;
	uint8_t runtimes_told; /* a bit for each */
};

/* For an interpreter whose frames cannot be read. */
void weir_advise_on_python(struct weir_advice *advice, uint64_t time, const char *path);
/* For code that a process without a perf map has generated. */
void weir_advise_on_generated_code(struct weir_advice *advice, uint64_t time,
				   const struct weir_space *space);
