/*
 * Making descriptors and closing them.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <fcntl.h>
#include <limits.h>
#include <linux/close_range.h>
#include <linux/openat2.h>
#include <sys/eventfd.h>

#include "calls.h"

static void open_calls(void)
{
	char *longest = memset(edge(NULL, PATH_MAX + 2), 'a', PATH_MAX + 1);

	CALL(creat, "file", 0644);
	CALL(creat, NULL, -1);
	CALL(open, edge_string("file"), O_RDWR | O_CLOEXEC);
	CALL(open, "other", O_WRONLY | O_CREAT | O_EXCL, 0400);
	CALL(open, edge("open-ended", 10), O_ACCMODE);
	CALL(open, BAD, O_TMPFILE, 07777);
	for (int skipped = 0; skipped < 4; skipped++)
		CALL(open, longest + skipped, O_RDONLY);
	CALL(openat, AT_FDCWD, ".", O_DIRECTORY | O_PATH);
	CALL(openat, 3, "odd \"name\"\n\377", O_RDONLY);
	CALL(openat, -1, NULL, 0xf0ffffff, 0);
	for (int bit = 0; bit < 24; bit++)
		CALL(openat, -1, "missing", 1 << bit, 0);
}

static void openat2_calls(void)
{
	struct open_how *how = EDGE(struct open_how, O_RDWR | O_CREAT, 0600, RESOLVE_BENEATH);
	uint64_t *larger = EDGE_ARRAY(uint64_t, 0, 0, 0, 0, 0xabcd);

	CALL(openat2, AT_FDCWD, "file", how, sizeof(*how));
	CALL(openat2, -1, NULL, how, sizeof(*how) - 1);
	CALL(openat2, -1, BAD, how, sizeof(*how) + 1);
	CALL(openat2, -1, "file", NULL, sizeof(*how));
	CALL(openat2, -1, "file", EDGE(struct open_how, O_TMPFILE, 0, 1ULL << 40), sizeof(*how));
	CALL(openat2, -1, "file", EDGE(struct open_how, 1ULL << 40, -1, 0x3f), sizeof(*how));
	CALL(openat2, -1, "file", larger, 32);
	CALL(openat2, -1, "file", larger, 40);
	CALL(openat2, -1, "file", larger, -1);
}

static void handle_calls(void)
{
	int *mount_id = EDGE(int, 77);
	int *handle = EDGE_ARRAY(int, 8, 1, 0x11223344, 0x55667788);
	int *large = pattern(208);

	large[0] = 200;
	CALL(name_to_handle_at, AT_FDCWD, "file", EDGE_ARRAY(int, 0, 0), mount_id, 0);
	CALL(name_to_handle_at, AT_FDCWD, "missing", handle, mount_id, AT_SYMLINK_FOLLOW);
	CALL(name_to_handle_at, -1, NULL, NULL, NULL, 0x10);
	CALL(name_to_handle_at, -1, BAD, BAD, BAD, AT_EMPTY_PATH);
	CALL(open_by_handle_at, -1, handle, O_RDONLY | O_DIRECTORY);
	CALL(open_by_handle_at, -1, large, O_CREAT);
	CALL(open_by_handle_at, -1, EDGE_ARRAY(int, 8, -1), 0);
	CALL(open_by_handle_at, -1, EDGE_ARRAY(int, 0, 1), 0);
	CALL(open_by_handle_at, AT_FDCWD, NULL, 0);
	PRETEND(name_to_handle_at);
	CALL(name_to_handle_at, AT_FDCWD, "file", handle, mount_id, 0);
	CALL(name_to_handle_at, AT_FDCWD, "file", large, BAD, 0);
	CALL(name_to_handle_at, AT_FDCWD, "file", EDGE_ARRAY(int, 8, -1), NULL, 0);
	CALL(name_to_handle_at, AT_FDCWD, "file", EDGE_ARRAY(int, 0, 1), mount_id, 0);
	CALL(name_to_handle_at, AT_FDCWD, "file", BAD, mount_id, 0);
}

static void descriptor_calls(void)
{
	CALL(dup, 3);
	CALL(dup, -1);
	CALL(dup2, 3, 20);
	CALL(dup2, 0, 20);
	CALL(dup2, -1, -2);
	CALL(dup3, 3, 21, O_CLOEXEC);
	CALL(dup3, 3, 3, 0);
	CALL(dup3, 3, 21, 0x10000003);
	CALL(pipe, edge(NULL, 8));
	CALL(pipe, NULL);
	CALL(pipe2, edge(NULL, 8), O_CLOEXEC | O_NONBLOCK);
	CALL(pipe2, edge(NULL, 7), 0);
	CALL(pipe2, BAD, 0x10000000);
	CALL(eventfd, -1);
	CALL(eventfd2, 5, EFD_CLOEXEC | EFD_NONBLOCK | EFD_SEMAPHORE);
	CALL(eventfd2, 0, 0);
	CALL(eventfd2, 0, 2);
	CALL(close, 20);
	CALL(close, -1);
	CALL(close_range, 21, -1, CLOSE_RANGE_CLOEXEC);
	CALL(close_range, 4, 3, 0x100);
	CALL(close_range, 3, 21, 0);
}

static void calls(void)
{
	open_calls();
	openat2_calls();
	handle_calls();
	descriptor_calls();
}
