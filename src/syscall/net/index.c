/* The lists of rows in this folder. */
#include "syscall/table.h"

const struct weir_row *const weir_net_rows[] = {
	NULL,
};
