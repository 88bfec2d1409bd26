#include "filter/ledger.h"

#include "record/builder.h"

void weir_omissions_release(struct weir_omissions *omissions)
{
	weir_map_release(&omissions->others, free);
}

static void count_other(struct weir_omissions *omissions, uint64_t event, int change)
{
	uint64_t *count = weir_map_obtain(&omissions->others, event, sizeof(*count));

	omissions->failed |= !count;
	if (count)
		*count += change;
}

void weir_omissions_count(struct weir_omissions *omissions, const struct weir_item *item,
			  int change)
{
	if (item->type == WEIR_RECORD_ENTER)
		omissions->syscalls += change;
	else if (item->type == WEIR_RECORD_SIGNAL)
		count_other(omissions, WEIR_EVENT_SIGNAL, change);
	else if (item->type == WEIR_RECORD_HIT && !(item->call && weir_item_is_return(item)))
		count_other(omissions, ((const struct weir_hit *)item->record)->event, change);
}

struct weir_error *weir_omissions_apply(const struct weir_omissions *omissions,
					struct weir_model *model)
{
	weir_for_each_piece(piece, weir_builder_record(&model->ledger)) {
		struct weir_ledger_row *row = (void *)weir_piece_row(piece);
		const uint64_t *count = piece->key == WEIR_EVENT_SYSCALL
						? &omissions->syscalls
						: weir_map_get(&omissions->others, piece->key);

		if (!row || !count)
			continue;
		uint64_t moved = WEIR_MIN(*count, row->delivered);

		row->delivered -= moved;
		row->filtered += moved;
	}
	return omissions->failed ? weir_error_no_memory() : NULL;
}
