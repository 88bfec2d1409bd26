/* weir top: what a program is doing now. */
#include "analysis/activity.h"
#include "capture/config.h"
#include "cli/capturing.h"
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/interval.h"
#include "cli/message.h"
#include "cli/screen.h"
#include "output/json/json.h"
#include "output/table/writer.h"

enum {
	HEADING_LINES = 2,
	MOST_PRINTED_ROWS = 20,
	SLIVERS_IN_INTERVAL = 4,
};

static const char view_keys[WEIR_VIEWS] = { 's', 'f', 'p', 't' };

struct top {
	struct capturing capturing;
	struct display display;
	struct weir_table_writer writer;
	struct weir_activity *activity;
	enum weir_activity_view view;
	enum weir_activity_order order;
	struct screen *screen;	  /* NULL off a terminal */
	struct weir_stream lines; /* for the screen */
	size_t most_rows;
	bool is_soiled; /* a message has gone to the terminal */
};

/* The last consumer. */
struct ending {
	struct weir_consumer consumer;
	struct top *top;
};

static struct weir_error *choose(const char *value, const char *const *names, unsigned int count,
				 unsigned int *chosen)
{
	WEIR_AUTO_BUFFER struct weir_buffer all = { 0 };

	for (*chosen = 0; *chosen < count; ++*chosen) {
		if (!strcmp(value, names[*chosen]))
			return NULL;
		weir_buffer_printf(&all, "%s%s", *chosen ? ", " : "", names[*chosen]);
	}
	return weir_error_create("'%s' is none of %s", value, all.data ?: "");
}

static struct weir_error *set_option(void *target, const struct option_row *row, const char *value)
{
	struct top *top = target;

	if (row->letter == 'I')
		return interval_parse(value, &top->capturing.interval);
	if (!strcmp(row->name, "by"))
		return choose(value, weir_activity_view_names, WEIR_VIEWS, &top->view);
	return choose(value, weir_activity_order_names, WEIR_ORDERS, &top->order);
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 0, "by", "syscall|file|peer|thread", "what the rows are (syscall)", set_option },
	{ 0, "sort", "calls|errors|bytes|time|p99", "what comes first (calls)", set_option },
	{ 'I', "interval", "TIME", "between two tables; a bare number is milliseconds (1s)", set_option },
	{ 0, "overflow", "WHAT", NULL, options_refuse, "weir top never holds a thread" },
	{ 0, "max-park", "TIME", NULL, options_refuse, "weir top never holds a thread" },
	{ 0 },
};
/* clang-format on */

static const struct option_group top_options = { "View", rows };

static struct weir_error *write_table(struct weir_table_writer *writer,
				      const struct weir_table *table)
{
	struct top *top = WEIR_CONTAINER_OF(writer, struct top, writer);
	struct weir_table shown = *table;

	if (top->capturing.json)
		return weir_table_write_json(table, &top->display.stream);
	shown.most_rows = top->most_rows;
	return weir_table_write_text(&shown, top->screen ? &top->lines : &top->display.stream);
}

static void put_heading(const struct top *top, struct weir_buffer *out)
{
	const struct weir_interval interval = weir_activity_interval(top->activity);

	weir_buffer_printf(out, "%.1f s: %llu calls/s, %llu errors/s, %llu thread%s",
			   (double)weir_model_since_start(top->display.model, interval.end) /
				   WEIR_SECOND,
			   (unsigned long long)weir_interval_rate(&interval, interval.calls),
			   (unsigned long long)weir_interval_rate(&interval, interval.errors),
			   (unsigned long long)interval.threads, interval.threads == 1 ? "" : "s");
	if (interval.lost)
		weir_buffer_printf(out, "; DROPPED %llu events so far",
				   (unsigned long long)interval.lost);
	weir_buffer_append_char(out, '\n');
}

static void put_keys(const struct top *top, struct weir_buffer *out)
{
	for (unsigned int view = 0; view < WEIR_VIEWS; view++)
		weir_buffer_printf(out, view == top->view ? "[%c %s] " : "%c %s  ", view_keys[view],
				   weir_activity_view_names[view]);
	weir_buffer_printf(out, " o order: %s   q quit\n", weir_activity_order_names[top->order]);
}

static int put_lines(struct top *top, int line, int end, int marked)
{
	struct weir_buffer *text = &top->lines.buffer;

	line = screen_put(top->screen, line, end, text->data, text->size, marked);
	text->size = 0;
	return line;
}

/* The blocked calls get the lowest third, and what the table above them leaves. */
static struct weir_error *draw(struct top *top)
{
	int height = screen_begin(top->screen);

	top->most_rows = height;
	put_heading(top, &top->lines.buffer);
	put_keys(top, &top->lines.buffer);
	put_lines(top, 0, height, 0);
	WEIR_TRY(weir_activity_write(top->activity, top->view, top->order, &top->writer));
	int line = put_lines(top, HEADING_LINES, height - height / 3, 1);

	WEIR_TRY(weir_activity_write_blocked(top->activity, &top->writer));
	put_lines(top, line + 1, height, 1);
	screen_show(top->screen, top->is_soiled);
	top->is_soiled = false;
	return NULL;
}

static void put_json_heading(const struct top *top, struct weir_buffer *out)
{
	const struct weir_interval interval = weir_activity_interval(top->activity);
	const struct weir_json_out json = { out };

	weir_json_begin_line(&json, "interval");
	weir_json_add_count(&json, "time",
			    weir_model_since_start(top->display.model, interval.start));
	weir_json_add_count(&json, "duration", interval.end - interval.start);
	weir_json_add_count(&json, "calls", interval.calls);
	weir_json_add_count(&json, "errors", interval.errors);
	weir_json_add_count(&json, "threads", interval.threads);
	weir_json_add_count(&json, "lost", interval.lost);
	weir_json_end_line(&json);
}

static struct weir_error *print(struct top *top)
{
	struct weir_stream *stream = &top->display.stream;

	top->most_rows = MOST_PRINTED_ROWS;
	(top->capturing.json ? put_json_heading : put_heading)(top, &stream->buffer);
	WEIR_TRY(weir_activity_write(top->activity, top->view, top->order, &top->writer));
	WEIR_TRY(weir_activity_write_blocked(top->activity, &top->writer));
	weir_buffer_append_text(&stream->buffer, top->capturing.json ? "" : "\n");
	return weir_stream_flush(stream);
}

static void obey(struct top *top, int key)
{
	const char *view = memchr(view_keys, key, WEIR_VIEWS);

	if (key == 'o')
		top->order = (top->order + 1) % WEIR_ORDERS;
	if (view && key == *view)
		top->view = view - view_keys;
	if (key == 'q') {
		top->capturing.leave_command = true;
		weir_pipeline_stop(top->capturing.pipeline);
	}
}

static struct weir_error *serve(struct capturing *capturing)
{
	struct top *top = WEIR_CONTAINER_OF(capturing, struct top, capturing);
	bool is_due = interval_is_over(capturing->watched[0]);

	if (is_due)
		weir_activity_end_interval(top->activity, weir_now());
	if (!top->screen)
		return is_due ? print(top) : NULL;
	for (int key; (key = screen_key(top->screen)); is_due = true)
		obey(top, key);
	return is_due ? draw(top) : NULL;
}

/*
 * The last interval stays on the terminal, also that of a command that was done within one. A mere
 * sliver, as --duration leaves, neither takes the place of a whole one nor makes an empty table.
 */
static struct weir_error *print_last(struct top *top)
{
	uint64_t start = weir_activity_interval(top->activity).end;
	bool is_sliver =
		start && weir_now() - start < top->capturing.interval / SLIVERS_IN_INTERVAL;
	bool had_screen = top->screen;

	screen_close(WEIR_TAKE(top->screen));
	if (is_sliver && had_screen)
		return print(top);
	weir_activity_end_interval(top->activity, weir_now());
	if (is_sliver && !weir_activity_interval(top->activity).calls)
		return NULL;
	return print(top);
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct top *top = ((struct ending *)consumer)->top;
	const struct weir_json_out json = { &top->display.stream.buffer };

	top->is_soiled |= item->type == WEIR_RECORD_NOTICE;
	if (item->type == WEIR_RECORD_RUN && top->capturing.json)
		weir_json_write_header(&json, consumer->model);
	if (item->type == WEIR_RECORD_RUN && top->screen)
		return draw(top);
	if (item->type != WEIR_RECORD_LEDGER)
		return NULL;
	WEIR_TRY(print_last(top));
	if (top->capturing.json)
		weir_json_write_ledger(&json, consumer->model);
	return weir_stream_flush(&top->display.stream);
}

static bool is_fit_for_a_screen(const struct capturing *capturing)
{
	return !capturing->json && !capturing->output && isatty(STDOUT_FILENO) &&
	       strcmp(getenv("TERM") ?: "dumb", "dumb") != 0;
}

static struct weir_error *prepare(struct top *top, char ***words)
{
	struct capturing *capturing = &top->capturing;
	struct display *display = &top->display;

	WEIR_TRY(capturing_init(capturing));
	display_init(display, &capturing->pipeline->settings.detail, capturing->pipeline);
	WEIR_TRY(weir_pipeline_set(capturing->pipeline, "follow", "yes"));
	capturing->interval = WEIR_SECOND;
	WEIR_TRY(options_parse(&top_command, (void *[]){ top, capturing }, words));
	WEIR_TRY(capturing_accept_target(capturing, *words));
	/* The names come with each call, since descriptors are older than an attach, and calls get
	 * lost. */
	display->detail->fds = WEIR_FD_PATH | WEIR_FD_SOCKET;
	struct weir_capture_config *config = &capturing->pipeline->settings.capture;

	config->drop = config->drop_is_optional = !weir_config_wants_ptrace(config);
	capturing->quiet_attach = true;
	capturing->interruption = INTERRUPT_WAITING;
	WEIR_TRY(display_open_stream(display, capturing->output, STDOUT_FILENO));
	struct ending *ending = weir_model_add_consumer(display->model, sizeof(*ending),
							(struct weir_consumer){ take });

	if (!ending)
		return weir_error_no_memory();
	ending->top = top;
	WEIR_TRY(weir_activity_add(display->model, &top->activity));
	if (is_fit_for_a_screen(capturing)) {
		WEIR_TRY(screen_open(&top->screen));
		capturing->watched[1] = screen_fd(top->screen);
		capturing->hides_terminal = true;
	}
	capturing->serve = serve;
	return NULL;
}

static int run_top(char **words)
{
	struct top top = { .writer = { write_table }, .lines.fd = -1 };
	struct weir_error *error = prepare(&top, &words);
	int status = error ? 0
			   : capturing_run(&top.capturing, words, &top.display.sink,
					   &top.display.stream);

	screen_close(top.screen);
	if (top.capturing.leave_command && *words)
		say("the command runs on, as process %u", top.display.model->run->header.pid);
	capturing_release(&top.capturing);
	display_release(&top.display);
	weir_buffer_release(&top.lines.buffer);
	return error ? fail(error) : capturing_end(status);
}

const struct command top_command = {
	.name = "top",
	.usage = "[OPTION]... {COMMAND [ARGUMENT]... | -p PID}",
	.summary = "show rates, errors and blocked calls live, by syscall, file, peer or thread",
	.groups = { &top_options, &capturing_options },
	.run = run_top,
};
