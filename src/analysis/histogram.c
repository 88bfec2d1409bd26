#include "analysis/histogram.h"

enum {
	COLUMNS = 1 << WEIR_HISTOGRAM_BITS,
	ALL_PERCENT = 100,
};

void weir_histogram_release(struct weir_histogram *histogram)
{
	for (size_t row = 0; row < WEIR_HISTOGRAM_ROWS; row++)
		free(histogram->rows[row]);
}

/* A bucket of this row is 1 << shift wide. */
static unsigned shift_of(size_t row)
{
	return row ? row - 1 : 0;
}

bool weir_histogram_add(struct weir_histogram *histogram, uint64_t value)
{
	size_t row = value < COLUMNS ? 0 : WEIR_HISTOGRAM_ROWS - 1 - __builtin_clzll(value);

	if (!histogram->rows[row])
		histogram->rows[row] = calloc(COLUMNS, sizeof(uint64_t));
	if (!histogram->rows[row])
		return false;
	histogram->rows[row][(value >> shift_of(row)) % COLUMNS]++;
	histogram->least = histogram->count ? WEIR_MIN(histogram->least, value) : value;
	histogram->most = WEIR_MAX(histogram->most, value);
	if (__builtin_add_overflow(histogram->total, value, &histogram->total))
		histogram->total = UINT64_MAX;
	histogram->count++;
	return true;
}

static uint64_t middle_of(size_t row, size_t column)
{
	uint64_t width = UINT64_C(1) << shift_of(row);

	return (row ? COLUMNS + column : column) * width + width / 2;
}

uint64_t weir_histogram_percentile(const struct weir_histogram *histogram, unsigned percent)
{
	uint64_t rank = (histogram->count * percent + ALL_PERCENT - 1) / ALL_PERCENT, seen = 0;

	if (rank >= histogram->count)
		return histogram->most;
	for (size_t row = 0; row < WEIR_HISTOGRAM_ROWS; row++) {
		for (size_t column = 0; histogram->rows[row] && column < COLUMNS; column++) {
			seen += histogram->rows[row][column];
			if (seen < rank)
				continue;
			uint64_t middle = WEIR_MAX(middle_of(row, column), histogram->least);
			return WEIR_MIN(middle, histogram->most);
		}
	}
	return histogram->most;
}
