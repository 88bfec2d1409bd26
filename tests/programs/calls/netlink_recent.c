/*
 * Netlink messages. Those that are made up go to the program's own port; the kernel is only asked
 * what it knows about the loopback interface.
 *
 * Needs: root
 * Only on: x86-64
 * Also with: -s 2
 */
#include <linux/fib_rules.h>
#include <linux/genetlink.h>
#include <linux/inet_diag.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>

#include "netlink.h"

static const unsigned char *filler;

static void send_bytes(const struct port *port, const void *bytes, size_t size)
{
	CALL(sendto, port->fd, bytes, size, MSG_DONTWAIT, &port->address, sizeof(port->address));
	CALL(recvfrom, port->fd, NULL, 0, MSG_DONTWAIT);
}

static void send_message(const struct port *port, const struct message *message)
{
	send_bytes(port, message, message->header.nlmsg_len);
}

/* Sends the attributes `first` to `last`, with `size` bytes each, inside those of `path`. */
static void sweep(const struct port *port, struct message base, const uint16_t *path, size_t depth,
		  int first, int last, size_t size)
{
	for (int type = first; type <= last; type++) {
		struct message message = base;
		struct nlattr *outer[4];

		for (size_t i = 0; i < depth; i++)
			outer[i] = add_attribute(&message, path[i], NULL, 0);
		add_attribute(&message, type, filler, size);
		for (size_t i = 0; i < depth; i++)
			outer[i]->nla_len =
				(char *)&message + message.header.nlmsg_len - (char *)outer[i];
		send_message(port, &message);
	}
}

static void sweep_kind(const struct port *port, int kind_type, const char *kind, int last)
{
	static const unsigned char ip[8] = { 8 };

	for (int type = 0; type <= last; type++) {
		struct message message = start(RTM_NEWLINK, 0, AF_UNSPEC, sizeof(struct ifinfomsg));
		struct nlattr *info = add_attribute(&message, IFLA_LINKINFO, NULL, 0);

		add_attribute(&message, kind_type, kind, strlen(kind) + 1);
		add_attribute(&message, kind_type + 1, NULL, 0)->nla_len += NLA_HDRLEN + 8;
		add_attribute(&message, type, type == IFLA_BR_VLAN_PROTOCOL ? ip : filler,
			      type == IFLA_BR_GROUP_ADDR ? 6 : 8);
		append(&message, NULL, 0);
		info->nla_len = (char *)&message + message.header.nlmsg_len - (char *)info;
		send_message(port, &message);
	}
}

static void describe_links(const struct port *route)
{
	struct message link = start(RTM_NEWLINK, 0, AF_UNSPEC, sizeof(struct ifinfomsg));
	struct message bridge = start(RTM_NEWLINK, 0, AF_BRIDGE, sizeof(struct ifinfomsg));

	/* For a port's unknown attribute, weir has the comment of strace 6.1. */
	sweep(route, link, TOP, 0, IFLA_PORT_SELF - 1, 4);
	sweep(route, link, TOP, IFLA_PORT_SELF + 1, 70, 4);
	sweep(route, link, TOP, IFLA_STATS, IFLA_STATS, 96);
	sweep(route, link, TOP, IFLA_STATS64, IFLA_STATS64, 192);
	sweep(route, link, TOP, IFLA_MAP, IFLA_MAP, 32);
	sweep(route, link, PATH(IFLA_LINKINFO), 0, 6, 4);
	sweep(route, link, PATH(IFLA_XDP), 0, 9, 4);
	sweep(route, link, PATH(IFLA_PROTO_DOWN_REASON), 0, 3, 4);
	sweep(route, link, PATH(IFLA_VF_PORTS, IFLA_VF_PORT), 0, IFLA_PORT_MAX, 4);
	sweep(route, link, PATH(IFLA_VFINFO_LIST, IFLA_VF_INFO), 0, IFLA_VF_TRUST, 36);
	sweep(route, link, PATH(IFLA_VFINFO_LIST, IFLA_VF_INFO, IFLA_VF_STATS), 0, 9, 8);
	sweep(route, link, PATH(IFLA_AF_SPEC, AF_INET), 0, 2, 160);
	sweep(route, link, PATH(IFLA_AF_SPEC, AF_INET6), 0, 10, 304);
	sweep(route, bridge, PATH(IFLA_AF_SPEC), 0, 4, 4);
	sweep(route, bridge, PATH(IFLA_PROTINFO), 0, 3, 4);
	sweep_kind(route, IFLA_INFO_KIND, "bridge", 49);
	sweep_kind(route, IFLA_INFO_KIND, "tun", 10);
	sweep_kind(route, IFLA_INFO_KIND, "veth", 1);
	sweep_kind(route, IFLA_INFO_SLAVE_KIND, "bridge", 45);
}

static void describe_routing(const struct port *route)
{
	struct message routes = start(RTM_NEWROUTE, 0, AF_INET, sizeof(struct rtmsg));
	struct {
		struct rtnexthop hop;
		struct nlattr gateway;
		uint32_t address;
	} hops[2] = { { { 16, 0xff, 1, 1 }, { 8, RTA_GATEWAY }, 1 }, { { 8 } } };

	for (int type = RTM_NEWLINK; type <= RTM_NEWVLAN; type++) {
		struct message message = start(type, 0xf00, AF_INET, 2);

		/* weir does not decode the first two, and strace has no name for the third. */
		if (type != RTM_GETDCB && type != RTM_SETDCB && type != RTM_SETSTATS)
			send_message(route, &message);
	}
	sweep(route, start(RTM_NEWADDR, 0, AF_INET, 8), TOP, 0, 12, 4);
	sweep(route, start(RTM_NEWADDR, 0, AF_INET6, 8), TOP, 0, 7, 16);
	sweep(route, routes, TOP, 0, 32, 4);
	sweep(route, routes, TOP, RTA_CACHEINFO, RTA_CACHEINFO, 32);
	sweep(route, routes, TOP, RTA_MFC_STATS, RTA_VIA, 32);
	sweep(route, routes, PATH(RTA_METRICS), 0, 18, 4);
	add_attribute(&routes, RTA_MULTIPATH, hops, 24);
	send_message(route, &routes);
	sweep(route, start(RTM_NEWNEIGH, 0, AF_INET6, 12), TOP, 0, NDA_SRC_VNI, 16);
	sweep(route, start(RTM_NEWNEIGH, 0, AF_INET, 12), TOP, NDA_PROTOCOL, 18, 1);
	sweep(route, start(RTM_NEWRULE, 0, AF_INET, 12), TOP, 0, FRA_PROTOCOL, 8);
	sweep(route, start(RTM_NEWRULE, 0, AF_INET, 12), TOP, FRA_SPORT_RANGE, 31, 4);
	sweep(route, start(RTM_NEWNEIGHTBL, 0, AF_INET, 4), TOP, 0, 10, 88);
	sweep(route, start(RTM_NEWNEIGHTBL, 0, AF_INET, 4), PATH(NDTA_PARMS), 0, 20, 8);
	sweep(route, start(RTM_NEWQDISC, 0, AF_INET, 20), TOP, 0, 17, 4);
	sweep(route, start(RTM_NEWQDISC, 0, AF_INET, 20), PATH(TCA_STATS2), 0, 9, 20);
	sweep(route, start(RTM_NEWNETCONF, 0, AF_INET, 4), TOP, 0, 10, 4);
	sweep(route, start(RTM_NEWNSID, 0, AF_INET, 4), TOP, 0, 6, 4);
	sweep(route, start(RTM_NEWADDRLABEL, 0, AF_INET6, 12), TOP, 0, 3, 16);
	sweep(route, start(RTM_NEWNEXTHOP, 0, AF_INET, 8), TOP, 0, 11, 8);
}

static void send_filled(const struct port *port, uint16_t type, uint16_t flags, uint8_t family,
			size_t size)
{
	struct message message = start(type, flags, 0, 0);

	*(uint8_t *)append(&message, filler, size) = family;
	send_message(port, &message);
}

static void describe_sockets(const struct port *diag)
{
	static const uint8_t families[] = { AF_UNIX,	AF_INET,   AF_INET6,
					    AF_NETLINK, AF_PACKET, AF_XDP };
	static const uint8_t requests[] = { 24, 56, 56, 20, 20, 8 },
			     replies[] = { 16, 72, 72, 28, 16, 8 };
	struct message inet = start(SOCK_DIAG_BY_FAMILY, 0, AF_INET, 72);

	for (size_t i = 0; i < COUNT(families); i++) {
		send_filled(diag, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST | NLM_F_DUMP, families[i],
			    requests[i]);
		send_filled(diag, SOCK_DIAG_BY_FAMILY, 0, families[i], replies[i]);
		send_filled(diag, SOCK_DESTROY, 0, families[i], 2);
	}
	send_filled(diag, TCPDIAG_GETSOCK, NLM_F_REQUEST, AF_INET, 60);
	sweep(diag, inet, TOP, 0, INET_DIAG_CLASS_ID, 1);
	sweep(diag, inet, TOP, 0, INET_DIAG_DCTCPINFO, 40);
	sweep(diag, inet, TOP, INET_DIAG_SOCKOPT, INET_DIAG_SOCKOPT + 1, 2);
	sweep(diag, start(SOCK_DIAG_BY_FAMILY, 0, AF_UNIX, 16), TOP, 0, 8, 8);
	sweep(diag, start(SOCK_DIAG_BY_FAMILY, 0, AF_NETLINK, 28), TOP, 0, 3, 16);
	sweep(diag, start(SOCK_DIAG_BY_FAMILY, 0, AF_PACKET, 16), TOP, 2, 6, 28);
	for (int code = 0; code <= INET_DIAG_BC_CGROUP_COND; code++) {
		struct message filter = start(SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, AF_INET, 56);
		uint8_t bytes[16] = { code, 16, 20, 0, AF_INET, 32, 0, 0, 80 };

		add_attribute(&filter, INET_DIAG_REQ_BYTECODE, bytes, sizeof(bytes));
		send_message(diag, &filter);
	}
}

static void lie_about_lengths(const struct port *route)
{
	static const uint16_t lengths[] = {
		0, 3, 4, 5, 15, 16, 17, 32, 36, 47, 48, 49, UINT16_MAX
	};
	struct message link = start(RTM_NEWLINK, 0, AF_UNSPEC, sizeof(struct ifinfomsg));
	struct message error = start(NLMSG_ERROR, NLM_F_ACK_TLVS, 0, 0);
	struct nlattr *mtu = add_attribute(&link, IFLA_MTU | NLA_F_NET_BYTEORDER, filler, 4);

	add_attribute(&link, IFLA_IFNAME, "eth", 4);
	append(&error, &(int){ -ENOENT }, sizeof(int));
	append(&error, &link, link.header.nlmsg_len);
	send_message(route, &error);
	add_attribute(&error, NLMSGERR_ATTR_MSG, "why", 4);
	add_attribute(&error, NLMSGERR_ATTR_COOKIE, filler, 2);
	send_message(route, &error);
	for (size_t i = 0; i < COUNT(lengths); i++) {
		struct message lying = link;

		lying.header.nlmsg_len = lengths[i];
		send_bytes(route, edge(&lying, 48), 48);
		send_bytes(route, &link, lengths[i] < 48 ? lengths[i] : 48);
	}
	for (size_t i = 0; i < COUNT(lengths); i++) {
		mtu->nla_len = lengths[i];
		send_message(route, &link);
	}
	for (uint16_t type = 0; type <= NLMSG_OVERRUN; type++)
		send_filled(route, type, 0xf3f, 0, 4);
	send_bytes(route, BAD, 16);
}

static void describe_others(void)
{
	struct port generic = open_port(NETLINK_GENERIC);
	struct port user = open_port(NETLINK_USERSOCK);
	struct port events = open_port(NETLINK_KOBJECT_UEVENT);

	sweep(&generic, start(GENL_ID_CTRL, NLM_F_DUMP, CTRL_CMD_GETFAMILY, 4), TOP, 0, 11, 4);
	sweep(&generic, start(999, 0, 1, 4), TOP, 1, 2, 4);
	send_filled(&user, 99, 0, 0, 8);
	send_filled(&events, 99, 0, 0, 8);
}

static void ask_kernel(const struct port *route)
{
	struct message request = start(RTM_GETLINK, NLM_F_REQUEST, AF_UNSPEC, 0);
	struct sockaddr_nl kernel = { AF_NETLINK };
	struct iovec iovec = { edge(NULL, 8192), 8192 };
	struct msghdr reply = { edge(NULL, sizeof(kernel)), sizeof(kernel), &iovec, 1 };
	struct iovec asked = { &request, NLMSG_LENGTH(sizeof(struct ifinfomsg)) };

	append(&request, &(struct ifinfomsg){ .ifi_index = 1 }, sizeof(struct ifinfomsg));
	CALL(sendmsg, route->fd, EDGE(struct msghdr, &kernel, sizeof(kernel), &asked, 1));
	CALL(recvmsg, route->fd, &reply);
	((struct ifinfomsg *)request.room)->ifi_index = INT32_MAX;
	CALL(sendto, route->fd, &request, request.header.nlmsg_len);
	CALL(recvfrom, route->fd, iovec.iov_base, iovec.iov_len);
}

static void calls(void)
{
	struct port route = open_port(NETLINK_ROUTE);
	struct port diag = open_port(NETLINK_SOCK_DIAG);

	filler = pattern(512);
	describe_links(&route);
	describe_routing(&route);
	describe_sockets(&diag);
	describe_others();
	lie_about_lengths(&route);
	ask_kernel(&route);
}
