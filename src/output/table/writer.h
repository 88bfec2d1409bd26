/* Writes the table of any analysis, as aligned text or as a JSON line for each row. */
#pragma once

#include "analysis/table.h"
#include "base/stream.h"

struct weir_error *weir_table_write_text(const struct weir_table *table,
					 struct weir_stream *stream);
struct weir_error *weir_table_write_json(const struct weir_table *table,
					 struct weir_stream *stream);
