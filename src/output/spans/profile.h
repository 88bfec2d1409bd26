/* Adding up spans by stack, for flame graphs and pprof. All zeros is an empty profile. */
#pragma once

#include "base/interner.h"
#include "output/spans/spans.h"

struct weir_profile_totals {
	uint64_t count;
	uint64_t weight;
};

enum {
	WEIR_PROFILE_SHORTCUTS = 64
};

/* The row that a syscall without a stack has had. */
struct weir_profile_shortcut {
	const char *name;
	uint32_t lane;
	uint32_t id;
	char comm[WEIR_COMM_SIZE];
};

struct weir_profile {
	struct weir_interner stacks; /* each a list of words, whose meaning is up to the user */
	struct weir_buffer totals;
	struct weir_buffer words; /* of the stack that is being built */
	struct weir_profile_shortcut shortcuts[WEIR_PROFILE_SHORTCUTS];
};

struct weir_profile_row {
	const uint32_t *words;
	size_t word_count;
	struct weir_profile_totals totals;
};

/* Leaves the profile empty, and ready for use. */
void weir_profile_release(struct weir_profile *profile);

static inline void weir_profile_push(struct weir_profile *profile, uint32_t word)
{
	weir_buffer_append(&profile->words, &word, sizeof(word));
}

/* What stands below the innermost frame, if anything, as in "syscall:read". */
bool weir_span_append_leaf(const struct weir_span *span, struct weir_buffer *label);
/* Counts the span under the words that have been pushed, and starts a new stack. */
struct weir_error *weir_profile_count(struct weir_profile *profile, const struct weir_span *span);
/* Counts the span if its row is known without its words. Returns whether it has. */
bool weir_profile_count_again(struct weir_profile *profile, const struct weir_span *span);
/* It is time to write out the rows and release them. Readers add up a stack that comes twice. */
bool weir_profile_is_full(const struct weir_profile *profile);
/* `id` is from 1 to stacks.count. */
struct weir_profile_row weir_profile_row(const struct weir_profile *profile, uint32_t id);

/* The ids of the names in a flame graph, where all frames of one function are one. */
struct weir_labels {
	struct weir_interner texts;
	struct weir_map by_frame;
	struct weir_buffer scratch;
};

void weir_labels_release(struct weir_labels *labels);
/* Returns 0 when memory has run out. */
uint32_t weir_labels_of_frame(struct weir_labels *labels, const struct weir_frames *frames,
			      uint32_t frame);
/* Counts the span under its event, then labels: its thread, and its stack from the outside in. */
struct weir_error *weir_labels_count(struct weir_labels *labels, struct weir_profile *profile,
				     const struct weir_frames *frames,
				     const struct weir_span *span);
