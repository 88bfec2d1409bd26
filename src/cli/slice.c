#include "cli/slice.h"

#include <sched.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "base/macros.h"

/* The first version of struct sched_attr. Its header clashes with that of the C library. */
struct scheduling {
	uint32_t size;
	uint32_t policy;
	uint64_t flags;
	int32_t nice;
	uint32_t priority;
	uint64_t runtime;
	uint64_t deadline;
	uint64_t period;
};

/* From Linux 6.12 the runtime of an ordinary thread is its time slice. Its share stays the same. */
void slice_shorten(void)
{
	struct scheduling own = {};

	if (syscall(SYS_sched_getattr, 0, &own, sizeof(own), 0) || own.policy != SCHED_OTHER)
		return;
	own.runtime = 100 * WEIR_MICROSECOND;
	syscall(SYS_sched_setattr, 0, &own, 0);
}
