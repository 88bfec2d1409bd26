#include "syscall/path_uses.h"

#include "syscall/plan/planner.h"

/* clang-format off */
#define PLAIN(action, argument) { WEIR_PATH_##action, argument, false }
#define AT(action, argument) { WEIR_PATH_##action, argument, true }
/* clang-format on */

static const struct weir_path_use uses[WEIR_SYS_COUNT][WEIR_MOST_PATH_USES] = {
	[WEIR_SYS_open] = { PLAIN(OPEN, 0) },
	[WEIR_SYS_openat] = { AT(OPEN, 1) },
	[WEIR_SYS_openat2] = { AT(OPEN_HOW, 1) },
	[WEIR_SYS_creat] = { PLAIN(CREAT, 0) },
	[WEIR_SYS_execve] = { PLAIN(EXECUTE, 0) },
	[WEIR_SYS_execveat] = { AT(EXECUTE, 1) },
	[WEIR_SYS_truncate] = { PLAIN(WRITE, 0) },
	[WEIR_SYS_truncate64] = { PLAIN(WRITE, 0) },
	[WEIR_SYS_mkdir] = { PLAIN(CREATE, 0) },
	[WEIR_SYS_mknod] = { PLAIN(CREATE, 0) },
	[WEIR_SYS_mkdirat] = { AT(CREATE, 1) },
	[WEIR_SYS_mknodat] = { AT(CREATE, 1) },
	[WEIR_SYS_symlink] = { PLAIN(CREATE, 1) },
	[WEIR_SYS_symlinkat] = { AT(CREATE, 2) },
	[WEIR_SYS_link] = { PLAIN(LOOK_UP, 0), PLAIN(CREATE, 1) },
	[WEIR_SYS_linkat] = { AT(LOOK_UP, 1), AT(CREATE, 3) },
	[WEIR_SYS_rename] = { PLAIN(RENAME_FROM, 0), PLAIN(RENAME_TO, 1) },
	[WEIR_SYS_renameat] = { AT(RENAME_FROM, 1), AT(RENAME_TO, 3) },
	[WEIR_SYS_renameat2] = { AT(RENAME_FROM, 1), AT(RENAME_TO, 3) },
	[WEIR_SYS_unlink] = { PLAIN(DELETE, 0) },
	[WEIR_SYS_rmdir] = { PLAIN(DELETE, 0) },
	[WEIR_SYS_unlinkat] = { AT(DELETE, 1) },
	[WEIR_SYS_access] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_chdir] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_chmod] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_chown] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_chown32] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_getxattr] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_lchown] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_lchown32] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_lgetxattr] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_lstat] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_lstat64] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_readlink] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_stat] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_stat64] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_statfs] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_statfs64] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_utime] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_utimes] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_setxattr] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_lsetxattr] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_removexattr] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_lremovexattr] = { PLAIN(CHANGE, 0) },
	[WEIR_SYS_futimesat] = { AT(CHANGE, 1) },
	[WEIR_SYS_faccessat] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_faccessat2] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_fchmodat] = { AT(CHANGE, 1) },
	[WEIR_SYS_fchmodat2] = { AT(CHANGE, 1) },
	[WEIR_SYS_fchownat] = { AT(CHANGE, 1) },
	[WEIR_SYS_fstatat64] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_newfstatat] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_readlinkat] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_statx] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_acct] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_chroot] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_inotify_add_watch] = { PLAIN(LOOK_UP, 1) },
	[WEIR_SYS_listxattr] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_llistxattr] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_mount] = { PLAIN(LOOK_UP, 1) },
	[WEIR_SYS_mount_setattr] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_move_mount] = { AT(LOOK_UP, 1), AT(LOOK_UP, 3) },
	[WEIR_SYS_name_to_handle_at] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_open_tree] = { AT(LOOK_UP, 1) },
	[WEIR_SYS_pivot_root] = { PLAIN(LOOK_UP, 0), PLAIN(LOOK_UP, 1) },
	[WEIR_SYS_swapoff] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_swapon] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_umount2] = { PLAIN(LOOK_UP, 0) },
	[WEIR_SYS_utimensat] = { AT(CHANGE, 1) },
	[WEIR_SYS_utimensat_time64] = { AT(CHANGE, 1) },
};

const struct weir_path_use *weir_path_uses(enum weir_abi abi, int number)
{
	return uses[weir_syscall_identify(abi, number)];
}

const struct weir_path_use *weir_path_uses_of(enum weir_syscall call)
{
	return uses[call];
}

static void plan_directory(struct weir_planner *planner, const struct weir_path_use *use)
{
	uint8_t path = WEIR_PLAN_ARG0 + use->argument;

	if (weir_path_use_tells_directory(use)) {
		weir_plan_add(planner,
			      (struct weir_plan_step){ WEIR_PLAN_FILE, .a = WEIR_PLAN_CWD });
		return;
	}
	size_t relative =
		weir_plan_unless(planner, weir_plan_load(planner, path, 0, 1), UINT8_MAX, '/');

	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_FILE,
							.a = use->at ? path - 1 : WEIR_PLAN_CWD });
	weir_plan_end_if(planner, relative);
}

void weir_plan_path_uses(struct weir_planner *planner, enum weir_syscall call)
{
	const struct weir_path_use *use = uses[call];

	for (size_t index = 0; !planner->exiting && index < WEIR_MOST_PATH_USES; index++) {
		if (use[index].action && !(use[index].at && planner->detail->fds))
			plan_directory(planner, &use[index]);
	}
	if (planner->exiting && weir_path_use_opens(use) && !planner->detail->fds) {
		size_t succeeded = weir_plan_if_succeeded(planner);

		weir_plan_add(planner,
			      (struct weir_plan_step){ WEIR_PLAN_FILE, .a = WEIR_PLAN_RESULT });
		weir_plan_end_if(planner, succeeded);
	}
}
