/* weir trace: syscalls, as strace prints them. */
#include "base/units.h"
#include "cli/capturing.h"
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/message.h"
#include "cli/strace_options.h"
#include "event/set.h"

struct trace {
	struct capturing capturing;
	struct display display;
	const char *signal;
	unsigned int stacks;  /* how often -k was given */
	unsigned int follows; /* how often -f was given */
};

static struct weir_error *follow(void *target, const struct option_row *row, const char *value)
{
	struct trace *trace = target;

	if (row->letter == 'f' && ++trace->follows > 1)
		trace->display.separate = true;
	return weir_pipeline_set(trace->capturing.pipeline, "follow", "yes");
}

static struct weir_error *show_stacks(void *target, const struct option_row *row, const char *value)
{
	struct trace *trace = target;

	if (value && strcmp(value, "symbol") != 0 && strcmp(value, "source") != 0)
		return weir_error_create("'%s' is neither symbol nor source", value);
	trace->display.shown.stack_sources = value ? !strcmp(value, "source") : ++trace->stacks > 1;
	return weir_pipeline_set(trace->capturing.pipeline, "stacks", "yes");
}

static void stop_at_limit(void *capturing)
{
	capturing_leave(capturing);
}

static struct weir_error *limit_calls(void *target, const struct option_row *row, const char *value)
{
	struct trace *trace = target;
	struct weir_selection *selection = &trace->display.selection;

	selection->at_limit = stop_at_limit;
	trace->capturing.pipeline->settings.capture.ends_early = true;
	selection->context = &trace->capturing;
	return weir_parse_count(value, 1, INT64_MAX, &selection->call_limit);
}

static struct weir_error *print_version(void *target, const struct option_row *row,
					const char *value)
{
	puts("weir " WEIR_VERSION);
	exit(EXIT_SUCCESS);
}

/* For the options with which strace tells of itself, and not of the program. */
static struct weir_error *ignore(void *target, const struct option_row *row, const char *value)
{
	return NULL;
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'f', NULL, NULL, "follow children and threads; with -ff -o FILE, into FILE.TID", follow },
	{ 0, "follow-forks", NULL, "the same as -f", follow },
	{ 0, "signal", "SIG", "show only these signals; with --event, send this one at each hit", SETS_TEXT(trace, signal) },
	{ 'F', NULL, NULL, NULL, follow },
	{ 'k', NULL, NULL, "show the stack of each call and event; -kk with files and lines", show_stacks },
	{ 0, "stack-trace", "[symbol|source]", "the same as -k, or -kk", show_stacks },
	{ 0, "stack-traces", "[symbol|source]", NULL, show_stacks },
	{ 0, "stack-trace-frame-limit", "N", "keep only the innermost N frames of each stack", capturing_set },
	{ 0, "syscall-limit", "N", "detach after showing this many calls", limit_calls },
	{ 'V', "version", NULL, NULL, print_version },
	{ 'd', NULL, NULL, NULL, ignore },
	{ 0, "tips", "[ID]", NULL, ignore },
	{ 0 },
};
/* clang-format on */

static const struct option_group trace_options = { "Tracing", rows };

/* --signal is strace's choice of the signals to show, unless there is an event to send one. */
static struct weir_error *apply_signal(struct trace *trace, void *const *targets)
{
	char **words = (char *[]){ "--signals", (char *)trace->signal, NULL };

	if (!trace->signal)
		return NULL;
	if (weir_event_set_count_outputs(&trace->capturing.pipeline->settings.events))
		return weir_pipeline_set(trace->capturing.pipeline, "signal", trace->signal);
	return options_parse(&trace_command, targets, &words);
}

/* Reading DWARF takes longer than all the rest of a short run with -k. */
static bool shows_only_names(const struct trace *trace)
{
	const struct capturing *capturing = &trace->capturing;

	return !trace->display.shown.stack_sources && !capturing->json &&
	       !capturing->keeping.copy_path &&
	       !weir_event_set_count_outputs(&capturing->pipeline->settings.events);
}

/* In a scope, -P asks who uses a file, by whatever name. A recording is to have the other calls
 * too. */
static void filter_paths_in_kernel(struct trace *trace)
{
	struct weir_selection *selection = &trace->display.selection;
	struct weir_display *shown = &trace->display.shown;

	/* The signals and exits of all others would bury the answer. */
	if (!shown->hidden_signals)
		shown->hidden_signals = ~shown->hidden_signals;
	if (!trace->display.quiet_given)
		shown->quiet |= WEIR_QUIET_EXIT | WEIR_QUIET_SUPERSEDED | WEIR_QUIET_PERSONALITY;
	selection->resolves_paths = trace->display.detail->answers = true;
	if (!trace->capturing.keeping.copy_path && !selection->fds.any)
		trace->capturing.pipeline->settings.events.paths = &selection->paths;
}

static struct weir_error *prepare(struct trace *trace, char ***words)
{
	struct capturing *capturing = &trace->capturing;
	struct display *display = &trace->display;

	WEIR_TRY(capturing_init(capturing));
	display_init(display, &capturing->pipeline->settings.detail, capturing->pipeline);
	void *const targets[] = { trace, capturing, display, display, display, capturing };

	WEIR_TRY(options_parse(&trace_command, targets, words));
	WEIR_TRY(apply_signal(trace, targets));
	/* strace shows a call that it cannot name under every set. */
	if (stands_in_for_strace())
		weir_detail_select_unknown(display->detail);
	WEIR_TRY(capturing_accept_target(capturing, *words));
	WEIR_TRY(strace_options_check(capturing, *words));
	if (capturing->output && **words && !display->quiet_given)
		display->shown.quiet = WEIR_QUIET_ATTACH | WEIR_QUIET_PERSONALITY;
	if (display->selection.paths.size && weir_pipeline_has_scope(capturing->pipeline))
		filter_paths_in_kernel(trace);
	if (shows_only_names(trace))
		capturing->pipeline->names_only = true;
	if (!capturing->interruption)
		capturing->interruption =
			capturing->output && **words ? INTERRUPT_NEVER : INTERRUPT_WAITING;
	if (!capturing->output)
		capturing->stream = &display->stream;
	/* On standard error, these would break the JSON Lines. */
	capturing->quiet_attach = (display->shown.quiet & WEIR_QUIET_ATTACH) ||
				  (capturing->json && !capturing->output);
	WEIR_TRY(display_open(display, capturing->output, STDERR_FILENO, capturing->json));
	capturing->ledger = &display->model->ledger;
	return NULL;
}

static int run_trace(char **words)
{
	struct trace trace = { 0 };
	struct weir_error *error = prepare(&trace, &words);
	int status = error ? 0
			   : capturing_run(&trace.capturing, words, &trace.display.sink,
					   &trace.display.stream);

	capturing_release(&trace.capturing);
	display_release(&trace.display);
	return error ? fail(error) : capturing_end(status);
}

const struct command trace_command = {
	.name = "trace",
	.usage = "[OPTION]... {COMMAND [ARGUMENT]... | -p PID}",
	.summary = "show syscalls and signals, as strace does",
	.groups = { &trace_options, &capturing_options, &selection_options, &display_options,
		    &counts_options, &strace_options },
	.run = run_trace,
};
