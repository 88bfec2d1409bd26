#include "analysis/waits/chain.h"

enum {
	LONGEST_CHAIN = 8,
	/* Only a cause that has at least this part of a call's time, in percent, gets a chain. */
	SMALLEST_SHARE = 1,
};

/* The periods of one thread that lie within some others, cut to fit, and what they add up to. */
struct survey {
	struct weir_buffer periods;
	struct weir_buffer totals; /* struct weir_cause_row, the longest first */
	uint64_t rest;		   /* in no period, and so running */
};

static void release_survey(struct survey *survey)
{
	weir_buffer_release(&survey->periods);
	weir_buffer_release(&survey->totals);
}

static int compare_periods(const void *left, const void *right)
{
	const struct weir_period *first = left, *second = right;

	return WEIR_COMPARE(first->cause, second->cause)
		       ?: WEIR_COMPARE(first->start, second->start);
}

static void add_periods(struct survey *survey, const struct weir_life *life, uint64_t start,
			uint64_t end)
{
	const struct weir_period *periods = WEIR_BUFFER_ITEMS(&life->periods, struct weir_period);
	size_t count = WEIR_BUFFER_COUNT(&life->periods, struct weir_period);

	start = WEIR_MAX(start, life->start);
	end = WEIR_MIN(end, life->end);
	for (size_t at = weir_life_find(life, start); at < count && periods[at].start < end; at++) {
		const struct weir_period part = { WEIR_MAX(periods[at].start, start),
						  WEIR_MIN(periods[at].end, end),
						  periods[at].cause };

		if (part.start >= part.end)
			continue;
		weir_buffer_append(&survey->periods, &part, sizeof(part));
		survey->rest += part.start - start;
		start = part.end;
	}
	survey->rest += weir_time_between(start, end);
}

/* Surveys a life during those periods of `within` that have this cause. */
static struct weir_error *take_survey(struct survey *survey, const struct weir_life *life,
				      const struct weir_buffer *within, uint32_t cause)
{
	struct weir_cause_row *total = NULL;

	weir_for_each_item(const struct weir_period, outer, within) {
		if (outer->cause == cause)
			add_periods(survey, life, outer->start, outer->end);
	}
	weir_buffer_sort(&survey->periods, sizeof(struct weir_period), compare_periods);
	weir_for_each_item(const struct weir_period, period, &survey->periods) {
		if (!total || total->cause != period->cause)
			total = weir_buffer_item(&survey->totals,
						 survey->totals.size / sizeof(*total),
						 sizeof(*total));
		if (!total)
			return weir_error_no_memory();
		total->cause = period->cause;
		total->duration += period->end - period->start;
		total->count++;
	}
	weir_buffer_sort(&survey->totals, sizeof(*total), weir_cause_rows_compare);
	return survey->periods.failed ? weir_error_no_memory() : NULL;
}

/*
 * Adds up the causes that differ only in the other thread, since a wait behind many is still one
 * wait. If such a sum beats `link`, that becomes the sum, under the largest of its causes.
 */
static struct weir_error *find_main_activity(const struct weir_causes *causes,
					     const struct survey *survey,
					     struct weir_cause_row *link)
{
	WEIR_CLEANUP(weir_interner_release) struct weir_interner activities = { 0 };
	WEIR_AUTO_BUFFER struct weir_buffer sums = { 0 };

	weir_for_each_item(const struct weir_cause_row, row, &survey->totals) {
		const struct weir_cause *cause = weir_causes_get(causes, row->cause);
		const uint32_t key[] = { cause->state, cause->syscall, cause->object };
		uint32_t id = weir_interner_add(&activities, key, sizeof(key));
		struct weir_cause_row *sum = id ? weir_buffer_item(&sums, id, sizeof(*sum)) : NULL;

		if (!sum)
			return weir_error_no_memory();
		sum->cause = sum->cause ?: row->cause;
		sum->duration += row->duration;
		if (sum->duration > link->duration)
			*link = *sum;
	}
	return NULL;
}

/*
 * Appends what the waker of `cause` was mostly doing during its periods in `within`, and goes on
 * with that thread's own waker.
 */
static struct weir_error *add_chain(struct weir_explanations *all, const struct weir_buffer *within,
				    uint32_t cause, unsigned int depth)
{
	static const struct weir_cause running = { WEIR_STATE_RUNNING };
	struct weir_causes *causes = &all->history->causes;
	uint32_t number = weir_causes_get(causes, cause)->waker_life;
	WEIR_CLEANUP(release_survey) struct survey survey = { 0 };

	if (!number || depth == LONGEST_CHAIN)
		return NULL;
	const struct weir_life *waker = weir_life_at(all->history, number);

	WEIR_TRY(take_survey(&survey, waker, within, cause));
	struct weir_cause_row link = { weir_causes_add(causes, &running), survey.rest };

	WEIR_TRY(find_main_activity(causes, &survey, &link));
	if (!link.cause)
		return weir_error_no_memory();
	if (!link.duration)
		return NULL;
	link.tid = waker->tid;
	link.comm = waker->comm;
	weir_buffer_append(&all->links, &link, sizeof(link));
	return add_chain(all, &survey.periods, link.cause, depth + 1);
}

struct weir_error *weir_explanations_add(struct weir_explanations *all, uint32_t life,
					 uint64_t start, uint64_t end,
					 uint64_t times[WEIR_STATE_COUNT])
{
	struct weir_period whole = { start, end };
	const struct weir_buffer within = { (char *)&whole, sizeof(whole) };
	WEIR_CLEANUP(release_survey) struct survey survey = { 0 };

	WEIR_TRY(take_survey(&survey, weir_life_at(all->history, life), &within, whole.cause));
	times[WEIR_STATE_RUNNING] = end - start;
	weir_for_each_item(struct weir_cause_row, row, &survey.totals) {
		uint32_t state = weir_causes_get(&all->history->causes, row->cause)->state;

		if (state == WEIR_STATE_RUNNING)
			continue;
		times[state] += row->duration;
		times[WEIR_STATE_RUNNING] -= row->duration;
		row->first_link = WEIR_BUFFER_COUNT(&all->links, struct weir_cause_row);
		if (row->duration >= (end - start) / 100 * SMALLEST_SHARE)
			WEIR_TRY(add_chain(all, &survey.periods, row->cause, 0));
		row->link_count =
			WEIR_BUFFER_COUNT(&all->links, struct weir_cause_row) - row->first_link;
		weir_buffer_append(&all->causes, row, sizeof(*row));
	}
	return all->causes.failed || all->links.failed ? weir_error_no_memory() : NULL;
}

void weir_explanations_release(struct weir_explanations *all)
{
	weir_buffer_release(&all->causes);
	weir_buffer_release(&all->links);
}
