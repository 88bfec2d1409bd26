#include "capture/loading/pruning.h"

#include <stdlib.h>

enum knowledge {
	UNKNOWN,
	NUMBER,
	CONSTANTS_AT, /* an address, as an offset into the constants */
};

struct value {
	enum knowledge kind;
	uint64_t number;
};

struct registers {
	struct value values[MAX_BPF_REG];
};

/* What is known of an instruction, on all the ways to it that have been followed so far. */
struct place {
	struct registers *joined; /* at the target of a jump or call, once that is reached */
	struct value operand;	  /* its source, or what it loads */
	uint32_t new_index;
	uint16_t needs; /* a bit for each register that it or a later instruction reads */
	bool is_target;
	bool is_reached;
	bool can_jump;
	bool can_go_on;
};

struct walk {
	struct bpf_insn *instructions;
	uint32_t count;
	const struct weir_bpf_constants *constants;
	struct place *places;	 /* with one more, for the end */
	struct weir_buffer todo; /* uint32_t, targets that are to be followed again */
};

static bool is_wide(const struct bpf_insn *instruction)
{
	return instruction->code == (BPF_LD | BPF_IMM | BPF_DW);
}

static bool is_jump(const struct bpf_insn *instruction)
{
	int class = BPF_CLASS(instruction->code), operation = BPF_OP(instruction->code);

	return (class == BPF_JMP || class == BPF_JMP32) && operation != BPF_CALL &&
	       operation != BPF_EXIT;
}

/* As a call does, or the taking of a callback's address. */
static bool names_function(const struct bpf_insn *instruction)
{
	return is_wide(instruction) ? instruction->src_reg == BPF_PSEUDO_FUNC
				    : instruction->code == (BPF_JMP | BPF_CALL) &&
					      instruction->src_reg == BPF_PSEUDO_CALL;
}

static uint32_t target_of(const struct walk *walk, uint32_t index)
{
	const struct bpf_insn *instruction = &walk->instructions[index];

	return index + 1 + (is_jump(instruction) ? instruction->off : instruction->imm);
}

static void arrive(struct walk *walk, uint32_t index, const struct registers *registers)
{
	struct place *place = &walk->places[index];
	bool has_changed = !place->joined;

	if (!place->joined && (place->joined = malloc(sizeof(*registers))))
		*place->joined = *registers;
	walk->todo.failed |= !place->joined;
	for (size_t i = 0; place->joined && i < MAX_BPF_REG; i++) {
		struct value *old = &place->joined->values[i];

		if (old->kind && (old->kind != registers->values[i].kind ||
				  old->number != registers->values[i].number)) {
			old->kind = UNKNOWN;
			has_changed = true;
		}
	}
	if (has_changed)
		weir_buffer_append(&walk->todo, &index, sizeof(index));
}

static struct value source_of(const struct bpf_insn *instruction, const struct registers *registers)
{
	return BPF_SRC(instruction->code) == BPF_X
		       ? registers->values[instruction->src_reg]
		       : (struct value){ NUMBER, (uint64_t)(int64_t)instruction->imm };
}

/* Knows only the operations with which a program tests its settings. */
static struct value calculate(const struct bpf_insn *instruction, struct value left,
			      struct value right)
{
	bool is_64 = BPF_CLASS(instruction->code) == BPF_ALU64;
	int operation = BPF_OP(instruction->code);

	if (instruction->off)
		return (struct value){};
	if (operation == BPF_MOV)
		left = right;
	else if (operation == BPF_ADD && right.kind == NUMBER)
		left.number += right.number;
	else if (operation == BPF_AND && left.kind == NUMBER && right.kind == NUMBER)
		left.number &= right.number;
	else if (operation == BPF_OR && left.kind == NUMBER && right.kind == NUMBER)
		left.number |= right.number;
	else
		return (struct value){};
	return is_64 ? left
		     : (struct value){ left.kind == NUMBER ? NUMBER : UNKNOWN,
				       (uint32_t)left.number };
}

static struct value load(const struct walk *walk, const struct bpf_insn *instruction,
			 struct value address)
{
	static const uint8_t sizes[] = { [BPF_B] = 1, [BPF_H] = 2, [BPF_W] = 4, [BPF_DW] = 8 };
	size_t size = sizes[BPF_SIZE(instruction->code)];
	uint64_t offset = address.number + instruction->off;
	struct value loaded = { NUMBER };

	if (address.kind != CONSTANTS_AT || BPF_MODE(instruction->code) != BPF_MEM ||
	    offset >= walk->constants->size || size > walk->constants->size - offset)
		return (struct value){};
	memcpy(&loaded.number, (const char *)walk->constants->bytes + offset, size);
	return loaded;
}

static struct value load_wide(const struct walk *walk, const struct bpf_insn *instruction)
{
	bool is_constants = instruction->src_reg == BPF_PSEUDO_MAP_VALUE &&
			    instruction->imm == walk->constants->fd;

	return (struct value){ is_constants ? CONSTANTS_AT : UNKNOWN,
			       (uint32_t)instruction[1].imm };
}

/* For all but jumps. */
static void execute(const struct walk *walk, const struct bpf_insn *instruction,
		    struct value *values, struct value source)
{
	struct value *result = &values[instruction->dst_reg];
	int class = BPF_CLASS(instruction->code);

	if (class == BPF_ALU || class == BPF_ALU64) {
		*result = calculate(instruction, *result, source);
	} else if (class == BPF_LDX) {
		*result = load(walk, instruction, values[instruction->src_reg]);
	} else if (class == BPF_LD) {
		*result = load_wide(walk, instruction);
	} else if (class == BPF_JMP) {
		memset(values, 0, BPF_REG_6 * sizeof(*values));
	} else if (BPF_MODE(instruction->code) == BPF_ATOMIC) {
		values[BPF_REG_0].kind = UNKNOWN;
		values[instruction->src_reg].kind = UNKNOWN;
	}
}

/* Returns 1 for a jump that is taken, 0 for one that is not, and -1 if that is not known. */
static int decide(const struct bpf_insn *jump, struct value left, struct value right)
{
	uint64_t mask = BPF_CLASS(jump->code) == BPF_JMP32 ? UINT32_MAX : UINT64_MAX;
	uint64_t a = left.number & mask, b = right.number & mask;

	if (BPF_OP(jump->code) == BPF_JA)
		return 1;
	if (left.kind != NUMBER || right.kind != NUMBER)
		return -1;
	switch (BPF_OP(jump->code)) {
	case BPF_JEQ:
		return a == b;
	case BPF_JNE:
		return a != b;
	case BPF_JGT:
		return a > b;
	case BPF_JLT:
		return a < b;
	default:
		return -1;
	}
}

/* Follows the code from a target up to the next one. */
static void follow(struct walk *walk, uint32_t index)
{
	struct registers registers = *walk->places[index].joined;

	do {
		const struct bpf_insn *instruction = &walk->instructions[index];
		struct place *place = &walk->places[index];
		struct value source = source_of(instruction, &registers);

		place->is_reached = true;
		place->operand =
			BPF_CLASS(instruction->code) == BPF_LDX
				? load(walk, instruction, registers.values[instruction->src_reg])
				: source;
		if (instruction->code == (BPF_JMP | BPF_EXIT))
			return;
		if (names_function(instruction))
			arrive(walk, target_of(walk, index), &(struct registers){});
		if (is_jump(instruction)) {
			int taken =
				decide(instruction, registers.values[instruction->dst_reg], source);

			place->can_jump |= taken != 0;
			place->can_go_on |= taken != 1;
			if (taken)
				arrive(walk, target_of(walk, index), &registers);
			if (taken == 1)
				return;
		} else {
			execute(walk, instruction, registers.values, source);
		}
		if (is_wide(instruction))
			walk->places[++index].is_reached = true;
	} while (!walk->places[++index].is_target);
	arrive(walk, index, &registers);
}

static void find_reachable(struct walk *walk)
{
	for (uint32_t index = 0; index < walk->count; index++) {
		if (is_jump(&walk->instructions[index]) ||
		    names_function(&walk->instructions[index]))
			walk->places[target_of(walk, index)].is_target = true;
	}
	arrive(walk, 0, &(struct registers){});
	while (walk->todo.size && !walk->todo.failed) {
		walk->todo.size -= sizeof(uint32_t);
		follow(walk, WEIR_BUFFER_ITEMS(&walk->todo,
					       uint32_t)[WEIR_BUFFER_COUNT(&walk->todo, uint32_t)]);
	}
}

static bool can_take_number(const struct bpf_insn *instruction)
{
	int class = BPF_CLASS(instruction->code), operation = BPF_OP(instruction->code);

	if (class != BPF_ALU && class != BPF_ALU64)
		return is_jump(instruction) && operation != BPF_JA;
	return !instruction->off && (operation == BPF_MOV || operation == BPF_ADD ||
				     operation == BPF_SUB || operation == BPF_AND);
}

/* Puts an operand that is known into the instruction itself. */
static void fold(struct bpf_insn *instruction, struct value operand)
{
	if (operand.kind != NUMBER || operand.number > INT32_MAX)
		return;
	if (BPF_CLASS(instruction->code) == BPF_LDX)
		*instruction = (struct bpf_insn){ BPF_ALU64 | BPF_MOV, instruction->dst_reg };
	if (!can_take_number(instruction))
		return;
	instruction->code &= ~BPF_X;
	instruction->src_reg = 0;
	instruction->imm = (int32_t)operand.number;
}

/* Whether only instructions that go away lie between a jump and its target. */
static bool leads_to_next(const struct walk *walk, uint32_t index)
{
	uint32_t target = target_of(walk, index);

	for (index++; index < target && !walk->places[index].is_reached;)
		index++;
	return index == target;
}

/* Backwards, since a jump may lead over others that go away. */
static void simplify(struct walk *walk)
{
	for (uint32_t index = walk->count; index--;) {
		struct bpf_insn *instruction = &walk->instructions[index];
		struct place *place = &walk->places[index];

		if (!place->is_reached)
			continue;
		fold(instruction, place->operand);
		if (is_jump(instruction) && (!place->can_jump || leads_to_next(walk, index)))
			place->is_reached = false;
		else if (is_jump(instruction) && !place->can_go_on)
			*instruction =
				(struct bpf_insn){ BPF_JMP | BPF_JA, .off = instruction->off };
	}
}

/* Whether all that it does is to set its destination register. */
static bool only_sets_register(const struct bpf_insn *instruction)
{
	int class = BPF_CLASS(instruction->code);

	return class == BPF_ALU || class == BPF_ALU64 || class == BPF_LDX ||
	       (is_wide(instruction) && !names_function(instruction));
}

static bool is_unused(const struct walk *walk, uint32_t index)
{
	const struct bpf_insn *instruction = &walk->instructions[index];

	return only_sets_register(instruction) &&
	       !(walk->places[index + 1].needs & 1U << instruction->dst_reg);
}

static uint16_t needs_of(const struct walk *walk, uint32_t index)
{
	const unsigned int result = 1U << BPF_REG_0, arguments = (1U << BPF_REG_6) - 1 - result;
	const struct bpf_insn *instruction = &walk->instructions[index];
	unsigned int later = walk->places[index + 1].needs;
	unsigned int to = 1U << instruction->dst_reg, from = 1U << instruction->src_reg;
	unsigned int source = BPF_SRC(instruction->code) == BPF_X ? from : 0;
	int operation = BPF_OP(instruction->code);

	/* The second half of a wide instruction has the code 0. */
	if (!walk->places[index].is_reached || !instruction->code || is_unused(walk, index))
		return later;
	if (is_jump(instruction))
		return walk->places[target_of(walk, index)].needs |
		       (operation == BPF_JA ? 0 : later | to | source);
	switch (BPF_CLASS(instruction->code)) {
	case BPF_LD:
		return later & ~to;
	case BPF_LDX:
		return (later & ~to) | from;
	case BPF_ST:
		return later | to;
	case BPF_STX:
		return later | to | from | (instruction->imm == BPF_CMPXCHG ? result : 0);
	case BPF_JMP:
		return operation == BPF_EXIT ? result : (later & ~result) | arguments;
	default:
		return (operation == BPF_MOV ? later & ~to : later) | source;
	}
}

/* Drops what only has prepared a test that is gone, or an operand that is folded. */
static void drop_unused(struct walk *walk)
{
	for (bool has_changed = true; has_changed;) {
		has_changed = false;
		for (uint32_t index = walk->count; index--;) {
			uint16_t needs = needs_of(walk, index);

			has_changed |= needs != walk->places[index].needs;
			walk->places[index].needs = needs;
		}
	}
	for (uint32_t index = 0; index < walk->count; index++) {
		if (!walk->places[index].is_reached || !is_unused(walk, index))
			continue;
		walk->places[index].is_reached = false;
		if (is_wide(&walk->instructions[index]))
			walk->places[index + 1].is_reached = false;
	}
}

/* An instruction that goes away gets the index of the next one that stays. */
static uint32_t close_gaps(struct walk *walk)
{
	uint32_t count = 0;

	for (uint32_t index = 0; index <= walk->count; index++) {
		walk->places[index].new_index = count;
		count += walk->places[index].is_reached;
	}
	for (uint32_t index = 0; index < walk->count; index++) {
		struct bpf_insn instruction = walk->instructions[index];
		uint32_t next = walk->places[index].new_index + 1;

		if (!walk->places[index].is_reached)
			continue;
		if (is_jump(&instruction))
			instruction.off =
				(int16_t)(walk->places[target_of(walk, index)].new_index - next);
		else if (names_function(&instruction))
			instruction.imm =
				(int32_t)(walk->places[target_of(walk, index)].new_index - next);
		walk->instructions[next - 1] = instruction;
	}
	return count;
}

/* Each note starts with the index of an instruction. Of several for one, the last is right. */
static void move_notes(const struct walk *walk, struct weir_buffer *notes, size_t size)
{
	uint32_t end = walk->places[walk->count].new_index, last = UINT32_MAX;
	size_t kept = 0;

	for (size_t at = 0; at < notes->size; at += size) {
		uint32_t *index = (void *)(notes->data + at);

		*index = walk->places[*index].new_index;
		if (*index == end)
			break;
		kept -= *index == last ? size : 0;
		last = *index;
		memmove(notes->data + kept, index, size);
		kept += size;
	}
	notes->size = kept;
}

static void release_walk(struct walk *walk)
{
	for (uint32_t index = 0; walk->places && index < walk->count; index++)
		free(walk->places[index].joined);
	free(walk->places);
	weir_buffer_release(&walk->todo);
}

bool weir_bpf_prune(struct weir_bpf_code *code, const struct weir_bpf_constants *constants)
{
	uint32_t count = WEIR_BUFFER_COUNT(&code->instructions, struct bpf_insn);
	WEIR_CLEANUP(release_walk)
	struct walk walk = { WEIR_BUFFER_ITEMS(&code->instructions, struct bpf_insn), count,
			     constants, calloc(count + 1, sizeof(struct place)) };

	if (!walk.places)
		return false;
	find_reachable(&walk);
	if (walk.todo.failed)
		return false;
	simplify(&walk);
	drop_unused(&walk);
	simplify(&walk);
	code->instructions.size = close_gaps(&walk) * sizeof(struct bpf_insn);
	move_notes(&walk, &code->functions, sizeof(struct bpf_func_info));
	move_notes(&walk, &code->lines, sizeof(struct bpf_line_info));
	return true;
}
