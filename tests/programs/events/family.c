/* Calls step() and the gate's functions from threads and processes, as the first argument says. */
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "mark.h"

enum {
	SIBLINGS = 4,
	YIELDS = 50,
	CROWD = 48,
	CROWD_STEPS = 400
};

#define EMPTY(name)                                                  \
	FUNCTION void name(long number)                              \
	{                                                            \
		__asm__ volatile("" : : "r"(number), "i"(__LINE__)); \
	}

EMPTY(step)
EMPTY(begin)
EMPTY(end)

static void *step_and_mark(void *number)
{
	step((long)number);
	mark((long)number);
	return NULL;
}

static void in_thread(long number)
{
	pthread_t thread;

	pthread_create(&thread, NULL, step_and_mark, (void *)number);
	pthread_join(thread, NULL);
}

static void in_child(long number, char *program)
{
	if (fork()) {
		wait(NULL);
		return;
	}
	step_and_mark((void *)number);
	if (program)
		execl(program, program, "last", NULL);
	_exit(0);
}

/* They take turns on one CPU, where perf swaps the events of tasks that inherited the same ones. */
static void siblings(void)
{
	cpu_set_t one;

	CPU_ZERO(&one);
	CPU_SET(sched_getcpu(), &one);
	sched_setaffinity(0, sizeof(one), &one);
	for (int sibling = 1; sibling <= SIBLINGS; sibling++) {
		if (fork())
			continue;
		for (int count = 0; count < sibling * YIELDS; count++) {
			step(sibling);
			sched_yield();
		}
		_exit(0);
	}
	while (wait(NULL) > 0)
		;
}

static void *step_on_and_on(void *start)
{
	pthread_barrier_wait(start);
	for (int count = 0; count < CROWD_STEPS; count++)
		step(count);
	return NULL;
}

static void crowd(void)
{
	pthread_t threads[CROWD];
	pthread_barrier_t start;

	pthread_barrier_init(&start, NULL, CROWD);
	for (int index = 0; index < CROWD; index++)
		pthread_create(&threads[index], NULL, step_on_and_on, &start);
	for (int index = 0; index < CROWD; index++)
		pthread_join(threads[index], NULL);
}

static void pairs(void)
{
	end(0);
	mark(1);
	begin(1);
	mark(2);
	begin(2);
	in_thread(3);
	end(2);
	step_and_mark((void *)4);
	in_child(5, NULL);
	end(1);
	step_and_mark((void *)6);
}

static void *wait_for_input(void *unused)
{
	char byte;

	puts("ready");
	fflush(stdout);
	if (read(STDIN_FILENO, &byte, 1) == 1)
		step_and_mark((void *)1);
	return NULL;
}

int main(int count, char **words)
{
	pthread_t thread;

	if (!strcmp(words[1], "all")) {
		step(1);
		in_thread(2);
		in_child(3, words[0]);
	} else if (!strcmp(words[1], "last")) {
		step(4);
	} else if (!strcmp(words[1], "siblings")) {
		if (fork())
			wait(NULL);
		else
			siblings();
	} else if (!strcmp(words[1], "crowd")) {
		crowd();
	} else if (!strcmp(words[1], "pairs")) {
		pairs();
	} else if (!strcmp(words[1], "plugin")) {
		((void (*)(int))dlsym(dlopen(words[2], RTLD_NOW), "plugged"))(7);
	} else {
		pthread_create(&thread, NULL, wait_for_input, NULL);
		pthread_join(thread, NULL);
		in_thread(2);
		in_child(3, NULL);
		puts("done");
	}
	return 0;
}
