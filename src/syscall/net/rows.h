/* The shorthands of syscall/rows.h, and more for the tables of sockets and netlink. */
#pragma once

#include "syscall/net/printers.h"
#include "syscall/net/types.h"
#include "syscall/rows.h"

/* clang-format off */
#define BE16 (&weir_type_be16)
#define IPV4 (&weir_type_ipv4)
#define IPV6 (&weir_type_ipv6)
#define INTERFACE (&weir_type_interface)
#define SOCKADDR (&weir_type_sockaddr)
#define MAC(bytes) TYPE(WEIR_KIND_CHARS, .count = (bytes), PRINTER(weir_print_hardware_address))
#define VARIANTS(...) (const struct weir_variant[]){ __VA_ARGS__, { 0 } }

/* For payloads, which have a length of their own. These take all of it. */
#define REPEATED(type) TYPE(WEIR_KIND_ELEMENTS, .element = (type), .count = 1, PRINTER(weir_print_repeated))
#define REST(how) TYPE(WEIR_KIND_CHARS, .flags = (how), .count = 1, PRINTER(weir_print_rest))
/* clang-format on */
