/* What -y, -yy and -Y add to a descriptor or a pid, between < and >. */
#include <fcntl.h>
#include <sys/stat.h>

#include "model/sockets.h"
#include "output/text/emitter.h"
#include "output/text/quote.h"
#include "record/file.h"

static void put_comm(struct weir_text_emitter *text, const char *comm)
{
	if (!*comm)
		return;
	weir_buffer_append_char(text->out, '<');
	weir_text_escape_bracketed(text->out, comm, strnlen(comm, WEIR_COMM_SIZE),
				   text->display->escapes);
	weir_buffer_append_char(text->out, '>');
}

void weir_text_name_pid(struct weir_text_emitter *text, uint32_t tid)
{
	const struct weir_thread *thread = weir_model_thread(text->model, tid);

	if (thread)
		put_comm(text, thread->comm);
}

/* With BPF a process can be gone before it is looked up. A traced one is still known. */
void weir_text_describe_pid(struct weir_text_emitter *text, const struct weir_pid *pid)
{
	const struct weir_process *process =
		pid->process && pid->process->pid ? pid->process : NULL;
	bool named = text->display->pid_names && !pid->group;

	if (named && process && *process->comm)
		put_comm(text, process->comm);
	else if (named)
		weir_text_name_pid(text, process ? process->pid : pid->number);
	if (text->display->pid_namespaces && process && process->pid != llabs(pid->number))
		weir_buffer_printf(text->out, " /* %d in strace's PID NS */", process->pid);
}

void weir_text_name_interface(struct weir_text_emitter *text, uint32_t index)
{
	enum weir_constant_style style = text->emitter.style;
	const struct weir_piece *name =
		style == WEIR_CONSTANTS_RAW
			? NULL
			: weir_record_find(&text->model->run->header, WEIR_PIECE_INTERFACE, index);
	bool both = style == WEIR_CONSTANTS_VERBOSE;

	if (!name || both)
		weir_put_unsigned(text->out, index);
	if (!name)
		return;
	weir_buffer_append_text(text->out, both ? " /* if_nametoindex(" : "if_nametoindex(");
	weir_text_quote(text->out, weir_piece_data(name), name->size, text->display->escapes);
	weir_buffer_append_text(text->out, both ? ") */" : ")");
}

static void recall_peer(struct weir_text_emitter *text, struct weir_socket_view *socket)
{
	struct weir_text_peer *known = &text->peers[socket->inode % WEIR_TEXT_PEERS];

	if (socket->peer_inode && !strcmp(socket->protocol, "UNIX-STREAM"))
		*known = (struct weir_text_peer){ socket->inode, socket->peer_inode };
	else if (known->inode == socket->inode)
		socket->peer_inode = known->peer_inode;
}

static void describe_socket(struct weir_text_emitter *text, struct weir_socket_view *socket)
{
	struct weir_buffer *out = text->out;

	recall_peer(text, socket);
	weir_buffer_append_char(out, '<');
	weir_buffer_append_text(out, socket->protocol);
	weir_buffer_append_text(out, ":[");
	if (*socket->local)
		weir_buffer_append_text(out, socket->local);
	else
		weir_put_unsigned(out, socket->inode);
	if (*socket->remote || socket->peer_inode)
		weir_buffer_append_text(out, "->");
	weir_buffer_append_text(out, socket->remote);
	if (socket->peer_inode)
		weir_put_unsigned(out, socket->peer_inode);
	if (socket->path) {
		weir_buffer_append_text(out, socket->abstract ? ",@" : ",");
		weir_text_quote(text->out, socket->path, socket->path_size, text->display->escapes);
	}
	weir_buffer_append_text(out, "]>");
}

static void put_device(struct weir_buffer *out, const struct weir_file *file)
{
	weir_put_short(out, S_ISCHR(file->mode) ? "<char " : "<block ");
	weir_put_unsigned(out, file->major);
	weir_buffer_append_char(out, ':');
	weir_put_unsigned(out, file->minor);
	weir_buffer_append_char(out, '>');
}

static void describe_file(struct weir_text_emitter *text, const struct weir_descriptor *descriptor)
{
	const struct weir_piece *piece = descriptor->file;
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
	if (!(file->flags & WEIR_FILE_DELETED))
		weir_buffer_append_char(text->out, '>');
	else
		weir_put_short(text->out,
			       descriptor->fd == AT_FDCWD ? " (deleted)>" : ">(deleted)");
}

void weir_text_describe(struct weir_text_emitter *text, const struct weir_descriptor *descriptor)
{
	struct weir_socket_view socket;

	if (descriptor->file->size < sizeof(struct weir_file) || !text->display->fds)
		return;
	weir_page_paint(text->page, WEIR_COLOUR_FAINT);
	if ((text->display->fds & WEIR_FD_SOCKET) && weir_socket_view(descriptor->socket, &socket))
		describe_socket(text, &socket);
	else
		describe_file(text, descriptor);
	weir_page_paint(text->page, WEIR_COLOUR_PLAIN);
}
