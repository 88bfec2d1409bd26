/* A module's machine code: its instructions, where its functions end, and who jumps where. */
#pragma once

#include "symbol/code/x86.h"
#include "symbol/module.h"
#include "symbol/range.h"

/* All zeros has nothing to close. */
struct weir_code {
	struct weir_module *module;
	struct weir_x86_decoder decoder;
	struct weir_range window; /* the addresses of `bytes` */
	uint8_t bytes[4096];
};

struct weir_error *weir_code_open(struct weir_code *code, struct weir_module *module);
void weir_code_close(struct weir_code *code);

/* Returns false where there is no code, or no instruction that is known. */
bool weir_code_decode(struct weir_code *code, uint64_t address,
		      struct weir_x86_instruction *instruction);
/* Reads a number of 4 or 8 bytes, as it is before the load address is added to pointers. */
bool weir_code_read(const struct weir_code *code, uint64_t address, size_t size, uint64_t *value);

/* The function that covers `address`, by its symbol or else its call frame information. */
bool weir_code_function_at(struct weir_code *code, uint64_t address, struct weir_range *function);
/* The same for one that starts there. One that has no size reaches up to the next symbol. */
struct weir_range weir_code_function_from(struct weir_code *code, uint64_t start);

enum weir_frame_state {
	WEIR_FRAME_UNDESCRIBED,
	WEIR_FRAME_GONE, /* the stack pointer points at the return address */
	WEIR_FRAME_IN_PLACE,
};

/* `end` may be NULL, and gets the address from which the answer may be another. */
enum weir_frame_state weir_code_frame_at(struct weir_code *code, uint64_t address, uint64_t *end);

/* Appends a struct weir_x86_instruction for each direct jump or call in `from` that goes `to`. */
void weir_code_find_jumps(struct weir_code *code, struct weir_range from, struct weir_range to,
			  struct weir_buffer *jumps);
