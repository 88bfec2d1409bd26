/*
 * A probe cannot read a page that is not resident, such as a string constant that the program has
 * not used yet. This program may sleep. It runs just before the other, and reads a byte of each
 * page.
 *
 * From Linux 6.13 a function with 64 bytes of stack or more gets one for each CPU, which threads
 * that sleep here would share. So each function here stays below that, and a test checks it.
 */
#pragma once

#include "bpf/hits/probe.bpf.h"

ARRAY_MAP(prefaults, struct weir_prefault, BPF_F_MMAPABLE);
/* Written by all threads, and never read. */
struct discarded {
	char bytes[PAGE_SIZE];
};
ARRAY_MAP(discarded, struct discarded, 0);

__noinline __u64 prefault_word(__u64 address, __u64 size)
{
	__u64 word = 0;

	barrier_var(size);
	if (size <= sizeof(word))
		bpf_copy_from_user(&word, size, (void *)address);
	return word;
}

__noinline __u64 prefault_register(__u32 index)
{
	__u64 value;

	bpf_probe_read_kernel(&value, sizeof(value),
			      (__u64 *)bpf_task_pt_regs(bpf_get_current_task_btf()) +
				      index % WEIR_PT_REGS_WORDS);
	return value;
}

__noinline __u64 prefault_argument(struct weir_argument_source *source)
{
	if (!source)
		return 0;
	if (source->kind == WEIR_ARGUMENT_IN_REGISTER)
		return prefault_register(source->value);
	if (source->kind == WEIR_ARGUMENT_CONSTANT)
		return source->value;
	return prefault_word(source->value + prefault_register(source->base) +
				     prefault_register(source->index) * source->scale,
			     source->size);
}

__noinline int prefault_range(__u64 address, __u64 size, __u32 is_string)
{
	enum {
		MOST_PAGES = 8
	};
	struct discarded *sink = item_at(&discarded, 0);

	for (int page = 0; sink && page < MOST_PAGES; page++) {
		__u64 room = PAGE_SIZE - address % PAGE_SIZE;

		barrier_var(room);
		if (bpf_copy_from_user(sink, 1, (void *)address) || room >= size ||
		    room > PAGE_SIZE ||
		    (is_string && bpf_probe_read_user_str(sink, room, (void *)address) < room))
			break;
		address += room;
		size -= room;
	}
	return 0;
}

static long prefault_next(__u32 index, const __u32 *first)
{
	struct weir_prefault *prefault = item_at(&prefaults, *first + index);

	if (!prefault)
		return 1;
	const struct weir_needed_memory *memory = &prefault->memory;
	__u64 address = prefault_argument(&prefault->pointer);
	__u64 size = weir_value_length(prefault_argument(&prefault->length), memory->length_size);

	for (int depth = 0; depth <= WEIR_LONGEST_CHAIN && address && size && memory->size;
	     depth++) {
		address += memory->offsets[depth];
		if (depth == memory->depth) {
			prefault_range(address, size < memory->size ? size : memory->size,
				       memory->is_string);
			break;
		}
		address = prefault_word(address, memory->pointer_size);
	}
	return 0;
}

__noinline int prefault_for(__u64 key)
{
	const struct weir_probe *probe = bpf_map_lookup_elem(&probes, &key);
	struct thread *thread =
		probe && probe->prefault_count ? thread_of(bpf_get_current_task_btf()) : NULL;

	if (!probe || !thread)
		return 0;
	__u32 first = probe->first_prefault;

	thread->is_copying = true;
	bpf_loop(probe->prefault_count, prefault_next, &first, 0);
	thread->is_copying = false;
	return 0;
}

/* The kernel combines this result with that of on_probe, which is to decide. */
PROGRAM("uprobe_sleepable")
int prefault_at_probe(struct cpu_registers *context)
{
	prefault_for(weir_probe_key(bpf_get_attach_cookie(context),
				    offset_of_probe(bpf_get_current_task_btf())));
	return true;
}
