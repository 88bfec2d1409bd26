#include "tracer/api/lines.h"

struct line {
	size_t value;	       /* in the index */
	struct weir_item item; /* has a record for as long as the text has yet to be made */
	size_t text, text_size;
};

static void make_text(struct weir_lines *lines, struct line *line, const struct weir_item *item)
{
	const struct weir_buffer *text = weir_text_format(lines->formatter, item);

	*line = (struct line){ line->value, .text = lines->texts.size, .text_size = text->size };
	weir_buffer_append(&lines->texts, text->data, text->size);
	lines->texts.failed |= text->failed;
}

static void add_line(struct weir_json_listener *listener, const struct weir_item *item)
{
	struct weir_lines *lines = WEIR_CONTAINER_OF(listener, struct weir_lines, listener);
	struct line line = { 0, *item };

	if (listener->index.values.failed)
		return;
	if (lines->pending.size) {
		const struct line *last =
			(struct line *)(lines->pending.data + lines->pending.size) - 1;

		line.value = weir_json_index_at(&listener->index, last->value)->next;
	}
	/* Nearly all lines are of these two types, whose threads stay, and many callers want no
	 * text. The start of a function's call does not stay. */
	if ((item->type != WEIR_RECORD_EXIT && item->type != WEIR_RECORD_HIT) || item->call)
		make_text(lines, &line, item);
	weir_buffer_append(&lines->pending, &line, sizeof(line));
}

struct weir_error *weir_lines_init(struct weir_lines *lines, struct weir_detail *detail,
				   unsigned int recorded_fds)
{
	lines->text_detail = *detail;
	lines->text_detail.whole_paths = lines->text_detail.ioctl_bytes = false;
	detail->whole_paths = detail->ioctl_bytes = true;
	lines->json_detail = *detail;
	lines->json.fd = -1;
	lines->listener.line = add_line;
	lines->locale = newlocale(LC_ALL_MASK, "C", NULL);
	if (!lines->locale)
		return weir_error_no_memory();
	lines->display = weir_display_defaults(&lines->text_detail);
	lines->display.fds = detail->fds;
	WEIR_TRY(weir_model_create(&lines->model));
	WEIR_TRY(weir_text_formatter_create(lines->model, &lines->display, false,
					    &lines->formatter));
	lines->display.detail = &lines->json_detail;
	lines->json_detail.fds = lines->display.fds |= recorded_fds & WEIR_FD_ALL;
	return weir_json_add(lines->model, &lines->display, &lines->json, &lines->listener);
}

void weir_lines_release(struct weir_lines *lines)
{
	if (lines->model)
		weir_sink_destroy(&lines->model->sink);
	weir_text_formatter_destroy(lines->formatter);
	weir_json_index_release(&lines->listener.index);
	weir_buffer_release(&lines->json.buffer);
	weir_buffer_release(&lines->pending);
	weir_buffer_release(&lines->texts);
	if (lines->locale)
		freelocale(lines->locale);
	memset(lines, 0, sizeof(*lines));
}

void weir_lines_clear(struct weir_lines *lines)
{
	struct weir_json_index *index = &lines->listener.index;

	*lines->type = '\0';
	lines->taken = lines->pending.size = lines->texts.size = lines->json.buffer.size = 0;
	index->values.size = index->bytes.size = index->container = 0;
}

/* The program may have chosen a locale that writes 0,25. */
struct weir_error *weir_lines_put(struct weir_lines *lines, const struct weir_record *record)
{
	const struct weir_json_index *index = &lines->listener.index;
	struct weir_sink *sink = &lines->model->sink;
	locale_t before = uselocale(lines->locale);

	weir_lines_clear(lines);
	struct weir_error *error = record ? sink->write(sink, record) : sink->finish(sink);

	uselocale(before);
	if (!error && (lines->json.buffer.failed || index->values.failed || index->bytes.failed ||
		       lines->pending.failed || lines->texts.failed))
		return weir_error_no_memory();
	return error;
}

bool weir_lines_next(struct weir_lines *lines)
{
	*lines->type = '\0';
	if (lines->taken == WEIR_BUFFER_COUNT(&lines->pending, struct line))
		return false;
	const struct line *line = &WEIR_BUFFER_ITEMS(&lines->pending, struct line)[lines->taken++];

	lines->value = weir_json_index_at(&lines->listener.index, line->value);
	/* "type" is the first key. */
	struct weir_slice type = weir_lines_bytes(lines, lines->value + 1);

	*(char *)mempcpy(lines->type, type.start, type.size) = '\0';
	return true;
}

struct weir_slice weir_lines_json(const struct weir_lines *lines)
{
	struct weir_slice json = weir_lines_bytes(lines, lines->value);

	return (struct weir_slice){ json.start, json.size + strlen("\n") };
}

struct weir_error *weir_lines_text(struct weir_lines *lines, struct weir_slice *text)
{
	struct line *line = &WEIR_BUFFER_ITEMS(&lines->pending, struct line)[lines->taken - 1];

	if (line->item.record) {
		locale_t before = uselocale(lines->locale);

		make_text(lines, line, &line->item);
		uselocale(before);
	}
	if (lines->texts.failed)
		return weir_error_no_memory();
	*text = (struct weir_slice){ lines->texts.data + line->text, line->text_size };
	return NULL;
}

const struct weir_json_value *weir_lines_find(const struct weir_lines *lines, const char *path)
{
	return weir_json_index_find(&lines->listener.index, lines->json.buffer.data, lines->value,
				    path);
}

struct weir_slice weir_lines_bytes(const struct weir_lines *lines,
				   const struct weir_json_value *value)
{
	if (value->kind == WEIR_JSON_KIND_STRING)
		return (struct weir_slice){ lines->listener.index.bytes.data + value->bytes,
					    value->size };
	return (struct weir_slice){ lines->json.buffer.data + value->start,
				    value->end - value->start };
}
