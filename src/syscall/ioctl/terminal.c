/* ioctl on terminals and consoles. Some of the terminals' requests work on any descriptor. */
#include <asm/termbits.h>
#include <linux/kd.h>

#include "syscall/ioctl/driver.h"
#include "syscall/ioctl/generated/ioctl.h"
#include "syscall/process/printers.h"

struct part {
	const struct weir_constants *names;
	uint32_t mask;
};

/* strace shows no flags as nothing at all, even after a bar. */
static void show_flags(struct weir_decoder *decoder, const char *name,
		       const struct weir_constants *table, uint64_t flags)
{
	if (flags || decoder->emitter->structured)
		weir_emit_flags(decoder, name, table, flags);
	else
		weir_emit_word(decoder, name, "");
}

static void print_terminal_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_flags(decoder, value->name, value->type->constants, value->number);
}

static void print_output_modes(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct part delays[] = {
		{ &weir_newline_delays, NLDLY },      { &weir_return_delays, CRDLY },
		{ &weir_tab_delays, TABDLY },	      { &weir_backspace_delays, BSDLY },
		{ &weir_vertical_tab_delays, VTDLY }, { &weir_form_feed_delays, FFDLY },
	};
	uint64_t rest = value->number;

	weir_emit_open(decoder, value->name, &weir_group_or);
	for (const struct part *delay = delays; delay < delays + WEIR_COUNT(delays); delay++) {
		weir_emit_enum(decoder, NULL, delay->names, rest & delay->mask);
		rest &= ~delay->mask;
	}
	show_flags(decoder, NULL, value->type->constants, rest);
	weir_emit_close(decoder);
}

static void print_control_modes(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t input_rate = (value->number & CIBAUD) >> IBSHIFT;

	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_enum(decoder, NULL, &weir_baud_rates, value->number & CBAUD);
	if (input_rate && decoder->emitter->structured) {
		weir_emit_wordf(decoder, NULL, "%s<<IBSHIFT",
				weir_constant_name(&weir_baud_rates, input_rate));
	} else if (input_rate) {
		weir_emit_open(decoder, NULL, &weir_group_shift);
		weir_emit_enum(decoder, NULL, &weir_baud_rates, input_rate);
		weir_emit_named(decoder, NULL, IBSHIFT, WEIR_FORMAT_HEX, "IBSHIFT");
		weir_emit_close(decoder);
	}
	weir_emit_enum(decoder, NULL, &weir_character_sizes, value->number & CSIZE);
	show_flags(decoder, NULL, value->type->constants,
		   value->number & ~(CBAUD | CIBAUD | CSIZE));
	weir_emit_close(decoder);
}

static void print_control_characters(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group indexed = { "[", "]=", "", WEIR_SHAPE_OBJECT };
	struct weir_reader characters = weir_value_reader(value);

	weir_emit_open(decoder, value->name, &weir_group_array);
	for (size_t index = 0; characters.left; index++) {
		weir_emit_open(decoder, NULL, &indexed);
		weir_emit_enum(decoder, "index", &weir_control_characters, index);
		weir_emit_hex(decoder, "character", weir_reader_uint(&characters, 1));
		weir_emit_close(decoder);
	}
	weir_emit_close(decoder);
}

/* A period in ticks of the PC's timer. KDMKTONE has a duration above it. */
static void print_tone(struct weir_decoder *decoder, const struct weir_value *value)
{
	const unsigned int timer_hertz = 1193182;
	bool timed = (uint32_t)decoder->args[1] == KDMKTONE;
	uint64_t period = timed ? (uint16_t)value->number : value->number;
	unsigned int duration = timed ? value->number >> 16 : 0;
	unsigned int hertz = period ? timer_hertz / period : 0;

	if (duration && !decoder->emitter->structured)
		weir_emit_wordf(decoder, value->name, "%u<<16|%u", duration, (unsigned int)period);
	else
		weir_emit_unsigned(decoder, value->name, value->number);
	if (decoder->emitter->style == WEIR_CONSTANTS_RAW)
		return;
	if (!hertz || (timed && !duration))
		weir_emit_comment(decoder, "off");
	else if (timed)
		weir_emit_comment(decoder, "%u Hz, %u ms", hertz, duration);
	else
		weir_emit_comment(decoder, "%u Hz", hertz);
}

/* clang-format off */
#define MODE_MEMBERS(bytes, characters) \
	{ "c_iflag", FLAGS_OF(terminal_input_flags, BYTES(bytes), PRINTER(print_terminal_flags)) }, \
	{ "c_oflag", FLAGS_OF(terminal_output_flags, BYTES(bytes), PRINTER(print_output_modes)) }, \
	{ "c_cflag", FLAGS_OF(terminal_control_flags, BYTES(bytes), PRINTER(print_control_modes)) }, \
	{ "c_lflag", FLAGS_OF(terminal_local_flags, BYTES(bytes), PRINTER(print_terminal_flags)) }, \
	{ "c_line", ENUM_OF(line_disciplines, BYTES(1)), VERBOSE }, \
	{ "c_cc", TYPE(WEIR_KIND_CHARS, .count = (characters), PRINTER(print_control_characters)), \
	  VERBOSE }

static const struct weir_type termio = { MEMBERS(MODE_MEMBERS(2, 8)) };
static const struct weir_type termios = { MEMBERS(MODE_MEMBERS(4, 19)) };
static const struct weir_type termios2 = { MEMBERS(
	MODE_MEMBERS(4, 19), { "c_ispeed", UINT, VERBOSE }, { "c_ospeed", UINT, VERBOSE }),
};
static const struct weir_type window_size = { MEMBERS(
	{ "ws_row", U16 }, { "ws_col", U16 }, { "ws_xpixel", U16 }, { "ws_ypixel", U16 }),
};

static const struct weir_case terminal[] = {
	{ UAPI_TCGETS, WRITES("termios", &termios) },
	{ UAPI_FIONREAD, WRITES("value", INT) },
	{ UAPI_FIONBIO, READS("value", INT) },
	{ UAPI_FIOCLEX },
	{ UAPI_FIONCLEX },
	{ UAPI_TIOCGWINSZ, WRITES("winsize", &window_size) },
	{ UAPI_TCGETS2, WRITES("termios", &termios2) },
	{ UAPI_TIOCGPGRP, WRITES("value", INT) },
	{ UAPI_TIOCSPGRP, READS("value", INT) },
	{ UAPI_TIOCOUTQ, WRITES("value", INT) },
	{ UAPI_FIOASYNC, READS("value", INT) },
	{ UAPI_TIOCSWINSZ, READS("winsize", &window_size) },

	{ UAPI_TCSETS, READS("termios", &termios) },
	{ UAPI_TCSETSW, READS("termios", &termios) },
	{ UAPI_TCSETSF, READS("termios", &termios) },
	{ UAPI_TCSETS2, READS("termios", &termios2) },
	{ UAPI_TCSETSW2, READS("termios", &termios2) },
	{ UAPI_TCSETSF2, READS("termios", &termios2) },
	{ UAPI_TCGETA, WRITES("termios", &termio) },
	{ UAPI_TCSETA, READS("termios", &termio) },
	{ UAPI_TCSETAW, READS("termios", &termio) },
	{ UAPI_TCSETAF, READS("termios", &termio) },
	{ UAPI_TIOCGLCKTRMIOS, WRITES("termios", &termios) },
	{ UAPI_TIOCSLCKTRMIOS, READS("termios", &termios) },

	{ UAPI_TCSBRK, TAKES("value", INT) },
	{ UAPI_TCSBRKP, TAKES("value", INT) },
	{ UAPI_TIOCSBRK },
	{ UAPI_TIOCCBRK },
	{ UAPI_TCXONC, TAKES("mode", ENUM_OF(flow_actions, WORD)) },
	{ UAPI_TCFLSH, TAKES("mode", ENUM_OF(flush_queues, WORD)) },
	{ UAPI_TIOCSTI, READS("character", TYPE(WEIR_KIND_CHARS, .count = 1)) },

	{ UAPI_TIOCSCTTY, TAKES("value", INT) },
	{ UAPI_TIOCNOTTY },
	{ UAPI_TIOCGSID, WRITES("value", INT) },
	{ UAPI_TIOCEXCL },
	{ UAPI_TIOCNXCL },
	{ UAPI_TIOCGEXCL, WRITES("value", INT) },
	{ UAPI_TIOCCONS },
	{ UAPI_TIOCVHANGUP },
	{ UAPI_TIOCGDEV, WRITES("value", INT) },
	{ UAPI_TIOCGETD, WRITES("value", INT) },
	{ UAPI_TIOCSETD, READS("value", INT) },

	{ UAPI_TIOCGPTN, WRITES("value", INT) },
	{ UAPI_TIOCSPTLCK, READS("value", INT) },
	{ UAPI_TIOCPKT, READS("value", INT) },

	{ UAPI_TIOCMGET, WRITES("flags", FLAGS(modem_lines)) },
	{ UAPI_TIOCMSET, READS("flags", FLAGS(modem_lines)) },
	{ UAPI_TIOCMBIS, READS("flags", FLAGS(modem_lines)) },
	{ UAPI_TIOCMBIC, READS("flags", FLAGS(modem_lines)) },
	{ UAPI_TIOCGSOFTCAR, WRITES("value", INT) },
	{ UAPI_TIOCSSOFTCAR, READS("value", INT) },
	{ UAPI_TIOCSSERIAL },
};
const struct weir_field weir_terminal_ioctls[] = REQUESTS(terminal);

static const struct weir_type keycode = { MEMBERS({ "scancode", HEX32 }, { "keycode", HEX32 }) };

static const struct weir_case console[] = {
	{ UAPI_KDGKBTYPE, WRITES("mode", ENUM_OF(keyboard_types, BYTES(1))) },
	{ UAPI_KDGETMODE, WRITES("mode", ENUM(console_modes)) },
	{ UAPI_KDSETMODE, TAKES("mode", ENUM(console_modes)) },
	{ UAPI_KDGKBMODE, WRITES("mode", ENUM(keyboard_modes)) },
	{ UAPI_KDSKBMODE, TAKES("mode", ENUM(keyboard_modes)) },
	{ UAPI_KDGKBMETA, WRITES("mode", ENUM(meta_key_modes)) },
	{ UAPI_KDSKBMETA, TAKES("mode", ENUM(meta_key_modes)) },
	{ UAPI_KDGETLED, WRITES("flags", FLAGS_OF(keyboard_lights, BYTES(1))) },
	{ UAPI_KDSETLED, TAKES("flags", FLAGS_OF(keyboard_lights, BYTES(1))) },
	{ UAPI_KDGKBLED, WRITES("flags", FLAGS_OF(keyboard_states, BYTES(1))) },
	{ UAPI_KDSKBLED, TAKES("flags", FLAGS_OF(keyboard_states, BYTES(1))) },
	{ UAPI_KIOCSOUND, TAKES("value", NUMBER(UNSIGNED, WORD, PRINTER(print_tone))) },
	{ UAPI_KDMKTONE, TAKES("tone", NUMBER(UNSIGNED, BYTES(4), PRINTER(print_tone))) },
	{ UAPI_KDSETKEYCODE, READS("kbkeycode", &keycode) },
	{ UAPI_KDGETKEYCODE,
	  EXCHANGES("kbkeycode", &keycode, OF(8, { "keycode", BECOMES(HEX, 4), AT(4) })) },
	{ UAPI_KDKBDREP, UPDATES("repeat", STRUCT({ "delay", INT }, { "period", INT })) },
	{ UAPI_KDSIGACCEPT, TAKES("sig", NUMBER(UNSIGNED, WORD, .constants = &weir_signals, PRINTER(weir_print_named))) },
	{ UAPI_KDENABIO },
	{ UAPI_KDDISABIO },
	{ UAPI_KDMAPDISP },
	{ UAPI_KDUNMAPDISP },
	{ UAPI_PIO_FONTRESET },
};
const struct weir_field weir_console_ioctls[] = {
	CHOICE(1, console, .otherwise = weir_console_table_ioctls), { 0 }
};
/* clang-format on */
