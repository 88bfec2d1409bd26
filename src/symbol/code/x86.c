#include "symbol/code/x86.h"

#include <string.h>
#include <sys/reg.h>

enum {
	PREFIX_NOTRACK = 0x3e,
	OPCODE_ESCAPE = 0x0f,
	OPCODE_REX = 0x40,
	OPCODE_PUSH = 0x50,
	OPCODE_SHORT_BRANCH = 0x70,
	OPCODE_NEAR_BRANCH = 0x80,
	OPCODE_NOP = 0x90,
	OPCODE_CALL = 0xe8,
	OPCODE_NEAR_JUMP = 0xe9,
	OPCODE_SHORT_JUMP = 0xeb,
	LOW_BITS = 0x0f,
	/* Decoding may look this far, whatever the bytes are. */
	PADDED_SIZE = 2 * WEIR_X86_LONGEST,
};

#define IS_AMONG(byte, bytes) (memchr(bytes, byte, sizeof(bytes) - 1) != NULL)
#define PREFIXES "\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3"
/* The kernel refuses these segments and the lock. */
#define REFUSED_PREFIXES "\x26\x2e\x36\x3e\xf0"
/*
 * It refuses port I/O, interrupts and what is not valid in both modes. A step would disturb
 * pushf, popf and the loading of a segment, and would stop after each turn of a string instruction.
 */
#define REFUSED_OPCODES                                                                    \
	"\x06\x07\x0e\x16\x17\x1e\x1f\x27\x2f\x37\x3f\x60\x61\x62\x6c\x6d\x6e\x6f\x82\x8e" \
	"\x9a\x9c\x9d\xa4\xa5\xa6\xa7\xaa\xab\xac\xad\xae\xaf\xca\xcb\xcc\xcd\xce\xcf\xd4" \
	"\xd5\xd6\xe4\xe5\xe6\xe7\xea\xec\xed\xee\xef\xf1\xf4\xfa\xfb"

struct weir_error *weir_x86_open(struct weir_x86_decoder *decoder, size_t word)
{
	struct weir_capstone *capstone = &decoder->capstone;

	*decoder = (struct weir_x86_decoder){ .word = word };
	WEIR_TRY(weir_capstone_load(capstone));
	if (capstone->cs_open(CS_ARCH_X86, word == sizeof(uint64_t) ? CS_MODE_64 : CS_MODE_32,
			      &decoder->handle) ||
	    capstone->cs_option(decoder->handle, CS_OPT_DETAIL, CS_OPT_ON) ||
	    !(decoder->decoded = capstone->cs_malloc(decoder->handle)))
		return weir_error_no_memory();
	return NULL;
}

void weir_x86_close(struct weir_x86_decoder *decoder)
{
	if (decoder->decoded)
		decoder->capstone.cs_free(decoder->decoded, 1);
	if (decoder->handle)
		decoder->capstone.cs_close(&decoder->handle);
	*decoder = (struct weir_x86_decoder){ 0 };
}

/* The bytes that a ModRM byte stands for, with its SIB byte and displacement. */
static size_t operand_length(const uint8_t *code)
{
	unsigned mode = code[0] >> 6, base = code[0] & 7;
	bool has_sib = mode != 3 && base == 4;
	bool is_absolute = mode == 0 && (has_sib ? code[1] & 7 : base) == 5;

	return 1 + has_sib + (mode == 1 ? 1 : mode == 2 || is_absolute ? 4 : 0);
}

/* The length of a VEX, EVEX or XOP prefix, or 0. */
static size_t vector_prefix_length(const uint8_t *code, size_t word)
{
	enum {
		VEX2 = 0xc5,
		VEX3 = 0xc4,
		EVEX = 0x62,
		XOP = 0x8f,
		FIRST_XOP_MAP = 8
	};

	if (code[0] == XOP)
		return (code[1] & 0x1f) >= FIRST_XOP_MAP ? 3 : 0;
	/* In 32-bit code these are older instructions, unless the next byte could not be theirs. */
	if (word == sizeof(uint32_t) && code[1] >> 6 != 3)
		return 0;
	return code[0] == VEX2 ? 2 : code[0] == VEX3 ? 3 : code[0] == EVEX ? 4 : 0;
}

/* Few vector instructions write a general register. Each field counts with and without its REX bit.
 */
static uint16_t vector_writes(unsigned map, uint8_t opcode, uint8_t operand)
{
	const uint16_t both_halves = 0x0101;

	if ((map == 2 && opcode >= 0xf0) ||
	    (map == 3 && (opcode >= 0xf0 || (opcode & ~3) == 0x60)) || map > 3)
		return UINT16_MAX & ~(1 << WEIR_X86_SP);
	if (map == 1 && IS_AMONG(opcode, "\x2c\x2d\x50\x78\x79\x93\xc5\xd7"))
		return both_halves << (operand >> 3 & 7) & ~(1 << WEIR_X86_SP);
	if (operand >> 6 == 3 &&
	    ((map == 1 && opcode == 0x7e) || (map == 3 && (opcode & ~3) == 0x14)))
		return both_halves << (operand & 7) & ~(1 << WEIR_X86_SP);
	return 0;
}

/*
 * Capstone does not know the newest of them, and none jumps. They get no probe: the kernel takes
 * their opcode for that of an older instruction, so it refuses some and runs others as jumps.
 */
static size_t decode_vector(const uint8_t *code, size_t word,
			    struct weir_x86_instruction *instruction)
{
	enum {
		VZERO = 0x77,
		XOP_WITH_BYTE = 8,
		XOP_WITH_WORD = 10
	};
	size_t prefix = vector_prefix_length(code, word);
	unsigned map = prefix == 2 ? 1 : code[1] & (prefix == 4 ? 7 : 0x1f);
	const uint8_t *opcode = code + prefix;

	if (!prefix)
		return 0;
	if (map == 1 && *opcode == VZERO)
		return prefix + 1;
	bool has_byte = map == 3 || map == XOP_WITH_BYTE ||
			(map == 1 && IS_AMONG(*opcode, "\x70\x71\x72\x73\xc2\xc4\xc5\xc6"));

	instruction->reads = UINT16_MAX;
	instruction->writes = vector_writes(map, *opcode, opcode[1]);
	instruction->uses_memory = opcode[1] >> 6 != 3;
	return prefix + 1 + operand_length(opcode + 1) + (map == XOP_WITH_WORD ? 4 : has_byte);
}

/* The groups to which new instructions are added, such as endbr64 and rdpkru. None jumps. */
static size_t decode_system(const uint8_t *opcode, struct weir_x86_instruction *instruction)
{
	enum {
		HINT = 0x1e,
		FIRST_ENDBR = 0xfa
	};

	if (opcode[0] != OPCODE_ESCAPE || !IS_AMONG(opcode[1], "\x01\x1c\x1e\xae"))
		return 0;
	if (opcode[1] == HINT && opcode[2] >= FIRST_ENDBR) {
		instruction->operation = WEIR_X86_NOTHING;
		instruction->probing = WEIR_X86_STEPPED;
	} else {
		instruction->reads = UINT16_MAX;
		instruction->writes = 1 << WEIR_X86_AX | 1 << WEIR_X86_CX | 1 << WEIR_X86_DX;
		instruction->uses_memory = opcode[2] >> 6 != 3;
		if (!instruction->uses_memory && opcode[1] != 1)
			instruction->writes |= vector_writes(1, 0x7e, opcode[2]);
	}
	return 2 + operand_length(opcode + 2);
}

static enum weir_x86_register register_of(unsigned name)
{
	static const uint16_t names[][5] = {
		{ X86_REG_RAX, X86_REG_EAX, X86_REG_AX, X86_REG_AL, X86_REG_AH },
		{ X86_REG_RCX, X86_REG_ECX, X86_REG_CX, X86_REG_CL, X86_REG_CH },
		{ X86_REG_RDX, X86_REG_EDX, X86_REG_DX, X86_REG_DL, X86_REG_DH },
		{ X86_REG_RBX, X86_REG_EBX, X86_REG_BX, X86_REG_BL, X86_REG_BH },
		{ X86_REG_RSP, X86_REG_ESP, X86_REG_SP, X86_REG_SPL },
		{ X86_REG_RBP, X86_REG_EBP, X86_REG_BP, X86_REG_BPL },
		{ X86_REG_RSI, X86_REG_ESI, X86_REG_SI, X86_REG_SIL },
		{ X86_REG_RDI, X86_REG_EDI, X86_REG_DI, X86_REG_DIL },
	};
	static const uint16_t eighths[] = { X86_REG_R8, X86_REG_R8D, X86_REG_R8W, X86_REG_R8B };

	for (size_t size = 0; size < WEIR_COUNT(eighths); size++) {
		if (name - eighths[size] < WEIR_X86_REGISTERS - WEIR_X86_R8)
			return WEIR_X86_R8 + name - eighths[size];
	}
	for (size_t number = 0; name != X86_REG_INVALID && number < WEIR_COUNT(names); number++) {
		for (size_t size = 0; size < WEIR_COUNT(*names); size++) {
			if (names[number][size] == name)
				return number;
		}
	}
	return WEIR_X86_NONE;
}

static uint16_t bit_of(enum weir_x86_register name)
{
	return name == WEIR_X86_NONE ? 0 : 1 << name;
}

static enum weir_x86_operation operation_of(const cs_insn *decoded)
{
	static const uint8_t operations[X86_INS_ENDING] = {
		[X86_INS_NOP] = WEIR_X86_NOTHING,   [X86_INS_MOV] = WEIR_X86_MOVE,
		[X86_INS_MOVABS] = WEIR_X86_MOVE,   [X86_INS_MOVZX] = WEIR_X86_MOVE,
		[X86_INS_MOVSX] = WEIR_X86_MOVE,    [X86_INS_MOVSXD] = WEIR_X86_MOVE,
		[X86_INS_LEA] = WEIR_X86_ADDRESS,   [X86_INS_ADD] = WEIR_X86_ADD,
		[X86_INS_SUB] = WEIR_X86_SUBTRACT,  [X86_INS_CMP] = WEIR_X86_COMPARE,
		[X86_INS_TEST] = WEIR_X86_COMPARE,  [X86_INS_XOR] = WEIR_X86_COMPUTE,
		[X86_INS_AND] = WEIR_X86_COMPUTE,   [X86_INS_OR] = WEIR_X86_COMPUTE,
		[X86_INS_SHL] = WEIR_X86_COMPUTE,   [X86_INS_SHR] = WEIR_X86_COMPUTE,
		[X86_INS_SAR] = WEIR_X86_COMPUTE,   [X86_INS_NEG] = WEIR_X86_COMPUTE,
		[X86_INS_NOT] = WEIR_X86_COMPUTE,   [X86_INS_INC] = WEIR_X86_COMPUTE,
		[X86_INS_DEC] = WEIR_X86_COMPUTE,   [X86_INS_PXOR] = WEIR_X86_COMPUTE,
		[X86_INS_XORPS] = WEIR_X86_COMPUTE, [X86_INS_PUSH] = WEIR_X86_PUSH,
		[X86_INS_POP] = WEIR_X86_POP,	    [X86_INS_LEAVE] = WEIR_X86_POP,
		[X86_INS_CALL] = WEIR_X86_CALL,	    [X86_INS_SYSCALL] = WEIR_X86_TRAP,
		[X86_INS_SYSENTER] = WEIR_X86_TRAP, [X86_INS_INT] = WEIR_X86_TRAP,
		[X86_INS_INT3] = WEIR_X86_TRAP,	    [X86_INS_LOOP] = WEIR_X86_BRANCH,
		[X86_INS_LOOPE] = WEIR_X86_BRANCH,  [X86_INS_LOOPNE] = WEIR_X86_BRANCH,
		[X86_INS_JCXZ] = WEIR_X86_BRANCH,   [X86_INS_JECXZ] = WEIR_X86_BRANCH,
		[X86_INS_JRCXZ] = WEIR_X86_BRANCH,  [X86_INS_XBEGIN] = WEIR_X86_BRANCH,
		[X86_INS_JMP] = WEIR_X86_JUMP,	    [X86_INS_RET] = WEIR_X86_RETURN,
		[X86_INS_UD2] = WEIR_X86_HALT,	    [X86_INS_UD0] = WEIR_X86_HALT,
		[X86_INS_HLT] = WEIR_X86_HALT,	    [X86_INS_LJMP] = WEIR_X86_HALT,
		[X86_INS_RETF] = WEIR_X86_HALT,	    [X86_INS_RETFQ] = WEIR_X86_HALT,
		[X86_INS_IRET] = WEIR_X86_HALT,	    [X86_INS_IRETD] = WEIR_X86_HALT,
		[X86_INS_IRETQ] = WEIR_X86_HALT,
	};

	/* With two operands or three, it leaves rdx alone. */
	if (decoded->id == X86_INS_IMUL && decoded->detail->x86.op_count > 1)
		return WEIR_X86_COMPUTE;
	return operations[decoded->id];
}

static struct weir_x86_operand operand_of(const cs_x86_op *raw, uint64_t next, size_t word)
{
	struct weir_x86_operand operand = { WEIR_X86_UNKNOWN, WEIR_X86_NONE, WEIR_X86_NONE };

	if (raw->type == X86_OP_REG) {
		operand.base = register_of(raw->reg);
		operand.kind = operand.base == WEIR_X86_NONE ? WEIR_X86_UNKNOWN : WEIR_X86_REGISTER;
	} else if (raw->type == X86_OP_IMM) {
		operand.kind = WEIR_X86_CONSTANT;
		operand.value = raw->imm;
	} else if (raw->type == X86_OP_MEM) {
		operand.kind = WEIR_X86_MEMORY;
		operand.base = register_of(raw->mem.base);
		operand.index = register_of(raw->mem.index);
		operand.scale = operand.index == WEIR_X86_NONE ? 0 : raw->mem.scale;
		operand.in_segment =
			raw->mem.segment == X86_REG_FS || raw->mem.segment == X86_REG_GS;
		operand.value = raw->mem.disp + (raw->mem.base == X86_REG_RIP ? next : 0);
		if (word == sizeof(uint32_t) && operand.base == WEIR_X86_NONE)
			operand.value = (uint32_t)operand.value;
	}
	return operand;
}

/* Capstone's own lists have gaps, so the operands are added to them. */
static void note_registers(struct weir_x86_decoder *decoder,
			   struct weir_x86_instruction *instruction)
{
	const struct weir_x86_operand *operands = instruction->operands;
	unsigned id = decoder->decoded->id;
	uint8_t read_count = 0, written_count = 0;
	cs_regs read, written;

	if (instruction->operation == WEIR_X86_NOTHING)
		return;
	decoder->capstone.cs_regs_access(decoder->handle, decoder->decoded, read, &read_count,
					 written, &written_count);
	while (read_count)
		instruction->reads |= bit_of(register_of(read[--read_count]));
	while (written_count && instruction->operation != WEIR_X86_COMPARE)
		instruction->writes |= bit_of(register_of(written[--written_count]));
	instruction->reads |= bit_of(operands[1].base) | bit_of(operands[1].index);
	if (operands[0].kind != WEIR_X86_REGISTER || instruction->operation == WEIR_X86_COMPARE ||
	    instruction->operation == WEIR_X86_PUSH || instruction->operation >= WEIR_X86_CALL)
		instruction->reads |= bit_of(operands[0].base) | bit_of(operands[0].index);
	else
		instruction->writes |= bit_of(operands[0].base);
	if ((id == X86_INS_XADD || id == X86_INS_XCHG) && operands[1].kind == WEIR_X86_REGISTER)
		instruction->writes |= bit_of(operands[1].base);
	if (id == X86_INS_CMPXCHG)
		instruction->writes |= 1 << WEIR_X86_AX;
	if (id == X86_INS_XOR && operands[0].kind == WEIR_X86_REGISTER &&
	    operands[1].kind == WEIR_X86_REGISTER && operands[0].base == operands[1].base)
		instruction->reads = 0;
	if (instruction->operation == WEIR_X86_TRAP)
		instruction->writes |= 1 << WEIR_X86_AX | 1 << WEIR_X86_CX | 1 << WEIR_X86_R11;
}

static bool decode_common(struct weir_x86_decoder *decoder, const uint8_t *code,
			  struct weir_x86_instruction *instruction)
{
	const cs_x86 *x86 = &decoder->decoded->detail->x86;
	uint64_t next = instruction->address;
	size_t left = WEIR_X86_LONGEST;

	if (!decoder->capstone.cs_disasm_iter(decoder->handle, &code, &left, &next,
					      decoder->decoded))
		return false;
	instruction->length = next - instruction->address;
	instruction->operation = operation_of(decoder->decoded);
	for (size_t index = 0; index < x86->op_count; index++) {
		if (index < WEIR_COUNT(instruction->operands))
			instruction->operands[index] =
				operand_of(&x86->operands[index], next, decoder->word);
		instruction->uses_memory |= x86->operands[index].type == X86_OP_MEM &&
					    instruction->operation != WEIR_X86_ADDRESS &&
					    instruction->operation != WEIR_X86_NOTHING;
	}
	note_registers(decoder, instruction);
	return true;
}

static void note_condition(const uint8_t *opcode, struct weir_x86_instruction *instruction)
{
	bool is_near = opcode[0] == OPCODE_ESCAPE;

	if ((opcode[is_near] & ~LOW_BITS) != (is_near ? OPCODE_NEAR_BRANCH : OPCODE_SHORT_BRANCH))
		return;
	instruction->operation = WEIR_X86_BRANCH;
	instruction->has_condition = true;
	instruction->condition = opcode[is_near] & LOW_BITS;
}

/* As arch/x86/kernel/uprobes.c has it in every kernel from Linux 6.1 on. */
static enum weir_x86_probing probing_of(const uint8_t *code, const uint8_t *opcode,
					const struct weir_x86_instruction *instruction)
{
	enum {
		OPERAND_SIZE = 0x66,
		REX_B = 0x41
	};
	enum weir_x86_operation operation = instruction->operation;

	if (IS_AMONG(*opcode, REFUSED_OPCODES) || operation == WEIR_X86_TRAP ||
	    operation == WEIR_X86_HALT ||
	    (operation == WEIR_X86_BRANCH && !instruction->has_condition))
		return WEIR_X86_UNPROBEABLE;
	/* With a prefix it may be an exchange, which the kernel would leave out. */
	if (*opcode == OPCODE_NOP)
		return opcode == code ? WEIR_X86_EMULATED : WEIR_X86_UNPROBEABLE;
	if (operation >= WEIR_X86_CALL && operation != WEIR_X86_RETURN &&
	    weir_x86_is_direct(instruction))
		return memchr(code, OPERAND_SIZE, opcode - code) ? WEIR_X86_UNPROBEABLE
								 : WEIR_X86_EMULATED;
	if ((*opcode & ~7) == OPCODE_PUSH &&
	    (opcode == code || (opcode == code + 1 && *code == REX_B)))
		return WEIR_X86_EMULATED;
	return WEIR_X86_STEPPED;
}

bool weir_x86_decode(struct weir_x86_decoder *decoder, const uint8_t *bytes, size_t size,
		     uint64_t address, struct weir_x86_instruction *instruction)
{
	const struct weir_x86_operand absent = { WEIR_X86_UNKNOWN, WEIR_X86_NONE, WEIR_X86_NONE };
	uint8_t code[PADDED_SIZE] = { 0 };
	const uint8_t *opcode = code;
	bool is_refused = false;

	*instruction = (struct weir_x86_instruction){ address, .operands = { absent, absent } };
	memcpy(code, bytes, WEIR_MIN(size, WEIR_X86_LONGEST));
	for (; IS_AMONG(*opcode, PREFIXES); opcode++) {
		is_refused |= IS_AMONG(*opcode, REFUSED_PREFIXES);
		instruction->is_untracked |= *opcode == PREFIX_NOTRACK;
	}
	opcode += decoder->word == sizeof(uint64_t) && (*opcode & ~LOW_BITS) == OPCODE_REX;
	size_t length = decode_vector(opcode, decoder->word, instruction)
				?: decode_system(opcode, instruction);

	if (length) {
		instruction->length = opcode - code + length;
	} else {
		if (!decode_common(decoder, code, instruction))
			return false;
		note_condition(opcode, instruction);
		instruction->probing = probing_of(code, opcode, instruction);
	}
	if (is_refused)
		instruction->probing = WEIR_X86_UNPROBEABLE;
	return instruction->length <= WEIR_MIN(size, WEIR_X86_LONGEST);
}

bool weir_x86_peek_target(const uint8_t *bytes, size_t size, uint64_t address, uint64_t *target)
{
	size_t start = 1;
	int32_t distance;

	if (size >= 2 &&
	    (*bytes == OPCODE_SHORT_JUMP || (*bytes & ~LOW_BITS) == OPCODE_SHORT_BRANCH)) {
		*target = address + 2 + (int8_t)bytes[1];
		return true;
	}
	if (size >= 2 && *bytes == OPCODE_ESCAPE && (bytes[1] & ~LOW_BITS) == OPCODE_NEAR_BRANCH)
		start = 2;
	else if (!size || (*bytes != OPCODE_CALL && *bytes != OPCODE_NEAR_JUMP))
		return false;
	if (size < start + sizeof(distance))
		return false;
	memcpy(&distance, bytes + start, sizeof(distance));
	*target = address + start + sizeof(distance) + distance;
	return true;
}

enum weir_x86_register weir_x86_register_of_dwarf(uint64_t number, size_t word)
{
	static const enum weir_x86_register first[] = { WEIR_X86_AX, WEIR_X86_DX, WEIR_X86_CX,
							WEIR_X86_BX, WEIR_X86_SI, WEIR_X86_DI,
							WEIR_X86_BP, WEIR_X86_SP };

	if (number >= (word == sizeof(uint64_t) ? WEIR_X86_REGISTERS : WEIR_X86_R8))
		return WEIR_X86_NONE;
	if (word == sizeof(uint64_t) && number < WEIR_COUNT(first))
		return first[number];
	return (enum weir_x86_register)number;
}

unsigned weir_x86_saved_index(enum weir_x86_register name)
{
	static const uint8_t indexes[] = { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI,
					   R8,	R9,  R10, R11, R12, R13, R14, R15 };

	return indexes[name];
}
