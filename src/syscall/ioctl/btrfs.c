/* ioctl on btrfs. */
#include <errno.h>

#include "syscall/ioctl/driver.h"
#include "syscall/ioctl/generated/btrfs.h"

enum {
	KEY_SIZE = 104,
	KEY_COUNT_OFFSET = 64,
	ITEM_HEADER_SIZE = 32,
	OLD_SEARCH_SIZE = 4096,
	MOST_STATISTICS = 5,
};

/* Under its name if it has one. All ones is the largest number of its size. */
static void print_named(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = value->type->size[decoder->abi];
	const char *name = value->type->constants
				   ? weir_constant_name(value->type->constants, value->number)
				   : NULL;

	if (weir_sign_extend(value->number, size) == -1)
		name = size == sizeof(uint64_t) ? "UINT64_MAX" : "UINT32_MAX";
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_UNSIGNED, name);
}

/* Only -v shows the usual bound of a search, which is the type's count. */
static void print_bound(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (!decoder->abbreviated || (int64_t)value->number != (int32_t)value->type->count)
		print_named(decoder, value);
}

/* The kernel fills in the tree if the program has left it 0. */
static void print_found_tree(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t asked;

	if (weir_peek_before(decoder, decoder->args[2], &asked, sizeof(asked)) && !asked)
		print_named(decoder, value);
}

static void print_thousandths(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_unsigned(decoder, value->name, value->number);
	if (value->number <= 1000)
		weir_emit_comment(decoder, "%u.%u%%", (unsigned int)value->number / 10,
				  (unsigned int)value->number % 10);
}

static void print_bare(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags;

	if (weir_peek_or_address(decoder, value->name, value->number, &flags, sizeof(flags)))
		weir_decode_number(decoder, value->name, value->type->element, flags);
}

static void print_balance_left(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->failed)
		return;
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_decode_plain(decoder, value);
}

static void print_supported(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const char *const uses[] = { "supported", "safe to set", "safe to clear" };
	size_t size = value->size / WEIR_COUNT(uses);

	weir_emit_open(decoder, value->name, &weir_group_array);
	for (size_t i = 0; i < WEIR_COUNT(uses); i++) {
		weir_decode_bytes(decoder, NULL, value->type->element,
				  (const char *)value->bytes + i * size, size);
		weir_emit_comment(decoder, "%s", uses[i]);
	}
	weir_emit_close(decoder);
}

static void print_statistics(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group table = { "[", ", ", "]", WEIR_SHAPE_ARRAY };
	static const struct weir_group indexed = { "[", "]=", "", WEIR_SHAPE_OBJECT };

	weir_emit_mark(decoder, WEIR_MARK_NO_LABEL);
	weir_emit_open(decoder, value->name, &table);
	for (size_t i = 0; i < WEIR_MIN(value->count, MOST_STATISTICS); i++) {
		weir_emit_open(decoder, NULL, &indexed);
		weir_emit_enum(decoder, "index", &weir_btrfs_statistics, i);
		weir_emit_unsigned(decoder, "count",
				   weir_value_at(value, i * sizeof(uint64_t), sizeof(uint64_t)));
		weir_emit_close(decoder);
	}
	if (value->count > MOST_STATISTICS)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

/* The type's element is the array that follows the struct, whose second word counts it. */
static void print_spaces(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t header[2];

	if (decoder->failed || !decoder->verbose ||
	    !weir_peek_into(decoder, value->number, header, sizeof(header)))
		return;
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "total_spaces", header[1]);
	bool only_counts = !header[0] && header[1];

	if (!only_counts && decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else if (!only_counts)
		weir_decode_counted(decoder, "spaces", value->type->element,
				    value->number + sizeof(header), header[1]);
	weir_emit_close(decoder);
}

/* clang-format off */
#define COUNT(name) { #name, U64 }
#define OBJECT ENUM_OF(btrfs_objects, BYTES(8), PRINTER(print_named))
#define LIMIT NUMBER(UNSIGNED, BYTES(8), PRINTER(print_named))
#define BOUND(usual) ENUM_OF(btrfs_objects, BYTES(8), .count = (usual), PRINTER(print_bound))
#define ITEM_TYPE ENUM_OF(btrfs_item_types, BYTES(4), PRINTER(print_named))

static const struct weir_type item_header = { MEMBERS({ "transid", U64 }, { "objectid", OBJECT }, { "offset", U64 },
	{ "type", ITEM_TYPE }, { "len", UINT }) };
static const struct weir_type quota_limit = { MEMBERS({ "flags", FLAGS64(btrfs_limit_flags) },
	COUNT(max_rfer), COUNT(max_excl), COUNT(rsv_rfer), COUNT(rsv_excl)) };
static const struct weir_type inheritance = { MEMBERS({ "flags", FLAGS64(btrfs_inherit_flags) },
	COUNT(num_qgroups), COUNT(num_ref_copies), COUNT(num_excl_copies), { "lim", &quota_limit }) };
static const struct weir_type container = { MEMBERS({ "bytes_left", UINT }, { "bytes_missing", UINT },
	{ "elem_cnt", UINT }, { "elem_missed", UINT }) };
static const struct weir_type inodes = { WEIR_KIND_ARRAY, BYTES(8),
	.element = STRUCT(COUNT(inum), COUNT(offset), COUNT(root)) };
/* clang-format on */

/* Opens a struct that a list follows. The bytes are NULL if the struct is complete already. */
static struct weir_value open_header(struct weir_decoder *decoder, const struct weir_value *pointer,
				     const struct weir_type *type)
{
	struct weir_value header = { .type = type, .size = weir_type_size(type, decoder->abi) };

	header.bytes = decoder->verbose ? weir_peek(decoder, pointer->number, header.size) : NULL;
	if (!header.bytes) {
		weir_emit_unread(decoder, pointer->name, pointer->number);
		return header;
	}
	weir_emit_open(decoder, weir_key(decoder, pointer->name, "contents"), &weir_group_struct);
	weir_decode_members(decoder, &header);
	if (decoder->abbreviated) {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
		weir_emit_close(decoder);
		header.bytes = NULL;
	}
	return header;
}

static void print_inheritance(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value header = open_header(decoder, value, &inheritance);

	if (!header.bytes)
		return;
	weir_decode_counted(decoder, "qgroups", ARRAY(U64), value->number + header.size,
			    weir_value_at(&header, sizeof(uint64_t), sizeof(uint64_t)));
	weir_emit_close(decoder);
}

static uint32_t value_count(const struct weir_value *header)
{
	return weir_value_at(header, 2 * sizeof(uint32_t), sizeof(uint32_t));
}

/* Three values make one inode. */
static void print_inodes(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value header = open_header(decoder, value, &container);

	if (!header.bytes)
		return;
	weir_decode_counted(decoder, "val", &inodes, value->number + header.size,
			    value_count(&header) / 3);
	weir_emit_close(decoder);
}

/* Each value is the distance from the first to a path. */
static void print_paths(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value header = open_header(decoder, value, &container);
	uint64_t first = value->number + header.size, distance;

	if (!header.bytes)
		return;
	uint32_t count = value_count(&header);

	if (count && !weir_peek(decoder, first, sizeof(distance))) {
		weir_emit_unread(decoder, "val", first);
		weir_emit_close(decoder);
		return;
	}
	weir_emit_open(decoder, weir_key(decoder, "val", "paths"), &weir_group_array);
	for (uint64_t next = first; count--; next += sizeof(distance)) {
		if (!weir_peek_into(decoder, next, &distance, sizeof(distance))) {
			weir_emit_fault(decoder, next);
			break;
		}
		weir_decode_number(decoder, NULL, PATH, first + distance);
	}
	weir_emit_close(decoder);
	weir_emit_close(decoder);
}

static void show_items(struct weir_decoder *decoder, uint64_t address, uint64_t room,
		       uint32_t count)
{
	uint64_t offset = 0;

	weir_emit_open(decoder, "buf", &weir_group_array);
	for (uint32_t i = 0; i < count; i++) {
		struct weir_value item = { .type = &item_header, .size = ITEM_HEADER_SIZE };

		if (offset + item.size > room) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		if (!(item.bytes = weir_peek(decoder, address + offset, item.size))) {
			weir_emit_fault(decoder, address + offset);
			break;
		}
		weir_decode_value(decoder, &item);
		offset += item.size +
			  weir_value_at(&item, item.size - sizeof(uint32_t), sizeof(uint32_t));
	}
	weir_emit_close(decoder);
}

/* The second version has the size of its buffer after the key, and says what it would need. */
static void print_found(struct weir_decoder *decoder, const struct weir_value *value)
{
	bool is_sized = value->type->count;
	bool overflows = is_sized && decoder->result == -EOVERFLOW;
	struct weir_value search = { .size = KEY_SIZE + (is_sized ? sizeof(uint64_t) : 0) };

	if ((decoder->failed && !overflows) || !decoder->verbose ||
	    !(search.bytes =
		      weir_peek(decoder, value->number, is_sized ? search.size : OLD_SEARCH_SIZE)))
		return;
	uint32_t count = weir_value_at(&search, KEY_COUNT_OFFSET, sizeof(count));
	uint64_t room = is_sized ? weir_value_at(&search, KEY_SIZE, sizeof(room))
				 : OLD_SEARCH_SIZE - KEY_SIZE;

	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (!overflows) {
		weir_emit_open(decoder, "key", &weir_group_struct);
		weir_emit_unsigned(decoder, "nr_items", count);
		weir_emit_close(decoder);
	}
	if (is_sized)
		weir_emit_unsigned(decoder, "buf_size", room);
	if (!overflows && decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else if (!overflows)
		show_items(decoder, value->number + search.size, room, count);
	weir_emit_close(decoder);
}

/* clang-format off */
#define DEVICE_ID { "devid", NUMBER(HEX, BYTES(8), PRINTER(weir_print_device)) }
#define VOLUME(request) { UAPI_BTRFS_IOC_##request, volume }
#define FOLLOWS(name, question, ...) FIELDS({ name, POINTER(question, .flags = WEIR_TYPE_COMMAND), .flags = WEIR_FIELD_NOTED }, \
	{ name, NUMBER(ADDRESS, WORD, .flags = WEIR_TYPE_COLLECT, __VA_ARGS__), OUT, AT(2), .flags = WEIR_FIELD_EVEN_FAILED })
#define TIME TYPE(MEMBERS({ "sec", U64 }, { "nsec", UINT }), .count = true, PRINTER(weir_print_dated))
#define SECONDS NUMBER(UNSIGNED, BYTES(8), PRINTER(weir_print_seconds))

static const struct weir_field volume[] = { { "vol_args", POINTER(STRUCT({ "fd", FD }, { "name", CHARS(4088), AT(8) })) }, { 0 } };
static const struct weir_type features = { MEMBERS({ "compat_flags", FLAGS64(btrfs_features) },
	{ "compat_ro_flags", FLAGS64(btrfs_read_only_features) }, { "incompat_flags", FLAGS64(btrfs_needed_features) }) };
static const struct weir_type key = SIZED(KEY_SIZE, { "tree_id", OBJECT }, { "min_objectid", BOUND(256) }, { "max_objectid", BOUND(-256) },
	{ "min_offset", LIMIT }, { "max_offset", LIMIT }, { "min_transid", LIMIT }, { "max_transid", LIMIT },
	{ "min_type", ITEM_TYPE }, { "max_type", ITEM_TYPE }, { "nr_items", UINT });
static const struct weir_type progress = SIZED(1024, { "progress", STRUCT(COUNT(data_extents_scrubbed),
	COUNT(tree_extents_scrubbed), COUNT(data_bytes_scrubbed), COUNT(tree_bytes_scrubbed), COUNT(read_errors),
	COUNT(csum_errors), COUNT(verify_errors), COUNT(no_csum), COUNT(csum_discards), COUNT(super_errors),
	COUNT(malloc_errors), COUNT(uncorrectable_errors), COUNT(corrected_errors), COUNT(last_physical),
	COUNT(unverified_errors)), AT(32) });
static const struct weir_type balance_filter = SIZED(136, { "profiles", FLAGS64(btrfs_profiles) }, { "usage", LIMIT }, DEVICE_ID,
	{ "pstart", LIMIT }, { "pend", LIMIT }, { "vstart", LIMIT }, { "vend", LIMIT }, { "target", LIMIT },
	{ "flags", FLAGS64(btrfs_filter_flags) });

#define FILTERS { "data", &balance_filter, AT(16), IF_BITS(0, 1) }, { "meta", &balance_filter, IF_BITS(0, 4) }, \
	{ "sys", &balance_filter, IF_BITS(0, 2) }
static const struct weir_type balance_arguments = SIZED(1024, { "flags", FLAGS64(btrfs_balance_flags) }, FILTERS);
static const struct weir_type balance_state = SIZED(1024, { "flags", FLAGS64(btrfs_balance_flags) },
	{ "state", FLAGS64(btrfs_balance_states) }, FILTERS);
static const struct weir_type subvolume = { MEMBERS({ "fd", FD }, { "flags", FLAGS64(btrfs_subvolume_flags), AT(16) },
	{ "size", U64, IF_BITS(1, UAPI_BTRFS_SUBVOL_QGROUP_INHERIT) },
	{ "qgroup_inherit", COLLECTED(print_inheritance), IF_BITS(1, UAPI_BTRFS_SUBVOL_QGROUP_INHERIT) }, { "name", CHARS(4040), AT(56) }) };
static const struct weir_case replacements[] = {
	{ UAPI_BTRFS_IOCTL_DEV_REPLACE_CMD_START, FIELDS({ "start", STRUCT(
		{ "srcdevid", NUMBER(HEX, BYTES(8), PRINTER(weir_print_device)) }, { "cont_reading_from_srcdev_mode", ENUM64(btrfs_replace_modes) },
		{ "srcdev_name", CHARS(1025) }, { "tgtdev_name", CHARS(1025) }), AT(16) }) },
};
static const struct weir_case replacement_states[] = {
	{ UAPI_BTRFS_IOCTL_DEV_REPLACE_CMD_STATUS, FIELDS({ "status", STRUCT({ "replace_state", ENUM64(btrfs_replace_states) },
		{ "progress_1000", NUMBER(UNSIGNED, BYTES(8), PRINTER(print_thousandths)) }, { "time_started", SECONDS },
		{ "time_stopped", SECONDS }, COUNT(num_write_errors), COUNT(num_uncorrectable_read_errors)) }) },
};
#define SNAPSHOT ANSWERS("vol_args", &subvolume, OF(4096, { "transid", U64, AT(8) }))
#define SUBVOLUME_FLAGS POINTER(FLAGS64(btrfs_subvolume_flags), PRINTER(print_bare))
#define IF_ASKED(what) IF_BITS(6, UAPI_BTRFS_FS_INFO_FLAG_##what)
#define CONTAINER(printer) NUMBER(ADDRESS, BYTES(8), .flags = WEIR_TYPE_COLLECT, PRINTER(printer))
#define STATISTICS { "nr_items", U64, AT(8) }, { "flags", FLAGS64(btrfs_statistics_flags) }

static const struct weir_case btrfs[] = {
	{ UAPI_BTRFS_IOC_TREE_SEARCH, FOLLOWS("search", OF(OLD_SEARCH_SIZE, { "key", &key }), PRINTER(print_found)) },
	{ UAPI_BTRFS_IOC_TREE_SEARCH_V2, FOLLOWS("search", STRUCT({ "key", &key }, COUNT(buf_size)), .count = true, PRINTER(print_found)) },
	{ UAPI_BTRFS_IOC_INO_LOOKUP, ANSWERS("lookup", OF(4096, { "treeid", OBJECT }, { "objectid", OBJECT }),
		STRUCT({ "treeid", ENUM_OF(btrfs_objects, BYTES(8), PRINTER(print_found_tree)) }, { "name", CHARS(4080), AT(16) })) },
	{ UAPI_BTRFS_IOC_INO_PATHS, ANSWERS("paths", OF(56, COUNT(inum), COUNT(size), { "fspath", ADDRESS64, AT(48) }),
		OF(56, { "fspath", CONTAINER(print_paths), AT(48) })) },
	{ UAPI_BTRFS_IOC_LOGICAL_INO, ANSWERS("paths", STRUCT(COUNT(logical), COUNT(size), SPARE("reserved", HEX64, 3),
		{ "flags", FLAGS64(btrfs_logical_flags) }, { "inodes", ADDRESS64 }), OF(56, { "inodes", CONTAINER(print_inodes), AT(48) })) },
	{ UAPI_BTRFS_IOC_SPACE_INFO, FOLLOWS("spaces", OF(16, COUNT(space_slots)), PRINTER(print_spaces),
		.element = ARRAY(STRUCT({ "flags", FLAGS64(btrfs_space_flags) }, COUNT(total_bytes), COUNT(used_bytes)))) },
	{ UAPI_BTRFS_IOC_FS_INFO, WRITES("fs_info", OF(1024, COUNT(max_id), COUNT(num_devices), { "fsid", UUID },
		{ "nodesize", UINT }, { "sectorsize", UINT }, { "clone_alignment", UINT }, { NULL, U64, AT(48) },
		{ "csum_type", ENUM16(btrfs_checksums), AT(44), IF_ASKED(CSUM_INFO) }, { "csum_size", U16, IF_ASKED(CSUM_INFO) },
		{ "flags", FLAGS64(btrfs_info_flags) }, { "generation", U64, IF_ASKED(GENERATION) },
		{ "metadata_uuid", UUID, IF_ASKED(METADATA_UUID) })) },
	{ UAPI_BTRFS_IOC_DEV_INFO, ANSWERS("dev_info", OF(4096, DEVICE_ID, { "uuid", UUID, NONZERO }),
		STRUCT({ "uuid", UUID, AT(8), NONZERO }, COUNT(bytes_used), COUNT(total_bytes), { "path", CHARS(1024), AT(3072) })) },
	{ UAPI_BTRFS_IOC_GET_DEV_STATS, ANSWERS("dev_stats", OF(1032, DEVICE_ID, STATISTICS), OF(1032, STATISTICS,
		{ "values", TYPE(WEIR_KIND_ELEMENTS, .element = U64, .count = MOST_STATISTICS, PRINTER(print_statistics)), BY(0) })) },
	{ UAPI_BTRFS_IOC_GET_FEATURES, WRITES("features", &features) },
	{ UAPI_BTRFS_IOC_SET_FEATURES, READS("feature_sets", ELEMENTS(&features, 2)) },
	{ UAPI_BTRFS_IOC_GET_SUPPORTED_FEATURES, WRITES("feature_sets",
		TYPE(WEIR_KIND_ELEMENTS, .element = &features, .count = 3, PRINTER(print_supported))) },

	VOLUME(SNAP_CREATE), VOLUME(SNAP_DESTROY), VOLUME(SUBVOL_CREATE), VOLUME(RESIZE), VOLUME(ADD_DEV),
	VOLUME(RM_DEV), VOLUME(SCAN_DEV), VOLUME(FORGET_DEV), VOLUME(DEVICES_READY),
	{ UAPI_BTRFS_IOC_SNAP_CREATE_V2, SNAPSHOT }, { UAPI_BTRFS_IOC_SUBVOL_CREATE_V2, SNAPSHOT },
	{ UAPI_BTRFS_IOC_SUBVOL_GETFLAGS, FIELDS({ "flags", SUBVOLUME_FLAGS, OUT }) },
	{ UAPI_BTRFS_IOC_SUBVOL_SETFLAGS, TAKES("flags", SUBVOLUME_FLAGS) },
	{ UAPI_BTRFS_IOC_DEFAULT_SUBVOL, READS("value", U64) },
	EACH_ABI(BTRFS_IOC_SET_RECEIVED_SUBVOL, ANSWERS("received",
		PART(200, 192, { "uuid", UUID }, COUNT(stransid), { "stime", TIME, AT(32) }, { "flags", U64, AT_EACH(64, 56) }),
		PART(200, 192, { "rtransid", U64, AT(24) }, { "rtime", TIME, AT_EACH(48, 44) }))),
	EACH_ABI(BTRFS_IOC_SEND, READS("send", PART(72, 68, { "send_fd", FD }, { "clone_sources_count", U64, AT(8) },
		{ "clone_sources", ARRAY(OBJECT, PRINTER(weir_print_verbose_only)), BY(1) }, { "parent_root", OBJECT },
		{ "flags", FLAGS64(btrfs_send_flags) }))),

	{ UAPI_BTRFS_IOC_SYNC }, { UAPI_BTRFS_IOC_TRANS_START }, { UAPI_BTRFS_IOC_TRANS_END }, { UAPI_BTRFS_IOC_DEFRAG },
	{ UAPI_BTRFS_IOC_BALANCE }, { UAPI_BTRFS_IOC_SCRUB_CANCEL }, { UAPI_BTRFS_IOC_QUOTA_RESCAN_WAIT },
	{ UAPI_BTRFS_IOC_START_SYNC, WRITES("value", U64) },
	{ UAPI_BTRFS_IOC_WAIT_SYNC, READS("value", U64) },
	{ UAPI_BTRFS_IOC_DEFRAG_RANGE, READS("defrag", OF(48, COUNT(start), { "len", LIMIT }, { "flags", FLAGS64(btrfs_defrag_flags) },
		{ "extent_thresh", UINT }, { "compress_type", ENUM(btrfs_compressions) })) },
	{ UAPI_BTRFS_IOC_BALANCE_V2, ANSWERS_WITH("balance", &balance_arguments, &balance_state, print_balance_left) },
	{ UAPI_BTRFS_IOC_BALANCE_PROGRESS, WRITES("balance", &balance_state) },
	{ UAPI_BTRFS_IOC_BALANCE_CTL, TAKES("mode", ENUM(btrfs_balance_commands)) },
	{ UAPI_BTRFS_IOC_SCRUB, ANSWERS("scrub", OF(1024, DEVICE_ID, COUNT(start), { "end", LIMIT },
		{ "flags", FLAGS64(btrfs_scrub_flags) }), &progress) },
	{ UAPI_BTRFS_IOC_SCRUB_PROGRESS, ANSWERS("scrub", OF(1024, DEVICE_ID), &progress) },
	EACH_ABI(BTRFS_IOC_DEV_REPLACE, ANSWERS("replace", PART(2600, 2596, { "cmd", ENUM64(btrfs_replace_commands) }, CHOICE(0, replacements)),
		PART(2600, 2596, { NULL, U64 }, { "result", ENUM64(btrfs_replace_results) }, CHOICE(0, replacement_states)))),

	{ UAPI_BTRFS_IOC_QUOTA_CTL, READS("quota", OF(16, { "cmd", ENUM64(btrfs_quota_commands) })) },
	{ UAPI_BTRFS_IOC_QUOTA_RESCAN, READS("rescan", OF(64, COUNT(flags))) },
	{ UAPI_BTRFS_IOC_QUOTA_RESCAN_STATUS, WRITES("rescan", OF(64, COUNT(flags), { "progress", OBJECT })) },
	{ UAPI_BTRFS_IOC_QGROUP_ASSIGN, READS("qgroup", STRUCT(COUNT(assign), COUNT(src), COUNT(dst))) },
	{ UAPI_BTRFS_IOC_QGROUP_CREATE, READS("qgroup", STRUCT(COUNT(create), COUNT(qgroupid))) },
	{ UAPI_BTRFS_IOC_QGROUP_LIMIT, WRITES("qgroup", STRUCT(COUNT(qgroupid), { "lim", &quota_limit })) },
};
const struct weir_field weir_btrfs_ioctls[] = DRIVER(btrfs);
/* clang-format on */
