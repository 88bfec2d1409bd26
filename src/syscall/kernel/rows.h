/* The shorthands of syscall/rows.h, and more for structs that are the same in every ABI. */
#pragma once

#include "syscall/common/printers.h"
#include "syscall/kernel/types.h"
#include "syscall/net/printers.h"
#include "syscall/net/rows.h"

/* clang-format off */
#define WIDE_AS(kind, how, ...) TYPE(WEIR_KIND_##kind, WEIR_TYPE_ALIGNED | (how), BYTES(8), __VA_ARGS__)
#define WIDE_U64 WIDE_AS(UNSIGNED, 0)
#define WIDE_HEX WIDE_AS(HEX, 0)
#define WIDE_ADDRESS WIDE_AS(ADDRESS, 0)
#define WIDE_FLAGS(table) WIDE_AS(FLAGS, 0, .constants = &weir_##table)
#define WIDE_STRING(how) WIDE_AS(STRING, how)
#define WIDE_ARRAY(type) WIDE_AS(ARRAY, 0, .element = (type))
#define CUT_ELEMENTS(type, number) \
	TYPE(WEIR_KIND_ELEMENTS, .element = (type), .count = (number), PRINTER(weir_print_repeated))
/* Members for later use, which are shown unless all are 0. */
#define RESERVED(name, type, number) { name, CUT_ELEMENTS(type, number), NONZERO }
/* clang-format on */
