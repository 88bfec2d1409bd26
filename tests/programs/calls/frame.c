/*
 * What all calls share: strings, descriptors, unknown numbers, results and signals.
 *
 * Also with: -yy -s 4 -a 60
 * Also with: -x -y
 * Also with: -Y -e decode-fds=pidfd -e signal=none
 * Also with: -xx -y -n
 * Also with: --strings-in-hex=non-ascii-chars -y -i
 * Also with: -X raw -y
 * Also with: -X verbose -y
 * Also with: -e raw=all
 * Also with: -e verbose=none
 * Also with: -e read=all -e write=3
 */
#include <fcntl.h>
#include <signal.h>
#include <sys/uio.h>

#include "calls.h"

static void strings(void)
{
	unsigned char *all = edge(NULL, 256);

	for (int i = 0; i < 256; i++)
		all[i] = i;
	for (int i = 0; i < 256; i += 32)
		CALL(write, -1, all + i, 32);
	CALL(write, -1, edge("\0017\0018\0777\200", 7), 7);
	CALL(write, -1, edge_string("a\tb\n\"<\\>"), 8);
	CALL(write, -1, all + 223, 33);
	CALL(write, -1, all + 250, 7);
	CALL(write, -1, BAD, 0);
	CALL(write, -1, NULL, 1);
}

static void descriptors(void)
{
	const char *name = "<\"odd\">\1\303\251";
	char *room = edge(NULL, 64);
	int writer = CALL(openat, AT_FDCWD, name, O_WRONLY | O_CREAT, 0600);
	int reader = CALL(openat, AT_FDCWD, name, O_RDONLY);

	CALL(write, writer, "more than sixteen\n", 18);
	CALL(writev, writer, EDGE_ARRAY(struct iovec, { "ab", 2 }, { "cde", 3 }), 2);
	CALL(read, reader, room, 17);
	unlink(name);
	CALL(readv, reader, EDGE_ARRAY(struct iovec, { room, 4 }, { room + 4, 60 }), 2);
	CALL(read, reader, room, 1);
	CALL(readv, writer, EDGE(struct iovec, room, 4), 1);
	CALL(close, reader);
	CALL(close, CALL(pidfd_open, getpid(), 0));
	CALL(close, CALL(openat, AT_FDCWD, "/dev/null", O_RDONLY | 0x70000000));
}

static void results(void)
{
	static const int errors[] = { EPERM, 41, EHWPOISON, 524, 600 };

	syscall(999, 1L, 0L, -1L, 4L, 5L, 6L);
	for (size_t i = 0; i < COUNT(errors); i++) {
		PRETEND_FAILURE(readv, errors[i]);
		CALL(readv, 0, NULL, 0);
	}
}

static void calls(void)
{
	strings();
	descriptors();
	results();
	raise(SIGWINCH);
	sigqueue(getpid(), SIGURG, (union sigval){ .sival_ptr = BAD });
}
