/* Attaches an empty BPF program to sys_enter and to sys_exit, as weir does its own, until killed.
 */
#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <stdio.h>
#include <unistd.h>

static int attach_empty(const char *tracepoint)
{
	const struct bpf_insn return_zero[] = {
		{ .code = BPF_ALU64 | BPF_MOV | BPF_K, .dst_reg = BPF_REG_0 },
		{ .code = BPF_JMP | BPF_EXIT },
	};
	LIBBPF_OPTS(bpf_prog_load_opts, options, .expected_attach_type = BPF_TRACE_RAW_TP,
		    .attach_btf_id = libbpf_find_vmlinux_btf_id(tracepoint, BPF_TRACE_RAW_TP));
	int program = bpf_prog_load(BPF_PROG_TYPE_TRACING, "empty", "Dual MIT/GPL", return_zero, 2,
				    &options);

	return program < 0 ? program : bpf_raw_tracepoint_open(NULL, program);
}

int main(void)
{
	if (attach_empty("sys_enter") < 0 || attach_empty("sys_exit") < 0) {
		perror("cannot attach");
		return 1;
	}
	puts("attached");
	fflush(stdout);
	return pause();
}
