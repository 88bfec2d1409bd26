/* ioctl on what a small board has: GPIO lines, counters, watchdogs and PTP clocks. */
#include "syscall/ioctl/generated/board.h"
#include "syscall/ioctl/driver.h"

enum {
	MOST_LINES = 64,
	MOST_ATTRIBUTES = 10,
	MOST_SAMPLES = 25,
	ATTRIBUTE_SIZE = 16,
};

static bool is_plain_attribute(const struct weir_value *value)
{
	uint64_t id_and_padding = weir_value_at(value, 0, sizeof(uint64_t));

	return id_and_padding >= UAPI_GPIO_V2_LINE_ATTR_ID_FLAGS &&
	       id_and_padding <= UAPI_GPIO_V2_LINE_ATTR_ID_DEBOUNCE;
}

/* One of a known kind is shown as just its value. */
static void show_attribute_members(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t id = weir_value_at(value, 0, sizeof(id));
	uint32_t padding = weir_value_at(value, sizeof(id), sizeof(padding));
	uint64_t data = weir_value_at(value, sizeof(uint64_t), sizeof(data));

	if (!is_plain_attribute(value)) {
		weir_emit_unsigned(decoder, "id", id);
		if (padding)
			weir_emit_hex(decoder, "padding", padding);
		weir_emit_hex(decoder, "data", data);
	} else if (id == UAPI_GPIO_V2_LINE_ATTR_ID_FLAGS) {
		weir_emit_flags(decoder, "flags", &weir_gpio_flags, data);
	} else if (id == UAPI_GPIO_V2_LINE_ATTR_ID_OUTPUT_VALUES) {
		weir_emit_hex(decoder, "values", data);
	} else {
		weir_emit_unsigned(decoder, "debounce_period_us", (uint32_t)data);
	}
}

static void print_attribute(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_struct);
	show_attribute_members(decoder, value);
	weir_emit_close(decoder);
}

static void print_masked_attribute(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (is_plain_attribute(value))
		show_attribute_members(decoder, value);
	else
		print_attribute(decoder, value);
}

/* Each sample of the clock lies between two of the system's. */
static void print_samples(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_some(decoder, value->name, value->type->element, value->bytes,
		       2 * WEIR_MIN(value->count, MOST_SAMPLES) + 1);
}

/* clang-format off */
#define NAME CHARS(32)
#define IF_ANY(field) IF_BITS(field, UINT32_MAX)

static const struct weir_type line_config = SIZED(272, { "flags", FLAGS64(gpio_flags) }, { "num_attrs", UINT },
	SPARE("padding", HEX32, 5),
	{ "attrs", SOME(STRUCT({ "attr", OPAQUE(ATTRIBUTE_SIZE, ATTRIBUTE_SIZE, print_masked_attribute) }, { "mask", HEX64 }),
			MOST_ATTRIBUTES), BY(1), IF_ANY(1) });
static const struct weir_type line_request = SIZED(592, { "num_lines", UINT, AT(560) },
	{ "offsets", SOME(UINT, MOST_LINES), BY(0), AT(0) }, { "consumer", NAME }, { "config", &line_config },
	{ "event_buffer_size", UINT, AT(564), NONZERO }, SPARE("padding", HEX32, 5));
static const struct weir_type line_info = SIZED(256, { "name", NAME }, { "consumer", NAME },
	{ "flags", FLAGS64(gpio_flags), AT(72) }, { "num_attrs", UINT, AT(68) },
	{ "attrs", SOME(OPAQUE(ATTRIBUTE_SIZE, ATTRIBUTE_SIZE, print_attribute), MOST_ATTRIBUTES), BY(3), AT(80), IF_ANY(3) },
	SPARE("padding", HEX32, 4));
static const struct weir_type old_line_info = SIZED(72, { "flags", FLAGS(gpio_line_flags), AT(4) },
	{ "name", NAME }, { "consumer", NAME });
static const struct weir_type old_line_request = SIZED(364, { "lines", UINT, AT(356) },
	{ "lineoffsets", SOME(UINT, MOST_LINES), BY(0), AT(0) }, { "flags", FLAGS(gpio_handle_flags) },
	{ "default_values", SOME(U8, MOST_LINES), BY(0) }, { "consumer_label", NAME });
static const struct weir_type old_event_request = SIZED(48, { "lineoffset", UINT },
	{ "handleflags", FLAGS(gpio_handle_flags) }, { "eventflags", FLAGS(gpio_event_flags) }, { "consumer_label", NAME });
static const struct weir_type old_values = { MEMBERS({ "values", SOME(U8, MOST_LINES) }) };

#define GETS_FD(name, type, size) ANSWERS(name, type, OF(size, { "fd", FD, AT((size) - 4) }))
#define LINE_INFO ANSWERS("line_info", OF(256, { "offset", UINT, AT(64) }), &line_info)
#define OLD_LINE_INFO ANSWERS("line_info", OF(72, { "line_offset", UINT }), &old_line_info)

static const struct weir_case gpio[] = {
	{ UAPI_GPIO_V2_LINE_GET_VALUES_IOCTL, ANSWERS("line_values", OF(16, { "mask", HEX64, AT(8) }), OF(16, { "bits", HEX64 })) },
	{ UAPI_GPIO_V2_LINE_SET_VALUES_IOCTL, READS("line_values", STRUCT({ "bits", HEX64 }, { "mask", HEX64 })) },
	{ UAPI_GPIOHANDLE_GET_LINE_VALUES_IOCTL, WRITES("line_values", &old_values) },
	{ UAPI_GPIOHANDLE_SET_LINE_VALUES_IOCTL, READS("line_values", &old_values) },
	{ UAPI_GPIO_GET_CHIPINFO_IOCTL, WRITES("chip_info", STRUCT({ "name", NAME }, { "label", NAME }, { "lines", UINT })) },
	{ UAPI_GPIO_V2_GET_LINEINFO_IOCTL, LINE_INFO },
	{ UAPI_GPIO_V2_GET_LINEINFO_WATCH_IOCTL, LINE_INFO },
	{ UAPI_GPIO_GET_LINEINFO_IOCTL, OLD_LINE_INFO },
	{ UAPI_GPIO_GET_LINEINFO_WATCH_IOCTL, OLD_LINE_INFO },
	{ UAPI_GPIO_GET_LINEINFO_UNWATCH_IOCTL, READS("line_info", STRUCT({ "offset", UINT })) },
	{ UAPI_GPIO_V2_GET_LINE_IOCTL, GETS_FD("line_request", &line_request, 592) },
	{ UAPI_GPIO_GET_LINEHANDLE_IOCTL, GETS_FD("line_request", &old_line_request, 364) },
	{ UAPI_GPIO_GET_LINEEVENT_IOCTL, GETS_FD("line_request", &old_event_request, 48) },
	{ UAPI_GPIO_V2_LINE_SET_CONFIG_IOCTL, READS("line_config", &line_config) },
	{ UAPI_GPIOHANDLE_SET_CONFIG_IOCTL, READS("line_config", OF(84, { "flags", FLAGS(gpio_handle_flags) },
		{ "default_values", SOME(U8, MOST_LINES) })) },
};
const struct weir_field weir_gpio_ioctls[] = DRIVER(gpio);

static const struct weir_case counter[] = {
	{ UAPI_COUNTER_ADD_WATCH_IOCTL, READS("watch", STRUCT(
		{ "component", STRUCT({ "type", ENUM8(counter_components) }, { "scope", ENUM8(counter_scopes) },
				      { "parent", U8 }, { "id", U8 }) },
		{ "event", ENUM8(counter_events) }, { "channel", U8 })) },
	{ UAPI_COUNTER_ENABLE_EVENTS_IOCTL },
	{ UAPI_COUNTER_DISABLE_EVENTS_IOCTL },
};
const struct weir_field weir_counter_ioctls[] = DRIVER(counter);

#define GETS(name) { UAPI_WDIOC_GET##name, WRITES("value", INT) }

static const struct weir_case watchdog[] = {
	{ UAPI_WDIOC_KEEPALIVE },
	GETS(STATUS), GETS(BOOTSTATUS), GETS(TEMP), GETS(TIMEOUT), GETS(PRETIMEOUT), GETS(TIMELEFT),
	{ UAPI_WDIOC_SETTIMEOUT, READS("value", INT) },
	{ UAPI_WDIOC_SETPRETIMEOUT, READS("value", INT) },
};
const struct weir_field weir_watchdog_ioctls[] = DRIVER(watchdog);

#define UNUSED(name, type, number) { name, SOME(type, number), NONZERO }
#define TIME_MEMBERS MEMBERS({ "sec", S64 }, { "nsec", UINT }, { "reserved", HEX32, NONZERO })
static const struct weir_type span = { TIME_MEMBERS };
static const struct weir_type date = { TIME_MEMBERS, PRINTER(weir_print_dated) };

/* The first version of each request ignores the reserved members, which are then not shown. */
#define PULSE(first, first_type, last) FIELDS({ first, first_type, AT(0) }, { "period", &span }, { "index", UINT }, \
	{ "flags", FLAGS(ptp_pulse_flags) }, last)
#define PULSES(name, reserved) \
	static const struct weir_case name##_cases[] = { \
		{ 0, PULSE("start", &date, UNUSED(reserved, HEX32, 4)) }, \
		{ UAPI_PTP_PEROUT_PHASE, PULSE("phase", &span, UNUSED(reserved, HEX32, 4)) }, \
		{ UAPI_PTP_PEROUT_DUTY_CYCLE, PULSE("start", &date, ON) }, \
	}; \
	static const struct weir_type name = SIZED(56, { NULL, UINT, AT(36) }, \
		CHOICE(0, name##_cases, .mask = UAPI_PTP_PEROUT_PHASE | UAPI_PTP_PEROUT_DUTY_CYCLE, \
		       .otherwise = PULSE("phase", &span, ON)))
#define ON { "on", &span }
PULSES(old_pulses, NULL);
PULSES(pulses, "rsv");

#define STAMPS(reserved) READS("stamps", STRUCT({ "index", UINT }, { "flags", FLAGS(ptp_stamp_flags) }, UNUSED(reserved, HEX32, 2)))
#define PIN_USE { "func", ENUM(ptp_pin_functions), AT(68) }, { "chan", UINT }
#define PIN_INDEX { "index", UINT, AT(64) }
#define GET_PIN(reserved) EXCHANGES("pin", OF(96, PIN_INDEX, { reserved, SOME(HEX32, 5), AT(76), NONZERO }), \
	OF(96, { "name", CHARS(64) }, PIN_USE))
#define SET_PIN(reserved) READS("pin", OF(96, PIN_INDEX, PIN_USE, UNUSED(reserved, HEX32, 5)))
#define SAMPLES(size, ...) EXCHANGES("offset", OF(size, { "n_samples", UINT }, UNUSED("rsv", HEX32, 3)), \
	OF(size, { NULL, UINT }, { "ts", __VA_ARGS__, BY(0), AT(16) }))
#define BOTH(request, fields) { UAPI_PTP_##request, fields }, { UAPI_PTP_##request##2, fields }

static const struct weir_field abilities[] = { { "caps", POINTER(STRUCT({ "max_adj", INT }, { "n_alarm", INT },
	{ "n_ext_ts", INT }, { "n_per_out", INT }, { "pps", INT }, { "n_pins", INT }, { "cross_timestamping", INT },
	{ "adjust_phase", INT }, UNUSED("rsv", HEX32, 12))), OUT }, { 0 } };
static const struct weir_field precise[] = { { "offset", POINTER(STRUCT({ "device", &date },
	{ "sys_realtime", &date }, { "sys_monoraw", &span }, UNUSED("rsv", HEX32, 4))), OUT }, { 0 } };
#define OFFSETS SAMPLES(832, TYPE(WEIR_KIND_ELEMENTS, .element = &date, .count = 2 * MOST_SAMPLES + 1, PRINTER(print_samples)))
#define TRIPLES SAMPLES(1216, SOME(ELEMENTS(&date, 3), MOST_SAMPLES))

static const struct weir_case ptp[] = {
	BOTH(SYS_OFFSET_PRECISE, precise),
	{ UAPI_PTP_SYS_OFFSET_EXTENDED, TRIPLES }, { UAPI_PTP_SYS_OFFSET_EXTENDED2, TRIPLES },
	{ UAPI_PTP_SYS_OFFSET, OFFSETS }, { UAPI_PTP_SYS_OFFSET2, OFFSETS },
	BOTH(CLOCK_GETCAPS, abilities),
	{ UAPI_PTP_ENABLE_PPS, TAKES("arg", HEX_LONG) }, { UAPI_PTP_ENABLE_PPS2, TAKES("arg", HEX_LONG) },
	{ UAPI_PTP_EXTTS_REQUEST, STAMPS(NULL) }, { UAPI_PTP_EXTTS_REQUEST2, STAMPS("rsv") },
	{ UAPI_PTP_PEROUT_REQUEST, READS("pulses", &old_pulses) }, { UAPI_PTP_PEROUT_REQUEST2, READS("pulses", &pulses) },
	{ UAPI_PTP_PIN_GETFUNC, GET_PIN(NULL) }, { UAPI_PTP_PIN_GETFUNC2, GET_PIN("rsv") },
	{ UAPI_PTP_PIN_SETFUNC, SET_PIN(NULL) }, { UAPI_PTP_PIN_SETFUNC2, SET_PIN("rsv") },
};
const struct weir_field weir_ptp_ioctls[] = DRIVER(ptp);
/* clang-format on */
