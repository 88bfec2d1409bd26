#include "cli/narrowing.h"

#include "base/units.h"
#include "cli/capturing.h"
#include "filter/matcher.h"
#include "filter/narrow.h"
#include "filter/recount.h"

void narrowing_release(struct narrowing *narrowing)
{
	weir_matcher_destroy(narrowing->matcher);
	weir_buffer_release(&narrowing->processes);
}

static struct weir_error *add_rule(void *target, const struct option_row *row, const char *value)
{
	struct narrowing *narrowing = target;

	if (!narrowing->matcher)
		WEIR_TRY(weir_matcher_create(&narrowing->matcher));
	return (row->data ? weir_matcher_require : weir_matcher_add)(narrowing->matcher, value);
}

static struct weir_error *add_processes(void *target, const struct option_row *row,
					const char *value)
{
	return capturing_parse_pids(value, &((struct narrowing *)target)->processes);
}

static struct weir_error *set_descendants(void *target, const struct option_row *row,
					  const char *value)
{
	((struct narrowing *)target)->descendants = true;
	return NULL;
}

static struct weir_error *set_since(void *target, const struct option_row *row, const char *value)
{
	return weir_parse_time(value, &((struct narrowing *)target)->since);
}

static struct weir_error *set_until(void *target, const struct option_row *row, const char *value)
{
	struct narrowing *narrowing = target;

	narrowing->has_until = true;
	return weir_parse_time(value, &narrowing->until);
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 0, "event", "EVENT", "only this event, which may have a condition; may be repeated", add_rule },
	{ 0, "if", "CONDITION", "only events for which this holds", add_rule, "required" },
	{ 'p', "pid", "PID", "only this process or thread; may be a list", add_processes },
	{ 'f', "follow-forks", NULL, "with -p, also the processes that it starts", set_descendants },
	{ 0, "since", "TIME", "only from this long after the start", set_since },
	{ 0, "until", "TIME", "only up to this long after the start", set_until },
	{ 0 },
};
/* clang-format on */

const struct option_group narrowing_options = { "Narrowing", rows };

struct weir_error *narrowing_check(const struct narrowing *narrowing)
{
	if (narrowing->has_until && narrowing->until < narrowing->since)
		return weir_error_create("--until is earlier than --since");
	return NULL;
}

struct weir_error *narrowing_apply(const struct narrowing *narrowing, struct weir_sink **sink)
{
	const struct weir_buffer *processes = &narrowing->processes;
	bool by_time = narrowing->since || narrowing->has_until;
	struct weir_recount *recount;

	if (!by_time && !processes->size && !narrowing->matcher)
		return NULL;
	WEIR_TRY(weir_recount_begin(sink, &recount));
	if (by_time)
		WEIR_TRY(weir_by_time_insert(narrowing->since,
					     narrowing->has_until ? narrowing->until : UINT64_MAX,
					     sink));
	if (narrowing->matcher)
		WEIR_TRY(weir_by_event_insert(narrowing->matcher, sink));
	if (processes->size)
		WEIR_TRY(weir_by_process_insert(WEIR_BUFFER_ITEMS(processes, uint32_t),
						WEIR_BUFFER_COUNT(processes, uint32_t),
						narrowing->descendants, sink));
	return weir_recount_end(recount, sink);
}
