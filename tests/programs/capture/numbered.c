/* Threads and processes that make numbered calls: SCENE THREADS CALLS. */
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>

#include "scenes.h"

enum {
	CALLS_PER_THREAD = 10000000,
	STACK_SIZE = 128 * 1024,
	PAYLOAD_SIZE = 3000,
};

static pthread_barrier_t everyone;
static void (*make_call)(long number) = mark;

static void *count(void *index)
{
	pthread_barrier_wait(&everyone);
	for (long i = 0, calls = number_argument(1); i < calls; i++)
		make_call((long)index * CALLS_PER_THREAD + i);
	return NULL;
}

static void threads(void)
{
	long thread_count = number_argument(0);
	pthread_t *all = calloc(thread_count, sizeof(*all));
	pthread_attr_t small;

	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, STACK_SIZE);
	pthread_barrier_init(&everyone, NULL, thread_count);
	for (long i = 0; i < thread_count; i++)
		CHECK(!pthread_create(&all[i], &small, count, (void *)i));
	for (long i = 0; i < thread_count; i++)
		pthread_join(all[i], NULL);
	printf("%ld\n", thread_count * number_argument(1));
	free(all);
}

/* No signal can park these. */
static void masked(void)
{
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	threads();
}

/* The buffer ends with the number, and is written over as soon as the call has returned. */
static void write_payload(long number)
{
	char payload[PAYLOAD_SIZE + 1];

	snprintf(payload, sizeof(payload), "%*ld", PAYLOAD_SIZE, number);
	syscall(SYS_pwrite64, -1, payload, PAYLOAD_SIZE, number);
}

static void payloads(void)
{
	make_call = write_payload;
	threads();
}

static void hop(long number)
{
	cpu_set_t one;

	CPU_ZERO(&one);
	CPU_SET(number % sysconf(_SC_NPROCESSORS_ONLN), &one);
	sched_setaffinity(0, sizeof(one), &one);
	mark(number);
}

static void hopping(void)
{
	make_call = hop;
	threads();
}

/* All threads count together, under a lock: each call ends before the next one starts. */
static void take_turn(long number)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static long next;

	pthread_mutex_lock(&lock);
	if (random() % 4)
		mark(next++);
	else
		hop(next++);
	pthread_mutex_unlock(&lock);
	if (random() % 8 == 0)
		write_payload(number);
}

static void turns(void)
{
	make_call = take_turn;
	threads();
}

static void processes(void)
{
	pthread_barrier_init(&everyone, NULL, 1);
	for (long i = 0; i < number_argument(0); i++) {
		pid_t child = fork();

		if (!child) {
			count((void *)i);
			_exit(0);
		}
		expect_success_of(child);
	}
	printf("%ld\n", number_argument(0) * number_argument(1));
}

static void *await_end(void *unused)
{
	char byte;

	pthread_barrier_wait(&everyone);
	CHECK(read(0, &byte, 1) == 0);
	return NULL;
}

/* THREADS threads, with the first, sleep until standard input ends. */
static void waiting(void)
{
	pthread_attr_t small;
	pthread_t thread;
	char byte;

	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, STACK_SIZE);
	pthread_barrier_init(&everyone, NULL, number_argument(0));
	for (long i = 1; i < number_argument(0); i++)
		CHECK(!pthread_create(&thread, &small, await_end, NULL));
	pthread_barrier_wait(&everyone);
	CHECK(write(1, "ready\n", 6) == 6);
	CHECK(read(0, &byte, 1) == 0);
	CHECK(write(1, "unharmed\n", 9) == 9);
}

/* Goes on until standard input ends, then says so. With THREADS set, it keeps making threads. */
static void endless(void)
{
	char byte;

	CHECK(!fcntl(0, F_SETFL, O_NONBLOCK));
	CHECK(write(1, "ready\n", 6) == 6);
	pthread_barrier_init(&everyone, NULL, 1);
	while (read(0, &byte, 1)) {
		pthread_t thread;

		if (number_argument(0)) {
			CHECK(!pthread_create(&thread, NULL, count, NULL));
			pthread_join(thread, NULL);
		} else {
			count(NULL);
		}
	}
	CHECK(write(1, "unharmed\n", 9) == 9);
}

static void endless_masked(void)
{
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	endless();
	CHECK(!sigpending(&all) && !sigismember(&all, SIGWINCH) && !sigismember(&all, SIGURG));
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "threads", threads },
		{ "masked", masked },
		{ "payloads", payloads },
		{ "hopping", hopping },
		{ "turns", turns },
		{ "processes", processes },
		{ "waiting", waiting },
		{ "endless", endless },
		{ "endless-masked", endless_masked },
		{ NULL },
	};

	return play_scene(scenes, argv);
}
