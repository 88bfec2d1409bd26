/*
 * The page's data is a series of JSON objects, each in a <script> of its own after the page, and
 * gzipped if it is large. page/trace.js reads them. Times are nanoseconds from the start.
 */
#pragma once

#include "base/stream.h"
#include "output/encoding/gzip.h"

/* Each is a list, which goes on in the next block. */
enum weir_block_part {
	WEIR_BLOCK_LABELS,  /* names; their ids count up from 1 */
	WEIR_BLOCK_LANES,   /* [serial, pid, tid, comm, the block's first span with this comm] */
	WEIR_BLOCK_EVENTS,  /* [number, name, is sampled, takes time] */
	WEIR_BLOCK_FRAMES,  /* [id, label, where it is in the source] */
	WEIR_BLOCK_STACKS,  /* [frame, ...], innermost first; their ids count up from 1 */
	WEIR_BLOCK_SPANS,   /* the numbers of each weir_block_span, with no brackets */
	WEIR_BLOCK_ARROWS,  /* [waker, time, woken, time] */
	WEIR_BLOCK_PROFILE, /* [event, count, weight, label, ...], outermost first */
	WEIR_BLOCK_RANGE,   /* --since, and --until if it was given */
	WEIR_BLOCK_NOTICES,
	WEIR_BLOCK_SUMMARY, /* the JSON lines of the analyses, with a header and a ledger */
	WEIR_BLOCK_PARTS,
};

enum weir_block_flags {
	WEIR_BLOCK_FAILED = 1 << 0,
	WEIR_BLOCK_UNFINISHED = 1 << 1,
	WEIR_BLOCK_AGGREGATED = 1 << 2,
};

struct weir_block_span {
	uint32_t kind;	/* enum weir_span_kind */
	uint32_t flags; /* enum weir_block_flags */
	uint32_t lane;
	uint32_t name;	/* a label */
	uint32_t event; /* plus 1; 0 for a span that is no event */
	uint32_t stack; /* or 0 */
	uint64_t count; /* of the events that it stands for */
	uint64_t start; /* is written as the step from the block's previous span */
	uint64_t end;	/* is written as the duration */
};

/* Set the stream, and zero the rest. */
struct weir_block {
	struct weir_stream *stream;
	struct weir_buffer parts[WEIR_BLOCK_PARTS];
	struct weir_buffer captions; /* one string, with a line for each span */
	struct weir_buffer json;
	struct weir_buffer packed;
	struct weir_gzip gzip;
	uint64_t span_count;
	uint64_t last_start;
};

void weir_block_release(struct weir_block *block);
/* Starts an item that is itself a list. The caller adds its values and its ']'. */
struct weir_buffer *weir_block_open_item(struct weir_block *block, enum weir_block_part part);
/* Adds a number or a string to a part, or to its open item. */
void weir_block_put_number(struct weir_buffer *item, uint64_t number);
void weir_block_put_text(struct weir_buffer *item, const char *text, size_t size);
void weir_block_add_span(struct weir_block *block, const struct weir_block_span *span,
			 const char *caption, size_t caption_size);
/* Writes the block out if it is full, or in any case if it is the `last`. */
struct weir_error *weir_block_commit(struct weir_block *block, bool last);
