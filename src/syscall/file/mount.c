/* Mounts, swap, and other calls that give the kernel a file to use. */
#include <linux/mount.h>

#include "syscall/file/generated/mount.h"
#include "syscall/file/rows.h"
#include "syscall/planner.h"

enum {
	MOST_STATMOUNT_BYTES = 1 << 20
};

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
	.otherwise = FIELDS({ "userns_fd", NUMBER(FD, BYTES(8), PRINTER(userns_fd)) }))

static const struct weir_case no_mapping[] = { { 0, FIELDS({ "userns_fd", U64 }) } };
static const struct weir_case no_new_mapping[] = { { 0, FIELDS(IF_MAPPING(2, no_mapping)) } };

#define MOUNT_ATTR GROWING(32, { NULL, U64, AT(24) }, \
	{ "attr_set", WIDE_FLAGS(mount_attributes), AT(0) }, \
	{ "attr_clr", WIDE_FLAGS(mount_attributes) }, \
	{ "propagation", ENUM_OF(mount_propagation, BYTES(8)) }, IF_MAPPING(1, no_new_mapping))
#define REQUEST(id_type, parameter_type) { "req", POINTER(STRUCT( \
	{ "size", UINT }, { "mnt_ns_fd", FD }, { "mnt_id", id_type }, { "param", parameter_type }, \
	{ "mnt_ns_id", HEX64 }), PRINTER(mount_request), .plan = plan_request) }

#define KEY { "key", STRING }
#define UNUSED_VALUE { "unused_value", ADDRESS }, { "aux", INT }

static const struct weir_case fsconfig_cases[] = {
	{ UAPI_FSCONFIG_SET_STRING, FIELDS(KEY, { "value", STRING }, { "aux", INT }) },
	{ UAPI_FSCONFIG_SET_FLAG, FIELDS(KEY, UNUSED_VALUE) },
	{ UAPI_FSCONFIG_SET_BINARY,
	  FIELDS(KEY, { "value", BUFFER_WITH(.flags = WEIR_TYPE_HEX), IN, BY(4) }, { "aux", INT }) },
	{ UAPI_FSCONFIG_SET_PATH, FIELDS(KEY, { "value", PATH }, { "aux", DIRFD }) },
	{ UAPI_FSCONFIG_SET_PATH_EMPTY, FIELDS(KEY, { "value", PATH }, { "aux", DIRFD }) },
	{ UAPI_FSCONFIG_SET_FD, FIELDS(KEY, { "unused_value", ADDRESS }, { "aux", FD }) },
};

#define IF_GOT(what) IF_BITS(0, UAPI_STATMOUNT_##what)
#define TEXT NUMBER(HEX, BYTES(4), PRINTER(statmount_strings))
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
};

const struct weir_row weir_mount_rows[] = {
	{ SYS(mount), CLASS_FILE,
	  FIELDS({ "source", PATH }, { "target", PATH },
		 { "filesystemtype", STRING_WITH(PRINTER(mount_type)) },
		 { "mountflags", FLAGS_OF(mount_flags, WORD, PRINTER(mount_flags)) },
		 { "data", STRING_WITH(PRINTER(mount_data)) }) },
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
		 { "smbuf", POINTER(&statmount, .count = 16, .plan = plan_statmount), OUT, BY(2) },
		 { "bufsize", ULONG }, { "flags", FLAGS(statmount_flags) }) },
	{ SYS(listmount), 0,
	  FIELDS(REQUEST(ENUM_OF(special_mount_ids, BYTES(8)), HEX64),
		 { "mnt_ids", ARRAY(HEX64), OUT, BY_RESULT_UP_TO(2) }, { "nr_mnt_ids", ULONG },
		 { "flags", FLAGS(listmount_flags) }) },

	{ SYS(swapon), CLASS_FILE,
	  FIELDS({ "path", PATH },
		 { "swapflags", FLAGS_OF(swap_flags, BYTES(4), PRINTER(swap_flags)) }) },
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
