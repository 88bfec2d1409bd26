#include "event/layout.h"

#include <event-parse.h>

#include "base/buffer.h"

struct weir_error *weir_layout_parse(const char *format, struct weir_layout *layout)
{
	/* Without its print format, which the library may not follow and would complain about. */
	const char *end = strstr(format, "print fmt:") ?: format + strlen(format);
	WEIR_AUTO_BUFFER struct weir_buffer fields = { 0 };

	weir_buffer_printf(&fields, "%.*sprint fmt: \"\"\n", (int)(end - format), format);
	*layout = (struct weir_layout){ tep_alloc() };
	if (fields.failed || !layout->parser)
		return weir_error_no_memory();
	if (tep_parse_format(layout->parser, &layout->event, fields.data, fields.size, "kernel") ==
	    0)
		return NULL;
	weir_layout_release(layout);
	return weir_error_create("cannot understand the format of the tracepoint");
}

void weir_layout_release(struct weir_layout *layout)
{
	if (layout->parser)
		tep_free(layout->parser);
	*layout = (struct weir_layout){ 0 };
}
