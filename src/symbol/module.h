/*
 * A module is one ELF file: a program or a library. It is held open, so it stays the same when its
 * path is rebuilt or deleted. Symbols and debug information are read when first asked for.
 *
 * An "address" is the one that the linker chose, an "offset" is a place in the file, and the "bias"
 * is what a process adds to an address. One thread at a time may use a module, except that the
 * path, descriptor, address and bias functions only read.
 */
#pragma once

#include <sys/stat.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"

struct weir_module;
struct weir_region;

struct weir_error *weir_module_open(const char *path, struct weir_module **module);
/* Takes over `fd`, also on failure. `path` is the name to show, and leads to the debug file. */
struct weir_error *weir_module_adopt(int fd, const char *path, struct weir_module **result);
/* Copies an ELF image that is in no file, such as the vDSO. */
struct weir_error *weir_module_of_image(const void *image, size_t size, const char *name,
					struct weir_module **module);
void weir_module_destroy(struct weir_module *module);
WEIR_DEFINE_CLEANUP(struct weir_module, weir_module_destroy)

const char *weir_module_path(const struct weir_module *module);
/* The file's name without its directory. */
const char *weir_module_name(const struct weir_module *module);
/* For a uprobe, name the file as /proc/self/fd/N: its own path may be in another namespace. */
int weir_module_fd(const struct weir_module *module);
/* Whether it was read from the file with this status, which has not been written to since. */
bool weir_module_is_file(const struct weir_module *module, const struct stat *status);
bool weir_module_is_same(const struct weir_module *one, const struct weir_module *other);
/* Whether the file has been written to, renamed or deleted since it was opened. */
bool weir_module_was_replaced(const struct weir_module *module);
bool weir_module_is_go(const struct weir_module *module);
/* 4 or 8. */
size_t weir_module_pointer_size(const struct weir_module *module);
/* Returns the size, or 0 if there is no build id. */
size_t weir_module_build_id(const struct weir_module *module, const void **bytes);

/* For what its user has worked out. Each value is one allocation, and is freed with the module. */
struct weir_map *weir_module_notes(struct weir_module *module);

/*
 * These three come before the first use of symbols or DWARF, which looks in weir's own root. The
 * first looks among the files that the process sees, as in a container.
 */
void weir_module_find_debug_files(struct weir_module *module, pid_t pid);
/* The build id of a debug file that is not on this machine, or NULL. There can be two in turn. */
const struct weir_buffer *weir_module_missing_debug_file(struct weir_module *module);
void weir_module_add_debug_file(struct weir_module *module, const char *path);

/* Each returns false for a place that is not loaded from the file. */
bool weir_module_offset_of(const struct weir_module *module, uint64_t address, uint64_t *offset);
bool weir_module_address_of(const struct weir_module *module, uint64_t offset, uint64_t *address);

/* False for the entry point, and for what follows no code, as in the data of a code segment. */
bool weir_module_may_follow_call(const struct weir_module *module, uint64_t address);

/* False for a program that is not position-independent: its bias is always 0. */
bool weir_module_is_movable(const struct weir_module *module);
/* From one mapping of its code. */
bool weir_module_bias_of_region(const struct weir_module *module, const struct weir_region *region,
				uint64_t *bias);
/* From /proc/PID/maps. Returns false while the process has not mapped this file's code. */
bool weir_module_find_bias(const struct weir_module *module, pid_t pid, uint64_t *bias);
