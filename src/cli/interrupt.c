#include "cli/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "base/clock.h"

/* Two signals within this time may be one request: timeout sends to its child and to its group. */
#define ECHO_TIME (300 * WEIR_MILLISECOND)

enum {
	SHELL_SIGNAL_BASE = 128
};

/* A signal handler has no other way to reach these. */
static struct {
	struct weir_pipeline *volatile pipeline;
	volatile sig_atomic_t signal;
	volatile sig_atomic_t from_terminal;
	uint64_t time;
	bool leave_to_command;
	volatile int command_fd;
	volatile int output_fd;
	int request_fd;
} interrupted = { .command_fd = -1, .output_fd = -1, .request_fd = -1 };

static void do_nothing(int signal, siginfo_t *info, void *context)
{
}

/* Killing weir harms nothing. */
static _Noreturn void give_up(void)
{
	if (!interrupted.from_terminal)
		syscall(SYS_pidfd_send_signal, interrupted.command_fd, interrupted.signal, NULL, 0);
	interrupt_die(interrupted.signal);
}

static void give_up_if_stalled(int signal)
{
	struct pollfd output = { interrupted.output_fd, POLLOUT };

	if (output.fd >= 0 && !poll(&output, 1, 0))
		give_up();
}

static void take_second_signal(bool from_terminal)
{
	const struct timeval interval = { .tv_usec = ECHO_TIME / WEIR_MICROSECOND };

	if (from_terminal || weir_now() - interrupted.time > ECHO_TIME)
		give_up();
	sigaction(SIGALRM,
		  &(struct sigaction){ .sa_handler = give_up_if_stalled, .sa_flags = SA_RESTART },
		  NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){ interval, interval }, NULL);
}

static void stop_pipeline(int signal, siginfo_t *info, void *context)
{
	/* A hangup can come twice, and nobody is left to ask again. */
	bool from_terminal = info->si_code == SI_KERNEL && signal != SIGHUP;

	if (from_terminal && interrupted.leave_to_command) {
		/* If the command outlives this one, the next detaches. */
		interrupted.leave_to_command = false;
		return;
	}
	bool is_second = interrupted.signal && signal != SIGHUP;

	interrupted.signal = signal;
	interrupted.from_terminal = from_terminal;
	if (is_second)
		take_second_signal(from_terminal);
	else
		interrupted.time = weir_now();
	if (interrupted.pipeline)
		weir_pipeline_stop(interrupted.pipeline);
}

/* A signal that came ignored stays so, for the command's sake. */
static void handle(int signal, void (*handler)(int, siginfo_t *, void *), bool even_if_ignored)
{
	struct sigaction action = { .sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART };
	struct sigaction old;

	if (!sigaction(signal, NULL, &old) && (old.sa_handler != SIG_IGN || even_if_ignored))
		sigaction(signal, &action, NULL);
}

void interrupt_survive_failed_writes(void)
{
	handle(SIGPIPE, do_nothing, false);
	handle(SIGXFSZ, do_nothing, false);
}

void interrupt_catch(struct weir_pipeline *pipeline, enum interruption interruption,
		     bool has_command)
{
	static const int fatal[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };

	interrupted.pipeline = pipeline;
	interrupted.leave_to_command = has_command && interruption == INTERRUPT_DEFAULT;
	for (size_t i = 0; interruption != INTERRUPT_ANYWHERE && i < WEIR_COUNT(fatal); i++) {
		/* A script's background job starts with SIGINT ignored, and is ended with it. */
		handle(fatal[i], interruption >= INTERRUPT_NEVER ? do_nothing : stop_pipeline,
		       !has_command && fatal[i] == SIGINT);
	}
	if (interruption == INTERRUPT_NEVER_TSTP)
		handle(SIGTSTP, do_nothing, false);
}

void interrupt_note_start(pid_t command, int output_fd)
{
	if (command)
		interrupted.command_fd = (int)syscall(SYS_pidfd_open, command, 0);
	interrupted.output_fd = output_fd;
}

static void note_request(int signal, siginfo_t *info, void *context)
{
	int number = errno;

	eventfd_write(interrupted.request_fd, 1);
	errno = number;
}

struct weir_error *interrupt_catch_requests(void)
{
	interrupted.request_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (interrupted.request_fd < 0)
		return weir_error_from_errno(errno, "cannot wait for SIGUSR2");
	handle(SIGUSR2, note_request, false);
	return NULL;
}

int interrupt_request_fd(void)
{
	return interrupted.request_fd;
}

bool interrupt_take_request(void)
{
	eventfd_t count;

	return eventfd_read(interrupted.request_fd, &count) == 0;
}

void interrupt_forget_pipeline(void)
{
	interrupted.pipeline = NULL;
}

int interrupt_signal(void)
{
	return interrupted.signal;
}

bool interrupt_await(pid_t child, int *status)
{
	sigset_t all;
	sigset_t usual;
	pid_t ended = 0;

	handle(SIGCHLD, do_nothing, true);
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &usual);
	sigset_t waiting = usual;

	sigdelset(&waiting, SIGCHLD);
	while (!interrupted.signal && !(ended = waitpid(child, status, WNOHANG)))
		sigsuspend(&waiting);
	sigprocmask(SIG_SETMASK, &usual, NULL);
	return ended;
}

void interrupt_forward(pid_t command)
{
	if (interrupted.signal && !interrupted.from_terminal)
		kill(command, interrupted.signal);
}

_Noreturn void interrupt_die(int signal)
{
	sigset_t only;

	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
	sigaction(signal, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
	sigemptyset(&only);
	sigaddset(&only, signal);
	sigprocmask(SIG_UNBLOCK, &only, NULL);
	raise(signal);
	/* The first process of a pid namespace cannot signal itself. */
	_exit(SHELL_SIGNAL_BASE + signal);
}
