#include "enrich/unwind.h"

#include <dwarf.h>
#include <string.h>

#include "symbol/cfi.h"
#include "symbol/go_table.h"

enum {
	EXPRESSION_DEPTH = 16,
	INLINE_OPERATIONS = 3, /* the room that dwarf_frame_register asks for */
	SYSCALL_LENGTH = 2,
	I386_SP = 4,
	I386_BP = 5,
	I386_IP = 8,
};

void weir_unwinder_start(struct weir_unwinder *unwinder, const struct weir_snapshot *snapshot)
{
	static const uint8_t i386_order[] = {
		WEIR_REGISTER_AX, WEIR_REGISTER_CX, WEIR_REGISTER_DX,
		WEIR_REGISTER_BX, WEIR_REGISTER_SP, WEIR_REGISTER_BP,
		WEIR_REGISTER_SI, WEIR_REGISTER_DI, WEIR_REGISTER_IP
	};
	bool is_32_bit = snapshot->flags & WEIR_SNAPSHOT_32_BIT;

	*unwinder = (struct weir_unwinder){
		.snapshot = snapshot,
		.word_size = is_32_bit ? sizeof(uint32_t) : sizeof(uint64_t),
		.ip = is_32_bit ? I386_IP : WEIR_REGISTER_IP,
		.sp = is_32_bit ? I386_SP : WEIR_REGISTER_SP,
		.bp = is_32_bit ? I386_BP : WEIR_REGISTER_BP,
		.after = snapshot->flags & WEIR_SNAPSHOT_AFTER,
		.is_innermost = true,
	};
	for (size_t number = 0; number <= unwinder->ip; number++)
		unwinder->registers[number] =
			is_32_bit ? (uint32_t)snapshot->registers[i386_order[number]]
				  : snapshot->registers[number];
}

static void guess_rule(struct weir_unwind_rule *rule, const struct weir_unwinder *unwinder)
{
	int32_t word = unwinder->word_size;

	*rule = (struct weir_unwind_rule){
		.is_guess = true,
		.frame_address = { WEIR_RECOVERY_REGISTER, .source = unwinder->bp,
				   .offset = 2 * word },
		.count = 2,
		.registers = { { WEIR_RECOVERY_SAVED, unwinder->bp, .offset = -2 * word },
			       { WEIR_RECOVERY_SAVED, unwinder->ip, .offset = -word } },
	};
}

/* libdw gives every rule as an expression. Returns false for one that changes nothing. */
static bool read_recovery(Dwarf_Frame *frame, int number, struct weir_recovery *recovery)
{
	Dwarf_Op simple[INLINE_OPERATIONS], *operations;
	size_t count;

	if (dwarf_frame_register(frame, number, simple, &operations, &count) || !count)
		return false;
	*recovery = (struct weir_recovery){ WEIR_RECOVERY_SAVED, number };
	if (operations != simple) {
		recovery->kind = WEIR_RECOVERY_EXPRESSION;
		recovery->operations = operations;
		recovery->offset = count;
	} else if (simple[0].atom == DW_OP_regx) {
		recovery->kind = WEIR_RECOVERY_REGISTER;
		recovery->source = simple[0].number;
	} else if (count > 1) {
		recovery->offset = simple[1].number;
	}
	/* Only the stack pointer is ever given as an offset from the frame, and that is the
	 * default. */
	return operations != simple || simple[count - 1].atom != DW_OP_stack_value;
}

static Dwarf_Frame *frame_at(struct weir_module *module, const struct weir_unwinder *unwinder,
			     uint64_t address)
{
	Dwarf_Frame *frame = weir_cfi_frame_at(module, address);

	/* glibc ends the information of clone just before the syscall, as it is wrong in the child.
	 */
	if (!frame && unwinder->after && unwinder->is_innermost)
		return weir_cfi_frame_at(module, address - SYSCALL_LENGTH);
	return frame;
}

/* Go's DWARF says the same, but not which functions switch stacks. */
static bool read_go_rule(struct weir_unwind_rule *rule, const struct weir_unwinder *unwinder,
			 struct weir_module *module, uint64_t address)
{
	int32_t word = unwinder->word_size;
	struct weir_go_frame frame;

	if (!weir_go_frame_at(weir_module_go_table(module), address, &frame))
		return false;
	*rule = (struct weir_unwind_rule){
		.is_outermost = frame.is_outermost,
		.switches_stacks = frame.switches_stacks,
		.frame_address = { WEIR_RECOVERY_REGISTER, .source = unwinder->sp,
				   .offset = (int32_t)(frame.size + word) },
		.count = 1,
		.registers = { { WEIR_RECOVERY_SAVED, unwinder->ip, .offset = -word } },
	};
	return true;
}

void weir_unwind_rule_read(struct weir_unwind_rule *rule, const struct weir_unwinder *unwinder,
			   struct weir_module *module, uint64_t address)
{
	if (module && read_go_rule(rule, unwinder, module, address))
		return;
	WEIR_AUTO_FREE Dwarf_Frame *frame = module ? frame_at(module, unwinder, address) : NULL;
	Dwarf_Op *operations;
	size_t count;

	if (!frame || dwarf_frame_cfa(frame, &operations, &count) || !count) {
		guess_rule(rule, unwinder);
		return;
	}
	*rule = (struct weir_unwind_rule){ .is_outermost = true };
	dwarf_frame_info(frame, NULL, NULL, &rule->is_signal_frame);
	if (count == 1 && operations->atom == DW_OP_bregx)
		rule->frame_address = (struct weir_recovery){ WEIR_RECOVERY_REGISTER,
							      .source = operations->number,
							      .offset = operations->number2 };
	else
		rule->frame_address =
			(struct weir_recovery){ WEIR_RECOVERY_EXPRESSION, .offset = count,
						.operations = operations };
	for (int number = 0; number <= unwinder->ip; number++) {
		if (!read_recovery(frame, number, &rule->registers[rule->count]))
			continue;
		rule->count++;
		rule->is_outermost = number != unwinder->ip;
	}
}

static bool read_part(const struct weir_unwinder *unwinder, const __u8 *part, uint64_t size,
		      uint64_t offset, uint64_t *word)
{
	uint32_t narrow;

	if (offset > size || size - offset < unwinder->word_size)
		return false;
	if (unwinder->word_size == sizeof(*word)) {
		memcpy(word, part + offset, sizeof(*word));
	} else {
		memcpy(&narrow, part + offset, sizeof(narrow));
		*word = narrow;
	}
	return true;
}

bool weir_unwinder_read(const struct weir_unwinder *unwinder, uint64_t address, uint64_t *word)
{
	const struct weir_snapshot *snapshot = unwinder->snapshot;

	return read_part(unwinder, snapshot->stack, snapshot->stack_size,
			 address - snapshot->stack_address, word) ||
	       read_part(unwinder, snapshot->stack + snapshot->stack_size,
			 snapshot->interrupted_size, address - snapshot->interrupted_address, word);
}

/* The operations that compilers, linkers and C libraries use in call frame information. */
static bool combine(uint8_t atom, uint64_t *left, uint64_t right)
{
	switch (atom) {
	case DW_OP_plus:
		*left += right;
		return true;
	case DW_OP_minus:
		*left -= right;
		return true;
	case DW_OP_mul:
		*left *= right;
		return true;
	case DW_OP_and:
		*left &= right;
		return true;
	case DW_OP_shl:
		*left <<= right & 63;
		return true;
	case DW_OP_ge:
		*left = (int64_t)*left >= (int64_t)right;
		return true;
	default:
		return false;
	}
}

struct evaluation {
	const struct weir_unwinder *unwinder;
	uint64_t frame_address;
	uint64_t values[EXPRESSION_DEPTH];
	size_t depth;
};

static bool push(struct evaluation *evaluation, uint64_t value)
{
	if (evaluation->depth == EXPRESSION_DEPTH)
		return false;
	evaluation->values[evaluation->depth++] = value;
	return true;
}

static bool operate(struct evaluation *evaluation, const Dwarf_Op *operation)
{
	const struct weir_unwinder *unwinder = evaluation->unwinder;
	uint8_t atom = operation->atom;

	if (atom >= DW_OP_lit0 && atom <= DW_OP_lit31)
		return push(evaluation, atom - DW_OP_lit0);
	if (atom >= DW_OP_const1u && atom <= DW_OP_consts)
		return push(evaluation, operation->number);
	if (atom >= DW_OP_breg0 && atom <= DW_OP_breg0 + unwinder->ip)
		return push(evaluation,
			    unwinder->registers[atom - DW_OP_breg0] + operation->number);
	if (atom == DW_OP_call_frame_cfa)
		return push(evaluation, evaluation->frame_address);
	if (!evaluation->depth)
		return false;
	uint64_t *top = &evaluation->values[evaluation->depth - 1];
	if (atom == DW_OP_deref)
		return weir_unwinder_read(unwinder, *top, top);
	if (atom == DW_OP_plus_uconst)
		return combine(DW_OP_plus, top, operation->number);
	if (atom == DW_OP_stack_value)
		return true;
	evaluation->depth--;
	return atom == DW_OP_drop || (evaluation->depth && combine(atom, top - 1, *top));
}

/* An expression gives the address of a register's value, but the frame's address itself. */
static bool evaluate(const struct weir_unwinder *unwinder, const struct weir_recovery *recovery,
		     uint64_t frame_address, uint64_t *value)
{
	struct evaluation evaluation = { unwinder, frame_address };

	for (int32_t index = 0; index < recovery->offset; index++) {
		if (!operate(&evaluation, &recovery->operations[index]))
			return false;
	}
	if (!evaluation.depth)
		return false;
	*value = evaluation.values[evaluation.depth - 1];
	return !frame_address ||
	       recovery->operations[recovery->offset - 1].atom == DW_OP_stack_value ||
	       weir_unwinder_read(unwinder, *value, value);
}

/* `frame_address` is 0 while that is what is being recovered. */
static bool recover(const struct weir_unwinder *unwinder, const struct weir_recovery *recovery,
		    uint64_t frame_address, uint64_t *value)
{
	if (recovery->kind == WEIR_RECOVERY_SAVED)
		return weir_unwinder_read(unwinder, frame_address + recovery->offset, value);
	if (recovery->kind == WEIR_RECOVERY_EXPRESSION)
		return evaluate(unwinder, recovery, frame_address, value);
	if (recovery->source > unwinder->ip)
		return false;
	*value = unwinder->registers[recovery->source] + recovery->offset;
	return true;
}

enum weir_unwind_result weir_unwinder_step(struct weir_unwinder *unwinder,
					   const struct weir_unwind_rule *rule)
{
	uint64_t caller[WEIR_SNAPSHOT_REGISTERS], frame_address;

	if (rule->is_outermost || (rule->is_guess && !unwinder->registers[unwinder->bp]))
		return WEIR_UNWIND_DONE;
	if (rule->switches_stacks || !recover(unwinder, &rule->frame_address, 0, &frame_address))
		return WEIR_UNWIND_CUT;
	memcpy(caller, unwinder->registers, sizeof(caller));
	caller[unwinder->sp] = frame_address;
	for (size_t index = 0; index < rule->count; index++) {
		const struct weir_recovery *recovery = &rule->registers[index];

		/* A register that an epilogue has popped may be outside the copy, and is right as
		 * it is. */
		if (!recover(unwinder, recovery, frame_address, &caller[recovery->target]) &&
		    recovery->target == unwinder->ip)
			return WEIR_UNWIND_CUT;
	}
	if (!caller[unwinder->ip])
		return rule->is_guess ? WEIR_UNWIND_CUT : WEIR_UNWIND_DONE;
	/* A signal handler may run on a stack of its own. */
	if (caller[unwinder->sp] < unwinder->registers[unwinder->sp] && !rule->is_signal_frame)
		return WEIR_UNWIND_CUT;
	memcpy(unwinder->registers, caller, sizeof(caller));
	unwinder->is_innermost = false;
	unwinder->after = !rule->is_signal_frame;
	return WEIR_UNWIND_MOVED;
}
