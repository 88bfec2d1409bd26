/* The times of files, each with its date in a comment. */
#include <sys/stat.h>

#include "base/clock.h"
#include "syscall/file/printers.h"
#include "syscall/print/emit.h"

struct moment {
	int64_t seconds;
	uint64_t fraction;
};

static struct moment read_halves(const struct weir_value *value)
{
	size_t half = value->size / 2;

	return (struct moment){ weir_sign_extend(weir_value_at(value, 0, half), half),
				weir_value_at(value, half, half) };
}

static void show_moment(struct weir_decoder *decoder, const char *name, struct moment moment,
			int digits)
{
	weir_emit_open(decoder, name, &weir_group_struct);
	weir_emit_signed(decoder, "tv_sec", moment.seconds);
	weir_emit_unsigned(decoder, digits == WEIR_NANOSECOND_DIGITS ? "tv_nsec" : "tv_usec",
			   moment.fraction);
	weir_emit_close(decoder);
	weir_emit_date(decoder, moment.seconds, moment.fraction, digits);
}

void weir_print_file_timeval(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_moment(decoder, value->name, read_halves(value), WEIR_MICROSECOND_DIGITS);
}

void weir_print_file_timespec(struct weir_decoder *decoder, const struct weir_value *value)
{
	/* Text has the name alone, and JSON an object like that of any other time. */
	static const struct weir_group special = { "", "", "", WEIR_SHAPE_OBJECT };
	struct moment moment = read_halves(value);

	/* The upper half is padding there. */
	if (decoder->abi == WEIR_ABI_I386 && value->size == 2 * sizeof(int64_t))
		moment.fraction = (uint32_t)moment.fraction;
	const char *name = moment.fraction == UTIME_NOW ? "UTIME_NOW" : "UTIME_OMIT";

	if (moment.fraction != UTIME_NOW && moment.fraction != UTIME_OMIT) {
		show_moment(decoder, value->name, moment, WEIR_NANOSECOND_DIGITS);
	} else if (decoder->emitter->style == WEIR_CONSTANTS_ABBREV) {
		weir_emit_open(decoder, value->name, &special);
		weir_emit_word(decoder, "special", name);
		weir_emit_close(decoder);
	} else {
		show_moment(decoder, value->name, moment, WEIR_NANOSECOND_DIGITS);
		if (decoder->emitter->style == WEIR_CONSTANTS_VERBOSE)
			weir_emit_comment(decoder, "%s", name);
	}
}

void weir_print_statx_timestamp(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct moment moment = read_halves(value);

	moment.fraction = (uint32_t)moment.fraction;
	show_moment(decoder, value->name, moment, WEIR_NANOSECOND_DIGITS);
}
