/* Descriptors of other processes. The type's count is the argument that names the process. */
#include "decode/process/printers.h"
#include "record/piece.h"

void weir_print_fd_of_pid(struct weir_decoder *decoder, const struct weir_value *value)
{
	int pid = decoder->args[value->type->count];
	const struct weir_process *owner =
		decoder->detail->fds && pid > 0 ? weir_peek_process(decoder, pid) : NULL;

	weir_emit_foreign_fd(decoder, value->name, owner ? owner->pid : 0, value->number);
}

void weir_print_fd_of_pidfd(struct weir_decoder *decoder, const struct weir_value *value)
{
	int pidfd = decoder->args[value->type->count];
	const struct weir_piece *piece = decoder->detail->fds && pidfd >= 0
						 ? weir_peek_piece(decoder, WEIR_PIECE_FILE, pidfd)
						 : NULL;
	const struct weir_file *file =
		piece && piece->size >= sizeof(*file) ? weir_piece_data(piece) : NULL;

	weir_emit_foreign_fd(decoder, value->name,
			     file && (file->flags & WEIR_FILE_PIDFD) ? file->pid : 0,
			     value->number);
}
