/* Generated from link.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_interface_flags;
extern const struct weir_constants weir_link_attributes;
#define UAPI_IFLA_UNSPEC 0x0
#define UAPI_IFLA_ADDRESS 0x1
#define UAPI_IFLA_BROADCAST 0x2
#define UAPI_IFLA_IFNAME 0x3
#define UAPI_IFLA_MTU 0x4
#define UAPI_IFLA_LINK 0x5
#define UAPI_IFLA_QDISC 0x6
#define UAPI_IFLA_STATS 0x7
#define UAPI_IFLA_COST 0x8
#define UAPI_IFLA_PRIORITY 0x9
#define UAPI_IFLA_MASTER 0xa
#define UAPI_IFLA_WIRELESS 0xb
#define UAPI_IFLA_PROTINFO 0xc
#define UAPI_IFLA_TXQLEN 0xd
#define UAPI_IFLA_MAP 0xe
#define UAPI_IFLA_WEIGHT 0xf
#define UAPI_IFLA_OPERSTATE 0x10
#define UAPI_IFLA_LINKMODE 0x11
#define UAPI_IFLA_LINKINFO 0x12
#define UAPI_IFLA_NET_NS_PID 0x13
#define UAPI_IFLA_NET_NS_FD 0x1c
#define UAPI_IFLA_IFALIAS 0x14
#define UAPI_IFLA_NUM_VF 0x15
#define UAPI_IFLA_NUM_TX_QUEUES 0x1f
#define UAPI_IFLA_NUM_RX_QUEUES 0x20
#define UAPI_IFLA_VFINFO_LIST 0x16
#define UAPI_IFLA_STATS64 0x17
#define UAPI_IFLA_VF_PORTS 0x18
#define UAPI_IFLA_PORT_SELF 0x19
#define UAPI_IFLA_AF_SPEC 0x1a
#define UAPI_IFLA_GROUP 0x1b
#define UAPI_IFLA_EXT_MASK 0x1d
#define UAPI_IFLA_PROMISCUITY 0x1e
#define UAPI_IFLA_CARRIER 0x21
#define UAPI_IFLA_CARRIER_CHANGES 0x23
#define UAPI_IFLA_CARRIER_UP_COUNT 0x2f
#define UAPI_IFLA_CARRIER_DOWN_COUNT 0x30
#define UAPI_IFLA_PHYS_PORT_ID 0x22
#define UAPI_IFLA_PHYS_SWITCH_ID 0x24
#define UAPI_IFLA_PHYS_PORT_NAME 0x26
#define UAPI_IFLA_LINK_NETNSID 0x25
#define UAPI_IFLA_NEW_NETNSID 0x2d
#define UAPI_IFLA_IF_NETNSID 0x2e
#define UAPI_IFLA_PROTO_DOWN 0x27
#define UAPI_IFLA_PROTO_DOWN_REASON 0x37
#define UAPI_IFLA_GSO_MAX_SEGS 0x28
#define UAPI_IFLA_GSO_MAX_SIZE 0x29
#define UAPI_IFLA_GRO_MAX_SIZE 0x3a
#define UAPI_IFLA_TSO_MAX_SIZE 0x3b
#define UAPI_IFLA_TSO_MAX_SEGS 0x3c
#define UAPI_IFLA_GSO_IPV4_MAX_SIZE 0x3f
#define UAPI_IFLA_GRO_IPV4_MAX_SIZE 0x40
#define UAPI_IFLA_PAD 0x2a
#define UAPI_IFLA_XDP 0x2b
#define UAPI_IFLA_EVENT 0x2c
#define UAPI_IFLA_NEW_IFINDEX 0x31
#define UAPI_IFLA_MIN_MTU 0x32
#define UAPI_IFLA_MAX_MTU 0x33
#define UAPI_IFLA_PROP_LIST 0x34
#define UAPI_IFLA_ALT_IFNAME 0x35
#define UAPI_IFLA_PERM_ADDRESS 0x36
#define UAPI_IFLA_PARENT_DEV_NAME 0x38
#define UAPI_IFLA_PARENT_DEV_BUS_NAME 0x39
#define UAPI_IFLA_ALLMULTI 0x3d
#define UAPI_IFLA_DEVLINK_PORT 0x3e
#define UAPI_IFLA_DPLL_PIN 0x41
#define UAPI_IFLA_MAX_PACING_OFFLOAD_HORIZON 0x42
#define UAPI_IFLA_NETNS_IMMUTABLE 0x43
#define UAPI_IFLA_HEADROOM 0x44
#define UAPI_IFLA_TAILROOM 0x45
extern const struct weir_constants weir_link_filters;
extern const struct weir_constants weir_link_events;
extern const struct weir_constants weir_link_info_attributes;
#define UAPI_IFLA_INFO_UNSPEC 0x0
#define UAPI_IFLA_INFO_KIND 0x1
#define UAPI_IFLA_INFO_DATA 0x2
#define UAPI_IFLA_INFO_XSTATS 0x3
#define UAPI_IFLA_INFO_SLAVE_KIND 0x4
#define UAPI_IFLA_INFO_SLAVE_DATA 0x5
extern const struct weir_constants weir_link_down_attributes;
#define UAPI_IFLA_PROTO_DOWN_REASON_UNSPEC 0x0
#define UAPI_IFLA_PROTO_DOWN_REASON_MASK 0x1
#define UAPI_IFLA_PROTO_DOWN_REASON_VALUE 0x2
extern const struct weir_constants weir_link_xdp_attributes;
#define UAPI_IFLA_XDP_UNSPEC 0x0
#define UAPI_IFLA_XDP_FD 0x1
#define UAPI_IFLA_XDP_ATTACHED 0x2
#define UAPI_IFLA_XDP_FLAGS 0x3
#define UAPI_IFLA_XDP_PROG_ID 0x4
#define UAPI_IFLA_XDP_DRV_PROG_ID 0x5
#define UAPI_IFLA_XDP_SKB_PROG_ID 0x6
#define UAPI_IFLA_XDP_HW_PROG_ID 0x7
#define UAPI_IFLA_XDP_EXPECTED_FD 0x8
extern const struct weir_constants weir_link_xdp_modes;
extern const struct weir_constants weir_link_xdp_flags;
extern const struct weir_constants weir_link_port_attributes;
#define UAPI_IFLA_PORT_UNSPEC 0x0
#define UAPI_IFLA_PORT_VF 0x1
#define UAPI_IFLA_PORT_PROFILE 0x2
#define UAPI_IFLA_PORT_VSI_TYPE 0x3
#define UAPI_IFLA_PORT_INSTANCE_UUID 0x4
#define UAPI_IFLA_PORT_HOST_UUID 0x5
#define UAPI_IFLA_PORT_REQUEST 0x6
#define UAPI_IFLA_PORT_RESPONSE 0x7
extern const struct weir_constants weir_link_vf_port_attributes;
#define UAPI_IFLA_VF_PORT_UNSPEC 0x0
#define UAPI_IFLA_VF_PORT 0x1
extern const struct weir_constants weir_link_vf_list_attributes;
#define UAPI_IFLA_VF_INFO_UNSPEC 0x0
#define UAPI_IFLA_VF_INFO 0x1
extern const struct weir_constants weir_link_vf_attributes;
#define UAPI_IFLA_VF_UNSPEC 0x0
#define UAPI_IFLA_VF_MAC 0x1
#define UAPI_IFLA_VF_VLAN 0x2
#define UAPI_IFLA_VF_TX_RATE 0x3
#define UAPI_IFLA_VF_SPOOFCHK 0x4
#define UAPI_IFLA_VF_LINK_STATE 0x5
#define UAPI_IFLA_VF_RATE 0x6
#define UAPI_IFLA_VF_RSS_QUERY_EN 0x7
#define UAPI_IFLA_VF_STATS 0x8
#define UAPI_IFLA_VF_TRUST 0x9
#define UAPI_IFLA_VF_IB_NODE_GUID 0xa
#define UAPI_IFLA_VF_IB_PORT_GUID 0xb
#define UAPI_IFLA_VF_VLAN_LIST 0xc
#define UAPI_IFLA_VF_BROADCAST 0xd
extern const struct weir_constants weir_link_vf_states;
extern const struct weir_constants weir_link_vf_stats_attributes;
#define UAPI_IFLA_VF_STATS_RX_PACKETS 0x0
#define UAPI_IFLA_VF_STATS_TX_PACKETS 0x1
#define UAPI_IFLA_VF_STATS_RX_BYTES 0x2
#define UAPI_IFLA_VF_STATS_TX_BYTES 0x3
#define UAPI_IFLA_VF_STATS_BROADCAST 0x4
#define UAPI_IFLA_VF_STATS_MULTICAST 0x5
#define UAPI_IFLA_VF_STATS_PAD 0x6
#define UAPI_IFLA_VF_STATS_RX_DROPPED 0x7
#define UAPI_IFLA_VF_STATS_TX_DROPPED 0x8
extern const struct weir_constants weir_link_vf_vlan_attributes;
#define UAPI_IFLA_VF_VLAN_INFO_UNSPEC 0x0
#define UAPI_IFLA_VF_VLAN_INFO 0x1
extern const struct weir_constants weir_link_inet_attributes;
#define UAPI_IFLA_INET_UNSPEC 0x0
#define UAPI_IFLA_INET_CONF 0x1
extern const struct weir_constants weir_link_inet6_attributes;
#define UAPI_IFLA_INET6_UNSPEC 0x0
#define UAPI_IFLA_INET6_FLAGS 0x1
#define UAPI_IFLA_INET6_CONF 0x2
#define UAPI_IFLA_INET6_STATS 0x3
#define UAPI_IFLA_INET6_MCAST 0x4
#define UAPI_IFLA_INET6_CACHEINFO 0x5
#define UAPI_IFLA_INET6_ICMP6STATS 0x6
#define UAPI_IFLA_INET6_TOKEN 0x7
#define UAPI_IFLA_INET6_ADDR_GEN_MODE 0x8
#define UAPI_IFLA_INET6_RA_MTU 0x9
extern const struct weir_constants weir_link_inet6_flags;
extern const struct weir_constants weir_link_inet6_modes;
extern const struct weir_constants weir_link_mctp_attributes;
#define UAPI_IFLA_MCTP_UNSPEC 0x0
#define UAPI_IFLA_MCTP_NET 0x1
#define UAPI_IFLA_MCTP_PHYS_BINDING 0x2
extern const struct weir_constants weir_ipv4_settings;
extern const struct weir_constants weir_ipv6_settings;
extern const struct weir_constants weir_ip_counters;
extern const struct weir_constants weir_icmp6_counters;
extern const struct weir_constants weir_bridge_attributes;
#define UAPI_IFLA_BR_UNSPEC 0x0
#define UAPI_IFLA_BR_FORWARD_DELAY 0x1
#define UAPI_IFLA_BR_HELLO_TIME 0x2
#define UAPI_IFLA_BR_MAX_AGE 0x3
#define UAPI_IFLA_BR_AGEING_TIME 0x4
#define UAPI_IFLA_BR_STP_STATE 0x5
#define UAPI_IFLA_BR_PRIORITY 0x6
#define UAPI_IFLA_BR_VLAN_FILTERING 0x7
#define UAPI_IFLA_BR_VLAN_PROTOCOL 0x8
#define UAPI_IFLA_BR_GROUP_FWD_MASK 0x9
#define UAPI_IFLA_BR_ROOT_ID 0xa
#define UAPI_IFLA_BR_BRIDGE_ID 0xb
#define UAPI_IFLA_BR_ROOT_PORT 0xc
#define UAPI_IFLA_BR_ROOT_PATH_COST 0xd
#define UAPI_IFLA_BR_TOPOLOGY_CHANGE 0xe
#define UAPI_IFLA_BR_TOPOLOGY_CHANGE_DETECTED 0xf
#define UAPI_IFLA_BR_HELLO_TIMER 0x10
#define UAPI_IFLA_BR_TCN_TIMER 0x11
#define UAPI_IFLA_BR_TOPOLOGY_CHANGE_TIMER 0x12
#define UAPI_IFLA_BR_GC_TIMER 0x13
#define UAPI_IFLA_BR_GROUP_ADDR 0x14
#define UAPI_IFLA_BR_FDB_FLUSH 0x15
#define UAPI_IFLA_BR_MCAST_ROUTER 0x16
#define UAPI_IFLA_BR_MCAST_SNOOPING 0x17
#define UAPI_IFLA_BR_MCAST_QUERY_USE_IFADDR 0x18
#define UAPI_IFLA_BR_MCAST_QUERIER 0x19
#define UAPI_IFLA_BR_MCAST_HASH_ELASTICITY 0x1a
#define UAPI_IFLA_BR_MCAST_HASH_MAX 0x1b
#define UAPI_IFLA_BR_MCAST_LAST_MEMBER_CNT 0x1c
#define UAPI_IFLA_BR_MCAST_STARTUP_QUERY_CNT 0x1d
#define UAPI_IFLA_BR_MCAST_LAST_MEMBER_INTVL 0x1e
#define UAPI_IFLA_BR_MCAST_MEMBERSHIP_INTVL 0x1f
#define UAPI_IFLA_BR_MCAST_QUERIER_INTVL 0x20
#define UAPI_IFLA_BR_MCAST_QUERY_INTVL 0x21
#define UAPI_IFLA_BR_MCAST_QUERY_RESPONSE_INTVL 0x22
#define UAPI_IFLA_BR_MCAST_STARTUP_QUERY_INTVL 0x23
#define UAPI_IFLA_BR_NF_CALL_IPTABLES 0x24
#define UAPI_IFLA_BR_NF_CALL_IP6TABLES 0x25
#define UAPI_IFLA_BR_NF_CALL_ARPTABLES 0x26
#define UAPI_IFLA_BR_VLAN_DEFAULT_PVID 0x27
#define UAPI_IFLA_BR_PAD 0x28
#define UAPI_IFLA_BR_VLAN_STATS_ENABLED 0x29
#define UAPI_IFLA_BR_MCAST_STATS_ENABLED 0x2a
#define UAPI_IFLA_BR_MCAST_IGMP_VERSION 0x2b
#define UAPI_IFLA_BR_MCAST_MLD_VERSION 0x2c
#define UAPI_IFLA_BR_VLAN_STATS_PER_PORT 0x2d
#define UAPI_IFLA_BR_MULTI_BOOLOPT 0x2e
#define UAPI_IFLA_BR_MCAST_QUERIER_STATE 0x2f
#define UAPI_IFLA_BR_FDB_N_LEARNED 0x30
#define UAPI_IFLA_BR_FDB_MAX_LEARNED 0x31
extern const struct weir_constants weir_bridge_options;
extern const struct weir_constants weir_bridge_querier_attributes;
#define UAPI_BRIDGE_QUERIER_UNSPEC 0x0
#define UAPI_BRIDGE_QUERIER_IP_ADDRESS 0x1
#define UAPI_BRIDGE_QUERIER_IP_PORT 0x2
#define UAPI_BRIDGE_QUERIER_IP_OTHER_TIMER 0x3
#define UAPI_BRIDGE_QUERIER_PAD 0x4
#define UAPI_BRIDGE_QUERIER_IPV6_ADDRESS 0x5
#define UAPI_BRIDGE_QUERIER_IPV6_PORT 0x6
#define UAPI_BRIDGE_QUERIER_IPV6_OTHER_TIMER 0x7
extern const struct weir_constants weir_bridge_port_attributes;
#define UAPI_IFLA_BRPORT_UNSPEC 0x0
#define UAPI_IFLA_BRPORT_STATE 0x1
#define UAPI_IFLA_BRPORT_PRIORITY 0x2
#define UAPI_IFLA_BRPORT_COST 0x3
#define UAPI_IFLA_BRPORT_MODE 0x4
#define UAPI_IFLA_BRPORT_GUARD 0x5
#define UAPI_IFLA_BRPORT_PROTECT 0x6
#define UAPI_IFLA_BRPORT_FAST_LEAVE 0x7
#define UAPI_IFLA_BRPORT_LEARNING 0x8
#define UAPI_IFLA_BRPORT_UNICAST_FLOOD 0x9
#define UAPI_IFLA_BRPORT_PROXYARP 0xa
#define UAPI_IFLA_BRPORT_LEARNING_SYNC 0xb
#define UAPI_IFLA_BRPORT_PROXYARP_WIFI 0xc
#define UAPI_IFLA_BRPORT_ROOT_ID 0xd
#define UAPI_IFLA_BRPORT_BRIDGE_ID 0xe
#define UAPI_IFLA_BRPORT_DESIGNATED_PORT 0xf
#define UAPI_IFLA_BRPORT_DESIGNATED_COST 0x10
#define UAPI_IFLA_BRPORT_ID 0x11
#define UAPI_IFLA_BRPORT_NO 0x12
#define UAPI_IFLA_BRPORT_TOPOLOGY_CHANGE_ACK 0x13
#define UAPI_IFLA_BRPORT_CONFIG_PENDING 0x14
#define UAPI_IFLA_BRPORT_MESSAGE_AGE_TIMER 0x15
#define UAPI_IFLA_BRPORT_FORWARD_DELAY_TIMER 0x16
#define UAPI_IFLA_BRPORT_HOLD_TIMER 0x17
#define UAPI_IFLA_BRPORT_FLUSH 0x18
#define UAPI_IFLA_BRPORT_MULTICAST_ROUTER 0x19
#define UAPI_IFLA_BRPORT_PAD 0x1a
#define UAPI_IFLA_BRPORT_MCAST_FLOOD 0x1b
#define UAPI_IFLA_BRPORT_MCAST_TO_UCAST 0x1c
#define UAPI_IFLA_BRPORT_VLAN_TUNNEL 0x1d
#define UAPI_IFLA_BRPORT_BCAST_FLOOD 0x1e
#define UAPI_IFLA_BRPORT_GROUP_FWD_MASK 0x1f
#define UAPI_IFLA_BRPORT_NEIGH_SUPPRESS 0x20
#define UAPI_IFLA_BRPORT_ISOLATED 0x21
#define UAPI_IFLA_BRPORT_BACKUP_PORT 0x22
#define UAPI_IFLA_BRPORT_MRP_RING_OPEN 0x23
#define UAPI_IFLA_BRPORT_MRP_IN_OPEN 0x24
#define UAPI_IFLA_BRPORT_MCAST_EHT_HOSTS_LIMIT 0x25
#define UAPI_IFLA_BRPORT_MCAST_EHT_HOSTS_CNT 0x26
#define UAPI_IFLA_BRPORT_LOCKED 0x27
#define UAPI_IFLA_BRPORT_MAB 0x28
#define UAPI_IFLA_BRPORT_MCAST_N_GROUPS 0x29
#define UAPI_IFLA_BRPORT_MCAST_MAX_GROUPS 0x2a
#define UAPI_IFLA_BRPORT_NEIGH_VLAN_SUPPRESS 0x2b
#define UAPI_IFLA_BRPORT_BACKUP_NHID 0x2c
#define UAPI_IFLA_BRPORT_NEIGH_FORWARD_GRAT 0x2d
extern const struct weir_constants weir_bridge_family_attributes;
#define UAPI_IFLA_BRIDGE_FLAGS 0x0
#define UAPI_IFLA_BRIDGE_MODE 0x1
#define UAPI_IFLA_BRIDGE_VLAN_INFO 0x2
#define UAPI_IFLA_BRIDGE_VLAN_TUNNEL_INFO 0x3
#define UAPI_IFLA_BRIDGE_MRP 0x4
#define UAPI_IFLA_BRIDGE_CFM 0x5
#define UAPI_IFLA_BRIDGE_MST 0x6
extern const struct weir_constants weir_bridge_flags;
extern const struct weir_constants weir_bridge_modes;
extern const struct weir_constants weir_bridge_vlan_flags;
extern const struct weir_constants weir_bridge_tunnel_attributes;
#define UAPI_IFLA_BRIDGE_VLAN_TUNNEL_UNSPEC 0x0
#define UAPI_IFLA_BRIDGE_VLAN_TUNNEL_ID 0x1
#define UAPI_IFLA_BRIDGE_VLAN_TUNNEL_VID 0x2
#define UAPI_IFLA_BRIDGE_VLAN_TUNNEL_FLAGS 0x3
extern const struct weir_constants weir_tun_attributes;
#define UAPI_IFLA_TUN_UNSPEC 0x0
#define UAPI_IFLA_TUN_OWNER 0x1
#define UAPI_IFLA_TUN_GROUP 0x2
#define UAPI_IFLA_TUN_TYPE 0x3
#define UAPI_IFLA_TUN_PI 0x4
#define UAPI_IFLA_TUN_VNET_HDR 0x5
#define UAPI_IFLA_TUN_PERSIST 0x6
#define UAPI_IFLA_TUN_MULTI_QUEUE 0x7
#define UAPI_IFLA_TUN_NUM_QUEUES 0x8
#define UAPI_IFLA_TUN_NUM_DISABLED_QUEUES 0x9
extern const struct weir_constants weir_tun_types;
