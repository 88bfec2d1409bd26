/* The state of one occurrence while its rules are applied, and the tables that they use. */
#pragma once

#include "bpf/hits/member.bpf.h"
#include "bpf/hits/x86.bpf.h"
#include "bpf/interrupt.bpf.h"
#include "bpf/stack.bpf.h"

enum {
	/* What a call keeps of its arguments' memory while its condition waits for the result. */
	SAVED_MEMORY_SIZE = 2040
};

struct work {
	__u32 busy;
	__u32 cpu;
	__u32 slot;
	__u32 rule;
	__u32 signalling_rule; /* plus one */

	/* Keys of members: the thread whose gates count, its leader, and who owns its stack. */
	__u64 thread;
	__u64 leader;
	__u64 strand;
	/* A position is an address less `stack_base`, so it stays the same when Go moves a stack.
	 */
	__u64 stack_base;
	__u64 position;
	__u64 returning;	 /* the position of the calls that return now, or 0 */
	struct weir_probe probe; /* the one that has been hit */
	__u32 tid;		 /* of `thread` */

	__u8 own;      /* the thread is the current one, so its memory can be read */
	__u8 stranger; /* the record is in the name of a thread that is not in scope */
	__u8 can_wait; /* the thread itself makes the event */
	__u8 swept;    /* its calls that are gone have been ended */
	__u8 entering; /* the functions of the probe have yet to start */
	__u8 in_probe; /* the time is that of a uprobe, and not the program's */

	/* Of a syscall. */
	__u8 at_exit;
	__u8 lacks_paths; /* a name is not resident, so a condition on it waits for the exit */
	__u8 verdict;	  /* enum call_verdict */
	__u32 waiting_rules;
	struct weir_call_id call;

	/* For the HIT record. */
	__u8 is_started; /* the record is in the scratch space */
	__u8 renames;	 /* and has a COMM piece */
	__u16 snapshot_flags;
	__u32 saved_size; /* of the whole pieces that fit SAVED_MEMORY_SIZE */
	__u32 flags;
	__u32 fields_size;
	__u64 ip;
	__u64 value;
	__u64 other;
	struct kernel_stack kernel;

	__u64 plan_registers[WEIR_VALUE_REGISTERS];
	struct weir_machine machine;
	struct weir_facts facts;
	struct scratch scratch;
};

#define ARRAY_MAP(name, value_type, flags)        \
	struct {                                  \
		__uint(type, BPF_MAP_TYPE_ARRAY); \
		__uint(map_flags, flags);         \
		__uint(max_entries, 1);           \
		__type(key, __u32);               \
		__type(value, value_type);        \
	} name SEC(".maps")

/* NOLINTBEGIN(bugprone-macro-parentheses) */
ARRAY_MAP(works, struct work, 0);
ARRAY_MAP(rules, struct weir_rule, BPF_F_MMAPABLE);
ARRAY_MAP(function_entries, struct weir_function_entry, BPF_F_MMAPABLE);
ARRAY_MAP(tallies, struct weir_tally, BPF_F_MMAPABLE);
ARRAY_MAP(board, struct weir_board, BPF_F_MMAPABLE);
/* NOLINTEND(bugprone-macro-parentheses) */

static __always_inline void *item_at(void *array, __u32 index)
{
	return bpf_map_lookup_elem(array, &index);
}

static __always_inline struct weir_rule *rule_of(const struct work *work)
{
	return work ? item_at(&rules, work->rule) : NULL;
}

#define TALLY_AT(cpu, rule, field, amount)                                           \
	do {                                                                         \
		struct weir_tally *tally =                                           \
			item_at(&tallies, (cpu)*event_settings.rule_count + (rule)); \
		if (tally)                                                           \
			__sync_fetch_and_add(&tally->field, amount);                 \
	} while (0)
#define TALLY(work, field, amount) TALLY_AT((work)->cpu, (work)->rule, field, amount)

/* Those of user space. */
static __always_inline struct cpu_registers *registers_of(struct work *work)
{
	return (void *)work->facts.registers;
}

static __always_inline void note_ids(struct work *work, struct task_struct *task)
{
	struct thread *thread = thread_of(task);

	work->facts.pid = thread ? thread->pid : id_or_zero(BPF_CORE_READ(task, group_leader));
	if (event_settings.uids)
		work->facts.uid = BPF_CORE_READ(task, cred, uid.val);
	work->facts.tid = thread ? thread->tid : id_or_zero(task);
}

static __always_inline void note_comm(struct work *work, struct task_struct *task)
{
	bpf_probe_read_kernel(work->facts.comm, WEIR_COMM_SIZE, task->comm);
}

/* The work has the thread's registers. */
static __always_inline void place_on_stack(struct work *work, struct task_struct *task)
{
	enum {
		GOROUTINE_BITS = 41
	};
	struct cpu_registers *registers = registers_of(work);

	work->strand = work->thread;
	work->stack_base = 0;
	if (event_settings.goroutines && registers->sp)
		work->strand = (__u64)task->tgid << GOROUTINE_BITS ^
			       goroutine_of(registers, &work->stack_base);
	work->position = registers->sp - work->stack_base;
	work->ip = registers->ip;
}

__noinline int note_position(struct work *work)
{
	struct task_struct *task = bpf_get_current_task_btf();

	if (!work)
		return 0;
	struct cpu_registers *registers = registers_of(work);
	bool has_user_code = work->own && task->mm && !(task->flags & PF_KTHREAD);

	/* Reading address 0 fails, which leaves zeros. */
	bpf_probe_read_kernel(registers, sizeof(*registers),
			      has_user_code ? (void *)bpf_task_pt_regs(task) : NULL);
	place_on_stack(work, task);
	return 0;
}

static __always_inline bool claim_work(__u32 slot)
{
	struct work *work = item_at(&works, slot);

	return work && !READ_ONCE(work->busy) && !__sync_lock_test_and_set(&work->busy, 1);
}

struct work_search {
	__u32 first;
	__u32 found;
};

static long try_next_work(__u32 index, struct work_search *search)
{
	__u32 slot = (search->first + index) % event_settings.work_count;

	if (!claim_work(slot))
		return 0;
	search->found = slot;
	return 1;
}

/* Returns the slot that it has claimed, or one that does not exist. */
__noinline __u32 find_work(__u32 first)
{
	struct work_search search = { first, ~0U };

	if (claim_work(first))
		return first;
	bpf_loop(event_settings.work_count, try_next_work, &search, 0);
	struct weir_board *shared = search.found == ~0U ? item_at(&board, 0) : NULL;

	if (shared)
		__sync_fetch_and_add(&shared->starved, 1);
	return search.found;
}

/* As work_start, but for the thread's name and registers. */
static __always_inline struct work *work_claim(struct task_struct *task)
{
	__u32 cpu = bpf_get_smp_processor_id();
	__u32 slot = find_work(cpu * WEIR_WORK_SLOTS);
	struct work *work = item_at(&works, slot);

	if (!work)
		return NULL;
	__builtin_memset((__u64 *)work + 1, 0,
			 offsetof(struct work, kernel.addresses) - sizeof(__u64));
	work->cpu = cpu;
	work->slot = slot;
	work->facts.cpu = cpu;
	work->thread = (__u64)task;
	work->leader = (__u64)task->group_leader;
	work->own = task == bpf_get_current_task_btf();
	note_ids(work, task);
	work->tid = work->facts.tid;
	return work;
}

/* Returns NULL if every slot is taken. The caller must reach work_end. */
static __always_inline struct work *work_start(struct task_struct *task)
{
	struct work *work = work_claim(task);

	if (work) {
		note_comm(work, task);
		note_position(work);
	}
	return work;
}

static __always_inline void work_end(struct work *work)
{
	barrier();
	READ_ONCE(work->busy) = 0;
}

/* `context` is the program's own. */
static __always_inline void note_kernel_stack(struct work *work, void *context)
{
	if (!event_settings.stack_limit)
		return;
	long size =
		bpf_get_stack(context, work->kernel.addresses, sizeof(work->kernel.addresses), 0);

	work->kernel.depth = size > 0 ? size / sizeof(__u64) : 0;
}

/* Each can serve only one type of program. */
struct {
	__uint(type, BPF_MAP_TYPE_PROG_ARRAY);
	__uint(max_entries, 1);
	__uint(key_size, sizeof(__u32));
	__uint(value_size, sizeof(__u32));
} no_uprobes SEC(".maps"), no_uprobe_links SEC(".maps"), no_tracepoints SEC(".maps");

/* The verifier knows this value, but not capture/loading/pruning.h, which reads only .rodata. */
const volatile bool never SEC(".rodata.unpruned");

/*
 * From Linux 6.13 a program's stack may be one for each CPU. But a uprobe's program can be
 * preempted, and from 7.2 that of a syscall's tracepoint, while another tracepoint runs it again.
 * Two runs then share the stack, which crashes the kernel. A program that contains a tail call
 * keeps the thread's stack, also if the call is never reached.
 */
static __always_inline void keep_own_stack(void *context, void *no_programs)
{
	if (never)
		bpf_tail_call(context, no_programs, 0);
}
