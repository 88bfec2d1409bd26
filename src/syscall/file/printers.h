/* The printers that the rows and types of this folder name. They are in src/decode/file. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_FILE_PRINTERS(X) \
	X(stat) \
	/* end */

enum {
	WEIR_FILE_PRINTER_NONE = WEIR_FILE_PRINTER_BASE,
	WEIR_FILE_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
