/* Finds the chunks in a file, also beyond damage. It never seeks, so the file may be a pipe. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "store/format.h"

/* Set `fd` and `name`, neither of which is owned, and zero the rest. */
struct weir_scanner {
	int fd;
	const char *name;
	struct weir_buffer window;
	size_t used;	 /* of the window */
	uint64_t offset; /* in the file, of the first byte that is not used */
	uint64_t start;	 /* as the first intact header has it */
	bool has_start;
};

enum weir_scan_result {
	WEIR_SCAN_CHUNK,
	WEIR_SCAN_GARBAGE, /* bytes that are no chunk, up to the next one */
	WEIR_SCAN_ABSURD,  /* an intact header with an impossible length */
	WEIR_SCAN_OVER,	   /* the file ends here, or within a chunk */
};

struct weir_scan {
	enum weir_scan_result result;
	uint64_t offset;
	struct weir_chunk_header header;
	const void *stored; /* valid until the next scan */
};

/* Reads the file's header. Fails, saying what the file is instead, unless it can be read. */
struct weir_error *weir_scanner_begin(struct weir_scanner *scanner);
struct weir_error *weir_scanner_next(struct weir_scanner *scanner, struct weir_scan *scan);
