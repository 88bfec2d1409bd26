/* File handles. */
#include <errno.h>

#include "decode/file/printers.h"
#include "syscall/rows.h"

enum argument {
	DIRECTORY,
	NAME,
	HANDLE,
	MOUNT_ID,
	HANDLE_FLAGS,
};

struct header {
	uint32_t bytes;
	int32_t type;
};

static void show_contents(struct weir_decoder *decoder, uint64_t address, struct header header)
{
	size_t size = WEIR_MIN(header.bytes, WEIR_LARGEST_HANDLE);
	const void *bytes = weir_peek(decoder, address + sizeof(header), size);

	weir_emit_signed(decoder, "handle_type", header.type);
	if (bytes)
		weir_emit_string(decoder, "f_handle", bytes, size,
				 WEIR_STRING_HEX | (size < header.bytes ? WEIR_STRING_CUT : 0));
	else
		weir_emit_word(decoder, "f_handle", "???");
}

void weir_print_file_handle(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct header header;

	if (!weir_peek_or_address(decoder, value->name, value->number, &header, sizeof(header)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "handle_bytes", header.bytes);
	show_contents(decoder, value->number, header);
	weir_emit_close(decoder);
}

/* The program says how much room there is, and the kernel how much it used, or would need. */
static bool show_made_handle(struct weir_decoder *decoder, uint64_t address)
{
	struct header before, after;

	if (!decoder->verbose || !weir_peek_before(decoder, address, &before, sizeof(before))) {
		weir_emit_unread(decoder, "handle", address);
		return false;
	}
	weir_emit_open(decoder, "handle", &weir_group_struct);
	weir_emit_unsigned(decoder, "handle_bytes", before.bytes);
	if ((!decoder->failed || decoder->result == -EOVERFLOW) &&
	    weir_peek_into(decoder, address, &after, sizeof(after))) {
		if (after.bytes != before.bytes) {
			weir_emit_mark(decoder, WEIR_MARK_CHANGED);
			weir_emit_unsigned(decoder, "handle_bytes", after.bytes);
		}
		if (!decoder->failed)
			show_contents(decoder, address, after);
	}
	weir_emit_close(decoder);
	return !decoder->failed;
}

void weir_print_name_to_handle_at(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t handle = weir_type_narrow(ADDRESS, decoder->abi, decoder->args[HANDLE]);
	uint64_t mount_id = weir_type_narrow(ADDRESS, decoder->abi, decoder->args[MOUNT_ID]);

	if (!decoder->exit) {
		weir_decode_number(decoder, "dirfd", DIRFD, decoder->args[DIRECTORY]);
		weir_decode_number(decoder, "path", PATH, decoder->args[NAME]);
		weir_peek(decoder, handle, sizeof(struct header));
		weir_emit_pause(decoder);
		return;
	}
	if (show_made_handle(decoder, handle))
		weir_decode_number(decoder, "mount_id", POINTER(INT), mount_id);
	else
		weir_emit_unread(decoder, "mount_id", mount_id);
	weir_decode_number(decoder, "flags", FLAGS(handle_flags), decoder->args[HANDLE_FLAGS]);
}
