/* Generated from route.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_address_flags;
extern const struct weir_constants weir_address_attributes;
#define UAPI_IFA_UNSPEC 0x0
#define UAPI_IFA_ADDRESS 0x1
#define UAPI_IFA_LOCAL 0x2
#define UAPI_IFA_LABEL 0x3
#define UAPI_IFA_BROADCAST 0x4
#define UAPI_IFA_ANYCAST 0x5
#define UAPI_IFA_CACHEINFO 0x6
#define UAPI_IFA_MULTICAST 0x7
#define UAPI_IFA_FLAGS 0x8
#define UAPI_IFA_RT_PRIORITY 0x9
#define UAPI_IFA_TARGET_NETNSID 0xa
#define UAPI_IFA_PROTO 0xb
extern const struct weir_constants weir_route_scopes;
extern const struct weir_constants weir_route_tables;
extern const struct weir_constants weir_rule_tables;
extern const struct weir_constants weir_route_protocols;
extern const struct weir_constants weir_route_types;
extern const struct weir_constants weir_route_flags;
extern const struct weir_constants weir_service_types;
extern const struct weir_constants weir_route_attributes;
#define UAPI_RTA_UNSPEC 0x0
#define UAPI_RTA_DST 0x1
#define UAPI_RTA_SRC 0x2
#define UAPI_RTA_IIF 0x3
#define UAPI_RTA_OIF 0x4
#define UAPI_RTA_GATEWAY 0x5
#define UAPI_RTA_PRIORITY 0x6
#define UAPI_RTA_PREFSRC 0x7
#define UAPI_RTA_METRICS 0x8
#define UAPI_RTA_MULTIPATH 0x9
#define UAPI_RTA_PROTOINFO 0xa
#define UAPI_RTA_FLOW 0xb
#define UAPI_RTA_CACHEINFO 0xc
#define UAPI_RTA_SESSION 0xd
#define UAPI_RTA_MP_ALGO 0xe
#define UAPI_RTA_TABLE 0xf
#define UAPI_RTA_MARK 0x10
#define UAPI_RTA_MFC_STATS 0x11
#define UAPI_RTA_VIA 0x12
#define UAPI_RTA_NEWDST 0x13
#define UAPI_RTA_PREF 0x14
#define UAPI_RTA_ENCAP_TYPE 0x15
#define UAPI_RTA_ENCAP 0x16
#define UAPI_RTA_EXPIRES 0x17
#define UAPI_RTA_PAD 0x18
#define UAPI_RTA_UID 0x19
#define UAPI_RTA_TTL_PROPAGATE 0x1a
#define UAPI_RTA_IP_PROTO 0x1b
#define UAPI_RTA_SPORT 0x1c
#define UAPI_RTA_DPORT 0x1d
#define UAPI_RTA_NH_ID 0x1e
#define UAPI_RTA_FLOWLABEL 0x1f
extern const struct weir_constants weir_route_metrics;
#define UAPI_RTAX_UNSPEC 0x0
#define UAPI_RTAX_LOCK 0x1
#define UAPI_RTAX_MTU 0x2
#define UAPI_RTAX_WINDOW 0x3
#define UAPI_RTAX_RTT 0x4
#define UAPI_RTAX_RTTVAR 0x5
#define UAPI_RTAX_SSTHRESH 0x6
#define UAPI_RTAX_CWND 0x7
#define UAPI_RTAX_ADVMSS 0x8
#define UAPI_RTAX_REORDERING 0x9
#define UAPI_RTAX_HOPLIMIT 0xa
#define UAPI_RTAX_INITCWND 0xb
#define UAPI_RTAX_FEATURES 0xc
#define UAPI_RTAX_RTO_MIN 0xd
#define UAPI_RTAX_INITRWND 0xe
#define UAPI_RTAX_QUICKACK 0xf
#define UAPI_RTAX_CC_ALGO 0x10
#define UAPI_RTAX_FASTOPEN_NO_COOKIE 0x11
extern const struct weir_constants weir_report_families;
extern const struct weir_constants weir_hop_flags;
extern const struct weir_constants weir_encapsulations;
extern const struct weir_constants weir_neighbour_states;
extern const struct weir_constants weir_neighbour_flags;
extern const struct weir_constants weir_neighbour_extra_flags;
extern const struct weir_constants weir_neighbour_attributes;
#define UAPI_NDA_UNSPEC 0x0
#define UAPI_NDA_DST 0x1
#define UAPI_NDA_LLADDR 0x2
#define UAPI_NDA_CACHEINFO 0x3
#define UAPI_NDA_PROBES 0x4
#define UAPI_NDA_VLAN 0x5
#define UAPI_NDA_PORT 0x6
#define UAPI_NDA_VNI 0x7
#define UAPI_NDA_IFINDEX 0x8
#define UAPI_NDA_MASTER 0x9
#define UAPI_NDA_LINK_NETNSID 0xa
#define UAPI_NDA_SRC_VNI 0xb
#define UAPI_NDA_PROTOCOL 0xc
#define UAPI_NDA_NH_ID 0xd
#define UAPI_NDA_FDB_EXT_ATTRS 0xe
#define UAPI_NDA_FLAGS_EXT 0xf
#define UAPI_NDA_NDM_STATE_MASK 0x10
#define UAPI_NDA_NDM_FLAGS_MASK 0x11
extern const struct weir_constants weir_forwarding_attributes;
#define UAPI_NFEA_UNSPEC 0x0
#define UAPI_NFEA_ACTIVITY_NOTIFY 0x1
#define UAPI_NFEA_DONT_REFRESH 0x2
extern const struct weir_constants weir_forwarding_flags;
extern const struct weir_constants weir_neighbour_table_attributes;
#define UAPI_NDTA_UNSPEC 0x0
#define UAPI_NDTA_NAME 0x1
#define UAPI_NDTA_THRESH1 0x2
#define UAPI_NDTA_THRESH2 0x3
#define UAPI_NDTA_THRESH3 0x4
#define UAPI_NDTA_CONFIG 0x5
#define UAPI_NDTA_PARMS 0x6
#define UAPI_NDTA_STATS 0x7
#define UAPI_NDTA_GC_INTERVAL 0x8
#define UAPI_NDTA_PAD 0x9
extern const struct weir_constants weir_neighbour_parameters;
#define UAPI_NDTPA_UNSPEC 0x0
#define UAPI_NDTPA_IFINDEX 0x1
#define UAPI_NDTPA_REFCNT 0x2
#define UAPI_NDTPA_REACHABLE_TIME 0x3
#define UAPI_NDTPA_BASE_REACHABLE_TIME 0x4
#define UAPI_NDTPA_RETRANS_TIME 0x5
#define UAPI_NDTPA_GC_STALETIME 0x6
#define UAPI_NDTPA_DELAY_PROBE_TIME 0x7
#define UAPI_NDTPA_QUEUE_LEN 0x8
#define UAPI_NDTPA_APP_PROBES 0x9
#define UAPI_NDTPA_UCAST_PROBES 0xa
#define UAPI_NDTPA_MCAST_PROBES 0xb
#define UAPI_NDTPA_ANYCAST_DELAY 0xc
#define UAPI_NDTPA_PROXY_DELAY 0xd
#define UAPI_NDTPA_PROXY_QLEN 0xe
#define UAPI_NDTPA_LOCKTIME 0xf
#define UAPI_NDTPA_QUEUE_LENBYTES 0x10
#define UAPI_NDTPA_MCAST_REPROBES 0x11
#define UAPI_NDTPA_PAD 0x12
#define UAPI_NDTPA_INTERVAL_PROBE_TIME_MS 0x13
extern const struct weir_constants weir_rule_actions;
extern const struct weir_constants weir_rule_flags;
extern const struct weir_constants weir_rule_attributes;
#define UAPI_FRA_UNSPEC 0x0
#define UAPI_FRA_DST 0x1
#define UAPI_FRA_SRC 0x2
#define UAPI_FRA_IIFNAME 0x3
#define UAPI_FRA_GOTO 0x4
#define UAPI_FRA_UNUSED2 0x5
#define UAPI_FRA_PRIORITY 0x6
#define UAPI_FRA_UNUSED3 0x7
#define UAPI_FRA_UNUSED4 0x8
#define UAPI_FRA_UNUSED5 0x9
#define UAPI_FRA_FWMARK 0xa
#define UAPI_FRA_FLOW 0xb
#define UAPI_FRA_TUN_ID 0xc
#define UAPI_FRA_SUPPRESS_IFGROUP 0xd
#define UAPI_FRA_SUPPRESS_PREFIXLEN 0xe
#define UAPI_FRA_TABLE 0xf
#define UAPI_FRA_FWMASK 0x10
#define UAPI_FRA_OIFNAME 0x11
#define UAPI_FRA_PAD 0x12
#define UAPI_FRA_L3MDEV 0x13
#define UAPI_FRA_UID_RANGE 0x14
#define UAPI_FRA_PROTOCOL 0x15
#define UAPI_FRA_IP_PROTO 0x16
#define UAPI_FRA_SPORT_RANGE 0x17
#define UAPI_FRA_DPORT_RANGE 0x18
#define UAPI_FRA_DSCP 0x19
#define UAPI_FRA_FLOWLABEL 0x1a
#define UAPI_FRA_FLOWLABEL_MASK 0x1b
#define UAPI_FRA_SPORT_MASK 0x1c
#define UAPI_FRA_DPORT_MASK 0x1d
#define UAPI_FRA_DSCP_MASK 0x1e
extern const struct weir_constants weir_label_attributes;
#define UAPI_IFAL_ADDRESS 0x1
#define UAPI_IFAL_LABEL 0x2
extern const struct weir_constants weir_netconf_attributes;
#define UAPI_NETCONFA_UNSPEC 0x0
#define UAPI_NETCONFA_IFINDEX 0x1
#define UAPI_NETCONFA_FORWARDING 0x2
#define UAPI_NETCONFA_RP_FILTER 0x3
#define UAPI_NETCONFA_MC_FORWARDING 0x4
#define UAPI_NETCONFA_PROXY_NEIGH 0x5
#define UAPI_NETCONFA_IGNORE_ROUTES_WITH_LINKDOWN 0x6
#define UAPI_NETCONFA_INPUT 0x7
#define UAPI_NETCONFA_BC_FORWARDING 0x8
#define UAPI_NETCONFA_FORCE_FORWARDING 0x9
extern const struct weir_constants weir_namespace_attributes;
#define UAPI_NETNSA_NONE 0x0
#define UAPI_NETNSA_NSID 0x1
#define UAPI_NETNSA_PID 0x2
#define UAPI_NETNSA_FD 0x3
#define UAPI_NETNSA_TARGET_NSID 0x4
#define UAPI_NETNSA_CURRENT_NSID 0x5
extern const struct weir_constants weir_nexthop_attributes;
#define UAPI_NHA_UNSPEC 0x0
#define UAPI_NHA_ID 0x1
#define UAPI_NHA_GROUP 0x2
#define UAPI_NHA_GROUP_TYPE 0x3
#define UAPI_NHA_BLACKHOLE 0x4
#define UAPI_NHA_OIF 0x5
#define UAPI_NHA_GATEWAY 0x6
#define UAPI_NHA_ENCAP_TYPE 0x7
#define UAPI_NHA_ENCAP 0x8
#define UAPI_NHA_GROUPS 0x9
#define UAPI_NHA_MASTER 0xa
#define UAPI_NHA_FDB 0xb
#define UAPI_NHA_RES_GROUP 0xc
#define UAPI_NHA_RES_BUCKET 0xd
#define UAPI_NHA_OP_FLAGS 0xe
#define UAPI_NHA_GROUP_STATS 0xf
#define UAPI_NHA_HW_STATS_ENABLE 0x10
#define UAPI_NHA_HW_STATS_USED 0x11
extern const struct weir_constants weir_nexthop_group_types;
extern const struct weir_constants weir_traffic_attributes;
#define UAPI_TCA_UNSPEC 0x0
#define UAPI_TCA_KIND 0x1
#define UAPI_TCA_OPTIONS 0x2
#define UAPI_TCA_STATS 0x3
#define UAPI_TCA_XSTATS 0x4
#define UAPI_TCA_RATE 0x5
#define UAPI_TCA_FCNT 0x6
#define UAPI_TCA_STATS2 0x7
#define UAPI_TCA_STAB 0x8
#define UAPI_TCA_PAD 0x9
#define UAPI_TCA_DUMP_INVISIBLE 0xa
#define UAPI_TCA_CHAIN 0xb
#define UAPI_TCA_HW_OFFLOAD 0xc
#define UAPI_TCA_INGRESS_BLOCK 0xd
#define UAPI_TCA_EGRESS_BLOCK 0xe
#define UAPI_TCA_DUMP_FLAGS 0xf
#define UAPI_TCA_EXT_WARN_MSG 0x10
extern const struct weir_constants weir_traffic_stats_attributes;
#define UAPI_TCA_STATS_UNSPEC 0x0
#define UAPI_TCA_STATS_BASIC 0x1
#define UAPI_TCA_STATS_RATE_EST 0x2
#define UAPI_TCA_STATS_QUEUE 0x3
#define UAPI_TCA_STATS_APP 0x4
#define UAPI_TCA_STATS_RATE_EST64 0x5
#define UAPI_TCA_STATS_PAD 0x6
#define UAPI_TCA_STATS_BASIC_HW 0x7
#define UAPI_TCA_STATS_PKT64 0x8
extern const struct weir_constants weir_traffic_size_attributes;
#define UAPI_TCA_STAB_UNSPEC 0x0
#define UAPI_TCA_STAB_BASE 0x1
#define UAPI_TCA_STAB_DATA 0x2
extern const struct weir_constants weir_action_dump_flags;
extern const struct weir_constants weir_action_attributes;
#define UAPI_TCA_ROOT_UNSPEC 0x0
#define UAPI_TCA_ROOT_TAB 0x1
#define UAPI_TCA_ROOT_FLAGS 0x2
#define UAPI_TCA_ROOT_COUNT 0x3
#define UAPI_TCA_ROOT_TIME_DELTA 0x4
#define UAPI_TCA_ROOT_EXT_WARN_MSG 0x5
extern const struct weir_constants weir_statistics_attributes;
#define UAPI_IFLA_STATS_UNSPEC 0x0
#define UAPI_IFLA_STATS_LINK_64 0x1
#define UAPI_IFLA_STATS_LINK_XSTATS 0x2
#define UAPI_IFLA_STATS_LINK_XSTATS_SLAVE 0x3
#define UAPI_IFLA_STATS_LINK_OFFLOAD_XSTATS 0x4
#define UAPI_IFLA_STATS_AF_SPEC 0x5
extern const struct weir_constants weir_statistics_filters;
extern const struct weir_constants weir_multicast_attributes;
#define UAPI_MDBA_UNSPEC 0x0
#define UAPI_MDBA_MDB 0x1
#define UAPI_MDBA_ROUTER 0x2
extern const struct weir_constants weir_multicast_lists;
#define UAPI_MDBA_MDB_UNSPEC 0x0
#define UAPI_MDBA_MDB_ENTRY 0x1
extern const struct weir_constants weir_multicast_entries;
#define UAPI_MDBA_MDB_ENTRY_UNSPEC 0x0
#define UAPI_MDBA_MDB_ENTRY_INFO 0x1
extern const struct weir_constants weir_multicast_entry_attributes;
#define UAPI_MDBA_MDB_EATTR_UNSPEC 0x0
#define UAPI_MDBA_MDB_EATTR_TIMER 0x1
#define UAPI_MDBA_MDB_EATTR_SRC_LIST 0x2
#define UAPI_MDBA_MDB_EATTR_GROUP_MODE 0x3
#define UAPI_MDBA_MDB_EATTR_SOURCE 0x4
#define UAPI_MDBA_MDB_EATTR_RTPROT 0x5
extern const struct weir_constants weir_multicast_states;
extern const struct weir_constants weir_multicast_flags;
extern const struct weir_constants weir_multicast_routers;
#define UAPI_MDBA_ROUTER_UNSPEC 0x0
#define UAPI_MDBA_ROUTER_PORT 0x1
extern const struct weir_constants weir_multicast_router_attributes;
#define UAPI_MDBA_ROUTER_PATTR_UNSPEC 0x0
#define UAPI_MDBA_ROUTER_PATTR_TIMER 0x1
#define UAPI_MDBA_ROUTER_PATTR_TYPE 0x2
#define UAPI_MDBA_ROUTER_PATTR_INET_TIMER 0x3
#define UAPI_MDBA_ROUTER_PATTR_INET6_TIMER 0x4
extern const struct weir_constants weir_multicast_router_types;
extern const struct weir_constants weir_multicast_directions;
extern const struct weir_constants weir_bridge_statistics;
#define UAPI_BRIDGE_XSTATS_UNSPEC 0x0
#define UAPI_BRIDGE_XSTATS_VLAN 0x1
#define UAPI_BRIDGE_XSTATS_MCAST 0x2
#define UAPI_BRIDGE_XSTATS_PAD 0x3
#define UAPI_BRIDGE_XSTATS_STP 0x4
extern const struct weir_constants weir_link_statistics;
#define UAPI_LINK_XSTATS_TYPE_UNSPEC 0x0
#define UAPI_LINK_XSTATS_TYPE_BRIDGE 0x1
#define UAPI_LINK_XSTATS_TYPE_BOND 0x2
extern const struct weir_constants weir_bond_statistics;
#define UAPI_BOND_XSTATS_UNSPEC 0x0
#define UAPI_BOND_XSTATS_3AD 0x1
extern const struct weir_constants weir_bond_counters;
#define UAPI_BOND_3AD_STAT_LACPDU_RX 0x0
#define UAPI_BOND_3AD_STAT_LACPDU_TX 0x1
#define UAPI_BOND_3AD_STAT_LACPDU_UNKNOWN_RX 0x2
#define UAPI_BOND_3AD_STAT_LACPDU_ILLEGAL_RX 0x3
#define UAPI_BOND_3AD_STAT_MARKER_RX 0x4
#define UAPI_BOND_3AD_STAT_MARKER_TX 0x5
#define UAPI_BOND_3AD_STAT_MARKER_RESP_RX 0x6
#define UAPI_BOND_3AD_STAT_MARKER_RESP_TX 0x7
#define UAPI_BOND_3AD_STAT_MARKER_UNKNOWN_RX 0x8
#define UAPI_BOND_3AD_STAT_PAD 0x9
extern const struct weir_constants weir_offload_statistics;
#define UAPI_IFLA_OFFLOAD_XSTATS_UNSPEC 0x0
#define UAPI_IFLA_OFFLOAD_XSTATS_CPU_HIT 0x1
extern const struct weir_constants weir_mpls_statistics;
#define UAPI_MPLS_STATS_UNSPEC 0x0
#define UAPI_MPLS_STATS_LINK 0x1
extern const struct weir_constants weir_dcb_commands;
extern const struct weir_constants weir_dcb_attributes;
extern const struct weir_constants weir_action_members;
#define UAPI_TCA_ACT_UNSPEC 0x0
#define UAPI_TCA_ACT_KIND 0x1
#define UAPI_TCA_ACT_OPTIONS 0x2
#define UAPI_TCA_ACT_INDEX 0x3
#define UAPI_TCA_ACT_STATS 0x4
#define UAPI_TCA_ACT_PAD 0x5
#define UAPI_TCA_ACT_COOKIE 0x6
#define UAPI_TCA_ACT_FLAGS 0x7
#define UAPI_TCA_ACT_HW_STATS 0x8
#define UAPI_TCA_ACT_USED_HW_STATS 0x9
#define UAPI_TCA_ACT_IN_HW_COUNT 0xa
extern const struct weir_constants weir_action_flags;
extern const struct weir_constants weir_action_counters;
extern const struct weir_constants weir_resilient_groups;
#define UAPI_NHA_RES_GROUP_PAD 0x0
#define UAPI_NHA_RES_GROUP_BUCKETS 0x1
#define UAPI_NHA_RES_GROUP_IDLE_TIMER 0x2
#define UAPI_NHA_RES_GROUP_UNBALANCED_TIMER 0x3
#define UAPI_NHA_RES_GROUP_UNBALANCED_TIME 0x4
extern const struct weir_constants weir_resilient_buckets;
#define UAPI_NHA_RES_BUCKET_PAD 0x0
#define UAPI_NHA_RES_BUCKET_INDEX 0x1
#define UAPI_NHA_RES_BUCKET_IDLE_TIME 0x2
#define UAPI_NHA_RES_BUCKET_NH_ID 0x3
extern const struct weir_constants weir_ipv4_report_attributes;
#define UAPI_IPMRA_CREPORT_UNSPEC 0x0
#define UAPI_IPMRA_CREPORT_MSGTYPE 0x1
#define UAPI_IPMRA_CREPORT_VIF_ID 0x2
#define UAPI_IPMRA_CREPORT_SRC_ADDR 0x3
#define UAPI_IPMRA_CREPORT_DST_ADDR 0x4
#define UAPI_IPMRA_CREPORT_PKT 0x5
#define UAPI_IPMRA_CREPORT_TABLE 0x6
extern const struct weir_constants weir_ipv4_reports;
extern const struct weir_constants weir_ipv6_report_attributes;
#define UAPI_IP6MRA_CREPORT_UNSPEC 0x0
#define UAPI_IP6MRA_CREPORT_MSGTYPE 0x1
#define UAPI_IP6MRA_CREPORT_MIF_ID 0x2
#define UAPI_IP6MRA_CREPORT_SRC_ADDR 0x3
#define UAPI_IP6MRA_CREPORT_DST_ADDR 0x4
#define UAPI_IP6MRA_CREPORT_PKT 0x5
extern const struct weir_constants weir_ipv6_reports;
