/* The types that every family uses. syscall/rows.h has a short name for most. */
#pragma once

#include "syscall/type.h"

extern const struct weir_type weir_type_int, weir_type_s64, weir_type_long;
extern const struct weir_type weir_type_uint, weir_type_u64, weir_type_ulong;
extern const struct weir_type weir_type_hex32, weir_type_hex64, weir_type_hex_long;
extern const struct weir_type weir_type_address, weir_type_fd, weir_type_dirfd;
extern const struct weir_type weir_type_pid, weir_type_uid, weir_type_mode, weir_type_signal;

/* Of a result that is in memory which cannot be read. Text has "?". */
extern const struct weir_type weir_type_unknown;

extern const struct weir_type weir_type_path, weir_type_string, weir_type_buffer, weir_type_data;
extern const struct weir_type weir_type_iovecs, weir_type_length;
/* A pointer to two descriptors. */
extern const struct weir_type weir_type_fd_pair;

/* The first two have 32-bit members on i386. */
extern const struct weir_type weir_type_timespec, weir_type_timeval, weir_type_timespec64;
extern const struct weir_type weir_type_siginfo;
extern const struct weir_type weir_type_sigevent;
/* A pointer to a set of signals, which may be counted in bytes; and the set itself. */
extern const struct weir_type weir_type_sigset, weir_type_signal_bits;

/* Classic BPF: struct sock_fprog, and a counted pointer to instructions. */
extern const struct weir_type weir_type_socket_fprog, weir_type_seccomp_fprog;
extern const struct weir_type weir_type_socket_filter, weir_type_seccomp_filter;
