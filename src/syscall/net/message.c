/* What is captured of the data that sockets send and receive. Netlink messages are taken whole. */
#include <sys/uio.h>

#include "record/file.h"
#include "record/piece.h"
#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/net/rows.h"
#include "syscall/netlink/layout.h"
#include "syscall/plan/planner.h"

/* A msghdr or mmsghdr, by the offsets of syscall/net/types.h. */
struct header {
	uint64_t words[WEIR_MMSGHDR_WORDS];
};

int weir_netlink_protocol(struct weir_decoder *decoder)
{
	const struct weir_socket *socket =
		WEIR_PIECE_AS(struct weir_socket, weir_peek_piece(decoder, WEIR_PIECE_SOCKET,
								  (uint32_t)decoder->args[0]));

	return socket && socket->family == UAPI_AF_NETLINK ? socket->protocol : -1;
}

static void print_socket_data(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value messages = *value;

	if (!decoder->verbose || weir_netlink_protocol(decoder) < 0) {
		weir_decode_plain(decoder, value);
		return;
	}
	weir_decode_dump(decoder, value);
	messages.type = &weir_type_netlink_messages;
	weir_decode_value(decoder, &messages);
}

static bool peek_header(struct weir_decoder *decoder, uint64_t address, size_t words,
			struct header *header)
{
	size_t size = words * decoder->word;
	const void *bytes = decoder->verbose ? weir_peek(decoder, address, size) : NULL;
	struct weir_reader reader = weir_reader_over(bytes, bytes ? size : 0);

	for (size_t i = 0; i < WEIR_MMSGHDR_WORDS; i++)
		header->words[i] = weir_take_ulong(decoder, &reader);
	return bytes;
}

static bool peek_header_before(struct weir_decoder *decoder, uint64_t address,
			       struct header *header)
{
	decoder->before = decoder->exit;
	decoder->overwritten = true;
	bool found = peek_header(decoder, address, WEIR_MSGHDR_WORDS, header);

	decoder->before = decoder->overwritten = false;
	return found;
}

/* `offered` is the room that a receiver had for the name, and `total` the bytes that it got. */
static void show_header(struct weir_decoder *decoder, const char *name, const struct header *header,
			const int *offered, uint64_t total)
{
	const uint64_t *words = header->words;
	int length = words[WEIR_MSG_NAMELEN];
	int stored = offered ? WEIR_MIN(*offered, length) : length;
	uint16_t family = UAPI_AF_UNSPEC;
	struct weir_value iovecs = { "msg_iov",		  &weir_type_iovecs,
				     words[WEIR_MSG_IOV], .count = words[WEIR_MSG_IOVLEN],
				     .counted = true,	  .out = offered };

	weir_emit_open(decoder, name, &weir_group_struct);
	weir_decode_counted(decoder, "msg_name", &weir_type_sockaddr, words[WEIR_MSG_NAME], stored);
	if (stored >= (int)sizeof(family))
		weir_peek_into(decoder, words[WEIR_MSG_NAME], &family, sizeof(family));
	if (offered && *offered != length) {
		weir_emit_signed(decoder, "msg_namelen", *offered);
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	}
	weir_emit_signed(decoder, "msg_namelen", length);
	weir_decode_iovecs(
		decoder, &iovecs,
		family == UAPI_AF_NETLINK ? &weir_type_netlink_messages : &weir_type_buffer, total);
	weir_emit_unsigned(decoder, "msg_iovlen", words[WEIR_MSG_IOVLEN]);
	if (words[WEIR_MSG_CONTROLLEN])
		weir_decode_controls(decoder, words[WEIR_MSG_CONTROL], words[WEIR_MSG_CONTROLLEN]);
	weir_emit_unsigned(decoder, "msg_controllen", words[WEIR_MSG_CONTROLLEN]);
	weir_emit_flags(decoder, "msg_flags", &weir_message_flags, (uint32_t)words[WEIR_MSG_FLAGS]);
	weir_emit_close(decoder);
}

static void print_msghdr(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct header header;

	if (peek_header(decoder, value->number, WEIR_MSGHDR_WORDS, &header))
		show_header(decoder, value->name, &header, NULL, UINT64_MAX);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

void weir_print_recvmsg(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t address = decoder->args[1];
	struct header header;
	bool known = peek_header_before(decoder, address, &header);
	int offered = header.words[WEIR_MSG_NAMELEN];

	if (!decoder->exit) {
		weir_emit_fd(decoder, "fd", decoder->args[0]);
		weir_emit_pause(decoder);
		return;
	}
	if (known && decoder->failed) {
		weir_emit_open(decoder, "msg", &weir_group_struct);
		weir_emit_signed(decoder, "msg_namelen", offered);
		weir_emit_close(decoder);
	} else if (known && peek_header(decoder, address, WEIR_MSGHDR_WORDS, &header)) {
		show_header(decoder, "msg", &header, &offered, decoder->result);
	} else {
		weir_emit_unread(decoder, "msg", address);
	}
	weir_emit_flags(decoder, "flags", &weir_message_flags, (uint32_t)decoder->args[2]);
}

static void show_batched(struct weir_decoder *decoder, uint64_t address,
			 const struct header *header, size_t index, bool received)
{
	uint32_t length = header->words[WEIR_MSG_LEN];
	struct header before;
	int offered = header->words[WEIR_MSG_NAMELEN];

	if (received && peek_header_before(decoder, address, &before))
		offered = before.words[WEIR_MSG_NAMELEN];
	else if (received)
		weir_decode_truncated(decoder);
	weir_decode_dump_vector(decoder, received, index, header->words[WEIR_MSG_IOVLEN]);
	weir_emit_open(decoder, NULL, &weir_group_struct);
	show_header(decoder, "msg_hdr", header, received ? &offered : NULL,
		    received ? length : UINT64_MAX);
	if ((int64_t)index < decoder->result)
		weir_emit_unsigned(decoder, "msg_len", length);
	weir_emit_close(decoder);
}

static void show_batch(struct weir_decoder *decoder, uint64_t address, size_t count, bool received)
{
	size_t size = WEIR_MMSGHDR_WORDS * (size_t)decoder->word;
	size_t limit = WEIR_MIN(weir_element_limit(decoder), UIO_MAXIOV);
	struct header header;

	if (!address || !decoder->verbose ||
	    (count && !peek_header(decoder, address, WEIR_MMSGHDR_WORDS, &header))) {
		weir_emit_unread(decoder, "msgvec", address);
		return;
	}
	weir_emit_open(decoder, "msgvec", &weir_group_array);
	for (size_t index = 0; index < count; index++, address += size) {
		if (index < UIO_MAXIOV &&
		    !peek_header(decoder, address, WEIR_MMSGHDR_WORDS, &header)) {
			weir_emit_fault(decoder, address);
			break;
		}
		if (index == limit) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		show_batched(decoder, address, &header, index, received);
	}
	weir_emit_close(decoder);
}

static void print_sent_messages(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_batch(decoder, value->number, value->count, false);
}

static const struct weir_field *timeout_of(const struct weir_decoder *decoder)
{
	return &weir_syscall_row(decoder->abi, decoder->enter->call.number)->arguments[4];
}

void weir_print_recvmmsg(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *timeout = timeout_of(decoder)->type;
	const __u64 *args = decoder->args;
	size_t count =
		WEIR_MIN(WEIR_MIN((uint32_t)args[2], UIO_MAXIOV), weir_element_limit(decoder));

	if (!decoder->exit) {
		weir_emit_fd(decoder, "fd", args[0]);
		weir_emit_pause(decoder);
		if (decoder->verbose) {
			weir_peek_some(decoder, args[1],
				       count * WEIR_MMSGHDR_WORDS * decoder->word);
			decoder->overwritten = true;
			weir_peek(decoder, args[4], weir_type_size(timeout->element, decoder->abi));
			decoder->overwritten = false;
		}
		return;
	}
	if (decoder->failed)
		weir_emit_unread(decoder, "msgvec", args[1]);
	else
		show_batch(decoder, args[1], decoder->result, true);
	weir_emit_unsigned(decoder, "vlen", (uint32_t)args[2]);
	weir_emit_flags(decoder, "flags", &weir_message_flags, (uint32_t)args[3]);
	decoder->before = decoder->overwritten = true;
	weir_decode_number(decoder, "timeout", timeout, args[4]);
	decoder->overwritten = false;
}

void weir_print_recvmmsg_result(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (!value->number) {
		weir_note_timeout(decoder);
	} else if (decoder->verbose && decoder->args[4]) {
		weir_emit_open(decoder, value->name, &weir_group_note);
		weir_note_time_left(decoder, timeout_of(decoder)->type->element, decoder->args[4]);
		weir_emit_close(decoder);
	}
}

enum {
	/* A batch that has more goes to the collector. */
	PLANNED_MESSAGES = 4,
	/* The headers that a probe keeps from before the call, with room left for the timeout. */
	PLANNED_HEADERS = 480,
};

static const struct weir_type whole_data = { WEIR_KIND_BUFFER, WEIR_TYPE_WHOLE, WORD };

/* Returns the register of the family of argument 0, which is described if it is netlink. */
static uint8_t plan_netlink_socket(struct weir_planner *planner)
{
	uint8_t family = planner->free_temp++;

	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_SOCKET, 0, WEIR_PLAN_ARG0, family,
							.limit = 1 << UAPI_AF_NETLINK });
	return family;
}

static void plan_socket_data(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (planner->verbose) {
		size_t netlink = weir_plan_if(planner, plan_netlink_socket(planner), UINT32_MAX,
					      UAPI_AF_NETLINK);

		weir_plan_value(planner, &whole_data, source);
		/* A port is usually a pid, which only the collector can look up. */
		if (planner->detail->processes)
			weir_plan_collect(planner);
		weir_plan_end_if(planner, netlink);
	}
	weir_plan_value(planner, DATA, source);
}

/* A msghdr at `offset` past the address in `base`. */
struct planned_header {
	uint8_t base;
	size_t offset;
	bool out;
	bool batched;
};

/* Loads a pointer of the header, and the count that follows it. */
static struct weir_plan_source load_member(struct weir_planner *planner,
					   const struct planned_header *header, size_t member)
{
	size_t word = weir_abi_word(planner->abi);
	size_t offset = header->offset + member * word;
	uint8_t pointer = weir_plan_load(planner, header->base, offset, word);
	uint8_t count = weir_plan_load(planner, header->base, offset + word, sizeof(int));

	return (struct weir_plan_source){ pointer, count, .counted = true };
}

static void plan_netlink_iovecs(struct weir_planner *planner, const struct planned_header *header,
				const struct weir_plan_source *iovecs)
{
	if (header->batched || planner->detail->processes)
		weir_plan_collect(planner);
	if (header->batched)
		return;
	plan_netlink_socket(planner);
	weir_plan_add(planner, (struct weir_plan_step){
				       WEIR_PLAN_IOVECS,
				       WEIR_PLAN_WHOLE | (header->out ? WEIR_PLAN_UP_TO_RESULT : 0),
				       iovecs->value, iovecs->count, INT32_MAX, UIO_MAXIOV });
}

static void plan_header(struct weir_planner *planner, const struct planned_header *header)
{
	uint8_t free_temp = planner->free_temp;
	struct weir_plan_source member = load_member(planner, header, WEIR_MSG_NAME);

	weir_plan_copy(planner, &member, 1, WEIR_SOCKADDR_SIZE);
	uint8_t family = weir_plan_load(planner, member.value, 0, sizeof(uint16_t));

	member = load_member(planner, header, WEIR_MSG_IOV);
	size_t netlink = weir_plan_if(planner, family, UINT32_MAX, UAPI_AF_NETLINK);

	plan_netlink_iovecs(planner, header, &member);
	weir_plan_end_if(planner, netlink);
	member.out = header->out;
	/* The result of a batch counts messages, and so cannot bound the bytes. */
	weir_plan_iovecs(planner, IOVECS, &member, header->out && !header->batched);

	planner->free_temp = free_temp;
	member = load_member(planner, header, WEIR_MSG_CONTROL);
	/* Only the collector finds the descriptors among control messages. */
	if (planner->detail->fds)
		weir_plan_collect_unless_null(planner, &member);
	weir_plan_copy(planner, &member, 1, WEIR_LONGEST_CONTROL);
	planner->free_temp = free_temp;
}

static void copy_header(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_copy(planner, source, WEIR_MSGHDR_WORDS * weir_abi_word(planner->abi), 1);
}

static void plan_sent(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	copy_header(planner, source);
	plan_header(planner, &(struct planned_header){ source->value });
}

/* The enter has the length that the program offered for the name. */
static void plan_received(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	copy_header(planner, source);
	if (planner->exiting)
		plan_header(planner, &(struct planned_header){ source->value, .out = true });
}

static void copy_batch(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_copy(planner, source, WEIR_MMSGHDR_WORDS * weir_abi_word(planner->abi),
		       UIO_MAXIOV);
}

/* Plans have no loops, so each message is a test of the count, inside the one before. */
static void plan_batch(struct weir_planner *planner, const struct weir_plan_source *source,
		       bool out)
{
	size_t size = WEIR_MMSGHDR_WORDS * weir_abi_word(planner->abi);
	size_t tests[PLANNED_MESSAGES + 1];

	copy_batch(planner, source);
	for (size_t i = 0; i <= PLANNED_MESSAGES; i++) {
		tests[i] = weir_plan_unless(planner, source->count, UINT32_MAX, i);
		if (i < PLANNED_MESSAGES)
			plan_header(planner,
				    &(struct planned_header){ source->value, i * size, out, true });
		else
			weir_plan_collect(planner);
	}
	for (size_t i = PLANNED_MESSAGES + 1; i-- > 0;)
		weir_plan_end_if(planner, tests[i]);
}

static void plan_sent_batch(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (planner->verbose)
		plan_batch(planner, source, false);
}

static void plan_received_batch(struct weir_planner *planner, const struct weir_plan_source *source)
{
	struct weir_plan_source received = { source->value, WEIR_PLAN_RESULT, .counted = true };

	if (planner->verbose && planner->exiting)
		plan_batch(planner, &received, true);
	else if (planner->verbose)
		weir_plan_copy(
			planner, source, WEIR_MMSGHDR_WORDS * weir_abi_word(planner->abi),
			WEIR_MIN(planner->abbreviated ? planner->detail->string_limit : UINT32_MAX,
				 PLANNED_HEADERS));
}

/* clang-format off */
const struct weir_type weir_type_socket_data = {
	WEIR_KIND_BUFFER, WEIR_TYPE_DATA, WORD, PRINTER(print_socket_data), .plan = plan_socket_data
};
const struct weir_type weir_type_sent_message = {
	WEIR_KIND_ADDRESS, WORD, PRINTER(print_msghdr), .plan = plan_sent
};
const struct weir_type weir_type_received_message = {
	WEIR_KIND_ADDRESS, WORD, .plan = plan_received
};
const struct weir_type weir_type_sent_messages = {
	WEIR_KIND_ADDRESS, WORD, PRINTER(print_sent_messages), .plan = plan_sent_batch
};
const struct weir_type weir_type_received_messages = {
	WEIR_KIND_ADDRESS, WORD, .plan = plan_received_batch
};
/* clang-format on */
