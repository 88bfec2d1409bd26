/* Hands each item to its handler, and keeps the pages of the threads. */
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
	[WEIR_RECORD_HIT] = weir_text_hit,
	[WEIR_RECORD_GATE] = weir_text_gate,
};

weir_text_handler *weir_text_handler_of(unsigned int type)
{
	return type < WEIR_COUNT(handlers) ? handlers[type] : NULL;
}

/* With -ff. */
struct own_page {
	struct weir_page page;
	struct weir_stream stream;
	char name[];
};

static struct weir_error *open_page(const struct weir_text *writer, uint32_t tid, bool append,
				    struct weir_page **page)
{
	size_t name_size = strlen(writer->display->prefix) + WEIR_NUMBER_ROOM;
	WEIR_AUTO_FREE struct own_page *own = calloc(1, sizeof(*own) + name_size);

	if (!own)
		return weir_error_no_memory();
	snprintf(own->name, name_size, "%s.%u", writer->display->prefix, tid);
	own->stream.name = own->name;
	WEIR_TRY(weir_file_create(own->name, append ? O_APPEND : O_TRUNC, &own->stream.fd));
	own->page = (struct weir_page){ &own->stream, .colour = writer->display->colour,
					.is_own = true };
	*page = &WEIR_TAKE(own)->page;
	return NULL;
}

static void release_thread(void *state)
{
	struct weir_text_thread *thread = state;
	struct weir_page *page = thread->text.page;

	weir_buffer_release(&thread->dumps);
	if (page && page->is_own) {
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
		{ &weir_text_emitter_ops, writer->display->constants },
		.display = writer->display,
		.model = writer->consumer.model,
		.page = page,
		.out = weir_page_buffer(page),
		.path = &writer->path,
		.dumps = &thread->dumps,
		.peers = writer->peers,
	};
}

static struct weir_error *meet_thread(struct weir_text *writer, struct weir_text_thread *thread,
				      const struct weir_thread *known)
{
	struct weir_page *page = &writer->page;

	if (writer->display->prefix) {
		bool append =
			writer->display->append || weir_map_get(&writer->reopened, known->tid);

		if (!known->traced && !weir_map_put(&writer->reopened, known->tid, writer))
			return weir_error_no_memory();
		WEIR_TRY(open_page(writer, known->tid, append, &page));
	}
	thread->known = known;
	writer->thread_count += known->tid != 0;
	weir_text_attach_page(writer, thread, page);
	return NULL;
}

static inline struct weir_error *find_thread(struct weir_text *writer, struct weir_thread *known,
					     struct weir_text_thread **thread)
{
	*thread = weir_thread_slot(known, writer->consumer.slot);
	return (*thread)->known ? NULL : meet_thread(writer, *thread, known);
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

static struct weir_error *forget_thread(struct weir_text *writer, struct weir_text_thread *thread)
{
	struct weir_page *page = thread->text.page;

	if (!thread->known)
		return NULL;
	if (page->open == thread)
		weir_text_interrupt(writer, page);
	writer->thread_count -= thread->known->tid != 0;
	thread->known = NULL;
	return page->is_own ? flush(page) : commit(page);
}

/* strace has a result of "?" only for a call whose thread has ended. */
static struct weir_error *cut_call(struct weir_text *writer, struct weir_text_thread *thread,
				   const struct weir_record *cause)
{
	if (cause->type == WEIR_RECORD_THREAD_END || cause->type == WEIR_RECORD_EXEC)
		weir_text_abandon_call(writer, thread, cause);
	else if (cause->type == WEIR_RECORD_DETACH)
		weir_text_detach(writer, thread, cause);
	else if (thread->text.page->open == thread)
		weir_text_interrupt(writer, thread->text.page);
	thread->in_call = false;
	return commit(thread->text.page);
}

/* With -ff, a loss that belongs to no thread goes into the first one's file. */
static struct weir_error *write_shared_loss(struct weir_text *writer, const struct weir_item *item)
{
	const struct weir_model *model = writer->consumer.model;
	struct weir_thread *first = weir_model_thread(model, model->run->header.pid);
	const struct weir_thread ended = { .tid = model->run->header.pid };
	WEIR_CLEANUP(release_thread) struct weir_text_thread stand_in = { &ended };
	struct weir_text_thread *thread = &stand_in;
	struct weir_page *page;

	if (first) {
		WEIR_TRY(find_thread(writer, first, &thread));
	} else {
		WEIR_TRY(open_page(writer, ended.tid, true, &page));
		weir_text_attach_page(writer, thread, page);
	}
	weir_text_lost(writer, thread, item->record);
	return flush(thread->text.page);
}

/* The thread that called execve goes on under the leader's id, and with -ff in its file. */
static struct weir_error *supersede(struct weir_text *writer, const struct weir_item *item)
{
	struct weir_text_thread *thread = weir_thread_slot(item->thread, writer->consumer.slot);
	struct weir_text_thread *leader;

	/* The filter may have left out all that the thread has done so far. */
	if (!thread->known) {
		if (item->other)
			WEIR_TRY(forget_thread(
				writer, weir_thread_slot(item->other, writer->consumer.slot)));
		if (writer->display->prefix &&
		    !weir_map_put(&writer->reopened, item->thread->tid, writer))
			return weir_error_no_memory();
		return NULL;
	}
	if (thread->text.page->open == thread) {
		weir_buffer_printf(thread->text.out, " <pid changed to %u ...>", item->thread->tid);
		weir_text_end_line(thread);
	}
	if (item->other) {
		WEIR_TRY(find_thread(writer, item->other, &leader));
		struct weir_page *page = leader->text.page;

		leader->text.page = thread->text.page;
		thread->text.page = page;
		thread->text.out = weir_page_buffer(page);
		WEIR_TRY(forget_thread(writer, leader));
	}
	weir_text_superseded(writer, thread, item->record);
	return NULL;
}

/* Shows a call that has been in progress for a while. A younger one gets to finish its line. */
static struct weir_error *tick_page(struct weir_text *writer, struct weir_page *page,
				    const struct weir_tick *tick)
{
	if (page->open && !weir_thread_is_blocked(page->open->known, tick)) {
		page->overdue = true;
		return NULL;
	}
	weir_text_close_last_call(writer, page);
	return flush(page);
}

static struct weir_error *tick_pages(struct weir_text *writer, const struct weir_tick *tick)
{
	if (!writer->display->prefix)
		return tick_page(writer, &writer->page, tick);
	weir_map_for_each(entry, &writer->consumer.model->threads) {
		struct weir_text_thread *thread =
			weir_thread_slot(entry->value, writer->consumer.slot);

		if (thread->known)
			WEIR_TRY(tick_page(writer, thread->text.page, tick));
	}
	return NULL;
}

static struct weir_error *take_other(struct weir_text *writer, const struct weir_item *item)
{
	struct weir_text_thread *thread = weir_thread_slot(item->thread, writer->consumer.slot);

	switch (item->type) {
	case WEIR_RECORD_TICK:
		return tick_pages(writer, (const void *)item->record);
	case WEIR_RECORD_EXEC:
		if (((const struct weir_exec *)item->record)->old_tid != item->record->tid)
			return supersede(writer, item);
		return find_thread(writer, item->thread, &thread);
	case WEIR_ITEM_UNFINISHED:
		return cut_call(writer, thread, item->record);
	case WEIR_ITEM_FORGET:
		return forget_thread(writer, thread);
	default:
		return NULL;
	}
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_text *writer = (struct weir_text *)consumer;
	weir_text_handler *handler = weir_text_handler_of(item->type);
	struct weir_text_thread *thread;

	if (!handler)
		return take_other(writer, item);
	if (writer->display->prefix && !item->thread->tid && item->type == WEIR_RECORD_LOST)
		return write_shared_loss(writer, item);
	WEIR_TRY(find_thread(writer, item->thread, &thread));
	writer->item = item;
	handler(writer, thread, item->record);
	return commit(thread->text.page);
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct weir_text *writer = (struct weir_text *)consumer;

	return writer->display->prefix ? NULL : flush(&writer->page);
}

static void release(struct weir_consumer *consumer)
{
	weir_map_release(&((struct weir_text *)consumer)->reopened, NULL);
	weir_buffer_release(&((struct weir_text *)consumer)->path);
}

struct weir_error *weir_text_add(struct weir_model *model, const struct weir_display *display,
				 struct weir_stream *stream)
{
	struct weir_text *writer = weir_model_add_consumer(
		model, sizeof(*writer),
		(struct weir_consumer){ take, finish, release, sizeof(struct weir_text_thread),
					release_thread });

	if (!writer)
		return weir_error_no_memory();
	*writer = (struct weir_text){
		.consumer = writer->consumer,
		.display = display,
		.page = { stream, .colour = display->colour },
		.has_leader = display->clock || display->relative.shown || display->numbers ||
			      display->positions,
	};
	return NULL;
}
