/*
 * Ranges of constants, and arguments with a meaning of their own. Each call is refused or
 * pretended.
 *
 * Needs: root
 * Also with: -X raw
 * Also with: -X verbose
 */
#include <linux/btrfs.h>
#include <linux/dm-ioctl.h>
#include <linux/mount.h>
#include <linux/netfilter/nfnetlink.h>
#include <linux/netlink.h>

#include "../netlink.h"
#include "syscall/ioctl/generated/requests.h"

#define ADDRESS(pointer) ((uint64_t)(uintptr_t)(pointer))
#define IOCTL(request, argument) CALL(ioctl, -1, UAPI_##request, argument)

static void *filled(int byte, size_t size)
{
	return memset(edge(NULL, size), byte, size);
}

static void sweep_btrfs(void)
{
	uint64_t *inherited = filled(0, 88), *container = filled(0, 48);
	struct btrfs_ioctl_search_args_v2 *search = filled(0xff, sizeof(*search));

	search->buf_size = 0;
	IOCTL(BTRFS_IOC_TREE_SEARCH_V2, search);
	search->key.min_objectid = 256;
	search->key.max_objectid = -256;
	for (search->key.min_type = 176; search->key.min_type < 256; search->key.min_type += 4)
		IOCTL(BTRFS_IOC_TREE_SEARCH_V2, search);
	IOCTL(BTRFS_IOC_SCRUB, filled(0xff, 1024));
	for (int flags = 0; flags < 8; flags++)
		IOCTL(BTRFS_IOC_FS_INFO, filled(flags, 1024));
	inherited[0] = BTRFS_QGROUP_INHERIT_SET_LIMITS;
	container[2] = 3 * sizeof(uint64_t);
	strcpy((char *)&container[5], "path");
	for (int count = 0; count < 7; count++) {
		inherited[1] = container[1] = count;
		IOCTL(BTRFS_IOC_SNAP_CREATE_V2,
		      EDGE(struct btrfs_ioctl_vol_args_v2, .flags = BTRFS_SUBVOL_QGROUP_INHERIT,
			   .size = 88, .qgroup_inherit = (void *)inherited));
		IOCTL(BTRFS_IOC_INO_PATHS,
		      EDGE(struct btrfs_ioctl_ino_path_args, .fspath = ADDRESS(container)));
		IOCTL(BTRFS_IOC_LOGICAL_INO,
		      EDGE(struct btrfs_ioctl_logical_ino_args, .inodes = ADDRESS(container)));
	}
}

static void sweep_devices(void)
{
	struct dm_ioctl *mapper = EDGE(struct dm_ioctl, { 4 }, .flags = DM_DEFERRED_REMOVE);
	uint32_t *key = filled(0, 8);

	for (; mapper->data_size < 320; mapper->data_size += mapper->data_size < 16 ? 1 : 148)
		IOCTL(DM_DEV_REMOVE, mapper);
	IOCTL(DM_VERSION, NULL);
	for (; key[1] < 0x180; key[1]++)
		IOCTL(EVIOCGKEYCODE, key);
	IOCTL(EVIOCGMASK, NULL);
	IOCTL(KDGETKEYCODE, key);
	IOCTL(KIOCSOUND, 15);
	IOCTL(KDSKBSENT, filled(1, 4));
	IOCTL(KDSKBDIACRUC, filled(1, 8));
	IOCTL(PIO_UNISCRNMAP, filled(1, 8));
	IOCTL(FS_IOC_GETLBMD_CAP, pattern(16));
	for (int value = 0; value < 5; value++)
		IOCTL(FS_IOC_GETLBMD_CAP, filled(value, 16));
	IOCTL(VIDIOC_G_CTRL, EDGE_ARRAY(int, 0x980001, 0));
	IOCTL(VIDIOC_G_CTRL, EDGE_ARRAY(int, 0x980916, 0));
}

static void sweep_netfilter(int fd)
{
	for (int type = NFNL_MSG_BATCH_BEGIN; type < NFNL_SUBSYS_COUNT << 8;
	     type += type % 256 == 18 ? 238 : 1) {
		for (int shift = 16; shift <= 24; shift += 8) {
			struct message message = start(type, 0, 0, 0);

			append(&message, &(int){ NFNL_SUBSYS_NFTABLES << shift }, sizeof(int));
			add_attribute(&message, 1, "x", 1);
			CALL(sendto, fd, &message, message.header.nlmsg_len);
		}
	}
}

static void sweep_numbers(void)
{
	const int rds = 276, sctp = 132, tcp = 6, add_key = 38;

	for (int i = 0; i < 12; i++) {
		CALL(getsockopt, -1, rds, 10000 + i);
		CALL(getsockopt, -1, sctp, 100 + i);
	}
	for (int command = 1; command < 20; command++)
		CALL(quotactl, command << 16);
	for (int option = 69; option <= 73; option++) {
		for (long value = 0; value < 3; value++)
			CALL(prctl, option, value, value);
	}
	CALL(setsockopt, -1, tcp, add_key, filled(1, 288), 288);
	CALL(membarrier, 0);
	CALL(io_setup, 1, filled(0, sizeof(long)));
	CALL(keyctl, 19, 1, 2, -1, 3);
	CALL(getdents64, -1, NULL, 8);
	CALL(writev, -1, NULL, 0);
	CALL(mount, NULL, "", NULL, MS_REMOUNT | MS_BIND, "data");
	CALL(mmap, NULL, 0, 0, 5, -1, 0);
	CALL(io_uring_register, -1, 19, filled(0, 8), 2);
	CALL(fsconfig, -1, FSCONFIG_SET_BINARY, "key", filled(0, 64), (1 << 20) + 1);
	CALL(memfd_create, NULL, 0x60);
}

static void calls(void)
{
	static const int pretended[] = { NR_ioctl,	NR_sendto, NR_getsockopt, NR_setsockopt,
					 NR_quotactl,	NR_keyctl, NR_membarrier, NR_io_setup,
					 NR_getdents64, NR_mount,  NR_prctl };
	/* A kernel without the module refuses it, and the trace then has that refusal instead. */
	bool has_netfilter = CALL(socket, AF_NETLINK, SOCK_RAW, NETLINK_NETFILTER) >= 0;
	int netfilter = has_netfilter ? open_port(NETLINK_NETFILTER).fd : -1;

	for (size_t i = 0; i < COUNT(pretended); i++)
		pretend(pretended[i], 0);
	sweep_btrfs();
	sweep_devices();
	if (has_netfilter)
		sweep_netfilter(netfilter);
	sweep_numbers();
}
