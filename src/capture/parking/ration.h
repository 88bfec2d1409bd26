/*
 * How many parked threads to kick at once. If thousands were kicked together, the first few would
 * fill the rings again, and each of the others would make one call and park anew.
 */
#pragma once

#include "base/macros.h"

/* All zeros to begin with. */
struct weir_ration {
	size_t size; /* of the last batch */
	uint64_t next_at;
	bool crowded; /* set it at each park */
};

struct weir_parked {
	size_t ready;	/* the reader has passed their records */
	size_t waiting; /* the others */
};

/* If that leaves some of the ready ones and none waits for the reader, ask again at `next_at`. */
size_t weir_ration_take(struct weir_ration *ration, struct weir_parked parked, uint64_t now);
