/* weir list: the events of this machine, each with its guarantee. */
#include <errno.h>
#include <fnmatch.h>

#include "base/text.h"
#include "base/units.h"
#include "capture/process/command.h"
#include "cli/commands.h"
#include "cli/message.h"
#include "event/spec.h"
#include "output/text/quote.h"

struct listing {
	const char *pattern; /* or NULL */
	size_t count;
	uint64_t pid; /* or 0 */
};

static struct weir_error *set_pid(void *target, const struct option_row *row, const char *value)
{
	return weir_parse_count(value, 1, INT32_MAX, &((struct listing *)target)->pid);
}

static const struct option_row rows[] = {
	{ 'p', "attach", "PID", "with usdt: those of a running process", set_pid },
	{ 0 },
};

static const struct option_group list_options = { "Static probes", rows };

static bool matches(const char *pattern, const char *name)
{
	return name && (strpbrk(pattern, "*?[") ? fnmatch(pattern, name, 0) == 0
						: strcasestr(name, pattern) != NULL);
}

static void print_entry(void *context, const struct weir_catalog_entry *entry)
{
	struct listing *listing = context;
	const char *pattern = listing->pattern;

	if (pattern && !matches(pattern, entry->name) && !matches(pattern, entry->alias) &&
	    !(!strchr(entry->what, ',') && weir_starts_with(entry->what, pattern)))
		return;
	listing->count++;
	printf("%-44s %-9s %s%s%s\n", entry->name, entry->kind->can_wait ? "lossless" : "counted",
	       entry->what, entry->alias ? ", also called " : "", entry->alias ?: "");
}

/* The names come from a file. */
static void print_escaped(void *context, const struct weir_catalog_entry *entry)
{
	WEIR_AUTO_BUFFER struct weir_buffer name = { 0 }, what = { 0 };

	weir_text_put_name(&name, entry->name);
	weir_text_put_name(&what, entry->what);
	weir_buffer_append_char(&name, '\0');
	weir_buffer_append_char(&what, '\0');
	if (!name.failed && !what.failed)
		print_entry(context, &(struct weir_catalog_entry){ name.data, NULL, what.data,
								   entry->kind });
}

static struct weir_error *list_static_probes(struct listing *listing, char **words)
{
	WEIR_CLEANUP(weir_command_release) struct weir_command command = { 0 };
	WEIR_CLEANUP(weir_program_destroy_at) struct weir_program *program = NULL;

	if (listing->pid ? words[0] != NULL : !words[0] || words[1])
		return weir_error_create(
			"'weir list usdt' takes one program or library, or -p PID");
	if (!listing->pid)
		WEIR_TRY(weir_command_prepare(&command, words, NULL, NULL));
	/* A file that is only listed must not get to name a linker that is then run. */
	WEIR_TRY(listing->pid
			 ? weir_program_of_process(listing->pid, &program)
			 : weir_program_of_command(&(struct weir_launch){ command.path, environ,
									  .is_not_run = true },
						   &program));
	WEIR_TRY(weir_catalog_visit_static(program, print_escaped, listing));
	return listing->count
		       ? NULL
		       : weir_error_create("%s and its libraries have no static probes",
					   weir_module_path(weir_program_module(program, 0)));
}

static int run_list(char **words)
{
	struct listing listing = { 0 };

	if (fail(options_parse(&list_command, (void *[]){ &listing }, &words)))
		return EXIT_FAILURE;
	if (words[0] && !strcmp(words[0], "usdt"))
		return fail(list_static_probes(&listing, words + 1));
	if (listing.pid)
		return fail(weir_error_create("-p is for 'weir list usdt'"));
	if (words[0] && words[1])
		return fail(weir_error_create("give one pattern, such as 'sched:*', and quote it"));
	listing.pattern = words[0];
	struct weir_error *error = weir_catalog_visit(print_entry, &listing);

	if (fflush(stdout) && errno != EPIPE)
		return fail(error ?: weir_error_from_errno(errno, "cannot write the list"));
	if (error)
		fail(weir_error_wrap(error, "tracepoints are left out"));
	return listing.count ? EXIT_SUCCESS
			     : fail(weir_error_create("no event matches '%s'", listing.pattern));
}

const struct command list_command = {
	.name = "list",
	.usage = "[PATTERN] | usdt {PROGRAM | -p PID}",
	.summary = "show the events of this machine, each with its guarantee",
	.groups = { &list_options },
	.mixed_operands = true,
	.run = run_list,
};
