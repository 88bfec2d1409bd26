#include "decode/messages.h"

#include <sys/socket.h>

#include "decode/call.h"
#include "syscall/descriptor_uses.h"
#include "syscall/net/net.h"

struct weir_decoder weir_decoder_over_call(const struct weir_enter *enter,
					   const struct weir_exit *exit)
{
	struct weir_decoder decoder = weir_decoder_over(enter);

	decoder.enter = enter;
	decoder.args = enter->args;
	decoder.exit = exit;
	decoder.exited.record = exit ? &exit->header : NULL;
	return decoder;
}

static struct weir_reader peek_bytes(struct weir_decoder *decoder, uint64_t address, uint32_t size)
{
	return address && size ? weir_peek_some(decoder, address, size) : weir_reader_over(NULL, 0);
}

struct weir_reader weir_peek_address(struct weir_decoder *decoder, size_t argument, bool returned)
{
	uint32_t size = returned ? 0 : decoder->args[argument + 1];

	if (returned && decoder->args[argument])
		weir_peek_into(decoder, decoder->args[argument + 1], &size, sizeof(size));
	return peek_bytes(decoder, decoder->args[argument], WEIR_MIN(size, WEIR_SOCKADDR_SIZE));
}

bool weir_peek_message(struct weir_decoder *decoder, size_t index, bool batched,
		       struct weir_message *message)
{
	size_t size = (size_t)(batched ? WEIR_MMSGHDR_WORDS : WEIR_MSGHDR_WORDS) * decoder->word;
	const void *bytes = weir_peek(decoder, decoder->args[1] + index * size, size);
	struct weir_reader header = weir_reader_over(bytes, bytes ? size : 0);
	uint64_t words[WEIR_MMSGHDR_WORDS];

	for (size_t each = 0; each < WEIR_MMSGHDR_WORDS; each++)
		words[each] = weir_take_ulong(decoder, &header);
	*message = (struct weir_message){
		peek_bytes(decoder, words[WEIR_MSG_NAME],
			   WEIR_MIN((uint32_t)words[WEIR_MSG_NAMELEN], WEIR_SOCKADDR_SIZE)),
		peek_bytes(decoder, words[WEIR_MSG_CONTROL],
			   WEIR_MIN(words[WEIR_MSG_CONTROLLEN], WEIR_LONGEST_CONTROL)),
		words[WEIR_MSG_LEN],
	};
	return bytes;
}

struct weir_reader weir_take_rights(struct weir_reader *control, size_t word)
{
	const size_t header_size = word + 2 * sizeof(int);

	while (control->left >= header_size) {
		uint64_t length = weir_reader_uint(control, word);
		int level = weir_reader_uint(control, sizeof(int));
		int type = weir_reader_uint(control, sizeof(int));

		if (length < header_size || length - header_size > control->left)
			break;
		size_t size = length - header_size, padded = (size + word - 1) & -word;
		const void *data = weir_reader_take(control, WEIR_MIN(padded, control->left));

		if (level == SOL_SOCKET && type == SCM_RIGHTS && size >= sizeof(int))
			return weir_reader_over(data, size);
	}
	return weir_reader_over(NULL, 0);
}

void weir_peek_for_descriptors(struct weir_decoder *decoder)
{
	const struct weir_descriptor_use *use = weir_descriptor_use_of(weir_decoder_call(decoder));
	struct weir_message message;
	uint32_t fd;

	if (!decoder->exit || decoder->failed)
		return;
	if (use->action == WEIR_FD_PIPE &&
	    weir_peek_into(decoder, decoder->args[0], &fd, sizeof(fd)))
		weir_peek_piece(decoder, WEIR_PIECE_FILE, fd);
	for (int64_t index = 0; use->action == WEIR_FD_BATCH && index < decoder->result; index++)
		weir_peek_message(decoder, index, true, &message);
}
