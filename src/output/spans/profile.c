#include "output/spans/profile.h"

enum {
	PROFILE_MEMORY = 8 << 20
};

void weir_profile_release(struct weir_profile *profile)
{
	weir_interner_release(&profile->stacks);
	weir_buffer_release(&profile->totals);
	weir_buffer_release(&profile->words);
	memset(profile->shortcuts, 0, sizeof(profile->shortcuts));
}

bool weir_span_append_leaf(const struct weir_span *span, struct weir_buffer *label)
{
	if (span->kind == WEIR_SPAN_STATE) {
		const struct weir_stretch *stretch = span->stretch;

		if (stretch->call)
			weir_buffer_printf(label, "syscall:%s", stretch->call->name ?: "[unknown]");
		else
			weir_buffer_append_text(label, stretch->is_stopped ? "[stopped]"
									   : "[outside any call]");
		return true;
	}
	if (span->kind == WEIR_SPAN_SYSCALL)
		weir_buffer_append_text(label, "syscall:");
	else if (span->stack.depth)
		return false;
	weir_buffer_append_text(label, span->name);
	return true;
}

/* The period of a sample, or else the duration. */
static uint64_t weight_of(const struct weir_span *span)
{
	if (span->kind == WEIR_SPAN_SAMPLE)
		return ((const struct weir_hit *)span->first)->value;
	return span->end - span->start;
}

static void add_to_row(struct weir_profile *profile, uint32_t id, const struct weir_span *span)
{
	struct weir_profile_totals *totals =
		&WEIR_BUFFER_ITEMS(&profile->totals, struct weir_profile_totals)[id - 1];

	totals->count++;
	totals->weight += weight_of(span);
}

/* NULL for a span that can have none. */
static struct weir_profile_shortcut *shortcut_of(struct weir_profile *profile,
						 const struct weir_span *span)
{
	if (span->kind != WEIR_SPAN_SYSCALL || span->stack.depth || !span->thread->entry->name)
		return NULL;
	return &profile->shortcuts[span->thread->entry->call % WEIR_PROFILE_SHORTCUTS];
}

bool weir_profile_count_again(struct weir_profile *profile, const struct weir_span *span)
{
	const struct weir_profile_shortcut *shortcut = shortcut_of(profile, span);

	if (!shortcut || shortcut->name != span->name || shortcut->lane != span->lane->serial ||
	    memcmp(shortcut->comm, span->lane->comm, WEIR_COMM_SIZE) != 0)
		return false;
	add_to_row(profile, shortcut->id, span);
	return true;
}

struct weir_error *weir_profile_count(struct weir_profile *profile, const struct weir_span *span)
{
	static const struct weir_profile_totals nothing;
	uint32_t id = weir_interner_add(&profile->stacks, profile->words.data, profile->words.size);

	profile->words.size = 0;
	if (profile->stacks.added)
		weir_buffer_append(&profile->totals, &nothing, sizeof(nothing));
	if (!id || profile->totals.failed || profile->words.failed)
		return weir_error_no_memory();
	struct weir_profile_shortcut *shortcut = shortcut_of(profile, span);

	if (shortcut) {
		*shortcut = (struct weir_profile_shortcut){ span->name, span->lane->serial, id };
		memcpy(shortcut->comm, span->lane->comm, WEIR_COMM_SIZE);
	}
	add_to_row(profile, id, span);
	return NULL;
}

bool weir_profile_is_full(const struct weir_profile *profile)
{
	return profile->stacks.footprint + profile->totals.size >= PROFILE_MEMORY;
}

struct weir_profile_row weir_profile_row(const struct weir_profile *profile, uint32_t id)
{
	size_t size;
	const uint32_t *words = weir_interner_key(&profile->stacks, id, &size);

	return (struct weir_profile_row){ words, size / sizeof(*words),
					  WEIR_BUFFER_ITEMS(&profile->totals,
							    struct weir_profile_totals)[id - 1] };
}

void weir_labels_release(struct weir_labels *labels)
{
	weir_interner_release(&labels->texts);
	weir_map_release(&labels->by_frame, NULL);
	weir_buffer_release(&labels->scratch);
}

static uint32_t take_scratch(struct weir_labels *labels)
{
	uint32_t id = weir_interner_add(&labels->texts, labels->scratch.data, labels->scratch.size);

	labels->scratch.size = 0;
	return id;
}

uint32_t weir_labels_of_frame(struct weir_labels *labels, const struct weir_frames *frames,
			      uint32_t frame)
{
	uint32_t id = (uintptr_t)weir_map_get(&labels->by_frame, frame);

	if (id)
		return id;
	const struct weir_known_frame *known = weir_frames_get(frames, frame);
	weir_frame_append_label(known, &labels->scratch);
	id = take_scratch(labels);
	/* This is only a cache, so it may fail. */
	if (id && known->id)
		weir_map_put(&labels->by_frame, frame, (void *)(uintptr_t)id);
	return id;
}

struct weir_error *weir_labels_count(struct weir_labels *labels, struct weir_profile *profile,
				     const struct weir_frames *frames, const struct weir_span *span)
{
	const char *comm = span->lane->comm[0] ? span->lane->comm : "[unknown]";

	if (weir_profile_count_again(profile, span))
		return NULL;
	weir_profile_push(profile, span->event);
	weir_profile_push(profile, weir_interner_add_text(&labels->texts, comm));
	for (size_t depth = span->stack.depth; depth--;)
		weir_profile_push(profile,
				  weir_labels_of_frame(labels, frames, span->stack.ids[depth]));
	if (weir_span_append_leaf(span, &labels->scratch))
		weir_profile_push(profile, take_scratch(labels));
	if (labels->texts.failed || labels->scratch.failed)
		return weir_error_no_memory();
	return weir_profile_count(profile, span);
}
