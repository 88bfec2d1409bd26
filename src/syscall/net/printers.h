/* The printers that the rows and types of this folder name. They are in src/decode/net. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_NET_PRINTERS(X) \
	X(address_length) \
	X(big_endian) \
	X(bluetooth_number) \
	X(bracketed) \
	X(commented_flags) \
	X(ethernet_protocol) \
	X(fd_set) \
	X(get_option) \
	X(hardware_address) \
	X(icmp_filter) \
	X(int_counted) \
	X(interface) \
	X(ipv4) \
	X(ipv6) \
	X(msghdr) \
	X(netlink_groups) \
	X(option_level) \
	X(option_value) \
	X(packet_mreq) \
	X(poll_result) \
	X(pollfd) \
	X(port_range) \
	X(protocol) \
	X(recvmmsg) \
	X(recvmmsg_result) \
	X(recvmsg) \
	X(repeated) \
	X(rest) \
	X(select_result) \
	X(sent_messages) \
	X(set_option) \
	X(sockaddr) \
	X(sockaddr_alg) \
	X(sockaddr_bluetooth) \
	X(sockaddr_in6) \
	X(sockaddr_ll) \
	X(sockaddr_un) \
	X(socket_data) \
	X(socket_type) \
	/* end */

enum {
	WEIR_NET_PRINTER_NONE = WEIR_NET_PRINTER_BASE,
	WEIR_NET_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
