/* Generated from ioctl.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_terminal_input_flags;
extern const struct weir_constants weir_terminal_output_flags;
extern const struct weir_constants weir_terminal_control_flags;
extern const struct weir_constants weir_terminal_local_flags;
extern const struct weir_constants weir_newline_delays;
extern const struct weir_constants weir_return_delays;
extern const struct weir_constants weir_tab_delays;
extern const struct weir_constants weir_backspace_delays;
extern const struct weir_constants weir_vertical_tab_delays;
extern const struct weir_constants weir_form_feed_delays;
extern const struct weir_constants weir_baud_rates;
extern const struct weir_constants weir_character_sizes;
extern const struct weir_constants weir_control_characters;
extern const struct weir_constants weir_line_disciplines;
extern const struct weir_constants weir_flow_actions;
extern const struct weir_constants weir_flush_queues;
extern const struct weir_constants weir_modem_lines;
extern const struct weir_constants weir_keyboard_types;
extern const struct weir_constants weir_console_modes;
extern const struct weir_constants weir_keyboard_modes;
extern const struct weir_constants weir_meta_key_modes;
extern const struct weir_constants weir_keyboard_lights;
extern const struct weir_constants weir_keyboard_states;
extern const struct weir_constants weir_inode_flags;
extern const struct weir_constants weir_fs_shutdown_modes;
extern const struct weir_constants weir_protection_abilities;
extern const struct weir_constants weir_protection_checksums;
extern const struct weir_constants weir_fiemap_flags;
extern const struct weir_constants weir_extent_flags;
extern const struct weir_constants weir_partition_operations;
extern const struct weir_constants weir_loop_flags;
extern const struct weir_constants weir_loop_ciphers;
extern const struct weir_constants weir_nbd_flags;
extern const struct weir_constants weir_perf_ioctl_flags;
extern const struct weir_constants weir_low_voltage_flags;
extern const struct weir_constants weir_rtc_parameters;
#define UAPI_RTC_PARAM_FEATURES 0x0
#define UAPI_RTC_PARAM_CORRECTION 0x1
#define UAPI_RTC_PARAM_BACKUP_SWITCH_MODE 0x2
extern const struct weir_constants weir_rtc_features;
extern const struct weir_constants weir_rtc_backup_modes;
extern const struct weir_constants weir_input_event_types;
extern const struct weir_constants weir_input_axes;
extern const struct weir_constants weir_pidfd_info_masks;
#define UAPI_PIDFD_INFO_PID 0x1
#define UAPI_PIDFD_INFO_CREDS 0x2
#define UAPI_PIDFD_INFO_CGROUPID 0x4
#define UAPI_PIDFD_INFO_EXIT 0x8
#define UAPI_PIDFD_INFO_COREDUMP 0x10
#define UAPI_PIDFD_INFO_SUPPORTED_MASK 0x20
#define UAPI_PIDFD_INFO_COREDUMP_SIGNAL 0x40
#define UAPI_PIDFD_INFO_COREDUMP_CODE 0x80
extern const struct weir_constants weir_coredump_flags;
extern const struct weir_constants weir_userfault_features;
extern const struct weir_constants weir_userfault_requests;
extern const struct weir_constants weir_userfault_register_modes;
extern const struct weir_constants weir_userfault_copy_modes;
extern const struct weir_constants weir_userfault_zero_modes;
extern const struct weir_constants weir_userfault_continue_modes;
extern const struct weir_constants weir_userfault_poison_modes;
extern const struct weir_constants weir_userfault_protect_modes;
extern const struct weir_constants weir_seccomp_response_flags;
extern const struct weir_constants weir_seccomp_addfd_flags;
extern const struct weir_constants weir_seccomp_listener_flags;
extern const struct weir_constants weir_mapper_flags;
extern const struct weir_constants weir_ata_commands;
extern const struct weir_constants weir_ide_bus_states;
extern const struct weir_constants weir_ide_niceness;
extern const struct weir_constants weir_bsg_protocols;
extern const struct weir_constants weir_bsg_subprotocols;
extern const struct weir_constants weir_bsg_flags;
extern const struct weir_constants weir_scsi_directions;
extern const struct weir_constants weir_scsi_flags;
extern const struct weir_constants weir_scsi_outcomes;
extern const struct weir_constants weir_scsi_resets;
