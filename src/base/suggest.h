/* Finds the known name that is nearest to a mistyped one. */
#pragma once

#include "base/macros.h"

/* Set `wanted`, zero the rest, and offer every known name. */
struct weir_suggestion {
	const char *wanted;
	const char *best; /* one of the names offered, or NULL when none is near */
	size_t distance;
};

void weir_suggestion_offer(struct weir_suggestion *suggestion, const char *name);
