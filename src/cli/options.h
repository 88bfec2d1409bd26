/* Options are tables. The same table gives the parser, --help and the shell completions. */
#pragma once

#include "base/error.h"

struct option_row {
	char letter;	  /* or 0 */
	const char *name; /* the long name, or NULL; a unique prefix of it is accepted */
	const char
		*value;	  /* as --help shows it, or NULL. "[X]": optional, and only after "name=" */
	const char *help; /* one line; NULL hides the option */
	/* Gets its group's target, and a NULL value where there is none. */
	struct weir_error *(*apply)(void *target, const struct option_row *row, const char *value);
	const char *data; /* for an `apply` that serves several rows */
	size_t offset;	  /* in the target, of the member that `apply` sets */
};

/* These end the row of an option that only sets a member of its target. */
#define SETS_FLAG(type, member) options_set_flag, NULL, offsetof(struct type, member)
#define SETS_TEXT(type, member) options_set_text, NULL, offsetof(struct type, member)
/* Appends a pid_t to a buffer for each number of a list, which may come from pidof or pgrep. */
#define ADDS_PIDS(type, member) options_add_pids, NULL, offsetof(struct type, member)

struct weir_error *options_set_flag(void *target, const struct option_row *row, const char *value);
struct weir_error *options_set_text(void *target, const struct option_row *row, const char *value);
struct weir_error *options_add_pids(void *target, const struct option_row *row, const char *value);
/* Fails, with the row's `data` as the message. */
struct weir_error *options_refuse(void *target, const struct option_row *row, const char *value);

/* `rows` ends with an empty row. */
struct option_group {
	const char *title; /* NULL if all rows are hidden */
	const struct option_row *rows;
};

enum {
	MAX_OPTION_GROUPS = 8
};

struct command {
	const char *name;
	const char *usage; /* what follows the name */
	const char *summary;
	const struct option_group *groups[MAX_OPTION_GROUPS + 1];
	/* Options may also follow an operand. Not so where the operands are a command to run. */
	bool mixed_operands;
	bool takes_sql;
	/* Gets the words after the name, up to a NULL. Returns the exit status. */
	int (*run)(char **words);
};

/*
 * Applies the options at the front of *words, each to the entry of `targets` that stands where its
 * group does, and leaves *words at the first operand. For -h or --help, prints help and exits.
 */
struct weir_error *options_parse(const struct command *command, void *const *targets,
				 char ***words);
/* The row less the spellings that earlier ones have taken, or all zeros if it is not to be shown.
 */
struct option_row options_as_offered(const struct command *command, const struct option_row *row);
void options_print_help(const struct command *command, FILE *file);

bool options_needs_value(const struct option_row *row);
/* The last option in a word that starts with a dash, or NULL. *value is in the word, or NULL. */
const struct option_row *options_find(const struct command *command, const char *word,
				      const char **value);
