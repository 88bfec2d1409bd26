/* An instruction at which a function is entered or left. */
#pragma once

#include "base/macros.h"
#include "record/rule.h"

/* At every site the stack pointer points at the return address. */
enum weir_site_kind {
	WEIR_SITE_ENTRY,
	WEIR_SITE_RETURN,
	WEIR_SITE_TAIL_JUMP,   /* leaves for another function, which returns in its place */
	WEIR_SITE_TAIL_BRANCH, /* the same, but only if `condition` holds */
	WEIR_SITE_LOOP,	       /* jumps back to the entry, whose next hit is not a new call */
	WEIR_SITE_LOOP_BRANCH, /* the same, but only if `condition` holds */
	WEIR_SITE_LOOP_SWITCH, /* the same, but only if `pointer` leads to `target` */
};

/* What may run of a function before the probe of its entry, so that the probe costs less. */
enum weir_entry_slack {
	WEIR_SLACK_NONE,      /* only instructions that cannot be probed */
	WEIR_SLACK_REGISTERS, /* also those that change only the stack pointer and spare registers
			       */
	WEIR_SLACK_LOADS,     /* also those that read a global variable */
	WEIR_SLACKS,
};

/* How far behind the entry its probe lies. */
struct weir_entry_shift {
	uint8_t distance;
	uint32_t stack_growth;
};

struct weir_site {
	uint64_t offset;  /* in the module's file: what a uprobe takes */
	uint64_t address; /* plus the bias: what a breakpoint takes */
	enum weir_site_kind kind;
	uint8_t condition;		     /* the low four bits of the x86 Jcc opcode */
	uint64_t target;		     /* the address that a jump has in it, or 0 */
	struct weir_argument_source pointer; /* the operand of an indirect jump */

	/* Of an entry. */
	uint64_t semaphore; /* of a static probe: the offset of its counter, or 0 */
	struct weir_argument_sources arguments;
	struct weir_entry_shift shifts[WEIR_SLACKS];
	bool ends_in_caller; /* not all exits can be probed, so the place that it returns to must be
			      */
};

static inline bool weir_site_is_loop(const struct weir_site *site)
{
	return site->kind == WEIR_SITE_LOOP || site->kind == WEIR_SITE_LOOP_BRANCH ||
	       site->kind == WEIR_SITE_LOOP_SWITCH;
}
