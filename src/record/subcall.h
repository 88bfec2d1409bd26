/*
 * On i386, socketcall() and ipc() each stand for many calls, and the old select() takes its
 * arguments from memory. Capture unpacks them, so that everything after it, from the selection on,
 * sees a call like any other. Such a call has a number that the kernel does not use. BPF programs
 * include this file too.
 */
#pragma once

#include "record/record.h"

enum {
	WEIR_I386_SELECT = 82,
	WEIR_I386_SOCKETCALL = 102,
	WEIR_I386_IPC = 117,

	/* Recordings store these. */
	WEIR_SUBCALL_SELECT = 960,
	WEIR_SUBCALL_SOCKET = 960, /* plus SYS_SOCKET and so on, from 1 */
	WEIR_SUBCALL_IPC = 984,	   /* plus SEMOP and so on; the arguments move up by one */
	WEIR_SUBCALL_FIRST = WEIR_SUBCALL_SELECT,
	WEIR_SUBCALL_LAST = WEIR_SUBCALL_IPC + 24,
	/* Is added where a program passes one of these numbers itself, so that it stays no call. */
	WEIR_SUBCALL_ESCAPE = 0x7ca11000,

	WEIR_LAST_SOCKET_CALL = 20,
	WEIR_IPC_CALLS = 0xf << 1 | 0xf << 11 | 0xf << 21, /* a bit for each */
	WEIR_IPC_MSGRCV = 12,
	/* In place of MSGRCV, for the version that takes the buffer and the type in registers. */
	WEIR_IPC_DIRECT_MSGRCV = 9,
	WEIR_SUBCALL_WORDS = 6,
};

struct weir_subcall {
	int number;    /* 0 for a call that keeps its own */
	__u32 words;   /* how many arguments lie in memory */
	__u64 address; /* of those */
};

static inline int weir_is_subcall_number(__u32 number)
{
	return number - WEIR_SUBCALL_FIRST <= WEIR_SUBCALL_LAST - WEIR_SUBCALL_FIRST;
}

static inline __attribute__((always_inline)) struct weir_subcall
weir_subcall_find(int number, const __u64 *args)
{
	/* Three bits for each socket call from 1 on, the first of them last. */
	const __u64 socket_words = 0454335526644433323330ULL;
	const __u32 select_words = 5;
	struct weir_subcall subcall = { 0 };
	__u32 first = args[0];
	__u16 call = first;

	if (number == WEIR_I386_SELECT) {
		subcall = (struct weir_subcall){ WEIR_SUBCALL_SELECT, select_words, args[0] };
	} else if (number == WEIR_I386_SOCKETCALL && first && first <= WEIR_LAST_SOCKET_CALL) {
		subcall = (struct weir_subcall){ WEIR_SUBCALL_SOCKET + first,
						 socket_words >> 3 * first & 7, args[1] };
	} else if (number == WEIR_I386_IPC && call < 32 && (WEIR_IPC_CALLS >> call & 1)) {
		subcall.number =
			WEIR_SUBCALL_IPC +
			(call == WEIR_IPC_MSGRCV && first != call ? WEIR_IPC_DIRECT_MSGRCV : call);
	} else if (weir_is_subcall_number(number)) {
		subcall.number = WEIR_SUBCALL_ESCAPE + number;
	}
	return subcall;
}

/* `words` are those at the subcall's address, and zeros after them. */
static inline void weir_subcall_unpack(const struct weir_subcall *subcall,
				       const __u32 words[WEIR_SUBCALL_WORDS], __u64 *args)
{
	if (!weir_is_subcall_number(subcall->number))
		return;
	for (int i = 0; i < WEIR_SUBCALL_WORDS; i++)
		args[i] = subcall->words ? words[i] : i + 1 < WEIR_SUBCALL_WORDS ? args[i + 1] : 0;
}

static inline int weir_subcall_unescape(int number)
{
	return weir_is_subcall_number((__u32)number - WEIR_SUBCALL_ESCAPE)
		       ? number - WEIR_SUBCALL_ESCAPE
		       : number;
}

/* The number that the program passed. */
static inline int weir_call_origin(const struct weir_call_id *id)
{
	int number = id->number;

	if (id->abi != WEIR_ABI_I386)
		return number;
	if (!weir_is_subcall_number(number))
		return weir_subcall_unescape(number);
	if (number == WEIR_SUBCALL_SELECT)
		return WEIR_I386_SELECT;
	if (number < WEIR_SUBCALL_IPC)
		return number <= WEIR_SUBCALL_SOCKET + WEIR_LAST_SOCKET_CALL ? WEIR_I386_SOCKETCALL
									     : number;
	int call = number - WEIR_SUBCALL_IPC;

	return (WEIR_IPC_CALLS >> call & 1) || call == WEIR_IPC_DIRECT_MSGRCV ? WEIR_I386_IPC
									      : number;
}
