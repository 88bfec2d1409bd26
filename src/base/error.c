#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum {
	ERRNO_TEXT_SIZE = 128
};

struct weir_error {
	int number;
	const char *message;
};

static const struct weir_error no_memory = { ENOMEM, "out of memory" };

static struct weir_error *create(int number, const char *cause, const char *format, va_list values)
{
	WEIR_AUTO_FREE char *start = NULL;

	if (vasprintf(&start, format, values) < 0) {
		start = NULL;
		return weir_error_no_memory();
	}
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
	va_list values;

	va_start(values, format);
	struct weir_error *error = create(0, NULL, format, values);
	va_end(values);
	return error;
}

struct weir_error *weir_error_from_errno(int number, const char *format, ...)
{
	char text[ERRNO_TEXT_SIZE];
	va_list values;

	va_start(values, format);
	struct weir_error *error =
		create(number, strerror_r(number, text, sizeof(text)), format, values);
	va_end(values);
	return error;
}

struct weir_error *weir_error_with_errno(int number, const char *format, ...)
{
	va_list values;

	va_start(values, format);
	struct weir_error *error = create(number, NULL, format, values);
	va_end(values);
	return error;
}

struct weir_error *weir_error_wrap(struct weir_error *cause, const char *format, ...)
{
	va_list values;

	va_start(values, format);
	struct weir_error *error = create(cause->number, cause->message, format, values);
	va_end(values);
	weir_error_destroy(cause);
	return error;
}

struct weir_error *weir_error_no_memory(void)
{
	return (struct weir_error *)&no_memory;
}

void weir_error_destroy(struct weir_error *error)
{
	if (error != &no_memory)
		free(error);
}

const char *weir_error_message(const struct weir_error *error)
{
	return error->message;
}

int weir_error_errno(const struct weir_error *error)
{
	return error->number;
}
