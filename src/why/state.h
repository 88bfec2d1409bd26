/* What the files of this folder share: the threads that have been looked at, and their waits. */
#pragma once

#include <sys/types.h>

#include "base/interner.h"
#include "capture/process/collector.h"
#include "enrich/enricher.h"
#include "model/frames.h"
#include "syscall/table.h"
#include "why/why.h"

#define WEIR_WHY_UNKNOWN_TIME UINT64_MAX

/* The names are those of the JSON key "kind". */
#define WEIR_WHY_KINDS(X)         \
	X(UNKNOWN, "unknown")     \
	X(MUTEX, "mutex")         \
	X(RWLOCK, "rwlock")       \
	X(JOIN, "join")           \
	X(CHILD, "child")         \
	X(FILE_LOCK, "file_lock") \
	X(PIPE, "pipe")           \
	X(SOCKET, "socket")       \
	X(POLL, "poll")           \
	X(FUTEX, "futex")         \
	X(SLEEP, "sleep")         \
	X(TERMINAL, "terminal")   \
	X(DISK, "disk")           \
	X(STOPPED, "stopped")     \
	X(THROTTLED, "throttled") \
	X(RUNNING, "running")     \
	X(OTHER, "other")

enum weir_why_kind {
#define WEIR_WHY_KIND(id, name) WEIR_WHY_##id,
	WEIR_WHY_KINDS(WEIR_WHY_KIND)
#undef WEIR_WHY_KIND
};

/* Threads, waits and processes are the nodes of one graph. Only graph.c uses the members. */
struct weir_why_node {
	struct weir_why_thread *thread; /* if it is one */
	struct weir_buffer next;	/* struct weir_why_node *: what it waits for */
	struct weir_buffer previous;	/* the same: what it can set free */
	size_t missing;			/* how many of `next` must yet come free; 0 if it is free */
	size_t number, lowest;		/* of the search for cycles */
	bool is_on_stack;
	bool reaches_deadlock;
	bool is_listed;
};

/* Somebody who can end a wait. */
struct weir_why_holder {
	pid_t pid;
	pid_t tid;
	bool is_process; /* any of its threads can; `tid` is `pid` */
	bool has_ended;	 /* the ids are then those of the waiter's pid namespace */
};

/* Threads that wait for the same descriptor share one. The texts come from outside. */
struct weir_why_wait {
	struct weir_why_node node;
	enum weir_why_kind kind;
	int fd;			    /* or -1 */
	struct weir_buffer object;  /* a name for it, or empty */
	const char *verb;	    /* "waits", unless another is set */
	struct weir_buffer text;    /* the rest of the sentence */
	struct weir_buffer holders; /* struct weir_why_holder */
	struct weir_buffer parts;   /* struct weir_why_wait *: the descriptors of a poll */
	bool needs_all;		    /* of the holders, and not only one of them */
	bool is_open;		/* others than the holders can end it, so it is in no deadlock */
	bool is_within_process; /* it has no holder, but only its own process can end it */
	bool is_sending;
};

/* What /proc says of a thread. Two equal looks at a blocked thread show that it has not run. */
struct weir_why_look {
	uint64_t args[WEIR_ARGUMENT_COUNT];
	uint64_t sp, ip;
	uint64_t switches;
	int number; /* of its call, or -1 */
	pid_t tracer;
	char state;
	bool is_refused; /* only the state is known */
};

struct weir_why_thread {
	struct weir_why_node node;
	struct weir_why_process *process;
	pid_t tid;
	pid_t own_tid; /* in its own pid namespace */
	char comm[WEIR_COMM_SIZE];
	struct weir_why_look look;
	bool is_queued;

	/* The rest is set once it is examined. */
	struct weir_why_wait *wait;
	enum weir_syscall call;
	const char *call_name;		    /* or NULL */
	uint64_t args[WEIR_ARGUMENT_COUNT]; /* with those of socketcall unpacked */
	struct weir_buffer frames;	    /* uint32_t ids, innermost first */
	struct weir_buffer shifts;	    /* struct weir_frame_shift */
	struct weir_buffer kernel_stack;    /* names, innermost first, each with a NUL */
	uint64_t waited;		    /* or WEIR_WHY_UNKNOWN_TIME, like the next */
	uint64_t left;
	bool has_timeout;
	bool has_moved;	 /* between the two looks */
	bool is_cause;	 /* chains of waits end here */
	size_t deadlock; /* which one it is in, counting from 1; or 0 */
};

struct weir_why_process {
	struct weir_why_node node;
	pid_t pid;
	char comm[WEIR_COMM_SIZE];
	struct weir_buffer threads; /* struct weir_why_thread *, without those that have ended */
	size_t listed;		    /* how many threads /proc had, with those */
	size_t depth;		    /* of its pid namespace; 1 for weir's */
	uint64_t caught;	    /* a bit for each signal that has a handler, from signal 1 on */
	enum weir_abi abi;
	bool is_kernel;
	bool is_thawed; /* one of its threads has been found not to be frozen */
	bool is_queued;
	bool is_awaited;
	struct weir_map variables; /* names, by address */
	struct weir_map by_own_tid;
	/* The last memory that another process was found to have too. */
	struct {
		uint64_t address;
		pid_t with;
	} shared;
};

struct weir_why {
	struct weir_map processes;
	struct weir_map threads;
	struct weir_buffer waits;     /* struct weir_why_wait *: all of them */
	struct weir_map shared_waits; /* see weir_why_wait_for_descriptor */
	struct weir_buffer examined;  /* struct weir_why_thread *; in the end, causes come first */
	size_t deadlocks;
	bool has_seen_target;
	struct weir_interner notices;
	struct weir_why_wait spare; /* stands in for a wait that there was no memory for */
	bool failed;		    /* memory has run out */

	struct weir_frames frames;
	struct weir_enricher *stacks;
	struct weir_collector collector;
	/* These are read when first needed. */
	struct weir_why_openers *openers;
	struct weir_map networks; /* socket tables, by the inode of their namespace */
	struct weir_map clocks;	  /* see times.c */
	char *cgroup_root;	  /* of version 2 */
	uint64_t sampling_time;	  /* spent so far */
};

#define weir_why_for_each_thread(item, buffer) \
	weir_for_each_item(struct weir_why_thread *, item, buffer)

/* The same notice is kept once. */
WEIR_PRINTF(2) void weir_why_note(struct weir_why *why, const char *format, ...);

static inline void weir_why_append(struct weir_why *why, struct weir_buffer *pointers,
				   const void *pointer)
{
	weir_buffer_append(pointers, &pointer, sizeof(pointer));
	why->failed |= pointers->failed;
}

static inline struct weir_stack weir_why_stack_of(const struct weir_why_thread *thread)
{
	return (struct weir_stack){
		WEIR_BUFFER_ITEMS(&thread->frames, uint32_t),
		WEIR_BUFFER_COUNT(&thread->frames, uint32_t),
		WEIR_BUFFER_ITEMS(&thread->shifts, struct weir_frame_shift),
		WEIR_BUFFER_COUNT(&thread->shifts, struct weir_frame_shift),
	};
}
