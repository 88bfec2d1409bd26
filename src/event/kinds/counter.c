/* Counters, such as cpu-clock and cycles, whose hits are samples. */
#include <errno.h>
#include <glob.h>
#include <limits.h>

#include "event/counter.h"
#include "event/pmu.h"
#include "event/set.h"

enum {
	/* Not a round number, so that samples do not march in step with timers. */
	DEFAULT_FREQUENCY = 999
};

static struct weir_error *parse_counter(struct weir_spec *spec)
{
	return weir_counter_parse(spec->name, &spec->attributes);
}

/* Each occurrence of a software event is a hit, unless the user asks otherwise. */
static struct weir_error *choose_period(struct weir_spec *spec, struct weir_event_set *set)
{
	struct perf_event_attr *attributes = &spec->attributes;
	bool each = attributes->type == PERF_TYPE_SOFTWARE && !weir_counter_is_clock(attributes);

	if (attributes->sample_period)
		return NULL;
	attributes->freq = set->period ? set->period_is_frequency : !each;
	attributes->sample_period = set->period ?: each ? 1 : DEFAULT_FREQUENCY;
	return NULL;
}

struct weir_error *weir_spec_fit_counter(struct weir_spec *spec)
{
	struct perf_event_attr trial = spec->attributes;
	WEIR_AUTO_CLOSE int fd = -1;
	char *name;

	if (spec->kind != WEIR_EVENT_KIND_SAMPLE)
		return NULL;
	trial.disabled = true;
	trial.freq = false;
	trial.sample_period = 0;
	struct weir_error *error = weir_counter_open(&trial, spec->name, 0, -1, &fd);

	/* Some PMUs count only for a whole CPU, and refuse a thread. */
	if (error && weir_error_errno(error) == EINVAL && trial.type >= PERF_TYPE_MAX) {
		weir_error_destroy(error);
		return NULL;
	}
	if (!error || weir_error_errno(error) != EACCES || trial.exclude_kernel ||
	    trial.exclude_user)
		return error;
	weir_error_destroy(error);
	trial.exclude_kernel = trial.exclude_hv = true;
	WEIR_TRY(weir_counter_open(&trial, spec->name, 0, -1, &fd));
	if (asprintf(&name, "%s:u", spec->name) < 0)
		return weir_error_no_memory();
	free(spec->name);
	spec->label = spec->name = name;
	spec->subject = "";
	spec->attributes.exclude_kernel = spec->attributes.exclude_hv = true;
	return NULL;
}

/* One that only the user may not open is there all the same. */
static void offer_counter(weir_catalog_visitor *visit, void *context, const char *name,
			  const char *alias)
{
	WEIR_CLEANUP(weir_spec_destroy_at) struct weir_spec *spec = NULL;
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *error = weir_spec_create(name, &spec) ?: weir_spec_fit_counter(spec);

	if (spec && (!error || weir_error_errno(error) == EACCES))
		visit(context,
		      &(struct weir_catalog_entry){ name, alias,
						    spec->attributes.type == PERF_TYPE_SOFTWARE
							    ? "software counter"
							    : "hardware counter",
						    &weir_counter_kind });
}

static void offer_pmu_events(weir_catalog_visitor *visit, void *context)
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
			visit(context, &(struct weir_catalog_entry){ name, NULL, "counter of a PMU",
								     &weir_counter_kind });
	}
	globfree(&paths);
}

static struct weir_error *offer_counters(weir_catalog_visitor *visit, void *context)
{
	char name[WEIR_COUNTER_NAME_SIZE];

	for (const struct weir_counter_name *row = weir_counter_names; row->name; row++)
		offer_counter(visit, context, row->name, row->alias);
	for (size_t index = 0; weir_counter_cache_name(index, name); index++)
		offer_counter(visit, context, name, NULL);
	offer_pmu_events(visit, context);
	return NULL;
}

const struct weir_event_traits weir_counter_kind = {
	.number = WEIR_EVENT_KIND_SAMPLE,
	.name = "sample",
	.origin = WEIR_ORIGIN_COUNTER,
	.content = WEIR_CONTENT_PERIOD,
	.parse = parse_counter,
	.resolve = choose_period,
	.list = offer_counters,
	.is_perf_event = true,
};
