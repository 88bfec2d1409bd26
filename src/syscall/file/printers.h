/* The printers that the rows and types of this folder name. They are in src/decode/file. */
#pragma once

#include "syscall/printers.h"

/* clang-format off */
#define WEIR_FILE_PRINTERS(X) \
	X(answer_members) \
	X(control_characters) \
	X(control_modes) \
	X(counted_chars) \
	X(dedupe_range) \
	X(dirents) \
	X(dirents64) \
	X(entropy) \
	X(fanotify_dirfd) \
	X(fanotify_flags) \
	X(fiemap) \
	X(file_handle) \
	X(file_timespec) \
	X(file_timeval) \
	X(growing_struct) \
	X(high_half_first) \
	X(in_brackets) \
	X(interface_address) \
	X(interface_answer) \
	X(interface_question) \
	X(iocb) \
	X(ioctl_bytes) \
	X(ioctl_request) \
	X(mapper_request) \
	X(microseconds) \
	X(mount_data) \
	X(mount_flags) \
	X(mount_request) \
	X(mount_type) \
	X(name_to_handle_at) \
	X(old_dirent) \
	X(old_stat) \
	X(output_modes) \
	X(question_members) \
	X(quota_command) \
	X(scsi_answer) \
	X(scsi_question) \
	X(scsi_reset) \
	X(seccomp_call) \
	X(seals_note) \
	X(stat) \
	X(stat64) \
	X(statmount_strings) \
	X(status_flags_note) \
	X(statx_flags) \
	X(statx_timestamp) \
	X(swap_flags) \
	X(terminal_flags) \
	X(tone) \
	X(unless_all_zero) \
	X(unless_failed) \
	X(userns_fd) \
	X(xattr_answer) \
	X(xattr_list) \
	X(xattr_value) \
	/* end */

enum {
	WEIR_FILE_PRINTER_NONE = WEIR_FILE_PRINTER_BASE,
	WEIR_FILE_PRINTERS(WEIR_PRINTER_ID)
};
/* clang-format on */
