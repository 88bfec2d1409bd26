#include "syscall/pattern.h"

#include <string.h>

/* glibc writes each repetition out, so that a few bytes can ask for gigabytes. */
enum {
	LARGEST_EXPANSION = 4096,
	DEEPEST_GROUP = 32,
};

/* How many copies of what stands before it the interval at `text` asks for. */
static size_t copies_of_interval(const char *text)
{
	char *rest;
	unsigned long least = strtoul(text + 1, &rest, 10);
	unsigned long most = *rest == ',' ? strtoul(rest + 1, NULL, 10) : 0;

	return WEIR_MIN(WEIR_MAX(least, most), (unsigned long)LARGEST_EXPANSION) + 1;
}

static const char *end_of_bracket(const char *text)
{
	const char *first = text + 1 + (text[1] == '^');

	return (*first ? strchr(first + 1, ']') : NULL) ?: text;
}

static bool is_too_large(const char *text)
{
	size_t starts[DEEPEST_GROUP];
	size_t depth = 0;
	size_t total = 0;
	size_t last = 0; /* the size of what a repetition would apply to */

	for (; *text && total <= LARGEST_EXPANSION; text++) {
		if (*text == '(') {
			if (depth == DEEPEST_GROUP)
				return true;
			starts[depth++] = total++;
		} else if (*text == ')' && depth) {
			last = total - starts[--depth];
		} else if (strchr("*?+{", *text)) {
			size_t copies = *text == '{' ? copies_of_interval(text) : 2;

			total += last * (copies - 1);
			last *= copies;
			text = (*text == '{' ? strchr(text, '}') : NULL) ?: text;
		} else {
			text = *text == '[' ? end_of_bracket(text)
					    : text + (*text == '\\' && text[1]);
			last = 1;
			total++;
		}
	}
	return total > LARGEST_EXPANSION;
}

struct weir_error *weir_pattern_compile(regex_t *pattern, const char *text)
{
	char reason[128];

	if (is_too_large(text))
		return weir_error_create(
			"the regular expression is too large: it can have %d parts with its repetitions written out, in groups %d deep",
			LARGEST_EXPANSION, DEEPEST_GROUP);
	int failure = regcomp(pattern, text, REG_EXTENDED | REG_NOSUB);

	if (!failure)
		return NULL;
	regerror(failure, pattern, reason, sizeof(reason));
	return weir_error_create("invalid regular expression '%s': %s", text, reason);
}
