/* weir record: any mix of events, into a recording. */
#include "base/text.h"
#include "base/units.h"
#include "cli/capturing.h"
#include "cli/commands.h"
#include "cli/message.h"
#include "event/spec.h"
#include "filter/flight.h"
#include "filter/matcher.h"
#include "syscall/detail.h"

enum {
	SMALLEST_WINDOW = 4096,
};

struct record {
	struct capturing capturing;
	struct weir_buffer events, triggers; /* const char *, as they were given */
	bool wants_samples;
	bool wants_waits;
	struct weir_flight_options window;
	struct weir_recording_file file;
	struct weir_sink *sink;
};

static struct weir_error *add_event(void *target, const struct option_row *row, const char *value)
{
	struct record *record = target;

	weir_buffer_append(&record->events, &value, sizeof(value));
	return weir_pipeline_set(record->capturing.pipeline, "event", value);
}

static struct weir_error *set_pipeline(void *target, const struct option_row *row,
				       const char *value)
{
	struct record *record = target;

	record->wants_samples |= row->letter && row->letter != 'g';
	record->wants_waits |= !strcmp(row->name, "waits");
	return weir_pipeline_set(record->capturing.pipeline, row->name, value);
}

static struct weir_error *set_detail(void *target, const struct option_row *row, const char *value)
{
	struct weir_detail *detail =
		&((struct record *)target)->capturing.pipeline->settings.detail;
	uint64_t limit;

	if (row->letter == 'v')
		detail->abbreviated = (struct weir_call_set){ 0 };
	if (row->letter == 'y')
		detail->fds = detail->fds ? WEIR_FD_ALL : WEIR_FD_PATH;
	if (row->letter == 's') {
		WEIR_TRY(weir_parse_count(value, 0, WEIR_LONGEST_STRING_LIMIT, &limit));
		detail->string_limit = limit;
	}
	return NULL;
}

static struct weir_error *set_keep_time(void *target, const struct option_row *row,
					const char *value)
{
	uint64_t *duration = &((struct record *)target)->window.duration;

	WEIR_TRY(weir_parse_time(value, duration));
	return *duration ? NULL : weir_error_create("a time of 0 would keep nothing");
}

static struct weir_error *set_keep_size(void *target, const struct option_row *row,
					const char *value)
{
	uint64_t *size = &((struct record *)target)->window.size;

	WEIR_TRY(weir_parse_size(value, size));
	return *size >= SMALLEST_WINDOW ? NULL : weir_error_create("'%s' is less than 4K", value);
}

static struct weir_error *add_trigger(void *target, const struct option_row *row, const char *value)
{
	struct record *record = target;

	if (!record->window.trigger)
		WEIR_TRY(weir_matcher_create(&record->window.trigger));
	weir_buffer_append(&record->triggers, &value, sizeof(value));
	return weir_matcher_add(record->window.trigger, value);
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'e', "event", "EVENT", "record this in place of all syscalls; may be repeated", add_event },
	{ 'g', "stacks", NULL, "record a stack with each event", set_pipeline },
	{ 0, "waits", NULL, "also record when threads run, when they wait, and who wakes them", set_pipeline },
	{ 'F', "freq", "N", "take N samples a second", set_pipeline },
	{ 'c', "count", "N", "take a sample every N counts", set_pipeline },
	{ 'a', "all-cpus", NULL, "the same as --all, and without -e it adds samples", set_pipeline },
	{ 's', "string-limit", "N", "keep N bytes of a string (32)", set_detail },
	{ 'v', "no-abbrev", NULL, "keep whole arrays and environments", set_detail },
	{ 'y', NULL, NULL, "keep the paths of descriptors; -yy adds sockets and devices", set_detail },
	{ 0, "keep-time", "TIME", "hold only the last TIME, and write it at the end or on SIGUSR2", set_keep_time },
	{ 0, "keep-size", "SIZE", "the same, for the last SIZE compressed bytes", set_keep_size },
	{ 0, "save-on", "EVENT", "also write what is held each time that this happens", add_trigger },
	{ 0, "json", NULL, NULL, options_refuse, "a recording is not text; give this to weir report" },
	{ 0, "record", "FILE", NULL, options_refuse, "name the recording with -o" },
	{ 0 },
};
/* clang-format on */

static const struct option_group record_options = { "Recording", rows };

static bool names_syscalls(const char *event)
{
	return weir_starts_with(event, "syscall") && strchr(": ", event[strlen("syscall")]);
}

/* The calls name what a thread waits for, so --waits has them unless the user has chosen some. */
static bool lacks_syscalls(const struct record *record)
{
	weir_for_each_item(const char *, event, &record->events) {
		if (names_syscalls(*event))
			return false;
	}
	return record->wants_waits && (record->events.size || record->wants_samples);
}

static bool is_recorded(const struct record *record, const char *trigger)
{
	bool is_syscall = names_syscalls(trigger);
	size_t length;

	weir_spec_condition(trigger, &length);
	weir_for_each_item(const char *, event, &record->events) {
		if ((is_syscall && strcmp(*event, "syscall") == 0) ||
		    (strncmp(*event, trigger, length) == 0 && strchr(" /", (*event)[length])))
			return true;
	}
	return is_syscall && !record->events.size;
}

static struct weir_error *complete_events(struct record *record)
{
	struct weir_pipeline *pipeline = record->capturing.pipeline;

	if (record->events.failed || record->triggers.failed)
		return weir_error_no_memory();
	if (record->events.size)
		weir_detail_select_none(&pipeline->settings.detail);
	else if (record->wants_samples)
		WEIR_TRY(weir_pipeline_set(pipeline, "event", "cpu-clock"));
	if (lacks_syscalls(record))
		WEIR_TRY(add_event(record, NULL, "syscall"));
	weir_for_each_item(const char *, trigger, &record->triggers) {
		if (!is_recorded(record, *trigger))
			WEIR_TRY(weir_pipeline_set(pipeline, "event", *trigger));
	}
	return NULL;
}

static struct weir_error *prepare(struct record *record, char ***words)
{
	struct capturing *capturing = &record->capturing;

	WEIR_TRY(capturing_init(capturing));
	WEIR_TRY(options_parse(&record_command, (void *[]){ record, capturing }, words));
	capturing->recording = &record->file;
	WEIR_TRY(capturing_accept_target(capturing, *words));
	bool holds = record->window.duration || record->window.size;

	if (record->window.trigger && !holds)
		return weir_error_create("--save-on needs --keep-time or --keep-size");
	capturing->quiet_attach = **words;
	WEIR_TRY(weir_pipeline_set(capturing->pipeline, "follow", "yes"));
	WEIR_TRY(complete_events(record));
	WEIR_TRY(keeping_open_recording(capturing->pipeline,
					capturing->output ?: WEIR_DEFAULT_RECORDING, &record->file,
					&record->sink));
	record->window.file = &record->file.stream;
	return holds ? weir_flight_insert(&record->window, &record->sink, &capturing->flight)
		     : NULL;
}

static int run_record(char **words)
{
	struct record record = { 0 };
	struct weir_error *error = prepare(&record, &words);
	const struct weir_stream *stream = &record.file.stream;
	int status =
		error ? 0
		      : capturing_run(&record.capturing, words, &record.sink, &record.file.stream);

	if (weir_recording_file_stays(&record.file) && isatty(STDERR_FILENO))
		say("wrote %llu bytes to %s", (unsigned long long)stream->written, stream->name);
	capturing_release(&record.capturing);
	weir_sink_destroy(record.sink);
	weir_recording_file_close(&record.file);
	weir_matcher_destroy(record.window.trigger);
	weir_buffer_release(&record.events);
	weir_buffer_release(&record.triggers);
	return error ? fail(error) : capturing_end(status);
}

const struct command record_command = {
	.name = "record",
	.usage = "[OPTION]... {COMMAND [ARGUMENT]... | -p PID}",
	.summary = "write events to a recording, by default " WEIR_DEFAULT_RECORDING,
	.groups = { &record_options, &capturing_options },
	.run = run_record,
};
