/* The line of a syscall, which is begun at the enter and ended at the exit. */
#include "output/text/writer.h"
#include "record/subcall.h"
#include "syscall/common/generated/common.h"

static const struct weir_group result_group = { "", "", "", WEIR_SHAPE_OBJECT };

static inline void put_name(struct weir_text_thread *thread)
{
	char room[WEIR_CALL_NAME_SIZE];

	weir_page_put(thread->text.page, WEIR_COLOUR_CALL,
		      thread->call.entry->name
			      ?: weir_call_name(&weir_thread_call(thread->known)->call, room));
}

static void announce_abi(struct weir_text *writer, struct weir_text_thread *thread,
			 const struct weir_enter *enter)
{
	thread->abi = enter->call.abi;
	if (writer->display->quiet & WEIR_QUIET_PERSONALITY)
		return;
	weir_buffer_printf(weir_text_begin_line(writer, thread, &enter->header),
			   "[ Process PID=%u runs in %d bit mode. ]", thread->known->tid,
			   thread->abi == WEIR_ABI_I386 ? 32 : 64);
	weir_text_end_line(thread);
}

void weir_text_enter(struct weir_text *writer, struct weir_text_thread *thread,
		     const struct weir_record *record)
{
	const struct weir_display *display = writer->display;
	const struct weir_enter *enter = (const void *)record;

	if (thread->text.page->open)
		weir_text_interrupt(writer, thread->text.page);
	thread->in_call = true;
	thread->number = weir_call_origin(&enter->call);
	thread->dumps.size = 0;
	thread->ending = false;
	if (enter->call.abi != thread->abi)
		announce_abi(writer, thread, enter);
	struct weir_buffer *out = weir_text_begin_line(writer, thread, record);

	thread->text.emitter.run = writer->consumer.model->run;
	weir_call_begin(&thread->call, display->detail, &thread->text.emitter,
			weir_thread_call(thread->known));
	put_name(thread);
	weir_buffer_append_char(out, '(');
	weir_text_emitter_reset(&thread->text, display->argument_names ? &weir_text_named_arguments
								       : &weir_text_arguments);
	thread->call.decoder.previous_call = thread->known->previous_call;
	weir_call_enter(&thread->call);
	thread->text.page->open = thread;
}

static inline void resume(struct weir_text *writer, struct weir_text_thread *thread,
			  const struct weir_record *record)
{
	struct weir_page *page = thread->text.page;

	if (page->open == thread)
		return;
	weir_text_begin_line(writer, thread, record);
	weir_page_put(page, WEIR_COLOUR_FAINT, "<... ");
	put_name(thread);
	weir_page_put(page, WEIR_COLOUR_FAINT, " resumed>");
}

static void close_arguments(const struct weir_text *writer, const struct weir_page *page)
{
	struct weir_buffer *out = weir_page_buffer(page);

	weir_buffer_append_text(out, ") ");
	weir_put_spaces(out, writer->display->column - (weir_page_offset(page) - page->line_start));
	weir_buffer_append_text(out, "= ");
}

static const char *restart_reason(int number)
{
	switch (number) {
	case UAPI_ERESTARTSYS:
		return "To be restarted if SA_RESTART is set";
	case UAPI_ERESTARTNOINTR:
		return "To be restarted";
	case UAPI_ERESTARTNOHAND:
		return "To be restarted if no handler";
	case UAPI_ERESTART_RESTARTBLOCK:
		return "Interrupted by signal";
	default:
		return NULL;
	}
}

static void put_error(struct weir_page *page, int number)
{
	struct weir_buffer *out = weir_page_buffer(page);
	const char *name = weir_constant_name(&weir_errnos, number);
	const char *restart = restart_reason(number);
	const char *reason = restart ?: strerrordesc_np(number);

	weir_page_paint(page, restart ? WEIR_COLOUR_EVENT : WEIR_COLOUR_ERROR);
	weir_put_short(out, restart ? "? " : "-1 ");
	if (!name) {
		weir_buffer_printf(out, "(errno %d)", number);
	} else if (!reason) {
		weir_buffer_printf(out, "%s (Unknown error %d)", name, number);
	} else {
		weir_put_short(out, name);
		weir_buffer_append_text(out, " (");
		weir_buffer_append_text(out, reason);
		weir_buffer_append_char(out, ')');
	}
	weir_page_paint(page, WEIR_COLOUR_PLAIN);
}

static void put_remarks(struct weir_buffer *out, unsigned int flags)
{
	if (flags & WEIR_CALL_POKED)
		weir_buffer_append_text(out, flags & WEIR_CALL_INJECTED
						     ? " (INJECTED: args, retval)"
						     : " (INJECTED: args)");
	else if (flags & WEIR_CALL_INJECTED)
		weir_buffer_append_text(out, " (INJECTED)");
	if (flags & WEIR_CALL_DELAYED)
		weir_buffer_append_text(out, " (DELAYED)");
	if (flags & WEIR_CALL_TRUNCATED)
		weir_buffer_append_text(out, " (TRUNCATED)");
}

static void put_duration(const struct weir_text *writer, struct weir_page *page, uint64_t duration)
{
	struct weir_buffer *out = weir_page_buffer(page);

	weir_page_paint(page, WEIR_COLOUR_FAINT);
	weir_buffer_append_text(out, " <");
	weir_text_put_seconds(out, duration, writer->display->duration.digits);
	weir_buffer_append_char(out, '>');
	weir_page_paint(page, WEIR_COLOUR_PLAIN);
}

void weir_text_exit(struct weir_text *writer, struct weir_text_thread *thread,
		    const struct weir_record *record)
{
	const struct weir_exit *exit = (const void *)record;
	const struct weir_enter *enter = weir_thread_call(thread->known);
	struct weir_page *page = thread->text.page;

	resume(writer, thread, record);
	weir_call_exit(&thread->call, exit);
	close_arguments(writer, page);
	if (thread->call.decoder.failed) {
		put_error(page, weir_result_errno(exit->result));
	} else {
		weir_text_emitter_reset(&thread->text, &result_group);
		weir_call_result(&thread->call, NULL);
		if (thread->call.decoder.result_type)
			weir_call_note(&thread->call);
	}
	put_remarks(thread->text.out, enter->call.flags | exit->call.flags);
	if (writer->display->duration.shown)
		put_duration(writer, page, record->time - enter->header.time);
	weir_text_end_line(thread);
	if (thread->dumps.size && !writer->bare)
		weir_buffer_append(thread->text.out, thread->dumps.data, thread->dumps.size);
	if (writer->consumer.model->frames.by_id.count)
		weir_text_stack(writer, thread, &enter->header);
	thread->in_call = false;
}

static void end_without_result(struct weir_text *writer, struct weir_text_thread *thread)
{
	if (weir_call_continues(&thread->call))
		weir_page_put(thread->text.page, WEIR_COLOUR_FAINT, " <unfinished ...>");
	close_arguments(writer, thread->text.page);
	weir_buffer_append_char(thread->text.out, '?');
	weir_text_end_line(thread);
	weir_text_stack(writer, thread, &weir_thread_call(thread->known)->header);
	thread->ending = true;
}

void weir_text_abandon_call(struct weir_text *writer, struct weir_text_thread *thread,
			    const struct weir_record *record)
{
	if (thread->in_call && !thread->ending) {
		resume(writer, thread, record);
		end_without_result(writer, thread);
	}
	thread->in_call = false;
}

/* A call that is still blocked has no result to print its stack after, so that comes here. */
void weir_text_detach(struct weir_text *writer, struct weir_text_thread *thread,
		      const struct weir_record *record)
{
	const struct weir_record *enter = thread->in_call && !thread->ending
						  ? &weir_thread_call(thread->known)->header
						  : NULL;

	if (thread->text.page->open != thread && !(enter && weir_record_stack(enter).depth))
		return;
	resume(writer, thread, record);
	weir_page_put(thread->text.page, WEIR_COLOUR_FAINT, " <detached ...>");
	weir_text_end_line(thread);
	if (enter)
		weir_text_stack(writer, thread, enter);
}

void weir_text_close_last_call(struct weir_text *writer, struct weir_page *page)
{
	if (page->open && weir_call_never_returns(page->open->known->entry))
		end_without_result(writer, page->open);
}
