/* The printers of this folder that several files use, by the file that defines them. */
#pragma once

#include "syscall/print/emit.h"

/* address.c */
weir_printer weir_print_sockaddr;
weir_printer weir_print_socket_type;

/* message.c */
weir_printer weir_print_recvmmsg;
weir_printer weir_print_recvmmsg_result;
weir_printer weir_print_recvmsg;

/* number.c */
weir_printer weir_print_big_endian;
weir_printer weir_print_big_endian_call;
weir_printer weir_print_bluetooth_number;
weir_printer weir_print_commented_flags;
weir_printer weir_print_ethernet_protocol;
weir_printer weir_print_hardware_address;
weir_printer weir_print_interface;
weir_printer weir_print_ipv4;
weir_printer weir_print_ipv6;
weir_printer weir_print_netlink_groups;
weir_printer weir_print_port_range;

/* option.c */
weir_printer weir_print_get_option;
weir_printer weir_print_option_value;
weir_printer weir_print_set_option;

/* payload.c */
weir_printer weir_print_as_element;
weir_printer weir_print_bracketed;
weir_printer weir_print_int_counted;
weir_printer weir_print_repeated;
weir_printer weir_print_rest;

/* rare_address.c */
weir_printer weir_print_l2cap_number;
weir_printer weir_print_rxrpc_transport;
weir_printer weir_print_sockaddr_ax25;
weir_printer weir_print_sockaddr_nfc;
