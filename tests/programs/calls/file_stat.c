/*
 * The status of files and file systems. Real answers change from run to run,
 * so most are pretended.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 */
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>

#include "calls.h"

#ifdef __i386__
#define STAT_SIZE 64
#define MODE_OFFSET 8
#else
#define STAT_SIZE 144
#define MODE_OFFSET 24
#endif
#define STATFS_SIZE (sizeof(long) * 14 + 8)

enum {
	STATX_SIZE_OF = 256,
	/* Those of Linux 6.1. */
	STATX_MASKS = 0x3fff,
};

static void *with_mode(size_t size, size_t offset, uint16_t mode)
{
	char *status = pattern(size);

	memset(status + offset, 0, sizeof(uint32_t));
	memcpy(status + offset, &mode, sizeof(mode));
	return status;
}

static void stat_calls(uint16_t mode)
{
	void *status = with_mode(STAT_SIZE, MODE_OFFSET, mode);

	CALL(stat, "missing", status);
	CALL(lstat, BAD, status);
	CALL(fstat, -1, status);
#ifdef __i386__
	void *large = with_mode(96, 16, mode);
	void *old = with_mode(32, 4, mode);

	CALL(stat64, "missing", large);
	CALL(lstat64, NULL, large);
	CALL(fstat64, -1, large);
	CALL(fstatat64, AT_FDCWD, "missing", large, AT_SYMLINK_NOFOLLOW);
	CALL(oldstat, "missing", old);
	CALL(oldlstat, BAD, old);
	CALL(oldfstat, -1, old);
#else
	CALL(newfstatat, AT_FDCWD, "missing", status, AT_EMPTY_PATH | 1);
#endif
}

static void pretended_stat_calls(void)
{
	PRETEND(stat);
	PRETEND(lstat);
	PRETEND(fstat);
#ifdef __i386__
	PRETEND(stat64);
	PRETEND(lstat64);
	PRETEND(fstat64);
	PRETEND(fstatat64);
	PRETEND(oldstat);
	PRETEND(oldlstat);
	PRETEND(oldfstat);
	CALL(stat64, "", memset(pattern(96), -1, 96));
	CALL(oldstat, "", memset(pattern(32), -1, 32));
#else
	PRETEND(newfstatat);
#endif
	stat_calls(S_IFREG | 0644);
	stat_calls(S_IFCHR | S_ISGID | 0600);
	stat_calls(0);
	CALL(stat, "", edge(NULL, STAT_SIZE));
	CALL(stat, "", memset(pattern(STAT_SIZE), -1, STAT_SIZE));
	CALL(stat, "", pattern(STAT_SIZE - 1));
	CALL(stat, "", NULL);
}

static void statx_calls(void)
{
	struct statx *status = pattern(STATX_SIZE_OF);

	CALL(statx, AT_FDCWD, "missing", 0, STATX_BASIC_STATS | STATX_BTIME, status);
	CALL(statx, -1, NULL, -1, STATX_BASIC_STATS | STATX_MNT_ID, NULL);
	CALL(statx, -1, BAD, AT_STATX_DONT_SYNC | 1, 0, BAD);
	CALL(statx, -1, BAD, AT_STATX_FORCE_SYNC | AT_EMPTY_PATH, 1 << 30, BAD);
	PRETEND(statx);
	status->stx_attributes = STATX_ATTR_MOUNT_ROOT | 1;
	status->stx_attributes_mask = 0x303874;
	status->stx_mtime = (struct statx_timestamp){ 1700000000, 123 };
	for (unsigned int mask = 1; mask < STATX_MASKS; mask *= 2) {
		status->stx_mask = mask;
		CALL(statx, 0, "", 0, mask, status);
	}
	status->stx_mask = STATX_MASKS;
	CALL(statx, 0, "", 0, 0, status);
	CALL(statx, 0, "", 0, 0, edge(NULL, STATX_SIZE_OF));
	CALL(statx, 0, "", 0, 0, pattern(STATX_SIZE_OF - 1));
}

static void statfs_calls(void)
{
	long *known = edge(NULL, STATFS_SIZE);

	known[0] = TMPFS_MAGIC;
	known[STATFS_SIZE / sizeof(long) - 5] = 0x1021;
	CALL(statfs, "/proc", edge(NULL, STATFS_SIZE));
	CALL(statfs, "missing", known);
	CALL(statfs, BAD, memset(pattern(STATFS_SIZE), -1, STATFS_SIZE));
	CALL(fstatfs, -1, pattern(STATFS_SIZE));
	CALL(fstatfs, -1, pattern(STATFS_SIZE - 1));
	CALL(fstatfs, -1, NULL);
	CALL(ustat, -1, BAD);
	CALL(ustat, 0, NULL);
#ifdef __i386__
	CALL(statfs64, "/proc", 84, edge(NULL, 84));
	CALL(statfs64, NULL, 84, pattern(83));
	CALL(fstatfs64, -1, 84, pattern(84));
	CALL(fstatfs64, -1, -1, BAD);
	PRETEND(statfs64);
	PRETEND(fstatfs64);
#endif
	PRETEND(statfs);
	PRETEND(fstatfs);
	PRETEND(ustat);
}

static void calls(void)
{
	stat_calls(0);
	pretended_stat_calls();
	statx_calls();
	statfs_calls();
	statfs_calls();
	long *other = edge(NULL, STATFS_SIZE);
	static const uint32_t unexported[] = { 0x2fc12fc1, 0x62656570, 0x65735543, 0x5346544e };

	for (size_t i = 0; i < COUNT(unexported); i++) {
		*other = unexported[i];
		CALL(statfs, "", other);
	}
	long *usage = EDGE_ARRAY(long, 5, 6, 0, 0, 0);

	/* strace shows only the address. */
	expect_with("-X verbose",
		    "ustat(0x801 /* makedev(0x8, 0x1) */, {f_tfree=5, f_tinode=6}) = 0");
	expect("ustat(makedev(0x8, 0x1), {f_tfree=5, f_tinode=6}) = 0");
	CALL(ustat, 0x801, usage);
}
