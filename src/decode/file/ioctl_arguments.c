/* Arguments of ioctl that end in a list, or of which only the size is known. */
#include <linux/fiemap.h>
#include <linux/fs.h>
#include <linux/random.h>

#include "decode/file/printers.h"
#include "syscall/rows.h"

enum {
	REQUEST_ARGUMENT = 1,
	BRIEF_DEDUPE_TARGETS = 2,
};

/* clang-format off */
static const struct weir_type extents = { WEIR_KIND_ARRAY, WORD, .element = STRUCT(
	{ "fe_logical", U64 }, { "fe_physical", U64 }, { "fe_length", U64 }, PADDING(16),
	{ "fe_flags", FLAGS(extent_flags) }, PADDING(12)),
};
static const struct weir_type dedupe_targets = { WEIR_KIND_ARRAY, WORD, .element = STRUCT(
	{ "dest_fd", FD }, { "dest_offset", U64, AT(8) }, PADDING(16)),
	.count = BRIEF_DEDUPE_TARGETS,
};
static const struct weir_type dedupe_results = { WEIR_KIND_ARRAY, WORD, .element = STRUCT(
	PADDING(16), { "bytes_deduped", U64 }, { "status", INT }, PADDING(4)),
	.count = BRIEF_DEDUPE_TARGETS,
};
/* clang-format on */

void weir_print_fiemap(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct fiemap map;

	memcpy(&map, value->bytes, sizeof(map));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (!value->out) {
		weir_emit_unsigned(decoder, "fm_start", map.fm_start);
		weir_emit_unsigned(decoder, "fm_length", map.fm_length);
	}
	weir_emit_flags(decoder, "fm_flags", &weir_fiemap_flags, map.fm_flags);
	if (value->out)
		weir_emit_unsigned(decoder, "fm_mapped_extents", map.fm_mapped_extents);
	else
		weir_emit_unsigned(decoder, "fm_extent_count", map.fm_extent_count);
	if (value->out && decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else if (value->out)
		weir_decode_counted(decoder, "fm_extents", &extents, value->number + sizeof(map),
				    map.fm_mapped_extents);
	weir_emit_close(decoder);
}

void weir_print_dedupe_range(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct file_dedupe_range range;
	const struct weir_type *list = value->out ? &dedupe_results : &dedupe_targets;

	memcpy(&range, value->bytes, sizeof(range));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (!value->out) {
		weir_emit_unsigned(decoder, "src_offset", range.src_offset);
		weir_emit_unsigned(decoder, "src_length", range.src_length);
		weir_emit_unsigned(decoder, "dest_count", range.dest_count);
	}
	weir_decode_counted(decoder, "info", list, value->number + sizeof(range), range.dest_count);
	weir_emit_close(decoder);
}

void weir_print_entropy(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct rand_pool_info pool;

	if (!weir_peek_or_address(decoder, value->name, value->number, &pool, sizeof(pool)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_signed(decoder, "entropy_count", pool.entropy_count);
	weir_emit_signed(decoder, "buf_size", pool.buf_size);
	weir_decode_counted(decoder, "buf", BUFFER, value->number + sizeof(pool),
			    (uint32_t)pool.buf_size);
	weir_emit_close(decoder);
}

/* Text has only the address, as in strace. */
void weir_print_ioctl_bytes(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t request = decoder->args[REQUEST_ARGUMENT];
	size_t limit = decoder->detail->string_limit;
	size_t size = WEIR_MIN(_IOC_SIZE(request), limit);

	if (!decoder->detail->ioctl_bytes || !size ||
	    !(request & (value->out ? IOC_OUT : IOC_IN)) || (value->out && decoder->failed))
		return;
	const void *bytes = weir_peek(decoder, value->number, size);

	if (bytes && decoder->emitter->structured)
		weir_emit_string(decoder, value->name, bytes, size,
				 WEIR_STRING_HEX |
					 (size < _IOC_SIZE(request) ? WEIR_STRING_CUT : 0));
}

/* The number, and after it the architecture that gives it its meaning. */
void weir_print_seccomp_call(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_syscall_number(decoder, value->name, weir_value_at(value, 0, sizeof(uint32_t)),
				 weir_value_at(value, sizeof(uint32_t), sizeof(uint32_t)));
}
