/* Users, groups and capabilities. */
#include <linux/limits.h>

#include "syscall/plan/planner.h"
#include "syscall/process/generated/credentials.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

enum {
	CAPABILITY_SETS = 3,
	CAPABILITIES_PER_WORD = 32,
};

static void print_groups(struct weir_decoder *decoder, const struct weir_value *value)
{
	/* With a size of 0, getgroups only counts them. */
	bool only_counted = value->out && decoder->result > (uint32_t)decoder->args[0];

	weir_decode_if(decoder, value, value->count <= NGROUPS_MAX && !only_counted);
}

static void show_capability_word(struct weir_decoder *decoder, uint32_t bits, unsigned int first)
{
	struct weir_expression expression;
	uint32_t unnamed = 0;

	if (!weir_constant_find(&weir_capabilities, first + __builtin_ctz(bits))) {
		weir_emit_enum(decoder, NULL, &(struct weir_constants){ .unknown = "CAP_???" },
			       bits);
		return;
	}
	if (!weir_open_expression(decoder, NULL, bits, WEIR_FORMAT_HEX, &weir_group_or,
				  &expression))
		return;
	for (; bits; bits &= bits - 1) {
		const char *name =
			weir_constant_name(&weir_capabilities, first + __builtin_ctz(bits));

		if (name)
			weir_emit_wordf(decoder, NULL, "%s%s",
					decoder->emitter->structured ? "" : "1<<", name);
		else
			unnamed |= bits & -bits;
	}
	if (unnamed)
		weir_emit_hex(decoder, NULL, unnamed);
	weir_close_expression(decoder, &expression);
}

static size_t capability_words(struct weir_decoder *decoder)
{
	uint32_t header[2];

	if (!weir_peek_before(decoder, decoder->args[0], header, sizeof(header)))
		return 0;
	if (header[0] == UAPI__LINUX_CAPABILITY_VERSION_2 ||
	    header[0] == UAPI__LINUX_CAPABILITY_VERSION_3)
		return 2;
	return 1;
}

static void print_capability_sets(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const char *const names[] = { "effective", "permitted", "inheritable" };
	uint32_t words[2][CAPABILITY_SETS] = { 0 };
	size_t count = capability_words(decoder);

	if (!count) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	if (!weir_peek_or_address(decoder, value->name, value->number, words,
				  count * sizeof(words[0])))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	for (size_t set = 0; set < CAPABILITY_SETS; set++) {
		weir_emit_open(decoder, names[set], &weir_group_or);
		if (!words[0][set] && !words[1][set] && !decoder->emitter->structured)
			weir_emit_unsigned(decoder, NULL, 0);
		for (size_t word = 0; word < count; word++) {
			if (words[word][set])
				show_capability_word(decoder, words[word][set],
						     word * CAPABILITIES_PER_WORD);
		}
		weir_emit_close(decoder);
	}
	weir_emit_close(decoder);
}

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
#define CAPABILITY_SETS TYPE(WEIR_KIND_POINTER, WORD, PRINTER(print_capability_sets), \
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
#define SET_LIST(id) FIELDS({ "size", INT }, { "list", ARRAY(id, PRINTER(print_groups)), IN, BY(0) })
#define GET_LIST(id) FIELDS({ "size", INT }, \
	{ "list", ARRAY(id, PRINTER(print_groups)), OUT, BY_RESULT_UP_TO(0) })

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
