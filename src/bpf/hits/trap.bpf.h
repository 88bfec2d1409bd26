/* Stops a thread that may have run into a copy of a probe; see capture/probes/copies.c. */
#pragma once

#include "bpf/hits/rule.bpf.h"

/* In a file's own code the kernel knows its probes, so the breakpoint is the program's. */
static long note_plain_file(struct task_struct *task, struct vm_area_struct *mapping,
			    __u64 *is_plain)
{
	*is_plain = mapping->vm_file && !(mapping->vm_flags & (VM_SHARED | VM_HUGETLB));
	return 0;
}

static __always_inline bool is_from_kernel(__u64 info)
{
	struct siginfo_head head = { .code = SI_KERNEL };

	if (info != SEND_SIG_PRIV)
		bpf_probe_read_kernel(&head, sizeof(head), (void *)info);
	return head.code == SI_KERNEL;
}

/* A thread of a held tree stops for the signal anyway. */
PROGRAM("tp_btf/signal_generate")
int BPF_PROG(on_trap, int signal, void *info, struct task_struct *target)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct thread *thread = signal == SIGTRAP && target == task ? thread_of(task) : NULL;
	struct cpu_registers *registers = (void *)bpf_task_pt_regs(task);
	__u64 ip, call, sender, is_plain = false;

	if (!thread || is_supervised(task))
		return 0;
	bpf_probe_read_kernel(&sender, sizeof(sender), &ctx[1]);
	bpf_probe_read_kernel(&ip, sizeof(ip), &registers->ip);
	bpf_probe_read_kernel(&call, sizeof(call), &registers->orig_ax);
	if (call != -1ULL || !is_from_kernel(sender))
		return 0;
	bpf_find_vma(task, ip - 1, note_plain_file, &is_plain, 0);
	if (is_plain)
		return 0;
	need_park(thread, WEIR_PARK_ARM);
	park(thread, IN_INTERRUPT);
	struct weir_mark *mark = own_mark(thread);

	if (mark) {
		mark->trap_address = ip - 1;
		__sync_fetch_and_or(&mark->flags, WEIR_MARK_TRAPPED);
	}
	return 0;
}
