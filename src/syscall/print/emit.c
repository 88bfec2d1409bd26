#include "syscall/print/emit.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <sys/stat.h>

#include "record/file.h"
#include "record/piece.h"
#include "record/state.h"
#include "syscall/common/printers.h"
#include "syscall/common/types.h"

enum {
	LONGEST_WORD = 256
};

const struct weir_group weir_group_struct = { "{", ", ", "}", WEIR_SHAPE_OBJECT, true };
const struct weir_group weir_group_array = { "[", ", ", "]", WEIR_SHAPE_ARRAY };
const struct weir_group weir_group_pair = { "[", ", ", "]", WEIR_SHAPE_OBJECT };
const struct weir_group weir_group_explained = { "", " /* ", " */", WEIR_SHAPE_WRAPPER };
const struct weir_group weir_group_set = { "[", " ", "]", WEIR_SHAPE_ARRAY };
const struct weir_group weir_group_brackets = { "[", ", ", "]", WEIR_SHAPE_WRAPPER };
const struct weir_group weir_group_or = { "", "|", "", WEIR_SHAPE_FLAGS };
const struct weir_group weir_group_shift = { "", "<<", "", WEIR_SHAPE_FLAGS };
const struct weir_group weir_group_note = { " (", ", ", ")", WEIR_SHAPE_OBJECT };
const struct weir_group weir_group_flags_note = { " (flags ", "", ")", WEIR_SHAPE_OBJECT };

void weir_emit_enum(struct weir_decoder *decoder, const char *name,
		    const struct weir_constants *table, uint64_t value)
{
	const char *symbol = weir_constant_name(table, value);

	if (table->decimal && value <= UINT32_MAX)
		value = (int32_t)value;
	decoder->emitter->ops->constant(decoder->emitter, name, value,
					table->decimal ? WEIR_FORMAT_SIGNED : WEIR_FORMAT_HEX,
					symbol, table->unknown);
}

static bool is_socket(const struct weir_piece *file)
{
	return file && file->size >= sizeof(struct weir_file) &&
	       S_ISSOCK(((const struct weir_file *)weir_piece_data(file))->mode);
}

/* In text, 3<signalfd:[INT]> or 3<{eventfd-count=0x1, ...}>. Returns whether it is such a one. */
static bool emit_with_state(struct weir_decoder *decoder, const char *name, int fd)
{
	static const struct weir_group signals = { "", "<signalfd:", ">", WEIR_SHAPE_WRAPPER };
	static const struct weir_group events = { "", "<", ">", WEIR_SHAPE_WRAPPER };
	const struct weir_piece *piece =
		weir_peek_piece(decoder, WEIR_PIECE_FD_STATE, (uint32_t)fd);
	const struct weir_fd_state *state = WEIR_PIECE_AS(struct weir_fd_state, piece);

	if (!state || decoder->emitter->structured ||
	    !(decoder->detail->fds & (state->id < 0 ? WEIR_FD_SIGNALFD : WEIR_FD_EVENTFD)))
		return false;
	weir_emit_open(decoder, name, state->id < 0 ? &signals : &events);
	weir_emit_signed(decoder, NULL, fd);
	if (state->id < 0) {
		weir_decode_bytes(decoder, NULL, &weir_type_signal_bits, &state->value,
				  sizeof(state->value));
	} else {
		weir_emit_open(decoder, NULL, &weir_group_struct);
		weir_emit_hex(decoder, "eventfd-count", state->value);
		weir_emit_signed(decoder, "eventfd-id", state->id);
		if (state->is_semaphore >= 0)
			weir_emit_signed(decoder, "eventfd-semaphore", state->is_semaphore);
		weir_emit_close(decoder);
	}
	weir_emit_close(decoder);
	return true;
}

static void emit_descriptor(struct weir_decoder *decoder, const char *name, int fd, bool directory)
{
	struct weir_descriptor descriptor = { fd, directory };
	unsigned int wanted = decoder->detail->fds;

	if ((wanted & ~WEIR_FD_ALL) && fd >= 0 && emit_with_state(decoder, name, fd))
		return;
	if (wanted && (fd >= 0 || (directory && fd == AT_FDCWD)))
		descriptor.file = weir_peek_piece(decoder, WEIR_PIECE_FILE, (uint32_t)fd);
	if ((wanted & WEIR_FD_SOCKET) && is_socket(descriptor.file))
		descriptor.socket = weir_peek_piece(decoder, WEIR_PIECE_SOCKET, (uint32_t)fd);
	decoder->emitter->ops->descriptor(decoder->emitter, name, &descriptor);
}

void weir_emit_fd(struct weir_decoder *decoder, const char *name, int fd)
{
	emit_descriptor(decoder, name, fd, false);
}

void weir_emit_dirfd(struct weir_decoder *decoder, const char *name, int fd)
{
	emit_descriptor(decoder, name, fd, true);
}

void weir_emit_foreign_fd(struct weir_decoder *decoder, const char *name, int owner, int fd)
{
	struct weir_descriptor descriptor = { fd };

	if (owner > 0 && fd >= 0)
		descriptor.file =
			weir_peek_piece(decoder, WEIR_PIECE_FILE, weir_foreign_fd_key(owner, fd));
	decoder->emitter->ops->descriptor(decoder->emitter, name, &descriptor);
}

/* A negative pid, other than -1, stands for a group. */
void weir_emit_pid(struct weir_decoder *decoder, const char *name, int pid, bool group)
{
	struct weir_pid shown = { pid, group || pid < 0 };

	if (decoder->detail->processes && pid != -1 && pid != INT32_MIN)
		shown.process =
			weir_peek_process(decoder, pid < 0 ? -(uint32_t)pid : (uint32_t)pid);
	if (decoder->emitter->ops->pid)
		decoder->emitter->ops->pid(decoder->emitter, name, &shown);
	else
		weir_emit_signed(decoder, name, pid);
}

void weir_emit_wordf(struct weir_decoder *decoder, const char *name, const char *format, ...)
{
	char text[LONGEST_WORD];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	weir_emit_word(decoder, name, text);
}

void weir_emit_comment(struct weir_decoder *decoder, const char *format, ...)
{
	char text[LONGEST_WORD];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	weir_emit_decoration(decoder, " /* ");
	weir_emit_decoration(decoder, text);
	weir_emit_decoration(decoder, " */");
}

void weir_emit_fault(struct weir_decoder *decoder, uint64_t address)
{
	decoder->unanswered = true;
	weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_comment(decoder, "%#" PRIx64, address);
}

/* A pointer that is followed in other cases of the same call. */
void weir_print_unread(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_unread(decoder, value->name, value->number);
}

/* A pointer that only -v follows. */
void weir_print_verbose_only(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->abbreviated)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_plain(decoder, value);
}
