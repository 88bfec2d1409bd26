/* restart_syscall, which has no arguments and is shown with the call that it resumes. */
#include "decode/process/printers.h"

void weir_print_restart_syscall(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group resuming = { "<... resuming interrupted ", "", " ...>",
						    WEIR_SHAPE_WRAPPER };

	weir_emit_open(decoder, "resuming", &resuming);
	weir_emit_word(decoder, "resuming", decoder->previous_call ?: "system call");
	weir_emit_close(decoder);
}
