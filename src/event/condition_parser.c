#include "event/condition_parser.h"

#include <string.h>

#include "event/access.h"
#include "event/glob.h"

enum {
	DEEPEST_NESTING = 32,
	LONGEST_QUOTATION = 200,
	WORD = sizeof(uint64_t),
};

enum operand_type {
	SIGNED,
	UNSIGNED,
	FLOATING, /* a fact */
	FRACTION, /* a literal, which gets its bits from the fact that it is compared with */
	TEXT,	  /* a fact; this and the next have no code until they are compared */
	STRING,
};

struct operand {
	enum operand_type type;
	const char *start;
	struct weir_meaning meaning;
	struct weir_instruction *literal; /* its only instruction, if it is a number as written */
	double number;
	/* It is an argument, or was reached from one, and may point to text. Its code leaves it in
	 * `slot`. */
	bool is_pointer;
	bool is_counted; /* the next slot has the length of that text */
	unsigned slot;
	struct weir_scalar scalar;
};

struct parser {
	const struct weir_vocabulary *vocabulary;
	struct weir_condition *condition;
	struct weir_token token;
	const char *fault; /* where an error lies, if not at the token */
	unsigned nesting;
	bool overflowed;
	struct weir_scalar last_argument; /* whose enumerators can be named */
	struct weir_instruction discarded;
};

struct binary {
	const char *text;
	unsigned precedence;
	enum weir_operator code;
};

static const struct binary binaries[] = {
	{ "||", 1, WEIR_OPERATOR_JUMP_IF_TRUE },
	{ "&&", 2, WEIR_OPERATOR_JUMP_IF_FALSE },
	{ "|", 3, WEIR_OPERATOR_OR },
	{ "^", 4, WEIR_OPERATOR_XOR },
	{ "&", 5, WEIR_OPERATOR_AND },
	{ "==", 6, WEIR_OPERATOR_EQUAL },
	{ "!=", 6, WEIR_OPERATOR_UNEQUAL },
	{ "~", 6, WEIR_OPERATOR_MATCH },
	{ "<", 7, WEIR_OPERATOR_LESS },
	{ "<=", 7, WEIR_OPERATOR_LESS_OR_EQUAL },
	{ ">", 7, WEIR_OPERATOR_GREATER },
	{ ">=", 7, WEIR_OPERATOR_GREATER_OR_EQUAL },
	{ "<<", 8, WEIR_OPERATOR_SHIFT_LEFT },
	{ ">>", 8, WEIR_OPERATOR_SHIFT_RIGHT },
	{ "+", 9, WEIR_OPERATOR_ADD },
	{ "-", 9, WEIR_OPERATOR_SUBTRACT },
	{ "*", 10, WEIR_OPERATOR_MULTIPLY },
	{ "/", 10, WEIR_OPERATOR_DIVIDE },
	{ "%", 10, WEIR_OPERATOR_REMAINDER },
};

static const struct cast {
	const char *name;
	unsigned size;
	bool is_signed;
} casts[] = {
	{ "char)", 1, true },
	{ "unsigned char)", 1, false },
	{ "short)", 2, true },
	{ "unsigned short)", 2, false },
	{ "int)", 4, true },
	{ "unsigned int)", 4, false },
	{ "unsigned)", 4, false },
	{ "long)", 8, true },
	{ "unsigned long)", 8, false },
	{ "size_t)", 8, false },
};

static struct weir_error *parse_expression(struct parser *parser, unsigned slot,
					   struct operand *result);
static struct weir_error *parse_unary(struct parser *parser, unsigned slot, struct operand *result);

static struct weir_error *advance(struct parser *parser)
{
	return weir_token_read(parser->token.end, &parser->token);
}

static bool looking_at(const struct parser *parser, const char *punctuation)
{
	return parser->token.kind == WEIR_TOKEN_PUNCTUATION &&
	       strcmp(parser->token.text, punctuation) == 0;
}

static struct weir_error *expect(struct parser *parser, const char *punctuation)
{
	if (!looking_at(parser, punctuation))
		return weir_error_create("expected '%s'", punctuation);
	return advance(parser);
}

static struct weir_instruction *emit(struct parser *parser, unsigned slot,
				     struct weir_instruction instruction)
{
	struct weir_condition *condition = parser->condition;

	parser->overflowed |= condition->length == WEIR_CONDITION_LENGTH;
	if (parser->overflowed)
		return &parser->discarded;
	instruction.slot = slot;
	condition->instructions[condition->length] = instruction;
	return &condition->instructions[condition->length++];
}

static struct weir_instruction *emit_code(struct parser *parser, unsigned slot, unsigned code)
{
	return emit(parser, slot, (struct weir_instruction){ .code = code });
}

static struct weir_error *need_integer(struct parser *parser, const struct operand *operand)
{
	if (operand->type == SIGNED || operand->type == UNSIGNED)
		return NULL;
	parser->fault = operand->start;
	if (operand->type == TEXT || operand->type == STRING)
		return weir_error_create("only a text, such as comm, and a string can be compared, "
					 "with ==, != or ~");
	return weir_error_create("a floating-point value can only be compared, and a fraction only "
				 "with such a value");
}

/* What follows the name of a function's argument, which has been loaded. */
static struct weir_error *parse_access(struct parser *parser, unsigned slot, bool is_indirect,
				       struct operand *result)
{
	const struct weir_scalar raw = { WEIR_VALUE_POINTER };
	struct weir_access access;

	WEIR_TRY(weir_access_parse(parser->vocabulary, result->meaning.scalar ?: &raw, is_indirect,
				   &parser->token, &access));
	for (size_t index = 0; index < access.count; index++)
		emit(parser, slot + access.instructions[index].slot, access.instructions[index]);
	result->is_counted = access.length.size;
	if (result->is_counted) {
		access.instructions[access.count - 1] = access.length;
		emit(parser, slot + 1, result->meaning.instruction);
		for (size_t index = 0; index < access.count; index++)
			emit(parser, slot + 1, access.instructions[index]);
	}
	parser->last_argument = result->scalar = access.value;
	/* A static probe passes a pointer as a number. */
	result->is_pointer = access.value.type == WEIR_VALUE_POINTER ||
			     (!access.value.die.addr && access.value.size == WORD);
	result->slot = slot;
	if (!access.count)
		return NULL;
	parser->condition->uses |= WEIR_FACTS_MEMORY;
	result->meaning.instruction.size = access.value.size;
	result->type = access.value.type == WEIR_VALUE_FLOAT ? FLOATING
		       : access.value.size == WORD && access.value.type != WEIR_VALUE_SIGNED
			       ? UNSIGNED
			       : SIGNED;
	return NULL;
}

static struct weir_error *parse_name(struct parser *parser, unsigned slot, bool is_indirect,
				     struct operand *result)
{
	struct weir_meaning *meaning = &result->meaning;
	struct weir_instruction *load = &meaning->instruction;

	if (!weir_vocabulary_find_enumerator(&parser->last_argument, parser->token.text, meaning))
		WEIR_TRY(weir_vocabulary_find(parser->vocabulary, parser->token.text, meaning));
	if (is_indirect && !meaning->is_argument)
		return weir_error_create(
			"only an argument or the result of call: or entry: can be followed");
	WEIR_TRY(advance(parser));
	parser->condition->uses |= meaning->group;
	if (meaning->element_count) {
		WEIR_TRY(expect(parser, "["));
		if (parser->token.kind != WEIR_TOKEN_INTEGER ||
		    parser->token.integer >= meaning->element_count)
			return weir_error_create("expected an index below %u",
						 meaning->element_count);
		load->offset += parser->token.integer * load->size;
		WEIR_TRY(advance(parser));
		WEIR_TRY(expect(parser, "]"));
	}
	if (meaning->text_size) {
		result->type = TEXT;
		return NULL;
	}
	if (load->flags & WEIR_INSTRUCTION_FLOAT)
		result->type = FLOATING;
	else if (load->size == WORD && !(load->flags & WEIR_INSTRUCTION_SIGNED))
		result->type = UNSIGNED;
	emit(parser, slot, *load);
	return meaning->is_argument ? parse_access(parser, slot, is_indirect, result) : NULL;
}

static struct weir_error *parse_primary(struct parser *parser, unsigned slot,
					struct operand *result)
{
	const struct weir_token *token = &parser->token;

	*result = (struct operand){ .type = SIGNED, .start = token->start };
	switch (token->kind) {
	case WEIR_TOKEN_NAME:
		return parse_name(parser, slot, false, result);
	case WEIR_TOKEN_STRING:
		result->type = STRING;
		return advance(parser);
	case WEIR_TOKEN_INTEGER:
	case WEIR_TOKEN_FRACTION:
		result->literal = emit_code(parser, slot, WEIR_OPERATOR_CONSTANT);
		result->literal->constant = token->integer;
		result->number = token->kind == WEIR_TOKEN_INTEGER ? (double)token->integer
								   : token->fraction;
		if (token->kind == WEIR_TOKEN_FRACTION)
			result->type = FRACTION;
		else if (token->integer > INT64_MAX)
			result->type = UNSIGNED;
		return advance(parser);
	default:
		if (looking_at(parser, "*") && parser->vocabulary->groups & WEIR_FACTS_MEMORY) {
			WEIR_TRY(advance(parser));
			return parse_name(parser, slot, true, result);
		}
		if (!looking_at(parser, "("))
			return weir_error_create("expected a name, a number or '('");
		WEIR_TRY(advance(parser));
		WEIR_TRY(parse_expression(parser, slot, result));
		return expect(parser, ")");
	}
}

static const struct cast *find_cast(const struct parser *parser)
{
	for (size_t index = 0; looking_at(parser, "(") && index < WEIR_COUNT(casts); index++) {
		if (strncmp(parser->token.end, casts[index].name, strlen(casts[index].name)) == 0)
			return &casts[index];
	}
	return NULL;
}

static struct weir_error *parse_prefixed(struct parser *parser, unsigned slot,
					 struct operand *result)
{
	const struct cast *cast = find_cast(parser);
	struct weir_instruction instruction = { .code = WEIR_OPERATOR_NARROW };

	if (cast) {
		parser->token.end += strlen(cast->name);
		instruction.size = cast->size;
		instruction.flags = cast->is_signed ? WEIR_INSTRUCTION_SIGNED : 0;
	} else if (looking_at(parser, "!")) {
		instruction.code = WEIR_OPERATOR_NOT;
	} else if (looking_at(parser, "~")) {
		instruction.code = WEIR_OPERATOR_COMPLEMENT;
	} else if (looking_at(parser, "-")) {
		instruction.code = WEIR_OPERATOR_NEGATE;
	} else {
		return parse_primary(parser, slot, result);
	}
	WEIR_TRY(advance(parser));
	WEIR_TRY(parse_unary(parser, slot, result));
	if (instruction.code == WEIR_OPERATOR_NEGATE && result->literal) {
		result->literal->constant = -result->literal->constant;
		result->number = -result->number;
		return NULL;
	}
	WEIR_TRY(need_integer(parser, result));
	emit(parser, slot, instruction);
	result->literal = NULL;
	result->is_pointer = false;
	if (cast || instruction.code == WEIR_OPERATOR_NOT)
		result->type = cast && cast->size == WORD && !cast->is_signed ? UNSIGNED : SIGNED;
	return NULL;
}

static struct weir_error *parse_unary(struct parser *parser, unsigned slot, struct operand *result)
{
	/* Comparing text takes the next slot too. */
	if (++parser->nesting > DEEPEST_NESTING || slot + 1 >= WEIR_CONDITION_SLOTS)
		return weir_error_create(
			"the condition is nested too deeply: it can have %d levels, and %d operands that wait for their operator",
			DEEPEST_NESTING - 2, WEIR_CONDITION_SLOTS - 2);
	WEIR_TRY(parse_prefixed(parser, slot, result));
	parser->nesting--;
	return NULL;
}

/* Reads what a pointer leads to, which makes it a text like any other. Does nothing to the rest. */
static void read_text(struct parser *parser, struct operand *operand)
{
	const struct weir_scalar *pointer = &operand->scalar;
	struct weir_instruction length = { WEIR_OPERATOR_CONSTANT, .size = WORD,
					   .constant = pointer->length };
	struct weir_signature *signature = (struct weir_signature *)parser->vocabulary->signature;
	bool is_buffer = pointer->form == WEIR_FORM_BUFFER;

	if (!operand->is_pointer)
		return;
	if (is_buffer && pointer->length_argument != WEIR_NO_ARGUMENT)
		length = (struct weir_instruction){
			WEIR_OPERATOR_LOAD,
			.size = weir_signature_at(signature, pointer->length_argument)->size,
			.offset = pointer->length_argument == WEIR_THE_RESULT
					  ? offsetof(struct weir_facts, result)
					  : pointer->length_argument * WORD
		};
	if (is_buffer)
		emit(parser, operand->slot + 1, length);
	if (pointer->is_length_indirect)
		emit_code(parser, operand->slot + 1, WEIR_OPERATOR_FETCH)->size = length.size;
	emit_code(parser, operand->slot, WEIR_OPERATOR_TEXT)->size = operand->is_counted
									     ? pointer->size
								     : is_buffer ? length.size
										 : 0;
	parser->condition->uses |= WEIR_FACTS_MEMORY | (pointer->is_output ? WEIR_FACTS_RESULT : 0);
	operand->type = TEXT;
	operand->meaning = (struct weir_meaning){
		{ WEIR_OPERATOR_LOAD, .offset = offsetof(struct weir_facts, fields) },
		.text_size = parser->vocabulary->text_size ?: WEIR_FIELDS_SIZE
	};
}

static struct weir_error *match_text(struct parser *parser, unsigned slot,
				     const struct operand *text, const struct operand *string,
				     bool is_literal)
{
	struct weir_instruction match = text->meaning.instruction;
	struct weir_token token;

	WEIR_TRY(weir_token_read(string->start, &token));
	if (!is_literal)
		WEIR_TRY(weir_glob_check(token.text));
	match.slot = slot;
	match.constant = text->meaning.text_size;
	parser->overflowed |= !weir_glob_emit(parser->condition, match, token.text, is_literal);
	return NULL;
}

/* Compares eight bytes at a time, up to and including the string's NUL. */
static struct weir_error *compare_text(struct parser *parser, unsigned slot,
				       const struct operand *text, const struct operand *string)
{
	struct weir_instruction load = text->meaning.instruction;
	uint32_t *distance = &load.offset;
	uint32_t indirect_distance = 0;
	struct weir_token token;

	WEIR_TRY(weir_token_read(string->start, &token));
	size_t size = strlen(token.text) + 1;
	if (size > text->meaning.text_size) {
		parser->fault = string->start;
		return weir_error_create("this can never match: the text has at most %u bytes",
					 text->meaning.text_size - 1);
	}
	if (load.flags & WEIR_INSTRUCTION_INDIRECT)
		distance = &indirect_distance;
	load.flags &= WEIR_INSTRUCTION_INDIRECT;
	for (size_t done = 0; done < size; done += WORD, *distance += WORD) {
		struct weir_instruction *skip =
			done ? emit_code(parser, slot, WEIR_OPERATOR_JUMP_IF_FALSE)
			     : &parser->discarded;

		load.size = WEIR_MIN(size - done, WORD);
		load.constant = indirect_distance;
		emit(parser, slot, load);
		memcpy(&emit_code(parser, slot + 1, WEIR_OPERATOR_CONSTANT)->constant,
		       token.text + done, load.size);
		emit_code(parser, slot, WEIR_OPERATOR_EQUAL);
		skip->offset = parser->condition->length;
	}
	return NULL;
}

/* Gives a number that is compared with a floating-point fact the same form. */
static void match_floating(struct operand *fact, struct operand *other)
{
	unsigned size = fact->meaning.instruction.size;
	float narrow = other->number;
	uint64_t bits = 0;

	if (fact->type != FLOATING || (other->type != FLOATING && !other->literal))
		return;
	if (other->literal) {
		memcpy(&bits, size == sizeof(narrow) ? (void *)&narrow : &other->number, size);
		other->literal->constant = weir_narrow(bits, size, WEIR_INSTRUCTION_FLOAT);
	}
	fact->type = other->type = SIGNED;
}

static struct weir_error *combine(struct parser *parser, unsigned slot, enum weir_operator code,
				  struct operand *left, struct operand *right)
{
	bool compares = code >= WEIR_OPERATOR_EQUAL;

	if (left->type == STRING || right->type == STRING)
		read_text(parser, left->type == STRING ? right : left);
	const struct operand *text = left->type == TEXT ? left : right;
	const struct operand *string = left->type == TEXT ? right : left;

	if (code == WEIR_OPERATOR_MATCH) {
		if (left->type != TEXT || right->type != STRING) {
			parser->fault = left->type != TEXT ? left->start : right->start;
			return weir_error_create(
				"~ takes a text and a glob in quotes, as in path ~ \"*.conf\"");
		}
		left->type = SIGNED;
		return match_text(parser, slot, left, right, false);
	}
	if ((code == WEIR_OPERATOR_EQUAL || code == WEIR_OPERATOR_UNEQUAL) && text->type == TEXT &&
	    string->type == STRING) {
		WEIR_TRY(text->meaning.group == WEIR_FACTS_PATH
				 ? match_text(parser, slot, text, string, true)
				 : compare_text(parser, slot, text, string));
		if (code == WEIR_OPERATOR_UNEQUAL)
			emit_code(parser, slot, WEIR_OPERATOR_NOT);
		left->type = SIGNED;
		return NULL;
	}
	if (compares) {
		match_floating(left, right);
		match_floating(right, left);
	}
	WEIR_TRY(need_integer(parser, left));
	WEIR_TRY(need_integer(parser, right));
	bool shifts = code == WEIR_OPERATOR_SHIFT_LEFT || code == WEIR_OPERATOR_SHIFT_RIGHT;
	bool is_signed = left->type == SIGNED && (shifts || right->type == SIGNED);
	emit_code(parser, slot, code)->flags = is_signed ? WEIR_INSTRUCTION_SIGNED : 0;
	left->type = is_signed || compares ? SIGNED : UNSIGNED;
	return NULL;
}

static const struct binary *find_binary(const struct parser *parser, unsigned above)
{
	for (size_t index = 0; index < WEIR_COUNT(binaries); index++) {
		if (binaries[index].precedence > above && looking_at(parser, binaries[index].text))
			return &binaries[index];
	}
	return NULL;
}

static struct weir_error *parse_binary(struct parser *parser, unsigned slot, unsigned above,
				       struct operand *result)
{
	struct operand right;

	WEIR_TRY(parse_unary(parser, slot, result));
	for (const struct binary *binary; (binary = find_binary(parser, above));) {
		WEIR_TRY(advance(parser));
		if (binary->code >= WEIR_OPERATOR_MATCH) {
			WEIR_TRY(parse_binary(parser, slot + 1, binary->precedence, &right));
			WEIR_TRY(combine(parser, slot, binary->code, result, &right));
		} else {
			WEIR_TRY(need_integer(parser, result));
			struct weir_instruction *skip = emit_code(parser, slot, binary->code);
			WEIR_TRY(parse_binary(parser, slot, binary->precedence, &right));
			WEIR_TRY(need_integer(parser, &right));
			skip->offset = parser->condition->length;
			emit_code(parser, slot, WEIR_OPERATOR_TRUTH);
			result->type = SIGNED;
		}
		result->literal = NULL;
		result->is_pointer = false;
	}
	return NULL;
}

static struct weir_error *parse_integer(struct parser *parser, unsigned slot,
					struct operand *result)
{
	parser->nesting++;
	WEIR_TRY(parse_expression(parser, slot, result));
	parser->nesting--;
	return need_integer(parser, result);
}

static struct weir_error *parse_expression(struct parser *parser, unsigned slot,
					   struct operand *result)
{
	struct operand otherwise;

	WEIR_TRY(parse_binary(parser, slot, 0, result));
	if (!looking_at(parser, "?"))
		return NULL;
	WEIR_TRY(need_integer(parser, result));
	WEIR_TRY(advance(parser));
	struct weir_instruction *to_otherwise =
		emit_code(parser, slot, WEIR_OPERATOR_JUMP_IF_FALSE);
	WEIR_TRY(parse_integer(parser, slot, result));
	struct weir_instruction *to_end = emit_code(parser, slot, WEIR_OPERATOR_JUMP);
	to_otherwise->offset = parser->condition->length;
	WEIR_TRY(expect(parser, ":"));
	WEIR_TRY(parse_integer(parser, slot, &otherwise));
	to_end->offset = parser->condition->length;
	result->is_pointer = false;
	result->literal = NULL;
	if (otherwise.type == UNSIGNED)
		result->type = UNSIGNED;
	return NULL;
}

static struct weir_error *parse_whole(struct parser *parser)
{
	struct operand result;

	WEIR_TRY(advance(parser));
	WEIR_TRY(parse_integer(parser, 0, &result));
	if (parser->token.kind != WEIR_TOKEN_END)
		return weir_error_create("expected an operator or the end of the condition");
	return parser->overflowed
		       ? weir_error_create(
				 "the condition is too long: it can take %d steps, and a comparison takes about 5",
				 WEIR_CONDITION_LENGTH)
		       : NULL;
}

struct weir_error *weir_condition_parse(const char *text, size_t start,
					const struct weir_vocabulary *vocabulary,
					struct weir_condition *condition)
{
	struct parser parser = { vocabulary, condition, { .end = text + start } };

	*condition = (struct weir_condition){ 0 };
	struct weir_error *error = parse_whole(&parser);
	if (!error)
		return NULL;
	return weir_error_wrap(error, "'%.*s', column %td", LONGEST_QUOTATION, text,
			       (parser.fault ?: parser.token.start) - text + 1);
}
