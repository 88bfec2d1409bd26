#include "syscall/rows.h"

const struct weir_type weir_type_int = { WEIR_KIND_SIGNED, BYTES(4) };
const struct weir_type weir_type_s64 = { WEIR_KIND_SIGNED, BYTES(8) };
const struct weir_type weir_type_long = { WEIR_KIND_SIGNED, WORD };
const struct weir_type weir_type_uint = { WEIR_KIND_UNSIGNED, BYTES(4) };
const struct weir_type weir_type_u64 = { WEIR_KIND_UNSIGNED, BYTES(8) };
const struct weir_type weir_type_ulong = { WEIR_KIND_UNSIGNED, WORD };
const struct weir_type weir_type_hex32 = { WEIR_KIND_HEX, BYTES(4) };
const struct weir_type weir_type_hex64 = { WEIR_KIND_HEX, BYTES(8) };
const struct weir_type weir_type_hex_long = { WEIR_KIND_HEX, WORD };
const struct weir_type weir_type_address = { WEIR_KIND_ADDRESS, WORD };
/* The count keeps the linker from merging it with the one before. */
const struct weir_type weir_type_unknown = { WEIR_KIND_ADDRESS, WORD, .count = 1 };
const struct weir_type weir_type_fd = { WEIR_KIND_FD, BYTES(4) };
const struct weir_type weir_type_dirfd = { WEIR_KIND_DIRFD, BYTES(4) };
const struct weir_type weir_type_pid = { WEIR_KIND_PID, BYTES(4) };
const struct weir_type weir_type_uid = { WEIR_KIND_UID, BYTES(4) };
const struct weir_type weir_type_mode = { WEIR_KIND_OCTAL, BYTES(2) };
const struct weir_type weir_type_signal = { WEIR_KIND_ENUM, BYTES(4), .constants = &weir_signals };

const struct weir_type weir_type_path = { WEIR_KIND_STRING, WEIR_TYPE_PATH, WORD };
const struct weir_type weir_type_string = { WEIR_KIND_STRING, WORD };
const struct weir_type weir_type_buffer = { WEIR_KIND_BUFFER, WORD };
const struct weir_type weir_type_data = { WEIR_KIND_BUFFER, WEIR_TYPE_DATA, WORD };
const struct weir_type weir_type_iovecs = { WEIR_KIND_IOVECS, WEIR_TYPE_DATA, WORD };
const struct weir_type weir_type_length = { WEIR_KIND_LENGTH, WORD };

/* clang-format off */
const struct weir_type weir_type_fd_pair = {
	WEIR_KIND_POINTER, WORD, .element = ELEMENTS(FD, 2), PRINTER(weir_print_as_array)
};
const struct weir_type weir_type_timespec = { MEMBERS({ "tv_sec", LONG }, { "tv_nsec", ULONG }) };
const struct weir_type weir_type_timeval = { MEMBERS({ "tv_sec", LONG }, { "tv_usec", ULONG }) };
/* On i386 the upper half of tv_nsec is padding, which the kernel ignores. */
const struct weir_type weir_type_timespec64 = { MEMBERS({ "tv_sec", S64 }, { "tv_nsec", ULONG }), BYTES(16) };
const struct weir_type weir_type_siginfo = { WEIR_KIND_STRUCT, BYTES(128), PRINTER(weir_print_siginfo) };
const struct weir_type weir_type_sigevent = { WEIR_KIND_STRUCT, .size = { 32, 20 }, PRINTER(weir_print_sigevent) };
const struct weir_type weir_type_signal_bits = { WEIR_KIND_STRUCT, BYTES(8), PRINTER(weir_print_signal_bits) };
const struct weir_type weir_type_sigset = {
	WEIR_KIND_POINTER, WORD, .element = &weir_type_signal_bits, PRINTER(weir_print_sigset)
};
/* clang-format on */
