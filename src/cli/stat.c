/* weir stat: counters. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "capture/counting.h"
#include "cli/capturing.h"
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/inherited.h"
#include "cli/message.h"
#include "cli/remarks.h"
#include "event/counter.h"
#include "output/table/totals.h"

struct stat_run {
	struct capturing capturing;
	struct display display;
	struct weir_event_set *set;
};

static const char *const default_events[] = {
	"task-clock", "context-switches", "cpu-migrations", "page-faults",
	"cycles",     "instructions",	  "branches",	    "branch-misses",
};

static struct weir_error *set_option(void *target, const struct option_row *row, const char *value)
{
	return weir_event_set_option(((struct stat_run *)target)->set, row->name, value);
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'e', "event", "EVENT", "count this in place of the usual ones; may be a list, and repeated", set_option },
	{ 'a', "all-cpus", NULL, "count for all processes; without a target, until Ctrl-C", set_option },
	{ 0 },
};
/* clang-format on */

static const struct option_group stat_options = { "Counting", rows };

static int run_stat(char **words);

const struct command stat_command = {
	.name = "stat",
	.usage = "[OPTION]... {COMMAND [ARGUMENT]... | -p PID}",
	.summary = "count events, also only inside a function",
	.groups = { &stat_options, &capturing_options },
	.run = run_stat,
};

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

static struct weir_error *prepare(struct stat_run *run, char ***words)
{
	struct capturing *capturing = &run->capturing;
	struct display *display = &run->display;

	WEIR_TRY(capturing_init(capturing));
	display_init(display, weir_pipeline_detail(capturing->pipeline), capturing->pipeline);
	weir_detail_select_none(display->detail);
	run->set = weir_pipeline_events(capturing->pipeline);
	run->set->counts_only = true;
	capturing->quiet_attach = true;
	WEIR_TRY(weir_pipeline_set(capturing->pipeline, "follow", "yes"));
	WEIR_TRY(options_parse(&stat_command, (void *[]){ run, capturing }, words));
	if (!run->set->everywhere || **words)
		WEIR_TRY(capturing_accept_target(capturing, *words));
	WEIR_TRY(choose_events(run->set));
	if (run->set->everywhere && !weir_counting_suffices(run->set))
		return weir_error_create(
			"-a counts only counters and tracepoints, without conditions or gates");
	WEIR_TRY(display_open_stream(display, capturing->output, STDERR_FILENO));
	return weir_totals_add(display->model, &display->stream, capturing->json);
}

/* Until they have all ended or weir is interrupted, and with none until the latter. */
static void await_processes(const struct weir_buffer *pids)
{
	size_t count = WEIR_BUFFER_COUNT(pids, pid_t);
	sigset_t all;
	sigset_t usual;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &usual);
	for (size_t index = 0; index < WEIR_MAX(count, 1); index++) {
		WEIR_AUTO_CLOSE int process =
			count ? syscall(SYS_pidfd_open, WEIR_BUFFER_ITEMS(pids, pid_t)[index], 0)
			      : -1;
		bool ended = count && process < 0 && errno == ESRCH;

		while (!ended && !interrupt_signal())
			ended = ppoll(&(struct pollfd){ process, POLLIN }, 1, NULL, &usual) > 0;
	}
	sigprocmask(SIG_SETMASK, &usual, NULL);
}

static struct weir_error *count_plainly(struct stat_run *run, char **command, int *status)
{
	WEIR_CLEANUP(weir_counting_destroy_at) struct weir_counting *counting = NULL;
	const struct capturing *capturing = &run->capturing;
	const struct remarks_options remarks = { .show_ledger = capturing->show_ledger };
	const struct weir_target target = {
		*command ? command : NULL,
		WEIR_BUFFER_ITEMS(&capturing->targets, pid_t),
		WEIR_BUFFER_COUNT(&capturing->targets, pid_t),
	};

	WEIR_TRY(remarks_insert(&remarks, &run->display.sink));
	interrupt_catch(NULL, INTERRUPT_DEFAULT, *command);
	WEIR_TRY(weir_counting_create(run->set, weir_pipeline_config(capturing->pipeline), &target,
				      run->display.sink, &counting));
	if (*command)
		inherited_close(run->display.stream.fd);
	if (!*command)
		await_processes(&capturing->targets);
	else if (!interrupt_await(weir_counting_command(counting), status))
		interrupt_forward(weir_counting_command(counting));
	if (interrupt_signal())
		*status = W_EXITCODE(0, interrupt_signal());
	return weir_counting_finish(counting);
}

static int run_stat(char **words)
{
	struct stat_run run = { 0 };
	struct weir_error *error = prepare(&run, &words);
	int status = 0;

	if (!error && weir_counting_suffices(run.set))
		error = count_plainly(&run, words, &status);
	else if (!error)
		status = capturing_run(&run.capturing, words, &run.display.sink,
				       &run.display.stream);
	capturing_release(&run.capturing);
	display_release(&run.display);
	return error ? fail(error) : capturing_end(status);
}
