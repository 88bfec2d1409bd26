/* What every table in this folder is written with. */
#pragma once

#include "syscall/file/generated/file.h"
#include "syscall/file/printers.h"
#include "syscall/rows.h"

/* clang-format off */
#define CLASS_AT (CLASS_DESC | CLASS_FILE)
/* The two arguments with which the *at calls name a file. */
#define PATH_AT { "dirfd", DIRFD }, { "path", PATH }
/* A string that -s does not cut, but that -P does not match either. */
#define LONG_STRING(limit) STRING_WITH(.count = (limit))
/* clang-format on */
