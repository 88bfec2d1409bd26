/* What a syscall or an operation of io_uring has done to the files that it names. */
#pragma once

#include "model/model.h"
#include "syscall/path_uses.h"

struct weir_file_access {
	enum weir_path_action action;
	int error;			/* 0 after a success */
	bool exchanges;			/* a rename that swaps the two files */
	bool has_flags;			/* false for an open whose flags were not captured */
	uint64_t flags;			/* of an open */
	const struct weir_file *opened; /* or NULL */
};

/*
 * For any item: reads the access to its first or second path, and returns false if it has none.
 * `path` becomes absolute where its directory is known, and empty if the name was not captured.
 */
bool weir_file_access_read(const struct weir_model *model, const struct weir_item *item,
			   size_t index, struct weir_file_access *access, struct weir_buffer *path);
/* For an EXIT or a HIT: the file that it changes through a descriptor, as fchmod does, or NULL. */
const char *weir_file_access_by_descriptor(const struct weir_model *model,
					   const struct weir_item *item,
					   struct weir_file_access *access);
