/* Numbers as users type them in options. Each error names the value and shows a right one. */
#pragma once

#include "base/error.h"

/* A decimal number from `least` to `most`. */
struct weir_error *weir_parse_count(const char *text, uint64_t least, uint64_t most,
				    uint64_t *count);
/* Bytes: "4096", "256K", "1.5M", "1GiB". The units are powers of 1024. */
struct weir_error *weir_parse_size(const char *text, uint64_t *bytes);
/* A time: "250ms", "1.5s", "10us", "2m". A bare number is in seconds. */
struct weir_error *weir_parse_time(const char *text, uint64_t *nanoseconds);
