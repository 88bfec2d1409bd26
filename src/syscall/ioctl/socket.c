/* ioctl on sockets, most of which is about network interfaces. */
#include "syscall/file/types.h"
#include "syscall/ioctl/ioctl.h"
#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/net/rows.h"
#include "syscall/netlink/generated/link.h"

/* struct ifconf */
struct interface_list {
	int size;
	uint64_t address;
};

static void print_interface_address(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader address = weir_value_reader(value);
	uint16_t type = weir_reader_uint(&address, sizeof(type));

	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "sa_family", &weir_hardware_types, type);
	weir_emit_link_address(decoder, "sa_data", type, address.next, address.left);
	weir_emit_close(decoder);
}

static bool peek_list(struct weir_decoder *decoder, uint64_t address, struct interface_list *list)
{
	size_t size = 2 * (size_t)decoder->word;
	const void *bytes = decoder->verbose ? weir_peek(decoder, address, size) : NULL;
	struct weir_reader members = weir_reader_over(bytes, bytes ? size : 0);

	list->size = weir_take_ulong(decoder, &members);
	list->address = weir_take_ulong(decoder, &members);
	return bytes;
}

static int entry_size(const struct weir_decoder *decoder)
{
	return weir_type_size(weir_type_interfaces.element, decoder->abi);
}

static void emit_size(struct weir_decoder *decoder, int size)
{
	weir_emit_signed(decoder, "ifc_len", size);
	if (size > 0 && size % entry_size(decoder) == 0)
		weir_emit_comment(decoder, "%d * sizeof(struct ifreq)", size / entry_size(decoder));
}

/* Leaves the struct open for the answer. */
static void print_interface_question(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct interface_list list;

	if (!peek_list(decoder, value->number, &list)) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	/* Without a buffer the call asks for the size, and the one that it passes means nothing. */
	if (list.address)
		emit_size(decoder, list.size);
}

static void print_interface_answer(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct interface_list before, after;

	decoder->before = true;
	bool is_open = peek_list(decoder, value->number, &before);

	decoder->before = false;
	if (!is_open)
		return;
	if (decoder->failed || !peek_list(decoder, value->number, &after))
		after = before;
	if (before.address && after.size != before.size)
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	if (!before.address || after.size != before.size)
		emit_size(decoder, after.size);
	if (decoder->failed || after.size < 0)
		weir_emit_unread(decoder, "ifc_buf", after.address);
	else
		weir_decode_counted(decoder, "ifc_buf", &weir_type_interfaces, after.address,
				    after.size / entry_size(decoder));
	weir_emit_close(decoder);
}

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

#define SOCKET_ADDRESS OPAQUE(16, 16, weir_print_sockaddr)
#define HARDWARE_ADDRESS OPAQUE(16, 16, print_interface_address)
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
				    PRINTER(print_interface_question)) },
		{ "ifconf", COLLECTED(print_interface_answer), OUT, AT(2), .flags = WEIR_FIELD_EVEN_FAILED }) },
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

	{ UAPI_SIOCBRADDBR, TAKES("name", BOUNDED(NAME_SIZE)) },
	{ UAPI_SIOCBRDELBR, TAKES("name", BOUNDED(NAME_SIZE)) },
	{ UAPI_SIOCBRADDIF, READS("ifreq", IFREQ(VALUE("ifr_ifindex", INTERFACE))) },
	{ UAPI_SIOCBRDELIF, READS("ifreq", IFREQ(VALUE("ifr_ifindex", INTERFACE))) },

	{ UAPI_SIOCDEVPRIVATE, TAKES("arg", HEX_LONG) },
	{ UAPI_SIOCPROTOPRIVATE, TAKES("arg", HEX_LONG) },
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
