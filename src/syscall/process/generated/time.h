/* Generated from time.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_clocks;
extern const struct weir_constants weir_interval_timers;
extern const struct weir_constants weir_timer_flags;
extern const struct weir_constants weir_timerfd_flags;
extern const struct weir_constants weir_adjtimex_modes;
extern const struct weir_constants weir_adjtimex_status;
extern const struct weir_constants weir_adjtimex_states;
