/* The files of code that a stream has mapped, for formats that refer to them by build id. */
#pragma once

#include "base/error.h"
#include "base/interner.h"
#include "model/frames.h"

enum {
	WEIR_LARGEST_BUILD_ID = 32
};

struct weir_build_id {
	uint8_t size; /* 0: not known */
	uint8_t bytes[WEIR_LARGEST_BUILD_ID];
};

/* All zeros is an empty table. Ids are those of `paths`, in the order of the first mention. */
struct weir_libraries {
	struct weir_interner paths;
	struct weir_map build_ids;
	uint32_t program; /* the first that is not named like a shared library, or 0 */
};

void weir_libraries_release(struct weir_libraries *libraries);
/* Takes any record, and keeps those of type MAPPING. */
struct weir_error *weir_libraries_note(struct weir_libraries *libraries,
				       const struct weir_record *record);
/* The file that the frame is in: its path, or else a name in brackets. */
const char *weir_library_path(const struct weir_known_frame *frame);
/* Where the frame is in that file. */
uint64_t weir_library_address(const struct weir_known_frame *frame);
const struct weir_build_id *weir_libraries_build_id(const struct weir_libraries *libraries,
						    uint32_t id);
