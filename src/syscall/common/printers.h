/* The printers that the rows and types of this folder name. They are in src/decode/common. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_COMMON_PRINTERS(X) \
	X(device) \
	X(file_mode) \
	X(filter_program) \
	X(seccomp_instruction) \
	X(seconds) \
	X(sigevent) \
	X(siginfo) \
	X(unread) \
	X(signal_bits) \
	X(sigset) \
	X(socket_instruction) \
	/* end */

enum {
	WEIR_COMMON_PRINTER_NONE = WEIR_COMMON_PRINTER_BASE,
	WEIR_COMMON_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
