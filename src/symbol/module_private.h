/* The inside of a module, for the files of this folder. */
#pragma once

#include <elfutils/libdwfl.h>

#include "base/buffer.h"
#include "base/map.h"
#include "symbol/module.h"
#include "symbol/python.h"

struct weir_debug_file {
	char *path; /* NULL until it has been found */
	int fd;	    /* -1 once libdw has it */
};

struct weir_module {
	char *path;
	int fd; /* see symbol/module_file.h */
	size_t copied_size;
	bool pins_other_files; /* libdw has mapped a debug file that the program might delete */
	struct stat status;
	Elf *elf;
	GElf_Ehdr header;
	struct weir_buffer segments; /* GElf_Phdr */
	struct weir_buffer build_id;
	struct weir_map notes;

	struct weir_debug_file debug_file;
	struct weir_debug_file shared_file; /* of dwz */
	struct weir_buffer shared_build_id;
	bool download_tried;

	/* A session of its own, in which the module lies at its link addresses. It owns `elf`. */
	Dwfl *session;
	Dwfl_Module *handle;

	bool exceptions_read;
	bool uses_exceptions;
	bool symbols_read;
	bool has_local_symbols;
	struct weir_buffer symbols; /* struct weir_symbol, by address */

	struct weir_python_release python;

	bool go_table_read;
	struct weir_go_table *go_table; /* one allocation */
	/* The set of DIEs of functions that have inlined copies, and of the units that were
	 * searched. */
	struct weir_map inlined;

	bool units_read;
	struct weir_buffer units;	/* struct weir_die_range, by address */
	struct weir_map unit_functions; /* a struct weir_buffer of the same, by the unit's DIE */
};

/* The bytes that are loaded at `address`, or NULL unless all of them are in the file. */
const void *weir_module_bytes(const struct weir_module *module, uint64_t address, size_t size);
bool weir_module_is_code(const struct weir_module *module, uint64_t address);
/* The first segment of this type, or NULL. */
const GElf_Phdr *weir_module_segment(const struct weir_module *module, uint32_t type);
bool weir_module_has_section(const struct weir_module *module, const char *name);
bool weir_module_is_go(const struct weir_module *module);
/* `elf` may be NULL. */
Elf_Scn *weir_section_find(Elf *elf, const char *name, GElf_Shdr *header);
const char *weir_section_name(Elf *elf, const GElf_Shdr *header);

/* Hands over the separate debug file, or dwz's shared one, and sets *path; or returns -1. */
int weir_debug_file_take(struct weir_module *module, bool shared, char **path);
void weir_debug_file_release(struct weir_debug_file *file);
