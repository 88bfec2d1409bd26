#include "model/function_calls.h"

#include "base/clock.h"
#include "record/piece.h"

/* These bound the memory and the time that a damaged recording can take. */
enum {
	MOST_CALLS = 1 << 16,
	MOST_CANDIDATES = 1024,
};

static struct weir_function_call **items_of(const struct weir_function_calls *calls)
{
	return WEIR_BUFFER_ITEMS(&calls->list, struct weir_function_call *);
}

static size_t count_of(const struct weir_function_calls *calls)
{
	return WEIR_BUFFER_COUNT(&calls->list, void *);
}

void weir_function_calls_release(struct weir_function_calls *calls)
{
	for (size_t index = 0; index < count_of(calls); index++)
		free(items_of(calls)[index]);
	weir_buffer_release(&calls->list);
}

struct weir_function_call *weir_function_calls_add(struct weir_function_calls *calls,
						   const struct weir_hit *start)
{
	const size_t offset = offsetof(struct weir_function_call, start);

	if (count_of(calls) == MOST_CALLS || !weir_buffer_reserve(&calls->list, sizeof(void *)))
		return NULL;
	struct weir_function_call *call = malloc(offset + start->header.size);

	if (!call)
		return NULL;
	call->hidden = false;
	memcpy((char *)call + offset, start, start->header.size);
	weir_buffer_append(&calls->list, &call, sizeof(void *));
	return call;
}

static size_t count_started_by(const struct weir_function_calls *calls, uint64_t time)
{
	return WEIR_COUNT_LEADING(index, count_of(calls),
				  items_of(calls)[index]->start.header.time <= time);
}

static bool arguments_differ(const struct weir_hit *start, const struct weir_hit *end)
{
	const struct weir_piece *first = weir_record_find(&start->header, WEIR_PIECE_FIELDS, 0);
	const struct weir_piece *last = weir_record_find(&end->header, WEIR_PIECE_FIELDS, 0);

	return first && last && first->size == last->size &&
	       memcmp(weir_piece_data(first), weir_piece_data(last), first->size) != 0;
}

/*
 * The kernel measures a call's duration between its two records, so the start is the latest that is
 * at least that old. Goroutines that started at almost the same time differ in their arguments.
 */
struct weir_function_call *weir_function_calls_take(struct weir_function_calls *calls,
						    const struct weir_hit *end, size_t *older)
{
	size_t index = count_started_by(calls, weir_time_between(end->other, end->header.time));
	struct weir_function_call **items = items_of(calls);

	for (size_t tried = 0; index-- && tried < MOST_CANDIDATES; tried++) {
		struct weir_function_call *call = items[index];

		if (call->start.event != end->event ||
		    (end->flags & WEIR_HIT_GOROUTINE && arguments_differ(&call->start, end)))
			continue;
		weir_buffer_remove(&calls->list, items + index, sizeof(void *));
		*older = index;
		return call;
	}
	return NULL;
}

struct weir_function_call *weir_function_calls_pop(struct weir_function_calls *calls, size_t older)
{
	if (count_of(calls) <= older)
		return NULL;
	calls->list.size -= sizeof(void *);
	return items_of(calls)[count_of(calls)];
}
