#include "event/counter.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/syscall.h>

#include "base/suggest.h"
#include "event/pmu.h"
#include "syscall/table.h"

#define HARDWARE(config) PERF_TYPE_HARDWARE, PERF_COUNT_HW_##config
#define SOFTWARE(config) PERF_TYPE_SOFTWARE, PERF_COUNT_SW_##config

const struct weir_counter_name weir_counter_names[] = {
	{ "cpu-clock", NULL, SOFTWARE(CPU_CLOCK) },
	{ "task-clock", NULL, SOFTWARE(TASK_CLOCK) },
	{ "page-faults", "faults", SOFTWARE(PAGE_FAULTS) },
	{ "minor-faults", NULL, SOFTWARE(PAGE_FAULTS_MIN) },
	{ "major-faults", NULL, SOFTWARE(PAGE_FAULTS_MAJ) },
	{ "context-switches", "cs", SOFTWARE(CONTEXT_SWITCHES) },
	{ "cpu-migrations", "migrations", SOFTWARE(CPU_MIGRATIONS) },
	{ "cgroup-switches", NULL, SOFTWARE(CGROUP_SWITCHES) },
	{ "alignment-faults", NULL, SOFTWARE(ALIGNMENT_FAULTS) },
	{ "emulation-faults", NULL, SOFTWARE(EMULATION_FAULTS) },
	{ "cycles", "cpu-cycles", HARDWARE(CPU_CYCLES) },
	{ "instructions", NULL, HARDWARE(INSTRUCTIONS) },
	{ "branches", "branch-instructions", HARDWARE(BRANCH_INSTRUCTIONS) },
	{ "branch-misses", NULL, HARDWARE(BRANCH_MISSES) },
	{ "cache-references", NULL, HARDWARE(CACHE_REFERENCES) },
	{ "cache-misses", NULL, HARDWARE(CACHE_MISSES) },
	{ "bus-cycles", NULL, HARDWARE(BUS_CYCLES) },
	{ "ref-cycles", NULL, HARDWARE(REF_CPU_CYCLES) },
	{ "stalled-cycles-frontend", "idle-cycles-frontend", HARDWARE(STALLED_CYCLES_FRONTEND) },
	{ "stalled-cycles-backend", "idle-cycles-backend", HARDWARE(STALLED_CYCLES_BACKEND) },
	{ NULL },
};

/* In the order of enum perf_hw_cache_id; then each operation's accesses and misses. */
static const char *const caches[] = { "L1-dcache", "L1-icache", "LLC", "dTLB",
				      "iTLB",	   "branch",	"node" };
static const char *const cache_outcomes[] = { "loads",	      "load-misses", "stores",
					      "store-misses", "prefetches",  "prefetch-misses" };

enum {
	CACHE_OPERATION_SHIFT = 8,
	CACHE_RESULT_SHIFT = 16,
	MOST_PRECISE = 3,
};

bool weir_counter_cache_name(size_t index, char name[WEIR_COUNTER_NAME_SIZE])
{
	if (index >= WEIR_COUNT(caches) * WEIR_COUNT(cache_outcomes))
		return false;
	snprintf(name, WEIR_COUNTER_NAME_SIZE, "%s-%s", caches[index / WEIR_COUNT(cache_outcomes)],
		 cache_outcomes[index % WEIR_COUNT(cache_outcomes)]);
	return true;
}

static bool find_by_name(const char *name, struct perf_event_attr *attributes)
{
	char cache_name[WEIR_COUNTER_NAME_SIZE];
	char *end;

	for (const struct weir_counter_name *row = weir_counter_names; row->name; row++) {
		if (strcmp(name, row->name) == 0 || (row->alias && strcmp(name, row->alias) == 0)) {
			attributes->type = row->type;
			attributes->config = row->config;
			return true;
		}
	}
	for (size_t index = 0; weir_counter_cache_name(index, cache_name); index++) {
		size_t outcome = index % WEIR_COUNT(cache_outcomes);

		if (strcmp(name, cache_name) != 0)
			continue;
		attributes->type = PERF_TYPE_HW_CACHE;
		attributes->config = index / WEIR_COUNT(cache_outcomes) |
				     outcome / PERF_COUNT_HW_CACHE_RESULT_MAX
					     << CACHE_OPERATION_SHIFT |
				     outcome % PERF_COUNT_HW_CACHE_RESULT_MAX << CACHE_RESULT_SHIFT;
		return true;
	}
	if (name[0] != 'r' || !isxdigit((unsigned char)name[1]))
		return false;
	attributes->type = PERF_TYPE_RAW;
	attributes->config = strtoull(name + 1, &end, 16);
	return !*end;
}

bool weir_counter_is_known(const char *text)
{
	struct perf_event_attr unused;
	char name[WEIR_COUNTER_NAME_SIZE];

	snprintf(name, sizeof(name), "%.*s", (int)strcspn(text, ":/,"), text);
	return find_by_name(name, &unused);
}

static struct weir_error *unknown_counter(const char *name)
{
	struct weir_suggestion suggestion = { name };

	if (weir_syscall_number(WEIR_ABI_X86_64, name) >= 0)
		return weir_error_create("unknown event '%s'; did you mean 'syscall:%s'?", name,
					 name);
	weir_suggestion_offer(&suggestion, "syscall");
	for (const struct weir_counter_name *row = weir_counter_names; row->name; row++)
		weir_suggestion_offer(&suggestion, row->name);
	return weir_suggestion_error(&suggestion, "unknown event", "'weir list' shows them all");
}

struct weir_error *weir_counter_modify(const char *letters, struct perf_event_attr *attributes)
{
	size_t known = strspn(letters, "ukhp");

	if (letters[known])
		return weir_error_create("unknown event modifier '%c'; there are u, k, h and p",
					 letters[known]);
	if (strpbrk(letters, "ukh")) {
		attributes->exclude_user = !strchr(letters, 'u');
		attributes->exclude_kernel = !strchr(letters, 'k');
		attributes->exclude_hv = !strchr(letters, 'h');
	}
	for (; *letters; letters++)
		attributes->precise_ip += *letters == 'p' && attributes->precise_ip < MOST_PRECISE;
	return NULL;
}

struct weir_error *weir_counter_parse(const char *text, struct perf_event_attr *attributes)
{
	WEIR_AUTO_FREE char *name = strdup(text);

	if (!name)
		return weir_error_no_memory();
	char *rest = name + strcspn(name, ":/");
	char *terms = *rest == '/' ? rest + 1 : NULL;
	char *modifiers = terms ? strchr(terms, '/') : rest;
	if (!modifiers)
		return weir_error_create("'%s' lacks its closing '/'", text);
	if (*modifiers)
		*modifiers++ = '\0';
	*rest = '\0';

	bool named = find_by_name(name, attributes);
	if (!named && !(terms && weir_pmu_find(name, &attributes->type)))
		return terms && strcmp(name, "cpu") == 0
			       ? weir_error_with_errno(
					 ENOENT,
					 "cannot use %s: this machine has no hardware counters",
					 text)
			       : unknown_counter(name);
	if (terms)
		WEIR_TRY(weir_pmu_apply_terms(named ? NULL : name, terms, attributes));
	return weir_counter_modify(modifiers + (*modifiers == ':'), attributes);
}

bool weir_counter_is_clock(const struct perf_event_attr *attributes)
{
	return attributes->type == PERF_TYPE_SOFTWARE &&
	       (attributes->config == PERF_COUNT_SW_CPU_CLOCK ||
		attributes->config == PERF_COUNT_SW_TASK_CLOCK);
}

static struct weir_error *explain(int number, const struct perf_event_attr *attributes,
				  const char *name)
{
	bool hardware = attributes->type == PERF_TYPE_HARDWARE ||
			attributes->type == PERF_TYPE_HW_CACHE || attributes->type == PERF_TYPE_RAW;

	if (hardware && (number == ENOENT || number == EOPNOTSUPP || number == ENODEV))
		return weir_error_with_errno(
			ENOENT,
			"cannot use %s: this machine has no such hardware counter (most virtual machines have none); try cpu-clock",
			name);
	if (number == EACCES || number == EPERM)
		return weir_error_with_errno(
			number,
			"cannot use %s: permission denied; run as root, or see kernel.perf_event_paranoid",
			name);
	if (number == ENOSPC && attributes->type == PERF_TYPE_BREAKPOINT)
		return weir_error_with_errno(
			number, "cannot use %s: the thread's four debug registers are all taken",
			name);
	if (number == EMFILE)
		return weir_error_with_errno(
			number,
			"cannot use %s: it takes a descriptor for each thread; raise ulimit -n",
			name);
	if ((number == EINVAL || number == EOPNOTSUPP) && attributes->sample_period &&
	    attributes->type >= PERF_TYPE_MAX)
		return weir_error_with_errno(
			number, "cannot sample %s; if it can only be counted, use weir stat", name);
	if (number == EINVAL && attributes->freq)
		return weir_error_with_errno(
			number,
			"cannot sample %s %llu times a second; see kernel.perf_event_max_sample_rate",
			name, attributes->sample_freq);
	return weir_error_from_errno(number, "cannot use %s", name);
}

struct weir_error *weir_counter_open(const struct perf_event_attr *attributes, const char *name,
				     pid_t thread, int cpu, int *fd)
{
	struct perf_event_attr sized = *attributes;

	sized.size = sizeof(sized);
	*fd = syscall(SYS_perf_event_open, &sized, thread, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	return *fd < 0 ? explain(errno, attributes, name) : NULL;
}

struct weir_error *weir_counter_open_if_there(const struct perf_event_attr *attributes,
					      const char *name, pid_t thread, int cpu, int *fd)
{
	struct weir_error *error = weir_counter_open(attributes, name, thread, cpu, fd);

	if (error && weir_error_errno(error) != (cpu < 0 ? ESRCH : ENODEV))
		return error;
	weir_error_destroy(error);
	return NULL;
}

int weir_counter_open_in_cgroup(const struct perf_event_attr *attributes, int folder, int cpu)
{
	struct perf_event_attr sized = *attributes;

	sized.size = sizeof(sized);
	return (int)syscall(SYS_perf_event_open, &sized, folder, cpu, -1,
			    PERF_FLAG_FD_CLOEXEC | PERF_FLAG_PID_CGROUP);
}
