/* The trace as JSON Lines; see docs/json.md. */
#pragma once

#include "base/stream.h"
#include "model/model.h"
#include "output/display.h"
#include "output/json/value.h"

/* For the library, which takes the lines one by one, and has lines for notices too. */
struct weir_json_listener {
	struct weir_json_index index;
	/* After each line. For a "syscall_enter" line, the item is an ENTER. */
	void (*line)(struct weir_json_listener *listener, const struct weir_item *item);
};

/* All three must outlive the model. `listener` may be NULL. */
struct weir_error *weir_json_add(struct weir_model *model, const struct weir_display *display,
				 struct weir_stream *stream, struct weir_json_listener *listener);

/* The first and the last line, for other writers. There may be no ledger, and then no line. */
void weir_json_write_header(const struct weir_json_out *out, const struct weir_model *model);
void weir_json_write_ledger(const struct weir_json_out *out, const struct weir_model *model);

enum {
	WEIR_JSON_DATE_SIZE = sizeof("1970-01-01T00:00:00.000000000Z")
};

void weir_json_format_date(char date[WEIR_JSON_DATE_SIZE], uint64_t wall_clock);
