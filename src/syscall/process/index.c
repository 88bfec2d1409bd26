/* The lists of rows in this folder. */
#include "syscall/table.h"

extern const struct weir_row weir_lifecycle_rows[];

const struct weir_row *const weir_process_rows[] = {
	weir_lifecycle_rows,
	NULL,
};
