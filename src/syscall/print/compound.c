/* Values that are shown as an expression, and the tails of structs that can grow. */
#include <inttypes.h>

#include "syscall/print/emit.h"

enum {
	LARGEST_STRUCT = 4096,
	TICKS_PER_SECOND = 100,
};

bool weir_open_expression(struct weir_decoder *decoder, const char *name, uint64_t number,
			  enum weir_format format, struct weir_expression *expression)
{
	static const struct weir_group explained = { "", " /* ", " */", WEIR_SHAPE_WRAPPER };
	enum weir_constant_style style = decoder->emitter->style;

	if (style == WEIR_CONSTANTS_VERBOSE)
		weir_emit_open(decoder, name, &explained);
	if (style != WEIR_CONSTANTS_ABBREV)
		weir_emit_number(decoder, name, number, format);
	if (style == WEIR_CONSTANTS_RAW)
		return false;
	expression->style = style;
	decoder->emitter->style = WEIR_CONSTANTS_ABBREV;
	return true;
}

void weir_close_expression(struct weir_decoder *decoder, const struct weir_expression *expression)
{
	decoder->emitter->style = expression->style;
	if (expression->style == WEIR_CONSTANTS_VERBOSE)
		weir_emit_close(decoder);
}

static bool has_nonzero(const char *bytes, size_t size)
{
	return size && (bytes[0] || memcmp(bytes, bytes + 1, size - 1) != 0);
}

void weir_emit_unknown_tail(struct weir_decoder *decoder, uint64_t address, size_t known,
			    uint64_t size)
{
	char opening[64];
	struct weir_group group = { opening, "", "", WEIR_SHAPE_WRAPPER };

	size = WEIR_MIN(size, LARGEST_STRUCT);
	if (size <= known)
		return;
	size_t length = size - known;
	size_t shown = WEIR_MIN(length, decoder->detail->string_limit);
	const char *bytes = weir_peek(decoder, address + known, length);

	if (bytes && !has_nonzero(bytes, length))
		return;
	weir_emit_mark(decoder, WEIR_MARK_NO_LABEL);
	if (!bytes) {
		weir_emit_word(decoder, "unknown_bytes", "???");
		return;
	}
	snprintf(opening, sizeof(opening), "/* bytes %zu..%" PRIu64 " */ ", known, size - 1);
	weir_emit_open(decoder, "unknown_bytes", &group);
	weir_emit_string(decoder, "unknown_bytes", bytes, shown,
			 WEIR_STRING_HEX | (shown < length ? WEIR_STRING_CUT : 0));
	weir_emit_close(decoder);
}

void weir_emit_ticks(struct weir_decoder *decoder, const char *name, uint64_t ticks)
{
	weir_emit_unsigned(decoder, name, ticks);
	if (ticks && decoder->emitter->style != WEIR_CONSTANTS_RAW)
		weir_emit_comment(decoder, "%" PRIu64 ".%02" PRIu64 " s", ticks / TICKS_PER_SECOND,
				  ticks % TICKS_PER_SECOND);
}
