// Leaves a function in each way that there is. Odd marks are inside it, and even ones outside.
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <linux/filter.h>
#include <linux/seccomp.h>

#include "mark.h"

enum Way {
	RETURN,
	RECURSE,
	THROW,
	LONGJMP,
	TAIL,
	INNER_THROW,
	SIGNAL,
	THREAD,
	LEAVE
};

static jmp_buf back;
static volatile long next_inside = 1;
static volatile long next_outside = 2;

static inline __attribute__((always_inline)) void inside()
{
	mark(next_inside);
	next_inside = next_inside + 2;
}

static inline __attribute__((always_inline)) void outside()
{
	mark(next_outside);
	next_outside = next_outside + 2;
}

extern "C" FUNCTION long tail_callee(long value)
{
	inside();
	return value + 100;
}

static void *other_thread(void *)
{
	outside();
	return nullptr;
}

static void on_signal(int)
{
	inside();
}

extern "C" FUNCTION long gated(Way way, long depth)
{
	pthread_t thread;

	inside();
	if (way == TAIL)
		return tail_callee(depth);
	if (depth && way == INNER_THROW) {
		try {
			gated(THROW, depth - 1);
		} catch (int) {
		}
	} else if (depth) {
		gated(way, depth - 1);
	} else if (way == THROW) {
		throw 1;
	} else if (way == LONGJMP) {
		longjmp(back, 1);
	} else if (way == SIGNAL) {
		raise(SIGUSR1);
	} else if (way == THREAD) {
		pthread_create(&thread, nullptr, other_thread, nullptr);
		pthread_join(thread, nullptr);
	} else if (way == LEAVE) {
		pthread_exit(nullptr);
	}
	inside();
	return depth;
}

// Keeps the return address of gated() far below its caller's own frame.
static FUNCTION void deep_call(Way way, long depth)
{
	volatile char padding[512];

	padding[0] = (char)gated(way, depth);
	(void)padding[0];
}

// Has its stack pointer below that address, and writes nothing over it.
static FUNCTION void deep_outside()
{
	char untouched[8192];

	__asm__ volatile("" : : "r"(untouched) : "memory");
	outside();
}

static FUNCTION long harmless(Way, long)
{
	outside();
	return 0;
}

static void *leave_thread(void *)
{
	gated(LEAVE, 0);
	return nullptr;
}

static void allow_everything_by_seccomp()
{
	sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
	sock_fprog program = { 1, &allow };

	prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

// The handler's stack lies above the gated function's frame.
static FUNCTION void signal_on_another_stack()
{
	char room[64 * 1024];
	stack_t stack = { room, 0, sizeof(room) };
	struct sigaction action = {};

	action.sa_handler = on_signal;
	action.sa_flags = SA_ONSTACK;
	sigaltstack(&stack, nullptr);
	sigaction(SIGUSR1, &action, nullptr);
	gated(SIGNAL, 0);
}

static void go(const char *way)
{
	static long (*volatile callees[])(Way, long) = { gated, harmless, gated, harmless };
	static volatile int callee_count = 4;
	pthread_t thread;

	if (!strcmp(way, "return")) {
		gated(RETURN, 0);
	} else if (!strcmp(way, "recursion")) {
		gated(RECURSE, 300);
	} else if (!strcmp(way, "throw")) {
		try {
			deep_call(THROW, 3);
		} catch (int) {
		}
	} else if (!strcmp(way, "inner-throw")) {
		gated(INNER_THROW, 3);
	} else if (!strcmp(way, "longjmp")) {
		if (!setjmp(back))
			deep_call(LONGJMP, 3);
	} else if (!strcmp(way, "tail-call")) {
		// One call site, so the next callee has the same return address.
		for (int index = 0; index < callee_count; index++)
			callees[index](TAIL, index);
	} else if (!strcmp(way, "signal-stack")) {
		signal_on_another_stack();
	} else if (!strcmp(way, "thread")) {
		gated(THREAD, 0);
	} else if (!strcmp(way, "thread-exit")) {
		pthread_create(&thread, nullptr, leave_thread, nullptr);
		pthread_join(thread, nullptr);
	} else if (!strcmp(way, "seccomp")) {
		allow_everything_by_seccomp();
		gated(RECURSE, 1);
	}
}

// Prints how many marks were inside.
int main(int count, char **words) // NOLINT(bugprone-exception-escape): go() catches all
{
	for (int round = 0; round < 2; round++) {
		for (int index = 1; index < count; index++) {
			outside();
			go(words[index]);
			deep_outside();
		}
	}
	printf("%ld\n", next_inside / 2);
}
