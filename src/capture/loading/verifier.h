/*
 * Putting the programs of an object through the kernel's verifier on all CPUs at once. libbpf would
 * take them one by one, and first read all of the kernel's types again to find the tracepoints.
 *
 * So libbpf relocates each program, and its hook before the load sets the result aside and leaves
 * an empty program to be loaded. The real one later takes over that descriptor, so the rest of
 * libbpf works as ever. This holds for programs that are declared with PROGRAM of bpf/kernel.h.
 */
#pragma once

#include <bpf/libbpf.h>

#include "capture/loading/kernel_types.h"

/* Call it once, before any object is opened. */
void weir_verifier_register(void);
/* A program for a raw tracepoint that does nothing. Returns its descriptor, or below 0. */
int weir_verifier_load_empty(const char *name);

struct weir_verification;

/*
 * As bpf_object__load_skeleton, but returns an errno, and returns as soon as the maps exist. Other
 * threads then verify the programs. Destroy the verification before the skeleton.
 */
int weir_verification_start(struct bpf_object_skeleton *skeleton,
			    const struct weir_kernel_types *kernel_types,
			    struct weir_verification **started);
/* Returns an errno. What the verifier says of a program that it refuses is appended to `log`. */
int weir_verification_finish(struct weir_verification *jobs, struct weir_buffer *log);
void weir_verification_destroy(struct weir_verification *jobs);
WEIR_DEFINE_CLEANUP(struct weir_verification, weir_verification_destroy)

enum {
	/* BPF_TRACE_UPROBE_MULTI, which the headers may lack. */
	WEIR_ATTACH_MULTI_UPROBE = 48
};
