/* What the supervisor needs of the process that it runs in: descriptors, and its use of SIGCHLD. */

#include "base/file.h"
#include "capture/supervisor/state.h"

enum {
	/* For the files of /proc and the programs that are read while the trace runs. */
	SPARE_DESCRIPTORS = 16
};

void weir_host_prepare(struct weir_supervisor *supervisor, const sigset_t *mask)
{
	const struct sigaction quiet = { .sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP };
	struct sigaction action;

	sigaction(SIGCHLD, NULL, &action);
	bool unused =
		action.sa_handler == SIG_DFL && !action.sa_flags && !sigismember(mask, SIGCHLD);

	supervisor->sigchld_was_ignored = action.sa_handler == SIG_IGN;
	/* Each stop would wake another thread, only to discard the signal. An exec clears the flag.
	 */
	if (unused || supervisor->config->owns_process)
		sigaction(SIGCHLD, &quiet, NULL);
	else
		supervisor->children_vanish =
			supervisor->sigchld_was_ignored || action.sa_flags & SA_NOCLDWAIT;
}

void weir_host_raise_descriptor_limit(const struct weir_supervisor *supervisor)
{
	if (supervisor->config->owns_process)
		weir_file_raise_limit();
}

struct weir_error *weir_host_check_descriptors(void)
{
	return weir_file_check_room(SPARE_DESCRIPTORS);
}
