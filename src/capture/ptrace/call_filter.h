/* --seccomp-bpf: a filter with which the command stops only at the calls that are traced. */
#pragma once

#include "base/buffer.h"
#include "capture/config.h"

enum {
	/* In a seccomp stop, this tells weir's filter from one of the program's. */
	WEIR_CALL_FILTER_MARK = 0x7e17
};

/*
 * A filter cannot be removed, and without a tracer its calls fail. So there is one only if every
 * descendant of the command is traced to its end.
 */
static inline bool weir_call_filter_is_possible(const struct weir_capture_config *config)
{
	return config->filters_calls && config->follow && !config->detach_on_exec &&
	       !config->duration && !config->ends_early;
}

/* Appends struct sock_filter. Returns false if every call is traced, or memory has run out. */
bool weir_call_filter_build(const struct weir_detail *detail, struct weir_buffer *steps);
/* Returns 0 or an errno. Async-signal-safe. */
int weir_call_filter_install(const struct weir_buffer *steps);
