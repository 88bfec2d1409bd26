/* The printers that the rows and types of this folder name. They are in src/decode/process. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_PROCESS_PRINTERS(X) \
	X(restart_syscall) \
	/* end */

enum {
	WEIR_PROCESS_PRINTER_NONE = WEIR_PROCESS_PRINTER_BASE,
	WEIR_PROCESS_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
