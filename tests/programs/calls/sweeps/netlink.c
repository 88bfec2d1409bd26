/*
 * Every netlink body and attribute, with payloads that are short, long and odd, and that run into
 * an unmapped page. No message is sent.
 *
 * Needs: root
 * Also with: -X raw
 * Also with: -X verbose
 */
#include <linux/if_bonding.h>
#include <linux/if_bridge.h>
#include <linux/inet_diag.h>
#include <linux/nexthop.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>

#include "../netlink.h"

enum {
	ROOM_SIZE = 4096,
	DEEPEST = 5,
};

/* A place for attributes: a message, and the attributes that it lies in. */
struct nest {
	uint16_t type;
	uint8_t family;
	uint8_t body_size;
	uint16_t last; /* the highest attribute that is tried */
	uint16_t path[DEEPEST];
	const char *kind; /* stands before the last of the path */
	uint16_t flags;
};

#define LINK(family) RTM_NEWLINK, family, 16
#define STATS RTM_NEWSTATS, AF_UNSPEC, 12
#define MDB RTM_NEWMDB, AF_BRIDGE, 8
#define DIAG(family, size) SOCK_DIAG_BY_FAMILY, family, size

static const struct nest route_nests[] = {
	{ LINK(AF_UNSPEC), 70 },
	{ LINK(AF_UNSPEC), 6, { IFLA_LINKINFO } },
	{ LINK(AF_UNSPEC), 6, { IFLA_LINKINFO }, "can" },
	{ LINK(AF_UNSPEC), 50, { IFLA_LINKINFO, IFLA_INFO_DATA }, "bridge" },
	{ LINK(AF_UNSPEC),
	  8,
	  { IFLA_LINKINFO, IFLA_INFO_DATA, IFLA_BR_MCAST_QUERIER_STATE },
	  "bridge" },
	{ LINK(AF_UNSPEC), 10, { IFLA_LINKINFO, IFLA_INFO_DATA }, "tun" },
	{ LINK(AF_UNSPEC), 9, { IFLA_XDP } },
	{ LINK(AF_UNSPEC), 3, { IFLA_PROTO_DOWN_REASON } },
	{ LINK(AF_UNSPEC), 54, { IFLA_PROP_LIST } },
	{ LINK(AF_UNSPEC), 8, { IFLA_PORT_SELF } },
	{ LINK(AF_UNSPEC), 2, { IFLA_VF_PORTS } },
	{ LINK(AF_UNSPEC), 14, { IFLA_VFINFO_LIST, IFLA_VF_INFO } },
	{ LINK(AF_UNSPEC), 9, { IFLA_VFINFO_LIST, IFLA_VF_INFO, IFLA_VF_STATS } },
	{ LINK(AF_UNSPEC), 2, { IFLA_VFINFO_LIST, IFLA_VF_INFO, IFLA_VF_VLAN_LIST } },
	{ LINK(AF_UNSPEC), 11, { IFLA_AF_SPEC } },
	{ LINK(AF_UNSPEC), 2, { IFLA_AF_SPEC, AF_INET } },
	{ LINK(AF_UNSPEC), 10, { IFLA_AF_SPEC, AF_INET6 } },
	{ LINK(AF_UNSPEC), 3, { IFLA_AF_SPEC, AF_MCTP } },
	{ LINK(AF_INET), 2, { IFLA_AF_SPEC } },
	{ LINK(AF_INET6), 10, { IFLA_PROTINFO } },
	{ LINK(AF_BRIDGE), 46, { IFLA_PROTINFO } },
	{ LINK(AF_BRIDGE), 7, { IFLA_AF_SPEC } },
	{ LINK(AF_BRIDGE), 4, { IFLA_AF_SPEC, IFLA_BRIDGE_VLAN_TUNNEL_INFO } },
	{ RTM_NEWADDR, AF_INET, 8, 12 },
	{ RTM_NEWADDR, AF_INET6, 8, 2 },
	{ RTM_NEWADDR, AF_UNIX, 8, 2 },
	{ RTM_NEWROUTE, AF_INET, 12, 32 },
	{ RTM_NEWROUTE, AF_INET, 12, 18, { RTA_METRICS } },
	{ RTM_NEWNEIGH, AF_INET, 12, 18 },
	{ RTM_NEWNEIGH, AF_INET, 12, 3, { NDA_FDB_EXT_ATTRS } },
	{ RTM_NEWRULE, AF_INET, 12, 31 },
	{ RTM_NEWNEIGHTBL, AF_INET, 4, 10 },
	{ RTM_NEWNEIGHTBL, AF_INET, 4, 20, { NDTA_PARMS } },
	{ RTM_NEWQDISC, AF_INET, 20, 17 },
	{ RTM_NEWQDISC, AF_INET, 20, 9, { TCA_STATS2 } },
	{ RTM_NEWQDISC, AF_INET, 20, 3, { TCA_STAB } },
	{ RTM_NEWACTION, AF_INET, 4, 6 },
	{ RTM_NEWACTION, AF_INET, 4, 11, { 1, 1 } },
	{ RTM_NEWACTION, AF_INET, 4, 9, { 1, 1, 4 } },
	{ RTM_NEWNETCONF, AF_INET, 4, 10 },
	{ RTM_NEWNSID, AF_INET, 4, 6 },
	{ RTM_NEWADDRLABEL, AF_INET6, 12, 3 },
	{ RTM_GETDCB, AF_UNSPEC, 4, 17 },
	{ RTM_NEWNEXTHOP, AF_INET, 8, 13 },
	{ RTM_NEWNEXTHOP, AF_INET, 8, 5, { NHA_RES_GROUP } },
	{ RTM_NEWNEXTHOP, AF_INET, 8, 4, { NHA_RES_BUCKET } },
	{ RTM_NEWCACHEREPORT, RTNL_FAMILY_IPMR, 4, 7 },
	{ RTM_NEWCACHEREPORT, RTNL_FAMILY_IP6MR, 4, 6 },
	{ RTM_NEWCACHEREPORT, AF_INET, 4, 1 },
	{ MDB, 3 },
	{ MDB, 2, { MDBA_MDB } },
	{ MDB, 2, { MDBA_MDB, MDBA_MDB_ENTRY } },
	{ MDB, 2, { MDBA_ROUTER } },
	{ STATS, 6 },
	{ STATS, 3, { IFLA_STATS_LINK_XSTATS } },
	{ STATS, 5, { IFLA_STATS_LINK_XSTATS, LINK_XSTATS_TYPE_BRIDGE } },
	{ STATS, 2, { IFLA_STATS_LINK_XSTATS_SLAVE, LINK_XSTATS_TYPE_BOND } },
	{ STATS, 10, { IFLA_STATS_LINK_XSTATS, LINK_XSTATS_TYPE_BOND, BOND_XSTATS_3AD } },
	{ STATS, 4, { IFLA_STATS_LINK_OFFLOAD_XSTATS } },
	{ STATS, 2, { IFLA_STATS_AF_SPEC } },
	{ STATS, 2, { IFLA_STATS_AF_SPEC, AF_MPLS } },
};

static const struct nest diag_nests[] = {
	{ DIAG(AF_INET, 72), 23 },
	{ DIAG(AF_INET, 72), 4, { INET_DIAG_ULP_INFO } },
	{ DIAG(AF_INET, 72), 7, { INET_DIAG_ULP_INFO, INET_ULP_INFO_TLS } },
	{ DIAG(AF_INET, 72), 12, { INET_DIAG_ULP_INFO, INET_ULP_INFO_MPTCP } },
	{ DIAG(AF_INET, 72), 2, { INET_DIAG_SK_BPF_STORAGES } },
	{ DIAG(AF_INET, 72), 4, { INET_DIAG_SK_BPF_STORAGES, SK_DIAG_BPF_STORAGE } },
	{ DIAG(AF_INET, 56), 4, .flags = NLM_F_REQUEST },
	{ DIAG(AF_INET, 56), 2, { INET_DIAG_REQ_SK_BPF_STORAGES }, .flags = NLM_F_REQUEST },
	{ DIAG(AF_UNIX, 16), 8 },
	{ DIAG(AF_NETLINK, 28), 5 },
	{ DIAG(AF_PACKET, 16), 8 },
	{ DIAG(AF_SMC, 64), 6 },
};

static const unsigned char *filler;
static char *room_end;

/* Sends a message of which the last `missing` bytes are not mapped. */
static void send_cut(int fd, const struct message *message, size_t missing)
{
	size_t size = message->header.nlmsg_len, kept = size - missing;

	CALL(sendto, fd, memcpy(room_end - kept, message, kept), size);
}

static struct message nested(const struct nest *nest, int type, const void *bytes, size_t size)
{
	struct message message = start(nest->type, nest->flags, nest->family, nest->body_size);
	struct nlattr *outer[DEEPEST];
	size_t depth = 0;

	for (; depth < DEEPEST && nest->path[depth]; depth++) {
		outer[depth] = add_attribute(&message, nest->path[depth], NULL, 0);
		if (!depth && nest->kind)
			add_attribute(&message, IFLA_INFO_KIND, nest->kind, strlen(nest->kind) + 1);
	}
	add_attribute(&message, type, bytes, size);
	while (depth--)
		outer[depth]->nla_len =
			(char *)&message + message.header.nlmsg_len - (char *)outer[depth];
	return message;
}

static void sweep_attributes(int fd, const struct nest *nest)
{
	static const uint16_t sizes[] = { 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 36, 64, 95, 300 };
	static const unsigned char small[300] = { 1 };

	for (int type = 0; type <= nest->last; type++) {
		for (size_t i = 0; i < COUNT(sizes); i++) {
			struct message message = nested(nest, type, filler, sizes[i]);

			send_cut(fd, &message, 0);
			if (sizes[i] & (sizes[i] - 1) && sizes[i] != 300)
				continue;
			send_cut(fd, &message, 1);
			/* A hop with a length of 0 sends strace into an endless loop. */
			if (nest->type == RTM_NEWROUTE && type == RTA_MULTIPATH)
				continue;
			message = nested(nest, type, small, sizes[i]);
			send_cut(fd, &message, 0);
		}
	}
}

static void cut_everywhere(int fd, const struct message *message)
{
	for (size_t missing = 0; missing <= message->header.nlmsg_len; missing++) {
		struct message shorter = *message;

		send_cut(fd, message, missing);
		shorter.header.nlmsg_len -= missing;
		send_cut(fd, &shorter, 0);
	}
}

static void sweep_body(int fd, uint16_t type, uint16_t flags, uint8_t family, size_t size)
{
	struct message message = start(type, flags, 0, 0);

	*(uint8_t *)append(&message, filler, size) = family;
	cut_everywhere(fd, &message);
}

/* An attribute whose payload is a struct, and then more attributes. */
static void sweep_tail(int fd, struct nest nest, int type, const void *head, size_t size, int last)
{
	for (int inner = 0; inner <= last; inner++) {
		struct message payload = { { NLMSG_HDRLEN } };

		append(&payload, head, size);
		add_attribute(&payload, inner, filler, 16);
		struct message message =
			nested(&nest, type, payload.room, payload.header.nlmsg_len - NLMSG_HDRLEN);

		if (inner == 1)
			cut_everywhere(fd, &message);
		else
			send_cut(fd, &message, 0);
	}
}

static void sweep_route(int fd)
{
	for (size_t i = 0; i < COUNT(route_nests); i++)
		sweep_attributes(fd, &route_nests[i]);
	for (int type = RTM_BASE; type < RTM_NEWTUNNEL; type += 2)
		sweep_body(fd, type, 0, AF_INET, 24);
	sweep_body(fd, RTM_GETDCB, 0, AF_UNSPEC, 8);
	sweep_tail(fd, (struct nest){ RTM_NEWROUTE, AF_INET, 12 }, RTA_MULTIPATH,
		   &(struct rtnexthop){ 28 }, 8, 5);
	sweep_tail(fd, (struct nest){ RTM_NEWROUTE, AF_INET, 12 }, RTA_VIA, &(int){ AF_INET6 }, 4,
		   1);
	sweep_tail(fd, (struct nest){ MDB, 0, { MDBA_ROUTER } }, MDBA_ROUTER_PORT, &(int){ 1 }, 4,
		   6);
	for (int i = 0; i < 2; i++)
		sweep_tail(fd, (struct nest){ MDB, 0, { MDBA_MDB, MDBA_MDB_ENTRY } },
			   MDBA_MDB_ENTRY_INFO,
			   &(struct br_mdb_entry){ 1, i, 0xff, 3, { .proto = i ? 0xdd86 : 8 } },
			   sizeof(struct br_mdb_entry), 6);
}

static void sweep_diag(int fd)
{
	static const uint8_t families[] = {
		AF_UNIX, AF_INET, AF_NETLINK, AF_PACKET, AF_SMC, AF_XDP
	};
	const struct nest request = { DIAG(AF_INET, 56), .flags = NLM_F_REQUEST };

	for (size_t i = 0; i < COUNT(diag_nests); i++)
		sweep_attributes(fd, &diag_nests[i]);
	for (size_t i = 0; i < COUNT(families); i++) {
		sweep_body(fd, SOCK_DIAG_BY_FAMILY, 0, families[i], 76);
		sweep_body(fd, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, families[i], 60);
	}
	sweep_body(fd, TCPDIAG_GETSOCK, NLM_F_REQUEST, AF_INET, 64);
	for (int code = 0; code <= INET_DIAG_BC_CGROUP_COND; code++) {
		uint8_t bytes[16] = { code, 16, 20, 0, AF_INET, 32, 0, 0, 80 };

		for (size_t size = 4; size <= sizeof(bytes); size++) {
			struct message filter =
				nested(&request, INET_DIAG_REQ_BYTECODE, bytes, size);

			send_cut(fd, &filter, 0);
			send_cut(fd, &filter, 1);
		}
	}
}

static void sweep_framing(int fd)
{
	struct message error = start(NLMSG_ERROR, NLM_F_ACK_TLVS, 0, 0);
	struct message quoted = start(NLMSG_NOOP, 0, 1, 4);
	struct message two = quoted;

	append(&error, &(int){ -ENOENT }, sizeof(int));
	append(&error, &quoted, quoted.header.nlmsg_len);
	for (int type = 0; type <= 7; type++)
		add_attribute(&error, type, filler, 4);
	cut_everywhere(fd, &error);
	error.header.nlmsg_flags = NLM_F_CAPPED;
	cut_everywhere(fd, &error);
	sweep_body(fd, NLMSG_DONE, 0, 0, 8);
	memcpy(two.room + 4, &quoted, quoted.header.nlmsg_len);
	for (size_t kept = 0; kept <= 40; kept++)
		CALL(sendto, fd, memcpy(room_end - kept, &two, kept), 40);
}

static void sweep_events(int fd)
{
	char event[48] = "libudev";

	memcpy(event + 8, filler, 40);
	for (size_t size = 38; size <= sizeof(event); size++) {
		CALL(sendto, fd, memcpy(room_end - size, event, size), size);
		CALL(sendto, fd, memcpy(room_end - size, event, size), size + 1);
	}
}

static void calls(void)
{
	int route = open_port(NETLINK_ROUTE).fd;

	filler = pattern(512);
	room_end = (char *)edge(NULL, ROOM_SIZE) + ROOM_SIZE;
	PRETEND_FAILURE(sendto, EBADF);
	sweep_framing(route);
	sweep_route(route);
	sweep_diag(open_port(NETLINK_SOCK_DIAG).fd);
	sweep_events(open_port(NETLINK_KOBJECT_UEVENT).fd);
}
