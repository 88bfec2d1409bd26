/* The messages of NETLINK_SOCK_DIAG. */
#include <inttypes.h>
#include <linux/inet_diag.h>
#include <linux/packet_diag.h>
#include <linux/tcp.h>
#include <sys/socket.h>

#include "syscall/net/printers.h"
#include "syscall/netlink/generated/diag.h"
#include "syscall/netlink/netlink.h"
#include "syscall/netlink/printers.h"
#include "syscall/netlink/rows.h"

static void print_packet_membership(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct packet_diag_mclist group;

	memcpy(&group, value->bytes, sizeof(group));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_number(decoder, "pdmc_index", &weir_type_interface, group.pdmc_index);
	weir_emit_unsigned(decoder, "pdmc_count", group.pdmc_count);
	weir_emit_unsigned(decoder, "pdmc_type", group.pdmc_type);
	weir_emit_unsigned(decoder, "pdmc_alen", group.pdmc_alen);
	weir_emit_string(decoder, "pdmc_addr", group.pdmc_addr,
			 WEIR_MIN(group.pdmc_alen, sizeof(group.pdmc_addr)), WEIR_STRING_HEX);
	weir_emit_close(decoder);
}

static void print_packet_filter(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_span filter = weir_span_of(value);
	size_t size = value->size;

	weir_decode_counted(decoder, value->name, &weir_type_socket_filter, filter.address,
			    filter.size / size);
}

static void print_stored_value(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_span stored = weir_span_of(value);

	if (stored.size > sizeof(uint64_t) || __builtin_popcount(stored.size) != 1)
		weir_netlink_emit_bytes(decoder, "bytes", stored);
	else if (weir_span_has(decoder, value->name, stored, stored.size))
		weir_emit_hex(decoder, value->name, weir_span_uint(stored, stored.size));
}

static void print_signature_key(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct tcp_diag_md5sig key;

	memcpy(&key, value->bytes, sizeof(key));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "tcpm_family", &weir_address_families, key.tcpm_family);
	weir_emit_unsigned(decoder, "tcpm_prefixlen", key.tcpm_prefixlen);
	weir_emit_unsigned(decoder, "tcpm_keylen", key.tcpm_keylen);
	weir_netlink_emit_address(decoder, "tcpm_addr", key.tcpm_family,
				  weir_span_over(key.tcpm_addr, sizeof(key.tcpm_addr)), true);
	weir_emit_string(decoder, "tcpm_key", key.tcpm_key,
			 WEIR_MIN(key.tcpm_keylen, sizeof(key.tcpm_key)), WEIR_STRING_HEX);
	weir_emit_close(decoder);
}

static void print_diag_protocol(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (weir_constant_find(&weir_netlink_diag_protocols, value->number))
		weir_emit_enum(decoder, value->name, &weir_netlink_diag_protocols, value->number);
	else
		weir_decode_plain(decoder, value);
}

/* It is a member of a body, which starts with the family; the type's count is its offset. */
static void print_inet_diag_sockid(struct weir_decoder *decoder, const struct weir_value *value)
{
	int family = *((const uint8_t *)value->bytes - value->type->count);
	struct inet_diag_sockid id;

	memcpy(&id, value->bytes, sizeof(id));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_number(decoder, "idiag_sport", &weir_type_be16, id.idiag_sport);
	weir_decode_number(decoder, "idiag_dport", &weir_type_be16, id.idiag_dport);
	family = family == AF_SMC ? AF_INET : family;
	weir_netlink_emit_address(decoder, "idiag_src", family,
				  weir_span_over(id.idiag_src, sizeof(id.idiag_src)), true);
	weir_netlink_emit_address(decoder, "idiag_dst", family,
				  weir_span_over(id.idiag_dst, sizeof(id.idiag_dst)), true);
	weir_decode_number(decoder, "idiag_if", &weir_type_interface, id.idiag_if);
	weir_emit_open(decoder, "idiag_cookie", &weir_group_array);
	for (size_t i = 0; i < WEIR_COUNT(id.idiag_cookie); i++)
		weir_emit_unsigned(decoder, NULL, id.idiag_cookie[i]);
	weir_emit_close(decoder);
	weir_emit_close(decoder);
}

static void print_inet_diag_sockopt(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const char *const bits[] = {
		"recverr",	   "is_icsk",	    "freebind",
		"hdrincl",	   "mc_loop",	    "transparent",
		"mc_all",	   "nodefrag",	    "bind_address_no_port",
		"recverr_rfc4884", "defer_connect",
	};
	uint64_t options = weir_value_at(value, 0, value->size);

	weir_emit_open(decoder, value->name, &weir_group_struct);
	for (size_t i = 0; i < WEIR_COUNT(bits); i++, options >>= 1) {
		if ((options & 1) || !decoder->abbreviated)
			weir_emit_unsigned(decoder, bits[i], options & 1);
	}
	if (options || !decoder->abbreviated) {
		weir_emit_hex(decoder, "unused", options);
		weir_emit_comment(decoder, "bits 3..8");
	}
	weir_emit_close(decoder);
	weir_emit_unknown_tail(decoder, weir_span_of(value).address, value->size,
			       weir_span_of(value).size);
}

/* For a member whose namesakes have names, and which so is a string in JSON. */
static const struct weir_constants weir_unnamed_numbers = { .decimal = true };

/* clang-format off */
#define COOKIE ELEMENTS(UINT, 2)
#define MEMORY INDEXED(memory_counters, 4, UNSIGNED, 0)
#define STATES FLAGS(tcp_state_bits)
/* Reads the family from the start of the body, `offset` bytes earlier. */
#define SOCKET_ID(offset) \
	TYPE(WEIR_KIND_STRUCT, BYTES(48), .count = (offset), PRINTER(print_inet_diag_sockid))
#define PORT_OPERAND STRUCT({ "code", ENUM8(inet_diag_operations) }, { "yes", U8 }, { "no", U16 })

const struct weir_variant weir_diag_operands[] = {
	{ UAPI_INET_DIAG_BC_S_GE, PORT_OPERAND }, { UAPI_INET_DIAG_BC_S_LE, PORT_OPERAND },
	{ UAPI_INET_DIAG_BC_D_GE, PORT_OPERAND }, { UAPI_INET_DIAG_BC_D_LE, PORT_OPERAND },
	{ UAPI_INET_DIAG_BC_S_COND, OPAQUE(8, 8, weir_print_inet_diag_hostcond) },
	{ UAPI_INET_DIAG_BC_D_COND, OPAQUE(8, 8, weir_print_inet_diag_hostcond) },
	{ UAPI_INET_DIAG_BC_DEV_COND, INTERFACE },
	{ UAPI_INET_DIAG_BC_MARK_COND, STRUCT({ "mark", UINT }, { "mask", UINT }) },
	{ 0 },
};

static const struct weir_attribute_set inet_request_set = {
	&weir_inet_diag_request_attributes, ATTRIBUTES(
	{ UAPI_INET_DIAG_REQ_BYTECODE,
	  TYPE(MEMBERS({ "code", ENUM8(inet_diag_operations) }, { "yes", U8 }, { "no", U16 }),
	       PRINTER(weir_print_inet_diag_filter)) },
	{ UAPI_INET_DIAG_REQ_PROTOCOL, ENUM_OF(ip_protocols, BYTES(8)), ANY_WIDTH }) };

static const struct weir_attribute_set tls_set = { &weir_tls_attributes, ATTRIBUTES(
	{ UAPI_TLS_INFO_VERSION, ENUM16(tls_versions) }, { UAPI_TLS_INFO_CIPHER, ENUM16(tls_ciphers) },
	{ UAPI_TLS_INFO_TXCONF, ENUM16(tls_offloads) }, { UAPI_TLS_INFO_RXCONF, ENUM16(tls_offloads) }) };

#define SUBFLOW(name, type) { UAPI_MPTCP_SUBFLOW_ATTR_##name, type }
static const struct weir_attribute_set subflow_set = { &weir_subflow_attributes, ATTRIBUTES(
	SUBFLOW(TOKEN_REM, HEX32), SUBFLOW(TOKEN_LOC, HEX32), SUBFLOW(RELWRITE_SEQ, UINT),
	SUBFLOW(MAP_SEQ, U64), SUBFLOW(MAP_SFSEQ, UINT), SUBFLOW(SSN_OFFSET, UINT),
	SUBFLOW(MAP_DATALEN, U16), SUBFLOW(FLAGS, FLAGS(subflow_flags)), SUBFLOW(ID_REM, U8),
	SUBFLOW(ID_LOC, U8)) };

static const struct weir_attribute_set inet_set = { &weir_inet_diag_attributes, ATTRIBUTES(
	{ UAPI_INET_DIAG_MEMINFO, STRUCT({ "idiag_rmem", UINT }, { "idiag_wmem", UINT },
		{ "idiag_fmem", UINT }, { "idiag_tmem", UINT }) },
	{ UAPI_INET_DIAG_VEGASINFO, STRUCT({ "tcpv_enabled", UINT }, { "tcpv_rttcnt", UINT },
		{ "tcpv_rtt", UINT }, { "tcpv_minrtt", UINT }) },
	{ UAPI_INET_DIAG_CONG, TEXT }, { UAPI_INET_DIAG_TOS, U8 }, { UAPI_INET_DIAG_TCLASS, U8 },
	{ UAPI_INET_DIAG_SKMEMINFO, MEMORY },
	{ UAPI_INET_DIAG_SHUTDOWN, FLAGS_OF(shutdown_flags, BYTES(1), PRINTER(weir_print_commented_flags)) },
	{ UAPI_INET_DIAG_DCTCPINFO, STRUCT({ "dctcp_enabled", U16 }, { "dctcp_ce_state", U16 },
		{ "dctcp_alpha", UINT }, { "dctcp_ab_ecn", UINT }, { "dctcp_ab_tot", UINT }) },
	{ UAPI_INET_DIAG_PROTOCOL, ENUM_OF(ip_protocols, BYTES(8)), ANY_WIDTH }, { UAPI_INET_DIAG_SKV6ONLY, U8 },
	{ UAPI_INET_DIAG_LOCALS, REPEATED(&weir_type_sockaddr_storage), .least = WEIR_SOCKADDR_SIZE },
	{ UAPI_INET_DIAG_PEERS, REPEATED(&weir_type_sockaddr_storage), .least = WEIR_SOCKADDR_SIZE },
	{ UAPI_INET_DIAG_MARK, UINT },
	{ UAPI_INET_DIAG_BBRINFO, STRUCT({ "bbr_bw_lo", HEX32 }, { "bbr_bw_hi", HEX32 },
		{ "bbr_min_rtt", UINT }, { "bbr_pacing_gain", UINT }, { "bbr_cwnd_gain", UINT }) },
	{ UAPI_INET_DIAG_CLASS_ID, UINT },
	{ UAPI_INET_DIAG_MD5SIG, REPEATED(OPAQUE(100, 100, print_signature_key)) },
	{ UAPI_INET_DIAG_ULP_INFO, NESTED(inet_diag_layer_attributes,
		{ UAPI_INET_ULP_INFO_NAME, TEXT },
		{ UAPI_INET_ULP_INFO_TLS, .nested = &tls_set }, { UAPI_INET_ULP_INFO_MPTCP, .nested = &subflow_set }) },
	{ UAPI_INET_DIAG_SK_BPF_STORAGES, NESTED(bpf_storage_lists,
		{ UAPI_SK_DIAG_BPF_STORAGE, NESTED(bpf_storage_attributes,
			{ UAPI_SK_DIAG_BPF_STORAGE_MAP_ID, UINT },
			{ UAPI_SK_DIAG_BPF_STORAGE_MAP_VALUE, TYPE(WEIR_KIND_CHARS, .count = 1, PRINTER(print_stored_value)) }) }) },
	{ UAPI_INET_DIAG_CGROUP_ID, U64 },
	{ UAPI_INET_DIAG_SOCKOPT, OPAQUE(2, 2, print_inet_diag_sockopt) }) };

static const struct weir_attribute_set unix_set = { &weir_unix_diag_attributes, ATTRIBUTES(
	{ UAPI_UNIX_DIAG_NAME, TEXT },
	{ UAPI_UNIX_DIAG_VFS, TYPE(MEMBERS({ "udiag_vfs_dev", DEVICE, AT(4) },
		{ "udiag_vfs_ino", UINT, AT(0) })) },
	{ UAPI_UNIX_DIAG_PEER, UINT }, { UAPI_UNIX_DIAG_ICONS, REPEATED(UINT) },
	{ UAPI_UNIX_DIAG_RQLEN, STRUCT({ "udiag_rqueue", UINT }, { "udiag_wqueue", UINT }) },
	{ UAPI_UNIX_DIAG_MEMINFO, MEMORY }, { UAPI_UNIX_DIAG_SHUTDOWN, U8 },
	{ UAPI_UNIX_DIAG_UID, UID }) };

#define NETLINK_RING STRUCT({ "ndr_block_size", UINT }, { "ndr_block_nr", UINT }, \
	{ "ndr_frame_size", UINT }, { "ndr_frame_nr", UINT })

static const struct weir_attribute_set netlink_set = { &weir_netlink_diag_attributes, ATTRIBUTES(
	{ UAPI_NETLINK_DIAG_MEMINFO, MEMORY },
	{ UAPI_NETLINK_DIAG_GROUPS, REPEATED(NUMBER(HEX, WORD, PRINTER(weir_print_whole_word))) },
	{ UAPI_NETLINK_DIAG_RX_RING, NETLINK_RING }, { UAPI_NETLINK_DIAG_TX_RING, NETLINK_RING },
	{ UAPI_NETLINK_DIAG_FLAGS, FLAGS(netlink_diag_flags), ANY_LENGTH }) };

#define PACKET_RING STRUCT({ "pdr_block_size", UINT }, { "pdr_block_nr", UINT }, \
	{ "pdr_frame_size", UINT }, { "pdr_frame_nr", UINT }, { "pdr_retire_tmo", UINT }, \
	{ "pdr_sizeof_priv", UINT }, { "pdr_features", UINT })

static const struct weir_attribute_set packet_set = { &weir_packet_diag_attributes, ATTRIBUTES(
	{ UAPI_PACKET_DIAG_INFO, STRUCT({ "pdi_index", INTERFACE },
		{ "pdi_version", ENUM(packet_versions) }, { "pdi_reserve", UINT },
		{ "pdi_copy_thresh", UINT }, { "pdi_tstamp", UINT },
		{ "pdi_flags", FLAGS(packet_diag_flags) }) },
	{ UAPI_PACKET_DIAG_RX_RING, PACKET_RING }, { UAPI_PACKET_DIAG_TX_RING, PACKET_RING },
	{ UAPI_PACKET_DIAG_MCLIST, REPEATED(OPAQUE(44, 44, print_packet_membership)) },
	{ UAPI_PACKET_DIAG_FILTER, TYPE(WEIR_KIND_CHARS, .count = 8, PRINTER(print_packet_filter)) },
	{ UAPI_PACKET_DIAG_FANOUT, UINT }, { UAPI_PACKET_DIAG_UID, UID },
	{ UAPI_PACKET_DIAG_MEMINFO, MEMORY }) };

#define CURSOR STRUCT({ "reserved", U16 }, { "wrap", U16 }, { "count", UINT })
#define DECLINE ENUM_OF(smc_declines, BYTES(4), PRINTER(weir_print_commented_flags))
static const struct weir_attribute_set smc_set = { &weir_smc_attributes, ATTRIBUTES(
	{ UAPI_SMC_DIAG_CONNINFO, STRUCT({ "token", UINT }, { "sndbuf_size", UINT }, { "rmbe_size", UINT },
		{ "peer_rmbe_size", UINT }, { "rx_prod", CURSOR }, { "rx_cons", CURSOR },
		{ "tx_prod", CURSOR }, { "tx_cons", CURSOR }, { "rx_prod_flags", PADDED_HEX(1) },
		{ "rx_conn_state_flags", PADDED_HEX(1) }, { "tx_prod_flags", PADDED_HEX(1) }, { "tx_conn_state_flags", PADDED_HEX(1) },
		{ "tx_prep", CURSOR }, { "tx_sent", CURSOR }, { "tx_fin", CURSOR }) },
	{ UAPI_SMC_DIAG_LGRINFO, STRUCT({ "lnk", ELEMENTS(STRUCT({ "link_id", U8 }, { "ibname", CHARS(64) },
		{ "ibport", U8 }, { "gid", CHARS(40) }, { "peer_gid", CHARS(40) }), 1) },
		{ "role", ENUM8(smc_roles) }) },
	{ UAPI_SMC_DIAG_SHUTDOWN, FLAGS8(shutdown_flags) },
	{ UAPI_SMC_DIAG_DMBINFO, STRUCT({ "linkid", UINT }, { "peer_gid", HEX64, AT(8) }, { "my_gid", HEX64 },
		{ "token", HEX64 }, { "peer_token", HEX64 }) },
	{ UAPI_SMC_DIAG_FALLBACK, STRUCT({ "reason", DECLINE }, { "peer_diagnosis", DECLINE }) }) };

static const struct weir_type inet_diag_req = {
	MEMBERS({ "idiag_family", FAMILY }, { "idiag_src_len", U8 }, { "idiag_dst_len", U8 },
		{ "idiag_ext", FLAGS8(inet_diag_extensions) }, { "id", SOCKET_ID(4), AT(4) },
		{ "idiag_states", STATES }, { "idiag_dbs", UINT }), BYTES(60)
};
static const struct weir_type inet_diag_req_v2 = {
	MEMBERS({ "sdiag_family", FAMILY }, { "sdiag_protocol", ENUM8(ip_protocols) },
		{ "idiag_ext", FLAGS8(inet_diag_extensions) }, { "idiag_states", STATES },
		{ "id", SOCKET_ID(8) })
};
static const struct weir_type inet_diag_msg = {
	MEMBERS({ "idiag_family", FAMILY }, { "idiag_state", ENUM8(tcp_states) },
		{ "idiag_timer", U8 }, { "idiag_retrans", U8 }, { "id", SOCKET_ID(4), AT(4) },
		{ "idiag_expires", UINT }, { "idiag_rqueue", UINT }, { "idiag_wqueue", UINT },
		{ "idiag_uid", UINT }, { "idiag_inode", UINT })
};

#define ANY_TYPE 0, UINT16_MAX
#define INET_BODIES(family) \
	{ UAPI_TCPDIAG_GETSOCK, UAPI_DCCPDIAG_GETSOCK, &inet_diag_req, &inet_request_set, family, true }, \
	{ ANY_TYPE, &inet_diag_req_v2, &inet_request_set, family, true }, \
	{ ANY_TYPE, &inet_diag_msg, &inet_set, family }

const struct weir_netlink_body weir_diag_bodies[] = {
	INET_BODIES(UAPI_AF_INET),
	INET_BODIES(UAPI_AF_INET6),
	{ ANY_TYPE, STRUCT({ "sdiag_family", FAMILY }, { "sdiag_protocol", ENUM8(unnamed_numbers) },
		{ "udiag_states", STATES }, { "udiag_ino", UINT },
		{ "udiag_show", FLAGS(unix_diag_shown) }, { "udiag_cookie", COOKIE }),
	  NULL, UAPI_AF_UNIX, true },
	{ ANY_TYPE, STRUCT({ "udiag_family", FAMILY }, { "udiag_type", ENUM8(diag_socket_types) },
		{ "udiag_state", ENUM8(tcp_states) }, { "udiag_ino", UINT },
		{ "udiag_cookie", COOKIE }),
	  &unix_set, UAPI_AF_UNIX },
	{ ANY_TYPE, STRUCT({ "sdiag_family", FAMILY },
		{ "sdiag_protocol", ENUM_OF(netlink_protocols, BYTES(1), PRINTER(print_diag_protocol)) },
		{ "ndiag_ino", UINT }, { "ndiag_show", FLAGS(netlink_diag_shown) },
		{ "ndiag_cookie", COOKIE }),
	  NULL, UAPI_AF_NETLINK, true },
	{ ANY_TYPE, STRUCT({ "ndiag_family", FAMILY }, { "ndiag_type", ENUM8(diag_socket_types) },
		{ "ndiag_protocol", ENUM8(netlink_protocols) },
		{ "ndiag_state", ENUM8(netlink_diag_states) }, { "ndiag_portid", UINT },
		{ "ndiag_dst_portid", UINT }, { "ndiag_dst_group", UINT }, { "ndiag_ino", UINT },
		{ "ndiag_cookie", COOKIE }),
	  &netlink_set, UAPI_AF_NETLINK },
	{ ANY_TYPE, STRUCT({ "sdiag_family", FAMILY }, { "sdiag_protocol", HEX8 },
		{ "pdiag_ino", UINT }, { "pdiag_show", FLAGS(packet_diag_shown) },
		{ "pdiag_cookie", COOKIE }),
	  NULL, UAPI_AF_PACKET, true },
	{ ANY_TYPE, STRUCT({ "pdiag_family", FAMILY }, { "pdiag_type", ENUM8(diag_socket_types) },
		{ "pdiag_num", ENUM16(ethernet_protocols) }, { "pdiag_ino", UINT },
		{ "pdiag_cookie", COOKIE }),
	  &packet_set, UAPI_AF_PACKET },
	{ ANY_TYPE, TYPE(MEMBERS({ "diag_family", FAMILY }, { "diag_ext", FLAGS8(smc_extensions), AT(3) },
		{ "id", SOCKET_ID(4), AT(4) }), BYTES(52)),
	  NULL, UAPI_AF_SMC, true },
	{ ANY_TYPE, STRUCT({ "diag_family", FAMILY }, { "diag_state", ENUM8(smc_states) },
		{ "diag_fallback", ENUM8(smc_modes) }, { "diag_shutdown", U8 }, { "id", SOCKET_ID(4), AT(4) },
		{ "diag_uid", UID }, { "diag_inode", U64 }),
	  &smc_set, UAPI_AF_SMC },
	{ 0 },
};
/* clang-format on */
