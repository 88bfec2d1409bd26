/* The types that several files of this folder share, or that their printers need. */
#pragma once

#include "syscall/process/printers.h"
#include "syscall/type.h"

enum {
	WEIR_PAGE_SIZE = 4096,
	WEIR_CPU_SET_SIZE = 1024, /* for the 8,192 CPUs that Linux can have */
	WEIR_LARGEST_LSM_REPLY = 16384,
	WEIR_FIRST_SCHED_ATTR_SIZE = 48,
};

extern const struct weir_type weir_type_clone_request, weir_type_clone_reply, weir_type_clone_tids;
extern const struct weir_type weir_type_user_desc_pointer, weir_type_rusage, weir_type_sched_attr;
extern const struct weir_type weir_type_capability;
extern const struct weir_type *const weir_general_registers[WEIR_ABI_COUNT];
extern const struct weir_type *const weir_floating_registers[WEIR_ABI_COUNT];
extern const struct weir_type weir_type_lsm_context;
/* A counted pointer to iovecs whose memory is not followed. */
extern const struct weir_type weir_type_ranges;

/* Like ELEMENTS, but -s shortens it. */
#define ABRIDGED(type, number) \
	TYPE(WEIR_KIND_ELEMENTS, .element = (type), .count = (number), PRINTER(weir_print_abridged))
