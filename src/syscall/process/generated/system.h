/* Generated from system.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_getrandom_flags;
extern const struct weir_constants weir_syslog_actions;
#define UAPI_SYSLOG_ACTION_CLOSE 0x0
#define UAPI_SYSLOG_ACTION_OPEN 0x1
#define UAPI_SYSLOG_ACTION_READ 0x2
#define UAPI_SYSLOG_ACTION_READ_ALL 0x3
#define UAPI_SYSLOG_ACTION_READ_CLEAR 0x4
#define UAPI_SYSLOG_ACTION_CLEAR 0x5
#define UAPI_SYSLOG_ACTION_CONSOLE_OFF 0x6
#define UAPI_SYSLOG_ACTION_CONSOLE_ON 0x7
#define UAPI_SYSLOG_ACTION_CONSOLE_LEVEL 0x8
#define UAPI_SYSLOG_ACTION_SIZE_UNREAD 0x9
#define UAPI_SYSLOG_ACTION_SIZE_BUFFER 0xa
extern const struct weir_constants weir_log_levels;
extern const struct weir_constants weir_reboot_first_magics;
extern const struct weir_constants weir_reboot_second_magics;
extern const struct weir_constants weir_reboot_commands;
#define UAPI_LINUX_REBOOT_CMD_RESTART 0x1234567
#define UAPI_LINUX_REBOOT_CMD_HALT 0xcdef0123
#define UAPI_LINUX_REBOOT_CMD_CAD_ON 0x89abcdef
#define UAPI_LINUX_REBOOT_CMD_CAD_OFF 0x0
#define UAPI_LINUX_REBOOT_CMD_POWER_OFF 0x4321fedc
#define UAPI_LINUX_REBOOT_CMD_RESTART2 0xa1b2c3d4
#define UAPI_LINUX_REBOOT_CMD_SW_SUSPEND 0xd000fce2
#define UAPI_LINUX_REBOOT_CMD_KEXEC 0x45584543
extern const struct weir_constants weir_module_init_flags;
extern const struct weir_constants weir_module_delete_flags;
extern const struct weir_constants weir_kexec_arches;
extern const struct weir_constants weir_kexec_flags;
extern const struct weir_constants weir_kexec_file_flags;
extern const struct weir_constants weir_lsm_attributes;
extern const struct weir_constants weir_lsm_context_ids;
extern const struct weir_constants weir_lsm_ids;
extern const struct weir_constants weir_lsm_flags;
#define UAPI_LSM_FLAG_SINGLE 0x1
