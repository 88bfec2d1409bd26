/* Waiting for descriptors: poll, select and epoll. */
#include "syscall/net/generated/poll.h"
#include "syscall/net/rows.h"
#include "syscall/planner.h"

enum {
	POLLFD_SIZE = 8
};

/* The result names every descriptor that is ready, however far into the array. */
static void plan_poll(struct weir_planner *planner)
{
	struct weir_plan_source fds = { WEIR_PLAN_ARG0, WEIR_PLAN_ARG0 + 1, WEIR_PLAN_INT_COUNT,
					.counted = true };

	if (!planner->exiting || !planner->verbose)
		return;
	size_t succeeded = weir_plan_if_succeeded(planner);
	size_t ready = weir_plan_unless(planner, WEIR_PLAN_RESULT, UINT32_MAX, 0);

	weir_plan_copy(planner, &fds, POLLFD_SIZE, UINT32_MAX);
	weir_plan_end_if(planner, ready);
	weir_plan_end_if(planner, succeeded);
}

/* Argument 0 counts the bits of a set, which takes whole words. */
static void plan_fd_set(struct weir_planner *planner, const struct weir_plan_source *source)
{
	size_t word = weir_abi_word(planner->abi);
	uint32_t shift = __builtin_ctz(8 * word);
	struct weir_plan_source words = { source->value, planner->free_temp++, .counted = true };

	weir_plan_add(planner,
		      (struct weir_plan_step){ WEIR_PLAN_EXTRACT, 0, WEIR_PLAN_ARG0, words.count,
					       shift, UINT32_MAX >> shift, 8 * word - 1 });
	weir_plan_copy(planner, &words, word, UINT32_MAX);
	if (planner->detail->fds && !planner->exiting)
		weir_plan_collect_unless_null(planner, &words);
}

/* clang-format off */
static const struct weir_type pollfd = {
	MEMBERS({ "fd", FD }, { "events", FLAGS_OF(poll_events, BYTES(2)) }, { NULL, U16 }),
	BYTES(POLLFD_SIZE), PRINTER(pollfd)
};
static const struct weir_type fd_set_pointer = {
	WEIR_KIND_ADDRESS, WORD, PRINTER(fd_set), .plan = plan_fd_set
};
static const struct weir_type epoll_event = {
	MEMBERS({ "events", FLAGS(epoll_events) },
		{ "data", STRUCT({ "u32", UINT }, { "u64", U64, AT(0) }) }),
	.flags = WEIR_TYPE_PACKED, BYTES(12)
};

static const struct weir_case epoll_cases[] = {
	{ UAPI_EPOLL_CTL_DEL, FIELDS({ "event", NUMBER(ADDRESS, WORD, PRINTER(unread)) }) },
};

/* What the kernel changes in these arguments is shown after the result. */
#define NOTED(name, type) { name, type, IN, .flags = WEIR_FIELD_NOTED }
#define NOTE(printer, time) NUMBER(UNSIGNED, WORD, PRINTER(printer), .element = (time))
#define SIGNAL_MASK(at) { "sigmask", &weir_type_sigset, IN, BY((at) + 1) }, { "sigsetsize", ULONG }
#define POLLFDS { "fds", ARRAY(&pollfd), IN, BY(1) }, { "nfds", UINT }
#define PPOLL(call, time) \
	{ SYS(call), CLASS_DESC, FIELDS(POLLFDS, NOTED("timeout", POINTER(time)), SIGNAL_MASK(3)), \
	  NOTE(poll_result, time), .plan = plan_poll }
#define FD_SETS(time) \
	{ "nfds", INT }, NOTED("readfds", &fd_set_pointer), NOTED("writefds", &fd_set_pointer), \
	NOTED("exceptfds", &fd_set_pointer), NOTED("timeout", POINTER(time))
#define PSELECT(call, time) \
	{ SYS(call), CLASS_DESC, FIELDS(FD_SETS(time), { "sigmask", POINTER(STRUCT(SIGNAL_MASK(0))) }), \
	  NOTE(select_result, time) }
#define EPOLL_EVENTS \
	{ "epfd", FD }, { "events", ARRAY(&epoll_event), OUT, BY_RESULT }, { "maxevents", INT }

const struct weir_row weir_poll_rows[] = {
	{ SYS(poll), CLASS_DESC, FIELDS(POLLFDS, { "timeout", INT }), NOTE(poll_result, NULL),
	  .plan = plan_poll },
	PPOLL(ppoll, &weir_type_timespec),
	PPOLL(ppoll_time64, &weir_type_timespec64),

	{ SYS(select), CLASS_DESC, FIELDS(FD_SETS(&weir_type_timeval)),
	  NOTE(select_result, &weir_type_timeval) },
	/* Only if its arguments cannot be read: see record/subcall.h. */
	{ SYS(select), CLASS_DESC, FIELDS({ "args", NUMBER(ADDRESS, WORD, PRINTER(unread)) }), ONLY_I386 },
	{ SYS(_newselect), CLASS_DESC, FIELDS(FD_SETS(&weir_type_timeval)),
	  NOTE(select_result, &weir_type_timeval) },
	PSELECT(pselect6, &weir_type_timespec),
	PSELECT(pselect6_time64, &weir_type_timespec64),

	{ SYS(epoll_create), CLASS_DESC, FIELDS({ "size", INT }), FD },
	{ SYS(epoll_create1), CLASS_DESC, FIELDS({ "flags", FLAGS(epoll_flags) }), FD },
	{ SYS(epoll_ctl), CLASS_DESC,
	  FIELDS({ "epfd", FD }, { "op", ENUM(epoll_operations) }, { "fd", FD },
		 CHOICE(1, epoll_cases, .otherwise = FIELDS({ "event", POINTER(&epoll_event) }))) },
	{ SYS(epoll_wait), CLASS_DESC, FIELDS(EPOLL_EVENTS, { "timeout", INT }) },
	{ SYS(epoll_pwait), CLASS_DESC, FIELDS(EPOLL_EVENTS, { "timeout", INT }, SIGNAL_MASK(4)) },
	{ SYS(epoll_pwait2), CLASS_DESC,
	  FIELDS(EPOLL_EVENTS, { "timeout", POINTER(&weir_type_timespec64) }, SIGNAL_MASK(4)) },
	{ 0 },
};
/* clang-format on */
