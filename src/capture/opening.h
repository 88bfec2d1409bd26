/* The records that a stream opens with. */
#pragma once

#include "capture/stream/queue.h"
#include "capture/supervision.h"

void weir_opening_build_run(struct weir_buffer *record, const struct weir_capture_config *config,
			    enum weir_calls_from calls, const struct weir_target *target);
void weir_opening_queue_syscall_event(struct weir_queue *queue,
				      const struct weir_capture_config *config);
