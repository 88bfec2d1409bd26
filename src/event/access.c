#include "event/access.h"

#include <limits.h>

#include "symbol/arguments.h"
#include "symbol/types.h"

enum place {
	IN_SLOT,
	IN_MEMORY,    /* at `offset` from the address in the slot */
	IN_REGISTERS, /* at `offset` in a struct result */
};

/* What the expression names so far. */
struct cursor {
	struct weir_access *access;
	const struct weir_vocabulary *vocabulary;
	struct weir_token *token;
	Dwarf_Die type;
	enum place place;
	uint64_t offset;
	uint64_t bit_offset;
	uint64_t bit_size;
	unsigned loads;
};

static bool looking_at(const struct cursor *cursor, const char *punctuation)
{
	return cursor->token->kind == WEIR_TOKEN_PUNCTUATION &&
	       !strcmp(cursor->token->text, punctuation);
}

static struct weir_error *advance(struct cursor *cursor)
{
	return weir_token_read(cursor->token->end, cursor->token);
}

static void emit(struct cursor *cursor, struct weir_instruction instruction)
{
	cursor->access->instructions[cursor->access->count++] = instruction;
}

static void emit_with_constant(struct cursor *cursor, unsigned code, unsigned flags,
			       uint64_t constant)
{
	emit(cursor, (struct weir_instruction){ WEIR_OPERATOR_CONSTANT, 1, .constant = constant });
	emit(cursor, (struct weir_instruction){ code, .flags = flags });
}

/* Makes the instruction that reads `size` bytes at `offset`. */
static struct weir_error *make_read(const struct cursor *cursor, uint64_t offset, unsigned size,
				    unsigned flags, struct weir_instruction *read)
{
	size_t word = offset / sizeof(uint64_t), within = offset % sizeof(uint64_t);

	*read = (struct weir_instruction){ WEIR_OPERATOR_FETCH, 0, size, flags, offset };
	if (cursor->place == IN_MEMORY)
		return NULL;
	if (word >= WEIR_RESULT_WORDS || within + size > sizeof(uint64_t))
		return weir_error_create("this does not lie in one register of the result");
	read->code = WEIR_OPERATOR_LOAD;
	read->offset = weir_access_result_offset(cursor->vocabulary->is_go, word) + within;
	return NULL;
}

static struct weir_error *emit_read(struct cursor *cursor, unsigned size, unsigned flags)
{
	struct weir_instruction read;

	if (cursor->loads++ == WEIR_LONGEST_CHAIN)
		return weir_error_create("a condition can follow %d pointers in a row",
					 WEIR_LONGEST_CHAIN);
	WEIR_TRY(make_read(cursor, cursor->offset, size, flags, &read));
	emit(cursor, read);
	return NULL;
}

static struct weir_error *load(struct cursor *cursor)
{
	const unsigned word_bits = sizeof(uint64_t) * CHAR_BIT;
	struct weir_scalar scalar = weir_dwarf_type_scalar(&cursor->type);
	unsigned flags = scalar.type == WEIR_VALUE_SIGNED  ? WEIR_INSTRUCTION_SIGNED
			 : scalar.type == WEIR_VALUE_FLOAT ? WEIR_INSTRUCTION_FLOAT
							   : 0;
	uint64_t bits = cursor->bit_offset + cursor->bit_size;

	if (cursor->place == IN_SLOT)
		return NULL;
	if (!scalar.size || bits > word_bits || cursor->offset > INT32_MAX)
		return weir_error_create(
			"only a number, a pointer or a text can be tested; name a member");
	WEIR_TRY(emit_read(
		cursor, cursor->bit_size ? (bits + CHAR_BIT - 1) / CHAR_BIT : scalar.size, flags));
	if (cursor->bit_size) {
		emit_with_constant(cursor, WEIR_OPERATOR_SHIFT_LEFT, 0, word_bits - bits);
		emit_with_constant(cursor, WEIR_OPERATOR_SHIFT_RIGHT, flags,
				   word_bits - cursor->bit_size);
	}
	cursor->place = IN_SLOT;
	return NULL;
}

static struct weir_error *dereference(struct cursor *cursor)
{
	if (!weir_dwarf_type_is_pointer(&cursor->type))
		return weir_error_create("this is not a pointer");
	WEIR_TRY(load(cursor));
	cursor->place = IN_MEMORY;
	cursor->offset = 0;
	return weir_dwarf_type_of(&cursor->type, &cursor->type)
		       ? NULL
		       : weir_error_create("this points to void, whose layout is not known");
}

static struct weir_error *select_member(struct cursor *cursor)
{
	struct weir_suggestion suggestion = { cursor->token->text };
	struct weir_dwarf_field field;

	/* A C++ reference is written like the thing itself. */
	if (looking_at(cursor, "->") || dwarf_tag(&cursor->type) == DW_TAG_reference_type)
		WEIR_TRY(dereference(cursor));
	if (!weir_dwarf_type_has_fields(&cursor->type))
		return weir_error_create("this has no members%s",
					 weir_dwarf_type_is_pointer(&cursor->type) ? "; use '->'"
										   : "");
	if (!weir_dwarf_type_complete(cursor->vocabulary->module, &cursor->type))
		return weir_error_create(
			"there is no debug information on the members of this struct");
	WEIR_TRY(advance(cursor));
	if (cursor->token->kind != WEIR_TOKEN_NAME)
		return weir_error_create("expected the name of a member");
	if (!weir_dwarf_type_find_field(&cursor->type, &suggestion, &field))
		return weir_suggestion_error(&suggestion, "there is no member", NULL);
	cursor->type = field.type;
	cursor->offset += field.bit_position / CHAR_BIT;
	cursor->bit_offset = field.bit_position % CHAR_BIT;
	cursor->bit_size = field.bit_size;
	return advance(cursor);
}

static struct weir_error *select_element(struct cursor *cursor)
{
	uint64_t length = 0;
	Dwarf_Word stride;

	if (dwarf_tag(&cursor->type) != DW_TAG_array_type)
		WEIR_TRY(dereference(cursor));
	else if (weir_dwarf_type_dimensions(&cursor->type, &length, 1) != 1 ||
		 !weir_dwarf_type_of(&cursor->type, &cursor->type))
		return weir_error_create("only an array with one dimension can be indexed");
	if (dwarf_aggregate_size(&cursor->type, &stride))
		return weir_error_create("the size of an element is not known");
	WEIR_TRY(advance(cursor));
	if (cursor->token->kind != WEIR_TOKEN_INTEGER ||
	    cursor->token->integer >= (length ?: INT32_MAX))
		return weir_error_create("expected an index below %lu", length ?: INT32_MAX);
	cursor->offset += cursor->token->integer * stride;
	WEIR_TRY(advance(cursor));
	return looking_at(cursor, "]") ? advance(cursor) : weir_error_create("expected ']'");
}

/* A string of Go or Rust is a pointer and a length. */
static struct weir_error *finish_counted_text(struct cursor *cursor)
{
	size_t word = weir_module_pointer_size(cursor->vocabulary->module);

	cursor->access->value = (struct weir_scalar){ WEIR_VALUE_POINTER, word };
	WEIR_TRY(emit_read(cursor, word, 0));
	return make_read(cursor, cursor->offset + word, word, 0, &cursor->access->length);
}

static struct weir_error *finish(struct cursor *cursor)
{
	struct weir_scalar *value = &cursor->access->value;
	uint64_t length;

	if (weir_dwarf_type_is_counted_text(&cursor->type))
		return finish_counted_text(cursor);
	if (!weir_dwarf_type_is_characters(&cursor->type, &length)) {
		*value = weir_dwarf_type_scalar(&cursor->type);
		return load(cursor);
	}
	if (cursor->place == IN_REGISTERS)
		return weir_error_create(
			"these characters are returned in registers; test each, as in [0] == 'a'");
	emit_with_constant(cursor, WEIR_OPERATOR_ADD, 0, cursor->offset);
	*value = (struct weir_scalar){ WEIR_VALUE_POINTER, sizeof(uint64_t),
				       .form = length ? WEIR_FORM_BUFFER : WEIR_FORM_STRING,
				       .length_argument = WEIR_NO_ARGUMENT, .length = length };
	return NULL;
}

size_t weir_access_result_offset(bool is_go, size_t word)
{
	return word ? offsetof(struct weir_facts, registers) +
			       weir_arguments_result_word(is_go, word).value * sizeof(uint64_t)
		    : offsetof(struct weir_facts, result);
}

struct weir_error *weir_access_parse(const struct weir_vocabulary *vocabulary,
				     const struct weir_scalar *argument, bool is_indirect,
				     struct weir_token *token, struct weir_access *access)
{
	static const enum place places[] = { [WEIR_STRUCT_NONE] = IN_SLOT,
					     [WEIR_STRUCT_IN_REGISTERS] = IN_REGISTERS,
					     [WEIR_STRUCT_IN_MEMORY] = IN_MEMORY };
	struct cursor cursor = { access, vocabulary, token, argument->die,
				 places[argument->place] };

	*access = (struct weir_access){ .value = *argument };
	if (!argument->place && !is_indirect && !looking_at(&cursor, "->") &&
	    !looking_at(&cursor, ".") && !looking_at(&cursor, "["))
		return NULL;
	if (!argument->die.addr || !vocabulary->module)
		return weir_error_create(
			"%s needs a live run, and a function with debug information",
			argument->place ? "a struct is tested by its members, which"
					: "following a pointer");
	for (;;) {
		if (looking_at(&cursor, "->") || looking_at(&cursor, "."))
			WEIR_TRY(select_member(&cursor));
		else if (looking_at(&cursor, "["))
			WEIR_TRY(select_element(&cursor));
		else
			break;
	}
	if (is_indirect)
		WEIR_TRY(dereference(&cursor));
	return finish(&cursor);
}
