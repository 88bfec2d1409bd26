/* Where lines of text go: the one output, or with -ff the file of one thread. */
#pragma once

#include "base/put.h"
#include "base/stream.h"

enum weir_colour {
	WEIR_COLOUR_PLAIN,
	WEIR_COLOUR_CALL,
	WEIR_COLOUR_STRING,
	WEIR_COLOUR_CONSTANT,
	WEIR_COLOUR_FAINT,
	WEIR_COLOUR_ERROR,
	WEIR_COLOUR_EVENT,
};

struct weir_text_thread;

struct weir_page {
	struct weir_stream *stream;
	struct weir_text_thread *open; /* whose call is on the last line, which has no end yet */
	uint64_t line_start;	       /* in the stream, plus what takes no room on the screen */
	bool colour;
	bool is_own;  /* of one thread, which frees it */
	bool overdue; /* is flushed when its line ends */
};

static inline struct weir_buffer *weir_page_buffer(const struct weir_page *page)
{
	return &page->stream->buffer;
}

static inline uint64_t weir_page_offset(const struct weir_page *page)
{
	return page->stream->written + page->stream->buffer.size;
}

static inline void weir_page_paint(struct weir_page *page, enum weir_colour colour)
{
	static const char *const codes[] = {
		[WEIR_COLOUR_PLAIN] = "\033[0m",   [WEIR_COLOUR_CALL] = "\033[1m",
		[WEIR_COLOUR_STRING] = "\033[32m", [WEIR_COLOUR_CONSTANT] = "\033[36m",
		[WEIR_COLOUR_FAINT] = "\033[2m",   [WEIR_COLOUR_ERROR] = "\033[31m",
		[WEIR_COLOUR_EVENT] = "\033[33m",
	};

	if (__builtin_expect(page->colour, 0)) {
		weir_buffer_append_text(weir_page_buffer(page), codes[colour]);
		page->line_start += strlen(codes[colour]);
	}
}

static inline void weir_page_put(struct weir_page *page, enum weir_colour colour, const char *text)
{
	weir_page_paint(page, colour);
	weir_put_short(weir_page_buffer(page), text);
	weir_page_paint(page, WEIR_COLOUR_PLAIN);
}
