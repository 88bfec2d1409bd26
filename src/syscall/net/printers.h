/* The printers that the rows and types of this folder name. They are in src/decode/net. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_NET_PRINTERS(X) \
	/* end */

enum {
	WEIR_NET_PRINTER_NONE = WEIR_NET_PRINTER_BASE,
	WEIR_NET_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
