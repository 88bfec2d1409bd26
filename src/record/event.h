/* The records of events other than syscalls, and of the stacks and symbols that go with them. */
#pragma once

#include "record/ledger.h"

enum weir_event_kind {
	WEIR_EVENT_KIND_SYSCALL = 0,
	WEIR_EVENT_KIND_SAMPLE = 1, /* a hardware or software counter */
	WEIR_EVENT_KIND_TRACEPOINT = 2,
	WEIR_EVENT_KIND_CALL = 3,
	WEIR_EVENT_KIND_BREAK = 4,
	WEIR_EVENT_KIND_WATCH = 5,
	WEIR_EVENT_KIND_IO_URING = 6,
	WEIR_EVENT_KIND_ENTRY = 7, /* of a function, whose end is not looked for */
	WEIR_EVENT_KIND_USDT = 8,  /* its SYMBOL ends in PROVIDER:NAME */
};

enum weir_event_flags {
	WEIR_EVENT_SIGNED = 1 << 0,    /* a watched value is a signed integer */
	WEIR_EVENT_FLOAT = 1 << 1,     /* or floating-point */
	WEIR_EVENT_POINTER = 1 << 2,   /* or an address */
	WEIR_EVENT_FREQUENCY = 1 << 3, /* `period` is in samples a second */
};

/*
 * TEXT pieces: NAME, the spec without its condition; SYMBOL, the function or watched expression;
 * and for a tracepoint FORMAT, its tracefs "format" file. The FORMAT of a call, entry or break, if
 * it has one, is a line for the result and one for each argument, such as "i4 count": u, i or p for
 * unsigned, signed or pointer, the size (0 for none), and the name. A last line "..." says that
 * there are more arguments.
 */
struct weir_event_info {
	struct weir_record header;
	__u32 event;
	__u8 kind;	 /* enum weir_event_kind */
	__u8 guarantee;	 /* enum weir_guarantee */
	__u8 flags;	 /* enum weir_event_flags */
	__u8 value_size; /* of a watched value */
	__u32 perf_type; /* as in perf_event_attr */
	__u32 padding;
	__u64 perf_config;
	__u64 period;
};

enum weir_hit_flags {
	WEIR_HIT_RETURN = 1 << 0,  /* a call has ended, or an operation of io_uring completed */
	WEIR_HIT_UNWOUND = 1 << 1, /* with RETURN: by a throw, longjmp or tail call, so no result */
	WEIR_HIT_BY_WEIR = 1 << 2, /* a wakeup or switch that weir itself caused */
	WEIR_HIT_INTERRUPT = 1 << 3, /* in an interrupt: the header's thread is not the cause */
	WEIR_HIT_KERNEL = 1 << 4,    /* `ip` is in the kernel */
	WEIR_HIT_GOROUTINE = 1 << 5, /* so a call need not nest, or return on the same thread */
	WEIR_HIT_DYING =
		1 << 6, /* with UNWOUND: by the thread's end, which also ends its syscall */
};

/* With WEIR_HIT_GOROUTINE, the flags from this bit on count the probed calls that it is inside. */
enum {
	WEIR_HIT_NESTING_SHIFT = 16
};

/*
 * One occurrence of an event. It may have a STACK piece, and a sample or watch always does.
 *
 *   kind         value              other              FIELDS piece
 *   sample       its period
 *   tracepoint                                         laid out as the event's FORMAT says
 *   call start                                         six __u64 arguments
 *   call return  the result         the duration       the same arguments
 *   io_uring     the result         the duration       as for a tracepoint
 *   entry, break, usdt                                 six __u64 arguments
 *   watch        the new value      the old value      the __u64 address
 *
 * There are up to twelve arguments where the types have more than six. A return may have a second
 * FIELDS piece; see WEIR_FIELDS_OF_RESULT.
 * Only a call has two records. An operation of io_uring has one, with or without RETURN.
 * For sched:sched_waking, `value` is the woken thread. For sched:sched_switch, `value` is the next
 * thread and `other` the previous one.
 */
struct weir_hit {
	struct weir_record header;
	__u32 event;
	__u32 flags; /* enum weir_hit_flags */
	__u64 ip;
	__u64 value;
	__u64 other;
};

/* A gate's counter has changed. Has a NAME piece. It is open while `depth` is not 0. */
struct weir_gate_edge {
	struct weir_record header;
	__u16 gate;
	__u8 raised;	  /* or else lowered */
	__u8 per_process; /* or else per thread */
	__u32 depth;	  /* after the change */
};

/* Code has been mapped into header.pid. TEXT pieces: PATH, and BUILD_ID if it has one. */
struct weir_mapping {
	struct weir_record header;
	__u64 start;
	__u64 size;
	__u64 file_offset;
};

enum weir_frame_flags {
	WEIR_FRAME_KERNEL = 1 << 0,
	WEIR_FRAME_INLINED =
		1 << 1, /* into the next frame of the stack, which has the same address */
	/* Not a function: the stack goes on, but the rest could not be had. Its NAME says so. */
	WEIR_FRAME_CUT = 1 << 2,
	WEIR_FRAME_PYTHON = 1 << 3, /* has a name, a file and a line, and no address */
};

/*
 * Defines a frame id before the first STACK piece that uses it, for the rest of the stream. A frame
 * is a place in a file, so all processes share it. A recording repeats definitions. TEXT pieces,
 * each only if known: NAME (demangled), SYMBOL (mangled), PATH (source file) and LIBRARY.
 */
struct weir_frame {
	struct weir_record header;
	__u32 id;	      /* counts up from 1 */
	__u32 flags;	      /* enum weir_frame_flags */
	__u64 address;	      /* in the first process that showed it */
	__u64 library_offset; /* in the file */
	__u32 symbol_offset;
	__u32 line;
};

/*
 * Where a process has a file at another address than its frames say. The shift is added to the
 * address of each frame of the stack, from this depth up to that of the next shift.
 */
struct weir_frame_shift {
	__u64 depth;
	__u64 shift;
};
