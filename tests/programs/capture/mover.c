/* Moves between cgroups, and makes numbered calls in each. A FOLDER is that of a cgroup. */
#include <fcntl.h>
#include <linux/sched.h>
#include <pthread.h>
#include <signal.h>

#include "scenes.h"

enum {
	CALLS_PER_STOP = 10000000
};

__attribute__((noinline)) long visit(long number)
{
	mark(number);
	return number + 1;
}

static void visit_all(long stop, long calls)
{
	for (long i = 0; i < calls; i++)
		visit(stop * CALLS_PER_STOP + i);
}

static void move_to(const char *folder)
{
	int fd = openat(open(folder, O_PATH), "cgroup.procs", O_WRONLY);

	CHECK(write(fd, "0", 1) == 1);
}

/* CALLS FOLDER... */
static void tour(void)
{
	for (long stop = 0; scene_arguments[1 + stop]; stop++) {
		move_to(scene_arguments[1 + stop]);
		visit_all(stop, number_argument(0));
	}
}

/* CALLS FOLDER...: a child is born in each. */
static void births(void)
{
	for (long stop = 0; scene_arguments[1 + stop]; stop++) {
		struct clone_args how = { CLONE_INTO_CGROUP, .exit_signal = SIGCHLD,
					  .cgroup = open(scene_arguments[1 + stop], O_PATH) };
		pid_t child = (pid_t)syscall(SYS_clone3, &how, sizeof(how));

		CHECK(child >= 0);
		if (!child) {
			visit_all(stop, number_argument(0));
			_exit(0);
		}
		expect_success_of(child);
	}
}

static void *sleep_for_ever(void *nothing)
{
	for (;;)
		pause();
}

/* THREADS CALLS: says that it is ready, and then makes the calls of a stop for each byte of input.
 */
static void on_demand(void)
{
	pthread_attr_t small;
	pthread_t thread;
	char byte;

	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, PTHREAD_STACK_MIN);
	for (long i = 0; i < number_argument(0); i++)
		CHECK(!pthread_create(&thread, &small, sleep_for_ever, NULL));
	for (long stop = 0; dprintf(1, "ready %d\n", getpid()) > 0 && read(0, &byte, 1) == 1;
	     stop++)
		visit_all(stop, number_argument(1));
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "tour", tour },
		{ "births", births },
		{ "on-demand", on_demand },
		{ NULL },
	};

	return play_scene(scenes, argv);
}
