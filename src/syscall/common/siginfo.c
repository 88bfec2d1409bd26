/* siginfo_t, of a signal that is delivered and in the arguments of calls. */
#include <signal.h>

#include "record/subcall.h"
#include "syscall/common/generated/common.h"
#include "syscall/common/printers.h"
#include "syscall/common/types.h"
#include "syscall/print/emit.h"

/* The union that follows the three ints, read in order. */
struct siginfo {
	int signal;
	int error;
	int code;
	struct weir_reader rest;
};

static const struct weir_constants *const codes_by_signal[] = {
	[SIGILL] = &weir_sigill_codes,	 [SIGFPE] = &weir_sigfpe_codes,
	[SIGSEGV] = &weir_sigsegv_codes, [SIGBUS] = &weir_sigbus_codes,
	[SIGTRAP] = &weir_sigtrap_codes, [SIGCHLD] = &weir_sigchld_codes,
	[SIGIO] = &weir_sigio_codes,	 [SIGSYS] = &weir_sigsys_codes,
};

static int take_int(struct siginfo *info)
{
	return weir_reader_uint(&info->rest, sizeof(int));
}

static void show_code(struct weir_decoder *decoder, const struct siginfo *info)
{
	const char *name = weir_constant_name(&weir_signal_codes, (uint32_t)info->code);

	if (!name && (size_t)info->signal < WEIR_COUNT(codes_by_signal) &&
	    codes_by_signal[info->signal])
		name = weir_constant_name(codes_by_signal[info->signal], info->code);
	weir_emit_named(decoder, "si_code", (uint32_t)info->code, WEIR_FORMAT_HEX, name);
}

static void show_sender(struct weir_decoder *decoder, struct siginfo *info)
{
	weir_decode_number(decoder, "si_pid", &weir_type_pid, take_int(info));
	weir_decode_number(decoder, "si_uid", &weir_type_uid, take_int(info));
}

static void show_payload(struct weir_decoder *decoder, struct siginfo *info, bool even_zero)
{
	uint64_t payload = weir_take_ulong(decoder, &info->rest);

	if (payload || even_zero) {
		weir_emit_signed(decoder, "si_int", (int)payload);
		weir_emit_address(decoder, "si_ptr", payload);
	}
}

static void show_poll(struct weir_decoder *decoder, struct siginfo *info)
{
	weir_emit_signed(decoder, "si_band", weir_take_long(decoder, &info->rest));
	weir_emit_fd(decoder, "si_fd", take_int(info));
}

static void show_from_user(struct weir_decoder *decoder, struct siginfo *info)
{
	if (info->code == SI_TIMER) {
		weir_emit_hex(decoder, "si_timerid", (uint32_t)take_int(info));
		weir_emit_signed(decoder, "si_overrun", take_int(info));
		show_payload(decoder, info, true);
	} else if (info->code == SI_SIGIO) {
		show_poll(decoder, info);
	} else {
		show_sender(decoder, info);
		if (info->code != SI_USER && info->code != SI_TKILL)
			show_payload(decoder, info, false);
	}
}

static void show_child(struct weir_decoder *decoder, struct siginfo *info)
{
	show_sender(decoder, info);
	int status = take_int(info);

	/* An exit status or a signal: as a constant, it is a string in JSON either way. */
	weir_emit_named(decoder, "si_status", status, WEIR_FORMAT_SIGNED,
			info->code == CLD_EXITED ? NULL
						 : weir_constant_name(&weir_signals, status));
	weir_reader_take(&info->rest, decoder->word - sizeof(int));
	weir_emit_ticks(decoder, "si_utime", weir_take_long(decoder, &info->rest));
	weir_emit_ticks(decoder, "si_stime", weir_take_long(decoder, &info->rest));
}

static void show_fault(struct weir_decoder *decoder, struct siginfo *info)
{
	weir_emit_address(decoder, "si_addr", weir_take_ulong(decoder, &info->rest));
	uint16_t lowest_bit = weir_take_ulong(decoder, &info->rest);

	if (info->signal == SIGBUS &&
	    (info->code == BUS_MCEERR_AR || info->code == BUS_MCEERR_AO)) {
		weir_emit_hex(decoder, "si_addr_lsb", lowest_bit);
	} else if (info->signal == SIGSEGV && info->code == SEGV_BNDERR) {
		weir_emit_address(decoder, "si_lower", weir_take_ulong(decoder, &info->rest));
		weir_emit_address(decoder, "si_upper", weir_take_ulong(decoder, &info->rest));
	} else if (info->signal == SIGSEGV && info->code == SEGV_PKUERR) {
		weir_emit_unsigned(decoder, "si_pkey", (uint32_t)take_int(info));
	}
}

void weir_emit_syscall_number(struct weir_decoder *decoder, const char *name, uint64_t number,
			      uint32_t arch)
{
	enum weir_abi abi = arch == UAPI_AUDIT_ARCH_I386 ? WEIR_ABI_I386 : WEIR_ABI_X86_64;
	const char *call = NULL;
	char symbol[64];

	if ((arch == UAPI_AUDIT_ARCH_X86_64 || arch == UAPI_AUDIT_ARCH_I386) &&
	    number < WEIR_SUBCALL_FIRST)
		call = weir_syscall_name(abi, number);
	snprintf(symbol, sizeof(symbol), "__NR_%s", call ?: "");
	weir_emit_named(decoder, name, number, WEIR_FORMAT_UNSIGNED, call ? symbol : NULL);
}

static void show_denied_call(struct weir_decoder *decoder, struct siginfo *info)
{
	weir_emit_address(decoder, "si_call_addr", weir_take_ulong(decoder, &info->rest));
	uint32_t number = take_int(info);
	uint32_t arch = take_int(info);

	weir_emit_syscall_number(decoder, "si_syscall", number, arch);
	weir_emit_enum(decoder, "si_arch", &weir_audit_arches, arch);
}

static void show_from_kernel(struct weir_decoder *decoder, struct siginfo *info)
{
	switch (info->signal) {
	case SIGCHLD:
		show_child(decoder, info);
		break;
	case SIGILL:
	case SIGFPE:
	case SIGSEGV:
	case SIGBUS:
	case SIGTRAP:
		show_fault(decoder, info);
		break;
	case SIGIO:
		if (info->code >= POLL_IN && info->code <= POLL_HUP)
			show_poll(decoder, info);
		break;
	case SIGSYS:
		show_denied_call(decoder, info);
		break;
	default: {
		struct weir_reader ahead = info->rest;

		if (weir_reader_uint(&ahead, 2 * sizeof(int)))
			show_sender(decoder, info);
		info->rest = ahead;
		show_payload(decoder, info, false);
	}
	}
}

void weir_print_siginfo(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct siginfo info = { .rest = weir_value_reader(value) };

	info.signal = take_int(&info);
	info.error = take_int(&info);
	info.code = take_int(&info);
	weir_reader_take(&info.rest, decoder->word - sizeof(int));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (info.signal) {
		weir_emit_enum(decoder, "si_signo", &weir_signals, (uint32_t)info.signal);
		show_code(decoder, &info);
		if (info.error)
			weir_emit_named(decoder, "si_errno", (uint32_t)info.error,
					WEIR_FORMAT_UNSIGNED,
					weir_constant_name(&weir_errnos, info.error));
		if (info.code <= 0)
			show_from_user(decoder, &info);
		else
			show_from_kernel(decoder, &info);
	}
	weir_emit_close(decoder);
}
