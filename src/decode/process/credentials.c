/* Lists of groups, and sets of capabilities. */
#include "syscall/process/generated/credentials.h"

#include <linux/limits.h>

#include "decode/process/printers.h"

enum {
	CAPABILITY_SETS = 3,
	CAPABILITIES_PER_WORD = 32,
};

void weir_print_groups(struct weir_decoder *decoder, const struct weir_value *value)
{
	/* With a size of 0, getgroups only counts them. */
	bool only_counted = value->out && decoder->result > (int)decoder->args[0];

	weir_decode_if(decoder, value, value->count <= NGROUPS_MAX && !only_counted);
}

static void show_capability_word(struct weir_decoder *decoder, uint32_t bits, unsigned int first)
{
	struct weir_expression expression;
	uint32_t unnamed = 0;

	if (!weir_constant_find(&weir_capabilities, first + __builtin_ctz(bits))) {
		weir_emit_enum(decoder, NULL, &(struct weir_constants){ .unknown = "CAP_???" },
			       bits);
		return;
	}
	if (!weir_open_expression(decoder, NULL, bits, WEIR_FORMAT_HEX, &expression))
		return;
	weir_emit_open(decoder, NULL, &weir_group_or);
	for (; bits; bits &= bits - 1) {
		const char *name =
			weir_constant_name(&weir_capabilities, first + __builtin_ctz(bits));

		if (name)
			weir_emit_wordf(decoder, NULL, "%s%s",
					decoder->emitter->structured ? "" : "1<<", name);
		else
			unnamed |= bits & -bits;
	}
	if (unnamed)
		weir_emit_hex(decoder, NULL, unnamed);
	weir_emit_close(decoder);
	weir_close_expression(decoder, &expression);
}

static size_t capability_words(struct weir_decoder *decoder)
{
	uint32_t header[2];

	if (!weir_peek_before(decoder, decoder->args[0], header, sizeof(header)))
		return 0;
	if (header[0] == UAPI__LINUX_CAPABILITY_VERSION_2 ||
	    header[0] == UAPI__LINUX_CAPABILITY_VERSION_3)
		return 2;
	return 1;
}

void weir_print_capability_sets(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const char *const names[] = { "effective", "permitted", "inheritable" };
	uint32_t words[2][CAPABILITY_SETS] = { 0 };
	size_t count = capability_words(decoder);

	if (!count) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	if (!weir_peek_or_address(decoder, value->name, value->number, words,
				  count * sizeof(words[0])))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	for (size_t set = 0; set < CAPABILITY_SETS; set++) {
		weir_emit_open(decoder, names[set], &weir_group_or);
		if (!words[0][set] && !words[1][set] && !decoder->emitter->structured)
			weir_emit_unsigned(decoder, NULL, 0);
		for (size_t word = 0; word < count; word++) {
			if (words[word][set])
				show_capability_word(decoder, words[word][set],
						     word * CAPABILITIES_PER_WORD);
		}
		weir_emit_close(decoder);
	}
	weir_emit_close(decoder);
}
