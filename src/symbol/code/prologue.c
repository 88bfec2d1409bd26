#include "symbol/code/prologue.h"

enum {
	LONGEST_PROLOGUE = 64
};

struct weir_origin weir_prologue_slot(const struct weir_prologue *prologue, int64_t offset)
{
	/* The first store counts, since a later one assigns to the parameter. */
	for (size_t index = 0; index < prologue->store_count; index++) {
		if (prologue->stores[index].offset == offset)
			return prologue->stores[index].origin;
	}
	return (struct weir_origin){ offset > 0 ? WEIR_ORIGIN_STACK : WEIR_ORIGIN_UNKNOWN, offset };
}

static struct weir_origin address_of(const struct weir_prologue *prologue,
				     const struct weir_x86_operand *operand)
{
	if (operand->kind != WEIR_X86_MEMORY || operand->base == WEIR_X86_NONE ||
	    operand->index != WEIR_X86_NONE ||
	    prologue->registers[operand->base].kind != WEIR_ORIGIN_ADDRESS)
		return (struct weir_origin){ 0 };
	return (struct weir_origin){ WEIR_ORIGIN_ADDRESS,
				     prologue->registers[operand->base].number + operand->value };
}

static struct weir_origin value_of(const struct weir_prologue *prologue,
				   const struct weir_x86_operand *operand)
{
	struct weir_origin address = address_of(prologue, operand);

	if (operand->kind == WEIR_X86_REGISTER)
		return prologue->registers[operand->base];
	return address.kind ? weir_prologue_slot(prologue, address.number) : address;
}

/* What the first operand is given. */
static struct weir_origin result_of(const struct weir_prologue *prologue,
				    const struct weir_x86_instruction *instruction)
{
	const struct weir_x86_operand *source = &instruction->operands[1];
	struct weir_origin before = value_of(prologue, instruction->operands);
	enum weir_x86_operation operation = instruction->operation;

	if (operation == WEIR_X86_MOVE)
		return value_of(prologue, source);
	if (operation == WEIR_X86_ADDRESS)
		return address_of(prologue, source);
	if (source->kind != WEIR_X86_CONSTANT)
		return (struct weir_origin){ 0 };
	/* Clang masks a bool before it stores it. */
	if (operation == WEIR_X86_COMPUTE && source->value == 1 &&
	    before.kind != WEIR_ORIGIN_ADDRESS)
		return before;
	if (before.kind != WEIR_ORIGIN_ADDRESS ||
	    (operation != WEIR_X86_ADD && operation != WEIR_X86_SUBTRACT))
		return (struct weir_origin){ 0 };
	before.number += operation == WEIR_X86_ADD ? source->value : -source->value;
	return before;
}

static void note_store(struct weir_prologue *prologue, int64_t offset, struct weir_origin origin,
		       size_t word)
{
	/* Above the return address, only Windows and Go keep room for the registers of arguments.
	 */
	bool is_assignment =
		offset > 0 && (origin.kind != WEIR_ORIGIN_REGISTER || word == sizeof(uint32_t));

	if (!is_assignment && prologue->store_count < WEIR_COUNT(prologue->stores))
		prologue->stores[prologue->store_count++] =
			(struct weir_prologue_store){ offset, origin };
}

static void step(struct weir_prologue *prologue, const struct weir_x86_instruction *instruction,
		 size_t word)
{
	const struct weir_x86_operand *to = instruction->operands;
	struct weir_origin result = result_of(prologue, instruction);
	struct weir_origin address = address_of(prologue, to);

	if (instruction->operation == WEIR_X86_PUSH) {
		prologue->registers[WEIR_X86_SP].number -= word;
		return;
	}
	for (size_t name = 0; name < WEIR_X86_REGISTERS; name++) {
		if (instruction->writes >> name & 1)
			prologue->registers[name] = (struct weir_origin){ 0 };
	}
	if (to->kind == WEIR_X86_REGISTER && instruction->writes >> to->base & 1)
		prologue->registers[to->base] = result;
	else if (address.kind && instruction->operation == WEIR_X86_MOVE)
		note_store(prologue, address.number, result, word);
}

void weir_prologue_follow(struct weir_code *code, uint64_t entry, uint64_t end,
			  struct weir_prologue *prologue)
{
	struct weir_x86_instruction next;
	uint64_t at = entry;

	prologue->store_count = 0;
	for (size_t name = 0; name < WEIR_X86_REGISTERS; name++)
		prologue->registers[name] = (struct weir_origin){ WEIR_ORIGIN_REGISTER, name };
	prologue->registers[WEIR_X86_SP] = (struct weir_origin){ WEIR_ORIGIN_ADDRESS };
	for (int count = 0;
	     count < LONGEST_PROLOGUE && at != end && weir_code_decode(code, at, &next);
	     count++, at += next.length) {
		enum weir_x86_operation operation = next.operation;

		/* A push after a store passes an argument, and no longer sets up the frame. */
		if ((operation >= WEIR_X86_POP && operation != WEIR_X86_BRANCH) ||
		    (!end && operation == WEIR_X86_PUSH && prologue->store_count) ||
		    (!end && operation == WEIR_X86_ADD && next.operands[0].base == WEIR_X86_SP &&
		     prologue->store_count))
			break;
		step(prologue, &next, code->decoder.word);
	}
	/* What lies in the registers further on is not known. */
	for (size_t name = 0; end && at != end && name < WEIR_X86_REGISTERS; name++) {
		if (prologue->registers[name].kind != WEIR_ORIGIN_ADDRESS)
			prologue->registers[name] = (struct weir_origin){ 0 };
	}
}
