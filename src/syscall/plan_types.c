/* From types to steps. It mirrors decode/value.c and decode/fields.c: what they peek, this copies.
 */
#include <sys/socket.h>

#include "syscall/path_uses.h"
#include "syscall/planner.h"

enum {
	MOST_PLANNED_POINTERS = 1024,
	MOST_PLANNED_FILES = 64,
	SOCKET_FAMILIES =
		1 << AF_UNIX | 1 << AF_INET | 1 << AF_INET6 | 1 << AF_NETLINK | 1 << AF_PACKET,
};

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
static bool needs_steps(const struct weir_planner *planner, const struct weir_type *type);

static bool fields_need_steps(const struct weir_planner *planner, const struct weir_field *fields)
{
	for (const struct weir_field *field = fields; field && field->type; field++) {
		if (needs_steps(planner, field->type))
			return true;
	}
	return false;
}

/* Whether showing a value takes more than the value's own bytes. */
static bool needs_steps(const struct weir_planner *planner, const struct weir_type *type)
{
	if (type->plan || (type->flags & WEIR_TYPE_COLLECT))
		return true;
	switch (type->kind) {
	case WEIR_KIND_FD:
	case WEIR_KIND_DIRFD:
		return planner->detail->fds;
	case WEIR_KIND_PID:
		return planner->detail->processes;
	case WEIR_KIND_STRUCT:
		return fields_need_steps(planner, type->fields);
	case WEIR_KIND_ELEMENTS:
		return needs_steps(planner, type->element);
	case WEIR_KIND_CHOICE:
		for (size_t i = 0; i < type->choice->count; i++) {
			if (fields_need_steps(planner, type->choice->cases[i].fields))
				return true;
		}
		return fields_need_steps(planner, type->choice->otherwise);
	default:
		return weir_type_is_pointer(type);
	}
}

static void plan_descriptor(struct weir_planner *planner, uint8_t fd)
{
	if (planner->detail->fds)
		weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_FILE, .a = fd });
	if (!(planner->detail->fds & WEIR_FD_SOCKET))
		return;
	if (planner->free_temp == WEIR_PLAN_REGISTERS)
		weir_plan_collect(planner);
	else
		weir_plan_add(planner,
			      (struct weir_plan_step){ WEIR_PLAN_SOCKET, 0, fd, planner->free_temp,
						       .limit = SOCKET_FAMILIES });
}

/* For what a value of `type`, which has been copied from `offset` past `base`, refers to. */
static void plan_contents(struct weir_planner *planner, const struct weir_type *type,
			  const struct weir_plan_source *base, size_t offset)
{
	uint8_t free_temp = planner->free_temp;

	if (!needs_steps(planner, type))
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
			plan_contents(planner, type->element, base, offset + i * size);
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

void weir_plan_collect_unless_null(struct weir_planner *planner,
				   const struct weir_plan_source *source)
{
	/* A COPY of more than its limit goes to the collector, and one from NULL does nothing. */
	weir_plan_add(planner,
		      (struct weir_plan_step){ WEIR_PLAN_COPY,
					       WEIR_PLAN_WHOLE | source->count_flags, source->value,
					       source->counted ? source->count : WEIR_PLAN_ONE,
					       .size = 1, .limit = 0 });
}

/* 0 and -1 name no process. */
static void plan_pid(struct weir_planner *planner, uint8_t pid)
{
	if (!planner->detail->processes)
		return;
	size_t named = weir_plan_unless(planner, pid, UINT32_MAX, UINT32_MAX);

	weir_plan_collect_unless_null(planner, &(struct weir_plan_source){ pid });
	weir_plan_end_if(planner, named);
}

static size_t element_limit(const struct weir_planner *planner, const struct weir_type *type)
{
	bool whole = !planner->abbreviated || (type->flags & WEIR_TYPE_WHOLE);

	return whole ? UINT32_MAX : planner->detail->string_limit;
}

static bool is_dumped(const struct weir_planner *planner, const struct weir_type *type, bool out)
{
	const struct weir_detail *detail = planner->detail;

	return (type->flags & WEIR_TYPE_DATA) &&
	       (out ? detail->dump_reads : detail->dump_writes).any;
}

/* Whether the only thing to look up in an element is a descriptor at its start, as in a pollfd. */
static bool starts_with_only_fd(const struct weir_planner *planner, const struct weir_type *type)
{
	if (type->kind != WEIR_KIND_STRUCT)
		return type->kind == WEIR_KIND_FD;
	return type->fields && type->fields->type->kind == WEIR_KIND_FD &&
	       !fields_need_steps(planner, type->fields + 1);
}

static void plan_array(struct weir_planner *planner, const struct weir_type *type,
		       const struct weir_plan_source *source)
{
	size_t size = weir_type_size(type->element, planner->abi);
	size_t limit = element_limit(planner, type);

	/* One more than is shown, since a bad address there is reported. */
	weir_plan_copy(planner, source, size, limit + 1);
	if (!needs_steps(planner, type->element))
		return;
	if (!starts_with_only_fd(planner, type->element) ||
	    (planner->detail->fds & WEIR_FD_SOCKET)) {
		weir_plan_collect_unless_null(planner, source);
		return;
	}
	uint8_t flags = source->count_flags | (limit > MOST_PLANNED_FILES ? WEIR_PLAN_WHOLE : 0);

	weir_plan_add(planner,
		      (struct weir_plan_step){ WEIR_PLAN_FILES, flags, source->value, source->count,
					       size, WEIR_MIN(limit, MOST_PLANNED_FILES) });
}

static void plan_pointers(struct weir_planner *planner, struct weir_plan_step step, size_t wanted)
{
	step.flags |= wanted > MOST_PLANNED_POINTERS ? WEIR_PLAN_WHOLE : 0;
	step.limit = WEIR_MIN(wanted, MOST_PLANNED_POINTERS);
	weir_plan_add(planner, step);
}

void weir_plan_iovecs(struct weir_planner *planner, const struct weir_type *type,
		      const struct weir_plan_source *source, bool up_to_result)
{
	bool dumped = is_dumped(planner, type, source->out);
	struct weir_plan_step step = {
		.op = WEIR_PLAN_IOVECS,
		.flags = source->count_flags | (up_to_result ? WEIR_PLAN_UP_TO_RESULT : 0),
		.a = source->value,
		.b = source->count,
		.size = dumped ? INT32_MAX : planner->detail->string_limit + 1,
	};

	plan_pointers(planner, step, dumped ? UINT32_MAX : element_limit(planner, type) + 1);
}

static void plan_strings(struct weir_planner *planner, const struct weir_type *type,
			 const struct weir_plan_source *source)
{
	struct weir_plan_step step = { WEIR_PLAN_STRINGS, .a = source->value };

	if ((type->flags & WEIR_TYPE_SUMMARY) && planner->abbreviated) {
		plan_pointers(planner, step, UINT32_MAX);
		return;
	}
	bool is_command = planner->detail->answers && !(type->flags & WEIR_TYPE_SUMMARY);
	size_t shown = element_limit(planner, type) + 1;

	step.size = WEIR_MAX(planner->detail->string_limit + 1,
			     is_command ? WEIR_COMMAND_WORD_SIZE : 0U);
	plan_pointers(planner, step, WEIR_MAX(shown, is_command ? WEIR_COMMAND_WORDS : 0U));
}

static void plan_structure(struct weir_planner *planner, const struct weir_type *type,
			   const struct weir_plan_source *source)
{
	size_t size;

	switch (type->kind) {
	case WEIR_KIND_POINTER:
		size = weir_type_size(type->element, planner->abi);
		weir_plan_copy(planner, source, source->counted ? 1 : size,
			       source->counted ? size : 1);
		plan_contents(planner, type->element, source, 0);
		break;
	case WEIR_KIND_LENGTH:
		weir_plan_copy(planner, source, sizeof(int), 1);
		break;
	case WEIR_KIND_ARRAY:
		plan_array(planner, type, source);
		break;
	case WEIR_KIND_IOVECS:
		weir_plan_iovecs(planner, type, source, source->out);
		break;
	case WEIR_KIND_STRINGS:
		plan_strings(planner, type, source);
		break;
	default:
		break;
	}
}

void weir_plan_value(struct weir_planner *planner, const struct weir_type *type,
		     const struct weir_plan_source *source)
{
	size_t bytes = weir_detail_byte_limit(planner->detail, type) + 1;

	if (type->plan)
		type->plan(planner, source);
	else if (type->kind == WEIR_KIND_PID)
		plan_pid(planner, source->value);
	else if (type->flags & WEIR_TYPE_COLLECT)
		weir_plan_collect_unless_null(planner, &(struct weir_plan_source){ source->value });
	else if (type->kind == WEIR_KIND_FD || type->kind == WEIR_KIND_DIRFD)
		plan_descriptor(planner, source->value);
	else if (type->kind == WEIR_KIND_STRING)
		weir_plan_add(planner,
			      (struct weir_plan_step){ WEIR_PLAN_STRING, .a = source->value,
						       .limit = WEIR_MIN(bytes, INT32_MAX) });
	else if (type->kind == WEIR_KIND_BUFFER)
		weir_plan_copy(planner, source, 1,
			       is_dumped(planner, type, source->out) ? UINT32_MAX : bytes);
	else if (planner->verbose)
		plan_structure(planner, type, source);
}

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

static void plan_field(struct weir_planner *planner, const struct scope *scope, size_t index)
{
	const struct weir_field *field = scope->fields[index];
	const struct weir_type *type = field->type;
	bool argument = !scope->parent;
	bool out = argument ? planner->exiting : scope->out;

	if (!needs_steps(planner, type) || !field->name)
		return;
	if (argument && field->direction == (planner->exiting ? WEIR_IN : WEIR_OUT) &&
	    !(field->flags & WEIR_FIELD_NOTED))
		return;
	if (!weir_type_is_scalar(type)) {
		plan_contents(planner, type, &(struct weir_plan_source){ scope->base, .out = out },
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
	if (!result || !planner->exiting || !needs_steps(planner, result))
		return;
	size_t succeeded = weir_plan_if_succeeded(planner);

	weir_plan_value(planner, result,
			&(struct weir_plan_source){ WEIR_PLAN_RESULT, .out = true });
	weir_plan_end_if(planner, succeeded);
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
		size_t match =
			weir_plan_if(planner, selector, choice->mask ?: UINT32_MAX, each->value);

		plan_fields(planner, scope, each->fields, first, next, each->result ?: result);
		if (has_default || planner->used > match + 1) {
			weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_MATCH, .size = 1,
									.skip = last_jump });
			last_jump = planner->used - 1;
		}
		weir_plan_end_if(planner, match);
	}
	plan_fields(planner, scope, choice->otherwise, first, next, result);
	while (last_jump && last_jump < WEIR_PLAN_STEPS) {
		struct weir_plan_step *jump = &planner->plans->steps[last_jump];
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
	plan_fields(planner, &scope, arguments, 0, 0, result);
}
