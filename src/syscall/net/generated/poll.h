/* Generated from poll.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_poll_events;
extern const struct weir_constants weir_epoll_flags;
extern const struct weir_constants weir_epoll_operations;
#define UAPI_EPOLL_CTL_ADD 0x1
#define UAPI_EPOLL_CTL_DEL 0x2
#define UAPI_EPOLL_CTL_MOD 0x3
extern const struct weir_constants weir_epoll_events;
