/* Declares the printers of this folder, from the list in src/syscall/common. */
#pragma once

#include "decode/emit.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/printers.h"
#include "syscall/common/types.h"

WEIR_COMMON_PRINTERS(WEIR_DECLARE_PRINTER)
