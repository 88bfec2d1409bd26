/* The lists of rows in this folder. */
#include "syscall/table.h"

extern const struct weir_row weir_socket_rows[];
extern const struct weir_row weir_poll_rows[];

const struct weir_row *const weir_net_rows[] = {
	weir_socket_rows,
	weir_poll_rows,
	NULL,
};
