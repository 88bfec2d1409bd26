/* The steps for one value. What syscall/print/value.c peeks, these copy. */
#include <sys/socket.h>

#include "syscall/path_uses.h"
#include "syscall/plan/planner.h"

enum {
	MOST_PLANNED_POINTERS = 1024,
	MOST_PLANNED_FILES = 64,
	SOCKET_FAMILIES =
		1 << AF_UNIX | 1 << AF_INET | 1 << AF_INET6 | 1 << AF_NETLINK | 1 << AF_PACKET,
};

static bool fields_need_steps(const struct weir_planner *planner, const struct weir_field *fields)
{
	for (const struct weir_field *field = fields; field && field->type; field++) {
		if (weir_plan_is_needed(planner, field->type))
			return true;
	}
	return false;
}

bool weir_plan_is_needed_inside(const struct weir_planner *planner, const struct weir_type *type)
{
	switch (type->kind) {
	case WEIR_KIND_STRUCT:
		return fields_need_steps(planner, type->fields);
	case WEIR_KIND_ELEMENTS:
		return weir_plan_is_needed(planner, type->element);
	case WEIR_KIND_CHOICE:
		for (size_t i = 0; i < type->choice->count; i++) {
			if (fields_need_steps(planner, type->choice->cases[i].fields))
				return true;
		}
		return fields_need_steps(planner, type->choice->otherwise);
	default:
		return false;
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
	if (!weir_plan_is_needed(planner, type->element))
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
	bool is_command = planner->detail->answers &&
			  !((type->flags & WEIR_TYPE_SUMMARY) && planner->abbreviated);
	size_t shown = element_limit(planner, type) + 1;

	step.size = WEIR_MAX(planner->detail->string_limit + 1,
			     is_command ? WEIR_COMMAND_WORD_SIZE : 0U);
	plan_pointers(planner, step, WEIR_MAX(shown, is_command ? WEIR_COMMAND_WORDS : 0U));
}

static void plan_pointed_to(struct weir_planner *planner, const struct weir_type *type,
			    const struct weir_plan_source *source)
{
	size_t size;

	switch (type->kind) {
	case WEIR_KIND_POINTER:
		size = weir_type_size(type->element, planner->abi);
		weir_plan_copy(planner, source, source->counted ? 1 : size,
			       source->counted ? size : 1);
		weir_plan_contents(planner, type->element, source, 0);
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

	/* The collector comes after the call, which may write over the struct. */
	if ((type->flags & WEIR_TYPE_COLLECT) && type->kind == WEIR_KIND_POINTER &&
	    planner->verbose)
		plan_pointed_to(planner, type, source);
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
		plan_pointed_to(planner, type, source);
}
