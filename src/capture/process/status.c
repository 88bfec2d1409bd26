#include "capture/process/status.h"

#include <fcntl.h>

#include "base/proc.h"

enum {
	LINE_SIZE = 32, /* of the lines that matter; that of the groups can have any length */
	BLOCK_SIZE = 2048,
};

/* Returns whether it was the last line that matters. */
static bool take_line(const char *line, struct weir_status *status)
{
	const struct {
		const char *name;
		uint64_t *set;
	} sets[] = {
		{ "SigPnd:", &status->pending }, { "ShdPnd:", &status->pending },
		{ "SigBlk:", &status->blocked }, { "SigIgn:", &status->ignored },
		{ "SigCgt:", &status->caught },
	};

	if (!strncmp(line, "Tgid:", strlen("Tgid:")))
		status->pid = (pid_t)strtol(line + strlen("Tgid:"), NULL, 10);
	for (size_t i = 0; i < WEIR_COUNT(sets); i++) {
		if (!strncmp(line, sets[i].name, strlen(sets[i].name))) {
			*sets[i].set |= strtoull(line + strlen(sets[i].name), NULL, 16);
			return sets[i].set == &status->caught;
		}
	}
	return false;
}

bool weir_status_read(pid_t tid, struct weir_status *status)
{
	char block[BLOCK_SIZE];
	char line[LINE_SIZE];
	size_t length = 0;
	WEIR_AUTO_CLOSE int fd = open(WEIR_PROC_PATH(tid, "status"), O_RDONLY | O_CLOEXEC);

	*status = (struct weir_status){};
	for (ssize_t size; (size = read(fd, block, sizeof(block))) > 0;) {
		for (ssize_t i = 0; i < size; i++) {
			if (block[i] != '\n') {
				line[length] = block[i];
				length += length < sizeof(line) - 1;
				continue;
			}
			line[length] = '\0';
			length = 0;
			if (take_line(line, status))
				return true;
		}
	}
	return false;
}

bool weir_status_of_descriptor(pid_t tid, int fd, struct statx *file)
{
	return !statx(AT_FDCWD, WEIR_PROC_PATH(tid, "fd/%d", fd), AT_STATX_DONT_SYNC,
		      STATX_TYPE | STATX_INO, file);
}
