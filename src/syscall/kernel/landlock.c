/* Landlock. */
#include "syscall/kernel/generated/security.h"
#include "syscall/kernel/rows.h"

/* clang-format off */
#define FILE_ACCESS WIDE_FLAGS(landlock_file_access)
#define NET_ACCESS WIDE_FLAGS(landlock_net_access)
#define SCOPES WIDE_FLAGS(landlock_scopes)
#define RULE(attr) FIELDS({ "rule_attr", attr }, { "flags", FLAGS(landlock_rule_flags) })

static const struct weir_type ruleset_attr = {
	MEMBERS({ "handled_access_fs", FILE_ACCESS }, { "handled_access_net", NET_ACCESS, NEWER },
		{ "scoped", SCOPES, NEWER }, { "quiet_access_fs", FILE_ACCESS, NEWER },
		{ "quiet_access_net", NET_ACCESS, NEWER }, { "quiet_scoped", SCOPES, NEWER })
};

static const struct weir_case rule_cases[] = {
	{ UAPI_LANDLOCK_RULE_PATH_BENEATH, RULE(POINTER(TYPE(MEMBERS({ "allowed_access", FILE_ACCESS },
		{ "parent_fd", FD }), .flags = WEIR_TYPE_PACKED))) },
	{ UAPI_LANDLOCK_RULE_NET_PORT,
	  RULE(POINTER(STRUCT({ "allowed_access", NET_ACCESS }, { "port", WIDE_U64 }))) },
};

/* With a flag, the call answers a question and makes no descriptor. */
static const struct weir_case creation_cases[] = { { 0, NULL, FD } };

const struct weir_row weir_landlock_rows[] = {
	{ SYS(landlock_create_ruleset), CLASS_DESC,
	  FIELDS({ "attr", POINTER(&ruleset_attr, .count = sizeof(uint64_t), PRINTER(weir_print_extended_struct)), IN, BY(1) },
		 { "size", ULONG }, { "flags", FLAGS(landlock_create_flags) },
		 CHOICE(2, creation_cases)) },
	{ SYS(landlock_add_rule), CLASS_DESC,
	  FIELDS({ "ruleset_fd", FD }, { "rule_type", ENUM(landlock_rule_types) },
		 CHOICE(1, rule_cases, .otherwise = RULE(UNREAD))) },
	{ SYS(landlock_restrict_self), CLASS_DESC, FIELDS({ "ruleset_fd", FD }, { "flags", HEX32 }) },
	{ 0 },
};
/* clang-format on */
