/* weir doctor: tries each feature for real, on a second copy of weir. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/io_uring.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/loading/loader.h"
#include "capture/loading/preemption.h"
#include "capture/parking/catchers.h"
#include "cli/commands.h"
#include "cli/message.h"
#include "record/ledger.h"
#include "syscall/detail.h"
#include "tracer/pipeline.h"

#define WATCHED_ADDRESS 0x10000000
#define TEXT(macro) TEXT_OF(macro)
#define TEXT_OF(value) #value

enum {
	MAX_SETTINGS = 3,
	SPIN_MILLISECONDS = 15,
	PAGE_SIZE = 4096
};

static const struct check {
	const char *feature;
	const char *settings[MAX_SETTINGS][2];
	enum weir_record_type proof; /* a record that comes only if it works */
	const char *without;	     /* what the user can do if it does not */
} checks[] = {
	{ "syscalls through ptrace",
	  { { "backend", "ptrace" } },
	  WEIR_RECORD_EXIT,
	  "see kernel.yama.ptrace_scope, and a container's seccomp profile" },
	{ "syscalls through BPF",
	  { { "backend", "bpf" }, { "overflow", "drop" } },
	  WEIR_RECORD_EXIT,
	  "weir trace falls back on ptrace, which is as slow as strace" },
	{ "following children",
	  { { "backend", "bpf" }, { "overflow", "drop" }, { "follow", "yes" } },
	  WEIR_RECORD_THREAD,
	  "--backend=ptrace follows them without the kernel's task storage" },
	{ "backpressure",
	  { { "backend", "bpf" }, { "debug", "park-always" } },
	  WEIR_RECORD_PARK,
	  "it needs both of the above; --overflow=drop counts what it loses" },
	{ "syscalls where the kernel preempts probes",
	  { { "backend", "bpf" }, { "debug", "preemptible" } },
	  WEIR_RECORD_EXIT,
	  "most kernels from 7.0 on do, and there weir trace falls back on ptrace" },
	{ "samples with stacks",
	  { { "event", "cpu-clock" }, { "stacks", "yes" } },
	  WEIR_RECORD_HIT },
	{ "hardware counters", { { "event", "cycles" } }, WEIR_RECORD_HIT },
	{ "tracepoints", { { "event", "sched:sched_process_exit" } }, WEIR_RECORD_HIT },
	{ "wakeups", { { "event", "sched:sched_waking" } }, WEIR_RECORD_HIT },
	{ "function calls",
	  { { "event", "call:libc:getppid" } },
	  WEIR_RECORD_HIT,
	  "break:FUNCTION needs no uprobe" },
	{ "gates", { { "from", "syscall:getppid" } }, WEIR_RECORD_EXIT },
	{ "watchpoints",
	  { { "event", "mem:" TEXT(WATCHED_ADDRESS) "/4:w" } },
	  WEIR_RECORD_HIT,
	  "some virtual machines have no debug registers" },
	{ "conditions and signals",
	  { { "event", "syscall:getppid if ret > 0" }, { "signal", "URG" } },
	  WEIR_RECORD_SIGNAL },
	{ "io_uring",
	  { { "event", "io_uring" } },
	  WEIR_RECORD_HIT,
	  "see kernel.io_uring_disabled" },
};

static const struct check *const first_with_bpf = &checks[1];

static void submit_nothing(void)
{
	struct io_uring_params parameters = { 0 };
	WEIR_AUTO_CLOSE int ring = syscall(SYS_io_uring_setup, 1, &parameters);
	char *queue =
		mmap(NULL, PAGE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, ring, IORING_OFF_SQ_RING);

	/* A new entry is all zeros, which is IORING_OP_NOP. */
	if (queue == MAP_FAILED)
		return;
	*(volatile uint32_t *)(queue + parameters.sq_off.tail) = 1;
	syscall(SYS_io_uring_enter, ring, 1, 1, IORING_ENTER_GETEVENTS, NULL, 0);
}

/* Does one of everything that the checks look for. */
static struct weir_error *be_the_patient(void *target, const struct option_row *row,
					 const char *value)
{
	volatile int *watched = mmap((void *)WATCHED_ADDRESS, PAGE_SIZE, PROT_READ | PROT_WRITE,
				     MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
	const struct timespec pause = weir_timespec(WEIR_MILLISECOND);

	if (watched != MAP_FAILED)
		*watched = getppid();
	nanosleep(&pause, NULL);
	submit_nothing();
	if (!fork())
		_exit(EXIT_SUCCESS);
	wait(NULL);
	while (weir_clock_read(CLOCK_THREAD_CPUTIME_ID) < SPIN_MILLISECONDS * WEIR_MILLISECOND)
		;
	_exit(EXIT_SUCCESS);
}

static const struct option_row rows[] = { { 0, "patient", NULL, NULL, be_the_patient }, { 0 } };
static const struct option_group doctor_options = { NULL, rows };

/* The patient itself has a THREAD record whether or not children get one. */
static bool proves(const struct check *check, const struct weir_record *record)
{
	return record->type == check->proof &&
	       (record->type != WEIR_RECORD_THREAD ||
		((const struct weir_thread_start *)record)->parent_tid);
}

static struct weir_error *try(const struct check *check, char *program, uint64_t *skips)
{
	WEIR_CLEANUP(weir_pipeline_destroy_at) struct weir_pipeline *pipeline = NULL;
	char *const command[] = { program, "doctor", "--patient", NULL };
	const struct weir_record *record;
	bool proven = false;

	WEIR_TRY(weir_pipeline_create(&pipeline));
	if (check->proof == WEIR_RECORD_HIT)
		weir_detail_select_none(&pipeline->settings.detail);
	for (size_t index = 0; index < MAX_SETTINGS && check->settings[index][0]; index++)
		WEIR_TRY(weir_pipeline_set(pipeline, check->settings[index][0],
					   check->settings[index][1]));
	WEIR_TRY(weir_pipeline_start(pipeline, &(struct weir_target){ command }));
	do {
		WEIR_TRY(weir_pipeline_next(pipeline, &record));
		if (!record)
			poll(&(struct pollfd){ weir_capture_fd(pipeline->capture), POLLIN }, 1, -1);
		proven |= record && proves(check, record);
	} while (!record || record->type != WEIR_RECORD_LEDGER);
	*skips += ((const struct weir_ledger *)record)->skipped_probes;
	return proven ? NULL : weir_error_create("it could be set up, but saw nothing");
}

/* What keeps BPF from working at all is said once, for the first check that needs it. */
static bool report(const struct check *check, char *program, uint64_t *skips)
{
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *error = check < first_with_bpf ? NULL : weir_loader_check();

	if (error && check > first_with_bpf) {
		printf("no   %s (needs BPF)\n", check->feature);
		return false;
	}
	error = error ?: try(check, program, skips);
	printf("%-4s %s\n", error ? "no" : "ok", check->feature);
	if (error)
		printf("       %s\n", weir_error_message(error));
	if (error && check->without &&
	    !(weir_error_errno(error) == EPERM && geteuid() && check->proof == WEIR_RECORD_HIT))
		printf("       %s\n", check->without);
	fflush(stdout);
	return !error;
}

static void tell_way_of_parking(void)
{
	WEIR_CLEANUP(weir_error_destroy_at) struct weir_error *no_bpf = weir_loader_check();
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *error = no_bpf ? NULL : weir_catchers_check(&(struct weir_target){});

	if (no_bpf)
		return;
	if (error)
		printf("\nThreads are parked in a held tree: weir ptraces them all the time, so signals, new\n"
		       "threads and execs are slower, and no debugger can attach. That is because\n%s.\n",
		       weir_error_message(error));
	else
		puts("\nThreads are parked by catchers: weir ptraces a thread only while it waits.");
}

static void warn_of_preemption(uint64_t skips)
{
	if (weir_preemption_reaches_probes())
		puts("\nThis kernel preempts probes, so syscalls come from perf's tracepoints, which cost more.");
	if (weir_preemption_is_real_time())
		puts("\nThis is a PREEMPT_RT kernel: a thread with real-time priority gets its parks and\n"
		     "signals late, so it can lose events. weir says when that happens.");
	if (skips)
		printf("\nThe kernel skipped a probe %" PRIu64
		       " times during these checks. A trace in which that\n"
		       "happens can miss events, and says so.\n",
		       skips);
}

/* Fails only where no syscall can be traced at all. */
static int run_doctor(char **words)
{
	char program[PATH_MAX];
	struct utsname system;
	bool traces = false;
	uint64_t skips = 0;

	if (fail(options_parse(&doctor_command, (void *[]){ NULL }, &words)))
		return EXIT_FAILURE;
	if (*words)
		return fail(weir_error_create("doctor takes no operand, such as '%s'", *words));
	if (!realpath("/proc/self/exe", program))
		return fail(weir_error_from_errno(errno, "cannot find weir's own file in /proc"));
	uname(&system);
	printf("weir %s on Linux %s, as %s\n\n", WEIR_VERSION, system.release,
	       geteuid() ? "an ordinary user" : "root");
	for (const struct check *check = checks; check < checks + WEIR_COUNT(checks); check++)
		traces |= report(check, program, &skips) && check->proof == WEIR_RECORD_EXIT;
	tell_way_of_parking();
	warn_of_preemption(skips);
	if (geteuid())
		puts("\nMost of this needs root: try 'sudo weir doctor'.");
	return traces ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command doctor_command = {
	.name = "doctor",
	.usage = "",
	.summary = "show what works here, what does not, and how to fix it",
	.groups = { &doctor_options },
	.run = run_doctor,
};
