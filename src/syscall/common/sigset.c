/* Sets of signals, and struct sigevent. */
#include <signal.h>

#include "syscall/common/generated/common.h"
#include "syscall/common/printers.h"
#include "syscall/common/types.h"
#include "syscall/print/emit.h"

enum {
	SIGSET_SIZE = 8
};

void weir_print_signal_bits(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group all_but = { "~[", " ", "]", WEIR_SHAPE_ARRAY };
	unsigned int width = value->size > sizeof(uint32_t) ? 64 : 32;
	uint64_t bits = weir_value_at(value, 0, value->size);
	/* The complement is shorter to read, but a program that reads JSON wants the members. */
	bool inverted =
		!decoder->emitter->structured && __builtin_popcountll(bits) >= (int)width * 2 / 3;

	if (inverted)
		bits ^= UINT64_MAX >> (64 - width);
	weir_emit_open(decoder, value->name, inverted ? &all_but : &weir_group_set);
	for (; bits; bits &= bits - 1) {
		int signal = __builtin_ctzll(bits) + 1;

		weir_emit_named(decoder, NULL, signal, WEIR_FORMAT_UNSIGNED,
				weir_constant_name(&weir_signals, signal) + strlen("SIG"));
	}
	weir_emit_close(decoder);
}

void weir_print_sigset(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t least = value->type->count ?: decoder->word;

	if (value->counted && (value->count < least || value->count > SIGSET_SIZE))
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_decode_plain(decoder, value);
}

void weir_print_sigevent(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader reader = weir_value_reader(value);
	uint64_t payload = weir_take_ulong(decoder, &reader);
	uint32_t signal = weir_reader_uint(&reader, sizeof(int));
	uint32_t kind = weir_reader_uint(&reader, sizeof(int));
	bool signals = kind == SIGEV_SIGNAL || kind == SIGEV_THREAD || kind == SIGEV_THREAD_ID;

	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (payload) {
		weir_emit_open(decoder, "sigev_value", &weir_group_struct);
		weir_emit_signed(decoder, "sival_int", (int)payload);
		weir_emit_address(decoder, "sival_ptr", payload);
		weir_emit_close(decoder);
	}
	if (signals)
		weir_emit_enum(decoder, "sigev_signo", &weir_signals, signal);
	else
		weir_emit_named(decoder, "sigev_signo", signal, WEIR_FORMAT_UNSIGNED, NULL);
	weir_emit_enum(decoder, "sigev_notify", &weir_sigevent_kinds, kind);
	if (kind == SIGEV_THREAD_ID) {
		weir_decode_number(decoder, "sigev_notify_thread_id", &weir_type_pid,
				   weir_take_ulong(decoder, &reader));
	} else if (kind == SIGEV_THREAD) {
		weir_emit_address(decoder, "sigev_notify_function",
				  weir_take_ulong(decoder, &reader));
		weir_emit_address(decoder, "sigev_notify_attributes",
				  weir_take_ulong(decoder, &reader));
	}
	weir_emit_close(decoder);
}
