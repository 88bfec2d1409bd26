/* Sending signals, handling them, masking them and waiting for them. */
#include "syscall/process/generated/signals.h"
#include "record/piece.h"
#include "syscall/plan/planner.h"
#include "syscall/process/signal_frame.h"
#include "syscall/rows.h"

static void print_old_mask(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t mask = value->number;

	weir_decode_bytes(decoder, value->name, &weir_type_signal_bits, &mask, sizeof(mask));
}

static void print_mask_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group mask = { " (mask ", "", ")", WEIR_SHAPE_OBJECT };
	static const struct weir_group old_mask = { " (old mask ", "", ")", WEIR_SHAPE_OBJECT };
	bool replaced = weir_decoder_call(decoder) == WEIR_SYS_ssetmask;

	weir_emit_open(decoder, value->name, replaced ? &old_mask : &mask);
	print_old_mask(decoder, &(struct weir_value){ "mask", .number = value->number });
	weir_emit_close(decoder);
}

static void print_sigreturn(struct weir_decoder *decoder, const struct weir_value *value)
{
	enum weir_syscall call = weir_decoder_call(decoder);
	struct weir_frame_mask frame = weir_frame_mask(call, decoder->abi);
	const struct weir_position *position = WEIR_PIECE_AS(
		struct weir_position, weir_peek_piece(decoder, WEIR_PIECE_POSITION, 0));
	uint32_t mask[2];

	if (!position)
		return;
	bool known = decoder->verbose &&
		     weir_peek_into(decoder, position->sp + frame.low, &mask[0], sizeof(mask[0])) &&
		     weir_peek_into(decoder, position->sp + frame.high, &mask[1], sizeof(mask[1]));

	if (!known && call == WEIR_SYS_sigreturn) {
		weir_emit_unread(decoder, "frame", position->sp);
		return;
	}
	weir_emit_open(decoder, "frame", &weir_group_struct);
	if (known)
		weir_decode_bytes(decoder, "mask", &weir_type_signal_bits, mask, sizeof(mask));
	else
		weir_emit_unread(decoder, "mask", position->sp + frame.low);
	weir_emit_close(decoder);
}

static void plan_frame(struct weir_planner *planner, enum weir_syscall call)
{
	uint8_t stack = planner->free_temp;

	if (planner->exiting)
		return;
	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_POSITION, .b = stack });
	/* No step adds to an address, so the frame is copied from its start. */
	weir_plan_copy(planner, &(struct weir_plan_source){ stack },
		       weir_frame_mask(call, planner->abi).high + sizeof(uint32_t), 1);
}

static void plan_rt_sigreturn(struct weir_planner *planner)
{
	plan_frame(planner, WEIR_SYS_rt_sigreturn);
}

static void plan_sigreturn(struct weir_planner *planner)
{
	plan_frame(planner, WEIR_SYS_sigreturn);
}

/* clang-format off */
#define SIGSET (&weir_type_sigset)
#define SIGINFO POINTER(&weir_type_siginfo)
#define HANDLER ENUM_OF(signal_handlers, WORD)
#define OLD_MASK NUMBER(HEX, BYTES(4), PRINTER(print_old_mask))
#define OLD_SIGSET POINTER(OPAQUE(4, 4, weir_print_signal_bits))
#define SIGNAL_RESULT ENUM(signals)

static const struct weir_type sigaction = {
	MEMBERS({ "sa_handler", HANDLER }, { "sa_mask", &weir_type_signal_bits, AT_EACH(24, 12) },
		{ "sa_flags", FLAGS_OF(sigaction_flags, WORD), AT_EACH(8, 4) },
		{ "sa_restorer", ADDRESS, IF_BITS(2, UAPI_SA_RESTORER) }),
	.size = { 32, 20 }
};

static const struct weir_type old_sigaction = {
	MEMBERS({ "sa_handler", HANDLER }, { "sa_mask", OLD_MASK },
		{ "sa_flags", FLAGS(sigaction_flags) },
		{ "sa_restorer", ADDRESS, IF_BITS(2, UAPI_SA_RESTORER) })
};

static const struct weir_type signal_stack = {
	MEMBERS({ "ss_sp", ADDRESS }, { "ss_flags", FLAGS(sigaltstack_flags) }, { "ss_size", ULONG })
};

/* Without a place for the siginfo, the whole call is shown before it blocks. */
#define TIMEDWAIT_REST(direction, timespec) FIELDS({ "info", SIGINFO, direction, AT(1) }, \
	{ "timeout", POINTER(timespec) }, { "sigsetsize", ULONG })
#define TIMEDWAIT(cases, timespec) FIELDS({ "set", SIGSET, IN, BY(1) }, { NULL, ULONG, AT(3) }, \
	{ NULL, ADDRESS, AT(1) }, CHOICE(2, cases, .otherwise = TIMEDWAIT_REST(OUT, timespec)))

static const struct weir_case without_info[] = { { 0, TIMEDWAIT_REST(IN, &weir_type_timespec) } };
static const struct weir_case without_info64[] = { { 0, TIMEDWAIT_REST(IN, &weir_type_timespec64) } };

const struct weir_row weir_signal_rows[] = {
	{ SYS(kill), CLASS_SIGNAL | CLASS_PROCESS, FIELDS({ "pid", PID }, { "sig", SIGNAL }) },
	{ SYS(tkill), CLASS_SIGNAL | CLASS_PROCESS, FIELDS({ "tid", PID }, { "sig", SIGNAL }) },
	{ SYS(tgkill), CLASS_SIGNAL | CLASS_PROCESS,
	  FIELDS({ "tgid", PID }, { "tid", PID }, { "sig", SIGNAL }) },
	{ SYS(rt_sigqueueinfo), CLASS_SIGNAL | CLASS_PROCESS,
	  FIELDS({ "tgid", PID }, { "sig", SIGNAL }, { "info", SIGINFO }) },
	{ SYS(rt_tgsigqueueinfo), CLASS_SIGNAL | CLASS_PROCESS,
	  FIELDS({ "tgid", PID }, { "tid", PID }, { "sig", SIGNAL }, { "info", SIGINFO }) },
	{ SYS(pidfd_send_signal), CLASS_DESC | CLASS_SIGNAL | CLASS_PROCESS,
	  FIELDS({ "pidfd", FD }, { "sig", SIGNAL }, { "info", SIGINFO },
		 { "flags", FLAGS(pidfd_signal_flags) }) },

	{ SYS(rt_sigaction), CLASS_SIGNAL,
	  FIELDS({ "sig", SIGNAL }, { "act", POINTER(&sigaction) },
		 { "oldact", POINTER(&sigaction), OUT }, { "sigsetsize", ULONG }) },
	{ SYS(sigaltstack), CLASS_SIGNAL,
	  FIELDS({ "ss", POINTER(&signal_stack) }, { "old_ss", POINTER(&signal_stack), OUT }) },
	{ SYS(rt_sigreturn), CLASS_SIGNAL, PRINTER(print_sigreturn), .plan = plan_rt_sigreturn },

	{ SYS(rt_sigprocmask), CLASS_SIGNAL,
	  FIELDS({ "how", ENUM(sigprocmask_operations) }, { "set", SIGSET, IN, BY(3) },
		 { "oldset", SIGSET, OUT, BY(3) }, { "sigsetsize", ULONG }) },
	{ SYS(rt_sigpending), CLASS_SIGNAL,
	  FIELDS({ "set", POINTER(&weir_type_signal_bits, .count = 1, PRINTER(weir_print_sigset)), OUT, BY(1) },
		 { "sigsetsize", ULONG }) },

	{ SYS(pause), CLASS_SIGNAL },
	{ SYS(rt_sigsuspend), CLASS_SIGNAL,
	  FIELDS({ "mask", SIGSET, IN, BY(1) }, { "sigsetsize", ULONG }) },
	{ SYS(rt_sigtimedwait), CLASS_SIGNAL, TIMEDWAIT(without_info, &weir_type_timespec),
	  SIGNAL_RESULT },
	{ SYS(rt_sigtimedwait_time64), CLASS_SIGNAL, TIMEDWAIT(without_info64, &weir_type_timespec64),
	  SIGNAL_RESULT },
	{ SYS(signalfd), CLASS_DESC | CLASS_SIGNAL,
	  FIELDS({ "fd", FD }, { "mask", SIGSET, IN, BY(2) }, { "sigsetsize", ULONG }), FD },
	{ SYS(signalfd4), CLASS_DESC | CLASS_SIGNAL,
	  FIELDS({ "fd", FD }, { "mask", SIGSET, IN, BY(2) }, { "sigsetsize", ULONG },
		 { "flags", FLAGS(signalfd_flags) }), FD },

	/* From before the real-time signals; only i386 has them. */
	{ SYS(signal), CLASS_SIGNAL, FIELDS({ "sig", SIGNAL }, { "handler", HANDLER }),
	  ENUM(signal_handlers) },
	{ SYS(sigaction), CLASS_SIGNAL,
	  FIELDS({ "sig", SIGNAL }, { "act", POINTER(&old_sigaction) },
		 { "oldact", POINTER(&old_sigaction), OUT }) },
	{ SYS(sigreturn), CLASS_SIGNAL, PRINTER(print_sigreturn), .plan = plan_sigreturn },
	{ SYS(sigprocmask), CLASS_SIGNAL,
	  FIELDS({ "how", ENUM(sigprocmask_operations) }, { "set", OLD_SIGSET },
		 { "oldset", OLD_SIGSET, OUT }) },
	{ SYS(sigpending), CLASS_SIGNAL, FIELDS({ "set", OLD_SIGSET, OUT }) },
	{ SYS(sigsuspend), CLASS_SIGNAL, FIELDS({ "mask", OLD_MASK, AT(2) }) },
	{ SYS(sgetmask), CLASS_SIGNAL, NULL, NUMBER(HEX, BYTES(4), PRINTER(print_mask_note)) },
	{ SYS(ssetmask), CLASS_SIGNAL, FIELDS({ "mask", OLD_MASK }),
	  NUMBER(HEX, BYTES(4), PRINTER(print_mask_note)) },
	{ 0 },
};
/* clang-format on */
