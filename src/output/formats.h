/* What a recording can be turned into. */
#pragma once

#include "analysis/analysis.h"
#include "output/exports.h"

/* A format has an analysis or an export. The trace itself has neither. */
struct weir_report_format {
	const char *name;
	const char *help;
	const struct weir_analysis_kind *analysis;
	weir_export_add *add_export;
	bool binary;	/* not for a terminal */
	bool has_spans; /* it shows how long calls took, so it needs the ends of all that it shows
			 */
};

/* Ends with a row that has no name. The first is the default. */
extern const struct weir_report_format weir_report_formats[];

struct weir_error *weir_report_format_find(const char *name,
					   const struct weir_report_format **format);
