/*
 * Handles a thousand requests, of which one is slow for the reason in argv[1]. Prints its own
 * measures of that one as JSON.
 */
#include <err.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
	REQUESTS = 1000,
	SLOW_REQUEST = 617,
	DELAY = 300 * 1000 * 1000,
};

static pthread_mutex_t cache = PTHREAD_MUTEX_INITIALIZER;
static sem_t started;
static atomic_int other_tid, is_done;
static int disk_pid;
static void (*delay)(void);

static long read_clock(clockid_t clock)
{
	struct timespec time;

	clock_gettime(clock, &time);
	return time.tv_sec * 1000000000L + time.tv_nsec;
}

static void nap(void)
{
	nanosleep(&(struct timespec){ 0, DELAY }, NULL);
}

static void start_other(void *(*work)(void *))
{
	pthread_t thread;

	pthread_create(&thread, NULL, work, NULL);
	sem_wait(&started);
}

static void introduce(const char *name)
{
	pthread_setname_np(pthread_self(), name);
	other_tid = gettid();
	sem_post(&started);
}

static void sync_log(void)
{
	static char block[4096];
	int log = open("wal", O_WRONLY | O_CREAT, 0600);

	for (long end = read_clock(CLOCK_MONOTONIC) + DELAY; read_clock(CLOCK_MONOTONIC) < end;) {
		if (pwrite(log, block, sizeof(block), 0) < 0 || fsync(log))
			err(1, "wal");
	}
}

/* Holds the lock while it waits for another process, which sleeps. */
static void *evict(void *unused)
{
	int ends[2];
	char byte;

	if (pipe(ends))
		err(1, "pipe");
	pthread_mutex_lock(&cache);
	introduce("evict");
	if (!(disk_pid = fork())) {
		nap();
		_exit(write(ends[1], "", 1) != 1);
	}
	if (read(ends[0], &byte, 1) != 1)
		err(1, "read");
	pthread_mutex_unlock(&cache);
	return NULL;
}

static void take_lock(void)
{
	start_other(evict);
	pthread_mutex_lock(&cache);
	pthread_mutex_unlock(&cache);
}

static void *hog(void *unused)
{
	introduce("hog");
	for (long end = read_clock(CLOCK_MONOTONIC) + DELAY; read_clock(CLOCK_MONOTONIC) < end;)
		;
	is_done = 1;
	return NULL;
}

static void share_cpu(void)
{
	cpu_set_t one;

	CPU_ZERO(&one);
	CPU_SET(sched_getcpu(), &one);
	sched_setaffinity(0, sizeof(one), &one);
	start_other(hog);
	setpriority(PRIO_PROCESS, gettid(), 19);
	while (!is_done)
		;
	setpriority(PRIO_PROCESS, gettid(), 0);
}

static int listener;

static void *serve(void *unused)
{
	introduce("upstream");
	int connection = accept(listener, NULL, NULL);

	nap();
	if (write(connection, "", 1) != 1)
		err(1, "write");
	return NULL;
}

static void ask_upstream(void)
{
	struct sockaddr_in address = { AF_INET, 0, { htonl(INADDR_LOOPBACK) } };
	int connection = socket(AF_INET, SOCK_STREAM, 0);
	socklen_t size = sizeof(address);
	char byte;

	listener = socket(AF_INET, SOCK_STREAM, 0);
	if (bind(listener, (void *)&address, size) || listen(listener, 1) ||
	    getsockname(listener, (void *)&address, &size))
		err(1, "listen");
	start_other(serve);
	if (connect(connection, (void *)&address, size) || read(connection, &byte, 1) != 1)
		err(1, "ask");
}

__attribute__((noinline)) void handle(int request)
{
	getppid();
	if (request == SLOW_REQUEST)
		delay();
}

static long count_sleeps(void)
{
	struct rusage usage;

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_nvcsw;
}

int main(int count, char **words)
{
	const char *scene = count > 1 ? words[1] : "";

	sem_init(&started, 0, 0);
	delay = !strcmp(scene, "fsync")	 ? sync_log
		: !strcmp(scene, "lock") ? take_lock
		: !strcmp(scene, "cpu")	 ? share_cpu
					 : ask_upstream;
	for (int request = 0; request < REQUESTS; request++) {
		long sleeps = count_sleeps(), start = read_clock(CLOCK_MONOTONIC);

		handle(request);
		if (request != SLOW_REQUEST)
			continue;
		printf("{\"tid\": %d, \"other\": %d, \"disk\": %d, \"duration\": %ld, \"sleeps\": %ld}\n",
		       gettid(), other_tid, disk_pid, read_clock(CLOCK_MONOTONIC) - start,
		       count_sleeps() - sleeps);
	}
	while (wait(NULL) > 0)
		;
	return 0;
}
