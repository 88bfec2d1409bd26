#include "symbol/result.h"

#include "symbol/dwarf.h"

enum {
	MOST_STEPS = 200
};

/* Then it may pass the result on. */
static bool is_in_function_with_result(struct weir_code *code, uint64_t address)
{
	Dwarf_Die caller;

	return !weir_dwarf_function_at(code->module, address, &caller) ||
	       dwarf_hasattr_integrate(&caller, DW_AT_type);
}

/* Says yes when the steps run out. */
static bool may_read_result(struct weir_code *code, uint64_t address, int *steps)
{
	struct weir_x86_instruction next;
	struct weir_range caller = { 0 };

	weir_code_function_at(code, address, &caller);
	while (--*steps > 0 && weir_code_decode(code, address, &next)) {
		uint64_t target = next.operands[0].value;
		bool always = next.operation == WEIR_X86_JUMP;

		if (next.reads & 1 << WEIR_X86_AX)
			return true;
		if (next.operation == WEIR_X86_RETURN)
			return is_in_function_with_result(code, address);
		if (next.writes & 1 << WEIR_X86_AX || next.operation == WEIR_X86_CALL ||
		    next.operation == WEIR_X86_HALT ||
		    (always && weir_x86_is_direct(&next) && !weir_range_covers(&caller, target)))
			return false;
		if ((always && !weir_x86_is_direct(&next)) ||
		    (next.operation == WEIR_X86_BRANCH && may_read_result(code, target, steps)))
			return true;
		address = always ? target : address + next.length;
	}
	return true;
}

bool weir_result_is_unused(struct weir_code *code, uint64_t entry)
{
	WEIR_AUTO_BUFFER struct weir_buffer calls = { 0 };
	struct weir_range own = weir_code_function_from(code, entry);
	Dwarf_Addr base, start, end;
	bool has_callers = false;
	Dwarf_Die unit;

	if (!weir_dwarf_unit_at(code->module, entry, &unit))
		return false;
	for (ptrdiff_t at = 0; (at = dwarf_ranges(&unit, at, &base, &start, &end)) > 0;)
		weir_code_find_jumps(code, (struct weir_range){ start, end - start },
				     (struct weir_range){ entry, 1 }, &calls);
	weir_for_each_item(struct weir_x86_instruction, call, &calls) {
		int steps = MOST_STEPS;

		if (weir_range_covers(&own, call->address))
			continue;
		if (call->operation == WEIR_X86_CALL
			    ? may_read_result(code, call->address + call->length, &steps)
			    : is_in_function_with_result(code, call->address))
			return false;
		has_callers = true;
	}
	return has_callers;
}
