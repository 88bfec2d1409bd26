/* The printers that the rows and types of this folder name. They are in src/decode/process. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_PROCESS_PRINTERS(X) \
	X(abridged) \
	X(capability_sets) \
	X(chosen_entry) \
	X(clone) \
	X(clone3) \
	X(cpu_set) \
	X(date_note) \
	X(decimal_with_name) \
	X(exit_signal) \
	X(fd_of_pid) \
	X(fd_of_pidfd) \
	X(flags_note) \
	X(futex_command) \
	X(futex_wake_op) \
	X(get_thread_area) \
	X(groups) \
	X(hex_with_names) \
	X(host_name) \
	X(if_exact_size) \
	X(if_interrupted) \
	X(if_nonzero_result) \
	X(int_error_note) \
	X(ioprio) \
	X(ioprio_note) \
	X(kexec_flags) \
	X(kexec_segments) \
	X(limit) \
	X(local_iovecs) \
	X(lsm_context) \
	X(lsm_get_self_attr) \
	X(mapping_flags) \
	X(mask_note) \
	X(memfd_flags) \
	X(memory_policy) \
	X(name_note) \
	X(namespace_request) \
	X(node_bits) \
	X(nodemask) \
	X(number_or_error) \
	X(old_mask) \
	X(page_offset) \
	X(persona) \
	X(persona_note) \
	X(policy) \
	X(policy_note) \
	X(ptrace) \
	X(ptracer) \
	X(residency) \
	X(resident) \
	X(restart_syscall) \
	X(sched_attr) \
	X(sched_setattr) \
	X(sigreturn) \
	X(spread) \
	X(syscall_info) \
	X(thread_name) \
	X(thread_pointer) \
	X(ticks) \
	X(two_waiters) \
	X(user_desc) \
	X(user_offset) \
	X(wait_status) \
	/* end */

enum {
	WEIR_PROCESS_PRINTER_NONE = WEIR_PROCESS_PRINTER_BASE,
	WEIR_PROCESS_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
