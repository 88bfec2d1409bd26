/* Declares the printers of this folder, from the list in src/syscall/process. */
#pragma once

#include "decode/emit.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/types.h"
#include "syscall/process/printers.h"

WEIR_PROCESS_PRINTERS(WEIR_DECLARE_PRINTER)
