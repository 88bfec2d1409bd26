/*
 * Follows a function's control flow to the instructions that leave it. A probe overwrites a byte,
 * so only what the flow reaches may get one: the rest could be data.
 */
#pragma once

#include "base/map.h"
#include "symbol/code/code.h"
#include "symbol/site.h"

/* All zeros has nothing to release. */
struct weir_flow {
	struct weir_map instructions; /* struct weir_x86_instruction, by address */
	struct weir_map targets;      /* the set of addresses to which the function jumps */
	struct weir_buffer exits;     /* struct weir_site without its offset, by address */
	/* It may also leave in a way that is not among the exits. */
	bool is_incomplete;
	/* An indirect jump may go to an address that is not among the targets. */
	bool has_unknown_targets;
};

/*
 * The function's code is `parts`, each a struct weir_range, of which the first starts at its entry.
 * `entries` has a struct weir_site for that and for its other entries, to which a jump is no call.
 */
struct weir_error *weir_flow_follow(struct weir_code *code, const struct weir_buffer *parts,
				    const struct weir_buffer *entries, struct weir_flow *flow);
void weir_flow_release(struct weir_flow *flow);

/* Whether the kernel can probe the instruction there, without changing a byte of another. */
bool weir_flow_can_probe(const struct weir_flow *flow, uint64_t address);
/* Whether it only returns, calls nothing, and has no way to get at its return address. */
bool weir_flow_is_leaf(const struct weir_flow *flow);
