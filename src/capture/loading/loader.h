/* Loading BPF objects, with errors that name the cause and the remedy. */
#pragma once

#include "capture/loading/excerpt.h"
#include "capture/loading/verifier.h"

/*
 * Whether this process can load tracing programs at all. The errno is EPERM for want of privileges.
 * Call it before any other use of libbpf, whose printing it takes over.
 */
struct weir_error *weir_loader_check(void);
/*
 * The object was opened with the excerpt's options. With `verbose`, the error has all that libbpf
 * and the verifier said, on further lines. The maps can be used at once.
 */
struct weir_error *weir_loader_start(struct bpf_object_skeleton *skeleton,
				     const struct weir_excerpt *excerpt,
				     const struct weir_kernel_types *kernel_types, bool verbose,
				     struct weir_verification **started);
/* Waits until the programs are loaded, and destroys the verification. */
struct weir_error *weir_loader_finish(struct weir_verification **verification, bool verbose);
/*
 * Detaches the programs, the last one first. When a tracepoint loses the earlier of its two probes,
 * the kernel waits for a grace period.
 */
void weir_loader_detach(struct bpf_object_skeleton *skeleton);
bool weir_loader_has_capability(unsigned int capability);
bool weir_loader_kernel_is_from(unsigned int major, unsigned int minor);
/* Whether libbpf is kept from printing in the calling thread. */
void weir_loader_silence(bool wanted);
