/* The calls that give a socket its peer, and those that pass descriptors through one. */
#include <errno.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "base/interner.h"
#include "decode/messages.h"
#include "model/descriptor_state.h"
#include "record/file.h"

enum {
	/* What goes to a process that is not traced is never taken out, so the oldest gives way. */
	MOST_IN_FLIGHT = 1024
};

/* A descriptor that has been sent, or a local socket whose connection has yet to be accepted. */
struct in_flight {
	uint64_t key;
	struct weir_object *object;
	uint32_t tid; /* until its call has succeeded */
};

static void send_off(const struct weir_descriptor_call *call, uint64_t key,
		     struct weir_object *object)
{
	struct weir_buffer *list = &call->all->in_flight;
	const struct in_flight entry = { key, object, call->exit ? 0 : call->enter->header.tid };

	if (!key || !weir_buffer_reserve(list, sizeof(entry)))
		return;
	if (WEIR_BUFFER_COUNT(list, struct in_flight) == MOST_IN_FLIGHT) {
		weir_object_drop(WEIR_BUFFER_ITEMS(list, struct in_flight)->object);
		weir_buffer_remove(list, (void *)list->data, sizeof(struct in_flight));
	}
	weir_object_hold(object);
	weir_buffer_append(list, &entry, sizeof(entry));
}

/* The oldest one with this key, and with this inode if both are known. The caller drops it. */
static struct weir_object *receive(struct weir_descriptors *all, uint64_t key, uint64_t inode)
{
	weir_for_each_item(struct in_flight, entry, &all->in_flight) {
		struct weir_object *object = entry->object;

		if (entry->key == key && (!inode || !object->inode || object->inode == inode)) {
			weir_buffer_remove(&all->in_flight, entry, sizeof(struct in_flight));
			return object;
		}
	}
	return NULL;
}

/* The receiver may return before the sender does, so things go off at the enter. */
static void settle_sent(const struct weir_descriptor_call *call)
{
	struct weir_buffer *list = &call->all->in_flight;

	for (size_t index = WEIR_BUFFER_COUNT(list, struct in_flight); index--;) {
		struct in_flight *entry = &WEIR_BUFFER_ITEMS(list, struct in_flight)[index];

		if (entry->tid != call->enter->header.tid)
			continue;
		entry->tid = 0;
		if (call->error) {
			weir_object_drop(entry->object);
			weir_buffer_remove(list, entry, sizeof(struct in_flight));
		}
	}
}

void weir_socket_calls_release(struct weir_descriptors *all)
{
	weir_for_each_item(struct in_flight, entry, &all->in_flight)
		weir_object_drop(entry->object);
	weir_buffer_release(&all->in_flight);
}

static bool is_local(const struct weir_object *socket)
{
	return socket && !strcmp(socket->protocol, "unix");
}

/* The two may name the socket from different directories, so only the last name counts. */
static uint64_t key_of_address(const struct weir_object *socket)
{
	const char *name = strrchr(socket->name, '/') ?: strchr(socket->name, ':') ?: ":";

	return weir_hash(name + 1, strlen(name)) | UINT64_C(1) << 63;
}

static void open_channel(struct weir_descriptors *all, struct weir_object *socket)
{
	socket->send_key = ++all->serial * 2;
	socket->receive_key = socket->send_key + 1;
}

static void join(struct weir_object *socket, const struct weir_object *peer)
{
	socket->send_key = peer->receive_key;
	socket->receive_key = peer->send_key;
	socket->has_peer = true;
}

static void create_pair(const struct weir_descriptor_call *call, struct weir_decoder *decoder)
{
	bool closes = weir_descriptor_call_flags(call) & SOCK_CLOEXEC;
	struct weir_object *ends[2];
	uint32_t fds[2];

	if (!weir_peek_into(decoder, decoder->args[3], fds, sizeof(fds)))
		return;
	for (size_t end = 0; end < WEIR_COUNT(ends); end++) {
		ends[end] = weir_object_create_socket(decoder->args[0], decoder->args[1]);
		weir_object_rename(ends[end], "unix:[pair #%llu]",
				   (unsigned long long)call->all->serial + 1);
	}
	if (ends[0] && ends[1]) {
		open_channel(call->all, ends[0]);
		join(ends[1], ends[0]);
		ends[0]->has_peer = true;
	}
	for (size_t end = 0; end < WEIR_COUNT(ends); end++)
		weir_descriptors_install(call, fds[end], ends[end], closes);
}

static bool set_address(struct weir_object *socket, struct weir_reader address, bool is_peer)
{
	if (!weir_object_set_address(socket, address.next, address.left, is_peer))
		return false;
	socket->kind = WEIR_OBJECT_SOCKET;
	return true;
}

static void begin_connect(const struct weir_descriptor_call *call, struct weir_decoder *decoder)
{
	struct weir_object *socket = call->thread->subject.object;

	if (!set_address(socket, weir_peek_address(decoder, 1, false), true) || !is_local(socket))
		return;
	if (socket->is_stream) {
		open_channel(call->all, socket);
		send_off(call, key_of_address(socket), socket);
	} else {
		socket->send_key = key_of_address(socket);
	}
}

static void end_accept(const struct weir_descriptor_call *call, struct weir_decoder *decoder)
{
	const struct weir_object *listener = call->thread->subject.object;
	const struct weir_piece *piece =
		weir_record_find(&call->exit->header, WEIR_PIECE_SOCKET, call->exit->result);
	struct weir_object *socket =
		listener ? weir_object_create(WEIR_OBJECT_SOCKET, "%s", listener->name) : NULL;

	if (!socket)
		return;
	socket->protocol = listener->protocol;
	socket->is_stream = true;
	weir_object_set_endpoints(socket, piece);
	if (is_local(socket)) {
		const struct weir_socket *described = WEIR_PIECE_AS(struct weir_socket, piece);
		struct weir_object *peer = receive(call->all, key_of_address(socket),
						   described ? described->local.peer_inode : 0);

		if (peer)
			join(socket, peer);
		weir_object_drop(peer);
	} else if (!socket->has_peer) {
		set_address(socket, weir_peek_address(decoder, 1, true), true);
	}
	weir_descriptors_install(call, call->exit->result, socket,
				 weir_descriptor_call_flags(call) & SOCK_CLOEXEC);
}

/* The other end of one message, for the caller to drop. A stream has the same one for all. */
static struct weir_object *peer_of(struct weir_object *socket, struct weir_reader address)
{
	if (!socket || socket->is_stream || !address.left)
		return weir_object_hold(socket);
	struct weir_object *peer = weir_object_create(WEIR_OBJECT_SOCKET, "%s", socket->name);

	if (peer)
		peer->protocol = socket->protocol;
	if (set_address(peer, address, true) && is_local(peer))
		peer->send_key = key_of_address(peer);
	return peer;
}

static void pass_rights(const struct weir_descriptor_call *call, struct weir_message *message)
{
	struct weir_object *socket = call->thread->subject.object;
	size_t word = weir_abi_word(call->enter->call.abi);
	struct weir_reader rights = weir_take_rights(&message->control, word);
	struct weir_object *peer = rights.left ? peer_of(socket, message->address) : NULL;

	while (peer && rights.left >= sizeof(int)) {
		uint32_t fd = weir_reader_uint(&rights, sizeof(int));

		if (call->use->source) {
			weir_descriptors_install(
				call, fd, receive(call->all, socket->receive_key, 0),
				weir_descriptor_call_flags(call) & MSG_CMSG_CLOEXEC);
		} else {
			const struct weir_open_descriptor *entry =
				weir_descriptors_look_up(call, fd);

			if (entry)
				send_off(call, peer->send_key, entry->object);
		}
		if (rights.left < sizeof(int))
			rights = weir_take_rights(&message->control, word);
	}
	weir_object_drop(peer);
}

void weir_socket_call_follow(const struct weir_descriptor_call *call)
{
	enum weir_fd_action action = call->use->action;
	bool sends = action == WEIR_FD_MESSAGE && call->use->target;
	struct weir_object *socket = call->thread->subject.object;
	struct weir_message message;

	if (!sends && (action < WEIR_FD_NEW_SOCKET || action > WEIR_FD_ACCEPT))
		return;
	/* The inputs of a call are in its ENTER. */
	struct weir_decoder decoder =
		weir_decoder_over_call(call->enter, action == WEIR_FD_BIND ? NULL : call->exit);

	if (!call->exit && action == WEIR_FD_CONNECT)
		begin_connect(call, &decoder);
	if (!call->exit && sends && weir_peek_message(&decoder, 0, false, &message))
		pass_rights(call, &message);
	if (call->exit && is_local(socket) && (sends || action == WEIR_FD_CONNECT))
		settle_sent(call);
	if (!call->exit || call->error)
		return;
	if (action == WEIR_FD_NEW_SOCKET)
		weir_descriptors_install(
			call, call->exit->result,
			weir_object_create_socket(decoder.args[0], decoder.args[1]),
			weir_descriptor_call_flags(call) & SOCK_CLOEXEC);
	if (action == WEIR_FD_SOCKET_PAIR)
		create_pair(call, &decoder);
	if (action == WEIR_FD_ACCEPT)
		end_accept(call, &decoder);
	if (action == WEIR_FD_BIND &&
	    set_address(socket, weir_peek_address(&decoder, 1, false), false))
		socket->receive_key = key_of_address(socket);
}

/* The messages of a batch that follow each other to one peer are one transfer. */
static void add_message(const struct weir_descriptor_call *call, struct weir_transfer transfer,
			struct weir_reader address)
{
	struct weir_buffer *list = &call->all->transfers;
	struct weir_transfer *last =
		list->size ? (struct weir_transfer *)(list->data + list->size) - 1 : NULL;

	/* What is only peeked at is read again later. */
	if (weir_descriptor_call_flags(call) & MSG_PEEK)
		transfer.bytes = 0;
	transfer.object = peer_of(transfer.object, address);
	if (last && transfer.object && !strcmp(last->object->name, transfer.object->name))
		last->bytes += transfer.bytes;
	else
		weir_descriptors_add_transfer(call->all, transfer);
	weir_object_drop(transfer.object);
}

void weir_socket_call_transfer(const struct weir_descriptor_call *call,
			       struct weir_transfer transfer)
{
	const size_t address_argument = 4, length_argument = 2;
	enum weir_fd_action action = call->use->action;
	bool batched = action == WEIR_FD_BATCH, receives = call->use->source;
	struct weir_decoder decoder =
		weir_decoder_over_call(call->enter, receives || batched ? call->exit : NULL);
	size_t count = batched ? WEIR_MIN(transfer.bytes, UIO_MAXIOV) : 1;
	struct weir_message message = { 0 };

	if (!count || (call->error && receives)) {
		add_message(call, transfer, message.address);
		return;
	}
	for (size_t index = 0; index < count; index++) {
		if (action == WEIR_FD_ADDRESSED)
			message.address = weir_peek_address(&decoder, address_argument, receives);
		if (action != WEIR_FD_MESSAGE && !batched)
			/* With MSG_TRUNC, the result can be more than was copied. */
			transfer.bytes = WEIR_MIN(transfer.bytes, decoder.args[length_argument]);
		else if (weir_peek_message(&decoder, index, batched, &message) &&
			 (receives || batched))
			pass_rights(call, &message);
		if (batched)
			transfer.bytes = message.length;
		add_message(call, transfer, message.address);
	}
}
