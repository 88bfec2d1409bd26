/* The lists of rows in this folder. */
#include "syscall/table.h"

extern const struct weir_row weir_system_v_rows[];
extern const struct weir_row weir_mq_rows[];

const struct weir_row *const weir_ipc_rows[] = {
	weir_system_v_rows,
	weir_mq_rows,
	NULL,
};
