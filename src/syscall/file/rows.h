/* What every table in this folder is written with. */
#pragma once

#include "syscall/common/printers.h"
#include "syscall/file/generated/file.h"
#include "syscall/file/types.h"
#include "syscall/rows.h"

/* clang-format off */
#define CLASS_AT (CLASS_DESC | CLASS_FILE)
/* The two arguments with which the *at calls name a file. */
#define PATH_AT { "dirfd", DIRFD }, { "path", PATH }
/* clang-format on */
