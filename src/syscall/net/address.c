/* Socket addresses, and the numbers that they are made of. */
#include "syscall/net/rows.h"

/* clang-format off */
const struct weir_type weir_type_be16 = { WEIR_KIND_UNSIGNED, BYTES(2), PRINTER(big_endian) };
const struct weir_type weir_type_be32 = { WEIR_KIND_UNSIGNED, BYTES(4), PRINTER(big_endian) };
const struct weir_type weir_type_ethernet_protocol = {
	WEIR_KIND_ENUM, BYTES(2), .constants = &weir_ethernet_protocols, PRINTER(ethernet_protocol)
};
const struct weir_type weir_type_ipv4 = { WEIR_KIND_HEX, BYTES(4), PRINTER(ipv4) };
const struct weir_type weir_type_ipv6 = {
	WEIR_KIND_ELEMENTS, BYTES(16), .element = HEX32, .count = 4, PRINTER(ipv6)
};
const struct weir_type weir_type_interface = { WEIR_KIND_UNSIGNED, BYTES(4), PRINTER(interface) };
const struct weir_type weir_type_family = {
	WEIR_KIND_ENUM, BYTES(2), .constants = &weir_address_families
};
const struct weir_type weir_type_sockaddr_storage = {
	WEIR_KIND_STRUCT, BYTES(WEIR_SOCKADDR_SIZE), PRINTER(sockaddr)
};
const struct weir_type weir_type_sockaddr = {
	WEIR_KIND_POINTER, WORD, .element = &weir_type_sockaddr_storage, .count = 2,
	PRINTER(int_counted)
};

#define FAMILY { NULL, U16 }

const struct weir_variant weir_address_variants[] = {
	{ UAPI_AF_INET, STRUCT(FAMILY, { "sin_port", BE16 }, { "sin_addr", IPV4 }, PADDING(8)) },
	{ UAPI_AF_UNIX, OPAQUE(110, 110, sockaddr_un), .least = 3 },
	{ UAPI_AF_INET6, OPAQUE(28, 28, sockaddr_in6), .least = 24 },
	{ UAPI_AF_NETLINK, STRUCT(FAMILY, { "nl_pad", HEX16, NONZERO }, { "nl_pid", PID },
		{ "nl_groups", NUMBER(HEX, BYTES(4), PRINTER(netlink_groups)) }) },
	{ UAPI_AF_PACKET, OPAQUE(20, 20, sockaddr_ll) },
	{ UAPI_AF_VSOCK, STRUCT(FAMILY, { "svm_reserved1", HEX16, NONZERO },
		{ "svm_cid", ENUM(vsock_contexts), AT(8) }, { "svm_port", ENUM(vsock_ports), AT(4) },
		{ "svm_flags", FLAGS_OF(vsock_flags, BYTES(1)), AT(12) },
		{ "svm_zero", RAW_BYTES(3), NONZERO }) },
	{ UAPI_AF_BLUETOOTH, OPAQUE(14, 14, sockaddr_bluetooth), .least = 3 },
	{ UAPI_AF_MCTP, STRUCT(FAMILY, { "__smctp_pad0", HEX16, NONZERO },
		{ "smctp_network", ENUM(mctp_networks) },
		{ "smctp_addr", STRUCT({ "s_addr", ENUM_OF(mctp_addresses, BYTES(1)) }) },
		{ "smctp_type", HEX8 }, { "smctp_tag", HEX8 }, { "__smctp_pad1", HEX8, NONZERO }) },
	{ UAPI_AF_X25, STRUCT(FAMILY, { "sx25_addr", STRUCT({ "x25_addr", CHARS(16) }) }) },
	{ UAPI_AF_XDP, STRUCT(FAMILY, { "sxdp_flags", FLAGS_OF(xdp_address_flags, BYTES(2)) },
		{ "sxdp_ifindex", INTERFACE }, { "sxdp_queue_id", UINT },
		{ "sxdp_shared_umem_fd", FD, IF_BITS(1, 1) }) },
	{ UAPI_AF_ALG, OPAQUE(88, 88, sockaddr_alg), .least = 25 },
	{ UAPI_AF_QIPCRTR, STRUCT(FAMILY, { "sq_node", ENUM(qrtr_nodes) },
		{ "sq_port", ENUM(qrtr_ports) }) },
	{ 0 },
};

#define DEVICE_ADDRESS MAC(6)
#define LITTLE(type) NUMBER(UNSIGNED, BYTES(2), .element = (type), PRINTER(bluetooth_number))
#define L2CAP FAMILY, { "l2_psm", LITTLE(L2CAP_NUMBER(l2cap_services)) }, \
	{ "l2_bdaddr", DEVICE_ADDRESS }, { "l2_cid", LITTLE(L2CAP_NUMBER(l2cap_channels)) }
#define L2CAP_NUMBER(table) ENUM_OF(table, BYTES(2))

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
