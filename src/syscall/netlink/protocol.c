/* The netlink protocols, and the bodies of those that have few. */
#include "syscall/netlink/printers.h"
#include "syscall/netlink/rows.h"

/* Old versions of nft gave their subsystem in the host's byte order, and the kernel takes both. */
static void print_subsystem(struct weir_decoder *decoder, const struct weir_value *value)
{
	const unsigned int own = UAPI_NFNL_SUBSYS_NFTABLES;

	if (decoder->emitter->structured || (value->number != own && value->number != own << 8))
		weir_print_big_endian_call(decoder, value);
	else if (value->number == own)
		weir_emit_enum(decoder, value->name, &weir_netfilter_subsystems, own);
	else
		weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_HEX,
				"htons(NFNL_SUBSYS_NFTABLES)");
}

/* clang-format off */
const struct weir_type weir_type_netlink_messages = {
	WEIR_KIND_BUFFER, WORD, PRINTER(weir_print_netlink_messages)
};

#define BIG_HEX NUMBER(HEX, BYTES(4), PRINTER(weir_print_big_endian_call))
const struct weir_type weir_type_udev_header = {
	MEMBERS({ "prefix", CHARS(8) }, { "magic", BIG_HEX }, { "header_size", UINT },
		{ "properties_off", UINT }, { "properties_len", UINT },
		{ "filter_subsystem_hash", BIG_HEX }, { "filter_devtype_hash", BIG_HEX },
		{ "filter_tag_bloom_hi", BIG_HEX }, { "filter_tag_bloom_lo", BIG_HEX })
};

const struct weir_attribute_set weir_error_set = { &weir_netlink_error_attributes, ATTRIBUTES(
	{ UAPI_NLMSGERR_ATTR_MSG, TEXT },
	{ UAPI_NLMSGERR_ATTR_OFFS, UINT },
	{ UAPI_NLMSGERR_ATTR_COOKIE, REPEATED(U8) }) };

static const struct weir_attribute_set unnamed;

#define GENLMSGHDR(command) \
	STRUCT({ "cmd", command }, { "version", U8 }, { "reserved", HEX16, NONZERO })

static const struct weir_netlink_body generic_bodies[] = {
	{ WEIR_NETLINK_FIRST_TYPE, WEIR_NETLINK_FIRST_TYPE, GENLMSGHDR(ENUM8(controller_commands)),
	  SET(controller_attributes,
		{ UAPI_CTRL_ATTR_FAMILY_ID, HEX16 }, { UAPI_CTRL_ATTR_FAMILY_NAME, TEXT },
		{ UAPI_CTRL_ATTR_VERSION, UINT }, { UAPI_CTRL_ATTR_HDRSIZE, UINT },
		{ UAPI_CTRL_ATTR_MAXATTR, UINT }, { UAPI_CTRL_ATTR_OP, UINT },
		{ UAPI_CTRL_ATTR_OPS, EACH(controller_operation_attributes,
			{ UAPI_CTRL_ATTR_OP_ID, HEX32 },
			{ UAPI_CTRL_ATTR_OP_FLAGS, FLAGS(controller_operation_flags) }) },
		{ UAPI_CTRL_ATTR_MCAST_GROUPS, EACH(controller_group_attributes,
			{ UAPI_CTRL_ATTR_MCAST_GRP_NAME, TEXT },
			{ UAPI_CTRL_ATTR_MCAST_GRP_ID, HEX32 }) },
		{ UAPI_CTRL_ATTR_POLICY, .nested = &unnamed },
		{ UAPI_CTRL_ATTR_OP_POLICY, .nested = &unnamed }) },
	{ 0, UINT16_MAX, GENLMSGHDR(HEX8), &unnamed },
	{ 0 },
};

#define NFGENMSG(printer) STRUCT({ "nfgen_family", FAMILY }, { "version", ENUM8(netfilter_versions) }, \
	{ "res_id", NUMBER(UNSIGNED, BYTES(2), PRINTER(printer)) })
#define NFTABLES_FIRST (UAPI_NFNL_SUBSYS_NFTABLES << 8)

static const struct weir_netlink_body netfilter_bodies[] = {
	{ WEIR_NETLINK_FIRST_TYPE, WEIR_NETLINK_FIRST_TYPE + 1, NFGENMSG(weir_print_big_endian_call) }, /* around a batch */
	{ NFTABLES_FIRST, NFTABLES_FIRST + UINT8_MAX, NFGENMSG(print_subsystem), &unnamed },
	{ 0, UINT16_MAX, NFGENMSG(weir_print_big_endian_call), &unnamed },
	{ 0 },
};

static const struct weir_netlink_body selinux_bodies[] = {
	{ UAPI_SELNL_MSG_SETENFORCE, UAPI_SELNL_MSG_SETENFORCE, STRUCT({ "val", INT }), .ends = true },
	{ UAPI_SELNL_MSG_POLICYLOAD, UAPI_SELNL_MSG_POLICYLOAD, STRUCT({ "seqno", UINT }), .ends = true },
	{ 0 },
};

static const struct weir_netlink_protocol protocols[] = {
	{ UAPI_NETLINK_ROUTE, &weir_route_messages, weir_route_bodies, .has_family = true },
	{ UAPI_NETLINK_SOCK_DIAG, &weir_diag_messages, weir_diag_bodies, &weir_netlink_get_flags,
	  .has_family = true },
	{ UAPI_NETLINK_GENERIC, &weir_generic_families, generic_bodies, &weir_netlink_get_flags },
	{ UAPI_NETLINK_NETFILTER, &weir_netfilter_messages, netfilter_bodies },
	{ UAPI_NETLINK_AUDIT, &weir_audit_messages, NULL, &weir_netlink_flags },
	{ UAPI_NETLINK_XFRM, &weir_xfrm_messages },
	{ UAPI_NETLINK_SELINUX, &weir_selinux_messages, selinux_bodies },
	{ UAPI_NETLINK_CRYPTO, &weir_crypto_messages, weir_crypto_bodies },
};
/* clang-format on */

const struct weir_netlink_protocol *weir_netlink_protocol_find(int protocol)
{
	static const struct weir_netlink_protocol unknown = { -1, &weir_netlink_types };

	for (size_t i = 0; i < WEIR_COUNT(protocols); i++) {
		if (protocols[i].protocol == protocol)
			return &protocols[i];
	}
	return &unknown;
}

const struct weir_constants *weir_netfilter_messages_of(unsigned int subsystem)
{
	static const struct weir_constants *const messages[] = {
		[UAPI_NFNL_SUBSYS_CTNETLINK] = &weir_conntrack_messages,
		[UAPI_NFNL_SUBSYS_CTNETLINK_EXP] = &weir_expectation_messages,
		[UAPI_NFNL_SUBSYS_QUEUE] = &weir_queue_messages,
		[UAPI_NFNL_SUBSYS_ULOG] = &weir_ulog_messages,
		[UAPI_NFNL_SUBSYS_OSF] = &weir_fingerprint_messages,
		[UAPI_NFNL_SUBSYS_HOOK] = &weir_hook_messages,
		[UAPI_NFNL_SUBSYS_IPSET] = &weir_ipset_messages,
		[UAPI_NFNL_SUBSYS_ACCT] = &weir_accounting_messages,
		[UAPI_NFNL_SUBSYS_CTNETLINK_TIMEOUT] = &weir_timeout_messages,
		[UAPI_NFNL_SUBSYS_CTHELPER] = &weir_helper_messages,
		[UAPI_NFNL_SUBSYS_NFTABLES] = &weir_nftables_messages,
		[UAPI_NFNL_SUBSYS_NFT_COMPAT] = &weir_nft_compat_messages,
	};

	return subsystem < WEIR_COUNT(messages) ? messages[subsystem] : NULL;
}
