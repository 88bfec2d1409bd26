#include "output/formats.h"

#define ANALYSIS(name, help) { #name, help, &weir_##name##_analysis },

/* clang-format off */
const struct weir_report_format weir_report_formats[] = {
	{ "text", "the trace, as strace prints it" },
	{ "json", "the trace, as JSON Lines" },
	WEIR_ANALYSES(ANALYSIS)
	{ "html", "a page with a timeline, a flame graph and the summary",
	  .add_export = weir_html_add, .has_spans = true },
	{ "perfetto", "a trace for ui.perfetto.dev", .add_export = weir_perfetto_add,
	  .has_spans = true, .binary = true },
	{ "pprof", "a profile for pprof", .add_export = weir_pprof_add, .has_spans = true,
	  .binary = true },
	{ "folded", "folded stacks, for flamegraph.pl", .add_export = weir_folded_add,
	  .has_spans = true },
	{ "perf", "perf.data, for perf script and perf report", .add_export = weir_perf_add,
	  .binary = true },
	{ 0 },
};
/* clang-format on */

struct weir_error *weir_report_format_find(const char *name,
					   const struct weir_report_format **format)
{
	WEIR_AUTO_BUFFER struct weir_buffer names = { 0 };

	for (const struct weir_report_format *each = weir_report_formats; each->name; each++) {
		if (strcmp(each->name, name) == 0) {
			*format = each;
			return NULL;
		}
		weir_buffer_printf(&names, "%s%s", names.size ? ", " : "", each->name);
	}
	if (names.failed)
		return weir_error_no_memory();
	return weir_error_create("there is no format '%s'; choose one of %s", name, names.data);
}
