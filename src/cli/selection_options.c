/* strace's options for which calls and signals are shown, and its -e, which spells many options. */
#include <ctype.h>
#include <limits.h>
#include <strings.h>

#include "base/units.h"
#include "cli/display.h"
#include "cli/message.h"
#include "cli/words.h"
#include "syscall/signals.h"
#include "tracer/pipeline.h"

enum {
	HIGHEST_SIGNAL_ACCEPTED = 255,
};

static struct weir_error *set_calls(void *target, const struct option_row *row, const char *value)
{
	struct weir_detail *detail = ((struct display *)target)->detail;
	struct weir_call_set *const sets[] = {
		['t'] = &detail->selected,
		['a'] = &detail->abbreviated,
		['v'] = &detail->verbose,
		['r'] = &detail->raw,
	};

	return weir_call_set_parse(sets[(size_t)*row->name], value);
}

static struct weir_error *add_signal(void *context, const char *word)
{
	uint64_t number = 0;

	if (isdigit((unsigned char)*word)) {
		WEIR_TRY(weir_error_in_strace(
			weir_parse_count(word, 0, HIGHEST_SIGNAL_ACCEPTED, &number),
			"invalid signal '%s'", word));
	} else {
		int signal;

		WEIR_TRY(weir_error_in_strace(weir_signal_parse(word, &signal),
					      "invalid signal '%s'", word));
		number = signal;
	}
	if (number && number <= WEIR_HIGHEST_SIGNAL)
		*(uint64_t *)context |= UINT64_C(1) << (number - 1);
	return NULL;
}

static struct weir_error *set_signals(void *target, const struct option_row *row, const char *value)
{
	uint64_t named = 0;
	bool inverted;

	WEIR_TRY(word_set_visit(value, add_signal, &named, &inverted));
	((struct display *)target)->shown.hidden_signals = inverted ? named : ~named;
	return NULL;
}

static struct weir_error *set_statuses(void *target, const struct option_row *row,
				       const char *value)
{
	static const struct word statuses[] = {
		{ "successful", WEIR_STATUS_SUCCESSFUL },
		{ "failed", WEIR_STATUS_FAILED },
		{ "unfinished", WEIR_STATUS_UNFINISHED },
		{ "unavailable", WEIR_STATUS_UNAVAILABLE },
		{ "detached", WEIR_STATUS_DETACHED },
		{ 0 },
	};
	unsigned int shown = 0;

	WEIR_TRY(word_set_parse(statuses, "status", value ?: row->data, &shown));
	((struct display *)target)->selection.hidden_statuses = WEIR_STATUS_ALL & ~shown;
	return NULL;
}

static struct weir_error *add_path(void *target, const struct option_row *row, const char *value)
{
	weir_buffer_append(&((struct display *)target)->selection.paths, value, strlen(value) + 1);
	return NULL;
}

static struct weir_error *add_fd(void *context, const char *word)
{
	struct weir_fd_set *set = context;
	uint64_t fd;

	WEIR_TRY(weir_parse_count(word, 0, WEIR_FD_SET_SIZE - 1, &fd));
	set->bits[fd / 64] |= UINT64_C(1) << fd % 64;
	set->any = true;
	return NULL;
}

static struct weir_error *set_fds(void *target, const struct option_row *row, const char *value)
{
	struct display *display = target;
	struct weir_fd_set *const sets[] = {
		['r'] = &display->detail->dump_reads,
		['w'] = &display->detail->dump_writes,
		['t'] = &display->selection.fds,
	};
	struct weir_fd_set *set = sets[(size_t)*row->name];

	*set = (struct weir_fd_set){ .any = set == &display->selection.fds };
	WEIR_TRY(word_set_visit(value, add_fd, set, &set->higher));
	for (size_t i = 0; set->higher && i < WEIR_COUNT(set->bits); i++)
		set->bits[i] = ~set->bits[i];
	set->any |= set->higher;
	return NULL;
}

static struct weir_error *tamper(void *target, const struct option_row *row, const char *value)
{
	struct weir_pipeline *pipeline = ((struct display *)target)->pipeline;

	if (!pipeline)
		return weir_error_create("'%s' cannot change a recording", row->name);
	return weir_error_in_strace(weir_pipeline_set(pipeline, row->name, value),
				    "invalid %s argument '%s'", row->name, value);
}

static const struct option_row *find_row(const struct option_group *group, const char *name)
{
	for (const struct option_row *row = group->rows; row->apply; row++) {
		if (row->name && !strcmp(row->name, name))
			return row;
	}
	return NULL;
}

/* The long option that a qualifier of -e stands for, or NULL. */
static const char *find_qualifier(const char *text, size_t length)
{
	static const char *const spellings[][5] = {
		{ "trace", "t" },
		{ "trace-fds", "trace-fd", "fds", "fd" },
		{ "abbrev", "a" },
		{ "verbose", "v" },
		{ "raw", "x" },
		{ "signal", "signals", "s" },
		{ "status" },
		{ "quiet", "silent", "silence", "q" },
		{ "read", "reads", "r" },
		{ "write", "writes", "w" },
		{ "decode-fds", "decode-fd" },
		{ "decode-pids", "decode-pid" },
		{ "inject" },
		{ "fault" },
		{ "kvm" },
		{ "namespace" },
	};

	for (size_t i = 0; i < WEIR_COUNT(spellings); i++) {
		for (const char *const *name = spellings[i]; *name; name++) {
			if (strlen(*name) == length && !strncmp(*name, text, length))
				return spellings[i][0];
		}
	}
	return NULL;
}

static struct weir_error *qualify(void *target, const struct option_row *row, const char *value)
{
	struct display *display = target;
	size_t length = strcspn(value, "=");
	const char *name = value[length] ? find_qualifier(value, length) : NULL;

	if (!name)
		return weir_detail_select(display->detail, value);
	row = find_row(&selection_options, name) ?: find_row(&display_options, name);
	return row->apply(display, row, value + length + 1);
}

static struct weir_error *pass_over_kvm(void *target, const struct option_row *row,
					const char *value)
{
	if (strcmp(value, "vcpu") != 0)
		return weir_error_create("'%s' is not 'vcpu'", value);
	say("-e kvm=vcpu has no effect: the exit reasons of KVM_RUN are not shown");
	return NULL;
}

static struct weir_error *show_namespaces(void *target, const struct option_row *row,
					  const char *value)
{
	if (strcmp(value, "new") != 0)
		return weir_error_create("'%s' is not 'new'", value);
	((struct display *)target)->detail->namespaces = true;
	return NULL;
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'e', NULL, "[NAME=]SET", "the same as --NAME=SET; NAME is trace if left out", qualify },
	{ 0, "trace", "SET", "only these calls: openat, %file, /regex, !futex, ?open@32",
	  set_calls },
	{ 'P', "trace-path", "PATH", "only calls on PATH, which may be a glob; may be repeated", add_path },
	{ 0, "trace-fds", "SET", "only calls on these descriptors", set_fds },
	{ 'z', "successful-only", NULL, "only calls that succeed", set_statuses, "successful" },
	{ 'Z', "failed-only", NULL, "only calls that fail", set_statuses, "failed" },
	{ 0, "failing-only", NULL, NULL, set_statuses, "failed" },
	{ 0, "status", "SET", "only successful, failed, unfinished, unavailable, detached",
	  set_statuses },
	{ 0, "signal", "SET", "without --event: show only these signals", set_signals },
	{ 0, "signals", "SET", NULL, set_signals },
	{ 0, "abbrev", "SET", "abbreviate structures of these calls only", set_calls },
	{ 0, "verbose", "SET", "show structures of these calls only", set_calls },
	{ 0, "raw", "SET", "show the arguments of these calls in hex", set_calls },
	{ 0, "read", "SET", "dump all data read from these descriptors", set_fds },
	{ 0, "write", "SET", "dump all data written to these descriptors", set_fds },
	{ 0, "inject", "SET:WHAT", "tamper with these calls: error=EIO, retval=0, when=3+, ...",
	  tamper },
	{ 0, "fault", "SET[:WHAT]", "the same, with error=ENOSYS", tamper },
	{ 0, "namespace", "new", "show the namespaces that a call has entered", show_namespaces },
	{ 0, "kvm", "vcpu", NULL, pass_over_kvm },
	{ 0 },
};
/* clang-format on */

const struct option_group selection_options = { "Selection", rows };
