/* Reads the Python frames of a snapshot: their names, files and lines. */
#pragma once

#include "base/buffer.h"
#include "base/reader.h"
#include "record/python.h"
#include "record/stack.h"

/* All zeros has no frames. */
struct weir_python_reader {
	struct weir_reader rest;
	struct weir_reader texts[WEIR_PYTHON_TEXTS]; /* the last that were copied */
	uint8_t widths[WEIR_PYTHON_LINES];
};

/* The snapshot's sizes must have been checked. */
struct weir_python_reader weir_python_reader_of(const struct weir_snapshot *snapshot);
/*
 * An address in the native frame that runs the next Python frames. UINT64_MAX if the copy ends
 * before it tells that, and 0 if there are no more frames.
 */
uint64_t weir_python_next_native_frame(struct weir_python_reader reader);
/* Returns false after the last. */
bool weir_python_next(struct weir_python_reader *reader, struct weir_python_frame *frame);

/* These two are for the frame that was read last. The first appends UTF-8, and a NUL. */
void weir_python_append_text(const struct weir_python_reader *reader,
			     const struct weir_python_frame *frame, enum weir_python_text which,
			     struct weir_buffer *out);
/* 0 if it is not known. */
uint32_t weir_python_line(const struct weir_python_reader *reader,
			  const struct weir_python_frame *frame);
