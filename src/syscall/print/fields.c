/* Shows lists of fields: the arguments of a call, and the members of a struct. */
#include "syscall/print/emit.h"

struct slot {
	const struct weir_field *field;
	uint64_t
		number; /* of a scalar; otherwise, for a NONZERO member, whether it has a bit set */
	size_t offset;	/* of a member */
};

/* The fields that apply to one value, with every choice made. */
struct layout {
	struct slot slots[WEIR_MAX_FIELDS];
	size_t count;
	const struct weir_type *result;
	size_t end; /* of the last member */
};

/* Steps from a choice to the first field of the case that applies. NULL at the end. */
static inline const struct weir_field *
resolve(const struct weir_decoder *decoder, struct layout *layout, const struct weir_field *field)
{
	while (field && field->type && field->type->kind == WEIR_KIND_CHOICE) {
		const struct weir_choice *choice = field->type->choice;
		const struct slot *selector = &layout->slots[field->source & WEIR_SOURCE_INDEX];
		/* Cases have 32 bits, and the kernel compares all of a long. */
		bool is_beyond = !choice->mask && selector->number > UINT32_MAX &&
				 selector->field->type->size[decoder->abi] > sizeof(uint32_t);
		const struct weir_case *chosen =
			is_beyond ? NULL : weir_choice_find(choice, decoder->abi, selector->number);

		field = chosen ? chosen->fields : choice->otherwise;
		if (chosen && chosen->result)
			layout->result = chosen->result;
	}
	return field && field->type && layout->count < WEIR_MAX_FIELDS ? field : NULL;
}

static void lay_out_arguments(const struct weir_decoder *decoder, struct layout *layout,
			      const struct weir_field *field)
{
	size_t next = 0;

	layout->count = 0;
	layout->result = NULL;
	for (; (field = resolve(decoder, layout, field)); field++) {
		size_t index = weir_argument_register(field, decoder->abi, &next);

		if (next > WEIR_ARGUMENT_COUNT)
			break;
		uint64_t number = decoder->args[index];

		if (next > index + 1)
			number = (uint32_t)number | decoder->args[index + 1] << 32;
		layout->slots[layout->count++] =
			(struct slot){ field, weir_type_narrow(field->type, decoder->abi, number) };
	}
}

/* Members that lie past the end of the bytes are left out, and so are versions past the count. */
static void lay_out_members(const struct weir_decoder *decoder, struct layout *layout,
			    const struct weir_value *value)
{
	enum weir_abi abi = decoder->abi;

	layout->count = layout->end = 0;
	for (const struct weir_field *field = value->type->fields;
	     (field = resolve(decoder, layout, field)); field++) {
		size_t size = weir_type_size(field->type, abi);
		size_t offset = weir_member_offset(value->type, field, abi, layout->end);
		size_t end = offset + size;
		uint64_t number = 0;

		if (end > value->size ||
		    ((field->flags & WEIR_FIELD_NEWER) && offset >= value->count))
			break;
		layout->end = end;
		if (weir_type_is_scalar(field->type))
			number = weir_type_narrow(field->type, abi,
						  weir_value_at(value, offset, size));
		else if (field->flags & WEIR_FIELD_NONZERO)
			for (size_t i = offset; i < end; i++)
				number |= ((const uint8_t *)value->bytes)[i];
		layout->slots[layout->count++] = (struct slot){ field, number, offset };
	}
}

static inline bool is_shown(const struct layout *layout, const struct slot *slot)
{
	const struct weir_field *field = slot->field;

	if (field->if_bits && !(layout->slots[field->if_field].number & field->if_bits))
		return false;
	return field->name && (slot->number || !(field->flags & WEIR_FIELD_NONZERO));
}

static uint64_t length_at(struct weir_decoder *decoder, uint64_t address)
{
	int before, after;

	if (!weir_peek_before(decoder, address, &before, sizeof(before)) ||
	    !weir_peek_into(decoder, address, &after, sizeof(after)))
		return 0;
	return WEIR_MAX(WEIR_MIN(before, after), 0);
}

static inline struct weir_value value_of(struct weir_decoder *decoder, const struct layout *layout,
					 const struct slot *slot, bool out)
{
	const struct weir_field *field = slot->field;
	struct weir_value value = { field->name, field->type, slot->number,
				    .counted = field->source, .out = out };
	size_t sibling = field->source & WEIR_SOURCE_INDEX;

	if (!field->source || sibling >= layout->count)
		return value;
	value.count =
		field->source & WEIR_SOURCE_FIELD ? layout->slots[sibling].number : UINT64_MAX;
	if (field->source & WEIR_SOURCE_LENGTH)
		value.count = length_at(decoder, layout->slots[sibling].number);
	if ((field->source & WEIR_SOURCE_RESULT) && out)
		value.count = WEIR_MIN(value.count, (uint64_t)decoder->result);
	return value;
}

size_t weir_decode_members(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct layout layout;
	bool more = false;

	lay_out_members(decoder, &layout, value);
	for (const struct slot *slot = layout.slots; slot < layout.slots + layout.count; slot++) {
		if (!is_shown(&layout, slot))
			continue;
		if ((slot->field->flags & WEIR_FIELD_VERBOSE) && decoder->abbreviated) {
			more = true;
			continue;
		}
		struct weir_value member = value_of(decoder, &layout, slot, value->out);

		member.bytes = (const char *)value->bytes + slot->offset;
		member.size = weir_type_size(member.type, decoder->abi);
		weir_decode_value(decoder, &member);
	}
	if (more)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	return layout.end;
}

void weir_decode_members_of(struct weir_decoder *decoder, const struct weir_type *type,
			    const void *bytes, size_t size)
{
	struct weir_value value = { .type = type, .bytes = bytes, .size = size, .count = size };

	weir_decode_members(decoder, &value);
}

static inline bool is_written(const struct weir_decoder *decoder, const struct weir_field *field)
{
	return !decoder->failed || weir_field_survives_failure(field);
}

static inline bool is_empty_array(const struct layout *layout, const struct weir_field *field)
{
	size_t sibling = field->source & WEIR_SOURCE_INDEX;

	return field->type->kind == WEIR_KIND_ARRAY &&
	       (field->source & ~WEIR_SOURCE_INDEX) == WEIR_SOURCE_FIELD &&
	       sibling < layout->count && !layout->slots[sibling].number;
}

/* Shows an argument as the program passed it or, with `out`, as the kernel left it. */
static void show_argument(struct weir_decoder *decoder, const struct layout *layout,
			  const struct slot *slot, bool out)
{
	const struct weir_type *type = slot->field->type;

	if (slot->field->flags & WEIR_FIELD_LABELLED)
		weir_emit_mark(decoder, WEIR_MARK_LABEL);
	if (out && !is_written(decoder, slot->field) && !is_empty_array(layout, slot->field) &&
	    (weir_type_is_pointer(type) || (type->flags & WEIR_TYPE_COLLECT))) {
		weir_emit_unread(decoder, slot->field->name, slot->number);
		return;
	}
	decoder->before = decoder->exit && !out;
	decoder->overwritten =
		slot->field->direction == WEIR_INOUT || (slot->field->flags & WEIR_FIELD_NOTED);
	struct weir_value value = value_of(decoder, layout, slot, out);

	weir_decode_value(decoder, &value);
	decoder->before = decoder->overwritten = false;
}

static bool has_changed(struct weir_decoder *decoder, const struct slot *slot)
{
	const struct weir_type *type = slot->field->type;

	if (!slot->number || !decoder->verbose || !is_written(decoder, slot->field) ||
	    decoder->unanswered || ((slot->field->flags & WEIR_FIELD_IF_MOVED) && !decoder->result))
		return false;
	if (type->kind != WEIR_KIND_POINTER)
		return true;
	return weir_peek(decoder, slot->number,
			 slot->field->source ? 1 : weir_type_size(type->element, decoder->abi));
}

static inline bool is_shown_twice(const struct weir_field *field)
{
	return field->direction == WEIR_INOUT && field->type->kind != WEIR_KIND_LENGTH;
}

/* The first argument that cannot be shown in full at the enter. */
static inline const struct slot *find_split(const struct layout *layout)
{
	const struct slot *slot = layout->slots;

	for (; slot < layout->slots + layout->count; slot++) {
		if ((slot->field->direction != WEIR_IN ||
		     (slot->field->flags & WEIR_FIELD_AT_EXIT)) &&
		    is_shown(layout, slot))
			break;
	}
	return slot;
}

static void show_entering(struct weir_decoder *decoder, const struct layout *layout)
{
	const struct slot *split = find_split(layout);
	const struct slot *end = layout->slots + layout->count;
	/* The collector has to fetch now what is shown later, as the program passed it. */
	const struct slot *stop = decoder->all_inputs ? end : split;

	for (const struct slot *slot = layout->slots; slot < stop; slot++) {
		if (slot->field->direction != WEIR_OUT && is_shown(layout, slot))
			show_argument(decoder, layout, slot, false);
	}
	if (split == end)
		return;
	if (is_shown_twice(split->field)) {
		show_argument(decoder, layout, split, false);
		weir_decode_continue(decoder);
	} else if (split > layout->slots && (split[-1].field->type->flags & WEIR_TYPE_COMMAND)) {
		weir_decode_continue(decoder);
	} else {
		weir_emit_pause(decoder);
	}
}

static void show_exiting(struct weir_decoder *decoder, const struct layout *layout)
{
	const struct slot *split = find_split(layout);

	for (const struct slot *slot = split; slot < layout->slots + layout->count; slot++) {
		const struct weir_field *field = slot->field;

		if (!is_shown(layout, slot))
			continue;
		if (!is_shown_twice(field)) {
			show_argument(decoder, layout, slot,
				      field->direction == WEIR_OUT ||
					      (field->direction == WEIR_INOUT &&
					       is_written(decoder, field)));
			continue;
		}
		if (slot != split)
			show_argument(decoder, layout, slot, false);
		if (has_changed(decoder, slot)) {
			weir_emit_mark(decoder, WEIR_MARK_CHANGED);
			show_argument(decoder, layout, slot, true);
		}
	}
}

void weir_decode_arguments(struct weir_decoder *decoder, const struct weir_field *arguments)
{
	struct layout layout;

	lay_out_arguments(decoder, &layout, arguments);
	if (layout.result)
		decoder->result_type = layout.result;
	if (decoder->exit)
		show_exiting(decoder, &layout);
	else
		show_entering(decoder, &layout);
}
