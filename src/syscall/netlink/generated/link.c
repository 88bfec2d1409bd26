/* Generated from link.constants by scripts/generate_constants.py. */
#include "syscall/netlink/generated/link.h"

const struct weir_constants weir_interface_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "IFF_UP" },
		{ 0x2, "IFF_BROADCAST" },
		{ 0x4, "IFF_DEBUG" },
		{ 0x8, "IFF_LOOPBACK" },
		{ 0x10, "IFF_POINTOPOINT" },
		{ 0x20, "IFF_NOTRAILERS" },
		{ 0x40, "IFF_RUNNING" },
		{ 0x80, "IFF_NOARP" },
		{ 0x100, "IFF_PROMISC" },
		{ 0x200, "IFF_ALLMULTI" },
		{ 0x400, "IFF_MASTER" },
		{ 0x800, "IFF_SLAVE" },
		{ 0x1000, "IFF_MULTICAST" },
		{ 0x2000, "IFF_PORTSEL" },
		{ 0x4000, "IFF_AUTOMEDIA" },
		{ 0x8000, "IFF_DYNAMIC" },
		{ 0x10000, "IFF_LOWER_UP" },
		{ 0x20000, "IFF_DORMANT" },
		{ 0x40000, "IFF_ECHO" },
	},
	.count = 19,
	.unknown = "IFF_???",
};

const struct weir_constants weir_link_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_UNSPEC" },
		{ 0x1, "IFLA_ADDRESS" },
		{ 0x2, "IFLA_BROADCAST" },
		{ 0x3, "IFLA_IFNAME" },
		{ 0x4, "IFLA_MTU" },
		{ 0x5, "IFLA_LINK" },
		{ 0x6, "IFLA_QDISC" },
		{ 0x7, "IFLA_STATS" },
		{ 0x8, "IFLA_COST" },
		{ 0x9, "IFLA_PRIORITY" },
		{ 0xa, "IFLA_MASTER" },
		{ 0xb, "IFLA_WIRELESS" },
		{ 0xc, "IFLA_PROTINFO" },
		{ 0xd, "IFLA_TXQLEN" },
		{ 0xe, "IFLA_MAP" },
		{ 0xf, "IFLA_WEIGHT" },
		{ 0x10, "IFLA_OPERSTATE" },
		{ 0x11, "IFLA_LINKMODE" },
		{ 0x12, "IFLA_LINKINFO" },
		{ 0x13, "IFLA_NET_NS_PID" },
		{ 0x1c, "IFLA_NET_NS_FD" },
		{ 0x14, "IFLA_IFALIAS" },
		{ 0x15, "IFLA_NUM_VF" },
		{ 0x1f, "IFLA_NUM_TX_QUEUES" },
		{ 0x20, "IFLA_NUM_RX_QUEUES" },
		{ 0x16, "IFLA_VFINFO_LIST" },
		{ 0x17, "IFLA_STATS64" },
		{ 0x18, "IFLA_VF_PORTS" },
		{ 0x19, "IFLA_PORT_SELF" },
		{ 0x1a, "IFLA_AF_SPEC" },
		{ 0x1b, "IFLA_GROUP" },
		{ 0x1d, "IFLA_EXT_MASK" },
		{ 0x1e, "IFLA_PROMISCUITY" },
		{ 0x21, "IFLA_CARRIER" },
		{ 0x23, "IFLA_CARRIER_CHANGES" },
		{ 0x2f, "IFLA_CARRIER_UP_COUNT" },
		{ 0x30, "IFLA_CARRIER_DOWN_COUNT" },
		{ 0x22, "IFLA_PHYS_PORT_ID" },
		{ 0x24, "IFLA_PHYS_SWITCH_ID" },
		{ 0x26, "IFLA_PHYS_PORT_NAME" },
		{ 0x25, "IFLA_LINK_NETNSID" },
		{ 0x2d, "IFLA_NEW_NETNSID" },
		{ 0x2e, "IFLA_IF_NETNSID" },
		{ 0x27, "IFLA_PROTO_DOWN" },
		{ 0x37, "IFLA_PROTO_DOWN_REASON" },
		{ 0x28, "IFLA_GSO_MAX_SEGS" },
		{ 0x29, "IFLA_GSO_MAX_SIZE" },
		{ 0x3a, "IFLA_GRO_MAX_SIZE" },
		{ 0x3b, "IFLA_TSO_MAX_SIZE" },
		{ 0x3c, "IFLA_TSO_MAX_SEGS" },
		{ 0x3f, "IFLA_GSO_IPV4_MAX_SIZE" },
		{ 0x40, "IFLA_GRO_IPV4_MAX_SIZE" },
		{ 0x2a, "IFLA_PAD" },
		{ 0x2b, "IFLA_XDP" },
		{ 0x2c, "IFLA_EVENT" },
		{ 0x31, "IFLA_NEW_IFINDEX" },
		{ 0x32, "IFLA_MIN_MTU" },
		{ 0x33, "IFLA_MAX_MTU" },
		{ 0x34, "IFLA_PROP_LIST" },
		{ 0x35, "IFLA_ALT_IFNAME" },
		{ 0x36, "IFLA_PERM_ADDRESS" },
		{ 0x38, "IFLA_PARENT_DEV_NAME" },
		{ 0x39, "IFLA_PARENT_DEV_BUS_NAME" },
		{ 0x3d, "IFLA_ALLMULTI" },
		{ 0x3e, "IFLA_DEVLINK_PORT" },
		{ 0x41, "IFLA_DPLL_PIN" },
		{ 0x42, "IFLA_MAX_PACING_OFFLOAD_HORIZON" },
		{ 0x43, "IFLA_NETNS_IMMUTABLE" },
		{ 0x44, "IFLA_HEADROOM" },
		{ 0x45, "IFLA_TAILROOM" },
	},
	.count = 70,
	.unknown = "IFLA_???",
};

const struct weir_constants weir_link_filters = {
	WEIR_ENTRIES(32){
		{ 0x1, "RTEXT_FILTER_VF" },
		{ 0x2, "RTEXT_FILTER_BRVLAN" },
		{ 0x4, "RTEXT_FILTER_BRVLAN_COMPRESSED" },
		{ 0x8, "RTEXT_FILTER_SKIP_STATS" },
		{ 0x10, "RTEXT_FILTER_MRP" },
		{ 0x20, "RTEXT_FILTER_CFM_CONFIG" },
		{ 0x40, "RTEXT_FILTER_CFM_STATUS" },
		{ 0x80, "RTEXT_FILTER_MST" },
		{ 0x100, "RTEXT_FILTER_NAME_ONLY" },
	},
	.count = 9,
	.unknown = "RTEXT_FILTER_???",
};

const struct weir_constants weir_link_events = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_EVENT_NONE" },
		{ 0x1, "IFLA_EVENT_REBOOT" },
		{ 0x2, "IFLA_EVENT_FEATURES" },
		{ 0x3, "IFLA_EVENT_BONDING_FAILOVER" },
		{ 0x4, "IFLA_EVENT_NOTIFY_PEERS" },
		{ 0x5, "IFLA_EVENT_IGMP_RESEND" },
		{ 0x6, "IFLA_EVENT_BONDING_OPTIONS" },
	},
	.count = 7,
	.unknown = "IFLA_EVENT_???",
};

const struct weir_constants weir_link_info_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IFLA_INFO_UNSPEC" },
		{ 0x1, "IFLA_INFO_KIND" },
		{ 0x2, "IFLA_INFO_DATA" },
		{ 0x3, "IFLA_INFO_XSTATS" },
		{ 0x4, "IFLA_INFO_SLAVE_KIND" },
		{ 0x5, "IFLA_INFO_SLAVE_DATA" },
	},
	.count = 6,
	.unknown = "IFLA_INFO_???",
};

const struct weir_constants weir_link_down_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_PROTO_DOWN_REASON_UNSPEC" },
		{ 0x1, "IFLA_PROTO_DOWN_REASON_MASK" },
		{ 0x2, "IFLA_PROTO_DOWN_REASON_VALUE" },
	},
	.count = 3,
	.unknown = "IFLA_PROTO_DOWN_REASON_???",
};

const struct weir_constants weir_link_xdp_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IFLA_XDP_UNSPEC" },
		{ 0x1, "IFLA_XDP_FD" },
		{ 0x2, "IFLA_XDP_ATTACHED" },
		{ 0x3, "IFLA_XDP_FLAGS" },
		{ 0x4, "IFLA_XDP_PROG_ID" },
		{ 0x5, "IFLA_XDP_DRV_PROG_ID" },
		{ 0x6, "IFLA_XDP_SKB_PROG_ID" },
		{ 0x7, "IFLA_XDP_HW_PROG_ID" },
		{ 0x8, "IFLA_XDP_EXPECTED_FD" },
	},
	.count = 9,
	.unknown = "IFLA_XDP_???",
};

const struct weir_constants weir_link_xdp_modes = {
	WEIR_ENTRIES(24){
		{ 0x0, "XDP_ATTACHED_NONE" },
		{ 0x1, "XDP_ATTACHED_DRV" },
		{ 0x2, "XDP_ATTACHED_SKB" },
		{ 0x3, "XDP_ATTACHED_HW" },
		{ 0x4, "XDP_ATTACHED_MULTI" },
	},
	.count = 5,
	.unknown = "XDP_ATTACHED_???",
};

const struct weir_constants weir_link_xdp_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "XDP_FLAGS_UPDATE_IF_NOEXIST" },
		{ 0x2, "XDP_FLAGS_SKB_MODE" },
		{ 0x4, "XDP_FLAGS_DRV_MODE" },
		{ 0x8, "XDP_FLAGS_HW_MODE" },
		{ 0x10, "XDP_FLAGS_REPLACE" },
	},
	.count = 5,
	.unknown = "XDP_FLAGS_???",
};

const struct weir_constants weir_link_port_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IFLA_PORT_UNSPEC" },
		{ 0x1, "IFLA_PORT_VF" },
		{ 0x2, "IFLA_PORT_PROFILE" },
		{ 0x3, "IFLA_PORT_VSI_TYPE" },
		{ 0x4, "IFLA_PORT_INSTANCE_UUID" },
		{ 0x5, "IFLA_PORT_HOST_UUID" },
		{ 0x6, "IFLA_PORT_REQUEST" },
		{ 0x7, "IFLA_PORT_RESPONSE" },
	},
	.count = 8,
	.unknown = "IFLA_PORT_???",
};

const struct weir_constants weir_link_vf_port_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IFLA_VF_PORT_UNSPEC" },
		{ 0x1, "IFLA_VF_PORT" },
	},
	.count = 2,
	.unknown = "IFLA_VF_PORT_???",
};

const struct weir_constants weir_link_vf_list_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IFLA_VF_INFO_UNSPEC" },
		{ 0x1, "IFLA_VF_INFO" },
	},
	.count = 2,
	.unknown = "IFLA_VF_INFO_???",
};

const struct weir_constants weir_link_vf_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IFLA_VF_UNSPEC" },
		{ 0x1, "IFLA_VF_MAC" },
		{ 0x2, "IFLA_VF_VLAN" },
		{ 0x3, "IFLA_VF_TX_RATE" },
		{ 0x4, "IFLA_VF_SPOOFCHK" },
		{ 0x5, "IFLA_VF_LINK_STATE" },
		{ 0x6, "IFLA_VF_RATE" },
		{ 0x7, "IFLA_VF_RSS_QUERY_EN" },
		{ 0x8, "IFLA_VF_STATS" },
		{ 0x9, "IFLA_VF_TRUST" },
		{ 0xa, "IFLA_VF_IB_NODE_GUID" },
		{ 0xb, "IFLA_VF_IB_PORT_GUID" },
		{ 0xc, "IFLA_VF_VLAN_LIST" },
		{ 0xd, "IFLA_VF_BROADCAST" },
	},
	.count = 14,
	.unknown = "IFLA_VF_???",
};

const struct weir_constants weir_link_vf_states = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_VF_LINK_STATE_AUTO" },
		{ 0x1, "IFLA_VF_LINK_STATE_ENABLE" },
		{ 0x2, "IFLA_VF_LINK_STATE_DISABLE" },
	},
	.count = 3,
	.unknown = "IFLA_VF_LINK_STATE_???",
};

const struct weir_constants weir_link_vf_stats_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_VF_STATS_RX_PACKETS" },
		{ 0x1, "IFLA_VF_STATS_TX_PACKETS" },
		{ 0x2, "IFLA_VF_STATS_RX_BYTES" },
		{ 0x3, "IFLA_VF_STATS_TX_BYTES" },
		{ 0x4, "IFLA_VF_STATS_BROADCAST" },
		{ 0x5, "IFLA_VF_STATS_MULTICAST" },
		{ 0x6, "IFLA_VF_STATS_PAD" },
		{ 0x7, "IFLA_VF_STATS_RX_DROPPED" },
		{ 0x8, "IFLA_VF_STATS_TX_DROPPED" },
	},
	.count = 9,
	.unknown = "IFLA_VF_STATS_???",
};

const struct weir_constants weir_link_vf_vlan_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_VF_VLAN_INFO_UNSPEC" },
		{ 0x1, "IFLA_VF_VLAN_INFO" },
	},
	.count = 2,
	.unknown = "IFLA_VF_VLAN_INFO_???",
};

const struct weir_constants weir_link_inet_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IFLA_INET_UNSPEC" },
		{ 0x1, "IFLA_INET_CONF" },
	},
	.count = 2,
	.unknown = "IFLA_INET_???",
};

const struct weir_constants weir_link_inet6_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_INET6_UNSPEC" },
		{ 0x1, "IFLA_INET6_FLAGS" },
		{ 0x2, "IFLA_INET6_CONF" },
		{ 0x3, "IFLA_INET6_STATS" },
		{ 0x4, "IFLA_INET6_MCAST" },
		{ 0x5, "IFLA_INET6_CACHEINFO" },
		{ 0x6, "IFLA_INET6_ICMP6STATS" },
		{ 0x7, "IFLA_INET6_TOKEN" },
		{ 0x8, "IFLA_INET6_ADDR_GEN_MODE" },
		{ 0x9, "IFLA_INET6_RA_MTU" },
	},
	.count = 10,
	.unknown = "IFLA_INET6_???",
};

const struct weir_constants weir_link_inet6_flags = {
	WEIR_ENTRIES(16){
		{ 0x10, "IF_RS_SENT" },
		{ 0x20, "IF_RA_RCVD" },
		{ 0x40, "IF_RA_MANAGED" },
		{ 0x80, "IF_RA_OTHERCONF" },
		{ 0x80000000, "IF_READY" },
	},
	.count = 5,
	.unknown = "IF_???",
};

const struct weir_constants weir_link_inet6_modes = {
	WEIR_ENTRIES(40){
		{ 0x0, "IN6_ADDR_GEN_MODE_EUI64" },
		{ 0x1, "IN6_ADDR_GEN_MODE_NONE" },
		{ 0x2, "IN6_ADDR_GEN_MODE_STABLE_PRIVACY" },
		{ 0x3, "IN6_ADDR_GEN_MODE_RANDOM" },
	},
	.count = 4,
	.unknown = "IN6_ADDR_GEN_MODE_???",
};

const struct weir_constants weir_link_mctp_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "IFLA_MCTP_UNSPEC" },
		{ 0x1, "IFLA_MCTP_NET" },
		{ 0x2, "IFLA_MCTP_PHYS_BINDING" },
	},
	.count = 3,
	.unknown = "IFLA_MCTP_???",
};

const struct weir_constants weir_ipv4_settings = {
	WEIR_ENTRIES(48){
		{ 0x1, "IPV4_DEVCONF_FORWARDING" },
		{ 0x2, "IPV4_DEVCONF_MC_FORWARDING" },
		{ 0x3, "IPV4_DEVCONF_PROXY_ARP" },
		{ 0x4, "IPV4_DEVCONF_ACCEPT_REDIRECTS" },
		{ 0x5, "IPV4_DEVCONF_SECURE_REDIRECTS" },
		{ 0x6, "IPV4_DEVCONF_SEND_REDIRECTS" },
		{ 0x7, "IPV4_DEVCONF_SHARED_MEDIA" },
		{ 0x8, "IPV4_DEVCONF_RP_FILTER" },
		{ 0x9, "IPV4_DEVCONF_ACCEPT_SOURCE_ROUTE" },
		{ 0xa, "IPV4_DEVCONF_BOOTP_RELAY" },
		{ 0xb, "IPV4_DEVCONF_LOG_MARTIANS" },
		{ 0xc, "IPV4_DEVCONF_TAG" },
		{ 0xd, "IPV4_DEVCONF_ARPFILTER" },
		{ 0xe, "IPV4_DEVCONF_MEDIUM_ID" },
		{ 0xf, "IPV4_DEVCONF_NOXFRM" },
		{ 0x10, "IPV4_DEVCONF_NOPOLICY" },
		{ 0x11, "IPV4_DEVCONF_FORCE_IGMP_VERSION" },
		{ 0x12, "IPV4_DEVCONF_ARP_ANNOUNCE" },
		{ 0x13, "IPV4_DEVCONF_ARP_IGNORE" },
		{ 0x14, "IPV4_DEVCONF_PROMOTE_SECONDARIES" },
		{ 0x15, "IPV4_DEVCONF_ARP_ACCEPT" },
		{ 0x16, "IPV4_DEVCONF_ARP_NOTIFY" },
		{ 0x17, "IPV4_DEVCONF_ACCEPT_LOCAL" },
		{ 0x18, "IPV4_DEVCONF_SRC_VMARK" },
		{ 0x19, "IPV4_DEVCONF_PROXY_ARP_PVLAN" },
		{ 0x1a, "IPV4_DEVCONF_ROUTE_LOCALNET" },
		{ 0x1b, "IPV4_DEVCONF_IGMPV2_UNSOLICITED_REPORT_INTERVAL" },
		{ 0x1c, "IPV4_DEVCONF_IGMPV3_UNSOLICITED_REPORT_INTERVAL" },
		{ 0x1d, "IPV4_DEVCONF_IGNORE_ROUTES_WITH_LINKDOWN" },
		{ 0x1e, "IPV4_DEVCONF_DROP_UNICAST_IN_L2_MULTICAST" },
		{ 0x1f, "IPV4_DEVCONF_DROP_GRATUITOUS_ARP" },
		{ 0x20, "IPV4_DEVCONF_BC_FORWARDING" },
		{ 0x21, "IPV4_DEVCONF_ARP_EVICT_NOCARRIER" },
	},
	.count = 33,
	.unknown = "IPV4_DEVCONF_???",
	.decimal = true,
};

const struct weir_constants weir_ipv6_settings = {
	WEIR_ENTRIES(48){
		{ 0x0, "DEVCONF_FORWARDING" },
		{ 0x1, "DEVCONF_HOPLIMIT" },
		{ 0x2, "DEVCONF_MTU6" },
		{ 0x3, "DEVCONF_ACCEPT_RA" },
		{ 0x4, "DEVCONF_ACCEPT_REDIRECTS" },
		{ 0x5, "DEVCONF_AUTOCONF" },
		{ 0x6, "DEVCONF_DAD_TRANSMITS" },
		{ 0x7, "DEVCONF_RTR_SOLICITS" },
		{ 0x8, "DEVCONF_RTR_SOLICIT_INTERVAL" },
		{ 0x9, "DEVCONF_RTR_SOLICIT_DELAY" },
		{ 0xa, "DEVCONF_USE_TEMPADDR" },
		{ 0xb, "DEVCONF_TEMP_VALID_LFT" },
		{ 0xc, "DEVCONF_TEMP_PREFERED_LFT" },
		{ 0xd, "DEVCONF_REGEN_MAX_RETRY" },
		{ 0xe, "DEVCONF_MAX_DESYNC_FACTOR" },
		{ 0xf, "DEVCONF_MAX_ADDRESSES" },
		{ 0x10, "DEVCONF_FORCE_MLD_VERSION" },
		{ 0x11, "DEVCONF_ACCEPT_RA_DEFRTR" },
		{ 0x12, "DEVCONF_ACCEPT_RA_PINFO" },
		{ 0x13, "DEVCONF_ACCEPT_RA_RTR_PREF" },
		{ 0x14, "DEVCONF_RTR_PROBE_INTERVAL" },
		{ 0x15, "DEVCONF_ACCEPT_RA_RT_INFO_MAX_PLEN" },
		{ 0x16, "DEVCONF_PROXY_NDP" },
		{ 0x17, "DEVCONF_OPTIMISTIC_DAD" },
		{ 0x18, "DEVCONF_ACCEPT_SOURCE_ROUTE" },
		{ 0x19, "DEVCONF_MC_FORWARDING" },
		{ 0x1a, "DEVCONF_DISABLE_IPV6" },
		{ 0x1b, "DEVCONF_ACCEPT_DAD" },
		{ 0x1c, "DEVCONF_FORCE_TLLAO" },
		{ 0x1d, "DEVCONF_NDISC_NOTIFY" },
		{ 0x1e, "DEVCONF_MLDV1_UNSOLICITED_REPORT_INTERVAL" },
		{ 0x1f, "DEVCONF_MLDV2_UNSOLICITED_REPORT_INTERVAL" },
		{ 0x20, "DEVCONF_SUPPRESS_FRAG_NDISC" },
		{ 0x21, "DEVCONF_ACCEPT_RA_FROM_LOCAL" },
		{ 0x22, "DEVCONF_USE_OPTIMISTIC" },
		{ 0x23, "DEVCONF_ACCEPT_RA_MTU" },
		{ 0x24, "DEVCONF_STABLE_SECRET" },
		{ 0x25, "DEVCONF_USE_OIF_ADDRS_ONLY" },
		{ 0x26, "DEVCONF_ACCEPT_RA_MIN_HOP_LIMIT" },
		{ 0x27, "DEVCONF_IGNORE_ROUTES_WITH_LINKDOWN" },
		{ 0x28, "DEVCONF_DROP_UNICAST_IN_L2_MULTICAST" },
		{ 0x29, "DEVCONF_DROP_UNSOLICITED_NA" },
		{ 0x2a, "DEVCONF_KEEP_ADDR_ON_DOWN" },
		{ 0x2b, "DEVCONF_RTR_SOLICIT_MAX_INTERVAL" },
		{ 0x2c, "DEVCONF_SEG6_ENABLED" },
		{ 0x2d, "DEVCONF_SEG6_REQUIRE_HMAC" },
		{ 0x2e, "DEVCONF_ENHANCED_DAD" },
		{ 0x2f, "DEVCONF_ADDR_GEN_MODE" },
		{ 0x30, "DEVCONF_DISABLE_POLICY" },
		{ 0x31, "DEVCONF_ACCEPT_RA_RT_INFO_MIN_PLEN" },
		{ 0x32, "DEVCONF_NDISC_TCLASS" },
		{ 0x33, "DEVCONF_RPL_SEG_ENABLED" },
		{ 0x34, "DEVCONF_RA_DEFRTR_METRIC" },
		{ 0x35, "DEVCONF_IOAM6_ENABLED" },
		{ 0x36, "DEVCONF_IOAM6_ID" },
		{ 0x37, "DEVCONF_IOAM6_ID_WIDE" },
		{ 0x38, "DEVCONF_NDISC_EVICT_NOCARRIER" },
		{ 0x39, "DEVCONF_ACCEPT_UNTRACKED_NA" },
		{ 0x3a, "DEVCONF_ACCEPT_RA_MIN_LFT" },
		{ 0x3b, "DEVCONF_FORCE_FORWARDING" },
	},
	.count = 60,
	.unknown = "DEVCONF_???",
	.decimal = true,
};

const struct weir_constants weir_ip_counters = {
	WEIR_ENTRIES(32){
		{ 0x0, "IPSTATS_MIB_NUM" },
		{ 0x1, "IPSTATS_MIB_INPKTS" },
		{ 0x2, "IPSTATS_MIB_INOCTETS" },
		{ 0x3, "IPSTATS_MIB_INDELIVERS" },
		{ 0x4, "IPSTATS_MIB_OUTFORWDATAGRAMS" },
		{ 0x6, "IPSTATS_MIB_OUTOCTETS" },
		{ 0x7, "IPSTATS_MIB_INHDRERRORS" },
		{ 0x8, "IPSTATS_MIB_INTOOBIGERRORS" },
		{ 0x9, "IPSTATS_MIB_INNOROUTES" },
		{ 0xa, "IPSTATS_MIB_INADDRERRORS" },
		{ 0xb, "IPSTATS_MIB_INUNKNOWNPROTOS" },
		{ 0xc, "IPSTATS_MIB_INTRUNCATEDPKTS" },
		{ 0xd, "IPSTATS_MIB_INDISCARDS" },
		{ 0xe, "IPSTATS_MIB_OUTDISCARDS" },
		{ 0xf, "IPSTATS_MIB_OUTNOROUTES" },
		{ 0x10, "IPSTATS_MIB_REASMTIMEOUT" },
		{ 0x11, "IPSTATS_MIB_REASMREQDS" },
		{ 0x12, "IPSTATS_MIB_REASMOKS" },
		{ 0x13, "IPSTATS_MIB_REASMFAILS" },
		{ 0x14, "IPSTATS_MIB_FRAGOKS" },
		{ 0x15, "IPSTATS_MIB_FRAGFAILS" },
		{ 0x16, "IPSTATS_MIB_FRAGCREATES" },
		{ 0x17, "IPSTATS_MIB_INMCASTPKTS" },
		{ 0x18, "IPSTATS_MIB_OUTMCASTPKTS" },
		{ 0x19, "IPSTATS_MIB_INBCASTPKTS" },
		{ 0x1a, "IPSTATS_MIB_OUTBCASTPKTS" },
		{ 0x1b, "IPSTATS_MIB_INMCASTOCTETS" },
		{ 0x1c, "IPSTATS_MIB_OUTMCASTOCTETS" },
		{ 0x1d, "IPSTATS_MIB_INBCASTOCTETS" },
		{ 0x1e, "IPSTATS_MIB_OUTBCASTOCTETS" },
		{ 0x1f, "IPSTATS_MIB_CSUMERRORS" },
		{ 0x20, "IPSTATS_MIB_NOECTPKTS" },
		{ 0x21, "IPSTATS_MIB_ECT1PKTS" },
		{ 0x22, "IPSTATS_MIB_ECT0PKTS" },
		{ 0x23, "IPSTATS_MIB_CEPKTS" },
		{ 0x24, "IPSTATS_MIB_REASM_OVERLAPS" },
		{ 0x5, "IPSTATS_MIB_OUTPKTS" },
	},
	.count = 37,
	.unknown = "IPSTATS_MIB_???",
	.decimal = true,
};

const struct weir_constants weir_icmp6_counters = {
	WEIR_ENTRIES(24){
		{ 0x0, "ICMP6_MIB_NUM" },
		{ 0x1, "ICMP6_MIB_INMSGS" },
		{ 0x2, "ICMP6_MIB_INERRORS" },
		{ 0x3, "ICMP6_MIB_OUTMSGS" },
		{ 0x4, "ICMP6_MIB_OUTERRORS" },
		{ 0x5, "ICMP6_MIB_CSUMERRORS" },
	},
	.count = 6,
	.unknown = "ICMP6_MIB_???",
	.decimal = true,
};

const struct weir_constants weir_bridge_attributes = {
	WEIR_ENTRIES(40){
		{ 0x0, "IFLA_BR_UNSPEC" },
		{ 0x1, "IFLA_BR_FORWARD_DELAY" },
		{ 0x2, "IFLA_BR_HELLO_TIME" },
		{ 0x3, "IFLA_BR_MAX_AGE" },
		{ 0x4, "IFLA_BR_AGEING_TIME" },
		{ 0x5, "IFLA_BR_STP_STATE" },
		{ 0x6, "IFLA_BR_PRIORITY" },
		{ 0x7, "IFLA_BR_VLAN_FILTERING" },
		{ 0x8, "IFLA_BR_VLAN_PROTOCOL" },
		{ 0x9, "IFLA_BR_GROUP_FWD_MASK" },
		{ 0xa, "IFLA_BR_ROOT_ID" },
		{ 0xb, "IFLA_BR_BRIDGE_ID" },
		{ 0xc, "IFLA_BR_ROOT_PORT" },
		{ 0xd, "IFLA_BR_ROOT_PATH_COST" },
		{ 0xe, "IFLA_BR_TOPOLOGY_CHANGE" },
		{ 0xf, "IFLA_BR_TOPOLOGY_CHANGE_DETECTED" },
		{ 0x10, "IFLA_BR_HELLO_TIMER" },
		{ 0x11, "IFLA_BR_TCN_TIMER" },
		{ 0x12, "IFLA_BR_TOPOLOGY_CHANGE_TIMER" },
		{ 0x13, "IFLA_BR_GC_TIMER" },
		{ 0x14, "IFLA_BR_GROUP_ADDR" },
		{ 0x15, "IFLA_BR_FDB_FLUSH" },
		{ 0x16, "IFLA_BR_MCAST_ROUTER" },
		{ 0x17, "IFLA_BR_MCAST_SNOOPING" },
		{ 0x18, "IFLA_BR_MCAST_QUERY_USE_IFADDR" },
		{ 0x19, "IFLA_BR_MCAST_QUERIER" },
		{ 0x1a, "IFLA_BR_MCAST_HASH_ELASTICITY" },
		{ 0x1b, "IFLA_BR_MCAST_HASH_MAX" },
		{ 0x1c, "IFLA_BR_MCAST_LAST_MEMBER_CNT" },
		{ 0x1d, "IFLA_BR_MCAST_STARTUP_QUERY_CNT" },
		{ 0x1e, "IFLA_BR_MCAST_LAST_MEMBER_INTVL" },
		{ 0x1f, "IFLA_BR_MCAST_MEMBERSHIP_INTVL" },
		{ 0x20, "IFLA_BR_MCAST_QUERIER_INTVL" },
		{ 0x21, "IFLA_BR_MCAST_QUERY_INTVL" },
		{ 0x22, "IFLA_BR_MCAST_QUERY_RESPONSE_INTVL" },
		{ 0x23, "IFLA_BR_MCAST_STARTUP_QUERY_INTVL" },
		{ 0x24, "IFLA_BR_NF_CALL_IPTABLES" },
		{ 0x25, "IFLA_BR_NF_CALL_IP6TABLES" },
		{ 0x26, "IFLA_BR_NF_CALL_ARPTABLES" },
		{ 0x27, "IFLA_BR_VLAN_DEFAULT_PVID" },
		{ 0x28, "IFLA_BR_PAD" },
		{ 0x29, "IFLA_BR_VLAN_STATS_ENABLED" },
		{ 0x2a, "IFLA_BR_MCAST_STATS_ENABLED" },
		{ 0x2b, "IFLA_BR_MCAST_IGMP_VERSION" },
		{ 0x2c, "IFLA_BR_MCAST_MLD_VERSION" },
		{ 0x2d, "IFLA_BR_VLAN_STATS_PER_PORT" },
		{ 0x2e, "IFLA_BR_MULTI_BOOLOPT" },
		{ 0x2f, "IFLA_BR_MCAST_QUERIER_STATE" },
		{ 0x30, "IFLA_BR_FDB_N_LEARNED" },
		{ 0x31, "IFLA_BR_FDB_MAX_LEARNED" },
	},
	.count = 50,
	.unknown = "IFLA_BR_???",
};

const struct weir_constants weir_bridge_options = {
	WEIR_ENTRIES(48){
		{ 0x1, "1<<BR_BOOLOPT_NO_LL_LEARN" },
		{ 0x2, "1<<BR_BOOLOPT_MCAST_VLAN_SNOOPING" },
		{ 0x4, "1<<BR_BOOLOPT_MST_ENABLE" },
		{ 0x8, "1<<BR_BOOLOPT_MDB_OFFLOAD_FAIL_NOTIFICATION" },
		{ 0x10, "1<<BR_BOOLOPT_FDB_LOCAL_VLAN_0" },
	},
	.count = 5,
	.unknown = "1<<BR_BOOLOPT_???",
};

const struct weir_constants weir_bridge_querier_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "BRIDGE_QUERIER_UNSPEC" },
		{ 0x1, "BRIDGE_QUERIER_IP_ADDRESS" },
		{ 0x2, "BRIDGE_QUERIER_IP_PORT" },
		{ 0x3, "BRIDGE_QUERIER_IP_OTHER_TIMER" },
		{ 0x4, "BRIDGE_QUERIER_PAD" },
		{ 0x5, "BRIDGE_QUERIER_IPV6_ADDRESS" },
		{ 0x6, "BRIDGE_QUERIER_IPV6_PORT" },
		{ 0x7, "BRIDGE_QUERIER_IPV6_OTHER_TIMER" },
	},
	.count = 8,
	.unknown = "BRIDGE_QUERIER_???",
};

const struct weir_constants weir_bridge_port_attributes = {
	WEIR_ENTRIES(40){
		{ 0x0, "IFLA_BRPORT_UNSPEC" },
		{ 0x1, "IFLA_BRPORT_STATE" },
		{ 0x2, "IFLA_BRPORT_PRIORITY" },
		{ 0x3, "IFLA_BRPORT_COST" },
		{ 0x4, "IFLA_BRPORT_MODE" },
		{ 0x5, "IFLA_BRPORT_GUARD" },
		{ 0x6, "IFLA_BRPORT_PROTECT" },
		{ 0x7, "IFLA_BRPORT_FAST_LEAVE" },
		{ 0x8, "IFLA_BRPORT_LEARNING" },
		{ 0x9, "IFLA_BRPORT_UNICAST_FLOOD" },
		{ 0xa, "IFLA_BRPORT_PROXYARP" },
		{ 0xb, "IFLA_BRPORT_LEARNING_SYNC" },
		{ 0xc, "IFLA_BRPORT_PROXYARP_WIFI" },
		{ 0xd, "IFLA_BRPORT_ROOT_ID" },
		{ 0xe, "IFLA_BRPORT_BRIDGE_ID" },
		{ 0xf, "IFLA_BRPORT_DESIGNATED_PORT" },
		{ 0x10, "IFLA_BRPORT_DESIGNATED_COST" },
		{ 0x11, "IFLA_BRPORT_ID" },
		{ 0x12, "IFLA_BRPORT_NO" },
		{ 0x13, "IFLA_BRPORT_TOPOLOGY_CHANGE_ACK" },
		{ 0x14, "IFLA_BRPORT_CONFIG_PENDING" },
		{ 0x15, "IFLA_BRPORT_MESSAGE_AGE_TIMER" },
		{ 0x16, "IFLA_BRPORT_FORWARD_DELAY_TIMER" },
		{ 0x17, "IFLA_BRPORT_HOLD_TIMER" },
		{ 0x18, "IFLA_BRPORT_FLUSH" },
		{ 0x19, "IFLA_BRPORT_MULTICAST_ROUTER" },
		{ 0x1a, "IFLA_BRPORT_PAD" },
		{ 0x1b, "IFLA_BRPORT_MCAST_FLOOD" },
		{ 0x1c, "IFLA_BRPORT_MCAST_TO_UCAST" },
		{ 0x1d, "IFLA_BRPORT_VLAN_TUNNEL" },
		{ 0x1e, "IFLA_BRPORT_BCAST_FLOOD" },
		{ 0x1f, "IFLA_BRPORT_GROUP_FWD_MASK" },
		{ 0x20, "IFLA_BRPORT_NEIGH_SUPPRESS" },
		{ 0x21, "IFLA_BRPORT_ISOLATED" },
		{ 0x22, "IFLA_BRPORT_BACKUP_PORT" },
		{ 0x23, "IFLA_BRPORT_MRP_RING_OPEN" },
		{ 0x24, "IFLA_BRPORT_MRP_IN_OPEN" },
		{ 0x25, "IFLA_BRPORT_MCAST_EHT_HOSTS_LIMIT" },
		{ 0x26, "IFLA_BRPORT_MCAST_EHT_HOSTS_CNT" },
		{ 0x27, "IFLA_BRPORT_LOCKED" },
		{ 0x28, "IFLA_BRPORT_MAB" },
		{ 0x29, "IFLA_BRPORT_MCAST_N_GROUPS" },
		{ 0x2a, "IFLA_BRPORT_MCAST_MAX_GROUPS" },
		{ 0x2b, "IFLA_BRPORT_NEIGH_VLAN_SUPPRESS" },
		{ 0x2c, "IFLA_BRPORT_BACKUP_NHID" },
		{ 0x2d, "IFLA_BRPORT_NEIGH_FORWARD_GRAT" },
	},
	.count = 46,
	.unknown = "IFLA_BRPORT_???",
};

const struct weir_constants weir_bridge_family_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_BRIDGE_FLAGS" },
		{ 0x1, "IFLA_BRIDGE_MODE" },
		{ 0x2, "IFLA_BRIDGE_VLAN_INFO" },
		{ 0x3, "IFLA_BRIDGE_VLAN_TUNNEL_INFO" },
		{ 0x4, "IFLA_BRIDGE_MRP" },
		{ 0x5, "IFLA_BRIDGE_CFM" },
		{ 0x6, "IFLA_BRIDGE_MST" },
	},
	.count = 7,
	.unknown = "IFLA_BRIDGE_???",
};

const struct weir_constants weir_bridge_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "BRIDGE_FLAGS_MASTER" },
		{ 0x2, "BRIDGE_FLAGS_SELF" },
	},
	.count = 2,
	.unknown = "BRIDGE_FLAGS_???",
};

const struct weir_constants weir_bridge_modes = {
	WEIR_ENTRIES(24){
		{ 0x0, "BRIDGE_MODE_VEB" },
		{ 0x1, "BRIDGE_MODE_VEPA" },
	},
	.count = 2,
	.unknown = "BRIDGE_MODE_???",
};

const struct weir_constants weir_bridge_vlan_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "BRIDGE_VLAN_INFO_MASTER" },
		{ 0x2, "BRIDGE_VLAN_INFO_PVID" },
		{ 0x4, "BRIDGE_VLAN_INFO_UNTAGGED" },
		{ 0x8, "BRIDGE_VLAN_INFO_RANGE_BEGIN" },
		{ 0x10, "BRIDGE_VLAN_INFO_RANGE_END" },
		{ 0x20, "BRIDGE_VLAN_INFO_BRENTRY" },
		{ 0x40, "BRIDGE_VLAN_INFO_ONLY_OPTS" },
	},
	.count = 7,
	.unknown = "BRIDGE_VLAN_INFO_???",
};

const struct weir_constants weir_bridge_tunnel_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_BRIDGE_VLAN_TUNNEL_UNSPEC" },
		{ 0x1, "IFLA_BRIDGE_VLAN_TUNNEL_ID" },
		{ 0x2, "IFLA_BRIDGE_VLAN_TUNNEL_VID" },
		{ 0x3, "IFLA_BRIDGE_VLAN_TUNNEL_FLAGS" },
	},
	.count = 4,
	.unknown = "IFLA_BRIDGE_VLAN_TUNNEL_???",
};

const struct weir_constants weir_tun_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "IFLA_TUN_UNSPEC" },
		{ 0x1, "IFLA_TUN_OWNER" },
		{ 0x2, "IFLA_TUN_GROUP" },
		{ 0x3, "IFLA_TUN_TYPE" },
		{ 0x4, "IFLA_TUN_PI" },
		{ 0x5, "IFLA_TUN_VNET_HDR" },
		{ 0x6, "IFLA_TUN_PERSIST" },
		{ 0x7, "IFLA_TUN_MULTI_QUEUE" },
		{ 0x8, "IFLA_TUN_NUM_QUEUES" },
		{ 0x9, "IFLA_TUN_NUM_DISABLED_QUEUES" },
	},
	.count = 10,
	.unknown = "IFLA_TUN_???",
};

const struct weir_constants weir_tun_types = {
	WEIR_ENTRIES(8){
		{ 0x1, "IFF_TUN" },
		{ 0x2, "IFF_TAP" },
	},
	.count = 2,
	.unknown = "IFF_???",
};
