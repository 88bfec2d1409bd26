/*
 * Directories and links.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "calls.h"

static void making_calls(void)
{
	CALL(mkdir, "directory", 0755);
	CALL(mkdir, BAD, -1);
	CALL(mkdirat, AT_FDCWD, edge_string("directory/inner"), 0);
	CALL(mkdirat, -1, NULL, 01777);
	CALL(mknod, "fifo", S_IFIFO | 0600, 5);
	CALL(mknod, "file", 0644, 0);
	CALL(mknod, "missing/a", S_IFCHR | S_ISUID | 07, makedev(1, 3));
	CALL(mknod, NULL, -1, -1);
	CALL(mknodat, AT_FDCWD, "missing/a", S_IFBLK, -1);
	CALL(mknodat, -1, BAD, S_ISVTX, 0);
	CALL(mknodat, -1, BAD, 0, 0);
}

static void link_calls(void)
{
	const char *target = "a/target/that/is/longer/than/the/string/limit";
	char *text = edge(NULL, 64);

	CALL(link, "file", edge_string("second"));
	CALL(link, NULL, BAD);
	CALL(linkat, AT_FDCWD, "file", AT_FDCWD, "third", AT_SYMLINK_FOLLOW);
	CALL(linkat, -1, BAD, 0, NULL, 1);
	CALL(symlink, target, "long");
	CALL(symlink, BAD, NULL);
	CALL(symlinkat, edge_string("file"), AT_FDCWD, "short");
	CALL(symlinkat, NULL, -1, BAD);
	CALL(readlink, "long", text, 64);
	CALL(readlink, "long", text + 32, 32);
	CALL(readlink, "file", text, -1);
	CALL(readlinkat, AT_FDCWD, "short", text + 60, 4);
	CALL(readlinkat, AT_FDCWD, "short", NULL, 4);
	CALL(rename, "second", edge_string("fourth"));
	CALL(rename, NULL, BAD);
	CALL(renameat, AT_FDCWD, "third", AT_FDCWD, "fifth");
	CALL(renameat, -1, BAD, 0, NULL);
	CALL(renameat2, AT_FDCWD, "long", AT_FDCWD, "short", RENAME_EXCHANGE);
	CALL(renameat2, -1, NULL, -1, NULL, 0);
	CALL(renameat2, -1, NULL, -1, NULL, -1);
	CALL(renameat2, -1, NULL, -1, NULL, 0x100);
	CALL(unlink, "fourth");
	CALL(unlink, BAD);
	CALL(unlinkat, AT_FDCWD, "directory/inner", AT_REMOVEDIR);
	CALL(unlinkat, -1, NULL, 0x9f01);
	CALL(rmdir, edge_string("directory"));
	CALL(rmdir, NULL);
}

/* These directories stay as they are from one run to the next, inode numbers included. */
static void listing_calls(void)
{
	int small = CALL(open, "/usr/include/arpa", O_DIRECTORY);
	int large = CALL(open, "/usr/include/linux", O_DIRECTORY);
	char *entries = edge(NULL, 1 << 16);

	CALL(getdents64, small, entries, 1);
	CALL(getdents64, small, NULL, -1);
	CALL(getdents64, small, entries, 4096);
	CALL(getdents64, small, entries, 4096);
	CALL(getdents64, large, entries, 1 << 16);
	CALL(getdents64, -1, BAD, 0);
	CALL(lseek, small, 0, SEEK_SET);
	CALL(getdents, small, entries, 4096);
	CALL(getdents, small, entries, 4096);
	CALL(getdents, -1, NULL, -1);
#ifdef __i386__
	CALL(lseek, small, 0, SEEK_SET);
	while (CALL(readdir, small, entries, 1) > 0)
		continue;
	CALL(readdir, -1, BAD, 5);
#endif
	CALL(fchdir, small);
	CALL(fchdir, -1);
}

static void calls(void)
{
	making_calls();
	link_calls();
	listing_calls();
	CALL(getcwd, edge(NULL, 18), 18);
	CALL(getcwd, edge(NULL, 17), 17);
	CALL(getcwd, NULL, -1);
	CALL(chdir, edge_string("/"));
	CALL(chdir, BAD);
	CALL(chroot, "missing");
	CALL(chroot, NULL);
}
