/* Payloads: values that have a length of their own. */
#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/print/emit.h"

struct weir_span weir_span_peek(struct weir_decoder *decoder, uint64_t address, size_t size,
				size_t limit)
{
	struct weir_reader found = weir_peek_some(decoder, address, WEIR_MIN(size, limit));
	bool cut = found.left == limit || weir_is_cut_by_capture(address, found.left);

	return (struct weir_span){ address, cut ? found.left : size, found.next, found.left };
}

struct weir_span weir_span_of(const struct weir_value *value)
{
	size_t size = WEIR_MAX(value->count, value->size);

	return value->span ? *value->span : weir_span_over(value->bytes, size);
}

bool weir_span_has(struct weir_decoder *decoder, const char *name, struct weir_span span,
		   size_t size)
{
	if (span.readable < size)
		weir_emit_unread(decoder, name, span.address);
	return span.readable >= size;
}

void weir_emit_span(struct weir_decoder *decoder, const char *name, struct weir_span span,
		    unsigned int flags)
{
	size_t limit = decoder->detail->string_limit;

	if (weir_span_has(decoder, name, span, WEIR_MIN(span.size, limit + 1)))
		weir_emit_string(decoder, name, span.bytes, WEIR_MIN(span.size, limit),
				 flags | (span.size > limit ? WEIR_STRING_CUT : 0));
}

void weir_decode_span(struct weir_decoder *decoder, const char *name, const struct weir_type *type,
		      struct weir_span span)
{
	struct weir_value value = { name,
				    type,
				    .bytes = span.bytes,
				    .count = span.readable,
				    .out = decoder->exit && !decoder->before,
				    .span = &span };

	value.size = WEIR_MIN(span.size, weir_type_size(type, decoder->abi));
	if (!weir_span_has(decoder, name, span, value.size))
		return;
	if (weir_type_is_scalar(type))
		value.number = weir_span_uint(span, value.size);
	weir_decode_value(decoder, &value);
}

const void *weir_span_next(struct weir_decoder *decoder, struct weir_span *rest, size_t size,
			   size_t index)
{
	const void *element = rest->bytes;

	if (rest->size < size)
		return NULL;
	if (rest->readable < size) {
		weir_emit_fault(decoder, rest->address);
		return NULL;
	}
	if (index == weir_element_limit(decoder)) {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
		return NULL;
	}
	*rest = weir_span_after(*rest, size);
	return element;
}

void weir_print_rest(struct weir_decoder *decoder, const struct weir_value *value)
{
	unsigned int how = value->type->flags;
	unsigned int flags = how & WEIR_TYPE_HEX ? WEIR_STRING_HEX : 0;
	struct weir_span rest = weir_span_of(value);
	size_t limit = decoder->detail->string_limit;
	size_t seen = WEIR_MIN(rest.size, limit + 1);

	/* What follows the end of the string need not be mapped. */
	if ((how & WEIR_TYPE_TERMINATED) && rest.readable && memchr(rest.bytes, 0, rest.readable))
		seen = WEIR_MIN(seen, rest.readable);
	if ((how & (WEIR_TYPE_TRIMMED | WEIR_TYPE_TERMINATED)) && seen && seen <= rest.readable) {
		size_t shown = WEIR_MIN(seen, limit);
		bool ends = shown && !rest.bytes[shown - 1] && !rest.bytes[seen - 1];
		size_t length = ends ? shown - 1 : seen;

		if (how & WEIR_TYPE_TERMINATED)
			length = strnlen((const char *)rest.bytes, seen);
		if (length == seen)
			flags |= WEIR_STRING_CUT;
		else
			rest.size = length;
	}
	if (how & WEIR_TYPE_WHOLE)
		weir_emit_string(decoder, value->name, rest.bytes, rest.readable, flags);
	else
		weir_emit_span(decoder, value->name, rest, flags);
}

void weir_print_repeated(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *type = value->type->element;
	size_t size = weir_type_size(type, decoder->abi);
	struct weir_span rest = weir_span_of(value);
	const void *element;

	weir_emit_open(decoder, value->name, &weir_group_array);
	for (size_t index = 0; (element = weir_span_next(decoder, &rest, size, index)); index++)
		weir_decode_bytes(decoder, NULL, type, element, size);
	weir_emit_close(decoder);
}

/* An array whose element type shows all of it. */
void weir_print_as_element(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_bytes(decoder, value->name, value->type->element, value->bytes, value->size);
}

void weir_print_bracketed(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_brackets);
	weir_decode_bytes(decoder, value->name, value->type->element, value->bytes, value->size);
	weir_emit_close(decoder);
}

/* A pointer whose count is an int, and so may be negative. */
void weir_print_int_counted(struct weir_decoder *decoder, const struct weir_value *value)
{
	if ((int)value->count < 0)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_plain(decoder, value);
}
