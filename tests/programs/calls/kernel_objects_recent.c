/*
 * Landlock, perf_event_open and io_uring.
 *
 * Also with: -y -s 2
 */
#include <linux/io_uring.h>
#include <linux/perf_event.h>

#include "calls.h"

static void *ones(size_t size)
{
	return memset(edge(NULL, size), 0xff, size);
}

static void use_landlock(void)
{
	void *bytes = ones(56);

	CALL(landlock_create_ruleset, NULL, 0, 1);
	CALL(landlock_create_ruleset, EDGE(uint64_t, 1), 8, 0);
	for (size_t size = 4; size <= 56; size += size < 8 ? 4 : 8)
		CALL(landlock_create_ruleset, bytes, size, -1);
	for (int type = 0; type <= 3; type++)
		CALL(landlock_add_rule, -1, type, bytes, type);
	CALL(landlock_add_rule, -1, 1, BAD, 0);
	CALL(landlock_restrict_self, -1, 0);
	CALL(landlock_restrict_self, -1, -1);
}

static void use_perf(void)
{
	static const uint32_t sizes[] = { 0, 8, 64, 72, 80, 96, 104, 112, 120, 128, 136, 144, 160 };
	struct perf_event_attr *attr = pattern(160);
	struct perf_event_attr *full = ones(144);
	struct perf_event_attr *empty = edge(NULL, 64);

	PRETEND(perf_event_open);
	for (attr->type = 0; attr->type <= PERF_TYPE_MAX; attr->type++) {
		attr->size = 144;
		empty->type = attr->type;
		CALL(perf_event_open, attr, 1, -1, -1, 0);
		for (empty->config = 0; empty->config < 12; empty->config++)
			CALL(perf_event_open, empty, 0, 0, -1, PERF_FLAG_FD_CLOEXEC);
	}
	for (size_t i = 0; i < COUNT(sizes); i++) {
		attr->size = sizes[i];
		CALL(perf_event_open, attr, -1, 1, 0, 0);
	}
	full->size = 144;
	CALL(perf_event_open, full, 0, 0, -1, -1);
	CALL(perf_event_open, NULL, 0, 0, -1, 0);
	CALL(perf_event_open, (char *)empty + 60, 0, 0, -1, 0);
}

static void register_resources(int ring)
{
	uint64_t fds = (uintptr_t)EDGE_ARRAY(int, 0, -1, IORING_REGISTER_FILES_SKIP);
	uint64_t buffers = (uintptr_t)EDGE_ARRAY(long, (long)"text", 4);
	uint64_t tags = (uintptr_t)EDGE_ARRAY(uint64_t, 1, 2, 3);

	CALL(io_uring_register, ring, IORING_REGISTER_BUFFERS, buffers, 1);
	CALL(io_uring_register, ring, IORING_REGISTER_FILES, fds, 4);
	CALL(io_uring_register, ring, IORING_REGISTER_FILES_UPDATE, EDGE_ARRAY(uint64_t, 1, fds),
	     3);
	CALL(io_uring_register, ring, IORING_REGISTER_FILES2, EDGE_ARRAY(uint64_t, 3, 0, fds, tags),
	     32);
	CALL(io_uring_register, ring, IORING_REGISTER_FILES_UPDATE2,
	     EDGE_ARRAY(uint64_t, 1, fds, tags, 3), 32);
	CALL(io_uring_register, ring, IORING_REGISTER_BUFFERS2,
	     EDGE_ARRAY(uint64_t, 1, 0, buffers, 0), 32);
	CALL(io_uring_register, ring, IORING_REGISTER_BUFFERS_UPDATE,
	     EDGE_ARRAY(uint64_t, 1, buffers, 0, 1), 32);
	CALL(io_uring_register, ring, IORING_REGISTER_RESTRICTIONS,
	     EDGE_ARRAY(uint64_t, 0x10000, 0, 0x10001, 0, 0xff0002, 0, 0x1010003, 1), 4);
	CALL(io_uring_register, ring, IORING_REGISTER_IOWQ_MAX_WORKERS, EDGE_ARRAY(int, 1, 2), 2);
	CALL(io_uring_register, ring, IORING_REGISTER_SYNC_CANCEL,
	     EDGE_ARRAY(uint64_t, 1, 2, 3, 4, 5, 6, 7, 8), 1);
	CALL(io_uring_register, ring, 29, EDGE_ARRAY(int, 1, 0, 0, 0), 0);
}

static void use_io_uring(void)
{
	uint64_t mask = (uintptr_t)EDGE(uint64_t, 2);
	uint64_t time = (uintptr_t)EDGE_ARRAY(int64_t, 0, 1);
	void *zeros = edge(NULL, 256), *bytes = pattern(256);
	int ring = CALL(io_uring_setup, 4, edge(NULL, 120));

	CALL(io_uring_setup, 4, ones(120));
	CALL(io_uring_setup, 4, edge(NULL, 119));
	CALL(io_uring_register, ring, IORING_REGISTER_PROBE, edge(NULL, 40), 3);
	CALL(io_uring_enter, ring, 0, 0, IORING_ENTER_GETEVENTS, mask, 8);
	CALL(io_uring_enter, ring, 0, 0, IORING_ENTER_EXT_ARG, EDGE_ARRAY(uint64_t, mask, 8, time),
	     24);
	CALL(io_uring_enter, -1, -1, -1, -1, NULL, 0);
	PRETEND(io_uring_setup);
	PRETEND(io_uring_register);
	CALL(io_uring_setup, 4, bytes);
	register_resources(ring);
	for (unsigned int opcode = 0; opcode <= 38; opcode++) {
		/* These are not decoded: messages between rings, zero-copy queues and queries. */
		bool decoded = opcode != 31 && opcode != 32 && (opcode < 35 || opcode > 37);

		CALL(io_uring_register, ring, opcode | 1U << 31, NULL, 0);
		if (!decoded || opcode == 29)
			continue;
		CALL(io_uring_register, ring, opcode, zeros, 1);
		/* strace words what is wrong in these in ways of its own. */
		if (opcode != IORING_REGISTER_PROBE && opcode != IORING_REGISTER_RESTRICTIONS &&
		    opcode != IORING_REGISTER_SYNC_CANCEL)
			CALL(io_uring_register, ring, opcode, bytes, 1);
	}
}

static void calls(void)
{
	use_landlock();
	use_perf();
	use_io_uring();
}
