#include "capture/process/proc_mount.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/vfs.h>

#include <linux/magic.h>

#include "base/file.h"
#include "base/proc.h"

/* Where this process has come from. */
static struct origin {
	int mounts, root, folder;
} origin = { -1, -1, -1 };

static bool is_foreign(void)
{
	WEIR_AUTO_BUFFER struct weir_buffer status = {};
	struct statfs mounted;

	if (weir_file_load("/proc/self/status", &status))
		return weir_proc_namespace_depth(status.data) > 1;
	return !statfs("/proc", &mounted) && mounted.f_type == PROC_SUPER_MAGIC;
}

static struct weir_error *explain(void)
{
	return weir_error_from_errno(
		errno,
		"/proc is that of another pid namespace, so names, paths and stacks can be wrong; weir cannot mount its own");
}

struct weir_error *weir_proc_mount_own(void)
{
	if (!is_foreign())
		return NULL;
	WEIR_AUTO_CLOSE int context = fsopen("proc", FSOPEN_CLOEXEC);

	if (context < 0 || fsconfig(context, FSCONFIG_CMD_CREATE, NULL, NULL, 0))
		return explain();
	WEIR_AUTO_CLOSE int proc = fsmount(
		context, FSMOUNT_CLOEXEC, MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV | MOUNT_ATTR_NOEXEC);
	WEIR_AUTO_CLOSE int mounts = openat(proc, "self/ns/mnt", O_RDONLY | O_CLOEXEC);
	WEIR_AUTO_CLOSE int root = open("/", O_PATH | O_CLOEXEC);
	WEIR_AUTO_CLOSE int folder = openat(proc, "self/cwd", O_PATH | O_CLOEXEC);

	if (mounts < 0 || root < 0 || folder < 0 || unshare(CLONE_NEWNS))
		return explain();
	origin = (struct origin){ mounts, root, folder };
	mounts = root = folder = -1;
	/* Private, or the new mount would reach the old namespace too. */
	if (mount(NULL, "/proc", NULL, MS_PRIVATE, NULL) ||
	    move_mount(proc, "", AT_FDCWD, "/proc", MOVE_MOUNT_F_EMPTY_PATH))
		return explain();
	return NULL;
}

bool weir_proc_mount_leave(void)
{
	return origin.mounts < 0 || (!setns(origin.mounts, CLONE_NEWNS) && !fchdir(origin.root) &&
				     !chroot(".") && !fchdir(origin.folder));
}
