/* A tracer's life, its errors and its options. */
#include <stdarg.h>

#include "base/suggest.h"
#include "base/units.h"
#include "capture/loading/loader.h"
#include "tracer/api/state.h"

struct weir_tracer *weir_tracer_create(void)
{
	struct weir_tracer *tracer = calloc(1, sizeof(*tracer));

	if (!tracer)
		return NULL;
	tracer->message = "";
	tracer->recording_fd = tracer->fd = tracer->bell = -1;
	if (weir_api_result(tracer, weir_pipeline_create(&tracer->pipeline))) {
		weir_tracer_destroy(tracer);
		return NULL;
	}
	tracer->set = &tracer->pipeline->settings.events;
	tracer->pipeline->settings.capture.follow = true;
	tracer->pipeline->settings.capture.spares_children = true;
	return tracer;
}

void weir_tracer_destroy(struct weir_tracer *tracer)
{
	if (!tracer)
		return;
	/* An event's signal can still reach a handler in this thread. */
	tracer->has_target = false;
	weir_loader_silence(true);
	weir_pipeline_destroy(tracer->pipeline);
	weir_loader_silence(false);
	weir_lines_release(&tracer->lines);
	weir_recording_close(tracer->recording);
	weir_cleanup_close(&tracer->recording_fd);
	weir_cleanup_close(&tracer->fd);
	weir_cleanup_close(&tracer->bell);
	weir_buffer_release(&tracer->events);
	weir_buffer_release(&tracer->failure);
	free(tracer->recording_name);
	free(tracer);
}

const char *weir_tracer_error(const struct weir_tracer *tracer)
{
	return tracer ? tracer->message : weir_error_message(weir_error_no_memory());
}

/* A missing key can fail for every record, so this allocates only when the text grows. */
int weir_api_fail(struct weir_tracer *tracer, int number, const char *format, ...)
{
	struct weir_buffer *text = &tracer->failure;
	va_list values;

	for (size_t length = 0; weir_buffer_reserve(text, length);) {
		va_start(values, format);
		length = vsnprintf(text->data, text->capacity, format, values);
		va_end(values);
		if (length < text->capacity)
			return weir_api_fail_safely(tracer, number, text->data);
	}
	text->failed = false;
	return weir_api_fail_safely(tracer, number, weir_tracer_error(NULL));
}

int weir_api_result(struct weir_tracer *tracer, struct weir_error *error)
{
	if (!error)
		return 0;
	int result = weir_api_fail(tracer, weir_error_errno(error) ?: EINVAL, "%s",
				   weir_error_message(error));

	weir_error_destroy(error);
	return result;
}

int weir_api_need_no_target(struct weir_tracer *tracer, const char *action)
{
	if (!tracer)
		return -ENOMEM;
	if (tracer->has_target)
		return weir_api_fail(tracer, EBADFD,
				     "cannot %s: the tracer has a target already; create another",
				     action);
	return 0;
}

static struct weir_error *set_string_limit(struct weir_tracer *tracer, const char *value)
{
	uint64_t limit;

	WEIR_TRY(weir_parse_count(value, 0, WEIR_LONGEST_STRING_LIMIT, &limit));
	tracer->pipeline->settings.detail.string_limit = limit;
	tracer->has_string_limit = true;
	return NULL;
}

static struct weir_error *set_abbreviated(struct weir_tracer *tracer, const char *value)
{
	return weir_call_set_parse(&tracer->pipeline->settings.detail.abbreviated, value);
}

static struct weir_error *set_fds(struct weir_tracer *tracer, const char *value)
{
	unsigned int fds = !strcmp(value, "all") ? WEIR_FD_ALL : 0;

	fds |= !strcmp(value, "path") ? WEIR_FD_PATH : 0;
	if (!fds && strcmp(value, "none") != 0)
		return weir_error_create("'%s' is not none, path or all", value);
	tracer->pipeline->settings.detail.fds = fds;
	return NULL;
}

/* The pipeline has more options, which are not for ever. */
static const struct option {
	const char *name;
	struct weir_error *(*set)(struct weir_tracer *tracer, const char *value); /* or NULL */
} options[] = {
	{ "abbrev", set_abbreviated },
	{ "all" },
	{ "backend" },
	{ "buffer" },
	{ "cgroup" },
	{ "children" },
	{ "container" },
	{ "decode-fds", set_fds },
	{ "duration" },
	{ "env" },
	{ "follow" },
	{ "inject" },
	{ "max-park" },
	{ "overflow" },
	{ "stacks" },
	{ "string-limit", set_string_limit },
	{ "unit" },
	{ "user" },
};

int weir_tracer_set(struct weir_tracer *tracer, const char *name, const char *value)
{
	struct weir_suggestion suggestion = { name };

	WEIR_API_TRY(weir_api_need_no_target(tracer, "set an option"));
	if (!name || !value)
		return weir_api_fail(tracer, EINVAL,
				     "an option needs a name and a value, not NULL");
	for (const struct option *option = options; option < options + WEIR_COUNT(options);
	     option++) {
		weir_suggestion_offer(&suggestion, option->name);
		if (strcmp(name, option->name) != 0)
			continue;
		struct weir_error *error =
			option->set ? option->set(tracer, value)
				    : weir_pipeline_set(tracer->pipeline, name, value);

		return weir_api_result(tracer, error ? weir_error_wrap(error, "%s", name) : NULL);
	}
	if (suggestion.best)
		return weir_api_fail(tracer, ENOENT, "there is no option '%s'; did you mean '%s'?",
				     name, suggestion.best);
	return weir_api_fail(tracer, ENOENT, "there is no option '%s'; see libweir(3)", name);
}
