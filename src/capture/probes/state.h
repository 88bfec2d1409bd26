/* What the files of this folder share. */
#pragma once

#include <bpf/libbpf.h>
#include <pthread.h>

#include "base/map.h"
#include "bpf/hits/shared.h"
#include "capture/probes/source.h"

/* User space's side of a rule. */
struct weir_binding {
	struct weir_spec *spec; /* NULL for the syscalls that are selected without an event */
	const struct weir_event_traits *kind;
	enum weir_role role;
	bool leads;	   /* it is the first rule of its source, and so opens the source */
	bool fixed;	   /* the source has a program of its own, and no perf event */
	bool metered;	   /* it is read at the edges of gates, and has no hits */
	bool perf_counts;  /* perf's count is the number of its occurrences */
	bool off;	   /* its perf events are switched off, since it has reached its limit */
	unsigned leader;   /* the rule that leads */
	uint64_t retired;  /* what perf had counted on events that are closed now */
	uint64_t reported; /* losses that the stream has been told of */

	/* Of a function, as in struct weir_rule. */
	uint32_t start_plan;
	uint32_t end_plan;
	struct weir_buffer needed; /* struct weir_needed_memory */

	/* Of a breakpoint: its places in struct weir_watched, which it uses in turn. */
	unsigned first_slot;
	unsigned slot_count;
	uint32_t
		first_entry; /* of a function, in the table of entries; those of its twins follow */
	bool was_armed;
	bool was_freed; /* one of its objects */
	bool overrun;	/* an object has lost its place to a later one */
};

/* A perf event on one thread and those that it starts, or on one CPU. */
struct weir_tap {
	int fd;
	unsigned rule;	/* or WEIR_NO_RULE */
	bool is_uprobe; /* it counts only the calls that the program has passed over */
	pid_t pid;
	unsigned slot;	 /* of a breakpoint; else the CPU */
	uint32_t arming; /* of a breakpoint, as in struct weir_watched; else 0 */
	bool is_return_site;
};

/* Which instructions a run probes, and what the program does at each. */
struct weir_sites {
	struct weir_buffer probes;    /* struct weir_probe_site */
	struct weir_buffer entries;   /* struct weir_function_entry */
	struct weir_buffer prefaults; /* struct weir_prefault */
	/* struct weir_module *, numbered as in board->loaded_files */
	struct weir_buffer late_files;
	struct weir_probe return_probe; /* for the return addresses that are probed later */
};

struct weir_perf_source {
	struct weir_event_source hooks;
	struct weir_event_set *set;
	const struct weir_capture_config *config;
	struct weir_kernel *kernel;
	struct weir_queue *queue;
	struct weir_call_set plain_calls;
	struct weir_condition plain_condition;
	int cgroup_fd; /* while the events of a cgroup are being opened; else -1 */

	struct weir_binding *bindings;
	struct weir_event_settings settings;
	struct weir_event_bpf *programs;
	struct weir_verification *verification; /* until they are attached */
	struct bpf_link *early_links[3];	/* attached before those of the kernel half */
	struct bpf_object *object;
	struct weir_rule *rules; /* this and the next two are mapped from the kernel */
	const volatile struct weir_tally *tallies;
	volatile struct weir_board *board;

	/* The supervisor, the reader and the server of requests all get here. */
	pthread_mutex_t lock;
	bool closed;
	bool concluded; /* what can be said only at the end has been queued */
	bool has_gaps;	/* some process has been without one of its events */
	uint32_t last_arming;
	size_t taps_after_sweep;
	struct weir_buffer taps;  /* struct weir_tap */
	struct weir_buffer links; /* int */
	unsigned function_count;  /* of the rules */
	bool links_returns;
	struct weir_buffer return_links;
	struct weir_buffer value_steps; /* struct weir_plan_step */
	struct {
		struct weir_buffer originals;
		struct weir_buffer mended;
		bool has_fixed_sites; /* among the originals */
	} copies;
	struct weir_sites sites;
	struct weir_uprobes *uprobes;
	struct weir_server *server;
};

#define weir_for_each_binding(binding, source)                     \
	for (struct weir_binding * (binding) = (source)->bindings; \
	     (binding) < (source)->bindings + (source)->settings.rule_count; (binding)++)

static inline unsigned weir_binding_rule(const struct weir_perf_source *source,
					 const struct weir_binding *binding)
{
	return binding - source->bindings;
}

/* `spec` is the binding's own, or a twin of that. All zeros for an event without a function. */
static inline const struct weir_function *weir_binding_function(const struct weir_binding *binding,
								const struct weir_spec *spec)
{
	return binding->role == WEIR_ROLE_OBJECT ? &spec->variable.function : &spec->function;
}

/* A thread, or with config->follow its whole process. */
struct weir_place {
	pid_t pid;
	pid_t tid;
	bool before_exec; /* events start with its next exec */
};

/* source.c: opens the events again in a process that has lost them in an exec. Needs the lock. */
struct weir_error *weir_perf_source_reopen(struct weir_perf_source *source,
					   const struct weir_place *place);

/* rules.c: fills in the bindings and the settings, and later the rules themselves. */
struct weir_error *weir_rules_arrange(struct weir_perf_source *source, struct weir_detail *detail);
void weir_rules_write(struct weir_perf_source *source);
/* Whether the end of a function's calls matters to its rule. */
bool weir_binding_follows_calls(const struct weir_perf_source *source,
				const struct weir_binding *binding);

/* paths.c */
/* Has the plain calls tested against set->paths in the kernel. Returns whether they fit there. */
bool weir_paths_make_filter(struct weir_perf_source *source);
void weir_paths_describe_calls(struct weir_perf_source *source);

/* programs.c */
struct weir_error *weir_programs_load(struct weir_perf_source *source);
struct weir_error *weir_programs_attach(struct weir_perf_source *source);
void weir_programs_detach(struct weir_perf_source *source);
void weir_programs_release(struct weir_perf_source *source);

/* taps.c */
struct weir_tapping {
	struct perf_event_attr attributes;
	const char *name;
	struct weir_tap tap;
	int overflow_program; /* for each perf event, or 0 */
	int shared_program;   /* once for the tracepoint or uprobe, or 0 */
	int first_program;    /* likewise, to run before that one */
	uint64_t cookie;
};

/* Without a place, it is opened on every CPU for all processes. */
struct weir_error *weir_taps_open(struct weir_perf_source *source, const struct weir_tapping *what,
				  const struct weir_place *place);
/* Closes those that are chosen, and with them all copies that were inherited. */
void weir_taps_close(struct weir_perf_source *source,
		     bool (*chooses)(const struct weir_tap *tap, const void *context),
		     const void *context);
/* Switches those of one rule on or off, or with WEIR_NO_RULE all. */
void weir_taps_switch(struct weir_perf_source *source, unsigned rule, bool on);
uint64_t weir_taps_count(const struct weir_perf_source *source, unsigned rule);
/* The calls of any function that have reached no rule. */
uint64_t weir_taps_count_missed_calls(const struct weir_perf_source *source);

struct weir_process_fd {
	pid_t pid;
	int fd;
};

/* Takes out of a list of those, and closes, the ones whose process has ended, or all. */
void weir_taps_close_ended(struct weir_buffer *list, bool all);
void weir_taps_release(struct weir_perf_source *source);

/* uprobes.c */
struct weir_error *weir_uprobes_create(struct weir_perf_source *source);
size_t weir_uprobes_most_probes(const struct weir_perf_source *source);
struct weir_error *weir_uprobes_open(struct weir_perf_source *source,
				     const struct weir_place *place);
struct weir_error *weir_uprobes_pin(struct weir_perf_source *source, pid_t pid);
/* Probes a return address, and tells the programs whether that has worked. */
void weir_uprobes_add_return(struct weir_perf_source *source, const struct weir_place *place,
			     const struct weir_return_site *site);
/* After the taps are closed. */
void weir_uprobes_destroy(struct weir_uprobes *uprobes);

/* copies.c. These need the lock. `name` may be NULL, and must last. */
void weir_copies_note_site(struct weir_perf_source *source, int file, uint64_t offset,
			   const char *name);
/* Returns whether the breakpoint that a thread has run into was a copy of a probe, and is gone. */
bool weir_copies_mend(struct weir_perf_source *source, pid_t tid, uint64_t address);
/* At the end: looks for the copies that no thread has run into yet, in the processes that live on.
 */
void weir_copies_mend_rest(struct weir_perf_source *source);
void weir_copies_release(struct weir_perf_source *source);

/* return_links.c */
struct weir_error *weir_return_links_add(struct weir_perf_source *source, pid_t pid, int file,
					 uint64_t offset);
void weir_return_links_release(struct weir_perf_source *source);

/* breakpoints.c */
enum weir_occasion {
	WEIR_AT_ATTACH, /* without config->follow, once for each thread */
	WEIR_AT_EXEC,
	WEIR_AT_LIBRARIES,
};

/* Arms those whose address is known by now. */
struct weir_error *weir_breakpoints_arm(struct weir_perf_source *source,
					const struct weir_place *place,
					enum weir_occasion occasion);
/* The function of the rule `maker` has returned `object`. */
struct weir_error *weir_breakpoints_arm_object(struct weir_perf_source *source,
					       const struct weir_place *place, unsigned maker,
					       uint64_t object);
/* Ends the watches on an object that is being freed. */
struct weir_error *weir_breakpoints_end_object(struct weir_perf_source *source,
					       const struct weir_place *place, uint64_t object);
/* Reads the values of a watch again, which has missed writes. */
void weir_breakpoints_refresh(struct weir_perf_source *source, unsigned rule);

/* sweep.c: closes the events that were opened for processes that have ended or have execed. */
void weir_sweep(struct weir_perf_source *source);
/* The same, once their number has doubled. */
void weir_sweep_if_due(struct weir_perf_source *source);

/* server.c: a thread that does what the programs request. */
struct weir_error *weir_server_create(struct weir_perf_source *source);
/* Returns once all requests so far have been served. */
void weir_server_catch_up(struct weir_server *server);
void weir_server_destroy(struct weir_server *server);

/* io_uring.c */
void weir_io_uring_name_operations(struct weir_perf_source *source);
/* Queues the operations that have not completed. The programs have stopped. */
void weir_io_uring_flush(struct weir_perf_source *source);

/* account.c: the records that describe events and their counts. */
void weir_account_announce(struct weir_perf_source *source);
void weir_account_losses(struct weir_perf_source *source);
/* Tells of signals that were not sent, or not at once, and of probes that could not work. */
void weir_account_gaps(struct weir_perf_source *source);
void weir_account_add_rows(struct weir_perf_source *source, struct weir_buffer *ledger,
			   bool lossless);

/* Once they are loaded. Only programs.c includes the skeleton, which is large. */
#define WEIR_MAP_FD(source, name) bpf_object__find_map_fd_by_name((source)->object, #name)
#define WEIR_PROGRAM_FD(source, name) \
	bpf_program__fd(bpf_object__find_program_by_name((source)->object, #name))
