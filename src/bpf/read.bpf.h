/*
 * Reading a field of the kernel. bpf_probe_read_kernel takes some twenty times as long as a load,
 * and a path needs dozens. So where the kernel has bpf_rdonly_cast, BPF_CORE_READ casts the address
 * and loads from it. Either way a bad address gives 0.
 */
#pragma once

#include "bpf/kernel.h"
#include "bpf/shared.h"

const volatile struct weir_bpf_settings settings;

static const void *(*const cast_address)(const void *address, __u32 type) = (void *)WEIR_CAST_CALL;

#define READ_AS(type, address)                                                           \
	({                                                                               \
		__u32 word_type = settings.word_type;                                    \
		type copy;                                                               \
		word_type ? *(const volatile type *)cast_address(address, word_type)     \
			  : (bpf_probe_read_kernel(&copy, sizeof(copy), address), copy); \
	})

/* For a field of 8 bytes on a hot path, in either object. */
#define READ_WORD(pointer, field) \
	READ_AS(__u64, (const void *)__builtin_preserve_access_index(&(pointer)->field))

static __always_inline void read_kernel(void *to, __u32 size, const void *from)
{
	if (size == sizeof(__u64)) {
		__u64 value = READ_AS(__u64, from);

		__builtin_memcpy(to, &value, sizeof(value));
	} else if (size == sizeof(__u32)) {
		__u32 value = READ_AS(__u32, from);

		__builtin_memcpy(to, &value, sizeof(value));
	} else if (size == sizeof(__u16)) {
		__u16 value = READ_AS(__u16, from);

		__builtin_memcpy(to, &value, sizeof(value));
	} else {
		bpf_probe_read_kernel(to, size, from);
	}
}

/* Two ways to read take more stack, and Linux 6.1 leaves the programs of events none to spare. */
#ifdef CASTS_EVERY_READ
#undef bpf_core_read
#define bpf_core_read(to, size, from) \
	read_kernel(to, size, (const void *)__builtin_preserve_access_index(from))
#endif
