#include "scope/inquiry.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

#include "base/clock.h"

#define PATIENCE (30 * WEIR_SECOND)

enum {
	LONGEST_ANSWER = 64 * 1024
};

static pid_t start(const char *const *words, int output)
{
	posix_spawn_file_actions_t actions;
	pid_t pid;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
	int failure = posix_spawnp(&pid, words[0], &actions, NULL, (char *const *)words, environ);

	posix_spawn_file_actions_destroy(&actions);
	return failure ? -1 : pid;
}

/* Returns whether the end has come. */
static bool read_answer(int fd, struct weir_buffer *answer)
{
	uint64_t deadline = weir_now() + PATIENCE;
	char *room = weir_buffer_reserve(answer, LONGEST_ANSWER + 1);
	ssize_t count = -1;

	while (room && count && answer->size < LONGEST_ANSWER) {
		const struct timespec left = weir_timespec(weir_time_between(weir_now(), deadline));

		if (ppoll(&(struct pollfd){ fd, POLLIN }, 1, &left, NULL) <= 0)
			break;
		count = read(fd, room + answer->size, LONGEST_ANSWER - answer->size);
		answer->size += WEIR_MAX(count, 0);
	}
	if (room)
		room[answer->size] = '\0';
	return !count;
}

bool weir_inquire(const char *const *words, struct weir_buffer *answer)
{
	int status = 0;
	int ends[2];

	answer->size = 0;
	if (pipe2(ends, O_CLOEXEC))
		return false;
	WEIR_AUTO_CLOSE int reading_end = ends[0];
	pid_t pid = start(words, ends[1]);

	close(ends[1]);
	if (pid < 0)
		return false;
	bool is_whole = read_answer(reading_end, answer);

	if (!is_whole)
		kill(pid, SIGKILL);
	TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
	return is_whole && !status;
}
