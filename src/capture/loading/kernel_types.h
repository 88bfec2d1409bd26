/*
 * The kernel's BTF, read in place. libbpf would first copy its 6 MB, which takes longer than strace
 * needs to start and end.
 */
#pragma once

#include <bpf/btf.h>

#include "base/buffer.h"
#include "base/error.h"

#define WEIR_KERNEL_TYPES_PATH "/sys/kernel/btf/vmlinux"

/* All zeros is an empty one. */
struct weir_kernel_types {
	void *mapping;
	size_t mapping_size;
	const char *types;
	const char *names;
	__u32 names_size;
	struct weir_buffer offsets; /* __u32, by id less one */
	__u32 cast_function;	    /* the id of bpf_rdonly_cast, if the programs are to use that */
};

struct weir_error *weir_kernel_types_read(struct weir_kernel_types *types);
/* The second half of reading. The bytes are aligned, and stay the caller's. */
struct weir_error *weir_kernel_types_index(struct weir_kernel_types *types, const void *bytes,
					   size_t size);
void weir_kernel_types_release(struct weir_kernel_types *types);

/* Returns the id, or 0. */
__u32 weir_kernel_types_find(const struct weir_kernel_types *types, __u16 kind, const char *name);

/* With its members or the like, for a kind that libbpf's header knows. */
size_t weir_kernel_type_size(const struct btf_type *type);

/* One more than the highest id. */
static inline __u32 weir_kernel_types_end(const struct weir_kernel_types *types)
{
	return WEIR_BUFFER_COUNT(&types->offsets, __u32) + 1;
}

/* Void, as for the id 0, stands in for a type that is unknown or of a kind that is. */
static inline const struct btf_type *weir_kernel_type(const struct weir_kernel_types *types,
						      __u32 id)
{
	static const struct btf_type nothing;
	__u32 offset = id && id < weir_kernel_types_end(types)
			       ? WEIR_BUFFER_ITEMS(&types->offsets, __u32)[id - 1]
			       : UINT32_MAX;

	return offset == UINT32_MAX ? &nothing : (const void *)(types->types + offset);
}

static inline const char *weir_kernel_name(const struct weir_kernel_types *types, __u32 offset)
{
	return offset < types->names_size ? types->names + offset : "";
}
