/* Small helpers that every folder uses: array sizes, bounds and cleanup attributes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define WEIR_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WEIR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WEIR_MAX(a, b) ((a) > (b) ? (a) : (b))
/* For qsort: -1, 0 or 1. */
#define WEIR_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define WEIR_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define WEIR_CONTAINER_OF(pointer, type, member) \
	((type *)((char *)(pointer)-offsetof(type, member)))

#define WEIR_CLEANUP(function) __attribute__((cleanup(function)))
#define WEIR_AUTO_FREE WEIR_CLEANUP(weir_cleanup_free)
#define WEIR_AUTO_CLOSE WEIR_CLEANUP(weir_cleanup_close)
#define WEIR_AUTO_FCLOSE WEIR_CLEANUP(weir_cleanup_fclose)

/* Defines `destroy`_at, for use as WEIR_CLEANUP(`destroy`_at) on a pointer variable. */
#define WEIR_DEFINE_CLEANUP(type, destroy)                           \
	static inline void destroy##_at(__typeof__(type) **variable) \
	{                                                            \
		if (*variable)                                       \
			destroy(*variable);                          \
	}

/* Moves a pointer out of a variable, so that its cleanup does nothing. */
#define WEIR_TAKE(variable)                              \
	({                                               \
		__typeof__(variable) taken = (variable); \
		(variable) = NULL;                       \
		taken;                                   \
	})

/* A binary search: how many of the indexes below `count` the test holds for. Those must come first.
 */
#define WEIR_COUNT_LEADING(index, count, test)                  \
	({                                                      \
		size_t low = 0;                                 \
                                                                \
		for (size_t high = (count); low < high;) {      \
			size_t(index) = low + (high - low) / 2; \
                                                                \
			if (test)                               \
				low = (index) + 1;              \
			else                                    \
				high = (index);                 \
		}                                               \
		low;                                            \
	})

static inline void weir_cleanup_free(void *variable)
{
	free(*(void **)variable);
}

static inline void weir_cleanup_close(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

static inline void weir_cleanup_fclose(FILE **file)
{
	if (*file)
		fclose(*file);
}
