/* The trace as strace prints it. */
#pragma once

#include "base/stream.h"
#include "model/model.h"
#include "output/display.h"

/* The display and the stream must outlive the model. With -ff there is no stream. */
struct weir_error *weir_text_add(struct weir_model *model, const struct weir_display *display,
				 struct weir_stream *stream);
