/* --max-size: ends a stream of records, with a NOTICE, once an output has reached its limit. */
#pragma once

#include "base/stream.h"
#include "record/sink.h"

/* Puts a sink in front of *chain, which it then owns. `other` is a second output, with a limit or
 * not. */
struct weir_error *weir_limit_insert(const struct weir_stream *stream,
				     const struct weir_stream *other, struct weir_sink **chain);
