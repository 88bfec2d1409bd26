#include "capture/process/python.h"

#include "record/python_walk.h"

struct walk {
	struct weir_python_walk state;
	const struct weir_memory *memory;
};

WEIR_PYTHON_INLINE int weir_python_read(struct weir_python_walk *walk, void *bytes, __u32 size,
					__u64 address)
{
	const struct weir_memory *memory = WEIR_CONTAINER_OF(walk, struct walk, state)->memory;

	return memory->read(memory, address, bytes, size) == size;
}

void weir_collect_python(struct weir_snapshot *snapshot, const struct weir_memory *memory)
{
	struct walk walk = { { snapshot->thread_block, 0, WEIR_PYTHON_LAST_OFFSET }, memory };
	char *output = (char *)snapshot + weir_snapshot_size(snapshot);

	if (!snapshot->thread_block || !weir_python_read_keys(&walk.state))
		return;
	while (weir_python_seek(&walk.state))
		;
	if (!walk.state.frame)
		return;
	while (weir_python_copy_frame(&walk.state, output))
		;
	snapshot->python_size = walk.state.next;
	snapshot->python_minor = walk.state.layout.minor;
}
