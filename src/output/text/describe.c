/* What -y, -yy and -Y add to a descriptor or a pid, between < and >. */
#include <sys/stat.h>

#include "output/text/emitter.h"
#include "output/text/quote.h"
#include "record/file.h"

void weir_text_name_pid(struct weir_text_emitter *text, uint32_t tid)
{
	const struct weir_thread *thread = weir_threads_find(text->threads, tid);

	if (!thread || !*thread->comm)
		return;
	weir_buffer_append_char(text->out, '<');
	weir_text_escape_bracketed(text->out, thread->comm, strlen(thread->comm),
				   text->display->escapes);
	weir_buffer_append_char(text->out, '>');
}

static void put_device(struct weir_buffer *out, const struct weir_file *file)
{
	weir_put_short(out, S_ISCHR(file->mode) ? "<char " : "<block ");
	weir_put_unsigned(out, file->major);
	weir_buffer_append_char(out, ':');
	weir_put_unsigned(out, file->minor);
	weir_buffer_append_char(out, '>');
}

static void describe_file(struct weir_text_emitter *text, const struct weir_piece *piece)
{
	const struct weir_file *file = weir_piece_data(piece);
	unsigned int wanted = text->display->fds;
	bool device = (wanted & WEIR_FD_DEVICE) && (S_ISCHR(file->mode) || S_ISBLK(file->mode));

	if ((wanted & WEIR_FD_PIDFD) && (file->flags & WEIR_FILE_PIDFD)) {
		weir_buffer_append_text(text->out, "<pid:");
		weir_put_unsigned(text->out, file->pid);
		if (text->display->pid_names)
			weir_text_name_pid(text, file->pid);
		weir_buffer_append_char(text->out, '>');
		return;
	}
	if (!device && !(wanted & WEIR_FD_PATH))
		return;
	text->path->size = 0;
	weir_file_append_path(piece, text->path);
	weir_buffer_append_char(text->out, '<');
	weir_text_escape_bracketed(text->out, text->path->data, text->path->size,
				   text->display->escapes);
	if (device)
		put_device(text->out, file);
	weir_buffer_append_char(text->out, '>');
	if (file->flags & WEIR_FILE_DELETED)
		weir_buffer_append_text(text->out, "(deleted)");
}

void weir_text_describe(struct weir_text_emitter *text, const struct weir_descriptor *descriptor)
{
	if (descriptor->file->size < sizeof(struct weir_file) || !text->display->fds)
		return;
	weir_page_paint(text->page, WEIR_COLOUR_FAINT);
	describe_file(text, descriptor->file);
	weir_page_paint(text->page, WEIR_COLOUR_PLAIN);
}
