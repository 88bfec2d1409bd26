/* The shorthands for tables of netlink attributes. */
#pragma once

#include "syscall/net/rows.h"
#include "syscall/netlink/layout.h"
#include "syscall/netlink/printers.h"

/* clang-format off */
#define ATTRIBUTES(...) (const struct weir_attribute[]){ __VA_ARGS__, { 0 } }
#define SET(names, ...) (&(const struct weir_attribute_set){ &weir_##names, ATTRIBUTES(__VA_ARGS__) })
#define NESTED(names, ...) .nested = SET(names, __VA_ARGS__)
/* A list, whose attributes are merely numbered. */
#define EACH(names, ...) .nested = &(const struct weir_attribute_set){ \
	.others = &(const struct weir_attribute){ NESTED(names, __VA_ARGS__) } }
/* A number of one to eight bytes, and one after which any bytes may follow. */
#define ANY_WIDTH .least = 1, .most = 8
#define ANY_LENGTH .most = UINT16_MAX
#define ROLE(name) .role = WEIR_ATTRIBUTE_##name

#define FAMILY ENUM_OF(address_families, BYTES(1))
#define ENUM8(table) ENUM_OF(table, BYTES(1))
#define ENUM16(table) ENUM_OF(table, BYTES(2))
#define FLAGS8(table) FLAGS_OF(table, BYTES(1))
#define FLAGS16(table) FLAGS_OF(table, BYTES(2))
/* Every kernel has the first 23 counters. */
#define LINK_STATS64 &weir_type_link_stats64, .least = 23 * sizeof(uint64_t), ROLE(COUNTERS)
#define PADDED_HEX(bytes) NUMBER(HEX, BYTES(bytes), PRINTER(weir_print_padded_hex))
#define BIG(bytes) NUMBER(UNSIGNED, BYTES(bytes), PRINTER(weir_print_big_endian_call))
#define TEXT REST(WEIR_TYPE_TRIMMED)
#define TICKS NUMBER(UNSIGNED, BYTES(8), PRINTER(weir_print_ticks)), ANY_WIDTH
#define BARE_IPV4 OPAQUE(4, 4, weir_print_bare_ip)
#define BARE_IPV6 OPAQUE(16, 16, weir_print_bare_ip)
/* Numbers that are named by their place: [[NAME]=1, ...]. The first has the place `first`. */
#define INDEXED(table, bytes, signedness, first) TYPE(WEIR_KIND_##signedness, BYTES(bytes), \
	.constants = &weir_##table, .count = (first), PRINTER(weir_print_indexed))
/* clang-format on */
