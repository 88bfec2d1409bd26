/* The lines "sample", "tracepoint", "call_enter", "call", "break", "watch" and "gate". */
#include "output/json/writer.h"
#include "syscall/common/generated/common.h"

/* In a thread's `open_calls`, this follows the record of a call that has yet to return. */
struct open_call {
	uint32_t event;
	uint32_t size;
};

static void put_quoted_number(struct weir_buffer *out, const struct weir_hit_field *field,
			      const void *element)
{
	bool is_null = field->type == WEIR_FIELD_ADDRESS && !weir_field_number(field, element);

	weir_put_short(out, is_null ? "\"0x" : "\"");
	weir_field_put_number(out, field, element);
	weir_buffer_append_char(out, '"');
}

/* As in a syscall's arguments, an integer that a double cannot hold goes under NAME_big. */
static void add_number(struct weir_buffer *out, const char *name,
		       const struct weir_hit_field *field, const void *element)
{
	uint64_t number = weir_field_number(field, element);
	bool is_negative = field->type == WEIR_FIELD_SIGNED && (int64_t)number < 0;
	char big_name[WEIR_FIELD_NAME_SIZE + sizeof("_big")];

	if (field->type == WEIR_FIELD_ADDRESS) {
		weir_json_add_address(out, name, number);
	} else if ((is_negative ? -number : number) <= WEIR_JSON_LARGEST) {
		weir_json_add_integer(out, name, number);
	} else {
		snprintf(big_name, sizeof(big_name), "%s_big", name);
		weir_json_key(out, big_name);
		put_quoted_number(out, field, element);
	}
}

static void put_array(struct weir_buffer *out, const struct weir_hit_field *field,
		      struct weir_field_data data)
{
	weir_buffer_append_char(out, '[');
	for (size_t at = 0; at + field->element_size <= data.size; at += field->element_size) {
		weir_json_next(out);
		if (field->element_size > sizeof(uint32_t) || field->type == WEIR_FIELD_ADDRESS)
			put_quoted_number(out, field, data.bytes + at);
		else
			weir_field_put_number(out, field, data.bytes + at);
	}
	weir_buffer_append_char(out, ']');
}

static void add_fields(struct weir_buffer *out, const char *key,
		       const struct weir_known_event *event, const struct weir_hit *hit)
{
	weir_json_key(out, key);
	weir_buffer_append_char(out, '{');
	weir_for_each_item(const struct weir_hit_field, field, &event->shape.fields) {
		struct weir_field_data data = weir_field_data_of(field, hit);

		if (data.bytes && field->type == WEIR_FIELD_TEXT) {
			weir_json_key(out, field->name);
			weir_json_string(out, data.bytes, data.size);
		} else if (data.bytes && field->is_array) {
			weir_json_key(out, field->name);
			put_array(out, field, data);
		} else if (data.bytes) {
			add_number(out, field->name, field, data.bytes);
		}
	}
	weir_buffer_append_char(out, '}');
}

static void add_return(struct weir_buffer *out, const struct weir_hit_field *result,
		       const struct weir_hit *hit)
{
	struct weir_hit_field integer = *result;

	weir_json_add_integer(out, "duration", WEIR_MIN(hit->other, (uint64_t)WEIR_JSON_LARGEST));
	if (hit->flags & WEIR_HIT_UNWOUND) {
		weir_json_add_boolean(out, "unwound", true);
		return;
	}
	if (result->type == WEIR_FIELD_ADDRESS)
		integer.type = WEIR_FIELD_SIGNED;
	if (result->size)
		add_number(out, "ret", &integer, &hit->value);
	if (result->size && result->type == WEIR_FIELD_ADDRESS)
		add_number(out, "ret_address", result, &hit->value);
}

static void add_watch(struct weir_buffer *out, const struct weir_known_event *event,
		      const struct weir_hit *hit)
{
	static const struct weir_hit_field address = { .type = WEIR_FIELD_ADDRESS,
						       .size = sizeof(uint64_t),
						       .element_size = sizeof(uint64_t) };
	struct weir_field_data data = weir_field_data_of(&address, hit);

	weir_json_add_text(out, "expr", event->symbol);
	if (data.bytes)
		add_number(out, "address", &address, data.bytes);
	weir_json_key(out, "old");
	put_quoted_number(out, &event->shape.result, &hit->other);
	weir_json_key(out, "value");
	put_quoted_number(out, &event->shape.result, &hit->value);
}

static void add_completion(struct weir_buffer *out, const struct weir_hit *hit)
{
	int32_t result = hit->value;
	const char *error = result < 0 ? weir_constant_name(&weir_errnos, -(int64_t)result) : NULL;

	weir_json_add_integer(out, "duration", WEIR_MIN(hit->other, (uint64_t)WEIR_JSON_LARGEST));
	weir_json_add_integer(out, "ret", error ? -1 : result);
	if (error)
		weir_json_add_text(out, "errno", error);
}

static void add_details(struct weir_buffer *out, const struct weir_known_event *event,
			const struct weir_hit *hit)
{
	switch (event->info.kind) {
	case WEIR_EVENT_KIND_SAMPLE:
		weir_json_add_integer(out, "period",
				      WEIR_MIN(hit->value, (uint64_t)WEIR_JSON_LARGEST));
		break;
	case WEIR_EVENT_KIND_WATCH:
		add_watch(out, event, hit);
		break;
	case WEIR_EVENT_KIND_CALL:
	case WEIR_EVENT_KIND_BREAK:
		weir_json_add_text(out, "function", event->symbol);
		add_fields(out, "args", event, hit);
		if (hit->flags & WEIR_HIT_RETURN)
			add_return(out, &event->shape.result, hit);
		break;
	default:
		add_fields(out, "fields", event, hit);
	}
	if (event->info.kind == WEIR_EVENT_KIND_IO_URING && hit->flags & WEIR_HIT_RETURN)
		add_completion(out, hit);
	if (hit->flags & WEIR_HIT_INTERRUPT)
		weir_json_add_boolean(out, "in_interrupt", true);
	if (hit->flags & WEIR_HIT_BY_WEIR)
		weir_json_add_boolean(out, "by_weir", true);
}

/* A call's stack is taken at its start, but its whole line is written at its return. */
static struct weir_stack stack_of_call(struct weir_buffer *open_calls, const struct weir_hit *hit)
{
	struct weir_stack stack = weir_record_stack(&hit->header);
	struct open_call call = { hit->event, hit->header.size };

	if (stack.depth && !(hit->flags & WEIR_HIT_RETURN)) {
		weir_buffer_append(open_calls, hit, hit->header.size);
		weir_buffer_append(open_calls, &call, sizeof(call));
	}
	if (stack.depth || !(hit->flags & WEIR_HIT_RETURN) || open_calls->failed)
		return stack;
	for (size_t end = open_calls->size; end;) {
		memcpy(&call, open_calls->data + end - sizeof(call), sizeof(call));
		end -= sizeof(call) + call.size;
		if (call.event == hit->event) {
			open_calls->size = end;
			return weir_record_stack((const void *)(open_calls->data + end));
		}
	}
	return stack;
}

static const char *type_of_line(const struct weir_known_event *event, const struct weir_hit *hit)
{
	switch (event->info.kind) {
	case WEIR_EVENT_KIND_SAMPLE:
		return "sample";
	case WEIR_EVENT_KIND_CALL:
		return hit->flags & WEIR_HIT_RETURN ? "call" : "call_enter";
	case WEIR_EVENT_KIND_BREAK:
		return "break";
	case WEIR_EVENT_KIND_WATCH:
		return "watch";
	case WEIR_EVENT_KIND_IO_URING:
		return "io_uring";
	default:
		return "tracepoint";
	}
}

void weir_json_hit(struct weir_json *writer, struct weir_json_thread *thread,
		   const struct weir_record *record)
{
	const struct weir_hit *hit = (const void *)record;
	const struct weir_known_event *event = weir_events_of_hit(&writer->events, hit);
	bool is_call = event->info.kind == WEIR_EVENT_KIND_CALL;
	uint64_t duration = hit->flags & WEIR_HIT_RETURN ? hit->other : 0;
	struct weir_buffer *out =
		weir_json_begin_line(writer, type_of_line(event, hit),
				     record->time - WEIR_MIN(duration, record->time), thread);

	if (record->cpu != WEIR_CPU_UNKNOWN)
		weir_json_add_integer(out, "cpu", record->cpu);
	weir_json_add_text(out, "event", event->name);
	add_details(out, event, hit);
	weir_json_add_stack(writer, is_call ? stack_of_call(&thread->thread.open_calls, hit)
					    : weir_record_stack(record));
	weir_json_end_line(writer);
}

void weir_json_gate(struct weir_json *writer, struct weir_json_thread *thread,
		    const struct weir_record *record)
{
	const struct weir_gate_edge *edge = (const void *)record;
	const struct weir_piece *name = weir_record_find(record, WEIR_PIECE_TEXT, WEIR_TEXT_NAME);
	struct weir_buffer *out = weir_json_begin_line(writer, "gate", record->time, thread);

	weir_json_key(out, "name");
	weir_json_string(out, name ? weir_piece_data(name) : "", name ? name->size : 0);
	weir_json_add_boolean(out, "raised", edge->raised);
	weir_json_add_integer(out, "depth", edge->depth);
	if (edge->per_process)
		weir_json_add_boolean(out, "per_process", true);
	weir_json_end_line(writer);
}
