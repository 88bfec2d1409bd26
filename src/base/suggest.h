/* Finds the known name that is nearest to a mistyped one. */
#pragma once

#include "base/error.h"

/* Set `wanted`, zero the rest, and offer every known name. */
struct weir_suggestion {
	const char *wanted;
	const char *best; /* one of the names offered, or NULL when none is near */
	size_t distance;
};

void weir_suggestion_offer(struct weir_suggestion *suggestion, const char *name);
/* "WHAT 'WANTED'; did you mean 'BEST'?", with `advice` where no name is near. */
struct weir_error *weir_suggestion_error(const struct weir_suggestion *suggestion, const char *what,
					 const char *advice);
