/* Small operations on C strings. */
#pragma once

#include <stdarg.h>
#include <string.h>

#include "base/macros.h"

/* In a function with `...` after `format`: the text that they make, from malloc, or NULL. */
#define WEIR_FORMAT_ARGUMENTS(format)                     \
	({                                                \
		va_list values;                           \
		char *made;                               \
                                                          \
		va_start(values, format);                 \
		if (vasprintf(&made, format, values) < 0) \
			made = NULL;                      \
		va_end(values);                           \
		made;                                     \
	})

/* Visits the texts of a buffer in which a NUL follows each. */
#define weir_for_each_text(text, buffer)          \
	for (const char *(text) = (buffer)->data; \
	     (text) - (buffer)->data < (ptrdiff_t)(buffer)->size; (text) += strlen(text) + 1)

/* `text` may be NULL. */
static inline bool weir_starts_with(const char *text, const char *start)
{
	return text && !strncmp(text, start, strlen(start));
}

#define WEIR_STARTS_WITH_ANY(text, ...) \
	weir_starts_with_any(text, (const char *[]){ __VA_ARGS__, NULL })

static inline bool weir_starts_with_any(const char *text, const char *const *starts)
{
	while (*starts && !weir_starts_with(text, *starts))
		starts++;
	return *starts;
}
