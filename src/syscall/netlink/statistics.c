/* The attributes of RTM_NEWSTATS. */
#include "syscall/netlink/generated/link.h"
#include "syscall/netlink/generated/route.h"
#include "syscall/netlink/rows.h"

/* clang-format off */
#define BOTH_WAYS(name) { name, TYPE(WEIR_KIND_ELEMENTS, .count = 2, PRINTER(weir_print_as_element), \
	.element = INDEXED(multicast_directions, 8, UNSIGNED, 0)) }

static const struct weir_attribute_set bridge_set = { &weir_bridge_statistics, ATTRIBUTES(
	{ UAPI_BRIDGE_XSTATS_VLAN, STRUCT({ "rx_bytes", U64 }, { "rx_packets", U64 }, { "tx_bytes", U64 },
		{ "tx_packets", U64 }, { "vid", U16 }, { "flags", FLAGS16(bridge_vlan_flags) },
		{ "pad2", HEX32, NONZERO }), ROLE(GROWING) },
	{ UAPI_BRIDGE_XSTATS_MCAST, STRUCT(BOTH_WAYS("igmp_v1queries"), BOTH_WAYS("igmp_v2queries"),
		BOTH_WAYS("igmp_v3queries"), BOTH_WAYS("igmp_leaves"), BOTH_WAYS("igmp_v1reports"),
		BOTH_WAYS("igmp_v2reports"), BOTH_WAYS("igmp_v3reports"), { "igmp_parse_errors", U64 },
		BOTH_WAYS("mld_v1queries"), BOTH_WAYS("mld_v2queries"), BOTH_WAYS("mld_leaves"),
		BOTH_WAYS("mld_v1reports"), BOTH_WAYS("mld_v2reports"), { "mld_parse_errors", U64 },
		BOTH_WAYS("mcast_bytes"), BOTH_WAYS("mcast_packets")), ROLE(GROWING) },
	{ UAPI_BRIDGE_XSTATS_STP, STRUCT({ "transition_blk", U64 }, { "transition_fwd", U64 },
		{ "rx_bpdu", U64 }, { "tx_bpdu", U64 }, { "rx_tcn", U64 }, { "tx_tcn", U64 }), ROLE(GROWING) }) };

#define BOND(name) { UAPI_BOND_3AD_STAT_##name, U64 }
static const struct weir_attribute_set bond_set = { &weir_bond_statistics, ATTRIBUTES(
	{ UAPI_BOND_XSTATS_3AD, NESTED(bond_counters,
		BOND(LACPDU_RX), BOND(LACPDU_TX), BOND(LACPDU_UNKNOWN_RX), BOND(LACPDU_ILLEGAL_RX),
		BOND(MARKER_RX), BOND(MARKER_TX), BOND(MARKER_RESP_RX), BOND(MARKER_RESP_TX),
		BOND(MARKER_UNKNOWN_RX)) }) };

static const struct weir_attribute_set by_kind_set = { &weir_link_statistics, ATTRIBUTES(
	{ UAPI_LINK_XSTATS_TYPE_BRIDGE, .nested = &bridge_set },
	{ UAPI_LINK_XSTATS_TYPE_BOND, .nested = &bond_set }) };

static const struct weir_attribute_set mpls_set = { &weir_mpls_statistics, ATTRIBUTES(
	{ UAPI_MPLS_STATS_LINK, STRUCT({ "rx_packets", U64 }, { "tx_packets", U64 }, { "rx_bytes", U64 },
		{ "tx_bytes", U64 }, { "rx_errors", U64 }, { "tx_errors", U64 }, { "rx_dropped", U64 },
		{ "tx_dropped", U64 }, { "rx_noroute", U64 }), ROLE(GROWING) }) };

const struct weir_attribute_set weir_statistics_set = { &weir_statistics_attributes, ATTRIBUTES(
	{ UAPI_IFLA_STATS_LINK_64, LINK_STATS64 },
	{ UAPI_IFLA_STATS_LINK_XSTATS, .nested = &by_kind_set },
	{ UAPI_IFLA_STATS_LINK_XSTATS_SLAVE, .nested = &by_kind_set },
	{ UAPI_IFLA_STATS_LINK_OFFLOAD_XSTATS, NESTED(offload_statistics,
		{ UAPI_IFLA_OFFLOAD_XSTATS_CPU_HIT, LINK_STATS64 }) },
	{ UAPI_IFLA_STATS_AF_SPEC, NESTED(address_families, { UAPI_AF_MPLS, .nested = &mpls_set }) }) };
/* clang-format on */
