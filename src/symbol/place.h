/* From an address to the source: functions, files and lines. */
#pragma once

#include "symbol/module.h"

/* The texts are NULL where unknown, and valid during the visit only. */
struct weir_source_place {
	const char *name;   /* readable */
	const char *symbol; /* where it differs from the name */
	const char *file;
	uint32_t line;
	uint64_t function_start; /* of the function that was not inlined, if it has a name */
	bool inlined;		 /* into the next place */
};

typedef void weir_source_place_visitor(const struct weir_source_place *place, void *context);

/* Visits at least one place, the innermost first. No name is given that does not cover `address`.
 */
void weir_module_describe(struct weir_module *module, uint64_t address,
			  weir_source_place_visitor *visit, void *context);
/* The same, but where a symbol covers `address` it gives only that, and so need not read DWARF. */
void weir_module_name_place(struct weir_module *module, uint64_t address,
			    weir_source_place_visitor *visit, void *context);
