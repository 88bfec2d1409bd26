/* How a trace is shown: strace's options of that kind, for the text and JSON writers. */
#pragma once

#include "syscall/detail.h"
#include "syscall/print/emitter.h"

/* -x */
enum weir_escapes {
	WEIR_ESCAPES_OCTAL,
	WEIR_ESCAPES_HEX,
	WEIR_ESCAPES_BINARY_STRINGS, /* all of a string in hex, if any of it is not text */
	WEIR_ESCAPES_ALL,
};

enum weir_clock_format {
	WEIR_CLOCK_NONE,
	WEIR_CLOCK_TIME,
	WEIR_CLOCK_UNIX,
};

enum weir_quiet {
	WEIR_QUIET_ATTACH = 1 << 0,
	WEIR_QUIET_EXIT = 1 << 1,
	WEIR_QUIET_PATH_RESOLUTION = 1 << 2,
	WEIR_QUIET_PERSONALITY = 1 << 3,
	WEIR_QUIET_SUPERSEDED = 1 << 4,
	WEIR_QUIET_PARK = 1 << 5,
	WEIR_QUIET_ALL = (1 << 6) - 1,
};

/* When a line starts with its thread's id. */
enum weir_pid_prefix {
	WEIR_PIDS_SHARED,  /* "[pid N] " while there are several threads */
	WEIR_PIDS_IN_FILE, /* "N " if there can ever be several */
	WEIR_PIDS_NEVER,
};

enum {
	WEIR_DEFAULT_COLUMN = 40
};

struct weir_shown_time {
	bool shown;
	uint8_t digits; /* after the point */
};

struct weir_display {
	const struct weir_detail *detail;
	uint32_t column;
	enum weir_escapes escapes;
	enum weir_constant_style constants;
	unsigned int fds;	 /* enum weir_fd_details; -P captures more than it shows */
	unsigned int quiet;	 /* enum weir_quiet */
	uint64_t hidden_signals; /* bit N - 1 for the signal N */
	enum weir_clock_format clock;
	uint8_t clock_digits;
	struct weir_shown_time relative;
	struct weir_shown_time duration;
	enum weir_pid_prefix pids;
	bool always_pid;
	bool pid_names;
	bool pid_namespaces;
	bool numbers;
	bool positions;
	bool argument_names;
	bool stack_sources; /* -kk */
	bool colour;
	const char *prefix; /* -ff: the text of each thread goes to the file PREFIX.TID */
	bool append;
	bool off_cpu;	       /* a profile has only the time spent blocked */
	uint64_t since, until; /* the time that a page opens on, from the start; 0 for no bound */
};

static inline bool weir_display_shows_signal(const struct weir_display *display,
					     unsigned int number)
{
	return number - 1 >= 64 || !(display->hidden_signals >> (number - 1) & 1);
}

/* strace's defaults. `detail` must outlive the display, and the display its sinks. */
static inline struct weir_display weir_display_defaults(const struct weir_detail *detail)
{
	return (struct weir_display){ .detail = detail, .column = WEIR_DEFAULT_COLUMN };
}
