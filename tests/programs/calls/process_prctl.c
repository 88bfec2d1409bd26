/*
 * prctl and seccomp.
 *
 * Also with: -X verbose
 * Also with: -v -X raw
 * Also with: -v -X verbose
 * Also with: -s 2
 */
#include <linux/prctl.h>

#include "process.h"

static void real_options(void)
{
	static const int getters[] = { PR_GET_DUMPABLE,	  PR_GET_KEEPCAPS,    PR_GET_SECCOMP,
				       PR_GET_SECUREBITS, PR_GET_TIMING,      PR_GET_TIMERSLACK,
				       PR_MCE_KILL_GET,	  PR_GET_THP_DISABLE, PR_GET_NO_NEW_PRIVS };
	char *room = edge(NULL, 16);

	CALL(prctl, PR_SET_KEEPCAPS, 1);
	for (size_t i = 0; i < COUNT(getters); i++)
		CALL(prctl, getters[i]);
	CALL(prctl, PR_SET_NAME, edge_string("short"));
	CALL(prctl, PR_GET_NAME, room);
	CALL(prctl, PR_SET_NAME, edge_string("fifteen letters"));
	CALL(prctl, PR_SET_NAME, edge("fifteen letters", 15));
	CALL(prctl, PR_SET_NAME, "sixteen letters!");
	CALL(prctl, PR_SET_NAME, "many more than sixteen letters");
	CALL(prctl, PR_GET_NAME, room);
	CALL(prctl, PR_GET_NAME, BAD);
	CALL(prctl, PR_SET_PDEATHSIG, SIGKILL);
	CALL(prctl, PR_GET_PDEATHSIG, room);
	CALL(prctl, PR_GET_TSC, room);
	CALL(prctl, PR_GET_TID_ADDRESS, room);
	for (int feature = 0; feature < 4; feature++)
		CALL(prctl, PR_GET_SPECULATION_CTRL, feature);
}

/* strace 6.1 lacks a mode. */
static bool differs(int option, long value)
{
	return option == PR_SET_SYSCALL_USER_DISPATCH && value == 2;
}

static void pretended_options(void)
{
	long memory = (long)pattern(16);
	const long values[] = { 0, 1, 2, 3, 4, 0x7ffff0f0, memory };

	PRETEND(prctl);
	for (int option = 0; option <= PR_SME_GET_VL; option++) {
		for (size_t i = 0; i < COUNT(values); i++) {
			long value = option == PR_SET_SECUREBITS ? values[i] & ~0xf00 : values[i];

			/* For a kind that it does not know, strace repeats an earlier note. */
			if (option == PR_GET_SPECULATION_CTRL && value > 2)
				expect("prctl(*, 0x*) = 0");
			if (!differs(option, value))
				CALL(prctl, option, value, value, i, memory);
		}
	}
	for (int field = 5; field < 17; field++)
		CALL(prctl, PR_SET_MM, field, 1, 2, 3);
	CALL(prctl, PR_SET_SECUREBITS, 0xff);
	CALL(prctl, PR_SET_SPECULATION_CTRL, 0, PR_SPEC_DISABLE_NOEXEC);
	CALL(prctl, PR_SET_VMA, PR_SET_VMA_ANON_NAME, BAD, 4096, edge_string("a name"));
	CALL(prctl, PR_SET_VMA, 1, 2, 3, 4);
	/* Last, since weir then makes way for a debugger, and reads no more from a parked thread.
	 */
	CALL(prctl, PR_SET_PTRACER, PR_SET_PTRACER_ANY);
	CALL(prctl, PR_SET_PTRACER, NO_PID);
}

static void seccomp_calls(void)
{
	enum {
		CODES = 257
	};
	static const uint32_t actions[] = { SECCOMP_RET_ALLOW, SECCOMP_RET_ERRNO | 1, 0, 0x12340005,
					    SECCOMP_RET_KILL_PROCESS };
	struct sock_filter *steps = edge(NULL, CODES * sizeof(*steps));

	for (int code = 0; code < CODES; code++)
		steps[code] = (struct sock_filter){ code, code % 9 == 0, code % 11 == 0,
						    actions[code % COUNT(actions)] };
	for (int first = 0; first < CODES; first += 4)
		CALL(seccomp, SECCOMP_SET_MODE_FILTER, first ? 0x101 : -1,
		     EDGE(struct sock_fprog, 4, steps + first));
	CALL(seccomp, SECCOMP_SET_MODE_FILTER, 0x100,
	     EDGE(struct sock_fprog, 2, steps + CODES - 1));
	CALL(seccomp, SECCOMP_SET_MODE_FILTER, 0, EDGE(struct sock_fprog, 0, steps));
	CALL(seccomp, SECCOMP_SET_MODE_FILTER, 0, EDGE(struct sock_fprog, 1, NULL));
	CALL(seccomp, SECCOMP_SET_MODE_FILTER, 1, BAD);
	CALL(prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, EDGE(struct sock_fprog, 3, steps + 100));
	CALL(seccomp, SECCOMP_SET_MODE_STRICT, 1, BAD);
	CALL(seccomp, SECCOMP_GET_ACTION_AVAIL, 0, EDGE(uint32_t, SECCOMP_RET_LOG));
	CALL(seccomp, SECCOMP_GET_ACTION_AVAIL, -1, pattern(4));
	CALL(seccomp, SECCOMP_GET_NOTIF_SIZES, 0, edge(NULL, 6));
	CALL(seccomp, SECCOMP_GET_NOTIF_SIZES, 1, edge(NULL, 6));
	CALL(seccomp, 99, -1, NULL);
}

static void calls(void)
{
	real_options();
	seccomp_calls();
	pretended_options();
}
