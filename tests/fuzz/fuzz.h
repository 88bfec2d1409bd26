/* What libFuzzer calls, and what its targets share. */
#pragma once

#include <string.h>

#include "base/error.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input up to its first NUL, to be passed to free. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
	return strndup((const char *)data, size);
}

/* Bad input may be refused, but not without a message. Returns whether it was accepted. */
static inline bool fuzz_accepted(struct weir_error *error)
{
	if (!error)
		return true;
	if (!*weir_error_message(error))
		abort();
	weir_error_destroy(error);
	return false;
}

/* The C library's matcher takes exponential time over back-references and repeated anchors. */
static inline bool fuzz_has_slow_pattern(const char *text)
{
	const char *pattern = strchr(text, '/');

	return pattern &&
	       (strchr(pattern, '\\') || (strpbrk(pattern, "^$") && strpbrk(pattern, "{+*")));
}
