#include "base/units.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <strings.h>

#include "base/clock.h"

enum {
	LARGEST_EXPONENT = 1000
};

struct unit {
	const char *name;
	uint64_t scale;
};

static const struct unit size_units[] = {
	{ "", 1 },	    { "B", 1 },	       { "K", 1 << 10 },   { "KB", 1 << 10 },
	{ "KiB", 1 << 10 }, { "M", 1 << 20 },  { "MB", 1 << 20 },  { "MiB", 1 << 20 },
	{ "G", 1 << 30 },   { "GB", 1 << 30 }, { "GiB", 1 << 30 }, { NULL },
};

static const struct unit time_units[] = {
	{ "", WEIR_SECOND },	     { "ns", 1 },
	{ "us", WEIR_MICROSECOND },  { "ms", WEIR_MILLISECOND },
	{ "s", WEIR_SECOND },	     { "m", 60 * WEIR_SECOND },
	{ "h", 3600 * WEIR_SECOND }, { NULL },
};

/* Parsed by hand, since strtod depends on the locale and accepts "inf" and hexadecimal. */
static bool parse_scaled(const char *text, const struct unit *units, uint64_t *result)
{
	long double value = 0;
	long double divisor = 1;

	if (!isdigit((unsigned char)text[text[0] == '.']))
		return false;
	for (; isdigit((unsigned char)*text); text++)
		value = value * 10 + (*text - '0');
	if (*text == '.') {
		for (text++; isdigit((unsigned char)*text); text++) {
			value = value * 10 + (*text - '0');
			divisor *= 10;
		}
	}
	if (tolower(*text) == 'e' &&
	    isdigit((unsigned char)text[1 + (text[1] == '-' || text[1] == '+')])) {
		char *end;
		long exponent = strtol(text + 1, &end, 10);

		for (int i = 0; i < LARGEST_EXPONENT && i < exponent; i++)
			value *= 10;
		for (int i = 0; i < LARGEST_EXPONENT && -i > exponent; i++)
			divisor *= 10;
		text = end;
	}
	while (units->name && strcasecmp(text, units->name) != 0)
		units++;
	value = value * units->scale / divisor;
	if (!units->name || !(value < (long double)INT64_MAX))
		return false;
	*result = (uint64_t)value;
	return true;
}

struct weir_error *weir_parse_count(const char *text, uint64_t least, uint64_t most,
				    uint64_t *count)
{
	char *end;

	errno = 0;
	*count = strtoull(text, &end, 10);
	if (!isdigit((unsigned char)text[*text == '+']) || *end || errno || *count < least ||
	    *count > most)
		return weir_error_create("'%s' is not a number from %" PRIu64 " to %" PRIu64, text,
					 least, most);
	return NULL;
}

struct weir_error *weir_parse_size(const char *text, uint64_t *bytes)
{
	if (parse_scaled(text, size_units, bytes))
		return NULL;
	return weir_error_create("'%s' is not a size; write one such as 256K or 64M", text);
}

struct weir_error *weir_parse_time(const char *text, uint64_t *nanoseconds)
{
	if (parse_scaled(text, time_units, nanoseconds))
		return NULL;
	return weir_error_create("'%s' is not a time; write one such as 250ms or 2s", text);
}
