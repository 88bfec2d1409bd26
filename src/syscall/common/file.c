/* Values that many structs hold: device numbers, file modes and dates. */
#include <inttypes.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <time.h>

#include "record/zone.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/printers.h"
#include "syscall/print/emit.h"

void weir_emit_device(struct weir_decoder *decoder, const char *name, uint64_t device)
{
	static const struct weir_group makedev_call = { "makedev(", ", ", ")", WEIR_SHAPE_OBJECT };
	struct weir_expression expression;

	if (!weir_open_expression(decoder, name, device, WEIR_FORMAT_HEX, &makedev_call,
				  &expression))
		return;
	weir_emit_hex(decoder, "major", major(device));
	weir_emit_hex(decoder, "minor", minor(device));
	weir_close_expression(decoder, &expression);
}

void weir_emit_file_mode(struct weir_decoder *decoder, const char *name, uint32_t mode)
{
	const char *type = weir_constant_name(&weir_file_types, mode & S_IFMT);
	struct weir_expression expression;
	struct weir_flag_names bits;

	weir_flags_split(&weir_file_mode_bits, mode & ~S_IFMT, &bits);
	if (!type && (mode & S_IFMT)) {
		weir_emit_open(decoder, name, &weir_group_or);
		weir_emit_number(decoder, NULL, mode, WEIR_FORMAT_OCTAL);
		weir_emit_close(decoder);
		return;
	}
	if (!weir_open_expression(decoder, name, mode, WEIR_FORMAT_OCTAL, &weir_group_or,
				  &expression))
		return;
	if (type)
		weir_emit_word(decoder, NULL, type);
	for (size_t i = 0; i < bits.count; i++)
		weir_emit_word(decoder, NULL, bits.names[i]);
	weir_emit_number(decoder, NULL, bits.rest, WEIR_FORMAT_OCTAL);
	weir_close_expression(decoder, &expression);
}

bool weir_format_date(const struct weir_decoder *decoder, int64_t seconds, uint64_t fraction,
		      int digits, char text[WEIR_DATE_SIZE])
{
	/* Programs get UTC. */
	int offset =
		decoder->emitter->structured ? 0 : weir_zone_offset(decoder->emitter->run, seconds);
	int minutes = abs(offset / 60);
	char date[40];
	char part[32] = "";
	uint64_t limit = 1;
	struct tm fields;
	time_t local;

	for (int i = 0; i < digits; i++)
		limit *= 10;
	if ((!seconds && !fraction) || fraction >= limit ||
	    __builtin_add_overflow(seconds, offset, &local) || !gmtime_r(&local, &fields) ||
	    !strftime(date, sizeof(date), "%FT%T", &fields))
		return false;
	if (fraction)
		snprintf(part, sizeof(part), ".%0*" PRIu64, digits, fraction);
	snprintf(text, WEIR_DATE_SIZE, "%s%s%c%02d%02d", date, part, offset < 0 ? '-' : '+',
		 minutes / 60, minutes % 60);
	return true;
}

void weir_emit_date(struct weir_decoder *decoder, int64_t seconds, uint64_t fraction, int digits)
{
	char text[WEIR_DATE_SIZE];

	if (weir_format_date(decoder, seconds, fraction, digits, text))
		weir_emit_comment(decoder, "%s", text);
}

void weir_print_device(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_device(decoder, value->name, value->number);
}

void weir_print_file_mode(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_file_mode(decoder, value->name, value->number);
}

void weir_print_seconds(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_plain(decoder, value);
	weir_emit_date(decoder, value->number, 0, 0);
}
