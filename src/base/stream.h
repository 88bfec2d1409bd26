/* Buffered output to a descriptor. Writers append to `buffer` and commit after each record. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum {
	WEIR_STREAM_BLOCK = 64 * 1024
};

struct weir_stream {
	struct weir_buffer buffer;
	int fd;		  /* not owned; with -1, everything stays in the buffer */
	const char *name; /* not owned; for error messages */
	uint64_t written; /* bytes that have left the buffer */
	uint64_t limit;	  /* the size at which its owner will stop writing, or 0 */
};

/* How many more bytes fit under the limit. */
static inline uint64_t weir_stream_room(const struct weir_stream *stream)
{
	uint64_t limit = stream->limit ?: UINT64_MAX;

	return limit - WEIR_MIN(limit, stream->written + stream->buffer.size);
}

/* Writes out the buffer. After a failure the rest of it is discarded. */
struct weir_error *weir_stream_flush(struct weir_stream *stream);

static inline struct weir_error *weir_stream_commit(struct weir_stream *stream)
{
	return stream->buffer.size < WEIR_STREAM_BLOCK ? NULL : weir_stream_flush(stream);
}
