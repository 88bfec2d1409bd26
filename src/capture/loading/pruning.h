/*
 * Taking out of a relocated BPF program what a run's settings make unreachable, and the reads of
 * those settings. The verifier would drop the former too, but only after half of its work, which
 * grows with all that it is given. Code that the kernel must see although it never runs needs a
 * condition that is not known here.
 */
#pragma once

#include <linux/bpf.h>

#include "base/buffer.h"

/* The frozen map of an object's constants. */
struct weir_bpf_constants {
	int fd;
	const void *bytes;
	size_t size;
};

struct weir_bpf_code {
	struct weir_buffer instructions; /* struct bpf_insn */
	struct weir_buffer functions;	 /* struct bpf_func_info */
	struct weir_buffer lines;	 /* struct bpf_line_info */
};

/* Returns false without memory. */
bool weir_bpf_prune(struct weir_bpf_code *code, const struct weir_bpf_constants *constants);
