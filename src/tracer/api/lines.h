/*
 * What the library calls a record is one line of JSON Lines, with its fields and its text. This
 * turns the stream's own records into those, with a model and the command's two writers.
 */
#pragma once

#include <locale.h>

#include "output/json/json.h"
#include "output/text/format.h"

enum {
	WEIR_LINE_TYPE_SIZE = 32
};

struct weir_slice {
	const char *start;
	size_t size;
};

/* All zeros has no lines. */
struct weir_lines {
	/* The current one. Without one, the type is empty. */
	char type[WEIR_LINE_TYPE_SIZE];
	const struct weir_json_value *value;

	struct weir_model *model;
	struct weir_detail json_detail, text_detail;
	struct weir_display display;
	struct weir_stream json;
	struct weir_json_listener listener;
	struct weir_text_formatter *formatter;
	struct weir_buffer pending; /* the lines of the last record */
	size_t taken;
	struct weir_buffer texts;
	locale_t locale;
};

/* Changes `detail`, so that all is captured that the JSON needs. */
struct weir_error *weir_lines_init(struct weir_lines *lines, struct weir_detail *detail,
				   unsigned int recorded_fds);
void weir_lines_release(struct weir_lines *lines);

/*
 * Replaces the lines with those of a record, or with NULL of a stream's end. There may be none. The
 * record must stay in place for as long as its line is the current one.
 */
struct weir_error *weir_lines_put(struct weir_lines *lines, const struct weir_record *record);
void weir_lines_clear(struct weir_lines *lines);
bool weir_lines_next(struct weir_lines *lines);

/* The rest is about the current line. */
struct weir_slice weir_lines_json(const struct weir_lines *lines);
struct weir_error *weir_lines_text(struct weir_lines *lines, struct weir_slice *text);
/* `path` is keys and indexes, joined by dots. NULL if there is no such field. */
const struct weir_json_value *weir_lines_find(const struct weir_lines *lines, const char *path);
/* A string's original bytes, or another value's JSON. */
struct weir_slice weir_lines_bytes(const struct weir_lines *lines,
				   const struct weir_json_value *value);
