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
		{ "svm_cid", ENUM(vsock_contexts) }, { "svm_port", ENUM(vsock_ports) },
		{ "svm_flags", FLAGS_OF(vsock_flags, BYTES(1)) }, PADDING(3)) },
	{ UAPI_AF_XDP, STRUCT(FAMILY, { "sxdp_flags", FLAGS_OF(xdp_address_flags, BYTES(2)) },
		{ "sxdp_ifindex", INTERFACE }, { "sxdp_queue_id", UINT },
		{ "sxdp_shared_umem_fd", FD, IF_BITS(1, 1) }) },
	{ UAPI_AF_ALG, OPAQUE(88, 88, sockaddr_alg), .least = 25 },
	{ UAPI_AF_QIPCRTR, STRUCT(FAMILY, { "sq_node", ENUM(qrtr_nodes) },
		{ "sq_port", ENUM(qrtr_ports) }) },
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
