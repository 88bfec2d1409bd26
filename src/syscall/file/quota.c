/* Disk quotas, in the common form and in that of XFS. */
#include <linux/quota.h>

#include "syscall/file/generated/mount.h"
#include "syscall/file/rows.h"

static void print_quota_command(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group macro = { "QCMD(", ", ", ")", WEIR_SHAPE_OBJECT };
	struct weir_expression expression;

	if (!weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_UNSIGNED, &macro,
				  &expression))
		return;
	weir_emit_enum(decoder, "subcmd", &weir_quota_commands, value->number >> SUBCMDSHIFT);
	weir_emit_enum(decoder, "type", &weir_quota_types, value->number & SUBCMDMASK);
	weir_close_expression(decoder, &expression);
}

/* clang-format off */
#define LIMIT_MEMBERS \
	{ "dqb_bhardlimit", U64 }, { "dqb_bsoftlimit", U64 }, { "dqb_curspace", U64 }, \
	{ "dqb_ihardlimit", U64 }, { "dqb_isoftlimit", U64 }, { "dqb_curinodes", U64 }, \
	{ "dqb_btime", U64, VERBOSE }, { "dqb_itime", U64, VERBOSE }, \
	{ "dqb_valid", FLAGS(quota_limit_fields), VERBOSE }

static const struct weir_type limits = { MEMBERS(LIMIT_MEMBERS), BYTES(68) };
static const struct weir_type next_limits = { MEMBERS(LIMIT_MEMBERS, { "dqb_id", UINT }) };
static const struct weir_type info = { MEMBERS(
	{ "dqi_bgrace", U64 }, { "dqi_igrace", U64 }, { "dqi_flags", FLAGS(quota_info_flags) },
	{ "dqi_valid", FLAGS(quota_info_fields) }),
};

static const struct weir_type xfs_limits = { MEMBERS(
	{ "d_version", S8 }, { "d_flags", FLAGS_OF(xfs_quota_types, BYTES(1)) },
	{ "d_fieldmask", HEX16 }, { "d_id", UINT }, { "d_blk_hardlimit", U64 },
	{ "d_blk_softlimit", U64 }, { "d_ino_hardlimit", U64 }, { "d_ino_softlimit", U64 },
	{ "d_bcount", U64 }, { "d_icount", U64 }, { "d_itimer", INT, VERBOSE },
	{ "d_btimer", INT, VERBOSE }, { "d_iwarns", U16, VERBOSE }, { "d_bwarns", U16, VERBOSE },
	PADDING(4), { "d_rtb_hardlimit", U64, VERBOSE }, { "d_rtb_softlimit", U64, VERBOSE },
	{ "d_rtbcount", U64, VERBOSE }, { "d_rtbtimer", INT, VERBOSE },
	{ "d_rtbwarns", U16, VERBOSE }, PADDING(10)),
};

#define XFS_FILE_MEMBERS { "qfs_ino", U64 }, { "qfs_nblks", U64 }, { "qfs_nextents", UINT }
#define XFS_STATE_HEAD \
	{ "qs_version", S8 }, { "qs_flags", FLAGS_OF(xfs_quota_states, BYTES(2)), VERBOSE }
#define XFS_STATE_LIMITS \
	{ "qs_btimelimit", INT, VERBOSE }, { "qs_itimelimit", INT, VERBOSE }, \
	{ "qs_rtbtimelimit", INT, VERBOSE }, { "qs_bwarnlimit", U16, VERBOSE }, \
	{ "qs_iwarnlimit", U16, VERBOSE }

static const struct weir_type xfs_file = { MEMBERS(XFS_FILE_MEMBERS) };
static const struct weir_type xfs_padded_file = { MEMBERS(XFS_FILE_MEMBERS, PADDING(4)) };
static const struct weir_type xfs_state = { MEMBERS(
	XFS_STATE_HEAD, PADDING(1), { "qs_uquota", &xfs_file, VERBOSE },
	{ "qs_gquota", &xfs_file, VERBOSE }, { "qs_incoredqs", UINT, VERBOSE }, XFS_STATE_LIMITS),
};
static const struct weir_type xfs_versioned_state = { MEMBERS(
	XFS_STATE_HEAD, { "qs_incoredqs", UINT, VERBOSE },
	{ "qs_uquota", &xfs_padded_file, VERBOSE }, { "qs_gquota", &xfs_padded_file, VERBOSE },
	{ "qs_pquota", &xfs_padded_file, VERBOSE }, XFS_STATE_LIMITS),
	BYTES(160),
};

#define COMMAND(name) QCMD((uint32_t)UAPI_Q_##name, 0)
#define WITH_ID(name, type, direction) FIELDS({ "id", UID }, { name, POINTER(type), direction })
#define WITHOUT_ID(name, type, direction) FIELDS({ name, POINTER(type), direction, AT(3) })

static const struct weir_case commands[] = {
	{ COMMAND(GETQUOTA), WITH_ID("dqblk", &limits, OUT) },
	{ COMMAND(SETQUOTA), WITH_ID("dqblk", &limits, IN) },
	{ COMMAND(GETNEXTQUOTA), WITH_ID("dqblk", &next_limits, OUT) },
	{ COMMAND(GETINFO), WITHOUT_ID("dqinfo", &info, OUT) },
	{ COMMAND(SETINFO), WITHOUT_ID("dqinfo", &info, IN) },
	{ COMMAND(GETFMT), WITHOUT_ID("format", ENUM(quota_formats), OUT) },
	{ COMMAND(QUOTAON), FIELDS({ "format", ENUM(quota_formats) }, { "path", PATH }) },
	{ COMMAND(QUOTAOFF) },
	{ COMMAND(SYNC) },
	{ COMMAND(XGETQUOTA), WITH_ID("disk_quota", &xfs_limits, OUT) },
	{ COMMAND(XGETNEXTQUOTA), WITH_ID("disk_quota", &xfs_limits, OUT) },
	{ COMMAND(XSETQLIM), WITH_ID("disk_quota", &xfs_limits, IN) },
	{ COMMAND(XGETQSTAT), WITHOUT_ID("quota_stat", &xfs_state, OUT) },
	{ COMMAND(XGETQSTATV), WITHOUT_ID("quota_stat", &xfs_versioned_state, OUT) },
	{ COMMAND(XQUOTAON), WITHOUT_ID("flags", FLAGS(xfs_quota_states), IN) },
	{ COMMAND(XQUOTAOFF), WITHOUT_ID("flags", FLAGS(xfs_quota_states), IN) },
	{ COMMAND(XQUOTARM), WITHOUT_ID("flags", FLAGS(xfs_quota_types), IN) },
	{ COMMAND(XQUOTASYNC) },
};

#define OPERATION { "op", NUMBER(UNSIGNED, BYTES(4), PRINTER(print_quota_command)) }
#define BY_OPERATION(field) CHOICE(field, commands, .mask = ~SUBCMDMASK, \
	.otherwise = FIELDS({ "id", UID }, { "addr", ADDRESS }))

const struct weir_row weir_quota_rows[] = {
	{ SYS(quotactl), CLASS_FILE, FIELDS(OPERATION, { "special", PATH }, BY_OPERATION(0)) },
	{ SYS(quotactl_fd), CLASS_DESC, FIELDS({ "fd", FD }, OPERATION, BY_OPERATION(1)) },
	{ 0 },
};
/* clang-format on */
