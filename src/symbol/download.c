#include "symbol/download.h"

#include <dlfcn.h>
#include <elfutils/debuginfod.h>
#include <errno.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/thread.h"
#include "symbol/module_private.h"

#define PROGRESS_INTERVAL (250 * WEIR_MILLISECOND)
#define POLL_INTERVAL (10 * WEIR_MILLISECOND)
#define MEGABYTE 1e6
#define FUNCTIONS(X) X(begin) X(end) X(set_progressfn) X(find_debuginfo)

/* Loaded when it is needed: it brings curl and some thirty other libraries with it. */
struct library {
#define MEMBER(name) __typeof__(&debuginfod_##name) debuginfod_##name;
	FUNCTIONS(MEMBER)
};

struct weir_download {
	struct weir_buffer build_id;
	weir_download_listener *listener;
	void *context;
	pthread_t thread;
	uint64_t last_told;
	_Atomic uint64_t received, size;
	atomic_bool is_cancelled;
	atomic_bool is_done; /* the rest is set before this */
	char *path;
	struct weir_error *error;
};

bool weir_download_has_servers(void)
{
	const char *urls = getenv(DEBUGINFOD_URLS_ENV_VAR);

	return urls && urls[strspn(urls, " ")];
}

/* The client has room for a pointer, but getting it back takes a function of the library. */
static _Thread_local struct weir_download *own_download;

static int note_progress(debuginfod_client *client, long received, long size)
{
	struct weir_download *download = own_download;

	/* Without a size, the first number may count other things than bytes. */
	download->received = size > 0 ? received : 0;
	download->size = WEIR_MAX(size, 0);
	if (weir_now() - download->last_told > PROGRESS_INTERVAL) {
		download->last_told = weir_now();
		download->listener(download->context);
	}
	return download->is_cancelled;
}

static struct weir_error *fetch(struct weir_download *download)
{
	void *handle = dlopen(DEBUGINFOD_SONAME, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
	struct library library;

#define FIND(name)                                                                        \
	if (!handle || !(library.debuginfod_##name = dlsym(handle, "debuginfod_" #name))) \
		return weir_error_create("%s", dlerror());
	FUNCTIONS(FIND)
	debuginfod_client *client = library.debuginfod_begin();

	if (!client)
		return weir_error_no_memory();
	library.debuginfod_set_progressfn(client, note_progress);
	int fd = library.debuginfod_find_debuginfo(client, (void *)download->build_id.data,
						   (int)download->build_id.size, &download->path);

	library.debuginfod_end(client);
	if (fd >= 0)
		close(fd);
	return fd >= 0 || fd == -ENOENT ? NULL : weir_error_create("%s", strerror(-fd));
}

static void *run(void *context)
{
	struct weir_download *download = own_download = context;

	download->error = fetch(download);
	download->is_done = true;
	download->listener(download->context);
	return NULL;
}

static void release(struct weir_download *download)
{
	weir_buffer_release(&download->build_id);
	weir_error_destroy(download->error);
	free(download->path);
	free(download);
}

struct weir_error *weir_download_start(const struct weir_buffer *build_id,
				       weir_download_listener *listener, void *context,
				       struct weir_download **result)
{
	struct weir_download *download = calloc(1, sizeof(*download));

	if (!download)
		return weir_error_no_memory();
	download->listener = listener;
	download->context = context;
	weir_buffer_append(&download->build_id, build_id->data, build_id->size);
	int failure = download->build_id.failed
			      ? ENOMEM
			      : weir_thread_start(&download->thread, run, download);

	if (failure) {
		release(download);
		return weir_error_from_errno(failure, "cannot start a download");
	}
	*result = download;
	return NULL;
}

void weir_download_destroy(struct weir_download *download)
{
	if (!download)
		return;
	download->is_cancelled = true;
	pthread_join(download->thread, NULL);
	release(download);
}

struct weir_download_state weir_download_state(struct weir_download *download)
{
	if (!download->is_done)
		return (struct weir_download_state){ download->received, download->size };
	return (struct weir_download_state){ .is_done = true,
					     .path = download->path,
					     .error = download->error };
}

void weir_download_describe(const struct weir_download_state *state, const char *path,
			    struct weir_buffer *line)
{
	if (state->error)
		weir_buffer_printf(line, "cannot get the debug file of %s from DEBUGINFOD_URLS: %s",
				   path, weir_error_message(state->error));
	else if (state->size)
		weir_buffer_printf(line, "downloading the debug file of %s: %.1f of %.1f MB", path,
				   (double)state->received / MEGABYTE,
				   (double)state->size / MEGABYTE);
	else
		weir_buffer_printf(line, "asking DEBUGINFOD_URLS for the debug file of %s", path);
}

static void ignore(void *context)
{
}

/* Returns whether the module has got the file. */
static bool await(struct weir_download *download, struct weir_module *module,
		  weir_download_teller *tell)
{
	const struct timespec pause = weir_timespec(POLL_INTERVAL);

	for (uint64_t told = weir_now();; nanosleep(&pause, NULL)) {
		struct weir_download_state state = weir_download_state(download);
		WEIR_AUTO_BUFFER struct weir_buffer line = { 0 };

		if (state.path)
			weir_module_add_debug_file(module, state.path);
		if (state.error || (!state.is_done && weir_now() - told > WEIR_SECOND)) {
			weir_download_describe(&state, module->path, &line);
			told = weir_now();
		}
		if ((tell && !tell(line.data)) || state.is_done)
			return state.path;
	}
}

void weir_module_download_debug_files(struct weir_module *module, weir_download_teller *tell)
{
	const struct weir_buffer *id, *last = NULL;
	bool goes_on = weir_download_has_servers() && !module->download_tried;

	module->download_tried = true;
	while (goes_on && (id = weir_module_missing_debug_file(module)) && id != last) {
		struct weir_download *download = NULL;

		weir_error_destroy(weir_download_start(last = id, ignore, NULL, &download));
		goes_on = download && await(download, module, tell);
		weir_download_destroy(download);
	}
}
