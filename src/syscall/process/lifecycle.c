/* Starting processes and programs, waiting for them, and ending them. */
#include <linux/sched.h>

#include "record/piece.h"
#include "record/state.h"
#include "syscall/plan/planner.h"
#include "syscall/process/generated/lifecycle.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

enum {
	MOST_PID_NAMESPACES = 32,
	CLONE_OUTPUTS = CLONE_PARENT_SETTID | CLONE_PIDFD,
	CLONE_POINTERS = CLONE_OUTPUTS | CLONE_SETTLS | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID,
};

/* Where struct clone_args has them. */
enum {
	SET_TID_OFFSET = 64,
	SET_TID_SIZE_OFFSET = 72,
	CGROUP_OFFSET = 80,
};

static void show_clone_flags(struct weir_decoder *decoder, uint64_t number)
{
	uint64_t flags = number & ~(uint64_t)CSIGNAL;
	uint64_t signal = number & CSIGNAL;

	weir_emit_open(decoder, "flags", &weir_group_or);
	if (flags)
		weir_emit_flags(decoder, NULL, &weir_clone_flags, flags);
	if (signal || !flags)
		weir_emit_enum(decoder, NULL, &weir_signals, signal);
	weir_emit_close(decoder);
}

static void print_thread_pointer(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->abi == WEIR_ABI_I386)
		weir_decode_number(decoder, value->name, &weir_type_user_desc_pointer,
				   value->number);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

static void show_clone_pointers(struct weir_decoder *decoder, uint64_t flags)
{
	const struct weir_type written = { WEIR_KIND_POINTER, .size = { 8, 4 },
					   .element = flags & CLONE_PARENT_SETTID ? &weir_type_pid
										  : &weir_type_fd };
	bool swapped = decoder->abi == WEIR_ABI_I386;
	uint64_t tls = decoder->args[swapped ? 3 : 4];

	if (flags & CLONE_OUTPUTS) {
		weir_emit_mark(decoder, WEIR_MARK_LABEL);
		if (decoder->failed)
			weir_emit_unread(decoder, "parent_tid", decoder->args[2]);
		else
			weir_decode_number(decoder, "parent_tid", &written, decoder->args[2]);
	}
	if (flags & CLONE_SETTLS) {
		weir_emit_mark(decoder, WEIR_MARK_LABEL);
		if (decoder->failed)
			weir_emit_unread(decoder, "tls", tls);
		else
			print_thread_pointer(decoder, &(struct weir_value){ "tls", .number = tls });
	}
	if (flags & (CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID)) {
		weir_emit_mark(decoder, WEIR_MARK_LABEL);
		weir_emit_address(decoder, "child_tidptr", decoder->args[swapped ? 4 : 3]);
	}
}

static void print_clone(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags = decoder->args[0];

	if (decoder->exit) {
		show_clone_pointers(decoder, flags);
		return;
	}
	weir_emit_mark(decoder, WEIR_MARK_LABEL);
	weir_emit_address(decoder, "child_stack", decoder->args[1]);
	weir_emit_mark(decoder, WEIR_MARK_LABEL);
	show_clone_flags(decoder, flags);
	if (flags & CLONE_POINTERS)
		weir_decode_continue(decoder);
}

static void show_clone_request(struct weir_decoder *decoder, const struct weir_value *request)
{
	uint64_t tids = weir_value_at(request, SET_TID_OFFSET, sizeof(uint64_t));
	uint64_t tid_count = weir_value_at(request, SET_TID_SIZE_OFFSET, sizeof(uint64_t));
	uint64_t cgroup = weir_value_at(request, CGROUP_OFFSET, sizeof(uint64_t));

	weir_emit_open(decoder, request->name, &weir_group_struct);
	weir_decode_members(decoder, request);
	if (tids || tid_count) {
		if (tid_count && tid_count <= MOST_PID_NAMESPACES)
			weir_decode_counted(decoder, "set_tid", &weir_type_clone_tids, tids,
					    tid_count);
		else
			weir_emit_unread(decoder, "set_tid", tids);
		weir_emit_unsigned(decoder, "set_tid_size", tid_count);
	}
	if (request->count > CGROUP_OFFSET &&
	    (cgroup || (weir_value_at(request, 0, sizeof(uint64_t)) & CLONE_INTO_CGROUP)))
		weir_emit_unsigned(decoder, "cgroup", cgroup);
	weir_emit_unknown_tail(decoder, decoder->args[0], CLONE_ARGS_SIZE_VER2, request->count);
	weir_emit_close(decoder);
}

static void print_clone3(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t address = decoder->args[0];
	uint64_t size = decoder->args[1];
	char bytes[CLONE_ARGS_SIZE_VER2] = { 0 };
	struct weir_value request = { "cl_args", &weir_type_clone_request, .bytes = bytes,
				      .size = sizeof(bytes), .count = size };

	if (size < CLONE_ARGS_SIZE_VER0 || !decoder->verbose ||
	    !weir_peek_before(decoder, address, bytes, WEIR_MIN(size, sizeof(bytes)))) {
		weir_emit_unread(decoder, request.name, address);
	} else if (!decoder->exit) {
		show_clone_request(decoder, &request);
		if ((weir_value_at(&request, 0, sizeof(uint64_t)) & CLONE_OUTPUTS) ||
		    weir_has_unknown_tail(decoder, address, sizeof(bytes), size)) {
			weir_decode_continue(decoder);
			return;
		}
	} else if (!decoder->failed) {
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
		weir_emit_open(decoder, request.name, &weir_group_struct);
		weir_decode_members_of(decoder, &weir_type_clone_reply, bytes, sizeof(bytes));
		weir_emit_unknown_tail(decoder, address, sizeof(bytes), size);
		weir_emit_close(decoder);
	}
	weir_emit_unsigned(decoder, "size", size);
}

static void print_fd_of_pid(struct weir_decoder *decoder, const struct weir_value *value)
{
	int pid = decoder->args[value->type->count];
	const struct weir_process *owner =
		decoder->detail->fds && pid > 0 ? weir_peek_process(decoder, pid) : NULL;

	weir_emit_foreign_fd(decoder, value->name, owner ? owner->pid : 0, value->number);
}

static void print_fd_of_pidfd(struct weir_decoder *decoder, const struct weir_value *value)
{
	int pidfd = decoder->args[value->type->count];
	const struct weir_piece *piece = decoder->detail->fds && pidfd >= 0
						 ? weir_peek_piece(decoder, WEIR_PIECE_FILE, pidfd)
						 : NULL;
	const struct weir_file *file = WEIR_PIECE_AS(struct weir_file, piece);

	weir_emit_foreign_fd(decoder, value->name,
			     file && (file->flags & WEIR_FILE_PIDFD) ? file->pid : 0,
			     value->number);
}

static void print_restart_syscall(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group resuming = { "<... resuming interrupted ", "", " ...>",
						    WEIR_SHAPE_WRAPPER };

	weir_emit_open(decoder, "resuming", &resuming);
	weir_emit_word(decoder, "resuming", decoder->previous_call ?: "system call");
	weir_emit_close(decoder);
}

/* For -e namespace=new. */
static void print_namespaces_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group link = { "", ":[", "]", WEIR_SHAPE_OBJECT };
	static const struct weir_group links = { "", ", ", "", WEIR_SHAPE_ARRAY };

	if (!decoder->detail->namespaces)
		return;
	enum weir_syscall call = weir_decoder_call(decoder);
	uint64_t flags = decoder->args[call == WEIR_SYS_setns];
	bool is_open = false;

	if (call == WEIR_SYS_clone3 &&
	    !weir_peek_before(decoder, decoder->args[0], &flags, sizeof(flags)))
		return;
	if (call == WEIR_SYS_clone)
		flags &= ~(uint64_t)CSIGNAL;
	for (size_t i = 0; i < WEIR_COUNT(weir_namespace_kinds); i++) {
		const struct weir_piece *piece =
			flags & weir_namespace_kinds[i].flag
				? weir_peek_piece(decoder, WEIR_PIECE_NAMESPACE,
						  weir_namespace_key(value->number, i))
				: NULL;

		if (!piece || piece->size < sizeof(uint64_t))
			continue;
		if (!is_open) {
			weir_emit_open(decoder, value->name, &weir_group_note);
			weir_emit_open(decoder, "namespaces", &links);
		}
		is_open = true;
		weir_emit_open(decoder, NULL, &link);
		weir_emit_word(decoder, "type", weir_namespace_kinds[i].name);
		weir_emit_unsigned(decoder, "inode", *(const uint64_t *)weir_piece_data(piece));
		weir_emit_close(decoder);
	}
	for (int i = 0; is_open && i < 2; i++)
		weir_emit_close(decoder);
}

static void print_persona_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_print_persona(decoder, &(struct weir_value){ "persona", .number = value->number });
	weir_emit_close(decoder);
}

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
	if (planner->verbose)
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
#define WAIT_STATUS POINTER(NUMBER(HEX, BYTES(4), PRINTER(weir_print_wait_status)), PRINTER(weir_print_if_nonzero_result))
#define THREAD_POINTER(...) NUMBER(ADDRESS, __VA_ARGS__, PRINTER(print_thread_pointer), \
	.plan = plan_thread_pointer)
#define CHILD NUMBER(PID, BYTES(4), PRINTER(print_namespaces_note))
#define ENTERED NUMBER(UNSIGNED, WORD, PRINTER(print_namespaces_note))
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
		{ "exit_signal", NUMBER(UNSIGNED, BYTES(8), .constants = &weir_signals, PRINTER(weir_print_named)) },
		{ "stack", ADDRESS64 }, { "stack_size", HEX64 },
		{ "tls", THREAD_POINTER(BYTES(8)), IF_BITS(0, CLONE_SETTLS) })
};

const struct weir_type weir_type_clone_reply = {
	MEMBERS({ NULL, HEX64 }, { "pidfd", POINTER64(FD), IF_BITS(0, CLONE_PIDFD) }, { NULL, HEX64 },
		{ "parent_tid", POINTER64(PID), IF_BITS(0, CLONE_PARENT_SETTID) })
};

const struct weir_type weir_type_clone_tids = { WEIR_KIND_ARRAY, BYTES(8), .element = INT };

/* Only the plan: struct clone_args on the way in, on the way out, and its later members. */
static const struct weir_field clone3_arguments[] = {
	{ "cl_args", POINTER(&weir_type_clone_request) },
	{ "cl_args", POINTER(&weir_type_clone_reply), OUT, AT(0) },
	{ "size", ULONG },
	{ "cl_args", POINTER(STRUCT({ "set_tid", &weir_type_clone_tids, IN, BY(1), AT(64) },
				    { "set_tid_size", U64 })), AT(0) },
	{ 0 },
};

static const struct weir_type namespace_request = {
	MEMBERS({ "size", UINT }, { "spare", HEX32, NONZERO }, { "ns_id", HEX64 },
		{ "ns_type", FLAGS(listns_types) }, { "spare2", HEX32, NONZERO },
		{ "user_ns_id", ENUM_OF(listns_owners, BYTES(8)) })
};

#define WAITID_REST { "infop", POINTER(&weir_type_siginfo), OUT }, \
	{ "options", FLAGS(wait_options) }, { "rusage", POINTER(&weir_type_rusage), OUT }

static const struct weir_case waitid_cases[] = {
	{ UAPI_P_PID, FIELDS({ "id", PID }, WAITID_REST) },
	{ UAPI_P_PGID, FIELDS({ "id", GROUP_ID }, WAITID_REST) },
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
	{ UAPI_KCMP_FILE, FIELDS({ "fd1", FD_OF(0, print_fd_of_pid) }, { "fd2", FD_OF(1, print_fd_of_pid) }) },
	{ UAPI_KCMP_EPOLL_TFD,
	  FIELDS({ "fd1", FD_OF(0, print_fd_of_pid) },
		 { "slot", POINTER(STRUCT({ "efd", FD_OF(1, print_fd_of_pid) }, { "tfd", FD_OF(1, print_fd_of_pid) },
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
	{ SYS(restart_syscall), 0, PRINTER(print_restart_syscall) },

	{ SYS(fork), CLASS_PROCESS, NULL, PID },
	{ SYS(vfork), CLASS_PROCESS, NULL, PID },
	{ SYS(clone), CLASS_PROCESS, clone_arguments, CHILD, PRINTER(print_clone) },
	{ SYS(clone3), CLASS_PROCESS, clone3_arguments, CHILD, PRINTER(print_clone3), .plan = plan_clone3 },
	{ SYS(unshare), 0, FIELDS({ "flags", FLAGS_OF(unshare_flags, WORD) }), ENTERED },
	{ SYS(setns), CLASS_DESC, FIELDS({ "fd", FD }, { "nstype", FLAGS(namespace_types) }), ENTERED },
	{ SYS(listns), 0,
	  FIELDS({ "req", POINTER(&namespace_request, .count = 32, PRINTER(weir_print_self_sized_struct), .plan = plan_self_sized) },
		 { "ns_ids", ARRAY(HEX64), OUT, BY_RESULT_UP_TO(2) }, { "nr_ns_ids", ULONG },
		 { "flags", HEX32 }) },

	{ SYS(wait4), CLASS_PROCESS,
	  FIELDS({ "pid", PID }, { "wstatus", WAIT_STATUS, OUT }, { "options", FLAGS(wait_options) },
		 { "rusage", POINTER(&weir_type_rusage, PRINTER(weir_print_if_nonzero_result)), OUT }), PID },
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
	{ SYS(setsid), 0, NULL, INT },

	{ SYS(pidfd_open), CLASS_DESC, FIELDS({ "pid", PID }, { "flags", FLAGS(pidfd_flags) }), FD },
	{ SYS(pidfd_getfd), CLASS_DESC,
	  FIELDS({ "pidfd", FD }, { "targetfd", FD_OF(0, print_fd_of_pidfd) }, { "flags", HEX32 }), FD },
	{ SYS(kcmp), 0,
	  FIELDS({ "pid1", PID }, { "pid2", PID }, { "type", ENUM(kcmp_types) },
		 CHOICE(2, kcmp_cases,
			.otherwise = FIELDS({ "idx1", HEX_LONG }, { "idx2", HEX_LONG }))) },
	{ SYS(personality), 0, FIELDS({ "persona", NUMBER(HEX, BYTES(4), PRINTER(weir_print_persona)) }),
	  NUMBER(HEX, BYTES(4), PRINTER(print_persona_note)) },
	{ 0 },
};
/* clang-format on */
