#include "store/chunk.h"

#include <zlib.h>
#include <zstd_errors.h>

#include "base/clock.h"

#define CHUNK_AGE (400 * WEIR_MILLISECOND)

enum {
	FULL_CONTENT = 256 << 10,
	LEAST_CONTENT = 256,
	COMPRESSION_LEVEL = 1,
	/* For the headers of the blocks that end early, at the end of a section. */
	BLOCK_SLACK = 64,
};

static uint32_t header_checksum(const struct weir_chunk_header *header)
{
	return crc32(0, (const void *)header, offsetof(struct weir_chunk_header, header_checksum));
}

bool weir_chunk_header_is_intact(const struct weir_chunk_header *header)
{
	return !memcmp(header->marker, WEIR_CHUNK_MARKER, sizeof(header->marker)) &&
	       header->header_checksum == header_checksum(header);
}

void weir_packer_release(struct weir_packer *packer)
{
	weir_chunk_encoder_release(&packer->encoder);
	ZSTD_freeCCtx(packer->compressor);
}

bool weir_packer_add(struct weir_packer *packer, const struct weir_record *record, uint64_t room)
{
	if (!packer->encoder.count)
		packer->due_time = record->time + CHUNK_AGE;
	weir_chunk_encoder_add(&packer->encoder, record);
	if (record->type == WEIR_RECORD_TICK &&
	    (((const struct weir_tick *)record)->idle || record->time >= packer->due_time))
		return true;

	size_t size = weir_chunk_encoder_size(&packer->encoder);
	return size >= FULL_CONTENT || (size >= room && size >= LEAST_CONTENT);
}

static void append_header(const struct weir_packer *packer, struct weir_chunk_header *header,
			  struct weir_buffer *output)
{
	memcpy(header->marker, WEIR_CHUNK_MARKER, sizeof(header->marker));
	header->records_before = packer->records_before;
	header->start = packer->start;
	header->header_checksum = header_checksum(header);
	weir_buffer_append(output, header, sizeof(*header));
}

/* Each section ends a zstd block, so that it gets entropy tables of its own. */
static bool compress_sections(struct weir_packer *packer, size_t size, ZSTD_outBuffer *stored)
{
	const struct weir_buffer *sections = packer->encoder.sections;
	const struct weir_content_header header = { sections[WEIR_SECTION_TIMES].size,
						    sections[WEIR_SECTION_FIELDS].size };
	ZSTD_inBuffer input = { &header, sizeof(header) };

	ZSTD_CCtx_reset(packer->compressor, ZSTD_reset_session_only);
	ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
	ZSTD_CCtx_setPledgedSrcSize(packer->compressor, size);
	if (ZSTD_isError(ZSTD_compressStream2(packer->compressor, stored, &input, ZSTD_e_continue)))
		return false;
	for (size_t index = 0; index < WEIR_SECTION_COUNT; index++) {
		ZSTD_EndDirective end = index + 1 < WEIR_SECTION_COUNT ? ZSTD_e_flush : ZSTD_e_end;

		input = (ZSTD_inBuffer){ sections[index].data, sections[index].size };
		if (sections[index].failed ||
		    ZSTD_compressStream2(packer->compressor, stored, &input, end) != 0)
			return false;
	}
	return true;
}

struct weir_error *weir_packer_seal(struct weir_packer *packer, struct weir_buffer *output)
{
	if (!packer->encoder.count)
		return NULL;
	struct weir_chunk_header header = {
		.kind = WEIR_CHUNK_RECORDS,
		.content_size = sizeof(struct weir_content_header) +
				weir_chunk_encoder_size(&packer->encoder),
	};
	size_t room = ZSTD_compressBound(header.content_size) + BLOCK_SLACK;
	char *place = weir_buffer_reserve(output, sizeof(header) + room);

	if (!packer->compressor)
		packer->compressor = ZSTD_createCCtx();
	if (!place || !packer->compressor)
		return weir_error_no_memory();
	ZSTD_outBuffer stored = { place + sizeof(header), room };
	if (!compress_sections(packer, header.content_size, &stored))
		return weir_error_no_memory();

	header.stored_size = stored.pos;
	header.stored_checksum = crc32(0, stored.dst, stored.pos);
	append_header(packer, &header, output);
	output->size += stored.pos;
	packer->records_before += packer->encoder.count;
	weir_chunk_encoder_reset(&packer->encoder);
	return NULL;
}

void weir_packer_end(const struct weir_packer *packer, struct weir_buffer *output)
{
	append_header(packer, &(struct weir_chunk_header){ .kind = WEIR_CHUNK_END }, output);
}

void weir_unpacker_release(struct weir_unpacker *unpacker)
{
	weir_buffer_release(&unpacker->decoder.record);
	weir_buffer_release(&unpacker->content);
	ZSTD_freeDCtx(unpacker->decompressor);
}

struct weir_error *weir_unpacker_open(struct weir_unpacker *unpacker,
				      const struct weir_chunk_header *header, const void *stored)
{
	if (crc32(0, stored, header->stored_size) != header->stored_checksum)
		return weir_error_create("has a wrong checksum");
	if (header->content_size > WEIR_CHUNK_LIMIT)
		return weir_error_create("would inflate to %u bytes, past the limit of %u",
					 header->content_size, WEIR_CHUNK_LIMIT);
	if (!unpacker->decompressor)
		unpacker->decompressor = ZSTD_createDCtx();
	char *content = weir_buffer_reserve(&unpacker->content, header->content_size);
	if (!content || !unpacker->decompressor)
		return weir_error_create("does not fit in memory");

	size_t size = ZSTD_decompressDCtx(unpacker->decompressor, content, header->content_size,
					  stored, header->stored_size);
	if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall)
		return weir_error_create("inflates past its stated limit of %u bytes",
					 header->content_size);
	if (size != header->content_size)
		return weir_error_create("cannot be decompressed");
	weir_chunk_decoder_start(&unpacker->decoder, content, size);
	return NULL;
}
