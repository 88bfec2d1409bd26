/*
 * The calls on files, and the flags, that came after Linux 6.1.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <fcntl.h>
#include <linux/ioctl.h>

#include "calls.h"

struct xattr_arguments {
	uint64_t value;
	uint32_t size;
	uint32_t flags;
};

static void xattr_calls(void)
{
	char *value = edge_string("a value that is longer than the string limit");
	struct xattr_arguments *set = EDGE(struct xattr_arguments, (uintptr_t)value, 45, 1);
	struct xattr_arguments *get = EDGE(struct xattr_arguments, (uintptr_t)edge(NULL, 64), 64);
	uint64_t *larger = EDGE_ARRAY(uint64_t, (uintptr_t)value + 40, 5, 0, 7);

	CALL(setxattrat, AT_FDCWD, "file", 0, "user.a", set, sizeof(*set));
	CALL(setxattrat, -1, NULL, -1, NULL, set, 15);
	CALL(setxattrat, -1, BAD, 1, BAD, set, 17);
	CALL(setxattrat, -1, "", AT_EMPTY_PATH, "", larger, 24);
	CALL(setxattrat, -1, "", 0, "", larger, 32);
	CALL(setxattrat, -1, "", 0, "", EDGE_ARRAY(uint64_t, (uintptr_t)BAD, -1), 16);
	CALL(getxattrat, AT_FDCWD, "file", AT_SYMLINK_NOFOLLOW, "user.a", get, sizeof(*get));
	CALL(getxattrat, AT_FDCWD, "file", 0, "user.b", get, sizeof(*get));
	CALL(getxattrat, AT_FDCWD, "file", 0, "user.a",
	     EDGE(struct xattr_arguments, (uintptr_t)value), sizeof(*get));
	CALL(getxattrat, -1, NULL, -1, NULL, larger, 32);
	CALL(getxattrat, -1, NULL, 0, NULL, get, 8);
	CALL(getxattrat, -1, NULL, 0, NULL, NULL, 16);
	CALL(listxattrat, AT_FDCWD, "file", 0, edge(NULL, 64), 64);
	CALL(listxattrat, AT_FDCWD, "file", 0, value, 0);
	CALL(listxattrat, -1, BAD, -1, NULL, -1);
	CALL(removexattrat, AT_FDCWD, "file", 0, edge_string("user.a"));
	CALL(removexattrat, -1, NULL, -1, BAD);
}

static void attribute_calls(int fd)
{
	CALL(fchmodat2, AT_FDCWD, "file", 0640, AT_SYMLINK_NOFOLLOW);
	CALL(fchmodat2, -1, BAD, -1, -1);
	CALL(fchmodat2, -1, NULL, 0, 1);
	CALL(cachestat, fd, EDGE_ARRAY(uint64_t, 0, 4096), edge(NULL, 40), 0);
	CALL(cachestat, -1, pattern(16), BAD, -1);
	CALL(cachestat, -1, pattern(15), NULL, 0);
	for (int pretending = 0; pretending < 2; pretending++) {
		for (size_t size = 16; size <= 32; size += 8) {
			CALL(file_getattr, -1, "file", pattern(size), size, AT_EMPTY_PATH);
			CALL(file_setattr, -1, "file", pattern(size), size, -1);
		}
		CALL(file_getattr, AT_FDCWD, NULL, pattern(24), 25, 1);
		CALL(file_setattr, AT_FDCWD, BAD, NULL, 24, 0);
		CALL(file_getattr, -1, "file", edge(NULL, 32), 32, 0);
		CALL(file_setattr, -1, "file", edge(NULL, 32), 32, 0);
		CALL(file_setattr, -1, "file", EDGE_ARRAY(uint64_t, -1, 0, 0), 24, 0);
		PRETEND(file_getattr);
	}
	PRETEND(cachestat);
	CALL(cachestat, fd, NULL, pattern(40), 0);
}

enum {
	STATMOUNT_SIZE = 512,
	/* Offsets in struct statmount, in words of 32 bits. */
	MASK = 2,
	OPTION_COUNT = 32,
	OPTIONS = 33,
};

static void pretended_statmount(uint64_t mask)
{
	static const char strings[] = "\0ext4\0/\0rw\0a string that is longer than the limit";
	static const int string_members[] = { 1, 9, 26, 27, 30, 31, 33, 35, 39, 41 };
	uint32_t *mount = pattern(STATMOUNT_SIZE + sizeof(strings));

	memcpy((char *)mount + STATMOUNT_SIZE, strings, sizeof(strings));
	mount[0] = STATMOUNT_SIZE + sizeof(strings);
	memcpy(mount + MASK, &mask, sizeof(mask));
	for (size_t i = 0; i < COUNT(string_members); i++)
		mount[string_members[i]] = i + 1;
	mount[OPTION_COUNT] = mount[34] = mount[38] = mount[40] = 2;
	CALL(statmount, NULL, mount, mount[0], 0);
	if (mask != UINT64_MAX)
		return;
	CALL(statmount, NULL, mount, 100, 0);
	CALL(statmount, NULL, mount, 4, 0);
	CALL(statmount, NULL, mount, STATMOUNT_SIZE + 3, 0);
	mount[OPTION_COUNT] = 9;
	mount[34] = 0;
	mount[1] = mount[39] = 1000;
	CALL(statmount, NULL, mount, mount[0], 0);
}

static void mount_calls(void)
{
	for (size_t size = 8; size <= 40; size += 8) {
		uint32_t *request = pattern(size);

		request[0] = size;
		CALL(statmount, request, BAD, 0, 0x10);
		CALL(listmount, request, BAD, 1, 0x10);
	}
	CALL(statmount, EDGE_ARRAY(uint64_t, 32, 0, -1, 0), NULL, 0, -1);
	CALL(statmount, EDGE_ARRAY(uint64_t, 32, 0, 0, 0), NULL, 0, 1);
	CALL(statmount, EDGE_ARRAY(uint64_t, 32, 0, 0), NULL, 0, 0);
	CALL(statmount, EDGE_ARRAY(uint64_t, 40, 0, 0, 0), NULL, 0, 0);
	CALL(statmount, EDGE_ARRAY(uint64_t, 2, 0, 0), NULL, 0, 0);
	CALL(listmount, EDGE_ARRAY(uint64_t, 24, -1, 0), edge(NULL, 16), 2, 0);
	CALL(listmount, EDGE_ARRAY(uint64_t, 24, -1, -1), edge(NULL, 16), 2, 1);
	CALL(listmount, NULL, NULL, -1, -1);
	CALL(open_tree_attr, AT_FDCWD, "missing", 1, EDGE_ARRAY(uint64_t, 1, 2, 0, 0), 32);
	CALL(open_tree_attr, -1, NULL, -1, NULL, 0);
	PRETEND(statmount);
	for (int bit = 0; bit < 17; bit++)
		pretended_statmount(1 << bit);
	pretended_statmount(UINT64_MAX);
}

static void new_flags(int fd)
{
	CALL(preadv2, -1, NULL, 0, 0, 0, -1);
	CALL(fallocate, -1, -1, WIDE(0), WIDE(0));
	CALL(openat, -1, "missing", -1, 0);
	CALL(openat2, -1, "missing", EDGE_ARRAY(uint64_t, -1, 0, -1), 24);
	CALL(unlinkat, -1, "missing", -1);
	CALL(fanotify_init, ~0xc, -1);
	CALL(fanotify_mark, -1, 0x11f, WIDE(~0x40000000LL), -1, NULL);
	CALL(fanotify_mark, -1, 0x110, WIDE(0), -1, NULL);
	CALL(name_to_handle_at, -1, "missing", NULL, NULL, -1);
	CALL(move_mount, -1, NULL, -1, NULL, -1);
	CALL(fsmount, -1, -1, ~0x40);
	CALL(fsconfig, -1, 8, NULL, NULL, 0);
	CALL(close_range, 100, 1, -1);
	CALL(fcntl, -1, F_ADD_SEALS, -1);
	for (int command = 1027; command <= 1041; command++)
		CALL(fcntl, -1, command, pattern(8));
	PRETEND(fcntl);
	for (int command = 1027; command <= 1041; command++)
		CALL(fcntl, fd, command, EDGE_ARRAY(uint16_t, 0, 0, 1, 0));
	PRETEND(statx);
	CALL(statx, -1, "", -1, -1, memset(pattern(256), -1, 16));
	PRETEND(name_to_handle_at);
	CALL(name_to_handle_at, -1, "", EDGE_ARRAY(int, 4, 1, 5), pattern(8), 1);
}

static void new_requests(void)
{
	const unsigned int pidfd_get_info = _IOWR(0xff, 11, char[88]);
	uint64_t *info = pattern(88);

	((int *)info)[15] = 3 << 8; /* exit_code */
	PRETEND(ioctl);
	for (*info = 1; *info <= 0x100; *info *= 2)
		CALL(ioctl, -1, pidfd_get_info, info);
	*info = -1;
	for (int size = 56; size <= 88; size += 8)
		CALL(ioctl, -1, _IOC(_IOC_READ | _IOC_WRITE, 0xff, 11, size), info);
	for (int number = 6; number <= 9; number++)
		CALL(ioctl, -1, _IOR(0xb7, number, int), 77777777);
	for (int number = 10; number <= 12; number++)
		CALL(ioctl, -1, _IOR(0xb7, number, char[16]), pattern(16));
	CALL(ioctl, -1, _IOR(0xb7, 5, uint64_t), pattern(8));
	CALL(ioctl, -1, _IOR('X', 125, int), EDGE(int, 1));
	CALL(ioctl, -1, _IOR(0x15, 0, char[17]), pattern(17));
	CALL(ioctl, -1, _IOR(0x15, 0, char[17]), memset(pattern(17), 4, 1));
	CALL(ioctl, -1, _IOR(0x15, 1, char[129]), strcpy(edge(NULL, 129), "\4ext4"));
	CALL(ioctl, -1, _IOWR('f', 17, char[104]), BAD);
}

static void calls(void)
{
	int fd = CALL(creat, "file", 0600);

	xattr_calls();
	attribute_calls(fd);
	mount_calls();
	new_flags(fd);
	new_requests();
}
