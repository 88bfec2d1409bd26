/* Writing the protobuf wire format, for pprof and Perfetto. */
#pragma once

#include "base/buffer.h"

void weir_protobuf_varint(struct weir_buffer *out, uint64_t number);
void weir_protobuf_number(struct weir_buffer *out, unsigned field, uint64_t number);
void weir_protobuf_fixed64(struct weir_buffer *out, unsigned field, uint64_t number);
void weir_protobuf_bytes(struct weir_buffer *out, unsigned field, const void *bytes, size_t size);
/* Strings must be UTF-8, so other bytes, and control characters, are spelled as \xff. */
void weir_protobuf_string(struct weir_buffer *out, unsigned field, const char *text, size_t size);
/* Starts a message or a packed list. Pass the result to weir_protobuf_close after its content. */
size_t weir_protobuf_open(struct weir_buffer *out, unsigned field);
void weir_protobuf_close(struct weir_buffer *out, size_t start);

static inline void weir_protobuf_text(struct weir_buffer *out, unsigned field, const char *text)
{
	weir_protobuf_string(out, field, text, strlen(text));
}

/* A message that holds two numbers. */
static inline void weir_protobuf_pair(struct weir_buffer *out, unsigned field, unsigned first_field,
				      uint64_t first, unsigned second_field, uint64_t second)
{
	size_t message = weir_protobuf_open(out, field);

	weir_protobuf_number(out, first_field, first);
	weir_protobuf_number(out, second_field, second);
	weir_protobuf_close(out, message);
}
