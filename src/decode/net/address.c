/* Socket addresses, and the arguments of socket(). */
#include <netinet/in.h>

#include <linux/if_alg.h>
#include <linux/if_packet.h>

#include "decode/net/net.h"

enum {
	FAMILY_SIZE = sizeof(sa_family_t),
	SOCKET_TYPE_MASK = 0xf,
};

static void emit_unknown_address(struct weir_decoder *decoder, const char *bytes, size_t size)
{
	if (size > FAMILY_SIZE)
		weir_emit_string(decoder, "sa_data", bytes + FAMILY_SIZE, size - FAMILY_SIZE, 0);
}

/* The printer of a family shows only the members after sa_family. */
void weir_print_sockaddr(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t family = weir_value_at(value, 0, FAMILY_SIZE);
	const struct weir_variant *variant = weir_variant_find(weir_address_variants, family);

	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "sa_family", &weir_address_families, family);
	if (!weir_variant_fits(variant, decoder->abi, value->size))
		emit_unknown_address(decoder, value->bytes, value->size);
	else if (variant->type->printer)
		weir_decode_bytes(decoder, NULL, variant->type, value->bytes, value->size);
	else
		weir_decode_members_of(decoder, variant->type, value->bytes, value->size);
	weir_emit_close(decoder);
}

void weir_print_sockaddr_un(struct weir_decoder *decoder, const struct weir_value *value)
{
	const char *path = (const char *)value->bytes + FAMILY_SIZE;
	size_t size = value->size - FAMILY_SIZE;

	if (path[0])
		weir_emit_string(decoder, "sun_path", path, strnlen(path, size), 0);
	else
		weir_emit_string(decoder, "sun_path", path + 1, size - 1, WEIR_STRING_ABSTRACT);
}

void weir_print_sockaddr_in6(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct sockaddr_in6 address = { 0 };

	memcpy(&address, value->bytes, value->size);
	weir_decode_number(decoder, "sin6_port", &weir_type_be16, address.sin6_port);
	weir_decode_number(decoder, "sin6_flowinfo", &weir_type_be32, address.sin6_flowinfo);
	weir_emit_ip_address(decoder, "sin6_addr", &address.sin6_addr, sizeof(address.sin6_addr),
			     true);
	if (value->size <= offsetof(struct sockaddr_in6, sin6_scope_id))
		return;
	bool scoped = IN6_IS_ADDR_LINKLOCAL(&address.sin6_addr) ||
		      IN6_IS_ADDR_MC_LINKLOCAL(&address.sin6_addr);

	weir_decode_number(decoder, "sin6_scope_id",
			   scoped ? &weir_type_interface : &weir_type_uint, address.sin6_scope_id);
}

void weir_print_sockaddr_ll(struct weir_decoder *decoder, const struct weir_value *value)
{
	const size_t start = offsetof(struct sockaddr_ll, sll_addr);
	const uint8_t *octets = (const uint8_t *)value->bytes + start;
	struct sockaddr_ll address;

	memcpy(&address, value->bytes, sizeof(address));
	weir_emit_ethernet_protocol(decoder, "sll_protocol", address.sll_protocol);
	weir_decode_number(decoder, "sll_ifindex", &weir_type_interface, address.sll_ifindex);
	weir_emit_enum(decoder, "sll_hatype", &weir_hardware_types, address.sll_hatype);
	weir_emit_enum(decoder, "sll_pkttype", &weir_packet_types, address.sll_pkttype);
	weir_emit_unsigned(decoder, "sll_halen", address.sll_halen);
	if (!address.sll_halen)
		return;
	weir_emit_open(decoder, "sll_addr", &weir_group_array);
	for (size_t i = 0; i < WEIR_MIN(address.sll_halen, value->count - start); i++)
		weir_emit_wordf(decoder, NULL, "%#02x", octets[i]);
	if (address.sll_halen > value->count - start)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

/* A string in `size` bytes, whose last one should be a NUL. */
static void emit_alg_name(struct weir_decoder *decoder, const char *name, const char *text,
			  size_t size)
{
	size_t length = strnlen(text, size);

	weir_emit_string(decoder, name, text, WEIR_MIN(length, size - 1),
			 length == size ? WEIR_STRING_CUT : 0);
}

void weir_print_sockaddr_alg(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_type flags = { WEIR_KIND_FLAGS, .size = { 4, 4 },
						.constants = &weir_alg_flags,
						.printer = WEIR_PRINTER_commented_flags };
	const size_t start = offsetof(struct sockaddr_alg, salg_name);
	struct sockaddr_alg address;

	memcpy(&address, value->bytes, start);
	emit_alg_name(decoder, "salg_type", (char *)address.salg_type, sizeof(address.salg_type));
	weir_decode_number(decoder, "salg_feat", &flags, address.salg_feat);
	weir_decode_number(decoder, "salg_mask", &flags, address.salg_mask);
	emit_alg_name(decoder, "salg_name", (const char *)value->bytes + start,
		      value->count - start);
}

void weir_print_sockaddr_bluetooth(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_variant *variant =
		weir_variant_find(weir_bluetooth_variants, value->count);

	if (variant)
		weir_decode_members_of(decoder, variant->type, value->bytes, value->size);
	else
		emit_unknown_address(decoder, value->bytes, value->count);
}

/* The kernel ignores it if the address, whose argument the type's count names, is NULL. */
void weir_print_address_length(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->args[value->type->count])
		weir_decode_plain(decoder, value);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

void weir_print_socket_type(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t type = value->number & SOCKET_TYPE_MASK;
	bool named = weir_constant_find(&weir_socket_types, type);
	uint32_t flags = named ? value->number - type : value->number;

	weir_emit_open(decoder, value->name, &weir_group_or);
	if (named)
		weir_emit_enum(decoder, NULL, &weir_socket_types, type);
	if (flags || !named)
		weir_emit_flags(decoder, NULL, &weir_socket_flags, flags);
	weir_emit_close(decoder);
}

void weir_print_protocol(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_variant *variant =
		weir_variant_find(weir_protocol_variants, (uint32_t)decoder->args[0]);

	if (variant)
		weir_decode_number(decoder, value->name, variant->type, value->number);
	else
		weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_UNSIGNED, NULL);
}
