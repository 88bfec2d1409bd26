/* weir stat: counters. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/counting.h"
#include "capture/probes/source.h"
#include "capture/source.h"
#include "cli/capturing.h"
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/inherited.h"
#include "cli/interval.h"
#include "cli/message.h"
#include "cli/remarks.h"
#include "output/table/totals.h"
#include "record/builder.h"

struct stat_run {
	struct capturing capturing;
	struct display display;
	struct weir_event_set *set;
	struct weir_totals *totals;
	struct weir_counting *counting; /* while plain counters run */
	bool is_time_up;
};

static const char *const default_events[] = {
	"task-clock", "context-switches", "cpu-migrations", "page-faults",
	"cycles",     "instructions",	  "branches",	    "branch-misses",
};

static struct weir_error *set_interval(void *target, const struct option_row *row,
				       const char *value)
{
	return interval_parse(value, &((struct stat_run *)target)->capturing.interval);
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'e', "event", "EVENT", "count this in place of the usual ones; may be a list, and repeated", capturing_set },
	{ 'a', "all-cpus", NULL, "the same as --all; without a command, until Ctrl-C", capturing_set },
	{ 'I', "interval-print", "TIME", "print the counts of each interval; a bare number is milliseconds", set_interval },
	{ 0 },
};
/* clang-format on */

static const struct option_group stat_options = { "Counting", rows };

/* As with perf, the other events are counted all the same where the machine lacks one. */
static struct weir_error *choose_events(struct weir_event_set *set)
{
	bool by_default = !weir_event_set_count_outputs(set);

	for (size_t index = 0; by_default && index < WEIR_COUNT(default_events); index++)
		WEIR_TRY(weir_event_set_option(set, "event", default_events[index]));
	for (size_t index = 0; index < weir_event_set_size(set);) {
		struct weir_spec *spec = weir_event_set_at(set, index);
		struct weir_error *error =
			spec->role == WEIR_ROLE_OUTPUT ? weir_spec_fit_counter(spec) : NULL;

		if (!error) {
			index++;
			continue;
		}
		if (weir_error_errno(error) != ENOENT || weir_event_set_count_outputs(set) == 1)
			return error;
		if (!by_default)
			say("%s", weir_error_message(error));
		weir_error_destroy(error);
		weir_event_set_remove(set, index);
	}
	return NULL;
}

static struct weir_error *print_interval(struct capturing *capturing)
{
	struct stat_run *run = WEIR_CONTAINER_OF(capturing, struct stat_run, capturing);
	const struct weir_ledger start = { WEIR_RECORD_HEADER(WEIR_RECORD_LEDGER, start,
							      weir_now()) };
	WEIR_AUTO_BUFFER struct weir_buffer ledger = { 0 };

	if (!interval_is_over(capturing->watched[0]))
		return NULL;
	weir_builder_start(&ledger, &start.header, sizeof(start));
	if (run->counting) {
		weir_counting_add_rows(run->counting, &ledger);
	} else if (capturing->pipeline->source) {
		struct weir_event_source *source =
			weir_perf_source_hooks(capturing->pipeline->source);

		source->account(source, &ledger, true);
	}
	return ledger.failed
		       ? weir_error_no_memory()
		       : weir_totals_write_interval(run->totals, weir_builder_record(&ledger));
}

static struct weir_error *prepare(struct stat_run *run, char ***words)
{
	struct capturing *capturing = &run->capturing;
	struct display *display = &run->display;

	WEIR_TRY(capturing_init(capturing));
	display_init(display, &capturing->pipeline->settings.detail, capturing->pipeline);
	weir_detail_select_none(display->detail);
	run->set = &capturing->pipeline->settings.events;
	run->set->counts_only = true;
	capturing->quiet_attach = true;
	WEIR_TRY(weir_pipeline_set(capturing->pipeline, "follow", "yes"));
	WEIR_TRY(options_parse(&stat_command, (void *[]){ run, capturing }, words));
	WEIR_TRY(capturing_accept_target(capturing, *words));
	WEIR_TRY(choose_events(run->set));
	WEIR_TRY(display_open_stream(display, capturing->output, STDERR_FILENO));
	capturing->serve = capturing->interval ? print_interval : NULL;
	return weir_totals_add(display->model, &display->stream, capturing->json,
			       capturing->interval, &run->totals);
}

/* Until they have all ended, and with none for ever; but only until weir is interrupted, or for
 * --duration. */
static struct weir_error *await_processes(struct stat_run *run, const pid_t *pids, size_t count)
{
	struct capturing *capturing = &run->capturing;
	uint64_t duration = capturing->pipeline->settings.capture.duration;
	uint64_t deadline = weir_now() + duration;
	struct weir_error *error = NULL;
	sigset_t all;
	sigset_t usual;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &usual);
	for (size_t index = 0; index < WEIR_MAX(count, 1); index++) {
		WEIR_AUTO_CLOSE int process = count ? syscall(SYS_pidfd_open, pids[index], 0) : -1;
		bool ended = count && process < 0 && errno == ESRCH;

		while (!ended && !error && !run->is_time_up && !interrupt_signal()) {
			struct pollfd ready[] = { { process, POLLIN },
						  { capturing->watched[0], POLLIN } };
			const struct timespec left =
				weir_timespec(weir_time_between(weir_now(), deadline));

			run->is_time_up =
				!ppoll(ready, WEIR_COUNT(ready), duration ? &left : NULL, &usual);
			ended = ready[0].revents;
			error = ready[1].revents ? print_interval(capturing) : NULL;
		}
	}
	sigprocmask(SIG_SETMASK, &usual, NULL);
	return error;
}

static struct weir_error *count_plainly(struct stat_run *run, char **command, int *status)
{
	WEIR_CLEANUP(weir_counting_destroy_at) struct weir_counting *counting = NULL;
	struct capturing *capturing = &run->capturing;
	const struct weir_capture_config *config = &capturing->pipeline->settings.capture;
	const struct remarks_options remarks = { .show_ledger = capturing->show_ledger };
	const struct weir_target target = capturing_target(capturing, command);

	WEIR_TRY(remarks_insert(&remarks, &run->display.sink));
	interrupt_catch(NULL, INTERRUPT_DEFAULT, *command);
	WEIR_TRY(weir_counting_create(run->set, config, &target, run->display.sink, &counting));
	pid_t child = weir_counting_command(counting);

	if (child)
		inherited_close(run->display.stream.fd);
	run->counting = counting;
	if (capturing->interval)
		WEIR_TRY(interval_start(capturing->interval, &capturing->watched[0]));
	if (!child || capturing->interval || config->duration)
		WEIR_TRY(await_processes(run, child ? &child : target.ids,
					 child ? 1 : target.id_count));
	if (child && run->is_time_up)
		say("the time is up, and process %d runs on", child);
	else if (child && !interrupt_await(child, status))
		interrupt_forward(child);
	if (interrupt_signal())
		*status = W_EXITCODE(0, interrupt_signal());
	return weir_counting_finish(counting);
}

/* Only the BPF programs can tell when a thread joins or leaves. */
static bool is_plain(const struct stat_run *run)
{
	struct weir_pipeline *pipeline = run->capturing.pipeline;

	return weir_counting_suffices(run->set) && !pipeline->settings.capture.children &&
	       (run->set->everywhere || !weir_pipeline_has_scope(pipeline));
}

static int run_stat(char **words)
{
	struct stat_run run = { 0 };
	struct weir_error *error = prepare(&run, &words);
	int status = 0;

	if (!error && is_plain(&run))
		error = count_plainly(&run, words, &status);
	else if (!error)
		status = capturing_run(&run.capturing, words, &run.display.sink,
				       &run.display.stream);
	capturing_release(&run.capturing);
	display_release(&run.display);
	return error ? fail(error) : capturing_end(status);
}

const struct command stat_command = {
	.name = "stat",
	.usage = "[OPTION]... {COMMAND [ARGUMENT]... | -p PID}",
	.summary = "count events, also only inside a function",
	.groups = { &stat_options, &capturing_options },
	.run = run_stat,
};
