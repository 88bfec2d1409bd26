/*
 * ptrace, on the program's own child and on nobody.
 *
 * Also with: -X verbose
 * Also with: -s 2
 */
#include <elf.h>
#include <linux/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>

#include "process.h"

static void request_names(void)
{
	for (int request = 1; request <= PTRACE_GET_RSEQ_CONFIGURATION; request++) {
		if (request == 36)
			request = PTRACE_SETOPTIONS;
		if (request != PTRACE_PEEKUSR && request != PTRACE_POKEUSR)
			CALL(ptrace, request, NO_PID, 16, SIGCHLD);
	}
	CALL(ptrace, -1, NO_PID, 0, 0);
	CALL(ptrace, PTRACE_CONT, NO_PID, 0, 99);
	CALL(ptrace, PTRACE_SEIZE, NO_PID, 0, -1);
#ifdef __i386__
	expect_with("-X verbose",
		    "ptrace(0x6 /* PTRACE_POKEUSER */, *, 0x30 /* 4*EIP */, 0x5) = -1 ESRCH *");
	expect("ptrace(PTRACE_POKEUSER, *, 4*EIP, 0x5) = -1 ESRCH *");
	CALL(ptrace, PTRACE_POKEUSR, NO_PID, offsetof(struct user, regs.eip), 5);
	expect_with(
		"-X verbose",
		"ptrace(0x3 /* PTRACE_PEEKUSER */, *, 0x100 /* offsetof(struct user, u_debugreg)+4 */, NULL) = -1 ESRCH *");
	expect("ptrace(PTRACE_PEEKUSER, *, offsetof(struct user, u_debugreg)+4, NULL) = -1 ESRCH *");
	CALL(ptrace, PTRACE_PEEKUSR, NO_PID, offsetof(struct user, u_debugreg[1]), NULL);
#else
	for (size_t offset = 0; offset <= sizeof(struct user) + 8; offset += 8)
		CALL(ptrace, PTRACE_PEEKUSR, NO_PID, offset, NULL);
	CALL(ptrace, PTRACE_POKEUSR, NO_PID, 3, 5);
#endif
}

static void register_calls(void)
{
	static const size_t sizes[] = { 0, 3, 16, 40, 64, 216, 512, 520 };
	void *registers = pattern(520);

	CALL(ptrace, PTRACE_GETREGSET, NO_PID, NT_PRSTATUS, EDGE(struct iovec, registers, 216));
	PRETEND(ptrace);
	for (int request = PTRACE_GETREGS; request <= PTRACE_SETFPREGS; request++)
		CALL(ptrace, request, NO_PID, 0, registers);
	for (size_t i = 0; i < COUNT(sizes); i++) {
		struct iovec *iovec = EDGE(struct iovec, registers, sizes[i]);

		CALL(ptrace, PTRACE_GETREGSET, NO_PID, NT_PRSTATUS, iovec);
		CALL(ptrace, PTRACE_SETREGSET, NO_PID, NT_PRFPREG, iovec);
	}
	CALL(ptrace, PTRACE_GETREGSET, NO_PID, NT_X86_XSTATE, EDGE(struct iovec, registers, 8));
	CALL(ptrace, PTRACE_SETREGSET, NO_PID, NT_PRSTATUS, EDGE(struct iovec, BAD, 8));
	CALL(ptrace, PTRACE_SETREGSET, NO_PID, 0x999, BAD);
	CALL(ptrace, PTRACE_TRACEME);
}

static void stop_calls(long child)
{
	static const size_t sizes[] = { 0, 1, 8, 16, 24, 32, 33, 50, 88 };
	void *room = edge(NULL, 1024);

	for (size_t i = 0; i < COUNT(sizes); i++)
		CALL(ptrace, PTRACE_GET_SYSCALL_INFO, child, sizes[i], room);
	CALL(ptrace, PTRACE_GETEVENTMSG, child, 0, room);
	CALL(ptrace, PTRACE_SYSCALL, child, 0, 0);
	CALL(wait4, child, room, 0, NULL);
}

static void child_calls(long child)
{
	void *room = edge(NULL, 1024);

	CALL(wait4, child, room, 0, NULL);
	CALL(ptrace, PTRACE_SETOPTIONS, child, 0,
	     PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXIT | PTRACE_O_EXITKILL);
	CALL(ptrace, PTRACE_PEEKDATA, child, &is_comparing, room);
	CALL(ptrace, PTRACE_GETSIGINFO, child, 0, room);
	CALL(ptrace, PTRACE_SETSIGINFO, child, 0, room);
	CALL(ptrace, PTRACE_GETSIGMASK, child, 8, room);
	CALL(ptrace, PTRACE_SETSIGMASK, child, 8, room);
	CALL(ptrace, PTRACE_GETREGSET, child, NT_X86_XSTATE,
	     EDGE(struct iovec, edge(NULL, 65536), 65536));
	CALL(kill, child, SIGCHLD);
	CALL(ptrace, PTRACE_PEEKSIGINFO, child, EDGE(struct ptrace_peeksiginfo_args, 0, 1, 4),
	     room);
	CALL(ptrace, PTRACE_PEEKSIGINFO, child, EDGE(struct ptrace_peeksiginfo_args, 0, 0, 4),
	     room);
	CALL(ptrace, PTRACE_PEEKSIGINFO, child, pattern(16), room);
	CALL(ptrace, PTRACE_SECCOMP_GET_METADATA, child, 16, pattern(16));
	CALL(ptrace, PTRACE_SECCOMP_GET_METADATA, child, 4, room);
	for (int stop = 0; stop < 4; stop++)
		stop_calls(child);
	CALL(ptrace, PTRACE_DETACH, child, 0, 0);
	CALL(wait4, child, room, 0, NULL);
}

static void calls(void)
{
	block_child_signal();
	request_names();
	long child = CALL(fork);

	if (!child) {
		/* Where the tracer holds on to the child, there is nothing to compare. */
		if (CALL(ptrace, PTRACE_TRACEME))
			_exit(1);
		CALL(kill, getpid(), SIGSTOP);
		CALL(chdir, "missing", 1, 2, 3, 4, 5);
		CALL(exit, 7);
	}
	child_calls(child);
	register_calls();
}
