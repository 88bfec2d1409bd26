/* The operations of io_uring. Each is noted when it is submitted, and recorded when it completes.
 */
#pragma once

#include "bpf/hits/rule.bpf.h"

enum {
	SETUP_SQE128 = 1 << 10,
	SETUP_NO_SQARRAY = 1 << 16,
	SKIP_SUCCESS = 1 << 6,
	MORE_TO_COME = 1 << 1,
	PF_IO_WORKER = 0x10,
	OP_SETXATTR = 42,
	OP_GETXATTR = 44
};

struct io_cqe {
	__u64 user_data;
	__s32 res;
} __attribute__((preserve_access_index));

struct io_ring_ctx {
	unsigned int flags;
	__u32 *sq_array;
	void *sq_sqes;
	unsigned int cached_sq_head;
	unsigned int sq_entries;
} __attribute__((preserve_access_index));

struct io_kiocb {
	__u8 opcode;
	struct io_cqe cqe;
	struct io_ring_ctx *ctx;
} __attribute__((preserve_access_index));

/* The start of struct io_uring_sqe. */
struct submission {
	__u8 opcode;
	__u8 flags;
	__u16 priority;
	__s32 fd;
	__u64 offset;
	__u64 address;
	__u32 length;
	__u32 op_flags;
	__u64 user_data;
	__u64 unused;
	__u64 third_address;
};

/* struct io_uring_cqe. */
struct completion {
	__u64 user_data;
	__s32 result;
	__u32 flags;
};

enum operation_step {
	OPERATION_ABANDONED,
	OPERATION_COMPLETED,
	OPERATION_REPEATED, /* a multishot one has a result, and goes on */
};

enum {
	SUBMISSION_SIZE = 64
};

static const struct weir_operation new_operation = {};

/* Keyed by the address of the kernel's request. */
struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__uint(max_entries, 64 * 1024);
	__type(key, __u64);
	__type(value, struct weir_operation);
} operations SEC(".maps");

struct repeater {
	__u64 ring;
	__u64 user_data;
};

/* The keys of operations that can be multishot, since only their last completion names them. */
struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(map_flags, BPF_F_NO_PREALLOC);
	__uint(max_entries, 64 * 1024);
	__type(key, struct repeater);
	__type(value, __u64);
} repeaters SEC(".maps");

static __always_inline struct repeater repeater_of(const struct weir_operation *operation)
{
	const struct weir_io_uring_fields *fields = (const void *)operation->fields;

	return (struct repeater){ operation->ring, fields->user_data };
}

static __always_inline void forget_operation(const struct weir_operation *operation, __u64 key)
{
	struct repeater repeater = repeater_of(operation);
	__u64 *known = operation->ring ? bpf_map_lookup_elem(&repeaters, &repeater) : NULL;

	if (known && *known == key)
		bpf_map_delete_elem(&repeaters, &repeater);
	bpf_map_delete_elem(&operations, &key);
}

/* The tracepoint does not pass the entry, but the ring's head has only just moved past it. */
static __always_inline const void *find_submission(struct io_kiocb *request)
{
	struct io_ring_ctx *ring = BPF_CORE_READ(request, ctx);
	__u32 flags = BPF_CORE_READ(ring, flags);
	__u32 mask = BPF_CORE_READ(ring, sq_entries) - 1;
	struct submission entry;

	/* A large entry in a ring of small ones takes two places. */
	for (__u32 back = 1; back <= 2; back++) {
		__u32 index = (BPF_CORE_READ(ring, cached_sq_head) - back) & mask;

		if (!(flags & SETUP_NO_SQARRAY))
			bpf_probe_read_kernel(&index, sizeof(index),
					      BPF_CORE_READ(ring, sq_array) + index);
		const void *place =
			BPF_CORE_READ(ring, sq_sqes) +
			(__u64)(index & mask) * (flags & SETUP_SQE128 ? 2 : 1) * SUBMISSION_SIZE;

		bpf_probe_read_kernel(&entry, sizeof(entry), place);
		if (entry.opcode == BPF_CORE_READ(request, opcode) &&
		    entry.user_data == BPF_CORE_READ(request, cqe.user_data))
			return place;
	}
	return NULL;
}

/* Returns the __data_loc of the copy. */
__noinline __u32 add_path(struct work *work, __u64 address)
{
	enum {
		ROOM = (WEIR_FIELDS_SIZE - sizeof(struct weir_io_uring_fields)) / 2
	};

	if (!work)
		return 0;
	__u64 start = work->fields_size;

	barrier_var(start);
	if (start > WEIR_FIELDS_SIZE - ROOM)
		return 0;
	long size = read_user_string(work->facts.fields + start, ROOM, (void *)address);

	if (size <= 0 || size == ROOM)
		TALLY(work, truncated, 1);
	if (size <= 0)
		return 0;
	work->fields_size += size;
	return size << 16 | start;
}

static __always_inline void describe_submission(struct work *work, struct weir_operation *operation,
						struct io_kiocb *request, const void *place)
{
	struct weir_io_uring_fields *fields = (void *)work->facts.fields;
	struct weir_board *shared = item_at(&board, 0);
	struct submission entry;

	if (!shared)
		return;
	if (bpf_probe_read_kernel(&entry, sizeof(entry), place)) {
		TALLY(work, truncated, 1);
		entry.opcode = BPF_CORE_READ(request, opcode);
	}
	const struct weir_io_uring_code *code = &shared->io_uring_codes[entry.opcode];

	if (code->repeats)
		operation->ring = (__u64)BPF_CORE_READ(request, ctx);
	__builtin_memset(fields, 0, sizeof(*fields));
	bpf_probe_read_kernel(fields->op, sizeof(fields->op), code->name);
	fields->fd = entry.fd;
	fields->length = entry.length;
	fields->address = entry.address;
	fields->offset = entry.offset;
	fields->user_data = entry.user_data;
	fields->op_flags = entry.op_flags;
	fields->flags = entry.flags;
	/* These have the attribute's name where others have the path. */
	bool is_xattr = entry.opcode == OP_SETXATTR || entry.opcode == OP_GETXATTR;

	/* A field that lies past the end is not shown. */
	work->fields_size = offsetof(struct weir_io_uring_fields, paths);
	if (code->path_count || is_xattr) {
		work->fields_size = sizeof(*fields);
		fields->paths[0] = add_path(work, is_xattr ? entry.third_address : entry.address);
	}
	if (code->path_count > 1)
		fields->paths[1] = add_path(work, entry.offset);
}

struct operation_walk {
	struct work *work;
	struct weir_operation *operation;
};

static long submit_for_next_rule(__u32 index, struct operation_walk *walk)
{
	struct work *work = walk->work;
	struct weir_rule *rule = rule_of(work);
	struct weir_io_uring_fields *fields = (void *)work->facts.fields;

	if (!rule)
		return 1;
	/* With that flag there is no completion unless it fails, so it is recorded now. */
	bool completes = !(fields->flags & SKIP_SUCCESS) && rule->role == WEIR_ROLE_OUTPUT &&
			 !(rule->flags & WEIR_RULE_SILENT);

	if (waits_for_return(rule)) {
		if (admit_undecided(work, rule)) {
			TALLY(work, filtered, 1);
			walk->operation->undecided |= 1U << index % WEIR_MAX_IO_URING_RULES;
		}
	} else if (!admit(work)) {
		/* It has been counted. */
	} else if (!completes) {
		carry_out(work);
	} else if (take_hit(work, rule)) {
		TALLY(work, delivered, 1);
		walk->operation->taken |= 1U << index % WEIR_MAX_IO_URING_RULES;
	} else {
		TALLY(work, gated, 1);
	}
	work->rule = rule->next;
	return 0;
}

static long complete_for_next_rule(__u32 index, struct operation_walk *walk)
{
	struct work *work = walk->work;
	struct weir_rule *rule = rule_of(work);
	__u32 bit = 1U << index % WEIR_MAX_IO_URING_RULES;

	if (!rule)
		return 1;
	if (walk->operation->taken & bit && !record_hit(work, false)) {
		TALLY(work, delivered, -1);
		TALLY(work, lost, 1);
	}
	if (walk->operation->undecided & bit && work->flags & WEIR_HIT_RETURN &&
	    condition_holds(work)) {
		TALLY(work, filtered, -1);
		carry_out(work);
	}
	work->rule = rule->next;
	return 0;
}

/* Each result of a multishot operation is an occurrence of its own. */
static long repeat_for_next_rule(__u32 index, struct operation_walk *walk)
{
	struct work *work = walk->work;
	struct weir_rule *rule = rule_of(work);
	__u32 bit = 1U << index % WEIR_MAX_IO_URING_RULES;

	if (!rule)
		return 1;
	if ((walk->operation->taken | walk->operation->undecided) & bit) {
		TALLY(work, seen, 1);
		if (walk->operation->taken & bit || condition_holds(work))
			carry_out(work);
		else
			TALLY(work, filtered, 1);
	}
	work->rule = rule->next;
	return 0;
}

/* Any thread may complete an operation, but it is the submitter's. */
__noinline int advance_operation(__u64 key, __u32 step, __s32 result)
{
	struct weir_operation *operation = bpf_map_lookup_elem(&operations, &key);
	struct work *work = operation ? work_start(bpf_get_current_task_btf()) : NULL;

	if (!operation || !work)
		return 0;
	struct operation_walk walk = { work, operation };

	work->own = work->thread == operation->thread;
	work->thread = operation->thread;
	work->leader = operation->leader;
	work->facts.pid = operation->pid;
	work->facts.tid = operation->tid;
	__builtin_memcpy(work->facts.comm, operation->comm, WEIR_COMM_SIZE);
	bpf_probe_read_kernel(work->facts.fields, WEIR_FIELDS_SIZE, operation->fields);
	work->fields_size = operation->fields_size;
	if (step != OPERATION_ABANDONED) {
		work->flags = WEIR_HIT_RETURN;
		work->value = (__s64)result;
		work->other = work->facts.duration = bpf_ktime_get_ns() - operation->start;
		weir_facts_set_syscall_result(&work->facts, result);
	}
	work->rule = event_settings.first_rules[WEIR_FIXED_IO_URING];
	if (step == OPERATION_REPEATED) {
		operation->start += work->other;
		bpf_loop(WEIR_MAX_IO_URING_RULES, repeat_for_next_rule, &walk, 0);
	} else {
		bpf_loop(WEIR_MAX_IO_URING_RULES, complete_for_next_rule, &walk, 0);
		forget_operation(operation, key);
	}
	finish(work);
	return 0;
}

/* The kernel's polling thread comes into being without a fork. */
static __always_inline bool may_submit(struct task_struct *task)
{
	return in_scope(task) || (task->flags & PF_IO_WORKER && in_scope(task->group_leader));
}

/* The address as a plain number. */
static __always_inline __u64 key_of(const __u64 *argument)
{
	__u64 key;

	bpf_probe_read_kernel(&key, sizeof(key), argument);
	return key;
}

static __always_inline int submit(__u64 key, const void *place)
{
	struct task_struct *task = bpf_get_current_task_btf();
	__u32 first = event_settings.first_rules[WEIR_FIXED_IO_URING];

	/* The request's last use may have ended unseen, in a completion queue that was full. */
	advance_operation(key, OPERATION_ABANDONED, 0);
	bpf_map_update_elem(&operations, &key, &new_operation, BPF_ANY);
	struct weir_operation *operation = bpf_map_lookup_elem(&operations, &key);
	struct work *work = operation ? work_start(task) : NULL;

	if (!operation || !work) {
		bpf_map_delete_elem(&operations, &key);
		lose_occurrence(first);
		return 0;
	}
	struct operation_walk walk = { work, operation };

	work->rule = first;
	describe_submission(work, operation, (void *)key, place);
	bpf_loop(WEIR_MAX_IO_URING_RULES, submit_for_next_rule, &walk, 0);
	operation->thread = work->thread;
	operation->leader = work->leader;
	operation->pid = work->facts.pid;
	operation->tid = work->facts.tid;
	operation->fields_size = work->fields_size;
	__builtin_memcpy(operation->comm, work->facts.comm, WEIR_COMM_SIZE);
	bpf_probe_read_kernel(operation->fields, WEIR_FIELDS_SIZE, work->facts.fields);
	operation->start = bpf_ktime_get_ns();
	struct repeater repeater = repeater_of(operation);

	if (!operation->taken && !operation->undecided)
		bpf_map_delete_elem(&operations, &key);
	else if (operation->ring)
		bpf_map_update_elem(&repeaters, &repeater, &key, BPF_ANY);
	finish(work);
	return 0;
}

static __always_inline int handle_submit(__u64 key)
{
	return may_submit(bpf_get_current_task_btf()) ? submit(key, find_submission((void *)key))
						      : 0;
}

PROGRAM("tp_btf/io_uring_submit_req")
int BPF_PROG(on_submit)
{
	return handle_submit(key_of(&ctx[0]));
}

/* The same tracepoint, as it was named until Linux 6.4. */
PROGRAM("tp_btf/io_uring_submit_sqe")
int BPF_PROG(on_submit_sqe)
{
	return handle_submit(key_of(&ctx[0]));
}

/* An entry that is refused before it is submitted, which completes with an error all the same. */
PROGRAM("tp_btf/io_uring_req_failed")
int BPF_PROG(on_submit_failed)
{
	return may_submit(bpf_get_current_task_btf())
		       ? submit(key_of(&ctx[1]), (void *)key_of(&ctx[0]))
		       : 0;
}

static __always_inline void complete_without_request(const __u64 *arguments)
{
	struct completion completion;

	if (event_settings.passes_completions)
		bpf_probe_read_kernel(&completion, sizeof(completion),
				      (void *)key_of(&arguments[2]));
	else
		completion = (struct completion){ key_of(&arguments[2]), key_of(&arguments[3]),
						  key_of(&arguments[4]) };
	struct repeater repeater = { key_of(&arguments[0]), completion.user_data };
	__u64 *key = bpf_map_lookup_elem(&repeaters, &repeater);

	if (key && completion.flags & MORE_TO_COME)
		advance_operation(*key, OPERATION_REPEATED, completion.result);
}

PROGRAM("tp_btf/io_uring_complete")
int BPF_PROG(on_complete)
{
	__u64 key = key_of(&ctx[1]);

	if (control.closed)
		return 0;
	if (key)
		advance_operation(key, OPERATION_COMPLETED,
				  BPF_CORE_READ((struct io_kiocb *)key, cqe.res));
	else
		complete_without_request(ctx);
	return 0;
}
