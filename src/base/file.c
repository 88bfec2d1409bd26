#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "base/units.h"

enum {
	READ_SIZE = 16 * 1024
};

int weir_file_read_rest(int fd, struct weir_buffer *content)
{
	for (;;) {
		char *room = weir_buffer_reserve(content, READ_SIZE);

		if (!room)
			return ENOMEM;
		ssize_t size = TEMP_FAILURE_RETRY(read(fd, room, READ_SIZE));

		if (size <= 0) {
			*room = '\0';
			return size ? errno : 0;
		}
		content->size += size;
	}
}

struct weir_error *weir_file_read(int directory, const char *path, struct weir_buffer *content)
{
	WEIR_AUTO_CLOSE int fd = openat(directory, path, O_RDONLY | O_CLOEXEC);
	int failure = fd < 0 ? errno : weir_file_read_rest(fd, content);

	return failure ? weir_error_from_errno(failure, "cannot read %s", path) : NULL;
}

bool weir_file_load(const char *path, struct weir_buffer *content)
{
	WEIR_AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);

	content->size = 0;
	return fd >= 0 && !weir_file_read_rest(fd, content);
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

struct weir_error *weir_file_create(const char *path, int flags, int *fd)
{
	const mode_t mode = S_IRUSR | S_IWUSR;

	flags |= O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY;
	*fd = open(path, flags | O_EXCL, mode);
	if (*fd >= 0 && !(flags & O_EXCL))
		weir_file_hand_over(*fd, path);
	/* With O_CREAT, the kernel can refuse a file that another user has planted in /tmp. */
	if (*fd < 0 && errno == EEXIST)
		*fd = open(path, flags, mode);
	return *fd < 0 ? weir_error_from_errno(errno, "cannot create %s", path) : NULL;
}

static bool read_id(const char *variable, uint64_t *id)
{
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *error = weir_parse_count(getenv(variable) ?: "", 0, UINT32_MAX - 1, id);

	return !error;
}

void weir_file_hand_over(int fd, const char *path)
{
	uint64_t user, group;
	struct stat named;

	/* Where this fails, as on FAT, the file stays root's. */
	if (!geteuid() && read_id("SUDO_UID", &user) && read_id("SUDO_GID", &group) &&
	    !lstat(path, &named) && S_ISREG(named.st_mode))
		(void)!fchown(fd, user, group);
}

bool weir_file_is_same(int fd, const char *path)
{
	struct stat opened, named;

	return !fstat(fd, &opened) && !stat(path, &named) && !S_ISCHR(named.st_mode) &&
	       opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void weir_file_raise_limit(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit))
		return;
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
}
