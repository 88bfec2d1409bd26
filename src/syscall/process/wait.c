/* The status of a child, as the macros of sys/wait.h would tell it. */
#include <sys/wait.h>

#include "syscall/common/generated/common.h"
#include "syscall/print/emit.h"
#include "syscall/process/generated/ptrace.h"
#include "syscall/process/printers.h"

enum {
	SYSCALL_STOP = 0x80, /* added to SIGTRAP under PTRACE_O_TRACESYSGOOD */
	EVENT_SHIFT = 16,
};

static const struct weir_group exited = { "{WIFEXITED(s) && WEXITSTATUS(s) == ", "", "}",
					  WEIR_SHAPE_WRAPPER };
static const struct weir_group killed = { "{WIFSIGNALED(s) && WTERMSIG(s) == ", "", "}",
					  WEIR_SHAPE_WRAPPER };
static const struct weir_group stopped = { "{WIFSTOPPED(s) && WSTOPSIG(s) == ", "", "}",
					   WEIR_SHAPE_WRAPPER };

/* In JSON, a member that is 1; in text, a phrase. */
static void show_fact(struct weir_decoder *decoder, const char *name, const char *text)
{
	if (decoder->emitter->structured)
		weir_emit_unsigned(decoder, name, 1);
	else
		weir_emit_decoration(decoder, text);
}

/* By name, whatever -X says. */
static void show_signal(struct weir_decoder *decoder, const char *name, int signal)
{
	const char *symbol = weir_constant_name(&weir_signals, signal);

	if (symbol)
		weir_emit_word(decoder, name, symbol);
	else
		weir_emit_wordf(decoder, name, "%d", signal);
}

static void show_state(struct weir_decoder *decoder, int status)
{
	if (WIFEXITED(status)) {
		weir_emit_open(decoder, "exit_status", &exited);
		weir_emit_unsigned(decoder, "exit_status", WEXITSTATUS(status));
		weir_emit_close(decoder);
	} else if (WIFSTOPPED(status)) {
		weir_emit_open(decoder, "stop_signal", &stopped);
		show_signal(decoder, "stop_signal", WSTOPSIG(status) & ~SYSCALL_STOP);
		if (WSTOPSIG(status) & SYSCALL_STOP)
			show_fact(decoder, "syscall_stop", " | 0x80");
		weir_emit_close(decoder);
	} else if (WIFCONTINUED(status)) {
		show_fact(decoder, "continued", "{WIFCONTINUED(s)}");
	} else {
		weir_emit_open(decoder, "term_signal", &killed);
		show_signal(decoder, "term_signal", WTERMSIG(status));
		if (WCOREDUMP(status))
			show_fact(decoder, "core_dumped", " && WCOREDUMP(s)");
		weir_emit_close(decoder);
	}
}

void weir_print_wait_status(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group parts = { "", "|", "", WEIR_SHAPE_OBJECT };
	uint32_t event = value->number >> EVENT_SHIFT;

	weir_emit_open(decoder, value->name, &parts);
	show_state(decoder, (uint16_t)value->number);
	if (event) {
		weir_emit_enum(decoder, "event", &weir_ptrace_events, event);
		weir_emit_decoration(decoder, "<<16");
	}
	weir_emit_close(decoder);
}
