/* The flags of mappings, and the arrays of the NUMA calls. */
#include "syscall/process/generated/memory.h"

#include <asm-generic/hugetlb_encode.h>
#include <inttypes.h>

#include "decode/process/printers.h"

/* The top bits of these flags are the logarithm of the size of a huge page. */
static void show_with_page_size(struct weir_decoder *decoder, const struct weir_value *value,
				const char *shift_name)
{
	const struct weir_constants *table = value->type->constants;
	uint32_t logarithm = value->number >> HUGETLB_FLAG_ENCODE_SHIFT;
	uint32_t flags = value->number & ((1U << HUGETLB_FLAG_ENCODE_SHIFT) - 1);
	struct weir_expression expression;

	if (!logarithm) {
		weir_emit_flags(decoder, value->name, table, flags);
	} else if (weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
					&expression)) {
		weir_emit_open(decoder, value->name, &weir_group_or);
		if (flags || table->low)
			weir_emit_flags(decoder, NULL, table, flags);
		weir_emit_wordf(decoder, NULL, "%u<<%s", logarithm, shift_name);
		weir_emit_close(decoder);
		weir_close_expression(decoder, &expression);
	}
}

void weir_print_mapping_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_with_page_size(decoder, value, "MAP_HUGE_SHIFT");
}

void weir_print_memfd_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_with_page_size(decoder, value, "MFD_HUGE_SHIFT");
}

void weir_print_page_offset(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_hex(decoder, value->name, value->number * WEIR_PAGE_SIZE);
}

/* After a failed read, only where the bytes would have gone. */
void weir_print_local_iovecs(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->out && decoder->failed)
		weir_decode_counted(decoder, "local_ranges", &weir_type_ranges, value->number,
				    value->count);
	else
		weir_decode_plain(decoder, value);
}

/* Shows an array of which the call gives the size in other units. */
static void show_scaled(struct weir_decoder *decoder, const struct weir_value *value,
			uint64_t count)
{
	struct weir_value scaled = *value;

	scaled.count = count;
	weir_decode_plain(decoder, &scaled);
}

void weir_print_residency(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_scaled(decoder, value, (value->count + WEIR_PAGE_SIZE - 1) / WEIR_PAGE_SIZE);
}

void weir_print_resident(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_unsigned(decoder, value->name, value->number & 1);
}

void weir_print_nodemask(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t bits = 8 * decoder->word;
	uint64_t words = (value->count + bits - 2) / bits;

	if (words < value->count / bits || (value->count && !words))
		weir_emit_unread(decoder, value->name, value->number);
	else
		show_scaled(decoder, value, words);
}

void weir_print_node_bits(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_wordf(decoder, value->name, "%#0*" PRIx64, 2 * decoder->word, value->number);
}

void weir_print_memory_policy(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_expression expression;
	struct weir_flag_names flags;

	weir_flags_split(&weir_memory_policy_flags, value->number, &flags);
	const char *policy = weir_constant_name(&weir_memory_policies, flags.rest);

	if (!policy && !flags.count) {
		weir_emit_open(decoder, value->name, &weir_group_or);
		weir_emit_enum(decoder, NULL, &weir_memory_policies, value->number);
		weir_emit_close(decoder);
		return;
	}
	if (!weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
				  &expression))
		return;
	weir_emit_open(decoder, value->name, &weir_group_or);
	if (policy)
		weir_emit_word(decoder, NULL, policy);
	for (size_t i = 0; i < flags.count; i++)
		weir_emit_word(decoder, NULL, flags.names[i]);
	if (!policy)
		weir_emit_hex(decoder, NULL, flags.rest);
	weir_emit_close(decoder);
	weir_close_expression(decoder, &expression);
}
