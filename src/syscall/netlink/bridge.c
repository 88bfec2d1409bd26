/* The attributes of bridges and their ports. */
#include "syscall/netlink/generated/link.h"
#include "syscall/netlink/generated/route.h"
#include "syscall/netlink/printers.h"
#include "syscall/netlink/rows.h"

/* strace has another comment here for a protocol without a name. */
static void print_vlan_protocol(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_constants names = weir_ethernet_protocols;

	names.unknown = "ETHER_P_???";
	weir_decode_number(
		decoder, value->name,
		NUMBER(ENUM, BYTES(2), .constants = &names, PRINTER(weir_print_ethernet_protocol)),
		value->number);
}

/* clang-format off */
static const struct weir_type bridge_id = {
	MEMBERS({ "prio", ELEMENTS(U8, 2) }, { "addr", MAC(6) })
};

const struct weir_attribute_set weir_bridge_set = { &weir_bridge_attributes, ATTRIBUTES(
	{ UAPI_IFLA_BR_FORWARD_DELAY, TICKS }, { UAPI_IFLA_BR_HELLO_TIME, TICKS },
	{ UAPI_IFLA_BR_MAX_AGE, TICKS }, { UAPI_IFLA_BR_AGEING_TIME, TICKS },
	{ UAPI_IFLA_BR_HELLO_TIMER, TICKS }, { UAPI_IFLA_BR_TCN_TIMER, TICKS },
	{ UAPI_IFLA_BR_TOPOLOGY_CHANGE_TIMER, TICKS }, { UAPI_IFLA_BR_GC_TIMER, TICKS },
	{ UAPI_IFLA_BR_MCAST_LAST_MEMBER_INTVL, TICKS },
	{ UAPI_IFLA_BR_MCAST_MEMBERSHIP_INTVL, TICKS }, { UAPI_IFLA_BR_MCAST_QUERIER_INTVL, TICKS },
	{ UAPI_IFLA_BR_MCAST_QUERY_INTVL, TICKS },
	{ UAPI_IFLA_BR_MCAST_QUERY_RESPONSE_INTVL, TICKS },
	{ UAPI_IFLA_BR_MCAST_STARTUP_QUERY_INTVL, TICKS }, { UAPI_IFLA_BR_STP_STATE, UINT },
	{ UAPI_IFLA_BR_ROOT_PATH_COST, UINT }, { UAPI_IFLA_BR_MCAST_HASH_ELASTICITY, UINT },
	{ UAPI_IFLA_BR_MCAST_HASH_MAX, UINT }, { UAPI_IFLA_BR_MCAST_LAST_MEMBER_CNT, UINT },
	{ UAPI_IFLA_BR_MCAST_STARTUP_QUERY_CNT, UINT }, { UAPI_IFLA_BR_FDB_N_LEARNED, UINT },
	{ UAPI_IFLA_BR_FDB_MAX_LEARNED, UINT }, { UAPI_IFLA_BR_PRIORITY, U16 },
	{ UAPI_IFLA_BR_ROOT_PORT, U16 }, { UAPI_IFLA_BR_VLAN_DEFAULT_PVID, U16 },
	{ UAPI_IFLA_BR_VLAN_FILTERING, U8 }, { UAPI_IFLA_BR_TOPOLOGY_CHANGE, U8 },
	{ UAPI_IFLA_BR_TOPOLOGY_CHANGE_DETECTED, U8 }, { UAPI_IFLA_BR_MCAST_ROUTER, U8 },
	{ UAPI_IFLA_BR_MCAST_SNOOPING, U8 }, { UAPI_IFLA_BR_MCAST_QUERY_USE_IFADDR, U8 },
	{ UAPI_IFLA_BR_MCAST_QUERIER, U8 }, { UAPI_IFLA_BR_NF_CALL_IPTABLES, U8 },
	{ UAPI_IFLA_BR_NF_CALL_IP6TABLES, U8 }, { UAPI_IFLA_BR_NF_CALL_ARPTABLES, U8 },
	{ UAPI_IFLA_BR_VLAN_STATS_ENABLED, U8 }, { UAPI_IFLA_BR_MCAST_STATS_ENABLED, U8 },
	{ UAPI_IFLA_BR_MCAST_IGMP_VERSION, U8 }, { UAPI_IFLA_BR_MCAST_MLD_VERSION, U8 },
	{ UAPI_IFLA_BR_VLAN_STATS_PER_PORT, U8 }, { UAPI_IFLA_BR_GROUP_FWD_MASK, HEX16 },
	{ UAPI_IFLA_BR_ROOT_ID, &bridge_id }, { UAPI_IFLA_BR_BRIDGE_ID, &bridge_id },
	{ UAPI_IFLA_BR_GROUP_ADDR, MAC(32), .least = 1, .most = 32 },
	{ UAPI_IFLA_BR_VLAN_PROTOCOL, NUMBER(UNSIGNED, BYTES(2), PRINTER(print_vlan_protocol)), .most = 8 },
	{ UAPI_IFLA_BR_MULTI_BOOLOPT, STRUCT({ "optval", FLAGS(bridge_options) },
		{ "optmask", FLAGS(bridge_options) }) },
	{ UAPI_IFLA_BR_MCAST_QUERIER_STATE, NESTED(bridge_querier_attributes,
		{ UAPI_BRIDGE_QUERIER_IP_ADDRESS, IPV4 }, { UAPI_BRIDGE_QUERIER_IP_PORT, INTERFACE },
		{ UAPI_BRIDGE_QUERIER_IP_OTHER_TIMER, TICKS },
		{ UAPI_BRIDGE_QUERIER_IPV6_ADDRESS, BARE_IPV6 },
		{ UAPI_BRIDGE_QUERIER_IPV6_PORT, INTERFACE },
		{ UAPI_BRIDGE_QUERIER_IPV6_OTHER_TIMER, TICKS }) }) };

const struct weir_attribute_set weir_bridge_port_set = { &weir_bridge_port_attributes, ATTRIBUTES(
	{ UAPI_IFLA_BRPORT_STATE, U8 }, { UAPI_IFLA_BRPORT_MODE, U8 },
	{ UAPI_IFLA_BRPORT_GUARD, U8 }, { UAPI_IFLA_BRPORT_PROTECT, U8 },
	{ UAPI_IFLA_BRPORT_FAST_LEAVE, U8 }, { UAPI_IFLA_BRPORT_LEARNING, U8 },
	{ UAPI_IFLA_BRPORT_UNICAST_FLOOD, U8 }, { UAPI_IFLA_BRPORT_PROXYARP, U8 },
	{ UAPI_IFLA_BRPORT_LEARNING_SYNC, U8 }, { UAPI_IFLA_BRPORT_PROXYARP_WIFI, U8 },
	{ UAPI_IFLA_BRPORT_TOPOLOGY_CHANGE_ACK, U8 }, { UAPI_IFLA_BRPORT_CONFIG_PENDING, U8 },
	{ UAPI_IFLA_BRPORT_MULTICAST_ROUTER, U8 }, { UAPI_IFLA_BRPORT_MCAST_FLOOD, U8 },
	{ UAPI_IFLA_BRPORT_MCAST_TO_UCAST, U8 }, { UAPI_IFLA_BRPORT_VLAN_TUNNEL, U8 },
	{ UAPI_IFLA_BRPORT_BCAST_FLOOD, U8 }, { UAPI_IFLA_BRPORT_NEIGH_SUPPRESS, U8 },
	{ UAPI_IFLA_BRPORT_ISOLATED, U8 }, { UAPI_IFLA_BRPORT_MRP_RING_OPEN, U8 },
	{ UAPI_IFLA_BRPORT_MRP_IN_OPEN, U8 }, { UAPI_IFLA_BRPORT_LOCKED, U8 },
	{ UAPI_IFLA_BRPORT_MAB, U8 }, { UAPI_IFLA_BRPORT_NEIGH_VLAN_SUPPRESS, U8 },
	{ UAPI_IFLA_BRPORT_NEIGH_FORWARD_GRAT, U8 }, { UAPI_IFLA_BRPORT_PRIORITY, U16 },
	{ UAPI_IFLA_BRPORT_DESIGNATED_PORT, U16 }, { UAPI_IFLA_BRPORT_DESIGNATED_COST, U16 },
	{ UAPI_IFLA_BRPORT_ID, U16 }, { UAPI_IFLA_BRPORT_NO, U16 }, { UAPI_IFLA_BRPORT_COST, UINT },
	{ UAPI_IFLA_BRPORT_MCAST_EHT_HOSTS_LIMIT, UINT },
	{ UAPI_IFLA_BRPORT_MCAST_EHT_HOSTS_CNT, UINT }, { UAPI_IFLA_BRPORT_MCAST_N_GROUPS, UINT },
	{ UAPI_IFLA_BRPORT_MCAST_MAX_GROUPS, UINT }, { UAPI_IFLA_BRPORT_BACKUP_NHID, UINT },
	{ UAPI_IFLA_BRPORT_MESSAGE_AGE_TIMER, TICKS },
	{ UAPI_IFLA_BRPORT_FORWARD_DELAY_TIMER, TICKS }, { UAPI_IFLA_BRPORT_HOLD_TIMER, TICKS },
	{ UAPI_IFLA_BRPORT_ROOT_ID, &bridge_id }, { UAPI_IFLA_BRPORT_BRIDGE_ID, &bridge_id },
	{ UAPI_IFLA_BRPORT_GROUP_FWD_MASK, HEX16 }, { UAPI_IFLA_BRPORT_BACKUP_PORT, INTERFACE }) };

const struct weir_attribute_set weir_bridge_family_set = {
	&weir_bridge_family_attributes, ATTRIBUTES(
	{ UAPI_IFLA_BRIDGE_FLAGS, FLAGS16(bridge_flags) },
	{ UAPI_IFLA_BRIDGE_MODE, ENUM16(bridge_modes) },
	{ UAPI_IFLA_BRIDGE_VLAN_INFO, STRUCT({ "flags", FLAGS16(bridge_vlan_flags) }, { "vid", U16 }),
	  ROLE(GROWING) },
	{ UAPI_IFLA_BRIDGE_VLAN_TUNNEL_INFO, NESTED(bridge_tunnel_attributes,
		{ UAPI_IFLA_BRIDGE_VLAN_TUNNEL_ID, UINT }, { UAPI_IFLA_BRIDGE_VLAN_TUNNEL_VID, U16 },
		{ UAPI_IFLA_BRIDGE_VLAN_TUNNEL_FLAGS, FLAGS16(bridge_vlan_flags) }) }) };

#define GROUP_ADDRESS TYPE(MEMBERS({ NULL, U16, AT(16) }, CHOICE(0, group_addresses, \
	.otherwise = GROUP(RAW_BYTES(16)))), BYTES(20))
#define GROUP(type) FIELDS({ "u", type, AT(0) }, \
	{ "proto", ENUM_OF(address_families, BYTES(2), PRINTER(weir_print_ethernet_protocol)), AT(16) })
static const struct weir_case group_addresses[] = {
	{ UAPI_AF_INET << 8, GROUP(IPV4) }, { UAPI_AF_INET6 << 8, GROUP(IPV6) },
};

static const struct weir_attribute_set group_set = { &weir_multicast_entries, ATTRIBUTES(
	{ UAPI_MDBA_MDB_ENTRY_INFO,
	  STRUCT({ "ifindex", INTERFACE }, { "state", ENUM8(multicast_states) },
		 { "flags", FLAGS8(multicast_flags) }, { "vid", U16 }, { "addr", GROUP_ADDRESS }),
	  NESTED(multicast_entry_attributes, { UAPI_MDBA_MDB_EATTR_TIMER, TICKS }) }) };

const struct weir_attribute_set weir_multicast_set = { &weir_multicast_attributes, ATTRIBUTES(
	{ UAPI_MDBA_MDB, NESTED(multicast_lists, { UAPI_MDBA_MDB_ENTRY, .nested = &group_set }) },
	{ UAPI_MDBA_ROUTER, NESTED(multicast_routers,
		{ UAPI_MDBA_ROUTER_PORT, INTERFACE, NESTED(multicast_router_attributes,
			{ UAPI_MDBA_ROUTER_PATTR_TIMER, TICKS },
			{ UAPI_MDBA_ROUTER_PATTR_INET_TIMER, TICKS },
			{ UAPI_MDBA_ROUTER_PATTR_INET6_TIMER, TICKS },
			{ UAPI_MDBA_ROUTER_PATTR_TYPE, ENUM8(multicast_router_types), ANY_LENGTH }) }) }) };
/* clang-format on */
