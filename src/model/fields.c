#include "model/fields.h"

#include <ctype.h>
#include <event-parse.h>
#include <float.h>
#include <limits.h>

#include "base/put.h"
#include "event/kinds.h"
#include "event/layout.h"
#include "record/piece.h"
#include "record/value.h"

enum {
	DATA_LOCATION_BITS = 16
};

static struct weir_hit_field scalar(enum weir_field_type type, size_t size)
{
	size = WEIR_MIN(size, sizeof(uint64_t));
	return (struct weir_hit_field){ .type = type, .size = size, .element_size = size ?: 1 };
}

static void add_field(struct weir_hit_shape *shape, struct weir_hit_field field, const char *name,
		      size_t length)
{
	for (size_t index = 0; index < length && index < sizeof(field.name) - 1; index++)
		field.name[index] = isalnum((unsigned char)name[index]) ? name[index] : '_';
	weir_buffer_append(&shape->fields, &field, sizeof(field));
}

static enum weir_field_type type_of_field(const struct tep_format_field *field)
{
	if (field->flags & TEP_FIELD_IS_STRING && !strstr(field->type, "u8") &&
	    !strstr(field->type, "unsigned"))
		return WEIR_FIELD_TEXT;
	if (field->flags & TEP_FIELD_IS_POINTER)
		return WEIR_FIELD_ADDRESS;
	return field->flags & TEP_FIELD_IS_SIGNED ? WEIR_FIELD_SIGNED : WEIR_FIELD_UNSIGNED;
}

static void read_tracepoint(struct weir_hit_shape *shape, const char *format)
{
	WEIR_CLEANUP(weir_layout_release) struct weir_layout layout = { 0 };

	weir_error_destroy(weir_layout_parse(format, &layout));
	for (const struct tep_format_field *parsed = layout.event ? layout.event->format.fields
								  : NULL;
	     parsed; parsed = parsed->next) {
		bool is_array = parsed->flags & TEP_FIELD_IS_ARRAY;
		size_t element_size = is_array ? parsed->elementsize : (size_t)parsed->size;
		struct weir_hit_field field = scalar(type_of_field(parsed), element_size);

		/* A struct has no type that is known here, so it is shown as bytes. */
		if (element_size > sizeof(uint64_t))
			field = scalar(WEIR_FIELD_UNSIGNED, 1);
		field.is_array = is_array || element_size > sizeof(uint64_t);
		field.offset = parsed->offset;
		field.size = parsed->size;
		if (parsed->flags & TEP_FIELD_IS_DYNAMIC)
			field.place = parsed->flags & TEP_FIELD_IS_RELATIVE ? WEIR_FIELD_RELATIVE
									    : WEIR_FIELD_DYNAMIC;
		add_field(shape, field, parsed->name, strlen(parsed->name));
	}
}

static void add_argument(struct weir_hit_shape *shape, struct weir_hit_field field,
			 const char *name, size_t length)
{
	size_t index = WEIR_BUFFER_COUNT(&shape->fields, struct weir_hit_field);
	char numbered[sizeof("arg255")];

	snprintf(numbered, sizeof(numbered), "arg%u", (uint8_t)index);
	field.offset = index * sizeof(uint64_t);
	field.is_lost = !field.size;
	if (index < WEIR_FUNCTION_ARGUMENTS)
		add_field(shape, field, length ? name : numbered, length ?: strlen(numbered));
}

/* record/event.h describes the format. */
static void read_signature(struct weir_hit_shape *shape, const char *format)
{
	static const size_t name_start = sizeof("i4 ") - 1;

	for (const char *line = format, *end; (end = strchr(line, '\n')); line = end + 1) {
		shape->has_more_arguments = *line == '.';
		if (shape->has_more_arguments || end < line + name_start)
			return;
		struct weir_hit_field field = scalar(*line == 'i'   ? WEIR_FIELD_SIGNED
						     : *line == 'u' ? WEIR_FIELD_UNSIGNED
								    : WEIR_FIELD_ADDRESS,
						     line[1] - '0');
		if (line == format)
			shape->result = field;
		else
			add_argument(shape, field, line + name_start, end - line - name_start);
	}
}

static enum weir_field_type type_of_watch(unsigned int flags)
{
	if (flags & WEIR_EVENT_FLOAT)
		return WEIR_FIELD_FLOAT;
	if (flags & WEIR_EVENT_POINTER)
		return WEIR_FIELD_ADDRESS;
	return flags & WEIR_EVENT_SIGNED ? WEIR_FIELD_SIGNED : WEIR_FIELD_UNSIGNED;
}

void weir_hit_shape_read(struct weir_hit_shape *shape, const struct weir_event_info *info,
			 const char *format)
{
	bool is_function = weir_kind_has_arguments(info->kind);
	const struct weir_hit_field raw = scalar(WEIR_FIELD_ADDRESS, sizeof(uint64_t));

	*shape = (struct weir_hit_shape){ .result = raw };
	if (weir_kind_traits(info->kind)->content == WEIR_CONTENT_CHANGE)
		shape->result = scalar(type_of_watch(info->flags), info->value_size ?: raw.size);
	else if (format && is_function)
		read_signature(shape, format);
	else if (format)
		read_tracepoint(shape, format);
	for (size_t index = 0; is_function && !format && index < WEIR_ARGUMENT_COUNT; index++)
		add_argument(shape, raw, NULL, 0);
}

struct weir_field_data weir_field_data_of(const struct weir_hit_field *field,
					  const struct weir_hit *hit)
{
	const struct weir_piece *piece = weir_record_find(&hit->header, WEIR_PIECE_FIELDS, 0);
	uint64_t offset = field->offset, size = field->size;
	uint32_t location;

	if (!piece || offset + size > piece->size)
		return (struct weir_field_data){ 0 };
	const char *bytes = weir_piece_data(piece);
	if (field->place != WEIR_FIELD_FIXED && size == sizeof(location)) {
		memcpy(&location, bytes + offset, sizeof(location));
		if (!location)
			return (struct weir_field_data){ 0 };
		offset = (uint16_t)location +
			 (field->place == WEIR_FIELD_RELATIVE ? offset + size : 0);
		/* The copy of a large hit may end early. */
		offset = WEIR_MIN(offset, piece->size);
		size = WEIR_MIN(location >> DATA_LOCATION_BITS, piece->size - offset);
	}
	if (field->type == WEIR_FIELD_TEXT)
		size = strnlen(bytes + offset, size);
	else if (!field->is_array && size < field->element_size)
		return (struct weir_field_data){ 0 };
	return (struct weir_field_data){ bytes + offset, size };
}

uint64_t weir_field_number(const struct weir_hit_field *field, const void *element)
{
	unsigned int unused_bits = (sizeof(uint64_t) - field->element_size) * CHAR_BIT;
	uint64_t number = 0;

	memcpy(&number, element, field->element_size);
	if (field->type == WEIR_FIELD_SIGNED)
		return (int64_t)(number << unused_bits) >> unused_bits;
	return number;
}

static const struct weir_hit_field *find_field(const struct weir_hit_shape *shape, const char *name)
{
	weir_for_each_item(const struct weir_hit_field, field, &shape->fields) {
		if (strcmp(field->name, name) == 0)
			return field;
	}
	return NULL;
}

struct weir_field_data weir_hit_data(const struct weir_hit_shape *shape, const struct weir_hit *hit,
				     const char *name)
{
	const struct weir_hit_field *field = find_field(shape, name);

	return field ? weir_field_data_of(field, hit) : (struct weir_field_data){ 0 };
}

uint64_t weir_hit_number(const struct weir_hit_shape *shape, const struct weir_hit *hit,
			 const char *name)
{
	const struct weir_hit_field *field = find_field(shape, name);
	struct weir_field_data data = weir_hit_data(shape, hit, name);

	return field && data.size >= field->element_size ? weir_field_number(field, data.bytes) : 0;
}

bool weir_hit_text_is(const struct weir_hit_shape *shape, const struct weir_hit *hit,
		      const char *name, const char *text)
{
	struct weir_field_data data = weir_hit_data(shape, hit, name);

	return data.bytes && data.size == strlen(text) && memcmp(data.bytes, text, data.size) == 0;
}

/* With the fewest digits that give the same value back. */
static void put_float(struct weir_buffer *out, const void *element, size_t size)
{
	char text[2 * WEIR_NUMBER_ROOM];
	double wide = 0;
	float narrow = 0;
	bool is_narrow = size == sizeof(narrow);

	memcpy(is_narrow ? (void *)&narrow : (void *)&wide, element, size);
	for (int digits = is_narrow ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, is_narrow ? narrow : wide);
		if (is_narrow ? strtof(text, NULL) == narrow : strtod(text, NULL) == wide)
			break;
	}
	weir_buffer_append_text(out, text);
}

void weir_field_put_number(struct weir_buffer *out, const struct weir_hit_field *field,
			   const void *element)
{
	uint64_t number = weir_field_number(field, element);

	if (field->type == WEIR_FIELD_FLOAT)
		put_float(out, element, field->element_size);
	else if (field->type == WEIR_FIELD_SIGNED)
		weir_put_signed(out, number);
	else if (field->type == WEIR_FIELD_ADDRESS)
		weir_put_hex(out, number);
	else
		weir_put_unsigned(out, number);
}
