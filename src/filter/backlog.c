#include "filter/backlog.h"

#include "decode/command_line.h"
#include "record/builder.h"
#include "record/classify.h"
#include "record/event.h"

/* In the order in which records of the same time are written. */
enum slot {
	SLOT_START,
	SLOT_EXEC,
	SLOT_EXIT, /* of a call whose ENTER was not left out */
	SLOT_NAME,
	SLOT_MAPPINGS,
	SLOT_GATES,
	SLOT_ENTER,
	SLOT_SWITCH,
	SLOT_END,
	SLOT_COUNT,
};

struct owed_thread {
	struct weir_buffer slots[SLOT_COUNT]; /* each holds whole records */
};

struct owed_record {
	const struct weir_record *record;
	size_t rank;
};

static void destroy_thread(void *value)
{
	struct owed_thread *thread = value;

	for (size_t slot = 0; thread && slot < SLOT_COUNT; slot++)
		weir_buffer_release(&thread->slots[slot]);
	free(thread);
}

void weir_backlog_release(struct weir_backlog *backlog)
{
	weir_map_release(&backlog->threads, destroy_thread);
	weir_buffer_release(&backlog->shared);
}

/* Removes the record that has the same `size` bytes at `offset`, which is in the fixed body. */
static void remove_like(struct weir_buffer *records, const void *like, size_t offset, size_t size)
{
	weir_for_each_record(record, records) {
		if (memcmp((const char *)record + offset, (const char *)like + offset, size) != 0)
			continue;
		weir_buffer_remove(records, record, record->size);
		return;
	}
}

/* Keeps the last edge of each gate. A thread that nobody has heard of needs no closed ones. */
static void absorb_gate(struct owed_thread *thread, const struct weir_gate_edge *edge)
{
	struct weir_buffer *gates = &thread->slots[SLOT_GATES];

	remove_like(gates, edge, offsetof(struct weir_gate_edge, gate), sizeof(edge->gate));
	if (edge->depth || !thread->slots[SLOT_START].size)
		weir_buffer_append(gates, edge, edge->header.size);
}

/* A program may load and unload a library without end, and mostly at the same place. */
static void absorb_mapping(struct owed_thread *thread, const struct weir_mapping *mapping)
{
	struct weir_buffer *mappings = &thread->slots[SLOT_MAPPINGS];

	remove_like(mappings, mapping, offsetof(struct weir_mapping, start),
		    sizeof(mapping->start) + sizeof(mapping->size));
	weir_buffer_append(mappings, mapping, mapping->header.size);
}

/* A new process has its parent's mappings, and may outlive it. */
static void inherit_mappings(struct weir_backlog *backlog, struct owed_thread *thread,
			     const struct weir_thread_start *start)
{
	const struct owed_thread *parent = weir_map_get(&backlog->threads, start->parent_pid);
	struct weir_buffer *mappings = &thread->slots[SLOT_MAPPINGS];

	if (!parent || parent == thread || start->header.pid != start->header.tid)
		return;
	weir_for_each_record(record, &parent->slots[SLOT_MAPPINGS]) {
		struct weir_record header = *record;

		header.time = start->header.time;
		header.pid = header.tid = start->header.pid;
		weir_buffer_append(mappings, &header, sizeof(header));
		weir_buffer_append(mappings, record + 1, record->size - sizeof(header));
	}
}

/* The call itself is left out, so the EXEC record takes its command line. */
static void absorb_exec(struct weir_backlog *backlog, struct owed_thread *thread,
			const struct weir_exec *exec)
{
	struct owed_thread *caller = weir_map_get(&backlog->threads, exec->old_tid);
	struct weir_buffer *kept = &thread->slots[SLOT_EXEC];

	weir_builder_copy(kept, &exec->header);
	if (caller && caller->slots[SLOT_ENTER].size)
		weir_command_line_add((void *)caller->slots[SLOT_ENTER].data, kept);
	if (!weir_builder_record(kept) || !caller || caller == thread)
		return;

	struct weir_enter *enter = (void *)caller->slots[SLOT_ENTER].data;
	thread->slots[SLOT_ENTER].size = 0;
	if (caller->slots[SLOT_ENTER].size) {
		enter->header.tid = exec->header.tid;
		weir_builder_copy(&thread->slots[SLOT_ENTER], &enter->header);
	}
	if (caller->slots[SLOT_START].size)
		((struct weir_exec *)weir_builder_record(kept))->old_tid = exec->header.tid;
	destroy_thread(weir_map_remove(&backlog->threads, exec->old_tid));
}

static void absorb_for_thread(struct weir_backlog *backlog, struct owed_thread *thread,
			      const struct weir_record *record)
{
	struct weir_buffer *slots = thread->slots;

	switch (record->type) {
	case WEIR_RECORD_ENTER:
		weir_builder_copy(&slots[SLOT_ENTER], record);
		break;
	case WEIR_RECORD_EXIT:
		if (!slots[SLOT_ENTER].size && !slots[SLOT_START].size && !slots[SLOT_EXIT].size)
			weir_builder_copy(&slots[SLOT_EXIT], record);
		slots[SLOT_ENTER].size = 0;
		break;
	case WEIR_RECORD_THREAD:
		weir_builder_copy(&slots[SLOT_START], record);
		inherit_mappings(backlog, thread, (const void *)record);
		return;
	case WEIR_RECORD_EXEC:
		absorb_exec(backlog, thread, (const void *)record);
		return;
	case WEIR_RECORD_SWITCH_OUT:
	case WEIR_RECORD_SWITCH_IN:
		weir_builder_copy(&slots[SLOT_SWITCH], record);
		weir_builder_add(&slots[SLOT_SWITCH], WEIR_PIECE_GAP, 0, "", 0);
		weir_builder_record(&slots[SLOT_SWITCH]);
		return;
	case WEIR_RECORD_MAPPING:
		absorb_mapping(thread, (const void *)record);
		break;
	case WEIR_RECORD_GATE:
		absorb_gate(thread, (const void *)record);
		break;
	default:
		break;
	}
	weir_builder_name(&slots[SLOT_NAME], record);
}

/* Only a thread whose start was not left out is missed when it ends. */
static void absorb_end(struct weir_backlog *backlog, struct owed_thread *thread,
		       const struct weir_record *record)
{
	if (!thread->slots[SLOT_START].size) {
		weir_builder_copy(&thread->slots[SLOT_END], record);
	} else if (!thread->slots[SLOT_END].size) {
		destroy_thread(weir_map_remove(&backlog->threads, record->tid));
		return;
	}
	thread->slots[SLOT_START].size = thread->slots[SLOT_ENTER].size = 0;
}

struct weir_error *weir_backlog_absorb(struct weir_backlog *backlog,
				       const struct weir_record *record)
{
	if (record->type == WEIR_RECORD_FRAME || record->type == WEIR_RECORD_NOTICE ||
	    record->type == WEIR_RECORD_EVENT) {
		weir_buffer_append(&backlog->shared, record, record->size);
		return backlog->shared.failed ? weir_error_no_memory() : NULL;
	}
	uint32_t tid = record->type == WEIR_RECORD_MAPPING ? record->pid : record->tid;
	/* A thread that is not traced never ends here, and each of its hits has its name. */
	if (!tid || (record->type == WEIR_RECORD_HIT && !weir_map_get(&backlog->threads, tid)))
		return NULL;

	struct owed_thread *thread = weir_map_obtain(&backlog->threads, tid, sizeof(*thread));
	if (!thread)
		return weir_error_no_memory();
	if (weir_record_ends_thread(record))
		absorb_end(backlog, thread, record);
	else
		absorb_for_thread(backlog, thread, record);
	return NULL;
}

struct weir_error *weir_backlog_absorb_lasting(struct weir_backlog *backlog,
					       const struct weir_record *record)
{
	bool lasts = record->type == WEIR_RECORD_THREAD || record->type == WEIR_RECORD_EXEC ||
		     record->type == WEIR_RECORD_GATE || record->type == WEIR_RECORD_MAPPING ||
		     weir_record_ends_thread(record);

	return lasts ? weir_backlog_absorb(backlog, record) : NULL;
}

static void gather(const struct weir_buffer *records, struct weir_buffer *owed)
{
	owed->failed |= records->failed;
	if (records->failed)
		return;
	weir_for_each_record(record, records) {
		struct owed_record item = { record, owed->size };

		weir_buffer_append(owed, &item, sizeof(item));
	}
}

static int compare_owed(const void *left, const void *right)
{
	const struct owed_record *first = left, *second = right;

	return WEIR_COMPARE(first->record->time, second->record->time)
		       ?: WEIR_COMPARE(first->rank, second->rank);
}

static void gather_thread(const struct owed_thread *thread, struct weir_buffer *owed)
{
	for (size_t slot = 0; thread && slot < SLOT_COUNT; slot++)
		gather(&thread->slots[slot], owed);
}

struct weir_error *weir_backlog_settle(struct weir_backlog *backlog, uint32_t tid,
				       struct weir_sink *sink)
{
	WEIR_AUTO_BUFFER struct weir_buffer owed = { 0 };

	gather(&backlog->shared, &owed);
	if (tid) {
		gather_thread(weir_map_get(&backlog->threads, tid), &owed);
	} else {
		weir_map_for_each(entry, &backlog->threads)
			gather_thread(entry->value, &owed);
	}
	if (owed.failed)
		return weir_error_no_memory();

	weir_buffer_sort(&owed, sizeof(struct owed_record), compare_owed);
	weir_for_each_item(struct owed_record, item, &owed)
		WEIR_TRY(sink->write(sink, item->record));
	if (tid)
		destroy_thread(weir_map_remove(&backlog->threads, tid));
	else
		weir_map_release(&backlog->threads, destroy_thread);
	backlog->shared.size = 0;
	return NULL;
}
