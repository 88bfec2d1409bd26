/* The attributes of network interfaces. */
#include "syscall/netlink/generated/link.h"
#include "syscall/netlink/printers.h"
#include "syscall/netlink/rows.h"

static void print_guid(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "vf", weir_value_at(value, 0, sizeof(uint32_t)));
	weir_emit_hex(decoder, "guid",
		      weir_value_at(value, value->size - sizeof(uint64_t), sizeof(uint64_t)));
	weir_emit_close(decoder);
}

/* clang-format off */
#define COUNTERS(type) \
	{ "rx_packets", type }, { "tx_packets", type }, { "rx_bytes", type }, { "tx_bytes", type }, \
	{ "rx_errors", type }, { "tx_errors", type }, { "rx_dropped", type }, { "tx_dropped", type }, \
	{ "multicast", type }, { "collisions", type }, { "rx_length_errors", type }, \
	{ "rx_over_errors", type }, { "rx_crc_errors", type }, { "rx_frame_errors", type }, \
	{ "rx_fifo_errors", type }, { "rx_missed_errors", type }, { "tx_aborted_errors", type }, \
	{ "tx_carrier_errors", type }, { "tx_fifo_errors", type }, { "tx_heartbeat_errors", type }, \
	{ "tx_window_errors", type }, { "rx_compressed", type }, { "tx_compressed", type }, \
	{ "rx_nohandler", type }

enum {
	/* Those that every kernel has. */
	OLDEST_COUNTERS = 23
};

const struct weir_type weir_type_link_stats64 = {
	MEMBERS(COUNTERS(U64), { "rx_otherhost_dropped", U64 })
};

static const struct weir_attribute_set tun_set = { &weir_tun_attributes, ATTRIBUTES(
	{ UAPI_IFLA_TUN_OWNER, UID }, { UAPI_IFLA_TUN_GROUP, UID },
	{ UAPI_IFLA_TUN_TYPE, ENUM8(tun_types) }, { UAPI_IFLA_TUN_PI, U8 },
	{ UAPI_IFLA_TUN_VNET_HDR, U8 }, { UAPI_IFLA_TUN_PERSIST, U8 },
	{ UAPI_IFLA_TUN_MULTI_QUEUE, U8 }, { UAPI_IFLA_TUN_NUM_QUEUES, UINT },
	{ UAPI_IFLA_TUN_NUM_DISABLED_QUEUES, UINT }) };

static const struct weir_attribute_set info_set = { &weir_link_info_attributes, ATTRIBUTES(
	{ UAPI_IFLA_INFO_KIND, REST(WEIR_TYPE_TERMINATED), ROLE(KIND) },
	{ UAPI_IFLA_INFO_DATA, ROLE(BY_KIND), .cases = ATTRIBUTES(
		{ .kind = "bridge", .nested = &weir_bridge_set },
		{ .kind = "tun", .nested = &tun_set }) },
	{ UAPI_IFLA_INFO_XSTATS, ROLE(BY_KIND), .cases = ATTRIBUTES(
		{ .kind = "can", .type = STRUCT({ "bus_error", UINT }, { "error_warning", UINT },
			{ "error_passive", UINT }, { "bus_off", UINT },
			{ "arbitration_lost", UINT }, { "restarts", UINT }) }) },
	{ UAPI_IFLA_INFO_SLAVE_KIND, REST(WEIR_TYPE_TERMINATED), ROLE(KIND) },
	{ UAPI_IFLA_INFO_SLAVE_DATA, ROLE(BY_KIND), .cases = ATTRIBUTES(
		{ .kind = "bridge", .nested = &weir_bridge_port_set }) }) };

static const struct weir_attribute_set inet6_set = { &weir_link_inet6_attributes, ATTRIBUTES(
	{ UAPI_IFLA_INET6_FLAGS, FLAGS(link_inet6_flags) },
	{ UAPI_IFLA_INET6_CONF, INDEXED(ipv6_settings, 4, SIGNED, 0) },
	{ UAPI_IFLA_INET6_STATS, INDEXED(ip_counters, 8, UNSIGNED, 0) },
	{ UAPI_IFLA_INET6_CACHEINFO, STRUCT({ "max_reasm_len", UINT }, { "tstamp", UINT },
		{ "reachable_time", UINT }, { "retrans_time", UINT }) },
	{ UAPI_IFLA_INET6_ICMP6STATS, INDEXED(icmp6_counters, 8, UNSIGNED, 0) },
	{ UAPI_IFLA_INET6_TOKEN, BARE_IPV6 },
	{ UAPI_IFLA_INET6_ADDR_GEN_MODE, ENUM8(link_inet6_modes) },
	{ UAPI_IFLA_INET6_RA_MTU, UINT }) };

static const struct weir_attribute_set family_set = { &weir_address_families, ATTRIBUTES(
	{ UAPI_AF_INET, NESTED(link_inet_attributes,
		{ UAPI_IFLA_INET_CONF, INDEXED(ipv4_settings, 4, SIGNED, 1) }) },
	{ UAPI_AF_INET6, .nested = &inet6_set },
	{ UAPI_AF_MCTP, NESTED(link_mctp_attributes,
		{ UAPI_IFLA_MCTP_NET, UINT }, { UAPI_IFLA_MCTP_PHYS_BINDING, HEX8 }) }) };

static const struct weir_attribute_set xdp_set = { &weir_link_xdp_attributes, ATTRIBUTES(
	{ UAPI_IFLA_XDP_FD, INT }, { UAPI_IFLA_XDP_ATTACHED, ENUM8(link_xdp_modes) },
	{ UAPI_IFLA_XDP_FLAGS, FLAGS(link_xdp_flags), ANY_LENGTH }, { UAPI_IFLA_XDP_PROG_ID, UINT },
	{ UAPI_IFLA_XDP_DRV_PROG_ID, UINT }, { UAPI_IFLA_XDP_SKB_PROG_ID, UINT },
	{ UAPI_IFLA_XDP_HW_PROG_ID, UINT }, { UAPI_IFLA_XDP_EXPECTED_FD, INT }) };

static const struct weir_attribute_set port_set = { &weir_link_port_attributes, ATTRIBUTES(
	{ UAPI_IFLA_PORT_VF, UINT }, { UAPI_IFLA_PORT_PROFILE, TEXT },
	{ UAPI_IFLA_PORT_VSI_TYPE, STRUCT({ "vsi_mgr_id", U8 }, { "vsi_type_id", RAW_BYTES(3) },
		{ "vsi_type_version", U8 }, { "pad", RAW_BYTES(3), NONZERO }) },
	{ UAPI_IFLA_PORT_REQUEST, U8 }, { UAPI_IFLA_PORT_RESPONSE, U16 }) };

#define VF(...) STRUCT({ "vf", UINT }, __VA_ARGS__)

/* It is packed on i386. */
#define GUID TYPE(WEIR_KIND_CHARS, .count = 16, PRINTER(print_guid)), .least = 12, .most = 16
static const struct weir_attribute_set vf_set = { &weir_link_vf_attributes, ATTRIBUTES(
	{ UAPI_IFLA_VF_MAC, VF({ "mac", MAC(32) }) },
	{ UAPI_IFLA_VF_VLAN, VF({ "vlan", UINT }, { "qos", UINT }) },
	{ UAPI_IFLA_VF_TX_RATE, VF({ "rate", UINT }) },
	{ UAPI_IFLA_VF_SPOOFCHK, VF({ "setting", UINT }) },
	{ UAPI_IFLA_VF_LINK_STATE, VF({ "link_state", ENUM(link_vf_states) }) },
	{ UAPI_IFLA_VF_RATE, VF({ "min_tx_rate", UINT }, { "max_tx_rate", UINT }) },
	{ UAPI_IFLA_VF_RSS_QUERY_EN, VF({ "setting", UINT }) },
	{ UAPI_IFLA_VF_STATS, NESTED(link_vf_stats_attributes,
		{ UAPI_IFLA_VF_STATS_RX_PACKETS, U64 }, { UAPI_IFLA_VF_STATS_TX_PACKETS, U64 },
		{ UAPI_IFLA_VF_STATS_RX_BYTES, U64 }, { UAPI_IFLA_VF_STATS_TX_BYTES, U64 },
		{ UAPI_IFLA_VF_STATS_BROADCAST, U64 }, { UAPI_IFLA_VF_STATS_MULTICAST, U64 },
		{ UAPI_IFLA_VF_STATS_RX_DROPPED, U64 }, { UAPI_IFLA_VF_STATS_TX_DROPPED, U64 }) },
	{ UAPI_IFLA_VF_IB_NODE_GUID, GUID },
	{ UAPI_IFLA_VF_IB_PORT_GUID, GUID },
	{ UAPI_IFLA_VF_TRUST, VF({ "setting", UINT }) },
	{ UAPI_IFLA_VF_VLAN_LIST, NESTED(link_vf_vlan_attributes,
		{ UAPI_IFLA_VF_VLAN_INFO, VF({ "vlan", UINT }, { "qos", UINT },
			{ "vlan_proto", &weir_type_ethernet_protocol }) }) },
	{ UAPI_IFLA_VF_BROADCAST, STRUCT({ "broadcast", MAC(32) }) }) };

const struct weir_attribute_set weir_link_set = { &weir_link_attributes, ATTRIBUTES(
	{ UAPI_IFLA_ADDRESS, ROLE(HARDWARE) }, { UAPI_IFLA_BROADCAST, ROLE(HARDWARE) },
	{ UAPI_IFLA_IFNAME, TEXT }, { UAPI_IFLA_MTU, UINT }, { UAPI_IFLA_LINK, UINT },
	{ UAPI_IFLA_QDISC, TEXT },
	{ UAPI_IFLA_STATS, STRUCT(COUNTERS(UINT)), .least = OLDEST_COUNTERS * sizeof(uint32_t),
	  ROLE(COUNTERS) },
	{ UAPI_IFLA_MASTER, UINT },
	{ UAPI_IFLA_PROTINFO, ROLE(BY_FAMILY), .cases = ATTRIBUTES(
		{ UAPI_AF_BRIDGE, .nested = &weir_bridge_port_set },
		{ UAPI_AF_INET6, .nested = &inet6_set }) },
	{ UAPI_IFLA_TXQLEN, UINT },
	{ UAPI_IFLA_MAP, TYPE(MEMBERS({ "mem_start", HEX64 }, { "mem_end", HEX64 }, { "base_addr", HEX64 },
		{ "irq", U16 }, { "dma", U8 }, { "port", U8 }), BYTES(28)) },
	{ UAPI_IFLA_WEIGHT, UINT }, { UAPI_IFLA_OPERSTATE, U8 }, { UAPI_IFLA_LINKMODE, U8 },
	{ UAPI_IFLA_LINKINFO, .nested = &info_set },
	{ UAPI_IFLA_NET_NS_PID, UINT }, { UAPI_IFLA_IFALIAS, TEXT }, { UAPI_IFLA_NUM_VF, UINT },
	{ UAPI_IFLA_VFINFO_LIST, NESTED(link_vf_list_attributes,
		{ UAPI_IFLA_VF_INFO, .nested = &vf_set }) },
	{ UAPI_IFLA_STATS64, LINK_STATS64 },
	{ UAPI_IFLA_VF_PORTS, NESTED(link_vf_port_attributes,
		{ UAPI_IFLA_VF_PORT, .nested = &port_set }) },
	{ UAPI_IFLA_PORT_SELF, .nested = &port_set },
	{ UAPI_IFLA_AF_SPEC, ROLE(BY_FAMILY), .cases = ATTRIBUTES(
		{ UAPI_AF_BRIDGE, .nested = &weir_bridge_family_set },
		{ UAPI_AF_UNSPEC, .nested = &family_set }) },
	{ UAPI_IFLA_GROUP, UINT }, { UAPI_IFLA_NET_NS_FD, INT },
	{ UAPI_IFLA_EXT_MASK, FLAGS(link_filters) }, { UAPI_IFLA_PROMISCUITY, UINT },
	{ UAPI_IFLA_NUM_TX_QUEUES, UINT }, { UAPI_IFLA_NUM_RX_QUEUES, UINT },
	{ UAPI_IFLA_CARRIER, U8 }, { UAPI_IFLA_CARRIER_CHANGES, UINT },
	{ UAPI_IFLA_LINK_NETNSID, INT }, { UAPI_IFLA_PHYS_PORT_NAME, TEXT },
	{ UAPI_IFLA_PROTO_DOWN, U8 }, { UAPI_IFLA_GSO_MAX_SEGS, UINT },
	{ UAPI_IFLA_GSO_MAX_SIZE, UINT }, { UAPI_IFLA_XDP, .nested = &xdp_set },
	{ UAPI_IFLA_EVENT, ENUM(link_events), ANY_LENGTH }, { UAPI_IFLA_NEW_NETNSID, INT },
	{ UAPI_IFLA_IF_NETNSID, INT }, { UAPI_IFLA_CARRIER_UP_COUNT, UINT },
	{ UAPI_IFLA_CARRIER_DOWN_COUNT, UINT }, { UAPI_IFLA_NEW_IFINDEX, INTERFACE },
	{ UAPI_IFLA_MIN_MTU, UINT }, { UAPI_IFLA_MAX_MTU, UINT },
	{ UAPI_IFLA_PROP_LIST, NESTED(link_attributes, { UAPI_IFLA_ALT_IFNAME, TEXT }) },
	{ UAPI_IFLA_ALT_IFNAME, TEXT }, { UAPI_IFLA_PERM_ADDRESS, ROLE(HARDWARE) },
	{ UAPI_IFLA_PROTO_DOWN_REASON, NESTED(link_down_attributes,
		{ UAPI_IFLA_PROTO_DOWN_REASON_MASK, HEX32 },
		{ UAPI_IFLA_PROTO_DOWN_REASON_VALUE, HEX32 }) },
	{ UAPI_IFLA_PARENT_DEV_NAME, TEXT }, { UAPI_IFLA_PARENT_DEV_BUS_NAME, TEXT },
	{ UAPI_IFLA_GRO_MAX_SIZE, UINT }, { UAPI_IFLA_TSO_MAX_SIZE, UINT },
	{ UAPI_IFLA_TSO_MAX_SEGS, UINT }, { UAPI_IFLA_ALLMULTI, UINT },
	{ UAPI_IFLA_DEVLINK_PORT, UINT }, { UAPI_IFLA_GSO_IPV4_MAX_SIZE, UINT },
	{ UAPI_IFLA_GRO_IPV4_MAX_SIZE, UINT }, { UAPI_IFLA_MAX_PACING_OFFLOAD_HORIZON, U64 },
	{ UAPI_IFLA_NETNS_IMMUTABLE, U8 }, { UAPI_IFLA_HEADROOM, U16 },
	{ UAPI_IFLA_TAILROOM, U16 }) };
/* clang-format on */
