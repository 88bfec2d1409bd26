/* Loads the programs of events, which share the rings and the threads of the kernel half. */
#include <bpf/libbpf.h>
#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "capture/loading/kernel.h"
#include "capture/loading/loader.h"
#include "capture/loading/preemption.h"
#include "capture/probes/state.h"
#include "events.skel.h"
#include "record/stack.h"
#include "weir.skel.h"

/* The two objects use one map for their variables. */
#define LIES_ALIKE(name) \
	(offsetof(struct weir_bpf__bss, name) == offsetof(struct weir_event_bpf__bss, name))
_Static_assert(sizeof(struct weir_bpf__bss) == sizeof(struct weir_event_bpf__bss) &&
		       LIES_ALIKE(control) && LIES_ALIKE(doors) && LIES_ALIKE(plans),
	       "both BPF objects must define the same variables, in the same order");

static bool has_source(const struct weir_perf_source *source, enum weir_fixed_source fixed)
{
	return source->settings.first_rules[fixed] != WEIR_NO_RULE;
}

/* A bit for each origin that has a perf event with hits. */
static unsigned tapped_origins(const struct weir_perf_source *source)
{
	unsigned origins = 0;

	weir_for_each_binding(binding, source)
		origins |= (!binding->fixed && !binding->metered) << binding->kind->origin;
	return origins;
}

static void choose_programs(struct weir_perf_source *source)
{
	unsigned origins = tapped_origins(source);
	const struct weir_event_settings *settings = &source->settings;
	const __typeof__(source->programs->progs) *all = &source->programs->progs;
	bool syscalls = source->hooks.needs_syscalls;
	bool io_uring = has_source(source, WEIR_FIXED_IO_URING);
	enum weir_way way = source->kernel->settings->way;
	bool parks_at_exits = way && !syscalls && !weir_kernel_probes_exits(source->kernel) &&
			      (origins & 1U << WEIR_ORIGIN_MEMORY || settings->pins ||
			       (origins & 1U << WEIR_ORIGIN_TRACEPOINT && !source->config->drop));
	bool preemptible = source->kernel->preemptible;
	const struct {
		struct bpf_program *program;
		bool needed;
	} choices[] = {
		{ all->on_sample, origins & 1U << WEIR_ORIGIN_COUNTER },
		{ all->on_tracepoint, origins & 1U << WEIR_ORIGIN_TRACEPOINT },
		{ all->on_probe, source->uprobes },
		{ all->prefault_at_probe, source->sites.prefaults.size },
		{ all->on_trap,
		  source->uprobes && source->kernel->settings->way == WEIR_WAY_CATCHERS },
		{ all->on_return, source->links_returns },
		{ all->on_breakpoint, settings->breakpoints },
		{ all->on_switch, has_source(source, WEIR_FIXED_SWITCH) },
		{ all->on_waking, has_source(source, WEIR_FIXED_WAKING) },
		{ all->on_wakeup, has_source(source, WEIR_FIXED_WAKEUP) },
		{ weir_loader_kernel_is_from(6, 4) ? all->on_submit : all->on_submit_sqe,
		  io_uring },
		{ all->on_submit_failed, io_uring },
		{ all->on_complete, io_uring },
		{ all->on_meter_switch, settings->meter_count },
		{ all->on_meter_tick, settings->meter_count && settings->process_gates },
		{ all->on_enter, syscalls && !preemptible },
		{ all->on_exit, syscalls && !preemptible },
		{ all->on_perf_enter, syscalls && preemptible },
		{ all->on_perf_exit, syscalls && preemptible },
		{ all->on_syscall_end, parks_at_exits && !preemptible },
		{ all->on_perf_syscall_end, parks_at_exits && preemptible },
		{ all->on_new_member, true },
		{ all->on_new_program, true },
		{ all->on_member_end, settings->frames || settings->breakpoints },
		{ all->on_member_freed, true },
	};
	struct bpf_program *program;

	bpf_object__for_each_program(program, source->programs->obj)
		bpf_program__set_autoload(program, false);
	for (size_t index = 0; index < WEIR_COUNT(choices); index++)
		bpf_program__set_autoload(choices[index].program, choices[index].needed);
	weir_preemption_choose_spares(source->programs->obj, preemptible);
}

static struct weir_error *share_maps(struct weir_perf_source *source)
{
	struct weir_event_bpf *programs = source->programs;
	struct bpf_map *map;

	bpf_object__for_each_map(map, programs->obj)
	{
		const struct bpf_map *shared =
			map == programs->maps.bss ? source->kernel->programs->maps.bss
			: bpf_map__is_internal(map)
				? NULL
				: bpf_object__find_map_by_name(source->kernel->object,
							       bpf_map__name(map));

		if (shared && !bpf_map__autocreate(shared))
			bpf_map__set_autocreate(map, false);
		else if (shared && bpf_map__reuse_fd(map, bpf_map__fd(shared)))
			return weir_error_from_errno(errno, "cannot share the BPF map %s",
						     bpf_map__name(map));
	}
	return NULL;
}

static void size_table(struct bpf_map *array, const struct weir_buffer *items)
{
	bpf_map__set_max_entries(array, items->size / bpf_map__value_size(array) ?: 1);
}

static void size_maps(struct weir_perf_source *source)
{
	const struct weir_event_settings *settings = &source->settings;
	const __typeof__(source->programs->maps) *maps = &source->programs->maps;
	uint32_t readings = WEIR_MAX(settings->meter_count * settings->cpu_count, 1);

	bpf_map__set_max_entries(maps->works, settings->work_count);
	bpf_map__set_max_entries(maps->path_slots, settings->work_count);
	bpf_map__set_autocreate(maps->path_slots, settings->paths);
	bpf_map__set_max_entries(maps->probes, weir_uprobes_most_probes(source));
	size_table(maps->function_entries, &source->sites.entries);
	size_table(maps->prefaults, &source->sites.prefaults);
	size_table(maps->value_steps, &source->value_steps);
	if (!settings->values)
		bpf_map__set_max_entries(maps->saved_memories, 1);
	bpf_map__set_max_entries(maps->rules, settings->rule_count);
	bpf_map__set_max_entries(maps->tallies, settings->rule_count * settings->cpu_count);
	bpf_map__set_max_entries(maps->meters, readings);
	bpf_map__set_max_entries(maps->readings, readings);
	if (!settings->frames) {
		bpf_map__set_max_entries(maps->frames, 1);
		bpf_map__set_max_entries(maps->return_sites, 1);
	}
	if (!has_source(source, WEIR_FIXED_IO_URING)) {
		bpf_map__set_max_entries(maps->operations, 1);
		bpf_map__set_max_entries(maps->repeaters, 1);
	}
	if (!settings->publishes_gates)
		bpf_map__set_max_entries(maps->open_gates, 1);
	if (!settings->breakpoints) {
		bpf_map__set_max_entries(maps->watched, 1);
		bpf_map__set_max_entries(maps->shared_values, 1);
	}
}

static size_t size_of(const struct bpf_map *array)
{
	return (size_t)bpf_map__max_entries(array) * bpf_map__value_size(array);
}

static void *map_array(const struct bpf_map *array)
{
	void *items = mmap(NULL, size_of(array), PROT_READ | PROT_WRITE, MAP_SHARED,
			   bpf_map__fd(array), 0);

	return items == MAP_FAILED ? NULL : items;
}

static struct weir_error *complete_settings(struct weir_perf_source *source)
{
	struct weir_event_settings *settings = &source->settings;
	struct stat pid_namespace;

	if (stat("/proc/self/ns/pid", &pid_namespace) < 0)
		return weir_error_from_errno(errno, "cannot read /proc/self/ns/pid");
	settings->pid_namespace = pid_namespace.st_ino;
	settings->cpu_count = source->kernel->cpu_count;
	settings->passes_completions = weir_loader_kernel_is_from(6, 13);
	settings->work_count = settings->cpu_count * WEIR_WORK_SLOTS;
	if (source->uprobes || source->hooks.needs_syscalls)
		settings->work_count += WEIR_SPARE_WORK_SLOTS;
	if (source->config->one_work_slot)
		settings->work_count = 1;
	if (settings->stack_limit)
		settings->stack_limit = weir_stack_limit(source->kernel->settings->ring_size);
	return NULL;
}

static struct weir_error *write_table(const struct bpf_map *array, const struct weir_buffer *items)
{
	void *mapped = items->size ? map_array(array) : NULL;

	if (!mapped)
		return items->size ? weir_error_from_errno(errno, "cannot fill the BPF map %s",
							   bpf_map__name(array))
				   : NULL;
	memcpy(mapped, items->data, items->size);
	munmap(mapped, size_of(array));
	return NULL;
}

/*
 * A tracepoint runs its programs in the order in which they were attached. The calls that a thread
 * is in must end before the kernel half records the thread's end.
 */
static struct weir_error *attach_member_end(struct weir_perf_source *source)
{
	struct weir_event_bpf *all = source->programs;
	struct bpf_program *programs[WEIR_COUNT(source->early_links)] = {
		all->progs.on_member_end, all->progs.on_member_end_spare1,
		all->progs.on_member_end_spare2
	};

	WEIR_TRY(weir_loader_finish(&source->verification, source->config->verbose_loading));
	for (size_t index = 0; index < WEIR_COUNT(programs); index++) {
		bpf_program__set_autoattach(programs[index], false);
		if (bpf_program__autoload(programs[index]) &&
		    !(source->early_links[index] = bpf_program__attach(programs[index])))
			return weir_error_from_errno(errno,
						     "cannot attach the BPF programs of events");
	}
	return NULL;
}

struct weir_error *weir_programs_load(struct weir_perf_source *source)
{
	WEIR_AUTO_EXCERPT struct weir_excerpt excerpt;

	weir_excerpt_init(&excerpt);
	struct weir_event_bpf *programs = source->programs =
		weir_event_bpf__open_opts(&excerpt.options);

	if (!programs)
		return weir_error_from_errno(errno, "cannot open the BPF programs of events");
	WEIR_TRY(complete_settings(source));
	programs->rodata->settings = *source->kernel->settings;
	programs->rodata->settings.stack_limit = source->settings.stack_limit;
	programs->rodata->event_settings = source->settings;
	choose_programs(source);
	size_maps(source);
	WEIR_TRY(share_maps(source));
	WEIR_TRY(weir_loader_start(programs->skeleton, &excerpt, &source->kernel->types,
				   source->config->verbose_loading, &source->verification));
	source->rules = map_array(programs->maps.rules);
	source->tallies = map_array(programs->maps.tallies);
	source->board = map_array(programs->maps.board);
	if (!source->rules || !source->tallies || !source->board)
		return weir_error_from_errno(errno, "cannot map the state of the BPF programs");
	source->object = programs->obj;
	weir_rules_write(source);
	WEIR_TRY(write_table(programs->maps.function_entries, &source->sites.entries));
	WEIR_TRY(write_table(programs->maps.prefaults, &source->sites.prefaults));
	WEIR_TRY(write_table(programs->maps.value_steps, &source->value_steps));
	weir_io_uring_name_operations(source);
	return source->settings.frames ? attach_member_end(source) : NULL;
}

struct weir_error *weir_programs_attach(struct weir_perf_source *source)
{
	struct weir_event_bpf *programs = source->programs;

	if (source->verification)
		WEIR_TRY(
			weir_loader_finish(&source->verification, source->config->verbose_loading));
	if (weir_event_bpf__attach(programs))
		return weir_error_from_errno(errno, "cannot attach the BPF programs of events");
	WEIR_TRY(weir_preemption_attach(programs->progs.on_perf_syscall_end,
					"raw_syscalls:sys_exit",
					&programs->links.on_perf_syscall_end));
	return WEIR_PREEMPTION_ATTACH_SYSCALLS(programs);
}

void weir_programs_detach(struct weir_perf_source *source)
{
	if (source->programs)
		weir_loader_detach(source->programs->skeleton);
}

void weir_programs_release(struct weir_perf_source *source)
{
	weir_verification_destroy(source->verification);
	for (size_t index = WEIR_COUNT(source->early_links); index--;)
		bpf_link__destroy(source->early_links[index]);
	if (source->rules)
		munmap(source->rules, size_of(source->programs->maps.rules));
	if (source->tallies)
		munmap((void *)source->tallies, size_of(source->programs->maps.tallies));
	if (source->board)
		munmap((void *)source->board, size_of(source->programs->maps.board));
	weir_event_bpf__destroy(source->programs);
}
