/* A stage is a sink that passes records on to another, which it owns. */
#pragma once

#include "record/sink.h"

struct weir_stage {
	struct weir_sink sink;
	struct weir_sink *next;
};

#define WEIR_STAGE_OF(pointer, type) WEIR_CONTAINER_OF(pointer, type, stage.sink)

static inline struct weir_error *weir_stage_pass(struct weir_stage *stage,
						 const struct weir_record *record)
{
	return stage->next->write(stage->next, record);
}

static inline struct weir_error *weir_stage_finish(struct weir_sink *sink)
{
	struct weir_sink *next = WEIR_CONTAINER_OF(sink, struct weir_stage, sink)->next;

	return next->finish(next);
}

static inline void weir_stage_destroy(struct weir_sink *sink)
{
	struct weir_stage *stage = WEIR_CONTAINER_OF(sink, struct weir_stage, sink);

	weir_sink_destroy(stage->next);
	free(stage);
}

/*
 * Allocates a struct of `size` bytes that starts with a stage, and is otherwise zeros. Puts it in
 * front of *chain, which then is the stage. NULL without memory.
 */
static inline void *weir_stage_insert(size_t size,
				      struct weir_error *(*write)(struct weir_sink *,
								  const struct weir_record *),
				      void (*destroy)(struct weir_sink *), struct weir_sink **chain)
{
	struct weir_stage *stage = calloc(1, size);

	if (stage) {
		*stage = (struct weir_stage){ { write, weir_stage_finish, destroy }, *chain };
		*chain = &stage->sink;
	}
	return stage;
}
