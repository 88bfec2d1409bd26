/*
 * The few kernel types that a BPF object uses, as BTF of their own. libbpf searches all of the
 * kernel's 150,000 types once for each of them, which would be a third of weir's start.
 */
#pragma once

#include <bpf/libbpf.h>

#include "capture/loading/kernel_types.h"

struct weir_excerpt {
	struct bpf_object_open_opts options; /* to open the object with */
	char path[sizeof("/proc/self/fd/2147483647")];
	int fd; /* -1: libbpf reads the kernel's own types */
};

void weir_excerpt_init(struct weir_excerpt *excerpt);
void weir_excerpt_release(struct weir_excerpt *excerpt);
#define WEIR_AUTO_EXCERPT WEIR_CLEANUP(weir_excerpt_release)

/* Call it once, between opening the object and loading it. */
struct weir_error *weir_excerpt_write(const struct weir_excerpt *excerpt,
				      const struct bpf_object *object,
				      const struct weir_kernel_types *kernel);
