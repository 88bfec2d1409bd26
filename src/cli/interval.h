/* -I: a timer for the commands that print at intervals. */
#pragma once

#include "base/error.h"

/* As in perf, a bare number is milliseconds. */
struct weir_error *interval_parse(const char *text, uint64_t *nanoseconds);
/* *fd is readable after each interval, until interval_is_over() has said so. */
struct weir_error *interval_start(uint64_t nanoseconds, int *fd);
bool interval_is_over(int fd);
