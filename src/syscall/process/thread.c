/* What the kernel keeps for a thread on behalf of its C library. */
#include "syscall/process/generated/thread.h"
#include "syscall/planner.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

static void plan_chosen_entry(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_value(planner, POINTER(UINT), &(struct weir_plan_source){ WEIR_PLAN_ARG0 });
}

/* clang-format off */
#define USER_DESC (&weir_type_user_desc_pointer)
#define XFEATURES POINTER(FLAGS_OF(xfeature_masks, BYTES(8), PRINTER(hex_with_names)))
#define XFEATURE ENUM_OF(xfeatures, WORD, PRINTER(hex_with_names))

static const struct weir_type user_desc = { WEIR_KIND_STRUCT, BYTES(16), PRINTER(user_desc) };
const struct weir_type weir_type_user_desc_pointer = { WEIR_KIND_POINTER, WORD, .element = &user_desc };

static const struct weir_case arch_prctl_cases[] = {
	{ UAPI_ARCH_GET_FS, FIELDS({ "base", POINTER(ADDRESS), OUT }) },
	{ UAPI_ARCH_GET_GS, FIELDS({ "base", POINTER(ADDRESS), OUT }) },
	{ UAPI_ARCH_GET_CPUID },
	{ UAPI_ARCH_GET_XCOMP_SUPP, FIELDS({ "features", XFEATURES, OUT }) },
	{ UAPI_ARCH_GET_XCOMP_PERM, FIELDS({ "features", XFEATURES, OUT }) },
	{ UAPI_ARCH_GET_XCOMP_GUEST_PERM, FIELDS({ "features", XFEATURES, OUT }) },
	{ UAPI_ARCH_REQ_XCOMP_PERM, FIELDS({ "feature", XFEATURE }) },
	{ UAPI_ARCH_REQ_XCOMP_GUEST_PERM, FIELDS({ "feature", XFEATURE }) },
};

static const struct weir_field membarrier_arguments[] = {
	{ "flags", FLAGS(membarrier_flags) },
	{ "cpu_id", INT, IF_BITS(1, UAPI_MEMBARRIER_CMD_FLAG_CPU) }, { 0 },
};

static const struct weir_case membarrier_cases[] = {
	{ UAPI_MEMBARRIER_CMD_QUERY, membarrier_arguments,
	  FLAGS_OF(membarrier_commands, BYTES(4), PRINTER(flags_note)) },
};

const struct weir_row weir_thread_rows[] = {
	{ SYS(arch_prctl), 0,
	  FIELDS({ "op", ENUM(arch_prctl_codes) },
		 CHOICE(0, arch_prctl_cases, .otherwise = FIELDS({ "addr", HEX_LONG }))) },
	{ SYS(set_tid_address), 0, FIELDS({ "tidptr", HEX_LONG }) },
	{ SYS(set_robust_list), 0, FIELDS({ "head", ADDRESS }, { "size", ULONG }) },
	{ SYS(get_robust_list), 0,
	  FIELDS({ "pid", PID }, { "head", POINTER(ADDRESS), OUT }, { "size", POINTER(ULONG), OUT }) },
	{ SYS(rseq), 0,
	  FIELDS({ "rseq", HEX_LONG }, { "rseq_len", HEX_LONG }, { "flags", HEX_LONG },
		 { "sig", HEX_LONG }) },
	{ SYS(rseq_slice_yield) },
	{ SYS(membarrier), 0,
	  FIELDS({ "cmd", ENUM(membarrier_commands) },
		 CHOICE(0, membarrier_cases, .otherwise = membarrier_arguments)) },

	{ SYS(set_thread_area), 0, FIELDS({ "u_info", USER_DESC }),
	  NUMBER(UNSIGNED, WORD, PRINTER(chosen_entry), .plan = plan_chosen_entry) },
	{ SYS(get_thread_area), 0, FIELDS({ "u_info", USER_DESC, INOUT }), PRINTER(get_thread_area) },
	{ SYS(modify_ldt), 0,
	  FIELDS({ "func", INT },
		 { "ptr", POINTER(&user_desc, PRINTER(if_exact_size)), IN, BY(2) },
		 { "bytecount", ULONG }), NUMBER(UNSIGNED, WORD, PRINTER(int_error_note)) },

	/* The trampolines of uprobes make these. */
	{ SYS(uprobe) },
	{ SYS(uretprobe) },
	{ 0 },
};
/* clang-format on */
