/* Asking user space to place a probe or a watchpoint, and holding the thread until it has. */
#pragma once

#include "bpf/event/work.bpf.h"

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

	/* Only user space ends the stop, and it must not be sent to the wrong process for that. */
	if (!work || !thread || thread->tid != visible_id(task))
		return 0;
	struct weir_request *request = bpf_ringbuf_reserve(&requests, sizeof(*request), 0);

	if (!request)
		return 0;
	*request =
		(struct weir_request){ site_of(work, address), work->facts.tid, work->rule, kind };
	if (is_supervised(task)) {
		/* The supervisor stops it at an exec anyway. */
		if (kind != WEIR_REQUEST_EXEC && kind != WEIR_REQUEST_REOPEN)
			thread->park_need = PARK_SURELY;
	} else if (task->tgid != control.weir_pid && !task->ptrace && kind != WEIR_REQUEST_RETURN &&
		   kind != WEIR_REQUEST_REOPEN) {
		request->stopped = !bpf_send_signal_thread(SIGSTOP);
	}
	bpf_ringbuf_submit(request, BPF_RB_FORCE_WAKEUP);
	return 0;
}
