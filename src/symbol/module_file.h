/*
 * How a module holds its file. While weir has a file open, its mount cannot be unmounted and
 * deleting it frees no space. So a module for stacks is copied and closed at once where that is
 * cheap, and otherwise closed whenever no process has it mapped.
 */
#pragma once

#include "symbol/module.h"

enum {
	WEIR_LARGEST_COPY = 64 << 20
};

/*
 * Whether the file is part of the system that weir itself runs on. Its mount is busy anyway, and
 * package managers never write over a file in place, so it needs no copy.
 */
bool weir_file_is_installed(int fd, const char *path);
/* Reads all that stacks need into memory. Returns the size, or 0 if it would be too large. */
size_t weir_module_copy(struct weir_module *module);
/* What has been read stays. Returns false if the module still pins some file: destroy it then. */
bool weir_module_close_file(struct weir_module *module);
/* Gives the same file back to a module that has no copy. The caller keeps `fd`. */
bool weir_module_reopen_file(struct weir_module *module, int fd);
/* False once the open file has been written over, so that reading it would give wrong names. */
bool weir_module_is_intact(const struct weir_module *module);
