/* A compiled glob, and the matcher that both BPF programs and user space run, one step at a time.
 */
#pragma once

#include "record/record.h"

/* Any other byte of a pattern stands for itself. */
enum weir_glob_code {
	WEIR_GLOB_END,
	WEIR_GLOB_STAR,
	WEIR_GLOB_ANY,
	WEIR_GLOB_SET, /* a bit for each byte follows */
	WEIR_GLOB_SET_SIZE = 32,
};

enum {
	WEIR_UTF8_CONTINUATION = 0x80,
	WEIR_UTF8_LEAD = 0xc0,
};

/* Positions in the text and in the pattern. All zeros is the start. */
struct weir_glob_state {
	__u32 text;
	__u32 pattern;
	/* Where the last star has stopped so far, and what follows it; or 0. */
	__u32 star_text;
	__u32 star_pattern;
	__u16 in_character; /* a wildcard has taken the first byte of a character of UTF-8 */
	__u16 star_at_lead; /* the byte at star_text is such a first byte */
};

enum weir_glob_result {
	WEIR_GLOB_DIFFERS,
	WEIR_GLOB_MATCHES,
	WEIR_GLOB_GOES_ON,
};

/*
 * `byte` and `code` are those at the two positions, and 0 at the ends. `is_in_set` counts only for
 * a set. After a mismatch only the last star needs to take more, so no state is kept of the others.
 */
static inline __attribute__((always_inline)) enum weir_glob_result
weir_glob_step(struct weir_glob_state *state, __u8 byte, __u8 code, int is_in_set)
{
	if (state->in_character && (byte & WEIR_UTF8_LEAD) == WEIR_UTF8_CONTINUATION) {
		if (state->text++ == state->star_text)
			state->star_text++;
		return WEIR_GLOB_GOES_ON;
	}
	state->in_character = 0;
	if (state->text == state->star_text)
		state->star_at_lead = byte >= WEIR_UTF8_LEAD;
	if (code == WEIR_GLOB_STAR) {
		state->star_pattern = ++state->pattern;
		state->star_text = state->text;
	} else if (code == WEIR_GLOB_END &&
		   (!byte || (state->pattern && state->pattern == state->star_pattern))) {
		return WEIR_GLOB_MATCHES;
	} else if (byte &&
		   (code == WEIR_GLOB_SET ? is_in_set : code == WEIR_GLOB_ANY || code == byte)) {
		state->in_character = code != byte && byte >= WEIR_UTF8_LEAD;
		state->text++;
		state->pattern += code == WEIR_GLOB_SET ? 1 + WEIR_GLOB_SET_SIZE : 1;
	} else if (byte && state->star_pattern) {
		state->pattern = state->star_pattern;
		state->text = ++state->star_text;
		state->in_character = state->star_at_lead;
	} else {
		return WEIR_GLOB_DIFFERS;
	}
	return WEIR_GLOB_GOES_ON;
}
