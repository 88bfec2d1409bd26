#include "base/error.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

enum {
	ERRNO_TEXT_SIZE = 128
};

struct weir_error {
	int number;
	const char *message;
	char *strace_message; /* or NULL */
};

static const struct weir_error no_memory = { ENOMEM, "out of memory" };

/* Consumes `text`, which is NULL when memory has run out. */
static struct weir_error *create(int number, const char *cause, char *text)
{
	WEIR_AUTO_FREE char *start = text;

	if (!start)
		return weir_error_no_memory();
	size_t size = strlen(start) + sizeof(": ") + (cause ? strlen(cause) : 0);
	struct weir_error *error = malloc(sizeof(*error) + size);
	if (!error)
		return weir_error_no_memory();
	char *message = (char *)(error + 1);
	snprintf(message, size, "%s%s%s", start, cause ? ": " : "", cause ? cause : "");
	*error = (struct weir_error){ number, message };
	return error;
}

struct weir_error *weir_error_create(const char *format, ...)
{
	return create(0, NULL, WEIR_FORMAT_ARGUMENTS(format));
}

struct weir_error *weir_error_from_errno(int number, const char *format, ...)
{
	char text[ERRNO_TEXT_SIZE];

	return create(number, strerror_r(number, text, sizeof(text)),
		      WEIR_FORMAT_ARGUMENTS(format));
}

struct weir_error *weir_error_with_errno(int number, const char *format, ...)
{
	return create(number, NULL, WEIR_FORMAT_ARGUMENTS(format));
}

struct weir_error *weir_error_wrap(struct weir_error *cause, const char *format, ...)
{
	struct weir_error *error =
		create(cause->number, cause->message, WEIR_FORMAT_ARGUMENTS(format));

	if (error != &no_memory && cause->strace_message)
		error->strace_message = WEIR_TAKE(cause->strace_message);
	weir_error_destroy(cause);
	return error;
}

struct weir_error *weir_error_in_strace(struct weir_error *error, const char *format, ...)
{
	if (error && error != &no_memory && !error->strace_message)
		error->strace_message = WEIR_FORMAT_ARGUMENTS(format);
	return error;
}

struct weir_error *weir_error_no_memory(void)
{
	return (struct weir_error *)&no_memory;
}

void weir_error_destroy(struct weir_error *error)
{
	if (!error || error == &no_memory)
		return;
	free(error->strace_message);
	free(error);
}

const char *weir_error_message(const struct weir_error *error)
{
	return error->message;
}

const char *weir_error_wording(const struct weir_error *error, bool as_strace)
{
	return as_strace && error->strace_message ? error->strace_message : error->message;
}

int weir_error_errno(const struct weir_error *error)
{
	return error->number;
}
