/*
 * Makes numbered calls that are easy to find in a trace: lseek(-1, NUMBER, SEEK_SET). Each argument
 * is a step: a count of such calls, "fsync", "sleep" for a second, or "wait" for a byte of input.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **steps)
{
	off_t number = 0;
	char byte;

	for (int index = 1; index < count; index++) {
		if (strcmp(steps[index], "fsync") == 0)
			fsync(-1);
		if (strcmp(steps[index], "sleep") == 0)
			sleep(1);
		if (strcmp(steps[index], "wait") == 0 && read(STDIN_FILENO, &byte, 1) < 0)
			return 1;
		for (long left = atol(steps[index]); left > 0; left--)
			lseek(-1, number++, SEEK_SET);
	}
	return write(STDOUT_FILENO, "done\n", strlen("done\n")) < 0;
}
