#include "cli/words.h"

#include <strings.h>

#include "base/buffer.h"

struct weir_error *word_parse(const struct word *words, const char *what, const char *text,
			      unsigned int *value)
{
	WEIR_AUTO_BUFFER struct weir_buffer choices = { 0 };

	for (const struct word *word = words; word->name; word++) {
		if (!strcasecmp(word->name, text)) {
			*value = word->value;
			return NULL;
		}
		if (word == words || word->value != word[-1].value)
			weir_buffer_printf(&choices, "%s%s", word == words ? "" : ", ", word->name);
	}
	if (choices.failed)
		return weir_error_no_memory();
	return weir_error_create("invalid %s '%s'; use one of: %s", what, text, choices.data);
}

struct weir_error *words_visit(const char *text, word_visitor *visit, void *context)
{
	WEIR_AUTO_FREE char *words = strdup(text);
	char *rest;

	if (!words)
		return weir_error_no_memory();
	if (!words[strspn(words, ",")])
		return visit(context, text);
	for (char *word = strtok_r(words, ",", &rest); word; word = strtok_r(NULL, ",", &rest))
		WEIR_TRY(visit(context, word));
	return NULL;
}

struct weir_error *word_set_visit(const char *text, word_visitor *visit, void *context,
				  bool *inverted)
{
	size_t negations = strspn(text, "!");
	bool all = !strcmp(text + negations, "all");

	*inverted = (negations + all) % 2;
	if (all || !strcmp(text + negations, "none"))
		return NULL;
	return words_visit(text + negations, visit, context);
}

struct bit_set {
	const struct word *words;
	const char *what;
	unsigned int bits;
};

static struct weir_error *add_bit(void *context, const char *word)
{
	struct bit_set *set = context;
	unsigned int bit = 0;

	WEIR_TRY(word_parse(set->words, set->what, word, &bit));
	set->bits |= bit;
	return NULL;
}

struct weir_error *word_set_parse(const struct word *words, const char *what, const char *text,
				  unsigned int *bits)
{
	struct bit_set set = { words, what };
	unsigned int all = 0;
	bool inverted;

	WEIR_TRY(word_set_visit(text, add_bit, &set, &inverted));
	for (const struct word *word = words; word->name; word++)
		all |= word->value;
	*bits = inverted ? all & ~set.bits : set.bits;
	return NULL;
}
