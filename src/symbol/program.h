/*
 * A program with its libraries, in the order in which the dynamic linker searches them. Names that
 * users type are looked up here. It owns its modules, so it must outlive what is found in it.
 */
#pragma once

#include "symbol/download.h"
#include "symbol/linker.h"

struct weir_program;

/*
 * The file that is about to be run. For a script it is the interpreter. The environment of `launch`
 * must last for as long as names are looked up.
 */
struct weir_error *weir_program_of_command(const struct weir_launch *launch,
					   struct weir_program **program);
/* What a running process has mapped. */
struct weir_error *weir_program_of_process(pid_t pid, struct weir_program **program);
/* Fetches the debug files of the executable now, and of a library once it is asked for by name. */
void weir_program_download_debug_files(struct weir_program *program, weir_download_teller *tell);
void weir_program_destroy(struct weir_program *program);
WEIR_DEFINE_CLEANUP(struct weir_program, weir_program_destroy)

/* The executable is at index 0. Returns NULL past the last module. */
struct weir_module *weir_program_module(struct weir_program *program, size_t index);
/* Whether the process has mapped the module, or the command will before it starts. */
bool weir_program_surely_maps(struct weir_program *program, const struct weir_module *module);
/* The code that the kernel maps into each 64-bit process, or NULL. It is not among the modules. */
struct weir_module *weir_program_vdso(struct weir_program *program);
/* False only if none of its code can install a handler, load more code or cancel a thread. */
bool weir_program_may_handle_signals(struct weir_program *program);
/* The process, or 0 for a command. */
pid_t weir_program_pid(const struct weir_program *program);

/*
 * `name` is a path, a file name ("libc.so.6") or the start of one ("libc", "c"). A library that the
 * program does not link, but may load later, is looked for where dlopen would look, and is added.
 */
struct weir_error *weir_program_find_library(struct weir_program *program, const char *name,
					     struct weir_module **module);
