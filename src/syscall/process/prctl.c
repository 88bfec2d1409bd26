/* prctl, and seccomp, which grew out of it. */
#include "syscall/process/generated/prctl.h"
#include "syscall/common/generated/filter.h"
#include "syscall/process/generated/lifecycle.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

/* The kernel reads or writes at most `count` bytes of a thread's name, so they need no NUL. */
static void print_thread_name(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t limit = decoder->detail->string_limit;
	size_t length;
	const char *name = weir_peek_string(decoder, value->number, value->type->count, &length);

	if (name)
		weir_emit_string(decoder, value->name, name, WEIR_MIN(length, limit),
				 length > limit || length == value->type->count ? WEIR_STRING_CUT
										: 0);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

static void print_ptracer(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_SIGNED,
			(int)value->number == -1 ? "PR_SET_PTRACER_ANY" : NULL);
}

/* clang-format off */
/* The arguments from the Nth on, which the option has no use for. */
#define FROM5 { "arg5", HEX_LONG }
#define FROM4 { "arg4", HEX_LONG }, FROM5
#define FROM3 { "arg3", HEX_LONG }, FROM4
#define FROM2 { "arg2", HEX_LONG }, FROM3

#define CAPABILITY { "capability", &weir_type_capability }
#define NAMED_RESULT(table) NUMBER(UNSIGNED, WORD, .constants = &weir_##table, PRINTER(weir_print_name_note))
#define FLAGS_RESULT(table) FLAGS_OF(table, WORD, PRINTER(weir_print_flags_note))
#define SPECULATION { "feature", ENUM_OF(prctl_speculations, WORD) }
#define ADDRESS_KEYS FLAGS_OF(prctl_pac_address_keys, WORD)

static const struct weir_field all_unused[] = { FROM2, { 0 } };
static const struct weir_field get_int[] = { { "value", POINTER(UINT), OUT }, { 0 } };
static const struct weir_field set_number[] = { { "value", ULONG }, { 0 } };
static const struct weir_field set_switch[] = { { "value", ULONG }, FROM3, { 0 } };
static const struct weir_field one_capability[] = { CAPABILITY, { 0 } };
static const struct weir_field ambient_capability[] = { CAPABILITY, FROM4, { 0 } };
static const struct weir_field speculation_control[] = {
	{ "control", ENUM_OF(prctl_speculation_controls, WORD) }, { 0 },
};

static const struct weir_case ambient_cases[] = {
	{ UAPI_PR_CAP_AMBIENT_IS_SET, ambient_capability },
	{ UAPI_PR_CAP_AMBIENT_RAISE, ambient_capability },
	{ UAPI_PR_CAP_AMBIENT_LOWER, ambient_capability },
};

static const struct weir_case mce_cases[] = {
	{ UAPI_PR_MCE_KILL_SET, FIELDS({ "policy", ENUM_OF(prctl_mce_policies, WORD) }, FROM4) },
};

static const struct weir_case vma_cases[] = {
	{ UAPI_PR_SET_VMA_ANON_NAME,
	  FIELDS({ "addr", ADDRESS }, { "length", ULONG }, { "name", STRING }) },
};

static const struct weir_case speculation_cases[] = {
	{ UAPI_PR_SPEC_STORE_BYPASS, speculation_control },
	{ UAPI_PR_SPEC_INDIRECT_BRANCH, speculation_control },
	{ UAPI_PR_SPEC_L1D_FLUSH, speculation_control },
};

static const struct weir_case core_cases[] = {
	{ UAPI_PR_SCHED_CORE_GET, FIELDS({ "cookie", POINTER(HEX64), OUT }) },
};

static const struct weir_case seccomp_mode_cases[] = {
	{ UAPI_SECCOMP_MODE_FILTER, FIELDS({ "prog", POINTER(&weir_type_seccomp_fprog) }) },
	{ UAPI_SECCOMP_MODE_STRICT },
};

static const struct weir_case prctl_cases[] = {
	{ UAPI_PR_SET_NAME, FIELDS({ "name", STRING_WITH(.count = 15, PRINTER(print_thread_name)) }) },
	{ UAPI_PR_GET_NAME, FIELDS({ "name", STRING_WITH(.count = 16, PRINTER(print_thread_name)), OUT }) },
	{ UAPI_PR_SET_VMA,
	  FIELDS({ "operation", ENUM_OF(prctl_vma_operations, WORD) },
		 CHOICE(1, vma_cases, .otherwise = FIELDS(FROM3))) },
	{ UAPI_PR_SET_PDEATHSIG, FIELDS({ "sig", NUMBER(UNSIGNED, WORD, PRINTER(weir_print_exit_signal)) }) },
	{ UAPI_PR_GET_PDEATHSIG, FIELDS({ "sig", POINTER(SIGNAL), OUT }) },
	{ UAPI_PR_SET_DUMPABLE, FIELDS({ "dumpable", ENUM_OF(prctl_dumpable, WORD) }) },
	{ UAPI_PR_GET_DUMPABLE, NULL, NAMED_RESULT(prctl_dumpable) },
	{ UAPI_PR_SET_CHILD_SUBREAPER, set_number },
	{ UAPI_PR_GET_CHILD_SUBREAPER, get_int },
	{ UAPI_PR_SET_PTRACER, FIELDS({ "tracer", NUMBER(SIGNED, BYTES(4), PRINTER(print_ptracer)) }) },
	{ UAPI_PR_GET_TID_ADDRESS, FIELDS({ "tidptr", POINTER(ADDRESS), OUT }) },
	{ UAPI_PR_SET_TIMERSLACK, set_number },
	{ UAPI_PR_GET_TIMERSLACK },

	{ UAPI_PR_CAPBSET_READ, one_capability },
	{ UAPI_PR_CAPBSET_DROP, one_capability },
	{ UAPI_PR_CAP_AMBIENT,
	  FIELDS({ "operation", ENUM_OF(prctl_ambient_operations, WORD) },
		 CHOICE(1, ambient_cases, .otherwise = FIELDS(FROM3))) },
	{ UAPI_PR_SET_KEEPCAPS, set_number },
	{ UAPI_PR_GET_KEEPCAPS },
	{ UAPI_PR_SET_SECUREBITS, FIELDS({ "bits", FLAGS_OF(secure_bits, WORD) }) },
	{ UAPI_PR_GET_SECUREBITS, NULL, FLAGS_RESULT(secure_bits) },
	{ UAPI_PR_SET_NO_NEW_PRIVS, set_switch },
	{ UAPI_PR_SET_SECCOMP,
	  FIELDS({ "mode", ENUM_OF(seccomp_modes, WORD) },
		 CHOICE(1, seccomp_mode_cases, .otherwise = FIELDS(FROM3))) },
	{ UAPI_PR_GET_SECCOMP },
	{ UAPI_PR_SET_SYSCALL_USER_DISPATCH,
	  FIELDS({ "dispatch", ENUM_OF(prctl_dispatch_modes, WORD) }, { "offset", HEX_LONG },
		 { "size", HEX_LONG }, { "selector", ADDRESS }) },
	{ UAPI_PR_SET_SPECULATION_CTRL,
	  FIELDS(SPECULATION, CHOICE(1, speculation_cases, .otherwise = FIELDS({ "arg3", HEX_LONG }))) },
	{ UAPI_PR_GET_SPECULATION_CTRL, FIELDS(SPECULATION), FLAGS_RESULT(prctl_speculation_states) },

	{ UAPI_PR_SET_MM, FIELDS({ "field", ENUM(prctl_mm_fields) }, FROM3) },
	{ UAPI_PR_SET_THP_DISABLE, set_switch },
	{ UAPI_PR_SET_MDWE, FIELDS({ "mask", FLAGS_OF(prctl_mdwe_flags, WORD) }, FROM3) },
	{ UAPI_PR_GET_MDWE, all_unused, FLAGS_RESULT(prctl_mdwe_flags) },
	{ UAPI_PR_MCE_KILL,
	  FIELDS({ "operation", ENUM_OF(prctl_mce_operations, WORD) },
		 CHOICE(1, mce_cases, .otherwise = FIELDS(FROM3))) },
	{ UAPI_PR_MCE_KILL_GET, all_unused, NAMED_RESULT(prctl_mce_policies) },
	{ UAPI_PR_SET_IO_FLUSHER, set_switch },
	{ UAPI_PR_SCHED_CORE,
	  FIELDS({ "operation", ENUM_OF(prctl_core_commands, WORD) }, { "pid", PID },
		 { "scope", ENUM_OF(prctl_core_scopes, WORD, PRINTER(weir_print_hex_with_names)) },
		 CHOICE(1, core_cases, .otherwise = FIELDS({ "arg5", ADDRESS }))) },
	{ UAPI_PR_SET_TSC, FIELDS({ "tsc", ENUM(prctl_tsc) }) },
	{ UAPI_PR_GET_TSC, FIELDS({ "tsc", POINTER(ENUM(prctl_tsc)), OUT }) },
	{ UAPI_PR_SET_TIMING, set_number },
	{ UAPI_PR_GET_TIMING },
	{ UAPI_PR_TASK_PERF_EVENTS_DISABLE },
	{ UAPI_PR_TASK_PERF_EVENTS_ENABLE },

	/* For other processors. */
	{ UAPI_PR_SET_UNALIGN, FIELDS({ "unalign", FLAGS(prctl_unalign) }) },
	{ UAPI_PR_GET_UNALIGN, FIELDS({ "unalign", POINTER(FLAGS(prctl_unalign)), OUT }) },
	{ UAPI_PR_SET_FPEMU, set_number },
	{ UAPI_PR_GET_FPEMU, get_int },
	{ UAPI_PR_SET_FPEXC, set_number },
	{ UAPI_PR_GET_FPEXC, get_int },
	{ UAPI_PR_SET_ENDIAN, set_number },
	{ UAPI_PR_GET_ENDIAN, get_int },
	{ UAPI_PR_SET_FP_MODE, FIELDS({ "fp_mode", FLAGS(prctl_fp_modes) }) },
	{ UAPI_PR_GET_FP_MODE },
	{ UAPI_PR_SVE_SET_VL, FIELDS({ "arg2", HEX_LONG }) },
	{ UAPI_PR_SVE_GET_VL },
	{ UAPI_PR_SME_SET_VL, FIELDS({ "arg2", HEX_LONG }) },
	{ UAPI_PR_SME_GET_VL },
	{ UAPI_PR_PAC_RESET_KEYS, FIELDS({ "keys", FLAGS_OF(prctl_pac_keys, WORD) }, FROM3) },
	{ UAPI_PR_PAC_SET_ENABLED_KEYS,
	  FIELDS({ "keys", ADDRESS_KEYS }, { "enabled", ADDRESS_KEYS }, FROM4) },
};

static const struct weir_case seccomp_cases[] = {
	{ UAPI_SECCOMP_SET_MODE_FILTER,
	  FIELDS({ "flags", FLAGS(seccomp_filter_flags) },
		 { "prog", POINTER(&weir_type_seccomp_fprog) }) },
	{ UAPI_SECCOMP_GET_ACTION_AVAIL,
	  FIELDS({ "unused_flags", HEX32 }, { "action", POINTER(ENUM(seccomp_actions)) }) },
	{ UAPI_SECCOMP_GET_NOTIF_SIZES,
	  FIELDS({ "unused_flags", HEX32 },
		 { "sizes", POINTER(STRUCT({ "seccomp_notif", U16 }, { "seccomp_notif_resp", U16 },
					   { "seccomp_data", U16 })), OUT }) },
};

const struct weir_row weir_prctl_rows[] = {
	{ SYS(prctl), CLASS_CREDS,
	  FIELDS({ "op", ENUM(prctl_options) }, CHOICE(0, prctl_cases, .otherwise = all_unused)) },
	{ SYS(seccomp), 0,
	  FIELDS({ "op", ENUM(seccomp_operations) },
		 CHOICE(0, seccomp_cases,
			.otherwise = FIELDS({ "unused_flags", HEX32 }, { "args", ADDRESS }))) },
	{ 0 },
};
/* clang-format on */
