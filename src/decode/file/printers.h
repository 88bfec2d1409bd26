/* Declares the printers of this folder, from the list in src/syscall/file. */
#pragma once

#include "decode/emit.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/types.h"
#include "syscall/file/generated/file.h"
#include "syscall/file/generated/ioctl.h"
#include "syscall/file/generated/mount.h"
#include "syscall/file/printers.h"
#include "syscall/file/types.h"

WEIR_FILE_PRINTERS(WEIR_DECLARE_PRINTER)
