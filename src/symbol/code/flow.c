#include "symbol/code/flow.h"

#include <sys/reg.h>

#include "symbol/relocations.h"

enum {
	MOST_INSTRUCTIONS = 1 << 20
};

struct walk {
	struct weir_code *code;
	const struct weir_buffer *entries;
	struct weir_flow *flow;
	struct weir_buffer parts;   /* struct weir_range: the function's own code */
	struct weir_buffer pending; /* uint64_t: reached, and not followed yet */
	struct weir_map
		references; /* by the addresses that instructions use: bool, whether one takes it */
	bool has_inner_reference; /* to a part, which may then hold data */
	bool takes_entry;	  /* its address, which may also be that of a label */
	bool has_entry_as_case;
	bool has_indirect_tail_jump; /* which may also be a computed goto */
	bool has_switch;
	bool has_switch_without_frame;
	bool has_calls;
	bool has_epilogues; /* by the call frame information */
	bool failed;	    /* for want of memory */
};

/* A run of instructions that follow each other. */
struct run {
	struct weir_range extent; /* of the function or part that it is in */
	bool after_call;	  /* which may never return; only padding has come since */
	uint16_t sums;		  /* the registers that were last given a sum */
};

void weir_flow_release(struct weir_flow *flow)
{
	weir_map_release(&flow->instructions, free);
	weir_map_release(&flow->targets, free);
	weir_buffer_release(&flow->exits);
	flow->is_incomplete = flow->has_unknown_targets = false;
}

static void walk_release(struct walk *walk)
{
	weir_buffer_release(&walk->parts);
	weir_buffer_release(&walk->pending);
	weir_map_release(&walk->references, free);
}

static void add_to_set(struct walk *walk, struct weir_map *set, uint64_t address)
{
	walk->failed |= !weir_map_obtain(set, address, 1);
}

static const struct weir_range *part_at(const struct walk *walk, uint64_t address)
{
	weir_for_each_item(const struct weir_range, part, &walk->parts) {
		if (weir_range_covers(part, address))
			return part;
	}
	return NULL;
}

static bool is_entry(const struct walk *walk, uint64_t address)
{
	weir_for_each_item(const struct weir_site, site, walk->entries) {
		if (site->address == address)
			return true;
	}
	return false;
}

static bool is_padding(const struct weir_x86_instruction *instruction)
{
	const struct weir_x86_operand *to = instruction->operands, *from = to + 1;

	/* 32-bit code is padded with instructions that copy a register to itself. */
	if (instruction->operation == WEIR_X86_ADDRESS || instruction->operation == WEIR_X86_MOVE)
		return to->kind == WEIR_X86_REGISTER && to->base == from->base && !from->value &&
		       from->index == WEIR_X86_NONE && !instruction->uses_memory;
	return instruction->operation == WEIR_X86_NOTHING ||
	       (instruction->operation == WEIR_X86_TRAP && instruction->length == 1);
}

static void reach(struct walk *walk, uint64_t target)
{
	add_to_set(walk, &walk->flow->targets, target);
	weir_buffer_append(&walk->pending, &target, sizeof(target));
}

static void add_exit(struct walk *walk, const struct weir_x86_instruction *instruction,
		     enum weir_site_kind kind)
{
	const struct weir_site site = { .address = instruction->address,
					.kind = kind,
					.condition = instruction->condition,
					.target = weir_x86_is_direct(instruction)
							  ? instruction->operands[0].value
							  : 0 };

	weir_buffer_append(&walk->flow->exits, &site, sizeof(site));
}

static void note_references(struct walk *walk, const struct weir_x86_instruction *instruction)
{
	if (instruction->operation == WEIR_X86_NOTHING)
		return;
	for (size_t index = 0; index < WEIR_COUNT(instruction->operands); index++) {
		const struct weir_x86_operand *operand = &instruction->operands[index];
		bool is_absolute = !weir_module_is_movable(walk->code->module) &&
				   (operand->kind == WEIR_X86_MEMORY ||
				    instruction->operation == WEIR_X86_MOVE ||
				    instruction->operation == WEIR_X86_ADD);
		uint64_t offset;

		if ((!is_absolute && !weir_x86_is_fixed(operand)) || operand->in_segment ||
		    !weir_module_offset_of(walk->code->module, operand->value, &offset))
			continue;
		if (is_entry(walk, operand->value)) {
			walk->takes_entry = true;
			/* A table may hold the distances of labels from it. */
			walk->has_entry_as_case |= instruction->operation == WEIR_X86_ADD;
			continue;
		}
		bool *is_taken = weir_map_obtain(&walk->references, operand->value, sizeof(bool));

		walk->failed |= !is_taken;
		if (is_taken)
			*is_taken |= !instruction->uses_memory;
		walk->has_inner_reference |= part_at(walk, operand->value) != NULL;
	}
}

/* The compiler has moved rare paths there, and the file may have no symbol that says so. */
static bool add_part_at(struct walk *walk, uint64_t address)
{
	struct weir_range part;

	if (part_at(walk, address) || !weir_code_function_at(walk->code, address, &part))
		return false;
	weir_buffer_append(&walk->parts, &part, sizeof(part));
	return true;
}

/* Functions in assembly share their ends. A stub in the PLT is no such end. */
static bool is_shared_end(struct walk *walk, uint64_t target)
{
	struct weir_x86_instruction first;
	struct weir_range function;

	return weir_code_function_at(walk->code, target, &function) && function.start != target &&
	       weir_code_frame_at(walk->code, target, NULL) == WEIR_FRAME_GONE &&
	       weir_code_decode(walk->code, target, &first) && first.operation != WEIR_X86_JUMP &&
	       first.operation != WEIR_X86_NOTHING;
}

static void follow_jump(struct walk *walk, const struct weir_x86_instruction *jump)
{
	uint64_t target = jump->operands[0].value;
	bool always = jump->operation == WEIR_X86_JUMP;

	if (is_entry(walk, target)) {
		add_exit(walk, jump, always ? WEIR_SITE_LOOP : WEIR_SITE_LOOP_BRANCH);
	} else if (part_at(walk, target) || is_shared_end(walk, target)) {
		reach(walk, target);
	} else if (weir_code_frame_at(walk->code, jump->address, NULL) == WEIR_FRAME_IN_PLACE) {
		add_part_at(walk, target);
		reach(walk, target);
	} else {
		add_exit(walk, jump, always ? WEIR_SITE_TAIL_JUMP : WEIR_SITE_TAIL_BRANCH);
	}
}

/* A switch adds an entry of its table to a base. A pointer to a function is only ever loaded. */
static void note_sums(const struct weir_x86_instruction *instruction, struct run *run)
{
	const struct weir_x86_operand *source = &instruction->operands[1];

	run->sums &= ~instruction->writes;
	if ((instruction->operation == WEIR_X86_ADD && source->kind != WEIR_X86_CONSTANT) ||
	    (instruction->operation == WEIR_X86_ADDRESS && source->index != WEIR_X86_NONE))
		run->sums |= instruction->writes;
}

static bool is_switch(const struct walk *walk, const struct weir_x86_instruction *jump,
		      const struct run *run)
{
	const struct weir_x86_operand *target = jump->operands;
	uint64_t first_case;

	if (jump->is_untracked)
		return true;
	if (target->kind == WEIR_X86_REGISTER)
		return run->sums >> target->base & 1;
	return target->base == WEIR_X86_NONE && target->index != WEIR_X86_NONE &&
	       weir_code_read(walk->code, target->value, walk->code->decoder.word, &first_case) &&
	       part_at(walk, first_case) && !is_entry(walk, first_case);
}

/* A switch that is taken for a tail call costs a probe in the caller, and loses nothing. */
static void follow_indirect_jump(struct walk *walk, const struct weir_x86_instruction *jump,
				 const struct run *run)
{
	enum weir_frame_state frame = weir_code_frame_at(walk->code, jump->address, NULL);

	if (frame != WEIR_FRAME_IN_PLACE && !is_switch(walk, jump, run)) {
		add_exit(walk, jump, WEIR_SITE_TAIL_JUMP);
		walk->has_indirect_tail_jump = true;
		return;
	}
	walk->has_switch = true;
	walk->has_switch_without_frame |= frame != WEIR_FRAME_IN_PLACE;
}

/* Returns whether the next instruction may run too. */
static bool follow(struct walk *walk, const struct weir_x86_instruction *instruction,
		   struct run *run)
{
	uint64_t target = instruction->operands[0].value;
	bool is_direct = weir_x86_is_direct(instruction);

	switch (instruction->operation) {
	case WEIR_X86_RETURN:
		add_exit(walk, instruction, WEIR_SITE_RETURN);
		return false;
	case WEIR_X86_BRANCH:
	case WEIR_X86_JUMP:
		if (is_direct)
			follow_jump(walk, instruction);
		else
			follow_indirect_jump(walk, instruction, run);
		return instruction->operation == WEIR_X86_BRANCH;
	case WEIR_X86_CALL:
		walk->has_calls = true;
		if (!is_direct || !part_at(walk, target) || is_entry(walk, target) ||
		    target == instruction->address + instruction->length)
			return true;
		/* Assembly calls over data, to learn its address. */
		walk->flow->is_incomplete = true;
		reach(walk, target);
		return false;
	default:
		return instruction->operation != WEIR_X86_HALT;
	}
}

static bool may_go_on(struct walk *walk, struct run *run, uint64_t address)
{
	if (run->after_call && weir_map_get(&walk->references, address)) {
		walk->flow->is_incomplete |= weir_range_covers(&run->extent, address);
		return false;
	}
	if (weir_range_covers(&run->extent, address))
		return true;
	/* It falls into the next function, unless that is the end of a call that never returns. */
	if (!run->after_call)
		run->extent = weir_code_function_from(walk->code, address);
	return !run->after_call;
}

static void follow_run(struct walk *walk, uint64_t address)
{
	const struct weir_range *part = part_at(walk, address);
	struct weir_map *seen = &walk->flow->instructions;

	if (weir_map_get(seen, address))
		return;
	struct run run = { part ? *part : weir_code_function_from(walk->code, address) };

	while (!weir_map_get(seen, address) && may_go_on(walk, &run, address)) {
		struct weir_x86_instruction next;

		if (seen->count == MOST_INSTRUCTIONS ||
		    !weir_code_decode(walk->code, address, &next)) {
			walk->flow->is_incomplete = true;
			return;
		}
		struct weir_x86_instruction *kept = weir_map_obtain(seen, address, sizeof(next));

		walk->failed |= !kept;
		if (!kept)
			return;
		*kept = next;
		note_references(walk, &next);
		if (!follow(walk, &next, &run))
			return;
		note_sums(&next, &run);
		run.after_call = next.operation == WEIR_X86_CALL ||
				 next.operation == WEIR_X86_TRAP ||
				 (run.after_call && is_padding(&next));
		address += next.length;
	}
}

static void follow_pending(struct walk *walk)
{
	while (walk->pending.size) {
		walk->pending.size -= sizeof(uint64_t);
		follow_run(walk, *(uint64_t *)(void *)(walk->pending.data + walk->pending.size));
	}
}

/*
 * Reads what the flow has not reached as if it were code, and adds the start of each instruction to
 * `starts`. Returns whether there is more than padding.
 */
static bool survey_gaps(struct walk *walk, struct weir_map *starts)
{
	bool has_gaps = false;

	for (size_t index = 0; index < WEIR_BUFFER_COUNT(&walk->parts, struct weir_range);
	     index++) {
		const struct weir_range part =
			WEIR_BUFFER_ITEMS(&walk->parts, struct weir_range)[index];
		struct weir_x86_instruction next;

		for (uint64_t at = part.start; weir_range_covers(&part, at); at += next.length) {
			const struct weir_x86_instruction *known =
				weir_map_get(&walk->flow->instructions, at);

			if (known) {
				next = *known;
			} else if (!weir_code_decode(walk->code, at, &next)) {
				has_gaps = true;
				break;
			}
			add_to_set(walk, starts, at);
			if (known || is_padding(&next))
				continue;
			has_gaps = true;
			if ((next.operation != WEIR_X86_JUMP &&
			     next.operation != WEIR_X86_BRANCH) ||
			    !weir_x86_is_direct(&next))
				continue;
			add_to_set(walk, &walk->flow->targets, next.operands[0].value);
			if (weir_code_frame_at(walk->code, at, NULL) == WEIR_FRAME_IN_PLACE &&
			    weir_code_frame_at(walk->code, next.operands[0].value, NULL) ==
				    WEIR_FRAME_IN_PLACE)
				add_part_at(walk, next.operands[0].value);
		}
	}
	return has_gaps;
}

static bool read_case(struct walk *walk, uint64_t table, size_t index, bool is_relative,
		      uint64_t *target)
{
	size_t size = is_relative ? sizeof(int32_t) : walk->code->decoder.word;
	uint64_t address = table + index * size;

	if (!weir_code_read(walk->code, address, size, target))
		return false;
	if (is_relative) {
		*target = table + (int32_t)*target;
		return !index || !weir_map_get(&walk->references, address);
	}
	/* lld leaves a pointer to the dynamic linker. The search is slow, so it is only for loops.
	 */
	return *target ||
	       (walk->has_indirect_tail_jump && *(bool *)weir_map_get(&walk->references, table) &&
		weir_module_pointer_at(walk->code->module, address, target));
}

/* A table has no known end, so it is read for as long as it leads to instructions. */
static size_t follow_table(struct walk *walk, uint64_t table, bool is_relative,
			   const struct weir_map *starts)
{
	size_t count = 0, labels = 0;
	uint64_t target;

	for (; read_case(walk, table, count, is_relative, &target) && weir_map_get(starts, target);
	     count++) {
		if (is_entry(walk, target))
			continue;
		reach(walk, target);
		labels++;
	}
	/* Without a label it is a table of functions, and a jump through it is a call. */
	walk->has_entry_as_case |= labels && labels < count;
	return labels;
}

static size_t follow_tables(struct walk *walk, const struct weir_map *starts)
{
	size_t cases = 0;

	weir_map_for_each(reference, &walk->references)
		cases += follow_table(walk, reference->key, true, starts)
				 ?: follow_table(walk, reference->key, false, starts);
	return cases;
}

/* The unwinder jumps to the handlers of exceptions. What comes where a frame is taken down is code.
 */
static void follow_epilogues(struct walk *walk)
{
	weir_for_each_item(const struct weir_range, part, &walk->parts) {
		enum weir_frame_state before = WEIR_FRAME_GONE;

		for (uint64_t at = part->start, end = 0; weir_range_covers(part, at); at = end) {
			enum weir_frame_state frame = weir_code_frame_at(walk->code, at, &end);

			if (frame == WEIR_FRAME_UNDESCRIBED || end <= at)
				break;
			if (frame == WEIR_FRAME_GONE && before == WEIR_FRAME_IN_PLACE &&
			    !weir_map_get(&walk->references, at)) {
				walk->has_epilogues = true;
				weir_buffer_append(&walk->pending, &at, sizeof(at));
			}
			before = frame;
		}
	}
}

static bool has_indirect_jump(const struct walk *walk)
{
	return walk->has_switch || walk->has_indirect_tail_jump;
}

static void follow_all(struct walk *walk, uint64_t entry)
{
	struct weir_flow *flow = walk->flow;
	size_t before, cases = 0;
	bool has_gaps;

	follow_run(walk, entry);
	follow_pending(walk);
	do {
		struct weir_map starts = { 0 };

		before = flow->instructions.count;
		has_gaps = survey_gaps(walk, &starts);
		if (has_indirect_jump(walk) && !walk->has_inner_reference)
			cases = follow_tables(walk, &starts);
		if (has_gaps)
			follow_epilogues(walk);
		weir_map_release(&starts, free);
		follow_pending(walk);
	} while (flow->instructions.count != before);
	bool has_unseen_handlers = walk->has_calls && weir_code_frame_at(walk->code, entry, NULL) ==
							      WEIR_FRAME_UNDESCRIBED;

	flow->is_incomplete |= walk->has_switch_without_frame && (has_gaps || !cases);
	flow->is_incomplete |=
		has_gaps && !walk->has_epilogues && (walk->has_switch || has_unseen_handlers);
	flow->has_unknown_targets =
		has_indirect_jump(walk) && (has_gaps || walk->has_inner_reference);
}

static struct weir_argument_source pointer_of(const struct weir_x86_instruction *jump, size_t word)
{
	const struct weir_x86_operand *operand = jump->operands;
	bool has_base = operand->base != WEIR_X86_NONE;

	if (operand->kind == WEIR_X86_REGISTER)
		return (struct weir_argument_source){ weir_x86_saved_index(operand->base),
						      WEIR_ARGUMENT_IN_REGISTER, word };
	/* A fixed address moves with the code. */
	return (struct weir_argument_source){
		.value = operand->value - (has_base ? 0 : jump->address),
		.kind = WEIR_ARGUMENT_IN_MEMORY,
		.size = word,
		.base = has_base ? weir_x86_saved_index(operand->base) : RIP,
		.index = operand->scale ? weir_x86_saved_index(operand->index) : 0,
		.scale = operand->scale,
	};
}

/* A switch or a computed goto may go to the entry. Only its probe can tell when it does. */
static void add_indirect_loops(struct walk *walk, uint64_t entry)
{
	bool may_be_label =
		walk->has_inner_reference || (walk->takes_entry && walk->has_switch_without_frame);

	if (!walk->has_entry_as_case && !may_be_label)
		return;
	weir_map_for_each(slot, &walk->flow->instructions) {
		const struct weir_x86_instruction *jump = slot->value;

		if (jump->operation != WEIR_X86_JUMP || weir_x86_is_direct(jump) ||
		    (jump->is_untracked && !walk->has_entry_as_case) ||
		    weir_code_frame_at(walk->code, jump->address, NULL) == WEIR_FRAME_IN_PLACE)
			continue;
		const struct weir_site site = { .address = jump->address,
						.kind = WEIR_SITE_LOOP_SWITCH,
						.target = entry,
						.pointer = pointer_of(jump,
								      walk->code->decoder.word) };

		weir_buffer_append(&walk->flow->exits, &site, sizeof(site));
	}
}

bool weir_flow_can_probe(const struct weir_flow *flow, uint64_t address)
{
	const struct weir_x86_instruction *own = weir_map_get(&flow->instructions, address);

	for (size_t back = 1; back < WEIR_X86_LONGEST; back++) {
		const struct weir_x86_instruction *other =
			weir_map_get(&flow->instructions, address - back);

		if (other && other->length > back)
			return false;
	}
	return own && own->probing != WEIR_X86_UNPROBEABLE;
}

bool weir_flow_is_leaf(const struct weir_flow *flow)
{
	bool pushes = false, pops = false;

	weir_for_each_item(struct weir_site, exit, &flow->exits) {
		if (exit->kind != WEIR_SITE_RETURN)
			return false;
	}
	weir_map_for_each(slot, &flow->instructions) {
		const struct weir_x86_instruction *each = slot->value;

		if (each->operation == WEIR_X86_CALL || each->operation == WEIR_X86_TRAP)
			return false;
		pushes |= each->operation == WEIR_X86_PUSH;
		pops |= each->operation == WEIR_X86_POP;
		/* A leaf keeps its own variables below the stack or frame pointer. */
		for (size_t index = 0; index < WEIR_COUNT(each->operands); index++) {
			const struct weir_x86_operand *operand = &each->operands[index];

			if (operand->kind == WEIR_X86_MEMORY && (int64_t)operand->value >= 0 &&
			    (operand->base == WEIR_X86_SP || operand->base == WEIR_X86_BP))
				return false;
			if (operand->kind == WEIR_X86_REGISTER && operand->base == WEIR_X86_SP &&
			    each->operands[!index].base != WEIR_X86_BP)
				return false;
		}
	}
	return !flow->is_incomplete && (pushes || !pops);
}

static int compare_sites(const void *left, const void *right)
{
	return WEIR_COMPARE(((const struct weir_site *)left)->address,
			    ((const struct weir_site *)right)->address);
}

struct weir_error *weir_flow_follow(struct weir_code *code, const struct weir_buffer *parts,
				    const struct weir_buffer *entries, struct weir_flow *flow)
{
	WEIR_CLEANUP(walk_release) struct walk walk = { code, entries, flow };
	uint64_t entry = WEIR_BUFFER_ITEMS(parts, struct weir_range)->start;

	weir_buffer_append(&walk.parts, parts->data, parts->size);
	follow_all(&walk, entry);
	/* The walk may have entered data before it met the instruction that reads it. */
	if (walk.has_inner_reference) {
		weir_flow_release(flow);
		follow_all(&walk, entry);
	}
	add_indirect_loops(&walk, entry);
	weir_buffer_sort(&flow->exits, sizeof(struct weir_site), compare_sites);
	return walk.failed || walk.parts.failed || walk.pending.failed || flow->exits.failed
		       ? weir_error_no_memory()
		       : NULL;
}
