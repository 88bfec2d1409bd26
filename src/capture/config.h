/* What a capture is asked to do. It owns nothing, and does not change once there is a target. */
#pragma once

#include <sys/types.h>

#include "capture/source.h"
#include "record/fetcher.h"
#include "scope/scope.h"
#include "symbol/journal.h"
#include "syscall/detail.h"

enum weir_backend {
	WEIR_BACKEND_AUTO,
	WEIR_BACKEND_BPF,
	WEIR_BACKEND_PTRACE,
};

struct weir_capture_config {
	const struct weir_detail *detail;
	struct weir_walker walker;
	struct weir_event_source *source; /* or NULL */
	struct weir_journal *journal;	  /* or NULL, if no address will be looked up */
	const struct weir_scope *scope;	  /* resolved; or NULL if the target is a tree */
	enum weir_backend backend;
	uint64_t duration;     /* in nanoseconds; 0: no limit */
	uint64_t buffer_size;  /* 0: the default */
	uint64_t max_park;     /* in nanoseconds; 0: no limit */
	bool drop;	       /* park no thread for the reader, and count what finds no room */
	bool drop_is_optional; /* where BPF fails, use ptrace, which has no buffer to overflow */
	bool follow;
	bool children;	   /* the descendants that run already are attached too */
	bool own_session;  /* for the command */
	bool owns_process; /* its limit on descriptors and its use of SIGCHLD may be changed */
	bool park_always;
	bool holds_tree;	/* even where there could be catchers */
	bool as_if_preemptible; /* take the way of capture/loading/preemption.h on any kernel */
	bool one_work_slot;	/* so that the programs of events run out of them */
	bool verbose_loading;	/* a failure to load comes with the log of the verifier */
	bool cpu_times;
	bool stacks; /* calls, signals and hits get a SNAPSHOT piece */
	bool waits;  /* see record/switch.h */
	bool detach_on_exec;
	bool ends_early;      /* at a limit of the caller, and the program is to run on then */
	bool words_as_strace; /* in notices */
	bool filters_calls;   /* see capture/ptrace/call_filter.h */
	bool kills_on_exit;   /* every traced process is killed when weir ends */
	bool spares_children; /* those of this process are not reaped, except for the command */
	struct weir_buffer tampering; /* struct weir_tampering */
	/* Unless NULL, only the calls that pass it are tampered with. Any thread may ask. */
	bool (*may_tamper)(void *context, const struct weir_enter *enter);
	void *tamper_context;
	const char *user;	  /* whom the command runs as, or NULL */
	const char *argv0;	  /* the name that the command gets, or NULL */
	char *const *environment; /* the command's, or NULL for weir's own */
	int output_fd;		  /* or -1. A traced process that reads from there is never held */
};

/* Whether syscalls must come from ptrace, even where BPF is permitted. */
static inline bool weir_config_wants_ptrace(const struct weir_capture_config *config)
{
	return config->backend == WEIR_BACKEND_PTRACE || config->tampering.size ||
	       config->kills_on_exit || config->detail->namespaces ||
	       (config->detail->fds & ~WEIR_FD_ALL);
}

/* Does what a thread that has been stopped for one of WEIR_BRIEF_PARKS waits for. */
static inline void weir_config_serve_stopped(const struct weir_capture_config *config)
{
	if (config->journal)
		weir_journal_catch_up(config->journal);
	if (config->source)
		config->source->stopped(config->source);
}

static inline bool weir_config_mends_trap(const struct weir_capture_config *config, pid_t tid,
					  uint64_t address)
{
	return address && config->source &&
	       config->source->mends_trap(config->source, tid, address);
}

/* Whether each THREAD record says where the thread lives. */
static inline bool weir_config_wants_places(const struct weir_capture_config *config)
{
	return config->scope || config->children;
}

/* A command, running threads, or both. With a scope there may be a command, which only ends it. */
struct weir_target {
	char *const *command;
	const pid_t *ids;
	size_t id_count;
	bool before_exec; /* the one id is a process that is about to run the command */
};

/* Whether some of its threads are running already. */
static inline bool weir_target_is_running(const struct weir_target *target)
{
	return target->id_count && !target->before_exec;
}
