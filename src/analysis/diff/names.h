/*
 * Gives the texts of two runs common ids, under which they are equal if they differ only in what
 * changes from run to run: temporary names, pids, ports that the kernel chose, descriptors and
 * addresses. A word that both runs have is never changed.
 */
#pragma once

#include "analysis/diff/digest.h"

enum weir_side {
	WEIR_SIDE_A,
	WEIR_SIDE_B,
	WEIR_SIDES,
};

/* Set `digests`, and zero the rest. */
struct weir_common_names {
	const struct weir_digest *digests[WEIR_SIDES];
	struct weir_interner texts;
	struct weir_interner words[WEIR_SIDES], temporary_words[WEIR_SIDES];
	struct weir_interner hashed_folders; /* the last names of those, such as "objects" */
	struct weir_buffer ids[WEIR_SIDES];  /* uint32_t, by the digest's text */
	struct weir_buffer scratch;
};

struct weir_error *weir_common_names_prepare(struct weir_common_names *names);
void weir_common_names_release(struct weir_common_names *names);
/* For a part of a text, such as one variable of an environment. */
uint32_t weir_common_name_of_bytes(struct weir_common_names *names, enum weir_side side,
				   const char *text, size_t size);

static inline uint32_t weir_common_name(const struct weir_common_names *names, enum weir_side side,
					uint32_t text)
{
	return WEIR_BUFFER_ITEMS(&names->ids[side], uint32_t)[text];
}
