/* strace's options for the form of a line. Many count: -t, -tt, -ttt. */
#include <limits.h>

#include "base/clock.h"
#include "base/units.h"
#include "cli/display.h"
#include "cli/words.h"

enum {
	PID_COMM = 1 << 0,
	PID_NAMESPACE = 1 << 1,
};

static const struct word precisions[] = {
	{ "s", 0 }, { "ms", 3 }, { "us", 6 }, { "ns", 9 }, { 0 }
};

static struct weir_error *parse_bounded(const char *value, uint32_t most, uint32_t *target)
{
	uint64_t number;

	WEIR_TRY(weir_parse_count(value, 0, most, &number));
	*target = number;
	return NULL;
}

static struct weir_error *set_column(void *target, const struct option_row *row, const char *value)
{
	return parse_bounded(value, USHRT_MAX, &((struct display *)target)->shown.column);
}

static struct weir_error *set_string_limit(void *target, const struct option_row *row,
					   const char *value)
{
	return parse_bounded(value, WEIR_LONGEST_STRING_LIMIT,
			     &((struct display *)target)->detail->string_limit);
}

static struct weir_error *set_unabbreviated(void *target, const struct option_row *row,
					    const char *value)
{
	((struct display *)target)->detail->abbreviated = (struct weir_call_set){ 0 };
	return NULL;
}

static struct weir_error *set_shown_time(void *target, const struct option_row *row,
					 const char *value)
{
	struct weir_display *shown = &((struct display *)target)->shown;
	unsigned int digits = WEIR_MICROSECOND_DIGITS;

	if (value)
		WEIR_TRY(word_parse(precisions, "precision", value, &digits));
	*(row->letter == 'r' ? &shown->relative : &shown->duration) =
		(struct weir_shown_time){ true, digits };
	return NULL;
}

static struct weir_error *count_time(void *target, const struct option_row *row, const char *value)
{
	struct display *display = target;

	display->times_given++;
	display->shown.clock = display->times_given > 2 ? WEIR_CLOCK_UNIX : WEIR_CLOCK_TIME;
	display->shown.clock_digits = display->times_given > 1 ? WEIR_MICROSECOND_DIGITS : 0;
	return NULL;
}

static const char *after_prefix(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

static struct weir_error *set_clock_part(void *context, const char *word)
{
	static const struct word formats[] = { { "none", WEIR_CLOCK_NONE },
					       { "time", WEIR_CLOCK_TIME },
					       { "unix", WEIR_CLOCK_UNIX },
					       { 0 } };
	struct weir_display *shown = context;
	const char *precision = after_prefix(word, "precision:");
	unsigned int value = 0;

	/* Every precision, and no format, is at most two letters long. */
	if (precision || strlen(word) <= 2) {
		WEIR_TRY(word_parse(precisions, "precision", precision ?: word, &value));
		shown->clock_digits = value;
	} else {
		WEIR_TRY(word_parse(formats, "format", after_prefix(word, "format:") ?: word,
				    &value));
		shown->clock = value;
	}
	return NULL;
}

static struct weir_error *set_clock(void *target, const struct option_row *row, const char *value)
{
	struct weir_display *shown = &((struct display *)target)->shown;

	shown->clock = shown->clock ?: WEIR_CLOCK_TIME;
	return value ? words_visit(value, set_clock_part, shown) : NULL;
}

static struct weir_error *set_escapes(void *target, const struct option_row *row, const char *value)
{
	static const struct word choices[] = { { "none", WEIR_ESCAPES_OCTAL },
					       { "non-ascii-chars", WEIR_ESCAPES_HEX },
					       { "non-ascii", WEIR_ESCAPES_BINARY_STRINGS },
					       { "all", WEIR_ESCAPES_ALL },
					       { 0 } };
	struct weir_display *shown = &((struct display *)target)->shown;
	unsigned int escapes = WEIR_ESCAPES_ALL;

	if (row->letter && shown->escapes < WEIR_ESCAPES_BINARY_STRINGS)
		escapes = WEIR_ESCAPES_BINARY_STRINGS;
	if (value)
		WEIR_TRY(word_parse(choices, "choice", value, &escapes));
	shown->escapes = escapes;
	return NULL;
}

static struct weir_error *set_constants(void *target, const struct option_row *row,
					const char *value)
{
	static const struct word styles[] = { { "raw", WEIR_CONSTANTS_RAW },
					      { "abbrev", WEIR_CONSTANTS_ABBREV },
					      { "verbose", WEIR_CONSTANTS_VERBOSE },
					      { 0 } };
	unsigned int style = 0;

	WEIR_TRY(word_parse(styles, "style", value, &style));
	((struct display *)target)->shown.constants = style;
	return NULL;
}

static struct weir_error *set_fds(void *target, const struct option_row *row, const char *value)
{
	static const struct word details[] = { { "path", WEIR_FD_PATH },
					       { "dev", WEIR_FD_DEVICE },
					       { "socket", WEIR_FD_SOCKET },
					       { "pidfd", WEIR_FD_PIDFD },
					       { "eventfd", WEIR_FD_EVENTFD },
					       { "signalfd", WEIR_FD_SIGNALFD },
					       { 0 } };
	unsigned int *fds = &((struct display *)target)->shown.fds;

	if (!value) {
		*fds = row->letter && *fds ? WEIR_FD_ALL : WEIR_FD_PATH;
		return NULL;
	}
	WEIR_TRY(word_set_parse(details, "decode-fds", value, fds));
	if (!strcasestr(value, "eventfd"))
		*fds &= ~WEIR_FD_EVENTFD;
	if (!strcasestr(value, "signalfd"))
		*fds &= ~WEIR_FD_SIGNALFD;
	return NULL;
}

static struct weir_error *set_pids(void *target, const struct option_row *row, const char *value)
{
	static const struct word details[] = { { "comm", PID_COMM },
					       { "pidns", PID_NAMESPACE },
					       { 0 } };
	struct weir_display *shown = &((struct display *)target)->shown;
	unsigned int wanted = PID_NAMESPACE;

	if (value)
		WEIR_TRY(word_set_parse(details, "decode-pids", value, &wanted));
	if (value)
		shown->pid_names = wanted & PID_COMM;
	shown->pid_namespaces = wanted & PID_NAMESPACE;
	return NULL;
}

static struct weir_error *set_quiet(void *target, const struct option_row *row, const char *value)
{
	static const struct word messages[] = {
		{ "attach", WEIR_QUIET_ATTACH },
		{ "exit", WEIR_QUIET_EXIT },
		{ "exits", WEIR_QUIET_EXIT },
		{ "path-resolution", WEIR_QUIET_PATH_RESOLUTION },
		{ "personality", WEIR_QUIET_PERSONALITY },
		{ "thread-execve", WEIR_QUIET_SUPERSEDED },
		{ "superseded", WEIR_QUIET_SUPERSEDED },
		{ "park", WEIR_QUIET_PARK },
		{ 0 },
	};
	struct display *display = target;
	unsigned int *quiet = &display->shown.quiet;

	display->quiet_given = true;
	if (value)
		return word_set_parse(messages, "quiet", value, quiet);
	if (row->letter && (*quiet & WEIR_QUIET_EXIT))
		*quiet = WEIR_QUIET_ALL;
	else if (row->letter && (*quiet & WEIR_QUIET_ATTACH))
		*quiet |= WEIR_QUIET_EXIT | WEIR_QUIET_PARK;
	else
		*quiet |= WEIR_QUIET_ATTACH | WEIR_QUIET_PERSONALITY;
	return NULL;
}

static struct weir_error *set_colour(void *target, const struct option_row *row, const char *value)
{
	static const struct word moments[] = {
		{ "auto", 0 }, { "always", 1 }, { "never", 2 }, { 0 }
	};
	unsigned int moment = 0;

	WEIR_TRY(word_parse(moments, "choice", value ?: "always", &moment));
	((struct display *)target)->colour = moments[moment].name;
	return NULL;
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 's', "string-limit", "N", "show at most N bytes of a string (32)", set_string_limit },
	{ 'v', "no-abbrev", NULL, "show whole structures and environments", set_unabbreviated },
	{ 'y', NULL, NULL, "show the paths of descriptors; -yy adds sockets and devices", set_fds },
	{ 0, "decode-fds", "[SET]", "the same, for some of path, dev, socket, pidfd, eventfd, signalfd", set_fds },
	{ 'Y', NULL, NULL, "show the names of pids", SETS_FLAG(display, shown.pid_names) },
	{ 0, "decode-pids", "SET", "the same, with comm; pidns translates them to weir's namespace",
	  set_pids },
	{ 0, "pidns-translation", NULL, NULL, set_pids },
	{ 't', NULL, NULL, "show the time; -tt in microseconds, -ttt since 1970", count_time },
	{ 0, "absolute-timestamps", "[HOW]", "the same, as time or unix, in s, ms, us or ns",
	  set_clock },
	{ 0, "timestamps", "[HOW]", NULL, set_clock },
	{ 'r', "relative-timestamps", "[UNIT]", "show the time since the line before",
	  set_shown_time },
	{ 'T', "syscall-times", "[UNIT]", "show how long each call took", set_shown_time },
	{ 'i', "instruction-pointer", NULL, "show where each call was made", SETS_FLAG(display, shown.positions) },
	{ 'n', "syscall-number", NULL, "show the number of each call", SETS_FLAG(display, shown.numbers) },
	{ 'N', "arg-names", NULL, "show the names of arguments", SETS_FLAG(display, shown.argument_names) },
	{ 'x', NULL, NULL, "show binary strings in hex; -xx all strings", set_escapes },
	{ 0, "strings-in-hex", "[WHICH]", "the same: none, non-ascii-chars, non-ascii or all",
	  set_escapes },
	{ 'X', "const-print-style", "STYLE", "show constants as raw, abbrev or verbose",
	  set_constants },
	{ 'a', "columns", "N", "align results in column N (40)", set_column },
	{ 'q', NULL, NULL, "no word of attaching; -qq nor of exits and parks", set_quiet },
	{ 0, "quiet", "[SET]", "the same, for some of attach, exit, park, personality, ...",
	  set_quiet },
	{ 0, "silent", "[SET]", NULL, set_quiet },
	{ 0, "silence", "[SET]", NULL, set_quiet },
	{ 0, "always-show-pid", NULL, "start every line with its pid", SETS_FLAG(display, shown.always_pid) },
	{ 0, "color", "[WHEN]", "use colour: auto, always or never", set_colour },
	{ 'A', "output-append-mode", NULL, "append to the file of -o", SETS_FLAG(display, shown.append) },
	{ 0, "output-separately", NULL, "with -o FILE, write each thread to FILE.TID", SETS_FLAG(display, separate) },
	{ 0 },
};
/* clang-format on */

const struct option_group display_options = { "Format", rows };
