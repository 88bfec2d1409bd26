/*
 * Calls that a signal would cut short, under a rain of ignored ones: SCENE THREADS. With 2, the
 * call is made in a second thread, while the first makes calls of its own.
 */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <time.h>

#include "scenes.h"

enum {
	TIMEOUT_MILLISECONDS = 150,
	MILLION = 1000 * 1000,
	SIZE = MILLION,
	PART = 50 * 1000,
	PAUSE_MICROSECONDS = 5000,
	SHORT_PAUSE_MICROSECONDS = 200,
};

static char bytes[SIZE];
static atomic_int finished;

static long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000 + time.tv_nsec / MILLION;
}

/* A wait that began anew at each signal would never end. */
static void expect_timeout(long (*wait)(void), int error)
{
	long start = now();
	long result = wait();

	CHECK(error ? result < 0 && errno == error : !result);
	CHECK(now() - start >= TIMEOUT_MILLISECONDS * 9 / 10);
}

static long wait_for_events(void)
{
	return epoll_wait(epoll_create1(0), &(struct epoll_event){}, 1, TIMEOUT_MILLISECONDS);
}

static long wait_for_signal(void)
{
	sigset_t none;

	sigemptyset(&none);
	return sigtimedwait(&none, NULL, &(struct timespec){ 0, TIMEOUT_MILLISECONDS * MILLION });
}

static long wait_for_data(void)
{
	const struct timeval limit = { 0, TIMEOUT_MILLISECONDS * 1000 };
	int ends[2];

	CHECK(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	CHECK(!setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof(limit)));
	return read(ends[0], bytes, 1);
}

static void timeouts(void)
{
	expect_timeout(wait_for_events, 0);
	expect_timeout(wait_for_signal, EAGAIN);
	expect_timeout(wait_for_data, EAGAIN);
}

static char byte_at(long position)
{
	return (char)(position % 251);
}

static void fill(void)
{
	for (long i = 0; i < SIZE; i++)
		bytes[i] = byte_at(i);
}

static pid_t start_slow_reader(const int ends[2])
{
	pid_t child = fork();
	long done = 0;

	close(ends[child ? 0 : 1]);
	if (child)
		return child;
	for (ssize_t count; (count = read(ends[0], bytes, PART)) > 0; done += count) {
		for (long i = 0; i < count; i++)
			CHECK(bytes[i] == byte_at(done + i));
		usleep(PAUSE_MICROSECONDS);
	}
	_exit(done != SIZE);
}

static void writes(void)
{
	struct iovec parts[] = { { bytes, 7 },
				 { bytes + 7, 0 },
				 { bytes + 7, PART },
				 { bytes + 7 + PART, SIZE - 7 - PART } };
	const struct msghdr message = { .msg_iov = parts, .msg_iovlen = 4 };
	int ends[2];

	fill();
	for (int kind = 0; kind < 4; kind++) {
		CHECK(kind < 2 ? !pipe(ends) : !socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
		pid_t reader = start_slow_reader(ends);

		CHECK(kind != 0 || write(ends[1], bytes, SIZE) == SIZE);
		CHECK(kind != 1 || writev(ends[1], parts, 4) == SIZE);
		CHECK(kind != 2 || send(ends[1], bytes, SIZE, 0) == SIZE);
		CHECK(kind != 3 || sendmsg(ends[1], &message, 0) == SIZE);
		close(ends[1]);
		expect_success_of(reader);
	}
}

/* Enough signals for some to come at each step of a park. */
static void many_writes(void)
{
	int ends[2];

	CHECK(!pipe(ends));
	pid_t reader = fork();

	close(ends[reader ? 0 : 1]);
	while (!reader && read(ends[0], bytes, PART) > 0)
		usleep(SHORT_PAUSE_MICROSECONDS);
	if (!reader)
		_exit(0);
	for (long start = now(); now() - start < 2000;)
		CHECK(write(ends[1], bytes, 4 * PART) == 4 * PART);
	close(ends[1]);
	expect_success_of(reader);
}

static void whole_read(void)
{
	int ends[2];

	CHECK(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	pid_t writer = fork();

	if (!writer) {
		fill();
		for (long done = 0; done < SIZE; done += PART, usleep(PAUSE_MICROSECONDS))
			CHECK(write(ends[1], bytes + done, PART) == PART);
		_exit(0);
	}
	CHECK(recv(ends[0], bytes, SIZE, MSG_WAITALL) == SIZE);
	for (long i = 0; i < SIZE; i++)
		CHECK(bytes[i] == byte_at(i));
	expect_success_of(writer);
}

static void do_nothing(int signal)
{
}

/* The repair must not swallow an interruption that the program has asked for. */
static void handled(void)
{
	sigset_t alarm;

	sigemptyset(&alarm);
	sigaddset(&alarm, SIGALRM);
	CHECK(!sigaction(SIGALRM, &(struct sigaction){ .sa_handler = do_nothing }, NULL));
	pthread_sigmask(SIG_UNBLOCK, &alarm, NULL);
	ualarm(TIMEOUT_MILLISECONDS * 1000, TIMEOUT_MILLISECONDS * 1000);
	CHECK(epoll_wait(epoll_create1(0), &(struct epoll_event){}, 1, -1) < 0 && errno == EINTR);
	ualarm(0, 0);
}

static pid_t start_rain(int pause)
{
	pid_t parent = getpid();
	pid_t child = fork();

	if (!child)
		prctl(PR_SET_PDEATHSIG, SIGKILL);
	for (int round = 0; !child && !kill(parent, round % 2 ? SIGCHLD : SIGUSR1); round++)
		usleep(pause);
	CHECK(child > 0);
	return child;
}

static void *play(void *words)
{
	static const struct scene scenes[] = {
		{ "timeouts", timeouts },	{ "writes", writes },
		{ "many-writes", many_writes }, { "whole-read", whole_read },
		{ "handled", handled },		{ NULL },
	};

	CHECK(!play_scene(scenes, words));
	finished = 1;
	return NULL;
}

int main(int count, char **words)
{
	pthread_t second;
	sigset_t alarm;

	sigemptyset(&alarm);
	sigaddset(&alarm, SIGALRM);
	sigprocmask(SIG_BLOCK, &alarm, NULL);
	signal(SIGUSR1, SIG_IGN);
	pid_t rain = start_rain(strcmp(words[1], "many-writes") ? PAUSE_MICROSECONDS
								: SHORT_PAUSE_MICROSECONDS);

	if (!strcmp(words[2], "1")) {
		play(words);
	} else {
		CHECK(!pthread_create(&second, NULL, play, words));
		for (long round = 0; !finished; round++)
			mark(round);
	}
	return kill(rain, SIGKILL) || waitpid(rain, NULL, 0) != rain;
}
