/* ioctl on terminals and consoles. Some of the terminals' requests work on any descriptor. */
#include "syscall/file/ioctl.h"

/* clang-format off */
#define MODE_MEMBERS(bytes, characters) \
	{ "c_iflag", FLAGS_OF(terminal_input_flags, BYTES(bytes), PRINTER(terminal_flags)) }, \
	{ "c_oflag", FLAGS_OF(terminal_output_flags, BYTES(bytes), PRINTER(output_modes)) }, \
	{ "c_cflag", FLAGS_OF(terminal_control_flags, BYTES(bytes), PRINTER(control_modes)) }, \
	{ "c_lflag", FLAGS_OF(terminal_local_flags, BYTES(bytes), PRINTER(terminal_flags)) }, \
	{ "c_line", ENUM_OF(line_disciplines, BYTES(1)), VERBOSE }, \
	{ "c_cc", TYPE(WEIR_KIND_CHARS, .count = (characters), PRINTER(control_characters)), \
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
	{ UAPI_KIOCSOUND, TAKES("value", NUMBER(UNSIGNED, WORD, PRINTER(tone))) },
	{ UAPI_KDMKTONE, TAKES("tone", NUMBER(UNSIGNED, BYTES(4), PRINTER(tone))) },
	{ UAPI_KDSETKEYCODE, READS("kbkeycode", &keycode) },
	{ UAPI_KDGETKEYCODE,
	  FIELDS({ "kbkeycode", POINTER(&keycode), INOUT, .flags = WEIR_FIELD_IF_CHANGED }) },
	{ UAPI_KDKBDREP, UPDATES("repeat", STRUCT({ "delay", INT }, { "period", INT })) },
	{ UAPI_KDSIGACCEPT, TAKES("sig", SIGNAL) },
	{ UAPI_KDENABIO },
	{ UAPI_KDDISABIO },
	{ UAPI_KDMAPDISP },
	{ UAPI_KDUNMAPDISP },
	{ UAPI_PIO_FONTRESET },
};
const struct weir_field weir_console_ioctls[] = REQUESTS(console);
/* clang-format on */
