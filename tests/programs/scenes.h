/* A test program is a table of scenes, of which its first argument names one. Each checks itself.
 */
#pragma once

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition)                                                                     \
	do {                                                                                 \
		if (!(condition)) {                                                          \
			dprintf(2, "line %d: %s (errno %d)\n", __LINE__, #condition, errno); \
			_exit(99);                                                           \
		}                                                                            \
	} while (0)

struct scene {
	const char *name;
	void (*play)(void);
};

/* The arguments after the scene's name. */
static char **scene_arguments;

static inline long number_argument(int index)
{
	return strtol(scene_arguments[index], NULL, 10);
}

/* A call that does nothing, and shows in the trace as lseek(-1, NUMBER, SEEK_SET). */
static inline void mark(long number)
{
	syscall(SYS_lseek, -1, number, SEEK_SET);
}

static inline void expect_success_of(pid_t child)
{
	int status = -1;

	while (waitpid(child, &status, __WALL) < 0)
		CHECK(errno == EINTR);
	CHECK(status == 0);
}

/* `scenes` ends with an empty one. */
static inline int play_scene(const struct scene *scenes, char **argv)
{
	for (; scenes->name; scenes++) {
		if (argv[1] && !strcmp(argv[1], scenes->name)) {
			scene_arguments = argv + 2;
			scenes->play();
			return 0;
		}
	}
	dprintf(2, "no such scene\n");
	return 98;
}
