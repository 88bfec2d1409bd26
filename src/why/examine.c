/* From a thread's state and call to the kind of its wait. */
#include <fcntl.h>
#include <sys/stat.h>

#include "capture/process/proc.h"
#include "record/subcall.h"
#include "why/stacks.h"
#include "why/threads.h"
#include "why/times.h"
#include "why/wait.h"

/* The function of the kernel in which the thread sleeps. */
static bool sleeps_in(const struct weir_why_thread *thread, const char *part)
{
	WEIR_AUTO_BUFFER struct weir_buffer name = {};

	return weir_proc_read(thread->tid, "wchan", &name) && strstr(name.data, part);
}

static void identify_call(struct weir_why_thread *thread)
{
	enum weir_abi abi = thread->process->abi;
	int number = thread->look.number;
	uint32_t words[WEIR_SUBCALL_WORDS] = {};

	if (number < 0)
		return;
	memcpy(thread->args, thread->look.args, sizeof(thread->args));
	if (abi == WEIR_ABI_I386) {
		struct weir_subcall subcall = weir_subcall_find(number, (__u64 *)thread->args);

		weir_why_read(thread, subcall.address, words, subcall.words * sizeof(*words));
		weir_subcall_unpack(&subcall, words, (__u64 *)thread->args);
		number = subcall.number ?: number;
	}
	thread->call = weir_syscall_identify(abi, number);
	thread->call_name = weir_syscall_name(abi, number);
	/* A call that goes on after a stop has this number, and still its own arguments. */
	if (thread->call == WEIR_SYS_restart_syscall && sleeps_in(thread, "futex"))
		thread->call = WEIR_SYS_futex;
	else if (thread->call == WEIR_SYS_restart_syscall && sleeps_in(thread, "poll"))
		thread->call = WEIR_SYS_poll;
}

/* Lines such as "[<0>] vfs_read+0x9d/0x300", which only root may read. */
static void read_kernel_stack(struct weir_why_thread *thread)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};

	if (!weir_proc_read(thread->tid, "stack", &text) &&
	    (!weir_proc_read(thread->tid, "wchan", &text) || !strcmp(text.data, "0")))
		return;
	for (char *rest = text.data, *line; (line = strsep(&rest, "\n")) && *line;) {
		line += *line == '[' ? strcspn(line, " ") : 0;
		line += *line == ' ';
		weir_buffer_append(&thread->kernel_stack, line, strcspn(line, "+"));
		weir_buffer_append_char(&thread->kernel_stack, '\0');
	}
}

/* The descriptor that a call reads or writes, or -1. Of two, the pipe or socket that holds it up.
 */
static int descriptor_of(const struct weir_why_thread *thread, unsigned *use)
{
	*use = WEIR_WHY_SENDS;
	switch (thread->call) {
	case WEIR_SYS_splice:
	case WEIR_SYS_tee:
		if (sleeps_in(thread, "writable") || sleeps_in(thread, "space") ||
		    sleeps_in(thread, "wait_memory") || sleeps_in(thread, "send"))
			return thread->args[thread->call == WEIR_SYS_tee ? 1 : 2];
		__attribute__((fallthrough));
	case WEIR_SYS_read:
	case WEIR_SYS_readv:
	case WEIR_SYS_pread64:
	case WEIR_SYS_preadv:
	case WEIR_SYS_preadv2:
	case WEIR_SYS_recvfrom:
	case WEIR_SYS_recvmsg:
	case WEIR_SYS_recvmmsg:
	case WEIR_SYS_accept:
	case WEIR_SYS_accept4:
	case WEIR_SYS_getdents64:
		*use = WEIR_WHY_RECEIVES;
		__attribute__((fallthrough));
	case WEIR_SYS_write:
	case WEIR_SYS_writev:
	case WEIR_SYS_pwrite64:
	case WEIR_SYS_pwritev:
	case WEIR_SYS_pwritev2:
	case WEIR_SYS_sendto:
	case WEIR_SYS_sendmsg:
	case WEIR_SYS_sendmmsg:
	case WEIR_SYS_sendfile:
	case WEIR_SYS_sendfile64:
	case WEIR_SYS_vmsplice:
	case WEIR_SYS_fsync:
	case WEIR_SYS_fdatasync:
	case WEIR_SYS_sync_file_range:
	case WEIR_SYS_fallocate:
	case WEIR_SYS_ftruncate:
		return thread->args[0];
	default:
		return -1;
	}
}

static struct weir_why_wait *in_kernel(struct weir_why *why, struct weir_why_thread *thread)
{
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_DISK);
	struct weir_why_file file;
	unsigned use;

	read_kernel_stack(thread);
	if (sleeps_in(thread, "over_high") || sleeps_in(thread, "balance_dirty_pages")) {
		wait->kind = WEIR_WHY_THROTTLED;
		wait->verb = "is throttled";
		weir_why_say(wait, sleeps_in(thread, "over_high")
					   ? "for using more than its cgroup's memory.high"
					   : "for writing faster than the disk takes it");
		return wait;
	}
	weir_why_say(wait, "%sin ", thread->look.state == 'D' ? "uninterruptibly " : "");
	weir_why_say(wait, "%s",
		     thread->call_name
			     ?: thread->look.ip ? "a page fault"
						: "the kernel");
	if (weir_why_describe_file(thread->tid, descriptor_of(thread, &use), &file)) {
		weir_why_say(wait, " of ");
		weir_why_say_object(wait, "%s", file.name);
	}
	if (thread->kernel_stack.size && !thread->kernel_stack.failed)
		weir_why_say(wait, ", at %s", thread->kernel_stack.data);
	return wait;
}

static struct weir_why_wait *in_transfer(struct weir_why *why, struct weir_why_thread *thread)
{
	unsigned use;
	int fd = descriptor_of(thread, &use);
	struct weir_why_wait *wait = weir_why_wait_for_descriptor(why, thread, fd, use);

	/* A file that can be interrupted is served by FUSE or over the network. */
	return wait && wait->kind == WEIR_WHY_DISK ? in_kernel(why, thread) : wait;
}

static struct weir_why_wait *in_open(struct weir_why *why, struct weir_why_thread *thread)
{
	const uint64_t *args = thread->args + (thread->call == WEIR_SYS_openat);
	char path[PATH_MAX] = "";

	if (!sleeps_in(thread, "wait_for_partner") && !sleeps_in(thread, "fifo_open"))
		return in_kernel(why, thread);
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_PIPE);

	/* What comes before the end of a mapping is read all the same. */
	weir_why_read(thread, args[0], path, sizeof(path) - 1);
	weir_why_say(wait, "for somebody to open FIFO ");
	weir_why_say_object(wait, "%s", path);
	weir_why_say(wait, " for %s", (args[1] & O_ACCMODE) == O_RDONLY ? "writing" : "reading");
	return wait;
}

static struct weir_why_wait *in_call(struct weir_why *why, struct weir_why_thread *thread)
{
	switch (thread->call) {
	case WEIR_SYS_futex:
	case WEIR_SYS_futex_time64:
		return weir_why_futex(why, thread);
	case WEIR_SYS_wait4:
	case WEIR_SYS_waitpid:
	case WEIR_SYS_waitid:
		return weir_why_child(why, thread);
	case WEIR_SYS_flock:
	case WEIR_SYS_fcntl:
	case WEIR_SYS_fcntl64:
		return weir_why_file_lock(why, thread);
	case WEIR_SYS_connect:
		return weir_why_connect(why, thread);
	case WEIR_SYS_open:
	case WEIR_SYS_openat:
		return in_open(why, thread);
	case WEIR_SYS_rt_sigsuspend:
		return weir_why_child(why, thread) ?: weir_why_sleep(why, thread);
	case WEIR_SYS_nanosleep:
	case WEIR_SYS_clock_nanosleep:
	case WEIR_SYS_clock_nanosleep_time64:
	case WEIR_SYS_restart_syscall:
		return weir_why_sqlite_lock(why, thread) ?: weir_why_sleep(why, thread);
	case WEIR_SYS_pause:
	case WEIR_SYS_rt_sigtimedwait:
	case WEIR_SYS_rt_sigtimedwait_time64:
		return weir_why_sleep(why, thread);
	default:
		return weir_why_poll(why, thread) ?: in_transfer(why, thread);
	}
}

static struct weir_why_wait *blocked(struct weir_why *why, struct weir_why_thread *thread)
{
	bool is_forking = thread->call == WEIR_SYS_vfork || thread->call == WEIR_SYS_clone ||
			  thread->call == WEIR_SYS_clone3;
	struct weir_why_wait *wait = weir_why_stopped(why, thread);

	if (!wait && is_forking)
		wait = weir_why_child(why, thread);
	if (wait)
		return wait;
	if (thread->look.state == 'D' || (thread->look.number < 0 && thread->look.ip))
		return in_kernel(why, thread);
	if ((wait = in_call(why, thread)))
		return wait;
	wait = weir_why_new_wait(why, WEIR_WHY_OTHER);
	weir_why_say(wait, "in %s", thread->call_name ?: "the kernel");
	return wait;
}

static struct weir_why_wait *refused(struct weir_why *why, const struct weir_why_thread *thread)
{
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_UNKNOWN);

	wait->verb = "cannot be seen";
	weir_why_say(wait, "without permission to ptrace it; its state is %c", thread->look.state);
	weir_why_note(why, "some threads could not be seen, as ptrace is not permitted on them%s",
		      geteuid() ? "; run weir with sudo" : "");
	return wait;
}

void weir_why_examine(struct weir_why *why, struct weir_why_thread *thread)
{
	weir_proc_comm(thread->tid, thread->comm);
	if (thread->look.is_refused)
		thread->wait = weir_why_stopped(why, thread) ?: refused(why, thread);
	else if (thread->look.state == 'R')
		thread->wait = weir_why_running(why, thread);
	if (thread->wait)
		return;
	identify_call(thread);
	weir_why_unwind_blocked(why, thread);
	weir_why_read_times(why, thread);
	thread->wait = blocked(why, thread);
}
