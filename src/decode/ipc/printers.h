/* Declares the printers of this folder, from the list in src/syscall/ipc. */
#pragma once

#include "decode/emit.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/types.h"
#include "syscall/ipc/printers.h"

WEIR_IPC_PRINTERS(WEIR_DECLARE_PRINTER)
