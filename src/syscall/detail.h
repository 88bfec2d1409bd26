/* Which calls are traced, and how deeply. The plans and the decoders both follow it. */
#pragma once

#include <string.h>

#include "base/error.h"
#include "record/plan.h"
#include "syscall/table.h"

/* Numbers that no call has share the last bit of their ABI. */
struct weir_call_set {
	uint64_t bits[WEIR_ABI_COUNT][WEIR_PLAN_CALLS / 64];
};

enum {
	WEIR_FD_SET_SIZE = 4096,
	WEIR_PATH_LIMIT = 4096,
	WEIR_DEFAULT_STRING_LIMIT = 32,
	WEIR_LONGEST_STRING_LIMIT = INT32_MAX / 2,
};

struct weir_fd_set {
	uint64_t bits[WEIR_FD_SET_SIZE / 64];
	bool higher; /* all descriptors that `bits` has no room for */
	bool any;
};

enum weir_fd_details {
	WEIR_FD_PATH = 1 << 0,
	WEIR_FD_DEVICE = 1 << 1,
	WEIR_FD_SOCKET = 1 << 2,
	WEIR_FD_PIDFD = 1 << 3,
	WEIR_FD_ALL = (1 << 4) - 1,
	/* These change with the call, so they need its stops, and are given only by name. */
	WEIR_FD_EVENTFD = 1 << 4,
	WEIR_FD_SIGNALFD = 1 << 5,
};

struct weir_detail {
	struct weir_call_set selected;
	struct weir_call_set abbreviated; /* -v empties it */
	struct weir_call_set verbose;	  /* pointers to structs are followed */
	struct weir_call_set raw;
	struct weir_fd_set dump_reads;
	struct weir_fd_set dump_writes;
	uint32_t string_limit;
	unsigned int fds; /* enum weir_fd_details: what is captured about descriptors */
	bool processes;	  /* pids have PROCESS pieces */
	bool namespaces;  /* calls that enter new ones have NAMESPACE pieces */
	bool positions;	  /* each enter has a POSITION piece */
	bool cpu_times;	  /* each enter and exit has a CPU_TIME piece */
	bool ioctl_bytes; /* what the argument of an undecoded ioctl points to is captured */
	bool whole_paths; /* the string limit does not cut what readlink returns */
	bool whole_polls; /* all descriptors of a poll are captured, for -P */
	bool answers;	  /* also whole command lines, and the directories of relative paths */
	bool omits_only_probes; /* no call is left out but those of the kernel's trampolines */
};

/* strace's defaults, with all calls selected. */
void weir_detail_init(struct weir_detail *detail);
/* Replaces the selection. `set` is the value of -e trace=. */
struct weir_error *weir_detail_select(struct weir_detail *detail, const char *set);
/* Adds the numbers that have no name. */
void weir_detail_select_unknown(struct weir_detail *detail);
void weir_detail_select_none(struct weir_detail *detail);

/* Replaces `set` with what `text` says: [!][?]{NAME|%CLASS|/REGEX|NUMBER|all|none}[@64|@32],... */
struct weir_error *weir_call_set_parse(struct weir_call_set *set, const char *text);

/* `number` is below WEIR_PLAN_CALLS. */
static inline void weir_call_set_remove(struct weir_call_set *set, enum weir_abi abi, int number)
{
	set->bits[abi][number / 64] &= ~(UINT64_C(1) << number % 64);
}

static inline bool weir_call_set_has(const struct weir_call_set *set, enum weir_abi abi, int number)
{
	unsigned int bit = WEIR_MIN((unsigned int)number, WEIR_PLAN_CALLS - 1U);

	return abi < WEIR_ABI_COUNT && (set->bits[abi][bit / 64] >> bit % 64 & 1);
}

static inline bool weir_detail_selects(const struct weir_detail *detail, enum weir_abi abi,
				       int number)
{
	return weir_call_set_has(&detail->selected, abi, number);
}

static inline bool weir_detail_selects_all(const struct weir_detail *detail)
{
	struct weir_call_set all;

	return !memcmp(memset(&all, 0xff, sizeof(all)), &detail->selected, sizeof(all));
}

/* Whether more of the call is captured than its abbreviated line shows. */
static inline bool weir_detail_captures_whole(const struct weir_detail *detail,
					      enum weir_syscall call)
{
	return detail->whole_polls &&
	       (call == WEIR_SYS_poll || call == WEIR_SYS_ppoll || call == WEIR_SYS_ppoll_time64);
}

/* How much was captured of each syscall, as a RUN record says. */
struct weir_depth weir_run_depth(const struct weir_record *run);

/* As after -v. */
static inline bool weir_detail_shows_wholes(const struct weir_detail *detail)
{
	return !memcmp(&detail->abbreviated, &(struct weir_call_set){ 0 },
		       sizeof(detail->abbreviated));
}

static inline bool weir_fd_set_has(const struct weir_fd_set *set, int fd)
{
	if (!set->any || fd < 0)
		return false;
	return fd < WEIR_FD_SET_SIZE ? set->bits[fd / 64] >> fd % 64 & 1 : set->higher;
}

/* How many bytes of a STRING or BUFFER are shown. */
static inline size_t weir_detail_byte_limit(const struct weir_detail *detail,
					    const struct weir_type *type)
{
	if (type->count)
		return type->count;
	if (type->flags & WEIR_TYPE_WHOLE)
		return UINT32_MAX;
	if (!(type->flags & WEIR_TYPE_PATH))
		return detail->string_limit;
	if (type->kind == WEIR_KIND_STRING)
		return WEIR_PATH_LIMIT - 1;
	return detail->whole_paths ? WEIR_PATH_LIMIT : detail->string_limit;
}

static inline bool weir_detail_has_dumps(const struct weir_detail *detail)
{
	return detail->dump_reads.any || detail->dump_writes.any;
}
