/* Percentiles of any number of values, in bounded memory and to within 1%. */
#pragma once

#include "base/macros.h"

enum {
	/* Each power of two has 64 buckets. Values below 128 are exact. */
	WEIR_HISTOGRAM_BITS = 6,
	WEIR_HISTOGRAM_ROWS = 64 - WEIR_HISTOGRAM_BITS + 1,
};

/* All zeros is an empty histogram. */
struct weir_histogram {
	uint64_t count;
	uint64_t total; /* stays at UINT64_MAX once it gets there */
	uint64_t least;
	uint64_t most;
	uint64_t *rows[WEIR_HISTOGRAM_ROWS]; /* each made when it is first needed */
};

void weir_histogram_release(struct weir_histogram *histogram);
/* Returns false when memory has run out. */
bool weir_histogram_add(struct weir_histogram *histogram, uint64_t value);
/* The value that `percent` of all values are at or below (the nearest rank); 0 if it is empty. */
uint64_t weir_histogram_percentile(const struct weir_histogram *histogram, unsigned percent);
