/* weir list: the events of this machine, each with its guarantee. */
#include <errno.h>
#include <fnmatch.h>

#include "cli/commands.h"
#include "cli/message.h"
#include "event/catalog.h"

struct listing {
	const char *pattern; /* or NULL */
	size_t count;
};

static int run_list(char **words);

const struct command list_command = {
	.name = "list",
	.usage = "[PATTERN]",
	.summary = "show the events of this machine, each with its guarantee",
	.mixed_operands = true,
	.run = run_list,
};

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
	    !(!strchr(entry->what, ',') && strncmp(entry->what, pattern, strlen(pattern)) == 0))
		return;
	listing->count++;
	printf("%-44s %-9s %s%s%s\n", entry->name,
	       weir_kind_guarantee(entry->kind) == WEIR_GUARANTEE_LOSSLESS ? "lossless" : "counted",
	       entry->what, entry->alias ? ", also called " : "", entry->alias ?: "");
}

static int run_list(char **words)
{
	if (fail(options_parse(&list_command, NULL, &words)))
		return EXIT_FAILURE;
	if (words[0] && words[1])
		return fail(weir_error_create("give one pattern, such as 'sched:*', and quote it"));
	struct listing listing = { words[0] };
	struct weir_error *error = weir_catalog_visit(print_entry, &listing);

	if (fflush(stdout) && errno != EPIPE)
		return fail(error ?: weir_error_from_errno(errno, "cannot write the list"));
	if (error)
		fail(weir_error_wrap(error, "tracepoints are left out"));
	return listing.count ? EXIT_SUCCESS
			     : fail(weir_error_create("no event matches '%s'", listing.pattern));
}
