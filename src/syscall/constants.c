#include "syscall/constants.h"

#include <strings.h>

#include "base/macros.h"

static size_t first_not_below(const struct weir_constants *table, uint64_t value)
{
	return WEIR_COUNT_LEADING(index, table->count,
				  weir_constant_at(table, index)->value < value);
}

const struct weir_constant *weir_constant_find(const struct weir_constants *table, uint64_t value)
{
	/* Tables hold a negative int as its 32 bits. */
	if ((int64_t)value < 0 && (int64_t)value >= INT32_MIN) {
		const struct weir_constant *narrow = weir_constant_find(table, (uint32_t)value);

		if (narrow)
			return narrow;
	}
	for (size_t i = table->sorted ? first_not_below(table, value) : 0; i < table->count; i++) {
		if (weir_constant_at(table, i)->value == value)
			return weir_constant_at(table, i);
		if (table->sorted)
			break;
	}
	return NULL;
}

const char *weir_constant_name(const struct weir_constants *table, uint64_t value)
{
	const struct weir_constant *constant = weir_constant_find(table, value);

	return constant ? constant->name : NULL;
}

const struct weir_constant *weir_constant_named(const struct weir_constants *table,
						const char *name)
{
	for (size_t i = 0; i < table->count; i++) {
		if (!strcasecmp(weir_constant_at(table, i)->name, name))
			return weir_constant_at(table, i);
	}
	return NULL;
}

void weir_flags_split(const struct weir_constants *table, uint64_t value,
		      struct weir_flag_names *flags)
{
	flags->count = 0;
	if (!value && !table->low) {
		flags->names[0] = weir_constant_name(table, 0);
		flags->count = flags->names[0] != NULL;
	}
	for (size_t i = 0; value && i < table->count; i++) {
		uint64_t bits = weir_constant_at(table, i)->value;

		if (bits && (value & bits) == bits) {
			flags->names[flags->count++] = weir_constant_at(table, i)->name;
			value &= ~bits;
		}
	}
	flags->rest = value;
}
