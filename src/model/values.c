#include "model/values.h"

#include <ctype.h>
#include <limits.h>

#include "record/condition.h"
#include "record/piece.h"

/* These bound the stack and the time that a damaged recording can take. */
enum {
	DEEPEST_NESTING = 32,
	MOST_PARTS = 1 << 14,
};

struct walk {
	const struct weir_values *values;
	bool at_end; /* which of the call's two copies of memory counts */
	weir_value_visitor *visit;
	void *context;
	size_t parts;
};

static bool is_sound(const struct weir_value_node *node, const struct weir_value_node *end,
		     size_t names_size, unsigned depth)
{
	for (; node < end; node += 1 + node->descendants) {
		if (depth > DEEPEST_NESTING || node->descendants >= end - node ||
		    node->name >= names_size || node->size > sizeof(uint64_t) ||
		    node->kind > WEIR_NODE_ARRAY ||
		    !is_sound(node + 1, node + 1 + node->descendants, names_size, depth + 1))
			return false;
	}
	return true;
}

bool weir_value_types_read(struct weir_value_types *types, const struct weir_record *event)
{
	const struct weir_piece *nodes = weir_record_find(event, WEIR_PIECE_VALUE_TYPES, 0);
	const struct weir_piece *names =
		weir_record_find(event, WEIR_PIECE_TEXT, WEIR_TEXT_VALUE_NAMES);
	size_t count = nodes ? nodes->size / sizeof(struct weir_value_node) : 0;
	const struct weir_value_node *first = nodes ? weir_piece_data(nodes) : NULL;

	*types = (struct weir_value_types){ 0 };
	if (!count || !names || !is_sound(first, first + count, names->size, 0))
		return true;
	weir_buffer_append(&types->nodes, first, count * sizeof(*first));
	for (const char *at = weir_piece_data(names);
	     types->names.size < names->size && !types->names.failed; at++)
		weir_buffer_append_char(&types->names,
					!*at || isalnum((unsigned char)*at) ? *at : '_');
	weir_buffer_append_char(&types->names, '\0');
	for (size_t index = 1 + first->descendants;
	     index < count && types->argument_count < WEIR_FUNCTION_ARGUMENTS;
	     index += 1 + first[index].descendants)
		types->roots[types->argument_count++] = index;
	if (!types->nodes.failed && !types->names.failed)
		return true;
	weir_value_types_release(types);
	return false;
}

void weir_value_types_release(struct weir_value_types *types)
{
	weir_buffer_release(&types->nodes);
	weir_buffer_release(&types->names);
	types->argument_count = 0;
}

struct weir_hit_field weir_value_part_field(const struct weir_value_part *part)
{
	return (struct weir_hit_field){ .type = part->type,
					.size = part->size,
					.element_size = part->size };
}

/* An end that has no record of its start carries that one's memory, marked as late. */
static struct weir_field_data memory_at(const struct walk *walk, uint64_t address)
{
	const struct weir_values *values = walk->values;
	bool is_end = values->hit->flags & WEIR_HIT_RETURN;
	const struct weir_hit *hit =
		is_end && !walk->at_end && values->start ? values->start : values->hit;
	bool is_late = is_end && !walk->at_end && !values->start;
	struct weir_field_data found = { 0 };

	weir_for_each_piece(piece, &hit->header) {
		if (piece->kind == WEIR_PIECE_MEMORY && piece->key == address && address &&
		    !!(piece->flags & WEIR_PIECE_LATE) == is_late && piece->size >= found.size)
			found = (struct weir_field_data){ weir_piece_data(piece), piece->size };
	}
	return walk->at_end && !is_end ? (struct weir_field_data){ 0 } : found;
}

static uint64_t number_in(struct weir_field_data data, size_t size)
{
	uint64_t number = 0;

	if (data.bytes)
		memcpy(&number, data.bytes, WEIR_MIN(size, data.size));
	return number;
}

static struct weir_field_data rest_of(struct weir_field_data data, uint64_t offset)
{
	return offset < data.size
		       ? (struct weir_field_data){ data.bytes + offset, data.size - offset }
		       : (struct weir_field_data){ 0 };
}

static struct weir_field_data argument_of(const struct weir_hit *hit, size_t argument)
{
	bool is_result = argument == WEIR_THE_RESULT;
	const struct weir_piece *fields = weir_record_find(&hit->header, WEIR_PIECE_FIELDS,
							   is_result ? WEIR_FIELDS_OF_RESULT : 0);

	if (is_result && !fields)
		return (struct weir_field_data){ (const char *)&hit->value, sizeof(hit->value) };
	if (!fields)
		return (struct weir_field_data){ 0 };
	return rest_of((struct weir_field_data){ weir_piece_data(fields), fields->size },
		       is_result ? 0 : argument * sizeof(uint64_t));
}

static uint64_t length_of(const struct walk *walk, const struct weir_value_node *buffer)
{
	const struct weir_value_types *types = walk->values->types;
	size_t argument = buffer->length_argument;

	if (argument >= types->argument_count && argument != WEIR_THE_RESULT)
		return buffer->offset;
	size_t size = weir_value_root(types, argument)->size;
	uint64_t number = number_in(argument_of(walk->values->hit, argument), size);

	if (buffer->flags & WEIR_NODE_INDIRECT)
		number = number_in(memory_at(walk, number), size);
	return weir_value_length(number, size);
}

static void tell(struct walk *walk, const struct weir_value_part *part)
{
	walk->parts++;
	walk->visit(part, walk->context);
}

static void read_number(const struct weir_value_types *types, const struct weir_value_node *node,
			struct weir_field_data data, struct weir_value_part *part)
{
	const unsigned word_bits = sizeof(uint64_t) * CHAR_BIT;
	unsigned bits = node->bit_size ?: node->size * CHAR_BIT;
	uint64_t number = number_in(data, sizeof(number)) >>
			  node->bit_offset % word_bits << (word_bits - bits) % word_bits;

	part->type = node->kind == WEIR_NODE_SIGNED	? WEIR_FIELD_SIGNED
		     : node->kind == WEIR_NODE_UNSIGNED ? WEIR_FIELD_UNSIGNED
		     : node->kind == WEIR_NODE_FLOAT	? WEIR_FIELD_FLOAT
							: WEIR_FIELD_ADDRESS;
	part->size = node->size ?: sizeof(number);
	part->number = node->kind == WEIR_NODE_SIGNED
			       ? (uint64_t)((int64_t)number >> (word_bits - bits) % word_bits)
			       : number >> (word_bits - bits) % word_bits;
	for (size_t index = 1; node->kind <= WEIR_NODE_SIGNED && index <= node->descendants;
	     index++) {
		if (weir_narrow(node[index].number ^ part->number, node->size, 0))
			continue;
		part->kind = WEIR_PART_WORD;
		part->bytes = weir_value_name(types, node + index);
		break;
	}
}

static void read_text(const struct weir_value_node *node, struct weir_field_data data,
		      uint64_t length, struct weir_value_part *part)
{
	part->kind = WEIR_PART_TEXT;
	part->bytes = data.bytes;
	part->size = WEIR_MIN(WEIR_MIN(length, node->number), data.size);
	if (node->kind == WEIR_NODE_CHARACTERS)
		part->is_cut = length > part->size && node->flags & WEIR_NODE_PARTIAL;
	else
		part->is_cut = length > part->size ||
			       (node->kind == WEIR_NODE_STRING && length == data.size);
}

static void walk_node(struct walk *walk, const struct weir_value_node *node,
		      struct weir_field_data data, unsigned depth, bool is_element);

static void walk_children(struct walk *walk, const struct weir_value_node *node,
			  struct weir_field_data data, struct weir_value_part *part)
{
	bool is_array = node->kind == WEIR_NODE_ARRAY;
	const struct weir_value_node *child = node + 1;

	part->kind = is_array ? WEIR_PART_OPEN_ARRAY : WEIR_PART_OPEN_STRUCT;
	tell(walk, part);
	part->is_cut = node->flags & WEIR_NODE_PARTIAL;
	for (uint64_t index = 0;
	     child <= node + node->descendants && (!is_array || index < node->number);
	     index++, child += is_array ? 0 : 1 + child->descendants) {
		struct weir_field_data own = rest_of(data, (is_array ? index : 1) * child->offset);

		if (!own.bytes || (own.size < child->size && !child->bit_size) ||
		    walk->parts++ > MOST_PARTS) {
			part->is_cut = true;
			break;
		}
		walk_node(walk, child, own, part->depth + 1, is_array);
	}
	part->kind = is_array ? WEIR_PART_CLOSE_ARRAY : WEIR_PART_CLOSE_STRUCT;
	tell(walk, part);
}

static void walk_node(struct walk *walk, const struct weir_value_node *node,
		      struct weir_field_data data, unsigned depth, bool is_element)
{
	const struct weir_value_types *types = walk->values->types;
	struct weir_value_part part = { .name = weir_value_name(types, node),
					.is_element = is_element,
					.depth = depth };

	if (node->kind == WEIR_NODE_NONE || !data.bytes)
		return;
	const struct weir_field_data count = node->flags & WEIR_NODE_COUNTED
						     ? rest_of(data, node->size)
						     : (struct weir_field_data){ 0 };
	uint64_t length = weir_value_length(number_in(count, node->size), node->size);

	if (node->kind <= WEIR_NODE_POINTER)
		read_number(types, node, data, &part);
	if (node->kind >= WEIR_NODE_STRING && node->kind <= WEIR_NODE_POINTER) {
		data = memory_at(walk, part.number);
		part.kind = WEIR_PART_UNREAD;
	}
	/* An empty text of Go points nowhere. */
	if (count.bytes && !length)
		data = (struct weir_field_data){ "" };
	if (node->kind < WEIR_NODE_STRING || !data.bytes)
		return tell(walk, &part);
	if (node->kind == WEIR_NODE_POINTER || node->kind == WEIR_NODE_STRUCT ||
	    node->kind == WEIR_NODE_ARRAY)
		return walk_children(walk, node, data, &part);
	if (!(node->flags & WEIR_NODE_COUNTED))
		length = node->kind == WEIR_NODE_BUFFER ? length_of(walk, node)
							: strnlen(data.bytes, data.size);
	read_text(node, data, length, &part);
	tell(walk, &part);
}

void weir_values_walk(const struct weir_values *values, size_t argument, weir_value_visitor *visit,
		      void *context)
{
	const struct weir_value_node *root = weir_value_root(values->types, argument);
	struct walk walk = { values, root->flags & WEIR_NODE_OUTPUT, visit, context };

	walk_node(&walk, root, argument_of(values->hit, argument), 0, false);
}
