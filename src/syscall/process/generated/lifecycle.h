/* Generated from lifecycle.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_clone_flags;
extern const struct weir_constants weir_clone3_flags;
extern const struct weir_constants weir_unshare_flags;
extern const struct weir_constants weir_namespace_types;
extern const struct weir_constants weir_listns_types;
extern const struct weir_constants weir_listns_owners;
extern const struct weir_constants weir_execveat_flags;
extern const struct weir_constants weir_wait_options;
extern const struct weir_constants weir_wait_id_types;
#define UAPI_P_ALL 0x0
#define UAPI_P_PID 0x1
#define UAPI_P_PGID 0x2
#define UAPI_P_PIDFD 0x3
extern const struct weir_constants weir_kcmp_types;
#define UAPI_KCMP_FILE 0x0
#define UAPI_KCMP_VM 0x1
#define UAPI_KCMP_FILES 0x2
#define UAPI_KCMP_FS 0x3
#define UAPI_KCMP_SIGHAND 0x4
#define UAPI_KCMP_IO 0x5
#define UAPI_KCMP_SYSVSEM 0x6
#define UAPI_KCMP_EPOLL_TFD 0x7
extern const struct weir_constants weir_pidfd_flags;
extern const struct weir_constants weir_personality_types;
extern const struct weir_constants weir_personality_flags;
