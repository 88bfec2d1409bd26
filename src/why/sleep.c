/* Waiting for time to pass, or for a signal. */
#include "why/wait.h"

struct weir_why_wait *weir_why_sleep(struct weir_why *why, struct weir_why_thread *thread)
{
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_SLEEP);

	if (thread->has_timeout && thread->call != WEIR_SYS_rt_sigtimedwait)
		wait->verb = "sleeps";
	else
		weir_why_say(wait, "for a signal");
	return wait;
}
