/*
 * Whether a program runs in an interrupt. The kernel offers no helper for this, and its per-CPU
 * variables need symbols that it may lack, so they are found from the run queue.
 */
#pragma once

#include "bpf/hits/kernel.h"
#include "bpf/thread.bpf.h"

/* Under PREEMPT_RT, such a thread does what a program's own interrupt does elsewhere. */
static __always_inline bool is_irq_worker(struct task_struct *task)
{
	return settings.real_time && task->flags & PF_KTHREAD &&
	       *(const __u64 *)task->comm == *(const __u64 *)"irq_work";
}

static __always_inline void *this_run_queue(void)
{
	return TASK_FIELD(bpf_get_current_task_btf(), se.cfs_rq, rq);
}

/* 0 in a thread's own code, SERVING_SOFTIRQ in a soft interrupt, and otherwise other bits. */
static __always_inline __u32 interrupt_level(void)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u32 count;

	if (is_irq_worker(task))
		return ~0U;
	bpf_probe_read_kernel(&count, sizeof(count),
			      this_run_queue() + settings.per_cpu.preempt_count_offset);
	if (settings.real_time &&
	    bpf_core_field_exists(struct task_struct___event, softirq_disable_cnt))
		count |= TASK_FIELD(task, softirq_disable_cnt) & SERVING_SOFTIRQ;
	return count & settings.per_cpu.interrupt_bits;
}
