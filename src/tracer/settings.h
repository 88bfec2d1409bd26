/* The options of a pipeline, by the command's long names. */
#pragma once

#include "capture/config.h"
#include "event/set.h"

struct weir_settings {
	struct weir_capture_config capture;
	struct weir_detail detail;
	struct weir_event_set events;
	struct weir_scope scope;
	uint64_t frame_limit;
	char *user;
	struct weir_buffer
		environment; /* strings that it owns, up to a NULL; empty until changed */
};

void weir_settings_init(struct weir_settings *settings);
void weir_settings_release(struct weir_settings *settings);
/* A switch takes "yes", "no", or NULL for "yes". */
struct weir_error *weir_settings_set(struct weir_settings *settings, const char *name,
				     const char *value);
