/* Declares the printers of this folder, from the list in src/syscall/kernel. */
#pragma once

#include "decode/emit.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/types.h"
#include "syscall/kernel/printers.h"

WEIR_KERNEL_PRINTERS(WEIR_DECLARE_PRINTER)
