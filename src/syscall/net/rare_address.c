/* The addresses of amateur radio, RxRPC, NFC and L2CAP, where a type cannot describe them. */
#include <netinet/in.h>

#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/net/rows.h"

enum {
	CALL_LETTERS = 6,
	CALL_SIZE = CALL_LETTERS + 1,
	AX25_ADDRESS_SIZE = 16,
	MOST_DIGIPEATERS = 8,
	NFC_ADDRESS_SIZE = 16,
	NFC_NAME_OFFSET = 18,
	NFC_LONGEST_NAME = 63,
};

/* A call sign is six letters, padded with spaces, and a number. Each is shifted left by a bit. */
static void emit_call_sign(struct weir_decoder *decoder, const char *name, const uint8_t *bytes)
{
	char letters[CALL_LETTERS + 1] = "", text[16] = "*";
	size_t length = 0;
	bool printable = true, valid = true;

	for (size_t i = 0; i < CALL_LETTERS; i++) {
		letters[i] = bytes[i] >> 1;
		printable &= letters[i] >= ' ' && letters[i] <= '~';
		valid &= !(bytes[i] & 1);
		length = letters[i] == ' ' ? length : i + 1;
	}
	if (length)
		snprintf(text, sizeof(text), "%.*s-%u", (int)length, letters,
			 bytes[CALL_LETTERS] >> 1 & 0xf);
	valid &= strspn(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == length;
	enum weir_constant_style style = decoder->emitter->style;

	if (printable && valid && style == WEIR_CONSTANTS_ABBREV && !decoder->emitter->structured) {
		weir_emit_word(decoder, name, text);
		return;
	}
	weir_emit_open(decoder, name, &weir_group_struct);
	weir_emit_string(decoder, "ax25_call", bytes, CALL_SIZE, WEIR_STRING_HEX);
	weir_emit_close(decoder);
	if (printable && !(valid && style == WEIR_CONSTANTS_RAW))
		weir_emit_comment(decoder, "%s", text);
}

void weir_print_sockaddr_ax25(struct weir_decoder *decoder, const struct weir_value *value)
{
	const uint8_t *bytes = value->bytes;
	int count = weir_value_at(value, AX25_ADDRESS_SIZE - sizeof(int), sizeof(int));
	size_t room = value->count - AX25_ADDRESS_SIZE;
	bool full = count || room;

	if (full)
		weir_emit_open(decoder, "fsa_ax25", &weir_group_struct);
	emit_call_sign(decoder, "sax25_call", bytes + sizeof(sa_family_t));
	weir_emit_signed(decoder, "sax25_ndigis", count);
	if (full)
		weir_emit_close(decoder);
	size_t wanted = WEIR_MIN(WEIR_MAX(count, 0), MOST_DIGIPEATERS);
	size_t shown = WEIR_MIN(wanted, room / CALL_SIZE);

	if (wanted) {
		weir_emit_open(decoder, "fsa_digipeater", &weir_group_array);
		for (size_t i = 0; i < shown; i++)
			emit_call_sign(decoder, NULL, bytes + AX25_ADDRESS_SIZE + i * CALL_SIZE);
		if (shown < wanted)
			weir_emit_mark(decoder, WEIR_MARK_MORE);
		weir_emit_close(decoder);
	}
	if (room % CALL_SIZE || room / CALL_SIZE > MOST_DIGIPEATERS)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
}

/* The address of the transport, which is as long as the member before it says. */
void weir_print_rxrpc_transport(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value address = *value;
	uint16_t family = weir_value_at(value, 0, sizeof(family)), length;
	const char *name = family == AF_INET ? "sin" : family == AF_INET6 ? "sin6" : NULL;
	const struct weir_variant *variant =
		name ? weir_variant_find(weir_address_variants, family) : NULL;

	memcpy(&length, (const char *)value->bytes - sizeof(length), sizeof(length));
	address.count = address.size = WEIR_MIN(length, value->size);
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (name)
		weir_emit_open(decoder, name, &weir_group_struct);
	weir_emit_enum(decoder,
		       !name		   ? "family"
		       : family == AF_INET ? "sin_family"
					   : "sin6_family",
		       &weir_address_families, family);
	if (!weir_decode_address_members(decoder, variant, &address) &&
	    address.size > sizeof(family)) {
		weir_emit_mark(decoder, WEIR_MARK_NO_LABEL);
		weir_emit_string(decoder, "bytes", (const char *)value->bytes + sizeof(family),
				 address.size - sizeof(family), 0);
	}
	if (name)
		weir_emit_close(decoder);
	weir_emit_close(decoder);
}

/* The longer address of LLCP starts like the plain one. */
void weir_print_sockaddr_nfc(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = weir_type_size(value->type, decoder->abi);
	uint64_t length = weir_value_at(value, size - decoder->word, decoder->word);

	weir_decode_members_of(decoder, value->type, value->bytes,
			       value->count < size ? NFC_ADDRESS_SIZE : size);
	if (value->count >= size) {
		weir_emit_string(decoder, "service_name",
				 (const char *)value->bytes + NFC_NAME_OFFSET,
				 WEIR_MIN(length, NFC_LONGEST_NAME), 0);
		weir_emit_unsigned(decoder, "service_name_len", length);
	} else if (value->count > NFC_ADDRESS_SIZE) {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	}
}

/* A number without a name of its own may lie in a range, which ends at the last name before
 * the next NAME_START. */
void weir_print_l2cap_number(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group sum = { "", "+", "", WEIR_SHAPE_WRAPPER };
	const struct weir_constants *table = value->type->constants;
	const struct weir_constant *start = NULL;
	struct weir_expression expression;

	for (size_t i = 0; i < table->count && weir_constant_at(table, i)->value < value->number;
	     i++) {
		if (strstr(weir_constant_at(table, i)->name, "_START"))
			start = weir_constant_at(table, i);
		else if (i + 1 < table->count &&
			 strstr(weir_constant_at(table, i + 1)->name, "_START"))
			start = NULL;
	}
	if (!start || weir_constant_find(table, value->number) || decoder->emitter->structured) {
		weir_decode_plain(decoder, value);
	} else if (weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX, NULL,
					&expression)) {
		decoder->emitter->style = expression.style;
		weir_emit_open(decoder, value->name, &sum);
		weir_emit_enum(decoder, NULL, table, start->value);
		weir_emit_unsigned(decoder, NULL, value->number - start->value);
		weir_emit_close(decoder);
		weir_close_expression(decoder, &expression);
	}
}
