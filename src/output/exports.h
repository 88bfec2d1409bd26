/* The consumers for other programs' formats, and for the page; see docs/exports.md. */
#pragma once

#include "base/stream.h"
#include "model/model.h"
#include "output/display.h"

/* A profile needs no display, so that may be NULL. It and the stream outlive the model. */
typedef struct weir_error *weir_export_add(struct weir_model *model,
					   const struct weir_display *display,
					   struct weir_stream *stream);

weir_export_add weir_html_add;
weir_export_add weir_perfetto_add;
weir_export_add weir_pprof_add;
weir_export_add weir_folded_add;
weir_export_add weir_perf_add;
