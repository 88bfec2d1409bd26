/* Reading a small file whole, such as one of /proc; creating an output; and room to open files. */
#pragma once

#include <poll.h>

#include "base/buffer.h"
#include "base/error.h"

/* Appends to `content`, and leaves a NUL after it. `directory` is as for openat. */
struct weir_error *weir_file_read(int directory, const char *path, struct weir_buffer *content);
/* The same for a file that is open. Returns an errno, or 0. */
int weir_file_read_rest(int fd, struct weir_buffer *content);
/* Replaces `content` in the same way, where the reason of a failure does not matter. */
bool weir_file_load(const char *path, struct weir_buffer *content);
/* Raises the limit on descriptors as far as it may go. */
void weir_file_raise_limit(void);
/* Fails with EMFILE unless this many more descriptors can be opened. */
struct weir_error *weir_file_check_room(size_t count);

/*
 * Opens an output for writing; `flags` adds O_TRUNC, O_APPEND or O_EXCL. A trace holds what the
 * program read and wrote, so a new file has mode 0600. One that exists keeps its mode and owner.
 * Hands a new file over, except with O_EXCL, where the caller knows which name the user gave.
 */
struct weir_error *weir_file_create(const char *path, int flags, int *fd);
/* Under sudo, gives a file that weir has just created to the invoking user, unless `path` is a
 * link. */
void weir_file_hand_over(int fd, const char *path);
/* Whether `path` names the file that is open. A device, such as /dev/null, is never the same. */
bool weir_file_is_same(int fd, const char *path);

/* Leaves out the unused entries at the end, since poll refuses more than RLIMIT_NOFILE of any. */
static inline nfds_t weir_poll_count(const struct pollfd *entries, nfds_t count)
{
	while (count && entries[count - 1].fd < 0)
		count--;
	return count;
}
