/* The frames of a Python thread, as they follow the stacks in a snapshot. */
#pragma once

#include "record/record.h"

enum weir_python_text {
	WEIR_PYTHON_NAME,
	WEIR_PYTHON_FILE,
	WEIR_PYTHON_LINES, /* the start of co_linetable */
	WEIR_PYTHON_TEXTS,
};

enum {
	WEIR_PYTHON_AS_BEFORE = 0xffff, /* as a size: the text that an earlier frame had last */
	WEIR_PYTHON_LONGEST_TEXT = 16 * 1024,
	/* No text starts further into the output than this. */
	WEIR_PYTHON_LAST_OFFSET = 48 * 1024,
	WEIR_PYTHON_NEWEST_MINOR = 14,
};

/* The innermost comes first. Its texts follow it, each padded to 8 bytes. */
struct weir_python_frame {
	/* Unless 0, it is the last of those that one native call runs: an address in that frame. */
	__u64 native_frame;
	__s32 first_line;
	__s32 instruction;		/* an index; -1 for a frame that tracebacks leave out */
	__u16 sizes[WEIR_PYTHON_TEXTS]; /* 0 for one that could not be had */
	__u8 widths[WEIR_PYTHON_LINES]; /* the bytes of a character */
};
