/* What a run has done, without repetitions and without the order of its threads: for comparing. */
#pragma once

#include "base/interner.h"
#include "model/model.h"

/* Texts are ids in the digest's `texts`, and 0 is none. `order` counts the calls before a thing. */
struct weir_digest_process {
	uint32_t pid;
	uint32_t parent; /* its serial, or 0 */
	uint32_t depth;
	uint32_t command, environment; /* a NUL follows each word */
	uint32_t status;	       /* in words */
	uint64_t order;
	bool traced;
};

enum {
	WEIR_DIGEST_CONTEXT = 2
};

/* How one syscall has fared in one process, on one path or kind of object. */
struct weir_outcome_key {
	uint32_t process, call, subject;
};

struct weir_outcome {
	struct weir_outcome_key key;
	int error; /* the first that does not depend on timing, or 0 */
	bool succeeded;
	uint64_t order;			       /* of the error, or else of the first call */
	uint32_t context[WEIR_DIGEST_CONTEXT]; /* the outcomes of its thread before that */
};

enum weir_resource_flags {
	WEIR_RESOURCE_OPENED = 1 << 0,
	WEIR_RESOURCE_EXECUTED = 1 << 1,
	WEIR_RESOURCE_PEER = 1 << 2,
	WEIR_RESOURCE_CHANGED = 1 << 3,
	WEIR_RESOURCE_CREATED = 1 << 4,
	WEIR_RESOURCE_TEMPORARY = 1 << 5, /* it was created exclusively, or is gone again */
	WEIR_RESOURCE_SIZED = 1 << 6,
};

/* What the run as a whole has done to a path or a peer. */
struct weir_resource {
	unsigned int flags;
	uint32_t process; /* the first to use it */
	uint64_t order;
	uint64_t size;
};

struct weir_call_total {
	const char *name;
	uint64_t count, time;
};

struct weir_digest {
	struct weir_consumer consumer;
	struct weir_interner texts;
	struct weir_buffer processes; /* by serial */
	struct weir_buffer resources; /* by text */
	struct weir_buffer outcomes;  /* by their id in `outcome_keys` */
	struct weir_interner outcome_keys;
	struct weir_map numbers; /* pids, and ports that the kernel has chosen */
	struct weir_call_total totals[WEIR_SYS_COUNT];
	uint32_t directory; /* the first working directory that was seen */

	uint64_t order;
	struct weir_buffer scratch;
};

/* The digest is whole once the model has finished, and is freed with it. */
struct weir_error *weir_digest_add(struct weir_model *model, const struct weir_digest **result);

static inline const struct weir_digest_process *
weir_digest_process(const struct weir_digest *digest, uint32_t serial)
{
	return &WEIR_BUFFER_ITEMS(&digest->processes, const struct weir_digest_process)[serial];
}

static inline struct weir_resource weir_digest_resource(const struct weir_digest *digest,
							uint32_t text)
{
	return text < WEIR_BUFFER_COUNT(&digest->resources, struct weir_resource)
		       ? WEIR_BUFFER_ITEMS(&digest->resources, struct weir_resource)[text]
		       : (struct weir_resource){ 0 };
}
