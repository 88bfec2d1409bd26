/* A line of input is NAME=VALUE for one of strace's options, or for a setting of the pipeline. */
#include "fuzz.h"

#include "cli/display.h"
#include "event/set.h"
#include "tracer/pipeline.h"

static const struct option_row *find_row(const char *name)
{
	const struct option_group *const groups[] = { &selection_options, &display_options,
						      &counts_options };

	for (size_t i = 0; i < WEIR_COUNT(groups); i++) {
		for (const struct option_row *row = groups[i]->rows; row->apply; row++) {
			if (*name && (name[1] ? row->name && !strcmp(row->name, name)
					      : row->letter == *name))
				return row;
		}
	}
	return NULL;
}

static bool needs_value(const struct option_row *row)
{
	return row->value && !(*row->value == '[' && row->value[strlen(row->value) - 1] == ']');
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	WEIR_AUTO_FREE char *text = fuzz_text(data, size);
	struct weir_pipeline *pipeline;
	struct display display;

	if (fuzz_has_slow_pattern(text) || !fuzz_accepted(weir_pipeline_create(&pipeline)))
		return 0;
	display_init(&display, &pipeline->settings.detail, pipeline);
	for (char *rest = text, *value; (value = strsep(&rest, "\n"));) {
		const char *name = strsep(&value, "=");
		const struct option_row *row = find_row(name);

		if (row && (value || !needs_value(row)))
			fuzz_accepted(row->apply(&display, row, row->value ? value : NULL));
		else if (!row && !weir_event_set_has_option(name))
			fuzz_accepted(weir_pipeline_set(pipeline, name, value));
	}
	display_release(&display);
	weir_pipeline_destroy(pipeline);
	return 0;
}
