#include "filter/limit.h"

#include "filter/ledger.h"
#include "record/builder.h"
#include "record/classify.h"

/* It hands on records, since one of the outputs may be a recording. The model is for the ledger. */
struct limit {
	struct weir_consumer consumer;
	struct weir_sink *next;
	const struct weir_stream *stream, *other;
	struct weir_omissions omissions;
	bool reached;
};

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct limit *limit = (struct limit *)consumer;

	if (item->type >= WEIR_ITEM_UNFINISHED)
		return NULL;
	if (item->type == WEIR_RECORD_LEDGER)
		WEIR_TRY(weir_omissions_apply(&limit->omissions, consumer->model));
	if (weir_record_frames_run(item->record) ||
	    (weir_stream_room(limit->stream) && weir_stream_room(limit->other)))
		return limit->next->write(limit->next, item->record);
	weir_omissions_count(&limit->omissions, item, 1);
	if (limit->reached)
		return NULL;
	limit->reached = true;

	WEIR_AUTO_BUFFER struct weir_buffer built = { 0 };
	const struct weir_record *notice =
		weir_builder_notice(&built, item->record->time,
				    "the output has reached --max-size, so the trace ends here");
	return notice ? limit->next->write(limit->next, notice) : weir_error_no_memory();
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct weir_sink *next = ((struct limit *)consumer)->next;

	return next->finish(next);
}

static void release(struct weir_consumer *consumer)
{
	weir_sink_destroy(((struct limit *)consumer)->next);
	weir_omissions_release(&((struct limit *)consumer)->omissions);
}

struct weir_error *weir_limit_insert(const struct weir_stream *stream,
				     const struct weir_stream *other, struct weir_sink **chain)
{
	struct weir_model *model;

	WEIR_TRY(weir_model_create(&model));
	struct limit *limit = weir_model_add_consumer(
		model, sizeof(*limit), (struct weir_consumer){ take, finish, release });

	if (!limit) {
		weir_sink_destroy(&model->sink);
		return weir_error_no_memory();
	}
	limit->next = *chain;
	limit->stream = stream;
	limit->other = other;
	*chain = &model->sink;
	return NULL;
}
