/*
 * A program that does a little of everything until its standard input ends, and checks all of it:
 * SCENE PAUSE. Each worker sleeps PAUSE microseconds between rounds. It prints "ready" at the
 * start, and at the end how many rounds each worker has made.
 */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "scenes.h"

enum {
	CALLS_PER_THREAD = 10000000,
	/* A thread or a process costs about as much as this many calls. */
	HEAVY = 20,
	CHILD_STATUS = 7,
};

struct worker {
	void (*round)(long number);
	long weight;
	pthread_t thread;
	long rounds;
};

volatile long watched;
static atomic_bool ending;
static _Thread_local volatile long handled;

__attribute__((noinline, noclone)) long take(long number)
{
	__asm__ volatile("");
	return -number;
}

static void checked_mark(long number)
{
	errno = 0;
	mark(number);
	CHECK(errno == EBADF);
}

static void use_everything(long number)
{
	CHECK(take(number) == -number);
	checked_mark(number);
	watched = number;
}

/* Only SIGSTOP can park this thread. */
static void block_everything(long number)
{
	sigset_t set;

	if (number % CALLS_PER_THREAD == 0) {
		sigfillset(&set);
		pthread_sigmask(SIG_BLOCK, &set, NULL);
	}
	checked_mark(number);
	CHECK(!sigpending(&set) && !sigismember(&set, SIGWINCH) && !sigismember(&set, SIGURG));
}

static void note_signal(int signal)
{
	handled++;
}

static void signal_itself(long number)
{
	long before = handled;

	checked_mark(number);
	raise(SIGUSR1);
	CHECK(handled == before + 1);
}

static void *mark_once(void *number)
{
	checked_mark((long)number);
	return NULL;
}

static void make_thread(long number)
{
	pthread_t thread;

	CHECK(!pthread_create(&thread, NULL, mark_once, (void *)number));
	pthread_join(thread, NULL);
}

static void make_process(long number)
{
	pid_t child = fork();
	int status;

	if (!child) {
		checked_mark(number);
		_exit(CHILD_STATUS);
	}
	CHECK(waitpid(child, &status, 0) == child);
	CHECK(status == W_EXITCODE(CHILD_STATUS, 0));
}

static struct worker workers[] = {
	{ use_everything, 1 },	{ block_everything, 1 }, { signal_itself, 1 },
	{ make_thread, HEAVY }, { make_process, HEAVY },
};

static void *work(void *argument)
{
	struct worker *worker = argument;

	while (!ending && worker->rounds < CALLS_PER_THREAD) {
		worker->round((worker - workers) * CALLS_PER_THREAD + worker->rounds++);
		if (number_argument(0))
			usleep(number_argument(0) * worker->weight);
	}
	return NULL;
}

static void until_input_ends(void)
{
	const size_t count = sizeof(workers) / sizeof(*workers);
	char byte;

	signal(SIGUSR1, note_signal);
	for (size_t i = 0; i < count; i++)
		CHECK(!pthread_create(&workers[i].thread, NULL, work, &workers[i]));
	printf("ready %d\n", getpid());
	fflush(stdout);
	CHECK(read(0, &byte, 1) == 0);
	ending = true;
	for (size_t i = 0; i < count; i++) {
		pthread_join(workers[i].thread, NULL);
		printf("%ld ", workers[i].rounds);
	}
	printf("unharmed\n");
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "until-input-ends", until_input_ends },
		{ NULL },
	};

	return play_scene(scenes, argv);
}
