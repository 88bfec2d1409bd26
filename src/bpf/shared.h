/* What the BPF programs share with user space, besides records and plans. */
#pragma once

#include <stdbool.h>

#include "record/file.h"
#include "record/switch.h"

enum {
	/* CPUs beyond this many share rings. */
	WEIR_MAX_RINGS = 256,
	WEIR_STAMP_SLOTS = 1024,
	WEIR_MAX_EXEMPT = 256,
	WEIR_CACHE_LINE = 64,
	WEIR_SIGNAL_LIMIT = 32,
};

/*
 * A ring is this head, settings.ring_size bytes of entries, and room for the last entry to run past
 * the end. Positions only grow. A producer reserves an entry by moving `producer` on, without a
 * lock, and finishes it by writing its seal: the position XOR settings.ring_secret, which no stale
 * bytes of a traced program can imitate. The record follows the seal.
 */
struct weir_ring_head {
	__u64 producer __attribute__((aligned(WEIR_CACHE_LINE)));
	__u64 consumer __attribute__((aligned(WEIR_CACHE_LINE)));
};

enum {
	WEIR_RING_SEAL_SIZE = 8,
	WEIR_RING_OVERHANG = 64 * 1024 + 2 * WEIR_CACHE_LINE,
};

/*
 * A record that misses its ring goes to the spill, and its thread parks, so the spill never holds
 * more than one call of a thread. Once WEIR_SPILL_SHARED bytes are used it takes only records of
 * threads that will park, cut to WEIR_SPILL_RECORD bytes. The collector restores what was cut.
 */
enum {
	WEIR_SPILL_SIZE = 4 << 20,
	WEIR_SPILL_SHARED = 1 << 20,
	WEIR_SPILL_RECORD = 256,
};

/* A record is built in the scratch space of its CPU and program, since programs interrupt others.
 */
enum weir_scratch_slot {
	WEIR_SCRATCH_ENTER,
	WEIR_SCRATCH_EXIT,
	WEIR_SCRATCH_SLOTS,
};

/* How a thread is stopped; see docs/parking.md. */
enum weir_way {
	WEIR_WAY_NONE,
	WEIR_WAY_CATCHERS,
	WEIR_WAY_HELD, /* the supervisor ptraces the whole tree all the time */
};

enum weir_bpf_scope {
	WEIR_BPF_SCOPE_TREE,
	WEIR_BPF_SCOPE_CGROUP,
	WEIR_BPF_SCOPE_ALL,
};

/* For a process that reads weir's output. */
enum weir_exemption {
	WEIR_NEVER_PARKED = 1,
	WEIR_NEVER_TRACED,
};

/* On the doorbell's ring these stand above a thread's id. With none, the entry is a mark's number.
 */
enum weir_news {
	WEIR_NEWS_JOINED = 1,
	WEIR_NEWS_LEFT,
	WEIR_NEWS_REMOVED, /* the cgroup */
	WEIR_NEWS_SHIFT = 24,
};

#define WEIR_NO_CGROUP (~0ULL)

enum {
	WEIR_DEEPEST_UNIT = 16,
	WEIR_UNIT_NAME_SIZE = 256,
};

struct weir_unit_path {
	__u64 start; /* the id of a cgroup above the unit's */
	__u64 depth;
	char names[WEIR_DEEPEST_UNIT][WEIR_UNIT_NAME_SIZE]; /* the unit's own first */
};

/* The offsets count from the run queue. */
struct weir_per_cpu {
	__s32 preempt_count_offset;
	__u32 interrupt_bits; /* of that count */
	__s32 softnet_offset; /* or 0 */
};

/* Fixed before loading, so the verifier drops the code that a run does not use. */
enum {
	/* A number that no helper has. The loader turns its calls into those of bpf_rdonly_cast. */
	WEIR_CAST_CALL = 0x7fff0001
};

struct weir_bpf_settings {
	__u64 ring_secret; /* odd, so that no seal is 0 */
	__u32 stack_limit; /* the bytes that a probe copies, or 0 if none does */
	__u32 ring_count;
	__u32 ring_size;
	__u32 wake_level;      /* a ring that fills past this many bytes wakes the reader */
	__u32 plan_ops;	       /* a bit for each enum weir_plan_op that the plans use */
	__u32 socket_families; /* a bit for each whose sockets they describe */
	__u32 tick;	       /* the length of a jiffy, in nanoseconds */
	__u32 word_type; /* the id of a kernel struct that starts with 8 bytes of data; or 0 */
	struct weir_per_cpu per_cpu;
	__u8 way;	   /* enum weir_way */
	__u8 drops;	   /* no thread waits for the reader */
	__u8 positions;	   /* signals get a POSITION piece */
	__u8 senders;	   /* and a PROCESS piece */
	__u8 signal_files; /* and a FILE piece */
	__u8 follow;
	__u8 running_threads; /* seeding meets threads that may be in a call */
	__u8 scope;	      /* enum weir_bpf_scope */
	__u8 arms_joiners;    /* a thread that joins it has to wait for its probes */
	__u8 places;	      /* threads get a PLACE piece */
	__u8 detach_on_exec;
	__u8 park_always;
	__u8 ruled; /* conditions or gates decide which calls are recorded */
	__u8 stacks;
	__u8 waits;
	__u8 cpu_times; /* the end of a thread needs its exact CPU time */
	__u8 real_time; /* PREEMPT_RT, where threads do the work of interrupts */
};

/* When something happened to a thread or a process. A table of these is indexed by id, wrapped. */
struct weir_stamp {
	__u64 time;
	__u64 id;
};

static inline bool weir_stamp_is_since(const volatile struct weir_stamp *table, __u32 id,
				       __u64 time)
{
	return table[id % WEIR_STAMP_SLOTS].id == id && table[id % WEIR_STAMP_SLOTS].time >= time;
}

/* Who has last sent a process a signal that may end it. A table of these is indexed like stamps. */
struct weir_killer {
	__u32 victim;
	__u32 signal;
	struct weir_process sender; /* the pid is 0 for the kernel, or one that weir cannot see */
	__u32 is_final;
};

/* `status` is as wait(2) gives it. */
static inline bool weir_killer_explains(const volatile struct weir_killer *killer, __u32 pid,
					__u32 status)
{
	const __u32 signal_bits = 0x7f;

	return killer->victim == pid && killer->signal == (status & signal_bits) &&
	       killer->sender.comm[0];
}

struct weir_bpf_control {
	/* Set by user space. */
	__u32 reader_idle; /* the next record wakes the reader, and clears this */
	__u32 parking_suspended;
	__u32 attaching; /* the target does not have all of its perf events yet */
	__u32 closed;	 /* no thread is in scope any more */
	__u32 command_pid;
	__u32 is_open; /* threads may join the scope by themselves */
	/* The programs change these two as well. */
	__u64 cgroup_id;
	__u32 cgroup_level;

	/* Learned while seeding. The ids are those of the initial pid namespace. */
	__u32 pid_level;
	__u32 weir_pid;
	__u32 supervisor_tid;
	__u64 root_dentry;
	__u64 root_mount;
	__u64 root_cgroup;
	__u64 pid_namespace;

	__u32 seed_hidden; /* threads that are seeded now stay unseen until their execve */
	__u32 seed_tid;	   /* the only thread to seed, or 0 for all of the process */
	__u32 seed_is_cut; /* more threads follow the one that seeding saw last */
	__s32 live_threads __attribute__((aligned(WEIR_CACHE_LINE)));
	__u32 lost_threads;	/* could not be given storage, so nothing of theirs is seen */
	__u32 early_children;	/* processes that were forked during the attach */
	__u32 lost_notes;	/* records of forks, stops and exits that found no room */
	__u32 late_armings;	/* threads that ran on before their probes were in place */
	__u32 shared_scratches; /* records that were lost to another run of their program */
	__u32 command_status;	/* plus one, once the command has ended */
	__u64 signals;
	__u64 lost_signals;
	__u64 lost_switches;
	/* By thread id, wrapped: when a thread last lost its id to an exec. */
	__u64 moved_on_at[WEIR_STAMP_SLOTS];
	struct weir_stamp kills[WEIR_STAMP_SLOTS]; /* of threads, whose ids strangers can get */
	struct weir_stamp leader_cpu_times[WEIR_STAMP_SLOTS]; /* for an exec that replaces one */
	struct weir_killer killers[WEIR_STAMP_SLOTS];
};

/* Says who lives in a home; see bpf/thread.bpf.h. */
struct weir_door {
	__u64 owner;	  /* the address of a task, or 0 */
	__u64 start_time; /* of that task */
	__u64 guests;
};

/* One for each CPU. The first two have one writer; the rest are added to atomically. */
struct weir_call_counters {
	__u64 produced;
	__u64 filtered;
	__u64 produced_late; /* calls first seen at their exit, or at attach */
	__u64 filtered_late;
	__u64 gated;
	__u64 lost_enters;
	__u64 lost_exits;
} __attribute__((aligned(WEIR_CACHE_LINE)));

/* What seeding reports for each thread that it brings into scope. */
struct weir_seed {
	struct weir_enter enter;       /* the call that it sleeps in, if header.type is set */
	struct weir_switch_out asleep; /* with --waits, if its state is set */
	char comm[WEIR_COMM_SIZE];
	__u64 thread_block;
	__u64 cgroup; /* the same for threads that have the same one */
	__u32 container_pid;
	__u32 stop_signal;		     /* if it is stopped */
	__u64 registers[WEIR_PT_REGS_WORDS]; /* in that call, laid out as struct pt_regs */
};

enum {
	WEIR_FIRST_ARGUMENT_SIZE = 256
};

/* Where a successful exec has put its strings: arguments, environment, then the file's name. */
struct weir_exec_image {
	__u64 arguments;
	__u64 environment;
	__u64 file_name;
	__u32 script; /* an interpreter and the file's name have replaced argv[0] */
	__u32 first_argument_size;
	char first_argument[WEIR_FIRST_ARGUMENT_SIZE]; /* as it was before that, if known */
};
