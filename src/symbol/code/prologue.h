/*
 * Where a function's first instructions put what it was given. Debug information often says only
 * where an argument lies after them, and this leads back to where it was at the entry.
 */
#pragma once

#include "symbol/code/code.h"

enum weir_origin_kind {
	WEIR_ORIGIN_UNKNOWN,
	WEIR_ORIGIN_REGISTER, /* what the register `number` held at the entry */
	WEIR_ORIGIN_STACK,    /* what lay `number` bytes above the stack pointer */
	WEIR_ORIGIN_ADDRESS,  /* the address of that */
};

struct weir_origin {
	enum weir_origin_kind kind;
	int64_t number;
};

struct weir_prologue {
	struct weir_origin registers[WEIR_X86_REGISTERS];
	size_t store_count;
	struct weir_prologue_store {
		int64_t offset;
		struct weir_origin origin;
	} stores[2 * WEIR_X86_REGISTERS];
};

/* Follows the function up to `end`, or with 0 for as long as it sets up its frame. */
void weir_prologue_follow(struct weir_code *code, uint64_t entry, uint64_t end,
			  struct weir_prologue *prologue);
/* What lies then at this offset from the stack pointer of the entry. */
struct weir_origin weir_prologue_slot(const struct weir_prologue *prologue, int64_t offset);
