/* The answer as text: deadlocks and root causes first, and threads that wait alike as one entry. */
#include <inttypes.h>

#include "base/clock.h"
#include "output/encoding/printable.h"
#include "output/text/stack.h"
#include "why/place.h"

enum {
	MOST_RANGES = 4,
	MOST_DESCRIPTORS = 12,
	MOST_KERNEL_FRAMES = 6,
};

struct writer {
	const struct weir_why *why;
	struct weir_buffer *out;
	bool with_stacks;
	bool names_processes;
};

static void put_printable(struct weir_buffer *out, const char *text)
{
	weir_append_printable(out, text, strlen(text));
}

static void put_place(const struct writer *writer, const struct weir_why_thread *thread,
		      struct weir_buffer *out)
{
	const struct weir_known_frame *frame = weir_why_place(writer->why, thread);
	WEIR_AUTO_BUFFER struct weir_buffer text = {};

	if (writer->names_processes || !frame)
		weir_buffer_printf(&text, " [%s]", thread->process->comm);
	if (frame) {
		weir_buffer_append_char(&text, ' ');
		weir_frame_append_label(frame, &text);
	}
	if (frame && frame->path && frame->line)
		weir_buffer_printf(&text, " (%s:%u)", basename(frame->path), frame->line);
	weir_append_printable(out, text.data, text.size);
}

static void put_descriptors(const struct writer *writer, const struct weir_why_wait *wait,
			    const char *indent, struct weir_buffer *out)
{
	size_t count = WEIR_BUFFER_COUNT(&wait->parts, struct weir_why_wait *), shown = 0;
	size_t most = writer->with_stacks ? count : WEIR_MIN(count, (size_t)MOST_DESCRIPTORS);

	/* Those that lead to somebody come first. */
	for (int with_holders = 1; with_holders >= 0; with_holders--) {
		weir_for_each_item(const struct weir_why_wait *, part, &wait->parts) {
			if (shown == most || ((*part)->holders.size > 0) != with_holders)
				continue;
			weir_buffer_printf(out, "%s  fd %d: ", indent, (*part)->fd);
			weir_append_printable(out, (*part)->text.data, (*part)->text.size);
			weir_buffer_append_char(out, '\n');
			shown++;
		}
	}
	if (shown < count)
		weir_buffer_printf(out, "%s  and %zu more, which -k lists\n", indent,
				   count - shown);
}

static void put_stacks(const struct writer *writer, const struct weir_why_thread *thread,
		       const char *indent, struct weir_buffer *out)
{
	const struct weir_buffer *kernel = &thread->kernel_stack;
	const struct weir_known_frame *frame;
	size_t depth = 0;

	for (size_t at = 0;
	     at < kernel->size && (writer->with_stacks || depth++ < MOST_KERNEL_FRAMES);
	     at += strlen(kernel->data + at) + 1) {
		weir_buffer_printf(out, "%s  > ", indent);
		put_printable(out, kernel->data + at);
		weir_buffer_append_text(out, " in [kernel]\n");
	}
	for (depth = 0; writer->with_stacks && (frame = weir_why_frame(writer->why, thread, depth));
	     depth++) {
		weir_buffer_printf(out, "%s  > ", indent);
		weir_text_format_frame(frame, out);
		weir_buffer_append_char(out, '\n');
	}
}

static const char *indent_of(const struct weir_why_thread *thread)
{
	return thread->deadlock || thread->is_cause ? "  " : "";
}

/* All of an entry but its ids, its times and its count. Its first line ends at the first newline.
 */
static void put_body(const struct writer *writer, const struct weir_why_thread *thread,
		     struct weir_buffer *out)
{
	const struct weir_why_wait *wait = thread->wait;

	put_place(writer, thread, out);
	weir_buffer_printf(out, " %s%s", wait->verb, wait->text.size ? " " : "");
	weir_append_printable(out, wait->text.data, wait->text.size);
	weir_buffer_append_char(out, '\n');
	put_descriptors(writer, wait, indent_of(thread), out);
	put_stacks(writer, thread, indent_of(thread), out);
}

static int compare_tids(const void *left, const void *right)
{
	const struct weir_why_thread *const *one = left, *const *other = right;

	return WEIR_COMPARE((*one)->tid, (*other)->tid);
}

static void put_ids(struct weir_buffer *out, struct weir_why_thread *const *threads, size_t count)
{
	for (size_t first = 0, ranges = 0, last; first < count; first = last + 1) {
		for (last = first;
		     last + 1 < count && threads[last + 1]->tid == threads[last]->tid + 1;)
			last++;
		if (ranges++ == MOST_RANGES) {
			weir_buffer_append_text(out, ",...");
			return;
		}
		weir_buffer_printf(out, "%s%d", first ? "," : "", threads[first]->tid);
		if (last > first)
			weir_buffer_printf(out, "-%d", threads[last]->tid);
	}
}

static void put_time(struct weir_buffer *out, uint64_t time, const char *what)
{
	const uint64_t minute = 60, hour = 60 * minute;
	uint64_t seconds = time / WEIR_SECOND;

	if (seconds >= hour)
		weir_buffer_printf(out, "; %" PRIu64 " h %" PRIu64 " min %s", seconds / hour,
				   seconds % hour / minute, what);
	else if (seconds)
		weir_buffer_printf(out, "; %.1f s %s", (double)time / WEIR_SECOND, what);
	else
		weir_buffer_printf(out, "; %" PRIu64 " ms %s", time / WEIR_MILLISECOND, what);
}

/* Of several threads, the least times. */
static void put_times(struct weir_buffer *out, struct weir_why_thread *const *threads, size_t count)
{
	uint64_t waited = WEIR_WHY_UNKNOWN_TIME, left = WEIR_WHY_UNKNOWN_TIME;

	for (size_t i = 0; i < count; i++) {
		waited = WEIR_MIN(waited, threads[i]->waited);
		left = WEIR_MIN(left, threads[i]->left);
	}
	if (threads[0]->is_cause && waited != WEIR_WHY_UNKNOWN_TIME && waited >= WEIR_SECOND)
		put_time(out, waited, "so far");
	if (left != WEIR_WHY_UNKNOWN_TIME)
		put_time(out, left, "left");
}

static void put_entry(const struct writer *writer, struct weir_buffer *group, const char *body)
{
	struct weir_why_thread **threads = WEIR_BUFFER_ITEMS(group, struct weir_why_thread *);
	size_t count = WEIR_BUFFER_COUNT(group, struct weir_why_thread *);
	size_t first_line = strcspn(body, "\n");

	weir_buffer_sort(group, sizeof(*threads), compare_tids);
	weir_buffer_append_text(writer->out, indent_of(threads[0]));
	put_ids(writer->out, threads, count);
	weir_buffer_append(writer->out, body, first_line);
	put_times(writer->out, threads, count);
	if (count > 1)
		weir_buffer_printf(writer->out, " (%zu threads)", count);
	weir_buffer_append_text(writer->out, body + first_line);
}

static void put_section(const struct writer *writer, struct weir_why_thread *const *threads,
			size_t count)
{
	WEIR_AUTO_BUFFER struct weir_buffer body = {}, groups = {};
	struct weir_interner bodies = {};

	if (threads[0]->deadlock || threads[0]->is_cause)
		weir_buffer_append_text(writer->out,
					threads[0]->deadlock ? "deadlock:\n" : "root cause:\n");
	for (size_t i = 0; i < count && !writer->out->failed; i++) {
		body.size = 0;
		put_body(writer, threads[i], &body);
		uint32_t id = body.failed ? 0 : weir_interner_add(&bodies, body.data, body.size);
		struct weir_buffer *group =
			id ? weir_buffer_item(&groups, id - 1, sizeof(*group)) : NULL;

		if (group)
			weir_buffer_append(group, &threads[i], sizeof(threads[i]));
		writer->out->failed |= !group || group->failed;
	}
	uint32_t id = 0;

	weir_for_each_item(struct weir_buffer, group, &groups) {
		if (!writer->out->failed)
			put_entry(writer, group, weir_interner_text(&bodies, ++id));
		weir_buffer_release(group);
	}
	weir_interner_release(&bodies);
}

static bool share_section(const struct weir_why_thread *one, const struct weir_why_thread *other)
{
	return one->deadlock == other->deadlock && one->is_cause == other->is_cause;
}

void weir_why_write_text(const struct weir_why *why, bool with_stacks, struct weir_buffer *out)
{
	struct weir_why_thread *const *threads = (const void *)why->examined.data;
	size_t count = WEIR_BUFFER_COUNT(&why->examined, struct weir_why_thread *);
	struct writer writer = { why, out, with_stacks };

	for (size_t i = 0; i < count; i++)
		writer.names_processes |= threads[i]->process != threads[0]->process;
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && share_section(threads[first], threads[end]))
			end++;
		put_section(&writer, threads + first, end - first);
	}
}
