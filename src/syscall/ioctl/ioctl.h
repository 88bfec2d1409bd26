/*
 * How the arguments of ioctl requests are written. Requests that share their type byte are one
 * family: a table of cases, which REQUESTS() makes into fields, and a line in ioctl.c.
 */
#pragma once

#include "syscall/file/rows.h"
#include "syscall/ioctl/generated/ioctl.h"
#include "syscall/ioctl/generated/requests.h"

/* The argument that holds the request. */
enum {
	WEIR_IOCTL_REQUEST = 1
};

/* clang-format off */
#define REQUESTS(cases) { CHOICE(1, cases, .otherwise = FIELDS({ "arg", HEX_LONG })), { 0 } }

/* The argument itself, what it points to, and what the kernel writes there. */
#define TAKES(name, type) FIELDS({ name, type })
#define READS(name, type) FIELDS({ name, POINTER(type) })
#define WRITES(name, type) FIELDS({ name, POINTER(type), OUT })
#define UPDATES(name, type) FIELDS({ name, POINTER(type), INOUT })
/* One struct, of which the kernel reads some members and writes others. Both types have its size. */
#define EXCHANGES(name, question, answer) FIELDS( \
	{ name, POINTER(question, .flags = WEIR_TYPE_COMMAND, PRINTER(weir_print_question_members)) }, \
	{ name, POINTER(answer, PRINTER(weir_print_answer_members)), OUT, AT(2), .flags = WEIR_FIELD_EVEN_FAILED })
#define PART(x86_64, i386, ...) TYPE(MEMBERS(__VA_ARGS__), .size = { x86_64, i386 })

/* Two cases, for a request whose number holds the size of a long. */
#define EACH_ABI(request, ...) \
	{ UAPI_##request, __VA_ARGS__, ONLY_X86_64 }, { UAPI_I386_##request, __VA_ARGS__, ONLY_I386 }
/* A member that holds as many bytes as its count says. */
#define COUNTED_CHARS(number, type_flags) \
	TYPE(WEIR_KIND_CHARS, .flags = (type_flags), .count = (number), PRINTER(weir_print_counted_chars))
/* clang-format on */

extern const struct weir_field weir_terminal_ioctls[], weir_console_ioctls[];
extern const struct weir_field weir_inode_ioctls[], weir_xfs_ioctls[], weir_extent_ioctls[];
extern const struct weir_field weir_superblock_ioctls[];
extern const struct weir_field weir_block_ioctls[], weir_disk_ioctls[], weir_loop_ioctls[];
extern const struct weir_field weir_nbd_ioctls[], weir_scsi_ioctls[], weir_mapper_ioctls[];
extern const struct weir_field weir_socket_ioctls[], weir_epoll_ioctls[];
extern const struct weir_field weir_seccomp_ioctls[], weir_userfault_ioctls[];
extern const struct weir_field weir_namespace_ioctls[], weir_pidfd_ioctls[], weir_perf_ioctls[];
extern const struct weir_field weir_random_ioctls[], weir_rtc_ioctls[], weir_inotify_ioctls[];
extern const struct weir_field weir_input_ioctls[], weir_infrared_ioctls[], weir_video_ioctls[];
extern const struct weir_field weir_gpio_ioctls[], weir_counter_ioctls[], weir_watchdog_ioctls[];
extern const struct weir_field weir_ptp_ioctls[], weir_kvm_ioctls[], weir_tee_ioctls[];
extern const struct weir_field weir_mtd_ioctls[], weir_ubi_ioctls[], weir_ubi_volume_ioctls[];
extern const struct weir_field weir_btrfs_ioctls[], weir_console_table_ioctls[];
/* For a request that has no layout. The second shows an argument of 0 as NULL. */
extern const struct weir_field weir_unknown_ioctls[], weir_unknown_pointer_ioctls[];
