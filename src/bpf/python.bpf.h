/* Adding the frames of a Python thread to a snapshot. */
#pragma once

#include "bpf/hits/kernel.h"
#include "bpf/scratch.bpf.h"
#include "record/python_walk.h"
#include "record/stack.h"

enum {
	/* In the scratch space's path, behind the registers that may be kept there. */
	PYTHON_WALK_OFFSET = 512
};

_Static_assert(WEIR_PYTHON_LAST_OFFSET + WEIR_PYTHON_LONGEST_TEXT <= SCRATCH_SIZE, "it must fit");

WEIR_PYTHON_INLINE int weir_python_read(struct weir_python_walk *walk, void *bytes, __u32 size,
					__u64 address)
{
	/* A read that faults takes a hundred times as long. */
	return address >= PAGE_SIZE && !bpf_probe_read_user(bytes, size, (void *)address);
}

static __always_inline struct weir_python_walk *python_walk_of(struct scratch *scratch)
{
	return (void *)scratch->path + PYTHON_WALK_OFFSET;
}

/* These two are functions of their own so that the verifier checks each once. */
__noinline int seek_python_thread(struct scratch *scratch)
{
	return settings.stack_limit && scratch && weir_python_seek(python_walk_of(scratch));
}

__noinline int copy_python_frame(struct scratch *scratch)
{
	return settings.stack_limit && scratch &&
	       weir_python_copy_frame(python_walk_of(scratch), (char *)scratch->data);
}

/* clang 19 makes `!goes_on` an exclusive or, which the verifier cannot see to be 0 or 1. */
static __always_inline long stop_unless(int goes_on)
{
	barrier_var(goes_on);
	return goes_on ? 0 : 1;
}

static long seek_python_step(__u32 index, struct scratch **context)
{
	return stop_unless(seek_python_thread(*context));
}

static long copy_python_step(__u32 index, struct scratch **context)
{
	return stop_unless(copy_python_frame(*context));
}

/* The snapshot is the piece that is being built, and has its stacks. */
static __always_inline void add_python_frames(struct scratch *scratch,
					      struct weir_snapshot *snapshot)
{
	const __u32 most = settings.stack_limit;
	struct scratch *context = scratch;
	struct weir_python_walk *walk = python_walk_of(scratch);
	__u32 start = scratch->size + sizeof(struct weir_piece) + weir_snapshot_size(snapshot);

	__builtin_memset(walk, 0, offsetof(struct weir_python_walk, layout));
	walk->thread_block = snapshot->thread_block;
	walk->next = start;
	walk->end = start + most < WEIR_PYTHON_LAST_OFFSET ? start + most : WEIR_PYTHON_LAST_OFFSET;
	if (!weir_python_read_keys(walk))
		return;
	bpf_loop(WEIR_PYTHON_KEY_WORDS * (WEIR_PYTHON_RELEASES + 1), seek_python_step, &context, 0);
	if (!walk->frame)
		return;
	bpf_loop(WEIR_PYTHON_LAST_OFFSET / sizeof(struct weir_python_frame), copy_python_step,
		 &context, 0);
	snapshot->python_size = walk->next - start;
	snapshot->python_minor = walk->layout.minor;
}
