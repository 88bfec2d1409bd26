#include "capture/process/refusal.h"

#include <errno.h>
#include <string.h>

#include "capture/process/proc.h"

static struct weir_error *explain(pid_t tid, int failure)
{
	long tracer = weir_proc_number(tid, "status", "TracerPid");
	long owner = weir_proc_number(tid, "status", "Uid");
	char comm[WEIR_COMM_SIZE] = "a process";

	if (failure == ESRCH || weir_proc_is_zombie(tid))
		return weir_error_with_errno(
			ESRCH, "cannot attach to %d: there is no such process, or it has ended",
			tid);
	if (failure != EPERM)
		return weir_error_from_errno(failure, "cannot attach to %d", tid);
	if (weir_proc_number(tid, "status", "Tgid") == getpid())
		return weir_error_with_errno(EPERM, "cannot attach to %d: that is weir itself",
					     tid);
	if (tracer > 0) {
		weir_proc_comm((pid_t)tracer, comm);
		return weir_error_with_errno(
			EPERM,
			"cannot attach to %d: it is already traced by %s (pid %ld); "
			"use --overflow=drop",
			tid, comm, tracer);
	}
	if (geteuid() && owner != getuid())
		return weir_error_with_errno(
			EPERM,
			"cannot attach to %d: it belongs to another user; run weir with sudo", tid);
	return weir_error_with_errno(
		EPERM,
		"cannot attach to %d: ptrace is not permitted; run weir with sudo, "
		"or check kernel.yama.ptrace_scope and the container's limits",
		tid);
}

struct weir_error *weir_refusal_explain(pid_t tid, int failure)
{
	return weir_error_in_strace(explain(tid, failure), "attach: ptrace(PTRACE_SEIZE, %d): %s",
				    tid, strerrordesc_np(failure));
}

bool weir_refusal_is_end(pid_t tid, int failure)
{
	return failure == ESRCH || weir_proc_is_zombie(tid) ||
	       weir_proc_number(tid, "status", "Tgid") <= 0;
}
