/* Where dlopen would find a library, as far as can be told without asking the dynamic linker. */
#pragma once

#include "base/buffer.h"
#include "symbol/module.h"

/* The strings of a module's dynamic entries with this tag, in turn. *index starts at 0. */
const char *weir_module_next_dynamic(const struct weir_module *module, int64_t tag, size_t *index);

/*
 * Opens the library that `executable` would get by this name, or returns NULL. In the linker's
 * cache, "libz" and "z" also find "libz.so.1". `library_path` is LD_LIBRARY_PATH, or NULL.
 */
struct weir_module *weir_library_open(const char *name, const struct weir_module *executable,
				      const char *library_path);
/* Whether `typed` is the file name, or short for it. */
bool weir_library_is_called(const char *file_name, const char *typed);
