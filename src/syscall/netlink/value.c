/* The payloads of attributes that a type cannot describe. */
#include <inttypes.h>
#include <netinet/in.h>

#include <linux/inet_diag.h>
#include <linux/packet_diag.h>

#include "syscall/netlink/generated/diag.h"
#include "syscall/netlink/netlink.h"
#include "syscall/netlink/printers.h"
#include "syscall/print/emit.h"

/* The bytes of a payload from `offset` on. */
static struct weir_span payload_after(const struct weir_value *value, size_t offset)
{
	return weir_span_after(weir_span_of(value), offset);
}

void weir_print_padded_hex(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->emitter->structured)
		weir_emit_hex(decoder, value->name, value->number);
	else
		weir_emit_wordf(decoder, value->name, "%#0*" PRIx64,
				2 * value->type->size[decoder->abi], value->number);
}

void weir_print_bare_ip(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_netlink_emit_address(decoder, value->name,
				  value->size == sizeof(struct in_addr) ? AF_INET : AF_INET6,
				  weir_span_of(value), false);
}

static void emit_indexed(struct weir_decoder *decoder, const struct weir_type *type, size_t index,
			 uint64_t number)
{
	static const struct weir_group assignment = { "[", "]=", "", WEIR_SHAPE_WRAPPER };
	const char *name = weir_constant_name(type->constants, index + type->count);
	enum weir_format format =
		type->kind == WEIR_KIND_SIGNED ? WEIR_FORMAT_SIGNED : WEIR_FORMAT_UNSIGNED;
	char text[96];

	if (decoder->emitter->structured) {
		snprintf(text, sizeof(text), "%zu", index);
		weir_emit_number(decoder, name ?: text, number, format);
		return;
	}
	if (name && type->count) {
		snprintf(text, sizeof(text), "%s-%u", name, type->count);
		name = text;
	}
	weir_emit_open(decoder, NULL, &assignment);
	decoder->emitter->ops->constant(decoder->emitter, NULL, index, WEIR_FORMAT_UNSIGNED, name,
					type->constants->unknown);
	weir_emit_number(decoder, NULL, number, format);
	weir_emit_close(decoder);
}

void weir_print_indexed(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *type = value->type;
	size_t size = type->size[decoder->abi];
	struct weir_span rest = weir_span_of(value);
	const void *element;

	weir_emit_open(decoder, value->name, &weir_group_pair);
	for (size_t index = 0; (element = weir_span_next(decoder, &rest, size, index)); index++) {
		uint64_t number = 0;

		memcpy(&number, element, size);
		emit_indexed(decoder, type, index, weir_type_narrow(type, decoder->abi, number));
	}
	weir_emit_close(decoder);
}

void weir_print_rtvia(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint16_t family = weir_value_at(value, 0, sizeof(family));

	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "rtvia_family", &weir_address_families, family);
	if (weir_span_of(value).size > sizeof(family))
		weir_netlink_emit_address(decoder, "rtvia_addr", family,
					  payload_after(value, sizeof(family)), true);
	weir_emit_close(decoder);
}

/* The first operation of a filter, and its operand. */
void weir_print_inet_diag_filter(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint8_t code = weir_value_at(value, 0, sizeof(code));
	const struct weir_variant *operand = weir_variant_find(weir_diag_operands, code);
	struct weir_span rest = payload_after(value, value->size);

	weir_decode_plain(decoder, value);
	if (weir_variant_fits(operand, decoder->abi, rest.size))
		weir_decode_span(decoder, weir_constant_name(&weir_inet_diag_operations, code),
				 operand->type, rest);
	else if (rest.size)
		weir_netlink_emit_bytes(decoder, "bytes", rest);
}

void weir_print_inet_diag_hostcond(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct inet_diag_hostcond condition;

	memcpy(&condition, value->bytes, sizeof(condition));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "family", &weir_address_families, condition.family);
	weir_emit_unsigned(decoder, "prefix_len", condition.prefix_len);
	weir_emit_signed(decoder, "port", condition.port);
	if (weir_span_of(value).size > sizeof(condition))
		weir_netlink_emit_address(decoder, "addr", condition.family,
					  payload_after(value, sizeof(condition)), true);
	weir_emit_close(decoder);
}
