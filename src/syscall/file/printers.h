/* The printers that the rows and types of this folder name. They are in src/decode/file. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_FILE_PRINTERS(X) \
	X(dirents) \
	X(dirents64) \
	X(file_timespec) \
	X(file_timeval) \
	X(high_half_first) \
	X(old_stat) \
	X(seals_note) \
	X(stat) \
	X(stat64) \
	X(statx) \
	X(statx_flags) \
	X(statx_timestamp) \
	/* end */

enum {
	WEIR_FILE_PRINTER_NONE = WEIR_FILE_PRINTER_BASE,
	WEIR_FILE_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
