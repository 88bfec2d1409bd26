/*
 * The decoders and both writers. An input is a call, and then the bytes that its memory is made
 * of, wherever the decoder looks: so every input gets past the pointers to the structs behind them.
 */
#include "fuzz.h"

#include "base/reader.h"
#include "decode/walker.h"
#include "output/json/json.h"
#include "output/text/text.h"
#include "record/builder.h"
#include "record/fetcher.h"

enum {
	MOST_PIECES = 256
};

struct memory {
	struct weir_fetcher fetcher;
	struct weir_reader input;
	struct weir_buffer *record;
	/* Each has an allocation of its own, so that ASan sees a read past its end. */
	struct weir_piece *pieces[MOST_PIECES];
	size_t count;
};

static const struct weir_piece *make_piece(struct weir_fetcher *fetcher, enum weir_piece_kind kind,
					   uint64_t key, size_t size)
{
	struct memory *memory = WEIR_CONTAINER_OF(fetcher, struct memory, fetcher);

	size = WEIR_MIN(size, memory->input.left);
	if (!size || memory->count == MOST_PIECES)
		return NULL;
	struct weir_piece *piece = malloc(sizeof(*piece) + size);

	*piece = (struct weir_piece){ size, kind, .key = key };
	memcpy(piece + 1, weir_reader_take(&memory->input, size), size);
	weir_builder_add(memory->record, kind, key, piece + 1, size);
	return memory->pieces[memory->count++] = piece;
}

static const struct weir_piece *fetch(struct weir_fetcher *fetcher, uint64_t address, size_t size,
				      bool string)
{
	const struct weir_reader *input =
		&WEIR_CONTAINER_OF(fetcher, struct memory, fetcher)->input;

	if (string && input->left)
		size = WEIR_MIN(size, strnlen((const char *)input->next, input->left) + 1);
	return make_piece(fetcher, WEIR_PIECE_MEMORY, address, size);
}

static const struct weir_piece *describe(struct weir_fetcher *fetcher, enum weir_piece_kind kind,
					 uint64_t key)
{
	struct weir_reader *input = &WEIR_CONTAINER_OF(fetcher, struct memory, fetcher)->input;

	return make_piece(fetcher, kind, key, weir_reader_uint(input, 1));
}

static bool take_bit(uint64_t *bits)
{
	bool bit = *bits & 1;

	*bits >>= 1;
	return bit;
}

static void choose_options(uint64_t bits, struct weir_detail *detail, struct weir_display *display)
{
	if (take_bit(&bits))
		detail->abbreviated = (struct weir_call_set){ 0 };
	if (take_bit(&bits))
		detail->fds = display->fds = WEIR_FD_ALL;
	if (take_bit(&bits))
		detail->string_limit = take_bit(&bits) ? 0 : WEIR_PATH_LIMIT;
	if (take_bit(&bits))
		display->constants = take_bit(&bits) ? WEIR_CONSTANTS_RAW : WEIR_CONSTANTS_VERBOSE;
	if (take_bit(&bits))
		memset(detail->dump_reads.bits, detail->dump_reads.any = true, sizeof(uint64_t));
	detail->dump_writes = detail->dump_reads;
}

/* A byte for the width, so that small numbers such as commands and counts are likely. */
static uint64_t take_register(struct weir_reader *input)
{
	return weir_reader_uint(input, 1 << weir_reader_uint(input, 1) % 4);
}

static void make_records(struct memory *memory, const struct weir_detail *detail,
			 struct weir_buffer records[2])
{
	struct weir_enter enter = { WEIR_RECORD_HEADER(WEIR_RECORD_ENTER, struct weir_enter, 1) };
	struct weir_exit exit = { WEIR_RECORD_HEADER(WEIR_RECORD_EXIT, struct weir_exit, 2) };
	struct weir_walker walker = weir_decode_walker(detail);
	unsigned int call = weir_reader_uint(&memory->input, 2);

	enter.header.tid = exit.header.tid = 1;
	enter.call = exit.call = (struct weir_call_id){ call / 2 % WEIR_SYSCALL_NUMBERS, call % 2 };
	for (size_t i = 0; i < WEIR_ARGUMENT_COUNT; i++)
		enter.args[i] =
			take_register(&memory->input) & (call % 2 ? UINT32_MAX : UINT64_MAX);
	exit.result = take_register(&memory->input);
	memory->record = &records[0];
	weir_builder_start(memory->record, &enter.header, sizeof(enter));
	walker.walk(walker.context, &enter, NULL, &memory->fetcher);
	memory->record = &records[1];
	weir_builder_start(memory->record, &exit.header, sizeof(exit));
	walker.walk(walker.context, (const void *)weir_builder_record(&records[0]), &exit,
		    &memory->fetcher);
}

/* No byte of the program may reach a terminal as a control, and JSON must close what it opens. */
static void check_output(const struct weir_buffer *out, bool json)
{
	bool quoted = false;
	int depth = 0;

	for (size_t i = 0; i < out->size; i++) {
		unsigned char byte = out->data[i];

		if ((byte < ' ' && byte != '\n') || (byte > '~' && !json))
			abort();
		if (byte == '\\')
			i++;
		else if (byte == '"')
			quoted = !quoted;
		else if (!quoted)
			depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
	}
	if (json && (quoted || depth))
		abort();
}

static void show(const struct weir_display *display, struct weir_buffer records[2], bool json)
{
	struct weir_stream stream = { .fd = -1 };
	struct weir_model *model;

	if (!fuzz_accepted(weir_model_create(&model)))
		abort();
	struct weir_sink *sink = &model->sink;

	fuzz_accepted(json ? weir_json_add(model, display, &stream, NULL)
			   : weir_text_add(model, display, &stream));
	for (size_t i = 0; i < 2; i++)
		fuzz_accepted(sink->write(sink, weir_builder_record(&records[i])));
	check_output(&stream.buffer, json);
	weir_sink_destroy(sink);
	weir_buffer_release(&stream.buffer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct memory memory = { { fetch, describe }, weir_reader_over(data, size) };
	struct weir_detail detail;
	struct weir_display display = weir_display_defaults(&detail);
	struct weir_buffer records[2] = { 0 };

	weir_detail_init(&detail);
	choose_options(weir_reader_uint(&memory.input, 1), &detail, &display);
	make_records(&memory, &detail, records);
	show(&display, records, false);
	show(&display, records, true);
	for (size_t i = 0; i < memory.count; i++)
		free(memory.pieces[i]);
	weir_buffer_release(&records[0]);
	weir_buffer_release(&records[1]);
	return 0;
}
