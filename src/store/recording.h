/*
 * Reads a recording back, in bounded memory, and trusts none of it. The records start with one RUN,
 * and nothing but NOTICE follows LEDGER. NOTICE records tell of what had to be skipped, and of a
 * recording that is unfinished. store/decoder.h says what holds for each record.
 */
#pragma once

#include "base/error.h"
#include "record/record.h"

struct weir_recording;

/* `fd` may be a pipe. Neither it nor `name`, which is for messages, is owned. */
struct weir_error *weir_recording_open(int fd, const char *name, struct weir_recording **result);
void weir_recording_close(struct weir_recording *recording);
WEIR_DEFINE_CLEANUP(struct weir_recording, weir_recording_close)

/* The record is valid until the next call, and NULL at the end. */
struct weir_error *weir_recording_next(struct weir_recording *recording,
				       const struct weir_record **record);
/* Whether a chunk has had to be skipped so far. A recording that is only unfinished is whole. */
bool weir_recording_is_damaged(const struct weir_recording *recording);
/* How many bytes of the file have been read. */
uint64_t weir_recording_offset(const struct weir_recording *recording);
