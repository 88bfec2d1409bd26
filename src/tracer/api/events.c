/* Adding events, and their signals, limits and guards. */
#include <signal.h>

#include "tracer/api/state.h"

static int count_events(const struct weir_tracer *tracer)
{
	return WEIR_BUFFER_COUNT(&tracer->events, struct weir_added_event);
}

static struct weir_added_event event_at(const struct weir_tracer *tracer, int event)
{
	return WEIR_BUFFER_ITEMS(&tracer->events, struct weir_added_event)[event];
}

static int find_event(struct weir_tracer *tracer, int event, struct weir_added_event *added)
{
	*added = (struct weir_added_event){ 0 };
	if (event < 0 || event >= count_events(tracer))
		return weir_api_fail(tracer, EINVAL, "the tracer has no event %d", event);
	*added = event_at(tracer, event);
	return 0;
}

int weir_tracer_add_event(struct weir_tracer *tracer, const char *event)
{
	WEIR_API_TRY(weir_api_need_no_target(tracer, "add an event"));
	struct weir_added_event added = { weir_event_set_size(tracer->set) };

	if (!weir_buffer_reserve(&tracer->events, sizeof(added)))
		return weir_api_result(tracer, weir_error_no_memory());
	WEIR_API_TRY(weir_api_result(tracer, weir_event_set_option(tracer->set, "event", event)));
	added.end = weir_event_set_size(tracer->set);
	weir_buffer_append(&tracer->events, &added, sizeof(added));
	return count_events(tracer) - 1;
}

int weir_tracer_notify(struct weir_tracer *tracer, int event, int signal)
{
	struct weir_added_event added;

	WEIR_API_TRY(weir_api_need_no_target(tracer, "choose an event's signal"));
	WEIR_API_TRY(find_event(tracer, event, &added));
	if (signal < 0 || signal >= NSIG)
		return weir_api_fail(tracer, EINVAL, "there is no signal %d", signal);
	for (size_t index = added.first; index < added.end; index++)
		weir_event_set_at(tracer->set, index)->signal = signal;
	return 0;
}

int weir_tracer_arm(struct weir_tracer *tracer, int event, uint64_t hits)
{
	struct weir_added_event added;

	if (!tracer)
		return -ENOMEM;
	WEIR_API_TRY(find_event(tracer, event, &added));
	weir_for_each_spec(spec, tracer->set) {
		if (!weir_event_set_is_among(tracer->set, spec, added.first, added.end))
			continue;
		if (!tracer->has_target) {
			spec->limit = WEIR_MIN(hits ?: 1, INT64_MAX);
			spec->starts_spent = !hits;
		} else if (spec->limit) {
			weir_perf_source_rearm(tracer->pipeline->source, spec, hits);
		} else {
			return weir_api_fail(
				tracer, EBADFD,
				"cannot arm %s now, since it was not armed before there was a target",
				spec->name);
		}
	}
	return 0;
}

int weir_tracer_sender(struct weir_tracer *tracer, pid_t thread, int signal)
{
	if (!tracer)
		return -ENOMEM;
	if (!tracer->has_target)
		return weir_api_fail_safely(tracer, EBADFD,
					    "cannot name a signal's sender without a target");
	const struct weir_perf_source *source = tracer->pipeline->source;
	const struct weir_spec *spec =
		source ? weir_perf_source_sender(source, thread ?: weir_api_thread(), signal)
		       : NULL;

	for (int event = 0; spec && event < count_events(tracer); event++) {
		struct weir_added_event added = event_at(tracer, event);

		if (weir_event_set_is_among(tracer->set, spec, added.first, added.end))
			return event;
	}
	return weir_api_fail_safely(tracer, ENOENT, "no event has sent that signal to that thread");
}

int weir_tracer_guard(struct weir_tracer *tracer, int gate, int event)
{
	struct weir_added_event added;

	WEIR_API_TRY(weir_api_need_no_target(tracer, "guard an event"));
	WEIR_API_TRY(find_event(tracer, event, &added));
	if ((unsigned int)gate >= tracer->gate_count)
		return weir_api_fail(tracer, EINVAL, "the tracer has no gate %d", gate);
	tracer->set->gates[gate].selective = true;
	for (size_t index = added.first; index < added.end; index++)
		weir_event_set_at(tracer->set, index)->chosen_guards |= 1U << gate;
	return 0;
}
