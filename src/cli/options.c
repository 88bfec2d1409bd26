#include "cli/options.h"

#include <string.h>

#include "base/buffer.h"
#include "base/suggest.h"
#include "base/units.h"
#include "cli/message.h"

enum {
	HELP_COLUMN = 30,
	LARGEST_PID = 1 << 30,
};

struct parser {
	const struct command *command;
	void *const *targets;
	char **next;
};

struct match {
	const struct option_row *row;
	void *target;
};

static bool is_row(const struct option_row *row)
{
	return row->letter || row->name;
}

static bool value_is_optional(const struct option_row *row)
{
	return row->value && row->value[0] == '[' &&
	       strchr(row->value, ']') == row->value + strlen(row->value) - 1;
}

static void print_row(const struct option_row *row, FILE *file)
{
	int width = fprintf(file, "  ");

	if (row->letter)
		width += fprintf(file, "-%c%s", row->letter, row->name ? ", " : "");
	if (row->name)
		width += fprintf(file, "%s--%s", row->letter ? "" : "    ", row->name);
	if (value_is_optional(row))
		width += row->name ? fprintf(file, "[=%s", row->value + 1) : 0;
	else if (row->value)
		width += fprintf(file, "%c%s", row->name ? '=' : ' ', row->value);
	if (width >= HELP_COLUMN - 1) {
		fputc('\n', file);
		width = 0;
	}
	fprintf(file, "%*s%s\n", HELP_COLUMN - width, "", row->help);
}

struct option_row options_as_offered(const struct command *command, const struct option_row *row)
{
	struct option_row offered = *row;

	for (const struct option_group *const *group = command->groups; *group; group++) {
		for (const struct option_row *other = (*group)->rows; is_row(other); other++) {
			if (other == row)
				return offered.help && is_row(&offered) ? offered
									: (struct option_row){};
			if (other->letter == row->letter)
				offered.letter = 0;
			if (other->name && row->name && !strcmp(other->name, row->name))
				offered.name = NULL;
		}
	}
	return (struct option_row){};
}

void options_print_help(const struct command *command, FILE *file)
{
	fprintf(file, "Usage: weir %s%s%s\n  %s\n", command->name, *command->usage ? " " : "",
		command->usage, command->summary);
	for (const struct option_group *const *group = command->groups; *group; group++) {
		if ((*group)->title)
			fprintf(file, "\n%s:\n", (*group)->title);
		for (const struct option_row *row = (*group)->rows; is_row(row); row++) {
			const struct option_row offered = options_as_offered(command, row);

			if (offered.help)
				print_row(&offered, file);
		}
	}
}

static _Noreturn void show_help(const struct command *command)
{
	options_print_help(command, stdout);
	exit(fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS);
}

static struct weir_error *lacks_value(const struct option_row *row, const char *spelling)
{
	struct weir_error *error = weir_error_create("%s needs a value: %s", spelling, row->value);

	if (spelling[1] == '-')
		return misuse_in_strace(error, "option '--%s' requires an argument", row->name);
	return misuse_in_strace(error, "option requires an argument -- '%c'", row->letter);
}

static struct weir_error *apply(struct parser *parser, struct match match, const char *spelling,
				const char *value)
{
	const struct option_row *row = match.row;

	if (!value && options_needs_value(row)) {
		if (!*parser->next)
			return lacks_value(row, spelling);
		value = *parser->next++;
	}
	struct weir_error *error = row->apply(match.target, row, value);

	return error ? weir_error_wrap(error, "%s", spelling) : NULL;
}

/* The first group that has an option gets it, so a command can override a shared group. */
static struct match find_letter(const struct parser *parser, char letter)
{
	for (size_t i = 0; parser->command->groups[i]; i++) {
		for (const struct option_row *row = parser->command->groups[i]->rows; is_row(row);
		     row++) {
			if (row->letter == letter)
				return (struct match){ row, parser->targets[i] };
		}
	}
	return (struct match){};
}

static struct weir_error *parse_letters(struct parser *parser, const char *letters)
{
	for (; *letters; letters++) {
		const char spelling[] = { '-', *letters, '\0' };
		struct match match = find_letter(parser, *letters);

		if (!match.row && *letters == 'h')
			show_help(parser->command);
		if (!match.row)
			return misuse_in_strace(
				weir_error_create("unknown option %s; see 'weir %s --help'",
						  spelling, parser->command->name),
				"invalid option -- '%c'", *letters);
		if (options_needs_value(match.row))
			return apply(parser, match, spelling, letters[1] ? letters + 1 : NULL);
		WEIR_TRY(apply(parser, match, spelling, NULL));
	}
	return NULL;
}

static struct weir_error *find_name(const struct parser *parser, const char *name,
				    struct match *match)
{
	struct weir_suggestion suggestion = { name };
	const struct option_row *rival = NULL;

	for (size_t i = 0; parser->command->groups[i]; i++) {
		for (const struct option_row *row = parser->command->groups[i]->rows; is_row(row);
		     row++) {
			if (!row->name)
				continue;
			weir_suggestion_offer(&suggestion, row->name);
			if (strncmp(row->name, name, strlen(name)) != 0)
				continue;
			if (!strcmp(row->name, name)) {
				*match = (struct match){ row, parser->targets[i] };
				return NULL;
			}
			if (!match->row)
				*match = (struct match){ row, parser->targets[i] };
			else if (row->apply != match->row->apply || row->data != match->row->data ||
				 row->offset != match->row->offset)
				rival = row;
		}
	}
	if (rival)
		return weir_error_create("--%s is ambiguous: it could be --%s or --%s", name,
					 match->row->name, rival->name);
	if (match->row)
		return NULL;
	if (suggestion.best)
		return weir_error_create("unknown option --%s; did you mean --%s?", name,
					 suggestion.best);
	return weir_error_create("unknown option --%s; see 'weir %s --help'", name,
				 parser->command->name);
}

static struct weir_error *parse_name(struct parser *parser, const char *word)
{
	const char *equals = strchr(word, '=');
	WEIR_AUTO_FREE char *spelling = strndup(word, strcspn(word, "="));
	struct match match = {};

	if (!spelling)
		return weir_error_no_memory();
	if (!strcmp(spelling, "--help"))
		show_help(parser->command);
	struct weir_error *error = find_name(parser, spelling + strlen("--"), &match);

	if (error)
		return match.row ? error
				 : misuse_in_strace(error, "unrecognized option '%s'", word);
	if (equals && !match.row->value)
		return weir_error_create("%s takes no value, but has '%s'", spelling, equals + 1);
	return apply(parser, match, spelling, equals ? equals + 1 : NULL);
}

/* A query may start with a comment, and then has a blank or a line's end before any "=". */
static bool is_operand(const struct command *command, const char *word)
{
	return word[0] != '-' || !word[1] ||
	       (command->takes_sql && word[1] == '-' &&
		strcspn(word, " \t\n") < strcspn(word, "="));
}

struct weir_error *options_parse(const struct command *command, void *const *targets, char ***words)
{
	struct parser parser = { command, targets, *words };
	char **operands_end = *words;
	bool options_ended = false;

	/* The operands move up to the front. */
	while (*parser.next) {
		char *word = *parser.next++;

		if (options_ended || is_operand(command, word)) {
			*operands_end++ = word;
			options_ended |= !command->mixed_operands;
		} else if (!strcmp(word, "--")) {
			options_ended = true;
		} else {
			WEIR_TRY(word[1] == '-' ? parse_name(&parser, word)
						: parse_letters(&parser, word + 1));
		}
	}
	*operands_end = NULL;
	return NULL;
}

bool options_needs_value(const struct option_row *row)
{
	return row->value && !value_is_optional(row);
}

const struct option_row *options_find(const struct command *command, const char *word,
				      const char **value)
{
	const struct parser parser = { command, (void *[MAX_OPTION_GROUPS]){ NULL } };
	struct match match = {};

	*value = NULL;
	if (word[1] == '-') {
		WEIR_AUTO_FREE char *name = strndup(word + 2, strcspn(word + 2, "="));
		WEIR_CLEANUP(weir_error_destroy_at)
		struct weir_error *error =
			name ? find_name(&parser, name, &match) : weir_error_no_memory();

		*value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
		return error ? NULL : match.row;
	}
	while (*++word && (match = find_letter(&parser, *word)).row) {
		if (options_needs_value(match.row)) {
			*value = word[1] ? word + 1 : NULL;
			break;
		}
	}
	return match.row;
}

struct weir_error *options_set_flag(void *target, const struct option_row *row, const char *value)
{
	*(bool *)(target + row->offset) = true;
	return NULL;
}

struct weir_error *options_set_text(void *target, const struct option_row *row, const char *value)
{
	*(const char **)(target + row->offset) = value;
	return NULL;
}

struct weir_error *options_add_pids(void *target, const struct option_row *row, const char *value)
{
	struct weir_buffer *pids = target + row->offset;
	WEIR_AUTO_FREE char *list = strdup(value);
	size_t before = pids->size;
	uint64_t id;

	for (char *rest = list, *word; (word = strsep(&rest, ", \t\n"));) {
		if (!*word)
			continue;
		WEIR_TRY(weir_error_in_strace(weir_parse_count(word, 1, LARGEST_PID, &id),
					      "Invalid process id: '%s'", word));
		weir_buffer_append(pids, &(pid_t){ (pid_t)id }, sizeof(pid_t));
	}
	if (!list || pids->failed)
		return weir_error_no_memory();
	if (pids->size > before)
		return NULL;
	return misuse_in_strace(weir_error_create("'%s' names no process", value),
				"must have PROG [ARGS] or -p PID");
}

struct weir_error *options_refuse(void *target, const struct option_row *row, const char *value)
{
	return weir_error_create("%s", row->data);
}
