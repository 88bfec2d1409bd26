/* Declares the printers of this folder, from the list in src/syscall/netlink. */
#pragma once

#include "decode/emit.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/types.h"
#include "syscall/netlink/printers.h"

WEIR_NETLINK_PRINTERS(WEIR_DECLARE_PRINTER)
