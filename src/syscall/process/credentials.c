/* Users, groups and capabilities. */
#include "syscall/process/generated/credentials.h"

#include "syscall/planner.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

/* Three sets of 32 capabilities each in the first version of the header, and of 64 since. */
static void plan_capability_sets(struct weir_planner *planner,
				 const struct weir_plan_source *source)
{
	uint8_t version = weir_plan_load(planner, WEIR_PLAN_ARG0, 0, sizeof(uint32_t));
	size_t is_wide =
		weir_plan_unless(planner, version, UINT32_MAX, UAPI__LINUX_CAPABILITY_VERSION_1);

	weir_plan_value(planner, POINTER(ELEMENTS(U64, 3)), source);
	weir_plan_end_if(planner, is_wide);
	size_t is_narrow =
		weir_plan_if(planner, version, UINT32_MAX, UAPI__LINUX_CAPABILITY_VERSION_1);

	weir_plan_value(planner, POINTER(ELEMENTS(UINT, 3)), source);
	weir_plan_end_if(planner, is_narrow);
}

/* clang-format off */
#define CAPABILITY_SETS TYPE(WEIR_KIND_POINTER, WORD, PRINTER(capability_sets), \
	.plan = plan_capability_sets)

/* On i386, the call of the plain name takes ids of 16 bits, and that with "32" is the native one. */
#define ID_CALL(name, arguments) \
	{ SYS(name), CLASS_CREDS, arguments(UID) }, \
	{ SYS(name), CLASS_CREDS, arguments(UID16), ONLY_I386 }, \
	{ SYS(name##32), CLASS_CREDS, arguments(UID) }
#define GET_ID(name) \
	{ SYS(name), CLASS_CREDS | CLASS_PURE }, { SYS(name##32), CLASS_CREDS | CLASS_PURE }

#define USER(id) FIELDS({ "uid", id })
#define GROUP(id) FIELDS({ "gid", id })
#define TWO_USERS(id) FIELDS({ "ruid", id }, { "euid", id })
#define TWO_GROUPS(id) FIELDS({ "rgid", id }, { "egid", id })
#define THREE_USERS(id) FIELDS({ "ruid", id }, { "euid", id }, { "suid", id })
#define THREE_GROUPS(id) FIELDS({ "rgid", id }, { "egid", id }, { "sgid", id })
#define GET_USERS(id) FIELDS({ "ruid", POINTER(id), OUT }, { "euid", POINTER(id), OUT }, \
	{ "suid", POINTER(id), OUT })
#define GET_GROUPS(id) FIELDS({ "rgid", POINTER(id), OUT }, { "egid", POINTER(id), OUT }, \
	{ "sgid", POINTER(id), OUT })
#define SET_LIST(id) FIELDS({ "size", INT }, { "list", ARRAY(id, PRINTER(groups)), IN, BY(0) })
#define GET_LIST(id) FIELDS({ "size", INT }, \
	{ "list", ARRAY(id, PRINTER(groups)), OUT, BY_RESULT_UP_TO(0) })

const struct weir_type weir_type_capability = {
	WEIR_KIND_ENUM, WORD, .constants = &weir_capabilities
};
static const struct weir_type header = {
	MEMBERS({ "version", ENUM(capability_versions) }, { "pid", PID })
};

const struct weir_row weir_credential_rows[] = {
	GET_ID(getuid), GET_ID(geteuid), GET_ID(getgid), GET_ID(getegid),
	ID_CALL(setuid, USER), ID_CALL(setgid, GROUP),
	ID_CALL(setfsuid, USER), ID_CALL(setfsgid, GROUP),
	ID_CALL(setreuid, TWO_USERS), ID_CALL(setregid, TWO_GROUPS),
	ID_CALL(setresuid, THREE_USERS), ID_CALL(setresgid, THREE_GROUPS),
	ID_CALL(getresuid, GET_USERS), ID_CALL(getresgid, GET_GROUPS),
	ID_CALL(setgroups, SET_LIST), ID_CALL(getgroups, GET_LIST),

	{ SYS(capget), CLASS_CREDS,
	  FIELDS({ "hdrp", POINTER(&header) }, { "datap", CAPABILITY_SETS, OUT }) },
	{ SYS(capset), CLASS_CREDS,
	  FIELDS({ "hdrp", POINTER(&header) }, { "datap", CAPABILITY_SETS }) },
	{ 0 },
};
/* clang-format on */
