/* prctl, and seccomp, which grew out of it. */
#include <linux/prctl.h>

#include "syscall/common/generated/filter.h"
#include "syscall/process/generated/lifecycle.h"
#include "syscall/process/generated/prctl.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

static void print_ptracer(struct weir_decoder *decoder, const struct weir_value *value)
{
	if ((int)value->number == -1 || decoder->emitter->structured)
		weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_SIGNED,
				(int)value->number == -1 ? "PR_SET_PTRACER_ANY" : NULL);
	else
		weir_decode_plain(decoder, value);
}

/* arm64: flags above the length of a vector. */
static void print_vector_length(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t length = value->number & PR_SVE_VL_LEN_MASK;
	struct weir_expression expression;

	if (length == value->number && !decoder->emitter->structured) {
		weir_emit_hex(decoder, value->name, length);
	} else if (weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
					&weir_group_or, &expression)) {
		if (length != value->number)
			weir_emit_flags(decoder, NULL, value->type->constants,
					value->number - length);
		weir_emit_hex(decoder, NULL, length);
		weir_close_expression(decoder, &expression);
	}
}

/* arm64: a switch, what a wrong tag does, and the tags that may be generated. */
static void print_tagging(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t tags = (value->number & PR_MTE_TAG_MASK) >> PR_MTE_TAG_SHIFT;
	uint64_t rest =
		value->number & ~(PR_TAGGED_ADDR_ENABLE | PR_MTE_TCF_MASK | PR_MTE_TAG_MASK);
	struct weir_expression expression;

	if (!weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
				  &weir_group_or, &expression))
		return;
	weir_emit_wordf(decoder, NULL, "%sPR_TAGGED_ADDR_ENABLE",
			value->number & PR_TAGGED_ADDR_ENABLE ? "" : "!");
	weir_emit_enum(decoder, NULL, &weir_prctl_tag_faults, value->number & PR_MTE_TCF_MASK);
	if (tags)
		weir_emit_wordf(decoder, NULL, "%#x<<PR_MTE_TAG_SHIFT", (unsigned int)tags);
	if (rest)
		weir_emit_hex(decoder, NULL, rest);
	weir_close_expression(decoder, &expression);
}

/* RISC-V: whether vectors may be used now and after an exec, and whether that is inherited. */
static void print_vector_control(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_constants *states = &weir_prctl_vector_states;
	const uint64_t state = 3, inherit = 1 << 4, rest = value->number & ~(2 * inherit - 1);
	struct weir_expression expression;

	if (!weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
				  &weir_group_or, &expression))
		return;
	weir_emit_enum(decoder, NULL, states, value->number & state);
	weir_emit_open(decoder, NULL, &weir_group_shift);
	weir_emit_enum(decoder, NULL, states, value->number >> 2 & state);
	weir_emit_unsigned(decoder, NULL, 2);
	weir_emit_close(decoder);
	weir_emit_wordf(decoder, NULL, "%sPR_RISCV_V_VSTATE_CTRL_INHERIT",
			value->number & inherit ? "" : "!");
	if (rest)
		weir_emit_hex(decoder, NULL, rest);
	weir_close_expression(decoder, &expression);
}

/* Spells a result out as the type's element, if it is at least the type's count. */
static void print_spelled_result(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_constant_style style = decoder->emitter->style;

	if (style == WEIR_CONSTANTS_RAW || value->number < value->type->count)
		return;
	decoder->emitter->style = WEIR_CONSTANTS_ABBREV;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_decode_number(decoder, "flags", value->type->element, value->number);
	weir_emit_close(decoder);
	decoder->emitter->style = style;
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
#define SPELLED(type, least) NUMBER(HEX, WORD, .element = (type), .count = (least), PRINTER(print_spelled_result))
#define VECTOR(table) FLAGS_OF(table, WORD, PRINTER(print_vector_length))
#define VECTOR_RESULT(table) SPELLED(VECTOR(table), PR_SVE_VL_LEN_MASK + 1)
#define TAGGING NUMBER(HEX, WORD, PRINTER(print_tagging))
#define VECTOR_CONTROL NUMBER(HEX, WORD, PRINTER(print_vector_control))
#define ASPECT { "aspect", ENUM_OF(prctl_aspects, WORD) }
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

#define SPECULATION_STATE FLAGS_RESULT(prctl_speculation_states)
static const struct weir_case speculation_results[] = {
	{ UAPI_PR_SPEC_STORE_BYPASS, NULL, SPECULATION_STATE },
	{ UAPI_PR_SPEC_INDIRECT_BRANCH, NULL, SPECULATION_STATE },
	{ UAPI_PR_SPEC_L1D_FLUSH, NULL, SPECULATION_STATE },
};

static const struct weir_case core_cases[] = {
	{ UAPI_PR_SCHED_CORE_GET, FIELDS({ "cookie", POINTER(HEX64), OUT }) },
};

static const struct weir_case seccomp_mode_cases[] = {
	{ UAPI_SECCOMP_MODE_FILTER, FIELDS({ "prog", POINTER(&weir_type_seccomp_fprog) }) },
	{ UAPI_SECCOMP_MODE_STRICT },
};

static const struct weir_case prctl_cases[] = {
	{ UAPI_PR_SET_NAME, FIELDS({ "name", BOUNDED(15) }) },
	{ UAPI_PR_GET_NAME, FIELDS({ "name", BOUNDED(16), OUT }) },
	{ UAPI_PR_SET_VMA,
	  FIELDS({ "operation", ENUM_OF(prctl_vma_operations, WORD) },
		 CHOICE(1, vma_cases, .otherwise = FIELDS(FROM3))) },
	{ UAPI_PR_SET_PDEATHSIG, FIELDS({ "sig", NUMBER(UNSIGNED, WORD, .constants = &weir_signals, PRINTER(weir_print_named)) }) },
	{ UAPI_PR_GET_PDEATHSIG, FIELDS({ "sig", POINTER(SIGNAL), OUT }) },
	{ UAPI_PR_SET_DUMPABLE, FIELDS({ "dumpable", ENUM_OF(prctl_dumpable, WORD) }) },
	{ UAPI_PR_GET_DUMPABLE, NULL, NAMED_RESULT(prctl_dumpable) },
	{ UAPI_PR_SET_CHILD_SUBREAPER, set_number },
	{ UAPI_PR_GET_CHILD_SUBREAPER, get_int },
	{ UAPI_PR_SET_PTRACER, FIELDS({ "tracer", NUMBER(PID, BYTES(4), PRINTER(print_ptracer)) }) },
	{ UAPI_PR_GET_TID_ADDRESS, FIELDS({ "tidptr", POINTER(ADDRESS), OUT }) },
	{ UAPI_PR_SET_TIMERSLACK, FIELDS({ "value", LONG }) },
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
	{ UAPI_PR_GET_SPECULATION_CTRL, FIELDS(SPECULATION, CHOICE(1, speculation_results)) },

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
	  FIELDS({ "operation", ENUM(prctl_core_commands) }, { "pid", PID },
		 { "scope", ENUM_OF(prctl_core_scopes, BYTES(4), PRINTER(weir_print_hex_with_names)) },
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
	{ UAPI_PR_GET_FP_MODE, NULL, FLAGS_RESULT(prctl_fp_modes) },
	{ UAPI_PR_SVE_SET_VL, FIELDS({ "vector", VECTOR(prctl_sve_flags) }), VECTOR_RESULT(prctl_sve_flags) },
	{ UAPI_PR_SVE_GET_VL, NULL, VECTOR_RESULT(prctl_sve_flags) },
	{ UAPI_PR_SME_SET_VL, FIELDS({ "vector", VECTOR(prctl_sme_flags) }), VECTOR_RESULT(prctl_sme_flags) },
	{ UAPI_PR_SME_GET_VL, NULL, VECTOR_RESULT(prctl_sme_flags) },
	{ UAPI_PR_SET_TAGGED_ADDR_CTRL, FIELDS({ "tagging", TAGGING }, FROM3) },
	{ UAPI_PR_GET_TAGGED_ADDR_CTRL, all_unused, SPELLED(TAGGING, 0) },
	{ UAPI_PR_PAC_GET_ENABLED_KEYS, all_unused, FLAGS_RESULT(prctl_pac_address_keys) },
	{ UAPI_PR_PAC_RESET_KEYS, FIELDS({ "keys", FLAGS_OF(prctl_pac_keys, WORD) }, FROM3) },
	{ UAPI_PR_PAC_SET_ENABLED_KEYS,
	  FIELDS({ "keys", ADDRESS_KEYS }, { "enabled", ADDRESS_KEYS }, FROM4) },
	{ UAPI_PR_RISCV_V_SET_CONTROL, FIELDS({ "vector_control", VECTOR_CONTROL }) },
	{ UAPI_PR_RISCV_V_GET_CONTROL, NULL, SPELLED(VECTOR_CONTROL, 0) },
	{ UAPI_PR_RISCV_SET_ICACHE_FLUSH_CTX,
	  FIELDS({ "context", ENUM_OF(prctl_flush_contexts, WORD) }, { "reach", ENUM_OF(prctl_flush_scopes, WORD) }) },
	{ UAPI_PR_PPC_GET_DEXCR, FIELDS(ASPECT, FROM3), FLAGS_RESULT(prctl_aspect_controls) },
	{ UAPI_PR_PPC_SET_DEXCR, FIELDS(ASPECT, { "aspect_control", FLAGS_OF(prctl_aspect_controls, WORD) }, FROM4) },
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
