/*
 * bpf(). Its only real objects are a map and a program that nothing else sees.
 *
 * Needs: root
 * Also with: -y -s 2
 */
#include <linux/bpf.h>

#include "calls.h"

#define ADDRESS(pointer) ((uint64_t)(uintptr_t)(pointer))
/* Passes the attributes up to the member `last`. */
#define BPF(command, last, ...)                               \
	CALL(bpf, command, EDGE(union bpf_attr, __VA_ARGS__), \
	     offsetof(union bpf_attr, last) + sizeof(((union bpf_attr *)0)->last))

static void use_objects(void)
{
	struct bpf_insn *program =
		EDGE_ARRAY(struct bpf_insn, { BPF_ALU64 | BPF_MOV | BPF_K, .imm = -1 },
			   { BPF_JMP | BPF_EXIT });
	uint64_t key = ADDRESS(EDGE(int, 1)), room = ADDRESS(edge(NULL, 128));
	int map = BPF(BPF_MAP_CREATE, map_name, .map_type = BPF_MAP_TYPE_HASH, .key_size = 4,
		      .value_size = 4, .max_entries = 2, .map_name = "counts");

	BPF(BPF_MAP_UPDATE_ELEM, flags, .map_fd = map, .key = key, .value = key,
	    .flags = BPF_NOEXIST);
	BPF(BPF_MAP_LOOKUP_ELEM, flags, .map_fd = map, .key = key, .value = room);
	BPF(BPF_MAP_LOOKUP_BATCH, batch, .batch = { 0, room, room + 8, room + 32, 2, map });
	BPF(BPF_OBJ_GET_INFO_BY_FD, info, .info = { map, 80, room });
	int loaded = BPF(BPF_PROG_LOAD, prog_name, .prog_type = BPF_PROG_TYPE_SOCKET_FILTER,
			 .insn_cnt = 2, .insns = ADDRESS(program), .license = ADDRESS("GPL"),
			 .prog_name = "accept");
	struct bpf_prog_info *info =
		EDGE(struct bpf_prog_info, .xlated_prog_len = 8, .xlated_prog_insns = room);

	/* Up to load_time, which differs between runs. */
	BPF(BPF_OBJ_GET_INFO_BY_FD, info, .info = { loaded, 40, ADDRESS(info) });
	union bpf_attr *refused =
		EDGE(union bpf_attr, .prog_type = BPF_PROG_TYPE_SOCKET_FILTER, .insn_cnt = 1,
		     .insns = ADDRESS(program), .license = ADDRESS("GPL"), .log_level = 1,
		     .log_size = 128, .log_buf = ADDRESS(edge(NULL, 128)), .kern_version = 0x60102);

	expect_with(
		"-y -s 2",
		"bpf(BPF_PROG_LOAD, {*, log_buf=\"*\"..., kern_version=KERNEL_VERSION(6, 1, 2)}, 44) = -1 *");
	expect("bpf(BPF_PROG_LOAD, {*, log_buf=\"* *\"..., kern_version=KERNEL_VERSION(6, 1, 2)}, 44) = -1 *");
	CALL(bpf, BPF_PROG_LOAD, refused, offsetof(union bpf_attr, prog_flags));
}

static void follow_pointers(void)
{
	uint64_t text = ADDRESS(edge_string("a text that is longer than the limit of strings"));
	uint64_t numbers = ADDRESS(EDGE_ARRAY(uint64_t, 1, 2, 3));

	BPF(BPF_PROG_LOAD, license, .insn_cnt = 16, .insns = ADDRESS(pattern(128)),
	    .license = text);
	BPF(BPF_OBJ_PIN, file_flags, .pathname = text, .file_flags = BPF_F_RDONLY);
	BPF(BPF_RAW_TRACEPOINT_OPEN, raw_tracepoint, .raw_tracepoint = { text });
	BPF(BPF_BTF_LOAD, btf_log_level, .btf = text, .btf_size = 40);
	BPF(BPF_PROG_QUERY, query, .query = { .prog_ids = numbers, .prog_cnt = 3 });
	BPF(BPF_TASK_FD_QUERY, task_fd_query, .task_fd_query = { .buf_len = 48, .buf = text });
	BPF(BPF_LINK_CREATE, link_create.kprobe_multi,
	    .link_create = {
		    .attach_type = BPF_TRACE_KPROBE_MULTI,
		    .kprobe_multi = { 1, 1, ADDRESS(EDGE(uint64_t, text)), numbers, numbers } });
}

static void calls(void)
{
	uint32_t *counting = edge(NULL, 168);
	uint32_t *link = edge(NULL, 64);
	void *zeros = edge(NULL, 168);

	use_objects();
	/* So that -y says nothing about the result 0, which strace takes for a descriptor at times.
	 */
	CALL(close, STDIN_FILENO);
	PRETEND(bpf);
	follow_pointers();
	/* A 32-bit program has no pointers with an upper half. */
	for (size_t i = 0; i < 168 / sizeof(*counting); i += sizeof(long) == 4 ? 2 : 1)
		counting[i] = i + 1;
	for (int command = 0; command <= 40; command++) {
		CALL(bpf, command, zeros, 4);
		CALL(bpf, command, zeros, 168);
		CALL(bpf, command, counting, command == BPF_LINK_CREATE ? 20 : 168);
	}
	for (link[2] = 0; link[2] < 59; link[2]++)
		CALL(bpf, BPF_LINK_CREATE, link, 64);
	CALL(bpf, BPF_MAP_CREATE, zeros, 0);
	CALL(bpf, BPF_MAP_CREATE, zeros, 169);
	CALL(bpf, BPF_MAP_CREATE, zeros, -1);
	CALL(bpf, BPF_MAP_CREATE, NULL, 16);
}
