#include "capture/probes/values.h"

#include "event/access.h"
#include "symbol/arguments.h"
#include "symbol/location.h"

struct planner {
	struct weir_binding *binding;
	struct weir_buffer *steps;
	const struct weir_value_node *roots[WEIR_THE_RESULT + 1];
	/* The way to the pointer that is being planned. Its argument is none for an output. */
	struct weir_needed_memory way;
	uint8_t length; /* the register with that of a counted text */
};

static void add_step(struct planner *planner, struct weir_plan_step step)
{
	weir_buffer_append(planner->steps, &step, sizeof(step));
}

static bool leads_to_memory(const struct weir_value_node *node)
{
	return node->kind >= WEIR_NODE_STRING && node->kind <= WEIR_NODE_POINTER;
}

static bool is_of_result(uint8_t argument)
{
	return argument >= WEIR_THE_RESULT && argument != WEIR_NO_ARGUMENT;
}

static void need(struct weir_binding *binding, struct weir_needed_memory memory)
{
	if (memory.argument != WEIR_NO_ARGUMENT && memory.depth <= WEIR_LONGEST_CHAIN)
		weir_buffer_append(&binding->needed, &memory, sizeof(memory));
}

static void plan_pointer(struct planner *planner, const struct weir_value_node *node,
			 uint8_t address);

/* Those at `offset` in a result that the registers hold. */
static void plan_result_words(struct planner *planner, const struct weir_value_node *node,
			      uint32_t offset)
{
	uint8_t word = WEIR_THE_RESULT + offset / sizeof(uint64_t);

	if (leads_to_memory(node)) {
		planner->way.argument = word;
		planner->way.pointer_size = node->size;
		planner->length = word + 1;
		plan_pointer(planner, node, word);
	}
	for (const struct weir_value_node *member = node + 1;
	     node->kind == WEIR_NODE_STRUCT && member <= node + node->descendants;
	     member += 1 + member->descendants)
		plan_result_words(planner, member, offset + member->offset);
}

static void plan_members(struct planner *planner, const struct weir_value_node *parent,
			 uint8_t address, uint32_t offset)
{
	for (const struct weir_value_node *node = parent + 1; node <= parent + parent->descendants;
	     node += 1 + node->descendants) {
		const struct weir_needed_memory before = planner->way;
		uint8_t spare = WEIR_VALUE_SPARE_REGISTER + before.depth;

		if (node->kind == WEIR_NODE_STRUCT)
			plan_members(planner, node, address, offset + node->offset);
		if (!leads_to_memory(node) || before.depth == WEIR_LONGEST_CHAIN)
			continue;
		add_step(planner, (struct weir_plan_step){ WEIR_PLAN_LOAD, 0, address, spare,
							   node->size, offset + node->offset });
		planner->length = WEIR_VALUE_LENGTH_REGISTER;
		if (node->flags & WEIR_NODE_COUNTED)
			add_step(planner, (struct weir_plan_step){
						  WEIR_PLAN_LOAD, 0, address, planner->length,
						  node->size, offset + node->offset + node->size });
		planner->way.offsets[planner->way.depth++] = offset + node->offset;
		plan_pointer(planner, node, spare);
		planner->way = before;
	}
}

static void plan_buffer(struct planner *planner, const struct weir_value_node *node,
			struct weir_plan_step *copy, struct weir_needed_memory *memory)
{
	uint8_t length = node->length_argument;

	if (node->flags & WEIR_NODE_COUNTED) {
		copy->b = planner->length;
		copy->size = node->size;
		return;
	}
	if (length == WEIR_NO_ARGUMENT) {
		memory->size = copy->limit = WEIR_MIN(node->offset, node->number);
		return;
	}
	copy->b = length;
	copy->size = planner->roots[length]->size;
	if (!(node->flags & WEIR_NODE_INDIRECT)) {
		memory->length_argument = length;
		memory->length_size = copy->size;
		return;
	}
	add_step(planner,
		 (struct weir_plan_step){ WEIR_PLAN_COPY, 0, length, .limit = copy->size });
	copy->b = WEIR_VALUE_SPARE_REGISTER;
	add_step(planner,
		 (struct weir_plan_step){ WEIR_PLAN_LOAD, 0, length, copy->b, copy->size });
}

/* The register `address` has the pointer. */
static void plan_pointer(struct planner *planner, const struct weir_value_node *node,
			 uint8_t address)
{
	struct weir_needed_memory memory = planner->way;
	bool is_string = node->kind == WEIR_NODE_STRING;
	/* One more byte tells whether a string goes on. */
	struct weir_plan_step step = { is_string ? WEIR_PLAN_STRING : WEIR_PLAN_COPY, 0, address,
				       .limit = node->number + is_string };

	memory.size = step.limit;
	memory.is_string = is_string;
	if (node->kind == WEIR_NODE_BUFFER)
		plan_buffer(planner, node, &step, &memory);
	add_step(planner, step);
	need(planner->binding, memory);
	if (node->kind == WEIR_NODE_POINTER)
		plan_members(planner, node, address, 0);
}

/* Returns the first step, or 0 if there is nothing to copy. */
static uint32_t plan_moment(struct planner *planner, bool at_end)
{
	uint32_t first = WEIR_BUFFER_COUNT(planner->steps, struct weir_plan_step);

	for (unsigned index = 0; index <= WEIR_THE_RESULT; index++) {
		const struct weir_value_node *node = planner->roots[index];

		if (!node || node->kind < WEIR_NODE_STRING ||
		    !!(node->flags & WEIR_NODE_OUTPUT) != at_end)
			continue;
		/* What the function has written is resident. */
		planner->way = (struct weir_needed_memory){
			.pointer_size = node->size,
			.argument = at_end && index != WEIR_THE_RESULT ? WEIR_NO_ARGUMENT : index,
			.length_argument = WEIR_NO_ARGUMENT
		};
		if (node->kind == WEIR_NODE_STRUCT || node->flags & WEIR_NODE_COUNTED) {
			add_step(planner, (struct weir_plan_step){
						  WEIR_PLAN_RESULT_WORDS,
						  .size = planner->binding->spec->function.is_go });
			plan_result_words(planner, node, 0);
		} else {
			plan_pointer(planner, node, index);
		}
	}
	if (first == WEIR_BUFFER_COUNT(planner->steps, struct weir_plan_step))
		return 0;
	add_step(planner, (struct weir_plan_step){ WEIR_PLAN_END });
	return first;
}

/* The number of the argument that an instruction loads, if it does. */
static uint8_t argument_of(const struct weir_instruction *load, bool is_go)
{
	for (size_t word = 0; word < WEIR_RESULT_WORDS; word++) {
		if (load->offset == weir_access_result_offset(is_go, word))
			return WEIR_THE_RESULT + word;
	}
	return load->offset < sizeof(((struct weir_facts *)NULL)->args)
		       ? load->offset / sizeof(uint64_t)
		       : WEIR_NO_ARGUMENT;
}

/* Follows what each slot holds. The jumps of a condition never lead into a chain of pointers. */
static void need_for_condition(struct weir_binding *binding, const struct weir_condition *condition)
{
	struct weir_needed_memory ways[WEIR_CONDITION_SLOTS] = { 0 };

	for (uint32_t index = 0, before = 0; index < condition->length;
	     before = index, index = weir_condition_next(condition, index)) {
		const struct weir_instruction *last = &condition->instructions[before];
		const struct weir_instruction *each = &condition->instructions[index];
		struct weir_needed_memory *way = &ways[each->slot];

		if (each->code == WEIR_OPERATOR_LOAD)
			*way = (struct weir_needed_memory){
				.argument = argument_of(each, binding->spec->function.is_go),
				.length_argument = WEIR_NO_ARGUMENT
			};
		if (way->depth > WEIR_LONGEST_CHAIN)
			continue;
		if (each->code == WEIR_OPERATOR_ADD && last->code == WEIR_OPERATOR_CONSTANT)
			way->offsets[way->depth] += last->constant;
		if (each->code == WEIR_OPERATOR_TEXT) {
			way->size = WEIR_FIELDS_SIZE;
			way->is_string = true;
			need(binding, *way);
		} else if (each->code == WEIR_OPERATOR_FETCH) {
			way->offsets[way->depth] = each->offset;
			way->size = each->size;
			need(binding, *way);
			way->pointer_size = WEIR_MAX(way->pointer_size, each->size);
			way->depth++;
		}
	}
}

struct weir_error *weir_values_plan(struct weir_perf_source *source, struct weir_binding *binding,
				    const struct weir_detail *detail)
{
	struct weir_spec *spec = binding->spec;
	struct planner planner = { binding, &source->value_steps };
	const struct weir_module *module = spec->function.module;
	size_t index = WEIR_THE_RESULT;

	need_for_condition(binding,
			   binding->role == WEIR_ROLE_OBJECT ? &spec->choice : &spec->condition);
	if (binding->role != WEIR_ROLE_OUTPUT || source->set->counts_only)
		return binding->needed.failed ? weir_error_no_memory() : NULL;
	weir_value_tree_build(&spec->function.signature, &spec->signature, detail,
			      module ? weir_module_pointer_size(module) : sizeof(uint64_t),
			      &spec->values);
	if (spec->values.nodes.failed || spec->values.names.failed)
		return weir_error_no_memory();
	weir_for_each_item(struct weir_value_node, node, &spec->values.nodes) {
		planner.roots[index] = node;
		index = (index + 1) % WEIR_COUNT(planner.roots);
		node += node->descendants;
	}
	if (!planner.steps->size)
		add_step(&planner, (struct weir_plan_step){ WEIR_PLAN_END });
	binding->start_plan = plan_moment(&planner, false);
	binding->end_plan = weir_spec_traits(spec)->is_call ? plan_moment(&planner, true) : 0;
	source->settings.values |= binding->start_plan || binding->end_plan;
	return binding->needed.failed || planner.steps->failed ? weir_error_no_memory() : NULL;
}

static struct weir_argument_source source_of(const struct weir_site *entry, uint8_t argument,
					     uint32_t stack_growth, bool is_go)
{
	if (is_of_result(argument))
		return weir_arguments_result_word(is_go, argument - WEIR_THE_RESULT);
	if (argument == WEIR_NO_ARGUMENT || !entry)
		return (struct weir_argument_source){ INT32_MAX, WEIR_ARGUMENT_CONSTANT };
	const struct weir_argument_source source = entry->arguments.each[argument];

	if (source.kind != WEIR_ARGUMENT_ON_STACK)
		return source;
	return (struct weir_argument_source){ source.value + stack_growth, WEIR_ARGUMENT_IN_MEMORY,
					      source.size, weir_x86_saved_index(WEIR_X86_SP) };
}

void weir_values_add_prefaults(const struct weir_binding *binding, const struct weir_site *entry,
			       uint32_t stack_growth, struct weir_buffer *prefaults)
{
	bool is_go = binding->spec && binding->spec->function.is_go;

	weir_for_each_item(struct weir_needed_memory, memory, &binding->needed) {
		if (is_of_result(memory->argument) == !!entry)
			continue;
		const struct weir_prefault prefault = {
			*memory, source_of(entry, memory->argument, stack_growth, is_go),
			source_of(entry, memory->length_argument, stack_growth, is_go)
		};

		weir_buffer_append(prefaults, &prefault, sizeof(prefault));
	}
	/* The argument of a static probe may be a global variable that nothing has used yet. */
	for (size_t index = 0; entry && index < WEIR_FUNCTION_ARGUMENTS; index++) {
		const struct weir_prefault prefault = { .pointer = entry->arguments.each[index] };

		if (prefault.pointer.kind == WEIR_ARGUMENT_IN_MEMORY &&
		    prefault.pointer.base != weir_x86_saved_index(WEIR_X86_SP) &&
		    prefault.pointer.base != weir_x86_saved_index(WEIR_X86_BP))
			weir_buffer_append(prefaults, &prefault, sizeof(prefault));
	}
}
