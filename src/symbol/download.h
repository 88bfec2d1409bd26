/* Fetches one debug file from the servers in DEBUGINFOD_URLS, on a thread of its own. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "symbol/module.h"

struct weir_download;

struct weir_download_state {
	uint64_t received; /* bytes */
	uint64_t size;	   /* 0 while not known */
	bool is_done;
	const char *path;		/* once done: the file in debuginfod's cache, or NULL */
	const struct weir_error *error; /* with no path: why, unless no server has the file */
};

/* Called on the download's thread, a few times a second and at the end. */
typedef void weir_download_listener(void *context);

bool weir_download_has_servers(void);
struct weir_error *weir_download_start(const struct weir_buffer *build_id,
				       weir_download_listener *listener, void *context,
				       struct weir_download **result);
/* Cancels it if need be, which can take a second. */
void weir_download_destroy(struct weir_download *download);
/* Valid until it is destroyed. */
struct weir_download_state weir_download_state(struct weir_download *download);

/* Shows the user a line about a download, or with NULL nothing. Returns false to give it up. */
typedef bool weir_download_teller(const char *line);

/* Waits while the debug files that the module lacks are fetched. `tell` may be NULL. */
void weir_module_download_debug_files(struct weir_module *module, weir_download_teller *tell);
/* Appends a line on how far it has come. */
void weir_download_describe(const struct weir_download_state *state, const char *path,
			    struct weir_buffer *line);
