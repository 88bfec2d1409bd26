/* Generated from board.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_gpio_flags;
extern const struct weir_constants weir_gpio_attributes;
#define UAPI_GPIO_V2_LINE_ATTR_ID_FLAGS 0x1
#define UAPI_GPIO_V2_LINE_ATTR_ID_OUTPUT_VALUES 0x2
#define UAPI_GPIO_V2_LINE_ATTR_ID_DEBOUNCE 0x3
extern const struct weir_constants weir_gpio_line_flags;
extern const struct weir_constants weir_gpio_handle_flags;
extern const struct weir_constants weir_gpio_event_flags;
extern const struct weir_constants weir_counter_components;
extern const struct weir_constants weir_counter_scopes;
extern const struct weir_constants weir_counter_events;
extern const struct weir_constants weir_ptp_stamp_flags;
extern const struct weir_constants weir_ptp_pulse_flags;
#define UAPI_PTP_PEROUT_ONE_SHOT 0x1
#define UAPI_PTP_PEROUT_DUTY_CYCLE 0x2
#define UAPI_PTP_PEROUT_PHASE 0x4
extern const struct weir_constants weir_ptp_pin_functions;
