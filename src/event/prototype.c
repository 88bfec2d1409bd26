#include "event/prototype.h"

#include "base/suggest.h"
#include "event/lexer.h"
#include "symbol/library_path.h"

enum {
	LONGEST_QUOTATION = 200,
	A_WORD = 0, /* as a size: that of a pointer */
	LONGEST_BUFFER = 1 << 30,
	VECTOR_ARGUMENTS = 8,
};

static const struct type {
	const char *name;
	enum weir_value_type type;
	uint8_t size;
	enum weir_value_form form;
} types[] = {
	{ "int", WEIR_VALUE_SIGNED, 4 },
	{ "uint", WEIR_VALUE_UNSIGNED, 4 },
	{ "unsigned", WEIR_VALUE_UNSIGNED, 4 },
	{ "long", WEIR_VALUE_SIGNED, A_WORD },
	{ "ulong", WEIR_VALUE_UNSIGNED, A_WORD },
	{ "ssize_t", WEIR_VALUE_SIGNED, A_WORD },
	{ "size_t", WEIR_VALUE_UNSIGNED, A_WORD },
	{ "short", WEIR_VALUE_SIGNED, 2 },
	{ "ushort", WEIR_VALUE_UNSIGNED, 2 },
	{ "char", WEIR_VALUE_SIGNED, 1 },
	{ "uchar", WEIR_VALUE_UNSIGNED, 1 },
	{ "bool", WEIR_VALUE_UNSIGNED, 1 },
	{ "int8_t", WEIR_VALUE_SIGNED, 1 },
	{ "uint8_t", WEIR_VALUE_UNSIGNED, 1 },
	{ "int16_t", WEIR_VALUE_SIGNED, 2 },
	{ "uint16_t", WEIR_VALUE_UNSIGNED, 2 },
	{ "int32_t", WEIR_VALUE_SIGNED, 4 },
	{ "uint32_t", WEIR_VALUE_UNSIGNED, 4 },
	{ "int64_t", WEIR_VALUE_SIGNED, 8 },
	{ "uint64_t", WEIR_VALUE_UNSIGNED, 8 },
	{ "float", WEIR_VALUE_FLOAT, 4 },
	{ "double", WEIR_VALUE_FLOAT, 8 },
	{ "hex", WEIR_VALUE_POINTER, A_WORD },
	{ "ptr", WEIR_VALUE_POINTER, A_WORD },
	{ "str", WEIR_VALUE_POINTER, A_WORD, WEIR_FORM_STRING },
	{ "buf", WEIR_VALUE_POINTER, A_WORD, WEIR_FORM_BUFFER },
};

static const char *const known_lines[] = {
#include "event/known_functions.h"
};

struct parser {
	struct weir_prototype *prototype;
	size_t word;
	struct weir_token token;
	/* A length may name a later argument. By argument, and then the result. */
	const char *lengths[WEIR_THE_RESULT + 1];
};

const char *weir_prototype_start(const char *subject)
{
	const char *end = strstr(subject, "->") ?: subject + strlen(subject);
	const char *arrow = *end ? end : NULL;

	if (strstr(subject, "operator"))
		return NULL;
	while (end != subject && end[-1] == ' ')
		end--;
	/* Go has "main.(*T).Method". One that is never closed is for the parser to point at. */
	const char *open = memrchr(subject, '(', end - subject);
	const char *close = open ? strchr(open, ')') : NULL;

	return open && open != subject && (!close || close >= end - 1) ? open : arrow;
}

static struct weir_error *advance(struct parser *parser)
{
	return weir_token_read(parser->token.end, &parser->token);
}

static bool looking_at(const struct parser *parser, const char *text)
{
	return parser->token.kind != WEIR_TOKEN_STRING && !strcmp(parser->token.text, text);
}

static struct weir_error *expect(struct parser *parser, const char *text)
{
	return looking_at(parser, text) ? advance(parser)
					: weir_error_create("expected '%s'", text);
}

static struct weir_error *parse_length(struct parser *parser, size_t index,
				       struct weir_scalar *scalar)
{
	if (!looking_at(parser, "["))
		return weir_error_create(
			"a buffer needs its length, as in buf[arg2], buf[ret] or buf[16]");
	WEIR_TRY(advance(parser));
	scalar->is_length_indirect = looking_at(parser, "*");
	if (scalar->is_length_indirect)
		WEIR_TRY(advance(parser));
	if (parser->token.kind == WEIR_TOKEN_NAME)
		parser->lengths[index] = parser->token.start;
	else if (parser->token.kind != WEIR_TOKEN_INTEGER || scalar->is_length_indirect ||
		 parser->token.integer > LONGEST_BUFFER)
		return weir_error_create("expected an argument, ret, or a number up to 1G");
	scalar->length = parser->token.integer;
	scalar->length_argument = WEIR_NO_ARGUMENT;
	WEIR_TRY(advance(parser));
	return expect(parser, "]");
}

/* What C writes after a type's first word, as in "unsigned long" and "const char *". */
static struct weir_error *parse_c_suffix(struct parser *parser, bool may_be_text,
					 struct weir_scalar *scalar)
{
	bool is_float_result =
		scalar->type == WEIR_VALUE_FLOAT && scalar == &parser->prototype->signature.result;

	for (const struct type *type = types; type < types + WEIR_COUNT(types); type++) {
		if (scalar->type == WEIR_VALUE_UNSIGNED && type->type == WEIR_VALUE_SIGNED &&
		    looking_at(parser, type->name)) {
			scalar->size = type->size ?: parser->word;
			WEIR_TRY(advance(parser));
			break;
		}
	}
	if (looking_at(parser, "long")) {
		scalar->size = sizeof(uint64_t);
		WEIR_TRY(advance(parser));
	}
	if (looking_at(parser, "int"))
		WEIR_TRY(advance(parser));
	if (looking_at(parser, "double"))
		return weir_error_create(
			"a long double cannot be shown; write '...' from there on");
	for (; looking_at(parser, "*"); may_be_text = false) {
		*scalar = (struct weir_scalar){ WEIR_VALUE_POINTER, parser->word,
						.form = may_be_text ? WEIR_FORM_STRING : 0 };
		WEIR_TRY(advance(parser));
	}
	return scalar->size > parser->word && !is_float_result
		       ? weir_error_create("32-bit code passes that in two words; give each a type")
		       : NULL;
}

static bool is_before_star(const struct parser *parser)
{
	return parser->token.end[strspn(parser->token.end, " ")] == '*';
}

static bool looking_at_nothing(const struct parser *parser)
{
	return looking_at(parser, "void") && !is_before_star(parser);
}

static struct weir_error *parse_type(struct parser *parser, size_t index,
				     struct weir_scalar *scalar)
{
	bool is_output = looking_at(parser, "out");
	const struct type *type = types;

	if (is_output)
		WEIR_TRY(advance(parser));
	bool is_constant = looking_at(parser, "const");

	if (is_constant)
		WEIR_TRY(advance(parser));
	struct weir_suggestion suggestion = { parser->token.text };
	bool may_be_text = looking_at(parser, "char") && (is_constant || index == WEIR_THE_RESULT);

	if (!is_output && looking_at(parser, "void") && is_before_star(parser)) {
		*scalar = (struct weir_scalar){ WEIR_VALUE_POINTER };
		WEIR_TRY(advance(parser));
		return parse_c_suffix(parser, false, scalar);
	}
	for (; type < types + WEIR_COUNT(types) && !looking_at(parser, type->name); type++)
		weir_suggestion_offer(&suggestion, type->name);
	if (type == types + WEIR_COUNT(types))
		return suggestion.best && parser->token.kind == WEIR_TOKEN_NAME
			       ? weir_error_create("there is no type '%s'; did you mean '%s'?",
						   parser->token.text, suggestion.best)
			       : weir_error_create(
					 "expected a type, such as int, long, ptr, str or buf[arg1]");
	if (is_output && !type->form)
		return weir_error_create("only a str or a buf can be read when the call ends");
	*scalar = (struct weir_scalar){ type->type, type->size ?: parser->word, .form = type->form,
					.is_output = is_output };
	WEIR_TRY(advance(parser));
	if (type->form == WEIR_FORM_BUFFER)
		return parse_length(parser, index, scalar);
	return type->form ? NULL : parse_c_suffix(parser, may_be_text, scalar);
}

static struct weir_error *parse_argument(struct parser *parser)
{
	struct weir_signature *signature = &parser->prototype->signature;
	size_t index = signature->count;

	signature->partial = looking_at(parser, "...");
	if (signature->partial || (!index && looking_at_nothing(parser)))
		return advance(parser);
	if (index == WEIR_SIGNATURE_ARGUMENTS)
		return weir_error_create("at most %zu arguments can be shown", index);
	WEIR_TRY(parse_type(parser, index, &signature->arguments[index]));
	signature->count++;
	if (parser->token.kind != WEIR_TOKEN_NAME)
		return NULL;
	if (strlen(parser->token.text) >= WEIR_PROTOTYPE_NAME_SIZE)
		return weir_error_create("a name can have at most %d bytes",
					 WEIR_PROTOTYPE_NAME_SIZE - 1);
	signature->arguments[index].name = memcpy(parser->prototype->names[index],
						  parser->token.text, WEIR_PROTOTYPE_NAME_SIZE);
	return advance(parser);
}

static struct weir_error *parse_arguments(struct parser *parser)
{
	const struct weir_signature *signature = &parser->prototype->signature;

	WEIR_TRY(expect(parser, "("));
	if (!looking_at(parser, ")"))
		WEIR_TRY(parse_argument(parser));
	while (looking_at(parser, ",") && signature->count && !signature->partial) {
		WEIR_TRY(advance(parser));
		WEIR_TRY(parse_argument(parser));
	}
	return looking_at(parser, ")") ? advance(parser) : weir_error_create("expected ',' or ')'");
}

static struct weir_error *find_length(struct parser *parser, size_t index)
{
	struct weir_signature *signature = &parser->prototype->signature;
	struct weir_scalar *buffer = weir_signature_at(signature, index);
	char numbered[sizeof("arg255")];

	WEIR_TRY(weir_token_read(parser->lengths[index], &parser->token));
	if (looking_at(parser, "ret") && !buffer->is_output)
		return weir_error_create(
			"ret is known only when the call ends; write 'out buf[ret]'");
	if (looking_at(parser, "ret"))
		buffer->length_argument = WEIR_THE_RESULT;
	for (uint8_t other = 0; other < signature->count; other++) {
		snprintf(numbered, sizeof(numbered), "arg%u", other);
		if (looking_at(parser, numbered) ||
		    looking_at(parser, signature->arguments[other].name ?: numbered))
			buffer->length_argument = other;
	}
	if (buffer->length_argument == WEIR_NO_ARGUMENT || buffer->length_argument == index)
		return weir_error_create(
			"'%s' is not another of these arguments; the first is arg0",
			parser->token.text);
	if (weir_signature_at(signature, buffer->length_argument)->type == WEIR_VALUE_FLOAT)
		return weir_error_create("a length must be an integer");
	return NULL;
}

static struct weir_error *parse_whole(struct parser *parser)
{
	struct weir_prototype *prototype = parser->prototype;

	WEIR_TRY(advance(parser));
	prototype->has_arguments = !looking_at(parser, "->");
	if (prototype->has_arguments)
		WEIR_TRY(parse_arguments(parser));
	prototype->has_result = looking_at(parser, "->");
	if (prototype->has_result) {
		WEIR_TRY(advance(parser));
		WEIR_TRY(looking_at_nothing(parser) ? advance(parser)
						    : parse_type(parser, WEIR_THE_RESULT,
								 &prototype->signature.result));
	}
	if (prototype->signature.result.type == WEIR_VALUE_FLOAT)
		prototype->signature.result = (struct weir_scalar){ .is_unreadable = true };
	if (parser->token.kind != WEIR_TOKEN_END)
		return weir_error_create("expected %s",
					 prototype->has_result ? "the end" : "'->' or the end");
	for (size_t index = 0; index <= WEIR_THE_RESULT; index++) {
		if (parser->lengths[index])
			WEIR_TRY(find_length(parser, index));
	}
	return NULL;
}

struct weir_error *weir_prototype_parse(const char *text, const char *start, size_t word,
					struct weir_prototype *prototype)
{
	struct parser parser = { prototype, word, { .end = start } };

	*prototype = (struct weir_prototype){ 0 };
	struct weir_error *error = parse_whole(&parser);

	return error ? weir_error_wrap(error, "'%.*s', column %td", LONGEST_QUOTATION, text,
				       parser.token.start - text + 1)
		     : NULL;
}

void weir_prototype_move_floats(struct weir_prototype *prototype)
{
	struct weir_signature *signature = &prototype->signature;
	struct weir_scalar floats[VECTOR_ARGUMENTS];
	uint8_t numbers[WEIR_SIGNATURE_ARGUMENTS], count = 0;

	for (size_t index = 0; index < signature->count; index++) {
		struct weir_scalar own = signature->arguments[index];

		numbers[index] = WEIR_NO_ARGUMENT;
		if (own.type != WEIR_VALUE_FLOAT) {
			numbers[index] = count;
			signature->arguments[count++] = own;
		} else if (signature->float_count == VECTOR_ARGUMENTS) {
			signature->partial = true;
		} else {
			own.is_lost = own.is_unreadable = true;
			own.position = count;
			floats[signature->float_count++] = own;
		}
	}
	for (size_t index = 0; index <= WEIR_THE_RESULT; index++) {
		struct weir_scalar *buffer = weir_signature_at(signature, index);

		if (buffer->form == WEIR_FORM_BUFFER && buffer->length_argument < signature->count)
			buffer->length_argument = numbers[buffer->length_argument];
	}
	signature->count = count;
	memcpy(&signature->arguments[count], floats, signature->float_count * sizeof(*floats));
}

const char *weir_prototype_known(const char *owner, const char *function)
{
	size_t length = strcspn(function, "@");
	bool applies = false;

	for (size_t index = 0; index < WEIR_COUNT(known_lines); index++) {
		const char *line = known_lines[index];

		if (*line == '=')
			applies = weir_library_is_called(owner, line + strlen("= "));
		else if (applies && !strncmp(line, function, length) && line[length] == '(')
			return line + length;
	}
	return NULL;
}

static void apply_scalar(const struct weir_scalar *given, bool keeps_type,
			 struct weir_scalar *scalar)
{
	const struct weir_scalar before = *scalar;

	if (keeps_type && !given->form) {
		scalar->name = before.name ?: given->name;
		return;
	}
	*scalar = *given;
	scalar->is_lost = before.is_lost;
	scalar->is_unreadable |= before.is_lost && before.is_unreadable;
	if (before.name && (keeps_type || !given->name)) {
		scalar->name = before.name;
		scalar->member = before.member;
		scalar->is_length = before.is_length;
	}
}

void weir_prototype_apply(const struct weir_prototype *prototype, bool keeps_types,
			  struct weir_signature *signature)
{
	const struct weir_signature *given = &prototype->signature;
	const struct weir_scalar raw = { WEIR_VALUE_POINTER, sizeof(uint64_t) };

	keeps_types &= signature->known;
	if (keeps_types && signature->count != given->count)
		return;
	if (!signature->known) {
		*signature = (struct weir_signature){ true, .count = WEIR_ARGUMENT_COUNT,
						      .result = raw };
		for (size_t index = 0; index < WEIR_ARGUMENT_COUNT; index++)
			signature->arguments[index] = raw;
		/* The upper half of the register need not be part of a result that is a length. */
		for (size_t index = 0; index < given->count; index++) {
			if (given->arguments[index].length_argument == WEIR_THE_RESULT)
				signature->result =
					(struct weir_scalar){ WEIR_VALUE_SIGNED, sizeof(int) };
		}
	}
	if (prototype->has_result)
		apply_scalar(&given->result, keeps_types, &signature->result);
	if (!prototype->has_arguments)
		return;
	if (!keeps_types) {
		memset(&signature->arguments[signature->count], 0,
		       signature->float_count * sizeof(raw));
		signature->float_count = given->float_count;
		memcpy(&signature->arguments[given->count], &given->arguments[given->count],
		       given->float_count * sizeof(raw));
	}
	signature->count = given->count;
	signature->partial = given->partial;
	for (size_t index = 0; index < given->count; index++)
		apply_scalar(&given->arguments[index], keeps_types, &signature->arguments[index]);
}
