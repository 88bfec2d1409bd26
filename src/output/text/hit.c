/* The lines of samples, tracepoints, function calls, breakpoints, watchpoints and gates. */
#include "base/clock.h"
#include "output/text/quote.h"
#include "output/text/stack.h"
#include "output/text/writer.h"
#include "syscall/common/generated/common.h"

static void put_field(struct weir_buffer *out, const struct weir_hit_field *field,
		      struct weir_field_data data)
{
	if (field->type == WEIR_FIELD_TEXT) {
		weir_text_quote(out, data.bytes, data.size, WEIR_ESCAPES_OCTAL);
	} else if (field->is_array) {
		weir_buffer_append_char(out, '[');
		for (size_t at = 0; at + field->element_size <= data.size;
		     at += field->element_size) {
			weir_put_short(out, at ? ", " : "");
			weir_field_put_number(out, field, data.bytes + at);
		}
		weir_buffer_append_char(out, ']');
	} else {
		weir_field_put_number(out, field, data.bytes);
	}
}

static void put_fields(struct weir_buffer *out, const struct weir_known_event *event,
		       const struct weir_hit *hit)
{
	const char *separator = "";

	weir_for_each_item(const struct weir_hit_field, field, &event->shape.fields) {
		struct weir_field_data data = weir_field_data_of(field, hit);

		if (!data.bytes && !field->is_lost)
			continue;
		weir_put_short(out, separator);
		weir_put_short(out, field->name);
		weir_buffer_append_char(out, '=');
		if (field->is_lost)
			weir_put_short(out, "<optimized out>");
		else
			put_field(out, field, data);
		separator = ", ";
	}
	if (event->shape.has_more_arguments) {
		weir_put_short(out, separator);
		weir_put_short(out, "...");
	}
}

static void put_function(struct weir_buffer *out, const struct weir_text *writer)
{
	const struct weir_known_event *event = writer->item->event;
	const struct weir_values values = weir_item_values(writer->item);

	weir_text_put_name_start(out, event->symbol, event->short_length);
	weir_buffer_append_char(out, '(');
	if (event->values.nodes.size)
		weir_text_put_arguments(out, &values, writer->display->escapes);
	else
		put_fields(out, event, values.hit);
	weir_buffer_append_char(out, ')');
}

static void put_duration(struct weir_buffer *out, const struct weir_hit *hit)
{
	weir_put_short(out, " <");
	weir_text_put_seconds(out, hit->other, WEIR_MICROSECOND_DIGITS);
	weir_buffer_append_char(out, '>');
}

static void put_call(struct weir_buffer *out, const struct weir_text *writer)
{
	const struct weir_known_event *event = writer->item->event;
	const struct weir_values values = weir_item_values(writer->item);
	const struct weir_value_node *result =
		event->values.nodes.size ? weir_value_root(values.types, WEIR_THE_RESULT) : NULL;

	put_function(out, writer);
	if (!(values.hit->flags & WEIR_HIT_RETURN))
		return;
	if (values.hit->flags & WEIR_HIT_UNWOUND) {
		weir_put_short(out, " = ?");
	} else if (result &&
		   (result->kind != WEIR_NODE_NONE || result->flags & WEIR_NODE_UNREADABLE)) {
		weir_put_short(out, " = ");
		weir_text_put_value(out, &values, WEIR_THE_RESULT, writer->display->escapes);
	} else if (!result && event->shape.result.size) {
		weir_put_short(out, " = ");
		weir_field_put_number(out, &event->shape.result, &values.hit->value);
	}
	put_duration(out, values.hit);
}

static void put_completion(struct weir_buffer *out, const struct weir_hit *hit)
{
	int64_t result = hit->value;
	const char *error = result < 0 ? weir_constant_name(&weir_errnos, -hit->value) : NULL;

	if (!(hit->flags & WEIR_HIT_RETURN)) {
		weir_put_short(out, " = ?");
		return;
	}
	weir_put_short(out, " = ");
	weir_put_signed(out, error ? -1 : result);
	weir_put_short(out, error ? " " : "");
	weir_put_short(out, error ?: "");
	put_duration(out, hit);
}

static void put_watch(struct weir_buffer *out, const struct weir_known_event *event,
		      const struct weir_hit *hit)
{
	weir_put_short(out, "watch ");
	weir_text_put_name(out, event->symbol);
	weir_put_short(out, ": ");
	weir_field_put_number(out, &event->shape.result, &hit->other);
	weir_put_short(out, " -> ");
	weir_field_put_number(out, &event->shape.result, &hit->value);
}

static void put_sample(struct weir_buffer *out, const struct weir_known_event *event,
		       const struct weir_frames *frames, const struct weir_hit *hit)
{
	struct weir_stack stack = weir_record_stack(&hit->header);

	weir_text_put_name(out, event->name);
	if (stack.depth) {
		weir_put_short(out, ": ");
		weir_text_format_frame(weir_frames_get(frames, stack.ids[0]), out);
	}
}

static void format_hit(const struct weir_text *writer, const struct weir_frames *frames,
		       const struct weir_hit *hit, struct weir_buffer *line)
{
	const struct weir_known_event *event = writer->item->event;

	if (event->traits->is_call) {
		put_call(line, writer);
		return;
	}
	weir_put_short(line, "--- ");
	switch (event->traits->content) {
	case WEIR_CONTENT_PERIOD:
		put_sample(line, event, frames, hit);
		break;
	case WEIR_CONTENT_CHANGE:
		put_watch(line, event, hit);
		break;
	case WEIR_CONTENT_ARGUMENTS:
		weir_put_short(line, event->traits->name);
		weir_buffer_append_char(line, ' ');
		put_function(line, writer);
		break;
	default:
		weir_text_put_name(line, event->name);
		weir_put_short(line, " {");
		put_fields(line, event, hit);
		weir_buffer_append_char(line, '}');
	}
	if (event->traits->is_operation)
		put_completion(line, hit);
	if (hit->flags & WEIR_HIT_INTERRUPT)
		weir_put_short(line, " (in an interrupt)");
	if (hit->flags & WEIR_HIT_BY_WEIR)
		weir_put_short(line, " (by weir)");
	weir_put_short(line, " ---");
}

static void format_gate(const struct weir_gate_edge *edge, struct weir_buffer *line)
{
	struct weir_record_text name = weir_record_text(&edge->header, WEIR_TEXT_NAME);

	weir_put_short(line, "--- gate ");
	weir_text_escape(line, name.bytes, name.size, WEIR_ESCAPES_OCTAL);
	if (edge->depth == edge->raised) {
		weir_put_short(line, edge->raised ? " opened" : " closed");
	} else {
		weir_put_short(line, edge->raised ? " raised to " : " lowered to ");
		weir_put_unsigned(line, edge->depth);
	}
	weir_put_short(line, " ---");
}

/* Indented by the calls that it is inside. The model has added its own start, or taken it off. */
static void put_arrow(struct weir_buffer *out, const struct weir_thread *thread,
		      const struct weir_hit *hit)
{
	enum {
		DEEPEST_INDENT = 40
	};
	bool returns = hit->flags & WEIR_HIT_RETURN;
	size_t count = WEIR_BUFFER_COUNT(&thread->function_calls.list, void *);
	struct weir_function_call *const *calls = (void *)thread->function_calls.list.data;

	for (size_t index = 0; index + !returns < count && index < DEEPEST_INDENT; index++)
		weir_put_short(out, calls[index]->hidden ? "" : "  ");
	for (size_t left = WEIR_MIN(hit->flags >> WEIR_HIT_NESTING_SHIFT, DEEPEST_INDENT); left;
	     left--)
		weir_put_short(out, "  ");
	weir_put_short(out, returns ? "<-- " : "--> ");
}

void weir_text_hit(struct weir_text *writer, struct weir_text_thread *thread,
		   const struct weir_record *record)
{
	const struct weir_hit *hit = (const void *)record;
	const struct weir_model *model = writer->consumer.model;
	const struct weir_known_event *event = weir_events_of_hit(&model->events, hit);
	struct weir_buffer *out = weir_text_begin_line(writer, thread, record);

	weir_page_paint(thread->text.page, WEIR_COLOUR_EVENT);
	if (event->traits->is_call && !writer->bare)
		put_arrow(out, thread->known, hit);
	format_hit(writer, &model->frames, hit, out);
	weir_page_paint(thread->text.page, WEIR_COLOUR_PLAIN);
	weir_text_end_line(thread);
	/* A sample's own line names its first frame. */
	if (!writer->bare && (!weir_event_is_sampled(event) || weir_record_stack(record).depth > 1))
		weir_text_format_stack(&model->frames, record, WEIR_STACK_SOURCE, out);
}

void weir_text_gate(struct weir_text *writer, struct weir_text_thread *thread,
		    const struct weir_record *record)
{
	struct weir_buffer *out = weir_text_begin_line(writer, thread, record);

	weir_page_paint(thread->text.page, WEIR_COLOUR_FAINT);
	format_gate((const void *)record, out);
	weir_page_paint(thread->text.page, WEIR_COLOUR_PLAIN);
	weir_text_end_line(thread);
}

void weir_text_stack(struct weir_text *writer, struct weir_text_thread *thread,
		     const struct weir_record *record)
{
	if (writer->bare)
		return;
	weir_text_format_stack(&writer->consumer.model->frames, record,
			       writer->display->stack_sources ? WEIR_STACK_STRACE_SOURCE
							      : WEIR_STACK_STRACE,
			       thread->text.out);
}
