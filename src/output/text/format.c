#include "output/text/format.h"

#include "output/text/quote.h"
#include "output/text/writer.h"

/* A writer that is no consumer, with one thread that stands for each in turn. */
struct weir_text_formatter {
	struct weir_display display;
	struct weir_stream stream;
	struct weir_text writer;
	struct weir_text_thread thread;
};

struct weir_error *weir_text_formatter_create(struct weir_model *model,
					      const struct weir_display *display, bool bare,
					      struct weir_text_formatter **result)
{
	struct weir_text_formatter *formatter = *result = calloc(1, sizeof(*formatter));

	if (!formatter)
		return weir_error_no_memory();
	/* Only what concerns the values: the caller knows the thread and the time. */
	formatter->display = (struct weir_display){
		.detail = display->detail,
		.column = bare ? 0 : display->column,
		.escapes = display->escapes,
		.constants = display->constants,
		.fds = display->fds,
		.argument_names = display->argument_names,
		.quiet = WEIR_QUIET_ATTACH | WEIR_QUIET_PERSONALITY,
		.pids = WEIR_PIDS_NEVER,
	};
	formatter->stream.fd = -1;
	formatter->writer = (struct weir_text){
		.consumer.model = model,
		.display = &formatter->display,
		.page.stream = &formatter->stream,
		.bare = bare,
	};
	weir_text_attach_page(&formatter->writer, &formatter->thread, &formatter->writer.page);
	return NULL;
}

void weir_text_formatter_destroy(struct weir_text_formatter *formatter)
{
	if (!formatter)
		return;
	weir_buffer_release(&formatter->stream.buffer);
	weir_buffer_release(&formatter->writer.path);
	weir_buffer_release(&formatter->thread.dumps);
	free(formatter);
}

static void put_notice(struct weir_buffer *out, const struct weir_record *notice)
{
	struct weir_record_text text = weir_record_text(notice, WEIR_TEXT_MESSAGE);

	weir_buffer_append_text(out, "weir: ");
	weir_text_escape(out, text.bytes, text.size, WEIR_ESCAPES_OCTAL);
	weir_buffer_append_char(out, '\n');
}

const struct weir_buffer *weir_text_format(struct weir_text_formatter *formatter,
					   const struct weir_item *item)
{
	struct weir_text *writer = &formatter->writer;
	struct weir_text_thread *thread = &formatter->thread;
	const struct weir_record *record = item->record;
	struct weir_item whole = *item;

	formatter->stream.buffer.size = 0;
	if (item->type == WEIR_RECORD_HIT)
		whole.event =
			weir_events_of_hit(&writer->consumer.model->events, (const void *)record);
	writer->item = &whole;
	thread->known = item->thread;
	thread->in_call = false;
	if (item->type == WEIR_RECORD_EXIT || item->type == WEIR_ITEM_UNFINISHED)
		weir_text_enter(writer, thread, &weir_thread_call(item->thread)->header);
	if (item->type == WEIR_ITEM_UNFINISHED)
		weir_text_abandon_call(writer, thread, record);
	else if (item->type == WEIR_RECORD_EXEC)
		weir_text_superseded(writer, thread, record);
	else if (item->type == WEIR_RECORD_NOTICE)
		put_notice(&formatter->stream.buffer, record);
	else if (item->type != WEIR_RECORD_THREAD && weir_text_handler_of(item->type))
		weir_text_handler_of(item->type)(writer, thread, record);
	weir_text_interrupt(writer, &writer->page);
	writer->item = NULL;
	return &formatter->stream.buffer;
}
