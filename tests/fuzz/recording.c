/*
 * Recordings. Checksums and compression would stop nearly every mutation at the door, so an input
 * is either a whole file or the content of one chunk, which gets a sound file around it.
 */
#include "fuzz.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <zlib.h>

#include "analysis/diff/diff.h"
#include "base/clock.h"
#include "filter/filter.h"
#include "filter/flight.h"
#include "output/formats.h"
#include "output/json/json.h"
#include "output/table/answer.h"
#include "output/table/writer.h"
#include "output/text/text.h"
#include "store/chunk.h"
#include "store/recording.h"
#include "tracer/api/lines.h"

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
	struct weir_chunk_decoder decoder = { 0 };

	weir_chunk_decoder_start(&decoder, data, size);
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
	struct weir_chunk_encoder encoder;
};

static struct weir_error *encode(struct weir_sink *sink, const struct weir_record *record)
{
	weir_chunk_encoder_add(&WEIR_CONTAINER_OF(sink, struct flattener, sink)->encoder, record);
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
	weir_chunk_encoder_release(&flattener.encoder);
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

/* The digits of `choice` pick the format and the options. */
static size_t pick(size_t *choice, size_t count)
{
	size_t digit = *choice % count;

	*choice /= count;
	return digit;
}

static struct weir_error *create_writer(size_t *choice, const struct weir_display *display,
					struct weir_stream *stream, struct weir_model *model)
{
	size_t count = 1;

	while (weir_report_formats[count].name)
		count++;
	const struct weir_report_format *format = &weir_report_formats[pick(choice, count)];
	bool json = pick(choice, 2);

	if (format->analysis)
		return weir_answer_add(model, format->analysis,
				       (struct weir_answer_options){ stream, json });
	if (format->add_export)
		return format->add_export(model, display, stream);
	return json ? weir_json_add(model, display, stream, NULL)
		    : weir_text_add(model, display, stream);
}

static struct weir_error *drop_table(struct weir_table_writer *writer,
				     const struct weir_table *table)
{
	struct weir_stream stream = { .fd = -1 };
	struct weir_error *error = weir_table_write_text(table, &stream);

	weir_buffer_release(&stream.buffer);
	return error;
}

/* Compares the recording with an empty one, and with itself. */
static void compare(const void *file, size_t size)
{
	struct weir_model *models[2];
	const struct weir_digest *digests[2];
	struct weir_table_writer writer = { drop_table };
	size_t count;

	for (size_t side = 0; side < WEIR_COUNT(models); side++) {
		if (weir_model_create(&models[side]) ||
		    weir_digest_add(models[side], &digests[side]))
			abort();
		replay(side ? file : NULL, side ? size : 0, &models[side]->sink);
		fuzz_accepted(models[side]->sink.finish(&models[side]->sink));
	}
	fuzz_accepted(weir_diff(digests[0], digests[1], 1, &writer, &count));
	fuzz_accepted(weir_diff(digests[1], digests[1], 1, &writer, &count));
	for (size_t side = 0; side < WEIR_COUNT(models); side++)
		weir_sink_destroy(&models[side]->sink);
}

static struct weir_error *narrow(size_t *choice, struct weir_selection *selection)
{
	const uint32_t pids[] = { 0, 1, 2, 3 };

	if (pick(choice, 2))
		*selection = (struct weir_selection){ .since = WEIR_MILLISECOND,
						      .until = WEIR_SECOND,
						      .has_until = true,
						      .keeps_late_ends = pick(choice, 2) };
	if (pick(choice, 2)) {
		WEIR_TRY(weir_matcher_create(&selection->matcher));
		WEIR_TRY(weir_matcher_add(selection->matcher,
					  "syscall if ret < 0 || comm == \"sh\""));
		WEIR_TRY(weir_matcher_add(selection->matcher, "* if tid > 1"));
	}
	if (!pick(choice, 4))
		weir_buffer_append(&selection->ids, pids, sizeof(pids));
	if (!pick(choice, 4))
		weir_buffer_append(&selection->paths, "/", sizeof("/"));
	selection->descendants = selection->resolves_paths = true;
	selection->hidden_statuses = pick(choice, 4) ? 0 : WEIR_STATUS_FAILED;
	return NULL;
}

static void report(const struct weir_buffer *file, size_t choice)
{
	WEIR_AUTO_CLOSE int fd = open("/dev/null", O_WRONLY);
	WEIR_CLEANUP(weir_selection_release) struct weir_selection selection = { 0 };
	const struct weir_flight_options window = { WEIR_MILLISECOND };
	struct weir_stream stream = { .fd = fd, .name = "output" };
	struct weir_detail detail;
	struct weir_display display = weir_display_defaults(&detail);
	struct weir_flight *flight;
	struct weir_model *model;

	weir_detail_init(&detail);
	detail.fds = display.fds = WEIR_FD_ALL;
	display.pid_names = display.duration.shown = true;
	display.clock = WEIR_CLOCK_TIME;
	if (!fuzz_accepted(weir_model_create(&model)) ||
	    !fuzz_accepted(create_writer(&choice, &display, &stream, model)) ||
	    !fuzz_accepted(narrow(&choice, &selection)) ||
	    !fuzz_accepted(weir_filter_add(model, &selection, &detail)))
		abort();
	struct weir_sink *sink = &model->sink;

	if (!pick(&choice, 4) && !fuzz_accepted(weir_flight_insert(&window, &sink, &flight)))
		abort();
	replay(file->data, file->size, sink);
	weir_sink_destroy(sink);
	weir_buffer_release(&stream.buffer);
}

struct library_reader {
	struct weir_sink sink;
	struct weir_lines lines;
};

static struct weir_error *read_lines(struct weir_sink *sink, const struct weir_record *record)
{
	struct weir_lines *lines = &WEIR_CONTAINER_OF(sink, struct library_reader, sink)->lines;

	WEIR_TRY(weir_lines_put(lines, record));
	while (weir_lines_next(lines)) {
		struct weir_slice text, json = weir_lines_json(lines);
		const struct weir_json_value *name = weir_lines_find(lines, "stack.0.function");

		WEIR_TRY(weir_lines_text(lines, &text));
		if ((text.size && text.start[text.size - 1] != '\n') ||
		    json.start[json.size - 1] != '\n' ||
		    (name && weir_lines_bytes(lines, name).size > json.size))
			abort();
	}
	return NULL;
}

static void read_as_library(const struct weir_buffer *file)
{
	struct library_reader reader = { { read_lines } };
	struct weir_detail detail;

	weir_detail_init(&detail);
	if (fuzz_accepted(weir_lines_init(&reader.lines, &detail, 0)))
		replay(file->data, file->size, &reader.sink);
	weir_lines_release(&reader.lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	WEIR_AUTO_BUFFER struct weir_buffer file = { 0 };

	if (is_file(data, size))
		weir_buffer_append(&file, data, size);
	else
		wrap_content(data, size, &file);
	if (size % 8 == 1)
		compare(file.data, file.size);
	else if (size % 4)
		report(&file, crc32(0, data, size));
	else
		read_as_library(&file);
	return 0;
}
