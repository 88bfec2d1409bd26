#include "enrich/python.h"

/* The kinds of entry in co_linetable, from CPython's InternalDocs/code_objects.md. */
enum {
	FIRST_ONE_LINE_ENTRY = 10,
	ENTRY_WITHOUT_COLUMNS = 13,
	LONG_ENTRY = 14,
	ENTRY_WITHOUT_LINE = 15,
	STARTS_ENTRY = 0x80,
};

enum {
	/* Python keeps the byte B of a file name that is not UTF-8 as this character plus B. */
	ESCAPED_BYTES = 0xdc00,
	FIRST_NON_ASCII = 0x80,
};

struct weir_python_reader weir_python_reader_of(const struct weir_snapshot *snapshot)
{
	const char *end = (const char *)snapshot + weir_snapshot_size(snapshot);

	return (struct weir_python_reader){ weir_reader_over(end - snapshot->python_size,
							     snapshot->python_size) };
}

bool weir_python_next(struct weir_python_reader *reader, struct weir_python_frame *frame)
{
	if (!reader->rest.left || !weir_reader_copy(&reader->rest, frame, sizeof(*frame)))
		return false;
	for (size_t which = 0; which < WEIR_PYTHON_TEXTS; which++) {
		size_t size = frame->sizes[which];

		if (!size || size == WEIR_PYTHON_AS_BEFORE)
			continue;
		const void *text = weir_reader_take(&reader->rest, WEIR_PADDED(size));

		reader->texts[which] = weir_reader_over(text, text ? size : 0);
		if (which != WEIR_PYTHON_LINES)
			reader->widths[which] = frame->widths[which];
	}
	return !reader->rest.failed;
}

uint64_t weir_python_next_native_frame(struct weir_python_reader reader)
{
	struct weir_python_frame frame;
	uint64_t address = 0;

	while (weir_python_next(&reader, &frame)) {
		if (frame.native_frame)
			return frame.native_frame;
		address = UINT64_MAX;
	}
	return address;
}

static void append_character(struct weir_buffer *out, uint32_t character)
{
	static const uint8_t first_bytes[] = { 0, 0xc0, 0xe0, 0xf0 };

	if (character < FIRST_NON_ASCII ||
	    character - (ESCAPED_BYTES + FIRST_NON_ASCII) < FIRST_NON_ASCII) {
		weir_buffer_append_char(out, (char)((uint8_t)character ?: '?'));
		return;
	}
	int following = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;

	weir_buffer_append_char(out, (char)(first_bytes[following] | character >> 6 * following));
	while (following--)
		weir_buffer_append_char(out, (char)(0x80 | (character >> 6 * following & 0x3f)));
}

void weir_python_append_text(const struct weir_python_reader *reader,
			     const struct weir_python_frame *frame, enum weir_python_text which,
			     struct weir_buffer *out)
{
	struct weir_reader text = reader->texts[which];
	size_t width = reader->widths[which];

	if (frame->sizes[which] && (width == 1 || width == 2 || width == 4)) {
		while (text.left >= width)
			append_character(out, weir_reader_uint(&text, width));
	}
	weir_buffer_append_char(out, '\0');
}

/* Six bits to a byte, and the sign in the lowest. */
static int64_t read_signed(struct weir_reader *table)
{
	uint64_t value = 0, byte = 0x40;

	for (int shift = 0; byte & 0x40 && shift < 36; shift += 6) {
		byte = weir_reader_uint(table, 1);
		value |= (byte & 0x3f) << shift;
	}
	return value & 1 ? -(int64_t)(value >> 1) : (int64_t)(value >> 1);
}

uint32_t weir_python_line(const struct weir_python_reader *reader,
			  const struct weir_python_frame *frame)
{
	struct weir_reader table = reader->texts[WEIR_PYTHON_LINES];
	int64_t line = frame->first_line, covered = 0;

	while (frame->sizes[WEIR_PYTHON_LINES] && table.left) {
		uint8_t byte = *(const uint8_t *)weir_reader_take(&table, 1);
		int kind = byte >> 3 & 0xf;

		/* The other bytes are columns. */
		if (!(byte & STARTS_ENTRY))
			continue;
		if (kind == ENTRY_WITHOUT_COLUMNS || kind == LONG_ENTRY)
			line += read_signed(&table);
		else if (kind >= FIRST_ONE_LINE_ENTRY && kind != ENTRY_WITHOUT_LINE)
			line += kind - FIRST_ONE_LINE_ENTRY;
		covered += (byte & 7) + 1;
		if (covered > frame->instruction)
			return kind == ENTRY_WITHOUT_LINE || table.failed || line < 0 ? 0 : line;
	}
	return 0;
}
