/* The flags, commands and messages of System V IPC. */
#include <sys/stat.h>

#include <asm-generic/hugetlb_encode.h>

#include "decode/ipc/printers.h"
#include "syscall/ipc/generated/ipc.h"

enum {
	IPC_VERSION_SHIFT = 16
};

/* Flags, the size of a huge page for shared memory, and the permissions. */
void weir_print_ipc_creation(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_constants *table = value->type->constants;
	uint32_t flags = value->number & ~ACCESSPERMS;
	uint32_t page = table == &weir_shm_create_flags ? flags >> HUGETLB_FLAG_ENCODE_SHIFT : 0;

	flags -= page << HUGETLB_FLAG_ENCODE_SHIFT;
	weir_emit_open(decoder, value->name, &weir_group_or);
	if (flags)
		weir_emit_flags(decoder, NULL, table, flags);
	if (page)
		weir_emit_wordf(decoder, NULL, "%u<<SHM_HUGE_SHIFT", page);
	weir_emit_number(decoder, NULL, value->number & ACCESSPERMS, WEIR_FORMAT_OCTAL);
	weir_emit_close(decoder);
}

void weir_print_ipc_command(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_or);
	if (value->number & UAPI_IPC_64)
		weir_emit_enum(decoder, NULL, &weir_ipc_versions, UAPI_IPC_64);
	weir_emit_enum(decoder, NULL, value->type->constants, value->number & ~UAPI_IPC_64);
	weir_emit_close(decoder);
}

void weir_print_ipc_call(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint16_t call = value->number;

	weir_emit_open(decoder, value->name, &weir_group_or);
	if (value->number != call)
		weir_emit_wordf(decoder, NULL, "%u<<%d",
				(uint32_t)value->number >> IPC_VERSION_SHIFT, IPC_VERSION_SHIFT);
	weir_emit_named(decoder, NULL, call, WEIR_FORMAT_UNSIGNED,
			weir_constant_name(value->type->constants, call));
	weir_emit_close(decoder);
}

void weir_print_msgbuf(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t type = 0;

	if (!weir_peek_or_address(decoder, value->name, value->number, &type, decoder->word))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_signed(decoder, "mtype", weir_sign_extend(type, decoder->word));
	weir_decode_counted(decoder, "mtext", &weir_type_buffer, value->number + decoder->word,
			    value->count);
	weir_emit_close(decoder);
}
