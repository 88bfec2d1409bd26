#include "cli/message.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

bool stands_in_for_strace(void)
{
	return !strcmp(program_invocation_short_name, "strace");
}

void say(const char *format, ...)
{
	WEIR_AUTO_FREE char *message = WEIR_FORMAT_ARGUMENTS(format);

	/* A message can quote a name that the traced program has chosen. */
	for (char *next = message; next && *next; next++) {
		if (((unsigned char)*next < ' ' && *next != '\n') || *next == '\x7f')
			*next = '?';
	}
	dprintf(STDERR_FILENO, "%s: %s\n",
		stands_in_for_strace() ? program_invocation_name : "weir",
		message ?: "out of memory");
}

int fail(struct weir_error *error)
{
	if (!error)
		return EXIT_SUCCESS;
	say("%s", weir_error_wording(error, stands_in_for_strace()));
	weir_error_destroy(error);
	return EXIT_FAILURE;
}

struct weir_error *misuse_in_strace(struct weir_error *error, const char *format, ...)
{
	WEIR_AUTO_FREE char *message = WEIR_FORMAT_ARGUMENTS(format);

	if (!message)
		return error;
	return weir_error_in_strace(error, "%s\nTry '%s -h' for more information.", message,
				    program_invocation_name);
}
