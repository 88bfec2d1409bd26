/* The fields of a tracepoint, from the text of its "format" file, which may be hostile. */
#pragma once

#include "base/error.h"

struct tep_event;
struct tep_handle;

/* All zeros has nothing to release. */
struct weir_layout {
	struct tep_handle *parser;
	struct tep_event *event;
};

struct weir_error *weir_layout_parse(const char *format, struct weir_layout *layout);
void weir_layout_release(struct weir_layout *layout);
