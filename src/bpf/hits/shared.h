/* What the programs of events share with user space, besides records and rules. */
#pragma once

#include "record/rule.h"

enum {
	WEIR_MAX_MEMBERS = 16 * 1024,
	WEIR_MAX_FRAMES = 128 * 1024,
	WEIR_MAX_METERS = 8,
	/* For each CPU, since a program can be interrupted by others. */
	WEIR_WORK_SLOTS = 4,
	/* For all together, since a thread that is preempted in a program keeps its slot. */
	WEIR_SPARE_WORK_SLOTS = 128,
	WEIR_GATE_NAME_SIZE = 96,
	WEIR_BOARD_SLOTS = 4096,
	WEIR_BOARD_PROBES = 8,
	WEIR_IO_URING_CODES = 256,
	WEIR_MAX_LATE_FILES = 256,
	/* The registers of a plan for values: the arguments, the result, and then spare ones. */
	WEIR_VALUE_REGISTERS = 32,
	WEIR_VALUE_SPARE_REGISTER = WEIR_THE_RESULT + WEIR_RESULT_WORDS,
	WEIR_VALUE_LENGTH_REGISTER = WEIR_VALUE_REGISTERS - 1,
};

/* Sources with a program of their own. Other programs learn their rule from the perf event. */
enum weir_fixed_source {
	WEIR_FIXED_SYSCALL,
	WEIR_FIXED_SWITCH,
	WEIR_FIXED_WAKING,
	WEIR_FIXED_WAKEUP,
	WEIR_FIXED_IO_URING,
	WEIR_FIXED_SOURCES,
};

enum {
	WEIR_CALL_FILES = 2,
	WEIR_MOST_ENDINGS = 8,
};

/* Which arguments of a call stand for files. Each is the argument's number plus one, or 0. */
struct weir_call_files {
	__u8 names[WEIR_CALL_FILES];
	__u8 has_directory[WEIR_CALL_FILES]; /* in the argument before the name */
	__u8 descriptors[WEIR_CALL_FILES];
	__u16 enters; /* the name becomes the working directory */
};

/* What the last eight bytes of a file's name must be, for it to match one of the paths of -P. */
struct weir_ending {
	__u64 bytes;
	__u64 mask;
};

/* Fixed before loading. */
struct weir_event_settings {
	__u32 rule_count;
	__u32 cpu_count;
	__u32 work_count;
	__u32 stack_limit;   /* 0 if no rule wants stacks */
	__u32 pid_namespace; /* the inode number of weir's */
	struct weir_ending endings[WEIR_MOST_ENDINGS];
	__u16 first_rules[WEIR_FIXED_SOURCES];
	__u16 meter_rules[WEIR_MAX_METERS];
	__u8 meter_count;
	__u8 clock_meters; /* a bit for each meter that counts time */
	__u8 gate_count;
	__u8 process_gates; /* this and the next three have a bit for each gate */
	__u8 inside_gates;
	__u8 manual_gates;
	__u8 inverted_gates;
	__u8 quiet_gates;     /* their edges are not recorded */
	__u8 publishes_gates; /* the supervisor needs to know which are open */
	__u8 conditions;
	__u8 globs; /* this and the next two: some condition has them */
	__u8 uids;
	__u8 paths;
	__u8 descriptor_paths;
	__u8 ending_count; /* 0 if every call has to be looked at */
	__u8 signals;
	__u8 stops_once; /* SIGSTOP ends the trace, so only one process gets it */
	__u8 frames;	 /* some rule follows calls to their end */
	__u8 goroutines;
	__u8 breakpoints;
	__u8 function_breakpoints; /* some of them stand for probes */
	__u8 loops;		   /* some function jumps to its own start */
	__u8 only_counts_calls;	   /* every hit of a uprobe is a call, and no more than counted */
	__u8 watches_reads;
	__u8 values;		/* some rule copies what arguments point to */
	__u8 memory_conditions; /* and some condition reads it */
	__u8 trampolines;	/* the kernel replaces some return addresses */
	__u8 pins;		/* each new process needs its own events to keep its uprobes */
	__u8 everywhere;
	__u8 passes_completions; /* io_uring_complete has a pointer to one, and not its fields */
};

/* The key of an open gate. `id` is that of a thread, or for a gate of the process its pid. */
WEIR_SHARED_INLINE __u32 weir_open_gate_key(__u32 id, __u32 gate)
{
	return id * WEIR_MAX_GATES + gate;
}

/* One for each CPU and rule. */
struct weir_tally {
	__u64 seen;
	__u64 delivered;
	__u64 filtered;
	__u64 gated;
	__u64 lost;
	__u64 truncated;
	__u64 faults;
	__u64 unsent; /* signals that the kernel refused */
};

/* What happens at a probed instruction, besides the entry of functions. */
enum weir_probe_action {
	WEIR_PROBE_NOTHING,
	WEIR_PROBE_RETURN,
	WEIR_PROBE_TAIL,
	WEIR_PROBE_LOOP,
	WEIR_PROBE_RETURNED, /* where a function returns to that left by a tail call */
	WEIR_PROBE_CATCH,
	WEIR_PROBE_LONGJMP,
	WEIR_PROBE_LIBRARIES, /* the dynamic linker has changed what is mapped */
	WEIR_PROBE_LOADED,    /* the file whose number is `condition` has been loaded */
	WEIR_PROBE_FREE,      /* the first argument is given back to the allocator */
	WEIR_PROBE_SWITCH,    /* to another stack */
};

/* Says that a rule's function starts at a probe. */
struct weir_function_entry {
	struct weir_argument_sources arguments;
	__u16 rule;
	__u8 ends_in_caller; /* as in struct weir_site */
};

/* Memory that is made resident before a probe reads it. */
struct weir_prefault {
	struct weir_needed_memory memory;
	struct weir_argument_source pointer;
	struct weir_argument_source length;
};

struct weir_probe {
	__u32 first_prefault; /* in their table */
	__u32 prefault_count;
	/* In the table of struct weir_function_entry, in the order of their rules. */
	__u32 first_entry;
	__u16 entry_count;
	/* As in struct weir_entry_shift. */
	__u8 distance;
	__u32 stack_growth;

	__u8 action;
	__u8 conditional; /* the action depends on the flags */
	__u8 condition;	  /* as in struct weir_site */
	/* The bit that a loop sets for its entry. Each breakpoint has its own, and uprobes share
	 * one. */
	__u8 loop_bit;
	/* An indirect jump is a loop if its operand leads this far. Other probes have the size 0.
	 */
	__s32 loop_distance;
	struct weir_argument_source loop_pointer;
};

/* The probes of a definition share its attach cookie. Their offsets in their files tell them apart.
 */
WEIR_SHARED_INLINE __u64 weir_probe_key(__u64 definition, __u64 offset)
{
	return definition << 48 | offset;
}

/* Names a return address. The number of execs tells one program of a process from the next. */
struct weir_return_site {
	__u32 pid;
	__u32 execs;
	__u64 address;
};

enum weir_return_state {
	WEIR_RETURN_PROBED = 1,
	WEIR_RETURN_REFUSED,
};

enum weir_request_kind {
	WEIR_REQUEST_EXEC,
	WEIR_REQUEST_LIBRARIES,
	WEIR_REQUEST_PIN,    /* the uprobes, in a new process */
	WEIR_REQUEST_OBJECT, /* `rule` has returned `site.address` */
	WEIR_REQUEST_RETURN, /* probe `site` */
	WEIR_REQUEST_FREED,  /* the watched object at `site.address` */
	WEIR_REQUEST_REOPEN, /* the perf events, which an exec has removed */
};

/* What a thread needs from user space before it goes on. */
struct weir_request {
	struct weir_return_site site;
	__u32 tid;
	__u16 rule;
	__u8 kind;
};

/* The watchpoints of one process, keyed by pid, with the values that were last seen. */
struct weir_watched {
	__u64 addresses[WEIR_MAX_BREAKPOINTS];
	__u64 values[WEIR_MAX_BREAKPOINTS];
	/* Where other processes have the same memory, the key of the value that they all use; or 0.
	 */
	__u64 shared_keys[WEIR_MAX_BREAKPOINTS];
	__u64 objects[WEIR_MAX_BREAKPOINTS]; /* on the heap, that the addresses lie in; or 0 */
	struct weir_probe probes[WEIR_MAX_BREAKPOINTS]; /* of the breakpoints on functions */
	__u32 rules[WEIR_MAX_BREAKPOINTS];
	/* Each arming has a number, which its perf events have in the upper half of sig_data. */
	__u32 armings[WEIR_MAX_BREAKPOINTS];
	__u32 has_forked;		  /* so others may have inherited those events */
	__u8 turns[WEIR_MAX_BREAKPOINTS]; /* by the first slot of a watch: which object goes next */
};

struct weir_io_uring_code {
	char name[sizeof(((struct weir_io_uring_fields *)0)->op)];
	__u16 path_count;
	__u16 repeats; /* it can be multishot */
};

/* An operation of io_uring that has not completed yet. */
struct weir_operation {
	__u64 start;
	__u64 thread; /* this and the next are keys of members */
	__u64 leader;
	__u64 ring; /* if it can be multishot */
	char comm[WEIR_COMM_SIZE];
	__u32 pid;
	__u32 tid;
	__u32 taken;	 /* a bit for each rule that has counted it as delivered */
	__u32 undecided; /* and for each that needs its result */
	__u32 fields_size;
	__u8 fields[WEIR_FIELDS_SIZE] __attribute__((aligned(sizeof(__u64))));
};

struct weir_board_gates {
	__u32 tid; /* 0 in a free slot */
	__s32 depths[WEIR_MAX_GATES];
} __attribute__((aligned(64))); /* so that two threads share no cache line */

WEIR_SHARED_INLINE __u32 weir_sender_slot(__u32 tid, __u32 signal)
{
	return (tid + signal * (WEIR_BOARD_SLOTS / 64)) % WEIR_BOARD_SLOTS;
}

/* Mapped into user space, so that neither side needs a syscall. */
struct weir_board {
	char gate_names[WEIR_MAX_GATES][WEIR_GATE_NAME_SIZE];
	__u32 gate_name_sizes[WEIR_MAX_GATES];
	struct weir_io_uring_code io_uring_codes[WEIR_IO_URING_CODES];
	struct weir_call_files call_files[WEIR_ABI_COUNT][WEIR_PLAN_CALLS];
	weir_call_bits ruled_calls; /* those of all rules together */
	/* With settings.stops_once: the pid that is to be stopped, and the same once that is sent.
	 */
	__u32 stopping;
	__u32 signalled;
	__u32 outranked_signals; /* to threads that keep the kernel from passing them on */
	__u64 starved;		 /* occurrences that found every work slot taken */
	__u32 stack_switcher; /* plus one: a rule whose call was in progress on a stack that may be
				 left */
	__u32 late_returns; /* calls that have ended unseen after asking for a probe on their return
			     */
	__u8 loaded_files[WEIR_MAX_LATE_FILES];
	/* By weir_sender_slot: the tid in the upper half, and the rule that last signalled it. */
	__u64 senders[WEIR_BOARD_SLOTS];
	/* Gates that the program moves. A thread's slot is within WEIR_BOARD_PROBES of its tid's.
	 */
	struct weir_board_gates process;
	struct weir_board_gates threads[WEIR_BOARD_SLOTS];
};

/* The fields of sched_switch, and those of sched_waking and sched_wakeup. */
struct weir_switch_fields {
	__u64 common;
	char prev_comm[WEIR_COMM_SIZE];
	__s32 prev_pid;
	__s32 prev_prio;
	__s64 prev_state;
	char next_comm[WEIR_COMM_SIZE];
	__s32 next_pid;
	__s32 next_prio;
};

struct weir_wakeup_fields {
	__u64 common;
	char comm[WEIR_COMM_SIZE];
	__s32 pid;
	__s32 prio;
	__s32 target_cpu;
};
