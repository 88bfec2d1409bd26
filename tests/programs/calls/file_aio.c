/*
 * The kernel's asynchronous I/O.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <signal.h>

#include <sys/uio.h>

#include "calls.h"

enum {
	LAST_OPCODE = 10,
	MANY = 40,
};

static void submit(struct iocb block)
{
	CALL(io_submit, 0, 1, EDGE(void *, edge(&block, sizeof(block))));
}

static void submissions(void)
{
	char *text = edge_string("some text that is longer than the string limit");
	struct iovec *pieces = EDGE_ARRAY(struct iovec, { text, 4 }, { text + 5, 40 });
	struct iocb *plain = EDGE(struct iocb, .aio_lio_opcode = IOCB_CMD_FSYNC);
	struct iocb *odd = pattern(sizeof(*odd));
	struct iocb **many = edge(NULL, MANY * sizeof(*many));

	for (int opcode = 0; opcode <= LAST_OPCODE; opcode++) {
		bool vectored = opcode == IOCB_CMD_PREADV || opcode == IOCB_CMD_PWRITEV;

		submit((struct iocb){ .aio_lio_opcode = opcode,
				      .aio_buf = vectored ? (uintptr_t)pieces : (uintptr_t)text,
				      .aio_nbytes = vectored ? 2 : 40,
				      .aio_offset = -5 });
		submit((struct iocb){ .aio_data = 0x1122334455667788,
				      .aio_key = 7,
				      .aio_rw_flags = 3,
				      .aio_lio_opcode = opcode,
				      .aio_reqprio = -3,
				      .aio_fildes = -1,
				      .aio_flags = 0xfffffffd,
				      .aio_nbytes = 1 });
	}
	submit((struct iocb){ .aio_reqprio = 0x4003, .aio_flags = IOCB_FLAG_IOPRIO });
	submit((struct iocb){ .aio_reqprio = -1, .aio_flags = IOCB_FLAG_IOPRIO, .aio_resfd = 5 });
	submit((struct iocb){ .aio_flags = IOCB_FLAG_IOPRIO });
	submit((struct iocb){ .aio_lio_opcode = IOCB_CMD_PWRITE, .aio_buf = 0x1100000000 });
	for (int i = 0; i < MANY; i++)
		many[i] = plain;
	for (int count = 2; count <= 5; count++)
		CALL(io_submit, 0, count, many + MANY - count);
	CALL(io_submit, 0, MANY, many);
	CALL(io_submit, 0, 4, EDGE_ARRAY(void *, plain, NULL, BAD));
	CALL(io_submit, 0, -1, many);
	CALL(io_submit, 0, 0, many);
	CALL(io_submit, -1, 1, NULL);
	odd->aio_rw_flags = 0x1001f;
	CALL(io_cancel, 0, odd, BAD);
	CALL(io_cancel, 0, NULL, NULL);
	PRETEND(io_cancel);
	CALL(io_cancel, 0, plain, pattern(sizeof(struct io_event)));
}

static void waits(void)
{
	struct io_event *events = pattern(2 * sizeof(*events));
	long *timeout = EDGE_ARRAY(long, 1, 500);
	uint64_t *signals = EDGE(uint64_t, 1 << (SIGUSR1 - 1));
	long *mask = EDGE_ARRAY(long, (long)signals, sizeof(*signals));

	CALL(io_getevents, 0, -1, -2, events, timeout);
	CALL(io_getevents, 0, 1, 2, NULL, BAD);
	CALL(io_pgetevents, 0, 1, 2, events, timeout, mask);
	CALL(io_pgetevents, 0, 1, 2, events, NULL, EDGE_ARRAY(long, (long)signals, 3));
	CALL(io_pgetevents, 0, 1, 2, events, NULL, BAD);
#ifdef __i386__
	CALL(io_pgetevents_time64, 0, 1, 2, events, EDGE_ARRAY(int64_t, 1LL << 40, 5), mask);
#endif
	PRETEND(io_getevents);
	CALL(io_getevents, 0, 1, 2, events, NULL);
}

static void calls(void)
{
	CALL(io_setup, 0, EDGE(aio_context_t, 0));
	CALL(io_setup, -1, NULL);
	CALL(io_destroy, 0x1234);
	submissions();
	waits();
	PRETEND(io_setup);
	CALL(io_setup, 8, EDGE(aio_context_t, 0x7000));
}
