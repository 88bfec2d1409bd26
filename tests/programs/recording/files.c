/* Uses files in its working directory, which has "old", "dir/" and "link" -> "dir/deep". */
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void)
{
	const struct open_how how = { .flags = O_WRONLY };
	int directory = open("dir", O_PATH);

	open("./old", O_WRONLY | O_CREAT | O_APPEND, 0600);
	syscall(SYS_open, "dir//deep/./input", O_RDONLY);
	(void)openat(directory, "new\n\033", O_RDWR | O_CREAT, 0600);
	syscall(SYS_openat2, directory, "new\n\033", &how, sizeof(how));
	open("link/../behind", O_RDONLY);
	(void)access("late", F_OK);
	mkdir("late", 0700);
	if (chdir("late") != 0)
		return 1;
	creat("draft", 0600);
	renameat(AT_FDCWD, "draft", directory, "final");
	(void)access("../never", F_OK);
	unlink("../old");
	return 0;
}
