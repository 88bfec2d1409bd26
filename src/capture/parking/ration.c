#include "capture/parking/ration.h"

#include "base/clock.h"

enum {
	/* Up to this many are always kicked together. */
	FEW = 16,
	SMALLEST_BATCH = 4,
};

#define TIME_BETWEEN_BATCHES (4 * WEIR_MILLISECOND)

size_t weir_ration_take(struct weir_ration *ration, struct weir_parked parked, uint64_t now)
{
	size_t size = SMALLEST_BATCH;

	if (parked.ready <= FEW)
		return FEW;
	if (parked.waiting || now < ration->next_at)
		return 0;
	/* Threads that make few calls, or wait for one still parked, leave room for more. */
	if (!ration->crowded)
		size += WEIR_MIN(ration->size, parked.ready);
	*ration = (struct weir_ration){ size, now + TIME_BETWEEN_BATCHES };
	return size;
}
