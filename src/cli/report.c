/* weir report: a recording as a trace, as an answer, or in another program's format. */
#include <sys/stat.h>

#include "base/file.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/message.h"
#include "cli/narrowing.h"
#include "cli/reading.h"
#include "cli/remarks.h"
#include "output/formats.h"
#include "output/table/answer.h"
#include "store/path.h"

#define AS_RECORDED UINT32_MAX

enum {
	EXPLAINED_CALLS = 10
};

static const struct weir_report_format explanation = { "explain", NULL, &weir_explain_analysis,
						       .has_spans = true };

struct report {
	const struct weir_report_format *format; /* NULL until one is chosen */
	bool explains;
	const char *output;
	bool json;
	struct weir_analysis_options analysis;
	struct weir_detail detail;
	struct display display;
	struct remarks_options remarks;
	struct reading reading;
};

static struct weir_error *set_format(void *target, const struct option_row *row, const char *value)
{
	return weir_report_format_find(value, &((struct report *)target)->format);
}

static struct weir_error *set_output(void *target, const struct option_row *row, const char *value)
{
	((struct report *)target)->output = strcmp(value, "-") == 0 ? NULL : value;
	return NULL;
}

static struct weir_error *add_explained(void *target, const struct option_row *row,
					const char *value)
{
	struct report *report = target;
	struct weir_matcher **matcher = &report->display.selection.matcher;

	report->explains = true;
	if (!*matcher)
		WEIR_TRY(weir_matcher_create(matcher));
	return weir_matcher_add(*matcher, value);
}

static struct weir_error *set_slowest(void *target, const struct option_row *row, const char *value)
{
	return weir_parse_count(value, 1, UINT32_MAX, &((struct report *)target)->analysis.slowest);
}

#define NAME(name, help) #name ", "

/* clang-format off */
static const struct option_row rows[] = {
	{ 0, "format", "FORMAT", "text, json, " WEIR_ANALYSES(NAME) "html, perfetto, pprof, folded, perf", set_format },
	{ 'o', "output", "FILE", "write there, and not to standard output", set_output },
	{ 0, "json", NULL, "write the trace or the table as JSON Lines", SETS_FLAG(report, json) },
	{ 0, "by-process", NULL, "with --format=io, a row for each process and object", SETS_FLAG(report, analysis.by_process) },
	{ 0, "explain", "EVENT", "say where the time of the slowest such calls went; needs record --waits", add_explained },
	{ 0, "slowest", "N", "with --explain, how many calls (10)", set_slowest },
	{ 0, "off-cpu", NULL, "weigh folded and pprof by the time spent blocked; needs record --waits", SETS_FLAG(report, display.shown.off_cpu) },
	{ 0, "critical-path", NULL, "the tree, with only the processes that set the length of the run", SETS_FLAG(report, analysis.critical_path) },
	{ 0, "ledger", NULL, "print the ledger even when nothing was lost", SETS_FLAG(report, remarks.show_ledger) },
	{ 0 },
};
/* clang-format on */

static const struct option_group report_options = { "Output", rows };

static bool is_trace(const struct weir_report_format *format)
{
	return !format->analysis && !format->add_export;
}

/* --explain and --critical-path choose the format themselves. */
static struct weir_error *settle_format(struct report *report)
{
	const struct weir_report_format *format = report->format;
	bool is_plain = !format || is_trace(format);

	report->json |= format && strcmp(format->name, "json") == 0;
	if (report->explains && (!is_plain || report->analysis.critical_path))
		return weir_error_create(
			"--explain is a report of its own, as text or with --json");
	if (report->analysis.slowest && !report->explains)
		return weir_error_create("--slowest needs --explain");
	if (report->analysis.critical_path && !is_plain && format->analysis != &weir_tree_analysis)
		return weir_error_create("--critical-path does not go with --format=%s",
					 format->name);
	if (report->display.shown.off_cpu && (!format || (format->add_export != weir_folded_add &&
							  format->add_export != weir_pprof_add)))
		return weir_error_create("--off-cpu needs --format=folded or --format=pprof");
	report->analysis.slowest = report->analysis.slowest ?: EXPLAINED_CALLS;
	report->format = report->explains ? &explanation : format ?: weir_report_formats;
	return report->analysis.critical_path ? weir_report_format_find("tree", &report->format)
					      : NULL;
}

static bool needs_waits(const struct report *report)
{
	return report->explains || report->display.shown.off_cpu ||
	       report->format->analysis == &weir_waits_analysis;
}

static struct weir_error *check_options(struct report *report, char **words)
{
	const struct weir_report_format *format = report->format;
	const struct weir_selection *selection = &report->display.selection;

	if (words[0] && words[1])
		return weir_error_create("give one recording, not '%s' and '%s'", words[0],
					 words[1]);
	if (report->json && format->add_export)
		return weir_error_create("--json does not go with --format=%s", format->name);
	if (!is_trace(format) && (report->display.counting || report->display.separate))
		return weir_error_create("--format=%s goes with neither -c nor --output-separately",
					 format->name);
	if (report->analysis.by_process && format->analysis != &weir_io_analysis)
		return weir_error_create("--by-process needs --format=io");
	if (format->binary && !report->output && isatty(STDOUT_FILENO))
		return weir_error_create("--format=%s is not text; name a file with -o",
					 format->name);
	if (selection->has_until && selection->until < selection->since)
		return weir_error_create("--until is earlier than --since");
	return NULL;
}

/* A decoder that asks for more than was captured would show only addresses. */
static void fit_to_capture(struct report *report, const struct weir_record *run)
{
	const struct weir_depth depth = weir_run_depth(run);
	struct weir_detail *detail = &report->detail;
	struct display *display = &report->display;
	const struct weir_analysis_kind *analysis = report->format->analysis;
	bool needs_paths =
		display->selection.paths.size && !(analysis && analysis->needs_descriptors);
	unsigned fds = display->shown.fds | (needs_paths ? WEIR_FD_PATH : 0);

	if (detail->string_limit > depth.string_limit && detail->string_limit != AS_RECORDED)
		say("%s has only %u bytes of each string; record with -s for more",
		    report->reading.name, depth.string_limit);
	detail->string_limit =
		WEIR_MIN(detail->string_limit, WEIR_MIN(depth.string_limit, INT32_MAX));
	if (report->json)
		display->shown.fds |= depth.fds & WEIR_FD_ALL;
	if (fds & ~depth.fds)
		say("%s lacks the details of most descriptors; record with -y or -yy",
		    report->reading.name);
	if (weir_detail_shows_wholes(detail) && !(depth.flags & WEIR_DEPTH_WHOLES))
		say("%s lacks environments and the rest of long arrays; record with -v",
		    report->reading.name);
}

static struct weir_error *open_output(struct report *report, const struct weir_run *run)
{
	const struct weir_report_format *format = report->format;
	struct display *display = &report->display;

	if (report->output && !(run->flags & WEIR_RUN_ATTACHED) && !display->quiet_given)
		display->shown.quiet = WEIR_QUIET_ATTACH | WEIR_QUIET_PERSONALITY;
	if (is_trace(format)) {
		report->remarks.stream = report->output ? NULL : &display->stream;
		return display_open(display, report->output, STDOUT_FILENO, report->json);
	}
	WEIR_TRY(display_open_stream(display, report->output, STDOUT_FILENO));
	display->selection.resolves_paths = format->analysis;
	display->selection.keeps_late_ends = format->has_spans;
	display->shown.since = display->selection.since;
	display->shown.until = display->selection.until;
	display->shown.quiet |= WEIR_QUIET_PATH_RESOLUTION;
	report->detail.fds =
		display->shown.fds | (display->selection.paths.size ? WEIR_FD_PATH : 0);
	if (format->analysis)
		WEIR_TRY(weir_answer_add(
			display->model, format->analysis,
			(struct weir_answer_options){ &display->stream, report->json,
						      .analysis_options = &report->analysis }));
	else
		WEIR_TRY(format->add_export(display->model, &display->shown, &display->stream));
	return display_add_filter(display);
}

/* Lines that scroll by on the terminal are progress enough, and a pager may own the screen. */
static bool wants_progress(const struct report *report)
{
	struct stat output;

	return !is_trace(report->format) ||
	       (fstat(report->display.stream.fd, &output) == 0 && !S_ISFIFO(output.st_mode) &&
		!isatty(report->display.stream.fd));
}

static struct weir_error *make_report(struct report *report, char **words)
{
	struct display *display = &report->display;
	struct reading *reading = &report->reading;

	weir_detail_init(&report->detail);
	report->detail.string_limit = AS_RECORDED;
	display_init(display, &report->detail, NULL);
	WEIR_TRY(options_parse(&report_command,
			       (void *[]){ report, &display->selection, display, display, display },
			       &words));
	WEIR_TRY(settle_format(report));
	WEIR_TRY(check_options(report, words));
	WEIR_TRY(reading_open(reading, *words ?: WEIR_DEFAULT_RECORDING));
	if (report->output && weir_file_is_same(reading->fd, report->output))
		return weir_error_create("the report would overwrite its recording, %s",
					 report->output);
	if (needs_waits(report) &&
	    !(((const struct weir_run *)reading->run)->flags & WEIR_RUN_WAITS))
		return weir_error_create("%s does not say when threads waited; record with --waits",
					 reading->name);
	fit_to_capture(report, reading->run);
	WEIR_TRY(open_output(report, (const void *)reading->run));
	report->remarks.ledger = &display->model->ledger;
	report->remarks.progress = &reading->progress;
	WEIR_TRY(remarks_insert(&report->remarks, &display->sink));
	return reading_run(reading, display->sink, display->model, wants_progress(report));
}

static int run_report(char **words)
{
	struct report report = { 0 };
	struct weir_error *error = make_report(&report, words);
	bool damaged = !error && weir_recording_is_damaged(report.reading.recording);

	reading_close(&report.reading);
	display_release(&report.display);
	return damaged ? EXIT_DAMAGED : fail_after_output(error);
}

const struct command report_command = {
	.name = "report",
	.usage = "[OPTION]... [FILE]",
	.summary = "show, sum up or export a recording, by default " WEIR_DEFAULT_RECORDING,
	.groups = { &report_options, &narrowing_options, &selection_options, &display_options,
		    &counts_options },
	.mixed_operands = true,
	.run = run_report,
};
