/* A key keeps one type, so a value of another kind goes under the key with a suffix. */
#include "output/json/emitter.h"

#include "model/sockets.h"
#include "record/file.h"
#include "record/piece.h"
#include "syscall/detail.h"
#include "syscall/print/emit.h"

enum {
	LONGEST_PLAIN_KEY = 64
};

static inline struct weir_json_emitter *json_of(struct weir_emitter *emitter)
{
	return WEIR_CONTAINER_OF(emitter, struct weir_json_emitter, emitter);
}

static inline struct weir_json_level *level_of(struct weir_json_emitter *json)
{
	return &json->levels[json->depth];
}

WEIR_JSON_INLINE struct weir_json_key take_key(struct weir_json_emitter *json, const char *name)
{
	struct weir_json_level *level = level_of(json);
	struct weir_json_key key = { name ?: "value", NULL, json->changed };

	if (level->group && level->group->shape == WEIR_SHAPE_WRAPPER) {
		key = level->key;
		key.after |= json->changed;
		if (level->count && !json->changed)
			key.detail = name ?: "value";
	}
	if (level->context != WEIR_JSON_OBJECT)
		key.name = NULL;
	json->changed = false;
	return key;
}

static void put_key(const struct weir_json_out *to, const struct weir_json_key *key,
		    const char *suffix)
{
	struct weir_buffer *out = to->out;
	size_t start = out->size;

	weir_json_next(out);
	if (key->name) {
		weir_buffer_append_char(out, '"');
		weir_put_short(out, key->name);
		if (key->detail) {
			weir_buffer_append_char(out, '_');
			weir_put_short(out, key->detail);
		}
		if (key->after)
			weir_buffer_append_text(out, "_after");
		weir_put_short(out, suffix);
		weir_buffer_append_text(out, "\":");
	}
	if (weir_json_is_indexed(to))
		weir_json_note_key(to, start);
}

static void put_any_key(struct weir_json_emitter *json, const struct weir_json_key *key,
			const char *suffix)
{
	const struct weir_json_level *level = level_of(json);

	if (level->context != WEIR_JSON_PHRASE)
		put_key(&json->to, key, suffix);
	else if (level->count)
		weir_json_put_escaped(&json->to, level->group->separator,
				      strlen(level->group->separator));
}

/* Faster, for a key that is only a name, which nearly all are. */
WEIR_JSON_INLINE bool put_plain_key(const struct weir_json_out *to, const char *name)
{
	struct weir_buffer *out = to->out;
	char *next = weir_buffer_reserve(out, LONGEST_PLAIN_KEY + sizeof(",\"\":"));

	if (!next || !out->size || weir_json_is_indexed(to))
		return false;
	*next = ',';
	next += next[-1] != '{';
	*next++ = '"';
	for (const char *end = next + LONGEST_PLAIN_KEY; *name && next < end;)
		*next++ = *name++;
	if (*name)
		return false;
	out->size = (char *)mempcpy(next, "\":", 2) - out->data;
	return true;
}

WEIR_JSON_INLINE struct weir_json_key begin_value(struct weir_json_emitter *json, const char *name,
						  const char *suffix)
{
	struct weir_json_key key = take_key(json, name);
	struct weir_json_level *level = level_of(json);

	if (!key.name || key.detail || key.after || *suffix || !put_plain_key(&json->to, key.name))
		put_any_key(json, &key, suffix);
	level->count++;
	return key;
}

static void put_quote(struct weir_json_emitter *json)
{
	if (level_of(json)->context != WEIR_JSON_PHRASE)
		weir_buffer_append_char(json->to.out, '"');
}

static void put_string(struct weir_json_emitter *json, const void *bytes, size_t size)
{
	put_quote(json);
	weir_json_put_escaped(&json->to, bytes, size);
	put_quote(json);
}

static void put_number(struct weir_buffer *out, uint64_t value, enum weir_format format)
{
	if (format == WEIR_FORMAT_SIGNED)
		weir_put_signed(out, value);
	else if (format == WEIR_FORMAT_UNSIGNED || format == WEIR_FORMAT_INTERFACE)
		weir_put_unsigned(out, value);
	else if (format == WEIR_FORMAT_OCTAL)
		weir_put_octal(out, value);
	else if (value)
		weir_put_hex(out, value);
	else
		weir_buffer_append_text(out, "0x0");
}

static void put_quoted_number(struct weir_json_emitter *json, uint64_t value,
			      enum weir_format format)
{
	put_quote(json);
	size_t start = json->to.out->size;

	put_number(json->to.out, value, format);
	weir_json_note_plain(&json->to, start);
	put_quote(json);
}

/* Says that something is missing from a value: beside it, or else beside what holds it. */
static void note_cut(struct weir_json_emitter *json, const struct weir_json_key *key)
{
	if (key->name) {
		put_key(&json->to, key, "_cut");
		weir_json_put_boolean(&json->to, true);
	} else {
		level_of(json)->cut = true;
	}
}

static void emit_unread(struct weir_json_emitter *json, const char *name, uint64_t address)
{
	bool element = level_of(json)->context == WEIR_JSON_ARRAY;

	begin_value(json, name, "_address");
	if (element) {
		weir_json_put_bracket(&json->to, '{');
		weir_json_key(&json->to, "address");
	}
	put_quoted_number(json, address, WEIR_FORMAT_ADDRESS);
	if (element)
		weir_json_close(&json->to, '}');
}

static void emit_number(struct weir_emitter *emitter, const char *name, uint64_t value,
			enum weir_format format)
{
	struct weir_json_emitter *json = json_of(emitter);
	bool is_signed = format == WEIR_FORMAT_SIGNED;
	bool decimal =
		is_signed || format == WEIR_FORMAT_UNSIGNED || format == WEIR_FORMAT_INTERFACE;
	bool big =
		decimal && (is_signed && (int64_t)value < 0 ? -value : value) > WEIR_JSON_LARGEST;

	if (format == WEIR_FORMAT_UNREAD) {
		emit_unread(json, name, value);
		return;
	}
	begin_value(json, name, big ? "_big" : "");
	if (decimal && !big && level_of(json)->context != WEIR_JSON_FLAGS)
		weir_json_put_integer(&json->to, value);
	else
		put_quoted_number(json, value, format);
}

static void emit_word(struct weir_emitter *emitter, const char *name, const char *text)
{
	begin_value(json_of(emitter), name, "");
	put_string(json_of(emitter), text, strlen(text));
}

static void emit_constant(struct weir_emitter *emitter, const char *name, uint64_t value,
			  enum weir_format format, const char *symbol, const char *unknown)
{
	if (symbol) {
		emit_word(emitter, name, symbol);
	} else {
		begin_value(json_of(emitter), name, "");
		put_quoted_number(json_of(emitter), value, format);
	}
}

static void emit_string(struct weir_emitter *emitter, const char *name, const void *bytes,
			size_t size, unsigned int flags)
{
	struct weir_json_emitter *json = json_of(emitter);
	struct weir_json_key key = begin_value(json, name, "");

	put_quote(json);
	if (flags & WEIR_STRING_ABSTRACT)
		weir_json_put_escaped(&json->to, "", 1);
	weir_json_put_escaped(&json->to, bytes, size);
	put_quote(json);
	if (flags & WEIR_STRING_CUT)
		note_cut(json, &key);
}

static void put_socket(const struct weir_json_out *to, const struct weir_socket_view *socket)
{
	weir_json_put_bracket(to, '{');
	weir_json_add_text(to, "protocol", socket->protocol);
	weir_json_add_integer(to, "inode", (uint32_t)socket->inode);
	if (*socket->local)
		weir_json_add_text(to, "local", socket->local);
	if (*socket->remote)
		weir_json_add_text(to, "remote", socket->remote);
	if (socket->peer_inode)
		weir_json_add_integer(to, "peer_inode", (uint32_t)socket->peer_inode);
	if (socket->path)
		weir_json_add_bytes(to, socket->abstract ? "abstract" : "path", socket->path,
				    socket->path_size);
	weir_json_close(to, '}');
}

static void emit_descriptor(struct weir_emitter *emitter, const char *name,
			    const struct weir_descriptor *descriptor)
{
	struct weir_json_emitter *json = json_of(emitter);
	struct weir_json_key key = begin_value(json, name, "");
	const struct weir_piece *piece = descriptor->file;
	struct weir_socket_view socket;

	weir_json_put_integer(&json->to, descriptor->fd);
	if (!key.name || !json->fds || !piece || piece->size < sizeof(struct weir_file))
		return;
	json->path.size = 0;
	weir_file_append_path(piece, &json->path);
	put_key(&json->to, &key, "_path");
	weir_json_put_string(&json->to, json->path.data, json->path.size);
	if ((json->fds & WEIR_FD_SOCKET) && weir_socket_view(descriptor->socket, &socket)) {
		put_key(&json->to, &key, "_socket");
		put_socket(&json->to, &socket);
	}
	if (((const struct weir_file *)weir_piece_data(piece))->flags & WEIR_FILE_DELETED) {
		put_key(&json->to, &key, "_deleted");
		weir_json_put_boolean(&json->to, true);
	}
}

static void open_phrase(struct weir_json_emitter *json, struct weir_json_level *inner)
{
	begin_value(json, NULL, "");
	put_quote(json);
	weir_json_put_escaped(&json->to, inner->group->open, strlen(inner->group->open));
	inner->close = inner->context == WEIR_JSON_PHRASE ? 0 : '"';
	inner->context = WEIR_JSON_PHRASE;
}

static void open_container(struct weir_json_emitter *json, struct weir_json_level *inner,
			   const char *name)
{
	bool object = inner->group->shape == WEIR_SHAPE_OBJECT;

	inner->key = begin_value(json, name, "");
	weir_json_put_bracket(&json->to, object ? '{' : '[');
	inner->close = object ? '}' : ']';
	inner->context = object ? WEIR_JSON_OBJECT : WEIR_JSON_ARRAY;
	if (inner->group->shape == WEIR_SHAPE_FLAGS)
		inner->context = WEIR_JSON_FLAGS;
}

static void emit_open(struct weir_emitter *emitter, const char *name,
		      const struct weir_group *group)
{
	struct weir_json_emitter *json = json_of(emitter);
	bool among_flags = level_of(json)->context == WEIR_JSON_FLAGS;

	if (json->depth + 1 == WEIR_JSON_DEPTH) {
		json->hidden++;
		return;
	}
	struct weir_json_level *inner = level_of(json) + 1;

	*inner = (struct weir_json_level){ group, level_of(json)->context };
	if (inner->context == WEIR_JSON_PHRASE ||
	    (among_flags && group->shape != WEIR_SHAPE_FLAGS)) {
		open_phrase(json, inner);
	} else if (among_flags || group->shape == WEIR_SHAPE_WRAPPER) {
		inner->key = take_key(json, name);
		level_of(json)->count++;
	} else {
		open_container(json, inner, name);
	}
	json->depth++;
}

static void emit_close(struct weir_emitter *emitter)
{
	struct weir_json_emitter *json = json_of(emitter);
	const struct weir_json_level *inner = level_of(json);

	if (json->hidden || !json->depth) {
		json->hidden -= json->hidden > 0;
		return;
	}
	if (inner->context == WEIR_JSON_PHRASE)
		weir_json_put_escaped(&json->to, inner->group->close, strlen(inner->group->close));
	if (inner->close == '"')
		weir_buffer_append_char(json->to.out, '"');
	else if (inner->close)
		weir_json_close(&json->to, inner->close);
	json->depth--;
	if (inner->cut)
		note_cut(json, &inner->key);
}

static void emit_flags(struct weir_emitter *emitter, const char *name, uint64_t value,
		       const struct weir_constants *table)
{
	uint64_t low = value & table->low_mask;
	struct weir_flag_names flags;

	weir_flags_split(table, value & ~table->low_mask, &flags);
	emit_open(emitter, name, &weir_group_or);
	if (table->low)
		emit_constant(emitter, NULL, low, WEIR_FORMAT_HEX,
			      weir_constant_name(table->low, low), NULL);
	for (size_t i = 0; i < flags.count; i++)
		emit_word(emitter, NULL, flags.names[i]);
	if (flags.rest)
		emit_number(emitter, NULL, flags.rest, WEIR_FORMAT_HEX);
	emit_close(emitter);
}

static void emit_mark(struct weir_emitter *emitter, enum weir_mark mark)
{
	struct weir_json_emitter *json = json_of(emitter);

	if (mark == WEIR_MARK_MORE)
		level_of(json)->cut = true;
	else if (mark == WEIR_MARK_CHANGED)
		json->changed = true;
}

static void emit_decoration(struct weir_emitter *emitter, const char *text)
{
}

static const struct weir_emitter_ops ops = {
	.number = emit_number,
	.constant = emit_constant,
	.flags = emit_flags,
	.word = emit_word,
	.string = emit_string,
	.descriptor = emit_descriptor,
	.open = emit_open,
	.close = emit_close,
	.mark = emit_mark,
	.decoration = emit_decoration,
};

void weir_json_emitter_init(struct weir_json_emitter *json, struct weir_json_out to,
			    unsigned int fds)
{
	*json = (struct weir_json_emitter){ { &ops, .structured = true }, to, .fds = fds };
}

void weir_json_emitter_unwind(struct weir_json_emitter *json)
{
	while (json->depth)
		emit_close(&json->emitter);
	json->changed = false;
}
