/*
 * A compiled condition, and the one evaluator that both BPF programs and user space run.
 *
 * A condition is a short program for a machine with a few slots. It reads the facts of one hit,
 * only jumps forward, and leaves its answer in slot 0. event/condition_parser.h makes one.
 */
#pragma once

#include "record/glob.h"
#include "record/value.h"

enum {
	WEIR_CONDITION_LENGTH = 128, /* this and the next two are powers of two */
	WEIR_CONDITION_SLOTS = 16,
	WEIR_FIELDS_SIZE = 1024,
	/* Matching a glob takes a step for each byte that it looks at. BPF allows no more. */
	WEIR_MOST_STEPS = 1 << 23,
	WEIR_MOST_TEXTS = 4,
	WEIR_TEXT_SIZE = 8192, /* a directory, and a name below it */
};

/* The paths of a syscall. Each starts at a multiple of WEIR_TEXT_SIZE, and ends with a NUL. */
struct weir_texts {
	__u32 count;
	__u32 names; /* so many come from its arguments; the rest are those of its descriptors */
	char bytes[WEIR_MOST_TEXTS * WEIR_TEXT_SIZE];
};

/* What a condition can ask about. Only the facts that the event has need to be filled in. */
struct weir_facts {
	__u64 args[WEIR_FUNCTION_ARGUMENTS];
	__u64 result;
	__u64 error_number;
	__u64 duration;
	__u64 value;
	__u64 old;
	__u64 pid;
	__u64 tid;
	__u64 cpu;
	__u64 uid;
	char comm[WEIR_COMM_SIZE];
	__u64 registers[WEIR_PT_REGS_WORDS]; /* laid out as struct pt_regs */
	__u8 fields[WEIR_FIELDS_SIZE];	     /* of a tracepoint, or the text that was last read */
	__u64 slack;			     /* a load always reads eight bytes */
};

/* Groups of facts: those that an event has, and those that a condition uses. */
enum weir_fact_group {
	WEIR_FACTS_THREAD = 1 << 0, /* pid, tid, cpu, comm */
	WEIR_FACTS_ARGUMENTS = 1 << 1,
	WEIR_FACTS_RESULT = 1 << 2,
	WEIR_FACTS_ERRNO = 1 << 3,
	WEIR_FACTS_VALUE = 1 << 4, /* value, old */
	WEIR_FACTS_REGISTERS = 1 << 5,
	WEIR_FACTS_FIELDS = 1 << 6,
	WEIR_FACTS_DURATION = 1 << 7,
	WEIR_FACTS_MEMORY = 1 << 8, /* what the arguments point to */
	WEIR_FACTS_UID = 1 << 9,
	WEIR_FACTS_PATH = 1 << 10,    /* in a struct weir_texts */
	WEIR_FACTS_MATCHED = 1 << 11, /* no group: the condition has a glob */
	WEIR_FACTS_AT_RETURN = WEIR_FACTS_RESULT | WEIR_FACTS_DURATION | WEIR_FACTS_ERRNO,
};

enum weir_operator {
	WEIR_OPERATOR_CONSTANT,
	WEIR_OPERATOR_LOAD,   /* `size` bytes at `offset` in the facts */
	WEIR_OPERATOR_NARROW, /* to `size` bytes */
	WEIR_OPERATOR_JUMP,   /* this and the next two: to instruction `offset` */
	WEIR_OPERATOR_JUMP_IF_FALSE,
	WEIR_OPERATOR_JUMP_IF_TRUE,
	WEIR_OPERATOR_TRUTH,
	WEIR_OPERATOR_NOT,
	WEIR_OPERATOR_NEGATE,
	WEIR_OPERATOR_COMPLEMENT,
	/* Whoever runs the machine does these two, which read memory at the address in the slot. */
	WEIR_OPERATOR_FETCH, /* `size` bytes, `offset` further on */
	/* Puts a string into facts.fields. With a `size`, the next slot has its length in that many
	 * bytes. */
	WEIR_OPERATOR_TEXT,
	/*
	 * Whether a text fits the glob in the next `size` instructions. The text is as for a LOAD,
	 * and has at most `constant` bytes.
	 */
	WEIR_OPERATOR_MATCH,
	/* The rest combine the slot with the next one. */
	WEIR_OPERATOR_ADD,
	WEIR_OPERATOR_SUBTRACT,
	WEIR_OPERATOR_MULTIPLY,
	WEIR_OPERATOR_DIVIDE,
	WEIR_OPERATOR_REMAINDER,
	WEIR_OPERATOR_SHIFT_LEFT,
	WEIR_OPERATOR_SHIFT_RIGHT,
	WEIR_OPERATOR_AND,
	WEIR_OPERATOR_OR,
	WEIR_OPERATOR_XOR,
	WEIR_OPERATOR_EQUAL,
	WEIR_OPERATOR_UNEQUAL,
	WEIR_OPERATOR_LESS,
	WEIR_OPERATOR_LESS_OR_EQUAL,
	WEIR_OPERATOR_GREATER,
	WEIR_OPERATOR_GREATER_OR_EQUAL,
};

enum weir_instruction_flags {
	WEIR_INSTRUCTION_SIGNED = 1 << 0,
	/* BPF has no floating point, so such a value is loaded as an integer that sorts alike. */
	WEIR_INSTRUCTION_FLOAT = 1 << 1,
	/* `offset` is that of a __data_loc field. Loads from `constant` bytes into its data. */
	WEIR_INSTRUCTION_INDIRECT = 1 << 2,
	/* For MATCH: any of the paths that the call names will do, or also those of its
	 * descriptors. */
	WEIR_INSTRUCTION_PATH = 1 << 3,
	WEIR_INSTRUCTION_DESCRIPTORS = 1 << 4,
};

struct weir_instruction {
	__u8 code; /* enum weir_operator */
	__u8 slot;
	__u8 size;
	__u8 flags;
	__u32 offset;
	__u64 constant;
};

/* With no instructions, it is always true. */
struct weir_condition {
	__u32 length;
	__u32 uses; /* enum weir_fact_group */
	struct weir_instruction instructions[WEIR_CONDITION_LENGTH];
};

enum weir_verdict {
	WEIR_VERDICT_FALSE,
	WEIR_VERDICT_TRUE,
	WEIR_VERDICT_FAULT, /* it divided by zero or lacked memory that it tests, which counts as
			     * false
			     */
};

/* Starts with all but the slots at 0. */
struct weir_machine {
	__u64 slots[WEIR_CONDITION_SLOTS];
	__u32 next;
	__u32 faulted;
	struct weir_glob_state glob;
	__u32 path;	   /* the one that is being matched */
	__u32 text_is_cut; /* TEXT has read only its start */
};

/* The verifier must see each bounds check on the very register that is used afterwards. */
#define WEIR_OPAQUE(variable) __asm__ volatile("" : "+r"(variable))
#define WEIR_SHARED_INLINE static inline __attribute__((always_inline))

/* The codes of a glob follow its MATCH, in places that hold no instructions. */
WEIR_SHARED_INLINE __u32 weir_condition_next(const struct weir_condition *condition, __u32 index)
{
	const struct weir_instruction *each = &condition->instructions[index];

	return index + 1 + (each->code == WEIR_OPERATOR_MATCH ? each->size : 0);
}

WEIR_SHARED_INLINE __u64 weir_narrow(__u64 value, __u32 size, __u32 flags)
{
	const __u64 sign = 1ULL << 63;
	__u32 unused_bits = (64 - 8 * size) & 63;

	value <<= unused_bits;
	if (flags & WEIR_INSTRUCTION_FLOAT)
		return value & sign ? -(value & ~sign) : value;
	if (flags & WEIR_INSTRUCTION_SIGNED)
		return (__s64)value >> unused_bits;
	return value >> unused_bits;
}

WEIR_SHARED_INLINE __u64 weir_facts_word(const struct weir_facts *facts, __u64 offset)
{
	struct unaligned {
		__u64 word;
	} __attribute__((packed, may_alias));

	WEIR_OPAQUE(offset);
	if (offset > sizeof(*facts) - sizeof(__u64))
		return 0;
	return ((const struct unaligned *)((const char *)facts + offset))->word;
}

WEIR_SHARED_INLINE __u64 weir_facts_load(const struct weir_facts *facts,
					 const struct weir_instruction *load)
{
	__u64 word = weir_facts_word(facts, load->offset);

	if (load->flags & WEIR_INSTRUCTION_INDIRECT)
		word = weir_facts_word(facts, __builtin_offsetof(struct weir_facts, fields) +
						      (__u16)word + load->constant);
	return weir_narrow(word, load->size, load->flags);
}

/* By magnitudes, since BPF before Linux 6.6 has no signed division. `right` is not 0. */
WEIR_SHARED_INLINE __u64 weir_divide(const struct weir_instruction *instruction, __u64 left,
				     __u64 right)
{
	__u64 is_signed = instruction->flags & WEIR_INSTRUCTION_SIGNED;
	__u64 left_sign = -(left >> 63 & is_signed);
	__u64 right_sign = -(right >> 63 & is_signed);

	left = (left ^ left_sign) - left_sign;
	right = (right ^ right_sign) - right_sign;
	if (instruction->code == WEIR_OPERATOR_REMAINDER)
		return (left % right ^ left_sign) - left_sign;
	return (left / right ^ left_sign ^ right_sign) - (left_sign ^ right_sign);
}

WEIR_SHARED_INLINE __u64 weir_combine(const struct weir_instruction *instruction, __u64 left,
				      __u64 right)
{
	/* Flipping the top bit makes signed numbers sort as unsigned ones. */
	__u64 bias = (__u64)(instruction->flags & WEIR_INSTRUCTION_SIGNED) << 63;

	switch (instruction->code) {
	case WEIR_OPERATOR_ADD:
		return left + right;
	case WEIR_OPERATOR_SUBTRACT:
		return left - right;
	case WEIR_OPERATOR_MULTIPLY:
		return left * right;
	case WEIR_OPERATOR_SHIFT_LEFT:
		return left << (right & 63);
	case WEIR_OPERATOR_SHIFT_RIGHT:
		return bias ? (__u64)((__s64)left >> (right & 63)) : left >> (right & 63);
	case WEIR_OPERATOR_AND:
		return left & right;
	case WEIR_OPERATOR_OR:
		return left | right;
	case WEIR_OPERATOR_XOR:
		return left ^ right;
	case WEIR_OPERATOR_EQUAL:
		return left == right;
	case WEIR_OPERATOR_UNEQUAL:
		return left != right;
	case WEIR_OPERATOR_LESS:
		return (left ^ bias) < (right ^ bias);
	case WEIR_OPERATOR_LESS_OR_EQUAL:
		return (left ^ bias) <= (right ^ bias);
	case WEIR_OPERATOR_GREATER:
		return (left ^ bias) > (right ^ bias);
	default:
		return (left ^ bias) >= (right ^ bias);
	}
}

WEIR_SHARED_INLINE __u8 weir_pattern_byte(const struct weir_condition *condition, __u32 position)
{
	return ((const __u8 *)condition->instructions)[position % sizeof(condition->instructions)];
}

WEIR_SHARED_INLINE __u8 weir_text_byte(const struct weir_machine *machine,
				       const struct weir_instruction *match,
				       const struct weir_facts *facts,
				       const struct weir_texts *texts)
{
	__u64 start = match->offset;

	if (match->flags & WEIR_INSTRUCTION_PATH)
		return texts ? texts->bytes[(machine->path * WEIR_TEXT_SIZE + machine->glob.text) %
					    sizeof(texts->bytes)]
			     : 0;
	if (match->flags & WEIR_INSTRUCTION_INDIRECT)
		start = __builtin_offsetof(struct weir_facts, fields) +
			(__u16)weir_facts_word(facts, start);
	return machine->glob.text < match->constant
		       ? weir_facts_word(facts, start + machine->glob.text)
		       : 0;
}

/* One step of a MATCH, which runs again until it has its answer. Returns that, or
 * WEIR_GLOB_GOES_ON. */
WEIR_SHARED_INLINE enum weir_glob_result weir_machine_match(struct weir_machine *machine,
							    const struct weir_condition *condition,
							    const struct weir_instruction *match,
							    const struct weir_facts *facts,
							    const struct weir_texts *texts)
{
	__u32 position = machine->next * sizeof(*match) + machine->glob.pattern;
	__u32 paths = !texts					    ? 0
		      : match->flags & WEIR_INSTRUCTION_DESCRIPTORS ? texts->count
								    : texts->names;
	enum weir_glob_result result = WEIR_GLOB_DIFFERS;

	if (!(match->flags & WEIR_INSTRUCTION_PATH) || machine->path < paths) {
		__u8 byte = weir_text_byte(machine, match, facts, texts);

		/* What the rest would have decided is not known. */
		if (!byte && machine->text_is_cut &&
		    match->offset == __builtin_offsetof(struct weir_facts, fields))
			machine->faulted = 1;
		result = weir_glob_step(
			&machine->glob, byte, weir_pattern_byte(condition, position),
			weir_pattern_byte(condition, position + 1 + byte / 8U) >> byte % 8U & 1);
	}
	if (result != WEIR_GLOB_GOES_ON)
		machine->glob = (struct weir_glob_state){ 0 };
	if (!result && match->flags & WEIR_INSTRUCTION_PATH && ++machine->path < paths)
		result = WEIR_GLOB_GOES_ON;
	if (result == WEIR_GLOB_GOES_ON) {
		machine->next--;
	} else {
		machine->path = 0;
		machine->next += match->size;
	}
	return result;
}

/* Runs one instruction. Returns 1 when there is none left, as a bpf_loop callback does.
 * `texts` may be NULL. Without `has_globs`, the verifier need not check their code. */
WEIR_SHARED_INLINE int weir_machine_step(struct weir_machine *machine,
					 const struct weir_condition *condition,
					 const struct weir_facts *facts,
					 const struct weir_texts *texts, int has_globs)
{
	__u32 index = machine->next++;

	if (index >= condition->length)
		return 1;
	const struct weir_instruction *instruction =
		&condition->instructions[index % WEIR_CONDITION_LENGTH];
	__u64 *slot = &machine->slots[instruction->slot % WEIR_CONDITION_SLOTS];
	__u64 right = machine->slots[(instruction->slot + 1U) % WEIR_CONDITION_SLOTS];

	switch (instruction->code) {
	case WEIR_OPERATOR_CONSTANT:
		*slot = instruction->constant;
		return 0;
	case WEIR_OPERATOR_LOAD:
		*slot = weir_facts_load(facts, instruction);
		return 0;
	case WEIR_OPERATOR_NARROW:
		*slot = weir_narrow(*slot, instruction->size, instruction->flags);
		return 0;
	case WEIR_OPERATOR_JUMP:
		machine->next = instruction->offset;
		return 0;
	case WEIR_OPERATOR_JUMP_IF_FALSE:
	case WEIR_OPERATOR_JUMP_IF_TRUE:
		if ((*slot != 0) == (instruction->code == WEIR_OPERATOR_JUMP_IF_TRUE))
			machine->next = instruction->offset;
		return 0;
	case WEIR_OPERATOR_TRUTH:
	case WEIR_OPERATOR_NOT:
		*slot = (*slot != 0) == (instruction->code == WEIR_OPERATOR_TRUTH);
		return 0;
	case WEIR_OPERATOR_NEGATE:
		*slot = -*slot;
		return 0;
	case WEIR_OPERATOR_COMPLEMENT:
		*slot = ~*slot;
		return 0;
	case WEIR_OPERATOR_FETCH:
	case WEIR_OPERATOR_TEXT:
		machine->faulted = 1;
		return 1;
	case WEIR_OPERATOR_MATCH:
		if (has_globs)
			*slot = weir_machine_match(machine, condition, instruction, facts, texts);
		return machine->faulted != 0;
	case WEIR_OPERATOR_DIVIDE:
	case WEIR_OPERATOR_REMAINDER:
		machine->faulted = right == 0;
		if (right == 0)
			return 1;
		*slot = weir_divide(instruction, *slot, right);
		return 0;
	default:
		*slot = weir_combine(instruction, *slot, right);
		return 0;
	}
}

/* Takes the next instruction if it reads memory, and otherwise returns 0. */
WEIR_SHARED_INLINE const struct weir_instruction *
weir_machine_take_read(struct weir_machine *machine, const struct weir_condition *condition)
{
	__u32 index = machine->next;
	const struct weir_instruction *next =
		&condition->instructions[index % WEIR_CONDITION_LENGTH];

	if (index >= condition->length ||
	    (next->code != WEIR_OPERATOR_FETCH && next->code != WEIR_OPERATOR_TEXT))
		return 0;
	machine->next++;
	return next;
}

/* What TEXT reads at a null pointer: one byte that no text has. */
WEIR_SHARED_INLINE void weir_facts_set_null_text(struct weir_facts *facts)
{
	facts->fields[0] = 0xff;
	facts->fields[1] = 0;
}

WEIR_SHARED_INLINE enum weir_verdict weir_machine_verdict(const struct weir_machine *machine)
{
	if (machine->faulted)
		return WEIR_VERDICT_FAULT;
	return machine->slots[0] ? WEIR_VERDICT_TRUE : WEIR_VERDICT_FALSE;
}

/* Sets `ret` and `errno` from a syscall's raw result, as the C library would report them. */
WEIR_SHARED_INLINE void weir_facts_set_syscall_result(struct weir_facts *facts, __s64 result)
{
	const __s64 largest_errno = 4095;
	int failed = result < 0 && result >= -largest_errno;

	facts->result = failed ? -1 : result;
	facts->error_number = failed ? -result : 0;
}
