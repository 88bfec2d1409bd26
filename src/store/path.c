#include "store/path.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/file.h"

static struct weir_error *make_file(struct weir_recording_file *file, const char *path)
{
	WEIR_TRY(weir_file_create(path, O_EXCL, &file->stream.fd));
	weir_file_hand_over(file->stream.fd, file->stream.name);
	file->made = strdup(path);
	return file->made ? NULL : weir_error_no_memory();
}

static struct weir_error *put_older_aside(struct weir_recording_file *file, const char *old)
{
	WEIR_AUTO_BUFFER struct weir_buffer older = { 0 };
	struct stat status;

	if (lstat(old, &status) != 0 || S_ISDIR(status.st_mode))
		return NULL;
	weir_buffer_printf(&older, "%s.%d", old, getpid());
	if (older.failed)
		return weir_error_no_memory();
	if (rename(old, older.data) != 0)
		return weir_error_from_errno(errno, "cannot replace %s", old);
	file->older = WEIR_TAKE(older.data);
	return NULL;
}

/* A symbolic link stays, and the file behind it is replaced. */
static struct weir_error *replace_file(struct weir_recording_file *file, const char *path)
{
	WEIR_AUTO_FREE char *target = realpath(path, NULL);
	WEIR_AUTO_BUFFER struct weir_buffer old = { 0 };

	if (!target)
		return weir_error_from_errno(errno, "cannot create %s", path);
	weir_buffer_printf(&old, "%s.old", target);
	if (old.failed)
		return weir_error_no_memory();
	WEIR_TRY(put_older_aside(file, old.data));
	if (rename(target, old.data) != 0) {
		int failure = errno;

		if (file->older)
			rename(file->older, old.data);
		return weir_error_from_errno(failure, "cannot keep %s as %s", path, old.data);
	}
	file->old = WEIR_TAKE(old.data);
	return make_file(file, target);
}

struct weir_error *weir_recording_file_create(struct weir_recording_file *file, const char *path)
{
	struct stat status;

	*file = (struct weir_recording_file){ { .fd = -1, .name = path } };
	if (stat(path, &status) != 0)
		return make_file(file, path);
	if (S_ISREG(status.st_mode) && status.st_size)
		return replace_file(file, path);
	/* An empty file is from mktemp or a redirection, and not worth the place of PATH.old. */
	return weir_file_create(path, 0, &file->stream.fd);
}

void weir_recording_file_settle(struct weir_recording_file *file)
{
	WEIR_AUTO_FREE char *older = WEIR_TAKE(file->older);

	if (older)
		unlink(older);
	file->is_settled = true;
}

bool weir_recording_file_stays(const struct weir_recording_file *file)
{
	return file->stream.written && (file->is_settled || !file->old);
}

static void take_back(const struct weir_recording_file *file)
{
	if (!file->old || rename(file->old, file->made) != 0)
		unlink(file->made);
	else if (file->older)
		rename(file->older, file->old);
}

void weir_recording_file_close(struct weir_recording_file *file)
{
	if (file->stream.name)
		weir_cleanup_close(&file->stream.fd);
	if (file->made && !weir_recording_file_stays(file))
		take_back(file);
	weir_buffer_release(&file->stream.buffer);
	free(file->made);
	free(file->old);
	free(file->older);
	*file = (struct weir_recording_file){ 0 };
}
