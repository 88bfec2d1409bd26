/* The modules that traced processes have mapped, so that each file is read once. */
#pragma once

#include "base/buffer.h"
#include "symbol/maps.h"
#include "symbol/module.h"

/* All zeros is an empty shelf. */
struct weir_shelf {
	struct weir_buffer entries; /* the most recently returned comes last */
};

void weir_shelf_release(struct weir_shelf *shelf);
/* The module that is mapped there, or NULL if it cannot be had, or not for sure. */
struct weir_module *weir_shelf_borrow(struct weir_shelf *shelf, const struct weir_region *region,
				      pid_t pid);
/* `module` may be NULL. */
void weir_shelf_return(struct weir_shelf *shelf, struct weir_module *module);
