/* weir watch: who writes this variable. */
#include "cli/capturing.h"
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/message.h"

struct watch {
	struct capturing capturing;
	struct display display;
	const char *condition;
};

static struct weir_error *set_condition(void *target, const struct option_row *row,
					const char *value)
{
	struct watch *watch = target;

	if (watch->condition)
		return weir_error_create("it is given twice; join the conditions with && or ||");
	watch->condition = value;
	return NULL;
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 0, "if", "CONDITION", "only writes for which this holds, such as 'value < 0 && old >= 0'", set_condition },
	{ 0 },
};
/* clang-format on */

static const struct option_group watch_options = {
	"Watching; EXPR is like total, conf.limits[2].max, create()->count or 0x404028/4", rows
};

/* Options may stand on both sides of the expression. */
static struct weir_error *parse(struct watch *watch, char ***words, const char **expression)
{
	void *targets[] = { watch, &watch->capturing, &watch->display };

	WEIR_TRY(options_parse(&watch_command, targets, words));
	*expression = **words;
	if (!*expression)
		return weir_error_create(
			"name what to watch, as in 'weir watch balance --if \"value < 0\" ./bank'");
	++*words;
	return options_parse(&watch_command, targets, words);
}

static struct weir_error *add_event(struct watch *watch, const char *expression)
{
	WEIR_AUTO_BUFFER struct weir_buffer event = { 0 };

	weir_buffer_printf(&event, "watch:%s", expression);
	if (watch->condition)
		weir_buffer_printf(&event, " if %s", watch->condition);
	if (event.failed)
		return weir_error_no_memory();
	return weir_pipeline_set(watch->capturing.pipeline, "event", event.data);
}

static struct weir_error *prepare(struct watch *watch, char ***words)
{
	struct capturing *capturing = &watch->capturing;
	struct display *display = &watch->display;
	const char *expression;

	WEIR_TRY(capturing_init(capturing));
	display_init(display, &capturing->pipeline->settings.detail, capturing->pipeline);
	weir_detail_select_none(display->detail);
	display->shown.always_pid = display->shown.pid_names = true;
	capturing->quiet_attach = true;
	WEIR_TRY(weir_pipeline_set(capturing->pipeline, "follow", "yes"));
	WEIR_TRY(parse(watch, words, &expression));
	WEIR_TRY(capturing_accept_target(capturing, *words));
	WEIR_TRY(add_event(watch, expression));
	if (!capturing->output)
		capturing->stream = &display->stream;
	return display_open(display, capturing->output, STDERR_FILENO, capturing->json);
}

static int run_watch(char **words)
{
	struct watch watch = { 0 };
	struct weir_error *error = prepare(&watch, &words);
	int status = error ? 0
			   : capturing_run(&watch.capturing, words, &watch.display.sink,
					   &watch.display.stream);

	capturing_release(&watch.capturing);
	display_release(&watch.display);
	return error ? fail(error) : capturing_end(status);
}

const struct command watch_command = {
	.name = "watch",
	.usage = "EXPR [OPTION]... {COMMAND [ARGUMENT]... | -p PID}",
	.summary = "show who writes a variable: old value, new value and stack",
	.groups = { &watch_options, &capturing_options, &display_options },
	.run = run_watch,
};
