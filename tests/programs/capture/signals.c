/* Uses of signals that a park could break: SCENE ROUNDS. */
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <time.h>

#include "scenes.h"

enum {
	PATIENCE_SECONDS = 60,
	CODE_OF_SECCOMP = 1,
	MORE_THAN_A_PROBE_COPIES = 40000,
};

static atomic_long caught;
static atomic_int last_code;
static atomic_int last_sender;
static atomic_int finished;
static atomic_int worker_tid;

static void count_signal(int signal, siginfo_t *info, void *context)
{
	last_code = info->si_code;
	last_sender = info->si_pid;
	caught++;
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags)
{
	struct sigaction action = { .sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags };

	sigfillset(&action.sa_mask);
	CHECK(!sigaction(signal, &action, NULL));
}

static sigset_t set_of(int signal)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, signal);
	return set;
}

static void mask(int how, int signal)
{
	sigset_t set = set_of(signal);

	pthread_sigmask(how, &set, NULL);
}

static void block_park_signals(void)
{
	mask(SIG_BLOCK, SIGWINCH);
	mask(SIG_BLOCK, SIGURG);
}

static void await_caught(long wanted)
{
	time_t start = time(NULL);

	while (caught < wanted && time(NULL) - start < PATIENCE_SECONDS)
		usleep(20);
	CHECK(caught == wanted);
}

static void *keep_calling(void *unused)
{
	worker_tid = gettid();
	while (!finished)
		mark(0);
	return NULL;
}

/* Sends a busy thread one signal at a time, at all moments of its parks. */
static void pester(int signal, int to_process)
{
	pthread_t worker;

	CHECK(!pthread_create(&worker, NULL, keep_calling, NULL));
	mask(SIG_BLOCK, signal);
	while (!worker_tid)
		usleep(20);
	for (long i = 1; i <= number_argument(0); i++) {
		CHECK(!(to_process ? kill(getpid(), signal)
				   : tgkill(getpid(), worker_tid, signal)));
		await_caught(i);
		if (signal != SIGCONT)
			CHECK(last_code == (to_process ? SI_USER : SI_TKILL) &&
			      last_sender == getpid());
	}
	finished = 1;
	pthread_join(worker, NULL);
	CHECK(caught == number_argument(0));
}

static void continue_handled(void)
{
	block_park_signals();
	handle(SIGCONT, count_signal, SA_RESTART);
	for (long i = 1; i <= number_argument(0); i++) {
		CHECK(!(i % 2 ? kill(getpid(), SIGCONT) : raise(SIGCONT)));
		CHECK(caught == i);
	}
}

static void continue_pending(void)
{
	const sigset_t only = set_of(SIGCONT);
	const struct timespec now = {};
	int fd = signalfd(-1, &only, SFD_NONBLOCK);
	struct signalfd_siginfo info;
	sigset_t pending;

	block_park_signals();
	mask(SIG_BLOCK, SIGCONT);
	for (long i = 0; i < number_argument(0); i++) {
		CHECK(!(i % 2 ? kill(getpid(), SIGCONT) : raise(SIGCONT)));
		CHECK(!sigpending(&pending) && sigismember(&pending, SIGCONT));
		if (i % 4 < 2)
			CHECK(sigtimedwait(&only, NULL, &now) == SIGCONT);
		else
			CHECK(read(fd, &info, sizeof(info)) == sizeof(info));
		CHECK(!sigpending(&pending) && !sigismember(&pending, SIGCONT));
	}
}

static void all_blocked(void)
{
	const struct timespec now = {};
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	for (long i = 0; i < number_argument(0); i++)
		CHECK(sigtimedwait(&all, NULL, &now) < 0 && errno == EAGAIN);
}

/* Leaves `signal` as the only one that can park. */
static void handle_park_signal(int signal)
{
	mask(SIG_BLOCK, signal == SIGURG ? SIGWINCH : SIGURG);
	handle(signal, count_signal, SA_RESTART);
}

static void urgent_data(void)
{
	struct sockaddr_in address = { AF_INET, 0, { htonl(INADDR_LOOPBACK) } };
	socklen_t size = sizeof(address);
	int listener = socket(AF_INET, SOCK_STREAM, 0);
	int sender = socket(AF_INET, SOCK_STREAM, 0);
	char byte;

	handle_park_signal(SIGURG);
	CHECK(!bind(listener, (void *)&address, size) && !listen(listener, 1));
	CHECK(!getsockname(listener, (void *)&address, &size) &&
	      !connect(sender, (void *)&address, size));
	int receiver = accept(listener, NULL, NULL);

	for (long i = 1; i <= number_argument(0); i++) {
		const struct f_owner_ex owner = { i % 2 ? F_OWNER_PID : F_OWNER_TID, getpid() };

		CHECK(!fcntl(receiver, F_SETOWN_EX, &owner));
		CHECK(send(sender, "!", 1, MSG_OOB) == 1);
		await_caught(i);
		CHECK(last_code == SI_KERNEL);
		while (recv(receiver, &byte, 1, MSG_OOB) != 1)
			CHECK(errno == EAGAIN);
	}
}

static void resize(void)
{
	pid_t child = fork();

	if (child) {
		expect_success_of(child);
		return;
	}
	int master = posix_openpt(O_RDWR | O_NOCTTY);

	handle_park_signal(SIGWINCH);
	CHECK(setsid() > 0 && !unlockpt(master) && open(ptsname(master), O_RDWR) >= 0);
	for (long i = 1; i <= number_argument(0); i++) {
		CHECK(!ioctl(master, TIOCSWINSZ, &(struct winsize){ .ws_row = i }));
		CHECK(caught == i && last_code == SI_KERNEL);
	}
	_exit(0);
}

static void same_signal(void)
{
	handle_park_signal(SIGWINCH);
	pester(SIGWINCH, 0);
}

static void same_signal_to_process(void)
{
	handle_park_signal(SIGURG);
	pester(SIGURG, 1);
}

static void look_for_park(int signal, siginfo_t *info, void *context)
{
	sigset_t pending;

	CHECK(!sigpending(&pending));
	CHECK(!sigismember(&pending, SIGWINCH) && !sigismember(&pending, SIGURG));
	count_signal(signal, info, context);
}

static void overtaking(void)
{
	handle(SIGUSR1, look_for_park, SA_RESTART);
	pester(SIGUSR1, 0);
}

/* Three signals become due at the very call that parks. */
static void overtaking_together(void)
{
	static const int signals[] = { SIGHUP, SIGUSR1, SIGTERM };
	sigset_t all = set_of(SIGHUP);

	for (int i = 0; i < 3; i++) {
		handle(signals[i], look_for_park, SA_RESTART);
		sigaddset(&all, signals[i]);
	}
	for (long round = 1; round <= number_argument(0); round++) {
		sigprocmask(SIG_BLOCK, &all, NULL);
		for (int i = 0; i < 3; i++)
			raise(signals[i]);
		sigprocmask(SIG_UNBLOCK, &all, NULL);
		CHECK(caught == 3 * round && last_code == SI_TKILL && last_sender == getpid());
	}
}

/* The kernel takes SIGSYS before signals of a lower number. */
static void overtaking_trap(void)
{
	struct sock_filter rules[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_getppid, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};

	handle(SIGSYS, look_for_park, 0);
	CHECK(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
	CHECK(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ 4, rules }));
	for (long round = 1; round <= number_argument(0); round++) {
		syscall(SYS_getppid);
		CHECK(caught == round && last_code == CODE_OF_SECCOMP);
	}
}

static sigjmp_buf escape;

static void jump_out(int signal, siginfo_t *info, void *context)
{
	siglongjmp(escape, 1);
}

static void masks(void)
{
	sigset_t none;
	sigset_t now;

	sigemptyset(&none);
	handle(SIGUSR1, count_signal, 0);
	handle(SIGUSR2, jump_out, 0);
	mask(SIG_BLOCK, SIGUSR1);
	for (volatile long i = 1; i <= number_argument(0); i++) {
		if (i % 3 == 0)
			block_park_signals();
		raise(SIGUSR1);
		CHECK((i % 2 ? sigsuspend(&none) : ppoll(NULL, 0, NULL, &none)) < 0 &&
		      errno == EINTR);
		if (!sigsetjmp(escape, 1))
			CHECK(raise(SIGUSR2) && 0);
		CHECK(!sigprocmask(SIG_BLOCK, NULL, &now) && caught == i);
		CHECK(sigismember(&now, SIGUSR1) && !sigismember(&now, SIGUSR2));
		CHECK(sigismember(&now, SIGURG) == (i % 3 == 0));
		CHECK(!sigpending(&now) && sigisemptyset(&now));
		mask(SIG_UNBLOCK, SIGURG);
		mask(SIG_UNBLOCK, SIGWINCH);
	}
}

static void restarts(void)
{
	int ends[2];
	char byte;

	handle(SIGALRM, count_signal, SA_RESTART);
	CHECK(!pipe(ends));
	pid_t child = fork();

	if (!child) {
		for (long i = 0; i < number_argument(0); i++)
			CHECK(!kill(getppid(), SIGALRM) && write(ends[1], "", 1) == 1);
		_exit(0);
	}
	for (long i = 0; i < number_argument(0); i++)
		CHECK(read(ends[0], &byte, 1) == 1);
	expect_success_of(child);
	CHECK(caught > 0);
}

static void epoll_waits(void)
{
	struct epoll_event event;
	int fd = epoll_create1(0);
	pthread_t worker;

	CHECK(!pthread_create(&worker, NULL, keep_calling, NULL));
	block_park_signals();
	for (long i = 0; i < number_argument(0); i++)
		CHECK(epoll_wait(fd, &event, 1, i % 8 == 0) == 0);
	finished = 1;
	pthread_join(worker, NULL);
}

static void epoll_waits_alone(void)
{
	struct epoll_event event;
	int fd = epoll_create1(0);

	for (long i = 0; i < number_argument(0); i++) {
		mark(i);
		CHECK(epoll_wait(fd, &event, 1, 5) == 0);
	}
}

/* The parent sees the stops that it causes, and no others. */
static void job_control(void)
{
	int status;

	block_park_signals();
	pid_t child = fork();

	if (!child)
		keep_calling(NULL);
	for (long i = 0; i < number_argument(0); i++) {
		CHECK(!waitpid(child, &status, WUNTRACED | WNOHANG));
		CHECK(!kill(child, SIGSTOP) && waitpid(child, &status, WUNTRACED) == child);
		CHECK(WIFSTOPPED(status) && WSTOPSIG(status) == SIGSTOP);
		CHECK(!waitpid(child, &status, WCONTINUED | WNOHANG));
		CHECK(!kill(child, SIGCONT) && waitpid(child, &status, WCONTINUED) == child);
		CHECK(WIFCONTINUED(status));
	}
	CHECK(!kill(child, SIGKILL) && waitpid(child, &status, 0) == child);
}

/* The handler blocks every park, so a park at the raise keeps the signal back. */
static void raising(void)
{
	char byte;

	handle(SIGUSR1, count_signal, 0);
	CHECK(!fcntl(0, F_SETFL, O_NONBLOCK));
	dprintf(1, "%d\n", getpid());
	for (long round = 1; round % 1000 || read(0, &byte, 1); round++)
		CHECK(!raise(SIGUSR1) && caught == round);
	dprintf(1, "unharmed\n");
}

/* A SIGCONT is always pending, which a SIGSTOP would erase. */
static void always_continued(void)
{
	char byte;

	block_park_signals();
	mask(SIG_BLOCK, SIGCONT);
	CHECK(!kill(getpid(), SIGCONT) && !fcntl(0, F_SETFL, O_NONBLOCK));
	dprintf(1, "%d\n", getpid());
	while (read(0, &byte, 1))
		continue;
	dprintf(1, "unharmed\n");
}

/* A child sends SIGCONTs, while each buffer has to be read from the parked thread. */
static void continued_buffers(void)
{
	static char buffer[MORE_THAN_A_PROBE_COPIES];
	pid_t parent = getpid();

	block_park_signals();
	pid_t child = fork();

	while (!child && !kill(parent, SIGCONT))
		usleep(1);
	for (long i = 0; child && i < number_argument(0); i++) {
		memset(buffer, ' ', sizeof(buffer));
		buffer[sprintf(buffer, "%ld", i)] = ' ';
		CHECK(pwrite(-1, buffer, sizeof(buffer), i) < 0);
	}
	CHECK(!child || (!kill(child, SIGKILL) && waitpid(child, NULL, 0) == child));
}

static void raises(void)
{
	handle(SIGUSR1, count_signal, 0);
	dprintf(1, "%d\n", getpid());
	for (long round = 1; round <= number_argument(0); round++)
		CHECK(!raise(SIGUSR1) && caught == round);
}

/* Says that it is ready, and then names each SIGUSR1. */
static void echo(void)
{
	sigset_t none;

	sigemptyset(&none);
	handle(SIGUSR1, count_signal, 0);
	mask(SIG_BLOCK, SIGUSR1);
	dprintf(1, "%d\n", getpid());
	for (long i = 0; i < number_argument(0); i++) {
		sigsuspend(&none);
		dprintf(1, "caught %ld\n", (long)caught);
	}
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "continue-handled", continue_handled },
		{ "continue-pending", continue_pending },
		{ "all-blocked", all_blocked },
		{ "urgent-data", urgent_data },
		{ "resize", resize },
		{ "same-signal", same_signal },
		{ "same-signal-to-process", same_signal_to_process },
		{ "overtaking", overtaking },
		{ "overtaking-together", overtaking_together },
		{ "overtaking-trap", overtaking_trap },
		{ "masks", masks },
		{ "restarts", restarts },
		{ "epoll-waits", epoll_waits },
		{ "epoll-waits-alone", epoll_waits_alone },
		{ "job-control", job_control },
		{ "raising", raising },
		{ "always-continued", always_continued },
		{ "continued-buffers", continued_buffers },
		{ "raises", raises },
		{ "echo", echo },
		{ NULL },
	};

	return play_scene(scenes, argv);
}
