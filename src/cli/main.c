/* Finds the command that the first word names. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/auxv.h>

#include "base/suggest.h"
#include "cli/commands.h"
#include "cli/complete.h"
#include "cli/interrupt.h"
#include "cli/message.h"

static const struct command *const commands[] = {
	&trace_command, &record_command, &report_command, &diff_command,
	&query_command, &top_command,	 &why_command,	  &watch_command,
	&stat_command,	&list_command,	 &doctor_command, NULL,
};

static void print_overview(FILE *file)
{
	fputs("Usage: weir COMMAND [OPTION]... [TARGET]\n"
	      "  a Linux tracer that loses no syscall; TARGET is a command to run, or -p PID\n\n",
	      file);
	for (size_t i = 0; commands[i]; i++)
		fprintf(file, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
	fputs("\n'weir COMMAND --help' lists the options of a command.\n", file);
}

static struct weir_error *find_command(const char *name, const struct command **command)
{
	struct weir_suggestion suggestion = { name };

	for (size_t i = 0; commands[i]; i++) {
		*command = commands[i];
		if (!strcmp(name, commands[i]->name))
			return NULL;
		weir_suggestion_offer(&suggestion, commands[i]->name);
	}
	if (suggestion.best)
		return weir_error_create("unknown command '%s'; did you mean '%s'?", name,
					 suggestion.best);
	return weir_error_create("unknown command '%s'; see 'weir --help', or try 'weir trace %s'",
				 name, name);
}

/* Or weir's own files would take their numbers. The command gets them closed, as they came. */
static void fill_standard_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
		if (fcntl(fd, F_GETFD) < 0 && errno == EBADF)
			open("/dev/null", O_RDWR | O_CLOEXEC);
	}
}

static bool is_either(const char *word, const char *one, const char *other)
{
	return !strcmp(word, one) || !strcmp(word, other);
}

int main(int count, char **words)
{
	const struct command *command;

	if (getauxval(AT_SECURE) || !count) {
		say("refusing to run setuid or with file capabilities; use sudo");
		return EXIT_FAILURE;
	}
	fill_standard_descriptors();
	interrupt_survive_failed_writes();
	if (stands_in_for_strace())
		return trace_command.run(words + 1);
	if (count < 2) {
		print_overview(stderr);
		return EXIT_FAILURE;
	}
	if (is_either(words[1], "-V", "--version")) {
		puts("weir " WEIR_VERSION);
		return EXIT_SUCCESS;
	}
	if (!strcmp(words[1], "--complete")) {
		complete(commands, words + 2);
		return EXIT_SUCCESS;
	}
	bool help = is_either(words[1], "-h", "--help") || !strcmp(words[1], "help");

	if (help && count == 2) {
		print_overview(stdout);
		return EXIT_SUCCESS;
	}
	if (fail(find_command(words[1 + help], &command)))
		return EXIT_FAILURE;
	if (!help)
		return command->run(words + 2);
	options_print_help(command, stdout);
	return EXIT_SUCCESS;
}
