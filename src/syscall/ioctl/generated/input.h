/* Generated from input.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_input_events;
#define UAPI_EV_SYN 0x0
#define UAPI_EV_KEY 0x1
#define UAPI_EV_REL 0x2
#define UAPI_EV_ABS 0x3
#define UAPI_EV_MSC 0x4
#define UAPI_EV_SW 0x5
#define UAPI_EV_LED 0x11
#define UAPI_EV_SND 0x12
#define UAPI_EV_REP 0x14
#define UAPI_EV_FF 0x15
#define UAPI_EV_PWR 0x16
#define UAPI_EV_FF_STATUS 0x17
extern const struct weir_constants weir_input_keys;
extern const struct weir_constants weir_input_limits;
#define UAPI_KEY_MAX 0x2ff
extern const struct weir_constants weir_input_motions;
extern const struct weir_constants weir_touch_axes;
extern const struct weir_constants weir_input_others;
extern const struct weir_constants weir_input_switches;
extern const struct weir_constants weir_input_lights;
extern const struct weir_constants weir_input_sounds;
extern const struct weir_constants weir_input_repeats;
extern const struct weir_constants weir_input_properties;
extern const struct weir_constants weir_force_effects;
#define UAPI_FF_RUMBLE 0x50
#define UAPI_FF_PERIODIC 0x51
#define UAPI_FF_CONSTANT 0x52
#define UAPI_FF_SPRING 0x53
#define UAPI_FF_FRICTION 0x54
#define UAPI_FF_DAMPER 0x55
#define UAPI_FF_INERTIA 0x56
#define UAPI_FF_RAMP 0x57
#define UAPI_FF_SQUARE 0x58
#define UAPI_FF_TRIANGLE 0x59
#define UAPI_FF_SINE 0x5a
#define UAPI_FF_SAW_UP 0x5b
#define UAPI_FF_SAW_DOWN 0x5c
#define UAPI_FF_CUSTOM 0x5d
#define UAPI_FF_GAIN 0x60
#define UAPI_FF_AUTOCENTER 0x61
extern const struct weir_constants weir_force_states;
extern const struct weir_constants weir_infrared_modes;
extern const struct weir_constants weir_infrared_features;
