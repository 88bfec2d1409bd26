/*
 * Calls whose lines are those of strace 6.1 to the letter, with no allowance for more names or for
 * strace 7.2. Each is pretended, or only asks.
 */
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <linux/dm-ioctl.h>
#include <linux/genetlink.h>
#include <linux/if_bridge.h>
#include <linux/inet_diag.h>
#include <linux/perf_event.h>
#include <linux/ptp_clock.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>

#include "../netlink.h"
#include "syscall/ioctl/generated/requests.h"

static void send_message(int fd, const struct message *message)
{
	CALL(sendto, fd, edge(message, message->header.nlmsg_len), message->header.nlmsg_len);
}

static void send_nested(int fd, struct message message, int outer_type, int type, int value)
{
	struct nlattr *outer = add_attribute(&message, outer_type, NULL, 0);

	outer->nla_len += add_attribute(&message, type, &value, sizeof(value))->nla_len;
	send_message(fd, &message);
}

static void send_to_netlink(void)
{
	int route = open_port(NETLINK_ROUTE).fd, generic = open_port(NETLINK_GENERIC).fd;
	struct message message =
		start(SOCK_DIAG_BY_FAMILY, 0, AF_INET, sizeof(struct inet_diag_msg));

	((struct inet_diag_msg *)message.room)->idiag_uid = -1;
	send_message(open_port(NETLINK_SOCK_DIAG).fd, &message);
	for (int type = GENL_ID_CTRL; type < GENL_ID_CTRL + 40; type++)
		send_message(generic, &(struct message){ { NLMSG_HDRLEN, type } });
	send_nested(route, start(RTM_NEWLINK, 0, 0, 16), IFLA_XDP, IFLA_XDP_FLAGS, 0xff);
	send_nested(route, start(RTM_NEWLINK, 0, 0, 16), IFLA_PORT_SELF, 99, 0);
	message = start(RTM_NEWCACHEREPORT, 0, 99, 4);
	send_message(route, &message);
	message = start(NLMSG_ERROR, 0, 0, sizeof(struct nlmsgerr) + 4);
	((struct nlmsgerr *)message.room)->msg.nlmsg_len = -1;
	send_message(route, &message);
}

static void ask_about_options(void)
{
	int fd = open_port(NETLINK_USERSOCK).fd;

	for (int size = 0; size <= 9; size++) {
		for (int name = NETLINK_PKTINFO; name <= NETLINK_LIST_MEMBERSHIPS; name++) {
			CALL(getsockopt, fd, SOL_NETLINK, name, NULL, EDGE(int, size));
			CALL(getsockopt, fd, SOL_NETLINK, name, edge(NULL, size), EDGE(int, size));
			CALL(setsockopt, -1, SOL_NETLINK, name, edge(NULL, size), size);
		}
	}
}

static void make_requests(void)
{
	static const unsigned int unexported[] = { UAPI_HCIGETDEVLIST, UAPI_ZFS_IOC_POOL_CREATE,
						   UAPI_BLKZNAME, UAPI_SCSI_IOCTL_DOORLOCK,
						   UAPI_SECCOMP_IOCTL_NOTIF_ID_VALID_WRONG_DIR };

	for (size_t i = 0; i < COUNT(unexported); i++)
		CALL(ioctl, -1, unexported[i], pattern(8));
	CALL(ioctl, -1, PTP_PEROUT_REQUEST, EDGE(struct ptp_perout_request, .flags = 0x100));
	CALL(ioctl, -1, DM_DEV_SUSPEND,
	     EDGE(struct dm_ioctl, { 4 }, sizeof(struct dm_ioctl), .flags = 0x1f));
}

static void pass_odd_bits(void)
{
	struct sock_filter *steps = EDGE_ARRAY(struct sock_filter, { 0xff00 | BPF_ST },
					       { 0xff00 | BPF_RET }, { 0xff00 | BPF_MISC });
	struct iocb *poll =
		EDGE(struct iocb, .aio_lio_opcode = IOCB_CMD_POLL, .aio_buf = 1ULL << 40 | 1);

	CALL(seccomp, SECCOMP_SET_MODE_FILTER, 0, EDGE(struct sock_fprog, 3, steps));
	CALL(io_submit, 0, 1, EDGE(struct iocb *, poll));
	for (int type = 4; type <= 8; type++)
		CALL(perf_event_open, EDGE(struct perf_event_attr, PERF_TYPE_BREAKPOINT,
					   PERF_ATTR_SIZE_VER0, .bp_type = type));
}

static void calls(void)
{
	static const int pretended[] = {
		NR_sendto,	    NR_mbind,  NR_get_mempolicy,     NR_personality,
		NR_msgsnd,	    NR_fcntl,  NR_open_by_handle_at, NR_io_submit,
		NR_perf_event_open, NR_seccomp
	};

	for (size_t i = 0; i < COUNT(pretended); i++)
		pretend(pretended[i], EBADF);
	send_to_netlink();
	ask_about_options();
	make_requests();
	pass_odd_bits();
	CALL(fcntl, -1, F_DUPFD, -1);
	CALL(fcntl, -1, F_SETPIPE_SZ, INT32_MIN);
	CALL(mbind, NULL, 0, 0, NULL, 0, 0x100);
	CALL(get_mempolicy, NULL, NULL, 0, NULL, 0x100);
	CALL(personality, 0xff);
	/* With their headers, these sizes do not fit in 32 bits. */
	CALL(msgsnd, -1, pattern(256), UINT32_MAX, 0);
	CALL(open_by_handle_at, -1, memset(edge(NULL, 256), 0xff, 256), 0);
}
