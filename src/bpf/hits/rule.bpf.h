/* The way of an occurrence: condition, gates, limit, then the record and the signal. */
#pragma once

#include "bpf/hits/gate.bpf.h"
#include "bpf/hits/path.bpf.h"
#include "bpf/park.bpf.h"

struct evaluation {
	struct work *work;
	struct weir_rule *rule;
	struct paths *paths;
};

static __always_inline bool read_text(struct work *work, __u64 address, __u64 length,
				      bool is_string)
{
	struct weir_facts *facts = &work->facts;

	work->machine.text_is_cut = address && !is_string && length >= WEIR_FIELDS_SIZE;
	/* An empty string of Go points nowhere. */
	if (!address && (is_string || length)) {
		weir_facts_set_null_text(facts);
		return true;
	}
	if (is_string) {
		long size =
			bpf_probe_read_user_str(facts->fields, WEIR_FIELDS_SIZE, (void *)address);

		work->machine.text_is_cut = size == WEIR_FIELDS_SIZE;
		return size > 0;
	}
	barrier_var(length);
	if (length >= WEIR_FIELDS_SIZE)
		length = WEIR_FIELDS_SIZE - 1;
	facts->fields[length] = 0;
	return !bpf_probe_read_user(facts->fields, length, (void *)address);
}

/* Returns 1 after a fault. */
static __always_inline long read_for_condition(struct work *work,
					       const struct weir_instruction *read)
{
	struct weir_machine *machine = &work->machine;
	__u64 *slot = &machine->slots[read->slot % WEIR_CONDITION_SLOTS];
	__u64 length = machine->slots[(read->slot + 1U) % WEIR_CONDITION_SLOTS];
	__u64 address = *slot + read->offset;
	__u64 size = read->size;

	barrier_var(size);
	if (read->code == WEIR_OPERATOR_TEXT)
		machine->faulted =
			!read_text(work, address, weir_value_length(length, size), !size);
	else if (size > sizeof(*slot) || bpf_probe_read_user(slot, size, (void *)address))
		machine->faulted = true;
	else
		*slot = weir_narrow(*slot, size, read->flags);
	return machine->faulted != 0;
}

/* The machine lives in a map, where the verifier tracks no values, so it checks this only once. */
static long next_instruction(__u32 index, struct evaluation *evaluation)
{
	struct work *work = evaluation->work;
	const struct weir_instruction *read =
		event_settings.memory_conditions
			? weir_machine_take_read(&work->machine, &evaluation->rule->condition)
			: NULL;

	if (read)
		return read_for_condition(work, read);
	return weir_machine_step(&work->machine, &evaluation->rule->condition, &work->facts,
				 event_settings.paths ? &evaluation->paths->texts : NULL,
				 event_settings.globs);
}

__noinline int condition_holds(struct work *work)
{
	struct evaluation evaluation = { work, rule_of(work) };

	if (!work || !evaluation.rule)
		return false;
	if (!event_settings.conditions || !evaluation.rule->condition.length)
		return true;
	evaluation.paths = paths_of(work);
	if (event_settings.paths && !evaluation.paths)
		return false;
	work->machine.next = 0;
	work->machine.faulted = work->machine.text_is_cut = false;
	work->machine.glob = (struct weir_glob_state){ 0 };
	bpf_loop(WEIR_MOST_STEPS, next_instruction, &evaluation, 0);
	enum weir_verdict verdict = weir_machine_verdict(&work->machine);

	if (verdict == WEIR_VERDICT_FAULT)
		TALLY(work, faults, 1);
	return verdict == WEIR_VERDICT_TRUE;
}

static __always_inline bool is_spent(const struct weir_rule *rule)
{
	return rule->flags & WEIR_RULE_LIMITED && READ_ONCE(rule->remaining) <= 0;
}

static __always_inline bool waits_for_return(const struct weir_rule *rule)
{
	return rule->condition.uses & WEIR_FACTS_AT_RETURN;
}

/* Takes a true hit off the limit, and notes its signal. Returns false past the limit. */
static __always_inline bool take_hit(struct work *work, struct weir_rule *rule)
{
	if (rule->flags & WEIR_RULE_LIMITED &&
	    (is_spent(rule) || __sync_fetch_and_add(&rule->remaining, -1) <= 0))
		return false;
	if (rule->signal && work->own)
		work->signalling_rule = work->rule + 1;
	return true;
}

/* Does what the rule is for, once its condition holds and its gates are open. */
__noinline int carry_out(struct work *work)
{
	struct weir_rule *rule = rule_of(work);
	bool done;

	if (!work || !rule)
		return false;
	if (!take_hit(work, rule)) {
		TALLY(work, gated, 1);
		return false;
	}
	if (rule->role == WEIR_ROLE_OUTPUT)
		done = rule->flags & WEIR_RULE_SILENT ||
		       record_hit(work, !(work->flags & WEIR_HIT_UNWOUND));
	else
		done = event_settings.gate_count &&
		       move_gate(work, rule->role == WEIR_ROLE_TO ? -1 : 1);
	if (done)
		TALLY(work, delivered, 1);
	else
		TALLY(work, lost, 1);
	return done;
}

/* Counts an occurrence, and returns whether its condition holds and its gates are open. */
__noinline int admit(struct work *work)
{
	struct weir_rule *rule = rule_of(work);

	if (!work || !rule)
		return false;
	TALLY(work, seen, 1);
	if (!condition_holds(work)) {
		TALLY(work, filtered, 1);
		return false;
	}
	if (event_settings.gate_count && !gates_are_open(work, rule->guards)) {
		TALLY(work, gated, 1);
		return false;
	}
	return true;
}

/* The same, but for the condition, which needs the result. */
static __always_inline bool admit_undecided(struct work *work, struct weir_rule *rule)
{
	TALLY(work, seen, 1);
	if (!is_spent(rule) && (!event_settings.gate_count || gates_are_open(work, rule->guards)))
		return true;
	TALLY(work, gated, 1);
	return false;
}

static long apply_next_rule(__u32 index, struct work **context)
{
	struct work *work = *context;
	struct weir_rule *rule = rule_of(work);

	if (!rule)
		return 1;
	if (admit(work))
		carry_out(work);
	work->rule = rule->next;
	return 0;
}

/* For events that are over at once. */
static __always_inline void apply_rules(struct work *work, __u32 first)
{
	struct work *context = work;

	work->rule = first;
	bpf_loop(event_settings.rule_count, apply_next_rule, &context, 0);
}

static __always_inline void lose_for_rule(__u32 number)
{
	__u32 cpu = bpf_get_smp_processor_id();

	TALLY_AT(cpu, number, seen, 1);
	TALLY_AT(cpu, number, lost, 1);
}

static long lose_for_next_rule(__u32 index, __u32 *context)
{
	__u32 number = *context;
	const struct weir_rule *rule = item_at(&rules, number);

	if (!rule)
		return 1;
	lose_for_rule(number);
	*context = rule->next;
	return 0;
}

/* For an occurrence that found no work slot. */
__noinline int lose_occurrence(__u32 first_rule)
{
	bpf_loop(event_settings.rule_count, lose_for_next_rule, &first_rule, 0);
	return 0;
}

/*
 * The program sends the signal itself, since on Linux 6.1 perf's own signals ignore its verdict.
 * Returns whether the signal is about to be delivered.
 */
__noinline int send_signal(__u32 rule_number, __u32 tid)
{
	struct task_struct *task = bpf_get_current_task_btf();
	struct weir_rule *rule = item_at(&rules, rule_number);
	struct weir_board *shared = item_at(&board, 0);

	/* The stop that a signal brings is a switch and a wakeup, and would bring the next signal.
	 */
	if (!rule || !shared || task->__state & (TASK_TRACED | TASK_STOPPED))
		return false;
	bool ends_trace = event_settings.stops_once && rule->signal == SIGSTOP;
	__u32 pid = ends_trace ? id_or_zero(BPF_CORE_READ(task, group_leader)) : 0;

	if (ends_trace && __sync_val_compare_and_swap(&shared->stopping, 0, pid) &&
	    shared->stopping != pid)
		return false;
	__u64 bit = SIGNAL_BIT(rule->signal);
	bool blocked = task->blocked.sig[0] & bit;

	shared->senders[weir_sender_slot(tid, rule->signal)] = (__u64)tid << 32 | rule_number;
	if (blocked && rule->signal < FIRST_REALTIME_SIGNAL && task->pending.signal.sig[0] & bit)
		return false;
	if (bpf_send_signal_thread(rule->signal)) {
		TALLY_AT(bpf_get_smp_processor_id(), rule_number, unsent, 1);
		if (ends_trace && !shared->signalled)
			shared->stopping = 0;
		return false;
	}
	/* Under PREEMPT_RT a thread of the kernel passes the signal on, when it gets the CPU. */
	if (settings.real_time && task->prio < FIRST_ORDINARY_PRIORITY)
		__sync_fetch_and_add(&shared->outranked_signals, 1);
	if (ends_trace)
		shared->signalled = pid;
	return !blocked;
}

static __always_inline void park_if_needed(enum park_place place)
{
	struct thread *thread = thread_of(bpf_get_current_task_btf());

	if (thread && thread->park_need | thread->mark)
		park(thread, place);
}

/* Ends the work. Returns whether a signal is on its way. */
static __always_inline bool finish(struct work *work)
{
	__u32 signalling_rule = work->signalling_rule;
	__u32 tid = work->facts.tid;

	work_end(work);
	return event_settings.signals && signalling_rule && send_signal(signalling_rule - 1, tid);
}

/* The same where user code comes next. */
static __always_inline void finish_and_park(struct work *work, enum park_place place)
{
	park_if_needed(finish(work) ? AT_SIGNAL : place);
}

/* For events inside a call, such as a write of the kernel to a watched variable. */
PROGRAM("tp_btf/sys_exit")
int BPF_PROG(on_syscall_end)
{
	park_if_needed(AT_EXIT);
	return 0;
}

/* The same, where that could be preempted. */
PROGRAM("tracepoint")
int on_perf_syscall_end(void *fields)
{
	park_if_needed(AT_EXIT);
	return LET_PERF_SEE_IT;
}
