/* ioctl on sockets, most of which is about network interfaces. */
#include "syscall/file/ioctl.h"
#include "syscall/net/rows.h"
#include "syscall/netlink/generated/link.h"

enum {
	NAME_SIZE = 16
};

/* clang-format off */
/* Members of struct ifreq: the name, and one of a union. */
#define IFREQ(...) PART(40, 32, __VA_ARGS__)
#define NAME { "ifr_name", CHARS(NAME_SIZE) }
#define VALUE(name, type) { name, type, AT(NAME_SIZE) }
#define GETS(name, type) EXCHANGES("ifreq", IFREQ(NAME), IFREQ(VALUE(name, type)))
#define SETS(name, type) READS("ifreq", IFREQ(NAME, VALUE(name, type)))
#define SETTING(request, name, type) \
	{ UAPI_SIOCGIF##request, GETS(name, type) }, { UAPI_SIOCSIF##request, SETS(name, type) }

#define SOCKET_ADDRESS OPAQUE(16, 16, sockaddr)
#define HARDWARE_ADDRESS OPAQUE(16, 16, interface_address)
#define MAP STRUCT({ "mem_start", HEX_LONG }, { "mem_end", HEX_LONG }, { "base_addr", HEX16 }, \
	{ "irq", HEX8 }, { "dma", HEX8 }, { "port", HEX8 })

const struct weir_type weir_type_interfaces = {
	WEIR_KIND_ARRAY, WORD, .element = IFREQ(NAME, VALUE("ifr_addr", SOCKET_ADDRESS))
};

static const struct weir_case requests[] = {
	{ UAPI_SIOCGIFINDEX, GETS("ifr_ifindex", INT) },
	{ UAPI_SIOCGIFNAME, EXCHANGES("ifreq", IFREQ(VALUE("ifr_ifindex", INT)), IFREQ(NAME)) },
	{ UAPI_SIOCSIFNAME, SETS("ifr_newname", CHARS(NAME_SIZE)) },
	{ UAPI_SIOCGIFCONF, FIELDS(
		{ "ifconf", POINTER(PART(16, 8, { "ifc_len", INT }), .flags = WEIR_TYPE_COMMAND,
				    PRINTER(interface_question)) },
		{ "ifconf", COLLECTED(interface_answer), OUT, AT(2), .flags = WEIR_FIELD_EVEN_FAILED }) },
	SETTING(FLAGS, "ifr_flags", FLAGS_OF(interface_flags, BYTES(2))),
	SETTING(ADDR, "ifr_addr", SOCKET_ADDRESS),
	SETTING(DSTADDR, "ifr_dstaddr", SOCKET_ADDRESS),
	SETTING(BRDADDR, "ifr_broadaddr", SOCKET_ADDRESS),
	SETTING(NETMASK, "ifr_netmask", SOCKET_ADDRESS),
	SETTING(HWADDR, "ifr_hwaddr", HARDWARE_ADDRESS),
	SETTING(METRIC, "ifr_metric", INT),
	SETTING(MTU, "ifr_mtu", INT),
	SETTING(TXQLEN, "ifr_qlen", INT),
	SETTING(SLAVE, "ifr_slave", CHARS(NAME_SIZE)),
	SETTING(MAP, "ifr_map", MAP),
	{ UAPI_SIOCADDMULTI, SETS("ifr_hwaddr", HARDWARE_ADDRESS) },
	{ UAPI_SIOCDELMULTI, SETS("ifr_hwaddr", HARDWARE_ADDRESS) },
	{ UAPI_SIOCSIFHWBROADCAST, SETS("ifr_hwaddr", HARDWARE_ADDRESS) },
	{ UAPI_SIOCGIFENCAP, WRITES("value", INT) },
	{ UAPI_SIOCSIFENCAP, READS("value", INT) },

	{ UAPI_SIOCBRADDBR, TAKES("name", STRING_WITH(.count = NAME_SIZE)) },
	{ UAPI_SIOCBRDELBR, TAKES("name", STRING_WITH(.count = NAME_SIZE)) },
	{ UAPI_SIOCBRADDIF, READS("ifreq", IFREQ(VALUE("ifr_ifindex", INTERFACE))) },
	{ UAPI_SIOCBRDELIF, READS("ifreq", IFREQ(VALUE("ifr_ifindex", INTERFACE))) },

	{ UAPI_SIOCATMARK, WRITES("value", INT) },
	{ UAPI_SIOCOUTQNSD, WRITES("value", INT) },
	{ UAPI_FIOGETOWN, WRITES("value", INT) },
	{ UAPI_FIOSETOWN, READS("value", INT) },
	{ UAPI_SIOCGPGRP, WRITES("value", INT) },
	{ UAPI_SIOCSPGRP, READS("value", INT) },
};
const struct weir_field weir_socket_ioctls[] = {
	CHOICE(1, requests, .otherwise = FIELDS({ "arg", ADDRESS })), { 0 }
};
/* clang-format on */
