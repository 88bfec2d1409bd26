/* The arguments of sethostname and kexec_load, which the kernel bounds. */
#include "syscall/process/generated/system.h"

#include <linux/kexec.h>

#include "decode/process/printers.h"

void weir_print_host_name(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->count > value->type->count)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_counted(decoder, value->name, &weir_type_buffer, value->number,
				    value->count);
}

void weir_print_kexec_segments(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_if(decoder, value, value->count <= KEXEC_SEGMENT_MAX);
}

void weir_print_kexec_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags = value->number & ~(uint64_t)KEXEC_ARCH_MASK;

	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_enum(decoder, NULL, &weir_kexec_arches, value->number & KEXEC_ARCH_MASK);
	if (flags)
		weir_emit_flags(decoder, NULL, &weir_kexec_flags, flags);
	weir_emit_close(decoder);
}
