/*
 * The permissions, owners, times and extended attributes of files, and watches on them.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <fcntl.h>
#include <linux/fanotify.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include "calls.h"

static void permission_calls(int fd)
{
	CALL(access, "file", F_OK);
	CALL(access, edge_string("file"), R_OK | W_OK | X_OK);
	CALL(access, NULL, 8);
	CALL(faccessat, AT_FDCWD, "file", R_OK);
	CALL(faccessat, -1, BAD, -1);
	CALL(faccessat2, AT_FDCWD, "file", W_OK, AT_EACCESS);
	CALL(faccessat2, -1, NULL, 0, -1);
	CALL(faccessat2, -1, NULL, 0, 1);
	CALL(umask, 0);
	CALL(umask, -1);
	CALL(umask, 022);
	CALL(chmod, "file", 04755);
	CALL(chmod, BAD, -1);
	CALL(fchmod, fd, 04);
	CALL(fchmodat, AT_FDCWD, "file", 0600);
	CALL(fchmodat, -1, NULL, 0);
}

static void owner_calls(int fd)
{
	CALL(chown, "file", -1, -1);
	CALL(chown, NULL, 0xffff, 0x12345);
	CALL(lchown, BAD, 0, -2);
	CALL(fchown, fd, -1, -1);
	CALL(fchown, -1, 1000, 0x1ffff);
	CALL(fchownat, AT_FDCWD, "file", -1, -1, AT_SYMLINK_NOFOLLOW);
	CALL(fchownat, -1, NULL, 0xffff, -2, 1);
#ifdef __i386__
	CALL(chown32, "missing", 0xffff, 0x12345);
	CALL(lchown32, NULL, -1, -2);
	CALL(fchown32, fd, -1, -1);
#endif
}

static void time_calls(int fd)
{
	long *times = EDGE_ARRAY(long, 1700000000, 123456, 0, 0);
	long *odd = EDGE_ARRAY(long, -1, -1, 0, 1000000);

	CALL(utime, "file", times);
	CALL(utime, "file", NULL);
	CALL(utime, "missing", odd + 1);
	CALL(utime, BAD, times + 3);
	CALL(utimes, "file", times);
	CALL(utimes, NULL, odd);
	CALL(utimes, "missing", times + 1);
	CALL(futimesat, AT_FDCWD, "file", NULL);
	CALL(futimesat, fd, NULL, times);
	CALL(utimensat, AT_FDCWD, "file", times, AT_SYMLINK_NOFOLLOW);
	CALL(utimensat, fd, NULL, EDGE_ARRAY(long, 5, UTIME_NOW, 0, UTIME_OMIT), 0);
	CALL(utimensat, -1, BAD, odd, 1);
	CALL(utimensat, -1, BAD, times + 1, 0);
	CALL(utimensat, -1, BAD, pattern(4 * sizeof(long)), 0);
#ifdef __i386__
	CALL(utimensat_time64, fd, NULL, EDGE_ARRAY(int64_t, 1LL << 33, 7, 0, UTIME_NOW), 0);
	CALL(utimensat_time64, -1, BAD, pattern(32), 0);
#endif
}

static void xattr_calls(int fd)
{
	char *value = edge_string("a value that is longer than the string limit");
	char *room = edge(NULL, 64);

	/* Before Linux 6.6, tmpfs keeps none. */
	bool is_kept = !CALL(setxattr, "file", "user.a", value, 45, XATTR_CREATE);

	CALL(setxattr, "missing", value, value + 12, 33, 0);
	CALL(setxattr, NULL, NULL, NULL, 0, -1);
	CALL(setxattr, BAD, BAD, value, 0, 4);
	CALL(setxattr, BAD, BAD, value, 65537, 4);
	CALL(lsetxattr, "file", edge_string("user.b"), "\0b\0", 4, 0);
	CALL(fsetxattr, fd, "user.c", value + 40, 4, 0);
	CALL(fsetxattr, -1, "user.c", value + 40, 6, XATTR_REPLACE);
	CALL(getxattr, "file", "user.a", room, 64);
	CALL(getxattr, "file", "user.a", NULL, 0);
	/* strace 6.1 shows what was in the buffer before. */
	if (is_kept) {
		expect_with("-y -s 5", "getxattr(\"file\", \"user.\"..., 0x*, 0) = 45");
		expect("getxattr(\"file\", \"user.a\", 0x*, 0) = 45");
	}
	CALL(getxattr, "file", "user.a", room, 0);
	CALL(lgetxattr, "file", "user.b", room + 60, 4);
	CALL(fgetxattr, fd, "user.missing", room, -1);
	CALL(listxattr, "file", room, 64);
	CALL(listxattr, "file", room, 0);
	CALL(listxattr, "/dev/null", room, 0);
	CALL(llistxattr, "file", NULL, 0);
	CALL(flistxattr, fd, room, 1);
	CALL(removexattr, "file", "user.a");
	CALL(lremovexattr, NULL, BAD);
	CALL(fremovexattr, fd, value);
}

static void watch_calls(void)
{
	int fd = CALL(inotify_init);

	CALL(inotify_init1, IN_CLOEXEC | IN_NONBLOCK);
	CALL(inotify_init1, 0);
	CALL(inotify_init1, 1);
	CALL(inotify_add_watch, fd, edge_string("file"), IN_CLOSE | IN_MODIFY | IN_ONESHOT);
	CALL(inotify_add_watch, -1, NULL, -1);
	CALL(inotify_add_watch, -1, BAD, 0x1000);
	CALL(inotify_rm_watch, fd, 1);
	CALL(inotify_rm_watch, -1, -1);
	CALL(fanotify_init, 0xffff1fff, O_RDWR | O_CLOEXEC);
	CALL(fanotify_init, FAN_CLASS_CONTENT | 1 << 30, 0);
	CALL(fanotify_init, FAN_REPORT_NAME, 0);
	CALL(fanotify_mark, -1, FAN_MARK_ADD | FAN_MARK_MOUNT, WIDE(FAN_OPEN | FAN_CLOSE), AT_FDCWD,
	     edge_string("file"));
	CALL(fanotify_mark, -1, ~FAN_MARK_MOUNT, WIDE(~0x3100000LL), -1, NULL);
	CALL(fanotify_mark, -1, 0, WIDE(0), 0, BAD);
	CALL(fanotify_mark, -1, 0x1000, WIDE(1LL << 40), -2, BAD);
}

static void calls(void)
{
	int fd = CALL(creat, "file", 0600);

	permission_calls(fd);
	owner_calls(fd);
	time_calls(fd);
	xattr_calls(fd);
	watch_calls();
}
