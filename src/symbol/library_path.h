/* Where the dynamic linker would find a library. */
#pragma once

#include "base/buffer.h"
#include "symbol/module.h"

/* The strings of a module's dynamic entries with this tag, in turn. *index starts at 0. */
const char *weir_module_next_dynamic(const struct weir_module *module, int64_t tag, size_t *index);

/*
 * Opens the library that `user`, a module of the program `executable`, would get by this name, or
 * returns NULL. In the linker's cache, "libz" and "z" also find "libz.so.1".
 */
struct weir_module *weir_library_open(const char *name, const struct weir_module *user,
				      const struct weir_module *executable);
/* Whether `typed` is the file name, or short for it. */
bool weir_library_is_called(const char *file_name, const char *typed);
