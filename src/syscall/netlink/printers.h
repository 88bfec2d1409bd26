/* The printers of this folder that several files use, by the file that defines them. */
#pragma once

#include "syscall/print/emit.h"

/* message.c */
weir_printer weir_print_netlink_messages;

/* value.c */
weir_printer weir_print_bare_ip;
weir_printer weir_print_indexed;
weir_printer weir_print_inet_diag_filter;
weir_printer weir_print_inet_diag_hostcond;
weir_printer weir_print_padded_hex;
weir_printer weir_print_rtvia;
