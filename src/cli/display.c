#include "cli/display.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

#include "base/file.h"
#include "cli/message.h"
#include "decode/paths.h"
#include "event/glob.h"
#include "output/json/json.h"
#include "output/table/answer.h"
#include "output/text/text.h"
#include "tracer/pipeline.h"

void display_init(struct display *display, struct weir_detail *detail,
		  struct weir_pipeline *pipeline)
{
	*display = (struct display){
		.shown = weir_display_defaults(detail),
		.detail = detail,
		.pipeline = pipeline,
		.selection = { .by_name = !pipeline },
		.counts = weir_count_defaults,
		.colour = "auto",
		.stream = { .fd = -1 },
	};
}

void display_release(struct display *display)
{
	weir_sink_destroy(WEIR_TAKE(display->sink));
	weir_buffer_release(&display->stream.buffer);
	weir_selection_release(&display->selection);
	weir_path_matcher_release(&display->tampered);
	if (display->owns_fd)
		close(display->stream.fd);
	if (display->reader)
		TEMP_FAILURE_RETRY(waitpid(display->reader, NULL, 0));
	display->owns_fd = false;
	display->reader = 0;
}

bool display_is_command(const char *output)
{
	return output && (*output == '|' || *output == '!');
}

static struct weir_error *check_options(const struct display *display, const char *output,
					bool json)
{
	if (display->counting_option && !display->counting)
		return weir_error_create("--%s must be given with -c or -C",
					 display->counting_option);
	if (!display->separate || !output)
		return NULL;
	if (display->counting)
		return weir_error_create("-c and -ff are mutually exclusive; use -f");
	if (display_is_command(output))
		return weir_error_create(
			"piping the output and -ff are mutually exclusive; use -f");
	if (json)
		return weir_error_create(
			"--json and -ff are mutually exclusive; use -f, as each line has its \"tid\"");
	return NULL;
}

static struct weir_error *start_reader(struct display *display, const char *command)
{
	char *words[] = { "sh", "-c", (char *)command, NULL };
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t ignored;
	int ends[2];

	if (pipe2(ends, O_CLOEXEC))
		return weir_error_from_errno(errno, "cannot make a pipe for '%s'", command);
	sigemptyset(&ignored);
	sigaddset(&ignored, SIGPIPE);
	sigaddset(&ignored, SIGXFSZ);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigdefault(&attributes, &ignored);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
	int failure =
		posix_spawn(&display->reader, "/bin/sh", &actions, &attributes, words, environ);

	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	close(ends[0]);
	display->stream.fd = ends[1];
	display->owns_fd = true;
	return failure ? weir_error_from_errno(failure, "cannot run '%s'", command) : NULL;
}

static struct weir_error *create_model(struct display *display)
{
	WEIR_TRY(weir_model_create(&display->model));
	display->sink = &display->model->sink;
	return NULL;
}

struct weir_error *display_open_stream(struct display *display, const char *output, int default_fd)
{
	struct weir_stream *stream = &display->stream;

	WEIR_TRY(create_model(display));
	stream->name = output;
	if (display_is_command(output))
		return start_reader(display, output + 1);
	if (!output) {
		stream->fd = default_fd;
		stream->name = default_fd == STDOUT_FILENO ? "standard output" : "standard error";
		return NULL;
	}
	struct weir_error *error =
		weir_file_create(output, display->shown.append ? O_APPEND : O_TRUNC, &stream->fd);

	if (error)
		return weir_error_in_strace(error, "Can't fopen '%s': %s", output,
					    strerror(weir_error_errno(error)));
	display->owns_fd = true;
	return NULL;
}

static bool wants_colour(const struct display *display)
{
	const char *refusal = getenv("NO_COLOR");
	const char *terminal = getenv("TERM");

	if (strcmp(display->colour, "auto") != 0)
		return !strcmp(display->colour, "always");
	return isatty(display->stream.fd) && !(refusal && *refusal) &&
	       !(terminal && !strcmp(terminal, "dumb"));
}

/* For a file that does not exist, or no longer does. */
static char *make_absolute(const char *name)
{
	WEIR_AUTO_FREE char *directory = getcwd(NULL, 0);
	struct weir_buffer path = { 0 };

	weir_buffer_append_text(&path, directory ?: "");
	weir_path_append(&path, name, strlen(name));
	weir_buffer_append_char(&path, '\0');
	if (path.failed)
		weir_buffer_release(&path);
	return path.data;
}

/* -P matches a path as it was given, and also what it resolves to. */
static struct weir_error *resolve_paths(struct display *display)
{
	struct weir_buffer *paths = &display->selection.paths;

	for (size_t offset = 0, end = paths->size; offset < end;
	     offset += strlen(paths->data + offset) + 1) {
		const char *path = paths->data + offset;
		WEIR_AUTO_FREE char *resolved = realpath(path, NULL);

		if (!resolved &&
		    (display->selection.resolves_paths || weir_glob_has_wildcards(path)) &&
		    *path != '*')
			resolved = make_absolute(path);
		if (!resolved || !strcmp(resolved, path))
			continue;
		if (!(display->shown.quiet & WEIR_QUIET_PATH_RESOLUTION))
			say("Requested path \"%s\" resolved into \"%s\"", path, resolved);
		weir_buffer_append(paths, resolved, strlen(resolved) + 1);
	}
	return paths->failed ? weir_error_no_memory() : NULL;
}

/* Has the calls captured with all that the display needs, and with -c no more. */
static void settle_detail(struct display *display, bool json)
{
	struct weir_detail *detail = display->detail;
	const struct weir_selection *selection = &display->selection;

	detail->fds |= display->shown.fds | (selection->paths.size ? WEIR_FD_PATH : 0);
	detail->whole_polls |= selection->paths.size || selection->fds.any;
	detail->processes |= !json && (display->shown.pid_names || display->shown.pid_namespaces);
	detail->positions |= display->shown.positions;
	detail->cpu_times |= display->counting && !display->counts.wall_clock;
	detail->whole_paths |= json;
	detail->ioctl_bytes |= json;
	if (display->counts_only && !detail->answers && !selection->paths.size &&
	    !selection->fds.any)
		memset(&detail->raw, 0xff, sizeof(detail->raw));
}

static struct weir_error *create_writer(struct display *display, const char *output, int default_fd,
					bool json)
{
	struct weir_display *shown = &display->shown;

	if (output && display->separate) {
		shown->prefix = output;
		shown->pids = WEIR_PIDS_NEVER;
		shown->colour = wants_colour(display);
		WEIR_TRY(create_model(display));
		return weir_text_add(display->model, shown, NULL);
	}
	WEIR_TRY(display_open_stream(display, output, default_fd));
	shown->pids = output ? WEIR_PIDS_IN_FILE : WEIR_PIDS_SHARED;
	shown->colour = wants_colour(display);
	if (json)
		return weir_json_add(display->model, shown, &display->stream, NULL);
	return weir_text_add(display->model, shown, &display->stream);
}

struct weir_error *display_open(struct display *display, const char *output, int default_fd,
				bool json)
{
	WEIR_TRY(check_options(display, output, json));
	settle_detail(display, json);
	WEIR_TRY(create_writer(display, output, default_fd, json));
	const struct weir_answer_options counting = {
		&display->stream,
		json,
		.follows_trace = true,
		.hides_calls = display->counts_only,
		.analysis_options = &display->counts,
	};

	if (display->counting)
		WEIR_TRY(weir_answer_add(display->model, &weir_counts_analysis, counting));
	return display_add_filter(display);
}

static bool is_on_paths(void *matcher, const struct weir_enter *enter)
{
	return weir_path_matcher_test_arguments(matcher, enter);
}

/* What -P and --trace-fds leave out, -e inject leaves alone. */
static struct weir_error *narrow_tampering(struct display *display)
{
	const struct weir_selection *selection = &display->selection;

	if (!display->pipeline || (!selection->paths.size && !selection->fds.any))
		return NULL;
	if (!weir_path_matcher_init(&display->tampered, display->detail, &selection->paths,
				    &selection->fds))
		return weir_error_no_memory();
	display->pipeline->settings.capture.may_tamper = is_on_paths;
	display->pipeline->settings.capture.tamper_context = &display->tampered;
	return NULL;
}

struct weir_error *display_add_filter(struct display *display)
{
	WEIR_TRY(resolve_paths(display));
	WEIR_TRY(narrow_tampering(display));
	display->selection.hidden_signals = display->shown.hidden_signals;
	return weir_filter_add(display->model, &display->selection, display->detail);
}
