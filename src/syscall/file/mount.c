/* Mounts, swap, and other calls that give the kernel a file to use. */
#include <limits.h>

#include <linux/mount.h>

#include "syscall/file/generated/mount.h"
#include "syscall/file/rows.h"
#include "syscall/file/types.h"
#include "syscall/plan/planner.h"

enum {
	MOUNT_FLAGS_ARGUMENT = 3,
	STATMOUNT_BUFFER_ARGUMENT = 1,
	STATMOUNT_SIZE_ARGUMENT = 2,
	MOST_STATMOUNT_BYTES = 1 << 20,
	LARGEST_FSCONFIG_VALUE = 1 << 20,
	/* With one of these, mount ignores its type and its data. */
	CHANGES_A_TREE = MS_BIND | MS_MOVE | MS_SHARED | MS_PRIVATE | MS_SLAVE | MS_UNBINDABLE,
	SWAP_PRIORITY = 0x7fff,
};

/* Before Linux 2.4, the upper half had to be a magic number. */
static uint64_t without_magic(uint64_t flags)
{
	return (flags & MS_MGC_MSK) == MS_MGC_VAL ? flags & ~(uint64_t)MS_MGC_MSK : flags;
}

static void show_unless(struct weir_decoder *decoder, const struct weir_value *value,
			uint64_t ignoring_flags)
{
	if (without_magic(decoder->args[MOUNT_FLAGS_ARGUMENT]) & ignoring_flags)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_plain(decoder, value);
}

static void print_mount_type(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_unless(decoder, value, CHANGES_A_TREE | MS_REMOUNT);
}

static void print_mount_data(struct weir_decoder *decoder, const struct weir_value *value)
{
	bool remounts = without_magic(decoder->args[MOUNT_FLAGS_ARGUMENT]) & MS_REMOUNT;

	show_unless(decoder, value, remounts ? 0 : CHANGES_A_TREE);
}

static void print_mount_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags = without_magic(value->number);
	bool magic = flags != value->number;

	weir_emit_open(decoder, value->name, &weir_group_or);
	if (magic)
		weir_emit_named(decoder, NULL, MS_MGC_VAL, WEIR_FORMAT_HEX, "MS_MGC_VAL");
	if (flags || !magic)
		weir_emit_flags(decoder, NULL, &weir_mount_flags, flags);
	weir_emit_close(decoder);
}

static void print_swap_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags = value->number & ~SWAP_PRIORITY;

	weir_emit_open(decoder, value->name, &weir_group_or);
	if (flags)
		weir_emit_flags(decoder, NULL, &weir_swap_flags, flags);
	weir_emit_unsigned(decoder, NULL, value->number & SWAP_PRIORITY);
	weir_emit_close(decoder);
}

static void print_binary_value(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_if(decoder, value, value->count <= LARGEST_FSCONFIG_VALUE);
}

static void print_userns_fd(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->number > INT_MAX)
		weir_emit_unsigned(decoder, value->name, value->number);
	else
		weir_emit_fd(decoder, value->name, value->number);
}

/* The strings that follow struct statmount, from `offset` on. */
static struct weir_reader peek_strings(struct weir_decoder *decoder, uint64_t offset)
{
	uint64_t address = weir_type_narrow(&weir_type_address, decoder->abi,
					    decoder->args[STATMOUNT_BUFFER_ARGUMENT]);
	uint32_t size = 0;

	weir_peek_into(decoder, address, &size, sizeof(size));
	if (size > WEIR_MIN(decoder->args[STATMOUNT_SIZE_ARGUMENT], MOST_STATMOUNT_BYTES))
		return (struct weir_reader){ 0 };
	struct weir_reader strings = weir_peek_some(decoder, address, size);

	if ((strings.left < size && !weir_is_cut_by_capture(address, strings.left)) ||
	    !weir_reader_take(&strings, WEIR_STATMOUNT_SIZE + offset))
		return (struct weir_reader){ 0 };
	return strings;
}

static void show_next_string(struct weir_decoder *decoder, const char *name,
			     struct weir_reader *strings)
{
	size_t length = strnlen((const char *)strings->next, strings->left);
	bool ended = length < strings->left;

	weir_emit_string(decoder, name, weir_reader_take(strings, length + ended),
			 length - (!ended && length), ended ? 0 : WEIR_STRING_CUT);
}

/* A member that is the offset of one string or, if it is counted, of several. */
static void print_statmount_strings(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader strings = peek_strings(decoder, value->number);
	uint64_t shown = 0;

	if (!strings.left) {
		weir_emit_number(decoder, value->name, value->number,
				 decoder->emitter->structured ? WEIR_FORMAT_UNREAD
							      : WEIR_FORMAT_HEX);
		return;
	}
	if (!value->counted) {
		show_next_string(decoder, value->name, &strings);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_array);
	for (; shown < WEIR_MIN(value->count, weir_element_limit(decoder)) && strings.left; shown++)
		show_next_string(decoder, NULL, &strings);
	if (shown < value->count && strings.left)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else if (shown < value->count)
		weir_emit_word(decoder, NULL, "???");
	weir_emit_close(decoder);
}

/* For a struct whose first member is its size. */
static void copy_sized(struct weir_planner *planner, uint8_t address, size_t most)
{
	uint8_t size = weir_plan_load(planner, address, 0, sizeof(uint32_t));

	weir_plan_copy(planner, &(struct weir_plan_source){ address }, sizeof(uint32_t), 1);
	weir_plan_copy(planner, &(struct weir_plan_source){ address, size, .counted = true }, 1,
		       most);
}

static void plan_request(struct weir_planner *planner, const struct weir_plan_source *source)
{
	copy_sized(planner, source->value, WEIR_LARGEST_STRUCT);
	/* struct mnt_id_req has a descriptor after its size. */
	if (planner->detail->fds)
		weir_plan_value(planner, FD,
				&(struct weir_plan_source){ weir_plan_load(
					planner, source->value, sizeof(uint32_t), sizeof(int)) });
}

static void plan_statmount(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_copy(planner, source, 1, WEIR_STATMOUNT_SIZE);
	copy_sized(planner, source->value, MOST_STATMOUNT_BYTES);
}

/* clang-format off */
#define WIDE_FLAGS(table) FLAGS_OF(table, BYTES(8))
#define IF_MAPPING(field, cases) CHOICE(field, cases, .mask = MOUNT_ATTR_IDMAP, \
	.otherwise = FIELDS({ "userns_fd", NUMBER(FD, BYTES(8), PRINTER(print_userns_fd)) }))

static const struct weir_case no_mapping[] = { { 0, FIELDS({ "userns_fd", U64 }) } };
static const struct weir_case no_new_mapping[] = { { 0, FIELDS(IF_MAPPING(2, no_mapping)) } };

#define MOUNT_ATTR GROWING(32, { NULL, U64, AT(24) }, \
	{ "attr_set", WIDE_FLAGS(mount_attributes), AT(0) }, \
	{ "attr_clr", WIDE_FLAGS(mount_attributes) }, \
	{ "propagation", ENUM_OF(mount_propagation, BYTES(8)) }, IF_MAPPING(1, no_new_mapping))
#define REQUEST(id_type, parameter_type) { "req", POINTER(STRUCT( \
	{ "size", UINT }, { "mnt_ns_fd", FD }, { "mnt_id", id_type }, { "param", parameter_type }, \
	{ "mnt_ns_id", HEX64 }), .count = WEIR_FIRST_MOUNT_REQUEST_SIZE, PRINTER(weir_print_self_sized_struct), .plan = plan_request) }

#define KEY { "key", BOUNDED(256) }
#define UNUSED_VALUE { "unused_value", ADDRESS }, { "aux", INT }

static const struct weir_case fsconfig_cases[] = {
	{ UAPI_FSCONFIG_SET_STRING, FIELDS(KEY, { "value", BOUNDED(256) }, { "aux", INT }) },
	{ UAPI_FSCONFIG_SET_FLAG, FIELDS(KEY, UNUSED_VALUE) },
	{ UAPI_FSCONFIG_SET_BINARY,
	  FIELDS(KEY, { "value", BUFFER_WITH(.flags = WEIR_TYPE_HEX, PRINTER(print_binary_value)), IN, BY(4) }, { "aux", INT }) },
	{ UAPI_FSCONFIG_SET_PATH, FIELDS(KEY, { "value", PATH }, { "aux", DIRFD }) },
	{ UAPI_FSCONFIG_SET_PATH_EMPTY, FIELDS(KEY, { "value", PATH }, { "aux", DIRFD }) },
	{ UAPI_FSCONFIG_SET_FD, FIELDS(KEY, { "unused_value", ADDRESS }, { "aux", FD }) },
};

#define IF_GOT(what) IF_BITS(0, UAPI_STATMOUNT_##what)
#define TEXT NUMBER(HEX, BYTES(4), PRINTER(print_statmount_strings))
#define TEXTS(what, count_name, name, count_field) \
	{ count_name, UINT, IF_GOT(what) }, { name, TEXT, IN, BY(count_field), IF_GOT(what) }

static const struct weir_type statmount = { MEMBERS(
	{ NULL, U64, AT(8) },
	{ "size", UINT, AT(0) },
	{ "mnt_opts", TEXT, IF_GOT(MNT_OPTS) },
	{ "mask", WIDE_FLAGS(statmount_masks) },
	{ "sb_dev_major", UINT, IF_GOT(SB_BASIC) },
	{ "sb_dev_minor", UINT, IF_GOT(SB_BASIC) },
	{ "sb_magic", ENUM_OF(file_system_types, BYTES(8)), IF_GOT(SB_BASIC) },
	{ "sb_flags", FLAGS(superblock_flags), IF_GOT(SB_BASIC) },
	{ "fs_type", TEXT, IF_GOT(FS_TYPE) },
	{ "mnt_id", HEX64, IF_GOT(MNT_BASIC) },
	{ "mnt_parent_id", HEX64, IF_GOT(MNT_BASIC) },
	{ "mnt_id_old", HEX32, IF_GOT(MNT_BASIC) },
	{ "mnt_parent_id_old", HEX32, IF_GOT(MNT_BASIC) },
	{ "mnt_attr", WIDE_FLAGS(mount_attributes), IF_GOT(MNT_BASIC) },
	{ "mnt_propagation", WIDE_FLAGS(mount_propagation), IF_GOT(MNT_BASIC) },
	{ "mnt_peer_group", HEX64, IF_GOT(MNT_BASIC) },
	{ "mnt_master", HEX64, IF_GOT(MNT_BASIC) },
	{ "propagate_from", HEX64, IF_GOT(PROPAGATE_FROM) },
	{ "mnt_root", TEXT, IF_GOT(MNT_ROOT) },
	{ "mnt_point", TEXT, IF_GOT(MNT_POINT) },
	{ "mnt_ns_id", HEX64, IF_GOT(MNT_NS_ID) },
	{ "fs_subtype", TEXT, IF_GOT(FS_SUBTYPE) },
	{ "sb_source", TEXT, IF_GOT(SB_SOURCE) },
	TEXTS(OPT_ARRAY, "opt_num", "opt_array", 23),
	TEXTS(OPT_SEC_ARRAY, "opt_sec_num", "opt_sec_array", 25),
	{ "supported_mask", WIDE_FLAGS(statmount_masks), IF_GOT(SUPPORTED_MASK) },
	TEXTS(MNT_UIDMAP, "mnt_uidmap_num", "mnt_uidmap", 28),
	TEXTS(MNT_GIDMAP, "mnt_gidmap_num", "mnt_gidmap", 30)),
	BYTES(WEIR_STATMOUNT_SIZE)
};

const struct weir_row weir_mount_rows[] = {
	{ SYS(mount), CLASS_FILE,
	  FIELDS({ "source", PATH }, { "target", PATH },
		 { "filesystemtype", STRING_WITH(PRINTER(print_mount_type)) },
		 { "mountflags", FLAGS_OF(mount_flags, WORD, PRINTER(print_mount_flags)) },
		 { "data", STRING_WITH(PRINTER(print_mount_data)) }) },
	{ SYS(umount), CLASS_FILE, FIELDS({ "target", PATH }) },
	{ SYS(umount2), CLASS_FILE, FIELDS({ "target", PATH }, { "flags", FLAGS(umount_flags) }) },
	{ SYS(pivot_root), CLASS_FILE, FIELDS({ "new_root", PATH }, { "put_old", PATH }) },

	{ SYS(fsopen), CLASS_DESC,
	  FIELDS({ "fsname", STRING }, { "flags", FLAGS(fsopen_flags) }), FD },
	{ SYS(fspick), CLASS_AT, FIELDS(PATH_AT, { "flags", FLAGS(fspick_flags) }), FD },
	{ SYS(fsconfig), CLASS_AT,
	  FIELDS({ "fd", FD }, { "cmd", ENUM(fsconfig_commands) },
		 CHOICE(1, fsconfig_cases,
			.otherwise = FIELDS({ "unused_key", ADDRESS }, UNUSED_VALUE))) },
	{ SYS(fsmount), CLASS_DESC,
	  FIELDS({ "fsfd", FD }, { "flags", FLAGS(fsmount_flags) },
		 { "attr_flags", FLAGS(fsmount_attributes) }), FD },
	{ SYS(open_tree), CLASS_AT, FIELDS(PATH_AT, { "flags", FLAGS(open_tree_flags) }), FD },
	{ SYS(open_tree_attr), CLASS_AT,
	  FIELDS(PATH_AT, { "flags", FLAGS(open_tree_flags) }, { "attr", MOUNT_ATTR, IN, BY(4) },
		 { "size", ULONG }), FD },
	{ SYS(move_mount), CLASS_AT,
	  FIELDS({ "from_dirfd", DIRFD }, { "from_path", PATH }, { "to_dirfd", DIRFD },
		 { "to_path", PATH }, { "flags", FLAGS(move_mount_flags) }) },
	{ SYS(mount_setattr), CLASS_AT,
	  FIELDS(PATH_AT, { "flags", FLAGS(mount_setattr_flags) },
		 { "attr", MOUNT_ATTR, IN, BY(4) }, { "size", ULONG }) },
	{ SYS(statmount), 0,
	  FIELDS(REQUEST(HEX64, WIDE_FLAGS(statmount_masks)),
		 { "smbuf", POINTER(&statmount, .count = 4, PRINTER(weir_print_extended_struct), .plan = plan_statmount), OUT, BY(2) },
		 { "bufsize", ULONG }, { "flags", FLAGS(statmount_flags) }) },
	{ SYS(listmount), 0,
	  FIELDS(REQUEST(ENUM_OF(special_mount_ids, BYTES(8)), HEX64),
		 { "mnt_ids", ARRAY(HEX64), OUT, BY_RESULT_UP_TO(2) }, { "nr_mnt_ids", ULONG },
		 { "flags", FLAGS(listmount_flags) }) },

	{ SYS(swapon), CLASS_FILE,
	  FIELDS({ "path", PATH },
		 { "swapflags", FLAGS_OF(swap_flags, BYTES(4), PRINTER(print_swap_flags)) }) },
	{ SYS(swapoff), CLASS_FILE, FIELDS({ "path", PATH }) },
	{ SYS(acct), CLASS_FILE, FIELDS({ "path", PATH }) },
	{ SYS(uselib), CLASS_FILE, FIELDS({ "path", PATH }) },
	{ SYS(sysfs), 0, FIELDS({ "option", HEX_LONG }, { "arg1", HEX_LONG }, { "arg2", HEX_LONG }) },
	{ SYS(bdflush), 0, FIELDS({ "func", HEX_LONG }, { "data", HEX_LONG }) },
	{ SYS(lookup_dcookie), 0,
	  FIELDS({ "cookie", U64 }, { "buffer", BUFFER, OUT, BY_RESULT }, { "size", ULONG }) },
	{ 0 },
};
/* clang-format on */
