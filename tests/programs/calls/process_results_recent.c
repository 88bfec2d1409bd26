/*
 * What calls show after results that this kernel would not give. A child answers in its place.
 *
 * Only on: x86-64
 * Also with: -s 2
 */
#include <linux/ptrace.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/timex.h>

#include "process.h"

/* A call with this in its sixth register is not run, and returns the register's low byte. */
#define MARK 0x7e570000
#define RETURNING(result, name, a, b, c, d) CALL(name, a, b, c, d, 0, MARK | (result))

static void answer(int listener)
{
	struct seccomp_notif call = { 0 };

	while (!ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call)) {
		ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND,
		      &(struct seccomp_notif_resp){ call.id, (uint8_t)call.data.args[5] });
		call = (struct seccomp_notif){ 0 };
	}
}

static void start_answering(void)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[5])),
		BPF_STMT(BPF_ALU | BPF_AND | BPF_K, ~0xff),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, MARK, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog program = { COUNT(steps), steps };

	compare(false);
	CALL(prctl, PR_SET_NO_NEW_PRIVS, 1);
	long listener =
		CALL(seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);

	if (listener < 0)
		abort();
	if (!CALL(fork)) {
		CALL(prctl, PR_SET_PDEATHSIG, SIGKILL);
		answer(listener);
		_exit(0);
	}
	compare(true);
}

static void security_calls(void)
{
	static const int sizes[] = { 144, 90, 50, 5 };
	struct context {
		uint64_t id, flags, length, label_length;
		char label[16];
	} *contexts = EDGE_ARRAY(struct context, { 101, 1, 48, 6, "hello" },
				 { 104, 0, 48, 16, "world" }, { 999, 0, 48 });
	int *size = EDGE(int, 144);

	RETURNING(2, lsm_get_self_attr, 100, contexts, size, 1);
	for (size_t i = 0; i < COUNT(sizes); i++)
		RETURNING(3, lsm_get_self_attr, 100, contexts, EDGE(int, sizes[i]), 0);
	contexts->length = 0;
	RETURNING(3, lsm_get_self_attr, 100, contexts, size, 0);
	RETURNING(3, lsm_list_modules, contexts, size, 0, 0);
}

static void calls(void)
{
	uint64_t *request = EDGE_ARRAY(uint64_t, 32, 0, 0, 0);
	void *memory = pattern(24);

	start_answering();
	security_calls();
	RETURNING(3, listns, request, memory, 4, 0);
	RETURNING(3, listns, request, memory, 1, 0);
	RETURNING(3, getgroups, 4, memory, 0, 0);
	expect("getgroups(0, 0x*) = 3");
	RETURNING(3, getgroups, 0, memory, 0, 0);
	RETURNING(3, ptrace, PTRACE_SECCOMP_GET_FILTER, NO_PID, 0,
		  EDGE_ARRAY(uint64_t, 0x20, 0x100010015, 0x7fff000000000006));
	RETURNING(16, ptrace, PTRACE_SECCOMP_GET_METADATA, NO_PID, 16, EDGE_ARRAY(uint64_t, 1, 2));
	for (int result = 1; result <= TIME_ERROR + 1; result++) {
		RETURNING(result, adjtimex, edge(NULL, sizeof(struct timex)), 0, 0, 0);
		RETURNING(result, prctl, PR_GET_DUMPABLE, 0, 0, 0);
		RETURNING(result, prctl, PR_MCE_KILL_GET, 0, 0, 0);
	}
	/* Clears the sixth register, which the C library would leave marked. */
	CALL(exit_group, 0);
}
