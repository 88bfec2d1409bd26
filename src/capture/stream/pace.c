#include "capture/stream/pace.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>

#include "base/clock.h"

#define TICK (20 * WEIR_MILLISECOND)

enum {
	/* A producer can miss the request to be woken, so one more timed round follows it. */
	TICKS_BEFORE_ASKING = 2,
	TICKS_BEFORE_IDLE = 3,
};

/* Edge-triggered, since the spill is readable whenever it holds anything. */
static bool watch(const struct weir_pace *pace, int fd)
{
	struct epoll_event event = { EPOLLIN | EPOLLET };

	return !epoll_ctl(pace->fd, EPOLL_CTL_ADD, fd, &event);
}

static void set_timer(struct weir_pace *pace, uint64_t time)
{
	const struct itimerspec when = { .it_value = weir_timespec(time) };

	pace->next_tick = time;
	timerfd_settime(pace->timer_fd, TFD_TIMER_ABSTIME, &when, NULL);
}

struct weir_error *weir_pace_init(struct weir_pace *pace, struct weir_queue *queue,
				  volatile struct weir_bpf_control *control, int spill_fd)
{
	*pace = (struct weir_pace){
		.fd = epoll_create1(EPOLL_CLOEXEC),
		.timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK),
		.queue = queue,
		.control = control,
	};
	bool watching = pace->fd >= 0 && pace->timer_fd >= 0 && watch(pace, pace->timer_fd) &&
			watch(pace, queue->wake_fd) && (!control || watch(pace, spill_fd));

	if (!watching)
		return weir_error_from_errno(errno, "cannot set up the reader's timer");
	set_timer(pace, weir_now() + TICK);
	return NULL;
}

void weir_pace_release(struct weir_pace *pace)
{
	weir_cleanup_close(&pace->fd);
	weir_cleanup_close(&pace->timer_fd);
}

void weir_pace_clear(struct weir_pace *pace)
{
	struct epoll_event events[3];

	epoll_wait(pace->fd, events, WEIR_COUNT(events), 0);
}

static void ask_to_be_woken(struct weir_pace *pace)
{
	weir_queue_note_idle(pace->queue);
	if (pace->control)
		pace->control->reader_idle = true;
}

enum weir_beat weir_pace_note_round(struct weir_pace *pace, uint64_t time, bool had_records)
{
	/* The record that woke an idle reader may be too young for this round. */
	if (had_records || !pace->next_tick)
		pace->quiet_ticks = 0;
	if (!pace->next_tick)
		set_timer(pace, time + TICK);
	if (time < pace->next_tick)
		return WEIR_BEAT_NONE;
	if (++pace->quiet_ticks == TICKS_BEFORE_ASKING)
		ask_to_be_woken(pace);
	if (pace->quiet_ticks >= TICKS_BEFORE_IDLE && pace->control && !pace->control->reader_idle)
		pace->quiet_ticks = 0;
	set_timer(pace, pace->quiet_ticks < TICKS_BEFORE_IDLE ? time + TICK : 0);
	return pace->next_tick ? WEIR_BEAT_TICK : WEIR_BEAT_LAST_TICK;
}
