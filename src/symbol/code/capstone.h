/*
 * Capstone, loaded when it is first needed. Relocating its tables would be half of the time that
 * any run of weir spends in the dynamic linker, and only function probes use it.
 */
#pragma once

/* Capstone 5 has an enum of this name, and the kernel's headers a struct. */
#define bpf_insn capstone_bpf_insn
#include <capstone/capstone.h>
#undef bpf_insn

#include "base/error.h"

#define WEIR_CAPSTONE_FUNCTIONS(X) \
	X(open) X(option) X(close) X(malloc) X(free) X(disasm_iter) X(regs_access)

struct weir_capstone {
#define WEIR_CAPSTONE_MEMBER(name) __typeof__(&cs_##name) cs_##name;
	WEIR_CAPSTONE_FUNCTIONS(WEIR_CAPSTONE_MEMBER)
};

/* The library stays loaded. */
struct weir_error *weir_capstone_load(struct weir_capstone *capstone);
