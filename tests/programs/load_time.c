/* Loads a BPF program that nothing runs, and asks the kernel about it. */
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <linux/bpf.h>

int main(void)
{
	static const struct bpf_insn code[] = { { BPF_ALU64 | BPF_MOV }, { BPF_JMP | BPF_EXIT } };
	static struct bpf_prog_info info;
	static union bpf_attr load = { .prog_type = BPF_PROG_TYPE_SOCKET_FILTER, .insn_cnt = 2 };
	static union bpf_attr question;

	load.insns = (uintptr_t)code;
	load.license = (uintptr_t) "GPL";
	question.info.bpf_fd = syscall(SYS_bpf, BPF_PROG_LOAD, &load, sizeof(load));
	question.info.info_len = sizeof(info);
	question.info.info = (uintptr_t)&info;
	return syscall(SYS_bpf, BPF_OBJ_GET_INFO_BY_FD, &question, sizeof(question.info)) != 0;
}
