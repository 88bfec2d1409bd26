#include "event/catalog.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>

#include "event/counter.h"
#include "event/pmu.h"
#include "symbol/usdt.h"

static const struct weir_catalog_entry own_events[] = {
	{ "syscall", NULL, "every syscall", WEIR_EVENT_KIND_SYSCALL },
	{ "syscall:%CLASS", NULL, "a class of syscalls, such as %file or %net",
	  WEIR_EVENT_KIND_SYSCALL },
	{ "call:FUNCTION", NULL, "each call, with arguments, result and duration",
	  WEIR_EVENT_KIND_CALL },
	{ "call:LIBRARY:FUNCTION", NULL, "the same, also in a library that is loaded later",
	  WEIR_EVENT_KIND_CALL },
	{ "entry:FUNCTION", NULL, "each call, with arguments only, which is faster",
	  WEIR_EVENT_KIND_ENTRY },
	{ "break:FUNCTION", NULL, "a hardware breakpoint", WEIR_EVENT_KIND_BREAK },
	{ "usdt:PROVIDER:NAME", NULL, "a static probe; 'weir list usdt PROGRAM' shows them",
	  WEIR_EVENT_KIND_USDT },
	{ "watch:VARIABLE", NULL, "each write, with the old and the new value",
	  WEIR_EVENT_KIND_WATCH },
	{ "mem:ADDRESS[/SIZE][:ACCESS]", NULL, "a hardware watchpoint", WEIR_EVENT_KIND_WATCH },
	{ "io_uring", NULL, "each operation, with arguments, result and duration",
	  WEIR_EVENT_KIND_IO_URING },
};

struct visit {
	weir_catalog_visitor *visitor;
	void *context;
};

static void offer(const struct visit *visit, const char *name, const char *alias, const char *what,
		  enum weir_event_kind kind)
{
	visit->visitor(visit->context, &(struct weir_catalog_entry){ name, alias, what, kind });
}

/* One that only the user may not open is there all the same. */
static void offer_counter(const struct visit *visit, const char *name, const char *alias)
{
	WEIR_CLEANUP(weir_spec_destroy_at) struct weir_spec *spec = NULL;
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *error = weir_spec_create(name, &spec) ?: weir_spec_fit_counter(spec);

	if (spec && (!error || weir_error_errno(error) == EACCES))
		offer(visit, name, alias,
		      spec->attributes.type == PERF_TYPE_SOFTWARE ? "software counter"
								  : "hardware counter",
		      WEIR_EVENT_KIND_SAMPLE);
}

static void offer_pmu_events(const struct visit *visit)
{
	glob_t paths;
	char name[PATH_MAX];

	if (glob(WEIR_PMU_DIRECTORY "/*/events/*", 0, NULL, &paths))
		return;
	for (size_t index = 0; index < paths.gl_pathc; index++) {
		const char *pmu = paths.gl_pathv[index] + sizeof(WEIR_PMU_DIRECTORY);
		const char *event = strrchr(pmu, '/') + 1;

		snprintf(name, sizeof(name), "%.*s/%s/", (int)strcspn(pmu, "/"), pmu, event);
		/* Such as energy.unit, which describes another. */
		if (!strchr(event, '.'))
			offer(visit, name, NULL, "counter of a PMU", WEIR_EVENT_KIND_SAMPLE);
	}
	globfree(&paths);
}

static void offer_syscalls(const struct visit *visit)
{
	char name[WEIR_COUNTER_NAME_SIZE];

	for (int number = 0; number < WEIR_SYSCALL_NUMBERS; number++) {
		const char *call = weir_syscall_name(WEIR_ABI_X86_64, number);

		if (!call)
			continue;
		snprintf(name, sizeof(name), "syscall:%s", call);
		offer(visit, name, NULL, "syscall", WEIR_EVENT_KIND_SYSCALL);
	}
}

static int compare_names(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

static struct weir_error *offer_tracepoints(const struct visit *visit)
{
	WEIR_CLEANUP(weir_tracefs_destroy_at) struct weir_tracefs *tracefs = NULL;
	WEIR_AUTO_BUFFER struct weir_buffer sorted = { 0 };
	char *const *names;

	WEIR_TRY(weir_tracefs_create(&tracefs));
	WEIR_TRY(weir_tracefs_names(tracefs, &names));
	for (; *names; names++) {
		if (strncmp(*names, WEIR_PROBE_GROUP, strlen(WEIR_PROBE_GROUP)) != 0)
			weir_buffer_append(&sorted, names, sizeof(*names));
	}
	weir_buffer_sort(&sorted, sizeof(*names), compare_names);
	weir_for_each_item(char *, name, &sorted)
		offer(visit, *name, NULL, "tracepoint", WEIR_EVENT_KIND_TRACEPOINT);
	return sorted.failed ? weir_error_no_memory() : NULL;
}

struct weir_error *weir_catalog_visit(weir_catalog_visitor *visit, void *context)
{
	const struct visit both = { visit, context };
	char name[WEIR_COUNTER_NAME_SIZE];

	for (size_t index = 0; index < WEIR_COUNT(own_events); index++)
		visit(context, &own_events[index]);
	for (const struct weir_counter_name *row = weir_counter_names; row->name; row++)
		offer_counter(&both, row->name, row->alias);
	for (size_t index = 0; weir_counter_cache_name(index, name); index++)
		offer_counter(&both, name, NULL);
	offer_pmu_events(&both);
	offer_syscalls(&both);
	return offer_tracepoints(&both);
}

static int compare_notes(const void *left, const void *right)
{
	const struct weir_usdt_note *one = left, *other = right;

	return strcmp(one->provider, other->provider) ?: strcmp(one->name, other->name);
}

struct weir_error *weir_catalog_visit_static(struct weir_program *program,
					     weir_catalog_visitor *visit, void *context)
{
	struct weir_module *module;
	char name[PATH_MAX], what[PATH_MAX];

	for (size_t index = 0; (module = weir_program_module(program, index)); index++) {
		WEIR_AUTO_BUFFER struct weir_buffer notes = { 0 };

		weir_usdt_read_notes(module, &notes);
		if (notes.failed)
			return weir_error_no_memory();
		weir_buffer_sort(&notes, sizeof(struct weir_usdt_note), compare_notes);
		weir_for_each_item(struct weir_usdt_note, note, &notes) {
			size_t count = *note->arguments != '\0';

			if ((char *)note != notes.data && !compare_notes(note, note - 1))
				continue;
			for (const char *at = note->arguments; (at = strchr(at, ' ')); at++)
				count++;
			snprintf(name, sizeof(name), "usdt:%s:%s", note->provider, note->name);
			snprintf(what, sizeof(what), "%zu argument%s, in %s", count,
				 count == 1 ? "" : "s", weir_module_name(module));
			offer(&(struct visit){ visit, context }, name, NULL, what,
			      WEIR_EVENT_KIND_USDT);
		}
	}
	return NULL;
}
