#include "capture/loading/verifier.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/thread.h"
#include "bpf/shared.h"
#include "capture/loading/pruning.h"

enum {
	MOST_WORKERS = 8,
	LOG_SIZE = 16 << 20,
};

static const char section_prefix[] = "weir/";
static const char license[] = "Dual MIT/GPL";
static struct bpf_insn empty[] = {
	{ .code = BPF_ALU64 | BPF_MOV | BPF_K, .dst_reg = BPF_REG_0 },
	{ .code = BPF_JMP | BPF_EXIT },
};

struct kind {
	const char *section;
	enum bpf_prog_type type;
	__u32 flags;
	enum bpf_attach_type attach_type;
	/* The kernel's type that stands for a hook has this prefix, and this kind. */
	const char *hook_prefix;
	__u16 hook_kind;
};

static const struct kind kinds[] = {
	{ "tp_btf/", BPF_PROG_TYPE_TRACING, 0, BPF_TRACE_RAW_TP, "btf_trace_", BTF_KIND_TYPEDEF },
	{ "iter/", BPF_PROG_TYPE_TRACING, 0, BPF_TRACE_ITER, "bpf_iter_", BTF_KIND_FUNC },
	{ "tracepoint", BPF_PROG_TYPE_TRACEPOINT },
	{ "perf_event", BPF_PROG_TYPE_PERF_EVENT },
	{ "uprobe_link", BPF_PROG_TYPE_KPROBE, 0, (enum bpf_attach_type)WEIR_ATTACH_MULTI_UPROBE },
	{ "uprobe_sleepable", BPF_PROG_TYPE_KPROBE, BPF_F_SLEEPABLE },
	{ "uprobe", BPF_PROG_TYPE_KPROBE },
	{ "syscall", BPF_PROG_TYPE_SYSCALL, BPF_F_SLEEPABLE },
};

struct job {
	struct bpf_program *program;
	const struct kind *kind;
	const char *hook;
	struct weir_bpf_code code;
	struct bpf_prog_load_opts options;
	int failure;
};

struct weir_verification {
	struct weir_buffer all; /* struct job */
	atomic_size_t next;
	struct weir_bpf_constants constants;
	pthread_t helpers[MOST_WORKERS];
	size_t helper_count;
};

/* libbpf gives its hooks no context. */
static __thread struct weir_verification *set_aside;

static const struct kind *kind_of(const struct bpf_program *program, const char **hook)
{
	const char *section = bpf_program__section_name(program) + strlen(section_prefix);

	for (size_t i = 0; i < WEIR_COUNT(kinds); i++) {
		if (!strncmp(section, kinds[i].section, strlen(kinds[i].section))) {
			*hook = section + strlen(kinds[i].section);
			return &kinds[i];
		}
	}
	return NULL;
}

static int set_up(struct bpf_program *program, long cookie)
{
	const char *hook;
	const struct kind *kind = kind_of(program, &hook);

	return kind ? bpf_program__set_expected_attach_type(program, kind->attach_type) : -EINVAL;
}

static void release_code(struct weir_bpf_code *code)
{
	weir_buffer_release(&code->instructions);
	weir_buffer_release(&code->functions);
	weir_buffer_release(&code->lines);
}

static int put_aside(struct bpf_program *program, struct bpf_prog_load_opts *options, long cookie)
{
	struct job job = { .program = program, .options.sz = sizeof(job.options) };

	job.kind = kind_of(program, &job.hook);
	job.options.expected_attach_type = job.kind->attach_type;
	job.options.prog_flags = job.kind->flags;
	job.options.prog_btf_fd = options->prog_btf_fd;
	job.options.func_info_rec_size = sizeof(struct bpf_func_info);
	job.options.line_info_rec_size = sizeof(struct bpf_line_info);
	weir_buffer_append(&job.code.instructions, bpf_program__insns(program),
			   bpf_program__insn_cnt(program) * sizeof(struct bpf_insn));
	weir_buffer_append(&job.code.functions, options->func_info,
			   options->func_info_cnt * sizeof(struct bpf_func_info));
	weir_buffer_append(&job.code.lines, options->line_info,
			   options->line_info_cnt * sizeof(struct bpf_line_info));
	weir_buffer_append(&set_aside->all, &job, sizeof(job));
	if (set_aside->all.failed)
		release_code(&job.code);
	if (set_aside->all.failed || job.code.instructions.failed || job.code.functions.failed ||
	    job.code.lines.failed)
		return -ENOMEM;
	*options = (struct bpf_prog_load_opts){ .sz = sizeof(*options) };
	return bpf_program__set_insns(program, empty, WEIR_COUNT(empty));
}

static int attach(const struct bpf_program *program, long cookie, struct bpf_link **link)
{
	*link = NULL;
	if (bpf_program__expected_attach_type(program) != BPF_TRACE_RAW_TP)
		return 0;
	*link = bpf_program__attach_trace(program);
	return *link ? 0 : -errno;
}

int weir_verifier_load_empty(const char *name)
{
	return bpf_prog_load(BPF_PROG_TYPE_RAW_TRACEPOINT, name, license, empty, WEIR_COUNT(empty),
			     NULL);
}

void weir_verifier_register(void)
{
	LIBBPF_OPTS(libbpf_prog_handler_opts, hooks, .prog_setup_fn = set_up,
		    .prog_prepare_load_fn = put_aside, .prog_attach_fn = attach);

	libbpf_register_prog_handler(section_prefix, BPF_PROG_TYPE_RAW_TRACEPOINT, 0, &hooks);
}

/* A hook that the kernel lacks keeps the id 0, which the load refuses. */
static void find_hooks(struct weir_verification *jobs, const struct weir_kernel_types *types)
{
	for (__u32 id = 1, end = weir_kernel_types_end(types); id < end; id++) {
		const struct btf_type *type = weir_kernel_type(types, id);

		for (const struct kind *kind = kinds; kind->hook_prefix; kind++) {
			if (btf_kind(type) != kind->hook_kind)
				continue;
			const char *name = weir_kernel_name(types, type->name_off);

			if (*name != *kind->hook_prefix ||
			    strncmp(name, kind->hook_prefix, strlen(kind->hook_prefix)) != 0)
				continue;
			weir_for_each_item(struct job, job, &jobs->all) {
				if (job->kind == kind &&
				    !strcmp(job->hook, name + strlen(kind->hook_prefix)))
					job->options.attach_btf_id = id;
			}
		}
	}
}

/* libbpf could resolve a function of the kernel, but only by reading all of its types. */
static void resolve_casts(struct job *job, __u32 function)
{
	weir_for_each_item(struct bpf_insn, instruction, &job->code.instructions) {
		if (instruction->code == (BPF_JMP | BPF_CALL) && !instruction->src_reg &&
		    instruction->imm == WEIR_CAST_CALL) {
			instruction->src_reg = BPF_PSEUDO_KFUNC_CALL;
			instruction->imm = (int)function;
		}
	}
}

static int load(struct job *job)
{
	const struct weir_bpf_code *code = &job->code;

	job->options.func_info = code->functions.data;
	job->options.func_info_cnt = WEIR_BUFFER_COUNT(&code->functions, struct bpf_func_info);
	job->options.line_info = code->lines.data;
	job->options.line_info_cnt = WEIR_BUFFER_COUNT(&code->lines, struct bpf_line_info);
	WEIR_AUTO_CLOSE int fd = bpf_prog_load(
		job->kind->type, bpf_program__name(job->program), license,
		WEIR_BUFFER_ITEMS(&code->instructions, struct bpf_insn),
		WEIR_BUFFER_COUNT(&code->instructions, struct bpf_insn), &job->options);

	return fd < 0 || dup3(fd, bpf_program__fd(job->program), O_CLOEXEC) < 0 ? errno : 0;
}

static void *work(void *argument)
{
	struct weir_verification *jobs = argument;
	size_t index;

	while ((index = jobs->next++) < WEIR_BUFFER_COUNT(&jobs->all, struct job)) {
		struct job *job = &WEIR_BUFFER_ITEMS(&jobs->all, struct job)[index];

		job->failure = weir_bpf_prune(&job->code, &jobs->constants) ? load(job) : ENOMEM;
	}
	return NULL;
}

static int longest_first(const void *a, const void *b)
{
	return WEIR_COMPARE(((const struct job *)b)->code.instructions.size,
			    ((const struct job *)a)->code.instructions.size);
}

/* A new thread may otherwise wait behind its creator for longer than the work takes. */
static void nudge(pthread_t thread, int cpu, const cpu_set_t *allowed)
{
	cpu_set_t one;

	CPU_ZERO(&one);
	CPU_SET(cpu, &one);
	pthread_setaffinity_np(thread, sizeof(one), &one);
	pthread_setaffinity_np(thread, sizeof(*allowed), allowed);
}

/* The calling thread is the last worker, once it has nothing else to do. */
static void start_helpers(struct weir_verification *jobs)
{
	size_t wanted = WEIR_MIN(WEIR_BUFFER_COUNT(&jobs->all, struct job), MOST_WORKERS - 1);
	cpu_set_t allowed = {};
	unsigned int own = 0;

	weir_buffer_sort(&jobs->all, sizeof(struct job), longest_first);
	getcpu(&own, NULL);
	sched_getaffinity(0, sizeof(allowed), &allowed);
	for (int step = 1; step < CPU_SETSIZE && jobs->helper_count < wanted; step++) {
		int cpu = (own + step) % CPU_SETSIZE;

		if (CPU_ISSET(cpu, &allowed) &&
		    !weir_thread_start(&jobs->helpers[jobs->helper_count], work, jobs))
			nudge(jobs->helpers[jobs->helper_count++], cpu, &allowed);
	}
}

static void join_helpers(struct weir_verification *jobs)
{
	while (jobs->helper_count)
		pthread_join(jobs->helpers[--jobs->helper_count], NULL);
}

/* Tries once more, alone and with a log. Returns the errno. */
static int explain(struct job *job, struct weir_buffer *log)
{
	WEIR_AUTO_FREE char *said = calloc(1, LOG_SIZE);

	if (!said)
		return job->failure;
	job->options.log_level = 1;
	job->options.log_buf = said;
	job->options.log_size = LOG_SIZE;
	if (!load(job))
		return 0;
	weir_buffer_printf(log, "program %s:\n%s", bpf_program__name(job->program), said);
	return job->failure;
}

void weir_verification_destroy(struct weir_verification *jobs)
{
	if (!jobs)
		return;
	jobs->next = WEIR_BUFFER_COUNT(&jobs->all, struct job);
	join_helpers(jobs);
	weir_for_each_item(struct job, job, &jobs->all)
		release_code(&job->code);
	weir_buffer_release(&jobs->all);
	free(jobs);
}

static struct weir_bpf_constants constants_of(const struct bpf_object *object)
{
	struct bpf_map *map = bpf_object__find_map_by_name(object, ".rodata");
	struct weir_bpf_constants constants = { map ? bpf_map__fd(map) : -1 };

	if (map)
		constants.bytes = bpf_map__initial_value(map, &constants.size);
	return constants;
}

int weir_verification_start(struct bpf_object_skeleton *skeleton,
			    const struct weir_kernel_types *kernel_types,
			    struct weir_verification **started)
{
	WEIR_CLEANUP(weir_verification_destroy_at)
	struct weir_verification *jobs = calloc(1, sizeof(*jobs));

	set_aside = jobs;
	int failure = jobs ? -bpf_object__load_skeleton(skeleton) : ENOMEM;

	set_aside = NULL;
	if (failure)
		return failure;
	find_hooks(jobs, kernel_types);
	jobs->constants = constants_of(*skeleton->obj);
	weir_for_each_item(struct job, job, &jobs->all)
		resolve_casts(job, kernel_types->cast_function);
	start_helpers(jobs);
	*started = WEIR_TAKE(jobs);
	return 0;
}

int weir_verification_finish(struct weir_verification *jobs, struct weir_buffer *log)
{
	int failure = 0;

	work(jobs);
	join_helpers(jobs);
	weir_for_each_item(struct job, job, &jobs->all) {
		if (job->failure && (failure = explain(job, log)))
			break;
	}
	return failure;
}
