/* The start of every line: the pid, the times, the call's number and the instruction pointer. */
#include "base/clock.h"
#include "output/text/writer.h"
#include "record/zone.h"

enum {
	PID_WIDTH = 5,
	RELATIVE_WIDTH = 6,
	NUMBER_WIDTH = 4,
};

static void put_fraction(struct weir_buffer *out, uint64_t nanoseconds, int digits)
{
	if (!digits)
		return;
	weir_buffer_append_char(out, '.');
	weir_put_digits(out, nanoseconds % WEIR_SECOND, 10, WEIR_NANOSECOND_DIGITS);
	if (!out->failed)
		out->size -= WEIR_NANOSECOND_DIGITS - digits;
}

void weir_text_put_seconds(struct weir_buffer *out, uint64_t nanoseconds, int digits)
{
	weir_put_unsigned(out, nanoseconds / WEIR_SECOND);
	put_fraction(out, nanoseconds, digits);
}

__attribute__((noinline)) static void put_pid(struct weir_text *writer,
					      struct weir_text_thread *thread)
{
	const struct weir_display *display = writer->display;
	struct weir_buffer *out = thread->text.out;
	uint32_t tid = thread->known->tid;
	bool bracketed = display->pids == WEIR_PIDS_SHARED;

	weir_page_paint(thread->text.page, WEIR_COLOUR_FAINT);
	if (bracketed)
		weir_buffer_append_text(out, "[pid ");
	weir_put_padded(out, tid, bracketed ? PID_WIDTH : 0);
	if (display->pid_names)
		weir_text_name_pid(&thread->text, tid);
	else if (!bracketed)
		weir_put_spaces(out, PID_WIDTH - weir_decimal_width(tid));
	weir_put_short(out, bracketed ? "] " : " ");
	weir_page_paint(thread->text.page, WEIR_COLOUR_PLAIN);
}

/* The pid of a thread looks the same on each line, unless it has a name or a colour. */
static inline void put_pid_again(struct weir_text *writer, struct weir_text_thread *thread)
{
	struct weir_buffer *out = thread->text.out;
	size_t start = out->size;
	char *end = weir_buffer_reserve(out, sizeof(thread->pid_text));

	if (end && thread->pid_text_of == thread->known->tid) {
		memcpy(end, thread->pid_text, sizeof(thread->pid_text));
		out->size += thread->pid_text_size;
		return;
	}
	put_pid(writer, thread);
	if (out->failed || writer->display->pid_names || thread->text.page->colour ||
	    out->size - start > sizeof(thread->pid_text))
		return;
	thread->pid_text_of = thread->known->tid;
	thread->pid_text_size = out->size - start;
	memcpy(thread->pid_text, out->data + start, thread->pid_text_size);
}

static inline bool shows_pids(const struct weir_text *writer)
{
	if (writer->display->always_pid)
		return true;
	if (writer->display->pids == WEIR_PIDS_IN_FILE)
		return writer->consumer.model->run->flags & (WEIR_RUN_FOLLOWS | WEIR_RUN_SEVERAL);
	return writer->display->pids == WEIR_PIDS_SHARED &&
	       (writer->thread_count > 1 || writer->consumer.model->run->flags & WEIR_RUN_SCOPE);
}

static void put_clock(struct weir_text *writer, struct weir_buffer *out, uint64_t time)
{
	const struct weir_run *run = writer->consumer.model->run;
	uint64_t now = run->wall_clock + (time - run->header.time);
	uint64_t second = now / WEIR_SECOND;

	if (writer->display->clock == WEIR_CLOCK_UNIX) {
		weir_put_unsigned(out, second);
	} else {
		if (second != writer->clock_second || !*writer->clock_text) {
			time_t local = second + weir_zone_offset(run, second);

			strftime(writer->clock_text, sizeof(writer->clock_text), "%T",
				 gmtime_r(&local, &(struct tm){ 0 }));
			writer->clock_second = second;
		}
		weir_buffer_append(out, writer->clock_text, sizeof(writer->clock_text) - 1);
	}
	put_fraction(out, now, writer->display->clock_digits);
	weir_buffer_append_char(out, ' ');
}

static void put_relative(struct weir_text *writer, struct weir_buffer *out, uint64_t time)
{
	/* Under -e status, a line can start before the one above it. */
	uint64_t passed =
		writer->last_line && time > writer->last_line ? time - writer->last_line : 0;

	writer->last_line = WEIR_MAX(time, writer->last_line);
	if (writer->display->clock)
		weir_buffer_append_text(out, "(+");
	weir_put_padded(out, passed / WEIR_SECOND, RELATIVE_WIDTH);
	put_fraction(out, passed, writer->display->relative.digits);
	weir_put_short(out, writer->display->clock ? ") " : " ");
}

static void put_number(struct weir_buffer *out, int number)
{
	weir_buffer_append_char(out, '[');
	weir_put_spaces(out, NUMBER_WIDTH - (number < 0) - weir_decimal_width(llabs(number)));
	weir_put_signed(out, number);
	weir_buffer_append_text(out, "] ");
}

static void put_position(struct weir_text_thread *thread, const struct weir_record *record)
{
	const struct weir_position *position = WEIR_PIECE_AS(
		struct weir_position, weir_record_find(record, WEIR_PIECE_POSITION, 0));
	struct weir_buffer *out = thread->text.out;
	int digits = 2 * weir_abi_word(thread->abi);

	if (position)
		thread->ip = position->ip;
	else if (!thread->in_call && record->type != WEIR_RECORD_STOP)
		thread->ip = 0;
	weir_buffer_append_char(out, '[');
	if (thread->ip)
		weir_put_digits(out, thread->ip, 16, digits);
	else
		weir_buffer_append(out, "????????????????", digits);
	weir_buffer_append_text(out, "] ");
}

__attribute__((noinline)) static void put_leader(struct weir_text *writer,
						 struct weir_text_thread *thread,
						 const struct weir_record *record)
{
	const struct weir_display *display = writer->display;
	struct weir_buffer *out = thread->text.out;

	weir_page_paint(thread->text.page, WEIR_COLOUR_FAINT);
	if (display->clock)
		put_clock(writer, out, record->time);
	if (display->relative.shown)
		put_relative(writer, out, record->time);
	if (display->numbers)
		put_number(out, thread->number);
	if (display->positions)
		put_position(thread, record);
	weir_page_paint(thread->text.page, WEIR_COLOUR_PLAIN);
}

void weir_text_interrupt(struct weir_text *writer, struct weir_page *page)
{
	weir_text_close_last_call(writer, page);
	if (page->open) {
		weir_page_put(page, WEIR_COLOUR_FAINT, " <unfinished ...>");
		weir_text_end_line(page->open);
	}
}

struct weir_buffer *weir_text_begin_line(struct weir_text *writer, struct weir_text_thread *thread,
					 const struct weir_record *record)
{
	struct weir_page *page = thread->text.page;

	if (page->open)
		weir_text_interrupt(writer, page);
	page->line_start = weir_page_offset(page);
	if (thread->known->tid && shows_pids(writer))
		put_pid_again(writer, thread);
	if (writer->has_leader)
		put_leader(writer, thread, record);
	return thread->text.out;
}
