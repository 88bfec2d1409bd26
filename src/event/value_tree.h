/* Builds the tree of record/value.h from a function's signature and its debug information. */
#pragma once

#include "symbol/signature.h"
#include "syscall/detail.h"

/* All zeros for a function whose values are plain numbers, as its FORMAT describes them. */
struct weir_value_tree {
	struct weir_buffer nodes; /* struct weir_value_node */
	struct weir_buffer names;
};

/* `declared` is the signature of the FORMAT, and `shown` the same with the types that were given.
 */
void weir_value_tree_build(const struct weir_signature *declared,
			   const struct weir_signature *shown, const struct weir_detail *detail,
			   size_t word, struct weir_value_tree *tree);
void weir_value_tree_release(struct weir_value_tree *tree);
