#include "symbol/code/ifunc.h"

#include "symbol/code/flow.h"
#include "symbol/module_private.h"
#include "symbol/relocations.h"

enum {
	DEEPEST_HELPER = 2
};

struct search {
	struct weir_code *code;
	struct weir_buffer *variants;
	uint64_t table; /* in 32-bit code, the GOT, from which other addresses count */
};

static void offer(struct search *search, uint64_t address)
{
	struct weir_range function;

	weir_for_each_item(uint64_t, known, search->variants) {
		if (*known == address)
			return;
	}
	if (weir_module_is_code(search->code->module, address) &&
	    weir_code_function_at(search->code, address, &function) && function.start == address)
		weir_buffer_append(search->variants, &address, sizeof(address));
}

/* Such code calls for its own address, and adds the distance to the GOT. */
static void find_table(struct search *search, const struct weir_flow *flow)
{
	weir_map_for_each(slot, &flow->instructions) {
		const struct weir_x86_instruction *call = slot->value;
		const struct weir_x86_instruction *sum =
			weir_map_get(&flow->instructions, call->address + call->length);

		if (call->operation == WEIR_X86_CALL && sum && sum->operation == WEIR_X86_ADD &&
		    sum->operands[0].base != WEIR_X86_SP &&
		    sum->operands[1].kind == WEIR_X86_CONSTANT)
			search->table = (uint32_t)(sum->address + sum->operands[1].value);
	}
}

static void offer_source(struct search *search, const struct weir_x86_instruction *instruction)
{
	const struct weir_x86_operand *source = &instruction->operands[1];
	uint64_t address = source->value, pointer;

	if (source->kind == WEIR_X86_CONSTANT && !weir_module_is_movable(search->code->module))
		offer(search, address);
	if (source->kind != WEIR_X86_MEMORY || (!weir_x86_is_fixed(source) && !search->table))
		return;
	if (source->base != WEIR_X86_NONE)
		address = (uint32_t)(address + search->table);
	if (instruction->operation == WEIR_X86_ADDRESS)
		offer(search, address);
	else if (weir_module_pointer_at(search->code->module, address, &pointer))
		offer(search, pointer);
}

static struct weir_error *search_function(struct search *search, uint64_t address, int depth)
{
	const struct weir_range body = weir_code_function_from(search->code, address);
	const struct weir_buffer parts = { (char *)&body, sizeof(body) }, entries = { 0 };
	WEIR_CLEANUP(weir_flow_release) struct weir_flow flow = { 0 };
	size_t before = search->variants->size;

	WEIR_TRY(weir_flow_follow(search->code, &parts, &entries, &flow));
	if (search->code->decoder.word == sizeof(uint32_t))
		find_table(search, &flow);
	weir_map_for_each(slot, &flow.instructions)
		offer_source(search, slot->value);
	if (search->variants->size != before || depth == DEEPEST_HELPER)
		return NULL;
	/* It leaves the choice to another function. */
	weir_map_for_each(slot, &flow.instructions) {
		const struct weir_x86_instruction *call = slot->value;

		if (call->operation >= WEIR_X86_CALL && weir_x86_is_direct(call) &&
		    !weir_range_covers(&body, call->operands[0].value))
			WEIR_TRY(search_function(search, call->operands[0].value, depth + 1));
	}
	return NULL;
}

struct weir_error *weir_ifunc_find_variants(struct weir_code *code, uint64_t address,
					    struct weir_buffer *variants)
{
	WEIR_TRY(search_function(&(struct search){ code, variants }, address, 0));
	return variants->failed ? weir_error_no_memory() : NULL;
}
