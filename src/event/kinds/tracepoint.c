/* The kernel's tracepoints, such as sched:sched_switch. */
#include <event-parse.h>

#include "event/set.h"

static struct weir_error *parse_tracepoint(struct weir_spec *spec)
{
	const char *slash = strchr(spec->name, '/');

	spec->attributes.type = PERF_TYPE_TRACEPOINT;
	if (slash)
		return weir_error_create("%s: a tracepoint takes no terms", spec->name);
	return NULL;
}

static struct weir_error *describe_tracepoint(struct weir_spec *spec, struct weir_event_set *set)
{
	WEIR_TRY(weir_event_set_need_tracefs(set));
	WEIR_TRY(weir_tracefs_find(set->tracefs, spec->name, &spec->tracepoint));
	spec->attributes.config = spec->tracepoint.layout.event->id;
	return NULL;
}

static int compare_names(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

static struct weir_error *offer_tracepoints(weir_catalog_visitor *visit, void *context)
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
		visit(context, &(struct weir_catalog_entry){ *name, NULL, "tracepoint",
							     &weir_tracepoint_kind });
	return sorted.failed ? weir_error_no_memory() : NULL;
}

const struct weir_event_traits weir_tracepoint_kind = {
	.number = WEIR_EVENT_KIND_TRACEPOINT,
	.name = "tracepoint",
	.origin = WEIR_ORIGIN_TRACEPOINT,
	.content = WEIR_CONTENT_FIELDS,
	.facts = WEIR_FACTS_FIELDS,
	.parse = parse_tracepoint,
	.resolve = describe_tracepoint,
	.list = offer_tracepoints,
	.is_perf_event = true,
};
