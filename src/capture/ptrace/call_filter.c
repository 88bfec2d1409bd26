#include "capture/ptrace/call_filter.h"

#include <errno.h>
#include <sys/prctl.h>

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>

#include "syscall/table.h"

static void add(struct weir_buffer *steps, struct sock_filter step)
{
	weir_buffer_append(steps, &step, sizeof(step));
}

static void add_verdict(struct weir_buffer *steps, bool stops)
{
	add(steps, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K,
						stops ? SECCOMP_RET_TRACE | WEIR_CALL_FILTER_MARK
						      : SECCOMP_RET_ALLOW));
}

/* Which call socketcall() or ipc() stands for is known only at its stop. */
static bool stops_at(const struct weir_detail *detail, enum weir_abi abi, int number)
{
	enum weir_syscall call = weir_syscall_identify(abi, number);

	return call == WEIR_SYS_socketcall || call == WEIR_SYS_ipc ||
	       weir_detail_selects(detail, abi, number);
}

/* One test for each run of numbers that are treated alike. Returns whether any are let through. */
static bool add_runs(struct weir_buffer *steps, const struct weir_detail *detail, enum weir_abi abi)
{
	bool stops = stops_at(detail, abi, 0);
	bool any_pass = !stops;

	add(steps, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
						offsetof(struct seccomp_data, nr)));
	for (int number = 1; number <= WEIR_SYSCALL_NUMBERS; number++) {
		if (stops_at(detail, abi, number) == stops)
			continue;
		add(steps, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, number, 1, 0));
		add_verdict(steps, stops);
		stops = !stops;
		any_pass = true;
	}
	add_verdict(steps, stops);
	return any_pass;
}

bool weir_call_filter_build(const struct weir_detail *detail, struct weir_buffer *steps)
{
	add(steps, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
						offsetof(struct seccomp_data, arch)));
	add(steps,
	    (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0));
	size_t jump = WEIR_BUFFER_COUNT(steps, struct sock_filter);

	add(steps, (struct sock_filter)BPF_STMT(BPF_JMP | BPF_JA, 0));
	bool any_pass = add_runs(steps, detail, WEIR_ABI_X86_64);

	if (!steps->failed)
		WEIR_BUFFER_ITEMS(steps, struct sock_filter)
	[jump].k = WEIR_BUFFER_COUNT(steps, struct sock_filter) - jump - 1;
	any_pass |= add_runs(steps, detail, WEIR_ABI_I386);
	return any_pass && !steps->failed;
}

int weir_call_filter_install(const struct weir_buffer *steps)
{
	const struct sock_fprog program = { WEIR_BUFFER_COUNT(steps, struct sock_filter),
					    (struct sock_filter *)steps->data };

	/* Only who is not privileged has to give up set-user-ID programs. */
	if (!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) ||
	    (errno == EACCES && !prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) &&
	     !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program)))
		return 0;
	return errno;
}
