/* The steps for arguments and members. What syscall/print/fields.c peeks, these copy. */
#include "syscall/plan/planner.h"

/* The arguments of a call, or the members of the struct whose address is in `base`. */
struct scope {
	const struct weir_type *parent; /* NULL for arguments */
	uint8_t base;
	size_t base_offset;
	bool out;
	const struct weir_field *fields[WEIR_MAX_FIELDS];
	uint16_t places[WEIR_MAX_FIELDS];
};

static void plan_fields(struct weir_planner *planner, struct scope *scope,
			const struct weir_field *fields, size_t first, size_t next,
			const struct weir_type *result);

static uint8_t field_register(struct weir_planner *planner, const struct scope *scope, size_t index)
{
	if (!scope->parent)
		return WEIR_PLAN_ARG0 + scope->places[index];
	return weir_plan_load(planner, scope->base, scope->base_offset + scope->places[index],
			      scope->fields[index]->type->size[planner->abi]);
}

static struct weir_plan_source field_source(struct weir_planner *planner, const struct scope *scope,
					    size_t index, bool out)
{
	unsigned int from = scope->fields[index]->source;
	size_t sibling = from & WEIR_SOURCE_INDEX;
	struct weir_plan_source source = { field_register(planner, scope, index), .counted = from,
					   .out = out };

	if ((from & WEIR_SOURCE_RESULT) && planner->exiting) {
		source.count = WEIR_PLAN_RESULT;
	} else if (from & WEIR_SOURCE_LENGTH) {
		source.count = weir_plan_load(planner, field_register(planner, scope, sibling), 0,
					      sizeof(int));
		source.count_flags = WEIR_PLAN_INT_COUNT;
	} else if (from & WEIR_SOURCE_FIELD) {
		source.count = field_register(planner, scope, sibling);
		if (scope->fields[sibling]->type->size[planner->abi] <= sizeof(int))
			source.count_flags = WEIR_PLAN_INT_COUNT;
	}
	return source;
}

static inline bool needs_steps(const struct weir_planner *planner, const struct scope *scope,
			       const struct weir_field *field)
{
	if (!scope->parent && field->direction == (planner->exiting ? WEIR_IN : WEIR_OUT) &&
	    !(field->flags & WEIR_FIELD_NOTED))
		return false;
	return field->name && weir_plan_is_needed(planner, field->type);
}

static void plan_field(struct weir_planner *planner, const struct scope *scope, size_t index)
{
	const struct weir_field *field = scope->fields[index];
	const struct weir_type *type = field->type;
	bool argument = !scope->parent;
	bool out = argument ? planner->exiting : scope->out;

	if (!weir_type_is_scalar(type)) {
		weir_plan_contents(planner, type,
				   &(struct weir_plan_source){ scope->base, .out = out },
				   scope->base_offset + scope->places[index]);
		return;
	}
	/* A count that is the result is negative after a failure, which is test enough. */
	bool on_success = argument && out && !weir_field_survives_failure(field) &&
			  !(field->source & WEIR_SOURCE_RESULT);
	size_t succeeded = on_success ? weir_plan_if_succeeded(planner) : 0;
	size_t present = 0;

	if (field->if_bits)
		present = weir_plan_unless(planner, field_register(planner, scope, field->if_field),
					   field->if_bits, 0);
	struct weir_plan_source source = field_source(planner, scope, index, out);

	weir_plan_value(planner, type, &source);
	if (field->if_bits)
		weir_plan_end_if(planner, present);
	if (on_success)
		weir_plan_end_if(planner, succeeded);
}

static void plan_result(struct weir_planner *planner, const struct weir_type *result)
{
	if (!result || !planner->exiting || !weir_plan_is_needed(planner, result))
		return;
	size_t succeeded = weir_plan_if_succeeded(planner);

	weir_plan_value(planner, result,
			&(struct weir_plan_source){ WEIR_PLAN_RESULT, .out = true });
	weir_plan_end_if(planner, succeeded);
}

/* Most cases have nothing to copy in one of the two phases, and this is quicker than planning. */
static inline bool has_no_steps(const struct weir_planner *planner, const struct scope *scope,
				const struct weir_field *field, const struct weir_type *result)
{
	for (; field && field->type; field++) {
		if (field->type->kind == WEIR_KIND_CHOICE || needs_steps(planner, scope, field))
			return false;
	}
	return !result || !planner->exiting || !weir_plan_is_needed(planner, result);
}

/* Each case ends in a jump past the others. Until the end is known, the jumps form a list. */
static void plan_choice(struct weir_planner *planner, struct scope *scope,
			const struct weir_field *field, size_t first, size_t next,
			const struct weir_type *result)
{
	const struct weir_choice *choice = field->type->choice;
	uint8_t selector = field_register(planner, scope, field->source & WEIR_SOURCE_INDEX);
	size_t start = planner->used;
	size_t last_jump = 0;

	plan_fields(planner, scope, choice->otherwise, first, next, result);
	bool has_default = planner->used > start;

	planner->used = start;
	for (const struct weir_case *each = choice->cases; each < choice->cases + choice->count;
	     each++) {
		if (!weir_abis_include(each->abis, planner->abi))
			continue;
		bool is_empty = has_no_steps(planner, scope, each->fields, each->result ?: result);

		if (is_empty && !has_default)
			continue;
		size_t match =
			weir_plan_if(planner, selector, choice->mask ?: UINT32_MAX, each->value);

		if (!is_empty)
			plan_fields(planner, scope, each->fields, first, next,
				    each->result ?: result);
		if (has_default || planner->used > match + 1) {
			weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_MATCH, .size = 1,
									.skip = last_jump });
			last_jump = planner->used - 1;
		}
		weir_plan_end_if(planner, match);
	}
	plan_fields(planner, scope, choice->otherwise, first, next, result);
	while (last_jump && last_jump < WEIR_MOST_PLAN_STEPS) {
		struct weir_plan_step *jump = &planner->steps[last_jump];
		size_t previous = jump->skip;

		jump->skip = planner->used - last_jump - 1;
		last_jump = previous;
	}
}

/* `first` is the index that the first of `fields` has in the scope, and `next` its place. */
static void plan_fields(struct weir_planner *planner, struct scope *scope,
			const struct weir_field *fields, size_t first, size_t next,
			const struct weir_type *result)
{
	enum weir_abi abi = planner->abi;
	uint8_t free_temp = planner->free_temp;
	const struct weir_field *field = fields;
	size_t end = first;

	for (;
	     field && field->type && field->type->kind != WEIR_KIND_CHOICE && end < WEIR_MAX_FIELDS;
	     field++, end++) {
		scope->fields[end] = field;
		if (scope->parent) {
			scope->places[end] = weir_member_offset(scope->parent, field, abi, next);
			next = scope->places[end] + weir_type_size(field->type, abi);
		} else {
			scope->places[end] = weir_argument_register(field, abi, &next);
		}
	}
	for (size_t index = first; index < end; index++) {
		if (needs_steps(planner, scope, scope->fields[index]))
			plan_field(planner, scope, index);
		planner->free_temp = free_temp;
	}
	if (field && field->type && field->type->kind == WEIR_KIND_CHOICE)
		plan_choice(planner, scope, field, end, next, result);
	else
		plan_result(planner, result);
	planner->free_temp = free_temp;
}

void weir_plan_arguments(struct weir_planner *planner, const struct weir_field *arguments,
			 const struct weir_type *result)
{
	struct scope scope;

	scope.parent = NULL;
	if (!has_no_steps(planner, &scope, arguments, result))
		plan_fields(planner, &scope, arguments, 0, 0, result);
}

void weir_plan_contents(struct weir_planner *planner, const struct weir_type *type,
			const struct weir_plan_source *base, size_t offset)
{
	uint8_t free_temp = planner->free_temp;

	if (!weir_plan_is_needed(planner, type))
		return;
	if (type->kind == WEIR_KIND_STRUCT && type->fields) {
		struct scope scope;

		scope.parent = type;
		scope.base = base->value;
		scope.base_offset = offset;
		scope.out = base->out;
		plan_fields(planner, &scope, type->fields, 0, 0, NULL);
	} else if (type->kind == WEIR_KIND_ELEMENTS) {
		size_t size = weir_type_size(type->element, planner->abi);

		for (size_t i = 0; i < type->count; i++)
			weir_plan_contents(planner, type->element, base, offset + i * size);
	} else if (weir_type_is_scalar(type)) {
		uint8_t value =
			weir_plan_load(planner, base->value, offset, type->size[planner->abi]);

		weir_plan_value(planner, type,
				&(struct weir_plan_source){ value, .out = base->out });
	} else {
		weir_plan_collect(planner);
	}
	planner->free_temp = free_temp;
}
