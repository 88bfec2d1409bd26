/* The kernel's key rings. */
#include "syscall/kernel/generated/security.h"
#include "syscall/kernel/rows.h"

/* The type's count is the offset of this buffer's length in the parameters. */
static void print_pkey_data(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t params[10];

	if (decoder->verbose && weir_peek_before(decoder, decoder->args[1], params, sizeof(params)))
		weir_decode_counted(decoder, value->name, &weir_type_buffer, value->number,
				    params[value->type->count / sizeof(*params)]);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

static void print_unless_empty(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_if(decoder, value, value->count);
}

static void print_key_capabilities(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_constants *const names[] = { &weir_key_first_capabilities,
							      &weir_key_second_capabilities };
	size_t size = WEIR_MIN(value->count, decoder->detail->string_limit);
	const uint8_t *bytes = weir_peek(decoder, value->number, size);

	if (!bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_array);
	for (size_t i = 0; i < size; i++) {
		if (i < WEIR_COUNT(names))
			weir_emit_flags(decoder, NULL, names[i], bytes[i]);
		else
			weir_emit_hex(decoder, NULL, bytes[i]);
	}
	if (size < value->count)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

/* clang-format off */
#define KEY_TYPE ENUM(key_specials)
#define KEY { "key", KEY_TYPE }
#define KEYRING { "keyring", KEY_TYPE }
#define DESTINATION { "dest_keyring", KEY_TYPE }
#define NAMED { "type", STRING }, { "description", STRING }
#define PAYLOAD(at) { "payload", BUFFER, IN, BY((at) + 1) }, { "plen", ULONG }
#define RETURNED(at, how) \
	{ "buffer", BUFFER_WITH(.flags = (how)), OUT, BY_RESULT_UP_TO((at) + 1) }, { "buflen", ULONG }
#define PKEY_PARAMS(second) STRUCT({ "key_id", KEY_TYPE }, { "in_len", UINT }, { second, UINT }, \
	RESERVED("__spare", HEX32, 7))
/* The lengths of these buffers are in the parameters. */
#define PKEY(second, output, direction) FIELDS({ "params", POINTER(PKEY_PARAMS(second)) }, \
	{ "info", STRING }, { "in", PKEY_DATA(4) }, { output, PKEY_DATA(8), direction })
#define PKEY_DATA(offset) \
	NUMBER(ADDRESS, WORD, .flags = WEIR_TYPE_COLLECT, .count = (offset), PRINTER(print_pkey_data))

static const struct weir_type kdf_params = {
	MEMBERS({ "hashname", STRING }, { "otherinfo", BUFFER_WITH(PRINTER(print_unless_empty)), BY(2) }, { "otherinfolen", UINT },
		RESERVED("__spare", HEX32, 8))
};

static const struct weir_case keyctl_cases[] = {
	{ UAPI_KEYCTL_GET_KEYRING_ID, FIELDS(KEY, { "create", INT }) },
	{ UAPI_KEYCTL_JOIN_SESSION_KEYRING, FIELDS({ "name", STRING }) },
	{ UAPI_KEYCTL_UPDATE, FIELDS(KEY, PAYLOAD(2)) },
	{ UAPI_KEYCTL_REVOKE, FIELDS(KEY) },
	{ UAPI_KEYCTL_CHOWN, FIELDS(KEY, { "uid", UID }, { "gid", UID }) },
	{ UAPI_KEYCTL_SETPERM, FIELDS(KEY, { "perm", FLAGS(key_permissions) }) },
	{ UAPI_KEYCTL_DESCRIBE, FIELDS(KEY, RETURNED(2, WEIR_TYPE_TRIMMED)) },
	{ UAPI_KEYCTL_CLEAR, FIELDS(KEYRING) },
	{ UAPI_KEYCTL_LINK, FIELDS(KEY, KEYRING) },
	{ UAPI_KEYCTL_UNLINK, FIELDS(KEY, KEYRING) },
	{ UAPI_KEYCTL_SEARCH, FIELDS(KEYRING, NAMED, DESTINATION) },
	{ UAPI_KEYCTL_READ, FIELDS(KEY, RETURNED(2, 0)) },
	{ UAPI_KEYCTL_INSTANTIATE, FIELDS(KEY, PAYLOAD(2), KEYRING) },
	{ UAPI_KEYCTL_NEGATE, FIELDS(KEY, { "timeout", UINT }, KEYRING) },
	{ UAPI_KEYCTL_SET_REQKEY_KEYRING, FIELDS({ "reqkey_defl", ENUM(key_defaults) }) },
	{ UAPI_KEYCTL_SET_TIMEOUT, FIELDS(KEY, { "timeout", UINT }) },
	{ UAPI_KEYCTL_ASSUME_AUTHORITY, FIELDS(KEY) },
	{ UAPI_KEYCTL_GET_SECURITY, FIELDS(KEY, RETURNED(2, WEIR_TYPE_TRIMMED)) },
	{ UAPI_KEYCTL_SESSION_TO_PARENT },
	{ UAPI_KEYCTL_REJECT, FIELDS(KEY, { "timeout", UINT }, { "error", ENUM_OF(errnos, BYTES(4), PRINTER(weir_print_named)) }, KEYRING) },
	{ UAPI_KEYCTL_INSTANTIATE_IOV, FIELDS(KEY, { "payload_iov", TYPE(WEIR_KIND_IOVECS, WORD), BY(3) },
		{ "ioc", ULONG }, KEYRING) },
	{ UAPI_KEYCTL_INVALIDATE, FIELDS(KEY) },
	{ UAPI_KEYCTL_GET_PERSISTENT, FIELDS({ "uid", UID }, KEYRING) },
	{ UAPI_KEYCTL_DH_COMPUTE, FIELDS({ "params", POINTER(STRUCT({ "private", KEY_TYPE },
		{ "prime", KEY_TYPE }, { "base", KEY_TYPE })) }, RETURNED(2, 0),
		{ "kdf", POINTER(&kdf_params) }) },
	{ UAPI_KEYCTL_PKEY_QUERY, FIELDS(KEY, { "unused", HEX_LONG }, { "info", STRING },
		{ "query", POINTER(STRUCT({ "supported_ops", FLAGS(key_operations) },
			{ "key_size", UINT }, { "max_data_size", U16 }, { "max_sig_size", U16 },
			{ "max_enc_size", U16 }, { "max_dec_size", U16 },
			RESERVED("__spare", HEX32, 10))), OUT }) },
	{ UAPI_KEYCTL_PKEY_ENCRYPT, PKEY("out_len", "out", OUT) },
	{ UAPI_KEYCTL_PKEY_DECRYPT, PKEY("out_len", "out", OUT) },
	{ UAPI_KEYCTL_PKEY_SIGN, PKEY("out_len", "out", OUT) },
	{ UAPI_KEYCTL_PKEY_VERIFY, PKEY("in2_len", "in2", IN) },
	{ UAPI_KEYCTL_RESTRICT_KEYRING, FIELDS(KEYRING, { "type", STRING }, { "restriction", STRING }) },
	{ UAPI_KEYCTL_MOVE, FIELDS(KEY, KEYRING, DESTINATION, { "flags", FLAGS(key_move_flags) }) },
	{ UAPI_KEYCTL_CAPABILITIES, FIELDS({ "capabilities", BUFFER_WITH(PRINTER(print_key_capabilities)), OUT,
		BY_RESULT_UP_TO(2) }, { "buflen", ULONG }) },
};

const struct weir_row weir_key_rows[] = {
	{ SYS(add_key), 0, FIELDS(NAMED, PAYLOAD(2), KEYRING) },
	{ SYS(request_key), 0, FIELDS(NAMED, { "callout_info", STRING }, DESTINATION) },
	{ SYS(keyctl), 0, FIELDS({ "operation", ENUM(key_commands) }, CHOICE(0, keyctl_cases,
		.otherwise = FIELDS({ "arg2", HEX_LONG }, { "arg3", HEX_LONG }, { "arg4", HEX_LONG },
				    { "arg5", HEX_LONG }))) },
	{ 0 },
};
/* clang-format on */
