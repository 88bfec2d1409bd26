/* The messages of NETLINK_ROUTE, and the attributes of all but links. */
#include <sys/socket.h>

#include <linux/rtnetlink.h>

#include "syscall/netlink/generated/route.h"

#include "syscall/net/printers.h"
#include "syscall/netlink/generated/link.h"
#include "syscall/netlink/printers.h"
#include "syscall/netlink/rows.h"

static void print_milliseconds(struct weir_decoder *decoder, const struct weir_value *value)
{
	const unsigned long long second = 1000;

	weir_emit_unsigned(decoder, value->name, value->number);
	if (value->number && decoder->emitter->style != WEIR_CONSTANTS_RAW)
		weir_emit_comment(decoder, "%llu.%03llu s", value->number / second,
				  value->number % second);
}

/* Of a cache report that is not about multicast. */
static void print_other_family(struct weir_decoder *decoder, const struct weir_value *value)
{
	bool is_named = weir_constant_find(&weir_address_families, value->number);

	weir_emit_enum(decoder, value->name,
		       is_named ? &weir_address_families : value->type->constants, value->number);
}

/* clang-format off */
#define IP(id) { id, ROLE(ADDRESS) }
#define RANGE(type) STRUCT({ "start", type }, { "end", type })

static const struct weir_type ifaddrmsg = {
	MEMBERS({ "ifa_family", FAMILY }, { "ifa_prefixlen", U8 },
		{ "ifa_flags", FLAGS8(address_flags) }, { "ifa_scope", ENUM8(route_scopes) },
		{ "ifa_index", INTERFACE })
};

static const struct weir_attribute_set address_set = { &weir_address_attributes, ATTRIBUTES(
	IP(UAPI_IFA_ADDRESS), IP(UAPI_IFA_LOCAL), IP(UAPI_IFA_BROADCAST), IP(UAPI_IFA_ANYCAST),
	IP(UAPI_IFA_MULTICAST), { UAPI_IFA_LABEL, TEXT },
	{ UAPI_IFA_CACHEINFO, STRUCT({ "ifa_prefered", UINT }, { "ifa_valid", UINT },
		{ "cstamp", UINT }, { "tstamp", UINT }) },
	{ UAPI_IFA_FLAGS, FLAGS(address_flags), ANY_LENGTH }, { UAPI_IFA_RT_PRIORITY, UINT },
	{ UAPI_IFA_TARGET_NETNSID, INT }) };

static const struct weir_attribute_set metric_set = { &weir_route_metrics, ATTRIBUTES(
	{ UAPI_RTAX_LOCK, UINT }, { UAPI_RTAX_MTU, UINT }, { UAPI_RTAX_WINDOW, UINT },
	{ UAPI_RTAX_RTT, UINT }, { UAPI_RTAX_RTTVAR, UINT }, { UAPI_RTAX_SSTHRESH, UINT },
	{ UAPI_RTAX_CWND, UINT }, { UAPI_RTAX_ADVMSS, UINT }, { UAPI_RTAX_REORDERING, UINT },
	{ UAPI_RTAX_HOPLIMIT, UINT }, { UAPI_RTAX_INITCWND, UINT }, { UAPI_RTAX_FEATURES, UINT },
	{ UAPI_RTAX_RTO_MIN, UINT }, { UAPI_RTAX_INITRWND, UINT }, { UAPI_RTAX_QUICKACK, UINT },
	{ UAPI_RTAX_CC_ALGO, TEXT }) };

static const struct weir_attribute_set route_set = { &weir_route_attributes, ATTRIBUTES(
	IP(UAPI_RTA_DST), IP(UAPI_RTA_SRC), IP(UAPI_RTA_GATEWAY), IP(UAPI_RTA_PREFSRC),
	IP(UAPI_RTA_NEWDST), { UAPI_RTA_IIF, INTERFACE }, { UAPI_RTA_OIF, INTERFACE },
	{ UAPI_RTA_PRIORITY, UINT }, { UAPI_RTA_METRICS, .nested = &metric_set },
	{ UAPI_RTA_MULTIPATH, STRUCT({ "rtnh_len", U16 }, { "rtnh_flags", FLAGS8(hop_flags) },
		{ "rtnh_hops", U8 }, { "rtnh_ifindex", INTERFACE }), &route_set, ROLE(HOPS) },
	{ UAPI_RTA_PROTOINFO, UINT }, { UAPI_RTA_FLOW, UINT },
	{ UAPI_RTA_CACHEINFO, STRUCT({ "rta_clntref", UINT }, { "rta_lastuse", UINT },
		{ "rta_expires", UINT }, { "rta_error", UINT }, { "rta_used", UINT },
		{ "rta_id", HEX32 }, { "rta_ts", UINT }, { "rta_tsage", UINT }) },
	{ UAPI_RTA_MP_ALGO, UINT }, { UAPI_RTA_TABLE, ENUM(route_tables), ANY_LENGTH }, { UAPI_RTA_MARK, UINT },
	{ UAPI_RTA_MFC_STATS, STRUCT({ "mfcs_packets", U64 }, { "mfcs_bytes", U64 },
		{ "mfcs_wrong_if", U64 }) },
	{ UAPI_RTA_VIA, OPAQUE(2, 2, weir_print_rtvia) }, { UAPI_RTA_PREF, U8 },
	{ UAPI_RTA_ENCAP_TYPE, ENUM16(encapsulations), ANY_LENGTH }, { UAPI_RTA_EXPIRES, U64 },
	{ UAPI_RTA_UID, UINT }, { UAPI_RTA_TTL_PROPAGATE, U8 }, { UAPI_RTA_IP_PROTO, U8 },
	{ UAPI_RTA_SPORT, U16 }, { UAPI_RTA_DPORT, U16 }, { UAPI_RTA_NH_ID, UINT },
	{ UAPI_RTA_FLOWLABEL, BIG(4) }) };

static const struct weir_attribute_set neighbour_set = { &weir_neighbour_attributes, ATTRIBUTES(
	IP(UAPI_NDA_DST), { UAPI_NDA_LLADDR, ROLE(HARDWARE) },
	{ UAPI_NDA_CACHEINFO, STRUCT({ "ndm_confirmed", UINT }, { "ndm_used", UINT },
		{ "ndm_updated", UINT }, { "ndm_refcnt", UINT }) },
	{ UAPI_NDA_PROBES, UINT }, { UAPI_NDA_VLAN, U16 }, { UAPI_NDA_PORT, BIG(2) },
	{ UAPI_NDA_VNI, UINT }, { UAPI_NDA_IFINDEX, INTERFACE }, { UAPI_NDA_MASTER, INTERFACE },
	{ UAPI_NDA_LINK_NETNSID, UINT }, { UAPI_NDA_SRC_VNI, UINT },
	{ UAPI_NDA_PROTOCOL, ENUM_OF(ip_protocols, BYTES(8)), ANY_WIDTH }, { UAPI_NDA_NH_ID, UINT },
	{ UAPI_NDA_FDB_EXT_ATTRS, NESTED(forwarding_attributes,
		{ UAPI_NFEA_ACTIVITY_NOTIFY, FLAGS8(forwarding_flags) }) },
	{ UAPI_NDA_FLAGS_EXT, FLAGS(neighbour_extra_flags) },
	{ UAPI_NDA_NDM_STATE_MASK, FLAGS16(neighbour_states) },
	{ UAPI_NDA_NDM_FLAGS_MASK, FLAGS8(neighbour_flags) }) };

static const struct weir_attribute_set neighbour_table_set = {
	&weir_neighbour_table_attributes, ATTRIBUTES(
	{ UAPI_NDTA_NAME, TEXT }, { UAPI_NDTA_THRESH1, UINT }, { UAPI_NDTA_THRESH2, UINT },
	{ UAPI_NDTA_THRESH3, UINT }, { UAPI_NDTA_GC_INTERVAL, U64 },
	{ UAPI_NDTA_CONFIG, STRUCT({ "ndtc_key_len", U16 }, { "ndtc_entry_size", U16 },
		{ "ndtc_entries", UINT }, { "ndtc_last_flush", UINT }, { "ndtc_last_rand", UINT },
		{ "ndtc_hash_rnd", UINT }, { "ndtc_hash_mask", PADDED_HEX(4) }, { "ndtc_hash_chain_gc", UINT },
		{ "ndtc_proxy_qlen", UINT }) },
	{ UAPI_NDTA_STATS, STRUCT({ "ndts_allocs", U64 }, { "ndts_destroys", U64 },
		{ "ndts_hash_grows", U64 }, { "ndts_res_failed", U64 }, { "ndts_lookups", U64 },
		{ "ndts_hits", U64 }, { "ndts_rcv_probes_mcast", U64 },
		{ "ndts_rcv_probes_ucast", U64 }, { "ndts_periodic_gc_runs", U64 },
		{ "ndts_forced_gc_runs", U64 }, { "ndts_table_fulls", U64 }), .least = 80 },
	{ UAPI_NDTA_PARMS, NESTED(neighbour_parameters,
		{ UAPI_NDTPA_IFINDEX, INTERFACE }, { UAPI_NDTPA_REFCNT, UINT },
		{ UAPI_NDTPA_REACHABLE_TIME, U64 }, { UAPI_NDTPA_BASE_REACHABLE_TIME, U64 },
		{ UAPI_NDTPA_RETRANS_TIME, U64 }, { UAPI_NDTPA_GC_STALETIME, U64 },
		{ UAPI_NDTPA_DELAY_PROBE_TIME, U64 }, { UAPI_NDTPA_QUEUE_LEN, UINT },
		{ UAPI_NDTPA_APP_PROBES, UINT }, { UAPI_NDTPA_UCAST_PROBES, UINT },
		{ UAPI_NDTPA_MCAST_PROBES, UINT }, { UAPI_NDTPA_ANYCAST_DELAY, U64 },
		{ UAPI_NDTPA_PROXY_DELAY, U64 }, { UAPI_NDTPA_PROXY_QLEN, UINT },
		{ UAPI_NDTPA_LOCKTIME, U64 }, { UAPI_NDTPA_QUEUE_LENBYTES, UINT },
		{ UAPI_NDTPA_MCAST_REPROBES, UINT }, { UAPI_NDTPA_INTERVAL_PROBE_TIME_MS, U64 }) }) };

static const struct weir_attribute_set rule_set = { &weir_rule_attributes, ATTRIBUTES(
	IP(UAPI_FRA_DST), IP(UAPI_FRA_SRC), { UAPI_FRA_IIFNAME, TEXT }, { UAPI_FRA_GOTO, UINT },
	{ UAPI_FRA_PRIORITY, UINT }, { UAPI_FRA_FWMARK, UINT }, { UAPI_FRA_FLOW, UINT },
	{ UAPI_FRA_TUN_ID, BIG(8) },
	{ UAPI_FRA_SUPPRESS_IFGROUP, UINT }, { UAPI_FRA_SUPPRESS_PREFIXLEN, UINT },
	{ UAPI_FRA_TABLE, ENUM(route_tables), ANY_LENGTH }, { UAPI_FRA_FWMASK, UINT }, { UAPI_FRA_OIFNAME, TEXT },
	{ UAPI_FRA_L3MDEV, U8 }, { UAPI_FRA_UID_RANGE, RANGE(UINT) },
	{ UAPI_FRA_PROTOCOL, ENUM8(route_protocols), ANY_LENGTH }, { UAPI_FRA_IP_PROTO, ENUM_OF(ip_protocols, BYTES(8)), ANY_WIDTH },
	{ UAPI_FRA_SPORT_RANGE, RANGE(U16) }, { UAPI_FRA_DPORT_RANGE, RANGE(U16) },
	{ UAPI_FRA_DSCP, U8 }, { UAPI_FRA_FLOWLABEL, BIG(4) }, { UAPI_FRA_FLOWLABEL_MASK, BIG(4) },
	{ UAPI_FRA_SPORT_MASK, HEX16 }, { UAPI_FRA_DPORT_MASK, HEX16 },
	{ UAPI_FRA_DSCP_MASK, HEX8 }) };

static const struct weir_type tcmsg = {
	MEMBERS({ "tcm_family", FAMILY }, { "tcm_ifindex", INTERFACE }, { "tcm_handle", UINT },
		{ "tcm_parent", UINT }, { "tcm_info", UINT })
};

#define TRANSFERRED { "bytes", U64 }, { "packets", UINT }

static const struct weir_attribute_set traffic_stats_set = { &weir_traffic_stats_attributes, ATTRIBUTES(
	{ UAPI_TCA_STATS_BASIC, TYPE(MEMBERS(TRANSFERRED), BYTES(12)) },
	{ UAPI_TCA_STATS_BASIC_HW, TYPE(MEMBERS(TRANSFERRED), BYTES(12)) },
	{ UAPI_TCA_STATS_RATE_EST, STRUCT({ "bps", UINT }, { "pps", UINT }) },
	{ UAPI_TCA_STATS_QUEUE, STRUCT({ "qlen", UINT }, { "backlog", UINT }, { "drops", UINT },
		{ "requeues", UINT }, { "overlimits", UINT }) },
	{ UAPI_TCA_STATS_RATE_EST64, STRUCT({ "bps", U64 }, { "pps", U64 }) },
	{ UAPI_TCA_STATS_PKT64, U64 }) };

static const struct weir_attribute_set action_set = { &weir_action_attributes, ATTRIBUTES(
	{ UAPI_TCA_ROOT_TAB, EACH(action_members,
		{ UAPI_TCA_ACT_KIND, TEXT }, { UAPI_TCA_ACT_INDEX, UINT },
		{ UAPI_TCA_ACT_STATS, .nested = &traffic_stats_set }, { UAPI_TCA_ACT_FLAGS, FLAGS(action_flags) },
		{ UAPI_TCA_ACT_HW_STATS, FLAGS(action_counters) },
		{ UAPI_TCA_ACT_USED_HW_STATS, FLAGS(action_counters) }, { UAPI_TCA_ACT_IN_HW_COUNT, UINT }) },
	{ UAPI_TCA_ROOT_FLAGS, FLAGS(action_dump_flags) }, { UAPI_TCA_ROOT_COUNT, UINT },
	{ UAPI_TCA_ROOT_TIME_DELTA, NUMBER(UNSIGNED, BYTES(8), PRINTER(print_milliseconds)), ANY_WIDTH },
	{ UAPI_TCA_ROOT_EXT_WARN_MSG, TEXT }) };

static const struct weir_attribute_set traffic_set = { &weir_traffic_attributes, ATTRIBUTES(
	{ UAPI_TCA_KIND, TEXT },
	{ UAPI_TCA_STATS, TYPE(MEMBERS(TRANSFERRED, { "drops", UINT }, { "overlimits", UINT },
		{ "bps", UINT }, { "pps", UINT }, { "qlen", UINT }, { "backlog", UINT }), BYTES(36)) },
	{ UAPI_TCA_RATE, STRUCT({ "interval", S8 }, { "ewma_log", U8 }) }, { UAPI_TCA_FCNT, UINT },
	{ UAPI_TCA_STATS2, .nested = &traffic_stats_set },
	{ UAPI_TCA_STAB, NESTED(traffic_size_attributes,
		{ UAPI_TCA_STAB_BASE, STRUCT({ "cell_log", U8 }, { "size_log", U8 },
			{ "cell_align", S16 }, { "overhead", INT }, { "linklayer", UINT },
			{ "mpu", UINT }, { "mtu", UINT }, { "tsize", UINT }) },
		{ UAPI_TCA_STAB_DATA, REPEATED(U16) }) },
	{ UAPI_TCA_CHAIN, UINT }, { UAPI_TCA_HW_OFFLOAD, U8 }, { UAPI_TCA_INGRESS_BLOCK, UINT },
	{ UAPI_TCA_EGRESS_BLOCK, UINT }, { UAPI_TCA_DUMP_FLAGS, UINT },
	{ UAPI_TCA_EXT_WARN_MSG, TEXT }) };

static const struct weir_attribute_set netconf_set = { &weir_netconf_attributes, ATTRIBUTES(
	{ UAPI_NETCONFA_IFINDEX, INTERFACE }, { UAPI_NETCONFA_FORWARDING, INT },
	{ UAPI_NETCONFA_RP_FILTER, INT }, { UAPI_NETCONFA_MC_FORWARDING, INT },
	{ UAPI_NETCONFA_PROXY_NEIGH, INT }, { UAPI_NETCONFA_IGNORE_ROUTES_WITH_LINKDOWN, INT },
	{ UAPI_NETCONFA_INPUT, INT }, { UAPI_NETCONFA_BC_FORWARDING, INT },
	{ UAPI_NETCONFA_FORCE_FORWARDING, INT }) };

static const struct weir_attribute_set nexthop_set = { &weir_nexthop_attributes, ATTRIBUTES(
	{ UAPI_NHA_ID, UINT },
	{ UAPI_NHA_GROUP, REPEATED(STRUCT({ "id", UINT }, { "weight", U8 }, { "weight_high", U8 },
		{ "resvd2", HEX16, NONZERO })) },
	{ UAPI_NHA_GROUP_TYPE, ENUM16(nexthop_group_types) }, { UAPI_NHA_BLACKHOLE, UINT },
	{ UAPI_NHA_OIF, INTERFACE }, IP(UAPI_NHA_GATEWAY),
	{ UAPI_NHA_ENCAP_TYPE, ENUM16(encapsulations), ANY_LENGTH }, { UAPI_NHA_GROUPS, UINT },
	{ UAPI_NHA_MASTER, INTERFACE }, { UAPI_NHA_FDB, UINT },
	{ UAPI_NHA_RES_GROUP, NESTED(resilient_groups,
		{ UAPI_NHA_RES_GROUP_BUCKETS, U16 }, { UAPI_NHA_RES_GROUP_IDLE_TIMER, TICKS },
		{ UAPI_NHA_RES_GROUP_UNBALANCED_TIMER, TICKS }, { UAPI_NHA_RES_GROUP_UNBALANCED_TIME, TICKS }) },
	{ UAPI_NHA_RES_BUCKET, NESTED(resilient_buckets,
		{ UAPI_NHA_RES_BUCKET_INDEX, U16 }, { UAPI_NHA_RES_BUCKET_IDLE_TIME, TICKS },
		{ UAPI_NHA_RES_BUCKET_NH_ID, UINT }) }) };

static const struct weir_attribute_set ipv4_report_set = { &weir_ipv4_report_attributes, ATTRIBUTES(
	{ UAPI_IPMRA_CREPORT_MSGTYPE, ENUM8(ipv4_reports) }, { UAPI_IPMRA_CREPORT_VIF_ID, UINT },
	{ UAPI_IPMRA_CREPORT_SRC_ADDR, BARE_IPV4 }, { UAPI_IPMRA_CREPORT_DST_ADDR, BARE_IPV4 },
	{ UAPI_IPMRA_CREPORT_TABLE, UINT }) };

static const struct weir_attribute_set ipv6_report_set = { &weir_ipv6_report_attributes, ATTRIBUTES(
	{ UAPI_IP6MRA_CREPORT_MSGTYPE, ENUM8(ipv6_reports) }, { UAPI_IP6MRA_CREPORT_MIF_ID, UINT },
	{ UAPI_IP6MRA_CREPORT_SRC_ADDR, BARE_IPV6 }, { UAPI_IP6MRA_CREPORT_DST_ADDR, BARE_IPV6 }) };

#define CACHE_REPORT UAPI_RTM_NEWCACHEREPORT, UAPI_RTM_NEWCACHEREPORT, STRUCT({ "rtgen_family", ENUM8(report_families) })
#define NAMES_ONLY(names) &(const struct weir_attribute_set){ &weir_##names }

static const struct weir_type ifinfomsg = {
	MEMBERS({ "ifi_family", FAMILY }, { "ifi_type", ENUM16(hardware_types) },
		{ "ifi_index", INTERFACE }, { "ifi_flags", FLAGS(interface_flags) }, { "ifi_change", HEX32 })
};

const struct weir_netlink_body weir_route_bodies[] = {
	{ UAPI_RTM_NEWLINK, UAPI_RTM_SETLINK, &ifinfomsg, &weir_link_set },
	{ UAPI_RTM_GETNEIGH, UAPI_RTM_GETNEIGH, &ifinfomsg, &weir_link_set, UAPI_AF_BRIDGE },
	{ UAPI_RTM_NEWADDR, UAPI_RTM_GETADDR, &ifaddrmsg, &address_set },
	{ UAPI_RTM_NEWMULTICAST, UAPI_RTM_GETANYCAST, &ifaddrmsg, &address_set },
	{ UAPI_RTM_NEWROUTE, UAPI_RTM_GETROUTE,
	  STRUCT({ "rtm_family", FAMILY }, { "rtm_dst_len", U8 }, { "rtm_src_len", U8 },
		 { "rtm_tos", FLAGS8(service_types) }, { "rtm_table", ENUM8(route_tables) },
		 { "rtm_protocol", ENUM8(route_protocols) }, { "rtm_scope", ENUM8(route_scopes) },
		 { "rtm_type", ENUM8(route_types) }, { "rtm_flags", FLAGS(route_flags) }), &route_set },
	{ UAPI_RTM_NEWNEIGH, UAPI_RTM_GETNEIGH,
	  STRUCT({ "ndm_family", FAMILY }, { "ndm_ifindex", INTERFACE },
		 { "ndm_state", FLAGS16(neighbour_states) }, { "ndm_flags", FLAGS8(neighbour_flags) },
		 { "ndm_type", ENUM8(route_types) }), &neighbour_set },
	{ UAPI_RTM_NEWRULE, UAPI_RTM_GETRULE,
	  STRUCT({ "family", FAMILY }, { "dst_len", U8 }, { "src_len", U8 },
		 { "tos", FLAGS8(service_types) }, { "table", ENUM8(rule_tables) }, PADDING(2),
		 { "action", ENUM8(rule_actions) }, { "flags", FLAGS(rule_flags) }), &rule_set },
	{ UAPI_RTM_NEWQDISC, UAPI_RTM_GETTFILTER, &tcmsg, &traffic_set },
	{ UAPI_RTM_NEWCHAIN, UAPI_RTM_GETCHAIN, &tcmsg, &traffic_set },
	{ UAPI_RTM_NEWACTION, UAPI_RTM_GETACTION, STRUCT({ "tca_family", FAMILY }),
	  &action_set },
	{ UAPI_RTM_NEWNEIGHTBL, UAPI_RTM_SETNEIGHTBL, STRUCT({ "ndtm_family", FAMILY }),
	  &neighbour_table_set },
	{ UAPI_RTM_NEWADDRLABEL, UAPI_RTM_GETADDRLABEL,
	  STRUCT({ "ifal_family", FAMILY }, PADDING(1), { "ifal_prefixlen", U8 }, { "ifal_flags", U8 },
		 { "ifal_index", INTERFACE }, { "ifal_seq", UINT }),
	  SET(label_attributes, IP(UAPI_IFAL_ADDRESS), { UAPI_IFAL_LABEL, UINT }) },
	{ UAPI_RTM_NEWNETCONF, UAPI_RTM_GETNETCONF, STRUCT({ "ncm_family", FAMILY }), &netconf_set },
	{ UAPI_RTM_NEWMDB, UAPI_RTM_GETMDB, STRUCT({ "family", FAMILY }, { "ifindex", INTERFACE }),
	  &weir_multicast_set },
	{ UAPI_RTM_NEWNSID, UAPI_RTM_GETNSID, STRUCT({ "rtgen_family", FAMILY }),
	  SET(namespace_attributes, { UAPI_NETNSA_NSID, INT }, { UAPI_NETNSA_PID, UINT },
		{ UAPI_NETNSA_FD, INT }, { UAPI_NETNSA_TARGET_NSID, INT },
		{ UAPI_NETNSA_CURRENT_NSID, INT }) },
	{ UAPI_RTM_NEWSTATS, UAPI_RTM_GETSTATS,
	  STRUCT({ "family", FAMILY }, { "pad1", HEX8, NONZERO }, { "pad2", HEX16, NONZERO },
		 { "ifindex", INTERFACE }, { "filter_mask", FLAGS(statistics_filters) }),
	  &weir_statistics_set },
	{ UAPI_RTM_GETDCB, UAPI_RTM_SETDCB,
	  STRUCT({ "dcb_family", FAMILY }, { "cmd", ENUM8(dcb_commands) }, PADDING(2)),
	  NAMES_ONLY(dcb_attributes) },
	{ CACHE_REPORT, &ipv4_report_set, RTNL_FAMILY_IPMR },
	{ CACHE_REPORT, &ipv6_report_set, RTNL_FAMILY_IP6MR },
	{ UAPI_RTM_NEWCACHEREPORT, UAPI_RTM_NEWCACHEREPORT,
	  STRUCT({ "rtgen_family", ENUM_OF(report_families, BYTES(1), PRINTER(print_other_family)) }) },
	{ UAPI_RTM_NEWNEXTHOP, UAPI_RTM_GETNEXTHOP,
	  STRUCT({ "nh_family", FAMILY }, { "nh_scope", ENUM8(route_scopes) },
		 { "nh_protocol", ENUM8(route_protocols) }, { "resvd", HEX8, NONZERO },
		 { "nh_flags", FLAGS(hop_flags) }), &nexthop_set },
	{ 0 },
};
/* clang-format on */
