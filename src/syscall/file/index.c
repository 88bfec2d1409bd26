/* The lists of rows in this folder. */
#include "syscall/table.h"

extern const struct weir_row weir_io_rows[];
extern const struct weir_row weir_stat_rows[];

const struct weir_row *const weir_file_rows[] = {
	weir_io_rows,
	weir_stat_rows,
	NULL,
};
