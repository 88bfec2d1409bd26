/*
 * When the reader runs a round: when a ring or the queue asks, and on a timer while records flow.
 * An idle reader has no timer, and asks to be woken by the next record.
 */
#pragma once

#include "bpf/shared.h"
#include "capture/stream/queue.h"

struct weir_pace {
	int fd; /* readable when a round is due */
	int timer_fd;
	struct weir_queue *queue;
	volatile struct weir_bpf_control *control;
	uint64_t next_tick; /* 0 while idle */
	unsigned int quiet_ticks;
};

/* Without BPF, `control` is NULL and `spill_fd` is not used. Release it after a failure too. */
struct weir_error *weir_pace_init(struct weir_pace *pace, struct weir_queue *queue,
				  volatile struct weir_bpf_control *control, int spill_fd);
void weir_pace_release(struct weir_pace *pace);
/* Takes back the readiness of the descriptor. Call it before a round. */
void weir_pace_clear(struct weir_pace *pace);

enum weir_beat {
	WEIR_BEAT_NONE,
	WEIR_BEAT_TICK,
	WEIR_BEAT_LAST_TICK, /* the reader is idle now */
};

/* After a round that began at `time`: whether a TICK is due. */
enum weir_beat weir_pace_note_round(struct weir_pace *pace, uint64_t time, bool had_records);
