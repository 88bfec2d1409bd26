/*
 * ioctl on files and block devices.
 *
 * Also with: -y
 * Also with: -X verbose
 */
#include <linux/blkpg.h>
#include <linux/blktrace_api.h>
#include <linux/blkzoned.h>
#include <linux/fiemap.h>
#include <linux/fs.h>
#include <linux/hdreg.h>
#include <linux/loop.h>
#include <linux/nbd.h>

#include "file_ioctl.h"

#define LONG sizeof(long)
#define LOOP sizeof(struct loop_info)
#define LOOP64 sizeof(struct loop_info64)

/* clang-format off */
static const struct request requests[] = {
	{ FS_IOC_GETFLAGS, 4 }, { FS_IOC_SETFLAGS, 4 }, { FS_IOC32_GETFLAGS, 4 },
	{ FS_IOC32_SETFLAGS, 4 }, { FS_IOC_GETFSLABEL, FSLABEL_MAX },
	{ FS_IOC_SETFSLABEL, FSLABEL_MAX }, { FIFREEZE }, { FITHAW }, { FITRIM, 24 }, { FICLONE },
	{ FICLONERANGE, 32 }, { FS_IOC_FIEMAP, 32 }, { FIGETBSZ, 4 },

	{ BLKROSET, 4 }, { BLKROGET, 4 }, { BLKRRPART }, { BLKGETSIZE, LONG }, { BLKFLSBUF },
	{ BLKRASET }, { BLKRAGET, LONG }, { BLKFRASET }, { BLKFRAGET, LONG }, { BLKSECTGET, 2 },
	{ BLKSSZGET, 4 }, { BLKPG, sizeof(struct blkpg_ioctl_arg) }, { BLKBSZGET, 4 },
	{ BLKBSZSET, 4 }, { BLKGETSIZE64, 8 }, { BLKTRACESETUP, sizeof(struct blk_user_trace_setup) },
	{ BLKTRACESTART }, { BLKTRACESTOP }, { BLKTRACETEARDOWN }, { BLKDISCARD, 16 },
	{ BLKIOMIN, 4 }, { BLKIOOPT, 4 }, { BLKALIGNOFF, 4 }, { BLKPBSZGET, 4 },
	{ BLKDISCARDZEROES, 4 }, { BLKSECDISCARD, 16 }, { BLKROTATIONAL, 2 }, { BLKZEROOUT, 16 },
	{ BLKGETDISKSEQ, 8 }, { BLKGETZONESZ, 4 }, { BLKGETNRZONES, 4 },
	{ HDIO_GETGEO, sizeof(struct hd_geometry) },

	{ LOOP_SET_FD }, { LOOP_CLR_FD }, { LOOP_SET_STATUS, LOOP }, { LOOP_GET_STATUS, LOOP },
	{ LOOP_SET_STATUS64, LOOP64 }, { LOOP_GET_STATUS64, LOOP64 }, { LOOP_CHANGE_FD },
	{ LOOP_SET_CAPACITY }, { LOOP_SET_DIRECT_IO }, { LOOP_SET_BLOCK_SIZE },
	{ LOOP_CONFIGURE, sizeof(struct loop_config) }, { LOOP_CTL_ADD }, { LOOP_CTL_REMOVE },
	{ LOOP_CTL_GET_FREE },

	{ NBD_SET_SOCK }, { NBD_SET_BLKSIZE }, { NBD_SET_SIZE }, { NBD_DO_IT }, { NBD_CLEAR_SOCK },
	{ NBD_CLEAR_QUE }, { NBD_PRINT_DEBUG }, { NBD_SET_SIZE_BLOCKS }, { NBD_DISCONNECT },
	{ NBD_SET_TIMEOUT }, { NBD_SET_FLAGS },
};
/* clang-format on */

static void with_lists(void)
{
	struct fsxattr *attributes = pattern(sizeof(*attributes));
	struct blkpg_partition *partition =
		EDGE(struct blkpg_partition, 512, -1, 3, "device", "volume");

	attributes->fsx_xflags = 0x8001ffff;
	CALL(ioctl, -1, FS_IOC_FSGETXATTR, attributes);
	CALL(ioctl, -1, FS_IOC_FSSETXATTR, attributes);
	CALL(ioctl, -1, FS_IOC_SETFSLABEL, strcpy(edge(NULL, FSLABEL_MAX), "label"));
	CALL(ioctl, -1, FICLONE, 0);
	CALL(ioctl, -1, BLKPG,
	     EDGE(struct blkpg_ioctl_arg, BLKPG_ADD_PARTITION, 0, sizeof(*partition), partition));
	CALL(ioctl, -1, FIDEDUPERANGE, pattern(sizeof(struct file_dedupe_range) - 1));
	for (int count = 1; count <= 3; count++) {
		struct fiemap *map = pattern(sizeof(*map) + 3 * sizeof(*map->fm_extents));
		struct file_dedupe_range *range =
			pattern(sizeof(*range) + 3 * sizeof(*range->info));

		map->fm_flags = map->fm_extents[0].fe_flags = -1;
		map->fm_mapped_extents = range->dest_count = count;
		range->info[0].status = FILE_DEDUPE_RANGE_DIFFERS;
		range->info[0].dest_fd = 0;
		CALL(ioctl, -1, FS_IOC_FIEMAP, map);
		CALL(ioctl, -1, FIDEDUPERANGE, range);
	}
}

static void calls(void)
{
	try_requests(requests, COUNT(requests), with_lists);
}
