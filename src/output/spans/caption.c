#include "output/spans/caption.h"

struct weir_error *weir_span_caption(const struct weir_span *span,
				     struct weir_text_formatter *formatter,
				     struct weir_caption *caption)
{
	const struct weir_record *record =
		span->kind == WEIR_SPAN_GATE || !span->last ? span->first : span->last;
	const struct weir_item item = {
		record->type == WEIR_RECORD_ENTER ? WEIR_ITEM_UNFINISHED : record->type,
		.record = record,
		.thread = span->thread,
		.call = span->kind == WEIR_SPAN_CALL && span->first
				? WEIR_CONTAINER_OF(span->first, struct weir_function_call,
						    start.header)
				: NULL,
	};

	*caption = (struct weir_caption){ "" };
	if (span->kind == WEIR_SPAN_WOKEN || span->kind == WEIR_SPAN_SAMPLE ||
	    record->type == WEIR_RECORD_EXEC)
		return NULL;
	const struct weir_buffer *line = weir_text_format(formatter, &item);

	if (line->size)
		*caption = (struct weir_caption){ line->data, line->size - strlen("\n") };
	return line->failed ? weir_error_no_memory() : NULL;
}
