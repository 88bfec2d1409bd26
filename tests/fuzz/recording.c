/*
 * Recordings. Checksums and compression would stop nearly every mutation at the door, so an input
 * is either a whole file or the content of one chunk, which gets a sound file around it.
 */
#include "fuzz.h"

#include <sys/mman.h>

#include "record/sink.h"
#include "store/chunk.h"
#include "store/recording.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static const struct weir_file_header file_header = { WEIR_RECORDING_MAGIC, WEIR_RECORDING_VERSION };

static bool is_file(const uint8_t *data, size_t size)
{
	return size >= sizeof(file_header.magic) &&
	       !memcmp(data, file_header.magic, sizeof(file_header.magic));
}

static void wrap_content(const uint8_t *data, size_t size, struct weir_buffer *file)
{
	WEIR_CLEANUP(weir_packer_release) struct weir_packer packer = { .encoder.count = 1 };
	struct weir_decoder decoder = { 0 };

	weir_decoder_start(&decoder, data, size);
	for (size_t index = 0; index < WEIR_SECTION_COUNT && !decoder.failed; index++)
		weir_buffer_append(&packer.encoder.sections[index], decoder.sections[index].next,
				   decoder.sections[index].left);
	weir_buffer_append(file, &file_header, sizeof(file_header));
	fuzz_accepted(weir_packer_seal(&packer, file));
}

static void replay(const void *file, size_t size, struct weir_sink *sink)
{
	WEIR_AUTO_CLOSE int fd = memfd_create("recording", 0);
	WEIR_CLEANUP(weir_recording_close_at) struct weir_recording *recording = NULL;
	const struct weir_record *record;

	if (pwrite(fd, file, size, 0) != (ssize_t)size)
		abort();
	if (!fuzz_accepted(weir_recording_open(fd, "input", &recording)))
		return;
	while (fuzz_accepted(weir_recording_next(recording, &record)) && record) {
		if (!fuzz_accepted(sink->write(sink, record)))
			return;
	}
	if (sink->finish)
		fuzz_accepted(sink->finish(sink));
}

struct flattener {
	struct weir_sink sink;
	struct weir_encoder encoder;
};

static struct weir_error *encode(struct weir_sink *sink, const struct weir_record *record)
{
	weir_encoder_add(&WEIR_CONTAINER_OF(sink, struct flattener, sink)->encoder, record);
	return NULL;
}

/* Replaces a file by one chunk's content with the same records, if that fits. */
static size_t flatten(uint8_t *data, size_t size, size_t room)
{
	struct flattener flattener = { { encode } };
	const struct weir_buffer *sections = flattener.encoder.sections;
	WEIR_AUTO_BUFFER struct weir_buffer content = { 0 };

	replay(data, size, &flattener.sink);
	const struct weir_content_header header = { sections[WEIR_SECTION_TIMES].size,
						    sections[WEIR_SECTION_FIELDS].size };
	weir_buffer_append(&content, &header, sizeof(header));
	for (size_t index = 0; index < WEIR_SECTION_COUNT; index++)
		weir_buffer_append(&content, sections[index].data, sections[index].size);
	weir_encoder_release(&flattener.encoder);
	if (content.size > room)
		return size;
	memcpy(data, content.data, content.size);
	return content.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
	if (is_file(data, size) && seed % 2)
		size = flatten(data, size, room);
	return LLVMFuzzerMutate(data, size, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	WEIR_AUTO_BUFFER struct weir_buffer file = { 0 };
	struct flattener flattener = { { encode } };

	if (is_file(data, size))
		weir_buffer_append(&file, data, size);
	else
		wrap_content(data, size, &file);
	replay(file.data, file.size, &flattener.sink);
	weir_encoder_release(&flattener.encoder);
	return 0;
}
