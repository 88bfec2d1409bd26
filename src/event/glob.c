#include "event/glob.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>

static void add_set(struct weir_buffer *codes, const uint8_t *bits)
{
	weir_buffer_append_char(codes, WEIR_GLOB_SET);
	weir_buffer_append(codes, bits, WEIR_GLOB_SET_SIZE);
}

static void add_literal(struct weir_buffer *codes, uint8_t byte)
{
	uint8_t bits[WEIR_GLOB_SET_SIZE] = { 1U << byte % CHAR_BIT };

	if (byte <= WEIR_GLOB_SET)
		add_set(codes, bits);
	else
		weir_buffer_append_char(codes, (char)byte);
}

/* The length of the bracket expression that starts there, or 0 if it is never closed. */
static size_t measure_set(const char *start)
{
	const char *next = start + 1;

	next += *next == '!' || *next == '^';
	for (next += *next == ']'; *next != ']'; next++) {
		const char *class_end = strncmp(next, "[:", 2) ? NULL : strstr(next + 2, ":]");

		if (!*next)
			return 0;
		if (class_end)
			next = class_end + 1;
		else
			next += *next == '\\' && next[1];
	}
	return next + 1 - start;
}

static bool is_ascii(const char *text, size_t length)
{
	while (length && isascii(text[length - 1]))
		length--;
	return !length;
}

static void add_bracket(struct weir_buffer *codes, const char *start, size_t length)
{
	WEIR_AUTO_FREE char *expression = strndup(start, length);
	uint8_t bits[WEIR_GLOB_SET_SIZE] = {};

	codes->failed |= !expression;
	for (int byte = 1; expression && byte <= UCHAR_MAX; byte++)
		bits[byte / CHAR_BIT] |= !fnmatch(expression, (char[]){ (char)byte, 0 }, 0)
					 << byte % CHAR_BIT;
	add_set(codes, bits);
}

void weir_glob_compile(struct weir_buffer *codes, const char *pattern, bool is_literal)
{
	for (size_t length; *pattern; pattern++) {
		if (is_literal) {
			add_literal(codes, *pattern);
		} else if (*pattern == '*' || *pattern == '?') {
			weir_buffer_append_char(codes,
						*pattern == '*' ? WEIR_GLOB_STAR : WEIR_GLOB_ANY);
		} else if (*pattern == '[' && (length = measure_set(pattern)) &&
			   is_ascii(pattern, length)) {
			add_bracket(codes, pattern, length);
			pattern += length - 1;
		} else {
			pattern += *pattern == '\\' && pattern[1];
			add_literal(codes, *pattern);
		}
	}
	weir_buffer_append_char(codes, WEIR_GLOB_END);
}

bool weir_glob_emit(struct weir_condition *condition, struct weir_instruction match,
		    const char *pattern, bool is_literal)
{
	WEIR_AUTO_BUFFER struct weir_buffer codes = {};

	weir_glob_compile(&codes, pattern, is_literal);
	size_t slots = (codes.size + sizeof(match) - 1) / sizeof(match);

	if (codes.failed || condition->length + 1 + slots > WEIR_CONDITION_LENGTH)
		return false;
	match.code = WEIR_OPERATOR_MATCH;
	match.size = slots;
	condition->instructions[condition->length++] = match;
	memcpy(&condition->instructions[condition->length], codes.data, codes.size);
	condition->length += slots;
	condition->uses |= WEIR_FACTS_MATCHED;
	return true;
}

bool weir_glob_has_wildcards(const char *pattern)
{
	return strpbrk(pattern, "*?[");
}

struct weir_error *weir_glob_check(const char *pattern)
{
	for (; *pattern; pattern += 1 + (*pattern == '\\' && pattern[1])) {
		if (*pattern == '[' && !is_ascii(pattern, measure_set(pattern)))
			return weir_error_create(
				"the brackets of a glob can list only ASCII characters");
	}
	return NULL;
}

bool weir_glob_matches(const struct weir_buffer *codes, const uint8_t *text, size_t size)
{
	struct weir_glob_state state = { 0 };
	enum weir_glob_result result = WEIR_GLOB_GOES_ON;

	while (result == WEIR_GLOB_GOES_ON) {
		const uint8_t *code = (const uint8_t *)codes->data + state.pattern;
		uint8_t byte = state.text < size ? text[state.text] : 0;

		result = weir_glob_step(&state, byte, *code,
					*code == WEIR_GLOB_SET &&
						code[1 + byte / CHAR_BIT] >> byte % CHAR_BIT & 1);
	}
	return result;
}
