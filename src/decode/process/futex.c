/* The command of futex, and the operation that FUTEX_WAKE_OP packs into a word. */
#include "syscall/process/generated/futex.h"

#include <linux/futex.h>

#include "decode/process/printers.h"

/* Only the waits can be timed by the other clock. */
static bool has_clock(uint32_t command)
{
	command &= FUTEX_CMD_MASK;
	return command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET ||
	       command == FUTEX_WAIT_REQUEUE_PI;
}

void weir_print_futex_command(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t command = value->number;
	const char *suffix = NULL;
	struct weir_expression expression;

	if ((command & FUTEX_CLOCK_REALTIME) && has_clock(command)) {
		command &= ~FUTEX_CLOCK_REALTIME;
		suffix = "FUTEX_CLOCK_REALTIME";
	} else if (command == (FUTEX_FD | FUTEX_PRIVATE_FLAG)) {
		command = FUTEX_FD;
		suffix = "FUTEX_PRIVATE_FLAG";
	}
	if (suffix && !weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
					    &expression))
		return;
	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_enum(decoder, NULL, &weir_futex_commands, command);
	if (suffix)
		weir_emit_word(decoder, NULL, suffix);
	weir_emit_close(decoder);
	if (suffix)
		weir_close_expression(decoder, &expression);
}

static void show_shifted(struct weir_decoder *decoder, const char *name,
			 const struct weir_constants *table, uint32_t number, const char *shift)
{
	const char *symbol = weir_constant_name(table, number);

	weir_emit_named(decoder, name, number, WEIR_FORMAT_HEX, symbol);
	weir_emit_decoration(decoder, shift);
	if (!symbol || decoder->emitter->style == WEIR_CONSTANTS_RAW)
		weir_emit_comment(decoder, "%s", table->unknown);
}

void weir_print_futex_wake_op(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group parts = { "", "|", "", WEIR_SHAPE_OBJECT };
	uint32_t operation = value->number >> 28;

	weir_emit_open(decoder, value->name, &parts);
	if (operation & FUTEX_OP_OPARG_SHIFT) {
		weir_emit_named(decoder, "op_flag", FUTEX_OP_OPARG_SHIFT, WEIR_FORMAT_HEX,
				"FUTEX_OP_OPARG_SHIFT");
		weir_emit_decoration(decoder, "<<28");
	}
	show_shifted(decoder, "op", &weir_futex_operations, operation & ~FUTEX_OP_OPARG_SHIFT,
		     "<<28");
	weir_emit_hex(decoder, "oparg", value->number >> 12 & 0xfff);
	weir_emit_decoration(decoder, "<<12");
	show_shifted(decoder, "cmp", &weir_futex_comparisons, value->number >> 24 & 0xf, "<<24");
	weir_emit_hex(decoder, "cmparg", value->number & 0xfff);
	weir_emit_close(decoder);
}

void weir_print_two_waiters(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value pair = *value;

	pair.count = 2;
	weir_decode_plain(decoder, &pair);
}
