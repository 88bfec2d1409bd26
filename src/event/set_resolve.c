/* Readies a set for one target: looks up its names, numbers its events and ties gates to them. */
#include <errno.h>
#include <fnmatch.h>
#include <signal.h>

#include "event/set.h"

#define IRQ_WORK_EVENTS "irq_vectors:irq_work_"

static struct weir_error *guard_by_name(struct weir_event_set *set, unsigned gate, const char *name)
{
	bool all_syscalls = !name || strcmp(name, "syscall") == 0;
	bool found = all_syscalls;

	set->syscall_guards |= all_syscalls << gate;
	weir_for_each_spec(spec, set) {
		if (spec->role == WEIR_ROLE_OUTPUT &&
		    (!name || strcmp(name, spec->name) == 0 || fnmatch(name, spec->name, 0) == 0 ||
		     (all_syscalls && weir_spec_comes_from(spec, WEIR_ORIGIN_SYSCALLS)))) {
			spec->guards |= 1U << gate;
			found = true;
		}
	}
	return found ? NULL
		     : weir_error_create("--guard=%s names none of the events of this run", name);
}

static struct weir_error *resolve_gates(struct weir_event_set *set)
{
	unsigned raised = 0;

	set->syscall_guards = 0;
	weir_for_each_spec(spec, set) {
		spec->guards = spec->chosen_guards;
		if (spec->role == WEIR_ROLE_INSIDE || spec->role == WEIR_ROLE_FROM)
			raised |= 1U << spec->gate;
	}
	for (unsigned gate = 0; gate < set->gate_count; gate++) {
		const struct weir_buffer *guarded = &set->gates[gate].guarded;

		if (!(raised & 1U << gate) && !set->gates[gate].manual)
			return weir_error_create("--to=%s has no --from to open its gate",
						 set->gates[gate].name);
		if (!guarded->size && !set->gates[gate].selective)
			WEIR_TRY(guard_by_name(set, gate, NULL));
		weir_for_each_item(char *, name, guarded)
			WEIR_TRY(guard_by_name(set, gate, *name));
	}
	return NULL;
}

static struct weir_error *open_programs(struct weir_event_set *set,
					const struct weir_event_target *target)
{
	struct weir_program *program;

	for (size_t index = 0; index < target->id_count + !!target->command; index++) {
		if (!weir_buffer_reserve(&set->programs, sizeof(program)))
			return weir_error_no_memory();
		struct weir_error *error =
			index < target->id_count
				? weir_program_of_process(target->ids[index], &program)
				: weir_program_of_command(target->command, &program);

		/* The attach tells of one that has ended. */
		if (error && index < target->id_count && kill(target->ids[index], 0) &&
		    errno == ESRCH &&
		    (set->programs.size || index + 1 < target->id_count + !!target->command)) {
			weir_error_destroy(error);
			continue;
		}
		WEIR_TRY(error);
		weir_buffer_append(&set->programs, &program, sizeof(program));
		weir_program_download_debug_files(program, set->tell_of_download);
	}
	return NULL;
}

/* In an empty scope, a file that an event names stands for the program. */
static struct weir_error *open_named_file(struct weir_event_set *set,
					  const struct weir_spec *asking)
{
	weir_for_each_spec(spec, set) {
		size_t length = weir_spec_needs_program(spec) ? strcspn(spec->subject, ":") : 0;

		if (!length || !spec->subject[length] || !memchr(spec->subject, '/', length))
			continue;
		WEIR_AUTO_FREE char *path = strndup(spec->subject, length);
		const struct weir_launch launch = { path, environ, .is_not_run = true };

		if (!path)
			return weir_error_no_memory();
		if (!access(path, F_OK))
			return open_programs(set, &(struct weir_event_target){ &launch });
	}
	return weir_error_create(
		"%s needs a program to look that name up in, and the scope is empty; name the file, as in call:/usr/bin/server:main",
		asking->name);
}

static struct weir_error *prepare_names(struct weir_event_set *set,
					const struct weir_event_target *target)
{
	bool has_pattern = false;

	weir_for_each_spec(spec, set) {
		if (!weir_spec_needs_program(spec))
			continue;
		if (!set->programs.size)
			WEIR_TRY(target->command || target->id_count ? open_programs(set, target)
								     : open_named_file(set, spec));
		has_pattern |= weir_spec_is_pattern(spec);
	}
	return has_pattern ? weir_event_set_expand(set) : NULL;
}

static struct weir_error *resolve_spec(struct weir_event_set *set, struct weir_spec *spec)
{
	WEIR_TRY(weir_spec_resolve(spec, set));
	if (set->fast_returns && spec->function.module &&
	    weir_module_is_go(weir_program_module(spec->program, 0)))
		return weir_error_create(
			"--fast-returns would crash a Go program, which reads its return addresses; leave it out");
	weir_for_each_spec(other, set) {
		if (spec->condition_start && other != spec && other->role == spec->role &&
		    !strcmp(other->name, spec->name))
			spec->label = spec->text;
	}
	bool is_output = spec->role == WEIR_ROLE_OUTPUT;
	spec->number =
		is_output && weir_spec_comes_from(spec, WEIR_ORIGIN_SYSCALLS) && !set->counts_only
			? WEIR_EVENT_SYSCALL
			: set->event_count++;
	if (is_output) {
		spec->signal = spec->signal ?: set->signal;
		spec->limit = spec->limit ?: set->limit;
	}
	return NULL;
}

static struct weir_error *check_signal(const struct weir_event_set *set,
				       const struct weir_spec *spec)
{
	if (spec->role == WEIR_ROLE_OUTPUT && (spec->signal || set->signal) &&
	    !strncmp(spec->name, IRQ_WORK_EVENTS, strlen(IRQ_WORK_EVENTS)))
		return weir_error_create(
			"%s cannot send a signal: the kernel sends it through that interrupt, which would never end",
			spec->name);
	return NULL;
}

struct weir_error *weir_event_set_resolve(struct weir_event_set *set,
					  const struct weir_event_target *target)
{
	size_t breakpoints = 0;

	/* From an attempt with another target. */
	weir_event_set_forget(set);
	if (set->everywhere && set->signal)
		return weir_error_create(
			"--signal cannot be used with -a: it would reach every process");
	WEIR_TRY(prepare_names(set, target));
	set->event_count = WEIR_EVENT_SYSCALL + 1;
	weir_for_each_spec(spec, set) {
		WEIR_TRY(check_signal(set, spec));
		if (set->everywhere && weir_spec_is_breakpoint(spec))
			return weir_error_create(
				"%s needs a debug register in each thread, so it cannot go with --all",
				spec->name);
		WEIR_TRY(resolve_spec(set, spec));
		breakpoints += weir_spec_debug_registers(spec);
		if (breakpoints > WEIR_MAX_BREAKPOINTS)
			return weir_error_create(
				"%s is one too many: the hardware has room for %d watchpoints and breakpoints%s",
				spec->name, WEIR_MAX_BREAKPOINTS,
				spec->function.needs_debug_register
					? ", and no probe can see the start of that function"
				: weir_spec_debug_registers(spec) > 1
					? ", and each jump to the function's start takes one; use entry:"
					: "");
	}
	if (!weir_event_set_count_outputs(set) && (set->signal || set->limit))
		return weir_error_create(
			"--%s applies to added events, and there is none; add one with --event",
			set->signal ? "signal" : "limit");
	return resolve_gates(set);
}
