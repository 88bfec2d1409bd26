/* Hands each item to its handler. */
#include "output/json/writer.h"

static weir_json_handler *const handlers[] = {
	[WEIR_RECORD_RUN] = weir_json_header,	 [WEIR_RECORD_LEDGER] = weir_json_ledger,
	[WEIR_RECORD_NOTICE] = weir_json_notice, [WEIR_RECORD_LOST] = weir_json_lost,
	[WEIR_RECORD_PARK] = weir_json_park,	 [WEIR_RECORD_ENTER] = weir_json_enter,
	[WEIR_RECORD_EXIT] = weir_json_exit,	 [WEIR_RECORD_SIGNAL] = weir_json_signal,
	[WEIR_RECORD_STOP] = weir_json_stop,	 [WEIR_RECORD_THREAD] = weir_json_thread_start,
	[WEIR_RECORD_EXEC] = weir_json_exec,	 [WEIR_RECORD_THREAD_END] = weir_json_thread_end,
	[WEIR_RECORD_DETACH] = weir_json_detach, [WEIR_RECORD_HIT] = weir_json_hit,
	[WEIR_RECORD_GATE] = weir_json_gate,
};

static void add_thread(struct weir_json *writer, const struct weir_thread *thread)
{
	struct weir_json_thread *kept = weir_thread_slot((void *)thread, writer->consumer.slot);
	const struct weir_json_out *json = &writer->emitter.to;
	struct weir_buffer *out = json->out;
	size_t start = out->size;
	char *end = weir_buffer_reserve(out, sizeof(kept->json));

	if (end && kept->tid == thread->tid && !memcmp(kept->comm, thread->comm, WEIR_COMM_SIZE)) {
		memcpy(end, kept->json, sizeof(kept->json));
		out->size += kept->size;
		return;
	}
	weir_json_add_integer(json, "pid", thread->pid);
	weir_json_add_integer(json, "tid", thread->tid);
	weir_json_add_text(json, "comm", thread->comm);
	if (json->index || out->failed || out->size - start > sizeof(kept->json))
		return;
	kept->size = out->size - start;
	kept->tid = thread->tid;
	memcpy(kept->comm, thread->comm, WEIR_COMM_SIZE);
	memcpy(kept->json, out->data + start, kept->size);
}

const struct weir_json_out *weir_json_begin_item(struct weir_json *writer, const char *type,
						 uint64_t time, const struct weir_thread *thread)
{
	const struct weir_json_out *out = &writer->emitter.to;

	weir_json_begin_line(out, type);
	weir_json_add_integer(out, "time", weir_model_since_start(writer->consumer.model, time));
	if (thread->tid)
		add_thread(writer, thread);
	return out;
}

static struct weir_error *announce_blocked(struct weir_json *writer, const struct weir_tick *tick)
{
	weir_map_for_each(entry, &writer->consumer.model->threads) {
		struct weir_thread *thread = entry->value;

		if (thread->in_call && weir_thread_is_blocked(thread, tick))
			weir_json_announce(writer, thread);
	}
	return weir_stream_flush(writer->stream);
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_json *writer = (struct weir_json *)consumer;

	if (item->type < WEIR_COUNT(handlers) && handlers[item->type])
		handlers[item->type](writer, item);
	else if (item->type == WEIR_ITEM_UNFINISHED)
		weir_json_announce(writer, item->thread);
	else if (item->type == WEIR_RECORD_TICK)
		return announce_blocked(writer, (const void *)item->record);
	return weir_stream_commit(writer->stream);
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	return weir_stream_flush(((struct weir_json *)consumer)->stream);
}

static void release(struct weir_consumer *consumer)
{
	weir_buffer_release(&((struct weir_json *)consumer)->emitter.path);
}

struct weir_error *weir_json_add(struct weir_model *model, const struct weir_display *display,
				 struct weir_stream *stream, struct weir_json_listener *listener)
{
	const struct weir_json_out out = { &stream->buffer, listener ? &listener->index : NULL };
	struct weir_json *writer = weir_model_add_consumer(
		model, sizeof(*writer),
		(struct weir_consumer){ take, finish, release, sizeof(struct weir_json_thread) });

	if (!writer)
		return weir_error_no_memory();
	writer->display = display;
	writer->stream = stream;
	writer->listener = listener;
	weir_json_emitter_init(&writer->emitter, out, display->fds);
	return NULL;
}
