/* ioctl on namespaces, processes and other objects of the kernel. */
#include <asm/ioctl.h>
#include <linux/random.h>

#include "syscall/ioctl/driver.h"
#include "syscall/kernel/types.h"
#include "syscall/process/generated/lifecycle.h"
#include "syscall/process/printers.h"
#include "syscall/rows.h"

static void print_entropy(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct rand_pool_info pool;

	if (!weir_peek_or_address(decoder, value->name, value->number, &pool, sizeof(pool)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_signed(decoder, "entropy_count", pool.entropy_count);
	weir_emit_signed(decoder, "buf_size", pool.buf_size);
	weir_decode_counted(decoder, "buf", BUFFER, value->number + sizeof(pool),
			    (uint32_t)pool.buf_size);
	weir_emit_close(decoder);
}

/* The number, and after it the architecture that gives it its meaning. */
static void print_seccomp_call(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_syscall_number(decoder, value->name, weir_value_at(value, 0, sizeof(uint32_t)),
				 weir_value_at(value, sizeof(uint32_t), sizeof(uint32_t)));
}

static void print_notification(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_shown shown = weir_decode_cleared(
		decoder, value, weir_type_size(value->type->element, decoder->abi),
		weir_decode_plain);

	if (shown == WEIR_SHOWN_BEFORE)
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	if (shown != WEIR_SHOWN_AFTER)
		weir_emit_unread(decoder, value->name, value->number);
}

/* The kernel replaces the features that were asked for by those that it has. */
static void print_offered_features(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t asked;

	if (!weir_peek_before(decoder, decoder->args[2] + sizeof(uint64_t), &asked,
			      sizeof(asked)) ||
	    asked == value->number)
		return;
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_emit_mark(decoder, WEIR_MARK_LABEL);
	weir_decode_plain(decoder, value);
}

/* In JSON, each type of the union has a name of its own. */
static void print_as_uvalue(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value renamed = *value;

	renamed.name = weir_key(decoder, "uvalue", value->name);
	weir_decode_plain(decoder, &renamed);
}

static void print_parameter_left(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (!decoder->verbose ||
	    !weir_peek(decoder, value->number, weir_type_size(value->type->element, decoder->abi)))
		return;
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_decode_if(decoder, value, !decoder->failed);
}

static void print_attached_programs(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t room, count;

	if (!decoder->verbose || !weir_peek_before(decoder, value->number, &room, sizeof(room))) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	decoder->before = decoder->overwritten = false;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "ids_len", room);
	if (decoder->exit && !decoder->failed &&
	    weir_peek_into(decoder, value->number + sizeof(room), &count, sizeof(count))) {
		weir_emit_unsigned(decoder, "prog_cnt", count);
		weir_decode_counted(decoder, "ids", ARRAY(UINT), value->number + 2 * sizeof(room),
				    count);
	} else {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	}
	weir_emit_close(decoder);
}

/* Of a struct that is cut short, the mask alone. */
static void print_process_info(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value mask = *value;

	mask.counted = !weir_peek(decoder, value->number,
				  weir_type_size(value->type->element, decoder->abi));
	mask.count = sizeof(uint64_t);
	weir_decode_plain(decoder, &mask);
}

static void print_microseconds(struct weir_decoder *decoder, const struct weir_value *value)
{
	const unsigned int second = 1000 * 1000;
	unsigned int time = value->number;

	weir_emit_unsigned(decoder, value->name, time);
	if (time && decoder->emitter->style != WEIR_CONSTANTS_RAW)
		weir_emit_comment(decoder, "%u.%06u s", time / second, time % second);
}

/* clang-format off */
#define MOUNT_NAMESPACE \
	WRITES("mnt_ns_info", STRUCT({ "size", UINT }, { "nr_mounts", UINT }, { "mnt_ns_id", HEX64 }))

static const struct weir_case namespace[] = {
	{ UAPI_NS_GET_USERNS, NULL, FD },
	{ UAPI_NS_GET_PARENT, NULL, FD },
	{ UAPI_NS_GET_NSTYPE, NULL,
	  NUMBER(UNSIGNED, BYTES(4), .constants = &weir_namespace_types, PRINTER(weir_print_name_note)) },
	{ UAPI_NS_GET_OWNER_UID, WRITES("value", UID) },
	{ UAPI_NS_GET_MNTNS_ID, WRITES("id", HEX64) },
	{ UAPI_NS_GET_PID_FROM_PIDNS, TAKES("value", INT), PID },
	{ UAPI_NS_GET_TGID_FROM_PIDNS, TAKES("value", INT), PID },
	{ UAPI_NS_GET_PID_IN_PIDNS, TAKES("pid", PID) },
	{ UAPI_NS_GET_TGID_IN_PIDNS, TAKES("pid", PID) },
	{ UAPI_NS_MNT_GET_INFO, MOUNT_NAMESPACE },
	{ UAPI_NS_MNT_GET_NEXT, MOUNT_NAMESPACE, FD },
	{ UAPI_NS_MNT_GET_PREV, MOUNT_NAMESPACE, FD },
};
const struct weir_field weir_namespace_ioctls[] = REQUESTS(namespace);

#define IF_GOT(what) IF_BITS(0, UAPI_PIDFD_INFO_##what)
#define INFO_MASK FLAGS_OF(pidfd_info_masks, BYTES(8))
#define INFO_MEMBERS MEMBERS( \
	{ "mask", INFO_MASK }, { "cgroupid", U64, IF_GOT(CGROUPID) }, { "pid", PID, IF_GOT(PID) }, \
	{ "tgid", PID, IF_GOT(PID) }, { "ppid", PID, IF_GOT(PID) }, \
	{ "ruid", UID, IF_GOT(CREDS) }, { "rgid", UID, IF_GOT(CREDS) }, \
	{ "euid", UID, IF_GOT(CREDS) }, { "egid", UID, IF_GOT(CREDS) }, \
	{ "suid", UID, IF_GOT(CREDS) }, { "sgid", UID, IF_GOT(CREDS) }, \
	{ "fsuid", UID, IF_GOT(CREDS) }, { "fsgid", UID, IF_GOT(CREDS) }, \
	{ "exit_code", NUMBER(HEX, BYTES(4), .element = WAIT_STATUS, PRINTER(weir_print_in_brackets)), \
	  IF_GOT(EXIT) }, \
	{ "coredump_mask", FLAGS(coredump_flags), IF_GOT(COREDUMP) }, \
	{ "coredump_signal", SIGNAL, IF_GOT(COREDUMP_SIGNAL) }, \
	{ "coredump_code", UINT, IF_GOT(COREDUMP_CODE) }, \
	{ "supported_mask", INFO_MASK, IF_GOT(SUPPORTED_MASK), AT(80) })
#define WAIT_STATUS NUMBER(HEX, BYTES(4), PRINTER(weir_print_wait_status))
/* The struct has grown, and the request's number with it. */
#define GET_INFO(size) { (UAPI_PIDFD_GET_INFO & ~IOCSIZE_MASK) | (size) << _IOC_SIZESHIFT, \
	FIELDS({ "pidfd_info", POINTER(TYPE(INFO_MEMBERS, BYTES(size)), PRINTER(print_process_info)), OUT }) }

static const struct weir_case pidfd[] = { GET_INFO(88), GET_INFO(80), GET_INFO(72), GET_INFO(64) };
const struct weir_field weir_pidfd_ioctls[] = REQUESTS(pidfd);

static const struct weir_case perf[] = {
	{ UAPI_PERF_EVENT_IOC_ENABLE, TAKES("flags", FLAGS(perf_ioctl_flags)) },
	{ UAPI_PERF_EVENT_IOC_DISABLE, TAKES("flags", FLAGS(perf_ioctl_flags)) },
	{ UAPI_PERF_EVENT_IOC_RESET, TAKES("flags", FLAGS(perf_ioctl_flags)) },
	{ UAPI_PERF_EVENT_IOC_REFRESH, TAKES("value", INT) },
	{ UAPI_PERF_EVENT_IOC_PERIOD, READS("value", U64) },
	{ UAPI_PERF_EVENT_IOC_SET_OUTPUT, TAKES("other_fd", FD) },
	{ UAPI_PERF_EVENT_IOC_SET_BPF, TAKES("other_fd", FD) },
	{ UAPI_PERF_EVENT_IOC_PAUSE_OUTPUT, TAKES("value", ULONG) },
	EACH_ABI(PERF_EVENT_IOC_SET_FILTER, TAKES("filter", STRING)),
	EACH_ABI(PERF_EVENT_IOC_QUERY_BPF, FIELDS({ "query", POINTER(UINT, .flags = WEIR_TYPE_COLLECT,
		PRINTER(print_attached_programs)), READ_BACK })),
	EACH_ABI(PERF_EVENT_IOC_ID, WRITES("value", U64)),
	EACH_ABI(PERF_EVENT_IOC_MODIFY_ATTRIBUTES, TAKES("attr", &weir_type_perf_attr)),
};
const struct weir_field weir_perf_ioctls[] = REQUESTS(perf);

#define RANGE STRUCT({ "start", HEX64 }, { "len", HEX64 })
#define MODES(table) { "mode", FLAGS_OF(table, BYTES(8)) }
/* The kernel's answer is the last member. */
#define USERFAULT(size, name, type, ...) EXCHANGES("uffdio", PART(size, size, __VA_ARGS__), \
	PART(size, size, { name, type, AT((size) - 8) }))

static const struct weir_case userfault[] = {
	{ UAPI_UFFDIO_COPY, USERFAULT(40, "copy", HEX64, { "dst", HEX64 }, { "src", HEX64 },
				      { "len", HEX64 }, MODES(userfault_copy_modes)) },
	{ UAPI_UFFDIO_ZEROPAGE,
	  USERFAULT(32, "zeropage", HEX64, { "range", RANGE }, MODES(userfault_zero_modes)) },
	{ UAPI_UFFDIO_CONTINUE,
	  USERFAULT(32, "mapped", U64, { "range", RANGE }, MODES(userfault_continue_modes)) },
	{ UAPI_UFFDIO_POISON,
	  USERFAULT(32, "updated", U64, { "range", RANGE }, MODES(userfault_poison_modes)) },
	{ UAPI_UFFDIO_WRITEPROTECT,
	  READS("uffdio", STRUCT({ "range", RANGE }, MODES(userfault_protect_modes))) },
	{ UAPI_UFFDIO_WAKE, READS("range", RANGE) },
	{ UAPI_UFFDIO_UNREGISTER, READS("range", RANGE) },
	{ UAPI_UFFDIO_REGISTER, USERFAULT(32, "ioctls", FLAGS_OF(userfault_requests, BYTES(8)),
					  { "range", RANGE }, MODES(userfault_register_modes)) },
	{ UAPI_UFFDIO_API, EXCHANGES("uffdio",
		PART(24, 24, { "api", HEX64 }, { "features", FLAGS_OF(userfault_features, BYTES(8)) }),
		PART(24, 24, { "features", FLAGS_OF(userfault_features, BYTES(8), PRINTER(print_offered_features)), AT(8) },
		     { "ioctls", FLAGS_OF(userfault_requests, BYTES(8)) })) },
};
const struct weir_field weir_userfault_ioctls[] = REQUESTS(userfault);

static const struct weir_type notification = { MEMBERS(
	{ "id", HEX64 }, { "pid", PID }, { "flags", HEX32 },
	{ "data", STRUCT({ "nr", OPAQUE(8, 8, print_seccomp_call) }, { "arch", ENUM(audit_arches), AT(4) },
			 { "instruction_pointer", NUMBER(ADDRESS, BYTES(8)) },
			 { "args", ELEMENTS(HEX64, 6) }) }),
};

static const struct weir_case seccomp[] = {
	{ UAPI_SECCOMP_IOCTL_NOTIF_RECV,
	  FIELDS({ "notification", POINTER(&notification, PRINTER(print_notification)), READ_BACK }) },
	{ UAPI_SECCOMP_IOCTL_NOTIF_SEND,
	  READS("response", STRUCT({ "id", HEX64 }, { "val", S64 },
				   { "error", NUMBER(SIGNED, BYTES(4), PRINTER(weir_print_number_or_error)) },
				   { "flags", FLAGS(seccomp_response_flags) })) },
	{ UAPI_SECCOMP_IOCTL_NOTIF_ID_VALID, READS("id", HEX64) },
	{ UAPI_SECCOMP_IOCTL_NOTIF_ID_VALID_WRONG_DIR, READS("id", HEX64) },
	{ UAPI_SECCOMP_IOCTL_NOTIF_ADDFD,
	  READS("addfd", STRUCT({ "id", HEX64 }, { "flags", FLAGS(seccomp_addfd_flags) }, { "srcfd", FD },
				{ "newfd", INT }, { "newfd_flags", FLAGS(descriptor_flags) })) },
	{ UAPI_SECCOMP_IOCTL_NOTIF_SET_FLAGS, TAKES("flags", FLAGS_OF(seccomp_listener_flags, WORD)) },
};
const struct weir_field weir_seccomp_ioctls[] = REQUESTS(seccomp);

static const struct weir_type epoll_parameters = { MEMBERS(
	{ "busy_poll_usecs", NUMBER(UNSIGNED, BYTES(4), PRINTER(print_microseconds)) },
	{ "busy_poll_budget", U16 }, { "prefer_busy_poll", HEX8 },
	{ "__pad", HEX8, NONZERO }),
};

static const struct weir_case epoll[] = {
	{ UAPI_EPIOCSPARAMS, READS("params", &epoll_parameters) },
	{ UAPI_EPIOCGPARAMS, WRITES("params", &epoll_parameters) },
};
const struct weir_field weir_epoll_ioctls[] = REQUESTS(epoll);

static const struct weir_case entropy[] = {
	{ UAPI_RNDGETENTCNT, WRITES("value", INT) },
	{ UAPI_RNDADDTOENTCNT, READS("value", INT) },
	{ UAPI_RNDADDENTROPY, TAKES("pool_info", COLLECTED(print_entropy)) },
	{ UAPI_RNDZAPENTCNT },
	{ UAPI_RNDCLEARPOOL },
	{ UAPI_RNDRESEEDCRNG },
};
const struct weir_field weir_random_ioctls[] = REQUESTS(entropy);

static const struct weir_type rtc_time = { MEMBERS(
	{ "tm_sec", INT }, { "tm_min", INT }, { "tm_hour", INT }, { "tm_mday", INT },
	{ "tm_mon", INT }, { "tm_year", INT }, { "tm_wday", INT, VERBOSE },
	{ "tm_yday", INT, VERBOSE }, { "tm_isdst", INT, VERBOSE }),
};
static const struct weir_type rtc_alarm = { MEMBERS(
	{ "enabled", U8 }, { "pending", U8 }, { "time", &rtc_time }),
};
static const struct weir_type rtc_pll = { MEMBERS(
	{ "pll_ctrl", INT }, { "pll_value", INT }, { "pll_max", INT }, { "pll_min", INT },
	{ "pll_posmult", INT }, { "pll_negmult", INT }, { "pll_clock", LONG }),
};

#define PARAMETER_VALUES(name, ...) \
	static const struct weir_case name##_cases[] = { \
		{ UAPI_RTC_PARAM_FEATURES, FIELDS({ "features", FLAGS_OF(rtc_features, BYTES(8), PRINTER(print_as_uvalue)) }, __VA_ARGS__) }, \
		{ UAPI_RTC_PARAM_CORRECTION, FIELDS({ "svalue", S64 }, __VA_ARGS__) }, \
		{ UAPI_RTC_PARAM_BACKUP_SWITCH_MODE, FIELDS({ "mode", ENUM_OF(rtc_backup_modes, BYTES(8), PRINTER(print_as_uvalue)) }, __VA_ARGS__) }, \
	}; \
	static const struct weir_field name[] = { \
		CHOICE(0, name##_cases, .otherwise = FIELDS({ "uvalue", HEX64 }, __VA_ARGS__)), { 0 } }
#define PARAMETER { "param", ENUM64(rtc_parameters) }
#define PARAMETER_PAD { "__pad", HEX32, AT(20), NONZERO }
#define BY_PARAMETER(values) { NULL, TYPE(WEIR_KIND_CHOICE, .choice = &(const struct weir_choice){ .otherwise = (values) }), BY(0) }
PARAMETER_VALUES(set_values, { "index", UINT }, PARAMETER_PAD);
PARAMETER_VALUES(got_values, PARAMETER_PAD);

static const struct weir_case rtc[] = {
	{ UAPI_RTC_PARAM_GET, ANSWERS_WITH("rtc_param", OF(24, PARAMETER, { "index", UINT, AT(16) }, PARAMETER_PAD),
				      OF(24, { NULL, U64 }, BY_PARAMETER(got_values)), print_parameter_left) },
	{ UAPI_RTC_PARAM_SET, READS("rtc_param", OF(24, PARAMETER, BY_PARAMETER(set_values))) },
	{ UAPI_RTC_RD_TIME, WRITES("rtc_time", &rtc_time) },
	{ UAPI_RTC_SET_TIME, READS("rtc_time", &rtc_time) },
	{ UAPI_RTC_ALM_READ, WRITES("rtc_time", &rtc_time) },
	{ UAPI_RTC_ALM_SET, READS("rtc_time", &rtc_time) },
	{ UAPI_RTC_WKALM_RD, WRITES("rtc_wkalrm", &rtc_alarm) },
	{ UAPI_RTC_WKALM_SET, READS("rtc_wkalrm", &rtc_alarm) },
	EACH_ABI(RTC_IRQP_READ, WRITES("value", ULONG)),
	EACH_ABI(RTC_IRQP_SET, TAKES("value", ULONG)),
	EACH_ABI(RTC_EPOCH_READ, WRITES("value", ULONG)),
	EACH_ABI(RTC_EPOCH_SET, TAKES("value", ULONG)),
	EACH_ABI(RTC_PLL_GET, WRITES("rtc_pll_info", &rtc_pll)),
	EACH_ABI(RTC_PLL_SET, READS("rtc_pll_info", &rtc_pll)),
	{ UAPI_RTC_VL_READ, WRITES("flags", FLAGS(low_voltage_flags)) },
	{ UAPI_RTC_VL_CLR },
	{ UAPI_RTC_AIE_ON }, { UAPI_RTC_AIE_OFF }, { UAPI_RTC_UIE_ON }, { UAPI_RTC_UIE_OFF },
	{ UAPI_RTC_PIE_ON }, { UAPI_RTC_PIE_OFF }, { UAPI_RTC_WIE_ON }, { UAPI_RTC_WIE_OFF },
};
const struct weir_field weir_rtc_ioctls[] = REQUESTS(rtc);

static const struct weir_case inotify[] = { { UAPI_INOTIFY_IOC_SETNEXTWD, TAKES("value", INT) } };
const struct weir_field weir_inotify_ioctls[] = REQUESTS(inotify);
/* clang-format on */
