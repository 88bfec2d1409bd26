#include "symbol/code/entry.h"

#include <elf.h>

#include "symbol/symbols.h"

enum {
	FARTHEST_SHIFT = 64,
	/* Functions that jump into each other are written in one file, and so lie close together.
	 */
	NEIGHBOURHOOD = 32 * 1024,
	/* All that a function must preserve, which an unwinder then needs. */
	PRESERVED = 1 << WEIR_X86_BX | 1 << WEIR_X86_BP | 0xf000,
	PRESERVED_32_BIT = PRESERVED | 1 << WEIR_X86_SI | 1 << WEIR_X86_DI,
};

/* Returns false if it does something else to the stack pointer. */
static bool note_growth(const struct weir_x86_instruction *instruction, size_t word,
			struct weir_entry_shift *shift)
{
	const struct weir_x86_operand *amount = &instruction->operands[1];
	int64_t growth = instruction->operation == WEIR_X86_ADD ? -amount->value : amount->value;

	if (instruction->operation == WEIR_X86_PUSH) {
		growth = word;
	} else if (!(instruction->writes & 1 << WEIR_X86_SP)) {
		return true;
	} else if ((instruction->operation != WEIR_X86_ADD &&
		    instruction->operation != WEIR_X86_SUBTRACT) ||
		   amount->kind != WEIR_X86_CONSTANT || growth < 0 || growth > UINT16_MAX) {
		return false;
	}
	shift->stack_growth += growth;
	return true;
}

/* The least slack with which the instruction may run unseen, or WEIR_SLACKS. */
static enum weir_entry_slack slack_for(const struct weir_x86_instruction *instruction,
				       uint16_t kept)
{
	const struct weir_x86_operand *first = instruction->operands;
	const struct weir_x86_operand *memory = first->kind == WEIR_X86_MEMORY ? first : first + 1;

	if (instruction->operation == WEIR_X86_OTHER || instruction->operation >= WEIR_X86_PUSH ||
	    instruction->writes & kept)
		return WEIR_SLACKS;
	if (!instruction->uses_memory)
		return WEIR_SLACK_REGISTERS;
	if (memory == first && instruction->operation != WEIR_X86_COMPARE)
		return WEIR_SLACKS;
	/* A load through a pointer could crash, and the call must have been shown by then. */
	return weir_x86_is_fixed(memory) ? WEIR_SLACK_LOADS : WEIR_SLACKS;
}

/* The first address after `start` at which other code enters, or `end`. */
static uint64_t first_side_entry(struct weir_code *code, uint64_t start, uint64_t end)
{
	const struct weir_range near = { start - WEIR_MIN(start, NEIGHBOURHOOD),
					 2 * NEIGHBOURHOOD };
	WEIR_AUTO_BUFFER struct weir_buffer jumps = { 0 };

	weir_for_each_symbol(symbol, code->module) {
		if (symbol->range.start >= end)
			break;
		if (symbol->range.start > start && weir_symbol_is_code(symbol))
			end = symbol->range.start;
	}
	weir_code_find_jumps(code, near, (struct weir_range){ start + 1, end - start - 1 }, &jumps);
	weir_for_each_item(struct weir_x86_instruction, jump, &jumps)
		end = WEIR_MIN(end, jump->operands[0].value);
	return jumps.failed ? start + 1 : end;
}

/* Looks no further than `end`. */
static bool place_before(const struct weir_flow *flow, uint16_t arguments, size_t word,
			 uint64_t end, struct weir_site *entry)
{
	uint16_t kept = arguments | (word == sizeof(uint64_t) ? PRESERVED : PRESERVED_32_BIT);
	enum weir_entry_slack needed = WEIR_SLACK_NONE;
	struct weir_entry_shift shift = { 0 };
	bool is_placed = false;

	for (uint64_t at = entry->address; at < end; at = entry->address + shift.distance) {
		const struct weir_x86_instruction *next = weir_map_get(&flow->instructions, at);

		if (!next || (shift.distance && weir_map_get(&flow->targets, at)))
			break;
		/* A return has a probe anyway, so the two can share one step. */
		bool is_cheap =
			next->probing == WEIR_X86_EMULATED || next->operation == WEIR_X86_RETURN;

		if (weir_flow_can_probe(flow, at) && (!is_placed || is_cheap)) {
			for (size_t slack = needed; slack < WEIR_SLACKS; slack++)
				entry->shifts[slack] = shift;
			is_placed = true;
			if (is_cheap || flow->is_incomplete || flow->has_unknown_targets)
				break;
		}
		if (is_placed)
			needed = WEIR_MAX(needed, slack_for(next, kept));
		if (needed == WEIR_SLACKS || next->operation >= WEIR_X86_CALL ||
		    next->writes & arguments || !note_growth(next, word, &shift))
			break;
		shift.distance += next->length;
	}
	return is_placed;
}

bool weir_entry_place(struct weir_code *code, const struct weir_flow *flow, uint16_t arguments,
		      struct weir_site *entry)
{
	const struct weir_entry_shift *farthest = &entry->shifts[WEIR_SLACKS - 1];
	size_t word = code->decoder.word;

	if (!place_before(flow, arguments, word, entry->address + FARTHEST_SHIFT, entry))
		return false;
	if (!farthest->distance)
		return true;
	uint64_t end =
		first_side_entry(code, entry->address, entry->address + farthest->distance + 1);

	return place_before(flow, arguments, word, end, entry);
}

struct weir_error *weir_entry_place_after_call(int file, uint64_t *offset)
{
	WEIR_CLEANUP(weir_x86_close) struct weir_x86_decoder decoder = { 0 };
	uint8_t identity[EI_NIDENT], bytes[FARTHEST_SHIFT];
	ssize_t size = pread(file, bytes, sizeof(bytes), *offset), found = -1;
	struct weir_x86_instruction next;

	if (pread(file, identity, sizeof(identity), 0) != sizeof(identity) ||
	    memcmp(identity, ELFMAG, SELFMAG) != 0)
		return weir_error_create("the caller is in no ELF file");
	WEIR_TRY(weir_x86_open(&decoder, identity[EI_CLASS] == ELFCLASS32 ? sizeof(uint32_t)
									  : sizeof(uint64_t)));
	for (ssize_t at = 0;
	     at < size && weir_x86_decode(&decoder, bytes + at, size - at, at, &next);
	     at += next.length) {
		if (next.probing != WEIR_X86_UNPROBEABLE) {
			found = at;
			break;
		}
		if (next.operation >= WEIR_X86_CALL ||
		    next.writes & (1 << WEIR_X86_AX | 1 << WEIR_X86_SP))
			break;
	}
	if (found < 0)
		return weir_error_create("the kernel cannot probe the instruction after the call");
	*offset += found;
	return NULL;
}
