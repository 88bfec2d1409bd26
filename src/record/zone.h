/* The time zone of the traced machine, so that a report shows the same dates on any other. */
#pragma once

#include "base/buffer.h"
#include "record/record.h"

/* Adds a ZONE piece to a RUN record, unless local time has only ever had one offset. */
void weir_zone_add(struct weir_buffer *run, int64_t now);
/* In seconds east of UTC, at a time in seconds since 1970. `run` may be NULL, which is UTC. */
int32_t weir_zone_offset(const struct weir_run *run, int64_t time);
