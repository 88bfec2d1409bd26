/* A payload in the thread's memory, whose length is given but whose end may not be mapped. */
#pragma once

#include "syscall/print/decoder.h"

struct weir_span {
	uint64_t address;
	size_t size;
	const uint8_t *bytes;
	size_t readable; /* the first so many are at `bytes` */
};

/* Reads at most `limit` bytes. If the capture has cut them short, so is the span. */
struct weir_span weir_span_peek(struct weir_decoder *decoder, uint64_t address, size_t size,
				size_t limit);

/* For bytes that are at hand. */
static inline struct weir_span weir_span_over(const void *bytes, size_t size)
{
	return (struct weir_span){ 0, size, bytes, size };
}

static inline struct weir_span weir_span_first(struct weir_span span, size_t size)
{
	span.size = WEIR_MIN(span.size, size);
	span.readable = WEIR_MIN(span.readable, size);
	return span;
}

static inline struct weir_span weir_span_after(struct weir_span span, size_t offset)
{
	size_t skipped = WEIR_MIN(offset, span.readable);

	return (struct weir_span){ span.address + offset, span.size - WEIR_MIN(offset, span.size),
				   skipped ? span.bytes + skipped : span.bytes,
				   span.readable - skipped };
}

/* The unsigned integer of `size` bytes at the start, or 0 if that cannot be read. */
static inline uint64_t weir_span_uint(struct weir_span span, size_t size)
{
	struct weir_reader reader = weir_reader_over(span.bytes, span.readable);

	return weir_reader_uint(&reader, size);
}

/* Whether the first `size` bytes can be read. If not, emits the address. */
bool weir_span_has(struct weir_decoder *decoder, const char *name, struct weir_span span,
		   size_t size);
/* As a string that -s cuts, or as the address. `flags` are enum weir_string_flags. */
void weir_emit_span(struct weir_decoder *decoder, const char *name, struct weir_span span,
		    unsigned int flags);
/* Shows a value from the start of the span, or the address. Its printer gets the whole span. */
void weir_decode_span(struct weir_decoder *decoder, const char *name, const struct weir_type *type,
		      struct weir_span span);
/* For a printer: the payload that its value starts, whether or not it came as a span. */
struct weir_span weir_span_of(const struct weir_value *value);
/* Takes the element `index` of an array off the front. After the last, ends it with any dots. */
const void *weir_span_next(struct weir_decoder *decoder, struct weir_span *rest, size_t size,
			   size_t index);
