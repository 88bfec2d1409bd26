/* Why weir may not trace a thread, in words that say what to do. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

/* `failure` is the errno of ptrace, or that of weir_proc_may_trace. */
struct weir_error *weir_refusal_explain(pid_t tid, int failure);
/* Whether that failure only means that the thread has ended. */
bool weir_refusal_is_end(pid_t tid, int failure);
