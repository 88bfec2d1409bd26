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
};

/* Writes out the buffer. After a failure the rest of it is discarded. */
struct weir_error *weir_stream_flush(struct weir_stream *stream);

static inline struct weir_error *weir_stream_commit(struct weir_stream *stream)
{
	return stream->buffer.size < WEIR_STREAM_BLOCK ? NULL : weir_stream_flush(stream);
}
