/* Printers that several calls share: conditions on a pointer, and notes on a number. */
#include <inttypes.h>

#include "syscall/common/generated/common.h"
#include "syscall/common/printers.h"
#include "syscall/print/emit.h"

void weir_print_if_nonzero_result(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_if(decoder, value, decoder->result);
}

/* A sleep writes the time that remains only if it is relative, and can be restarted. */
void weir_print_if_interrupted(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_if(decoder, value, decoder->result == -UAPI_ERESTART_RESTARTBLOCK);
}

void weir_print_if_exact_size(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_if(decoder, value,
		       value->count == weir_type_size(value->type->element, decoder->abi));
}

/* Whatever -X says. */
void weir_print_decimal_with_name(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_constants *table = value->type->constants;
	const char *name = weir_constant_name(table, value->number);

	weir_emit_named(decoder, value->name, (int)value->number, WEIR_FORMAT_SIGNED,
			decoder->emitter->structured ? name : NULL);
	weir_emit_comment(decoder, "%s", name ?: table->unknown);
}

/* As -X verbose would, unless -X raw is given. */
void weir_print_hex_with_names(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_constant_style style = decoder->emitter->style;

	if (style == WEIR_CONSTANTS_ABBREV && !decoder->emitter->structured)
		decoder->emitter->style = WEIR_CONSTANTS_VERBOSE;
	weir_decode_plain(decoder, value);
	decoder->emitter->style = style;
}

void weir_print_named(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_named(decoder, value->name, value->number,
			value->type->kind == WEIR_KIND_SIGNED ? WEIR_FORMAT_SIGNED
							      : WEIR_FORMAT_UNSIGNED,
			weir_constant_name(value->type->constants, value->number));
}

void weir_print_name_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	const char *name = weir_constant_name(value->type->constants, value->number);

	if (!name)
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_emit_word(decoder, "name", name);
	weir_emit_close(decoder);
}

void weir_print_flags_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_constants *table = value->type->constants;
	enum weir_constant_style style = decoder->emitter->style;
	struct weir_flag_names flags;

	weir_flags_split(table, value->number, &flags);
	if (style == WEIR_CONSTANTS_RAW ||
	    !(value->number ? flags.count : !!weir_constant_find(table, 0)))
		return;
	/* The number stands right before the note, so -X verbose need not repeat it. */
	decoder->emitter->style = WEIR_CONSTANTS_ABBREV;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_emit_flags(decoder, "flags", table, value->number);
	weir_emit_close(decoder);
	decoder->emitter->style = style;
}

void weir_print_date_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	char date[WEIR_DATE_SIZE];

	if (!weir_format_date(decoder, value->number, 0, 0, date))
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_emit_word(decoder, "date", date);
	weir_emit_close(decoder);
}

void weir_print_number_or_error(struct weir_decoder *decoder, const struct weir_value *value)
{
	const char *error = weir_constant_name(&weir_errnos, -value->number);
	char negated[32];

	snprintf(negated, sizeof(negated), "-%s", error ?: "");
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_SIGNED,
			error ? negated : NULL);
}

void weir_print_kernel_version(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t version = value->number;
	struct weir_expression expression;

	if (!weir_open_expression(decoder, value->name, version, WEIR_FORMAT_HEX, NULL,
				  &expression))
		return;
	weir_emit_wordf(decoder, value->name, "KERNEL_VERSION(%u, %u, %u)", version >> 16,
			(uint8_t)(version >> 8), (uint8_t)version);
	weir_close_expression(decoder, &expression);
}

void weir_print_whole_word(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_wordf(decoder, value->name, "%#0*" PRIx64, 2 * decoder->word, value->number);
}

void weir_print_lowest_bit(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_unsigned(decoder, value->name, value->number & 1);
}

void weir_print_ticks(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_ticks(decoder, value->name, value->number);
}

/* A struct that holds the arguments of its call. */
void weir_print_spread(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_members(decoder, value);
}
