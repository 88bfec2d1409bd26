/*
 * Probes on return addresses, for a run with so many functions that it may need hundreds. Each is a
 * multi-uprobe link for one process. Unlike definitions in tracefs, those can be removed all at
 * once.
 */
#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>

#include "capture/loading/verifier.h"
#include "capture/probes/state.h"

enum {
	MOST_LINKS = 4096,
	BPF_COMMAND_LINK_CREATE = 28,
};

/* Of union bpf_attr, from Linux 6.6. */
struct link_request {
	uint32_t program, target, attach_type, flags;
	uint64_t path, offsets, semaphores, cookies;
	uint32_t count, uprobe_flags, pid, padding;
};

struct weir_error *weir_return_links_add(struct weir_perf_source *source, pid_t pid, int file,
					 uint64_t offset)
{
	struct weir_buffer *links = &source->return_links;
	char path[sizeof("/proc/thread-self/fd/2147483647")];
	struct link_request request = { .program = WEIR_PROGRAM_FD(source, on_return),
					.attach_type = WEIR_ATTACH_MULTI_UPROBE,
					.path = (uintptr_t)path,
					.offsets = (uintptr_t)&offset,
					.count = 1,
					.pid = pid };

	if (WEIR_BUFFER_COUNT(links, struct weir_process_fd) == MOST_LINKS)
		weir_taps_close_ended(links, false);
	if (WEIR_BUFFER_COUNT(links, struct weir_process_fd) == MOST_LINKS ||
	    !weir_buffer_reserve(links, sizeof(struct weir_process_fd)))
		return weir_error_create("too many return sites");
	snprintf(path, sizeof(path), "/proc/thread-self/fd/%d", file);
	const struct weir_process_fd link = { pid, syscall(SYS_bpf, BPF_COMMAND_LINK_CREATE,
							   &request, sizeof(request)) };

	if (link.fd < 0)
		return weir_error_from_errno(errno, "cannot probe a return site");
	weir_buffer_append(links, &link, sizeof(link));
	return NULL;
}

void weir_return_links_release(struct weir_perf_source *source)
{
	weir_taps_close_ended(&source->return_links, true);
	weir_buffer_release(&source->return_links);
}
