#include "cli/daemon.h"

#include <errno.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "capture/process/command.h"
#include "cli/message.h"

/* The tracer says who it is, is named as the one that may attach, and says when it has. */
static _Noreturn void become_command(const struct weir_command *command, int channel)
{
	pid_t tracer;
	char step = 0;

	if (read(channel, &tracer, sizeof(tracer)) != sizeof(tracer))
		_exit(EXIT_FAILURE);
	prctl(PR_SET_PTRACER, tracer);
	if (write(channel, &step, 1) != 1 || read(channel, &step, 1) != 1)
		_exit(EXIT_FAILURE);
	say("%s: %s", stands_in_for_strace() ? "exec" : "cannot run the command",
	    strerror(weir_command_exec(command)));
	_exit(EXIT_FAILURE);
}

static struct weir_error *become_tracer(struct weir_pipeline *pipeline, char **words, pid_t target,
					int channel)
{
	pid_t tracer = getpid();
	char step;

	if (write(channel, &tracer, sizeof(tracer)) != sizeof(tracer) ||
	    read(channel, &step, 1) != 1)
		return weir_error_create("the command's process has gone");
	WEIR_TRY(weir_pipeline_start(
		pipeline, &(struct weir_target){ words, &target, 1, .before_exec = true }));
	return write(channel, &step, 1) == 1 ? NULL
					     : weir_error_create("the command's process has gone");
}

struct weir_error *daemon_start(struct weir_pipeline *pipeline, char **words, enum daemon_kind kind)
{
	WEIR_CLEANUP(weir_command_release) struct weir_command command = {};
	const struct weir_capture_config *config = &pipeline->settings.capture;
	pid_t target = getpid();
	int ends[2];

	WEIR_TRY(weir_command_prepare(&command, words, config->environment, config->user));
	if (config->argv0)
		WEIR_TRY(weir_command_rename(&command, config->argv0));
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return weir_error_from_errno(errno, "cannot start the tracer's process");
	WEIR_AUTO_CLOSE int command_end = ends[0];
	WEIR_AUTO_CLOSE int tracer_end = ends[1];
	pid_t child = fork();

	if (child > 0) {
		close(tracer_end);
		waitpid(child, NULL, 0);
		become_command(&command, command_end);
	}
	/* The command must not find the tracer among its children. */
	if (!child)
		child = fork();
	if (child < 0)
		return weir_error_from_errno(errno, "cannot start the tracer's process");
	if (child)
		_exit(EXIT_SUCCESS);
	weir_cleanup_close(&command_end);
	if (kind == DAEMON_GROUP)
		setpgid(0, 0);
	if (kind == DAEMON_SESSION)
		setsid();
	return become_tracer(pipeline, words, target, tracer_end);
}
