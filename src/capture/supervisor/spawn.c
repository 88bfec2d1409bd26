/* Starting the command: its process waits, untouched, until it is being traced. */
#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "capture/process/command.h"
#include "capture/ptrace/call_filter.h"
#include "capture/supervisor/state.h"

enum {
	READING_END,
	WRITING_END
};

/* Between fork and exec, only async-signal-safe calls are allowed. */
static _Noreturn void run_child(const struct weir_command *command, const sigset_t *mask,
				const struct weir_buffer *filter, const int *start, int failure_fd)
{
	char go;

	close(start[WRITING_END]);
	/* Once the mask is lifted, a handler of weir's would run in the wrong process. */
	for (int signal = 1; signal < NSIG; signal++) {
		struct sigaction action;

		if (!sigaction(signal, NULL, &action) && action.sa_handler != SIG_IGN &&
		    action.sa_handler != SIG_DFL)
			sigaction(signal, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
	}
	if (read(start[READING_END], &go, sizeof(go)) != sizeof(go))
		_exit(EXIT_FAILURE);
	sigprocmask(SIG_SETMASK, mask, NULL);
	int failure =
		(filter->size ? weir_call_filter_install(filter) : 0) ?: weir_command_exec(command);

	_exit(write(failure_fd, &failure, sizeof(failure)) < 0 ? 2 : EXIT_FAILURE);
}

static void close_pipe(int (*ends)[2])
{
	weir_cleanup_close(&(*ends)[READING_END]);
	weir_cleanup_close(&(*ends)[WRITING_END]);
}

static struct weir_error *take_command(struct weir_supervisor *supervisor, pid_t pid)
{
	if (!supervisor->ptracer) {
		supervisor->parts->kernel->control->command_pid = pid;
		supervisor->command_fd = (int)syscall(SYS_pidfd_open, pid, 0);
		if (supervisor->command_fd < 0)
			return weir_error_from_errno(errno, "cannot wait for the command");
	}
	const struct weir_scope *scope = supervisor->config->scope;

	/* On the whole machine the command is traced like any other, from its exec on. */
	if (!scope || scope->kind == WEIR_SCOPE_ALL)
		WEIR_TRY(weir_attach_before_exec(supervisor, pid));
	supervisor->parts->shown->first_target = pid;
	return scope ? weir_scope_start(supervisor) : NULL;
}

/* Leaves `filter` empty if there is to be none. */
static void prepare_filter(struct weir_supervisor *supervisor, struct weir_buffer *filter)
{
	if (supervisor->parts->calls != WEIR_CALLS_FROM_PTRACE ||
	    !supervisor->config->filters_calls)
		return;
	if (!weir_call_filter_is_possible(supervisor->config))
		weir_queue_notice(
			supervisor->parts->queue,
			"--seccomp-bpf has no effect without -f, or with an option that leaves the program, such as -b or --duration");
	else if (weir_call_filter_build(supervisor->config->detail, filter))
		weir_ptracer_expect_filter(supervisor->ptracer);
	else
		filter->size = 0;
}

struct weir_error *weir_spawn(struct weir_supervisor *supervisor, char *const *words,
			      const sigset_t *mask)
{
	WEIR_CLEANUP(weir_command_release) struct weir_command command = {};
	WEIR_CLEANUP(close_pipe) int start[2] = { -1, -1 };
	WEIR_CLEANUP(close_pipe) int failure[2] = { -1, -1 };

	WEIR_TRY(weir_command_prepare(&command, words, supervisor->config->environment,
				      supervisor->config->user));
	if (supervisor->config->argv0)
		WEIR_TRY(weir_command_rename(&command, supervisor->config->argv0));
	WEIR_AUTO_BUFFER struct weir_buffer filter = {};

	prepare_filter(supervisor, &filter);
	if (pipe2(start, O_CLOEXEC) || pipe2(failure, O_CLOEXEC | O_NONBLOCK))
		return weir_error_from_errno(errno, "cannot start %s", words[0]);
	pid_t pid = fork();

	if (pid < 0)
		return weir_error_from_errno(errno, "cannot start %s", words[0]);
	if (!pid && supervisor->config->own_session)
		setsid();
	if (!pid && supervisor->sigchld_was_ignored)
		sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_IGN }, NULL);
	if (!pid)
		run_child(&command, mask, &filter, start, failure[WRITING_END]);
	struct weir_error *error = take_command(supervisor, pid);

	if (!error && write(start[WRITING_END], "", 1) != 1)
		error = weir_error_from_errno(errno, "cannot start %s", words[0]);
	if (error) {
		siginfo_t report;

		kill(pid, SIGKILL);
		while (!waitid(P_PID, pid, &report, WEXITED | __WALL) &&
		       report.si_code == CLD_TRAPPED)
			;
		return error;
	}
	supervisor->command = pid;
	supervisor->exec_failure = failure[READING_END];
	failure[READING_END] = -1;
	return NULL;
}

bool weir_spawn_reap(struct weir_supervisor *supervisor)
{
	struct weir_supervision *shown = supervisor->parts->shown;
	siginfo_t report = {};

	if (!waitid(P_PIDFD, supervisor->command_fd, &report, WEXITED | WNOHANG | __WALL)) {
		shown->command_status = weir_wait_status(&report);
		return shown->command_ended = report.si_pid;
	}
	/* The kernel or another thread of this program has reaped it. */
	shown->command_status = (int)supervisor->parts->kernel->control->command_status - 1;
	shown->command_ended = shown->command_status >= 0;
	return true;
}

void weir_spawn_report_failure(const struct weir_supervisor *supervisor)
{
	int failure;

	if (supervisor->exec_failure >= 0 &&
	    read(supervisor->exec_failure, &failure, sizeof(failure)) == sizeof(failure))
		weir_queue_notice(supervisor->parts->queue, "%s: %s",
				  supervisor->config->words_as_strace ? "exec"
								      : "cannot run the command",
				  strerror(failure));
}
