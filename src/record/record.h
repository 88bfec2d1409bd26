/*
 * The record: the only contract between capture and everything after it. BPF programs include this
 * file too.
 *
 * A record is a header, a fixed body that depends on the type, and any number of pieces. A stream
 * starts with RUN and one EVENT for each event, is ordered by time, and ends with LEDGER. Pids are
 * those of weir's own pid namespace. Recordings store these numbers, so none may change.
 */
#pragma once

#include <linux/types.h>

enum weir_record_type {
	WEIR_RECORD_RUN = 1,	 /* struct weir_run */
	WEIR_RECORD_EVENT = 2,	 /* struct weir_event_info */
	WEIR_RECORD_LEDGER = 3,	 /* struct weir_ledger */
	WEIR_RECORD_TICK = 4,	 /* struct weir_tick */
	WEIR_RECORD_LOST = 5,	 /* struct weir_lost */
	WEIR_RECORD_PARK = 6,	 /* struct weir_park */
	WEIR_RECORD_NOTICE = 7,	 /* no body; a TEXT piece that the command prints after "weir: " */
	WEIR_RECORD_ENTER = 8,	 /* struct weir_enter */
	WEIR_RECORD_EXIT = 9,	 /* struct weir_exit */
	WEIR_RECORD_SIGNAL = 10, /* struct weir_signal */
	WEIR_RECORD_STOP = 11,	 /* struct weir_stop */
	WEIR_RECORD_THREAD = 12, /* struct weir_thread_start */
	WEIR_RECORD_EXEC = 13,	 /* struct weir_exec */
	WEIR_RECORD_THREAD_END = 14, /* struct weir_thread_end */
	WEIR_RECORD_DETACH = 15,     /* no body: weir has left the thread, which lives on */
	WEIR_RECORD_HIT = 16,	     /* struct weir_hit, in record/event.h like the next three */
	WEIR_RECORD_GATE = 17,	     /* struct weir_gate_edge */
	WEIR_RECORD_MAPPING = 18,    /* struct weir_mapping */
	WEIR_RECORD_FRAME = 19,	     /* struct weir_frame */
	WEIR_RECORD_NAME = 20,	     /* no body; the COMM piece of a record that was left out */
	WEIR_RECORD_SWITCH_OUT = 21, /* struct weir_switch_out, in record/switch.h like the next */
	WEIR_RECORD_SWITCH_IN = 22,  /* struct weir_switch_in */

	/* Capture resolves this one. A SIGNAL that was ignored or fatal, as of when it was sent. */
	WEIR_RECORD_EARLY_SIGNAL = 0x80,
};

enum {
	WEIR_CPU_UNKNOWN = 0xffff
};

struct weir_record {
	__u32 size;	 /* of the whole record, a multiple of 8 */
	__u8 type;	 /* enum weir_record_type */
	__u8 body_words; /* where the pieces start, in 8-byte words from the start of the header */
	__u16 cpu;
	__u64 time; /* CLOCK_MONOTONIC, in nanoseconds */
	__u32 pid;
	__u32 tid; /* 0 in a record that is about the whole run */
};

#define WEIR_PADDED(size) (((size) + 7) & ~7UL)

enum weir_piece_kind {
	WEIR_PIECE_MEMORY = 1,	 /* the thread's memory; key: the address */
	WEIR_PIECE_FILE = 2,	 /* struct weir_file; key: (__u32)descriptor, or (__u32)AT_FDCWD */
	WEIR_PIECE_SOCKET = 3,	 /* struct weir_socket; key: (__u32)descriptor */
	WEIR_PIECE_COMM = 4,	 /* the thread's name from this record on: 16 bytes, NUL-padded */
	WEIR_PIECE_POSITION = 5, /* struct weir_position */
	WEIR_PIECE_TEXT = 6,	 /* bytes without a NUL; key: enum weir_text_key */
	WEIR_PIECE_LEDGER_ROW = 7,   /* struct weir_ledger_row; key: the event */
	WEIR_PIECE_STACK = 8,	     /* __u32 ids of FRAME records, innermost first */
	WEIR_PIECE_FIELDS = 9,	     /* a hit's raw values; see struct weir_hit */
	WEIR_PIECE_DEPTH = 10,	     /* struct weir_depth, in RUN */
	WEIR_PIECE_CPU_TIME = 11,    /* struct weir_cpu_time */
	WEIR_PIECE_INTERFACE = 12,   /* the name of a network interface, in RUN; key: its index */
	WEIR_PIECE_PROCESS = 13,     /* struct weir_process; key: the pid that the thread used */
	WEIR_PIECE_SHIFTS = 14,	     /* struct weir_frame_shift, by depth; goes with a STACK */
	WEIR_PIECE_VALUE_TYPES = 15, /* struct weir_value_node, in EVENT */
	WEIR_PIECE_ZONE = 20,	     /* struct weir_zone_change, by time, in RUN */
	WEIR_PIECE_FD_STATE = 26,    /* struct weir_fd_state; key: the descriptor */
	WEIR_PIECE_NAMESPACE = 27,   /* its inode in 64 bits; key: weir_namespace_key() */
	WEIR_PIECE_BOOT = 32, /* in RUN: __u64 nanoseconds from 1970 to when CLOCK_BOOTTIME was 0 */
	/* In a PARK the key is an enum weir_park_reason. In a NOTICE: records are missing here. */
	WEIR_PIECE_REASON = 21,
	/* In a THREAD: its cgroup's path. key: the pid in its own namespace, or 0 if that is
	 * weir's. */
	WEIR_PIECE_PLACE = 22,
	/* In a THREAD_END: the struct weir_process that has sent the fatal signal. */
	WEIR_PIECE_KILLER = 23,
	/* In a switch, and empty: the thread's earlier switches were left out. */
	WEIR_PIECE_GAP = 24,
	/* In the ENTER of a futex call: the name of the variable, without a NUL. */
	WEIR_PIECE_VARIABLE = 25,
	/* In RUN: the name of a family of generic netlink, without a NUL; key: its number. */
	WEIR_PIECE_GENERIC_FAMILY = 33,

	/* Kinds from here on are resolved by capture and enrich, and never reach a writer. */
	WEIR_PIECE_PRIVATE = 0x100,
	WEIR_PIECE_EXEC_IMAGE = WEIR_PIECE_PRIVATE,	 /* struct weir_exec_image */
	WEIR_PIECE_START = WEIR_PIECE_PRIVATE + 1,	 /* key: when a LATE call started */
	WEIR_PIECE_SNAPSHOT = WEIR_PIECE_PRIVATE + 0x10, /* struct weir_snapshot */
};

enum weir_piece_flags {
	/*
	 * In an EXIT record: belongs to the ENTER, which could not read it. Capture moves it there.
	 * In an ENTER: was read after the call had run, and so may be what the call wrote.
	 */
	WEIR_PIECE_LATE = 1 << 0,
};

/* Followed by `size` bytes, and padding to a multiple of 8. */
struct weir_piece {
	__u32 size;
	__u16 kind;
	__u16 flags;
	__u64 key;
};

enum weir_text_key {
	WEIR_TEXT_MESSAGE = 1,
	WEIR_TEXT_HOST = 2,
	WEIR_TEXT_KERNEL = 3,
	WEIR_TEXT_ARGUMENT = 4, /* one piece for each word of a command line */
	WEIR_TEXT_NAME = 5,
	WEIR_TEXT_PATH = 6,
	WEIR_TEXT_FORMAT = 7,
	WEIR_TEXT_BUILD_ID = 8, /* raw bytes */
	WEIR_TEXT_LIBRARY = 9,
	WEIR_TEXT_SYMBOL = 10,
	WEIR_TEXT_VALUE_NAMES = 15, /* see record/value.h */
};

enum {
	WEIR_COMM_SIZE = 16
};

struct weir_position {
	__u64 ip;
	__u64 sp;
};

/* A thread's clock, at an ENTER and at its EXIT. Only the differences mean anything. */
struct weir_cpu_time {
	__u64 time;	/* in nanoseconds; may move only at scheduler ticks */
	__u64 switches; /* if this is the same, the thread has run all the while */
};

enum weir_run_flags {
	WEIR_RUN_FOLLOWS = 1 << 0,  /* children and threads are traced too */
	WEIR_RUN_ATTACHED = 1 << 1, /* the target was running already */
	WEIR_RUN_PTRACE = 1 << 2,   /* syscalls come from the ptrace back end */
	WEIR_RUN_SEVERAL = 1 << 3,  /* more than one target was named */
	WEIR_RUN_STACKS = 1 << 4,   /* -g or -k: calls and hits have their whole stacks */
	WEIR_RUN_SCOPE = 1 << 5,    /* the target is a cgroup or the whole machine */
	WEIR_RUN_WAITS = 1 << 6,    /* it has the switches of its threads */
};

enum weir_depth_flags {
	WEIR_DEPTH_WHOLES = 1 << 0,	/* -v */
	WEIR_DEPTH_SOME_CALLS = 1 << 1, /* not all syscalls were selected */
	WEIR_DEPTH_ALL_CALLS =
		1 << 2, /* none of the program's own was filtered, whatever the ledger has */
};

/* How much is captured of each syscall. */
struct weir_depth {
	__u32 string_limit;
	__u32 fds; /* enum weir_fd_details */
	__u32 flags;
};

/* header.time is the start; header.pid the first target. TEXT pieces: HOST, KERNEL, ARGUMENT. */
struct weir_run {
	struct weir_record header;
	__u64 wall_clock; /* CLOCK_REALTIME at header.time, in nanoseconds */
	__u32 flags;
	__s32 utc_offset; /* of local time, in seconds east */
	__u32 weir_pid;
	__u32 cpu_count;
};

/* From this second since 1970 on, local time has this offset. They reach 28 years past the run. */
struct weir_zone_change {
	__s64 time;
	__s32 utc_offset;
	__u32 padding;
};

/*
 * Time has passed. Writers announce calls that are still in progress and flush. One comes about
 * every 20 ms while records flow. Since it is a record, a report prints what the live trace did.
 */
struct weir_tick {
	struct weir_record header;
	__u32 idle; /* nothing follows until the target acts again */
	__u32 padding;
};

struct weir_lost {
	struct weir_record header;
	__u64 count;
	__u32 event;
	__u32 padding;
};

enum weir_park_reason {
	WEIR_PARK_FULL = 0,    /* the buffer */
	WEIR_PARK_COLLECT = 1, /* weir reads memory that a probe could not */
	WEIR_PARK_ARM = 2,     /* it places a probe or a watchpoint */
	WEIR_PARK_YIELD = 3,   /* it makes way for the program's own use of ptrace */
	WEIR_PARK_ALWAYS = 4,  /* --debug=park-always */
	WEIR_PARK_REPAIR = 5,  /* in no record: a call has to be repeated or finished */
	WEIR_PARK_OPEN = 6,    /* it opens the files that name the thread's frames */
};

enum {
	/* A bit for each reason that is gone as soon as the supervisor has seen the thread. */
	WEIR_BRIEF_PARKS = 1U << WEIR_PARK_ARM | 1U << WEIR_PARK_OPEN
};

/*
 * Comes at the kick: the thread was held for `duration` up to header.time. Without a REASON piece,
 * the buffer was full, or the recording is of version 1.
 */
struct weir_park {
	struct weir_record header;
	__u64 duration;
};

enum weir_abi {
	WEIR_ABI_X86_64 = 0,
	WEIR_ABI_I386 = 1,
	WEIR_ABI_COUNT,
};

enum weir_call_flags {
	/* Memory that the decoder wants could not be copied. */
	WEIR_CALL_TRUNCATED = 1 << 0,
	/* The call was in progress at attach. Its time is that of the attach. */
	WEIR_CALL_IN_PROGRESS = 1 << 1,
	/* The result was forged (-e inject). */
	WEIR_CALL_INJECTED = 1 << 2,
	/* The call was held up on purpose (-e inject=delay_*). */
	WEIR_CALL_DELAYED = 1 << 3,
	/* Its memory was overwritten (-e inject=poke_*). */
	WEIR_CALL_POKED = 1 << 4,
	/* The result is no errno, even if it looks like one (-e inject=retval). */
	WEIR_CALL_NO_ERRNO = 1 << 5,

	/* The rest never reaches a writer. */
	/* The plan left something for the collector. */
	WEIR_CALL_INCOMPLETE = 1 << 8,
	/* In an EXIT: the thread waits until this record has been read. */
	WEIR_CALL_HELD = 1 << 9,
	/* An ENTER that was made when the call returned, from the registers. */
	WEIR_CALL_LATE = 1 << 10,
	/* An execve or execveat. */
	WEIR_CALL_EXEC = 1 << 11,
	/* With INCOMPLETE: the collector is to copy the stack, of which the snapshot has too
	 * little. */
	WEIR_CALL_DEEP_STACK = 1 << 12,
	/* An ENTER that no probe saw: seccomp answered the call, or it began before the attach. */
	WEIR_CALL_UNSEEN = 1 << 13,
	WEIR_CALL_PRIVATE = WEIR_CALL_INCOMPLETE | WEIR_CALL_HELD | WEIR_CALL_LATE |
			    WEIR_CALL_EXEC | WEIR_CALL_DEEP_STACK | WEIR_CALL_UNSEEN,
};

struct weir_call_id {
	__s32 number;
	__u8 abi; /* enum weir_abi */
	__u8 padding;
	__u16 flags; /* enum weir_call_flags */
};

enum {
	WEIR_ARGUMENT_COUNT = 6,
	WEIR_PT_REGS_WORDS = 21,
	WEIR_MAX_ERRNO = 4095,
};

/*
 * A call is two records, since one that blocks has to show before it returns, and its entry cannot
 * know whether it will.
 *
 * Every EXIT follows its thread's ENTER. An ENTER has no EXIT when the thread ends or is detached
 * first, or when the EXIT was lost. One that a condition held back comes when the call returns,
 * with the time of its start: the one case in which time steps back. The arguments of an i386 call
 * are zero-extended.
 */
struct weir_enter {
	struct weir_record header;
	struct weir_call_id call;
	__u64 args[WEIR_ARGUMENT_COUNT];
};

/* The result of an i386 call is sign-extended. It may be a restart code, such as -ERESTARTSYS. */
struct weir_exit {
	struct weir_record header;
	struct weir_call_id call;
	__s64 result;
};

enum {
	WEIR_SIGINFO_SIZE = 48
};

/* A signal is being delivered. `info` is the used part of a 64-bit siginfo_t, whatever the ABI. */
struct weir_signal {
	struct weir_record header;
	__u8 info[WEIR_SIGINFO_SIZE];
};

/* The thread has entered a job-control stop. */
struct weir_stop {
	struct weir_record header;
	__u32 signal;
	__u32 padding;
};

/*
 * A thread comes into the trace, with a COMM piece. The parent is 0 for the first of a command and
 * for one that was attached, whose leader also has its command line as ARGUMENT pieces and its
 * working directory as a FILE piece. Under --overflow=drop this record can be lost, so readers
 * accept a thread that they have not met.
 */
struct weir_thread_start {
	struct weir_record header;
	__u32 parent_pid;
	__u32 parent_tid;
};

/*
 * An exec has succeeded, and its EXIT is next. Has a COMM piece. If `old_tid` is not header.tid,
 * that thread has taken the place of the leader, which is gone and gets no THREAD_END of its own.
 */
struct weir_exec {
	struct weir_record header;
	__u32 old_tid;
	__u32 padding;
};

struct weir_thread_end {
	struct weir_record header;
	__u64 cpu_time; /* ns, of it and of leaders that it replaced; 0 or rough if not asked for */
	__u32 status;	/* as from wait(2) */
	__u32 padding;
};
