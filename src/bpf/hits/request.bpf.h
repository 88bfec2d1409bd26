/* Asking user space to place a probe or a watchpoint, and holding the thread until it has. */
#pragma once

#include "bpf/hits/work.bpf.h"

struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, 256 * 1024);
} requests SEC(".maps");

static __always_inline struct weir_return_site site_of(const struct work *work, __u64 address)
{
	__u32 execs = TASK_FIELD(bpf_get_current_task_btf(), self_exec_id);

	return (struct weir_return_site){ work->facts.pid, execs, address };
}

__noinline int send_request(struct work *work, __u32 kind, __u64 address)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = thread_of(task);

	/* During an exec from a thread, the id may be another's. */
	if (!work || !thread || thread->tid != visible_id(task))
		return 0;
	struct weir_request *request = bpf_ringbuf_reserve(&requests, sizeof(*request), 0);

	if (!request)
		return 0;
	*request =
		(struct weir_request){ site_of(work, address), work->facts.tid, work->rule, kind };
	/* A held tree stops at an exec anyway. Under drop, the end of a call may be missed. */
	bool is_stopped =
		is_supervised(task) && (kind == WEIR_REQUEST_EXEC || kind == WEIR_REQUEST_REOPEN);

	if (settings.way && !is_stopped && !(settings.drops && kind == WEIR_REQUEST_RETURN))
		need_park(thread, WEIR_PARK_ARM);
	bpf_ringbuf_submit(request, BPF_RB_FORCE_WAKEUP);
	return 0;
}
