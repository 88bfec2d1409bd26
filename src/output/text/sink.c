/* Hands each record to its handler, and keeps the threads and their pages. */
#include <fcntl.h>

#include "base/file.h"
#include "output/text/text.h"
#include "output/text/writer.h"

static weir_text_handler *const handlers[] = {
	[WEIR_RECORD_LOST] = weir_text_lost,
	[WEIR_RECORD_PARK] = weir_text_park,
	[WEIR_RECORD_ENTER] = weir_text_enter,
	[WEIR_RECORD_EXIT] = weir_text_exit,
	[WEIR_RECORD_SIGNAL] = weir_text_signal,
	[WEIR_RECORD_STOP] = weir_text_stop,
	[WEIR_RECORD_THREAD] = weir_text_thread_start,
	[WEIR_RECORD_THREAD_END] = weir_text_thread_end,
	[WEIR_RECORD_DETACH] = weir_text_detach,
	[WEIR_RECORD_HIT] = weir_text_hit,
	[WEIR_RECORD_GATE] = weir_text_gate,
};

/* With -ff. */
struct own_page {
	struct weir_page page;
	struct weir_stream stream;
	char name[];
};

static struct weir_error *open_page(const struct weir_text *writer, uint32_t tid,
				    struct weir_page **page)
{
	size_t name_size = strlen(writer->prefix) + WEIR_NUMBER_ROOM;
	WEIR_AUTO_FREE struct own_page *own = calloc(1, sizeof(*own) + name_size);

	if (!own)
		return weir_error_no_memory();
	snprintf(own->name, name_size, "%s.%u", writer->prefix, tid);
	own->stream.name = own->name;
	WEIR_TRY(weir_file_create(own->name, writer->append ? O_APPEND : O_TRUNC, &own->stream.fd));
	own->page = (struct weir_page){ &own->stream, .colour = writer->display->colour };
	*page = &WEIR_TAKE(own)->page;
	return NULL;
}

static void release_thread(struct weir_text *writer, struct weir_text_thread *thread)
{
	struct weir_page *page = thread->text.page;

	weir_buffer_release(&thread->dumps);
	if (page && page != &writer->page) {
		close(page->stream->fd);
		weir_buffer_release(&page->stream->buffer);
		free(page);
	}
}

void weir_text_attach_page(struct weir_text *writer, struct weir_text_thread *thread,
			   struct weir_page *page)
{
	thread->number = -1;
	thread->text = (struct weir_text_emitter){
		{ &weir_text_emitter_ops, writer->display->constants,
		  .utc_offset = writer->run.utc_offset },
		.display = writer->display,
		.threads = &writer->threads,
		.opening = &writer->opening,
		.page = page,
		.out = weir_page_buffer(page),
		.path = &writer->path,
		.dumps = &thread->dumps,
	};
}

static struct weir_error *set_up_thread(struct weir_text *writer, struct weir_text_thread *thread)
{
	struct weir_page *page = &writer->page;

	if (writer->prefix)
		WEIR_TRY(open_page(writer, thread->thread.tid, &page));
	weir_text_attach_page(writer, thread, page);
	return NULL;
}

static inline struct weir_error *find_thread(struct weir_text *writer,
					     const struct weir_record *record,
					     struct weir_text_thread **thread)
{
	*thread = (void *)weir_threads_note(&writer->threads, record);
	if (!*thread)
		return weir_error_no_memory();
	return (*thread)->text.page ? NULL : set_up_thread(writer, *thread);
}

/* With -ff, a loss that belongs to no thread goes into the first one's file. */
static struct weir_error *find_first_thread(struct weir_text *writer,
					    struct weir_text_thread **thread)
{
	const struct weir_record first = { .pid = writer->run.header.pid,
					   .tid = writer->run.header.pid };

	writer->append |= !weir_threads_find(&writer->threads, first.tid);
	*thread = (void *)weir_threads_obtain(&writer->threads, &first);
	if (!*thread)
		return weir_error_no_memory();
	return (*thread)->text.page ? NULL : set_up_thread(writer, *thread);
}

static struct weir_error *flush(struct weir_page *page)
{
	page->overdue = false;
	return weir_stream_flush(page->stream);
}

/* Only whole lines leave, so that they mix well with what the program writes to the terminal. */
static inline struct weir_error *commit(struct weir_page *page)
{
	if (page->open)
		return NULL;
	return page->overdue ? flush(page) : weir_stream_commit(page->stream);
}

static struct weir_error *remove_thread(struct weir_text *writer, struct weir_text_thread *thread)
{
	struct weir_page *page = thread->text.page;

	if (page->open == thread)
		weir_text_interrupt(writer, page);
	struct weir_error *error = writer->prefix ? flush(page) : commit(page);

	release_thread(writer, thread);
	weir_threads_remove(&writer->threads, &thread->thread);
	return error;
}

/* The thread that called execve goes on under the leader's id, and with -ff in its file. */
static struct weir_error *supersede(struct weir_text *writer, const struct weir_exec *exec)
{
	struct weir_text_thread *thread =
		(void *)weir_threads_find(&writer->threads, exec->old_tid);
	struct weir_text_thread *leader;

	WEIR_TRY(find_thread(writer, &exec->header, &leader));
	if (!thread || thread == leader || !thread->text.page)
		return NULL;
	struct weir_page *page = leader->text.page;

	weir_text_abandon_call(writer, leader, &exec->header);
	if (thread->text.page->open == thread) {
		weir_buffer_printf(thread->text.out, " <pid changed to %u ...>", exec->header.tid);
		weir_text_end_line(thread);
	}
	WEIR_TRY(flush(thread->text.page));
	leader->text.page = thread->text.page;
	release_thread(writer, leader);
	thread->text.page = page;
	thread->text.out = weir_page_buffer(page);
	weir_threads_promote(&writer->threads, exec);
	weir_threads_note(&writer->threads, &exec->header);
	weir_text_superseded(writer, thread, &exec->header);
	return NULL;
}

/* Shows a call that has been in progress for a while. A younger one gets to finish its line. */
static struct weir_error *tick_page(struct weir_text *writer, struct weir_page *page,
				    const struct weir_tick *tick)
{
	if (page->open && !weir_thread_is_blocked(&page->open->thread, tick)) {
		page->overdue = true;
		return NULL;
	}
	weir_text_close_last_call(writer, page);
	return flush(page);
}

static struct weir_error *end_page(struct weir_text *writer, struct weir_page *page,
				   const struct weir_tick *tick)
{
	weir_text_interrupt(writer, page);
	return flush(page);
}

typedef struct weir_error *page_visitor(struct weir_text *writer, struct weir_page *page,
					const struct weir_tick *tick);

static struct weir_error *visit_pages(struct weir_text *writer, page_visitor *visit,
				      const struct weir_tick *tick)
{
	if (!writer->prefix)
		return visit(writer, &writer->page, tick);
	weir_map_for_each(slot, &writer->threads.by_tid) {
		struct weir_text_thread *thread = slot->value;

		if (thread->text.page)
			WEIR_TRY(visit(writer, thread->text.page, tick));
	}
	return NULL;
}

static struct weir_error *write_other(struct weir_text *writer, const struct weir_record *record)
{
	switch (record->type) {
	case WEIR_RECORD_RUN:
		writer->run = *(const struct weir_run *)record;
		writer->opening.size = 0;
		weir_buffer_append(&writer->opening, record, record->size);
		return NULL;
	case WEIR_RECORD_TICK:
		return visit_pages(writer, tick_page, (const void *)record);
	case WEIR_RECORD_EXEC:
		return supersede(writer, (const void *)record);
	case WEIR_RECORD_NAME:
		return find_thread(writer, record, &(struct weir_text_thread *){ NULL });
	case WEIR_RECORD_FRAME:
		return weir_frames_note(&writer->frames, record);
	default:
		return weir_events_note(&writer->events, record);
	}
}

static struct weir_error *write_record(struct weir_sink *sink, const struct weir_record *record)
{
	struct weir_text *writer = WEIR_CONTAINER_OF(sink, struct weir_text, sink);
	struct weir_text_thread *thread;

	if (record->type >= WEIR_COUNT(handlers) || !handlers[record->type])
		return write_other(writer, record);
	if (!record->tid && writer->prefix && writer->run.header.pid)
		WEIR_TRY(find_first_thread(writer, &thread));
	else
		WEIR_TRY(find_thread(writer, record, &thread));
	handlers[record->type](writer, thread, record);
	if (weir_record_ends_thread(record) || !thread->thread.tid)
		return remove_thread(writer, thread);
	return commit(thread->text.page);
}

struct weir_error *weir_text_sink_skip(struct weir_sink *sink, const struct weir_record *record)
{
	struct weir_text_thread *thread;

	WEIR_TRY(find_thread(WEIR_CONTAINER_OF(sink, struct weir_text, sink), record, &thread));
	if (record->type != WEIR_RECORD_ENTER)
		return NULL;
	if (!weir_thread_enter(&thread->thread, (const void *)record))
		return weir_error_no_memory();
	thread->thread.in_call = false;
	return NULL;
}

static struct weir_error *finish(struct weir_sink *sink)
{
	return visit_pages(WEIR_CONTAINER_OF(sink, struct weir_text, sink), end_page, NULL);
}

static void destroy(struct weir_sink *sink)
{
	struct weir_text *writer = WEIR_CONTAINER_OF(sink, struct weir_text, sink);

	weir_map_for_each(slot, &writer->threads.by_tid)
		release_thread(writer, slot->value);
	weir_threads_release(&writer->threads);
	weir_events_release(&writer->events);
	weir_frames_release(&writer->frames);
	weir_buffer_release(&writer->opening);
	weir_buffer_release(&writer->path);
	free(writer);
}

static struct weir_error *create(const struct weir_display *display, struct weir_stream *stream,
				 const char *prefix, bool append, struct weir_sink **sink)
{
	struct weir_text *writer = malloc(sizeof(*writer));

	if (!writer)
		return weir_error_no_memory();
	*writer = (struct weir_text){
		.sink = { write_record, finish, destroy },
		.display = display,
		.page = { stream, .colour = display->colour },
		.prefix = prefix,
		.append = append,
		.threads = { sizeof(struct weir_text_thread) },
		.has_leader = display->clock || display->relative.shown || display->numbers ||
			      display->positions,
	};
	*sink = &writer->sink;
	return NULL;
}

struct weir_error *weir_text_sink_create(const struct weir_display *display,
					 struct weir_stream *stream, struct weir_sink **sink)
{
	return create(display, stream, NULL, false, sink);
}

struct weir_error *weir_text_sink_create_separate(const struct weir_display *display,
						  const char *prefix, bool append,
						  struct weir_sink **sink)
{
	return create(display, NULL, prefix, append, sink);
}
