/* Generated from prctl.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_prctl_options;
#define UAPI_PR_SET_PDEATHSIG 0x1
#define UAPI_PR_GET_PDEATHSIG 0x2
#define UAPI_PR_GET_DUMPABLE 0x3
#define UAPI_PR_SET_DUMPABLE 0x4
#define UAPI_PR_GET_UNALIGN 0x5
#define UAPI_PR_SET_UNALIGN 0x6
#define UAPI_PR_GET_KEEPCAPS 0x7
#define UAPI_PR_SET_KEEPCAPS 0x8
#define UAPI_PR_GET_FPEMU 0x9
#define UAPI_PR_SET_FPEMU 0xa
#define UAPI_PR_GET_FPEXC 0xb
#define UAPI_PR_SET_FPEXC 0xc
#define UAPI_PR_GET_TIMING 0xd
#define UAPI_PR_SET_TIMING 0xe
#define UAPI_PR_SET_NAME 0xf
#define UAPI_PR_GET_NAME 0x10
#define UAPI_PR_GET_ENDIAN 0x13
#define UAPI_PR_SET_ENDIAN 0x14
#define UAPI_PR_GET_SECCOMP 0x15
#define UAPI_PR_SET_SECCOMP 0x16
#define UAPI_PR_GET_TSC 0x19
#define UAPI_PR_SET_TSC 0x1a
#define UAPI_PR_GET_SECUREBITS 0x1b
#define UAPI_PR_SET_SECUREBITS 0x1c
#define UAPI_PR_SET_TIMERSLACK 0x1d
#define UAPI_PR_GET_TIMERSLACK 0x1e
#define UAPI_PR_SET_MM 0x23
#define UAPI_PR_SET_PTRACER 0x59616d61
#define UAPI_PR_SET_CHILD_SUBREAPER 0x24
#define UAPI_PR_GET_CHILD_SUBREAPER 0x25
#define UAPI_PR_SET_NO_NEW_PRIVS 0x26
#define UAPI_PR_GET_NO_NEW_PRIVS 0x27
#define UAPI_PR_GET_TID_ADDRESS 0x28
#define UAPI_PR_SET_THP_DISABLE 0x29
#define UAPI_PR_GET_THP_DISABLE 0x2a
#define UAPI_PR_SET_FP_MODE 0x2d
#define UAPI_PR_GET_FP_MODE 0x2e
#define UAPI_PR_GET_SPECULATION_CTRL 0x34
#define UAPI_PR_SET_SPECULATION_CTRL 0x35
#define UAPI_PR_SET_TAGGED_ADDR_CTRL 0x37
#define UAPI_PR_GET_TAGGED_ADDR_CTRL 0x38
#define UAPI_PR_SET_IO_FLUSHER 0x39
#define UAPI_PR_GET_IO_FLUSHER 0x3a
#define UAPI_PR_SET_SYSCALL_USER_DISPATCH 0x3b
#define UAPI_PR_SET_MDWE 0x41
#define UAPI_PR_GET_MDWE 0x42
#define UAPI_PR_SET_VMA 0x53564d41
#define UAPI_PR_GET_AUXV 0x41555856
#define UAPI_PR_SET_MEMORY_MERGE 0x43
#define UAPI_PR_GET_MEMORY_MERGE 0x44
#define UAPI_PR_CAPBSET_READ 0x17
#define UAPI_PR_CAPBSET_DROP 0x18
#define UAPI_PR_TASK_PERF_EVENTS_DISABLE 0x1f
#define UAPI_PR_TASK_PERF_EVENTS_ENABLE 0x20
#define UAPI_PR_MCE_KILL 0x21
#define UAPI_PR_MCE_KILL_GET 0x22
#define UAPI_PR_MPX_ENABLE_MANAGEMENT 0x2b
#define UAPI_PR_MPX_DISABLE_MANAGEMENT 0x2c
#define UAPI_PR_CAP_AMBIENT 0x2f
#define UAPI_PR_SVE_SET_VL 0x32
#define UAPI_PR_SVE_GET_VL 0x33
#define UAPI_PR_SME_SET_VL 0x3f
#define UAPI_PR_SME_GET_VL 0x40
#define UAPI_PR_PAC_RESET_KEYS 0x36
#define UAPI_PR_PAC_SET_ENABLED_KEYS 0x3c
#define UAPI_PR_PAC_GET_ENABLED_KEYS 0x3d
#define UAPI_PR_SCHED_CORE 0x3e
#define UAPI_PR_RISCV_V_SET_CONTROL 0x45
#define UAPI_PR_RISCV_V_GET_CONTROL 0x46
#define UAPI_PR_RISCV_SET_ICACHE_FLUSH_CTX 0x47
#define UAPI_PR_PPC_GET_DEXCR 0x48
#define UAPI_PR_PPC_SET_DEXCR 0x49
#define UAPI_PR_GET_SHADOW_STACK_STATUS 0x4a
#define UAPI_PR_SET_SHADOW_STACK_STATUS 0x4b
#define UAPI_PR_LOCK_SHADOW_STACK_STATUS 0x4c
#define UAPI_PR_TIMER_CREATE_RESTORE_IDS 0x4d
#define UAPI_PR_FUTEX_HASH 0x4e
#define UAPI_PR_RSEQ_SLICE_EXTENSION 0x4f
#define UAPI_PR_GET_CFI 0x50
#define UAPI_PR_SET_CFI 0x51
extern const struct weir_constants weir_prctl_dumpable;
extern const struct weir_constants weir_prctl_unalign;
extern const struct weir_constants weir_prctl_tsc;
extern const struct weir_constants weir_prctl_mce_operations;
#define UAPI_PR_MCE_KILL_CLEAR 0x0
#define UAPI_PR_MCE_KILL_SET 0x1
extern const struct weir_constants weir_prctl_mce_policies;
extern const struct weir_constants weir_prctl_mm_fields;
extern const struct weir_constants weir_prctl_vma_operations;
#define UAPI_PR_SET_VMA_ANON_NAME 0x0
extern const struct weir_constants weir_prctl_ambient_operations;
#define UAPI_PR_CAP_AMBIENT_IS_SET 0x1
#define UAPI_PR_CAP_AMBIENT_RAISE 0x2
#define UAPI_PR_CAP_AMBIENT_LOWER 0x3
#define UAPI_PR_CAP_AMBIENT_CLEAR_ALL 0x4
extern const struct weir_constants weir_prctl_fp_modes;
extern const struct weir_constants weir_prctl_speculations;
#define UAPI_PR_SPEC_STORE_BYPASS 0x0
#define UAPI_PR_SPEC_INDIRECT_BRANCH 0x1
#define UAPI_PR_SPEC_L1D_FLUSH 0x2
extern const struct weir_constants weir_prctl_speculation_states;
extern const struct weir_constants weir_prctl_speculation_controls;
extern const struct weir_constants weir_prctl_pac_keys;
extern const struct weir_constants weir_prctl_pac_address_keys;
extern const struct weir_constants weir_prctl_sve_flags;
extern const struct weir_constants weir_prctl_sme_flags;
extern const struct weir_constants weir_prctl_tag_faults;
extern const struct weir_constants weir_prctl_vector_states;
extern const struct weir_constants weir_prctl_flush_contexts;
extern const struct weir_constants weir_prctl_flush_scopes;
extern const struct weir_constants weir_prctl_aspects;
extern const struct weir_constants weir_prctl_aspect_controls;
extern const struct weir_constants weir_prctl_dispatch_modes;
extern const struct weir_constants weir_prctl_core_commands;
#define UAPI_PR_SCHED_CORE_GET 0x0
#define UAPI_PR_SCHED_CORE_CREATE 0x1
#define UAPI_PR_SCHED_CORE_SHARE_TO 0x2
#define UAPI_PR_SCHED_CORE_SHARE_FROM 0x3
extern const struct weir_constants weir_prctl_core_scopes;
extern const struct weir_constants weir_prctl_mdwe_flags;
extern const struct weir_constants weir_secure_bits;
extern const struct weir_constants weir_seccomp_modes;
#define UAPI_SECCOMP_MODE_DISABLED 0x0
#define UAPI_SECCOMP_MODE_STRICT 0x1
#define UAPI_SECCOMP_MODE_FILTER 0x2
extern const struct weir_constants weir_seccomp_operations;
#define UAPI_SECCOMP_SET_MODE_STRICT 0x0
#define UAPI_SECCOMP_SET_MODE_FILTER 0x1
#define UAPI_SECCOMP_GET_ACTION_AVAIL 0x2
#define UAPI_SECCOMP_GET_NOTIF_SIZES 0x3
extern const struct weir_constants weir_seccomp_filter_flags;
