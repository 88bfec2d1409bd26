/* The lines between the calls: signals, stops, exits, losses and parks. */
#include <sys/wait.h>

#include "base/clock.h"
#include "output/text/quote.h"
#include "output/text/writer.h"
#include "syscall/common/generated/common.h"

static struct weir_buffer *begin_event(struct weir_text *writer, struct weir_text_thread *thread,
				       const struct weir_record *record, const char *text)
{
	struct weir_buffer *out = weir_text_begin_line(writer, thread, record);

	weir_page_paint(thread->text.page, WEIR_COLOUR_EVENT);
	weir_put_short(out, text);
	return out;
}

static void end_event(struct weir_text_thread *thread, const char *text)
{
	weir_page_put(thread->text.page, WEIR_COLOUR_EVENT, text);
	weir_text_end_line(thread);
}

static void put_signal(struct weir_buffer *out, int number)
{
	const char *name = weir_constant_name(&weir_signals, number);

	if (name)
		weir_put_short(out, name);
	else
		weir_put_signed(out, number);
}

void weir_text_signal(struct weir_text *writer, struct weir_text_thread *thread,
		      const struct weir_record *record)
{
	const struct weir_signal *signal = (const void *)record;
	struct weir_text_emitter text = thread->text;

	put_signal(begin_event(writer, thread, record, "--- "), weir_signal_number(signal));
	weir_page_put(text.page, WEIR_COLOUR_PLAIN, " ");
	weir_text_emitter_reset(&text, &weir_text_arguments);
	weir_decode_signal(writer->display->detail, &text.emitter, NULL, signal);
	end_event(thread, " ---");
	weir_text_stack(writer, thread, record);
}

void weir_text_stop(struct weir_text *writer, struct weir_text_thread *thread,
		    const struct weir_record *record)
{
	put_signal(begin_event(writer, thread, record, "--- stopped by "),
		   ((const struct weir_stop *)record)->signal);
	end_event(thread, " ---");
}

void weir_text_thread_start(struct weir_text *writer, struct weir_text_thread *thread,
			    const struct weir_record *record)
{
	uint32_t parent_tid = ((const struct weir_thread_start *)record)->parent_tid;
	struct weir_thread *parent = weir_model_thread(writer->consumer.model, parent_tid);

	if (parent)
		thread->abi =
			((struct weir_text_thread *)weir_thread_slot(parent, writer->consumer.slot))
				->abi;
}

/* A process that has killed itself is left as strace prints it. */
static void put_killer(struct weir_buffer *out, const struct weir_record *end)
{
	const struct weir_process *killer = weir_killer_of(end);

	if (!killer || (uint32_t)killer->pid == end->pid)
		return;
	weir_buffer_append_text(out, " from ");
	if (killer->pid)
		weir_put_unsigned(out, (uint32_t)killer->pid);
	weir_buffer_append_char(out, '<');
	weir_text_escape(out, killer->comm, strnlen(killer->comm, sizeof(killer->comm)),
			 WEIR_ESCAPES_OCTAL);
	weir_buffer_append_char(out, '>');
}

void weir_text_thread_end(struct weir_text *writer, struct weir_text_thread *thread,
			  const struct weir_record *record)
{
	int status = ((const struct weir_thread_end *)record)->status;

	if (WIFSIGNALED(status)) {
		if (!weir_display_shows_signal(writer->display, WTERMSIG(status)))
			return;
		struct weir_buffer *out = begin_event(writer, thread, record, "+++ killed by ");

		put_signal(out, WTERMSIG(status));
		if (writer->display->pid_names)
			put_killer(out, record);
		end_event(thread, WCOREDUMP(status) ? " (core dumped) +++" : " +++");
	} else if (!(writer->display->quiet & WEIR_QUIET_EXIT)) {
		weir_put_unsigned(begin_event(writer, thread, record, "+++ exited with "),
				  WEXITSTATUS(status));
		end_event(thread, " +++");
	}
}

void weir_text_superseded(struct weir_text *writer, struct weir_text_thread *thread,
			  const struct weir_record *record)
{
	if (writer->display->quiet & WEIR_QUIET_SUPERSEDED)
		return;
	weir_put_unsigned(begin_event(writer, thread, record, "+++ superseded by execve in pid "),
			  ((const struct weir_exec *)record)->old_tid);
	end_event(thread, " +++");
}

void weir_text_lost(struct weir_text *writer, struct weir_text_thread *thread,
		    const struct weir_record *record)
{
	const struct weir_lost *lost = (const void *)record;
	const char *name = weir_events_name(&writer->consumer.model->events, lost->event);
	struct weir_buffer *out = begin_event(writer, thread, record, "+++ lost ");

	weir_put_unsigned(out, lost->count);
	weir_buffer_append_char(out, ' ');
	weir_text_escape(out, name, strlen(name), WEIR_ESCAPES_OCTAL);
	end_event(thread, lost->count == 1 ? " event +++" : " events +++");
}

void weir_text_park(struct weir_text *writer, struct weir_text_thread *thread,
		    const struct weir_record *record)
{
	uint64_t reason = weir_park_reason_of(record);

	/* The ledger and JSON have the others too. */
	if (writer->display->quiet & WEIR_QUIET_PARK ||
	    (reason != WEIR_PARK_FULL && reason != WEIR_PARK_ALWAYS))
		return;
	weir_text_put_seconds(begin_event(writer, thread, record, "--- parked by weir for "),
			      ((const struct weir_park *)record)->duration,
			      WEIR_MICROSECOND_DIGITS);
	end_event(thread, " s ---");
}
