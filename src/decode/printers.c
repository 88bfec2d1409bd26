/* From the numbers by which rows name their printers to the functions. */
#include "decode/printers.h"

#include "syscall/common/printers.h"
#include "syscall/file/printers.h"
#include "syscall/ipc/printers.h"
#include "syscall/kernel/printers.h"
#include "syscall/net/printers.h"
#include "syscall/netlink/printers.h"
#include "syscall/process/printers.h"

/* clang-format off */
#define ALL_PRINTERS(X) \
	WEIR_COMMON_PRINTERS(X) \
	WEIR_FILE_PRINTERS(X) \
	WEIR_IPC_PRINTERS(X) \
	WEIR_KERNEL_PRINTERS(X) \
	WEIR_NET_PRINTERS(X) \
	WEIR_NETLINK_PRINTERS(X) \
	WEIR_PROCESS_PRINTERS(X)
/* clang-format on */
#define ENTRY(name) [WEIR_PRINTER_##name] = weir_print_##name,

ALL_PRINTERS(WEIR_DECLARE_PRINTER)

weir_printer *const weir_printers[] = { ALL_PRINTERS(ENTRY) };
