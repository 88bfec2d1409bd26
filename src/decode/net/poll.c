/* The descriptors that poll and select wait for, and those that they report. */
#include <poll.h>

#include "decode/net/net.h"
#include "syscall/net/generated/poll.h"

enum {
	/* The most descriptors that a process can have by default: fs.nr_open. */
	LARGEST_FD_SET = 1024 * 1024,
	FD_SET_COUNT = 3,
};

void weir_note_timeout(struct weir_decoder *decoder)
{
	weir_emit_open(decoder, "note", &weir_group_note);
	weir_emit_word(decoder, "name", "Timeout");
	weir_emit_close(decoder);
}

void weir_note_time_left(struct weir_decoder *decoder, const struct weir_type *type,
			 uint64_t address)
{
	static const struct weir_group left = { "left ", "", "", WEIR_SHAPE_WRAPPER };

	if (!type || !address)
		return;
	size_t size = weir_type_size(type, decoder->abi);
	const void *bytes = decoder->verbose ? weir_peek(decoder, address, size) : NULL;

	weir_emit_open(decoder, "left", &left);
	if (bytes)
		weir_decode_bytes(decoder, "left", type, bytes, size);
	else
		weir_emit_unread(decoder, "left", address);
	weir_emit_close(decoder);
}

/* The kernel ignores the events of a negative descriptor. */
void weir_print_pollfd(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value shown = *value;

	if ((int)weir_value_at(value, 0, sizeof(int)) < 0)
		shown.size = sizeof(int);
	weir_decode_plain(decoder, &shown);
}

static void show_ready(struct weir_decoder *decoder, uint64_t address, size_t count)
{
	struct weir_reader fds = weir_peek_some(decoder, address, count * sizeof(struct pollfd));
	size_t shown = 0;
	struct pollfd fd;

	weir_emit_open(decoder, "ready", &weir_group_array);
	while (weir_reader_copy(&fds, &fd, sizeof(fd))) {
		if (!fd.revents)
			continue;
		if (shown++ == weir_element_limit(decoder)) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		weir_emit_open(decoder, NULL, &weir_group_struct);
		weir_emit_signed(decoder, "fd", fd.fd);
		weir_emit_flags(decoder, "revents", &weir_poll_events, (uint16_t)fd.revents);
		weir_emit_close(decoder);
	}
	weir_emit_close(decoder);
}

/* The result's type has that of the timeout as its element. */
void weir_print_poll_result(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (!value->number) {
		weir_note_timeout(decoder);
	} else if (decoder->verbose) {
		weir_emit_open(decoder, value->name, &weir_group_note);
		show_ready(decoder, decoder->args[0], (uint32_t)decoder->args[1]);
		weir_note_time_left(decoder, value->type->element, decoder->args[2]);
		weir_emit_close(decoder);
	}
}

struct fd_bits {
	const uint8_t *bytes;
	int count;
};

static struct fd_bits peek_fd_set(struct weir_decoder *decoder, uint64_t address)
{
	int count = WEIR_MIN((int)decoder->args[0], LARGEST_FD_SET);
	size_t word = decoder->word;

	if (count <= 0)
		return (struct fd_bits){ 0 };
	size_t size = ((count + 7) / 8 + word - 1) & -word;

	return (struct fd_bits){ weir_peek(decoder, address, size), count };
}

/* The first descriptor of the set from `fd` on, or -1. */
static int next_fd(struct fd_bits set, int fd)
{
	for (; fd < set.count; fd = (fd | 7) + 1) {
		unsigned int bits = set.bytes[fd / 8] >> fd % 8;

		if (bits)
			return fd + __builtin_ctz(bits) < set.count ? fd + __builtin_ctz(bits) : -1;
	}
	return -1;
}

void weir_print_fd_set(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct fd_bits set = peek_fd_set(decoder, value->number);

	if (!set.bytes || !decoder->verbose) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_set);
	for (int fd = next_fd(set, 0); fd >= 0; fd = next_fd(set, fd + 1))
		weir_emit_fd(decoder, NULL, fd);
	weir_emit_close(decoder);
}

void weir_print_select_result(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const char *const names[FD_SET_COUNT] = { "in", "out", "except" };
	static const struct weir_group groups[FD_SET_COUNT] = {
		{ "in [", " ", "]", WEIR_SHAPE_ARRAY },
		{ "out [", " ", "]", WEIR_SHAPE_ARRAY },
		{ "except [", " ", "]", WEIR_SHAPE_ARRAY },
	};

	if (!value->number) {
		weir_note_timeout(decoder);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_note);
	for (size_t i = 0; i < FD_SET_COUNT; i++) {
		struct fd_bits set = peek_fd_set(decoder, decoder->args[1 + i]);

		if (!set.bytes || next_fd(set, 0) < 0)
			continue;
		weir_emit_open(decoder, names[i], &groups[i]);
		for (int fd = next_fd(set, 0); fd >= 0; fd = next_fd(set, fd + 1))
			weir_emit_signed(decoder, NULL, fd);
		weir_emit_close(decoder);
	}
	weir_note_time_left(decoder, value->type->element, decoder->args[1 + FD_SET_COUNT]);
	weir_emit_close(decoder);
}
