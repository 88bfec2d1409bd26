/* For each protocol level, its socket options and control messages. */
#include <linux/if_ether.h>
#include <linux/if_packet.h>

#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/net/rows.h"

static void print_packet_mreq(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct packet_mreq request;

	memcpy(&request, value->bytes, sizeof(request));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_number(decoder, "mr_ifindex", &weir_type_interface, request.mr_ifindex);
	weir_emit_enum(decoder, "mr_type", &weir_packet_memberships, request.mr_type);
	weir_emit_unsigned(decoder, "mr_alen", request.mr_alen);
	weir_emit_link_address(
		decoder, "mr_address", -1, request.mr_address,
		WEIR_MIN(request.mr_alen ?: (size_t)ETH_ALEN, sizeof(request.mr_address)));
	weir_emit_close(decoder);
}

static void print_bit(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_unsigned(decoder, value->name, value->number >> value->type->count & 1);
}

/* The bits are the types that are held back, so the shorter list is that of the others. */
static void print_icmp_filter(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group others = { "~[", " ", "]", WEIR_SHAPE_ARRAY };
	uint32_t bits = weir_value_at(value, 0, value->size) | (uint64_t)UINT32_MAX
								       << 8 * value->size;
	bool inverted = !decoder->emitter->structured && __builtin_popcount(bits) > 16;

	weir_emit_open(decoder, value->name, inverted ? &others : &weir_group_set);
	for (bits = inverted ? ~bits : bits; bits; bits &= bits - 1) {
		int type = __builtin_ctz(bits);

		weir_emit_enum(decoder, NULL, &weir_icmp_types, type);
	}
	weir_emit_close(decoder);
}

/* clang-format off */
#define BRACKETED(type) TYPE(WEIR_KIND_ELEMENTS, .element = (type), .count = 1, PRINTER(weir_print_bracketed))

const struct weir_type weir_type_ucred = {
	MEMBERS({ "pid", PID }, { "uid", UID }, { "gid", UID })
};

static const struct weir_type linger = { MEMBERS({ "l_onoff", INT }, { "l_linger", INT }) };
static const struct weir_type ip_mreq = {
	MEMBERS({ "imr_multiaddr", IPV4 }, { "imr_interface", IPV4 })
};
static const struct weir_type ipv6_mreq = {
	MEMBERS({ "ipv6mr_multiaddr", IPV6 }, { "ipv6mr_interface", INTERFACE })
};
static const struct weir_type group_req = {
	MEMBERS({ "gr_interface", INTERFACE }, { "gr_group", &weir_type_sockaddr_storage })
};
static const struct weir_type tpacket_req = {
	MEMBERS({ "tp_block_size", UINT }, { "tp_block_nr", UINT }, { "tp_frame_size", UINT },
		{ "tp_frame_nr", UINT })
};
static const struct weir_type packet_mreq = {
	WEIR_KIND_STRUCT, BYTES(16), PRINTER(print_packet_mreq)
};

#define BIT(index) NUMBER(UNSIGNED, BYTES(1), .count = (index), PRINTER(print_bit))
static const struct weir_type tcp_key = {
	MEMBERS({ "addr", &weir_type_sockaddr_storage }, { "prefix", U8, AT(202) }, { "alg_name", CHARS(64), AT(128) },
		{ "ifindex", INTERFACE }, { "set_current", BIT(0) }, { "set_rnext", BIT(1), AT(196) },
		{ "sndid", U8, AT(203) }, { "rcvid", U8 }, { "maclen", U8 }, { "keyflags", FLAGS_OF(tcp_key_flags, BYTES(1)) },
		{ "key", TYPE(WEIR_KIND_CHARS, WEIR_TYPE_HEX, .count = 80, PRINTER(weir_print_counted_chars)), BY(11), AT(208) },
		{ "keylen", U8, AT(207) }), BYTES(288)
};

static const struct weir_type port_range = { WEIR_KIND_HEX, BYTES(4), PRINTER(weir_print_port_range) };

static const struct weir_variant socket_control_data[] = {
	{ UAPI_SCM_RIGHTS, REPEATED(FD) },
	{ UAPI_SCM_CREDENTIALS, &weir_type_ucred },
	{ UAPI_SCM_SECURITY, REST(WEIR_TYPE_WHOLE) },
	{ UAPI_SCM_PIDFD, FD },
	{ UAPI_SO_TIMESTAMP_OLD, &weir_type_timeval, .marks_short = true },
	{ UAPI_SO_TIMESTAMPNS_OLD, &weir_type_timespec, .marks_short = true },
	{ UAPI_SO_TIMESTAMPING_OLD, ELEMENTS(&weir_type_timespec, 3), .marks_short = true },
	{ UAPI_SO_TIMESTAMP_NEW, STRUCT({ "tv_sec", S64 }, { "tv_usec", U64 }), .marks_short = true },
	{ UAPI_SO_TIMESTAMPNS_NEW, &weir_type_timespec64, .marks_short = true },
	{ UAPI_SO_TIMESTAMPING_NEW, ELEMENTS(&weir_type_timespec64, 3), .marks_short = true },
	{ 0 },
};

static const struct weir_variant ip_control_data[] = {
	{ UAPI_IP_PKTINFO, STRUCT({ "ipi_ifindex", INTERFACE }, { "ipi_spec_dst", IPV4 },
		{ "ipi_addr", IPV4 }) },
	{ UAPI_IP_TTL, REPEATED(UINT) },
	{ UAPI_IP_TOS, REPEATED(HEX8) },
	{ UAPI_IP_RECVOPTS, REPEATED(HEX8) },
	{ UAPI_IP_RETOPTS, REPEATED(HEX8) },
	{ UAPI_IP_RECVERR, STRUCT({ "ee_errno", UINT }, { "ee_origin", U8 }, { "ee_type", U8 },
		{ "ee_code", U8 }, { "ee_info", UINT }, { "ee_data", UINT },
		{ "offender", OPAQUE(16, 16, weir_print_sockaddr) }) },
	{ UAPI_IP_ORIGDSTADDR, &weir_type_sockaddr_storage, .least = 16 },
	{ UAPI_IP_CHECKSUM, REPEATED(UINT) },
	{ UAPI_IP_PROTOCOL, BRACKETED(ENUM(ip_protocols)) },
	{ UAPI_SCM_SECURITY, REST(WEIR_TYPE_WHOLE) },
	{ 0 },
};

static const struct weir_variant icmp_options[] = {
	{ UAPI_ICMP_FILTER, OPAQUE(4, 4, print_icmp_filter), .least = 1 },
	{ 0 },
};

static const struct weir_socket_level levels[] = {
	{ UAPI_SOL_SOCKET, &weir_socket_options,
	  .set = { NULL, VARIANTS(
		{ UAPI_SO_LINGER, &linger },
		{ UAPI_SO_TXREHASH, ENUM(rehash_modes) },
		{ UAPI_SO_ATTACH_FILTER, &weir_type_socket_fprog, .exact = true },
		{ UAPI_SO_ATTACH_REUSEPORT_CBPF, &weir_type_socket_fprog, .exact = true }) },
	  .get = { &weir_socket_get_options, VARIANTS(
		{ UAPI_SO_ERROR, ENUM_OF(errnos, BYTES(4), PRINTER(weir_print_named)) },
		{ UAPI_SO_LINGER, &linger, .least = 1 },
		{ UAPI_SO_PEERCRED, &weir_type_ucred, .least = 1 },
		{ UAPI_SO_TXREHASH, ENUM(rehash_modes) },
		{ UAPI_SO_PEERPIDFD, FD },
		{ UAPI_SO_ATTACH_FILTER, &weir_type_socket_filter, .least = 1 }) },
	  &weir_socket_controls, socket_control_data },
	{ UAPI_SOL_TCP, &weir_tcp_options, .set = { NULL, VARIANTS({ UAPI_TCP_AO_ADD_KEY,
		POINTER(&tcp_key, .count = 1, PRINTER(weir_print_extended_struct)) }) } },
	{ UAPI_SOL_IP, &weir_ip_options,
	  .set = { &weir_ip_set_options, VARIANTS(
		{ UAPI_IP_LOCAL_PORT_RANGE, &port_range, .exact = true },
		{ UAPI_IP_ADD_MEMBERSHIP, &ip_mreq },
		{ UAPI_IP_DROP_MEMBERSHIP, &ip_mreq },
		{ UAPI_MCAST_JOIN_GROUP, &group_req },
		{ UAPI_MCAST_LEAVE_GROUP, &group_req }) },
	  .get = { &weir_ip_get_options, VARIANTS(
		{ UAPI_IP_LOCAL_PORT_RANGE, &port_range, .exact = true },
		{ UAPI_IP_PROTOCOL, ENUM(ip_protocols), .exact = true }) },
	  &weir_ip_controls, ip_control_data },
	{ UAPI_SOL_IPV6, &weir_ipv6_options,
	  .set = { &weir_ipv6_set_options, VARIANTS(
		{ UAPI_IPV6_ADD_MEMBERSHIP, &ipv6_mreq },
		{ UAPI_IPV6_DROP_MEMBERSHIP, &ipv6_mreq },
		{ UAPI_IPV6_JOIN_ANYCAST, &ipv6_mreq },
		{ UAPI_IPV6_LEAVE_ANYCAST, &ipv6_mreq },
		{ UAPI_MCAST_JOIN_GROUP, &group_req },
		{ UAPI_MCAST_LEAVE_GROUP, &group_req }) },
	  .get = { &weir_ipv6_get_options } },
	{ UAPI_SOL_UDP, &weir_udp_options },
	{ UAPI_SOL_NETLINK, &weir_netlink_options,
	  .get = { NULL, VARIANTS({ UAPI_NETLINK_LIST_MEMBERSHIPS, REPEATED(UINT) }) } },
	{ UAPI_SOL_PACKET, &weir_packet_options,
	  .set = { NULL, VARIANTS(
		{ UAPI_PACKET_RX_RING, &tpacket_req, .exact = true },
		{ UAPI_PACKET_TX_RING, &tpacket_req, .exact = true },
		{ UAPI_PACKET_ADD_MEMBERSHIP, &packet_mreq, .exact = true },
		{ UAPI_PACKET_DROP_MEMBERSHIP, &packet_mreq, .exact = true }) },
	  .get = { NULL, VARIANTS({ UAPI_PACKET_STATISTICS, STRUCT({ "tp_packets", UINT },
		{ "tp_drops", UINT }, { "tp_freeze_q_cnt", UINT }), .least = 1 }) } },
	{ UAPI_SOL_RAW, &weir_raw_options,
	  .set = { NULL, icmp_options }, .get = { NULL, icmp_options } },
	{ UAPI_SOL_SCTP, &weir_sctp_options },
	{ UAPI_SOL_TLS, &weir_tls_options },
	{ UAPI_SOL_XDP, &weir_xdp_options },
	{ UAPI_SOL_ALG, &weir_alg_options },
	{ UAPI_SOL_KCM, &weir_kcm_options },
	{ UAPI_SOL_CAN_RAW, &weir_can_raw_options },
	{ UAPI_AF_VSOCK, &weir_vsock_options },
	{ UAPI_SOL_BLUETOOTH, &weir_bluetooth_options },
	{ UAPI_SOL_TIPC, &weir_tipc_options },
	{ UAPI_SOL_RDS, &weir_rds_options },
	{ UAPI_SOL_DCCP, &weir_dccp_options },
	{ UAPI_SOL_RXRPC, &weir_rxrpc_options },
	{ UAPI_SOL_PPPOL2TP, &weir_l2tp_options },
	{ UAPI_SOL_LLC, &weir_llc_options },
	{ UAPI_SOL_AX25, &weir_ax25_options },
	{ UAPI_SOL_PNPIPE, &weir_phonet_options },
	{ UAPI_SOL_CAIF, &weir_caif_options },
	{ UAPI_SOL_NFC, &weir_nfc_options },
	{ UAPI_SOL_IPX, &weir_ipx_options },
	{ UAPI_SOL_IRDA, &weir_irda_options },
	{ UAPI_SOL_IUCV, &weir_iucv_options },
};
/* clang-format on */

const struct weir_socket_level *weir_socket_level_find(int level)
{
	static const struct weir_socket_level unknown;

	for (size_t i = 0; i < WEIR_COUNT(levels); i++) {
		if (levels[i].level == level)
			return &levels[i];
	}
	return &unknown;
}
