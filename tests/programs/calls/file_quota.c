/*
 * Disk quotas. Each call fails, or is only pretended.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <linux/dqblk_xfs.h>
#include <linux/quota.h>

#include "calls.h"

#define COMMAND(command, type) QCMD((unsigned int)(command), type)

static const struct {
	int command;
	size_t size;
} commands[] = {
	{ Q_SYNC, 4 },
	{ Q_QUOTAOFF, 4 },
	{ Q_GETFMT, 4 },
	{ Q_GETINFO, sizeof(struct if_dqinfo) },
	{ Q_SETINFO, sizeof(struct if_dqinfo) },
	{ Q_GETQUOTA, sizeof(struct if_dqblk) },
	{ Q_SETQUOTA, sizeof(struct if_dqblk) },
	{ Q_GETNEXTQUOTA, sizeof(struct if_nextdqblk) },
	{ Q_XQUOTAON, 4 },
	{ Q_XQUOTAOFF, 4 },
	{ Q_XGETQUOTA, sizeof(struct fs_disk_quota) },
	{ Q_XSETQLIM, sizeof(struct fs_disk_quota) },
	{ Q_XGETQSTAT, sizeof(struct fs_quota_stat) },
	{ Q_XQUOTARM, 4 },
	{ Q_XQUOTASYNC, 4 },
	{ Q_XGETQSTATV, sizeof(struct fs_quota_statv) },
	{ Q_XGETNEXTQUOTA, sizeof(struct fs_disk_quota) },
	{ 0x123456, 4 },
};

static void each_command(void)
{
	for (size_t i = 0; i < COUNT(commands); i++) {
		size_t size = commands[i].size;
		int command = commands[i].command;

		CALL(quotactl, COMMAND(command, USRQUOTA), "missing", 1000, pattern(size));
		CALL(quotactl, COMMAND(command, 9), BAD, -1, pattern(size - 1));
		CALL(quotactl_fd, -1, COMMAND(command, GRPQUOTA), 0,
		     memset(pattern(size), -1, size));
		CALL(quotactl_fd, -1, COMMAND(command, PRJQUOTA), 0, edge(NULL, size));
	}
	CALL(quotactl, COMMAND(Q_QUOTAON, USRQUOTA), "missing", QFMT_VFS_V1, edge_string("quota"));
	CALL(quotactl_fd, -1, COMMAND(Q_QUOTAON, USRQUOTA), 99, NULL);
}

static void calls(void)
{
	each_command();
	PRETEND(quotactl);
	PRETEND(quotactl_fd);
	each_command();
}
