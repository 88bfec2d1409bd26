/* Decodes one x86 instruction, and knows what the kernel's uprobes can do with it. */
#pragma once

#include "symbol/code/capstone.h"

/* In the processor's own order. r8 to r15 follow. */
enum weir_x86_register {
	WEIR_X86_NONE = -1,
	WEIR_X86_AX,
	WEIR_X86_CX,
	WEIR_X86_DX,
	WEIR_X86_BX,
	WEIR_X86_SP,
	WEIR_X86_BP,
	WEIR_X86_SI,
	WEIR_X86_DI,
	WEIR_X86_R8,
	WEIR_X86_R9,
	WEIR_X86_R10,
	WEIR_X86_R11,
	WEIR_X86_R14 = 14,
	WEIR_X86_REGISTERS = 16,
};

enum {
	WEIR_X86_LONGEST = 15
};

enum weir_x86_operation {
	/* These go on to the next instruction. */
	WEIR_X86_OTHER,
	WEIR_X86_NOTHING,
	WEIR_X86_MOVE,
	WEIR_X86_ADDRESS, /* lea */
	WEIR_X86_ADD,
	WEIR_X86_SUBTRACT,
	WEIR_X86_COMPARE,
	WEIR_X86_COMPUTE, /* cannot fault, and changes only its first operand and the flags */
	WEIR_X86_PUSH,
	WEIR_X86_POP,
	/* These may. */
	WEIR_X86_CALL,
	WEIR_X86_TRAP, /* a syscall or a software interrupt */
	WEIR_X86_BRANCH,
	/* These do not. */
	WEIR_X86_JUMP,
	WEIR_X86_RETURN,
	WEIR_X86_HALT,
};

enum weir_x86_probing {
	/* The kernel refuses a probe here, or would run the instruction wrongly. */
	WEIR_X86_UNPROBEABLE,
	WEIR_X86_STEPPED,
	/* The kernel does its work, which in a virtual machine is ten times as fast as a step. */
	WEIR_X86_EMULATED,
};

enum weir_x86_operand_kind {
	WEIR_X86_UNKNOWN, /* or absent */
	WEIR_X86_REGISTER,
	WEIR_X86_CONSTANT,
	WEIR_X86_MEMORY,
};

struct weir_x86_operand {
	enum weir_x86_operand_kind kind;
	enum weir_x86_register base; /* or the register itself */
	enum weir_x86_register index;
	uint8_t scale;
	bool in_segment; /* as thread-local variables are */
	uint64_t value;	 /* the constant or displacement, with rip added where that is the base */
};

struct weir_x86_instruction {
	uint64_t address;
	uint8_t length;
	enum weir_x86_operation operation;
	enum weir_x86_probing probing;
	struct weir_x86_operand operands[2]; /* the destination first */
	uint16_t reads;			     /* this and the next have a bit for each register */
	uint16_t writes;
	bool uses_memory;
	bool is_untracked;  /* a jump with the prefix that compilers give to those of a switch */
	bool has_condition; /* a branch that depends on the flags alone */
	uint8_t condition;  /* the low four bits of its opcode */
};

/* All zeros has nothing to close. */
struct weir_x86_decoder {
	struct weir_capstone capstone;
	csh handle;
	cs_insn *decoded;
	size_t word; /* 4 or 8 */
};

struct weir_error *weir_x86_open(struct weir_x86_decoder *decoder, size_t word);
void weir_x86_close(struct weir_x86_decoder *decoder);
/* Returns false for bytes that are no instruction, or none that is known. */
bool weir_x86_decode(struct weir_x86_decoder *decoder, const uint8_t *bytes, size_t size,
		     uint64_t address, struct weir_x86_instruction *instruction);
/* Whether these bytes look like a direct jump or call, and where it would go. */
bool weir_x86_peek_target(const uint8_t *bytes, size_t size, uint64_t address, uint64_t *target);

/* The register that DWARF gives this number, or WEIR_X86_NONE. */
enum weir_x86_register weir_x86_register_of_dwarf(uint64_t number, size_t word);
/* Its index in struct pt_regs. */
unsigned weir_x86_saved_index(enum weir_x86_register name);

static inline bool weir_x86_is_direct(const struct weir_x86_instruction *instruction)
{
	return instruction->operands[0].kind == WEIR_X86_CONSTANT;
}

/* Whether it is memory at `value`, whatever the registers hold. */
static inline bool weir_x86_is_fixed(const struct weir_x86_operand *operand)
{
	return operand->kind == WEIR_X86_MEMORY && operand->base == WEIR_X86_NONE &&
	       operand->index == WEIR_X86_NONE;
}
