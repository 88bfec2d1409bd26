/* Copies the stack of a stopped thread, for enrich to unwind. */
#include "base/clock.h"
#include "capture/process/x86.h"
#include "capture/ptrace/state.h"

void weir_add_snapshot(struct weir_ptracer *ptracer, const struct tracee *tracee,
		       struct weir_buffer *record)
{
	if (!ptracer->config->stacks)
		return;
	const struct weir_memory memory = weir_memory_of(tracee->tid);
	struct weir_snapshot head;
	uint64_t thread_block;

	if (!weir_stop_read_registers(tracee->tid, &head, &thread_block))
		return;
	head.thread_block = thread_block;
	/* A thread's stack ends at its control block, and the first one's where reading fails. */
	weir_collect_stack(&ptracer->collector, record, &head,
			   thread_block - head.registers[WEIR_REGISTER_SP], &memory);
	weir_journal_catch_up(ptracer->config->journal);
	weir_journal_scan(ptracer->config->journal, tracee->pid, weir_now());
}
