/* What events need of the kernel's types, beyond bpf/kernel.h. libbpf ignores a name's ___suffix.
 */
#pragma once

#include "bpf/kernel.h"

enum {
	PAGE_SIZE = 4096,
	FIRST_REALTIME_SIGNAL = 32,
	SERVING_SOFTIRQ = 0x100,
	NAPI_SCHEDULED = 0x1,
	SIGTRAP = 5,
	VM_SHARED = 0x8,
	VM_HUGETLB = 0x400000,
	VM_GROWSDOWN = 0x100
};
enum {
	TASK_REPORT = 0x7f,
	TASK_REPORT_IDLE = 0x80,
	TASK_REPORT_PREEMPTED = 0x100
};
enum {
	TASK_UNINTERRUPTIBLE = 0x2,
	TASK_IDLE = 0x402,
	TASK_RTLOCK_OR_FROZEN = 0x9000
};

/* The inode number of the initial pid namespace. */
#define PROC_PID_INIT_INO 0xeffffffcU

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct ns_common___event {
	unsigned int inum;
};

struct xa_node {
	unsigned char shift;
	void *slots[1];
};

struct xarray {
	void *xa_head;
};

struct idr {
	struct xarray idr_rt;
};

struct pid_namespace {
	struct idr idr;
	struct ns_common___event ns;
};

struct upid___event {
	int nr;
	struct pid_namespace *ns;
};

struct xol_area {
	unsigned long vaddr;
	unsigned long xol_vaddr;
};

struct uprobes_state {
	struct xol_area *xol_area;
};

struct vm_area_struct {
	unsigned long vm_start;
	unsigned long vm_end;
	unsigned long vm_flags;
	struct file *vm_file;
};

struct mm_struct___event {
	unsigned long start_stack;
	struct uprobes_state uprobes_state;
};

struct cfs_rq {
	struct rq *rq;
};

struct sched_entity___event {
	struct cfs_rq *cfs_rq;
};

struct napi_struct {
	unsigned long state;
};

struct softnet_data {
	struct napi_struct backlog;
};

struct thread_info___event {
	__u32 cpu;
};

struct thread_struct {
	unsigned long fsbase;
};

struct uprobe_task {
	struct uprobe *active_uprobe;
	unsigned long vaddr;
	unsigned long xol_vaddr;
};

struct trace_uprobe {
	unsigned long offset;
};

struct task_struct___event {
	struct thread_info___event thread_info;
	int exit_state;
	int softirq_disable_cnt;
	struct sched_entity___event se;
	struct mm_struct___event *mm;
	unsigned long sas_ss_sp;
	unsigned long sas_ss_size;
	__u64 self_exec_id;
	struct uprobe_task *utask;
	struct perf_event_context *perf_event_ctxp;
	struct thread_struct thread;
};

struct task_struct___two_contexts {
	struct perf_event_context *perf_event_ctxp[2];
};

struct linux_binprm___event {
	unsigned int secureexec : 1;
	unsigned int interp_flags;
};

struct perf_event_attr {
	__u64 bp_addr;
	__u64 sig_data;
};

struct perf_event {
	struct perf_event_attr attr;
};

struct bpf_perf_event_data_kern {
	struct perf_event *event;
};

#pragma clang attribute pop

#define TASK_FIELD(task, ...) BPF_CORE_READ((struct task_struct___event *)(task), __VA_ARGS__)
