#include "store/path.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/buffer.h"

enum {
	PRIVATE_MODE = S_IRUSR | S_IWUSR
};

static struct weir_error *open_file(const char *path, int flags, int *fd)
{
	*fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY | flags, PRIVATE_MODE);
	return *fd < 0 ? weir_error_from_errno(errno, "cannot create %s", path) : NULL;
}

static struct weir_error *keep_as_old(const char *path)
{
	WEIR_AUTO_BUFFER struct weir_buffer old = { 0 };

	weir_buffer_printf(&old, "%s.old", path);
	if (old.failed)
		return weir_error_no_memory();
	if (rename(path, old.data) != 0)
		return weir_error_from_errno(errno, "cannot keep %s as %s", path, old.data);
	return NULL;
}

struct weir_error *weir_recording_file_create(const char *path, int *fd)
{
	struct stat status;

	if (stat(path, &status) != 0)
		return open_file(path, O_CREAT | O_EXCL, fd);
	if (!S_ISREG(status.st_mode))
		return open_file(path, 0, fd);
	if (status.st_size == 0) {
		/* From mktemp, a redirection or a failed start: not worth the place of PATH.old. */
		WEIR_TRY(open_file(path, 0, fd));
		if (fchmod(*fd, PRIVATE_MODE) == 0)
			return NULL;
		int number = errno;
		weir_cleanup_close(fd);
		return weir_error_from_errno(number, "cannot make %s private", path);
	}

	/* A symbolic link stays, and the file behind it is replaced. */
	WEIR_AUTO_FREE char *target = realpath(path, NULL);
	if (!target)
		return weir_error_from_errno(errno, "cannot create %s", path);
	WEIR_TRY(keep_as_old(target));
	return open_file(target, O_CREAT | O_EXCL, fd);
}
