/* Classic BPF programs, which filter both sockets and syscalls. */
#include <linux/filter.h>
#include <linux/seccomp.h>

#include "syscall/common/generated/filter.h"
#include "syscall/plan/planner.h"
#include "syscall/rows.h"

enum {
	CLASS_BITS = 0x07,
	SOURCE_BITS = 0x08,
	SIZE_BITS = 0x18,
	MODE_BITS = 0xe0,
	OPERATION_BITS = 0xf0,
	MOVE_BITS = 0xf8,
	HIGH_BITS = 0xff00,
};

struct code_part {
	uint16_t bits;
	const struct weir_constants *names; /* NULL: these bits should be 0 */
};

/* clang-format off */
static const struct code_part parts_by_class[][2] = {
	[BPF_LD] = { { SIZE_BITS, &weir_filter_sizes }, { MODE_BITS, &weir_filter_modes } },
	[BPF_LDX] = { { SIZE_BITS, &weir_filter_sizes }, { MODE_BITS, &weir_filter_modes } },
	[BPF_ST] = { { UINT16_MAX & ~CLASS_BITS } },
	[BPF_STX] = { { UINT16_MAX & ~CLASS_BITS } },
	[BPF_ALU] = { { SOURCE_BITS, &weir_filter_sources }, { OPERATION_BITS, &weir_filter_operations } },
	[BPF_JMP] = { { SOURCE_BITS, &weir_filter_sources }, { OPERATION_BITS, &weir_filter_jumps } },
	[BPF_RET] = { { SIZE_BITS, &weir_filter_returns }, { MODE_BITS | HIGH_BITS } },
	[BPF_MISC] = { { MOVE_BITS, &weir_filter_moves }, { HIGH_BITS } },
};
/* clang-format on */

typedef void operand_printer(struct weir_decoder *decoder, const struct sock_filter *instruction);

static void show_code(struct weir_decoder *decoder, uint16_t code)
{
	const struct code_part *parts = parts_by_class[BPF_CLASS(code)];

	weir_emit_open(decoder, "code", &weir_group_or);
	weir_emit_enum(decoder, NULL, &weir_filter_classes, BPF_CLASS(code));
	for (size_t i = 0; i < WEIR_COUNT(parts_by_class[0]); i++) {
		uint16_t part = code & parts[i].bits;

		if (parts[i].names) {
			weir_emit_enum(decoder, NULL, parts[i].names, part);
		} else if (part) {
			weir_emit_hex(decoder, NULL, part);
			weir_emit_comment(decoder, "BPF_???");
		}
	}
	weir_emit_close(decoder);
}

static void show_plain_operand(struct weir_decoder *decoder, const struct sock_filter *instruction)
{
	weir_emit_open(decoder, "k", &weir_group_or);
	weir_emit_hex(decoder, NULL, instruction->k);
	weir_emit_close(decoder);
}

static void show_seccomp_operand(struct weir_decoder *decoder,
				 const struct sock_filter *instruction)
{
	if (BPF_CLASS(instruction->code) != BPF_RET) {
		show_plain_operand(decoder, instruction);
		return;
	}
	weir_emit_open(decoder, "k", &weir_group_or);
	weir_emit_enum(decoder, NULL, &weir_seccomp_actions, instruction->k & ~SECCOMP_RET_DATA);
	if (instruction->k & SECCOMP_RET_DATA)
		weir_emit_hex(decoder, NULL, instruction->k & SECCOMP_RET_DATA);
	weir_emit_close(decoder);
}

/* Loads from negative offsets reach a packet's lower headers, and facts about it. */
static void show_socket_operand(struct weir_decoder *decoder, const struct sock_filter *instruction)
{
	static const struct weir_group sum = { "", "+", "", WEIR_SHAPE_FLAGS };
	static const struct area {
		uint32_t value;
		const char *name;
	} areas[] = {
		{ (uint32_t)SKF_AD_OFF, "SKF_AD_OFF" },
		{ (uint32_t)SKF_NET_OFF, "SKF_NET_OFF" },
		{ (uint32_t)SKF_LL_OFF, "SKF_LL_OFF" },
	};
	const struct area *area = areas;

	if (BPF_CLASS(instruction->code) != BPF_LD || BPF_MODE(instruction->code) != BPF_ABS ||
	    instruction->k < (uint32_t)SKF_LL_OFF) {
		show_plain_operand(decoder, instruction);
		return;
	}
	while (instruction->k < area->value)
		area++;
	weir_emit_open(decoder, "k", &sum);
	weir_emit_named(decoder, NULL, area->value, WEIR_FORMAT_HEX, area->name);
	if (area == areas)
		weir_emit_enum(decoder, NULL, &weir_filter_extensions,
			       instruction->k - area->value);
	else
		weir_emit_unsigned(decoder, NULL, instruction->k - area->value);
	weir_emit_close(decoder);
}

static void show_instruction(struct weir_decoder *decoder, const struct weir_value *value,
			     operand_printer *show_operand)
{
	static const struct weir_group statement = { "BPF_STMT(", ", ", ")", WEIR_SHAPE_OBJECT };
	static const struct weir_group jump = { "BPF_JUMP(", ", ", ")", WEIR_SHAPE_OBJECT };
	struct weir_reader reader = weir_value_reader(value);
	struct sock_filter instruction;

	weir_reader_copy(&reader, &instruction, sizeof(instruction));
	bool jumps = instruction.jt || instruction.jf;

	weir_emit_open(decoder, value->name, jumps ? &jump : &statement);
	show_code(decoder, instruction.code);
	if (jumps) {
		show_plain_operand(decoder, &instruction);
		weir_emit_hex(decoder, "jt", instruction.jt);
		weir_emit_hex(decoder, "jf", instruction.jf);
	} else {
		show_operand(decoder, &instruction);
	}
	weir_emit_close(decoder);
}

static void print_seccomp_instruction(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_instruction(decoder, value, show_seccomp_operand);
}

static void print_socket_instruction(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_instruction(decoder, value, show_socket_operand);
}

/* Only -v shows the instructions. */
static void plan_filter(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->abbreviated)
		weir_plan_value(planner, ARRAY(U64), source);
}

/* clang-format off */
#define FILTER(instruction) WEIR_KIND_ARRAY, WORD, .element = OPAQUE(8, 8, instruction), \
	PRINTER(weir_print_verbose_only), .plan = plan_filter

const struct weir_type weir_type_socket_filter = { FILTER(print_socket_instruction) };
const struct weir_type weir_type_seccomp_filter = { FILTER(print_seccomp_instruction) };

const struct weir_type weir_type_socket_fprog = {
	MEMBERS({ "len", U16 }, { "filter", &weir_type_socket_filter, IN, BY(0) })
};
const struct weir_type weir_type_seccomp_fprog = {
	MEMBERS({ "len", U16 }, { "filter", &weir_type_seccomp_filter, IN, BY(0) })
};
/* clang-format on */
