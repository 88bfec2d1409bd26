#include "cli/capturing.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/file.h"
#include "capture/config.h"
#include "capture/process/family.h"
#include "capture/process/proc_mount.h"
#include "cli/daemon.h"
#include "cli/display.h"
#include "cli/inherited.h"
#include "cli/init.h"
#include "cli/interval.h"
#include "cli/message.h"
#include "cli/remarks.h"
#include "cli/slice.h"
#include "filter/flight.h"

#define FAILURE W_EXITCODE(EXIT_FAILURE, 0)

struct weir_error *capturing_init(struct capturing *capturing)
{
	*capturing = (struct capturing){ .watched = { -1, -1 } };
	fail(weir_proc_mount_own());
	return weir_pipeline_create(&capturing->pipeline);
}

void capturing_release(struct capturing *capturing)
{
	interrupt_forget_pipeline();
	weir_pipeline_destroy(WEIR_TAKE(capturing->pipeline));
	weir_buffer_release(&capturing->targets);
	weir_map_release(&capturing->threads, free);
	keeping_release(&capturing->keeping);
}

struct weir_error *capturing_accept_target(const struct capturing *capturing, char **command)
{
	bool has_scope = weir_pipeline_has_scope(capturing->pipeline);

	if (!*command && !capturing->targets.size && !has_scope)
		return misuse_in_strace(
			weir_error_create(
				"nothing to trace: give a command, or -p PID, --cgroup, --unit, --container or --all"),
			"must have PROG [ARGS] or -p PID");
	if (has_scope && (capturing->targets.size || capturing->daemon))
		return weir_error_create(
			"-p and -D cannot go with --cgroup, --unit, --container or --all");
	/* Now, so that a wrong name is told before anything else. */
	WEIR_TRY(weir_scope_resolve(&capturing->pipeline->settings.scope));
	if (capturing->daemon && (!*command || capturing->targets.size))
		return weir_error_create("-D needs a command, and cannot go with -p");

	/* A file that exists is checked before it is truncated, and a new one once it is there. */
	WEIR_AUTO_CLOSE int output = open(capturing->output ?: "", O_PATH | O_CLOEXEC);

	WEIR_TRY(keeping_check_apart(&capturing->keeping, output));
	/* With -D the command takes this process over. */
	return *command && !capturing->daemon ? init_split_off() : NULL;
}

struct weir_target capturing_target(const struct capturing *capturing, char **command)
{
	return (struct weir_target){ *command ? command : NULL,
				     WEIR_BUFFER_ITEMS(&capturing->targets, pid_t),
				     WEIR_BUFFER_COUNT(&capturing->targets, pid_t) };
}

static struct weir_error *spawn_without_terminal(struct weir_pipeline *pipeline,
						 const struct weir_target *target)
{
	WEIR_AUTO_CLOSE int null = open("/dev/null", O_RDWR | O_CLOEXEC);
	int kept[STDERR_FILENO + 1];

	for (int fd = 0; fd <= STDERR_FILENO; fd++) {
		kept[fd] = isatty(fd) ? fcntl(fd, F_DUPFD_CLOEXEC, 0) : -1;
		if (kept[fd] >= 0)
			dup2(null, fd);
	}
	struct weir_error *error = weir_pipeline_start(pipeline, target);

	for (int fd = 0; fd <= STDERR_FILENO; fd++) {
		if (kept[fd] >= 0)
			dup2(kept[fd], fd);
		weir_cleanup_close(&kept[fd]);
	}
	return error;
}

static bool tell_of_download(const char *line)
{
	if (line)
		say("%s", line);
	return !interrupt_signal();
}

/* As in strace, -f follows only the children that come later. */
static void hint_at_children(const struct capturing *capturing)
{
	const struct weir_capture_config *config = &capturing->pipeline->settings.capture;
	WEIR_AUTO_BUFFER struct weir_buffer family = {};

	if (!config->follow || config->children || capturing->quiet_attach)
		return;
	weir_buffer_append(&family, capturing->targets.data, capturing->targets.size);
	weir_error_destroy(weir_family_add_descendants(&family));
	if (family.size > capturing->targets.size)
		say("children that run already are left out (%zu); --children traces them too",
		    (family.size - capturing->targets.size) / sizeof(pid_t));
}

static struct weir_error *start(struct capturing *capturing, char **command)
{
	struct weir_pipeline *pipeline = capturing->pipeline;
	const struct weir_target target = capturing_target(capturing, command);

	pipeline->settings.events.tell_of_download = tell_of_download;
	if (capturing->daemon)
		return daemon_start(pipeline, command, capturing->daemon);
	if (capturing->targets.size)
		hint_at_children(capturing);
	if (*command && capturing->hides_terminal)
		return spawn_without_terminal(pipeline, &target);
	return weir_pipeline_start(pipeline, &target);
}

static void tell_count(const struct capturing *capturing)
{
	const struct weir_capture_config *config = &capturing->pipeline->settings.capture;
	size_t count = weir_capture_supervision(capturing->pipeline->capture)->processes_found;
	const char *noun = count == 1 ? "process" : "processes";

	if (config->scope && config->scope->path)
		say("found %zu %s in cgroup %s%s", count, noun, config->scope->path,
		    count ? "" : "; waiting for one");
	else if (config->scope || (config->children && capturing->targets.size))
		say("found %zu %s", count, noun);
}

/* Without root, ptrace is what a user expects, and only one at a terminal gets a hint. */
static void hint_at_fast_path(const struct capturing *capturing)
{
	const struct weir_error *cause = weir_capture_fallback(capturing->pipeline->capture);

	if (!cause)
		return;
	if (weir_error_errno(cause) != EPERM || !geteuid())
		say("using ptrace, which is as slow as strace: %s", weir_error_message(cause));
	else if (isatty(STDERR_FILENO))
		say("using ptrace, which is as slow as strace; run weir with sudo for the fast path");
}

static struct weir_error *serve_request(struct capturing *capturing)
{
	if (capturing->serve)
		WEIR_TRY(capturing->serve(capturing));
	if (!capturing->flight || !interrupt_take_request())
		return NULL;
	return weir_flight_save(capturing->flight, weir_now());
}

static void settle_recordings(struct capturing *capturing)
{
	weir_recording_file_settle(&capturing->keeping.copy);
	if (capturing->recording)
		weir_recording_file_settle(capturing->recording);
}

static bool is_of_command(const struct capturing *capturing, const struct weir_record *record)
{
	return (pid_t)record->tid == weir_pipeline_command(capturing->pipeline);
}

/* For -b execve. The status of a command that has been left is not weir's. */
static struct weir_error *follow_detaching(struct capturing *capturing,
					   const struct weir_record *record)
{
	struct weir_map *threads = &capturing->threads;

	if (record->type == WEIR_RECORD_EXEC)
		free(weir_map_remove(threads, ((const struct weir_exec *)record)->old_tid));
	if (record->type == WEIR_RECORD_EXEC || record->type == WEIR_RECORD_THREAD)
		return weir_map_obtain(threads, record->tid, 1) ? NULL : weir_error_no_memory();
	if (record->type != WEIR_RECORD_DETACH && record->type != WEIR_RECORD_THREAD_END)
		return NULL;
	free(weir_map_remove(threads, record->tid));
	if (record->type == WEIR_RECORD_DETACH && is_of_command(capturing, record))
		capturing->drops_status = true;
	/* strace waits for its child, unless it writes to a command of its own. */
	if (capturing->drops_status && !threads->count && display_is_command(capturing->output))
		capturing_leave(capturing);
	return NULL;
}

void capturing_leave(struct capturing *capturing)
{
	capturing->leave_command = true;
	capturing->drops_status |= !capturing->saw_command_end;
	weir_pipeline_stop(capturing->pipeline);
}

/* Up to and including the LEDGER. */
static struct weir_error *pump(struct capturing *capturing, struct weir_sink *sink)
{
	if (capturing->interval)
		WEIR_TRY(interval_start(capturing->interval, &capturing->watched[0]));
	struct weir_pipeline *pipeline = capturing->pipeline;
	struct pollfd ready[] = { { weir_capture_fd(pipeline->capture), POLLIN },
				  { interrupt_request_fd(), POLLIN },
				  { capturing->watched[0], POLLIN },
				  { capturing->watched[1], POLLIN } };
	bool detaches = pipeline->settings.capture.detach_on_exec;
	const struct weir_record *record;

	slice_shorten();
	for (;;) {
		WEIR_TRY(weir_pipeline_next(pipeline, &record));
		if (!record) {
			WEIR_TRY(serve_request(capturing));
			poll(ready, weir_poll_count(ready, WEIR_COUNT(ready)), -1);
			/* A terminal that has hung up stays readable. */
			if (ready[WEIR_COUNT(ready) - 1].revents & (POLLHUP | POLLERR))
				ready[WEIR_COUNT(ready) - 1].fd = -1;
			continue;
		}
		if (record->type == WEIR_RECORD_LEDGER)
			break;
		if (record->type == WEIR_RECORD_THREAD_END && is_of_command(capturing, record))
			capturing->saw_command_end = true;
		WEIR_TRY(sink->write(sink, record));
		if (record->type == WEIR_RECORD_EXEC)
			settle_recordings(capturing);
		if (detaches)
			WEIR_TRY(follow_detaching(capturing, record));
		if (record->type == WEIR_RECORD_TICK)
			WEIR_TRY(serve_request(capturing));
		if (capturing->keeping.max_size)
			keeping_check_size(&capturing->keeping, pipeline);
	}
	return sink->write(sink, record) ?: sink->finish(sink);
}

static int await_command(struct capturing *capturing)
{
	pid_t command = weir_pipeline_command(capturing->pipeline);
	const struct weir_supervision *end = weir_capture_supervision(capturing->pipeline->capture);
	bool ended = !command || (end->done && end->command_ended);
	int status = command && ended ? end->command_status : 0;

	if (weir_pipeline_stopped_target(capturing->pipeline)) {
		say("the program is stopped at the hit, and weir has left it; attach with gdb -p %d, or let it go on with SIGCONT",
		    weir_pipeline_stopped_target(capturing->pipeline));
		return 0;
	}
	if (!ended && end->done && end->time_is_up && !interrupt_signal()) {
		say("the time is up, and process %d runs on", command);
		return 0;
	}
	/* Nothing stays loaded while the program runs on. */
	interrupt_forget_pipeline();
	weir_pipeline_destroy(WEIR_TAKE(capturing->pipeline));
	/* A probe records its end a moment before it can be reaped. */
	if (!ended && (!capturing->leave_command || capturing->saw_command_end))
		ended = interrupt_await(command, &status);
	if (!ended)
		interrupt_forward(command);
	if (interrupt_signal())
		return W_EXITCODE(0, interrupt_signal());
	return capturing->drops_status ? 0 : status;
}

int capturing_run(struct capturing *capturing, char **command, struct weir_sink **sink,
		  struct weir_stream *output)
{
	const struct remarks_options remarks = {
		.ledger = capturing->ledger,
		.show_ledger = capturing->show_ledger,
		.show_attach = !capturing->quiet_attach &&
			       !weir_pipeline_has_scope(capturing->pipeline) &&
			       !capturing->pipeline->settings.capture.children,
		.is_daemon = capturing->daemon,
		.pipeline = capturing->pipeline,
		.stream = capturing->stream,
	};

	if (fail(remarks_insert(&remarks, sink)) ||
	    fail(keeping_start(&capturing->keeping, capturing->pipeline, output, sink)) ||
	    (capturing->flight && fail(interrupt_catch_requests())))
		return FAILURE;
	capturing->pipeline->settings.capture.output_fd = output->fd;
	capturing->pipeline->settings.capture.owns_process = true;
	capturing->pipeline->settings.capture.ends_early |=
		capturing->keeping.max_size ||
		capturing->pipeline->settings.events.signal == SIGSTOP;
	capturing->pipeline->settings.capture.words_as_strace = stands_in_for_strace();
	interrupt_catch(capturing->pipeline, capturing->interruption, *command);
	if (fail(start(capturing, command)))
		return FAILURE;
	interrupt_note_start(weir_pipeline_command(capturing->pipeline), output->fd);
	if (*command)
		inherited_close(output->fd);
	else
		settle_recordings(capturing);
	hint_at_fast_path(capturing);
	tell_count(capturing);
	struct weir_error *error = pump(capturing, *sink);

	if (!error)
		return await_command(capturing);
	say("%s; the trace ends here, and the program runs on", weir_error_message(error));
	weir_error_destroy(error);
	return await_command(capturing) ?: FAILURE;
}

int capturing_end(int status)
{
	if (WIFSIGNALED(status))
		interrupt_die(WTERMSIG(status));
	return WEXITSTATUS(status);
}
