#include "cli/complete.h"

#include <pwd.h>
#include <signal.h>

#include "capture/process/proc.h"
#include "cli/commands.h"
#include "event/spec.h"
#include "output/formats.h"
#include "syscall/table.h"

/* The word that is being completed, and the part of it that a candidate must start with. */
struct typed {
	const char *word;
	const char *part;
};

static void offer(const struct typed *typed, const char *candidate, const char *meaning)
{
	if (strncmp(candidate, typed->part, strlen(typed->part)) == 0)
		printf("%.*s%s\t%s\n", (int)(typed->part - typed->word), typed->word, candidate,
		       meaning);
}

static void offer_options(const struct typed *typed, const struct command *command)
{
	char text[64];

	for (const struct option_group *const *group = command->groups; *group; group++) {
		for (const struct option_row *row = (*group)->rows; row->apply; row++) {
			const struct option_row offered = options_as_offered(command, row);

			snprintf(text, sizeof(text), "-%c", row->letter);
			if (offered.letter)
				offer(typed, text, row->help);
			snprintf(text, sizeof(text), "--%s%s", row->name ?: "",
				 options_needs_value(row) ? "=" : "");
			if (offered.name)
				offer(typed, text, row->help);
		}
	}
	offer(typed, "--help", "list the options");
}

/* An event with a placeholder, such as call:FUNCTION, is offered up to its colon. */
static void offer_event(void *typed, const struct weir_catalog_entry *entry)
{
	const char *colon = strchr(entry->name, ':');
	bool has_placeholder = colon && entry->kind->forms;
	WEIR_AUTO_FREE char *name =
		strndup(entry->name,
			has_placeholder ? (size_t)(colon + 1 - entry->name) : strlen(entry->name));

	if (name && (!has_placeholder || !strchr(colon + 1, ':') || strchr(colon, '[')))
		offer(typed, name, entry->what);
}

static void offer_syscalls(const struct typed *typed)
{
	for (int number = 0; number < WEIR_SYSCALL_NUMBERS; number++) {
		if (weir_syscall_name(WEIR_ABI_X86_64, number))
			offer(typed, weir_syscall_name(WEIR_ABI_X86_64, number), "syscall");
	}
}

static void offer_events(const struct typed *typed)
{
	if (strncmp(typed->part, "syscall:", strlen("syscall:")) == 0)
		offer_syscalls(&(struct typed){ typed->word, typed->part + strlen("syscall:") });
	else
		weir_error_destroy(weir_catalog_visit(offer_event, (void *)typed));
}

static void offer_pids(const struct typed *typed)
{
	char text[16];

	weir_proc_for_each_id(pid, "/proc") {
		char comm[WEIR_COMM_SIZE] = "";

		snprintf(text, sizeof(text), "%d", pid);
		if (strncmp(text, typed->part, strlen(typed->part)) != 0)
			continue;
		weir_proc_comm(pid, comm);
		for (char *each = comm; *each; each++)
			*each = *each >= ' ' && *each <= '~' ? *each : '?';
		offer(typed, text, comm);
	}
}

static void offer_users(const struct typed *typed)
{
	for (const struct passwd *user; (user = getpwent());)
		offer(typed, user->pw_name, "user");
}

static void offer_formats(const struct typed *typed)
{
	for (const struct weir_report_format *format = weir_report_formats; format->name; format++)
		offer(typed, format->name, format->help);
}

static void offer_signals(const struct typed *typed)
{
	for (int signal = 1; signal < NSIG; signal++) {
		if (sigabbrev_np(signal))
			offer(typed, sigabbrev_np(signal), sigdescr_np(signal));
	}
}

/* For a value that is shown as "block|drop". */
static void offer_choices(const struct typed *typed, const char *value)
{
	WEIR_AUTO_FREE char *choices = strdup(value);

	for (char *rest = choices, *choice; (choice = strsep(&rest, "[|]"));) {
		if (*choice)
			offer(typed, choice, "");
	}
}

static void complete_value(struct typed typed, const struct option_row *row)
{
	/* By the value as --help shows it, or else by the option's name. */
	static const struct {
		const char *key;
		void (*offer)(const struct typed *typed);
	} kinds[] = {
		{ "EVENT", offer_events },    { "PID", offer_pids },
		{ "USER", offer_users },      { "FORMAT", offer_formats },
		{ "SIG", offer_signals },     { "trace", offer_syscalls },
		{ "abbrev", offer_syscalls }, { "verbose", offer_syscalls },
		{ "raw", offer_syscalls },    { "[NAME=]SET", offer_syscalls },
	};

	if (!strcmp(row->value, "FILE") || !strcmp(row->value, "PATH")) {
		printf("files %d\n", (int)(typed.part - typed.word));
		return;
	}
	puts("words");
	for (const char *each = typed.part; *each; each++) {
		if (strchr(",=!", *each))
			typed.part = each + 1;
	}
	if (strchr(row->value, '|'))
		offer_choices(&typed, row->value);
	for (size_t i = 0; i < WEIR_COUNT(kinds); i++) {
		if (!strcmp(kinds[i].key, row->value) || !strcmp(kinds[i].key, row->name ?: ""))
			kinds[i].offer(&typed);
	}
}

static void complete_option(const struct command *command, const char *word)
{
	const char *value;
	const struct option_row *row = options_find(command, word, &value);

	if (row && row->value && value) {
		complete_value((struct typed){ word, value }, row);
		return;
	}
	puts("words");
	offer_options(&(struct typed){ word, word }, command);
}

/* Walks over the words as options_parse does. words[0] is the command's name. */
static void complete_command(const struct command *command, char **words)
{
	bool runs_command = strstr(command->usage, "COMMAND");
	bool wants_expression = command == &watch_command;
	bool options_ended = false;
	int index = 1;

	for (const char *word; (word = words[index]) && words[index + 1]; index++) {
		const struct option_row *row = NULL;
		const char *value;

		if (options_ended || word[0] != '-' || !word[1]) {
			if (runs_command && !wants_expression)
				break;
			options_ended &= !wants_expression;
			wants_expression = false;
		} else if (!strcmp(word, "--")) {
			options_ended = true;
		} else if ((row = options_find(command, word, &value)) &&
			   options_needs_value(row) && !value && !words[++index + 1]) {
			complete_value((struct typed){ words[index], words[index] }, row);
			return;
		}
	}
	if (!words[index + 1] && words[index][0] == '-' && !options_ended) {
		complete_option(command, words[index]);
	} else if (runs_command && !wants_expression) {
		printf("command %d\n", index + 1);
	} else {
		puts(command == &report_command ? "files 0" : "words");
		if (command == &list_command)
			offer_events(&(struct typed){ words[index], words[index] });
	}
}

void complete(const struct command *const *commands, char **words)
{
	bool wants_name = words[0] && (!words[1] || (!strcmp(words[0], "help") && !words[2]));
	const char *last = wants_name ? words[1] ?: words[0] : "";
	const struct typed typed = { last, last };

	for (size_t i = 0; words[0] && words[1] && commands[i]; i++) {
		if (!strcmp(words[0], commands[i]->name)) {
			complete_command(commands[i], words);
			return;
		}
	}
	puts("words");
	for (size_t i = 0; wants_name && commands[i]; i++)
		offer(&typed, commands[i]->name, commands[i]->summary);
	if (wants_name && *last == '-') {
		offer(&typed, "--help", "list the commands");
		offer(&typed, "--version", "show the version");
	}
}
