#include "store/writer.h"

#include "record/piece.h"
#include "store/chunk.h"
#include "store/definitions.h"

struct writer {
	struct weir_sink sink;
	struct weir_stream *stream;
	bool past_preamble;
	bool broken; /* a chunk is missing, so the recording must stay unfinished */
	struct weir_packer packer;
	struct weir_map definitions;
};

static struct weir_error *flush(struct writer *writer)
{
	struct weir_error *error = weir_packer_seal(&writer->packer, &writer->stream->buffer);

	if (!error)
		error = weir_stream_flush(writer->stream);
	writer->broken = error != NULL;
	return error;
}

/* Puts the definitions that are due into the chunk that will hold the record's stack. */
static struct weir_error *define_frames(struct writer *writer, const struct weir_record *record)
{
	const struct weir_piece *stack = weir_record_find(record, WEIR_PIECE_STACK, 0);
	struct weir_packer *packer = &writer->packer;

	for (size_t depth = 0; stack && depth < stack->size / sizeof(uint32_t); depth++) {
		uint32_t id = ((const uint32_t *)weir_piece_data(stack))[depth];
		struct weir_record *frame =
			weir_definitions_use(&writer->definitions, id, packer->records_before);

		if (!frame)
			continue;
		frame->time = record->time;
		weir_packer_add(packer, frame, UINT64_MAX);
		/* The largest record must still fit. */
		if (weir_chunk_encoder_size(&packer->encoder) >
		    (WEIR_CHUNK_LIMIT - WEIR_RECORD_LIMIT) / 2)
			WEIR_TRY(flush(writer));
	}
	return NULL;
}

static struct weir_error *write_record(struct weir_sink *sink, const struct weir_record *record)
{
	struct writer *writer = WEIR_CONTAINER_OF(sink, struct writer, sink);

	if (writer->broken)
		return NULL;
	if (record->type == WEIR_RECORD_RUN && !writer->past_preamble) {
		writer->packer.start = record->time;
	} else if (!writer->past_preamble && record->type != WEIR_RECORD_EVENT) {
		/* Every later record depends on these few, so they get a chunk of their own. */
		writer->past_preamble = true;
		WEIR_TRY(flush(writer));
	}
	if (record->type == WEIR_RECORD_FRAME)
		return weir_definitions_keep(&writer->definitions, (const void *)record)
			       ? NULL
			       : weir_error_no_memory();
	if (writer->definitions.count)
		WEIR_TRY(define_frames(writer, record));
	bool due = weir_packer_add(&writer->packer, record, weir_stream_room(writer->stream));
	return due ? flush(writer) : NULL;
}

static struct weir_error *finish(struct weir_sink *sink)
{
	struct writer *writer = WEIR_CONTAINER_OF(sink, struct writer, sink);

	if (writer->broken)
		return NULL;
	WEIR_TRY(weir_packer_seal(&writer->packer, &writer->stream->buffer));
	weir_packer_end(&writer->packer, &writer->stream->buffer);
	return weir_stream_flush(writer->stream);
}

static void destroy(struct weir_sink *sink)
{
	struct writer *writer = WEIR_CONTAINER_OF(sink, struct writer, sink);

	weir_packer_release(&writer->packer);
	weir_map_release(&writer->definitions, free);
	free(writer);
}

struct weir_error *weir_recording_sink_create(struct weir_stream *stream, struct weir_sink **sink)
{
	struct weir_file_header header = { .version = WEIR_RECORDING_VERSION,
					   .machine = WEIR_RECORDING_MACHINE };
	struct writer *writer = calloc(1, sizeof(*writer));

	if (!writer)
		return weir_error_no_memory();
	writer->sink = (struct weir_sink){ write_record, finish, destroy };
	writer->stream = stream;
	memcpy(header.magic, WEIR_RECORDING_MAGIC, sizeof(header.magic));
	weir_buffer_append(&stream->buffer, &header, sizeof(header));
	*sink = &writer->sink;
	return NULL;
}
