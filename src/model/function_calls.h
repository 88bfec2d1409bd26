/* The calls of probed functions that have started and not yet returned. */
#pragma once

#include "base/buffer.h"
#include "record/event.h"

struct weir_function_call {
	bool hidden;	       /* the filter has left its start out */
	struct weir_hit start; /* its pieces follow */
};

/* All zeros has no calls. */
struct weir_function_calls {
	struct weir_buffer list; /* struct weir_function_call *, in the order of their starts */
};

void weir_function_calls_release(struct weir_function_calls *calls);
/* Returns NULL if there is no room. Such a call is known only by its return. */
struct weir_function_call *weir_function_calls_add(struct weir_function_calls *calls,
						   const struct weir_hit *start);
/* Takes out the call that `end` is the return of, for the caller to free. NULL if there is none. */
struct weir_function_call *weir_function_calls_take(struct weir_function_calls *calls,
						    const struct weir_hit *end, size_t *older);
/* The same for the latest call, unless only `older` calls remain. */
struct weir_function_call *weir_function_calls_pop(struct weir_function_calls *calls, size_t older);
