/* Serves the requests of the programs. It has a thread, so a stalled reader delays none of them. */
#include <bpf/libbpf.h>
#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>

#include "base/thread.h"
#include "capture/probes/state.h"
#include "capture/stream/queue.h"

struct weir_server {
	struct weir_perf_source *source;
	struct ring_buffer *requests;
	int stop_fd;
	pthread_t thread;
	bool running;
};

static struct weir_error *fulfil(struct weir_perf_source *source,
				 const struct weir_request *request)
{
	const struct weir_place place = { request->site.pid, request->tid };

	weir_sweep_if_due(source);
	if (request->kind == WEIR_REQUEST_RETURN) {
		weir_uprobes_add_return(source, &place, &request->site);
		return NULL;
	}
	if (request->kind == WEIR_REQUEST_REOPEN)
		return weir_perf_source_reopen(source, &place);
	if (request->kind == WEIR_REQUEST_PIN)
		return weir_uprobes_pin(source, request->site.pid);
	if (request->kind == WEIR_REQUEST_FREED)
		return weir_breakpoints_end_object(source, &place, request->site.address);
	if (request->kind == WEIR_REQUEST_OBJECT)
		return weir_breakpoints_arm_object(source, &place, request->rule,
						   request->site.address);
	return weir_breakpoints_arm(source, &place,
				    request->kind == WEIR_REQUEST_EXEC ? WEIR_AT_EXEC
								       : WEIR_AT_LIBRARIES);
}

static int serve(void *context, void *data, size_t size)
{
	struct weir_perf_source *source = context;
	const struct weir_request *request = data;
	struct weir_error *error = source->closed ? NULL : fulfil(source, request);

	source->has_gaps |= !!error;
	if (error)
		weir_queue_notice(source->queue, "in process %u: %s", request->site.pid,
				  weir_error_message(error));
	weir_error_destroy(error);
	return 0;
}

void weir_server_catch_up(struct weir_server *server)
{
	WEIR_HOLD(&server->source->lock);
	ring_buffer__consume(server->requests);
}

static void *run(void *argument)
{
	struct weir_server *server = argument;
	struct pollfd waits[] = { { server->stop_fd, POLLIN },
				  { ring_buffer__epoll_fd(server->requests), POLLIN } };

	do {
		poll(waits, WEIR_COUNT(waits), -1);
		weir_server_catch_up(server);
	} while (!waits[0].revents);
	return NULL;
}

struct weir_error *weir_server_create(struct weir_perf_source *source)
{
	struct weir_server *server = source->server = calloc(1, sizeof(*server));

	if (!server)
		return weir_error_no_memory();
	server->source = source;
	server->stop_fd = eventfd(0, EFD_CLOEXEC);
	server->requests = ring_buffer__new(WEIR_MAP_FD(source, requests), serve, source, NULL);
	if (server->stop_fd < 0 || !server->requests)
		return weir_error_from_errno(errno, "cannot listen to the BPF programs");
	int failure = weir_thread_start(&server->thread, run, server);

	server->running = !failure;
	return failure ? weir_error_from_errno(failure, "cannot start a thread") : NULL;
}

void weir_server_destroy(struct weir_server *server)
{
	if (!server)
		return;
	if (server->running) {
		eventfd_write(server->stop_fd, 1);
		pthread_join(server->thread, NULL);
	}
	ring_buffer__free(server->requests);
	weir_cleanup_close(&server->stop_fd);
	free(server);
}
