/* Copies the stack of a stopped thread, for enrich to unwind. */
#include "base/clock.h"
#include "capture/supervisor/state.h"
#include "capture/supervisor/x86.h"
#include "record/builder.h"

enum {
	LARGEST_STACK = 256 * 1024
};

void weir_add_snapshot(struct weir_supervisor *supervisor, const struct tracee *tracee,
		       struct weir_buffer *record)
{
	if (!supervisor->config->stacks)
		return;
	struct weir_snapshot *snapshot = (void *)weir_buffer_reserve(
		&supervisor->snapshot, sizeof(*snapshot) + LARGEST_STACK);
	struct weir_memory memory = weir_memory_of(tracee->tid);
	uint64_t thread_block;

	if (!snapshot)
		return;
	*snapshot = (struct weir_snapshot){ 0 };
	if (!weir_stop_read_registers(tracee->tid, snapshot, &thread_block))
		return;
	/* A thread's stack ends at its control block, and the first one's where reading fails. */
	snapshot->stack_address = snapshot->registers[WEIR_REGISTER_SP];
	snapshot->stack_size = memory.read(
		&memory, snapshot->stack_address, snapshot->stack,
		WEIR_MIN(thread_block - snapshot->stack_address, (uint64_t)LARGEST_STACK));
	weir_builder_add(record, WEIR_PIECE_SNAPSHOT, 0, snapshot,
			 sizeof(*snapshot) + snapshot->stack_size);
	weir_journal_scan(supervisor->config->journal, tracee->pid, weir_now());
}
