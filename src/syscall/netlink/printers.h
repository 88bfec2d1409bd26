/* The printers that the rows and types of this folder name. They are in src/decode/netlink. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_NETLINK_PRINTERS(X) \
	X(bare_ipv6) \
	X(diag_protocol) \
	X(group_bits) \
	X(indexed) \
	X(inet_diag_filter) \
	X(inet_diag_hostcond) \
	X(inet_diag_sockid) \
	X(inet_diag_sockopt) \
	X(link_ticks) \
	X(netlink_messages) \
	X(packet_membership) \
	X(rtvia) \
	/* end */

enum {
	WEIR_NETLINK_PRINTER_NONE = WEIR_NETLINK_PRINTER_BASE,
	WEIR_NETLINK_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
