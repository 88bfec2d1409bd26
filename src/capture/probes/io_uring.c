/* User space's part in the event io_uring. */
#include <bpf/bpf.h>
#include <errno.h>

#include "capture/probes/state.h"
#include "capture/stream/queue.h"
#include "record/builder.h"
#include "syscall/kernel/generated/io_uring.h"

/* The first path is at `addr`, and the second at `off`. */
static const struct weir_io_uring_code special_codes[] = {
	{ "OPENAT", .path_count = 1 },	  { "OPENAT2", .path_count = 1 },
	{ "STATX", .path_count = 1 },	  { "UNLINKAT", .path_count = 1 },
	{ "MKDIRAT", .path_count = 1 },	  { "RENAMEAT", .path_count = 2 },
	{ "SYMLINKAT", .path_count = 2 }, { "LINKAT", .path_count = 2 },
	{ "POLL_ADD", .repeats = true },  { "TIMEOUT", .repeats = true },
	{ "ACCEPT", .repeats = true },	  { "RECV", .repeats = true },
	{ "RECVMSG", .repeats = true },	  { "RECV_ZC", .repeats = true },
	{ "URING_CMD", .repeats = true }, { "READ_MULTISHOT", .repeats = true },
};

void weir_io_uring_name_operations(struct weir_perf_source *source)
{
	for (size_t code = 0; code < WEIR_IO_URING_CODES; code++) {
		struct weir_io_uring_code *known = (void *)&source->board->io_uring_codes[code];
		const char *name = weir_constant_name(&weir_uring_operations, code);

		if (name)
			snprintf(known->name, sizeof(known->name), "%s",
				 name + strlen("IORING_OP_"));
		else
			snprintf(known->name, sizeof(known->name), "%zu", code);
		for (size_t index = 0; index < WEIR_COUNT(special_codes); index++) {
			if (!strcmp(known->name, special_codes[index].name))
				*known = special_codes[index];
		}
	}
}

static void queue_unfinished(struct weir_perf_source *source,
			     const struct weir_operation *operation, const struct weir_rule *rule)
{
	WEIR_AUTO_BUFFER struct weir_buffer record = { 0 };
	const struct weir_hit hit = {
		.header = { .type = WEIR_RECORD_HIT,
			    .cpu = WEIR_CPU_UNKNOWN,
			    .pid = operation->pid,
			    .tid = operation->tid },
		.event = rule->event,
	};

	weir_builder_start(&record, &hit.header, sizeof(hit));
	weir_builder_add(&record, WEIR_PIECE_FIELDS, 0, operation->fields,
			 WEIR_MIN(operation->fields_size, WEIR_FIELDS_SIZE));
	weir_queue_push(source->queue, weir_builder_record(&record));
}

void weir_io_uring_flush(struct weir_perf_source *source)
{
	unsigned first = source->settings.first_rules[WEIR_FIXED_IO_URING];
	int operations = WEIR_MAP_FD(source, operations);
	struct weir_operation operation;
	uint64_t key;

	while (first != WEIR_NO_RULE && bpf_map_get_next_key(operations, NULL, &key) == 0) {
		int failure = -bpf_map_lookup_and_delete_elem(operations, &key, &operation);

		if (failure == ENOENT)
			continue;
		if (failure)
			break;
		for (unsigned rule = first, bit = 1; rule != WEIR_NO_RULE;
		     rule = source->rules[rule].next, bit <<= 1) {
			if (operation.taken & bit)
				queue_unfinished(source, &operation, &source->rules[rule]);
		}
	}
}
