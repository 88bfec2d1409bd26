#include "why/threads.h"

#include <elf.h>
#include <fcntl.h>
#include <signal.h>

#include "capture/process/collector.h"
#include "capture/process/proc.h"

enum {
	/* The C library has handlers for the first real-time signals, for its own ends. */
	FIRST_LIBRARY_SIGNAL = 32,
};

/* The file has "running", or "-1 SP IP" outside a call, or the number, six arguments, SP and IP. */
static void parse_call(char *text, struct weir_why_look *look)
{
	look->number = (int)strtol(text, &text, 10);
	for (size_t i = 0; look->number >= 0 && i < WEIR_ARGUMENT_COUNT; i++)
		look->args[i] = strtoull(text, &text, 16);
	look->sp = strtoull(text, &text, 16);
	look->ip = strtoull(text, &text, 16);
	/* A thread that never leaves the kernel has its creator's registers, but for these two. */
	if (!look->ip)
		look->number = -1;
}

/* Leaves the thread's status in `status`. */
static bool look_with_status(pid_t tid, struct weir_why_look *look, struct weir_buffer *status)
{
	static const char state_label[] = "\nState:\t";

	*look = (struct weir_why_look){ .number = -1,
					.is_refused = !weir_proc_read(tid, "syscall", status) };
	bool is_running = !look->is_refused && status->data[0] == 'r';

	if (!look->is_refused && !is_running)
		parse_call(status->data, look);
	const char *state =
		weir_proc_read(tid, "status", status) ? strstr(status->data, state_label) : NULL;

	if (!state || strchr("ZX", state[strlen(state_label)]))
		return false;
	look->state = is_running ? 'R' : state[strlen(state_label)];
	look->tracer = weir_proc_field(status->data, "\nTracerPid:", 10, 1);
	look->switches = weir_proc_field(status->data, "\nvoluntary_ctxt_switches:", 10, 1) +
			 weir_proc_field(status->data, "\nnonvoluntary_ctxt_switches:", 10, 1);
	return true;
}

bool weir_why_look_at(pid_t tid, struct weir_why_look *look)
{
	WEIR_AUTO_BUFFER struct weir_buffer status = {};

	return look_with_status(tid, look, &status);
}

static enum weir_abi abi_of(pid_t tid)
{
	WEIR_AUTO_CLOSE int fd = open(WEIR_PROC_PATH(tid, "exe"), O_RDONLY | O_CLOEXEC);
	char head[EI_NIDENT];

	return read(fd, head, sizeof(head)) == sizeof(head) && head[EI_CLASS] == ELFCLASS32
		       ? WEIR_ABI_I386
		       : WEIR_ABI_X86_64;
}

static void describe_process(struct weir_why_process *process, pid_t tid, const char *status)
{
	process->depth = WEIR_MAX(weir_proc_namespace_depth(status), 1);
	process->caught = weir_proc_field(status, "\nSigCgt:", 16, 1);
	process->is_kernel = !strstr(status, "\nVmSize:");
	process->abi = abi_of(tid);
	weir_proc_comm(process->pid, process->comm);
}

static void add_thread(struct weir_why *why, struct weir_why_process *process, pid_t tid,
		       struct weir_buffer *status)
{
	struct weir_why_look look;

	if (weir_map_get(&why->threads, tid) || !look_with_status(tid, &look, status))
		return;
	struct weir_why_thread *thread = weir_map_obtain(&why->threads, tid, sizeof(*thread));

	if (!thread) {
		why->failed = true;
		return;
	}
	*thread = (struct weir_why_thread){
		.node.thread = thread,
		.process = process,
		.tid = tid,
		.look = look,
		.own_tid = weir_proc_pid_at(status->data, SIZE_MAX) ?: tid,
		.waited = WEIR_WHY_UNKNOWN_TIME,
		.left = WEIR_WHY_UNKNOWN_TIME,
	};
	if (!process->threads.size)
		describe_process(process, tid, status->data);
	weir_why_append(why, &process->threads, thread);
	why->failed |= !weir_map_put(&process->by_own_tid, thread->own_tid, thread);
}

struct weir_why_process *weir_why_process(struct weir_why *why, pid_t id)
{
	const struct weir_why_thread *known = weir_map_get(&why->threads, id);
	pid_t pid = known ? known->process->pid : weir_proc_number(id, "status", "Tgid");
	struct weir_why_process *process = weir_map_get(&why->processes, pid);
	WEIR_AUTO_BUFFER struct weir_buffer tids = {}, status = {};

	if (!process && pid > 0 && pid != getpid()) {
		process = weir_map_obtain(&why->processes, pid, sizeof(*process));
		why->failed |= !process || !weir_proc_threads(pid, &tids);
		if (!process)
			return NULL;
		process->pid = pid;
		process->listed = WEIR_BUFFER_COUNT(&tids, pid_t);
		weir_for_each_item(pid_t, tid, &tids)
			add_thread(why, process, *tid, &status);
	}
	return process && process->threads.size ? process : NULL;
}

struct weir_why_thread *weir_why_thread(struct weir_why *why, pid_t tid)
{
	return weir_why_process(why, tid) ? weir_map_get(&why->threads, tid) : NULL;
}

static void destroy_thread(void *value)
{
	struct weir_why_thread *thread = value;

	weir_buffer_release(&thread->frames);
	weir_buffer_release(&thread->shifts);
	weir_buffer_release(&thread->kernel_stack);
	free(thread);
}

static void destroy_process(void *value)
{
	struct weir_why_process *process = value;

	weir_buffer_release(&process->threads);
	weir_map_release(&process->variables, free);
	weir_map_release(&process->by_own_tid, NULL);
	free(process);
}

void weir_why_release_threads(struct weir_why *why)
{
	weir_map_release(&why->threads, destroy_thread);
	weir_map_release(&why->processes, destroy_process);
}

bool weir_why_read(const struct weir_why_thread *thread, uint64_t address, void *bytes, size_t size)
{
	return weir_proc_read_memory(thread->tid, address, bytes, size) == (ssize_t)size;
}

bool weir_why_is_driven_by_signals(const struct weir_why_process *process)
{
	static const int endings[] = { SIGINT,
				       SIGQUIT,
				       SIGTERM,
				       SIGSEGV,
				       SIGBUS,
				       SIGFPE,
				       SIGILL,
				       SIGABRT,
				       FIRST_LIBRARY_SIGNAL,
				       FIRST_LIBRARY_SIGNAL + 1 };
	uint64_t caught = process->caught;

	for (size_t i = 0; i < WEIR_COUNT(endings); i++)
		caught &= ~(UINT64_C(1) << (endings[i] - 1));
	return caught;
}
