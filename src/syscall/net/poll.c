/* Waiting for descriptors: poll, select and epoll. */
#include <poll.h>

#include "syscall/net/generated/poll.h"
#include "syscall/net/net.h"
#include "syscall/net/rows.h"
#include "syscall/plan/planner.h"

enum {
	/* The most descriptors that a process can have by default: fs.nr_open. */
	LARGEST_FD_SET = 1024 * 1024,
	FD_SET_COUNT = 3,
	/* A probe has room for three sets of this size, and the timeout. */
	PLANNED_FD_SET = 64 * 1024,
};

void weir_note_timeout(struct weir_decoder *decoder)
{
	weir_emit_open(decoder, "note", &weir_group_note);
	weir_emit_word(decoder, "name", "Timeout");
	weir_emit_close(decoder);
}

void weir_note_time_left(struct weir_decoder *decoder, const struct weir_type *type,
			 uint64_t address)
{
	static const struct weir_group left = { "left ", "", "", WEIR_SHAPE_WRAPPER };

	if (!type || !address)
		return;
	size_t size = weir_type_size(type, decoder->abi);
	const void *bytes = decoder->verbose ? weir_peek(decoder, address, size) : NULL;

	weir_emit_open(decoder, "left", &left);
	if (bytes)
		weir_decode_bytes(decoder, "left", type, bytes, size);
	else
		weir_emit_unread(decoder, "left", address);
	weir_emit_close(decoder);
}

/* The kernel ignores the events of a negative descriptor. */
static void print_pollfd(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value shown = *value;

	if ((int)weir_value_at(value, 0, sizeof(int)) < 0)
		shown.size = sizeof(int);
	weir_decode_plain(decoder, &shown);
}

static void show_ready(struct weir_decoder *decoder, uint64_t address, size_t count)
{
	struct weir_reader fds = weir_peek_some(decoder, address, count * sizeof(struct pollfd));
	size_t shown = 0;
	struct pollfd fd;

	weir_emit_open(decoder, "ready", &weir_group_array);
	while (weir_reader_copy(&fds, &fd, sizeof(fd))) {
		if (!fd.revents)
			continue;
		if (shown++ == weir_element_limit(decoder)) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		weir_emit_open(decoder, NULL, &weir_group_struct);
		weir_emit_signed(decoder, "fd", fd.fd);
		weir_emit_flags(decoder, "revents", &weir_poll_events, (uint16_t)fd.revents);
		weir_emit_close(decoder);
	}
	weir_emit_close(decoder);
}

/* The result's type has that of the timeout as its element. */
static void print_poll_result(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (!value->number) {
		weir_note_timeout(decoder);
	} else if (decoder->verbose) {
		weir_emit_open(decoder, value->name, &weir_group_note);
		show_ready(decoder, decoder->args[0], (uint32_t)decoder->args[1]);
		weir_note_time_left(decoder, value->type->element, decoder->args[2]);
		weir_emit_close(decoder);
	}
}

/* The descriptors from `first` up to `end` of a set. */
struct fd_bits {
	const uint8_t *bytes;
	int first, end;
};

static int fd_set_size(const struct weir_decoder *decoder)
{
	return WEIR_MIN((int)decoder->args[0], LARGEST_FD_SET);
}

static struct fd_bits peek_fd_set(struct weir_decoder *decoder, uint64_t address, int first,
				  int end)
{
	size_t word = decoder->word;

	if (end <= first || !address)
		return (struct fd_bits){ 0 };
	size_t size = ((end - first + 7) / 8 + word - 1) & -word;

	return (struct fd_bits){ weir_peek(decoder, address + first / 8, size), first, end };
}

/* The first descriptor of the set from `fd` on, or -1. */
static int next_fd(struct fd_bits set, int fd)
{
	for (fd = WEIR_MAX(fd, set.first); set.bytes && fd < set.end; fd = (fd | 7) + 1) {
		unsigned int bits = set.bytes[(fd - set.first) / 8] >> fd % 8;

		if (bits)
			return fd + __builtin_ctz(bits) < set.end ? fd + __builtin_ctz(bits) : -1;
	}
	return -1;
}

/*
 * The kernel leaves a set alone beyond the thread's table of descriptors. So unless that table is
 * larger than what a probe copies, the rest may be read after the call.
 */
static void print_fd_set(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_fetcher *fetcher = decoder->fetcher;
	int size = fd_set_size(decoder);
	struct fd_bits parts[2] = { peek_fd_set(decoder, value->number, 0,
						WEIR_MIN(size, PLANNED_FD_SET)) };
	bool has_rest = parts[0].bytes && size > PLANNED_FD_SET;
	bool cut = has_rest && (decoder->enter->call.flags & WEIR_CALL_TRUNCATED);

	if (has_rest && !cut) {
		decoder->overwritten =
			fetcher && fetcher->descriptor_room(fetcher) > PLANNED_FD_SET;
		parts[1] = peek_fd_set(decoder, value->number, PLANNED_FD_SET, size);
	}
	if (!parts[0].bytes || !decoder->verbose || (has_rest && !cut && !parts[1].bytes)) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_set);
	for (size_t i = 0; i < WEIR_COUNT(parts); i++) {
		for (int fd = next_fd(parts[i], 0); fd >= 0; fd = next_fd(parts[i], fd + 1))
			weir_emit_fd(decoder, NULL, fd);
	}
	if (cut)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

static void print_select_result(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const char *const names[FD_SET_COUNT] = { "in", "out", "except" };
	static const struct weir_group groups[FD_SET_COUNT] = {
		{ "in [", " ", "]", WEIR_SHAPE_ARRAY },
		{ "out [", " ", "]", WEIR_SHAPE_ARRAY },
		{ "except [", " ", "]", WEIR_SHAPE_ARRAY },
	};

	if (!value->number) {
		weir_note_timeout(decoder);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_note);
	for (size_t i = 0; i < FD_SET_COUNT; i++) {
		struct fd_bits set =
			peek_fd_set(decoder, decoder->args[1 + i], 0, fd_set_size(decoder));

		if (next_fd(set, 0) < 0)
			continue;
		weir_emit_open(decoder, names[i], &groups[i]);
		for (int fd = next_fd(set, 0); fd >= 0; fd = next_fd(set, fd + 1))
			weir_emit_signed(decoder, NULL, fd);
		weir_emit_close(decoder);
	}
	weir_note_time_left(decoder, value->type->element, decoder->args[1 + FD_SET_COUNT]);
	weir_emit_close(decoder);
}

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
	weir_plan_add(planner,
		      (struct weir_plan_step){ WEIR_PLAN_COPY, WEIR_PLAN_WHOLE, words.value,
					       words.count, word, PLANNED_FD_SET / 8 / word });
	if (planner->detail->fds && !planner->exiting)
		weir_plan_collect_unless_null(planner, &words);
}

/* What follows the events of epoll is an address in the text of a failed call, as in strace. */
static void print_unless_failed(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->failed && !decoder->emitter->structured)
		weir_emit_unread(decoder, value->name, value->number);
	else if (value->counted)
		weir_print_sigset(decoder, value);
	else
		weir_decode_plain(decoder, value);
}

/* clang-format off */
static const struct weir_type pollfd = {
	MEMBERS({ "fd", FD }, { "events", FLAGS_OF(poll_events, BYTES(2)) }, { NULL, U16 }),
	BYTES(POLLFD_SIZE), PRINTER(print_pollfd)
};
static const struct weir_type fd_set_pointer = {
	WEIR_KIND_ADDRESS, WORD, PRINTER(print_fd_set), .plan = plan_fd_set
};
static const struct weir_type epoll_event = {
	MEMBERS({ "events", FLAGS(epoll_events) },
		{ "data", STRUCT({ "u32", UINT }, { "u64", U64, AT(0) }) }),
	.flags = WEIR_TYPE_PACKED, BYTES(12)
};

static const struct weir_case epoll_cases[] = {
	{ UAPI_EPOLL_CTL_DEL, FIELDS({ "event", UNREAD }) },
};

/* What the kernel changes in these arguments is shown after the result. */
#define NOTED(name, type) { name, type, IN, .flags = WEIR_FIELD_NOTED }
#define NOTE(printer, time) NUMBER(UNSIGNED, WORD, PRINTER(printer), .element = (time))
#define SIGNAL_MASK(at) { "sigmask", &weir_type_sigset, IN, BY((at) + 1) }, { "sigsetsize", ULONG }
#define POLLFDS { "fds", ARRAY(&pollfd), IN, BY(1) }, { "nfds", UINT }
#define PPOLL(call, time) \
	{ SYS(call), CLASS_DESC, FIELDS(POLLFDS, NOTED("timeout", POINTER(time)), SIGNAL_MASK(3)), \
	  NOTE(print_poll_result, time), .plan = plan_poll }
#define FD_SETS(time) \
	{ "nfds", INT }, NOTED("readfds", &fd_set_pointer), NOTED("writefds", &fd_set_pointer), \
	NOTED("exceptfds", &fd_set_pointer), NOTED("timeout", POINTER(time))
#define PSELECT(call, time) \
	{ SYS(call), CLASS_DESC, FIELDS(FD_SETS(time), { "sigmask", POINTER(STRUCT(SIGNAL_MASK(0))) }), \
	  NOTE(print_select_result, time) }
#define EPOLL_MASK \
	{ "sigmask", POINTER(&weir_type_signal_bits, PRINTER(print_unless_failed)), IN, BY(5) }, \
	{ "sigsetsize", ULONG }
#define EPOLL_EVENTS \
	{ "epfd", FD }, { "events", ARRAY(&epoll_event), OUT, BY_RESULT }, { "maxevents", INT }

const struct weir_row weir_poll_rows[] = {
	{ SYS(poll), CLASS_DESC, FIELDS(POLLFDS, { "timeout", INT }), NOTE(print_poll_result, NULL),
	  .plan = plan_poll },
	PPOLL(ppoll, &weir_type_timespec),
	PPOLL(ppoll_time64, &weir_type_timespec64),

	{ SYS(select), CLASS_DESC, FIELDS(FD_SETS(&weir_type_timeval)),
	  NOTE(print_select_result, &weir_type_timeval) },
	/* Only if its arguments cannot be read: see record/subcall.h. */
	{ SYS(select), CLASS_DESC, FIELDS({ "args", UNREAD }), ONLY_I386 },
	{ SYS(_newselect), CLASS_DESC, FIELDS(FD_SETS(&weir_type_timeval)),
	  NOTE(print_select_result, &weir_type_timeval) },
	PSELECT(pselect6, &weir_type_timespec),
	PSELECT(pselect6_time64, &weir_type_timespec64),

	{ SYS(epoll_create), CLASS_DESC, FIELDS({ "size", INT }), FD },
	{ SYS(epoll_create1), CLASS_DESC, FIELDS({ "flags", FLAGS(epoll_flags) }), FD },
	{ SYS(epoll_ctl), CLASS_DESC,
	  FIELDS({ "epfd", FD }, { "op", ENUM(epoll_operations) }, { "fd", FD },
		 CHOICE(1, epoll_cases, .otherwise = FIELDS({ "event", POINTER(&epoll_event) }))) },
	{ SYS(epoll_wait), CLASS_DESC, FIELDS(EPOLL_EVENTS, { "timeout", INT }) },
	{ SYS(epoll_pwait), CLASS_DESC, FIELDS(EPOLL_EVENTS, { "timeout", INT }, EPOLL_MASK) },
	{ SYS(epoll_pwait2), CLASS_DESC,
	  FIELDS(EPOLL_EVENTS, { "timeout", POINTER(&weir_type_timespec64, PRINTER(print_unless_failed)) }, EPOLL_MASK) },
	{ 0 },
};
/* clang-format on */
