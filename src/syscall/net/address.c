/* Socket addresses, and the numbers that they are made of. */
#include <netinet/in.h>

#include <linux/if_alg.h>
#include <linux/if_packet.h>

#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/net/rows.h"
#include "syscall/plan/planner.h"

enum {
	FAMILY_SIZE = sizeof(sa_family_t),
	SOCKET_TYPE_MASK = 0xf,
};

static void emit_unknown_address(struct weir_decoder *decoder, const char *bytes, size_t size)
{
	if (size > FAMILY_SIZE)
		weir_emit_string(decoder, "sa_data", bytes + FAMILY_SIZE, size - FAMILY_SIZE, 0);
}

/* The printer of a family shows only the members after sa_family. */
bool weir_decode_address_members(struct weir_decoder *decoder, const struct weir_variant *variant,
				 const struct weir_value *address)
{
	if (!weir_variant_fits(variant, decoder->abi, address->size))
		return false;
	if (variant->type->printer)
		weir_decode_bytes(decoder, NULL, variant->type, address->bytes, address->size);
	else
		weir_decode_members_of(decoder, variant->type, address->bytes, address->size);
	return true;
}

void weir_print_sockaddr(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t family = weir_value_at(value, 0, FAMILY_SIZE);

	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "sa_family", &weir_address_families, family);
	if (!weir_decode_address_members(decoder, weir_variant_find(weir_address_variants, family),
					 value))
		emit_unknown_address(decoder, value->bytes, value->size);
	weir_emit_close(decoder);
}

static void print_sockaddr_un(struct weir_decoder *decoder, const struct weir_value *value)
{
	const char *path = (const char *)value->bytes + FAMILY_SIZE;
	size_t size = value->size - FAMILY_SIZE;

	if (path[0])
		weir_emit_string(decoder, "sun_path", path, strnlen(path, size), 0);
	else
		weir_emit_string(decoder, "sun_path", path + 1, size - 1, WEIR_STRING_ABSTRACT);
}

static void print_sockaddr_in6(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct sockaddr_in6 address = { 0 };

	memcpy(&address, value->bytes, value->size);
	weir_decode_number(decoder, "sin6_port", &weir_type_be16, address.sin6_port);
	weir_decode_number(decoder, "sin6_flowinfo", &weir_type_be32, address.sin6_flowinfo);
	weir_emit_ip_address(decoder, "sin6_addr", &address.sin6_addr, sizeof(address.sin6_addr),
			     true);
	if (value->size <= offsetof(struct sockaddr_in6, sin6_scope_id))
		return;
	bool scoped = IN6_IS_ADDR_LINKLOCAL(&address.sin6_addr) ||
		      IN6_IS_ADDR_MC_LINKLOCAL(&address.sin6_addr);

	weir_decode_number(decoder, "sin6_scope_id",
			   scoped ? &weir_type_interface : &weir_type_uint, address.sin6_scope_id);
}

/* A number and its name, whatever -X says. */
static void print_ax25_protocol(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_constant_style style = decoder->emitter->style;

	if (weir_constant_find(value->type->constants, value->number))
		decoder->emitter->style = WEIR_CONSTANTS_ABBREV;
	weir_print_hex_with_names(decoder, value);
	decoder->emitter->style = style;
}

static void print_octet(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_wordf(decoder, value->name, "%#02x", (uint8_t)value->number);
}

static void print_sockaddr_ll(struct weir_decoder *decoder, const struct weir_value *value)
{
	const size_t start = offsetof(struct sockaddr_ll, sll_addr);
	const uint8_t *octets = (const uint8_t *)value->bytes + start;
	struct sockaddr_ll address;

	memcpy(&address, value->bytes, sizeof(address));
	weir_emit_ethernet_protocol(decoder, "sll_protocol", address.sll_protocol);
	weir_decode_number(decoder, "sll_ifindex", &weir_type_interface, address.sll_ifindex);
	weir_emit_enum(decoder, "sll_hatype", &weir_hardware_types, address.sll_hatype);
	weir_emit_enum(decoder, "sll_pkttype", &weir_packet_types, address.sll_pkttype);
	weir_emit_unsigned(decoder, "sll_halen", address.sll_halen);
	if (!address.sll_halen)
		return;
	weir_emit_open(decoder, "sll_addr", &weir_group_array);
	for (size_t i = 0; i < WEIR_MIN(address.sll_halen, value->count - start); i++)
		weir_emit_wordf(decoder, NULL, "%#02x", octets[i]);
	if (address.sll_halen > value->count - start)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

/* A string in `size` bytes, whose last one should be a NUL. */
static void emit_alg_name(struct weir_decoder *decoder, const char *name, const char *text,
			  size_t size)
{
	size_t length = strnlen(text, size);

	weir_emit_string(decoder, name, text, WEIR_MIN(length, size - 1),
			 length == size ? WEIR_STRING_CUT : 0);
}

static void print_sockaddr_alg(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_type flags = { WEIR_KIND_FLAGS, .size = { 4, 4 },
						.constants = &weir_alg_flags,
						.printer = weir_print_commented_flags };
	const size_t start = offsetof(struct sockaddr_alg, salg_name);
	struct sockaddr_alg address;

	memcpy(&address, value->bytes, start);
	emit_alg_name(decoder, "salg_type", (char *)address.salg_type, sizeof(address.salg_type));
	weir_decode_number(decoder, "salg_feat", &flags, address.salg_feat);
	weir_decode_number(decoder, "salg_mask", &flags, address.salg_mask);
	emit_alg_name(decoder, "salg_name", (const char *)value->bytes + start,
		      value->count - start);
}

static void print_sockaddr_bluetooth(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_variant *variant =
		weir_variant_find(weir_bluetooth_variants, value->count);

	if (variant)
		weir_decode_members_of(decoder, variant->type, value->bytes, value->size);
	else
		emit_unknown_address(decoder, value->bytes, value->count);
}

void weir_print_socket_type(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t type = value->number & SOCKET_TYPE_MASK;
	bool named = weir_constant_find(&weir_socket_types, type);
	uint32_t flags = named ? value->number - type : value->number;

	weir_emit_open(decoder, value->name, &weir_group_or);
	if (named)
		weir_emit_enum(decoder, NULL, &weir_socket_types, type);
	if (flags || !named)
		weir_emit_flags(decoder, NULL, &weir_socket_flags, flags);
	weir_emit_close(decoder);
}

/* A netlink port is usually a pid, which only the collector can look up. */
static void plan_sockaddr(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_value(planner, POINTER(&weir_type_sockaddr_storage), source);
	if (!planner->detail->processes)
		return;
	uint8_t family = weir_plan_load(planner, source->value, 0, FAMILY_SIZE);
	size_t netlink = weir_plan_if(planner, family, UINT32_MAX, UAPI_AF_NETLINK);

	weir_plan_collect(planner);
	weir_plan_end_if(planner, netlink);
}

/* clang-format off */
const struct weir_type weir_type_be16 = { WEIR_KIND_UNSIGNED, BYTES(2), PRINTER(weir_print_big_endian) };
const struct weir_type weir_type_be32 = { WEIR_KIND_UNSIGNED, BYTES(4), PRINTER(weir_print_big_endian) };
const struct weir_type weir_type_ethernet_protocol = {
	WEIR_KIND_ENUM, BYTES(2), .constants = &weir_ethernet_protocols, PRINTER(weir_print_ethernet_protocol)
};
const struct weir_type weir_type_ipv4 = { WEIR_KIND_HEX, BYTES(4), PRINTER(weir_print_ipv4) };
const struct weir_type weir_type_ipv6 = {
	WEIR_KIND_ELEMENTS, BYTES(16), .element = HEX32, .count = 4, PRINTER(weir_print_ipv6)
};
const struct weir_type weir_type_interface = { WEIR_KIND_UNSIGNED, BYTES(4), PRINTER(weir_print_interface) };
const struct weir_type weir_type_family = {
	WEIR_KIND_ENUM, BYTES(2), .constants = &weir_address_families
};
const struct weir_type weir_type_sockaddr_storage = {
	WEIR_KIND_STRUCT, BYTES(WEIR_SOCKADDR_SIZE), PRINTER(weir_print_sockaddr)
};
const struct weir_type weir_type_sockaddr = {
	WEIR_KIND_POINTER, WORD, .element = &weir_type_sockaddr_storage, .count = 2,
	PRINTER(weir_print_int_counted), .plan = plan_sockaddr
};

#define FAMILY { NULL, U16 }

#define COMMENTED(table, bytes) ENUM_OF(table, BYTES(bytes), PRINTER(weir_print_hex_with_names))
#define IPX_BYTE NUMBER(HEX, BYTES(1), PRINTER(print_octet))

/* With XDP_SHARED_UMEM. */
static const struct weir_case xdp_cases[] = { { 1, FIELDS({ "sxdp_shared_umem_fd", FD }) } };
static const struct weir_case ieee802154_cases[] = {
	{ UAPI_IEEE802154_ADDR_NONE },
	{ UAPI_IEEE802154_ADDR_SHORT, FIELDS({ "short_addr", COMMENTED(ieee802154_hosts, 2) }) },
};

const struct weir_variant weir_address_variants[] = {
	{ UAPI_AF_INET, STRUCT(FAMILY, { "sin_port", BE16 }, { "sin_addr", IPV4 }, PADDING(8)) },
	{ UAPI_AF_UNIX, OPAQUE(110, 110, print_sockaddr_un), .least = 3 },
	{ UAPI_AF_INET6, OPAQUE(28, 28, print_sockaddr_in6), .least = 24 },
	{ UAPI_AF_NETLINK, STRUCT(FAMILY, { "nl_pad", HEX16, NONZERO }, { "nl_pid", PID },
		{ "nl_groups", NUMBER(HEX, BYTES(4), PRINTER(weir_print_netlink_groups)) }) },
	{ UAPI_AF_PACKET, OPAQUE(20, 20, print_sockaddr_ll) },
	{ UAPI_AF_VSOCK, STRUCT(FAMILY, { "svm_reserved1", HEX16, NONZERO },
		{ "svm_cid", ENUM(vsock_contexts), AT(8) }, { "svm_port", ENUM(vsock_ports), AT(4) },
		{ "svm_flags", FLAGS_OF(vsock_flags, BYTES(1)), AT(12) },
		{ "svm_zero", RAW_BYTES(3), NONZERO }) },
	{ UAPI_AF_BLUETOOTH, OPAQUE(14, 14, print_sockaddr_bluetooth), .least = 3 },
	{ UAPI_AF_MCTP, STRUCT(FAMILY, { "__smctp_pad0", HEX16, NONZERO },
		{ "smctp_network", ENUM(mctp_networks) },
		{ "smctp_addr", STRUCT({ "s_addr", ENUM_OF(mctp_addresses, BYTES(1)) }) },
		{ "smctp_type", HEX8 }, { "smctp_tag", HEX8 }, { "__smctp_pad1", HEX8, NONZERO }) },
	{ UAPI_AF_X25, STRUCT(FAMILY, { "sx25_addr", STRUCT({ "x25_addr", CHARS(16) }) }) },
	{ UAPI_AF_XDP, TYPE(MEMBERS(FAMILY, { "sxdp_flags", FLAGS_OF(xdp_address_flags, BYTES(2)) },
		{ "sxdp_ifindex", INTERFACE }, { "sxdp_queue_id", UINT },
		CHOICE(1, xdp_cases, .mask = 1, .otherwise = FIELDS({ "sxdp_shared_umem_fd", HEX32, NONZERO }))),
		BYTES(16)) },
	{ UAPI_AF_ALG, OPAQUE(88, 88, print_sockaddr_alg), .least = 25 },
	{ UAPI_AF_QIPCRTR, STRUCT(FAMILY, { "sq_node", ENUM(qrtr_nodes) },
		{ "sq_port", ENUM(qrtr_ports) }) },
	{ UAPI_AF_AX25, OPAQUE(72, 72, weir_print_sockaddr_ax25), .least = 16 },
	{ UAPI_AF_IPX, STRUCT(FAMILY, { "sipx_port", BE16 },
		{ "sipx_network", NUMBER(HEX, BYTES(4), PRINTER(weir_print_big_endian_call)) },
		{ "sipx_node", ELEMENTS(IPX_BYTE, 6) }, { "sipx_type", IPX_BYTE }, { "sipx_zero", IPX_BYTE, NONZERO }) },
	{ UAPI_AF_RXRPC, STRUCT(FAMILY, { "srx_service", COMMENTED(rxrpc_services, 2) },
		{ "transport_type", ENUM_OF(rxrpc_transports, BYTES(2)) }, { "transport_len", U16 },
		{ "transport", OPAQUE(28, 28, weir_print_rxrpc_transport) }) },
	{ UAPI_AF_IEEE802154, STRUCT(FAMILY, { "addr", TYPE(MEMBERS(
		{ "addr_type", COMMENTED(ieee802154_addresses, 4) }, { "pan_id", COMMENTED(ieee802154_networks, 2) },
		CHOICE(0, ieee802154_cases, .otherwise = FIELDS({ "hwaddr", MAC(8) }))), BYTES(16)), AT(4) }) },
	{ UAPI_AF_NFC, TYPE(MEMBERS(FAMILY, { "dev_idx", INTERFACE }, { "target_idx", HEX32 },
		{ "nfc_protocol", ENUM(nfc_targets) }, { "dsap", COMMENTED(llcp_services, 1) },
		{ "ssap", COMMENTED(llcp_services, 1) }),
		.size = { 96, 88 }, PRINTER(weir_print_sockaddr_nfc)), .least = 16 },
	{ 0 },
};

#define DEVICE_ADDRESS MAC(6)
#define LITTLE(type) NUMBER(UNSIGNED, BYTES(2), .element = (type), PRINTER(weir_print_bluetooth_number))
#define L2CAP FAMILY, { "l2_psm", LITTLE(L2CAP_NUMBER(l2cap_services)) }, \
	{ "l2_bdaddr", DEVICE_ADDRESS }, { "l2_cid", LITTLE(L2CAP_NUMBER(l2cap_channels)) }
#define L2CAP_NUMBER(table) ENUM_OF(table, BYTES(2), PRINTER(weir_print_l2cap_number))

const struct weir_variant weir_bluetooth_variants[] = {
	{ 4, STRUCT(FAMILY, { "hci_dev", LITTLE(U16) }) },
	{ 6, STRUCT(FAMILY, { "hci_dev", LITTLE(U16) },
		    { "hci_channel", ENUM_OF(hci_channels, BYTES(2)) }) },
	{ 8, STRUCT(FAMILY, { "sco_bdaddr", DEVICE_ADDRESS }) },
	{ 10, STRUCT(FAMILY, { "rc_bdaddr", DEVICE_ADDRESS }, { "rc_channel", U8 }) },
	{ 12, STRUCT(L2CAP) },
	{ 14, STRUCT(L2CAP, { "l2_bdaddr_type", ENUM_OF(bluetooth_address_types, BYTES(1)) }) },
	{ 0 },
};

const struct weir_variant weir_protocol_variants[] = {
	{ UAPI_AF_INET, ENUM(ip_protocols) },
	{ UAPI_AF_INET6, ENUM(ip_protocols) },
	{ UAPI_AF_NETLINK, ENUM(netlink_protocols) },
	{ UAPI_AF_PACKET, &weir_type_ethernet_protocol },
	{ UAPI_AF_CAN, ENUM(can_protocols) },
	{ UAPI_AF_BLUETOOTH, ENUM(bluetooth_protocols) },
	{ UAPI_AF_RXRPC, ENUM(address_families) },
	{ UAPI_AF_PHONET, ENUM(phonet_protocols) },
	{ UAPI_AF_CAIF, ENUM(caif_protocols) },
	{ UAPI_AF_NFC, ENUM(nfc_protocols) },
	{ UAPI_AF_KCM, ENUM(kcm_protocols) },
	{ UAPI_AF_SMC, ENUM(smc_protocols) },
	{ UAPI_AF_AX25, ENUM_OF(ax25_protocols, BYTES(4), PRINTER(print_ax25_protocol)) },
	{ UAPI_AF_IRDA, ENUM(irda_protocols) },
	{ UAPI_AF_ISDN, ENUM(isdn_protocols) },
	{ 0 },
};
/* clang-format on */

size_t weir_link_address_size(int link_type)
{
	/* clang-format off */
#define LINK(type, bytes) { UAPI_ARPHRD_##type, bytes }
	static const struct { uint16_t type, size; } links[] = {
		LINK(ETHER, 6), LINK(LOOPBACK, 6), LINK(IEEE802, 6), LINK(FDDI, 6), LINK(HIPPI, 6),
		LINK(IEEE80211, 6), LINK(IEEE80211_PRISM, 6), LINK(IEEE80211_RADIOTAP, 6),
		LINK(TUNNEL, 4), LINK(SIT, 4), LINK(IPDDP, 4), LINK(IPGRE, 4), LINK(PIMREG, 4),
		LINK(IRDA, 4),
		LINK(EUI64, 8), LINK(IEEE802154, 8), LINK(IEEE802154_MONITOR, 8), LINK(6LOWPAN, 8),
		LINK(VSOCKMON, 8),
		LINK(ARCNET, 1), LINK(MCTP, 1), LINK(LOCALTLK, 1), LINK(PHONET, 1),
		LINK(PHONET_PIPE, 1), LINK(CAIF, 1),
		LINK(DLCI, 2),
		LINK(ROSE, 5), LINK(X25, 5),
		LINK(NETROM, 7), LINK(AX25, 7),
	};
	/* clang-format on */

	for (size_t i = 0; i < WEIR_COUNT(links); i++) {
		if (links[i].type == link_type)
			return links[i].size;
	}
	return SIZE_MAX;
}
