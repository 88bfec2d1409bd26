/* The modules that traced processes have mapped, so that each file is read once. */
#pragma once

#include "base/buffer.h"
#include "symbol/maps.h"
#include "symbol/module.h"

/* All zeros is an empty cache. */
struct weir_module_cache {
	struct weir_buffer entries; /* the most recently returned comes last */
};

void weir_module_cache_release(struct weir_module_cache *cache);
/*
 * The module that is mapped there, or NULL if it cannot be had, or not for sure. `age` says how
 * many nanoseconds ago it was mapped, and is 0 if it is known to be mapped still.
 */
struct weir_module *weir_module_cache_borrow(struct weir_module_cache *cache,
					     const struct weir_region *region, pid_t pid,
					     uint64_t age);
/* A module that nobody has borrowed keeps no file open. */
void weir_module_cache_return(struct weir_module_cache *cache, struct weir_module *module);
