/* Frames as JSON, for a writer that has no model. */
#pragma once

#include "model/frames.h"
#include "output/json/value.h"

/* Adds them to the list that is open. */
void weir_json_add_frames(const struct weir_json_out *out, const struct weir_frames *frames,
			  struct weir_stack stack);
