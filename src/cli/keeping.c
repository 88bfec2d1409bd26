#include "cli/keeping.h"

#include "base/file.h"
#include "filter/limit.h"
#include "filter/tee.h"
#include "store/writer.h"
#include "syscall/detail.h"

enum {
	/* For the event that fills the output, and for the ledger. */
	CLOSING_ROOM = 2048
};

struct weir_error *keeping_open_recording(struct weir_pipeline *pipeline, const char *path,
					  struct weir_recording_file *file, struct weir_sink **sink)
{
	struct weir_detail *detail = &pipeline->settings.detail;

	if (strcmp(path, "-") == 0)
		return weir_error_create(
			"a recording cannot share standard output with the program; name a file, or a pipe such as /dev/fd/3");
	detail->answers = true;
	detail->whole_paths = true;
	detail->whole_polls |= detail->fds != 0;
	detail->ioctl_bytes = true;
	WEIR_TRY(weir_pipeline_set(pipeline, "cpu-times", "yes"));
	WEIR_TRY(weir_recording_file_create(file, path));
	if (isatty(file->stream.fd))
		return weir_error_create("%s is a terminal, and a recording is not text", path);
	return weir_recording_sink_create(&file->stream, sink);
}

struct weir_error *keeping_check_apart(const struct keeping *keeping, int output)
{
	if (keeping->copy_path && weir_file_is_same(output, keeping->copy_path))
		return weir_error_create("the output and --record are one file, %s; name two",
					 keeping->copy_path);
	return NULL;
}

struct weir_error *keeping_start(struct keeping *keeping, struct weir_pipeline *pipeline,
				 struct weir_stream *output, struct weir_sink **sink)
{
	struct weir_sink *copy;

	keeping->output = output;
	WEIR_TRY(keeping_check_apart(keeping, output->fd));
	if (keeping->max_size && output->fd < 0)
		return weir_error_create("--max-size needs one output, so it does not go with -ff");
	if (keeping->copy_path) {
		WEIR_TRY(keeping_open_recording(pipeline, keeping->copy_path, &keeping->copy,
						&copy));
		WEIR_TRY(weir_tee_insert(copy, sink));
	}
	if (!keeping->max_size)
		return NULL;
	output->limit = keeping->max_size - WEIR_MIN(keeping->max_size / 4, CLOSING_ROOM);
	keeping->copy.stream.limit = keeping->copy_path ? output->limit : 0;
	return weir_limit_insert(output, &keeping->copy.stream, sink);
}

void keeping_check_size(struct keeping *keeping, struct weir_pipeline *pipeline)
{
	if (keeping->full ||
	    (weir_stream_room(keeping->output) && weir_stream_room(&keeping->copy.stream)))
		return;
	keeping->full = true;
	weir_pipeline_stop(pipeline);
}

void keeping_release(struct keeping *keeping)
{
	weir_recording_file_close(&keeping->copy);
}
