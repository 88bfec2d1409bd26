/* ioctl on input devices and infrared remote controls. */
#include <asm/ioctl.h>

#include "syscall/ioctl/driver.h"
#include "syscall/ioctl/generated/input.h"

enum {
	BRIEF_BIT_COUNT = 4,
};

static void show_bit_names(struct weir_decoder *decoder, const struct weir_value *value,
			   const uint8_t *bits, size_t count)
{
	size_t shown = 0;

	weir_emit_open(decoder, value->name, &weir_group_set);
	for (size_t bit = 0; bit < count; bit++) {
		if (!(bits[bit / 8] >> bit % 8 & 1))
			continue;
		if (decoder->abbreviated && shown++ == BRIEF_BIT_COUNT) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		weir_emit_enum(decoder, NULL, value->type->constants, bit);
	}
	weir_emit_close(decoder);
}

/* The call returns how many bytes it has written. The type's count is that of the bits there are.
 */
static void print_bits(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_constant_style style = decoder->emitter->style;
	size_t word_bits = 8 * (size_t)decoder->word;
	size_t count = WEIR_MIN(8 * WEIR_MIN((uint64_t)decoder->result, _IOC_SIZEMASK),
				value->type->count);
	size_t words = (count + word_bits - 1) / word_bits;
	const uint8_t *bits = words && decoder->verbose
				      ? weir_peek(decoder, value->number, words * decoder->word)
				      : NULL;

	if (!bits) {
		weir_emit_unread(decoder, value->name, value->number);
	} else if (style == WEIR_CONSTANTS_ABBREV || decoder->emitter->structured) {
		show_bit_names(decoder, value, bits, count);
	} else if (style == WEIR_CONSTANTS_RAW) {
		weir_emit_some(decoder, value->name, HEX_LONG, bits, words);
	} else {
		weir_emit_open(decoder, value->name, &weir_group_explained);
		show_bit_names(decoder, value, bits, count);
		weir_emit_some(decoder, value->name, HEX_LONG, bits, words);
		weir_emit_close(decoder);
	}
}

static void print_slots(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = _IOC_SIZE(decoder->args[WEIR_IOCTL_REQUEST]);
	struct weir_value slots = { .size = size };

	slots.bytes = size >= sizeof(int) && decoder->verbose
			      ? weir_peek(decoder, value->number, size)
			      : NULL;
	if (!slots.bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "code", &weir_touch_axes, weir_value_at(&slots, 0, sizeof(int)));
	weir_emit_some(decoder, "values", INT, (const char *)slots.bytes + sizeof(int),
		       size / sizeof(int) - 1);
	weir_emit_close(decoder);
}

/* Older programs have no room for the resolution. */
static void print_axis(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = _IOC_SIZE(decoder->args[WEIR_IOCTL_REQUEST]);
	struct weir_value axis = { value->name, value->type->element };
	size_t known = weir_type_size(axis.type, decoder->abi);

	axis.size = size < known ? known - sizeof(int) : known;
	axis.bytes = size >= axis.size && decoder->verbose
			     ? weir_peek(decoder, value->number, axis.size)
			     : NULL;
	if (!axis.bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members(decoder, &axis);
	if (size > axis.size && !decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

static void print_keycode_pair(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_pair);
	weir_decode_members(decoder, value);
	weir_emit_close(decoder);
}

/* clang-format off */
#define ENVELOPE { "envelope", STRUCT({ "attack_length", U16 }, { "attack_level", U16 }, \
	{ "fade_length", U16 }, { "fade_level", HEX16 }) }
#define EFFECT(name, ...) FIELDS({ name, STRUCT(__VA_ARGS__), AT(16), VERBOSE })

static const struct weir_case effects[] = {
	{ UAPI_FF_RUMBLE, EFFECT("rumble", { "strong_magnitude", U16 }, { "weak_magnitude", U16 }) },
	{ UAPI_FF_CONSTANT, EFFECT("constant", { "level", S16 }, ENVELOPE) },
	{ UAPI_FF_RAMP, EFFECT("ramp", { "start_level", S16 }, { "end_level", S16 }, ENVELOPE) },
	{ UAPI_FF_PERIODIC, EFFECT("periodic", { "waveform", U16 }, { "period", U16 }, { "magnitude", S16 },
		{ "offset", S16 }, { "phase", U16 }, ENVELOPE, { "custom_len", UINT }, { "custom_data", ADDRESS }) },
};
static const struct weir_type effect = {
	MEMBERS({ "type", ENUM16(force_effects) }, { "id", S16 }, { "direction", U16 },
		{ "trigger", STRUCT({ "button", U16 }, { "interval", U16 }), VERBOSE },
		{ "replay", STRUCT({ "length", U16 }, { "delay", U16 }), VERBOSE }, CHOICE(0, effects)),
	.size = { 48, 44 }
};
static const struct weir_type keycode = {
	MEMBERS({ "scancode", UINT }, { "keycode", ENUM(input_keys) }), PRINTER(print_keycode_pair)
};
static const struct weir_type keymap_entry = {
	MEMBERS({ "flags", U8 }, { "len", U8 }, { "index", U16, VERBOSE }, { "keycode", ENUM(input_keys), VERBOSE },
		{ "scancode", ELEMENTS(HEX8, 32), VERBOSE })
};
static const struct weir_type axis = {
	MEMBERS({ "value", UINT }, { "minimum", UINT }, { "maximum", UINT, VERBOSE }, { "fuzz", UINT, VERBOSE },
		{ "flat", UINT, VERBOSE }, { "resolution", UINT, VERBOSE })
};

/* These have a parameter in their number, and are known without their size. */
#define GET(number) _IOC(_IOC_READ, 'E', number, 0)
#define TEXT FIELDS({ "name", BUFFER, OUT, BY_RESULT })
#define BITS(table, last) FIELDS({ "codes", NUMBER(ADDRESS, WORD, .constants = &weir_##table, \
	.count = (last), .flags = WEIR_TYPE_COLLECT, PRINTER(print_bits)), OUT })
#define CODES(type, table, last) { GET(0x20 + UAPI_EV_##type), BITS(table, last) }

static const struct weir_case axes[] = {
	{ GET(0x40), FIELDS({ "absinfo", POINTER(&axis, PRINTER(print_axis)), OUT }) },
	{ _IOC(_IOC_WRITE, 'E', 0xc0, 0), FIELDS({ "absinfo", POINTER(&axis, PRINTER(print_axis)) }) },
};
static const struct weir_field by_axis[] = {
	CHOICE(1, axes, .mask = ~(IOCSIZE_MASK | 0x3fU), .otherwise = weir_unknown_pointer_ioctls), { 0 }
};
static const struct weir_case sized[] = {
	{ GET(0x06), TEXT }, { GET(0x07), TEXT }, { GET(0x08), TEXT },
	{ GET(0x09), BITS(input_properties, 0x1f) },
	{ GET(0x0a), FIELDS({ "slots", COLLECTED(print_slots), OUT }) },
	{ GET(0x18), BITS(input_keys, UAPI_KEY_MAX) },
	{ GET(0x19), BITS(input_lights, 0xf) },
	{ GET(0x1a), BITS(input_sounds, 7) },
	{ GET(0x1b), BITS(input_switches, 0x10) },
	CODES(SYN, input_events, 0x1f), CODES(KEY, input_keys, UAPI_KEY_MAX), CODES(REL, input_motions, 0xf),
	CODES(ABS, input_axes, 0x3f), CODES(MSC, input_others, 7), CODES(SW, input_switches, 0x10),
	CODES(LED, input_lights, 0xf), CODES(SND, input_sounds, 7), CODES(REP, input_repeats, 1),
	CODES(FF, force_effects, 0x7f), CODES(FF_STATUS, force_states, 1),
	{ GET(0x20 + UAPI_EV_PWR), WRITES("value", INT) },
};
static const struct weir_field by_number[] = {
	CHOICE(1, sized, .mask = ~(uint32_t)IOCSIZE_MASK, .otherwise = by_axis), { 0 }
};
static const struct weir_case input[] = {
	{ UAPI_EVIOCGVERSION, WRITES("bits", HEX32) },
	{ UAPI_EVIOCGID, WRITES("input_id", STRUCT({ "bustype", U16 }, { "vendor", U16 }, { "product", U16 },
						   { "version", U16 })) },
	{ UAPI_EVIOCGREP, WRITES("values", ELEMENTS(UINT, 2)) },
	{ UAPI_EVIOCSREP, READS("values", ELEMENTS(UINT, 2)) },
	{ UAPI_EVIOCGKEYCODE, WRITES("keycode", &keycode) },
	{ UAPI_EVIOCSKEYCODE, READS("keycode", &keycode) },
	{ UAPI_EVIOCGKEYCODE_V2, WRITES("keymap_entry", &keymap_entry) },
	{ UAPI_EVIOCSKEYCODE_V2, READS("keymap_entry", &keymap_entry) },
	{ UAPI_EVIOCGEFFECTS, WRITES("value", UINT) },
	EACH_ABI(EVIOCSFF, READS("effect", &effect)),
	{ UAPI_EVIOCRMFF, TAKES("value", INT) },
	{ UAPI_EVIOCGRAB, TAKES("value", ULONG) },
	{ UAPI_EVIOCREVOKE, TAKES("value", ULONG) },
	{ UAPI_EVIOCSCLOCKID, READS("value", UINT) },
};
const struct weir_field weir_input_ioctls[] = { CHOICE(1, input, .otherwise = by_number), { 0 } };

#define GETS(name) { UAPI_LIRC_GET_##name, WRITES("value", UINT) }
#define SETS(name) { UAPI_LIRC_SET_##name, READS("value", UINT) }

static const struct weir_case infrared[] = {
	{ UAPI_LIRC_GET_FEATURES, WRITES("flags", FLAGS(infrared_features)) },
	{ UAPI_LIRC_GET_SEND_MODE, WRITES("mode", ENUM(infrared_modes)) },
	{ UAPI_LIRC_GET_REC_MODE, WRITES("mode", ENUM(infrared_modes)) },
	{ UAPI_LIRC_SET_SEND_MODE, READS("mode", ENUM(infrared_modes)) },
	{ UAPI_LIRC_SET_REC_MODE, READS("mode", ENUM(infrared_modes)) },
	{ UAPI_LIRC_SET_TRANSMITTER_MASK, READS("bits", HEX32) },
	GETS(LENGTH), GETS(MAX_TIMEOUT), GETS(MIN_TIMEOUT), GETS(REC_RESOLUTION), GETS(REC_TIMEOUT),
	SETS(MEASURE_CARRIER_MODE), SETS(REC_CARRIER), SETS(REC_CARRIER_RANGE), SETS(REC_TIMEOUT),
	SETS(REC_TIMEOUT_REPORTS), SETS(SEND_CARRIER), SETS(SEND_DUTY_CYCLE), SETS(WIDEBAND_RECEIVER),
};
const struct weir_field weir_infrared_ioctls[] = DRIVER(infrared);
/* clang-format on */
