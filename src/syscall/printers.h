/*
 * A type or row names its printer by number, since printers are code of src/decode. Each folder
 * lists its own in a printers.h: X(stat) makes WEIR_PRINTER_stat here, and asks for a function
 * weir_print_stat there.
 */
#pragma once

#define WEIR_PRINTER_ID(name) WEIR_PRINTER_##name,

/* Each folder counts on from its own base, so that a new printer renumbers no other folder. */
enum {
	WEIR_COMMON_PRINTER_BASE = 0,
	WEIR_FILE_PRINTER_BASE = 32,
	WEIR_NET_PRINTER_BASE = 288,
	WEIR_NETLINK_PRINTER_BASE = 352,
	WEIR_IPC_PRINTER_BASE = 416,
	WEIR_KERNEL_PRINTER_BASE = 448,
	WEIR_PROCESS_PRINTER_BASE = 544,
};
