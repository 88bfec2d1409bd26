/* NETLINK_CRYPTO: the kernel's algorithms, and the reports on them. */
#include "syscall/net/span.h"
#include "syscall/netlink/rows.h"

/* A report that has only a name, which need not fill its array. */
static void print_bare_report(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_span(decoder, "type", REST(WEIR_TYPE_TERMINATED), weir_span_of(value));
	weir_emit_close(decoder);
}

/* clang-format off */
#define NAME(label) { label, CHARS(64) }
#define REPORT(...) STRUCT(NAME("type"), __VA_ARGS__), ROLE(OR_TEXT)
#define TYPE_ONLY TYPE(WEIR_KIND_CHARS, PRINTER(print_bare_report))
#define BLOCK { "blocksize", UINT }
#define KEY_SIZES { "min_keysize", UINT }, { "max_keysize", UINT }

static const struct weir_type algorithm = {
	MEMBERS(NAME("cru_name"), NAME("cru_driver_name"), NAME("cru_module_name"),
		{ "cru_type", HEX32 }, { "cru_mask", HEX32 }, { "cru_refcnt", UINT },
		{ "cru_flags", HEX32 })
};

const struct weir_netlink_body weir_crypto_bodies[] = {
	{ UAPI_CRYPTO_MSG_NEWALG, UAPI_CRYPTO_MSG_GETALG, &algorithm, SET(crypto_attributes,
		{ UAPI_CRYPTOCFGA_PRIORITY_VAL, UINT },
		{ UAPI_CRYPTOCFGA_REPORT_HASH, REPORT(BLOCK, { "digestsize", UINT }) },
		{ UAPI_CRYPTOCFGA_REPORT_CIPHER, REPORT(BLOCK, KEY_SIZES) },
		{ UAPI_CRYPTOCFGA_REPORT_BLKCIPHER,
		  REPORT(NAME("geniv"), BLOCK, KEY_SIZES, { "ivsize", UINT }) },
		{ UAPI_CRYPTOCFGA_REPORT_AEAD,
		  REPORT(NAME("geniv"), BLOCK, { "maxauthsize", UINT }, { "ivsize", UINT }) },
		{ UAPI_CRYPTOCFGA_REPORT_RNG, REPORT({ "seedsize", UINT }) },
		{ UAPI_CRYPTOCFGA_REPORT_LARVAL, TYPE_ONLY },
		{ UAPI_CRYPTOCFGA_REPORT_COMPRESS, TYPE_ONLY },
		{ UAPI_CRYPTOCFGA_REPORT_AKCIPHER, TYPE_ONLY },
		{ UAPI_CRYPTOCFGA_REPORT_KPP, TYPE_ONLY },
		{ UAPI_CRYPTOCFGA_REPORT_ACOMP, TYPE_ONLY }),
	  .or_text = true },
	{ 0 },
};
/* clang-format on */
