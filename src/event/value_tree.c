#include "event/value_tree.h"

#include <limits.h>

#include "symbol/types.h"

enum {
	/* A record has room for 32 KB of memory. */
	LONGEST_TEXT = 24 * 1024,
	LARGEST_STRUCT = 1024,
	MOST_MEMBERS = 64,
	MOST_ELEMENTS = 32,
	MOST_ENUMERATORS = 1024,
	MOST_NODES = 4096,
	DEEPEST_NESTING = 8,
	LEVELS_WITH_V = 3,
};

struct builder {
	struct weir_value_tree *tree;
	uint32_t text_limit;
	uint8_t word;
	unsigned nesting;
};

static const enum weir_node_kind scalar_kinds[] = {
	[WEIR_VALUE_UNSIGNED] = WEIR_NODE_UNSIGNED,
	[WEIR_VALUE_SIGNED] = WEIR_NODE_SIGNED,
	[WEIR_VALUE_FLOAT] = WEIR_NODE_FLOAT,
	[WEIR_VALUE_POINTER] = WEIR_NODE_ADDRESS,
};

static void add_typed(struct builder *builder, struct weir_value_node node, const char *name,
		      Dwarf_Die *type, unsigned levels);

static size_t count_of(const struct builder *builder)
{
	return WEIR_BUFFER_COUNT(&builder->tree->nodes, struct weir_value_node);
}

/* Returns its index, for close_node. */
static size_t open_node(struct builder *builder, struct weir_value_node node, const char *name)
{
	size_t index = count_of(builder);

	node.name = builder->tree->names.size;
	weir_buffer_append(&builder->tree->names, name ?: "", strlen(name ?: "") + 1);
	weir_buffer_append(&builder->tree->nodes, &node, sizeof(node));
	return index;
}

static void close_node(struct builder *builder, size_t index, bool is_partial)
{
	struct weir_value_node *nodes =
		WEIR_BUFFER_ITEMS(&builder->tree->nodes, struct weir_value_node);

	if (index >= count_of(builder))
		return;
	nodes[index].descendants = count_of(builder) - index - 1;
	nodes[index].flags |= is_partial ? WEIR_NODE_PARTIAL : 0;
}

static void add_enumerators(struct builder *builder, Dwarf_Die *type)
{
	size_t count = 0;

	weir_for_each_child(each, type) {
		if (dwarf_tag(each) == DW_TAG_enumerator && count++ < MOST_ENUMERATORS &&
		    count_of(builder) < MOST_NODES)
			open_node(builder,
				  (struct weir_value_node){
					  WEIR_NODE_ENUMERATOR,
					  .number = weir_dwarf_enumerator_value(each) },
				  dwarf_diename(each));
	}
}

/* C++ has many base classes that only carry types and methods. */
static bool is_empty(Dwarf_Die *type, unsigned depth)
{
	Dwarf_Die base;

	weir_for_each_child(member, type) {
		if (dwarf_tag(member) == DW_TAG_member && !dwarf_hasattr(member, DW_AT_declaration))
			return false;
		if (dwarf_tag(member) == DW_TAG_inheritance &&
		    (depth == DEEPEST_NESTING || !weir_dwarf_type_of(member, &base) ||
		     !is_empty(&base, depth + 1)))
			return false;
	}
	return !dwarf_hasattr(type, DW_AT_declaration);
}

/* Returns whether some were left out. What a union or an enum of Rust holds is not known. */
static bool add_members(struct builder *builder, Dwarf_Die *type, unsigned levels)
{
	struct weir_dwarf_field field;
	bool is_partial = dwarf_hasattr(type, DW_AT_declaration);
	size_t count = 0;

	if (dwarf_tag(type) == DW_TAG_union_type || builder->nesting >= DEEPEST_NESTING)
		return true;
	weir_for_each_child(member, type) {
		bool is_base = dwarf_tag(member) == DW_TAG_inheritance;

		is_partial |= dwarf_tag(member) == DW_TAG_variant_part ||
			      (is_base && dwarf_hasattr(member, DW_AT_virtuality));
		if ((!is_base && dwarf_tag(member) != DW_TAG_member) ||
		    !weir_dwarf_locate_member(member, &field) ||
		    (is_base && is_empty(&field.type, 0)))
			continue;
		if (count++ == MOST_MEMBERS || count_of(builder) >= MOST_NODES ||
		    field.bit_position / CHAR_BIT >= LARGEST_STRUCT)
			return true;
		const struct weir_value_node node = { .offset = field.bit_position / CHAR_BIT,
						      .bit_offset = field.bit_position % CHAR_BIT,
						      .bit_size = field.bit_size };
		char unnamed[sizeof("member255")];

		snprintf(unnamed, sizeof(unnamed), "member%u", (uint8_t)(count - 1));
		add_typed(builder, node, dwarf_diename(is_base ? &field.type : member) ?: unnamed,
			  &field.type, levels);
	}
	return is_partial;
}

static void add_array(struct builder *builder, struct weir_value_node node, const char *name,
		      Dwarf_Die *type)
{
	Dwarf_Word stride = 0;
	uint64_t length = 0;
	Dwarf_Die element;
	bool is_text = weir_dwarf_type_is_characters(type, &length);
	bool is_known = !is_text && weir_dwarf_type_dimensions(type, &length, 1) == 1 &&
			weir_dwarf_type_of(type, &element) &&
			!dwarf_aggregate_size(&element, &stride) && stride <= LARGEST_STRUCT;

	node.kind = is_text ? WEIR_NODE_CHARACTERS : WEIR_NODE_ARRAY;
	node.number = WEIR_MIN(length, is_text	  ? builder->text_limit
				       : is_known ? MOST_ELEMENTS
						  : 0);
	size_t index = open_node(builder, node, name);

	if (is_known)
		add_typed(builder, (struct weir_value_node){ .offset = stride }, NULL, &element, 0);
	close_node(builder, index, node.number < length || !length);
}

/* `levels` counts the pointers that may still be followed, of which the last must be to text. */
static void add_typed(struct builder *builder, struct weir_value_node node, const char *name,
		      Dwarf_Die *type, unsigned levels)
{
	const struct weir_scalar scalar = weir_dwarf_type_scalar(type);
	Dwarf_Die target = *type;
	Dwarf_Word size;

	if (dwarf_tag(type) == DW_TAG_array_type)
		return add_array(builder, node, name, type);
	node.size = scalar.size;
	node.kind = scalar.size ? scalar_kinds[scalar.type] : WEIR_NODE_STRUCT;
	if (levels && weir_dwarf_type_points_to_text(type, false) && builder->nesting) {
		node.kind = WEIR_NODE_STRING;
		node.number = builder->text_limit;
	} else if (levels && weir_dwarf_type_is_counted_text(type)) {
		node.kind = WEIR_NODE_BUFFER;
		node.size = builder->word;
		node.flags |= WEIR_NODE_COUNTED;
		node.length_argument = WEIR_NO_ARGUMENT;
		node.number = builder->text_limit;
	} else if (levels > 1 && weir_dwarf_type_points_to_struct(type, &target) &&
		   !dwarf_aggregate_size(&target, &size)) {
		node.kind = WEIR_NODE_POINTER;
		node.number = WEIR_MIN(size, LARGEST_STRUCT);
		levels--;
	}
	size_t index = open_node(builder, node, name);
	bool is_partial = node.kind == WEIR_NODE_STRUCT;

	builder->nesting++;
	if (dwarf_tag(type) == DW_TAG_enumeration_type)
		add_enumerators(builder, type);
	if (node.kind == WEIR_NODE_POINTER || (is_partial && weir_dwarf_type_has_fields(type)))
		is_partial = add_members(builder, &target, levels);
	builder->nesting--;
	close_node(builder, index, is_partial);
}

static void add_struct_result(struct builder *builder, struct weir_value_node node,
			      const struct weir_scalar *result, unsigned levels)
{
	Dwarf_Die type = result->die;
	Dwarf_Word size = 0;

	if (result->place == WEIR_STRUCT_IN_REGISTERS)
		return add_typed(builder, node, NULL, &type, levels - 1);
	dwarf_aggregate_size(&type, &size);
	node.kind = WEIR_NODE_POINTER;
	node.size = builder->word;
	node.number = WEIR_MIN(size, LARGEST_STRUCT);
	size_t index = open_node(builder, node, NULL);

	builder->nesting++;
	close_node(builder, index, add_members(builder, &type, levels - 1));
	builder->nesting--;
}

static void add_scalar(struct builder *builder, const struct weir_scalar *scalar, uint8_t flags,
		       unsigned levels)
{
	struct weir_value_node node = {
		.size = scalar->size, .flags = flags | (scalar->is_output ? WEIR_NODE_OUTPUT : 0)
	};
	char name[WEIR_SCALAR_NAME_SIZE];
	Dwarf_Die type = scalar->die;

	weir_scalar_name(scalar, name);
	node.length_argument = scalar->position;
	if (scalar->place && type.addr)
		return add_struct_result(builder, node, scalar, levels);
	if (scalar->is_lost || !scalar->size) {
		node.kind = WEIR_NODE_NONE;
		node.flags |= scalar->is_unreadable || scalar->place ? WEIR_NODE_UNREADABLE : 0;
	} else if (scalar->form) {
		node.kind = scalar->form == WEIR_FORM_STRING ? WEIR_NODE_STRING : WEIR_NODE_BUFFER;
		node.number = builder->text_limit;
		node.length_argument = scalar->length_argument;
		node.offset = scalar->length;
		node.flags |= scalar->is_length_indirect ? WEIR_NODE_INDIRECT : 0;
	} else if (type.addr) {
		return add_typed(builder, node, name, &type, levels);
	} else {
		node.kind = scalar_kinds[scalar->type];
	}
	open_node(builder, node, name);
}

static uint8_t retyping(const struct weir_scalar *declared, const struct weir_scalar *shown)
{
	return declared->type != shown->type || shown->type == WEIR_VALUE_FLOAT ||
			       (shown->type != WEIR_VALUE_POINTER && declared->size != shown->size)
		       ? WEIR_NODE_RETYPED
		       : 0;
}

void weir_value_tree_build(const struct weir_signature *declared,
			   const struct weir_signature *shown, const struct weir_detail *detail,
			   size_t word, struct weir_value_tree *tree)
{
	const struct weir_scalar raw = { WEIR_VALUE_POINTER };
	struct builder builder = { tree, WEIR_MIN(detail->string_limit, LONGEST_TEXT), word };
	unsigned levels = 1 + (weir_detail_shows_wholes(detail) ? LEVELS_WITH_V : 1);

	if (!shown->known)
		return;
	add_scalar(&builder, &shown->result,
		   WEIR_NODE_OUTPUT | (shown->partial ? WEIR_NODE_VARIADIC : 0) |
			   retyping(declared->known ? &declared->result : &raw, &shown->result),
		   levels);
	for (size_t index = 0; index < weir_signature_length(shown); index++)
		add_scalar(&builder, &shown->arguments[index],
			   (index < shown->count ? 0 : WEIR_NODE_MOVED) |
				   retyping(index < declared->count ? &declared->arguments[index]
								    : &raw,
					    &shown->arguments[index]),
			   levels);
}

void weir_value_tree_release(struct weir_value_tree *tree)
{
	weir_buffer_release(&tree->nodes);
	weir_buffer_release(&tree->names);
}
