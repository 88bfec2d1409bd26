#include "event/lexer.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <string.h>

#include "base/units.h"

static const char *const long_punctuation[] = { "&&", "||", "==", "!=", "<=",
						">=", "<<", ">>", "->", "..." };

static struct weir_error *take(struct weir_token *token, enum weir_token_kind kind, size_t length)
{
	if (length >= WEIR_TOKEN_SIZE)
		return weir_error_create("this word is too long: it can have %d bytes",
					 WEIR_TOKEN_SIZE - 1);
	token->kind = kind;
	token->end = token->start + length;
	memcpy(token->text, token->start, length);
	return NULL;
}

static size_t word_length(const char *text, bool number)
{
	size_t length = 1;

	while (isalnum((unsigned char)text[length]) || text[length] == '_' ||
	       (number && text[length] == '.') ||
	       (number && text[length] == '-' && text[length - 1] == 'e' && text[1] != 'x'))
		length++;
	return length;
}

/* With its scopes, as in Colour::RED. */
static size_t name_length(const char *text)
{
	size_t length = word_length(text, false);

	while (!strncmp(text + length, "::", strlen("::")) &&
	       (isalpha((unsigned char)text[length + 2]) || text[length + 2] == '_'))
		length += strlen("::") + word_length(text + length + strlen("::"), false);
	return length;
}

static bool read_fraction(struct weir_token *token)
{
	locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
	char *end;

	if (!plain)
		return false;
	token->kind = WEIR_TOKEN_FRACTION;
	token->fraction = strtod_l(token->text, &end, plain);
	freelocale(plain);
	return !*end;
}

static struct weir_error *read_number(struct weir_token *token)
{
	char *end;

	WEIR_TRY(take(token, WEIR_TOKEN_INTEGER, word_length(token->start, true)));
	errno = 0;
	token->integer = strtoull(token->text, &end, 0);
	if (!end[strspn(end, "uUlL")])
		return errno ? weir_error_create("%s does not fit in 64 bits", token->text) : NULL;
	if (strpbrk(token->text, ".e") && read_fraction(token))
		return NULL;
	token->kind = WEIR_TOKEN_INTEGER;

	const char *unit = token->text + strspn(token->text, "0123456789.");
	bool is_time = token->end[-1] == 's';
	struct weir_error *error = is_time ? weir_parse_time(token->text, &token->integer)
					   : weir_parse_size(token->text, &token->integer);
	/* "1m" could be a minute or a mebibyte. */
	if (!error && *unit && strcmp(unit, "m") != 0)
		return NULL;
	weir_error_destroy(error);
	return weir_error_create("'%s' is not a number; the units are K, M, G, ns, us, ms and s",
				 token->text);
}

static char unescape(char letter)
{
	return letter == 'n' ? '\n' : letter == 't' ? '\t' : letter == '0' ? '\0' : letter;
}

static struct weir_error *read_quoted(struct weir_token *token)
{
	const char *next = token->start + 1;
	size_t length = 0;

	for (; *next != *token->start; next++) {
		if (!*next)
			return weir_error_create("this quotation mark is never closed");
		if (length == WEIR_TOKEN_SIZE - 1)
			return weir_error_create("a string can have at most %zu bytes", length);
		token->text[length++] = *next == '\\' && next[1] ? unescape(*++next) : *next;
	}
	token->end = next + 1;
	token->kind = *next == '\'' && length == 1 ? WEIR_TOKEN_INTEGER : WEIR_TOKEN_STRING;
	token->integer = (unsigned char)token->text[0];
	return NULL;
}

struct weir_error *weir_token_read(const char *text, struct weir_token *token)
{
	text += strspn(text, " \t\n");
	*token = (struct weir_token){ .start = text, .end = text };
	if (!*text)
		return NULL;
	if (isdigit((unsigned char)*text))
		return read_number(token);
	if (isalpha((unsigned char)*text) || *text == '_' || *text == '$')
		return take(token, WEIR_TOKEN_NAME, name_length(text));
	if (*text == '"' || *text == '\'')
		return read_quoted(token);
	for (size_t index = 0; index < WEIR_COUNT(long_punctuation); index++) {
		if (strncmp(text, long_punctuation[index], strlen(long_punctuation[index])) == 0)
			return take(token, WEIR_TOKEN_PUNCTUATION, strlen(long_punctuation[index]));
	}
	if (*text == '=')
		return weir_error_create("'=' does not compare; write '=='");
	if (!strchr("+-*/%&|^~!<>()[]?:.,", *text))
		return weir_error_create("this character has no meaning in a condition");
	return take(token, WEIR_TOKEN_PUNCTUATION, 1);
}
