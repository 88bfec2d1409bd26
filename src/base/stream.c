#include "base/stream.h"

#include <errno.h>
#include <poll.h>

struct weir_error *weir_stream_flush(struct weir_stream *stream)
{
	if (stream->buffer.failed)
		return weir_error_no_memory();
	if (stream->fd < 0)
		return NULL;

	const char *next = stream->buffer.data;
	size_t left = stream->buffer.size;
	stream->buffer.size = 0;
	while (left) {
		ssize_t written = write(stream->fd, next, left);
		if (written >= 0) {
			next += written;
			left -= written;
			stream->written += written;
		} else if (errno == EAGAIN) {
			/* The traced program shares the descriptor, and may have set O_NONBLOCK. */
			poll(&(struct pollfd){ .fd = stream->fd, .events = POLLOUT }, 1, -1);
		} else if (errno != EINTR) {
			return weir_error_from_errno(errno, "cannot write to %s", stream->name);
		}
	}
	return NULL;
}
