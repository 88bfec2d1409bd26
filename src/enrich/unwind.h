/* Steps from a function to its caller in a copy of the stack, by call frame information. */
#pragma once

#include <elfutils/libdw.h>

#include "record/stack.h"
#include "symbol/module.h"

/* A thread as it was in one frame. The registers go by the DWARF numbers of its own ABI. */
struct weir_unwinder {
	const struct weir_snapshot *snapshot;
	uint64_t registers[WEIR_SNAPSHOT_REGISTERS];
	uint8_t word_size;
	uint8_t ip, sp, bp; /* which registers these are */
	/* The instruction of interest ends at the instruction pointer, as a call does. */
	bool after;
	bool is_innermost;
};

enum weir_recovery_kind {
	WEIR_RECOVERY_SAVED,	  /* in memory, at `offset` from the frame's address */
	WEIR_RECOVERY_REGISTER,	  /* the register `source` plus `offset` */
	WEIR_RECOVERY_EXPRESSION, /* of `offset` operations */
};

/* How to get one value that the caller had. */
struct weir_recovery {
	uint8_t kind;
	uint8_t target;
	uint8_t source;
	int32_t offset;
	const Dwarf_Op *operations; /* the module owns them */
};

/* What holds at one instruction. Reading it from DWARF is slow, and applying it is fast. */
struct weir_unwind_rule {
	bool is_outermost;
	bool is_signal_frame;
	bool switches_stacks; /* its caller may be on a stack that was not copied */
	bool is_guess;	      /* there is no information, so it follows the frame pointer */
	uint8_t count;
	struct weir_recovery frame_address;
	struct weir_recovery registers[WEIR_SNAPSHOT_REGISTERS];
};

enum weir_unwind_result {
	WEIR_UNWIND_MOVED,
	WEIR_UNWIND_DONE,
	WEIR_UNWIND_CUT,
};

/* The snapshot's sizes must have been checked. */
void weir_unwinder_start(struct weir_unwinder *unwinder, const struct weir_snapshot *snapshot);
/* Returns false for a word that was not copied. */
bool weir_unwinder_read(const struct weir_unwinder *unwinder, uint64_t address, uint64_t *word);
/* `module` may be NULL. */
void weir_unwind_rule_read(struct weir_unwind_rule *rule, const struct weir_unwinder *unwinder,
			   struct weir_module *module, uint64_t address);
enum weir_unwind_result weir_unwinder_step(struct weir_unwinder *unwinder,
					   const struct weir_unwind_rule *rule);

/* The bytes of a rule that are in use. */
static inline size_t weir_unwind_rule_size(const struct weir_unwind_rule *rule)
{
	return offsetof(struct weir_unwind_rule, registers[rule->count]);
}
