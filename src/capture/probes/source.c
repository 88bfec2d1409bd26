/* The hooks of capture/source.h, for perf events, function probes and rules on syscalls. */
#include <bpf/bpf.h>
#include <errno.h>

#include "base/clock.h"
#include "base/thread.h"
#include "capture/loading/kernel.h"
#include "capture/loading/preemption.h"
#include "capture/loading/version.h"
#include "capture/probes/sites.h"
#include "capture/process/proc.h"

static struct weir_perf_source *source_of(struct weir_event_source *hooks)
{
	return WEIR_CONTAINER_OF(hooks, struct weir_perf_source, hooks);
}

static struct weir_error *open_meter(struct weir_perf_source *source, unsigned meter)
{
	const struct weir_spec *spec = source->bindings[source->settings.meter_rules[meter]].spec;
	struct weir_tapping what = { spec->attributes,
				     spec->name,
				     { .rule = source->settings.meter_rules[meter] } };

	what.attributes.freq = false;
	what.attributes.sample_period = 0;
	/* A counter that took turns with others would miss what happens meanwhile. */
	what.attributes.pinned = true;
	WEIR_TRY(weir_taps_open(source, &what, NULL));
	weir_for_each_item(struct weir_tap, tap, &source->taps) {
		uint32_t index = meter * source->settings.cpu_count + tap->slot;

		if (tap->rule == what.tap.rule &&
		    bpf_map_update_elem(WEIR_MAP_FD(source, meters), &index, &tap->fd, BPF_ANY))
			return weir_error_from_errno(errno, "cannot read %s from BPF", spec->name);
	}
	return NULL;
}

static struct weir_error *check_copying(const struct weir_perf_source *source)
{
	struct utsname system;

	uname(&system);
	if (!(source->settings.stack_limit || source->settings.goroutines) ||
	    !weir_version_locks_to_copy(&system))
		return NULL;
	weir_for_each_spec(spec, source->set) {
		bool is_sample = weir_spec_comes_from(spec, WEIR_ORIGIN_COUNTER);

		if (is_sample ? !spec->attributes.exclude_kernel
			      : weir_spec_comes_from(spec, WEIR_ORIGIN_TRACEPOINT))
			return weir_error_create(
				"this kernel can deadlock when %s reads a stack; %sinstall Linux 6.1.36, 6.3.10 or later",
				spec->name, is_sample ? "add :u to the event, or " : "");
	}
	return NULL;
}

static struct weir_error *load(struct weir_event_source *hooks, struct weir_kernel *kernel,
			       struct weir_queue *queue)
{
	struct weir_perf_source *source = source_of(hooks);

	source->kernel = kernel;
	source->queue = queue;
	WEIR_TRY(check_copying(source));
	WEIR_TRY(weir_sites_collect(source));
	WEIR_TRY(weir_uprobes_create(source));
	return weir_programs_load(source);
}

static struct weir_error *attach(struct weir_event_source *hooks)
{
	struct weir_perf_source *source = source_of(hooks);

	WEIR_TRY(weir_programs_attach(source));
	for (unsigned meter = 0; meter < source->settings.meter_count; meter++) {
		if (!(source->settings.clock_meters >> meter & 1))
			WEIR_TRY(open_meter(source, meter));
	}
	WEIR_TRY(weir_server_create(source));
	weir_account_announce(source);
	return NULL;
}

static void detach(struct weir_event_source *hooks)
{
	weir_programs_detach(source_of(hooks));
}

/* A counter or a tracepoint. */
static struct weir_error *open_counted(struct weir_perf_source *source,
				       const struct weir_binding *binding,
				       const struct weir_place *place)
{
	unsigned rule = weir_binding_rule(source, binding);
	struct weir_tapping what = {
		binding->spec->attributes, binding->spec->name, { .rule = rule }, .cookie = rule
	};
	bool opened = false;

	weir_for_each_item(struct weir_tap, tap, &source->taps)
		opened |= tap->rule == rule;
	what.attributes.sig_data = rule;
	if (binding->kind->origin == WEIR_ORIGIN_COUNTER)
		what.overflow_program = WEIR_PROGRAM_FD(source, on_sample);
	else if (!opened)
		what.shared_program = WEIR_PROGRAM_FD(source, on_tracepoint);
	return weir_taps_open(source, &what, place);
}

static struct weir_error *open_meter_tick(struct weir_perf_source *source,
					  const struct weir_place *place)
{
	const struct weir_tapping what = {
		.attributes = { .type = PERF_TYPE_SOFTWARE,
				.config = PERF_COUNT_SW_CPU_CLOCK,
				.sample_period = WEIR_MILLISECOND },
		.name = "cpu-clock",
		.tap.rule = WEIR_NO_RULE,
		.overflow_program = WEIR_PROGRAM_FD(source, on_meter_tick),
	};

	return weir_taps_open(source, &what, place);
}

/* Without a place, for a whole scope. Only a cgroup's uprobes are then left for each process. */
static struct weir_error *open_events(struct weir_perf_source *source,
				      const struct weir_place *place)
{
	if (source->config->journal)
		weir_journal_expect_follow_again(source->config->journal);
	/* Gates first, so that what they guard finds them working. */
	if (source->uprobes && (place || source->set->everywhere))
		WEIR_TRY(weir_uprobes_open(source, place));
	if (place && source->config->scope)
		return NULL;
	weir_for_each_binding(binding, source) {
		if (binding->leads && !binding->fixed && !binding->metered &&
		    binding->kind->is_perf_event)
			WEIR_TRY(open_counted(source, binding, place));
	}
	if (source->settings.meter_count && source->settings.process_gates)
		WEIR_TRY(open_meter_tick(source, place));
	return NULL;
}

struct weir_error *weir_perf_source_reopen(struct weir_perf_source *source,
					   const struct weir_place *place)
{
	WEIR_AUTO_BUFFER struct weir_buffer content = { 0 };

	/* Reading that file takes the permission to trace. */
	if (!weir_proc_read(place->pid, "auxv", &content))
		return weir_proc_state(place->pid) == '?' || weir_proc_is_zombie(place->pid)
			       ? NULL
			       : weir_error_create(
					 "its exec has given it privileges, so its events and stacks end here; run weir as root");
	if (source->config->journal)
		weir_journal_follow_again(source->config->journal, place->pid, weir_now());
	WEIR_TRY(open_events(source, place));
	return !source->kernel->settings->way
		       ? weir_error_create(
				 "its exec has given it privileges, so the kernel switched its events off for a moment")
		       : NULL;
}

static struct weir_error *open_target(struct weir_event_source *hooks, pid_t target,
				      bool is_command)
{
	struct weir_perf_source *source = source_of(hooks);
	const struct weir_place place = { weir_proc_number(target, "status", "Tgid"), target,
					  is_command };

	WEIR_HOLD(&source->lock);
	WEIR_TRY(open_events(source, &place));
	return is_command ? NULL : weir_breakpoints_arm(source, &place, WEIR_AT_ATTACH);
}

static struct weir_error *open_scope(struct weir_event_source *hooks)
{
	struct weir_perf_source *source = source_of(hooks);

	WEIR_HOLD(&source->lock);
	source->cgroup_fd =
		source->set->everywhere ? -1 : weir_scope_open(source->config->scope, true);
	struct weir_error *error = open_events(source, NULL);

	weir_cleanup_close(&source->cgroup_fd);
	return error;
}

static void stopped(struct weir_event_source *hooks)
{
	weir_server_catch_up(source_of(hooks)->server);
}

static bool mends_trap(struct weir_event_source *hooks, pid_t tid, uint64_t address)
{
	struct weir_perf_source *source = source_of(hooks);

	WEIR_HOLD(&source->lock);
	return source->uprobes && weir_copies_mend(source, tid, address);
}

static bool admits_call(struct weir_event_source *hooks, pid_t pid, pid_t tid,
			struct weir_call_id call)
{
	const struct weir_perf_source *source = source_of(hooks);
	const struct weir_event_set *set = source->set;
	unsigned closed = 0;

	for (unsigned gate = 0; gate < set->gate_count; gate++) {
		uint32_t key = weir_open_gate_key(set->gates[gate].per_process ? pid : tid, gate);
		uint32_t value;

		closed |= (bpf_map_lookup_elem(WEIR_MAP_FD(source, open_gates), &key, &value) != 0)
			  << gate;
	}
	weir_for_each_spec(spec, set) {
		if (weir_call_set_has(&spec->calls, call.abi, call.number) &&
		    !(spec->guards & closed))
			return true;
	}
	return weir_call_set_has(&source->plain_calls, call.abi, call.number) &&
	       !(set->syscall_guards & closed);
}

/* A timer or a debug register past its limit would only slow the program down. */
static void switch_off_spent(struct weir_perf_source *source)
{
	weir_for_each_binding(binding, source) {
		unsigned rule = weir_binding_rule(source, binding);

		if ((binding->kind->origin != WEIR_ORIGIN_COUNTER &&
		     !binding->kind->takes_debug_register) ||
		    !binding->spec->limit || binding->off ||
		    __atomic_load_n(&source->rules[rule].remaining, __ATOMIC_RELAXED) > 0)
			continue;
		weir_taps_switch(source, rule, false);
		binding->off = true;
	}
}

static void poll_events(struct weir_event_source *hooks)
{
	struct weir_perf_source *source = source_of(hooks);

	/* The server may be busy for milliseconds, and this can wait for the next round. */
	if (source->closed ? pthread_mutex_lock(&source->lock)
			   : pthread_mutex_trylock(&source->lock))
		return;
	if (source->closed && !source->concluded) {
		source->concluded = true;
		weir_io_uring_flush(source);
		weir_account_gaps(source);
	}
	switch_off_spent(source);
	weir_account_losses(source);
	pthread_mutex_unlock(&source->lock);
}

static void close_events(struct weir_event_source *hooks)
{
	struct weir_perf_source *source = source_of(hooks);

	WEIR_HOLD(&source->lock);
	if (!source->closed)
		weir_taps_switch(source, WEIR_NO_RULE, false);
	source->closed = true;
}

static void account(struct weir_event_source *hooks, struct weir_buffer *ledger, bool lossless)
{
	weir_account_add_rows(source_of(hooks), ledger, lossless);
}

static bool has_starved(struct weir_event_source *hooks)
{
	return source_of(hooks)->board->starved;
}

static uint64_t count_skips(struct weir_event_source *hooks)
{
	return weir_preemption_count_skips(source_of(hooks)->object);
}

struct weir_error *weir_perf_source_create(struct weir_event_set *set,
					   const struct weir_capture_config *config,
					   struct weir_detail *detail,
					   struct weir_perf_source **source)
{
	WEIR_CLEANUP(weir_perf_source_destroy_at)
	struct weir_perf_source *made = malloc(sizeof(*made));

	if (!made)
		return weir_error_no_memory();
	*made = (struct weir_perf_source){
		.hooks = { .load = load,
			   .attach = attach,
			   .detach = detach,
			   .open = open_target,
			   .open_scope = open_scope,
			   .stopped = stopped,
			   .mends_trap = mends_trap,
			   .poll = poll_events,
			   .close = close_events,
			   .account = account,
			   .has_starved = has_starved,
			   .count_skips = count_skips },
		.set = set,
		.config = config,
		.cgroup_fd = -1,
		.lock = PTHREAD_MUTEX_INITIALIZER,
	};
	WEIR_TRY(weir_rules_arrange(made, detail));
	if (made->settings.publishes_gates)
		made->hooks.admits_call = admits_call;
	made->hooks.arms = made->settings.breakpoints || made->function_count;
	weir_for_each_spec(spec, set) {
		bool can_wait = weir_spec_traits(spec)->can_wait;

		made->hooks.can_wait |= can_wait;
		made->hooks.probes_processes |=
			can_wait && !weir_spec_comes_from(spec, WEIR_ORIGIN_SYSCALLS);
	}
	*source = made->settings.rule_count ? WEIR_TAKE(made) : NULL;
	return NULL;
}

void weir_perf_source_destroy(struct weir_perf_source *source)
{
	if (!source)
		return;
	weir_server_destroy(source->server);
	if (source->uprobes)
		weir_copies_mend_rest(source);
	weir_return_links_release(source);
	weir_taps_release(source);
	weir_uprobes_destroy(source->uprobes);
	weir_programs_release(source);
	weir_copies_release(source);
	weir_sites_release(&source->sites);
	weir_for_each_binding(binding, source)
		weir_buffer_release(&binding->needed);
	weir_buffer_release(&source->value_steps);
	free(source->bindings);
	free(source);
}

struct weir_event_source *weir_perf_source_hooks(struct weir_perf_source *source)
{
	return &source->hooks;
}
