/*
 * Errors are objects with a message. A function that can fail returns one, or NULL on success, and
 * the caller passes it on or destroys it. A message is one line that says what failed, on what,
 * why, and what to do, without the "weir: " that the command puts in front.
 */
#pragma once

#include "base/macros.h"

struct weir_error;

/* Creating an error never fails: without memory, the result is weir_error_no_memory(). */
WEIR_PRINTF(1) struct weir_error *weir_error_create(const char *format, ...);
/* The message ends in ": " and the text of `number`. */
WEIR_PRINTF(2) struct weir_error *weir_error_from_errno(int number, const char *format, ...);
/* Keeps `number` for the caller, but leaves its text out of the message. */
WEIR_PRINTF(2) struct weir_error *weir_error_with_errno(int number, const char *format, ...);
/* Consumes `cause`. The message ends in ": " and that of the cause, whose errno is kept. */
WEIR_PRINTF(2)
struct weir_error *weir_error_wrap(struct weir_error *cause, const char *format, ...);
/* Adds strace's words for the same failure, unless a cause has some. `error` may be NULL. */
WEIR_PRINTF(2)
struct weir_error *weir_error_in_strace(struct weir_error *error, const char *format, ...);
struct weir_error *weir_error_no_memory(void);
void weir_error_destroy(struct weir_error *error);
WEIR_DEFINE_CLEANUP(struct weir_error, weir_error_destroy)

const char *weir_error_message(const struct weir_error *error);
/* The same, or with `as_strace` strace's words if the error has them. */
const char *weir_error_wording(const struct weir_error *error, bool as_strace);
/* The errno behind the error, or 0. */
int weir_error_errno(const struct weir_error *error);

/* Returns from the calling function if `call` fails. */
#define WEIR_TRY(call)                                   \
	do {                                             \
		struct weir_error *tried_error = (call); \
		if (tried_error)                         \
			return tried_error;              \
	} while (0)
