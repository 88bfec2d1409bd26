#include "tracer/pipeline.h"

#include <signal.h>

#include "capture/capture.h"
#include "enrich/enricher.h"
#include "tracer/events.h"
#include "tracer/target.h"

struct weir_error *weir_pipeline_create(struct weir_pipeline **pipeline)
{
	*pipeline = calloc(1, sizeof(**pipeline));
	if (!*pipeline)
		return weir_error_no_memory();
	weir_settings_init(&(*pipeline)->settings);
	return NULL;
}

void weir_pipeline_destroy(struct weir_pipeline *pipeline)
{
	if (!pipeline)
		return;
	weir_capture_destroy(pipeline->capture);
	weir_perf_source_destroy(pipeline->source);
	weir_enricher_destroy(pipeline->enricher);
	weir_settings_release(&pipeline->settings);
	free(pipeline);
}

struct weir_error *weir_pipeline_set(struct weir_pipeline *pipeline, const char *name,
				     const char *value)
{
	if (pipeline->capture)
		return weir_error_create("cannot set '%s' once there is a target", name);
	return weir_settings_set(&pipeline->settings, name, value);
}

bool weir_pipeline_has_scope(const struct weir_pipeline *pipeline)
{
	return pipeline->settings.scope.kind || pipeline->settings.events.everywhere;
}

static struct weir_error *prepare_enricher(struct weir_pipeline *pipeline)
{
	struct weir_capture_config *config = &pipeline->settings.capture;

	if (pipeline->enricher || !(config->stacks || config->source || config->waits))
		return NULL;
	WEIR_TRY(weir_enricher_create(pipeline->settings.frame_limit, pipeline->names_only,
				      &pipeline->enricher));
	config->journal = pipeline->enricher->spaces.journal;
	return NULL;
}

struct weir_error *weir_pipeline_start(struct weir_pipeline *pipeline,
				       const struct weir_target *target)
{
	struct weir_capture *capture;

	if (pipeline->capture)
		return weir_error_create("there is a target already");
	weir_perf_source_destroy(WEIR_TAKE(pipeline->source));
	WEIR_TRY(weir_target_prepare(&pipeline->settings, target));
	WEIR_TRY(weir_events_prepare(&pipeline->settings, target, &pipeline->source));
	WEIR_TRY(prepare_enricher(pipeline));
	WEIR_TRY(weir_capture_create(&pipeline->settings.capture, target, &capture));
	pipeline->spawned = target->command && !target->before_exec;
	pipeline->capture = capture;
	if (pipeline->stop_wanted)
		weir_capture_stop(capture);
	return NULL;
}

void weir_pipeline_stop(struct weir_pipeline *pipeline)
{
	pipeline->stop_wanted = true;
	if (!pipeline->capture)
		return;
	weir_capture_stop(pipeline->capture);
	if (pipeline->enricher)
		weir_enricher_stop_downloads(pipeline->enricher);
}

struct weir_error *weir_pipeline_next(struct weir_pipeline *pipeline,
				      const struct weir_record **record)
{
	if (weir_pipeline_stopped_target(pipeline) && !pipeline->stop_wanted)
		weir_pipeline_stop(pipeline);
	if (!pipeline->enricher)
		return weir_capture_next(pipeline->capture, record);
	WEIR_TRY(weir_enricher_next(pipeline->enricher, record));
	while (!*record) {
		WEIR_TRY(weir_capture_next(pipeline->capture, record));
		if (!*record)
			break;
		WEIR_TRY(weir_enricher_pass(pipeline->enricher, record));
	}
	return NULL;
}

pid_t weir_pipeline_stopped_target(const struct weir_pipeline *pipeline)
{
	return pipeline->settings.events.signal == SIGSTOP
		       ? weir_perf_source_last_signalled(pipeline->source)
		       : 0;
}

pid_t weir_pipeline_command(const struct weir_pipeline *pipeline)
{
	return pipeline->spawned ? weir_capture_supervision(pipeline->capture)->first_target : 0;
}
