#include "enrich/enricher.h"

#include "enrich/locks.h"
#include "enrich/stack.h"
#include "event/kinds.h"
#include "record/builder.h"

struct weir_error *weir_enricher_create(size_t frame_limit, bool names_only,
					struct weir_enricher **result)
{
	WEIR_AUTO_FREE struct weir_enricher *enricher = calloc(1, sizeof(*enricher));
	struct weir_journal *journal;

	if (!enricher)
		return weir_error_no_memory();
	WEIR_TRY(weir_journal_create(&journal));
	enricher->spaces.journal = enricher->waiting.journal = journal;
	enricher->waiting.output = &enricher->output;
	enricher->addresses = (struct weir_addresses){
		&enricher->output, journal, &enricher->waiting, names_only, { &enricher->output }
	};
	enricher->stack =
		(struct weir_stack_maker){ &enricher->spaces, &enricher->addresses,
					   WEIR_MIN(frame_limit, (size_t)WEIR_DEEPEST_STACK) };
	*result = WEIR_TAKE(enricher);
	return NULL;
}

void weir_enricher_destroy(struct weir_enricher *enricher)
{
	if (!enricher)
		return;
	weir_waiting_release(&enricher->waiting);
	weir_stack_maker_release(&enricher->stack);
	weir_addresses_release(&enricher->addresses);
	weir_spaces_release(&enricher->spaces);
	weir_journal_destroy(enricher->spaces.journal);
	weir_buffer_release(&enricher->contents);
	weir_buffer_release(&enricher->lock_name);
	weir_buffer_release(&enricher->record);
	weir_buffer_release(&enricher->output);
	free(enricher);
}

void weir_enricher_stop_downloads(struct weir_enricher *enricher)
{
	enricher->waiting.is_cancelled = true;
}

static bool is_hit_with(const struct weir_enricher *enricher, const struct weir_record *record,
			enum weir_hit_content content)
{
	const struct weir_hit *hit = (const void *)record;

	return record->type == WEIR_RECORD_HIT && hit->event < enricher->contents.size &&
	       (uint8_t)enricher->contents.data[hit->event] == content;
}

static bool needs_stack(const struct weir_enricher *enricher, const struct weir_record *record)
{
	return (record->type == WEIR_RECORD_ENTER && enricher->all_have_stacks) ||
	       is_hit_with(enricher, record, WEIR_CONTENT_PERIOD) ||
	       is_hit_with(enricher, record, WEIR_CONTENT_CHANGE);
}

/* Only a plain sample comes without a snapshot. The others have lost theirs for want of room. */
static void add_without_snapshot(struct weir_enricher *enricher, const struct weir_record *record)
{
	bool is_sample = is_hit_with(enricher, record, WEIR_CONTENT_PERIOD);

	if (record->type == WEIR_RECORD_HIT)
		weir_stack_add_instruction(&enricher->stack, (const void *)record, !is_sample);
	if (!is_sample || enricher->all_have_stacks)
		weir_stack_add_cut(&enricher->stack);
}

static const struct weir_piece *find_snapshot(const struct weir_record *record)
{
	const struct weir_piece *last = NULL;

	weir_for_each_piece(piece, record) {
		if (piece->kind == WEIR_PIECE_SNAPSHOT)
			last = piece;
	}
	return last;
}

static void note_event(struct weir_enricher *enricher, const struct weir_event_info *info)
{
	uint8_t *content = weir_buffer_item(&enricher->contents, info->event, sizeof(*content));

	if (content)
		*content = weir_kind_traits(info->kind)->content;
}

static void observe(struct weir_enricher *enricher, const struct weir_record *record)
{
	const struct weir_run *run = (const void *)record;

	switch (record->type) {
	case WEIR_RECORD_RUN:
		enricher->before_command = !(run->flags & WEIR_RUN_ATTACHED);
		enricher->all_have_stacks = run->flags & WEIR_RUN_STACKS;
		enricher->names_locks = run->flags & WEIR_RUN_WAITS;
		break;
	case WEIR_RECORD_EXEC:
	case WEIR_RECORD_EXIT:
		enricher->before_command = false;
		break;
	case WEIR_RECORD_EVENT:
		note_event(enricher, (const void *)record);
		break;
	default:
		break;
	}
	weir_spaces_note(&enricher->spaces, record);
}

/* Appends the record to the output, with the stack in place of its snapshot. */
static void write_with_stack(struct weir_enricher *enricher, const struct weir_record *record)
{
	const struct weir_stack_maker *stack = &enricher->stack;
	struct weir_buffer *copy = &enricher->record;

	weir_builder_start(copy, record, record->body_words * sizeof(__u64));
	weir_for_each_piece(piece, record) {
		if (piece->kind != WEIR_PIECE_SNAPSHOT)
			weir_builder_add(copy, piece->kind, piece->key, weir_piece_data(piece),
					 piece->size);
	}
	if (enricher->lock_name.size)
		weir_builder_add(copy, WEIR_PIECE_VARIABLE, 0, enricher->lock_name.data,
				 enricher->lock_name.size);
	if (stack->ids.size)
		weir_builder_add(copy, WEIR_PIECE_STACK, 0, stack->ids.data, stack->ids.size);
	if (stack->shifts.size)
		weir_builder_add(copy, WEIR_PIECE_SHIFTS, 0, stack->shifts.data,
				 stack->shifts.size);
	if (weir_builder_record(copy) && !stack->ids.failed && !stack->shifts.failed)
		weir_buffer_append(&enricher->output, copy->data, copy->size);
	else
		enricher->output.failed = true;
}

enum outcome {
	UNCHANGED,
	WRITTEN, /* to the output */
	WAITING, /* for a debug file; the record must be passed again */
};

static enum outcome enrich(struct weir_enricher *enricher, const struct weir_record *record)
{
	const struct weir_piece *snapshot = find_snapshot(record);

	observe(enricher, record);
	bool has_stack = snapshot || needs_stack(enricher, record);

	enricher->lock_name.size = 0;
	if (enricher->names_locks && weir_record_waits_on_futex(record)) {
		weir_lock_append_name(&enricher->spaces, &enricher->waiting, (const void *)record,
				      &enricher->lock_name);
		if (enricher->waiting.download)
			return WAITING;
	}
	if (!has_stack && !enricher->lock_name.size)
		return UNCHANGED;
	weir_spaces_advance(&enricher->spaces, record->time);
	weir_stack_begin(&enricher->stack, record);
	if (has_stack && (record->type != WEIR_RECORD_ENTER || !enricher->before_command)) {
		if (snapshot)
			weir_stack_add_snapshot(&enricher->stack, snapshot);
		else
			add_without_snapshot(enricher, record);
	}
	if (enricher->waiting.download)
		return WAITING;
	enricher->output.failed |= enricher->stack.is_unfinished;
	write_with_stack(enricher, record);
	return WRITTEN;
}

struct weir_error *weir_enricher_pass(struct weir_enricher *enricher,
				      const struct weir_record **record)
{
	enricher->output.size = enricher->delivered = 0;
	enum outcome outcome =
		weir_waiting_has_records(&enricher->waiting) ? WAITING : enrich(enricher, *record);

	if (outcome == UNCHANGED)
		return NULL;
	if (outcome == WAITING && !weir_waiting_keep(&enricher->waiting, *record))
		return weir_error_no_memory();
	return weir_enricher_next(enricher, record);
}

/* Fills the output, unless nothing that has been kept can go on yet. */
static void resume(struct weir_enricher *enricher)
{
	const struct weir_record *kept;

	enricher->output.size = enricher->delivered = 0;
	while (!enricher->output.size && !enricher->output.failed &&
	       (kept = weir_waiting_peek(&enricher->waiting))) {
		enum outcome outcome = enrich(enricher, kept);

		if (outcome == UNCHANGED)
			weir_buffer_append(&enricher->output, kept, kept->size);
		if (outcome != WAITING)
			weir_waiting_drop(&enricher->waiting);
	}
}

struct weir_error *weir_enricher_next(struct weir_enricher *enricher,
				      const struct weir_record **record)
{
	if (enricher->delivered == enricher->output.size &&
	    weir_waiting_has_records(&enricher->waiting))
		resume(enricher);
	*record = NULL;
	if (enricher->output.failed)
		return weir_error_no_memory();
	if (enricher->delivered < enricher->output.size) {
		*record = (void *)(enricher->output.data + enricher->delivered);
		enricher->delivered += (*record)->size;
	}
	return NULL;
}
