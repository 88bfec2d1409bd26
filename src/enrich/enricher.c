#include "enrich/enricher.h"

#include "enrich/spots.h"
#include "record/builder.h"
#include "record/event.h"

struct weir_enricher {
	struct weir_spaces spaces;
	struct weir_spots spots;
	size_t frame_limit;
	struct weir_buffer kinds; /* uint8_t: the enum weir_event_kind of each event */
	bool all_have_stacks;
	bool before_command; /* the target still runs weir's own code */

	struct weir_buffer stack; /* uint32_t */
	struct weir_buffer record;
	struct weir_buffer output;
	size_t delivered; /* bytes of `output` */
};

struct weir_error *weir_enricher_create(size_t frame_limit, struct weir_enricher **result)
{
	WEIR_AUTO_FREE struct weir_enricher *enricher = calloc(1, sizeof(*enricher));

	if (!enricher)
		return weir_error_no_memory();
	WEIR_TRY(weir_journal_create(&enricher->spaces.journal));
	enricher->frame_limit = WEIR_MIN(frame_limit, (size_t)WEIR_DEEPEST_STACK);
	enricher->spots.output = &enricher->output;
	*result = WEIR_TAKE(enricher);
	return NULL;
}

void weir_enricher_destroy(struct weir_enricher *enricher)
{
	if (!enricher)
		return;
	weir_spots_release(&enricher->spots);
	weir_spaces_release(&enricher->spaces);
	weir_journal_destroy(enricher->spaces.journal);
	weir_buffer_release(&enricher->kinds);
	weir_buffer_release(&enricher->stack);
	weir_buffer_release(&enricher->record);
	weir_buffer_release(&enricher->output);
	free(enricher);
}

struct weir_journal *weir_enricher_journal(struct weir_enricher *enricher)
{
	return enricher->spaces.journal;
}

static void push_frame(struct weir_enricher *enricher, uint32_t id)
{
	weir_buffer_append(&enricher->stack, &id, sizeof(id));
}

static bool push_spot(struct weir_enricher *enricher, const struct weir_spot *spot)
{
	enricher->stack.failed |= !spot;
	for (uint32_t index = 0; spot && index < spot->frame_count; index++)
		push_frame(enricher, spot->first_frame + index);
	return spot;
}

static void push_kernel_stack(struct weir_enricher *enricher, const struct weir_record *record,
			      const __u64 *addresses, size_t count)
{
	for (size_t index = 0; index < count; index++) {
		const struct weir_spot *spot =
			weir_spots_in_kernel(&enricher->spots, record, addresses[index], index > 0);

		/* All frames so far belong to the probe, unless it is the probe that was sampled.
		 */
		if (spot && spot->is_tracing && index + 1 < count && !enricher->stack.size)
			continue;
		push_spot(enricher, spot);
	}
}

/* With `whole` unset, only the innermost function. */
static void push_user_stack(struct weir_enricher *enricher, const struct weir_record *record,
			    const struct weir_snapshot *snapshot, bool whole)
{
	struct weir_space *space = weir_spaces_obtain(&enricher->spaces, record->pid);
	enum weir_unwind_result result = WEIR_UNWIND_MOVED;
	struct weir_unwinder unwinder;

	weir_unwinder_start(&unwinder, snapshot);
	for (size_t depth = 0;
	     space && result == WEIR_UNWIND_MOVED && depth < enricher->frame_limit; depth++) {
		uint64_t address = unwinder.registers[unwinder.ip] - unwinder.after;
		struct weir_area *area = weir_spaces_find(&enricher->spaces, space, address);

		/* What leads to no code was no return address. */
		if (!area && depth)
			break;
		const struct weir_spot *spot =
			weir_spots_in_process(&enricher->spots, record, &unwinder, space, area);
		if (!push_spot(enricher, spot) || !whole)
			return;
		result = weir_unwinder_step(&unwinder, &spot->rule);
	}
	if (result != WEIR_UNWIND_DONE)
		push_frame(enricher, weir_spots_cut_frame(&enricher->spots, record));
}

static void push_snapshot(struct weir_enricher *enricher, const struct weir_record *record,
			  const struct weir_piece *piece)
{
	const struct weir_snapshot *snapshot = weir_piece_data(piece);

	if (piece->size < sizeof(*snapshot) ||
	    piece->size - sizeof(*snapshot) < snapshot->stack_size)
		return;
	push_kernel_stack(enricher, record, snapshot->kernel_stack,
			  WEIR_MIN(snapshot->kernel_depth, WEIR_KERNEL_STACK_DEPTH));
	if (snapshot->registers[WEIR_REGISTER_IP])
		push_user_stack(enricher, record, snapshot, true);
}

static void push_instruction(struct weir_enricher *enricher, const struct weir_hit *hit, bool after)
{
	struct weir_snapshot snapshot = { .registers[WEIR_REGISTER_IP] = hit->ip,
					  .flags = after ? WEIR_SNAPSHOT_AFTER : 0 };

	if (hit->flags & WEIR_HIT_KERNEL)
		push_kernel_stack(enricher, &hit->header, &hit->ip, 1);
	else
		push_user_stack(enricher, &hit->header, &snapshot, false);
}

static bool is_hit_of(const struct weir_enricher *enricher, const struct weir_record *record,
		      enum weir_event_kind kind)
{
	const struct weir_hit *hit = (const void *)record;

	return record->type == WEIR_RECORD_HIT && hit->event < enricher->kinds.size &&
	       (uint8_t)enricher->kinds.data[hit->event] == kind;
}

static bool needs_stack(const struct weir_enricher *enricher, const struct weir_record *record)
{
	return (record->type == WEIR_RECORD_ENTER && enricher->all_have_stacks) ||
	       is_hit_of(enricher, record, WEIR_EVENT_KIND_SAMPLE) ||
	       is_hit_of(enricher, record, WEIR_EVENT_KIND_WATCH);
}

/* Only a plain sample comes without a snapshot. The others have lost theirs for want of room. */
static void push_without_snapshot(struct weir_enricher *enricher, const struct weir_record *record)
{
	bool is_sample = is_hit_of(enricher, record, WEIR_EVENT_KIND_SAMPLE);

	if (record->type == WEIR_RECORD_HIT)
		push_instruction(enricher, (const void *)record, !is_sample);
	if (!is_sample || enricher->all_have_stacks)
		push_frame(enricher, weir_spots_cut_frame(&enricher->spots, record));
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
	while (enricher->kinds.size <= info->event && !enricher->kinds.failed)
		weir_buffer_append_char(&enricher->kinds, WEIR_EVENT_KIND_SYSCALL);
	if (!enricher->kinds.failed)
		enricher->kinds.data[info->event] = info->kind;
}

static void observe(struct weir_enricher *enricher, const struct weir_record *record)
{
	const struct weir_run *run = (const void *)record;

	switch (record->type) {
	case WEIR_RECORD_RUN:
		enricher->before_command = !(run->flags & WEIR_RUN_ATTACHED);
		enricher->all_have_stacks = run->flags & WEIR_RUN_STACKS;
		break;
	case WEIR_RECORD_EXEC:
	case WEIR_RECORD_EXIT:
		enricher->before_command = false;
		break;
	case WEIR_RECORD_EVENT:
		note_event(enricher, (const void *)record);
		break;
	case WEIR_RECORD_TICK:
		weir_spaces_advance(&enricher->spaces, record->time);
		break;
	default:
		break;
	}
}

/* Appends the record to the output, with the stack in place of its snapshot. */
static void write_with_stack(struct weir_enricher *enricher, const struct weir_record *record)
{
	struct weir_buffer *copy = &enricher->record;

	weir_builder_start(copy, record, record->body_words * sizeof(__u64));
	weir_for_each_piece(piece, record) {
		if (piece->kind != WEIR_PIECE_SNAPSHOT)
			weir_builder_add(copy, piece->kind, piece->key, weir_piece_data(piece),
					 piece->size);
	}
	if (enricher->stack.size)
		weir_builder_add(copy, WEIR_PIECE_STACK, 0, enricher->stack.data,
				 enricher->stack.size);
	if (weir_builder_record(copy))
		weir_buffer_append(&enricher->output, copy->data, copy->size);
}

struct weir_error *weir_enricher_pass(struct weir_enricher *enricher,
				      const struct weir_record **record)
{
	const struct weir_record *given = *record;
	const struct weir_piece *snapshot = find_snapshot(given);

	observe(enricher, given);
	if (!snapshot && !needs_stack(enricher, given))
		return NULL;
	enricher->stack.size = enricher->output.size = enricher->delivered = 0;
	weir_spaces_advance(&enricher->spaces, given->time);
	if (given->type != WEIR_RECORD_ENTER || !enricher->before_command) {
		if (snapshot)
			push_snapshot(enricher, given, snapshot);
		else
			push_without_snapshot(enricher, given);
	}
	write_with_stack(enricher, given);
	if (enricher->stack.failed || enricher->record.failed || enricher->output.failed)
		return weir_error_no_memory();
	*record = weir_enricher_next(enricher);
	return NULL;
}

const struct weir_record *weir_enricher_next(struct weir_enricher *enricher)
{
	if (enricher->delivered == enricher->output.size)
		return NULL;
	const struct weir_record *record = (void *)(enricher->output.data + enricher->delivered);

	enricher->delivered += record->size;
	return record;
}
