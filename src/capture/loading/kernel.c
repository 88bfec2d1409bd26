#include "capture/loading/kernel.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <linux/membarrier.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "base/file.h"
#include "capture/loading/loader.h"
#include "capture/loading/per_cpu.h"
#include "capture/loading/preemption.h"
#include "record/plan.h"
#include "record/stack.h"
#include "syscall/plans.h"
#include "weir.skel.h"

enum {
	SMALLEST_RING = 16 * 1024,
	LARGEST_RING = 1 << 28, /* the verifier refuses offsets from twice that on */
	DEFAULT_BUFFER = 4 << 20,
	LARGEST_DEFAULT_BUFFER = 16 << 20,
	DEFAULT_RING = 1 << 20,
	HIGHEST_WAKE_LEVEL = 256 * 1024,
	/* A copy of a stack makes a record a hundred times as large. */
	SCALE_FOR_STACKS = 4,
};

static void size_rings(struct weir_bpf_settings *settings, uint64_t total, size_t cpu_count)
{
	uint64_t count = WEIR_MIN(cpu_count, WEIR_MAX_RINGS);
	uint64_t scale = settings->stacks ? SCALE_FOR_STACKS : 1;

	if (!total)
		total = scale * WEIR_MIN(WEIR_MAX(DEFAULT_BUFFER, count * DEFAULT_RING),
					 LARGEST_DEFAULT_BUFFER);
	count = WEIR_MAX(WEIR_MIN(count, total / SMALLEST_RING), 1);
	settings->ring_count = count;
	settings->ring_size = SMALLEST_RING;
	while (settings->ring_size < LARGEST_RING && settings->ring_size * count * 2 <= total)
		settings->ring_size *= 2;
	settings->wake_level = settings->ring_size / 4;
	if (!settings->stacks)
		settings->wake_level = WEIR_MIN(settings->wake_level, HIGHEST_WAKE_LEVEL);
}

static size_t ring_stride(const struct weir_kernel *kernel)
{
	return sizeof(struct weir_ring_head) + kernel->settings->ring_size + WEIR_RING_OVERHANG;
}

static size_t rings_size(const struct weir_kernel *kernel)
{
	return kernel->settings->ring_count * ring_stride(kernel);
}

static struct weir_error *choose_secret(struct weir_bpf_settings *settings)
{
	if (getrandom(&settings->ring_secret, sizeof(settings->ring_secret), GRND_INSECURE) < 0)
		return weir_error_from_errno(errno, "cannot get random bytes for the rings");
	settings->ring_secret |= 1;
	return NULL;
}

static void fill_settings(struct weir_bpf_settings *settings,
			  const struct weir_capture_config *config,
			  const struct weir_kernel_needs *needs)
{
	struct timespec tick = {};

	clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
	settings->tick = tick.tv_nsec;
	settings->way = needs->way;
	settings->running_threads = needs->running_threads;
	settings->drops = config->drop;
	settings->positions = config->detail->positions;
	settings->senders = config->detail->processes;
	settings->signal_files = config->detail->fds != 0;
	settings->follow = config->follow;
	settings->places = weir_config_wants_places(config);
	if (config->scope)
		settings->scope = config->scope->kind == WEIR_SCOPE_ALL ? WEIR_BPF_SCOPE_ALL
									: WEIR_BPF_SCOPE_CGROUP;
	settings->arms_joiners =
		settings->scope == WEIR_BPF_SCOPE_CGROUP && needs->way &&
		(config->stacks || (config->source && config->source->probes_processes));
	settings->detach_on_exec = config->detach_on_exec;
	settings->park_always = config->park_always;
	settings->stacks = config->stacks;
	settings->waits = config->waits;
	settings->cpu_times = config->cpu_times;
	settings->real_time = weir_preemption_is_real_time();
}

/* The verifier drops the code that would use a map which is not made. */
static struct weir_error *choose_parking_maps(struct weir_bpf *programs,
					      const struct weir_kernel_needs *needs)
{
	bool catches = needs->way == WEIR_WAY_CATCHERS;

	bpf_map__set_autocreate(programs->maps.marks, needs->way);
	bpf_map__set_autocreate(programs->maps.bells, catches);
	bpf_map__set_autocreate(programs->maps.drafts, programs->rodata->settings.places);
	bpf_map__set_autocreate(programs->maps.doorbell,
				needs->way == WEIR_WAY_HELD ||
					programs->rodata->settings.scope == WEIR_BPF_SCOPE_CGROUP);
	if (catches && (bpf_map__reuse_fd(programs->maps.marks, needs->maps.marks_fd) ||
			bpf_map__reuse_fd(programs->maps.bells, needs->maps.bells_fd)))
		return weir_error_from_errno(errno, "cannot share the catchers' BPF maps");
	return NULL;
}

static void size_maps(struct weir_kernel *kernel)
{
	struct weir_bpf *programs = kernel->programs;

	bpf_map__set_max_entries(programs->maps.rings, kernel->settings->ring_count);
	bpf_map__set_value_size(programs->maps.rings, ring_stride(kernel));
	bpf_map__set_max_entries(programs->maps.spill, WEIR_SPILL_SIZE);
	bpf_map__set_max_entries(programs->maps.scratches, kernel->cpu_count * WEIR_SCRATCH_SLOTS);
	bpf_map__set_max_entries(programs->maps.call_counters, kernel->cpu_count);
}

static void flag_special_calls(struct weir_plans *plans)
{
	static const struct {
		const char *name;
		enum weir_call_plan_flags flag;
	} special[] = {
		{ "execve", WEIR_PLAN_IS_EXECVE },
		{ "execveat", WEIR_PLAN_IS_EXECVEAT },
		{ "ptrace", WEIR_PLAN_IS_PTRACE },
		{ "prctl", WEIR_PLAN_IS_PRCTL },
	};

	for (size_t i = 0; i < WEIR_COUNT(special); i++) {
		for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++)
			plans->calls[abi][weir_syscall_number(abi, special[i].name)].flags |=
				special[i].flag;
	}
}

static struct weir_error *compile_plans(struct weir_bpf *programs, const struct weir_detail *detail,
					struct weir_plan_steps *steps)
{
	WEIR_TRY(weir_plans_compile(detail, &programs->bss->plans, steps));
	for (size_t i = 0; i < steps->count; i++) {
		programs->rodata->settings.plan_ops |= 1U << steps->items[i].op;
		if (steps->items[i].op == WEIR_PLAN_SOCKET)
			programs->rodata->settings.socket_families |= steps->items[i].limit;
	}
	return NULL;
}

static struct weir_error *store_steps(struct weir_bpf *programs,
				      const struct weir_plan_steps *steps)
{
	size_t size = steps->count * sizeof(*steps->items);
	void *table =
		mmap(NULL, size, PROT_WRITE, MAP_SHARED, bpf_map__fd(programs->maps.plan_steps), 0);

	if (table == MAP_FAILED)
		return weir_error_from_errno(errno, "cannot map the capture plans");
	memcpy(table, steps->items, size);
	munmap(table, size);
	return NULL;
}

static void choose_programs(struct weir_kernel *kernel, const struct weir_capture_config *config,
			    bool syscalls)
{
	struct weir_bpf *programs = kernel->programs;
	bool ruled = config->source && config->source->needs_syscalls;
	bool in_cgroup = kernel->settings->scope == WEIR_BPF_SCOPE_CGROUP;
	bool is_unit = in_cgroup && config->scope->kind == WEIR_SCOPE_UNIT;
	/* They also find the calls that a held tree has disturbed, and hold a thread that joins. */
	bool has_other_use =
		(kernel->settings->way == WEIR_WAY_HELD && !weir_config_wants_ptrace(config)) ||
		kernel->settings->arms_joiners;
	bool probes = (syscalls || has_other_use) && !ruled;

	programs->rodata->settings.ruled = ruled && config->source->judges_syscalls;
	bpf_program__set_autoload(programs->progs.on_enter, probes && !kernel->preemptible);
	bpf_program__set_autoload(programs->progs.on_exit, probes && !kernel->preemptible);
	bpf_program__set_autoload(programs->progs.on_perf_enter, probes && kernel->preemptible);
	bpf_program__set_autoload(programs->progs.on_perf_exit, probes && kernel->preemptible);
	if (config->stacks)
		programs->rodata->settings.stack_limit =
			weir_stack_limit(kernel->settings->ring_size);
	if (config->stacks || kernel->settings->signal_files)
		bpf_map__set_max_entries(programs->maps.signal_scratches, kernel->cpu_count);
	bpf_program__set_autoload(programs->progs.on_fork, config->follow);
	bpf_program__set_autoload(programs->progs.on_prepare_exec,
				  syscalls && weir_loader_kernel_is_from(6, 10));
	bpf_program__set_autoload(programs->progs.on_move, in_cgroup);
	bpf_program__set_autoload(programs->progs.on_removal, in_cgroup && !is_unit);
	bpf_program__set_autoload(programs->progs.on_new_cgroup, is_unit);
	bpf_map__set_autocreate(programs->maps.turns, config->waits);
	bpf_program__set_autoload(programs->progs.on_wake, config->waits);
	bpf_program__set_autoload(programs->progs.on_cpu_switch, config->waits);
	bpf_program__set_autoattach(programs->progs.seed, false);
	weir_preemption_choose_spares(programs->obj, kernel->preemptible);
}

/* See bpf/read.bpf.h. */
static void choose_reading(struct weir_kernel *kernel)
{
	struct weir_kernel_types *types = &kernel->types;

	if (weir_loader_kernel_is_from(6, 12))
		types->cast_function =
			weir_kernel_types_find(types, BTF_KIND_FUNC, "bpf_rdonly_cast");
	if (types->cast_function)
		kernel->programs->rodata->settings.word_type =
			weir_kernel_types_find(types, BTF_KIND_STRUCT, "timespec64");
}

static size_t counters_size(const struct weir_kernel *kernel)
{
	return kernel->cpu_count * sizeof(*kernel->counters);
}

static struct weir_error *map_rings(struct weir_kernel *kernel)
{
	void *rings = mmap(NULL, rings_size(kernel), PROT_READ | PROT_WRITE, MAP_SHARED,
			   bpf_map__fd(kernel->programs->maps.rings), 0);

	if (rings == MAP_FAILED)
		return weir_error_from_errno(errno, "cannot map the rings");
	/* Copying these page tables would only slow down the start of the command. */
	madvise(rings, rings_size(kernel), MADV_DONTFORK);
	kernel->rings = rings;
	kernel->wake_fd = bpf_map__fd(kernel->programs->maps.spill);
	return weir_ring_map_spill(&kernel->spill, kernel->wake_fd);
}

static struct weir_error *share_state(struct weir_kernel *kernel)
{
	struct weir_bpf *programs = kernel->programs;
	void *counters = mmap(NULL, counters_size(kernel), PROT_READ, MAP_SHARED,
			      bpf_map__fd(programs->maps.call_counters), 0);

	if (counters == MAP_FAILED)
		return weir_error_from_errno(errno, "cannot map the counters of the BPF programs");
	kernel->counters = counters;
	WEIR_TRY(map_rings(kernel));
	kernel->settings = &programs->rodata->settings;
	kernel->control = &programs->bss->control;
	if (kernel->settings->way)
		WEIR_TRY(weir_kernel_map_marks(bpf_map__fd(programs->maps.marks), &kernel->marks));
	kernel->unit_path = &programs->data_unit->unit_path;
	kernel->doorbell_fd = bpf_map__autocreate(programs->maps.doorbell)
				      ? bpf_map__fd(programs->maps.doorbell)
				      : -1;
	kernel->exempt_fd = bpf_map__fd(programs->maps.exempt);
	return NULL;
}

struct weir_error *weir_kernel_create(const struct weir_capture_config *config,
				      const struct weir_kernel_needs *needs,
				      struct weir_kernel **created)
{
	/* To count the CPUs. libbpf would print a line of its own. */
	WEIR_TRY(weir_file_check_room(1));
	WEIR_CLEANUP(weir_kernel_destroy_at)
	struct weir_kernel *kernel = calloc(1, sizeof(*kernel));
	int cpu_count = libbpf_num_possible_cpus();

	if (!kernel)
		return weir_error_no_memory();
	if (cpu_count < 0)
		return weir_error_from_errno(-cpu_count, "cannot count the CPUs in /sys");
	kernel->cpu_count = cpu_count;
	WEIR_AUTO_EXCERPT struct weir_excerpt excerpt;

	weir_excerpt_init(&excerpt);
	struct weir_bpf *programs = kernel->programs = weir_bpf__open_opts(&excerpt.options);

	if (!programs)
		return weir_error_from_errno(errno, "cannot open the BPF programs");
	kernel->object = programs->obj;
	kernel->settings = &programs->rodata->settings;
	fill_settings(&programs->rodata->settings, config, needs);
	size_rings(&programs->rodata->settings, config->buffer_size, cpu_count);
	WEIR_TRY(choose_secret(&programs->rodata->settings));
	size_maps(kernel);
	WEIR_TRY(choose_parking_maps(programs, needs));
	WEIR_CLEANUP(weir_plan_steps_release) struct weir_plan_steps steps = {};

	if (needs->syscalls)
		WEIR_TRY(compile_plans(programs, config->detail, &steps));
	flag_special_calls(&programs->bss->plans);
	bpf_map__set_max_entries(programs->maps.plan_steps, WEIR_MAX(steps.count, 1));
	kernel->preemptible = config->as_if_preemptible || weir_preemption_reaches_probes();
	choose_programs(kernel, config, needs->syscalls);
	WEIR_TRY(weir_kernel_types_read(&kernel->types));
	choose_reading(kernel);
	if (config->waits || config->source)
		programs->rodata->settings.per_cpu = weir_per_cpu_locate(&kernel->types);
	WEIR_TRY(weir_loader_start(programs->skeleton, &excerpt, &kernel->types,
				   config->verbose_loading, &kernel->verification));
	if (needs->syscalls)
		WEIR_TRY(store_steps(programs, &steps));
	WEIR_TRY(share_state(kernel));
	*created = WEIR_TAKE(kernel);
	return NULL;
}

struct weir_error *weir_kernel_attach(struct weir_kernel *kernel, bool verbose)
{
	WEIR_TRY(weir_loader_finish(&kernel->verification, verbose));
	if (weir_bpf__attach(kernel->programs))
		return weir_error_from_errno(errno, "cannot attach the BPF programs");
	return WEIR_PREEMPTION_ATTACH_SYSCALLS(kernel->programs);
}

void weir_kernel_end_loading(struct weir_kernel *kernel)
{
	weir_kernel_types_release(&kernel->types);
}

void weir_kernel_destroy(struct weir_kernel *kernel)
{
	if (!kernel)
		return;
	weir_verification_destroy(kernel->verification);
	weir_kernel_end_loading(kernel);
	if (kernel->counters)
		munmap((void *)kernel->counters, counters_size(kernel));
	if (kernel->rings)
		munmap(kernel->rings, rings_size(kernel));
	if (kernel->marks)
		munmap(kernel->marks, sizeof(*kernel->marks));
	weir_ring_unmap_spill(&kernel->spill);
	if (kernel->programs)
		weir_loader_detach(kernel->programs->skeleton);
	weir_bpf__destroy(kernel->programs);
	free(kernel);
}

struct weir_ring weir_kernel_ring(const struct weir_kernel *kernel, size_t index)
{
	return weir_ring_at((void *)(kernel->rings + index * ring_stride(kernel)),
			    kernel->settings->ring_size, kernel->settings->ring_secret);
}

bool weir_kernel_probes_exits(const struct weir_kernel *kernel)
{
	return bpf_program__autoload(kernel->programs->progs.on_exit) ||
	       bpf_program__autoload(kernel->programs->progs.on_perf_exit);
}

struct weir_error *weir_kernel_map_marks(int fd, struct weir_marks **marks)
{
	void *mapped = mmap(NULL, sizeof(**marks), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (mapped == MAP_FAILED)
		return weir_error_from_errno(errno, "cannot map the marks of parked threads");
	*marks = mapped;
	return NULL;
}

/* Before Linux 6.12 an iterator over one thread finds none but a leader, so ours has the process.
 */
static int walk_threads(struct weir_kernel *kernel, pid_t pid, struct weir_buffer *seeds)
{
	union bpf_iter_link_info which = { .task.pid = pid };
	LIBBPF_OPTS(bpf_link_create_opts, options, .iter_info = &which,
		    .iter_info_len = sizeof(which));
	WEIR_AUTO_CLOSE int link = bpf_link_create(bpf_program__fd(kernel->programs->progs.seed), 0,
						   BPF_TRACE_ITER, &options);
	WEIR_AUTO_CLOSE int threads = link < 0 ? -1 : bpf_iter_create(link);

	return threads < 0 ? errno : weir_file_read_rest(threads, seeds);
}

struct weir_error *weir_kernel_seed(struct weir_kernel *kernel, pid_t pid, pid_t tid,
				    struct weir_buffer *seeds)
{
	int failure;

	kernel->control->seed_tid = tid;
	/* The kernel ends a walk without a word if the thread that it stands on dies. */
	do {
		kernel->control->seed_is_cut = false;
		failure = walk_threads(kernel, pid, seeds);
	} while (!failure && pid && kernel->control->seed_is_cut);
	return failure ? weir_error_from_errno(failure, "cannot list the threads of %d through BPF",
					       pid)
		       : NULL;
}

void weir_kernel_close(struct weir_kernel *kernel)
{
	if (kernel->control->closed)
		return;
	kernel->control->closed = true;
	kernel->skips = weir_preemption_count_skips(kernel->object);
	if (!kernel->control->live_threads && !kernel->settings->scope)
		return;
	/* This waits for an RCU grace period. A nohz_full kernel refuses it. */
	if (syscall(SYS_membarrier, MEMBARRIER_CMD_GLOBAL, 0, 0)) {
		struct timespec pause = weir_timespec(20 * WEIR_MILLISECOND);

		nanosleep(&pause, NULL);
	}
}

struct weir_call_counters weir_kernel_count_calls(const struct weir_kernel *kernel)
{
	struct weir_call_counters sum = {};

	for (size_t i = 0; i < kernel->cpu_count; i++) {
		const volatile struct weir_call_counters *counters = &kernel->counters[i];

		sum.produced += counters->produced + counters->produced_late;
		sum.filtered += counters->filtered + counters->filtered_late;
		sum.gated += counters->gated;
		sum.lost_enters += counters->lost_enters;
		sum.lost_exits += counters->lost_exits;
	}
	return sum;
}
