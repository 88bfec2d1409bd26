/* The line that the text format has for a span, for pictures to show next to it. */
#pragma once

#include "output/spans/spans.h"
#include "output/text/format.h"

struct weir_caption {
	const char *text; /* valid until the formatter's next use; has no NUL */
	size_t size;
};

/* The formatter must be a bare one. */
struct weir_error *weir_span_caption(const struct weir_span *span,
				     struct weir_text_formatter *formatter,
				     struct weir_caption *caption);
