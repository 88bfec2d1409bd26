#include "record/file.h"

#include <linux/magic.h>

#include "record/piece.h"

void weir_file_append_path(const struct weir_piece *piece, struct weir_buffer *path)
{
	if (piece->size < sizeof(struct weir_file))
		return;
	const struct weir_file *file = weir_piece_data(piece);

	if (file->flags & WEIR_FILE_PSEUDO) {
		switch (file->magic) {
		case SOCKFS_MAGIC:
			weir_buffer_printf(path, "socket:[%llu]", file->inode);
			return;
		case PIPEFS_MAGIC:
			weir_buffer_printf(path, "pipe:[%llu]", file->inode);
			return;
		case WEIR_PIDFS_MAGIC:
			weir_buffer_append_text(path, "anon_inode:[pidfd]");
			return;
		case NSFS_MAGIC:
			weir_buffer_printf(path, "%.*s:[%llu]", (int)(piece->size - sizeof(*file)),
					   file->name, file->inode);
			return;
		case ANON_INODE_FS_MAGIC:
			weir_buffer_append_text(path, "anon_inode:");
			break;
		default:
			weir_buffer_append_char(path, '/');
		}
	}
	weir_buffer_append(path, file->name, piece->size - sizeof(*file));
}
