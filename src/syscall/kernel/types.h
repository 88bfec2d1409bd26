/* The types of this folder that its printers need. */
#pragma once

#include "syscall/net/types.h"

enum {
	/* The kernel takes no struct that can grow if it is larger than a page. */
	WEIR_LARGEST_ATTR = 4096,
	/* The newest struct perf_event_attr that is known. */
	WEIR_PERF_ATTR_SIZE = 144,
};

/* The part of union bpf_attr that one command uses. */
struct weir_bpf_command {
	const char *label; /* of the struct in the union, or NULL */
	const struct weir_type *type;
	bool writes;  /* the kernel changes it, so it is shown at the exit */
	bool counts;  /* all that it changes is the count of a batch, which is shown apart */
	bool opens;   /* the result is a descriptor */
	bool follows; /* it has pointers that are shown */
};

/* NULL for a number that is no command. */
const struct weir_bpf_command *weir_bpf_command_find(uint64_t command);

extern const struct weir_type weir_type_bpf_map_info, weir_type_bpf_program_info,
	weir_type_perf_attr;
extern const struct weir_type weir_type_io_uring_wishes, weir_type_io_uring_results;
extern const struct weir_type weir_type_io_uring_probe, weir_type_io_uring_probe_ops;
