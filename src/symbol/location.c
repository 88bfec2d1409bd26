#include "symbol/location.h"

#include "symbol/code/prologue.h"

/* A location, or one piece of it. */
struct expression {
	Dwarf_Attribute *attribute;
	const Dwarf_Op *operations;
	size_t count;
	uint64_t offset;     /* of what is wanted */
	uint64_t valid_from; /* or 0 for the end of the prologue */
};

struct weir_argument_source weir_location_of_register(enum weir_x86_register name)
{
	return (struct weir_argument_source){ weir_x86_saved_index(name),
					      WEIR_ARGUMENT_IN_REGISTER };
}

static bool choose_piece(struct expression *expression)
{
	const Dwarf_Op *first = expression->operations, *end = first + expression->count;

	for (const Dwarf_Op *operation = first; operation != end; operation++) {
		if (operation->atom != DW_OP_piece)
			continue;
		if (expression->offset < operation->number) {
			end = operation;
			break;
		}
		expression->offset -= operation->number;
		first = operation + 1;
	}
	expression->operations = first;
	expression->count = end - first;
	return expression->count;
}

static bool read_constant(const Dwarf_Op *operation, int64_t *value)
{
	bool is_literal = operation->atom >= DW_OP_lit0 && operation->atom <= DW_OP_lit31;

	*value = is_literal ? operation->atom - DW_OP_lit0 : (int64_t)operation->number;
	return is_literal || (operation->atom >= DW_OP_const1u && operation->atom <= DW_OP_consts);
}

/* `first` is DW_OP_reg0 or DW_OP_breg0. */
static struct weir_origin register_value(const struct weir_prologue *prologue,
					 const Dwarf_Op *operation, unsigned first, size_t word)
{
	enum weir_x86_register name = weir_x86_register_of_dwarf(operation->atom - first, word);

	return name == WEIR_X86_NONE ? (struct weir_origin){ 0 } : prologue->registers[name];
}

static struct weir_origin frame_base(const struct weir_location_query *query,
				     const struct weir_prologue *prologue)
{
	size_t word = query->code->decoder.word, count;
	Dwarf_Attribute attribute;
	Dwarf_Op *base;

	if (!dwarf_attr(query->function, DW_AT_frame_base, &attribute) ||
	    dwarf_getlocation(&attribute, &base, &count) || count != 1)
		return (struct weir_origin){ 0 };
	if (base->atom == DW_OP_call_frame_cfa)
		return (struct weir_origin){ WEIR_ORIGIN_ADDRESS, word };
	return register_value(prologue, base, DW_OP_reg0, word);
}

/* Whether the operations only cut the value to its size, and say that it is no address. */
static bool is_plain_value(const struct expression *expression)
{
	const Dwarf_Op *rest = expression->operations + 1;
	size_t count = expression->count - 1;
	int64_t mask;

	if (count == 3 && read_constant(rest, &mask) && rest[1].atom == DW_OP_and &&
	    (mask == 1 || mask == UINT8_MAX || mask == UINT16_MAX || mask == UINT32_MAX))
		rest += 2, count -= 2;
	return count == 1 && rest->atom == DW_OP_stack_value && !expression->offset;
}

static struct weir_origin entry_value(const struct expression *expression, size_t word)
{
	Dwarf_Attribute inner;
	Dwarf_Op *operation;
	size_t count;

	if (dwarf_getlocation_attr(expression->attribute, expression->operations, &inner) ||
	    dwarf_getlocation(&inner, &operation, &count) || count != 1)
		return (struct weir_origin){ 0 };
	enum weir_x86_register name =
		weir_x86_register_of_dwarf(operation->atom - DW_OP_reg0, word);

	return (struct weir_origin){ name == WEIR_X86_NONE ? WEIR_ORIGIN_UNKNOWN
							   : WEIR_ORIGIN_REGISTER,
				     name };
}

static struct weir_origin trace_back(const struct weir_location_query *query,
				     const struct expression *expression)
{
	const Dwarf_Op *first = expression->operations;
	size_t word = query->code->decoder.word;
	struct weir_prologue prologue;
	struct weir_origin base;

	if (first->atom == DW_OP_entry_value || first->atom == DW_OP_GNU_entry_value)
		return is_plain_value(expression) ? entry_value(expression, word)
						  : (struct weir_origin){ 0 };
	weir_prologue_follow(query->code, query->entry, expression->valid_from, &prologue);
	if (first->atom >= DW_OP_reg0 && first->atom <= DW_OP_reg31)
		return expression->offset ? (struct weir_origin){ 0 }
					  : register_value(&prologue, first, DW_OP_reg0, word);
	base = first->atom == DW_OP_call_frame_cfa
		       ? (struct weir_origin){ WEIR_ORIGIN_ADDRESS, word }
	       : first->atom == DW_OP_fbreg ? frame_base(query, &prologue)
					    : register_value(&prologue, first, DW_OP_breg0, word);
	if (is_plain_value(expression) && !first->number)
		return base;
	if (expression->count != 1 || base.kind != WEIR_ORIGIN_ADDRESS)
		return (struct weir_origin){ 0 };
	return weir_prologue_slot(&prologue, base.number + first->number + expression->offset);
}

static bool is_scratch_register(const Dwarf_Op *operation, size_t word)
{
	enum weir_x86_register name =
		weir_x86_register_of_dwarf(operation->atom - DW_OP_reg0, word);

	return name != WEIR_X86_NONE && name != WEIR_X86_BX && name != WEIR_X86_BP &&
	       name <= (word == sizeof(uint64_t) ? WEIR_X86_R11 : WEIR_X86_DX);
}

/* Of a list of locations, the one that holds at the entry, or else the first after it. */
static bool choose_expression(const struct weir_location_query *query, struct expression *chosen)
{
	Dwarf_Addr base, start, end;
	Dwarf_Op *operations;
	size_t count;

	for (ptrdiff_t at = 0; (at = dwarf_getlocations(chosen->attribute, at, &base, &start, &end,
							&operations, &count)) > 0;) {
		struct expression next = { chosen->attribute, operations, count, query->offset,
					   start ? WEIR_MAX(start, query->entry) : 0 };

		/* GCC gives an empty range to what the first instruction overwrites. */
		if ((end > query->entry || start == query->entry) && choose_piece(&next) &&
		    (!chosen->count || next.valid_from < chosen->valid_from))
			*chosen = next;
	}
	if (chosen->count && !chosen->valid_from &&
	    is_scratch_register(chosen->operations, query->code->decoder.word))
		chosen->valid_from = query->entry;
	return chosen->count;
}

enum weir_location_state weir_location_find(const struct weir_location_query *query,
					    struct weir_argument_source *source)
{
	Dwarf_Attribute attribute;
	struct expression expression = { &attribute };
	int64_t constant;

	if (!query->offset && dwarf_attr(query->parameter, DW_AT_const_value, &attribute) &&
	    !dwarf_formudata(&attribute, (Dwarf_Word *)&constant)) {
		*source = (struct weir_argument_source){ constant, WEIR_ARGUMENT_CONSTANT };
		return WEIR_LOCATION_FOUND;
	}
	if (!dwarf_attr(query->parameter, DW_AT_location, &attribute) ||
	    !choose_expression(query, &expression))
		return WEIR_LOCATION_NONE;
	if (read_constant(expression.operations, &constant) && is_plain_value(&expression)) {
		*source = (struct weir_argument_source){ constant, WEIR_ARGUMENT_CONSTANT };
		/* Further on, it is what the function has assigned. */
		return expression.valid_from <= query->entry ? WEIR_LOCATION_FOUND
							     : WEIR_LOCATION_NONE;
	}
	struct weir_origin origin = trace_back(query, &expression);

	if (origin.kind == WEIR_ORIGIN_REGISTER)
		*source = weir_location_of_register(origin.number);
	else if (origin.kind == WEIR_ORIGIN_STACK)
		*source = (struct weir_argument_source){ origin.number, WEIR_ARGUMENT_ON_STACK,
							 query->size };
	else
		return WEIR_LOCATION_UNCLEAR;
	return WEIR_LOCATION_FOUND;
}
