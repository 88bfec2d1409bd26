/* Where x86's signal frames keep the mask that sigreturn restores. */
#pragma once

#include "syscall/table.h"

/* The offsets of its two halves from the stack pointer at the call. */
struct weir_frame_mask {
	uint16_t low;
	uint16_t high;
};

static inline struct weir_frame_mask weir_frame_mask(enum weir_syscall call, enum weir_abi abi)
{
	/* uc_sigmask. On i386, three arguments and a siginfo lie before the ucontext. */
	static const struct weir_frame_mask rt_frames[WEIR_ABI_COUNT] = {
		[WEIR_ABI_X86_64] = { 296, 300 },
		[WEIR_ABI_I386] = { 248, 252 },
	};
	/* oldmask in the sigcontext, and extramask behind the floating-point state. */
	static const struct weir_frame_mask old_frame = { 80, 712 };

	return call == WEIR_SYS_sigreturn ? old_frame : rt_frames[abi];
}
