#include "capture/capture.h"

#include <sched.h>

#include "capture/accounts.h"
#include "capture/loading/loader.h"
#include "capture/loading/warm_up.h"
#include "capture/opening.h"
#include "capture/stream/pace.h"
#include "capture/supervisor/supervisor.h"
#include "record/builder.h"

enum {
	SLICE = 256, /* records, which take some tens of microseconds */
};

/* In order. Each of the last few lasts one round. */
enum phase {
	OPENING,
	RUNNING,
	DRAINING,   /* the producers have stopped */
	CONCLUDING, /* what can be said only then is in the queue */
	ENDED,
};

struct weir_capture {
	struct weir_merge merge;
	struct weir_completion completion;
	struct weir_deferral deferral;
	struct weir_parts parts;
	struct weir_supervision supervision;
	struct weir_error *fallback;
	struct weir_capture_config fallback_config; /* shares all that the original points to */
	struct weir_queue queue;
	struct weir_warm_up warm_up;
	struct weir_catchers *catchers;
	struct weir_supervisor *supervisor;
	struct weir_pace pace;
	struct weir_accounts accounts;
	atomic_bool stop_wanted;
	enum phase phase;
	bool in_round;
	bool round_due; /* whatever the descriptor says */
	struct weir_buffer record;
	struct weir_tick tick;
};

static bool selects_any_call(const struct weir_detail *detail)
{
	const struct weir_call_set none = {};

	return memcmp(&detail->selected, &none, sizeof(none)) != 0;
}

/* Without other events, the run is for its signals and exits. */
static bool stops_threads(const struct weir_parts *parts)
{
	const struct weir_event_source *source = parts->config->source;

	if (parts->config->drop)
		return source && source->arms;
	return parts->calls || !source || source->can_wait;
}

static enum weir_way choose_way(struct weir_capture *capture, const struct weir_target *target)
{
	const struct weir_capture_config *config = capture->parts.config;

	if (weir_config_wants_ptrace(config))
		return WEIR_WAY_HELD;
	if (!stops_threads(&capture->parts))
		return WEIR_WAY_NONE;
	/* weir doctor gives the reason. */
	if (!config->holds_tree)
		weir_error_destroy(weir_catchers_create(target, &capture->catchers));
	return capture->catchers ? WEIR_WAY_CATCHERS : WEIR_WAY_HELD;
}

static struct weir_error *load_kernel(struct weir_capture *capture,
				      const struct weir_target *target)
{
	struct weir_parts *parts = &capture->parts;

	WEIR_TRY(weir_loader_check());
	struct weir_kernel_needs needs = {
		.syscalls = parts->calls == WEIR_CALLS_FROM_BPF,
		.running_threads = parts->config->scope || weir_target_is_running(target),
		.way = choose_way(capture, target),
	};
	WEIR_CLEANUP(weir_kernel_destroy_at) struct weir_kernel *kernel = NULL;

	weir_warm_up_start(&capture->warm_up, parts->config->journal || parts->config->source);
	if (capture->catchers)
		needs.maps = weir_catchers_maps(capture->catchers);
	WEIR_TRY(weir_kernel_create(parts->config, &needs, &kernel));
	/* Without other events, a failure here can still fall back to ptrace. */
	if (!parts->config->source)
		WEIR_TRY(weir_kernel_attach(kernel, parts->config->verbose_loading));
	parts->kernel = WEIR_TAKE(kernel);
	parts->way = needs.way;
	return NULL;
}

/* Returns what the run needs BPF for, or NULL if ptrace can do all of it. */
static const char *need_for_bpf(const struct weir_capture_config *config)
{
	if (config->scope)
		return "cannot trace a cgroup or the whole machine";
	if (config->waits)
		return "cannot use --waits";
	if (config->source)
		return "cannot capture events other than syscalls";
	if (config->drop && !config->drop_is_optional)
		return "cannot use --overflow=drop";
	if (config->backend == WEIR_BACKEND_BPF)
		return "cannot use --backend=bpf (--backend=ptrace works)";
	return NULL;
}

/* The programs of both halves are verified at the same time. */
static struct weir_error *load_events(struct weir_capture *capture)
{
	const struct weir_capture_config *config = capture->parts.config;

	WEIR_TRY(config->source->load(config->source, capture->parts.kernel, &capture->queue));
	struct weir_error *error =
		weir_kernel_attach(capture->parts.kernel, config->verbose_loading);

	return error ? weir_error_wrap(error, "%s", need_for_bpf(config))
		     : config->source->attach(config->source);
}

static struct weir_error *choose_back_end(struct weir_capture *capture,
					  const struct weir_target *target)
{
	const struct weir_capture_config *config = capture->parts.config;
	bool calls = selects_any_call(config->detail) ||
		     (config->source && config->source->needs_syscalls);
	bool by_ptrace = weir_config_wants_ptrace(config);

	if (config->tampering.size && config->backend == WEIR_BACKEND_BPF)
		return weir_error_create(
			"injection, -e namespace and --decode-fds=eventfd,signalfd need the ptrace back end; leave out --backend=bpf");
	if (by_ptrace && config->scope)
		return weir_error_create(
			"a cgroup, a unit, a container and --all need the BPF back end, and so cannot be injected; -p PID --children works with ptrace");
	if (by_ptrace && config->waits)
		return weir_error_create("--waits needs the BPF back end");
	if (by_ptrace && config->drop)
		return weir_error_create(
			"--overflow=drop uses no ptrace, so it needs the BPF back end");
	if (by_ptrace && config->source && config->source->needs_syscalls)
		return weir_error_create(
			"syscalls with conditions, limits or signals, those that move gates and those that Go functions guard need the BPF back end, and so cannot be injected");
	if (calls)
		capture->parts.calls = by_ptrace ? WEIR_CALLS_FROM_PTRACE : WEIR_CALLS_FROM_BPF;
	if (by_ptrace && !config->source)
		return NULL;
	struct weir_error *error = load_kernel(capture, target);

	if (!error)
		return NULL;
	if (need_for_bpf(config))
		return weir_error_wrap(error, "%s", need_for_bpf(config));
	capture->fallback = error;
	capture->fallback_config = *config;
	capture->fallback_config.drop = false;
	capture->parts.config = &capture->fallback_config;
	weir_catchers_destroy(WEIR_TAKE(capture->catchers));
	if (calls)
		capture->parts.calls = WEIR_CALLS_FROM_PTRACE;
	return NULL;
}

static void read_from_kernel(struct weir_capture *capture)
{
	const struct weir_kernel *kernel = capture->parts.kernel;

	for (size_t i = 0; i < kernel->settings->ring_count; i++)
		weir_merge_add_ring(&capture->merge, weir_kernel_ring(kernel, i));
	weir_merge_add_ring(&capture->merge, kernel->spill);
	capture->completion.control = kernel->control;
	capture->completion.marks = kernel->marks;
}

static struct weir_error *start(struct weir_capture *capture, const struct weir_target *target)
{
	const struct weir_capture_config *config = capture->parts.config;

	WEIR_TRY(weir_queue_init(&capture->queue));
	/* Ticks apply the journal, and an idle reader makes none. */
	if (config->journal)
		weir_journal_set_bell(config->journal, capture->queue.wake_fd);
	WEIR_TRY(choose_back_end(capture, target));
	config = capture->parts.config;
	if (capture->parts.kernel)
		read_from_kernel(capture);
	WEIR_TRY(weir_pace_init(&capture->pace, &capture->queue, capture->completion.control,
				capture->parts.kernel ? capture->parts.kernel->wake_fd : -1));
	if (capture->parts.calls != WEIR_CALLS_FROM_NOWHERE)
		weir_opening_queue_syscall_event(&capture->queue, config);
	if (config->source)
		WEIR_TRY(load_events(capture));
	weir_warm_up_finish(&capture->warm_up);
	if (capture->parts.kernel)
		weir_kernel_end_loading(capture->parts.kernel);
	/* Times count from here, so that they leave out the loading. */
	weir_opening_build_run(&capture->record, config, capture->parts.calls, target);
	if (capture->record.failed)
		return weir_error_no_memory();
	WEIR_TRY(weir_supervisor_create(&capture->parts, capture->catchers, target,
					&capture->supervisor));
	weir_builder_record(&capture->record)->pid = capture->supervision.first_target;
	return NULL;
}

struct weir_error *weir_capture_create(const struct weir_capture_config *config,
				       const struct weir_target *target,
				       struct weir_capture **created)
{
	WEIR_CLEANUP(weir_capture_destroy_at)
	struct weir_capture *capture = calloc(1, sizeof(*capture));

	if (!capture)
		return weir_error_no_memory();
	capture->parts = (struct weir_parts){
		config,
		.way = WEIR_WAY_HELD,
		.queue = &capture->queue,
		.shown = &capture->supervision,
	};
	capture->accounts = (struct weir_accounts){ &capture->parts, &capture->deferral };
	capture->deferral.completion = &capture->completion;
	capture->pace.fd = capture->pace.timer_fd = -1;
	capture->merge.queue = &capture->queue;
	capture->completion.hides_strangers = config->scope;
	capture->completion.names_pids = config->detail->processes;
	capture->completion.merge = &capture->merge;
	capture->completion.collector.walker = config->walker;
	WEIR_TRY(start(capture, target));
	*created = WEIR_TAKE(capture);
	return NULL;
}

void weir_capture_destroy(struct weir_capture *capture)
{
	if (!capture)
		return;
	if (capture->parts.config->source)
		capture->parts.config->source->close(capture->parts.config->source);
	weir_supervisor_destroy(capture->supervisor);
	/* Or a program could stop a process for a request that nobody serves any more. */
	if (capture->parts.kernel)
		weir_kernel_close(capture->parts.kernel);
	weir_catchers_destroy(capture->catchers);
	weir_deferral_release(&capture->deferral);
	weir_completion_release(&capture->completion);
	weir_merge_release(&capture->merge);
	weir_pace_release(&capture->pace);
	if (capture->parts.config->source)
		capture->parts.config->source->detach(capture->parts.config->source);
	weir_kernel_destroy(capture->parts.kernel);
	weir_warm_up_release(&capture->warm_up);
	weir_queue_release(&capture->queue);
	weir_buffer_release(&capture->record);
	weir_error_destroy(capture->fallback);
	free(capture);
}

static bool producers_are_done(const struct weir_capture *capture)
{
	if (!capture->supervision.done)
		return false;
	return !capture->parts.kernel || capture->stop_wanted ||
	       capture->parts.kernel->control->closed ||
	       capture->parts.kernel->control->live_threads <= 0;
}

static struct weir_error *start_round(struct weir_capture *capture)
{
	struct weir_event_source *source = capture->parts.config->source;

	weir_pace_clear(&capture->pace);
	if (capture->phase == RUNNING && producers_are_done(capture)) {
		capture->phase = DRAINING;
		if (source)
			source->close(source);
		if (capture->parts.kernel)
			weir_kernel_close(capture->parts.kernel);
	}
	if (source)
		source->poll(source);
	weir_accounts_report_losses(&capture->accounts);
	capture->in_round = true;
	return weir_merge_start_round(&capture->merge);
}

/* After an exec by a thread that is not traced, no probe sees the command end. Its parent does. */
static void end_threads(struct weir_capture *capture)
{
	const struct weir_capture_config *config = capture->parts.config;
	const struct weir_supervision *end = &capture->supervision;
	bool has_ended = end->command_ended && !config->follow && !config->scope;

	weir_completion_end_all(&capture->completion, &capture->queue,
				has_ended ? end->first_target : 0, end->command_status);
}

/* Returns the record that closes the round, if there is one. */
static const struct weir_record *end_round(struct weir_capture *capture)
{
	struct weir_merge *merge = &capture->merge;

	capture->in_round = false;
	weir_completion_end_round(&capture->completion);
	weir_merge_end_round(merge);
	size_t fullest = weir_merge_fullest(merge);

	weir_supervisor_note_drained(capture->supervisor, merge->time);
	/* A ring wakes the reader only as it passes the level. */
	capture->round_due =
		capture->phase != RUNNING || producers_are_done(capture) ||
		(capture->parts.kernel && fullest >= capture->parts.kernel->settings->wake_level);
	if (capture->phase == DRAINING) {
		capture->phase = CONCLUDING;
		end_threads(capture);
		weir_accounts_report_gaps(&capture->accounts);
		weir_deferral_flush(&capture->deferral, merge->time);
		return weir_deferral_next(&capture->deferral);
	}
	if (capture->phase == CONCLUDING) {
		capture->phase = ENDED;
		weir_accounts_build_ledger(&capture->accounts, &capture->record, merge->time);
		return weir_builder_record(&capture->record);
	}
	enum weir_beat beat =
		weir_pace_note_round(&capture->pace, merge->time, merge->entries.size);

	capture->tick = (struct weir_tick){
		WEIR_RECORD_HEADER(WEIR_RECORD_TICK, struct weir_tick, merge->time),
		.idle = beat == WEIR_BEAT_LAST_TICK,
	};
	if (beat == WEIR_BEAT_NONE)
		return NULL;
	return weir_deferral_pass(&capture->deferral, &capture->tick.header)
		       ?: weir_deferral_next(&capture->deferral);
}

/* Each time that the caller has been told to poll, it gets at least one round. */
static struct weir_error *next_between_rounds(struct weir_capture *capture,
					      const struct weir_record **record)
{
	if (capture->phase == OPENING) {
		capture->phase = RUNNING;
		capture->round_due = true;
		*record = weir_builder_record(&capture->record);
		return NULL;
	}
	while (capture->phase != ENDED) {
		if (capture->in_round && (*record = end_round(capture)))
			return NULL;
		if (capture->phase == ENDED)
			return weir_error_no_memory();
		if (!capture->round_due) {
			capture->round_due = true;
			return NULL;
		}
		WEIR_TRY(start_round(capture));
		if (weir_merge_start_slice(&capture->merge, SLICE))
			return weir_capture_next(capture, record);
	}
	return NULL;
}

/* A thread that waits for this CPU should not wait for a whole round, unless the rings are filling.
 */
static bool start_next_slice(struct weir_capture *capture)
{
	const struct weir_kernel *kernel = capture->parts.kernel;

	if (!weir_merge_start_slice(&capture->merge, SLICE))
		return false;
	/* Threads park at a half. */
	if (kernel && weir_merge_fullest(&capture->merge) < kernel->settings->ring_size / 8UL * 3)
		sched_yield();
	return true;
}

struct weir_error *weir_capture_next(struct weir_capture *capture,
				     const struct weir_record **record)
{
	struct weir_deferral *deferral = &capture->deferral;

	do {
		if (__builtin_expect(deferral->ready.size | deferral->ready.failed, 0)) {
			*record = weir_deferral_next(deferral);
			if (*record || deferral->ready.failed)
				return *record ? NULL : weir_error_no_memory();
		}
		*record = weir_merge_next(&capture->merge);
		if (!*record && start_next_slice(capture))
			continue;
		if (!*record)
			return next_between_rounds(capture, record);
		*record = weir_completion_pass(&capture->completion, *record);
		if (!*record)
			return weir_error_no_memory();
		if (__builtin_expect(weir_deferral_wants(deferral, *record), 0))
			*record = weir_deferral_pass(deferral, *record);
	} while (!*record);
	return NULL;
}

int weir_capture_fd(const struct weir_capture *capture)
{
	return capture->pace.fd;
}

void weir_capture_stop(struct weir_capture *capture)
{
	capture->stop_wanted = true;
	weir_supervisor_stop(capture->supervisor);
	weir_queue_wake(&capture->queue);
}

const struct weir_supervision *weir_capture_supervision(const struct weir_capture *capture)
{
	return &capture->supervision;
}

const struct weir_error *weir_capture_fallback(const struct weir_capture *capture)
{
	return capture->fallback;
}
