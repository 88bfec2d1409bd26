/* Values that are shown as an expression, and the tails of structs that can grow. */
#include <inttypes.h>

#include "syscall/print/emit.h"

enum {
	TICKS_PER_SECOND = 100,
};

bool weir_open_expression(struct weir_decoder *decoder, const char *name, uint64_t number,
			  enum weir_format format, const struct weir_group *group,
			  struct weir_expression *expression)
{
	enum weir_constant_style style = decoder->emitter->style;

	if (style == WEIR_CONSTANTS_VERBOSE)
		weir_emit_open(decoder, name, &weir_group_explained);
	if (style != WEIR_CONSTANTS_ABBREV)
		weir_emit_number(decoder, name, number, format);
	if (style == WEIR_CONSTANTS_RAW)
		return false;
	*expression = (struct weir_expression){ style, group };
	decoder->emitter->style = WEIR_CONSTANTS_ABBREV;
	if (group)
		weir_emit_open(decoder, name, group);
	return true;
}

void weir_close_expression(struct weir_decoder *decoder, const struct weir_expression *expression)
{
	if (expression->group)
		weir_emit_close(decoder);
	decoder->emitter->style = expression->style;
	if (expression->style == WEIR_CONSTANTS_VERBOSE)
		weir_emit_close(decoder);
}

void weir_emit_lone_enum(struct weir_decoder *decoder, const char *name,
			 const struct weir_constants *table, uint64_t value)
{
	weir_emit_open(decoder, name, &weir_group_or);
	weir_emit_enum(decoder, NULL, table, value);
	weir_emit_close(decoder);
}

static bool has_nonzero(const char *bytes, size_t size)
{
	return size && (bytes[0] || memcmp(bytes, bytes + 1, size - 1) != 0);
}

/*
 * A probe cannot read a page that was never touched. Nothing is lost by that: a failure leaves the
 * bytes as they were, and a success says that they were 0.
 */
static bool was_dirty(struct weir_decoder *decoder, uint64_t address, size_t size)
{
	struct weir_fetcher *fetcher = decoder->fetcher;
	bool truncated = fetcher && fetcher->truncated;

	decoder->overwritten = !decoder->failed;
	const char *bytes = weir_peek(decoder, address, size);

	if (fetcher)
		fetcher->truncated = truncated;
	return bytes && has_nonzero(bytes, size);
}

enum weir_shown weir_decode_cleared(struct weir_decoder *decoder, const struct weir_value *value,
				    size_t size, weir_printer *show)
{
	bool is_dirty = decoder->verbose && was_dirty(decoder, value->number, size);
	struct weir_value after = *value;

	if (is_dirty)
		show(decoder, value);
	decoder->before = decoder->overwritten = false;
	if (!decoder->exit || decoder->failed || !decoder->verbose ||
	    !weir_peek(decoder, value->number, size))
		return is_dirty ? WEIR_SHOWN_BEFORE : WEIR_SHOWN_NOTHING;
	if (is_dirty)
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	after.out = true;
	show(decoder, &after);
	return WEIR_SHOWN_AFTER;
}

bool weir_has_unknown_tail(struct weir_decoder *decoder, uint64_t address, size_t known,
			   uint64_t size)
{
	size = WEIR_MIN(size, WEIR_LARGEST_STRUCT);
	if (size <= known)
		return false;
	const char *bytes = weir_peek(decoder, address + known, size - known);

	return !bytes || has_nonzero(bytes, size - known);
}

void weir_emit_unknown_tail(struct weir_decoder *decoder, uint64_t address, size_t known,
			    uint64_t size)
{
	char opening[64];
	struct weir_group group = { opening, "", "", WEIR_SHAPE_WRAPPER };

	if (!weir_has_unknown_tail(decoder, address, known, size))
		return;
	size = WEIR_MIN(size, WEIR_LARGEST_STRUCT);
	size_t length = size - known;
	size_t shown = WEIR_MIN(length, decoder->detail->string_limit);
	const char *bytes = weir_peek(decoder, address + known, length);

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
