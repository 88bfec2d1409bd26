/* The event io_uring has fields as a tracepoint has, but it is weir that lays them out. */
#pragma once

#include "event/tracefs.h"

/* Describes struct weir_io_uring_fields. */
struct weir_error *weir_io_uring_describe(struct weir_tracepoint *tracepoint);
