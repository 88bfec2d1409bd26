#include "syscall/type.h"

static size_t round_up(size_t size, size_t alignment)
{
	return (size + alignment - 1) & ~(alignment - 1);
}

static size_t alignment_of_compound(const struct weir_type *type, enum weir_abi abi);

static inline size_t alignment_of(const struct weir_type *type, enum weir_abi abi)
{
	if (type->flags & WEIR_TYPE_ALIGNED)
		return sizeof(uint64_t);
	return weir_type_is_scalar(type) ? WEIR_MIN(type->size[abi], weir_abi_word(abi))
					 : alignment_of_compound(type, abi);
}

static size_t alignment_of_compound(const struct weir_type *type, enum weir_abi abi)
{
	size_t alignment = 1;

	if (type->kind == WEIR_KIND_ELEMENTS)
		return alignment_of(type->element, abi);
	if (type->kind != WEIR_KIND_STRUCT || (type->flags & WEIR_TYPE_PACKED))
		return 1;
	if (!type->fields) {
		/* All that is known is its size, which is a multiple of its alignment. */
		size_t lowest_bit = type->size[abi] & -(size_t)type->size[abi];

		return WEIR_MIN(lowest_bit, weir_abi_word(abi));
	}
	for (const struct weir_field *field = type->fields; field->type; field++) {
		size_t member = alignment_of(field->type, abi);

		alignment = WEIR_MAX(alignment, member);
	}
	return alignment;
}

size_t weir_member_offset(const struct weir_type *parent, const struct weir_field *member,
			  enum weir_abi abi, size_t end)
{
	if (member->place[abi])
		return member->place[abi] - 1U;
	if (parent->flags & WEIR_TYPE_PACKED)
		return end;
	return round_up(end, alignment_of(member->type, abi));
}

size_t weir_type_measure(const struct weir_type *type, enum weir_abi abi)
{
	size_t end = 0;
	size_t size = 0;

	if (type->kind == WEIR_KIND_CHARS)
		return type->count;
	if (type->kind == WEIR_KIND_ELEMENTS)
		return type->count * weir_type_size(type->element, abi);
	if (type->kind != WEIR_KIND_STRUCT)
		return 0;
	for (const struct weir_field *field = type->fields; field->type; field++) {
		end = weir_member_offset(type, field, abi, end) + weir_type_size(field->type, abi);
		size = WEIR_MAX(size, end);
	}
	return round_up(size, alignment_of(type, abi));
}

const struct weir_case *weir_choice_find(const struct weir_choice *choice, enum weir_abi abi,
					 uint64_t selector)
{
	uint32_t value = choice->mask ? selector & choice->mask : selector;

	for (size_t i = 0; i < choice->count; i++) {
		if (choice->cases[i].value == value &&
		    weir_abis_include(choice->cases[i].abis, abi))
			return &choice->cases[i];
	}
	return NULL;
}
