#include "event/vocabulary.h"

#include <errno.h>
#include <event-parse.h>
#include <string.h>
#include <sys/user.h>

#include "base/buffer.h"
#include "base/suggest.h"
#include "event/kinds.h"
#include "record/event.h"
#include "symbol/types.h"
#include "syscall/signals.h"

enum {
	LAST_NAMED_ERRNO = 255,
	WORD = sizeof(uint64_t),
};

struct fact {
	const char *name;
	unsigned offset;
	unsigned group;
	unsigned size;
};

#define FACT(name, member, group)                                                   \
	{                                                                           \
		name, offsetof(struct weir_facts, member), WEIR_FACTS_##group, WORD \
	}
#define REGISTER(name, member, size)                                       \
	{                                                                  \
		"$" name,                                                  \
			offsetof(struct weir_facts, registers) +           \
				offsetof(struct user_regs_struct, member), \
			WEIR_FACTS_REGISTERS, size                         \
	}
#define WIDE_AND_NARROW(name) REGISTER("r" #name, r##name, WORD), REGISTER("e" #name, r##name, 4)
#define NUMBERED(number) REGISTER("r" #number, r##number, WORD)

/* The arguments come first. */
static const struct fact facts[] = {
	FACT("arg0", args[0], ARGUMENTS),
	FACT("arg1", args[1], ARGUMENTS),
	FACT("arg2", args[2], ARGUMENTS),
	FACT("arg3", args[3], ARGUMENTS),
	FACT("arg4", args[4], ARGUMENTS),
	FACT("arg5", args[5], ARGUMENTS),
	FACT("arg6", args[6], ARGUMENTS),
	FACT("arg7", args[7], ARGUMENTS),
	FACT("arg8", args[8], ARGUMENTS),
	FACT("arg9", args[9], ARGUMENTS),
	FACT("arg10", args[10], ARGUMENTS),
	FACT("arg11", args[11], ARGUMENTS),
	FACT("ret", result, RESULT),
	FACT("duration", duration, DURATION),
	FACT("errno", error_number, ERRNO),
	FACT("value", value, VALUE),
	FACT("old", old, VALUE),
	FACT("pid", pid, THREAD),
	FACT("tid", tid, THREAD),
	FACT("cpu", cpu, THREAD),
	FACT("comm", comm, THREAD),
	FACT("uid", uid, UID),
	{ "path", 0, WEIR_FACTS_PATH },
	WIDE_AND_NARROW(ax),
	WIDE_AND_NARROW(bx),
	WIDE_AND_NARROW(cx),
	WIDE_AND_NARROW(dx),
	WIDE_AND_NARROW(si),
	WIDE_AND_NARROW(di),
	WIDE_AND_NARROW(bp),
	WIDE_AND_NARROW(sp),
	NUMBERED(8),
	NUMBERED(9),
	NUMBERED(10),
	NUMBERED(11),
	NUMBERED(12),
	NUMBERED(13),
	NUMBERED(14),
	NUMBERED(15),
	REGISTER("rip", rip, WORD),
	REGISTER("pc", rip, WORD),
	REGISTER("sp", rsp, WORD),
	REGISTER("eflags", eflags, WORD),
};

unsigned weir_vocabulary_groups(unsigned kind)
{
	return weir_kind_traits(kind)->facts | WEIR_FACTS_THREAD | WEIR_FACTS_UID |
	       WEIR_FACTS_REGISTERS;
}

static bool find_constant(const char *name, uint64_t *value, struct weir_suggestion *suggestion)
{
	static const struct {
		const char *name;
		uint64_t value;
	} constants[] = {
		{ "NULL", 0 },		{ "false", 0 },
		{ "true", 1 },		{ "EWOULDBLOCK", EWOULDBLOCK },
		{ "ENOTSUP", ENOTSUP },
	};

	for (size_t index = 0; index < WEIR_COUNT(constants); index++) {
		*value = constants[index].value;
		if (strcmp(name, constants[index].name) == 0)
			return true;
	}
	for (*value = 1; *value <= LAST_NAMED_ERRNO; ++*value) {
		const char *known = strerrorname_np(*value);

		if (known && strcmp(name, known) == 0)
			return true;
		if (known && name[0] == 'E')
			weir_suggestion_offer(suggestion, known);
	}
	*value = strncmp(name, "SIG", strlen("SIG")) == 0 ? weir_signal_by_name(name) : 0;
	return *value != 0;
}

/* What the debug information says of an argument or the result, or NULL. */
static const struct weir_scalar *scalar_of(const struct weir_vocabulary *vocabulary,
					   const struct fact *fact)
{
	const struct weir_signature *signature = vocabulary->signature;
	size_t index = fact - facts;

	if (!signature || !signature->known)
		return NULL;
	if (fact->group == WEIR_FACTS_RESULT)
		return &signature->result;
	return index < weir_signature_length(signature) ? &signature->arguments[index] : NULL;
}

static bool has_fact(const struct weir_vocabulary *vocabulary, const struct fact *fact)
{
	return vocabulary->groups & fact->group &&
	       (fact->group != WEIR_FACTS_ARGUMENTS || fact - facts < WEIR_ARGUMENT_COUNT ||
		scalar_of(vocabulary, fact));
}

/*
 * Whether each scope of "shop::Colour::" is the enum, or further out than the one after it. C++
 * lets some be left out, such as a plain enum's own name and an inline namespace.
 */
static bool is_in_scopes(Dwarf_Die *enumeration, const char *start, const char *end)
{
	WEIR_AUTO_FREE Dwarf_Die *scopes = NULL;
	int count = start == end ? 0 : dwarf_getscopes_die(enumeration, &scopes);

	for (int index = 0; index < count && end != start; index++) {
		const char *stop = end - strlen("::"), *colon = memrchr(start, ':', stop - start);
		const char *wanted = colon ? colon + 1 : start;

		if (weir_die_is_named(&scopes[index], wanted, stop - wanted))
			end = wanted;
	}
	return end == start;
}

bool weir_vocabulary_find_enumerator(const struct weir_scalar *type, const char *name,
				     struct weir_meaning *meaning)
{
	Dwarf_Die enumeration = type->die;
	const char *colon = strrchr(name, ':'), *bare = colon ? colon + 1 : name;

	if (!enumeration.addr || dwarf_tag(&enumeration) != DW_TAG_enumeration_type)
		return false;
	weir_for_each_child(each, &enumeration) {
		if (strcmp(dwarf_diename(each) ?: "", bare) != 0 ||
		    !is_in_scopes(&enumeration, name, bare))
			continue;
		*meaning = (struct weir_meaning){
			{ WEIR_OPERATOR_CONSTANT, .flags = WEIR_INSTRUCTION_SIGNED,
			  .constant = weir_narrow(
				  weir_dwarf_enumerator_value(each), type->size,
				  type->type == WEIR_VALUE_SIGNED ? WEIR_INSTRUCTION_SIGNED : 0) }
		};
		return true;
	}
	return false;
}

static void mean_fact(const struct weir_vocabulary *vocabulary, const struct fact *fact,
		      struct weir_meaning *meaning)
{
	struct weir_instruction *load = &meaning->instruction;
	const struct weir_scalar *scalar = scalar_of(vocabulary, fact);

	meaning->group = fact->group;
	meaning->is_argument =
		fact->group & (WEIR_FACTS_ARGUMENTS | WEIR_FACTS_RESULT) &&
		(vocabulary->groups & WEIR_FACTS_MEMORY || (scalar && scalar->place));
	meaning->scalar = scalar;
	load->offset = fact->offset;
	load->size = fact->size;
	load->flags = WEIR_INSTRUCTION_SIGNED;
	if (fact->offset == offsetof(struct weir_facts, comm))
		meaning->text_size = WEIR_COMM_SIZE;
	if (fact->group == WEIR_FACTS_PATH) {
		meaning->text_size = WEIR_TEXT_SIZE;
		load->flags = WEIR_INSTRUCTION_PATH;
	}
	if (scalar && scalar->size && scalar->type == WEIR_VALUE_FLOAT) {
		load->size = scalar->size;
		load->flags = WEIR_INSTRUCTION_FLOAT;
	} else if (scalar && scalar->size) {
		load->size = WEIR_MIN(scalar->size, WORD);
		/* A register whose type is not known counts as signed. */
		load->flags = scalar->type == WEIR_VALUE_SIGNED ||
					      (scalar->type == WEIR_VALUE_POINTER &&
					       !scalar->die.addr && scalar->size == WORD)
				      ? WEIR_INSTRUCTION_SIGNED
				      : 0;
	}
	if (fact->group != WEIR_FACTS_VALUE)
		return;
	load->size = vocabulary->value_size ?: WORD;
	if (vocabulary->value_flags & WEIR_EVENT_FLOAT)
		load->flags = WEIR_INSTRUCTION_FLOAT;
	else if (!(vocabulary->value_flags & WEIR_EVENT_SIGNED))
		load->flags = 0;
}

static struct weir_error *mean_field(const struct tep_format_field *field,
				     struct weir_meaning *meaning)
{
	struct weir_instruction *load = &meaning->instruction;
	bool dynamic = field->flags & TEP_FIELD_IS_DYNAMIC;
	bool text = field->flags & TEP_FIELD_IS_STRING;
	bool array = field->flags & TEP_FIELD_IS_ARRAY;
	unsigned size = array ? field->elementsize : (unsigned)field->size;

	if (field->offset < 0 || field->size < 0 ||
	    field->offset > WEIR_FIELDS_SIZE - field->size ||
	    (field->flags & TEP_FIELD_IS_RELATIVE) || (!text && (dynamic || !size || size > WORD)))
		return weir_error_create("the field '%s' is of a type that cannot be tested",
					 field->name);
	meaning->group = WEIR_FACTS_FIELDS;
	load->offset = offsetof(struct weir_facts, fields) + field->offset;
	load->size = size;
	if (text) {
		meaning->text_size = dynamic ? WEIR_FIELDS_SIZE : field->size;
		load->flags = dynamic ? WEIR_INSTRUCTION_INDIRECT : 0;
	} else {
		meaning->element_count = array ? field->size / size : 0;
		load->flags = field->flags & TEP_FIELD_IS_SIGNED ? WEIR_INSTRUCTION_SIGNED : 0;
	}
	return NULL;
}

static void list_names(const struct weir_vocabulary *vocabulary, struct weir_buffer *names)
{
	const struct tep_event *tracepoint = vocabulary->tracepoint;

	for (const struct tep_format_field *field = tracepoint ? tracepoint->format.fields : NULL;
	     field; field = field->next)
		weir_buffer_printf(names, "%s, ", field->name);
	for (const struct fact *fact = facts; fact < facts + WEIR_COUNT(facts); fact++) {
		const struct weir_scalar *scalar = scalar_of(vocabulary, fact);
		char declared[WEIR_SCALAR_NAME_SIZE];

		if (!has_fact(vocabulary, fact) || fact->group == WEIR_FACTS_REGISTERS)
			continue;
		weir_scalar_name(scalar ?: &(struct weir_scalar){ 0 }, declared);
		weir_buffer_printf(names, "%s, ", *declared ? declared : fact->name);
	}
	if (names->size)
		names->data[names->size -= strlen(", ")] = '\0';
}

static struct weir_error *unknown_name(const struct weir_vocabulary *vocabulary,
				       const struct weir_suggestion *suggestion)
{
	WEIR_AUTO_BUFFER struct weir_buffer names = { 0 };

	if (suggestion->best)
		return weir_error_create("%s has no '%s'; did you mean '%s'?", vocabulary->event,
					 suggestion->wanted, suggestion->best);
	list_names(vocabulary, &names);
	return weir_error_create("%s has no '%s'; it has %s", vocabulary->event, suggestion->wanted,
				 names.data ?: "nothing to test");
}

struct weir_error *weir_vocabulary_find(const struct weir_vocabulary *vocabulary, const char *name,
					struct weir_meaning *meaning)
{
	struct weir_suggestion suggestion = { name };
	const struct tep_event *tracepoint = vocabulary->tracepoint;
	uint64_t constant;

	*meaning = (struct weir_meaning){ .instruction.code = WEIR_OPERATOR_LOAD };
	for (const struct tep_format_field *field = tracepoint ? tracepoint->format.fields : NULL;
	     field; field = field->next) {
		if (strcmp(name, field->name) == 0)
			return mean_field(field, meaning);
		weir_suggestion_offer(&suggestion, field->name);
	}
	for (const struct fact *fact = facts; fact < facts + WEIR_COUNT(facts); fact++) {
		const struct weir_scalar *scalar = scalar_of(vocabulary, fact);
		char declared[WEIR_SCALAR_NAME_SIZE];

		if (!has_fact(vocabulary, fact))
			continue;
		weir_scalar_name(scalar ?: &(struct weir_scalar){ 0 }, declared);
		if (scalar && scalar->name && scalar->member && !strcmp(name, scalar->name))
			return weir_error_create("'%s' is passed in parts; name one, such as '%s'",
						 name, declared);
		if (scalar && scalar->name && !scalar->member)
			weir_suggestion_offer(&suggestion, scalar->name);
		if (strcmp(name, fact->name) == 0 || strcmp(name, declared) == 0) {
			if (scalar && scalar->is_unreadable)
				return weir_error_create(
					"'%s' is in a vector register, or in another place that a probe cannot read",
					name);
			if (scalar && scalar->is_lost)
				return weir_error_create(
					"the compiler has optimized '%s' away; build with -O0, or probe a function that calls this one",
					name);
			mean_fact(vocabulary, fact, meaning);
			return NULL;
		}
		weir_suggestion_offer(&suggestion, fact->name);
	}
	if (find_constant(name, &constant, &suggestion)) {
		meaning->instruction = (struct weir_instruction){ .code = WEIR_OPERATOR_CONSTANT,
								  .flags = WEIR_INSTRUCTION_SIGNED,
								  .constant = constant };
		return NULL;
	}
	return unknown_name(vocabulary, &suggestion);
}
