/* Declares the printers of this folder, from the list in src/syscall/process. */
#pragma once

#include "decode/emit.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/types.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"

WEIR_PROCESS_PRINTERS(WEIR_DECLARE_PRINTER)

/* For a printer that serves several calls. */
static inline enum weir_syscall weir_decoder_call(const struct weir_decoder *decoder)
{
	return weir_syscall_identify(decoder->abi, decoder->enter->call.number);
}

/* Shows what a pointer points to if the condition holds, and otherwise its address. */
static inline void weir_decode_if(struct weir_decoder *decoder, const struct weir_value *value,
				  bool condition)
{
	if (condition)
		weir_decode_plain(decoder, value);
	else
		weir_emit_unread(decoder, value->name, value->number);
}
