#include "cli/reading.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>

#include "base/text.h"
#include "cli/interrupt.h"
#include "cli/message.h"
#include "record/classify.h"

enum {
	RECORDS_BETWEEN_UPDATES = 4096
};

struct weir_error *reading_check_paths(char *const *paths)
{
	size_t piped = 0;

	for (; *paths; paths++)
		piped += strcmp(*paths, "-") == 0;
	return piped > 1 ? weir_error_create("only one recording can come from standard input")
			 : NULL;
}

struct weir_error *reading_open(struct reading *reading, const char *path)
{
	bool piped = strcmp(path, "-") == 0;
	struct stat status;

	*reading = (struct reading){ piped ? "standard input" : path };
	reading->fd = piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
	if (reading->fd < 0 && errno == EACCES)
		return weir_error_create(
			"cannot open %s: permission denied; a recording is private to whoever made it, until they chown it",
			path);
	if (reading->fd < 0 || fstat(reading->fd, &status) != 0)
		return weir_error_from_errno(errno, "cannot open %s", path);
	reading->size = S_ISREG(status.st_mode) ? status.st_size : 0;
	WEIR_TRY(weir_recording_open(reading->fd, reading->name, &reading->recording));
	return weir_recording_next(reading->recording, &reading->run);
}

void reading_close(struct reading *reading)
{
	progress_clear(&reading->progress);
	weir_recording_close(WEIR_TAKE(reading->recording));
	if (reading->name)
		weir_cleanup_close(&reading->fd);
}

static void tell(struct reading *reading, const struct weir_record *notice)
{
	struct weir_record_text text = weir_record_text(notice, WEIR_TEXT_MESSAGE);
	const char *name = reading->name;
	bool is_named = text.size > (int)strlen(name) && !memcmp(text.bytes, name, strlen(name));

	progress_clear(&reading->progress);
	say("%s%s%.*s", is_named ? "" : name, is_named ? "" : ": ", text.size, text.bytes);
}

struct weir_error *reading_run(struct reading *reading, struct weir_sink *sink,
			       struct weir_model *model, bool shows_progress)
{
	const struct weir_record *record = reading->run;

	if (shows_progress)
		reading->progress = progress_start(reading->name, reading->size);
	for (unsigned int due = 1; record;) {
		if (!--due) {
			due = RECORDS_BETWEEN_UPDATES;
			progress_update(&reading->progress,
					weir_recording_offset(reading->recording));
		}
		/* No stage in front of the model is about calls. Without one, notices are told
		 * here. */
		if (record->type == WEIR_RECORD_NOTICE && sink == &model->sink)
			tell(reading, record);
		WEIR_TRY(weir_record_is_call(record) ? model->sink.write(&model->sink, record)
						     : sink->write(sink, record));
		WEIR_TRY(weir_recording_next(reading->recording, &record));
	}
	progress_clear(&reading->progress);
	WEIR_TRY(sink->finish(sink));
	weir_for_each_text(caveat, &model->caveats)
		say("%s: %s", reading->name, caveat);
	return NULL;
}

struct weir_error *reading_run_among_others(struct reading *reading, struct weir_model *model)
{
	WEIR_TRY(reading_run(reading, &model->sink, model, true));
	if (model->lost)
		say("%s has lost %llu events, which the answer lacks", reading->name,
		    (unsigned long long)model->lost);
	return NULL;
}

int fail_after_output(struct weir_error *error)
{
	if (error && weir_error_errno(error) == EPIPE)
		interrupt_die(SIGPIPE);
	return fail(error);
}
