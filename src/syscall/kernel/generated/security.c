/* Generated from security.constants by scripts/generate_constants.py. */
#include "syscall/kernel/generated/security.h"

const struct weir_constants weir_key_specials = {
	WEIR_ENTRIES(32){
		{ 0xfffffff8, "KEY_SPEC_REQUESTOR_KEYRING" },
		{ 0xfffffff9, "KEY_SPEC_REQKEY_AUTH_KEY" },
		{ 0xfffffffa, "KEY_SPEC_GROUP_KEYRING" },
		{ 0xfffffffb, "KEY_SPEC_USER_SESSION_KEYRING" },
		{ 0xfffffffc, "KEY_SPEC_USER_KEYRING" },
		{ 0xfffffffd, "KEY_SPEC_SESSION_KEYRING" },
		{ 0xfffffffe, "KEY_SPEC_PROCESS_KEYRING" },
		{ 0xffffffff, "KEY_SPEC_THREAD_KEYRING" },
	},
	.count = 8,
	.decimal = true,
};

const struct weir_constants weir_key_commands = {
	WEIR_ENTRIES(32){
		{ 0x0, "KEYCTL_GET_KEYRING_ID" },
		{ 0x1, "KEYCTL_JOIN_SESSION_KEYRING" },
		{ 0x2, "KEYCTL_UPDATE" },
		{ 0x3, "KEYCTL_REVOKE" },
		{ 0x4, "KEYCTL_CHOWN" },
		{ 0x5, "KEYCTL_SETPERM" },
		{ 0x6, "KEYCTL_DESCRIBE" },
		{ 0x7, "KEYCTL_CLEAR" },
		{ 0x8, "KEYCTL_LINK" },
		{ 0x9, "KEYCTL_UNLINK" },
		{ 0xa, "KEYCTL_SEARCH" },
		{ 0xb, "KEYCTL_READ" },
		{ 0xc, "KEYCTL_INSTANTIATE" },
		{ 0xd, "KEYCTL_NEGATE" },
		{ 0xe, "KEYCTL_SET_REQKEY_KEYRING" },
		{ 0xf, "KEYCTL_SET_TIMEOUT" },
		{ 0x10, "KEYCTL_ASSUME_AUTHORITY" },
		{ 0x11, "KEYCTL_GET_SECURITY" },
		{ 0x12, "KEYCTL_SESSION_TO_PARENT" },
		{ 0x13, "KEYCTL_REJECT" },
		{ 0x14, "KEYCTL_INSTANTIATE_IOV" },
		{ 0x15, "KEYCTL_INVALIDATE" },
		{ 0x16, "KEYCTL_GET_PERSISTENT" },
		{ 0x17, "KEYCTL_DH_COMPUTE" },
		{ 0x18, "KEYCTL_PKEY_QUERY" },
		{ 0x19, "KEYCTL_PKEY_ENCRYPT" },
		{ 0x1a, "KEYCTL_PKEY_DECRYPT" },
		{ 0x1b, "KEYCTL_PKEY_SIGN" },
		{ 0x1c, "KEYCTL_PKEY_VERIFY" },
		{ 0x1d, "KEYCTL_RESTRICT_KEYRING" },
		{ 0x1e, "KEYCTL_MOVE" },
		{ 0x1f, "KEYCTL_CAPABILITIES" },
		{ 0x20, "KEYCTL_WATCH_KEY" },
	},
	.count = 33,
	.unknown = "KEYCTL_???",
};

const struct weir_constants weir_key_defaults = {
	WEIR_ENTRIES(40){
		{ 0x0, "KEY_REQKEY_DEFL_DEFAULT" },
		{ 0x1, "KEY_REQKEY_DEFL_THREAD_KEYRING" },
		{ 0x2, "KEY_REQKEY_DEFL_PROCESS_KEYRING" },
		{ 0x3, "KEY_REQKEY_DEFL_SESSION_KEYRING" },
		{ 0x4, "KEY_REQKEY_DEFL_USER_KEYRING" },
		{ 0x5, "KEY_REQKEY_DEFL_USER_SESSION_KEYRING" },
		{ 0x6, "KEY_REQKEY_DEFL_GROUP_KEYRING" },
		{ 0x7, "KEY_REQKEY_DEFL_REQUESTOR_KEYRING" },
		{ 0xffffffff, "KEY_REQKEY_DEFL_NO_CHANGE" },
	},
	.count = 9,
	.unknown = "KEY_REQKEY_DEFL_???",
	.decimal = true,
};

const struct weir_constants weir_key_permissions = {
	WEIR_ENTRIES(16){
		{ 0x1000000, "KEY_POS_VIEW" },
		{ 0x2000000, "KEY_POS_READ" },
		{ 0x4000000, "KEY_POS_WRITE" },
		{ 0x8000000, "KEY_POS_SEARCH" },
		{ 0x10000000, "KEY_POS_LINK" },
		{ 0x20000000, "KEY_POS_SETATTR" },
		{ 0x10000, "KEY_USR_VIEW" },
		{ 0x20000, "KEY_USR_READ" },
		{ 0x40000, "KEY_USR_WRITE" },
		{ 0x80000, "KEY_USR_SEARCH" },
		{ 0x100000, "KEY_USR_LINK" },
		{ 0x200000, "KEY_USR_SETATTR" },
		{ 0x100, "KEY_GRP_VIEW" },
		{ 0x200, "KEY_GRP_READ" },
		{ 0x400, "KEY_GRP_WRITE" },
		{ 0x800, "KEY_GRP_SEARCH" },
		{ 0x1000, "KEY_GRP_LINK" },
		{ 0x2000, "KEY_GRP_SETATTR" },
		{ 0x1, "KEY_OTH_VIEW" },
		{ 0x2, "KEY_OTH_READ" },
		{ 0x4, "KEY_OTH_WRITE" },
		{ 0x8, "KEY_OTH_SEARCH" },
		{ 0x10, "KEY_OTH_LINK" },
		{ 0x20, "KEY_OTH_SETATTR" },
	},
	.count = 24,
	.unknown = "KEY_???",
};

const struct weir_constants weir_key_operations = {
	WEIR_ENTRIES(24){
		{ 0x1, "KEYCTL_SUPPORTS_ENCRYPT" },
		{ 0x2, "KEYCTL_SUPPORTS_DECRYPT" },
		{ 0x4, "KEYCTL_SUPPORTS_SIGN" },
		{ 0x8, "KEYCTL_SUPPORTS_VERIFY" },
	},
	.count = 4,
	.unknown = "KEYCTL_SUPPORTS_???",
};

const struct weir_constants weir_key_move_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "KEYCTL_MOVE_EXCL" },
	},
	.count = 1,
	.unknown = "KEYCTL_MOVE_???",
};

const struct weir_constants weir_key_first_capabilities = {
	WEIR_ENTRIES(40){
		{ 0x1, "KEYCTL_CAPS0_CAPABILITIES" },
		{ 0x2, "KEYCTL_CAPS0_PERSISTENT_KEYRINGS" },
		{ 0x4, "KEYCTL_CAPS0_DIFFIE_HELLMAN" },
		{ 0x8, "KEYCTL_CAPS0_PUBLIC_KEY" },
		{ 0x10, "KEYCTL_CAPS0_BIG_KEY" },
		{ 0x20, "KEYCTL_CAPS0_INVALIDATE" },
		{ 0x40, "KEYCTL_CAPS0_RESTRICT_KEYRING" },
		{ 0x80, "KEYCTL_CAPS0_MOVE" },
	},
	.count = 8,
	.unknown = "KEYCTL_CAPS0_???",
};

const struct weir_constants weir_key_second_capabilities = {
	WEIR_ENTRIES(32){
		{ 0x1, "KEYCTL_CAPS1_NS_KEYRING_NAME" },
		{ 0x2, "KEYCTL_CAPS1_NS_KEY_TAG" },
		{ 0x4, "KEYCTL_CAPS1_NOTIFICATIONS" },
	},
	.count = 3,
	.unknown = "KEYCTL_CAPS1_???",
};

const struct weir_constants weir_landlock_create_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "LANDLOCK_CREATE_RULESET_VERSION" },
		{ 0x2, "LANDLOCK_CREATE_RULESET_ERRATA" },
	},
	.count = 2,
	.unknown = "LANDLOCK_CREATE_RULESET_???",
};

const struct weir_constants weir_landlock_file_access = {
	WEIR_ENTRIES(32){
		{ 0x1, "LANDLOCK_ACCESS_FS_EXECUTE" },
		{ 0x2, "LANDLOCK_ACCESS_FS_WRITE_FILE" },
		{ 0x4, "LANDLOCK_ACCESS_FS_READ_FILE" },
		{ 0x8, "LANDLOCK_ACCESS_FS_READ_DIR" },
		{ 0x10, "LANDLOCK_ACCESS_FS_REMOVE_DIR" },
		{ 0x20, "LANDLOCK_ACCESS_FS_REMOVE_FILE" },
		{ 0x40, "LANDLOCK_ACCESS_FS_MAKE_CHAR" },
		{ 0x80, "LANDLOCK_ACCESS_FS_MAKE_DIR" },
		{ 0x100, "LANDLOCK_ACCESS_FS_MAKE_REG" },
		{ 0x200, "LANDLOCK_ACCESS_FS_MAKE_SOCK" },
		{ 0x400, "LANDLOCK_ACCESS_FS_MAKE_FIFO" },
		{ 0x800, "LANDLOCK_ACCESS_FS_MAKE_BLOCK" },
		{ 0x1000, "LANDLOCK_ACCESS_FS_MAKE_SYM" },
		{ 0x2000, "LANDLOCK_ACCESS_FS_REFER" },
		{ 0x4000, "LANDLOCK_ACCESS_FS_TRUNCATE" },
		{ 0x8000, "LANDLOCK_ACCESS_FS_IOCTL_DEV" },
		{ 0x10000, "LANDLOCK_ACCESS_FS_RESOLVE_UNIX" },
	},
	.count = 17,
	.unknown = "LANDLOCK_ACCESS_FS_???",
};

const struct weir_constants weir_landlock_net_access = {
	WEIR_ENTRIES(40){
		{ 0x1, "LANDLOCK_ACCESS_NET_BIND_TCP" },
		{ 0x2, "LANDLOCK_ACCESS_NET_CONNECT_TCP" },
		{ 0x4, "LANDLOCK_ACCESS_NET_BIND_UDP" },
		{ 0x8, "LANDLOCK_ACCESS_NET_CONNECT_SEND_UDP" },
	},
	.count = 4,
	.unknown = "LANDLOCK_ACCESS_NET_???",
};

const struct weir_constants weir_landlock_scopes = {
	WEIR_ENTRIES(40){
		{ 0x1, "LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET" },
		{ 0x2, "LANDLOCK_SCOPE_SIGNAL" },
	},
	.count = 2,
	.unknown = "LANDLOCK_SCOPE_???",
};

const struct weir_constants weir_landlock_rule_types = {
	WEIR_ENTRIES(32){
		{ 0x1, "LANDLOCK_RULE_PATH_BENEATH" },
		{ 0x2, "LANDLOCK_RULE_NET_PORT" },
	},
	.count = 2,
	.unknown = "LANDLOCK_RULE_???",
};

const struct weir_constants weir_landlock_rule_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "LANDLOCK_ADD_RULE_QUIET" },
	},
	.count = 1,
	.unknown = "LANDLOCK_ADD_RULE_???",
};
