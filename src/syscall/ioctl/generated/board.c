/* Generated from board.constants by scripts/generate_constants.py. */
#include "syscall/ioctl/generated/board.h"

const struct weir_constants weir_gpio_flags = {
	WEIR_ENTRIES(40){
		{ 0x1, "GPIO_V2_LINE_FLAG_USED" },
		{ 0x2, "GPIO_V2_LINE_FLAG_ACTIVE_LOW" },
		{ 0x4, "GPIO_V2_LINE_FLAG_INPUT" },
		{ 0x8, "GPIO_V2_LINE_FLAG_OUTPUT" },
		{ 0x10, "GPIO_V2_LINE_FLAG_EDGE_RISING" },
		{ 0x20, "GPIO_V2_LINE_FLAG_EDGE_FALLING" },
		{ 0x40, "GPIO_V2_LINE_FLAG_OPEN_DRAIN" },
		{ 0x80, "GPIO_V2_LINE_FLAG_OPEN_SOURCE" },
		{ 0x100, "GPIO_V2_LINE_FLAG_BIAS_PULL_UP" },
		{ 0x200, "GPIO_V2_LINE_FLAG_BIAS_PULL_DOWN" },
		{ 0x400, "GPIO_V2_LINE_FLAG_BIAS_DISABLED" },
		{ 0x800, "GPIO_V2_LINE_FLAG_EVENT_CLOCK_REALTIME" },
		{ 0x1000, "GPIO_V2_LINE_FLAG_EVENT_CLOCK_HTE" },
	},
	.count = 13,
	.unknown = "GPIO_V2_LINE_FLAG_???",
};

const struct weir_constants weir_gpio_attributes = {
	WEIR_ENTRIES(40){
		{ 0x1, "GPIO_V2_LINE_ATTR_ID_FLAGS" },
		{ 0x2, "GPIO_V2_LINE_ATTR_ID_OUTPUT_VALUES" },
		{ 0x3, "GPIO_V2_LINE_ATTR_ID_DEBOUNCE" },
	},
	.count = 3,
};

const struct weir_constants weir_gpio_line_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "GPIOLINE_FLAG_KERNEL" },
		{ 0x2, "GPIOLINE_FLAG_IS_OUT" },
		{ 0x4, "GPIOLINE_FLAG_ACTIVE_LOW" },
		{ 0x8, "GPIOLINE_FLAG_OPEN_DRAIN" },
		{ 0x10, "GPIOLINE_FLAG_OPEN_SOURCE" },
		{ 0x20, "GPIOLINE_FLAG_BIAS_PULL_UP" },
		{ 0x40, "GPIOLINE_FLAG_BIAS_PULL_DOWN" },
		{ 0x80, "GPIOLINE_FLAG_BIAS_DISABLE" },
	},
	.count = 8,
	.unknown = "GPIOLINE_FLAG_???",
};

const struct weir_constants weir_gpio_handle_flags = {
	WEIR_ENTRIES(40){
		{ 0x1, "GPIOHANDLE_REQUEST_INPUT" },
		{ 0x2, "GPIOHANDLE_REQUEST_OUTPUT" },
		{ 0x4, "GPIOHANDLE_REQUEST_ACTIVE_LOW" },
		{ 0x8, "GPIOHANDLE_REQUEST_OPEN_DRAIN" },
		{ 0x10, "GPIOHANDLE_REQUEST_OPEN_SOURCE" },
		{ 0x20, "GPIOHANDLE_REQUEST_BIAS_PULL_UP" },
		{ 0x40, "GPIOHANDLE_REQUEST_BIAS_PULL_DOWN" },
		{ 0x80, "GPIOHANDLE_REQUEST_BIAS_DISABLE" },
	},
	.count = 8,
	.unknown = "GPIOHANDLE_REQUEST_???",
};

const struct weir_constants weir_gpio_event_flags = {
	WEIR_ENTRIES(32){
		{ 0x3, "GPIOEVENT_REQUEST_BOTH_EDGES" },
		{ 0x1, "GPIOEVENT_REQUEST_RISING_EDGE" },
		{ 0x2, "GPIOEVENT_REQUEST_FALLING_EDGE" },
	},
	.count = 3,
	.unknown = "GPIOEVENT_REQUEST_???",
};

const struct weir_constants weir_counter_components = {
	WEIR_ENTRIES(40){
		{ 0x0, "COUNTER_COMPONENT_NONE" },
		{ 0x1, "COUNTER_COMPONENT_SIGNAL" },
		{ 0x2, "COUNTER_COMPONENT_COUNT" },
		{ 0x3, "COUNTER_COMPONENT_FUNCTION" },
		{ 0x4, "COUNTER_COMPONENT_SYNAPSE_ACTION" },
		{ 0x5, "COUNTER_COMPONENT_EXTENSION" },
	},
	.count = 6,
	.unknown = "COUNTER_COMPONENT_???",
};

const struct weir_constants weir_counter_scopes = {
	WEIR_ENTRIES(24){
		{ 0x0, "COUNTER_SCOPE_DEVICE" },
		{ 0x1, "COUNTER_SCOPE_SIGNAL" },
		{ 0x2, "COUNTER_SCOPE_COUNT" },
	},
	.count = 3,
	.unknown = "COUNTER_SCOPE_???",
};

const struct weir_constants weir_counter_events = {
	WEIR_ENTRIES(40){
		{ 0x0, "COUNTER_EVENT_OVERFLOW" },
		{ 0x1, "COUNTER_EVENT_UNDERFLOW" },
		{ 0x2, "COUNTER_EVENT_OVERFLOW_UNDERFLOW" },
		{ 0x3, "COUNTER_EVENT_THRESHOLD" },
		{ 0x4, "COUNTER_EVENT_INDEX" },
		{ 0x5, "COUNTER_EVENT_CHANGE_OF_STATE" },
		{ 0x6, "COUNTER_EVENT_CAPTURE" },
	},
	.count = 7,
	.unknown = "COUNTER_EVENT_???",
};

const struct weir_constants weir_ptp_stamp_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "PTP_ENABLE_FEATURE" },
		{ 0x2, "PTP_RISING_EDGE" },
		{ 0x4, "PTP_FALLING_EDGE" },
		{ 0x8, "PTP_STRICT_FLAGS" },
	},
	.count = 4,
	.unknown = "PTP_???",
};

const struct weir_constants weir_ptp_pulse_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "PTP_PEROUT_ONE_SHOT" },
		{ 0x2, "PTP_PEROUT_DUTY_CYCLE" },
		{ 0x4, "PTP_PEROUT_PHASE" },
	},
	.count = 3,
	.unknown = "PTP_PEROUT_???",
};

const struct weir_constants weir_ptp_pin_functions = {
	WEIR_ENTRIES(16){
		{ 0x0, "PTP_PF_NONE" },
		{ 0x1, "PTP_PF_EXTTS" },
		{ 0x2, "PTP_PF_PEROUT" },
		{ 0x3, "PTP_PF_PHYSYNC" },
	},
	.count = 4,
	.unknown = "PTP_PF_???",
};
