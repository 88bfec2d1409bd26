/* Bytes of the traced program as text that is safe on a terminal, in strace's escapes. */
#pragma once

#include "base/buffer.h"
#include "output/display.h"

/* Without the quotes. */
void weir_text_escape(struct weir_buffer *out, const void *bytes, size_t size,
		      enum weir_escapes escapes);
/* The same for what stands between < and >, which are escaped too. */
void weir_text_escape_bracketed(struct weir_buffer *out, const void *bytes, size_t size,
				enum weir_escapes escapes);

/* The same with octal escapes, but it keeps printable UTF-8. */
void weir_text_put_name(struct weir_buffer *out, const char *name);
void weir_text_put_name_start(struct weir_buffer *out, const char *name, size_t size);

/* The lines of -e read and -e write. */
void weir_text_dump(struct weir_buffer *out, const void *bytes, size_t size);

static inline void weir_text_quote(struct weir_buffer *out, const void *bytes, size_t size,
				   enum weir_escapes escapes)
{
	weir_buffer_append_char(out, '"');
	weir_text_escape(out, bytes, size, escapes);
	weir_buffer_append_char(out, '"');
}
