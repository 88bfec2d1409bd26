/* The shorthands for tables of netlink attributes. */
#pragma once

#include "syscall/net/rows.h"
#include "syscall/netlink/layout.h"
#include "syscall/netlink/printers.h"

/* clang-format off */
#define ATTRIBUTES(...) (const struct weir_attribute[]){ __VA_ARGS__, { 0 } }
#define SET(names, ...) (&(const struct weir_attribute_set){ &weir_##names, ATTRIBUTES(__VA_ARGS__) })
#define NESTED(names, ...) .nested = SET(names, __VA_ARGS__)
#define ROLE(name) .role = WEIR_ATTRIBUTE_##name

#define FAMILY ENUM_OF(address_families, BYTES(1))
#define ENUM8(table) ENUM_OF(table, BYTES(1))
#define ENUM16(table) ENUM_OF(table, BYTES(2))
#define FLAGS8(table) FLAGS_OF(table, BYTES(1))
#define FLAGS16(table) FLAGS_OF(table, BYTES(2))
#define TEXT REST(WEIR_TYPE_TRIMMED)
#define TICKS NUMBER(UNSIGNED, BYTES(8), PRINTER(weir_print_link_ticks))
/* Numbers that are named by their place: [[NAME]=1, ...]. The first has the place `first`. */
#define INDEXED(table, bytes, signedness, first) TYPE(WEIR_KIND_##signedness, BYTES(bytes), \
	.constants = &weir_##table, .count = (first), PRINTER(weir_print_indexed))
/* clang-format on */
