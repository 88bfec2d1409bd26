#include "capture/process/collector.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "capture/process/pids.h"
#include "capture/process/proc.h"
#include "capture/process/python.h"
#include "capture/process/socket.h"
#include "capture/process/state.h"
#include "record/builder.h"
#include "record/file.h"

enum {
	FIRST_READ = 64 * 1024
};

static size_t read_live(const struct weir_memory *memory, uint64_t address, void *bytes,
			size_t size)
{
	ssize_t copied = weir_proc_read_memory(memory->tid, address, bytes, size);

	return WEIR_MAX(copied, 0);
}

struct weir_memory weir_memory_of(pid_t tid)
{
	return (struct weir_memory){ read_live, tid };
}

static size_t read_nothing(const struct weir_memory *memory, uint64_t address, void *bytes,
			   size_t size)
{
	return 0;
}

struct weir_memory weir_memory_none(void)
{
	return (struct weir_memory){ read_nothing };
}

bool weir_memory_is_gone(pid_t tid)
{
	return weir_proc_read_memory(tid, 0, &(char){ 0 }, 1) < 0 && errno == ESRCH;
}

void weir_collector_release(struct weir_collector *collector)
{
	weir_buffer_release(&collector->pieces);
	weir_buffer_release(&collector->content);
}

static const struct weir_piece *keep(struct weir_collector *collector, enum weir_piece_kind kind,
				     uint64_t key, const void *bytes, size_t size)
{
	struct weir_piece *piece = NULL;

	if (weir_buffer_reserve(&collector->pieces, sizeof(piece)))
		piece = malloc(sizeof(*piece) + size);
	if (!piece) {
		collector->failed = true;
		return NULL;
	}
	*piece = (struct weir_piece){
		size, kind, kind == WEIR_PIECE_MEMORY ? collector->memory->piece_flags : 0, key
	};
	memcpy(piece + 1, bytes, size);
	weir_buffer_append(&collector->pieces, &piece, sizeof(piece));
	return piece;
}

/* Reads no further than the end of the address's block. */
static size_t read_cached(struct weir_collector *collector, uint64_t address, void *bytes,
			  size_t size)
{
	const struct weir_memory *memory = collector->memory;
	uint64_t offset = address % WEIR_BLOCK_SIZE;
	uint64_t start = address - offset;
	size_t slot = address / WEIR_BLOCK_SIZE % WEIR_CACHED_BLOCKS;

	size = WEIR_MIN(size, WEIR_BLOCK_SIZE - offset);
	if (memory->read != read_live || !start)
		return memory->read(memory, address, bytes, size);
	if (collector->block_addresses[slot] != start) {
		if (!read_live(memory, start, collector->blocks[slot], WEIR_BLOCK_SIZE))
			return 0;
		collector->block_addresses[slot] = start;
	}
	memcpy(bytes, collector->blocks[slot] + offset, size);
	return size;
}

/* A length can lie, so room is made only for as much again as has been read. */
static const struct weir_piece *fetch_memory(struct weir_fetcher *fetcher, uint64_t address,
					     size_t size, bool string)
{
	struct weir_collector *collector =
		WEIR_CONTAINER_OF(fetcher, struct weir_collector, fetcher);
	const struct weir_memory *memory = collector->memory;
	struct weir_buffer *content = &collector->content;

	collector->wanted = true;
	content->size = 0;
	while (memory && content->size < size) {
		size_t wanted = WEIR_MIN(size - content->size, WEIR_MAX(content->size, FIRST_READ));
		char *room = weir_buffer_reserve(content, wanted);
		uint64_t next = address + content->size;

		if (!room) {
			collector->failed = true;
			break;
		}
		bool small = string ? content->size < WEIR_BLOCK_SIZE : size <= WEIR_BLOCK_SIZE;
		size_t copied = small ? read_cached(collector, next, room, wanted)
				      : memory->read(memory, next, room, wanted);
		const char *end = string ? memchr(room, '\0', copied) : NULL;

		content->size += end ? (size_t)(end - room) + 1 : copied;
		if (!copied && memory->read == read_live && weir_memory_is_gone(memory->tid))
			collector->failed = true;
		if (end || !copied)
			break;
	}
	return content->size
		       ? keep(collector, WEIR_PIECE_MEMORY, address, content->data, content->size)
		       : NULL;
}

static const struct weir_piece *describe_pid_late(struct weir_collector *collector, pid_t pid)
{
	if (!collector->viewer)
		return NULL;
	struct weir_process process = weir_process_describe(collector->viewer, pid);

	if (weir_memory_is_gone(collector->viewer) ||
	    (process.pid == pid && weir_map_get(collector->traced, pid)))
		return NULL;
	return keep(collector, WEIR_PIECE_PROCESS, (uint32_t)pid, &process, sizeof(process));
}

static const struct weir_piece *describe(struct weir_fetcher *fetcher, enum weir_piece_kind kind,
					 uint64_t key)
{
	struct weir_collector *collector =
		WEIR_CONTAINER_OF(fetcher, struct weir_collector, fetcher);
	const struct weir_memory *memory = collector->memory;
	struct weir_buffer *content = &collector->content;
	struct weir_socket socket;

	if (!memory)
		return kind == WEIR_PIECE_PROCESS ? describe_pid_late(collector, (pid_t)key) : NULL;
	if (kind == WEIR_PIECE_POSITION && memory->position)
		return keep(collector, kind, key, memory->position, sizeof(*memory->position));
	/* Only at a syscall stop. A probe has made its own. */
	if (kind == WEIR_PIECE_CPU_TIME && memory->position) {
		struct weir_cpu_time clock = { weir_proc_cpu_time(memory->tid), weir_now() };

		return keep(collector, kind, key, &clock, sizeof(clock));
	}
	if (kind == WEIR_PIECE_SOCKET && memory->tid &&
	    weir_socket_describe(memory->tid, (int)key,
				 collector->walker.wants_endpoints(collector->walker.context),
				 &socket))
		return keep(collector, kind, key, &socket, sizeof(socket));
	struct weir_fd_state state;

	if (kind == WEIR_PIECE_FD_STATE && memory->position &&
	    weir_read_fd_state(memory->tid, (int)key, &state))
		return keep(collector, kind, key, &state, sizeof(state));
	if (kind == WEIR_PIECE_NAMESPACE && memory->position) {
		uint64_t inode = weir_read_namespace(memory->tid, key);

		return inode ? keep(collector, kind, key, &inode, sizeof(inode)) : NULL;
	}
	if (kind == WEIR_PIECE_PROCESS && memory->tid) {
		struct weir_process process = weir_process_describe(memory->tid, (pid_t)key);

		return keep(collector, kind, key, &process, sizeof(process));
	}
	pid_t owner = (pid_t)(key >> 32) ?: memory->tid;

	if (kind != WEIR_PIECE_FILE || !memory->tid || !weir_proc_file(owner, (int)key, content))
		return NULL;
	struct weir_file *file = (void *)content->data;

	if (collector->entered && S_ISREG(file->mode) &&
	    weir_proc_file_is_new(owner, (int)key, collector->entered))
		file->flags |= WEIR_FILE_CREATED;
	return keep(collector, kind, key, content->data, content->size);
}

static size_t descriptor_room(struct weir_fetcher *fetcher)
{
	const struct weir_memory *memory =
		WEIR_CONTAINER_OF(fetcher, struct weir_collector, fetcher)->memory;

	/* Where it is not known, -1 becomes SIZE_MAX. */
	return memory ? weir_proc_number(memory->tid, "status", "FDSize") : -1;
}

void weir_collect(struct weir_collector *collector, struct weir_buffer *record,
		  const struct weir_enter *enter, const struct weir_memory *memory)
{
	const void *call = weir_builder_record(record);

	if (!call)
		return;
	collector->fetcher = (struct weir_fetcher){ fetch_memory, describe, descriptor_room };
	collector->memory = memory;
	collector->entered = enter ? enter->header.time : 0;
	collector->pieces.size = 0;
	collector->wanted = collector->failed = false;
	memset(collector->block_addresses, 0, sizeof(collector->block_addresses));
	collector->walker.walk(collector->walker.context, enter ?: call, enter ? call : NULL,
			       &collector->fetcher);

	struct weir_piece **pieces = WEIR_BUFFER_ITEMS(&collector->pieces, struct weir_piece *);

	for (size_t i = 0; i < WEIR_BUFFER_COUNT(&collector->pieces, *pieces); i++) {
		const struct weir_piece *piece = pieces[i];
		size_t size = sizeof(*piece) + WEIR_PADDED((size_t)piece->size);

		if (record->size + size <= UINT32_MAX && weir_buffer_reserve(record, size))
			weir_builder_add_piece(record, piece, piece->flags);
		else
			collector->failed = true;
		free(pieces[i]);
	}
	record->failed = false;
	if (collector->failed || collector->fetcher.truncated || (collector->wanted && !memory))
		((struct weir_exit *)record->data)->call.flags |= WEIR_CALL_TRUNCATED;
}

/*
 * Adds the stack that a handler has interrupted. The first copy stays whole, since only unwinding
 * tells whether the context is that of a handler which still runs.
 */
static void add_interrupted_stack(struct weir_snapshot *snapshot, const struct weir_memory *memory)
{
	struct weir_signal_context context;

	for (size_t offset = -snapshot->stack_address % WEIR_SIGNAL_CONTEXT_ALIGNMENT;
	     offset + sizeof(context) <= snapshot->stack_size;
	     offset += WEIR_SIGNAL_CONTEXT_ALIGNMENT) {
		memcpy(&context, snapshot->stack + offset, sizeof(context));
		if (!weir_signal_switched_stacks(&context, snapshot->stack_address + offset,
						 snapshot->stack_address))
			continue;
		snapshot->interrupted_address = context.sp;
		snapshot->interrupted_size =
			memory->read(memory, context.sp, snapshot->stack + snapshot->stack_size,
				     WEIR_COLLECTED_STACK);
		return;
	}
}

size_t weir_collect_stack(struct weir_collector *collector, struct weir_buffer *record,
			  const struct weir_snapshot *head, size_t size,
			  const struct weir_memory *memory)
{
	size = WEIR_MIN(size, (size_t)WEIR_COLLECTED_STACK);
	collector->content.size = 0;
	struct weir_snapshot *snapshot = (void *)weir_buffer_reserve(
		&collector->content,
		sizeof(*snapshot) + 2 * WEIR_COLLECTED_STACK + WEIR_PYTHON_ROOM);

	if (!snapshot)
		return 0;
	*snapshot = *head;
	snapshot->stack_address = snapshot->registers[WEIR_REGISTER_SP];
	snapshot->stack_size = memory->read(memory, snapshot->stack_address, snapshot->stack, size);
	snapshot->interrupted_size = snapshot->python_size = 0;
	add_interrupted_stack(snapshot, memory);
	weir_collect_python(snapshot, memory);
	weir_builder_add(record, WEIR_PIECE_SNAPSHOT, 0, snapshot, weir_snapshot_size(snapshot));
	return snapshot->stack_size + snapshot->interrupted_size;
}
