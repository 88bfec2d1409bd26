#include "symbol/arguments.h"

#include "symbol/location.h"
#include "symbol/struct_result.h"
#include "symbol/types.h"

enum {
	MOST_MEMBERS = 3
};

struct description {
	struct weir_code *code;
	Dwarf_Die *function;
	bool is_go;
	bool is_private;
	uint64_t entry;
	struct weir_signature signature;
	struct weir_argument_source sources[WEIR_SIGNATURE_ARGUMENTS];
	enum weir_location_state states[WEIR_SIGNATURE_ARGUMENTS];
	struct weir_scalar floats[WEIR_SIGNATURE_ARGUMENTS];
	struct weir_argument_source float_sources[WEIR_SIGNATURE_ARGUMENTS];
	size_t float_count;
	bool has_structs; /* among the arguments, which the convention passes in many ways */
	bool has_gaps;	  /* where an argument cannot be shown */
	const char *first_result; /* its name, in Go, where results are listed as parameters */
};

void weir_arguments_by_convention(size_t word, bool is_go, struct weir_argument_sources *sources)
{
	static const enum weir_x86_register usual[] = { WEIR_X86_DI, WEIR_X86_SI, WEIR_X86_DX,
							WEIR_X86_CX, WEIR_X86_R8, WEIR_X86_R9 };
	static const enum weir_x86_register of_go[] = { WEIR_X86_AX, WEIR_X86_BX,  WEIR_X86_CX,
							WEIR_X86_DI, WEIR_X86_SI,  WEIR_X86_R8,
							WEIR_X86_R9, WEIR_X86_R10, WEIR_X86_R11 };
	size_t count = word != sizeof(uint64_t) ? 0 : is_go ? WEIR_COUNT(of_go) : WEIR_COUNT(usual);

	for (size_t index = 0; index < WEIR_FUNCTION_ARGUMENTS; index++) {
		const struct weir_argument_source on_stack = { (index - count + 1) * word,
							       WEIR_ARGUMENT_ON_STACK, word };

		sources->each[index] =
			index < count ? weir_location_of_register((is_go ? of_go : usual)[index])
				      : on_stack;
	}
}

struct weir_argument_source weir_arguments_result_word(bool is_go, size_t word)
{
	static const enum weir_x86_register results[][WEIR_RESULT_WORDS] = {
		{ WEIR_X86_AX, WEIR_X86_DX }, { WEIR_X86_AX, WEIR_X86_BX, WEIR_X86_CX, WEIR_X86_DI }
	};

	return weir_location_of_register(results[is_go][word]);
}

uint16_t weir_arguments_registers(const struct weir_argument_sources *sources)
{
	uint16_t registers = 0;

	for (size_t index = 0; index < WEIR_FUNCTION_ARGUMENTS; index++) {
		for (int name = 0; name < WEIR_X86_REGISTERS; name++)
			registers |= (sources->each[index].kind == WEIR_ARGUMENT_IN_REGISTER &&
				      sources->each[index].value == weir_x86_saved_index(name))
				     << name;
	}
	return registers;
}

/* The kernel gives a probe no vector registers, so only one on the stack can be read. */
static void add_float(struct description *description, struct weir_scalar scalar,
		      const struct weir_location_query *query)
{
	struct weir_argument_source source = { 0 };
	enum weir_location_state state =
		query->parameter ? weir_location_find(query, &source) : WEIR_LOCATION_NONE;

	description->has_gaps |= description->float_count == WEIR_SIGNATURE_ARGUMENTS;
	if (description->float_count == WEIR_SIGNATURE_ARGUMENTS || description->signature.partial)
		return;
	/* Go has room on the stack for its registers, which it fills only later. */
	scalar.is_lost =
		state != WEIR_LOCATION_FOUND || source.kind != WEIR_ARGUMENT_ON_STACK ||
		(description->is_go && description->code->decoder.word == sizeof(uint64_t));
	scalar.is_unreadable = scalar.is_lost && state != WEIR_LOCATION_NONE;
	scalar.position = description->signature.count;
	description->float_sources[description->float_count] = source;
	description->floats[description->float_count++] = scalar;
}

static void append_floats(struct description *description, struct weir_argument_sources *sources)
{
	struct weir_signature *signature = &description->signature;
	size_t room = WEIR_SIGNATURE_ARGUMENTS - signature->count;

	signature->partial |= description->float_count > room;
	signature->float_count = WEIR_MIN(description->float_count, room);
	for (size_t index = 0; index < signature->float_count; index++) {
		signature->arguments[signature->count + index] = description->floats[index];
		if (!description->floats[index].is_lost)
			sources->each[signature->count + index] = description->float_sources[index];
	}
}

/* `parameter` is NULL where the compiler has left it out. */
static void add_scalar(struct description *description, struct weir_scalar scalar,
		       Dwarf_Die *parameter, uint64_t offset)
{
	struct weir_signature *signature = &description->signature;
	const struct weir_location_query query = {
		description->code, description->function, parameter, description->entry, offset,
		scalar.size
	};
	size_t index = signature->count;

	if (scalar.type == WEIR_VALUE_FLOAT)
		return add_float(description, scalar, &query);
	signature->partial |= index == WEIR_SIGNATURE_ARGUMENTS;
	if (signature->partial)
		return;
	description->states[index] =
		parameter ? weir_location_find(&query, &description->sources[index])
			  : WEIR_LOCATION_NONE;
	if (weir_dwarf_type_points_to_text(&scalar.die, true))
		scalar.form = WEIR_FORM_STRING;
	signature->arguments[signature->count++] = scalar;
}

/* Makes two members of one: the pointer and the length. */
static void split_text(struct weir_scalar *members, size_t word)
{
	members[0] = (struct weir_scalar){ WEIR_VALUE_POINTER, word, members->name, members->member,
					   .form = WEIR_FORM_BUFFER };
	members[1] = (struct weir_scalar){ WEIR_VALUE_SIGNED, word, members->name, members->member,
					   .is_length = true };
}

/* A struct of a few words, such as a string or a slice of Go, is shown by its members. */
static bool add_members(struct description *description, Dwarf_Die *type, const char *name,
			Dwarf_Die *parameter)
{
	struct weir_scalar members[MOST_MEMBERS];
	size_t word = description->code->decoder.word, count = 0;
	Dwarf_Die member_type;

	weir_for_each_child(member, type) {
		if (dwarf_tag(member) == DW_TAG_inheritance)
			return false;
		if (dwarf_tag(member) != DW_TAG_member || dwarf_hasattr(member, DW_AT_declaration))
			continue;
		if (count == MOST_MEMBERS || dwarf_hasattr(member, DW_AT_bit_size) ||
		    weir_die_number(member, DW_AT_data_member_location, 0) != count * word ||
		    !weir_dwarf_type_of(member, &member_type))
			return false;
		members[count] = weir_dwarf_type_scalar(&member_type);
		members[count].name = name;
		members[count].member = dwarf_diename(member);
		if (weir_dwarf_type_is_counted_text(&member_type) && count + 1 < MOST_MEMBERS)
			split_text(&members[count++], word);
		if (!members[count++].size)
			return false;
	}
	description->has_structs = true;
	if (count >= 2 && weir_dwarf_type_is_counted_text(type))
		members[0].form = WEIR_FORM_BUFFER;
	for (size_t index = 0; index < count; index++) {
		members[index].length_argument = description->signature.count + 1;
		if (members[index].length_argument >= WEIR_SIGNATURE_ARGUMENTS)
			members[index].form = WEIR_FORM_AS_DECLARED;
		add_scalar(description, members[index], parameter, index * word);
	}
	return count;
}

/* A clone, or the copy of an inline function, lists its own parameters in any order. */
static bool find_instance(Dwarf_Die *function, Dwarf_Die *declared, Dwarf_Die *parameter)
{
	Dwarf_Die origin;

	weir_for_each_child(child, function) {
		if (child->addr == declared->addr ||
		    (weir_die_follow(child, DW_AT_abstract_origin, &origin) &&
		     origin.addr == declared->addr)) {
			*parameter = *child;
			return true;
		}
	}
	return false;
}

/* A compiler that knows all callers may return only some members, and in other registers. */
static struct weir_scalar describe_result(const struct description *description, Dwarf_Die *type)
{
	struct weir_scalar result = weir_dwarf_type_scalar(type);

	if (weir_dwarf_type_has_fields(type) && !description->is_private)
		result.place = weir_struct_result_place(description->function, type,
							description->code->decoder.word);
	if (!result.place && (!result.size || result.type == WEIR_VALUE_FLOAT))
		return (struct weir_scalar){ .is_unreadable = true };
	if (weir_dwarf_type_points_to_text(type, false))
		result.form = WEIR_FORM_STRING;
	return result;
}

static void add_parameter(struct description *description, Dwarf_Die *declared)
{
	struct weir_signature *signature = &description->signature;
	struct weir_scalar scalar = { 0 };
	Dwarf_Die type, instance;
	Dwarf_Attribute flag;
	bool is_result = false;
	bool has_type = weir_dwarf_type_of(declared, &type);
	Dwarf_Die *parameter =
		find_instance(description->function, declared, &instance) ? &instance : NULL;

	if (has_type)
		scalar = weir_dwarf_type_scalar(&type);
	dwarf_formflag(dwarf_attr_integrate(declared, DW_AT_variable_parameter, &flag), &is_result);
	if (description->is_go && is_result) {
		const char *name = dwarf_diename(declared) ?: "";

		if (!description->first_result && has_type)
			signature->result = describe_result(description, &type);
		description->first_result = description->first_result ?: name;
		/* Go may list one result twice. */
		signature->has_more_results |= strcmp(name, description->first_result) != 0;
		return;
	}
	scalar.name = dwarf_diename(declared);
	if (scalar.size)
		add_scalar(description, scalar, parameter, 0);
	else if (!has_type || dwarf_tag(&type) == DW_TAG_union_type ||
		 !weir_dwarf_type_has_fields(&type) ||
		 !add_members(description, &type, scalar.name, parameter))
		description->has_gaps = description->has_structs = true;
}

/* Returns false for a function that the assembler has described, with no type and no parameters. */
static bool add_result(struct description *description)
{
	struct weir_signature *signature = &description->signature;
	size_t word = description->code->decoder.word;
	Dwarf_Word size;
	Dwarf_Die type;

	if (!weir_dwarf_type_of(description->function, &type))
		return true;
	if (dwarf_tag(&type) == DW_TAG_unspecified_type)
		return false;
	signature->result = describe_result(description, &type);
	if (!weir_dwarf_type_has_fields(&type))
		return true;
	if (dwarf_aggregate_size(&type, &size) || size <= WEIR_LARGEST_RESULT_IN_REGISTERS) {
		/* C++ returns some small ones through a pointer too. */
		description->has_structs |=
			!dwarf_hasattr_integrate(description->function, DW_AT_prototyped);
		return true;
	}
	description->states[signature->count] = WEIR_LOCATION_UNCLEAR;
	signature->arguments[signature->count++] =
		(struct weir_scalar){ WEIR_VALUE_POINTER, word, "result" };
	return true;
}

static bool keeps_convention(const struct description *description,
			     const struct weir_argument_sources *usual)
{
	for (size_t index = 0; index < description->signature.count; index++) {
		if (description->states[index] == WEIR_LOCATION_FOUND &&
		    (description->sources[index].kind != usual->each[index].kind ||
		     description->sources[index].value != usual->each[index].value))
			return false;
	}
	return !description->has_structs &&
	       weir_die_number(description->function, DW_AT_calling_convention, DW_CC_normal) ==
		       DW_CC_normal;
}

struct weir_signature weir_arguments_describe(struct weir_code *code, Dwarf_Die *function,
					      bool is_go, bool is_private, struct weir_site *entry)
{
	struct description description = { code,       function,       is_go,
					   is_private, entry->address, { .known = true } };
	struct weir_signature *signature = &description.signature;
	Dwarf_Die origin = *function;

	if (!add_result(&description))
		return (struct weir_signature){ 0 };
	/* The variants of a constructor leave out some of the parameters that their origin has. */
	if (!dwarf_hasattr_integrate(function, DW_AT_object_pointer))
		weir_die_follow(function, DW_AT_abstract_origin, &origin);
	weir_for_each_child(child, &origin) {
		signature->partial |= dwarf_tag(child) == DW_TAG_unspecified_parameters;
		if (dwarf_tag(child) == DW_TAG_formal_parameter)
			add_parameter(&description, child);
	}
	signature->partial |= description.has_gaps;
	bool is_usual = !is_private && keeps_convention(&description, &entry->arguments);

	for (size_t index = 0; index < signature->count; index++) {
		if (description.states[index] == WEIR_LOCATION_FOUND)
			entry->arguments.each[index] = description.sources[index];
		else
			signature->arguments[index].is_lost =
				description.states[index] == WEIR_LOCATION_NONE || !is_usual;
	}
	append_floats(&description, &entry->arguments);
	return *signature;
}
