#include "why/stacks.h"

#include "capture/process/collector.h"
#include "enrich/stack.h"
#include "record/builder.h"
#include "why/frame_pointer.h"
#include "why/libc.h"

enum {
	MOST_FRAMES = 256
};

/* A copy of a stack, in front of the live memory. */
struct sampled_memory {
	struct weir_memory memory;
	uint64_t address;
	const void *stack;
	size_t size;
};

struct weir_error *weir_why_create_stacks(struct weir_why *why)
{
	WEIR_TRY(weir_enricher_create(MOST_FRAMES, false, &why->stacks));
	/* One look does not wait for the download of a debug file. */
	weir_enricher_stop_downloads(why->stacks);
	return NULL;
}

struct weir_space *weir_why_space(struct weir_why *why, const struct weir_why_process *process)
{
	struct weir_space *space = weir_spaces_obtain(&why->stacks->spaces, process->pid);

	why->failed |= !space;
	/* The first address that is not found has the mappings read. */
	if (space)
		weir_spaces_find(&why->stacks->spaces, space, 0);
	return space;
}

struct weir_module *weir_why_module_at(const struct weir_space *space, uint64_t address,
				       uint64_t *linked)
{
	const struct weir_area *area =
		space ? weir_ranges_find(&space->areas, sizeof(*area), address) : NULL;
	const struct weir_change *mapping = area ? &area->code->mapping : NULL;

	return mapping && mapping->module &&
			       weir_module_address_of(mapping->module,
						      address - mapping->start + mapping->offset,
						      linked)
		       ? mapping->module
		       : NULL;
}

static void take_definitions(struct weir_why *why)
{
	struct weir_buffer *definitions = &why->stacks->output;

	weir_for_each_record(record, definitions) {
		struct weir_error *error = weir_frames_note(&why->frames, record);
		struct weir_record_text text = weir_record_text(record, WEIR_TEXT_MESSAGE);

		if (record->type == WEIR_RECORD_NOTICE)
			weir_why_note(why, "%.*s", text.size, text.bytes);
		why->failed |= error != NULL;
		weir_error_destroy(error);
	}
	why->failed |= definitions->failed;
	definitions->size = 0;
}

static void unwind(struct weir_why *why, struct weir_why_thread *thread, struct weir_snapshot head,
		   const struct weir_memory *memory)
{
	struct weir_enricher *stacks = why->stacks;
	const struct weir_record header = { .type = WEIR_RECORD_TICK,
					    .pid = thread->process->pid,
					    .tid = thread->tid };

	if (thread->process->abi == WEIR_ABI_I386)
		head.flags |= WEIR_SNAPSHOT_32_BIT;
	head.thread_block = weir_why_thread_block(thread);
	weir_builder_start(&stacks->record, &header, sizeof(header));
	/* A thread's stack ends at its control block, and the first one's where reading fails. */
	weir_collect_stack(&why->collector, &stacks->record, &head,
			   head.thread_block - head.registers[WEIR_REGISTER_SP], memory);
	const struct weir_record *record = weir_builder_record(&stacks->record);
	const struct weir_piece *piece =
		record ? weir_record_find(record, WEIR_PIECE_SNAPSHOT, 0) : NULL;

	if (!piece) {
		why->failed = true;
		return;
	}
	struct weir_snapshot *snapshot = (void *)weir_piece_data(piece);

	if (!snapshot->registers[WEIR_REGISTER_BP])
		snapshot->registers[WEIR_REGISTER_BP] = weir_why_find_frame_pointer(
			thread, weir_why_space(why, thread->process), snapshot);
	weir_stack_begin(&stacks->stack, record);
	weir_stack_add_snapshot(&stacks->stack, piece);
	weir_buffer_append(&thread->frames, stacks->stack.ids.data, stacks->stack.ids.size);
	weir_buffer_append(&thread->shifts, stacks->stack.shifts.data, stacks->stack.shifts.size);
	why->failed |=
		stacks->stack.is_unfinished || thread->frames.failed || thread->shifts.failed;
	take_definitions(why);
}

void weir_why_unwind_blocked(struct weir_why *why, struct weir_why_thread *thread)
{
	static const uint8_t arguments[WEIR_ABI_COUNT][WEIR_ARGUMENT_COUNT] = {
		[WEIR_ABI_X86_64] = { WEIR_REGISTER_DI, WEIR_REGISTER_SI, WEIR_REGISTER_DX,
				      WEIR_REGISTER_R10, WEIR_REGISTER_R8, WEIR_REGISTER_R9 },
		[WEIR_ABI_I386] = { WEIR_REGISTER_BX, WEIR_REGISTER_CX, WEIR_REGISTER_DX,
				    WEIR_REGISTER_SI, WEIR_REGISTER_DI, WEIR_REGISTER_BP },
	};
	const struct weir_why_look *look = &thread->look;
	const struct weir_memory memory = weir_memory_of(thread->tid);
	struct weir_snapshot head = {
		.registers = { [WEIR_REGISTER_SP] = look->sp, [WEIR_REGISTER_IP] = look->ip },
		.flags = look->number >= 0 ? WEIR_SNAPSHOT_AFTER : 0,
	};

	for (size_t i = 0; i < WEIR_ARGUMENT_COUNT; i++)
		head.registers[arguments[thread->process->abi][i]] = look->args[i];
	if (look->ip)
		unwind(why, thread, head, &memory);
}

static size_t read_sampled(const struct weir_memory *memory, uint64_t address, void *bytes,
			   size_t size)
{
	const struct sampled_memory *sampled = (const void *)memory;
	const struct weir_memory live = weir_memory_of(memory->tid);

	if (address != sampled->address)
		return live.read(&live, address, bytes, size);
	size = WEIR_MIN(size, sampled->size);
	memcpy(bytes, sampled->stack, size);
	return size;
}

void weir_why_unwind_sample(struct weir_why *why, struct weir_why_thread *thread,
			    const struct weir_snapshot *head, const void *stack, size_t size)
{
	const struct sampled_memory sampled = {
		{ read_sampled, thread->tid }, head->registers[WEIR_REGISTER_SP], stack, size
	};

	unwind(why, thread, *head, &sampled.memory);
}
