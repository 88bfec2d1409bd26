/* What a recording can be turned into. */
#pragma once

#include "output/exports.h"

/* A format has one of the two functions. The trace itself has neither: it needs a display. */
struct weir_report_format {
	const char *name;
	const char *help;
	struct weir_error *(*create_answer)(struct weir_stream *stream, bool json,
					    struct weir_sink **sink);
	weir_export_create *create_export;
	bool binary; /* not for a terminal */
};

/* Ends with a row that has no name. The first is the default. */
extern const struct weir_report_format weir_report_formats[];

struct weir_error *weir_report_format_find(const char *name,
					   const struct weir_report_format **format);
