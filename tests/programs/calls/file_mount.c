/*
 * Mounts and swap. Each call fails, or is only pretended.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <fcntl.h>
#include <linux/mount.h>

#include "calls.h"

static void mount_calls(void)
{
	const char *options = edge_string("size=1m,mode=0755,nr_inodes=1000,uid=1234567");

	CALL(mount, "none", "missing", "tmpfs", MS_NOSUID | MS_NODEV, options);
	CALL(mount, NULL, NULL, NULL, 0, NULL);
	CALL(mount, BAD, BAD, BAD, 0, BAD);
	CALL(mount, "none", "missing", "a-type-whose-name-is-longer-than-the-limit", MS_MGC_VAL,
	     "");
	CALL(mount, "none", "missing", "tmpfs", MS_MGC_VAL | MS_RDONLY | MS_BIND, options);
	for (int bit = 0; bit < 32; bit++)
		CALL(mount, edge_string("none"), "missing", edge_string("tmpfs"), 1UL << bit,
		     options);
	CALL(mount, "none", "missing", BAD, -1, BAD);
	CALL(umount2, "missing", 0);
	CALL(umount2, BAD, -1);
	CALL(umount2, NULL, 0x100);
#ifdef __i386__
	CALL(umount, "missing");
	CALL(umount, NULL);
	CALL(bdflush, 1, 2);
#endif
	CALL(pivot_root, "missing", edge_string("missing/old"));
	CALL(pivot_root, NULL, BAD);
}

static void context_calls(void)
{
	const char *key = edge_string("a-key-that-is-longer-than-the-string-limit");
	char *longer = memset(edge(NULL, 300), 'k', 299);

	CALL(fsopen, "no-such-file-system-with-a-very-long-name", 0x80);
	CALL(fsopen, NULL, FSOPEN_CLOEXEC);
	CALL(fsopen, BAD, -1);
	for (int command = 0; command <= FSCONFIG_CMD_RECONFIGURE; command++) {
		CALL(fsconfig, 0, command, key, key, 5);
		CALL(fsconfig, -1, command, NULL, NULL, AT_FDCWD);
		CALL(fsconfig, -1, command, BAD, BAD, 0);
		CALL(fsconfig, -1, command, longer, longer, 40);
	}
	CALL(fsconfig, -1, 99, key, key, -1);
	CALL(fsmount, 0, FSMOUNT_CLOEXEC, MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOATIME);
	CALL(fsmount, -1, 0, 0);
	CALL(fsmount, -1, ~2, ~MOUNT_ATTR_NOSYMFOLLOW);
	CALL(fsmount, -1, 0x100, 0x40);
	CALL(fspick, AT_FDCWD, "missing", FSPICK_CLOEXEC | FSPICK_EMPTY_PATH);
	CALL(fspick, -1, BAD, -1);
	CALL(fspick, 0, NULL, 0x100);
}

static void tree_calls(void)
{
	struct mount_attr *attributes = EDGE(struct mount_attr, MOUNT_ATTR_IDMAP | MOUNT_ATTR_NODEV,
					     MOUNT_ATTR__ATIME, MS_PRIVATE, 0);
	uint64_t *larger = EDGE_ARRAY(uint64_t, 1, 0, MS_SHARED | MS_SLAVE, -1, 0, 0x1234);

	CALL(open_tree, AT_FDCWD, "missing", OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE);
	CALL(open_tree, -1, NULL, ~(2 | AT_REMOVEDIR | AT_SYMLINK_FOLLOW));
	CALL(open_tree, -1, BAD, 0x20);
	CALL(move_mount, AT_FDCWD, "missing", 0, edge_string("other"), MOVE_MOUNT_F_EMPTY_PATH);
	CALL(move_mount, -1, NULL, -1, BAD, ~0x200);
	CALL(move_mount, -1, NULL, -1, BAD, 0x80);
	CALL(mount_setattr, AT_FDCWD, "missing", AT_RECURSIVE, attributes, 32);
	CALL(mount_setattr, -1, NULL, -1, attributes, 31);
	CALL(mount_setattr, -1, BAD, 1, attributes, 40);
	CALL(mount_setattr, -1, "", 0, NULL, 32);
	CALL(mount_setattr, -1, "", 0, larger, 40);
	CALL(mount_setattr, -1, "", 0, larger, 48);
	CALL(mount_setattr, -1, "", 0, larger, 49);
	CALL(mount_setattr, -1, "", 0, pattern(32), 32);
	CALL(mount_setattr, -1, "", 0, pattern(100), 100);
	CALL(mount_setattr, -1, "", 0, pattern(8192), 8192);
	CALL(mount_setattr, -1, "", 0, EDGE(struct mount_attr, -1, 0, 0, 1ULL << 31), 32);
	CALL(mount_setattr, -1, "", 0, EDGE(struct mount_attr, 0, MOUNT_ATTR_IDMAP, 0, 0), 32);
	CALL(mount_setattr, -1, "", 1, EDGE(struct mount_attr, 0), 32);
}

static void system_calls(void)
{
	CALL(swapon, "missing", 0);
	CALL(swapon, edge_string("missing"), 0x8000 | 0x10000 | 42);
	CALL(swapon, NULL, -1);
	CALL(swapon, BAD, 0x100005);
	CALL(swapon, BAD, 5);
	CALL(swapoff, "missing");
	CALL(swapoff, BAD);
	CALL(acct, "missing/file");
	CALL(acct, BAD);
	CALL(uselib, "missing");
	CALL(uselib, NULL);
	CALL(sysfs, 99, 2, 3);
	CALL(lookup_dcookie, WIDE(0x1122334455667788), BAD, 10);
}

static void calls(void)
{
	mount_calls();
	context_calls();
	tree_calls();
	system_calls();
}
