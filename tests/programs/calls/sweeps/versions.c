/*
 * Structs that can grow, at every size. Only the program and the map are real, and nothing else
 * sees them.
 *
 * Needs: root
 * Also with: -X raw
 */
#include <linux/bpf.h>

#include "../calls.h"

#define ADDRESS(pointer) ((uint64_t)(uintptr_t)(pointer))

enum {
	LAST_COMMAND = 38,
	LAST_ATTACH_TYPE = 62,
	ATTR_SIZE = 176,
	PROGRAM_INFO_SIZE = 228,
	MAP_INFO_SIZE = 88,
};

static void sweep_info(int fd, size_t most)
{
	union bpf_attr *attr = EDGE(union bpf_attr, .info = { fd, 0, ADDRESS(edge(NULL, most)) });

	for (; attr->info.info_len <= most; attr->info.info_len++)
		CALL(bpf, BPF_OBJ_GET_INFO_BY_FD, attr, sizeof(attr->info));
}

static void calls(void)
{
	struct bpf_insn *code = EDGE_ARRAY(struct bpf_insn, { BPF_ALU64 | BPF_MOV | BPF_K },
					   { BPF_JMP | BPF_EXIT });
	int program = CALL(bpf, BPF_PROG_LOAD,
			   EDGE(union bpf_attr, .prog_type = BPF_PROG_TYPE_SOCKET_FILTER,
				.insn_cnt = 2, .insns = ADDRESS(code), .license = ADDRESS("GPL")),
			   offsetof(union bpf_attr, log_level));
	int map = CALL(bpf, BPF_MAP_CREATE, EDGE_ARRAY(int, BPF_MAP_TYPE_ARRAY, 4, 4, 1), 16);
	uint32_t *attr = edge(NULL, ATTR_SIZE);

	PRETEND(bpf);
	for (int command = 0; command <= LAST_COMMAND; command++) {
		for (size_t size = 1; size <= ATTR_SIZE; size++)
			CALL(bpf, command, attr, size);
	}
	/* What follows the members of an attach type is extra data. */
	attr[ATTR_SIZE / sizeof(*attr) - 1] = 1;
	for (attr[2] = 0; attr[2] <= LAST_ATTACH_TYPE; attr[2]++) {
		CALL(bpf, BPF_LINK_CREATE, attr, 17);
		CALL(bpf, BPF_LINK_CREATE, attr, ATTR_SIZE);
	}
	CALL(bpf, BPF_MAP_CREATE, EDGE_ARRAY(int, 1, 4, 4, 1, BPF_F_NUMA_NODE, 0, -1), 28);
	sweep_info(program, PROGRAM_INFO_SIZE);
	sweep_info(map, MAP_INFO_SIZE);
	PRETEND_FAILURE(bpf, EPERM);
	sweep_info(map, 4);
	PRETEND(landlock_create_ruleset);
	for (size_t size = 0; size <= 56; size++)
		CALL(landlock_create_ruleset, attr + 8, size, 0);
}
