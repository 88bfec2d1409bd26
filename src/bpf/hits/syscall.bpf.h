/* Conditions, gates and limits for syscalls: what bpf/syscall.bpf.h asks its object to decide. */
#pragma once

#include "bpf/hits/call.bpf.h"
#include "bpf/syscall.bpf.h"

static __always_inline __u32 rule_bit(const struct work *work)
{
	return 1U << (work->rule - event_settings.first_rules[WEIR_FIXED_SYSCALL]) %
			     WEIR_MAX_SYSCALL_RULES;
}

/* The calls that are recorded go their usual way, and share one row of the ledger. */
static __always_inline void take_call(struct work *work, struct weir_rule *rule)
{
	if (rule->event != WEIR_EVENT_SYSCALL)
		carry_out(work);
	else if (take_hit(work, rule))
		work->verdict = CALL_SELECTED;
	else if (work->verdict == CALL_FILTERED)
		work->verdict = CALL_GATED;
}

static __always_inline bool has_call(const weir_call_bits calls, struct weir_call_id call)
{
	__u64 bit = (__u32)call.number;

	barrier_var(bit);
	if (bit >= WEIR_PLAN_CALLS)
		bit = WEIR_PLAN_CALLS - 1;
	return calls[call.abi % WEIR_ABI_COUNT][bit / 64] >> bit % 64 & 1;
}

static __always_inline void apply_at_enter(struct work *work, struct weir_rule *rule)
{
	if (!has_call(rule->calls, work->call))
		return;
	bool waits = waits_for_return(rule) ||
		     (work->lacks_paths && rule->condition.uses & WEIR_FACTS_PATH);

	TALLY(work, seen, 1);
	if (!waits && !condition_holds(work)) {
		TALLY(work, filtered, 1);
	} else if (event_settings.gate_count && !gates_are_open(work, rule->guards)) {
		TALLY(work, gated, 1);
		if (rule->event == WEIR_EVENT_SYSCALL && work->verdict == CALL_FILTERED)
			work->verdict = CALL_GATED;
	} else if (waits) {
		/* Until its exit says otherwise, which may never come. */
		TALLY(work, filtered, 1);
		work->waiting_rules |= rule_bit(work);
	} else {
		take_call(work, rule);
	}
}

static __always_inline void apply_at_exit(struct work *work, struct weir_rule *rule)
{
	if (work->waiting_rules & rule_bit(work) && condition_holds(work)) {
		TALLY(work, filtered, -1);
		take_call(work, rule);
	}
}

static long apply_next_syscall_rule(__u32 index, struct work **context)
{
	struct work *work = *context;
	struct weir_rule *rule = rule_of(work);

	if (!rule)
		return 1;
	if (work->at_exit)
		apply_at_exit(work, rule);
	else
		apply_at_enter(work, rule);
	work->rule = rule->next;
	return 0;
}

static __always_inline void apply_syscall_rules(struct work *work, struct thread *thread)
{
	struct work *context = work;

	work->can_wait = true;
	work->call = thread->call;
	if (event_settings.paths)
		work->lacks_paths = !read_paths(work, thread);
	work->rule = event_settings.first_rules[WEIR_FIXED_SYSCALL];
	__builtin_memcpy(work->facts.args, thread->registers.values,
			 WEIR_ARGUMENT_COUNT * sizeof(__u64));
	bpf_loop(WEIR_MAX_SYSCALL_RULES, apply_next_syscall_rule, &context, 0);
}

/* Most calls concern no rule, and those need no work. */
static __always_inline bool is_ruled(struct weir_call_id call)
{
	struct weir_board *shared = item_at(&board, 0);

	return shared && has_call(shared->ruled_calls, call);
}

__noinline int judge_call(struct thread *thread)
{
	struct task_struct *task = bpf_get_current_task_btf();

	if (!thread || !is_ruled(thread->call) ||
	    (event_settings.ending_count && !may_match_paths(thread)))
		return CALL_FILTERED;
	struct member *member = obtain_member((__u64)task);
	struct work *work = member ? work_start(task) : NULL;

	if (!work || !member)
		return CALL_LOST;
	work->can_wait = true;
	sweep(work);
	apply_syscall_rules(work, thread);
	enum call_verdict verdict = work->verdict;

	/* A signal now would interrupt the call. */
	member->signalling_rule = work->signalling_rule;
	member->waiting_rules = work->waiting_rules;
	member->verdict = verdict;
	if (work->waiting_rules)
		member->call_start = bpf_ktime_get_ns();
	work_end(work);
	return verdict;
}

static __always_inline enum call_verdict judge_enter(struct thread *thread, struct pt_regs *regs,
						     bool selected)
{
	read_arguments(regs, thread->call.abi, thread->registers.values);
	return judge_call(thread);
}

/* Returns the verdict as it is now that the result is known. */
__noinline int judge_result(struct thread *thread, struct member *member, __s64 result)
{
	if (!thread || !member)
		return CALL_FILTERED;
	struct work *work = work_start(bpf_get_current_task_btf());

	if (!work)
		return member->verdict == CALL_SELECTED ? CALL_SELECTED : CALL_LOST;
	work->at_exit = true;
	work->verdict = member->verdict;
	work->waiting_rules = member->waiting_rules;
	work->signalling_rule = member->signalling_rule;
	work->facts.duration = bpf_ktime_get_ns() - member->call_start;
	weir_facts_set_syscall_result(&work->facts, result);
	apply_syscall_rules(work, thread);
	enum call_verdict verdict = work->verdict;

	member->signalling_rule = work->signalling_rule;
	work_end(work);
	return verdict;
}

static __always_inline void judge_exit(struct thread *thread, __s64 result)
{
	struct member *member = member_at((__u64)bpf_get_current_task_btf());

	if (!member || !member->waiting_rules)
		return;
	enum call_verdict verdict = judge_result(thread, member, result);

	member->waiting_rules = 0;
	__u32 cpu = bpf_get_smp_processor_id();
	struct weir_call_counters *counters = item_at(&call_counters, cpu);

	if (!counters || verdict == member->verdict)
		return;
	count_late(counters, member->verdict, -1);
	count_late(counters, verdict, 1);
	if (verdict != CALL_SELECTED)
		return;
	thread->call.flags |= WEIR_CALL_LATE;
	record_enter(scratch_of(cpu, WEIR_SCRATCH_EXIT), thread, cpu);
}

static __always_inline void amend_enter(struct scratch *scratch, struct thread *thread)
{
	struct member *member = thread->call.flags & WEIR_CALL_LATE
					? member_at((__u64)bpf_get_current_task_btf())
					: NULL;
	struct weir_piece *piece =
		member ? piece_start(scratch, WEIR_PIECE_START, member->call_start) : NULL;

	if (piece)
		piece_end(scratch, piece, 0);
}

static __always_inline bool signal_at_exit(struct thread *thread)
{
	struct member *member =
		event_settings.signals ? member_at((__u64)bpf_get_current_task_btf()) : NULL;

	if (!member || !member->signalling_rule)
		return false;
	__u32 rule = member->signalling_rule - 1;

	member->signalling_rule = 0;
	return send_signal(rule, thread->tid);
}
