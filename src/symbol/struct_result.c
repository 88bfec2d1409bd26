#include "symbol/struct_result.h"

#include <limits.h>

#include "symbol/types.h"

enum {
	WORD = sizeof(uint64_t),
	DEEPEST_NESTING = 8,
	LANGUAGE_C17 = 0x2c,
};

struct survey {
	bool is_go;
	unsigned integer_words; /* a bit for each word that holds an integer or a pointer */
};

/* C++ returns a class through memory if copying or destroying it takes code. */
static bool may_take_code(Dwarf_Die *method, Dwarf_Die *class)
{
	const char *name = dwarf_diename(method) ?: "";
	const char *class_name = dwarf_diename(class);
	bool is_constructor =
		!class_name || weir_die_is_named(method, class_name, strcspn(class_name, "<"));
	bool is_copy = false;
	Dwarf_Die type;

	/* Clang says what GCC leaves to be worked out. */
	if (weir_die_number(class, DW_AT_calling_convention, 0) == DW_CC_pass_by_value)
		return false;
	if (dwarf_hasattr(method, DW_AT_virtuality))
		return true;
	if ((*name != '~' && !is_constructor) ||
	    (weir_die_number(method, DW_AT_defaulted, 0) == DW_DEFAULTED_in_class))
		return false;
	weir_for_each_child(parameter, method)
		is_copy |= dwarf_tag(parameter) == DW_TAG_formal_parameter &&
			   weir_dwarf_type_of(parameter, &type) &&
			   dwarf_tag(&type) != DW_TAG_pointer_type &&
			   weir_dwarf_type_is_pointer(&type) && weir_dwarf_type_of(&type, &type) &&
			   type.addr == class->addr;
	return is_copy || *name == '~';
}

static bool survey_type(struct survey *survey, Dwarf_Die *type, uint64_t offset, int depth);

static bool survey_members(struct survey *survey, Dwarf_Die *type, uint64_t offset, int depth)
{
	struct weir_dwarf_field field;

	weir_for_each_child(member, type) {
		int tag = dwarf_tag(member);

		if (tag == DW_TAG_subprogram && may_take_code(member, type))
			return false;
		if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
		    dwarf_hasattr(member, DW_AT_declaration))
			continue;
		if (!weir_dwarf_locate_member(member, &field))
			return false;
		uint64_t own = offset + field.bit_position / CHAR_BIT;

		if (!survey_type(survey, &field.type, field.bit_size ? own - own % WORD : own,
				 depth + 1))
			return false;
	}
	return !dwarf_hasattr(type, DW_AT_declaration);
}

static bool survey_array(struct survey *survey, Dwarf_Die *type, uint64_t offset, int depth)
{
	Dwarf_Word size, stride;
	Dwarf_Die element;

	if (survey->is_go || dwarf_hasattr(type, DW_AT_GNU_vector) ||
	    dwarf_aggregate_size(type, &size) || !weir_dwarf_type_of(type, &element) ||
	    dwarf_aggregate_size(&element, &stride) || !stride)
		return false;
	for (uint64_t at = 0; at < size; at += stride) {
		if (!survey_type(survey, &element, offset + at, depth + 1))
			return false;
	}
	return true;
}

/* Returns false if the registers may not hold it as memory would. */
static bool survey_type(struct survey *survey, Dwarf_Die *type, uint64_t offset, int depth)
{
	const struct weir_scalar scalar = weir_dwarf_type_scalar(type);

	if (depth > DEEPEST_NESTING || offset >= WEIR_RESULT_WORDS * WORD)
		return false;
	if (dwarf_tag(type) == DW_TAG_array_type)
		return survey_array(survey, type, offset, depth);
	if (weir_dwarf_type_has_fields(type))
		return survey_members(survey, type, offset, depth);
	/* Go gives each member a register of its own, and C returns a packed struct in memory. */
	if (!scalar.size || offset % (survey->is_go ? WORD : scalar.size))
		return false;
	if (scalar.type != WEIR_VALUE_FLOAT)
		survey->integer_words |= 1U << offset / WORD;
	return true;
}

/* With AVX, a struct that is one vector comes back in a register, although it is large. */
static bool starts_with_vector(Dwarf_Die *type, int depth)
{
	struct weir_dwarf_field field;

	weir_for_each_child(member, type) {
		if (depth < DEEPEST_NESTING && weir_dwarf_type_has_fields(type) &&
		    (dwarf_tag(member) == DW_TAG_member ||
		     dwarf_tag(member) == DW_TAG_inheritance) &&
		    weir_dwarf_locate_member(member, &field))
			return starts_with_vector(&field.type, depth + 1);
	}
	return dwarf_hasattr(type, DW_AT_GNU_vector);
}

static int language_of(Dwarf_Die *function)
{
	Dwarf_Die unit;

	return dwarf_diecu(function, &unit, NULL, NULL) ? dwarf_srclang(&unit) : -1;
}

static bool is_c_family(int language)
{
	static const int languages[] = { DW_LANG_C89,
					 DW_LANG_C,
					 DW_LANG_C99,
					 DW_LANG_C11,
					 LANGUAGE_C17,
					 DW_LANG_C_plus_plus,
					 DW_LANG_C_plus_plus_03,
					 DW_LANG_C_plus_plus_11,
					 DW_LANG_C_plus_plus_14 };

	for (size_t index = 0; index < WEIR_COUNT(languages); index++) {
		if (language == languages[index])
			return true;
	}
	return false;
}

enum weir_struct_place weir_struct_result_place(Dwarf_Die *function, Dwarf_Die *type, size_t word)
{
	int language = language_of(function);
	struct survey survey = { language == DW_LANG_Go };
	Dwarf_Word size;

	if (dwarf_aggregate_size(type, &size) || starts_with_vector(type, 0) ||
	    weir_die_number(function, DW_AT_calling_convention, DW_CC_normal) != DW_CC_normal ||
	    (survey.is_go ? word != WORD || size > WEIR_RESULT_WORDS * WORD
			  : !is_c_family(language)))
		return WEIR_STRUCT_NONE;
	if (!survey.is_go &&
	    (word != WORD || size > WEIR_LARGEST_RESULT_IN_REGISTERS ||
	     weir_die_number(type, DW_AT_calling_convention, 0) == DW_CC_pass_by_reference))
		return WEIR_STRUCT_IN_MEMORY;
	return survey_type(&survey, type, 0, 0) &&
			       survey.integer_words == (1U << (size + WORD - 1) / WORD) - 1
		       ? WEIR_STRUCT_IN_REGISTERS
		       : WEIR_STRUCT_NONE;
}
