#include "capture/process/state.h"

#include <sys/stat.h>

#include "capture/process/pids.h"
#include "capture/process/proc.h"

static bool find_number(const char *text, const char *label, int base, uint64_t *number)
{
	const char *found = strstr(text, label);

	if (found)
		*number = strtoull(found + strlen(label), NULL, base);
	return found;
}

bool weir_read_fd_state(pid_t tid, int fd, struct weir_fd_state *state)
{
	WEIR_AUTO_BUFFER struct weir_buffer info = {};
	uint64_t id = UINT64_MAX, is_semaphore = UINT64_MAX;

	if (!weir_proc_read_fdinfo(tid, fd, &info) ||
	    (!find_number(info.data, "\neventfd-count:", 16, &state->value) &&
	     !find_number(info.data, "\nsigmask:", 16, &state->value)))
		return false;
	find_number(info.data, "\neventfd-id:", 10, &id);
	find_number(info.data, "\neventfd-semaphore:", 10, &is_semaphore);
	state->id = (int32_t)id;
	state->is_semaphore = (int32_t)is_semaphore;
	return true;
}

/* A thread that has made a namespace of pids or of time stays in its old one. */
uint64_t weir_read_namespace(pid_t tid, uint64_t key)
{
	const struct weir_namespace_kind *kind =
		&weir_namespace_kinds[(uint32_t)key % WEIR_COUNT(weir_namespace_kinds)];
	pid_t child = (pid_t)(key >> 32);
	bool is_for_children = !child && (kind->flag & (CLONE_NEWPID | CLONE_NEWTIME));
	const char *path =
		WEIR_PROC_PATH(child ? weir_process_describe(tid, child).pid : tid, "ns/%s%s",
			       kind->name, is_for_children ? "_for_children" : "");
	struct stat status;

	return stat(path, &status) ? 0 : status.st_ino;
}
