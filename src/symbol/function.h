/* Finds a function by name, and the instructions at which it is entered and left. */
#pragma once

#include "base/buffer.h"
#include "symbol/program.h"
#include "symbol/signature.h"

/* At every site the stack pointer points at the return address. */
enum weir_site_kind {
	WEIR_SITE_ENTRY,
	WEIR_SITE_RETURN,
	WEIR_SITE_TAIL_JUMP,   /* leaves for another function, which returns in its place */
	WEIR_SITE_TAIL_BRANCH, /* the same, but only if `condition` holds */
	WEIR_SITE_LOOP,	       /* jumps back to the entry, whose next hit is not a new call */
	WEIR_SITE_LOOP_BRANCH, /* the same, but only if `condition` holds */
};

struct weir_site {
	uint64_t offset;  /* in the module's file: what a uprobe takes */
	uint64_t address; /* plus the bias: what a breakpoint takes */
	enum weir_site_kind kind;
	uint8_t condition; /* the low four bits of the x86 Jcc opcode */
};

/*
 * There is more than one entry where the compiler has cloned the function, or where the one of an
 * IFUNC's variants that will run is not known. In an empty function, entry and return coincide.
 */
struct weir_function {
	struct weir_module *module; /* the program owns it */
	struct weir_buffer sites;   /* struct weir_site; the entries come first */
	/* Go passes arguments in rax, rbx, rcx, rdi, rsi and r8, and moves its stacks. */
	bool is_go;
	/* Its own source file also has inlined copies, whose calls no probe sees. */
	bool also_inlined;
	struct weir_signature signature;
};

/*
 * `name` is FUNCTION, LIBRARY:FUNCTION or FILE.c:FUNCTION. A C++ function may be named with or
 * without its scope and parameters, or by its mangled name. Gives only the entries.
 */
struct weir_error *weir_function_find(struct weir_program *program, const char *name,
				      struct weir_function *function);
/* Adds the other kinds of site. A function that never returns has none. */
struct weir_error *weir_function_find_exits(struct weir_function *function);
void weir_function_release(struct weir_function *function);
