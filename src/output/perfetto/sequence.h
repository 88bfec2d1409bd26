/* A run of Perfetto packets that share interned names and stacks. */
#pragma once

#include "model/events.h"
#include "model/libraries.h"
#include "output/perfetto/fields.h"

/* Set the first four, and zero the rest. */
struct weir_sequence {
	uint32_t id;
	struct weir_buffer *out;
	const struct weir_frames *frames;
	struct weir_libraries *libraries;
	const struct weir_known_event *timebase; /* of its samples, or NULL */

	bool started;
	bool failed;
	struct weir_interner tables[TABLE_COUNT];
	struct weir_buffer news; /* what has been interned since the last packet */
	struct weir_buffer scratch;
};

void weir_sequence_release(struct weir_sequence *sequence);
/* Call this before interning anything for an event. It starts afresh when the tables are large. */
struct weir_error *weir_sequence_prepare(struct weir_sequence *sequence, uint64_t time);
uint32_t weir_sequence_text(struct weir_sequence *sequence, enum weir_perfetto_table table,
			    const char *text);
uint32_t weir_sequence_stack(struct weir_sequence *sequence, struct weir_stack stack);
/* Opens a packet, with what has been interned for it. weir_protobuf_close() ends it. */
size_t weir_sequence_packet(struct weir_sequence *sequence, uint64_t time);
