/* The arguments of setsockopt and getsockopt. */
#include <linux/if_packet.h>

#include "syscall/common/types.h"
#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/print/emit.h"
#include "syscall/rows.h"

enum {
	LEVEL_ARGUMENT = 1,
	NAME_ARGUMENT = 2,
	LENGTH_ARGUMENT = 4,
};

static const struct weir_socket_level *level_of(const struct weir_decoder *decoder)
{
	return weir_socket_level_find(decoder->args[LEVEL_ARGUMENT]);
}

static void emit_option_name(struct weir_decoder *decoder, const struct weir_value *value,
			     const struct weir_constants *own)
{
	const struct weir_constants *common = level_of(decoder)->options;

	if (own && weir_constant_find(own, value->number))
		weir_emit_enum(decoder, value->name, own, value->number);
	else if (common)
		weir_emit_enum(decoder, value->name, common, value->number);
	else
		weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_UNSIGNED, NULL);
}

void weir_print_set_option(struct weir_decoder *decoder, const struct weir_value *value)
{
	emit_option_name(decoder, value, level_of(decoder)->set.names);
}

void weir_print_get_option(struct weir_decoder *decoder, const struct weir_value *value)
{
	emit_option_name(decoder, value, level_of(decoder)->get.names);
}

/* A member that the length cuts is shown as bytes. */
static void show_cut_struct(struct weir_decoder *decoder, const char *name,
			    const struct weir_type *type, const char *bytes, size_t size)
{
	const struct weir_field *member = type->fields;
	size_t offset = 0;

	for (; offset + weir_type_size(member->type, decoder->abi) <= size; member++)
		offset += weir_type_size(member->type, decoder->abi);
	weir_emit_open(decoder, name, &weir_group_struct);
	weir_decode_members_of(decoder, type, bytes, offset);
	if (offset < size)
		weir_emit_string(decoder, weir_key(decoder, member->name, "bytes"), bytes + offset,
				 size - offset, WEIR_STRING_HEX);
	weir_emit_close(decoder);
}

static void show_typed(struct weir_decoder *decoder, const struct weir_value *value,
		       const char *name, const struct weir_variant *variant)
{
	const struct weir_type *type = variant->type;
	size_t wanted = type->kind == WEIR_KIND_ELEMENTS ? WEIR_LONGEST_TYPED_OPTION
							 : weir_type_size(type, decoder->abi);
	size_t size = WEIR_MIN(value->count, wanted);
	bool scalar = weir_type_is_scalar(type);

	if (weir_type_is_pointer(type)) {
		weir_decode_counted(decoder, name, type, value->number, value->count);
		return;
	}
	if (type->kind == WEIR_KIND_ELEMENTS) {
		weir_decode_counted(decoder, name, ARRAY(type->element), value->number,
				    size / weir_type_size(type->element, decoder->abi));
		return;
	}
	const void *bytes = weir_variant_fits(variant, decoder->abi, size) &&
					    (!variant->exact || size == value->count)
				    ? weir_peek(decoder, value->number, size)
				    : NULL;

	if (!bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	if (type->kind == WEIR_KIND_STRUCT && !type->printer && size < wanted) {
		show_cut_struct(decoder, name, type, bytes, size);
		return;
	}
	if (scalar)
		weir_emit_open(decoder, name, &weir_group_brackets);
	weir_decode_bytes(decoder, name, type, bytes, size);
	if (scalar)
		weir_emit_close(decoder);
}

static bool is_plain_integer(const struct weir_decoder *decoder)
{
	uint32_t name = decoder->args[NAME_ARGUMENT];

	return (int)decoder->args[LEVEL_ARGUMENT] == UAPI_SOL_SOCKET &&
	       weir_constant_find(&weir_socket_options, name) &&
	       !weir_constant_find(&weir_socket_other_options, name);
}

/* Whether the kernel takes an int, whatever the length says. */
static bool is_integer(const struct weir_decoder *decoder, const struct weir_value *value)
{
	if ((int)decoder->args[LEVEL_ARGUMENT] == UAPI_SOL_NETLINK)
		return true;
	return (!value->out || value->count > sizeof(int)) && is_plain_integer(decoder);
}

static bool had_room(struct weir_decoder *decoder)
{
	int length;

	return weir_peek_before(decoder, decoder->args[LENGTH_ARGUMENT], &length, sizeof(length)) &&
	       length;
}

void weir_print_option_value(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_variant integer = { .type = &weir_type_int };
	const struct weir_socket_level *level = level_of(decoder);
	const struct weir_variant *variant =
		weir_variant_find(value->out ? level->get.values : level->set.values,
				  (uint32_t)decoder->args[NAME_ARGUMENT]);
	bool is_number =
		variant ? variant->type->kind < WEIR_KIND_STRING : is_plain_integer(decoder);
	bool is_odd = value->count < sizeof(int) ||
		      (variant && variant->exact && value->count > sizeof(int));
	bool is_odd_number = is_number && is_odd && (value->out || level->level != UAPI_SOL_SOCKET);
	struct weir_value bytes = *value;

	bytes.name = weir_key(decoder, value->name, "optdata");
	if (!decoder->verbose || (int)value->count < 0 ||
	    (value->out && !value->count &&
	     !(variant && weir_type_is_pointer(variant->type) && had_room(decoder))))
		weir_emit_unread(decoder, value->name, value->number);
	else if (is_odd_number)
		weir_decode_counted(decoder, bytes.name, BUFFER_WITH(.flags = WEIR_TYPE_HEX),
				    value->number, value->count);
	else if (variant)
		show_typed(decoder, value,
			   weir_key_of(decoder, value->name, level->options, variant->key),
			   variant);
	else if (value->count == sizeof(int) || is_integer(decoder, value))
		show_typed(decoder, value, value->name, &integer);
	else
		weir_decode_plain(decoder, &bytes);
}
