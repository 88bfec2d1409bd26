/* One run of capture, from the choice of a back end to the ledger. One thread reads it. */
#pragma once

#include "capture/supervision.h"

struct weir_capture;

/* Returns once the target is being traced. `config` must outlive the capture. */
struct weir_error *weir_capture_create(const struct weir_capture_config *config,
				       const struct weir_target *target,
				       struct weir_capture **created);
/* Detaches from the target, and never kills it. */
void weir_capture_destroy(struct weir_capture *capture);
WEIR_DEFINE_CLEANUP(struct weir_capture, weir_capture_destroy)

/* The record is valid until the next call. With none for now it is NULL: poll the descriptor. */
struct weir_error *weir_capture_next(struct weir_capture *capture,
				     const struct weir_record **record);
int weir_capture_fd(const struct weir_capture *capture);
/* Async-signal-safe. */
void weir_capture_stop(struct weir_capture *capture);

const struct weir_supervision *weir_capture_supervision(const struct weir_capture *capture);
/* Why the back end was left to ptrace although BPF was the first choice, or NULL. */
const struct weir_error *weir_capture_fallback(const struct weir_capture *capture);
