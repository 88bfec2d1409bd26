/* Threads and processes that end in the ways that strace has special lines for. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static _Atomic pid_t reader;

static void *block(void *unused)
{
	int ends[2];

	if (pipe(ends))
		_exit(1);
	reader = gettid();
	readv(ends[0], &(struct iovec){ ends, 1 }, 1);
	return NULL;
}

/* Asleep, and not merely stopped by the tracer on its way there. */
static void wait_until_asleep(pid_t thread)
{
	char path[64], state = 0;

	snprintf(path, sizeof(path), "/proc/%d/stat", thread);
	while (state != 'S') {
		FILE *file = fopen(path, "r");

		if (!file || fscanf(file, "%*d %*s %c", &state) != 1)
			_exit(1);
		fclose(file);
	}
}

static void *replace_process(void *unused)
{
	while (!reader)
		sched_yield();
	wait_until_asleep(reader);
	execl("/bin/true", "true", NULL);
	return NULL;
}

static void stop_and_kill_child(void)
{
	pid_t child = fork();

	if (!child)
		block(NULL);
	wait_until_asleep(child);
	kill(child, SIGSTOP);
	waitpid(child, NULL, WUNTRACED);
	/* A tracer that does not stop this thread may not have seen the stop yet, and the kill
	 * erases it. */
	usleep(500 * 1000);
	kill(child, SIGKILL);
	waitpid(child, NULL, 0);
}

int main(int count, char **words)
{
	const char *mode = count > 1 ? words[1] : "";
	pthread_t thread;
	sigset_t children;
	long call = 20; /* getpid on i386 */

	sigemptyset(&children);
	sigaddset(&children, SIGCHLD);
	sigprocmask(SIG_BLOCK, &children, NULL);
	if (!strcmp(mode, "exec")) {
		pthread_create(&thread, NULL, replace_process, NULL);
		block(NULL);
	} else if (!strcmp(mode, "exit")) {
		pthread_create(&thread, NULL, block, NULL);
		while (!reader)
			sched_yield();
		wait_until_asleep(reader);
	} else if (!strcmp(mode, "stop")) {
		stop_and_kill_child();
	} else if (!strcmp(mode, "i386")) {
		__asm__ volatile("int $0x80" : "+a"(call));
		getpid();
	}
	return 3;
}
