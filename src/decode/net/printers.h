/* Declares the printers of this folder, from the list in src/syscall/net. */
#pragma once

#include "decode/emit.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/types.h"
#include "syscall/net/printers.h"

WEIR_NET_PRINTERS(WEIR_DECLARE_PRINTER)
