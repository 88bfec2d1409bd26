/* The values that socket addresses and netlink attributes are made of. */
#include <arpa/inet.h>
#include <inttypes.h>

#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/print/emit.h"

/* -X raw shows a value in network order as its bytes, and -X verbose both. */
static bool open_meaning(struct weir_decoder *decoder, const char *name, const void *bytes,
			 size_t size)
{
	enum weir_constant_style style = decoder->emitter->style;

	if (style == WEIR_CONSTANTS_VERBOSE)
		weir_emit_open(decoder, name, &weir_group_explained);
	if (style != WEIR_CONSTANTS_ABBREV)
		weir_emit_string(decoder, name, bytes, size, WEIR_STRING_HEX);
	return style != WEIR_CONSTANTS_RAW;
}

static void close_meaning(struct weir_decoder *decoder)
{
	if (decoder->emitter->style == WEIR_CONSTANTS_VERBOSE)
		weir_emit_close(decoder);
}

static const struct weir_group htons_call = { "htons(", "", ")", WEIR_SHAPE_WRAPPER };

void weir_print_big_endian(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group htonl_call = { "htonl(", "", ")", WEIR_SHAPE_WRAPPER };
	static const struct weir_group htobe64_call = { "htobe64(", "", ")", WEIR_SHAPE_WRAPPER };
	size_t size = value->type->size[decoder->abi];

	if (!open_meaning(decoder, value->name, &value->number, size))
		return;
	weir_emit_open(decoder, value->name,
		       size == sizeof(uint16_t)	  ? &htons_call
		       : size == sizeof(uint32_t) ? &htonl_call
						  : &htobe64_call);
	weir_emit_number(decoder, value->name, be64toh(value->number) >> (64 - 8 * size),
			 value->type->kind == WEIR_KIND_HEX ? WEIR_FORMAT_HEX
							    : WEIR_FORMAT_UNSIGNED);
	weir_emit_close(decoder);
	close_meaning(decoder);
}

/* htonl(0x1), whatever -X says. */
void weir_print_big_endian_call(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_constant_style style = decoder->emitter->style;

	decoder->emitter->style = WEIR_CONSTANTS_ABBREV;
	weir_print_big_endian(decoder, value);
	decoder->emitter->style = style;
}

void weir_print_ethernet_protocol(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &htons_call);
	weir_emit_enum(decoder, value->name, value->type->constants, ntohs(value->number));
	weir_emit_close(decoder);
}

void weir_emit_ethernet_protocol(struct weir_decoder *decoder, const char *name, uint16_t protocol)
{
	enum weir_constant_style style = decoder->emitter->style;

	if (!open_meaning(decoder, name, &protocol, sizeof(protocol)))
		return;
	decoder->emitter->style = WEIR_CONSTANTS_ABBREV;
	weir_decode_number(decoder, name, &weir_type_ethernet_protocol, protocol);
	decoder->emitter->style = style;
	close_meaning(decoder);
}

/* inet_ntop() takes several times as long, by way of sprintf(). */
static size_t format_ipv4(const uint8_t *bytes, char *text)
{
	char *end = text;

	for (size_t i = 0; i < sizeof(struct in_addr); i++) {
		if (bytes[i] >= 100)
			*end++ = '0' + bytes[i] / 100;
		if (bytes[i] >= 10)
			*end++ = '0' + bytes[i] / 10 % 10;
		*end++ = '0' + bytes[i] % 10;
		*end++ = '.';
	}
	return end - text - 1;
}

static void emit_ip_text(struct weir_decoder *decoder, const char *name, const void *bytes,
			 size_t size)
{
	char text[INET6_ADDRSTRLEN];
	size_t length = size == sizeof(struct in_addr)
				? format_ipv4(bytes, text)
				: strlen(inet_ntop(AF_INET6, bytes, text, sizeof(text)));

	weir_emit_string(decoder, name, text, length, 0);
}

void weir_emit_padded_ip_address(struct weir_decoder *decoder, const char *name, const void *bytes,
				 size_t size, size_t room, bool member)
{
	static const struct weir_group ipv4 = { "inet_addr(", "", ")", WEIR_SHAPE_WRAPPER };
	static const struct weir_group ipv6 = { "inet_pton(AF_INET6, ", "", "",
						WEIR_SHAPE_WRAPPER };
	bool is_ipv6 = size != sizeof(struct in_addr);
	/* A member is shown as the call that would fill it in. */
	bool filled = is_ipv6 && member && decoder->emitter->style == WEIR_CONSTANTS_ABBREV;

	if (!open_meaning(decoder, name, bytes, room))
		return;
	if (filled)
		weir_emit_mark(decoder, WEIR_MARK_NO_LABEL);
	weir_emit_open(decoder, name, is_ipv6 ? &ipv6 : &ipv4);
	emit_ip_text(decoder, name, bytes, size);
	weir_emit_close(decoder);
	if (filled) {
		weir_emit_decoration(decoder, ", &");
		weir_emit_decoration(decoder, name);
	}
	if (is_ipv6)
		weir_emit_decoration(decoder, ")");
	close_meaning(decoder);
}

void weir_emit_ip_address(struct weir_decoder *decoder, const char *name, const void *bytes,
			  size_t size, bool member)
{
	weir_emit_padded_ip_address(decoder, name, bytes, size, size, member);
}

void weir_print_ipv4(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_ip_address(decoder, value->name, &value->number, sizeof(struct in_addr), true);
}

void weir_print_ipv6(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->size == sizeof(struct in6_addr))
		weir_emit_ip_address(decoder, value->name, value->bytes, value->size, true);
	else
		weir_emit_string(decoder, value->name, value->bytes, value->size, WEIR_STRING_HEX);
}

void weir_emit_link_address(struct weir_decoder *decoder, const char *name, int link_type,
			    const void *bytes, size_t size)
{
	char text[3 * WEIR_LONGEST_HARDWARE_ADDRESS + 1] = "";

	size = WEIR_MIN(size, WEIR_LONGEST_HARDWARE_ADDRESS);
	if (!open_meaning(decoder, name, bytes, size))
		return;
	size = WEIR_MIN(size, weir_link_address_size(link_type));
	for (size_t i = 0; i < size; i++)
		sprintf(text + 3 * i, i + 1 < size ? "%02x:" : "%02x", ((const uint8_t *)bytes)[i]);
	weir_emit_word(decoder, name, text);
	close_meaning(decoder);
}

void weir_print_hardware_address(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_link_address(decoder, value->name, -1, value->bytes, value->size);
}

void weir_print_bluetooth_number(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group htobs_call = { "htobs(", "", ")", WEIR_SHAPE_WRAPPER };

	weir_emit_open(decoder, value->name, &htobs_call);
	weir_decode_number(decoder, value->name, value->type->element, value->number);
	weir_emit_close(decoder);
}

/* As -X verbose would show them, unless -X raw is given. */
void weir_print_commented_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_emitter *emitter = decoder->emitter;
	enum weir_constant_style style = emitter->style;

	if (style == WEIR_CONSTANTS_ABBREV)
		emitter->style = WEIR_CONSTANTS_VERBOSE;
	weir_decode_plain(decoder, value);
	emitter->style = style;
}

/* The lowest port, and above it the highest. 0 leaves that end as it is. */
void weir_print_port_range(struct weir_decoder *decoder, const struct weir_value *value)
{
	unsigned int lowest = (uint16_t)value->number, highest = value->number >> 16;

	weir_emit_hex(decoder, value->name, value->number);
	if (value->number && decoder->emitter->style != WEIR_CONSTANTS_RAW)
		weir_emit_comment(decoder, "%.0u..%.0u", lowest, highest);
}

void weir_print_interface(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_number(decoder, value->name, value->number, WEIR_FORMAT_INTERFACE);
}

void weir_print_netlink_groups(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_wordf(decoder, value->name, "%#08" PRIx64, value->number);
}
