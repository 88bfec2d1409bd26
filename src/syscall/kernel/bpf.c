/* bpf(), and the part of union bpf_attr that each of its commands uses. */
#include <linux/bpf.h>

#include "base/clock.h"
#include "record/file.h"
#include "record/piece.h"
#include "syscall/kernel/generated/bpf.h"
#include "syscall/kernel/rows.h"
#include "syscall/kernel/types.h"
#include "syscall/plan/planner.h"

enum {
	ATTR_ARGUMENT = 1,
	SIZE_ARGUMENT = 2,
};

/* The attributes as the kernel takes them: what the program leaves out is 0. */
struct attr {
	uint8_t before[WEIR_LARGEST_ATTR];
	uint8_t bytes[WEIR_LARGEST_ATTR];
};

/* The member is in the `bytes` of a struct attr, and so its former value at a fixed distance. */
static void print_bpf_changed(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t before;

	memcpy(&before, (const uint8_t *)value->bytes - offsetof(struct attr, bytes),
	       sizeof(before));
	if (before != value->number) {
		weir_emit_unsigned(decoder, value->name, before);
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	}
	weir_emit_unsigned(decoder, value->name, value->number);
}

static void show_excess(struct weir_decoder *decoder, const uint8_t *bytes, size_t known,
			size_t size)
{
	size_t end = size;

	while (end > known && !bytes[end - 1])
		end--;
	if (end <= known)
		return;
	if (decoder->abbreviated) {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
		return;
	}
	weir_emit_string(decoder, "extra_data", bytes + known, size - known, WEIR_STRING_HEX);
	weir_emit_comment(decoder, "bytes %zu..%zu", known, size - 1);
}

static void show_new_count(struct weir_decoder *decoder, const struct attr *attr)
{
	const size_t offset = offsetof(union bpf_attr, batch.count);
	uint32_t count;

	memcpy(&count, attr->bytes + offset, sizeof(count));
	if (!memcmp(attr->before + offset, &count, sizeof(count)))
		return;
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_emit_open(decoder, "attr", &weir_group_struct);
	weir_emit_open(decoder, "batch", &weir_group_struct);
	weir_emit_unsigned(decoder, "count", count);
	weir_emit_close(decoder);
	weir_emit_close(decoder);
}

static void show_attr(struct weir_decoder *decoder, const struct weir_bpf_command *command)
{
	uint64_t address = decoder->args[ATTR_ARGUMENT];
	uint32_t size = decoder->args[SIZE_ARGUMENT];
	struct attr attr;

	if (!command || !size || size > WEIR_LARGEST_ATTR || !decoder->verbose ||
	    !weir_peek_before(decoder, address, attr.before, size) ||
	    !weir_peek_into(decoder, address, attr.bytes, size)) {
		weir_emit_unread(decoder, "attr", address);
		return;
	}
	size_t known = weir_type_size(command->type, decoder->abi);

	if (size < known) {
		memset(attr.before + size, 0, known - size);
		memset(attr.bytes + size, 0, known - size);
	}
	weir_emit_open(decoder, "attr", &weir_group_struct);
	if (command->label)
		weir_emit_open(decoder, command->label, &weir_group_struct);
	size_t end = weir_decode_members(
		decoder, &(struct weir_value){ .type = command->type,
					       .bytes = command->counts ? attr.before : attr.bytes,
					       .size = known,
					       .count = size });

	if (command->label)
		weir_emit_close(decoder);
	/* How much a link uses depends on its attach type. */
	show_excess(decoder, attr.bytes,
		    (uint32_t)decoder->args[0] == UAPI_BPF_LINK_CREATE ? end : known, size);
	weir_emit_close(decoder);
	if (command->counts)
		show_new_count(decoder, &attr);
}

/* So that the collector has it as it was before the call. */
static void peek_info(struct weir_decoder *decoder)
{
	union bpf_attr attr;

	if (weir_peek_into(decoder, decoder->args[ATTR_ARGUMENT], &attr.info, sizeof(attr.info)))
		weir_peek_some(decoder, attr.info.info,
			       WEIR_MIN(attr.info.info_len, WEIR_LARGEST_ATTR));
}

static void print_bpf(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t number = decoder->args[0];
	uint32_t size = decoder->args[SIZE_ARGUMENT];
	const struct weir_bpf_command *command = weir_bpf_command_find(number);

	if (!decoder->exit) {
		weir_emit_enum(decoder, "cmd", &weir_bpf_commands, number);
		decoder->result_type = command && command->opens ? &weir_type_fd : NULL;
	}
	if (!decoder->exit && command && command->writes) {
		weir_peek(decoder, decoder->args[ATTR_ARGUMENT], WEIR_MIN(size, WEIR_LARGEST_ATTR));
		if (number == UAPI_BPF_OBJ_GET_INFO_BY_FD && !decoder->abbreviated)
			peek_info(decoder);
		weir_emit_pause(decoder);
		return;
	}
	show_attr(decoder, command);
	weir_emit_unsigned(decoder, "size", size);
}

static void print_bpf_text(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_type text = { WEIR_KIND_BUFFER, WEIR_TYPE_TERMINATED,
					       .size = { 8, 8 } };

	weir_decode_counted(decoder, value->name, &text, value->number, value->count);
}

/* Whether the descriptor that the attributes start with has this name. */
static bool is_object(struct weir_decoder *decoder, const char *name)
{
	uint32_t fd;

	if (!weir_peek_into(decoder, decoder->args[ATTR_ARGUMENT], &fd, sizeof(fd)))
		return false;
	const struct weir_piece *piece = weir_peek_piece(decoder, WEIR_PIECE_FILE, fd);
	size_t length = strlen(name);

	return piece && piece->size >= sizeof(struct weir_file) + length &&
	       !memcmp((const char *)weir_piece_data(piece) + piece->size - length, name, length);
}

static void print_bpf_info(struct weir_decoder *decoder, const struct weir_value *value)
{
	bool shown = value->count && !decoder->abbreviated;
	bool is_program = shown && is_object(decoder, "bpf-prog");
	struct attr info = { 0 };
	struct weir_value members = {
		weir_key(decoder, value->name, is_program ? "program" : value->name),
		is_program ? &weir_type_bpf_program_info : &weir_type_bpf_map_info,
		.bytes = info.bytes,
		.count = value->count,
		.out = true,
	};

	members.size = weir_type_size(members.type, decoder->abi);
	size_t size = WEIR_MIN(value->count, members.size);

	if (!(is_program || (shown && is_object(decoder, "bpf-map"))) ||
	    !weir_peek_into(decoder, value->number, info.bytes, size)) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	if (is_program && !weir_peek_before(decoder, value->number, info.before, size))
		memcpy(info.before, info.bytes, size);
	weir_decode_value(decoder, &members);
}

/* The kernel gives the size that an array would need, but fills only the room that it had. */
static void print_filled(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value array = *value;
	uint32_t room;

	memcpy(&room,
	       (const uint8_t *)value->bytes - offsetof(struct attr, bytes) - value->type->count,
	       sizeof(room));
	array.type = &(const struct weir_type){ WEIR_KIND_ARRAY, BYTES(8),
						.element = value->type->element };
	array.count = WEIR_MIN(value->count, room) /
		      (value->type->element->printer ? sizeof(struct bpf_insn) : 1);
	weir_decode_if(decoder, &array, !decoder->failed);
}

/* For a member that has filled a hole. It counts if the size is more than the type's count. */
static void print_if_newer(struct weir_decoder *decoder, const struct weir_value *value)
{
	if ((uint32_t)decoder->args[SIZE_ARGUMENT] > value->type->count)
		weir_decode_plain(decoder, value);
}

static void print_load_time(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_run *run = decoder->emitter->run;
	const uint64_t *boot = WEIR_PIECE_AS(
		uint64_t, run ? weir_record_find(&run->header, WEIR_PIECE_BOOT, 0) : NULL);

	weir_decode_plain(decoder, value);
	if (boot && decoder->emitter->style != WEIR_CONSTANTS_RAW)
		weir_emit_date(decoder, (*boot + value->number) / WEIR_SECOND, 0, 0);
}

/* A success says how much of the buffer the kernel has filled. */
static void print_stream(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value filled = *value;

	if (decoder->result > 0)
		filled.count = WEIR_MIN(value->count, (uint64_t)decoder->result);
	weir_decode_if(decoder, &filled, !decoder->failed);
}

static void print_node(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_plain(decoder, value);
	if (value->number == UINT32_MAX && decoder->emitter->style != WEIR_CONSTANTS_RAW)
		weir_emit_comment(decoder, "NUMA_NO_NODE");
}

static void show_code(struct weir_decoder *decoder, uint8_t code)
{
	uint8_t class = BPF_CLASS(code);

	weir_emit_open(decoder, "code", &weir_group_or);
	weir_emit_enum(decoder, NULL, &weir_ebpf_classes, class);
	if (class <= BPF_STX) {
		weir_emit_enum(decoder, NULL, &weir_ebpf_sizes, BPF_SIZE(code));
		weir_emit_enum(decoder, NULL, &weir_ebpf_modes, BPF_MODE(code));
	} else {
		bool jumps = class == BPF_JMP || class == BPF_JMP32;

		weir_emit_enum(decoder, NULL, &weir_ebpf_sources, BPF_SRC(code));
		weir_emit_enum(decoder, NULL, jumps ? &weir_ebpf_jumps : &weir_ebpf_operations,
			       BPF_OP(code));
	}
	weir_emit_close(decoder);
}

static void print_bpf_insn(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct bpf_insn instruction;

	memcpy(&instruction, value->bytes, sizeof(instruction));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	show_code(decoder, instruction.code);
	weir_emit_enum(decoder, "dst_reg", &weir_ebpf_registers, instruction.dst_reg);
	weir_emit_enum(decoder, "src_reg", &weir_ebpf_registers, instruction.src_reg);
	weir_emit_signed(decoder, "off", instruction.off);
	weir_emit_hex(decoder, "imm", (uint32_t)instruction.imm);
	weir_emit_close(decoder);
}

/* clang-format off */
#define NAME CHARS(16)
#define ATTACH_TYPE ENUM(bpf_attach_types)
#define ATTACH_FLAGS FLAGS(bpf_attach_flags)
#define FILE_FLAGS FLAGS(bpf_file_flags)
#define VERBOSE_ARRAY(type) WIDE_AS(ARRAY, 0, .element = (type), PRINTER(weir_print_verbose_only))
/* A number that the kernel changes: before => after. */
#define CHANGED NUMBER(UNSIGNED, BYTES(4), PRINTER(print_bpf_changed))
#define PAST(kind, size) TYPE(WEIR_KIND_##kind, BYTES(4), .count = (size), PRINTER(print_if_newer))
#define ELEMENT { "map_fd", FD }, { "key", WIDE_ADDRESS }
#define VALUE(flags, ...) STRUCT(ELEMENT, { "value", WIDE_ADDRESS }, { "flags", WIDE_FLAGS(flags), __VA_ARGS__ })
#define KEYS { "keys", WIDE_ADDRESS, AT(16) }
#define BATCH(flags) { "count", UINT, AT(32) }, { "map_fd", FD }, \
	{ "elem_flags", WIDE_FLAGS(flags) }, { "flags", WIDE_HEX }

static const struct weir_type map_create = {
	MEMBERS({ "map_type", ENUM(bpf_map_types) }, { "key_size", UINT }, { "value_size", UINT },
		{ "max_entries", UINT }, { "map_flags", FLAGS(bpf_map_flags), NEWER }, { "inner_map_fd", FD, NEWER },
		{ "numa_node", NUMBER(UNSIGNED, BYTES(4), PRINTER(print_node)), IF_BITS(4, UAPI_BPF_F_NUMA_NODE), NEWER }, { "map_name", NAME, NEWER },
		{ "map_ifindex", INTERFACE, NEWER }, { "btf_fd", FD, NEWER }, { "btf_key_type_id", UINT },
		{ "btf_value_type_id", UINT }, { "btf_vmlinux_value_type_id", UINT, NEWER },
		{ "map_extra", WIDE_U64, NEWER }, { "value_type_btf_obj_fd", FD, NEWER }, { "map_token_fd", FD, NEWER },
		{ "excl_prog_hash", WIDE_ADDRESS, NEWER }, { "excl_prog_hash_size", UINT }), BYTES(92)
};

static const struct weir_type program_load = {
	MEMBERS({ "prog_type", ENUM(bpf_program_types) }, { "insn_cnt", UINT },
		{ "insns", VERBOSE_ARRAY(OPAQUE(8, 8, print_bpf_insn)), BY(1) }, { "license", WIDE_STRING(0) },
		{ "log_level", UINT, NEWER }, { "log_size", UINT },
		{ "log_buf", WIDE_AS(STRING, 0, PRINTER(print_bpf_text)), BY(5) },
		{ "kern_version", NUMBER(HEX, BYTES(4), PRINTER(weir_print_kernel_version)), NEWER },
		{ "prog_flags", FLAGS(bpf_program_flags), NEWER }, { "prog_name", NAME, NEWER },
		{ "prog_ifindex", INTERFACE, NEWER }, { "expected_attach_type", ATTACH_TYPE, NEWER },
		{ "prog_btf_fd", FD, NEWER }, { "func_info_rec_size", UINT }, { "func_info", WIDE_ADDRESS },
		{ "func_info_cnt", UINT }, { "line_info_rec_size", UINT }, { "line_info", WIDE_ADDRESS },
		{ "line_info_cnt", UINT }, { "attach_btf_id", UINT, NEWER }, { "attach_prog_fd", FD, NEWER },
		{ "core_relo_cnt", PAST(UNSIGNED, 128) }, { "fd_array", WIDE_ADDRESS, NEWER }, { "core_relos", WIDE_ADDRESS, NEWER },
		{ "core_relo_rec_size", UINT }, { "log_true_size", UINT, NEWER }, { "prog_token_fd", FD, NEWER },
		{ "fd_array_cnt", UINT, NEWER }, { "signature", WIDE_ADDRESS, NEWER }, { "signature_size", UINT },
		{ "keyring_id", INT })
};

static const struct weir_type object = {
	MEMBERS({ "pathname", WIDE_STRING(WEIR_TYPE_PATH) }, { "bpf_fd", FD },
		{ "file_flags", FILE_FLAGS, NEWER }, { "path_fd", DIRFD, NEWER }), BYTES(20)
};

static const struct weir_type attachment = {
	MEMBERS({ "target_fd", FD }, { "attach_bpf_fd", FD }, { "attach_type", ATTACH_TYPE },
		{ "attach_flags", ATTACH_FLAGS }, { "replace_bpf_fd", FD, NEWER }, { "relative_fd", FD, NEWER },
		{ "expected_revision", WIDE_U64 })
};

static const struct weir_type test_run = {
	MEMBERS({ "prog_fd", FD }, { "retval", UINT }, { "data_size_in", UINT },
		{ "data_size_out", UINT }, { "data_in", WIDE_ADDRESS }, { "data_out", WIDE_ADDRESS },
		{ "repeat", UINT }, { "duration", UINT }, { "ctx_size_in", UINT, NEWER },
		{ "ctx_size_out", UINT }, { "ctx_in", WIDE_ADDRESS }, { "ctx_out", WIDE_ADDRESS },
		{ "flags", FLAGS(bpf_test_flags), NEWER }, { "cpu", UINT }, { "batch_size", UINT, NEWER }), BYTES(76)
};

static const struct weir_type query = {
	MEMBERS({ "target_fd", FD }, { "attach_type", ATTACH_TYPE },
		{ "query_flags", FLAGS(bpf_query_flags) }, { "attach_flags", ATTACH_FLAGS },
		{ "prog_ids", WIDE_ARRAY(UINT), BY(5) }, { "prog_cnt", CHANGED },
		{ "prog_attach_flags", WIDE_ARRAY(ATTACH_FLAGS), BY(5), NEWER },
		{ "link_ids", WIDE_ARRAY(UINT), BY(5), NEWER },
		{ "link_attach_flags", WIDE_ARRAY(ATTACH_FLAGS), BY(5) }, { "revision", WIDE_HEX })
};

static const struct weir_type btf_load = {
	MEMBERS({ "btf", WIDE_AS(BUFFER, 0), BY(2) }, { "btf_log_buf", WIDE_ADDRESS },
		{ "btf_size", UINT }, { "btf_log_size", UINT }, { "btf_log_level", UINT },
		{ "btf_log_true_size", UINT, NEWER }, { "btf_flags", FILE_FLAGS, NEWER }, { "btf_token_fd", FD })
};

static const struct weir_type task_fd_query = {
	MEMBERS({ "pid", PID }, { "fd", FD }, { "flags", UINT }, { "buf_len", CHANGED },
		{ "buf", WIDE_AS(STRING, 0, PRINTER(print_bpf_text)), BY(3) }, { "prog_id", UINT }, { "fd_type", ENUM(bpf_fd_types) },
		{ "probe_offset", WIDE_HEX }, { "probe_addr", WIDE_HEX })
};

static const struct weir_type next_id = { MEMBERS({ "start_id", UINT }, { "next_id", CHANGED }) };
static const struct weir_type lookup_batch = {
	MEMBERS({ "in_batch", WIDE_ADDRESS }, { "out_batch", WIDE_ADDRESS }, KEYS,
		{ "values", WIDE_ADDRESS }, BATCH(bpf_lookup_flags))
};

/* The attach type decides what the members before and after it mean. */
#define LINK(target, ...) FIELDS(target, { "attach_type", ATTACH_TYPE }, { "flags", ATTACH_FLAGS }, \
	##__VA_ARGS__)
#define TO_FD { "target_fd", FD, AT(4) }
#define TO_INTERFACE { "target_ifindex", INTERFACE, AT(4) }
#define TRACING LINK(TO_FD, { "tracing", STRUCT({ "target_btf_id", UINT }, { "cookie", WIDE_HEX }), NEWER })
#define ORDERED(name) LINK(TO_INTERFACE, \
	{ name, STRUCT({ "relative_fd", FD }, { "expected_revision", WIDE_HEX }), NEWER })
#define MULTIPLE LINK(TO_FD, { "tracing_multi", TYPE(MEMBERS({ "ids", WIDE_ARRAY(UINT), BY(2) }, \
	COOKIES(2), { "cnt", UINT }), BYTES(20)), NEWER })
#define CGROUP(name) { UAPI_BPF_CGROUP_##name, to_cgroup }
#define COOKIES(count) { "cookies", WIDE_ARRAY(HEX64), BY(count) }

static const struct weir_field to_cgroup[] = {
	TO_FD, { "attach_type", ATTACH_TYPE }, { "flags", ATTACH_FLAGS }, { "target_btf_id", UINT, NONZERO }, { 0 }
};
static const struct weir_case link_cases[] = {
	{ UAPI_BPF_TRACE_FENTRY, TRACING }, { UAPI_BPF_TRACE_FEXIT, TRACING },
	{ UAPI_BPF_MODIFY_RETURN, TRACING }, { UAPI_BPF_LSM_MAC, TRACING },
	{ UAPI_BPF_TRACE_FSESSION, TRACING },
	{ UAPI_BPF_TCX_INGRESS, ORDERED("tcx") }, { UAPI_BPF_TCX_EGRESS, ORDERED("tcx") },
	{ UAPI_BPF_NETKIT_PRIMARY, ORDERED("netkit") }, { UAPI_BPF_NETKIT_PEER, ORDERED("netkit") },
	{ UAPI_BPF_TRACE_FENTRY_MULTI, MULTIPLE }, { UAPI_BPF_TRACE_FEXIT_MULTI, MULTIPLE },
	{ UAPI_BPF_TRACE_FSESSION_MULTI, MULTIPLE },
	CGROUP(INET_INGRESS), CGROUP(INET_EGRESS), CGROUP(INET_SOCK_CREATE), CGROUP(INET_SOCK_RELEASE),
	CGROUP(SOCK_OPS), CGROUP(DEVICE), CGROUP(SYSCTL), CGROUP(GETSOCKOPT), CGROUP(SETSOCKOPT),
	CGROUP(INET4_BIND), CGROUP(INET6_BIND), CGROUP(INET4_POST_BIND), CGROUP(INET6_POST_BIND),
	CGROUP(INET4_CONNECT), CGROUP(INET6_CONNECT), CGROUP(UNIX_CONNECT), CGROUP(UDP4_SENDMSG),
	CGROUP(UDP6_SENDMSG), CGROUP(UNIX_SENDMSG), CGROUP(UDP4_RECVMSG), CGROUP(UDP6_RECVMSG),
	CGROUP(UNIX_RECVMSG), CGROUP(INET4_GETPEERNAME), CGROUP(INET6_GETPEERNAME),
	CGROUP(UNIX_GETPEERNAME), CGROUP(INET4_GETSOCKNAME), CGROUP(INET6_GETSOCKNAME),
	CGROUP(UNIX_GETSOCKNAME),
	{ UAPI_BPF_XDP, LINK(TO_INTERFACE) },
	{ UAPI_BPF_TRACE_ITER, LINK(TO_FD, { "iter_info", WIDE_ADDRESS, NEWER }, { "iter_info_len", UINT }) },
	{ UAPI_BPF_PERF_EVENT, LINK(TO_FD, { "perf_event", STRUCT({ "bpf_cookie", WIDE_HEX }), NEWER }) },
	{ UAPI_BPF_TRACE_KPROBE_MULTI, LINK(TO_FD, { "kprobe_multi", STRUCT(
		{ "flags", FLAGS(bpf_kprobe_flags) }, { "cnt", UINT },
		{ "syms", WIDE_ARRAY(WIDE_STRING(0)), BY(1) }, { "addrs", WIDE_ARRAY(HEX64), BY(1) },
		COOKIES(1)), NEWER }) },
	{ UAPI_BPF_TRACE_UPROBE_MULTI, LINK(TO_FD, { "uprobe_multi", STRUCT(
		{ "path", WIDE_STRING(WEIR_TYPE_PATH) }, { "offsets", WIDE_ARRAY(HEX64), BY(4) },
		{ "ref_ctr_offsets", WIDE_ARRAY(HEX64), BY(4) }, COOKIES(4), { "cnt", UINT },
		{ "flags", FLAGS(bpf_uprobe_flags) }, { "pid", PID }, { "path_fd", PAST(FD, 60) }), NEWER }) },
	{ UAPI_BPF_NETFILTER, LINK(TO_FD, { "netfilter", STRUCT({ "pf", UINT }, { "hooknum", UINT },
		{ "priority", INT }, { "flags", FLAGS(bpf_netfilter_flags) }), NEWER }) },
};

static const struct weir_type link_create = {
	MEMBERS({ "prog_fd", FD }, { NULL, UINT, AT(8) }, CHOICE(1, link_cases,
		.otherwise = LINK(TO_FD))), BYTES(64)
};

#define WRITES .writes = true
#define COUNTS .writes = true, .counts = true
#define OPENS .opens = true
#define FOLLOWS .follows = true

static const struct weir_bpf_command commands[] = {
	[UAPI_BPF_MAP_CREATE] = { NULL, &map_create, OPENS },
	[UAPI_BPF_MAP_LOOKUP_ELEM] = { NULL, VALUE(bpf_lookup_flags, NEWER) },
	[UAPI_BPF_MAP_LOOKUP_AND_DELETE_ELEM] = { NULL, VALUE(bpf_lookup_flags, NEWER) },
	[UAPI_BPF_MAP_UPDATE_ELEM] = { NULL, VALUE(bpf_update_flags) },
	[UAPI_BPF_MAP_DELETE_ELEM] = { NULL, STRUCT(ELEMENT) },
	[UAPI_BPF_MAP_GET_NEXT_KEY] = { NULL, STRUCT(ELEMENT, { "next_key", WIDE_ADDRESS }) },
	[UAPI_BPF_MAP_FREEZE] = { NULL, STRUCT({ "map_fd", FD }) },
	[UAPI_BPF_MAP_LOOKUP_BATCH] = { "batch", &lookup_batch, COUNTS },
	[UAPI_BPF_MAP_LOOKUP_AND_DELETE_BATCH] = { "batch", &lookup_batch, COUNTS },
	[UAPI_BPF_MAP_UPDATE_BATCH] = { "batch",
		STRUCT(KEYS, { "values", WIDE_ADDRESS }, BATCH(bpf_update_flags)), COUNTS },
	[UAPI_BPF_MAP_DELETE_BATCH] = { "batch", STRUCT(KEYS, BATCH(bpf_lookup_flags)), COUNTS },

	/* Shown at the exit, when the verifier has written its log. */
	[UAPI_BPF_PROG_LOAD] = { NULL, &program_load, WRITES, FOLLOWS, OPENS },
	[UAPI_BPF_PROG_ATTACH] = { NULL, &attachment },
	[UAPI_BPF_PROG_DETACH] = { NULL, &attachment },
	[UAPI_BPF_PROG_TEST_RUN] = { "test", &test_run },
	[UAPI_BPF_PROG_QUERY] = { "query", &query, WRITES, FOLLOWS },
	[UAPI_BPF_PROG_BIND_MAP] = { "prog_bind_map",
		STRUCT({ "prog_fd", FD }, { "map_fd", FD }, { "flags", HEX32 }) },
	[UAPI_BPF_PROG_STREAM_READ_BY_FD] = { "prog_stream_read",
		TYPE(MEMBERS({ "stream_buf", WIDE_AS(BUFFER, 0, PRINTER(print_stream)), BY(1) }, { "stream_buf_len", UINT },
			     { "stream_id", UINT }, { "prog_fd", FD }), BYTES(20)), WRITES, FOLLOWS },
	[UAPI_BPF_PROG_ASSOC_STRUCT_OPS] = { "prog_assoc_struct_ops",
		STRUCT({ "map_fd", FD }, { "prog_fd", FD }, { "flags", HEX32 }) },

	[UAPI_BPF_OBJ_PIN] = { NULL, &object, FOLLOWS },
	[UAPI_BPF_OBJ_GET] = { NULL, &object, FOLLOWS, OPENS },
	[UAPI_BPF_OBJ_GET_INFO_BY_FD] = { "info", STRUCT({ "bpf_fd", FD }, { "info_len", CHANGED },
		{ "info", WIDE_AS(ADDRESS, 0, PRINTER(print_bpf_info)), BY(1) }), WRITES, FOLLOWS },
	[UAPI_BPF_PROG_GET_NEXT_ID] = { NULL, &next_id, WRITES },
	[UAPI_BPF_MAP_GET_NEXT_ID] = { NULL, &next_id, WRITES },
	[UAPI_BPF_BTF_GET_NEXT_ID] = { NULL, &next_id, WRITES },
	[UAPI_BPF_LINK_GET_NEXT_ID] = { NULL, &next_id, WRITES },
	[UAPI_BPF_PROG_GET_FD_BY_ID] = { NULL, STRUCT({ "prog_id", UINT }), OPENS },
	[UAPI_BPF_LINK_GET_FD_BY_ID] = { NULL, STRUCT({ "link_id", UINT }), OPENS },
	[UAPI_BPF_MAP_GET_FD_BY_ID] = { NULL,
		STRUCT({ "map_id", UINT }, { "open_flags", FILE_FLAGS, AT(8), NEWER }), OPENS },
	[UAPI_BPF_BTF_GET_FD_BY_ID] = { NULL, STRUCT({ "btf_id", UINT },
		{ "open_flags", FILE_FLAGS, AT(8), NEWER }, { "fd_by_id_token_fd", FD }), OPENS },

	[UAPI_BPF_RAW_TRACEPOINT_OPEN] = { "raw_tracepoint",
		STRUCT({ "name", WIDE_STRING(0) }, { "prog_fd", FD }, { NULL, U8, AT(23), NEWER },
			{ "cookie", WIDE_HEX, AT(16) }), FOLLOWS, OPENS },
	[UAPI_BPF_BTF_LOAD] = { NULL, &btf_load, FOLLOWS, OPENS },
	[UAPI_BPF_TASK_FD_QUERY] = { "task_fd_query", &task_fd_query, WRITES, FOLLOWS },
	[UAPI_BPF_LINK_CREATE] = { "link_create", &link_create, FOLLOWS, OPENS },
	[UAPI_BPF_LINK_UPDATE] = { "link_update", STRUCT({ "link_fd", FD }, { "new_prog_fd", FD },
		{ "flags", ATTACH_FLAGS }, { "old_prog_fd", FD, IF_BITS(2, UAPI_BPF_F_REPLACE) }) },
	[UAPI_BPF_LINK_DETACH] = { "link_detach", STRUCT({ "link_fd", FD }) },
	[UAPI_BPF_ENABLE_STATS] = { "enable_stats", STRUCT({ "type", ENUM(bpf_statistics) }), OPENS },
	[UAPI_BPF_ITER_CREATE] = { "iter_create", STRUCT({ "link_fd", FD }, { "flags", HEX32 }), OPENS },
	[UAPI_BPF_TOKEN_CREATE] = { "token_create", STRUCT({ "flags", HEX32 }, { "bpffs_fd", FD }), OPENS },
};

/* `distance` is how many bytes before the pointer its count is. */
#define FILLED(type, distance) WIDE_AS(ARRAY, 0, .element = (type), .count = (distance), PRINTER(print_filled))

const struct weir_type weir_type_bpf_program_info = {
	MEMBERS({ "type", ENUM(bpf_program_types) }, { "id", UINT }, { "tag", RAW_BYTES(8) },
		{ "jited_prog_len", CHANGED }, { "jited_prog_insns", WIDE_ADDRESS }, { "xlated_prog_len", CHANGED, AT(20) },
		{ "xlated_prog_insns", FILLED(OPAQUE(8, 8, print_bpf_insn), 12), BY(5), AT(32) },
		{ "load_time", WIDE_AS(UNSIGNED, 0, PRINTER(print_load_time)), NEWER }, { "created_by_uid", UID }, { "nr_map_ids", CHANGED },
		{ "map_ids", FILLED(UINT, 4), BY(9) }, { "name", NAME }, { "ifindex", INTERFACE, NEWER },
		{ "gpl_compatible", NUMBER(UNSIGNED, BYTES(4), PRINTER(weir_print_lowest_bit)) },
		{ "netns_dev", WIDE_AS(HEX, 0, PRINTER(weir_print_device)) }, { "netns_ino", WIDE_U64 },
		{ "nr_jited_ksyms", CHANGED, NEWER }, { "nr_jited_func_lens", CHANGED }, { "jited_ksyms", WIDE_ADDRESS },
		{ "jited_func_lens", WIDE_ADDRESS }, { "btf_id", UINT, NEWER }, { "func_info_rec_size", CHANGED },
		{ "func_info", WIDE_ADDRESS }, { "nr_func_info", CHANGED }, { "nr_line_info", CHANGED },
		{ "line_info", WIDE_ADDRESS }, { "jited_line_info", WIDE_ADDRESS }, { "nr_jited_line_info", CHANGED },
		{ "line_info_rec_size", CHANGED }, { "jited_line_info_rec_size", CHANGED }, { "nr_prog_tags", CHANGED },
		{ "prog_tags", WIDE_ADDRESS }, { "run_time_ns", WIDE_U64, NEWER }, { "run_cnt", WIDE_U64 },
		{ "recursion_misses", WIDE_U64, NEWER }, { "verified_insns", UINT, NEWER }, { "attach_btf_obj_id", UINT, NEWER },
		{ "attach_btf_id", UINT })
};

const struct weir_type weir_type_bpf_map_info = {
	MEMBERS({ "type", ENUM(bpf_map_types) }, { "id", UINT }, { "key_size", UINT },
		{ "value_size", UINT }, { "max_entries", UINT }, { "map_flags", FLAGS(bpf_map_flags) },
		{ "name", NAME, NEWER }, { "ifindex", INTERFACE, NEWER }, { "btf_vmlinux_value_type_id", UINT },
		{ "netns_dev", WIDE_AS(HEX, 0, PRINTER(weir_print_device)) }, { "netns_ino", WIDE_U64 },
		{ "btf_id", UINT, NEWER }, { "btf_key_type_id", UINT }, { "btf_value_type_id", UINT },
		{ NULL, WIDE_U64, NEWER }, { "btf_vmlinux_id", UINT, AT(76) }, { "map_extra", WIDE_U64 })
};
/* clang-format on */

const struct weir_bpf_command *weir_bpf_command_find(uint64_t command)
{
	return command < WEIR_COUNT(commands) ? &commands[command] : NULL;
}

/* Lookups and updates can be many, and are planned. Whatever has more to follow is collected. */
static void plan_attr(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	weir_plan_copy(planner, source, 1, WEIR_LARGEST_ATTR);
	if (!planner->exiting && !planner->abbreviated) {
		size_t asks = weir_plan_if(planner, WEIR_PLAN_ARG0, UINT32_MAX,
					   UAPI_BPF_OBJ_GET_INFO_BY_FD);

		weir_plan_contents(
			planner,
			STRUCT({ NULL, UINT }, { NULL, UINT },
			       { "info",
				 WIDE_AS(POINTER, 0, .element = RAW_BYTES(WEIR_LARGEST_ATTR)),
				 BY(1) }),
			source, 0);
		weir_plan_end_if(planner, asks);
	}
	if (planner->detail->fds) {
		weir_plan_collect(planner);
		return;
	}
	for (size_t i = 0; i < WEIR_COUNT(commands); i++) {
		if (!commands[i].follows || commands[i].writes != planner->exiting)
			continue;
		size_t test = weir_plan_if(planner, WEIR_PLAN_ARG0, UINT32_MAX, i);

		weir_plan_collect(planner);
		weir_plan_end_if(planner, test);
	}
}

/* clang-format off */
const struct weir_row weir_bpf_rows[] = {
	{ SYS(bpf), CLASS_DESC,
	  FIELDS({ "cmd", ENUM(bpf_commands) },
		 { "attr", NUMBER(ADDRESS, WORD, .plan = plan_attr), INOUT, BY(2),
		   .flags = WEIR_FIELD_EVEN_FAILED }, { "size", UINT }),
	  PRINTER(print_bpf) },
	{ 0 },
};
/* clang-format on */
