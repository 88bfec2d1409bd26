/* The stack of a thread that is getting a signal. */
#pragma once

#include "bpf/event/hit.bpf.h"
#include "bpf/signal.bpf.h"

__noinline int store_note_with_stack(union note *note, __u64 size)
{
	struct work *work = note ? work_start(bpf_get_current_task_btf()) : NULL;

	if (!work)
		return false;
	struct scratch *scratch = &work->scratch;

	bpf_probe_read_kernel(scratch->data, sizeof(*note), note);
	((struct weir_record *)scratch->data)->cpu = work->cpu;
	scratch->size = scratch->short_size = size;
	scratch->piece_flags = 0;
	add_snapshot(scratch, registers_of(work),
		     (int)registers_of(work)->orig_ax == -1 ? 0 : WEIR_SNAPSHOT_AFTER, NULL);
	work->can_wait = true;
	work->rule = WEIR_NO_RULE;
	bool is_stored = store_record(work);

	work_end(work);
	return is_stored;
}

static __always_inline bool store_signal_with_stack(union note *note, __u32 size)
{
	return store_note_with_stack(note, size);
}
