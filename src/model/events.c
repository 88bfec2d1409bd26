#include "model/events.h"

#include "base/parameters.h"
#include "event/counter.h"
#include "model/texts.h"

static const struct weir_text_member event_texts[] = {
	{ WEIR_TEXT_NAME, offsetof(struct weir_known_event, name) },
	{ WEIR_TEXT_SYMBOL, offsetof(struct weir_known_event, symbol) },
	{ WEIR_TEXT_FORMAT, offsetof(struct weir_known_event, format) },
};

static const char *default_name(uint64_t number)
{
	if (number == WEIR_EVENT_SIGNAL)
		return "signal";
	return number == WEIR_EVENT_SYSCALL ? "syscall" : "unknown";
}

static void destroy_event(void *value)
{
	struct weir_known_event *event = value;

	weir_buffer_release(&event->shape.fields);
	weir_value_types_release(&event->values);
	free(event);
}

void weir_events_release(struct weir_events *events)
{
	weir_map_release(&events->by_number, destroy_event);
}

struct weir_error *weir_events_note(struct weir_events *events, const struct weir_record *record)
{
	const struct weir_event_info *info = (const void *)record;

	if (record->type != WEIR_RECORD_EVENT ||
	    record->body_words * sizeof(__u64) < sizeof(*info) ||
	    weir_map_get(&events->by_number, info->event))
		return NULL;
	const struct weir_known_event numbers = { .info = *info };
	struct weir_known_event *known = weir_copy_with_texts(&numbers, sizeof(numbers), record,
							      event_texts, WEIR_COUNT(event_texts));
	if (!known || !weir_map_put(&events->by_number, info->event, known)) {
		free(known);
		return weir_error_no_memory();
	}
	known->info.header.size = sizeof(known->info);
	known->traits = weir_kind_traits(info->kind);
	if (!known->name)
		known->name = default_name(info->event);
	if (!known->symbol)
		known->symbol = known->name;
	weir_hit_shape_read(&known->shape, info, known->format);
	if (known->shape.fields.failed || !weir_value_types_read(&known->values, record))
		return weir_error_no_memory();
	known->short_length = known->format || known->values.nodes.size
				      ? weir_name_before_parameters(known->symbol)
				      : strlen(known->symbol);
	return NULL;
}

const struct weir_known_event *weir_events_get(const struct weir_events *events, uint64_t number)
{
	return weir_map_get(&events->by_number, number);
}

const struct weir_known_event *weir_events_of_hit(const struct weir_events *events,
						  const struct weir_hit *hit)
{
	static const struct weir_event_traits traits = { .name = "tracepoint" };
	static const struct weir_known_event unknown = { .traits = &traits,
							 .name = "unknown",
							 .symbol = "unknown" };

	return weir_events_get(events, hit->event) ?: &unknown;
}

const char *weir_events_name(const struct weir_events *events, uint64_t number)
{
	const struct weir_known_event *event = weir_events_get(events, number);

	return event ? event->name : default_name(number);
}

bool weir_event_is_clock(const struct weir_known_event *event)
{
	const struct perf_event_attr counter = { .type = event->info.perf_type,
						 .config = event->info.perf_config };

	return weir_event_is_sampled(event) && weir_counter_is_clock(&counter);
}
