#include "output/html/block.h"

#include <inttypes.h>
#include <limits.h>

#include "output/encoding/printable.h"
#include "output/json/value.h"

enum {
	FULL_BLOCK = 512 * 1024,
	LONGEST_CAPTION = 1024,
};

static const char *const part_names[WEIR_BLOCK_PARTS] = {
	[WEIR_BLOCK_LABELS] = "labels",	  [WEIR_BLOCK_LANES] = "lanes",
	[WEIR_BLOCK_EVENTS] = "events",	  [WEIR_BLOCK_FRAMES] = "frames",
	[WEIR_BLOCK_STACKS] = "stacks",	  [WEIR_BLOCK_SPANS] = "spans",
	[WEIR_BLOCK_ARROWS] = "arrows",	  [WEIR_BLOCK_PROFILE] = "profile",
	[WEIR_BLOCK_NOTICES] = "notices", [WEIR_BLOCK_SUMMARY] = "summary",
	[WEIR_BLOCK_RANGE] = "range",
};

void weir_block_release(struct weir_block *block)
{
	for (size_t part = 0; part < WEIR_BLOCK_PARTS; part++)
		weir_buffer_release(&block->parts[part]);
	weir_buffer_release(&block->captions);
	weir_buffer_release(&block->json);
	weir_buffer_release(&block->packed);
	weir_gzip_release(&block->gzip);
}

struct weir_buffer *weir_block_open_item(struct weir_block *block, enum weir_block_part part)
{
	weir_json_next(&block->parts[part]);
	weir_buffer_append_char(&block->parts[part], '[');
	return &block->parts[part];
}

void weir_block_put_number(struct weir_buffer *item, uint64_t number)
{
	weir_json_next(item);
	weir_put_unsigned(item, number);
}

void weir_block_put_text(struct weir_buffer *item, const char *text, size_t size)
{
	WEIR_AUTO_BUFFER struct weir_buffer printable = { 0 };

	weir_append_printable(&printable, text, size);
	item->failed |= printable.failed;
	weir_json_next(item);
	weir_json_string(item, printable.data, printable.size);
}

void weir_block_add_span(struct weir_block *block, const struct weir_block_span *span,
			 const char *caption, size_t caption_size)
{
	const uint64_t numbers[] = { span->kind,  span->flags, span->lane, span->name,
				     span->event, span->stack, span->count };
	struct weir_buffer *spans = &block->parts[WEIR_BLOCK_SPANS];

	for (size_t index = 0; index < WEIR_COUNT(numbers); index++)
		weir_block_put_number(spans, numbers[index]);
	weir_json_next(spans);
	weir_put_signed(spans, span->start - block->last_start);
	weir_block_put_number(spans, span->end - span->start);
	block->last_start = span->start;
	block->span_count++;

	weir_json_escape(&block->captions, caption,
			 WEIR_MIN(caption_size, (size_t)LONGEST_CAPTION));
	weir_buffer_append_text(&block->captions,
				caption_size > LONGEST_CAPTION ? "\\u2026\\n" : "\\n");
}

static void put_base64(struct weir_buffer *out, const uint8_t *bytes, size_t size)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	const unsigned digit_bits = 6;
	uint32_t bits = 0;
	unsigned count = 0;

	for (size_t index = 0; index < size; index++) {
		bits = bits << CHAR_BIT | bytes[index];
		for (count += CHAR_BIT; count >= digit_bits; count -= digit_bits)
			weir_buffer_append_char(out, digits[(bits >> (count - digit_bits)) % 64]);
	}
	/* Browsers need no padding. */
	if (count)
		weir_buffer_append_char(out, digits[(bits << (digit_bits - count)) % 64]);
}

/* A '<' can only be in a string, where it could end the script or open a comment. */
static void put_inert(struct weir_buffer *out, const struct weir_buffer *json)
{
	for (size_t index = 0; index < json->size; index++) {
		if (json->data[index] == '<')
			weir_buffer_append_text(out, "\\u003c");
		else
			weir_buffer_append_char(out, json->data[index]);
	}
}

static void move(struct weir_buffer *to, struct weir_buffer *from)
{
	weir_buffer_append(to, from->data, from->size);
	to->failed |= from->failed;
	from->size = 0;
}

static void assemble(struct weir_block *block)
{
	block->json.size = 0;
	weir_buffer_append_text(&block->json, "{\"captions\":\"");
	move(&block->json, &block->captions);
	weir_buffer_append_char(&block->json, '"');
	for (size_t part = 0; part < WEIR_BLOCK_PARTS; part++) {
		weir_buffer_printf(&block->json, ",\"%s\":[", part_names[part]);
		move(&block->json, &block->parts[part]);
		weir_buffer_append_char(&block->json, ']');
	}
	weir_buffer_append_char(&block->json, '}');
}

struct weir_error *weir_block_commit(struct weir_block *block, bool last)
{
	struct weir_buffer *out = &block->stream->buffer;
	size_t size = block->captions.size;

	for (size_t part = 0; part < WEIR_BLOCK_PARTS; part++)
		size += block->parts[part].size;
	if (size < FULL_BLOCK && !last)
		return NULL;
	assemble(block);
	if (block->json.failed)
		return weir_error_no_memory();
	weir_buffer_printf(out, "<script type=\"application/%s\" data-spans=\"%" PRIu64 "\">",
			   size < FULL_BLOCK ? "json" : "gzip", block->span_count);
	if (size < FULL_BLOCK) {
		put_inert(out, &block->json);
	} else {
		block->packed.size = 0;
		WEIR_TRY(weir_gzip_write(&block->gzip, &block->json, &block->packed, true));
		put_base64(out, (const uint8_t *)block->packed.data, block->packed.size);
	}
	weir_buffer_append_text(out, last ? "</script>\n<div id=\"end\"></div>\n</body>\n</html>\n"
					  : "</script>\n");
	block->span_count = block->last_start = 0;
	return weir_stream_flush(block->stream);
}
