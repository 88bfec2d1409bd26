#include "output/table/answer.h"

#include "model/descriptors.h"
#include "output/json/json.h"
#include "output/table/writer.h"

struct answer {
	struct weir_consumer consumer;
	struct weir_table_writer writer;
	const struct weir_analysis_kind *kind;
	struct weir_answer_options options;
	size_t table_count;
	bool reported;
	struct weir_analysis analysis; /* the rest of its state follows */
};

static struct weir_error *write_table(struct weir_table_writer *writer,
				      const struct weir_table *table)
{
	struct answer *answer = WEIR_CONTAINER_OF(writer, struct answer, writer);
	struct weir_stream *stream = answer->options.stream;

	if (answer->options.json)
		return weir_table_write_json(table, stream);
	if (answer->table_count++ && !table->caption)
		weir_buffer_append_char(&stream->buffer, '\n');
	return weir_table_write_text(table, stream);
}

static struct weir_error *report(struct answer *answer)
{
	if (answer->reported)
		return NULL;
	answer->reported = true;
	return answer->kind->report(&answer->analysis, &answer->writer);
}

static bool is_about_threads(const struct weir_item *item)
{
	return item->type == WEIR_RECORD_PARK || item->type == WEIR_ITEM_UNFINISHED ||
	       (item->type >= WEIR_RECORD_ENTER && item->type <= WEIR_RECORD_DETACH);
}

static inline struct weir_error *take_alone(struct weir_consumer *consumer,
					    const struct weir_item *item)
{
	struct answer *answer = (struct answer *)consumer;

	if (item->type < WEIR_ITEM_FORGET)
		answer->analysis.end = WEIR_MAX(answer->analysis.end, item->record->time);
	return answer->kind->take(&answer->analysis, item);
}

__attribute__((noinline)) static struct weir_error *take_and_pass(struct weir_consumer *consumer,
								  const struct weir_item *item)
{
	struct answer *answer = (struct answer *)consumer;
	const struct weir_answer_options *options = &answer->options;

	WEIR_TRY(take_alone(consumer, item));
	/* The ledger stays the last line of JSON. */
	if (item->type == WEIR_RECORD_LEDGER && options->json && options->follows_trace)
		WEIR_TRY(report(answer));
	return weir_consumer_pass(consumer, item);
}

/* With -c, nearly all items are calls that go no further. */
static struct weir_error *take_hiding_calls(struct weir_consumer *consumer,
					    const struct weir_item *item)
{
	struct answer *answer = (struct answer *)consumer;

	/* The end of a call has its start too. */
	if (item->type == WEIR_RECORD_ENTER)
		return NULL;
	if (item->type == WEIR_RECORD_EXIT)
		return answer->kind->take(&answer->analysis, item);
	return is_about_threads(item) ? take_alone(consumer, item) : take_and_pass(consumer, item);
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct answer *answer = (struct answer *)consumer;
	const struct weir_answer_options *options = &answer->options;
	const struct weir_json_out json = { &options->stream->buffer };
	bool is_framed = options->json && !options->follows_trace;

	if (is_framed)
		weir_json_write_header(&json, consumer->model);
	WEIR_TRY(report(answer));
	if (is_framed)
		weir_json_write_ledger(&json, consumer->model);
	if (!options->json && !answer->table_count && answer->kind->nothing)
		weir_buffer_printf(&options->stream->buffer, "%s\n", answer->kind->nothing);
	return weir_stream_flush(options->stream);
}

static void release(struct weir_consumer *consumer)
{
	struct answer *answer = (struct answer *)consumer;

	if (answer->kind->release)
		answer->kind->release(&answer->analysis);
}

struct weir_error *weir_answer_add(struct weir_model *model, const struct weir_analysis_kind *kind,
				   struct weir_answer_options options)
{
	struct answer *answer =
		weir_model_add_consumer(model, offsetof(struct answer, analysis) + kind->size,
					(struct weir_consumer){ take_alone, finish, release });

	if (!answer)
		return weir_error_no_memory();
	if (answer->consumer.next)
		answer->consumer.take = options.hides_calls ? take_hiding_calls : take_and_pass;
	answer->writer.write = write_table;
	answer->kind = kind;
	answer->options = options;
	answer->analysis = (struct weir_analysis){ model, options.analysis_options };
	if (kind->needs_descriptors)
		WEIR_TRY(weir_model_follow_descriptors(model));
	return kind->start ? kind->start(&answer->analysis) : NULL;
}
