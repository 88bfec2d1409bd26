/* Loading BPF objects, with errors that name the cause and the remedy. */
#pragma once

#include "base/error.h"

struct bpf_object_skeleton;

/*
 * Whether this process can load tracing programs at all. The errno is EPERM for want of privileges.
 * Call it before any other use of libbpf, whose printing it takes over.
 */
struct weir_error *weir_loader_check(void);
/* With `verbose`, the error has all that libbpf and the verifier said, on further lines. */
struct weir_error *weir_loader_load(struct bpf_object_skeleton *skeleton, bool verbose);
bool weir_loader_kernel_is_from(unsigned int major, unsigned int minor);
