/* The layout of a recording. docs/recording-format.md describes it, and none of it may change. */
#pragma once

#include <assert.h>
#include <elf.h>

#include "base/macros.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
	      "headers are stored as they are in memory");

#define WEIR_RECORDING_MAGIC "\x89WEIR\r\n\x1a"
#define WEIR_CHUNK_MARKER "\xf7WCK"

enum {
	WEIR_RECORDING_VERSION = 2,
	/* Syscall numbers and the layouts of their structs are those of this architecture. */
	WEIR_RECORDING_MACHINE = EM_X86_64,
	/* The most that a record takes in memory, and that a chunk takes either way. */
	WEIR_RECORD_LIMIT = 32 << 20,
	WEIR_CHUNK_LIMIT = 48 << 20,
};

struct weir_file_header {
	char magic[8];
	uint32_t version;
	uint32_t machine; /* as in an ELF header; from version 2 on */
};

enum weir_chunk_kind {
	WEIR_CHUNK_RECORDS = 1,
	WEIR_CHUNK_END = 2, /* a recording without it is unfinished */
};

/* Followed by `stored_size` bytes. */
struct weir_chunk_header {
	char marker[4];
	uint32_t kind;
	uint32_t stored_size;
	uint32_t content_size;
	uint64_t records_before; /* in all earlier chunks, so that a reader can count a gap */
	uint64_t start; /* the time of RUN, which tells this recording's chunks from others */
	uint32_t stored_checksum;
	uint32_t header_checksum; /* of the fields above */
};

/* Values of one kind stand together in a chunk's content, which suits the compressor. */
enum weir_section {
	WEIR_SECTION_TIMES,
	WEIR_SECTION_FIELDS,
	WEIR_SECTION_BYTES,
	WEIR_SECTION_COUNT,
};

/* The sections follow in order. The last runs to the end of the content. */
struct weir_content_header {
	uint32_t times_size;
	uint32_t fields_size;
};

/* The first byte of a record. */
enum weir_record_tag {
	WEIR_FORM_MASK = 3,
	WEIR_FORM_GENERAL = 0,
	WEIR_FORM_ENTER = 1,
	WEIR_FORM_EXIT = 2,
	WEIR_TAG_TID = 1 << 2,
	WEIR_TAG_PID = 1 << 3,
	WEIR_TAG_CPU = 1 << 4,
	WEIR_TAG_PIECES = 1 << 5,
	WEIR_TAG_CALL = 1 << 6,	  /* the whole call id follows */
	WEIR_TAG_VALUES = 1 << 7, /* the arguments or the result are not those of the like call */
};

/* Two bits for each argument. */
enum weir_argument_mode {
	WEIR_ARGUMENT_OF_THREAD = 1
				  << 0, /* starts from the thread's last call, not the like call */
	WEIR_ARGUMENT_CHANGED = 1 << 1, /* a difference follows */
	WEIR_ARGUMENT_MODE_BITS = 2,
	WEIR_ARGUMENT_MODES_SIZE = 2,
};

/* The first byte of a piece. Key modes below 6 name an argument of the thread's last call. */
enum weir_piece_tag {
	WEIR_KEY_MASK = 7,
	WEIR_KEY_ADDRESS = 6, /* a difference from the last key of this mode follows */
	WEIR_KEY_LITERAL = 7,
	WEIR_PIECE_TAG_FLAGS = 1 << 3,
	WEIR_PIECE_TAG_MORE = 1 << 4, /* another piece follows */
};
