/* The printers that the rows and types of this folder name. They are in src/decode/ipc. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_IPC_PRINTERS(X) \
	X(indirect) \
	X(ipc_call) \
	X(ipc_command) \
	X(ipc_creation) \
	X(msgbuf) \
	X(packed_msgbuf) \
	X(packed_shmat) \
	/* end */

enum {
	WEIR_IPC_PRINTER_NONE = WEIR_IPC_PRINTER_BASE,
	WEIR_IPC_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
