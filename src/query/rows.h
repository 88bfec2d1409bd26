/* Runs the database's query, and writes its rows: as aligned text, or as a JSON object each. */
#pragma once

#include "base/stream.h"
#include "query/database.h"

struct weir_error *weir_rows_write(struct weir_database *database, struct weir_stream *stream,
				   bool json);
