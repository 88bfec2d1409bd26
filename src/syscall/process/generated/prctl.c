/* Generated from prctl.constants by scripts/generate_constants.py. */
#include "syscall/process/generated/prctl.h"

const struct weir_constants weir_prctl_options = {
	WEIR_ENTRIES(32){
		{ 0x1, "PR_SET_PDEATHSIG" },
		{ 0x2, "PR_GET_PDEATHSIG" },
		{ 0x3, "PR_GET_DUMPABLE" },
		{ 0x4, "PR_SET_DUMPABLE" },
		{ 0x5, "PR_GET_UNALIGN" },
		{ 0x6, "PR_SET_UNALIGN" },
		{ 0x7, "PR_GET_KEEPCAPS" },
		{ 0x8, "PR_SET_KEEPCAPS" },
		{ 0x9, "PR_GET_FPEMU" },
		{ 0xa, "PR_SET_FPEMU" },
		{ 0xb, "PR_GET_FPEXC" },
		{ 0xc, "PR_SET_FPEXC" },
		{ 0xd, "PR_GET_TIMING" },
		{ 0xe, "PR_SET_TIMING" },
		{ 0xf, "PR_SET_NAME" },
		{ 0x10, "PR_GET_NAME" },
		{ 0x13, "PR_GET_ENDIAN" },
		{ 0x14, "PR_SET_ENDIAN" },
		{ 0x15, "PR_GET_SECCOMP" },
		{ 0x16, "PR_SET_SECCOMP" },
		{ 0x19, "PR_GET_TSC" },
		{ 0x1a, "PR_SET_TSC" },
		{ 0x1b, "PR_GET_SECUREBITS" },
		{ 0x1c, "PR_SET_SECUREBITS" },
		{ 0x1d, "PR_SET_TIMERSLACK" },
		{ 0x1e, "PR_GET_TIMERSLACK" },
		{ 0x23, "PR_SET_MM" },
		{ 0x24, "PR_SET_CHILD_SUBREAPER" },
		{ 0x25, "PR_GET_CHILD_SUBREAPER" },
		{ 0x26, "PR_SET_NO_NEW_PRIVS" },
		{ 0x27, "PR_GET_NO_NEW_PRIVS" },
		{ 0x28, "PR_GET_TID_ADDRESS" },
		{ 0x29, "PR_SET_THP_DISABLE" },
		{ 0x2a, "PR_GET_THP_DISABLE" },
		{ 0x2d, "PR_SET_FP_MODE" },
		{ 0x2e, "PR_GET_FP_MODE" },
		{ 0x34, "PR_GET_SPECULATION_CTRL" },
		{ 0x35, "PR_SET_SPECULATION_CTRL" },
		{ 0x37, "PR_SET_TAGGED_ADDR_CTRL" },
		{ 0x38, "PR_GET_TAGGED_ADDR_CTRL" },
		{ 0x39, "PR_SET_IO_FLUSHER" },
		{ 0x3a, "PR_GET_IO_FLUSHER" },
		{ 0x3b, "PR_SET_SYSCALL_USER_DISPATCH" },
		{ 0x41, "PR_SET_MDWE" },
		{ 0x42, "PR_GET_MDWE" },
		{ 0x43, "PR_SET_MEMORY_MERGE" },
		{ 0x44, "PR_GET_MEMORY_MERGE" },
		{ 0x41555856, "PR_GET_AUXV" },
		{ 0x53564d41, "PR_SET_VMA" },
		{ 0x59616d61, "PR_SET_PTRACER" },
		{ 0x17, "PR_CAPBSET_READ" },
		{ 0x18, "PR_CAPBSET_DROP" },
		{ 0x1f, "PR_TASK_PERF_EVENTS_DISABLE" },
		{ 0x20, "PR_TASK_PERF_EVENTS_ENABLE" },
		{ 0x21, "PR_MCE_KILL" },
		{ 0x22, "PR_MCE_KILL_GET" },
		{ 0x2b, "PR_MPX_ENABLE_MANAGEMENT" },
		{ 0x2c, "PR_MPX_DISABLE_MANAGEMENT" },
		{ 0x2f, "PR_CAP_AMBIENT" },
		{ 0x32, "PR_SVE_SET_VL" },
		{ 0x33, "PR_SVE_GET_VL" },
		{ 0x3f, "PR_SME_SET_VL" },
		{ 0x40, "PR_SME_GET_VL" },
		{ 0x36, "PR_PAC_RESET_KEYS" },
		{ 0x3c, "PR_PAC_SET_ENABLED_KEYS" },
		{ 0x3d, "PR_PAC_GET_ENABLED_KEYS" },
		{ 0x3e, "PR_SCHED_CORE" },
		{ 0x45, "PR_RISCV_V_SET_CONTROL" },
		{ 0x46, "PR_RISCV_V_GET_CONTROL" },
		{ 0x47, "PR_RISCV_SET_ICACHE_FLUSH_CTX" },
		{ 0x48, "PR_PPC_GET_DEXCR" },
		{ 0x49, "PR_PPC_SET_DEXCR" },
		{ 0x4a, "PR_GET_SHADOW_STACK_STATUS" },
		{ 0x4b, "PR_SET_SHADOW_STACK_STATUS" },
		{ 0x4c, "PR_LOCK_SHADOW_STACK_STATUS" },
		{ 0x4d, "PR_TIMER_CREATE_RESTORE_IDS" },
		{ 0x4e, "PR_FUTEX_HASH" },
		{ 0x4f, "PR_RSEQ_SLICE_EXTENSION" },
		{ 0x50, "PR_GET_CFI" },
		{ 0x51, "PR_SET_CFI" },
	},
	.count = 80,
	.unknown = "PR_???",
};

const struct weir_constants weir_prctl_dumpable = {
	WEIR_ENTRIES(24){
		{ 0x0, "SUID_DUMP_DISABLE" },
		{ 0x1, "SUID_DUMP_USER" },
		{ 0x2, "SUID_DUMP_ROOT" },
	},
	.count = 3,
	.unknown = "SUID_DUMP_???",
};

const struct weir_constants weir_prctl_unalign = {
	WEIR_ENTRIES(24){
		{ 0x1, "PR_UNALIGN_NOPRINT" },
		{ 0x2, "PR_UNALIGN_SIGBUS" },
	},
	.count = 2,
	.unknown = "PR_UNALIGN_???",
};

const struct weir_constants weir_prctl_tsc = {
	WEIR_ENTRIES(16){
		{ 0x1, "PR_TSC_ENABLE" },
		{ 0x2, "PR_TSC_SIGSEGV" },
	},
	.count = 2,
	.unknown = "PR_TSC_???",
};

const struct weir_constants weir_prctl_mce_operations = {
	WEIR_ENTRIES(24){
		{ 0x0, "PR_MCE_KILL_CLEAR" },
		{ 0x1, "PR_MCE_KILL_SET" },
	},
	.count = 2,
	.unknown = "PR_MCE_KILL_???",
};

const struct weir_constants weir_prctl_mce_policies = {
	WEIR_ENTRIES(24){
		{ 0x0, "PR_MCE_KILL_LATE" },
		{ 0x1, "PR_MCE_KILL_EARLY" },
		{ 0x2, "PR_MCE_KILL_DEFAULT" },
	},
	.count = 3,
	.unknown = "PR_MCE_KILL_???",
};

const struct weir_constants weir_prctl_mm_fields = {
	WEIR_ENTRIES(24){
		{ 0x1, "PR_SET_MM_START_CODE" },
		{ 0x2, "PR_SET_MM_END_CODE" },
		{ 0x3, "PR_SET_MM_START_DATA" },
		{ 0x4, "PR_SET_MM_END_DATA" },
		{ 0x5, "PR_SET_MM_START_STACK" },
		{ 0x6, "PR_SET_MM_START_BRK" },
		{ 0x7, "PR_SET_MM_BRK" },
		{ 0x8, "PR_SET_MM_ARG_START" },
		{ 0x9, "PR_SET_MM_ARG_END" },
		{ 0xa, "PR_SET_MM_ENV_START" },
		{ 0xb, "PR_SET_MM_ENV_END" },
		{ 0xc, "PR_SET_MM_AUXV" },
		{ 0xd, "PR_SET_MM_EXE_FILE" },
		{ 0xe, "PR_SET_MM_MAP" },
		{ 0xf, "PR_SET_MM_MAP_SIZE" },
	},
	.count = 15,
	.unknown = "PR_SET_MM_???",
};

const struct weir_constants weir_prctl_vma_operations = {
	WEIR_ENTRIES(24){
		{ 0x0, "PR_SET_VMA_ANON_NAME" },
	},
	.count = 1,
	.unknown = "PR_SET_VMA_???",
};

const struct weir_constants weir_prctl_ambient_operations = {
	WEIR_ENTRIES(32){
		{ 0x1, "PR_CAP_AMBIENT_IS_SET" },
		{ 0x2, "PR_CAP_AMBIENT_RAISE" },
		{ 0x3, "PR_CAP_AMBIENT_LOWER" },
		{ 0x4, "PR_CAP_AMBIENT_CLEAR_ALL" },
	},
	.count = 4,
	.unknown = "PR_CAP_AMBIENT_???",
};

const struct weir_constants weir_prctl_fp_modes = {
	WEIR_ENTRIES(16){
		{ 0x1, "PR_FP_MODE_FR" },
		{ 0x2, "PR_FP_MODE_FRE" },
	},
	.count = 2,
	.unknown = "PR_FP_MODE_???",
};

const struct weir_constants weir_prctl_speculations = {
	WEIR_ENTRIES(24){
		{ 0x0, "PR_SPEC_STORE_BYPASS" },
		{ 0x1, "PR_SPEC_INDIRECT_BRANCH" },
		{ 0x2, "PR_SPEC_L1D_FLUSH" },
	},
	.count = 3,
	.unknown = "PR_SPEC_???",
};

const struct weir_constants weir_prctl_speculation_states = {
	WEIR_ENTRIES(24){
		{ 0x0, "PR_SPEC_NOT_AFFECTED" },
		{ 0x1, "PR_SPEC_PRCTL" },
		{ 0x2, "PR_SPEC_ENABLE" },
		{ 0x4, "PR_SPEC_DISABLE" },
		{ 0x8, "PR_SPEC_FORCE_DISABLE" },
		{ 0x10, "PR_SPEC_DISABLE_NOEXEC" },
	},
	.count = 6,
	.unknown = "PR_SPEC_???",
};

const struct weir_constants weir_prctl_speculation_controls = {
	WEIR_ENTRIES(24){
		{ 0x2, "PR_SPEC_ENABLE" },
		{ 0x4, "PR_SPEC_DISABLE" },
		{ 0x8, "PR_SPEC_FORCE_DISABLE" },
		{ 0x10, "PR_SPEC_DISABLE_NOEXEC" },
	},
	.count = 4,
	.unknown = "PR_SPEC_???",
};

const struct weir_constants weir_prctl_pac_keys = {
	WEIR_ENTRIES(16){
		{ 0x1, "PR_PAC_APIAKEY" },
		{ 0x2, "PR_PAC_APIBKEY" },
		{ 0x4, "PR_PAC_APDAKEY" },
		{ 0x8, "PR_PAC_APDBKEY" },
		{ 0x10, "PR_PAC_APGAKEY" },
	},
	.count = 5,
	.unknown = "PR_PAC_???",
};

const struct weir_constants weir_prctl_pac_address_keys = {
	WEIR_ENTRIES(16){
		{ 0x1, "PR_PAC_APIAKEY" },
		{ 0x2, "PR_PAC_APIBKEY" },
		{ 0x4, "PR_PAC_APDAKEY" },
		{ 0x8, "PR_PAC_APDBKEY" },
	},
	.count = 4,
	.unknown = "PR_PAC_???",
};

const struct weir_constants weir_prctl_sve_flags = {
	WEIR_ENTRIES(24){
		{ 0x40000, "PR_SVE_SET_VL_ONEXEC" },
		{ 0x20000, "PR_SVE_VL_INHERIT" },
	},
	.count = 2,
};

const struct weir_constants weir_prctl_sme_flags = {
	WEIR_ENTRIES(24){
		{ 0x40000, "PR_SME_SET_VL_ONEXEC" },
		{ 0x20000, "PR_SME_VL_INHERIT" },
	},
	.count = 2,
};

const struct weir_constants weir_prctl_tag_faults = {
	WEIR_ENTRIES(24){
		{ 0x0, "PR_MTE_TCF_NONE" },
		{ 0x2, "PR_MTE_TCF_SYNC" },
		{ 0x4, "PR_MTE_TCF_ASYNC" },
		{ 0x6, "PR_MTE_TCF_MASK" },
	},
	.count = 4,
	.unknown = "PR_MTE_TCF_???",
};

const struct weir_constants weir_prctl_vector_states = {
	WEIR_ENTRIES(32){
		{ 0x0, "PR_RISCV_V_VSTATE_CTRL_DEFAULT" },
		{ 0x1, "PR_RISCV_V_VSTATE_CTRL_OFF" },
		{ 0x2, "PR_RISCV_V_VSTATE_CTRL_ON" },
	},
	.count = 3,
	.unknown = "PR_RISCV_V_VSTATE_CTRL_???",
};

const struct weir_constants weir_prctl_flush_contexts = {
	WEIR_ENTRIES(32){
		{ 0x0, "PR_RISCV_CTX_SW_FENCEI_ON" },
		{ 0x1, "PR_RISCV_CTX_SW_FENCEI_OFF" },
	},
	.count = 2,
	.unknown = "PR_RISCV_CTX_???",
};

const struct weir_constants weir_prctl_flush_scopes = {
	WEIR_ENTRIES(32){
		{ 0x0, "PR_RISCV_SCOPE_PER_PROCESS" },
		{ 0x1, "PR_RISCV_SCOPE_PER_THREAD" },
	},
	.count = 2,
	.unknown = "PR_RISCV_SCOPE_???",
};

const struct weir_constants weir_prctl_aspects = {
	WEIR_ENTRIES(24){
		{ 0x0, "PR_PPC_DEXCR_SBHE" },
		{ 0x1, "PR_PPC_DEXCR_IBRTPD" },
		{ 0x2, "PR_PPC_DEXCR_SRAPD" },
		{ 0x3, "PR_PPC_DEXCR_NPHIE" },
	},
	.count = 4,
	.unknown = "PR_PPC_DEXCR_???",
};

const struct weir_constants weir_prctl_aspect_controls = {
	WEIR_ENTRIES(32){
		{ 0x1, "PR_PPC_DEXCR_CTRL_EDITABLE" },
		{ 0x2, "PR_PPC_DEXCR_CTRL_SET" },
		{ 0x4, "PR_PPC_DEXCR_CTRL_CLEAR" },
		{ 0x8, "PR_PPC_DEXCR_CTRL_SET_ONEXEC" },
		{ 0x10, "PR_PPC_DEXCR_CTRL_CLEAR_ONEXEC" },
	},
	.count = 5,
	.unknown = "PR_PPC_DEXCR_CTRL_???",
};

const struct weir_constants weir_prctl_dispatch_modes = {
	WEIR_ENTRIES(32){
		{ 0x0, "PR_SYS_DISPATCH_OFF" },
		{ 0x1, "PR_SYS_DISPATCH_ON" },
		{ 0x2, "PR_SYS_DISPATCH_INCLUSIVE_ON" },
	},
	.count = 3,
	.unknown = "PR_SYS_DISPATCH_???",
};

const struct weir_constants weir_prctl_core_commands = {
	WEIR_ENTRIES(32){
		{ 0x0, "PR_SCHED_CORE_GET" },
		{ 0x1, "PR_SCHED_CORE_CREATE" },
		{ 0x2, "PR_SCHED_CORE_SHARE_TO" },
		{ 0x3, "PR_SCHED_CORE_SHARE_FROM" },
	},
	.count = 4,
	.unknown = "PR_SCHED_CORE_???",
};

const struct weir_constants weir_prctl_core_scopes = {
	WEIR_ENTRIES(16){
		{ 0x0, "PIDTYPE_PID" },
		{ 0x1, "PIDTYPE_TGID" },
		{ 0x2, "PIDTYPE_PGID" },
		{ 0x3, "PIDTYPE_SID" },
	},
	.count = 4,
	.unknown = "PIDTYPE_???",
};

const struct weir_constants weir_prctl_mdwe_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "PR_MDWE_REFUSE_EXEC_GAIN" },
		{ 0x2, "PR_MDWE_NO_INHERIT" },
	},
	.count = 2,
	.unknown = "PR_MDWE_???",
};

const struct weir_constants weir_secure_bits = {
	WEIR_ENTRIES(40){
		{ 0x1, "SECBIT_NOROOT" },
		{ 0x2, "SECBIT_NOROOT_LOCKED" },
		{ 0x4, "SECBIT_NO_SETUID_FIXUP" },
		{ 0x8, "SECBIT_NO_SETUID_FIXUP_LOCKED" },
		{ 0x10, "SECBIT_KEEP_CAPS" },
		{ 0x20, "SECBIT_KEEP_CAPS_LOCKED" },
		{ 0x40, "SECBIT_NO_CAP_AMBIENT_RAISE" },
		{ 0x80, "SECBIT_NO_CAP_AMBIENT_RAISE_LOCKED" },
		{ 0x100, "SECBIT_EXEC_RESTRICT_FILE" },
		{ 0x200, "SECBIT_EXEC_RESTRICT_FILE_LOCKED" },
		{ 0x400, "SECBIT_EXEC_DENY_INTERACTIVE" },
		{ 0x800, "SECBIT_EXEC_DENY_INTERACTIVE_LOCKED" },
	},
	.count = 12,
	.unknown = "SECBIT_???",
};

const struct weir_constants weir_seccomp_modes = {
	WEIR_ENTRIES(24){
		{ 0x0, "SECCOMP_MODE_DISABLED" },
		{ 0x1, "SECCOMP_MODE_STRICT" },
		{ 0x2, "SECCOMP_MODE_FILTER" },
	},
	.count = 3,
	.unknown = "SECCOMP_MODE_???",
};

const struct weir_constants weir_seccomp_operations = {
	WEIR_ENTRIES(32){
		{ 0x0, "SECCOMP_SET_MODE_STRICT" },
		{ 0x1, "SECCOMP_SET_MODE_FILTER" },
		{ 0x2, "SECCOMP_GET_ACTION_AVAIL" },
		{ 0x3, "SECCOMP_GET_NOTIF_SIZES" },
	},
	.count = 4,
	.unknown = "SECCOMP_SET_MODE_???",
};

const struct weir_constants weir_seccomp_filter_flags = {
	WEIR_ENTRIES(40){
		{ 0x1, "SECCOMP_FILTER_FLAG_TSYNC" },
		{ 0x2, "SECCOMP_FILTER_FLAG_LOG" },
		{ 0x4, "SECCOMP_FILTER_FLAG_SPEC_ALLOW" },
		{ 0x8, "SECCOMP_FILTER_FLAG_NEW_LISTENER" },
		{ 0x10, "SECCOMP_FILTER_FLAG_TSYNC_ESRCH" },
		{ 0x20, "SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV" },
	},
	.count = 6,
	.unknown = "SECCOMP_FILTER_FLAG_???",
};
