#include "base/file.h"

#include <errno.h>
#include <fcntl.h>

enum {
	READ_SIZE = 16 * 1024
};

struct weir_error *weir_file_read(int directory, const char *path, struct weir_buffer *content)
{
	WEIR_AUTO_CLOSE int fd = openat(directory, path, O_RDONLY | O_CLOEXEC);

	while (fd >= 0) {
		char *room = weir_buffer_reserve(content, READ_SIZE);

		if (!room)
			return weir_error_no_memory();
		ssize_t size = read(fd, room, READ_SIZE);
		if (size < 0 && errno != EINTR)
			break;
		if (size == 0) {
			*room = '\0';
			return NULL;
		}
		content->size += WEIR_MAX(size, 0);
	}
	return weir_error_from_errno(errno, "cannot read %s", path);
}

struct weir_error *weir_file_check_room(size_t count)
{
	WEIR_AUTO_FREE int *spare = calloc(count, sizeof(*spare));
	size_t opened = 0;

	if (!spare)
		return weir_error_no_memory();
	while (opened < count && (spare[opened] = open("/", O_PATH | O_CLOEXEC)) >= 0)
		opened++;
	int failure = opened < count ? errno : 0;

	while (opened)
		close(spare[--opened]);
	if (failure)
		return weir_error_from_errno(failure,
					     "too few descriptors are left; raise ulimit -n");
	return NULL;
}
