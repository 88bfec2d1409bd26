#include "cli/narrowing.h"

#include "base/units.h"
#include "filter/filter.h"

static struct weir_error *add_rule(void *target, const struct option_row *row, const char *value)
{
	struct weir_selection *selection = target;

	if (!selection->matcher)
		WEIR_TRY(weir_matcher_create(&selection->matcher));
	return (row->data ? weir_matcher_require : weir_matcher_add)(selection->matcher, value);
}

static struct weir_error *set_since(void *target, const struct option_row *row, const char *value)
{
	return weir_parse_time(value, &((struct weir_selection *)target)->since);
}

static struct weir_error *set_until(void *target, const struct option_row *row, const char *value)
{
	struct weir_selection *selection = target;

	selection->has_until = true;
	return weir_parse_time(value, &selection->until);
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 0, "event", "EVENT", "only this event, which may have a condition; may be repeated", add_rule },
	{ 0, "if", "CONDITION", "only events for which this holds", add_rule, "required" },
	{ 'p', "pid", "PID", "only this process or thread; may be a list", ADDS_PIDS(weir_selection, ids) },
	{ 'f', "follow-forks", NULL, "with -p, also the processes that it starts", SETS_FLAG(weir_selection, descendants) },
	{ 0, "since", "TIME", "only from this long after the start", set_since },
	{ 0, "until", "TIME", "only up to this long after the start", set_until },
	{ 0 },
};
/* clang-format on */

const struct option_group narrowing_options = { "Narrowing", rows };
