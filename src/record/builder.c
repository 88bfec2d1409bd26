#include "record/builder.h"

#include "base/text.h"

void weir_builder_start(struct weir_buffer *buffer, const struct weir_record *body, size_t size)
{
	buffer->size = 0;
	buffer->failed = false;
	weir_buffer_append(buffer, body, size);
	if (!buffer->failed)
		weir_builder_record(buffer)->body_words = size / sizeof(__u64);
}

void weir_builder_copy(struct weir_buffer *buffer, const struct weir_record *record)
{
	buffer->size = 0;
	buffer->failed = false;
	weir_buffer_append(buffer, record, record->size);
}

void weir_builder_add(struct weir_buffer *buffer, enum weir_piece_kind kind, uint64_t key,
		      const void *bytes, size_t size)
{
	const struct weir_piece piece = { .size = size, .kind = kind, .key = key };
	const __u64 zeros = 0;

	weir_buffer_append(buffer, &piece, sizeof(piece));
	weir_buffer_append(buffer, bytes, size);
	weir_buffer_append(buffer, &zeros, WEIR_PADDED(size) - size);
}

void weir_builder_add_piece(struct weir_buffer *buffer, const struct weir_piece *piece,
			    uint16_t flags)
{
	size_t start = buffer->size;

	weir_builder_add(buffer, piece->kind, piece->key, weir_piece_data(piece), piece->size);
	if (!buffer->failed)
		((struct weir_piece *)(buffer->data + start))->flags = flags;
}

void weir_builder_add_text(struct weir_buffer *buffer, enum weir_text_key key, const char *text)
{
	weir_builder_add(buffer, WEIR_PIECE_TEXT, key, text, strlen(text));
}

struct weir_record *weir_builder_record(struct weir_buffer *buffer)
{
	struct weir_record *record = (void *)buffer->data;

	if (buffer->failed || buffer->size > UINT32_MAX)
		return NULL;
	record->size = buffer->size;
	return record;
}

struct weir_record *weir_builder_notice(struct weir_buffer *buffer, uint64_t time,
					const char *message)
{
	const struct weir_record notice = { .type = WEIR_RECORD_NOTICE,
					    .cpu = WEIR_CPU_UNKNOWN,
					    .time = time };

	weir_builder_start(buffer, &notice, sizeof(notice));
	weir_builder_add_text(buffer, WEIR_TEXT_MESSAGE, message);
	return weir_builder_record(buffer);
}

struct weir_record *weir_builder_name(struct weir_buffer *buffer, const struct weir_record *record)
{
	const struct weir_piece *comm = weir_record_find(record, WEIR_PIECE_COMM, 0);
	struct weir_record name = *record;

	if (!comm)
		return NULL;
	name.type = WEIR_RECORD_NAME;
	weir_builder_start(buffer, &name, sizeof(name));
	weir_builder_add(buffer, WEIR_PIECE_COMM, 0, weir_piece_data(comm), comm->size);
	return weir_builder_record(buffer);
}

void weir_notice_append(struct weir_buffer *output, uint64_t time, const char *format, ...)
{
	WEIR_AUTO_BUFFER struct weir_buffer record = { 0 };
	WEIR_AUTO_FREE char *message = WEIR_FORMAT_ARGUMENTS(format);

	if (message && weir_builder_notice(&record, time, message))
		weir_buffer_append(output, record.data, record.size);
}
