#include "output/answers/answer.h"

#include "base/put.h"
#include "output/json/json.h"
#include "output/text/quote.h"
#include "record/builder.h"

static struct weir_error *note_for_thread(struct weir_answer *answer,
					  const struct weir_record *record)
{
	if (record->type == WEIR_RECORD_EXEC)
		weir_threads_promote(&answer->threads, (const void *)record);
	struct weir_thread *thread = weir_threads_note(&answer->threads, record);

	if (!thread ||
	    (record->type == WEIR_RECORD_ENTER && !weir_thread_enter(thread, (const void *)record)))
		return weir_error_no_memory();
	WEIR_TRY(answer->kind->note(answer, record, thread));
	if (record->type == WEIR_RECORD_EXIT)
		thread->in_call = false;
	if (weir_record_ends_thread(record))
		weir_threads_remove(&answer->threads, thread);
	return NULL;
}

static struct weir_error *write_record(struct weir_sink *sink, const struct weir_record *record)
{
	struct weir_answer *answer = WEIR_CONTAINER_OF(sink, struct weir_answer, sink);

	answer->end = WEIR_MAX(answer->end, record->time);
	if (record->type == WEIR_RECORD_RUN)
		answer->start = record->time;
	if (record->type == WEIR_RECORD_LEDGER)
		weir_builder_copy(&answer->ledger, record);
	if (answer->json && (record->type == WEIR_RECORD_RUN || record->type == WEIR_RECORD_EVENT))
		WEIR_TRY(answer->json->write(answer->json, record));
	return record->tid ? note_for_thread(answer, record)
			   : answer->kind->note(answer, record, NULL);
}

static struct weir_error *finish(struct weir_sink *sink)
{
	struct weir_answer *answer = WEIR_CONTAINER_OF(sink, struct weir_answer, sink);

	if (answer->ledger.failed)
		return weir_error_no_memory();
	WEIR_TRY(answer->kind->print(answer));
	if (answer->json && answer->ledger.size)
		WEIR_TRY(answer->json->write(answer->json, (const void *)answer->ledger.data));
	return weir_stream_flush(answer->stream);
}

static void destroy(struct weir_sink *sink)
{
	struct weir_answer *answer = WEIR_CONTAINER_OF(sink, struct weir_answer, sink);

	answer->kind->release(answer);
	weir_sink_destroy(answer->json);
	weir_threads_release(&answer->threads);
	weir_buffer_release(&answer->ledger);
	free(answer);
}

struct weir_error *weir_answer_create(const struct weir_answer_kind *kind,
				      struct weir_stream *stream, bool json,
				      struct weir_sink **sink)
{
	WEIR_AUTO_FREE struct weir_answer *answer = calloc(1, kind->size);

	if (!answer)
		return weir_error_no_memory();
	*answer = (struct weir_answer){
		.sink = { write_record, finish, destroy },
		.kind = kind,
		.stream = stream,
		.out = &stream->buffer,
		.threads = { sizeof(struct weir_thread) },
		.display = weir_display_defaults(&answer->detail),
	};
	if (json)
		WEIR_TRY(weir_json_sink_create(&answer->display, stream, &answer->json));
	*sink = &WEIR_TAKE(answer)->sink;
	return NULL;
}

void weir_answer_put_time(struct weir_answer *answer, uint64_t nanoseconds, int width)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	const double step = 1000, rounds_up = 999.5;
	double value = (double)nanoseconds;
	size_t unit = 0;

	for (; value >= rounds_up && unit + 1 < WEIR_COUNT(units); unit++)
		value /= step;
	int decimals = unit ? (value < rounds_up / 10) + (value < rounds_up / 100) : 0;
	weir_buffer_printf(answer->out, "%*.*f%s", width - (int)strlen(units[unit]), decimals,
			   value, units[unit]);
}

void weir_answer_put_text(struct weir_answer *answer, const char *text, int width)
{
	size_t start = answer->out->size;

	weir_text_escape(answer->out, text, strlen(text), WEIR_ESCAPES_OCTAL);
	weir_put_spaces(answer->out, width - (int64_t)(answer->out->size - start));
}

void weir_answer_add_number(struct weir_answer *answer, const char *key, uint64_t value)
{
	weir_json_add_integer(answer->out, key, WEIR_MIN(value, (uint64_t)WEIR_JSON_LARGEST));
}

struct weir_error *weir_answer_end_line(struct weir_answer *answer)
{
	weir_buffer_append_text(answer->out, answer->json ? "}\n" : "\n");
	return weir_stream_commit(answer->stream);
}

void *weir_answer_item(struct weir_buffer *array, size_t index, size_t item_size)
{
	size_t end = (index + 1) * item_size;

	if (end > array->size) {
		char *added = weir_buffer_reserve(array, end - array->size);

		if (!added)
			return NULL;
		memset(added, 0, end - array->size);
		array->size = end;
	}
	return array->data + index * item_size;
}
