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
/*
 * A counted pointer to a struct that can grow. Up to a page is captured, and what lies past the
 * members is shown as bytes. Before a choice, a hidden member must mark the end.
 */
#define GROWING(least, ...) POINTER(TYPE(MEMBERS(__VA_ARGS__), BYTES(WEIR_LARGEST_STRUCT)), \
	.count = (least), PRINTER(weir_print_growing_struct))
/* clang-format on */
