/* Starting processes and programs, waiting for them, and ending them. */
#include <linux/sched.h>

#include "syscall/planner.h"
#include "syscall/process/generated/lifecycle.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

/* On i386, the thread pointer is given as a segment. */
static void plan_thread_pointer(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (planner->abi == WEIR_ABI_I386)
		weir_plan_value(planner, &weir_type_user_desc_pointer, source);
}

static void plan_clone3(struct weir_planner *planner)
{
	const struct weir_plan_source arguments = { WEIR_PLAN_ARG0, WEIR_PLAN_ARG0 + 1,
						    .counted = true };

	/* The struct may be longer than the members that are known. */
	if (!planner->exiting && planner->verbose)
		weir_plan_copy(planner, &arguments, 1, WEIR_PAGE_SIZE);
}

/* A struct that starts with its own size. */
static void plan_self_sized(struct weir_planner *planner, const struct weir_plan_source *source)
{
	uint8_t size = weir_plan_load(planner, source->value, 0, sizeof(uint32_t));

	weir_plan_value(planner, POINTER(UINT), source);
	weir_plan_value(planner, POINTER(RAW_BYTES(WEIR_PAGE_SIZE)),
			&(struct weir_plan_source){ source->value, size, .counted = true });
}

/* clang-format off */
#define ARGUMENTS TYPE(WEIR_KIND_STRINGS, WORD)
#define ENVIRONMENT TYPE(WEIR_KIND_STRINGS, WEIR_TYPE_SUMMARY, WORD)
#define WAIT_STATUS POINTER(NUMBER(HEX, BYTES(4), PRINTER(wait_status)), PRINTER(if_nonzero_result))
#define THREAD_POINTER(...) NUMBER(ADDRESS, __VA_ARGS__, PRINTER(thread_pointer), \
	.plan = plan_thread_pointer)
#define ADDRESS64 NUMBER(ADDRESS, BYTES(8))
#define POINTER64(type) TYPE(WEIR_KIND_POINTER, BYTES(8), .element = (type))

/* Only the plan. i386 has the last two arguments the other way round. */
static const struct weir_field clone_arguments[] = {
	{ "flags", HEX_LONG }, { "child_stack", ADDRESS },
	{ "parent_tid", POINTER(PID), OUT, IF_BITS(0, CLONE_PARENT_SETTID) },
	{ "parent_tid", POINTER(FD), OUT, AT(2), IF_BITS(0, CLONE_PIDFD) },
	{ "tls", THREAD_POINTER(WORD), OUT, AT_EACH(4, 3), IF_BITS(0, CLONE_SETTLS) },
	{ "child_tidptr", ADDRESS, AT_EACH(3, 4) },
	{ 0 },
};

const struct weir_type weir_type_clone_request = {
	MEMBERS({ "flags", FLAGS_OF(clone3_flags, BYTES(8)) },
		{ "pidfd", ADDRESS64, IF_BITS(0, CLONE_PIDFD) },
		{ "child_tid", ADDRESS64, IF_BITS(0, CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID) },
		{ "parent_tid", ADDRESS64, IF_BITS(0, CLONE_PARENT_SETTID) },
		{ "exit_signal", NUMBER(UNSIGNED, BYTES(8), PRINTER(exit_signal)) },
		{ "stack", ADDRESS64 }, { "stack_size", HEX64 },
		{ "tls", THREAD_POINTER(BYTES(8)), IF_BITS(0, CLONE_SETTLS) })
};

const struct weir_type weir_type_clone_reply = {
	MEMBERS({ NULL, HEX64 }, { "pidfd", POINTER64(FD), IF_BITS(0, CLONE_PIDFD) }, { NULL, HEX64 },
		{ "parent_tid", POINTER64(PID), IF_BITS(0, CLONE_PARENT_SETTID) })
};

const struct weir_type weir_type_clone_tids = { WEIR_KIND_ARRAY, BYTES(8), .element = PID };

/* Only the plan: struct clone_args on the way in, on the way out, and its later members. */
static const struct weir_field clone3_arguments[] = {
	{ "cl_args", POINTER(&weir_type_clone_request) },
	{ "cl_args", POINTER(&weir_type_clone_reply), OUT, AT(0) },
	{ "size", ULONG },
	{ "cl_args", POINTER(STRUCT({ "set_tid", &weir_type_clone_tids, IN, BY(1), AT(64) },
				    { "set_tid_size", U64 })), AT(0) },
	{ 0 },
};

const struct weir_type weir_type_namespace_request = {
	MEMBERS({ "size", UINT }, { "spare", HEX32, NONZERO }, { "ns_id", HEX64 },
		{ "ns_type", FLAGS(listns_types) }, { "spare2", HEX32, NONZERO },
		{ "user_ns_id", ENUM_OF(listns_owners, BYTES(8)) })
};

#define WAITID_REST { "infop", POINTER(&weir_type_siginfo), OUT }, \
	{ "options", FLAGS(wait_options) }, { "rusage", POINTER(&weir_type_rusage), OUT }

static const struct weir_case waitid_cases[] = {
	{ UAPI_P_PID, FIELDS({ "id", PID }, WAITID_REST) },
	{ UAPI_P_PIDFD, FIELDS({ "id", FD }, WAITID_REST) },
};

static void plan_foreign_fd(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (planner->detail->fds)
		weir_plan_collect(planner);
}

/* A descriptor of the process that an argument names, by its pid or by a pidfd. */
#define FD_OF(argument, printer) \
	NUMBER(SIGNED, BYTES(4), .count = (argument), PRINTER(printer), .plan = plan_foreign_fd)

static const struct weir_case kcmp_cases[] = {
	{ UAPI_KCMP_FILE, FIELDS({ "fd1", FD_OF(0, fd_of_pid) }, { "fd2", FD_OF(1, fd_of_pid) }) },
	{ UAPI_KCMP_EPOLL_TFD,
	  FIELDS({ "fd1", FD_OF(0, fd_of_pid) },
		 { "slot", POINTER(STRUCT({ "efd", FD_OF(1, fd_of_pid) }, { "tfd", FD_OF(1, fd_of_pid) },
					  { "toff", UINT })) }) },
	{ UAPI_KCMP_VM }, { UAPI_KCMP_FILES }, { UAPI_KCMP_FS }, { UAPI_KCMP_SIGHAND },
	{ UAPI_KCMP_IO }, { UAPI_KCMP_SYSVSEM },
};

const struct weir_row weir_lifecycle_rows[] = {
	{ SYS(execve), CLASS_FILE | CLASS_PROCESS,
	  FIELDS({ "path", PATH }, { "argv", ARGUMENTS }, { "envp", ENVIRONMENT }) },
	{ SYS(execveat), CLASS_DESC | CLASS_FILE | CLASS_PROCESS,
	  FIELDS({ "dirfd", DIRFD }, { "path", PATH }, { "argv", ARGUMENTS },
		 { "envp", ENVIRONMENT }, { "flags", FLAGS(execveat_flags) }) },
	{ SYS(exit), CLASS_PROCESS, FIELDS({ "status", INT }) },
	{ SYS(exit_group), CLASS_PROCESS, FIELDS({ "status", INT }) },
	{ SYS(restart_syscall), 0, PRINTER(restart_syscall) },

	{ SYS(fork), CLASS_PROCESS, NULL, PID },
	{ SYS(vfork), CLASS_PROCESS, NULL, PID },
	{ SYS(clone), CLASS_PROCESS, clone_arguments, PID, PRINTER(clone) },
	{ SYS(clone3), CLASS_PROCESS, clone3_arguments, PID, PRINTER(clone3), .plan = plan_clone3 },
	{ SYS(unshare), 0, FIELDS({ "flags", FLAGS_OF(unshare_flags, WORD) }) },
	{ SYS(setns), CLASS_DESC, FIELDS({ "fd", FD }, { "nstype", FLAGS(namespace_types) }) },
	{ SYS(listns), 0,
	  FIELDS({ "req", NUMBER(ADDRESS, WORD, PRINTER(namespace_request), .plan = plan_self_sized) },
		 { "ns_ids", ARRAY(HEX64), OUT, BY_RESULT_UP_TO(2) }, { "nr_ns_ids", ULONG },
		 { "flags", HEX32 }) },

	{ SYS(wait4), CLASS_PROCESS,
	  FIELDS({ "pid", PID }, { "wstatus", WAIT_STATUS, OUT }, { "options", FLAGS(wait_options) },
		 { "rusage", POINTER(&weir_type_rusage, PRINTER(if_nonzero_result)), OUT }), PID },
	{ SYS(waitpid), CLASS_PROCESS,
	  FIELDS({ "pid", PID }, { "wstatus", WAIT_STATUS, OUT }, { "options", FLAGS(wait_options) }),
	  PID },
	{ SYS(waitid), CLASS_PROCESS,
	  FIELDS({ "idtype", ENUM(wait_id_types) },
		 CHOICE(0, waitid_cases, .otherwise = FIELDS({ "id", INT }, WAITID_REST))) },

	{ SYS(getpid), CLASS_PURE, NULL, PID },
	{ SYS(getppid), CLASS_PURE, NULL, PID },
	{ SYS(gettid), CLASS_PURE, NULL, PID },
	{ SYS(getpgrp), CLASS_PURE, NULL, GROUP_ID },
	{ SYS(getpgid), 0, FIELDS({ "pid", PID }), GROUP_ID },
	{ SYS(setpgid), 0, FIELDS({ "pid", PID }, { "pgid", GROUP_ID }) },
	{ SYS(getsid), 0, FIELDS({ "pid", PID }), GROUP_ID },
	{ SYS(setsid), 0, NULL, GROUP_ID },

	{ SYS(pidfd_open), CLASS_DESC, FIELDS({ "pid", PID }, { "flags", FLAGS(pidfd_flags) }), FD },
	{ SYS(pidfd_getfd), CLASS_DESC,
	  FIELDS({ "pidfd", FD }, { "targetfd", FD_OF(0, fd_of_pidfd) }, { "flags", HEX32 }), FD },
	{ SYS(kcmp), 0,
	  FIELDS({ "pid1", PID }, { "pid2", PID }, { "type", ENUM(kcmp_types) },
		 CHOICE(2, kcmp_cases,
			.otherwise = FIELDS({ "idx1", HEX_LONG }, { "idx2", HEX_LONG }))) },
	{ SYS(personality), 0, FIELDS({ "persona", NUMBER(HEX, BYTES(4), PRINTER(persona)) }),
	  NUMBER(HEX, BYTES(4), PRINTER(persona_note)) },
	{ 0 },
};
/* clang-format on */
