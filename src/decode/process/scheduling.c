/* Sets of CPUs, scheduling policies, I/O priorities and limits. */
#include "syscall/process/generated/scheduling.h"

#include <errno.h>
#include <inttypes.h>
#include <linux/ioprio.h>
#include <linux/sched.h>
#include <sched.h>

#include "decode/process/printers.h"

enum {
	KIBI = 1024,
	SCHED_ATTR_SIZE = 56,
	SCHED_FLAGS_OFFSET = 8,
};

void weir_print_cpu_set(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = WEIR_MIN(value->count, value->out ? WEIR_CPU_SET_SIZE : sizeof(cpu_set_t));
	const uint8_t *bits = decoder->verbose ? weir_peek(decoder, value->number, size) : NULL;

	if (!bits) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_set);
	for (size_t byte = 0; byte < size; byte++) {
		for (unsigned int rest = bits[byte]; rest; rest &= rest - 1)
			weir_emit_unsigned(decoder, NULL, 8 * byte + __builtin_ctz(rest));
	}
	if (size < value->count)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

void weir_print_policy(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t policy = value->number & ~SCHED_RESET_ON_FORK;
	struct weir_expression expression;

	if (policy == value->number) {
		weir_emit_open(decoder, value->name, &weir_group_or);
		weir_emit_enum(decoder, NULL, &weir_scheduling_policies, policy);
		weir_emit_close(decoder);
	} else if (weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
					&expression)) {
		weir_emit_open(decoder, value->name, &weir_group_or);
		weir_emit_word(decoder, NULL, "SCHED_RESET_ON_FORK");
		weir_emit_named(decoder, NULL, policy, WEIR_FORMAT_HEX,
				weir_constant_name(&weir_scheduling_policies, policy));
		weir_emit_close(decoder);
		weir_close_expression(decoder, &expression);
	}
}

void weir_print_policy_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t policy = value->number & ~SCHED_RESET_ON_FORK;
	const char *name = weir_constant_name(&weir_scheduling_policies, policy);

	if (!name)
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_emit_wordf(decoder, "name", "%s%s",
			policy == value->number ? "" : "SCHED_RESET_ON_FORK|", name);
	weir_emit_close(decoder);
}

/* When they are set, the flags can tell the kernel to ignore other members. */
static bool is_ignored(const char *member, uint64_t flags)
{
	if (flags & ~(uint64_t)SCHED_FLAG_ALL)
		return false;
	if (!strcmp(member, "sched_policy"))
		return flags & SCHED_FLAG_KEEP_ALL;
	return (flags & SCHED_FLAG_KEEP_PARAMS) && strcmp(member, "size") != 0 &&
	       strcmp(member, "sched_flags") != 0 && !strstr(member, "_util_");
}

static void show_sched_attr(struct weir_decoder *decoder, uint64_t address, size_t size, bool out)
{
	char bytes[SCHED_ATTR_SIZE] = { 0 };
	struct weir_reader reader = weir_reader_over(
		bytes, size < SCHED_ATTR_SIZE ? WEIR_FIRST_SCHED_ATTR_SIZE : SCHED_ATTR_SIZE);
	uint64_t flags = 0;

	if (!weir_peek_or_address(decoder, "attr", address, bytes, WEIR_MIN(size, sizeof(bytes))))
		return;
	if (size < WEIR_FIRST_SCHED_ATTR_SIZE)
		reader.left = sizeof(uint32_t);
	if (!out)
		memcpy(&flags, bytes + SCHED_FLAGS_OFFSET, sizeof(flags));
	weir_emit_open(decoder, "attr", &weir_group_struct);
	for (const struct weir_field *member = weir_type_sched_attr.fields; reader.left; member++) {
		uint64_t number = weir_reader_uint(&reader, member->type->size[decoder->abi]);

		if (!is_ignored(member->name, flags))
			weir_decode_number(decoder, member->name, member->type, number);
	}
	if (size > sizeof(bytes))
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

void weir_print_sched_attr(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t size;

	if (weir_peek_or_address(decoder, value->name, value->number, &size, sizeof(size)))
		show_sched_attr(decoder, value->number, WEIR_MIN(size, value->count), true);
}

void weir_print_sched_setattr(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t address = decoder->args[1];
	uint32_t size;

	if (!decoder->exit) {
		weir_decode_number(decoder, "pid", &weir_type_pid, decoder->args[0]);
		if (weir_peek_or_address(decoder, "attr", address, &size, sizeof(size)))
			show_sched_attr(decoder, address, size ?: WEIR_FIRST_SCHED_ATTR_SIZE,
					false);
		weir_decode_continue(decoder);
		return;
	}
	/* The kernel answers a struct that is too large with the size that it knows. */
	if (decoder->result == -E2BIG && decoder->verbose &&
	    weir_peek_into(decoder, address, &size, sizeof(size))) {
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
		weir_emit_open(decoder, "attr", &weir_group_struct);
		weir_emit_unsigned(decoder, "size", size);
		weir_emit_close(decoder);
	}
	weir_decode_number(decoder, "flags", &weir_type_uint, decoder->args[2]);
}

static void show_ioprio(struct weir_decoder *decoder, const char *name, uint32_t priority)
{
	static const struct weir_group macro = { "IOPRIO_PRIO_VALUE(", ", ", ")",
						 WEIR_SHAPE_OBJECT };

	weir_emit_open(decoder, name, &macro);
	weir_emit_enum(decoder, "class", &weir_ioprio_classes, priority >> IOPRIO_CLASS_SHIFT);
	weir_emit_unsigned(decoder, "level", priority & IOPRIO_PRIO_MASK);
	weir_emit_close(decoder);
}

void weir_print_ioprio(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_expression expression;

	if (!weir_open_expression(decoder, value->name, value->number,
				  value->type->kind == WEIR_KIND_HEX ? WEIR_FORMAT_HEX
								     : WEIR_FORMAT_SIGNED,
				  &expression))
		return;
	/* Unlike in other expressions, -X verbose holds inside too. */
	decoder->emitter->style = expression.style;
	show_ioprio(decoder, value->name, value->number);
	weir_close_expression(decoder, &expression);
}

void weir_print_ioprio_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->emitter->style == WEIR_CONSTANTS_RAW)
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	show_ioprio(decoder, "ioprio", value->number);
	weir_emit_close(decoder);
}

void weir_print_limit(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = value->type->size[decoder->abi];
	char product[32];
	const char *symbol = NULL;

	if (weir_sign_extend(value->number, size) == -1) {
		symbol = size == sizeof(uint64_t) ? "RLIM64_INFINITY" : "RLIM_INFINITY";
	} else if (value->number > KIBI && value->number % KIBI == 0 &&
		   !decoder->emitter->structured) {
		snprintf(product, sizeof(product), "%" PRIu64 "*%d", value->number / KIBI, KIBI);
		symbol = product;
	}
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_UNSIGNED, symbol);
}

void weir_print_ticks(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_ticks(decoder, value->name, value->number);
}
