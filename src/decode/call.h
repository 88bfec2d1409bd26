/*
 * Decoding a call, for writers. The steps are weir_call_begin(), _enter(), and once the call has
 * returned, _exit(), _result() and _note(). The records must stay in place between them.
 */
#pragma once

#include "syscall/print/decoder.h"

enum {
	WEIR_CALL_NAME_SIZE = sizeof("syscall_0xffffffffffffffff"),
};

struct weir_call {
	struct weir_decoder decoder;
	const struct weir_entry *entry;
	const struct weir_row *row; /* NULL when the call is shown raw */
};

void weir_call_begin(struct weir_call *call, const struct weir_detail *detail,
		     struct weir_emitter *emitter, const struct weir_enter *enter);
/* Emits the arguments that are known at the enter. */
void weir_call_enter(struct weir_call *call);
/* Emits the other arguments. */
void weir_call_exit(struct weir_call *call, const struct weir_exit *exit);
/* These two are for a call that has not failed: the number, and what explains it, if anything. */
void weir_call_result(struct weir_call *call, const char *name);
void weir_call_note(struct weir_call *call);
/* All the steps. `exit` may be NULL. */
void weir_call_decode(struct weir_call *call, const struct weir_exit *exit);

/* A decoder that is good for nothing but peeking at the memory of an ENTER. */
static inline struct weir_decoder weir_decoder_over(const struct weir_enter *enter)
{
	return (struct weir_decoder){ .word = weir_abi_word(enter->call.abi),
				      .entered = { &enter->header } };
}

/* Emits every argument that the program passed in, also those that a line shows at the exit. */
void weir_call_inputs(const struct weir_detail *detail, struct weir_emitter *emitter,
		      const struct weir_enter *enter);

/* After weir_call_enter(): whether arguments remain to be shown. */
static inline bool weir_call_continues(const struct weir_call *call)
{
	return call->decoder.continues;
}

/* The call's name. That of an unknown number is made in `room`. */
const char *weir_call_name(const struct weir_call_id *id, char room[WEIR_CALL_NAME_SIZE]);

static inline bool weir_call_never_returns(const struct weir_entry *entry)
{
	return entry->call == WEIR_SYS_exit || entry->call == WEIR_SYS_exit_group;
}

static inline int weir_signal_number(const struct weir_signal *signal)
{
	int number;

	memcpy(&number, signal->info, sizeof(number));
	return number;
}

/* Emits the siginfo of a SIGNAL record. */
void weir_decode_signal(const struct weir_detail *detail, struct weir_emitter *emitter,
			const char *name, const struct weir_signal *signal);
