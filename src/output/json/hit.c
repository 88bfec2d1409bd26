/* The lines of hits, such as "sample", "tracepoint", "call" and "watch", and those of gates. */
#include "output/json/writer.h"
#include "syscall/common/generated/common.h"

static void put_quoted_number(const struct weir_json_out *out, const struct weir_hit_field *field,
			      const void *element)
{
	bool is_null = field->type == WEIR_FIELD_ADDRESS && !weir_field_number(field, element);
	size_t start = out->out->size + 1;

	weir_put_short(out->out, is_null ? "\"0x" : "\"");
	weir_field_put_number(out->out, field, element);
	weir_json_note_plain(out, start);
	weir_buffer_append_char(out->out, '"');
}

/* As in a syscall's arguments, an integer that a double cannot hold goes under NAME_big. */
static void add_number(const struct weir_json_out *out, const char *name,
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

static void put_array(const struct weir_json_out *out, const struct weir_hit_field *field,
		      struct weir_field_data data)
{
	weir_json_put_bracket(out, '[');
	for (size_t at = 0; at + field->element_size <= data.size; at += field->element_size) {
		weir_json_key(out, NULL);
		if (field->element_size > sizeof(uint32_t) || field->type == WEIR_FIELD_ADDRESS)
			put_quoted_number(out, field, data.bytes + at);
		else
			weir_json_put_integer(out, weir_field_number(field, data.bytes + at));
	}
	weir_json_close(out, ']');
}

static void add_fields(const struct weir_json_out *out, const struct weir_known_event *event,
		       const struct weir_hit *hit)
{
	weir_for_each_item(const struct weir_hit_field, field, &event->shape.fields) {
		struct weir_field_data data = weir_field_data_of(field, hit);

		if (data.bytes && field->type == WEIR_FIELD_TEXT) {
			weir_json_add_bytes(out, field->name, data.bytes, data.size);
		} else if (data.bytes && field->is_array) {
			weir_json_key(out, field->name);
			put_array(out, field, data);
		} else if (data.bytes) {
			add_number(out, field->name, field, data.bytes);
		}
	}
}

/* Writes one value under the key NAME_value, unless the key NAME says as much. */
struct value_writer {
	const struct weir_json_out *out;
	const char *name;
	bool is_retyped;
};

static void add_cut_mark(const struct weir_json_out *out, const char *key)
{
	char mark[2 * WEIR_FIELD_NAME_SIZE];

	snprintf(mark, sizeof(mark), "%s_cut", key);
	weir_json_add_boolean(out, mark, true);
}

static void put_part(const struct weir_json_out *out, const struct weir_value_part *part)
{
	const struct weir_hit_field field = weir_value_part_field(part);

	if (part->kind == WEIR_PART_WORD)
		weir_json_put_string(out, part->bytes, strlen(part->bytes));
	else if (part->kind == WEIR_PART_TEXT)
		weir_json_put_string(out, part->bytes, part->size);
	else if (part->kind >= WEIR_PART_OPEN_STRUCT)
		weir_json_put_bracket(out, part->kind == WEIR_PART_OPEN_STRUCT ? '{' : '[');
	else if (part->type > WEIR_FIELD_SIGNED || part->size > sizeof(uint32_t))
		put_quoted_number(out, &field, &part->number);
	else
		weir_json_put_integer(out, part->number);
}

static void add_part(const struct weir_value_part *part, void *context)
{
	const struct value_writer *writer = context;
	const struct weir_json_out *out = writer->out;
	const struct weir_hit_field field = weir_value_part_field(part);
	char key[WEIR_FIELD_NAME_SIZE];

	if (!part->depth && (part->kind == WEIR_PART_UNREAD ||
			     (part->kind == WEIR_PART_NUMBER && !writer->is_retyped)))
		return;
	snprintf(key, sizeof(key), part->depth ? "%.56s" : "%.56s_value",
		 part->depth ? part->name : writer->name);
	if (part->kind >= WEIR_PART_CLOSE_STRUCT) {
		weir_json_close(out, part->kind == WEIR_PART_CLOSE_STRUCT ? '}' : ']');
	} else if (part->is_element) {
		weir_json_key(out, NULL);
		put_part(out, part);
	} else if (part->kind <= WEIR_PART_UNREAD && part->type != WEIR_FIELD_FLOAT) {
		add_number(out, key, &field, &part->number);
	} else {
		weir_json_key(out, key);
		put_part(out, part);
	}
	if (part->is_cut && !part->is_element)
		add_cut_mark(out, key);
}

static void add_value(const struct weir_json_out *out, const struct weir_values *values,
		      size_t argument, const char *name)
{
	bool is_retyped = weir_value_root(values->types, argument)->flags & WEIR_NODE_RETYPED;

	weir_values_walk(values, argument, add_part,
			 &(struct value_writer){ out, name, is_retyped });
}

static void add_arguments(const struct weir_json_out *out, const struct weir_item *item)
{
	const struct weir_buffer *fields = &item->event->shape.fields;
	const struct weir_values values = weir_item_values(item);
	char numbered[sizeof("arg255")];

	weir_json_open(out, "args", '{');
	add_fields(out, item->event, values.hit);
	for (uint8_t index = 0; index < values.types->argument_count; index++) {
		const struct weir_value_node *node = weir_value_root(values.types, index);
		const char *name =
			node->flags & WEIR_NODE_MOVED ? weir_value_name(values.types, node) : "";

		snprintf(numbered, sizeof(numbered), "arg%u", index);
		if (index < WEIR_BUFFER_COUNT(fields, struct weir_hit_field))
			name = WEIR_BUFFER_ITEMS(fields, struct weir_hit_field)[index].name;
		add_value(out, &values, index, *name ? name : numbered);
	}
	weir_json_close(out, '}');
}

static void add_static_probe(const struct weir_json_out *out, const char *symbol)
{
	const char *name = strrchr(symbol, ':') ?: symbol;
	const char *before = memrchr(symbol, ':', name - symbol);
	const char *provider = before ? before + 1 : symbol;

	weir_json_add_bytes(out, "provider", provider, name - provider);
	weir_json_add_text(out, "name", name + (*name == ':'));
}

static void add_return(const struct weir_json_out *out, const struct weir_hit_field *result,
		       const struct weir_hit *hit)
{
	struct weir_hit_field integer = *result;

	weir_json_add_count(out, "duration", hit->other);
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

static void add_watch(const struct weir_json_out *out, const struct weir_known_event *event,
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

static void add_completion(const struct weir_json_out *out, const struct weir_hit *hit)
{
	int32_t result = hit->value;
	const char *error = result < 0 ? weir_constant_name(&weir_errnos, -(int64_t)result) : NULL;

	weir_json_add_count(out, "duration", hit->other);
	weir_json_add_integer(out, "ret", error ? -1 : result);
	if (error)
		weir_json_add_text(out, "errno", error);
}

static void add_details(const struct weir_json_out *out, const struct weir_item *item)
{
	const struct weir_known_event *event = item->event;
	const struct weir_values values = weir_item_values(item);
	const struct weir_hit *hit = values.hit;

	switch (event->traits->content) {
	case WEIR_CONTENT_PERIOD:
		weir_json_add_count(out, "period", hit->value);
		break;
	case WEIR_CONTENT_CHANGE:
		add_watch(out, event, hit);
		break;
	case WEIR_CONTENT_ARGUMENTS:
		if (event->traits->is_static_probe)
			add_static_probe(out, event->symbol);
		else
			weir_json_add_text(out, "function", event->symbol);
		add_arguments(out, item);
		if (hit->flags & WEIR_HIT_RETURN)
			add_return(out, &event->shape.result, hit);
		if (hit->flags & WEIR_HIT_RETURN && !(hit->flags & WEIR_HIT_UNWOUND) &&
		    event->values.nodes.size)
			add_value(out, &values, WEIR_THE_RESULT, "ret");
		break;
	default:
		weir_json_open(out, "fields", '{');
		add_fields(out, event, hit);
		weir_json_close(out, '}');
	}
	if (event->traits->is_operation && hit->flags & WEIR_HIT_RETURN)
		add_completion(out, hit);
	if (hit->flags & WEIR_HIT_INTERRUPT)
		weir_json_add_boolean(out, "in_interrupt", true);
	if (hit->flags & WEIR_HIT_BY_WEIR)
		weir_json_add_boolean(out, "by_weir", true);
}

/* A call's stack is taken at its start, but its whole line is written at its return. */
static struct weir_stack stack_of(const struct weir_item *item)
{
	struct weir_stack stack = weir_record_stack(item->record);

	return stack.depth || !item->call ? stack : weir_record_stack(&item->call->start.header);
}

void weir_json_hit(struct weir_json *writer, const struct weir_item *item)
{
	const struct weir_hit *hit = (const void *)item->record;
	const struct weir_known_event *event = item->event;
	uint64_t duration = hit->flags & WEIR_HIT_RETURN ? hit->other : 0;
	const struct weir_json_out *out = weir_json_begin_item(
		writer,
		event->traits->is_call && !(hit->flags & WEIR_HIT_RETURN) ? "call_enter"
									  : event->traits->name,
		item->record->time - WEIR_MIN(duration, item->record->time), item->thread);

	if (item->record->cpu != WEIR_CPU_UNKNOWN)
		weir_json_add_integer(out, "cpu", item->record->cpu);
	weir_json_add_text(out, "event", event->name);
	add_details(out, item);
	weir_json_add_stack(writer, stack_of(item));
	weir_json_end_item(writer, item);
}

void weir_json_gate(struct weir_json *writer, const struct weir_item *item)
{
	const struct weir_gate_edge *edge = (const void *)item->record;
	struct weir_record_text name = weir_record_text(item->record, WEIR_TEXT_NAME);
	const struct weir_json_out *out =
		weir_json_begin_item(writer, "gate", item->record->time, item->thread);

	weir_json_add_bytes(out, "name", name.bytes, name.size);
	weir_json_add_boolean(out, "raised", edge->raised);
	weir_json_add_integer(out, "depth", edge->depth);
	if (edge->per_process)
		weir_json_add_boolean(out, "per_process", true);
	weir_json_end_item(writer, item);
}
