/*
 * Moving data into, out of and between open files.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <fcntl.h>
#include <sys/uio.h>

#include "calls.h"

#define FAR 0x123456789abcdef0LL
/* preadv and its relatives take two registers for the offset in both ABIs. */
#define HALVES(offset) (unsigned long)(offset), (unsigned long)((uint64_t)(offset) >> 32)

enum {
	MANY = 1024,
	LENGTH = 48,
};

static char *text;
static char *room;

static void plain_calls(int fd)
{
	CALL(write, fd, text, LENGTH);
	CALL(write, fd, text + LENGTH - 32, 32);
	CALL(write, fd, text + LENGTH - 33, 33);
	CALL(write, fd, "\0\1\177\200\t1\0001", 8);
	CALL(write, -1, text + LENGTH - 3, 4);
	CALL(write, -1, text, -1);
	CALL(write, fd, text, 0);
	CALL(write, fd, NULL, 0);
	CALL(write, fd, BAD, 0);
	CALL(pwrite64, fd, text, 4, WIDE(1));
	CALL(pwrite64, -1, BAD, 4, WIDE(-FAR));
	CALL(read, fd, room, LENGTH);
	CALL(lseek, fd, 0, SEEK_SET);
	CALL(read, fd, room, LENGTH);
	CALL(read, fd, NULL, 1);
	CALL(read, -1, room, -1);
	CALL(pread64, fd, room + LENGTH - 5, 5, WIDE(2));
	CALL(pread64, -1, room, 5, WIDE(FAR));
}

static void vectored_calls(int fd)
{
	struct iovec *out = EDGE_ARRAY(struct iovec, { text, 3 }, { NULL, 0 }, { text, LENGTH });
	struct iovec *in =
		EDGE_ARRAY(struct iovec, { room, 2 }, { room + 2, 40 }, { room + 42, 6 });
	struct iovec *many = edge(NULL, MANY * sizeof(*many));

	for (int i = 0; i < MANY; i++)
		many[i] = (struct iovec){ text + i % LENGTH, 1 };
	CALL(writev, fd, out, 3);
	CALL(writev, fd, many, MANY);
	CALL(writev, -1, out, 4);
	CALL(writev, -1, out, 0);
	CALL(writev, -1, out, -1);
	CALL(writev, -1, NULL, 1);
	CALL(writev, -1, EDGE(struct iovec, BAD, -1), 1);
	CALL(pwritev, fd, out, 1, HALVES(7));
	CALL(pwritev, -1, BAD, 1, HALVES(FAR));
	CALL(pwritev2, fd, out, 1, HALVES(-1), RWF_APPEND | RWF_DSYNC);
	CALL(pwritev2, -1, out, 1, HALVES(FAR), 0x1000);
	CALL(lseek, fd, -5, SEEK_END);
	CALL(readv, fd, in, 3);
	CALL(readv, fd, in, 3);
	CALL(readv, -1, in, 3);
	CALL(readv, fd, BAD, 3);
	CALL(preadv, fd, in, 3, HALVES(0));
	CALL(preadv, fd, in, 3, HALVES(-FAR));
	CALL(preadv2, fd, in, 1, HALVES(3), 0);
	CALL(preadv2, -1, NULL, 1, HALVES(FAR), 0x101f);
}

static void splice_calls(int fd, int other)
{
	int64_t *offset = EDGE(int64_t, 2);
	int ends[2], more[2];

	if (pipe(ends) || pipe(more))
		abort();
	CALL(sendfile, other, fd, EDGE(long, 1), 5);
	CALL(sendfile, other, fd, EDGE(long, 1), 0);
	CALL(sendfile, other, fd, NULL, 0);
	CALL(sendfile, -1, fd, EDGE(long, -1), -1);
	CALL(sendfile, other, fd, BAD, 1);
#ifdef __i386__
	CALL(sendfile64, other, fd, offset, 5);
	CALL(sendfile64, -1, fd, EDGE(int64_t, -FAR), 5);
#endif
	CALL(splice, fd, offset, ends[1], NULL, 4, SPLICE_F_MOVE | SPLICE_F_MORE);
	CALL(splice, -1, BAD, -1, EDGE(int64_t, -FAR), -1, -1);
	CALL(tee, ends[0], more[1], 4, 0);
	CALL(tee, -1, -1, -1, 0x100);
	CALL(vmsplice, ends[1], EDGE(struct iovec, text, 6), 1, SPLICE_F_NONBLOCK);
	CALL(vmsplice, -1, BAD, -1, -1);
	CALL(copy_file_range, fd, offset, other, NULL, 3, 0);
	CALL(copy_file_range, -1, BAD, -1, EDGE(int64_t, -1), -1, -1);
}

static void position_calls(int fd)
{
	for (int whence = 0; whence < 6; whence++)
		CALL(lseek, -1, -1, whence);
	CALL(truncate, "file", 10);
	CALL(truncate, BAD, -1);
	CALL(ftruncate, fd, 5);
	CALL(ftruncate, -1, -1);
#ifdef __i386__
	CALL(_llseek, fd, 1, 2, edge(NULL, 8), SEEK_SET);
	CALL(_llseek, fd, -1, -2, edge(NULL, 7), SEEK_CUR);
	CALL(_llseek, -1, 0, 0, NULL, 9);
	CALL(truncate64, "missing", WIDE(FAR));
	CALL(ftruncate64, fd, WIDE(-FAR));
	CALL(fadvise64_64, fd, WIDE(FAR), WIDE(-FAR), POSIX_FADV_NOREUSE);
#endif
	CALL(fallocate, fd, 0, WIDE(0), WIDE(10));
	CALL(fallocate, -1, 0x17f, WIDE(-FAR), WIDE(-1));
	CALL(fallocate, -1, 0x100, WIDE(FAR), WIDE(FAR));
}

static void cache_calls(int fd)
{
	CALL(readahead, fd, WIDE(0), 4096);
	CALL(readahead, -1, WIDE(-FAR), -1);
	for (int advice = 0; advice < 7; advice++)
		CALL(fadvise64, fd, WIDE(-FAR), -1, advice);
	CALL(fsync, fd);
	CALL(fsync, -1);
	CALL(fdatasync, fd);
	CALL(syncfs, -1);
	CALL(sync_file_range, fd, WIDE(0), WIDE(1), SYNC_FILE_RANGE_WRITE);
	CALL(sync_file_range, -1, WIDE(-FAR), WIDE(-1), -1);
	CALL(sync_file_range, -1, WIDE(0), WIDE(0), 8);
	PRETEND(sync);
	CALL(sync);
}

static void calls(void)
{
	int fd = CALL(open, "file", O_RDWR | O_CREAT, 0600);

	text = edge("forty-eight bytes that end at an unmapped page.\n", LENGTH);
	room = edge(NULL, LENGTH);
	plain_calls(fd);
	vectored_calls(fd);
	splice_calls(fd, CALL(creat, "other", 0600));
	position_calls(fd);
	cache_calls(fd);
}
