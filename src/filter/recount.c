#include "filter/recount.h"

#include "base/map.h"
#include "filter/stage.h"
#include "record/builder.h"
#include "record/event.h"

/* The stage at the back. */
struct weir_recount {
	struct weir_stage stage;
	uint64_t missing_calls;
	struct weir_map missing_hits; /* for each event, a uint64_t */
};

struct front {
	struct weir_stage stage;
	struct weir_recount *recount;
};

static struct weir_error *count(struct weir_recount *recount, const struct weir_record *record,
				int change)
{
	if (record->type == WEIR_RECORD_ENTER)
		recount->missing_calls += change;
	if (record->type != WEIR_RECORD_HIT)
		return NULL;
	uint64_t *missing = weir_map_obtain(
		&recount->missing_hits, ((const struct weir_hit *)record)->event, sizeof(*missing));
	if (!missing)
		return weir_error_no_memory();
	*missing += change;
	return NULL;
}

static struct weir_error *pass_ledger(struct weir_recount *recount,
				      const struct weir_record *record)
{
	WEIR_AUTO_BUFFER struct weir_buffer copy = { 0 };

	weir_builder_copy(&copy, record);
	const struct weir_record *ledger = weir_builder_record(&copy);
	if (!ledger)
		return weir_error_no_memory();
	weir_for_each_piece(piece, ledger) {
		struct weir_ledger_row *row = (void *)weir_piece_data(piece);
		const uint64_t *missing =
			piece->key == WEIR_EVENT_SYSCALL
				? &recount->missing_calls
				: weir_map_get(&recount->missing_hits, piece->key);

		if (piece->kind != WEIR_PIECE_LEDGER_ROW || piece->size < sizeof(*row) || !missing)
			continue;
		uint64_t moved = WEIR_MIN(*missing, row->delivered);
		row->delivered -= moved;
		row->filtered += moved;
	}
	return weir_stage_pass(&recount->stage, ledger);
}

static struct weir_error *write_at_back(struct weir_sink *sink, const struct weir_record *record)
{
	struct weir_recount *recount = WEIR_STAGE_OF(sink, struct weir_recount);

	if (record->type == WEIR_RECORD_LEDGER)
		return pass_ledger(recount, record);
	WEIR_TRY(count(recount, record, -1));
	return weir_stage_pass(&recount->stage, record);
}

static struct weir_error *write_at_front(struct weir_sink *sink, const struct weir_record *record)
{
	struct front *front = WEIR_STAGE_OF(sink, struct front);

	WEIR_TRY(count(front->recount, record, 1));
	return weir_stage_pass(&front->stage, record);
}

static void destroy(struct weir_sink *sink)
{
	weir_map_release(&WEIR_STAGE_OF(sink, struct weir_recount)->missing_hits, free);
	weir_stage_destroy(sink);
}

struct weir_error *weir_recount_begin(struct weir_sink **chain, struct weir_recount **result)
{
	*result = weir_stage_insert(sizeof(**result), write_at_back, destroy, chain);
	return *result ? NULL : weir_error_no_memory();
}

struct weir_error *weir_recount_end(struct weir_recount *recount, struct weir_sink **chain)
{
	struct front *front =
		weir_stage_insert(sizeof(*front), write_at_front, weir_stage_destroy, chain);

	if (!front)
		return weir_error_no_memory();
	front->recount = recount;
	return NULL;
}
