/* cmocka with the headers that it needs, and assertions on weir's errors. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/error.h"

#define assert_ok(call)                                                        \
	do {                                                                   \
		struct weir_error *unexpected = (call);                        \
		if (unexpected)                                                \
			fail_msg("error: %s", weir_error_message(unexpected)); \
	} while (0)

#define assert_error_says(call, text)                                                          \
	do {                                                                                   \
		struct weir_error *expected = (call);                                          \
		assert_non_null(expected);                                                     \
		if (!strstr(weir_error_message(expected), text))                               \
			fail_msg("expected '%s' in '%s'", text, weir_error_message(expected)); \
		weir_error_destroy(expected);                                                  \
	} while (0)
