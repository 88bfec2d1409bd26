/* What the files of this folder share. */
#pragma once

#include <signal.h>

#include "base/map.h"
#include "capture/parking/bell.h"
#include "capture/ptrace/ptracer.h"
#include "capture/stream/queue.h"
#include "capture/supervisor/supervisor.h"

struct weir_supervisor {
	const struct weir_parts *parts;
	const struct weir_capture_config *config;
	struct weir_waitlist waitlist;
	/* At most one of these two. */
	struct weir_catchers *catchers;
	struct weir_ptracer *ptracer;

	pthread_t thread;
	int wake_fd; /* an eventfd, unless there is a ptracer */
	atomic_bool stop_wanted;
	uint64_t ends_at; /* or WEIR_NEVER */

	/* For a cgroup. */
	struct weir_bell news; /* unless there is a ptracer */
	struct weir_map
		adopted; /* by pid: the start of each process that has been given its probes */
	size_t adopted_after_sweep;

	pid_t command;	  /* until it has ended */
	int command_fd;	  /* its pidfd, unless there is a ptracer */
	int exec_failure; /* a pipe, on which the command's process reports the errno */
	bool sigchld_was_ignored;
	bool children_vanish; /* the kernel reaps those that are not ptraced, with no report */
};

/* host.c. `mask` is the signal mask of the thread that has created the supervisor. */
void weir_host_prepare(struct weir_supervisor *supervisor, const sigset_t *mask);
/* Call it only after the command has been forked. */
void weir_host_raise_descriptor_limit(const struct weir_supervisor *supervisor);
/* Without spare descriptors, names and threads would be missed with no word about it. */
struct weir_error *weir_host_check_descriptors(void);

/* spawn.c. `mask` is the signal mask that the command gets. */
struct weir_error *weir_spawn(struct weir_supervisor *supervisor, char *const *words,
			      const sigset_t *mask);
/* For a command whose pidfd is readable. Returns false if its tracer has yet to reap it. */
bool weir_spawn_reap(struct weir_supervisor *supervisor);
void weir_spawn_report_failure(const struct weir_supervisor *supervisor);

/* attach.c */
struct weir_error *weir_attach(struct weir_supervisor *supervisor,
			       const struct weir_target *target);
/* Takes a process that is about to call execve, and hides it until then. */
struct weir_error *weir_attach_before_exec(struct weir_supervisor *supervisor, pid_t pid);

/* scope.c */
struct weir_error *weir_scope_start(struct weir_supervisor *supervisor);
/* `context` is the supervisor, and `news` an entry of the doorbell's ring. */
void weir_scope_take_news(void *context, uint32_t news);
/* Keeps those of the pid_t that read weir's output out of scope, and puts 0 in their places. */
void weir_leave_out_readers(struct weir_supervisor *supervisor, struct weir_buffer *pids);
