#include "symbol/types.h"

#include <limits.h>

enum {
	DEEPEST_MEMBER = 32,
	/* Go gives each type its reflect.Kind. */
	GO_KIND_ATTRIBUTE = 0x2900,
	GO_KIND_STRING = 24,
};

bool weir_dwarf_type_of(Dwarf_Die *die, Dwarf_Die *type)
{
	if (!weir_die_follow(die, DW_AT_type, type) || dwarf_peel_type(type, type))
		return false;
	/* With -fdebug-types-section, the definition is in a unit of its own. */
	weir_die_follow(type, DW_AT_signature, type);
	return true;
}

bool weir_dwarf_type_is_pointer(Dwarf_Die *type)
{
	int tag = dwarf_tag(type);

	return tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
	       tag == DW_TAG_rvalue_reference_type;
}

bool weir_dwarf_type_has_fields(Dwarf_Die *type)
{
	int tag = dwarf_tag(type);

	return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

static struct weir_scalar classify(Dwarf_Die *type)
{
	Dwarf_Die base = *type;
	Dwarf_Word size;

	if (dwarf_aggregate_size(type, &size) || size > sizeof(uint64_t))
		return (struct weir_scalar){ 0 };
	if (weir_dwarf_type_is_pointer(type))
		return (struct weir_scalar){ WEIR_VALUE_POINTER, size };
	if (dwarf_tag(type) == DW_TAG_enumeration_type && !weir_dwarf_type_of(type, &base))
		return (struct weir_scalar){ WEIR_VALUE_SIGNED, size };
	if (dwarf_tag(&base) != DW_TAG_base_type)
		return (struct weir_scalar){ 0 };
	switch (weir_die_number(&base, DW_AT_encoding, 0)) {
	case DW_ATE_signed:
	case DW_ATE_signed_char:
		return (struct weir_scalar){ WEIR_VALUE_SIGNED, size };
	case DW_ATE_float:
		return (struct weir_scalar){ WEIR_VALUE_FLOAT, size };
	default:
		return (struct weir_scalar){ WEIR_VALUE_UNSIGNED, size };
	}
}

struct weir_scalar weir_dwarf_type_scalar(Dwarf_Die *type)
{
	struct weir_scalar scalar = classify(type);

	scalar.die = *type;
	return scalar;
}

/* Whether what `die` refers to has this qualifier, before or after any typedef. */
static bool refers_to_qualified(Dwarf_Die *die, int qualifier)
{
	Dwarf_Die type = *die;

	for (int depth = 0; depth < DEEPEST_MEMBER && weir_die_follow(&type, DW_AT_type, &type);
	     depth++) {
		int tag = dwarf_tag(&type);

		if (tag == qualifier || (tag != DW_TAG_typedef && tag != DW_TAG_const_type &&
					 tag != DW_TAG_volatile_type))
			return tag == qualifier;
	}
	return false;
}

/* An unsigned char is a byte, and no text. */
static bool refers_to_char(Dwarf_Die *die)
{
	Dwarf_Die type;

	return weir_dwarf_type_of(die, &type) && dwarf_tag(&type) == DW_TAG_base_type &&
	       !strcmp(dwarf_diename(&type) ?: "", "char");
}

bool weir_dwarf_type_points_to_text(Dwarf_Die *type, bool must_be_constant)
{
	return dwarf_tag(type) == DW_TAG_pointer_type && refers_to_char(type) &&
	       !refers_to_qualified(type, DW_TAG_volatile_type) &&
	       (!must_be_constant || refers_to_qualified(type, DW_TAG_const_type));
}

bool weir_dwarf_type_points_to_struct(Dwarf_Die *type, Dwarf_Die *target)
{
	return weir_dwarf_type_is_pointer(type) &&
	       !refers_to_qualified(type, DW_TAG_volatile_type) &&
	       weir_dwarf_type_of(type, target) && weir_dwarf_type_has_fields(target) &&
	       dwarf_tag(target) != DW_TAG_union_type && !dwarf_hasattr(target, DW_AT_declaration);
}

bool weir_dwarf_type_is_counted_text(Dwarf_Die *type)
{
	const char *name = dwarf_diename(type) ?: "";

	return dwarf_tag(type) == DW_TAG_structure_type &&
	       (weir_die_number(type, GO_KIND_ATTRIBUTE, 0) == GO_KIND_STRING ||
		!strcmp(name, "[]uint8") || !strcmp(name, "&str") || !strcmp(name, "&[u8]"));
}

bool weir_dwarf_type_is_characters(Dwarf_Die *type, uint64_t *length)
{
	return dwarf_tag(type) == DW_TAG_array_type && refers_to_char(type) &&
	       weir_dwarf_type_dimensions(type, length, 1) == 1;
}

uint64_t weir_dwarf_enumerator_value(Dwarf_Die *enumerator)
{
	return weir_die_number(enumerator, DW_AT_const_value, 0);
}

static bool find_definition(Dwarf_Die *die, Dwarf_Die *function, void *context)
{
	Dwarf_Die *type = context;
	const char *name = dwarf_diename(type);

	if (!name || !weir_dwarf_type_has_fields(die) || dwarf_hasattr(die, DW_AT_declaration) ||
	    !weir_die_is_named(die, name, strlen(name)))
		return false;
	*type = *die;
	return true;
}

bool weir_dwarf_type_complete(struct weir_module *module, Dwarf_Die *type)
{
	return !dwarf_hasattr(type, DW_AT_declaration) ||
	       weir_dwarf_walk_module(module, find_definition, type);
}

bool weir_dwarf_locate_member(Dwarf_Die *member, struct weir_dwarf_field *field)
{
	uint64_t offset = weir_die_number(member, DW_AT_data_member_location, 0);

	if (dwarf_hasattr(member, DW_AT_declaration) || dwarf_hasattr(member, DW_AT_virtuality) ||
	    !weir_dwarf_type_of(member, &field->type))
		return false;
	field->bit_size = weir_die_number(member, DW_AT_bit_size, 0);
	field->bit_position = offset * CHAR_BIT + weir_die_number(member, DW_AT_data_bit_offset, 0);
	/* Before DWARF 4, bits were counted from the top of the unit that holds them. */
	if (dwarf_hasattr(member, DW_AT_bit_offset))
		field->bit_position += weir_die_number(member, DW_AT_byte_size, 0) * CHAR_BIT -
				       weir_die_number(member, DW_AT_bit_offset, 0) -
				       field->bit_size;
	return true;
}

static bool find_field(Dwarf_Die *type, struct weir_suggestion *name,
		       struct weir_dwarf_field *field, int depth)
{
	struct weir_dwarf_field outer;

	weir_for_each_child(member, type) {
		const char *own = dwarf_diename(member);

		if (dwarf_tag(member) != DW_TAG_member || !own ||
		    !weir_dwarf_locate_member(member, field))
			continue;
		if (!strcmp(own, name->wanted))
			return true;
		weir_suggestion_offer(name, own);
	}
	weir_for_each_child(member, type) {
		int tag = dwarf_tag(member);

		if ((tag == DW_TAG_inheritance ||
		     (tag == DW_TAG_member && !dwarf_diename(member))) &&
		    depth < DEEPEST_MEMBER && weir_dwarf_locate_member(member, &outer) &&
		    find_field(&outer.type, name, field, depth + 1)) {
			field->bit_position += outer.bit_position;
			return true;
		}
	}
	return false;
}

bool weir_dwarf_type_find_field(Dwarf_Die *type, struct weir_suggestion *name,
				struct weir_dwarf_field *field)
{
	return find_field(type, name, field, 0);
}

size_t weir_dwarf_type_dimensions(Dwarf_Die *array, uint64_t *lengths, size_t room)
{
	size_t count = 0;

	weir_for_each_child(range, array) {
		if (dwarf_tag(range) != DW_TAG_subrange_type)
			continue;
		if (count < room)
			lengths[count] = weir_die_number(
				range, DW_AT_count,
				weir_die_number(range, DW_AT_upper_bound, UINT64_MAX) + 1);
		count++;
	}
	return count;
}
