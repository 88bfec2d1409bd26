/* What signals do to weir itself. It uses handlers only, which the command does not inherit. */
#pragma once

#include "tracer/pipeline.h"

/* The numbers are those of strace's -I. */
enum interruption {
	/* The terminal's signals are left to a command, which gets them too. Others detach. */
	INTERRUPT_DEFAULT = 0,
	INTERRUPT_ANYWHERE = 1, /* weir dies on the spot */
	INTERRUPT_WAITING = 2,	/* weir detaches */
	INTERRUPT_NEVER = 3,
	INTERRUPT_NEVER_TSTP = 4,
};

/* Makes a closed pipe or a file size limit an error of the write. */
void interrupt_survive_failed_writes(void);
/* From now on, a fatal signal stops the pipeline. */
void interrupt_catch(struct weir_pipeline *pipeline, enum interruption interruption,
		     bool has_command);
/* A second signal ends weir whatever its output does, and is passed on to `command`, unless 0. */
void interrupt_note_start(pid_t command, int output_fd);
/* From now on, SIGUSR2 is a request. The descriptor, -1 before, is readable until that is taken. */
struct weir_error *interrupt_catch_requests(void);
int interrupt_request_fd(void);
bool interrupt_take_request(void);
void interrupt_forget_pipeline(void);
/* The signal that has stopped the pipeline, or 0. */
int interrupt_signal(void);
/* Waits for a child to end. Returns false if that signal comes first. */
bool interrupt_await(pid_t child, int *status);
/* Passes that signal on, unless the command has had it from the terminal. */
void interrupt_forward(pid_t command);
/* Dies of the signal, without a core dump. */
_Noreturn void interrupt_die(int signal);
