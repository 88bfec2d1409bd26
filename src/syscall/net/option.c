/* The arguments of setsockopt and getsockopt. */
#include <linux/if_packet.h>

#include "syscall/common/types.h"
#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/print/emit.h"

enum {
	LEVEL_ARGUMENT = 1,
	NAME_ARGUMENT = 2,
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
	const void *bytes = weir_variant_fits(variant, decoder->abi, size)
				    ? weir_peek(decoder, value->number, size)
				    : NULL;

	if (!bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	if (scalar)
		weir_emit_open(decoder, name, &weir_group_brackets);
	weir_decode_bytes(decoder, name, type, bytes, size);
	if (scalar)
		weir_emit_close(decoder);
}

/* Whether the kernel takes an int, whatever the length says. */
static bool is_integer(const struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t name = decoder->args[NAME_ARGUMENT];
	int level = decoder->args[LEVEL_ARGUMENT];

	if (level == UAPI_SOL_NETLINK)
		return !value->out;
	return level == UAPI_SOL_SOCKET && (!value->out || value->count > sizeof(int)) &&
	       weir_constant_find(&weir_socket_options, name) &&
	       !weir_constant_find(&weir_socket_other_options, name);
}

void weir_print_option_value(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_variant integer = { .type = &weir_type_int };
	const struct weir_socket_level *level = level_of(decoder);
	const struct weir_variant *variant =
		weir_variant_find(value->out ? level->get.values : level->set.values,
				  (uint32_t)decoder->args[NAME_ARGUMENT]);

	struct weir_value bytes = *value;

	bytes.name = weir_key(decoder, value->name, "optdata");
	if (!decoder->verbose || (int)value->count < 0 || (value->out && !value->count && !variant))
		weir_emit_unread(decoder, value->name, value->number);
	else if (variant)
		show_typed(decoder, value,
			   weir_key_of(decoder, value->name, level->options, variant->key),
			   variant);
	else if (value->count == sizeof(int) || is_integer(decoder, value))
		show_typed(decoder, value, value->name, &integer);
	else
		weir_decode_plain(decoder, &bytes);
}
