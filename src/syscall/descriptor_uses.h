/* What calls do with descriptors: for following those through a run, and for capturing its needs.
 */
#pragma once

#include "syscall/table.h"

struct weir_planner;

enum weir_fd_action {
	WEIR_FD_NONE,
	/* These move bytes. */
	WEIR_FD_TRANSFER,
	WEIR_FD_VMSPLICE,  /* in the direction that its end of the pipe has */
	WEIR_FD_ADDRESSED, /* arguments 3 to 5 are flags, an address and its length */
	WEIR_FD_MESSAGE,
	WEIR_FD_BATCH,

	WEIR_FD_CREATE, /* also every call without a row here whose result is a descriptor */
	WEIR_FD_PIPE,
	WEIR_FD_NEW_SOCKET,
	WEIR_FD_SOCKET_PAIR,
	WEIR_FD_BIND,
	WEIR_FD_CONNECT,
	WEIR_FD_ACCEPT,
	WEIR_FD_DUP,
	WEIR_FD_FCNTL,
	WEIR_FD_IOCTL,
	WEIR_FD_CLOSE,
	WEIR_FD_CLOSE_RANGE,
	WEIR_FD_UNSHARE,
};

/* Arguments are numbered from 1 here, and 0 is none. */
struct weir_descriptor_use {
	uint8_t action;
	uint8_t source, target; /* the descriptors that bytes are read from, and written to */
	uint8_t flags;		/* has O_CLOEXEC for a new descriptor, or MSG_PEEK */
	const char *name;	/* of what CREATE makes */
};

const struct weir_descriptor_use *weir_descriptor_use_of(enum weir_syscall call);

static inline bool weir_descriptor_use_transfers(const struct weir_descriptor_use *use)
{
	return use->source || use->target;
}

/* Steps for the inode of a new pipe, and for the two ends of a connection. */
void weir_plan_descriptor_uses(struct weir_planner *planner, enum weir_syscall call);
