/* clone and clone3, which show some arguments only after the call; and listns. */
#include <linux/sched.h>

#include "decode/process/printers.h"
#include "syscall/process/generated/lifecycle.h"

enum {
	MOST_PID_NAMESPACES = 32,
	CLONE_OUTPUTS = CLONE_PARENT_SETTID | CLONE_PIDFD,
	CLONE_POINTERS = CLONE_OUTPUTS | CLONE_SETTLS | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID,
};

/* Where struct clone_args has them. */
enum {
	SET_TID_OFFSET = 64,
	SET_TID_SIZE_OFFSET = 72,
	CGROUP_OFFSET = 80,
};

void weir_print_exit_signal(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_UNSIGNED,
			weir_constant_name(&weir_signals, value->number));
}

static void show_clone_flags(struct weir_decoder *decoder, uint64_t number)
{
	uint64_t flags = number & ~(uint64_t)CSIGNAL;
	uint64_t signal = number & CSIGNAL;

	weir_emit_open(decoder, "flags", &weir_group_or);
	if (flags)
		weir_emit_flags(decoder, NULL, &weir_clone_flags, flags);
	if (signal || !flags)
		weir_emit_enum(decoder, NULL, &weir_signals, signal);
	weir_emit_close(decoder);
}

void weir_print_thread_pointer(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->abi == WEIR_ABI_I386)
		weir_decode_number(decoder, value->name, &weir_type_user_desc_pointer,
				   value->number);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

static void show_clone_pointers(struct weir_decoder *decoder, uint64_t flags)
{
	const struct weir_type written = { WEIR_KIND_POINTER, .size = { 8, 4 },
					   .element = flags & CLONE_PARENT_SETTID ? &weir_type_pid
										  : &weir_type_fd };
	bool swapped = decoder->abi == WEIR_ABI_I386;
	uint64_t tls = decoder->args[swapped ? 3 : 4];

	if (flags & CLONE_OUTPUTS) {
		weir_emit_mark(decoder, WEIR_MARK_LABEL);
		if (decoder->failed)
			weir_emit_unread(decoder, "parent_tid", decoder->args[2]);
		else
			weir_decode_number(decoder, "parent_tid", &written, decoder->args[2]);
	}
	if (flags & CLONE_SETTLS) {
		weir_emit_mark(decoder, WEIR_MARK_LABEL);
		if (decoder->failed)
			weir_emit_unread(decoder, "tls", tls);
		else
			weir_print_thread_pointer(decoder,
						  &(struct weir_value){ "tls", .number = tls });
	}
	if (flags & (CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID)) {
		weir_emit_mark(decoder, WEIR_MARK_LABEL);
		weir_emit_address(decoder, "child_tidptr", decoder->args[swapped ? 4 : 3]);
	}
}

void weir_print_clone(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t flags = decoder->args[0];

	if (decoder->exit) {
		show_clone_pointers(decoder, flags);
		return;
	}
	weir_emit_mark(decoder, WEIR_MARK_LABEL);
	weir_emit_address(decoder, "child_stack", decoder->args[1]);
	weir_emit_mark(decoder, WEIR_MARK_LABEL);
	show_clone_flags(decoder, flags);
	if (flags & CLONE_POINTERS)
		weir_decode_continue(decoder);
}

static void show_clone_request(struct weir_decoder *decoder, const struct weir_value *request)
{
	uint64_t tids = weir_value_at(request, SET_TID_OFFSET, sizeof(uint64_t));
	uint64_t tid_count = weir_value_at(request, SET_TID_SIZE_OFFSET, sizeof(uint64_t));
	uint64_t cgroup = weir_value_at(request, CGROUP_OFFSET, sizeof(uint64_t));

	weir_emit_open(decoder, request->name, &weir_group_struct);
	weir_decode_members(decoder, request);
	if (tids || tid_count) {
		if (tid_count && tid_count <= MOST_PID_NAMESPACES)
			weir_decode_counted(decoder, "set_tid", &weir_type_clone_tids, tids,
					    tid_count);
		else
			weir_emit_unread(decoder, "set_tid", tids);
		weir_emit_unsigned(decoder, "set_tid_size", tid_count);
	}
	if (request->count > CGROUP_OFFSET &&
	    (cgroup || (weir_value_at(request, 0, sizeof(uint64_t)) & CLONE_INTO_CGROUP)))
		weir_emit_unsigned(decoder, "cgroup", cgroup);
	weir_emit_unknown_tail(decoder, decoder->args[0], CLONE_ARGS_SIZE_VER2, request->count);
	weir_emit_close(decoder);
}

void weir_print_clone3(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t address = decoder->args[0];
	uint64_t size = decoder->args[1];
	char bytes[CLONE_ARGS_SIZE_VER2] = { 0 };
	struct weir_value request = { "cl_args", &weir_type_clone_request, .bytes = bytes,
				      .size = sizeof(bytes), .count = size };

	if (size < CLONE_ARGS_SIZE_VER0 || !decoder->verbose ||
	    !weir_peek_before(decoder, address, bytes, WEIR_MIN(size, sizeof(bytes)))) {
		weir_emit_unread(decoder, request.name, address);
	} else if (!decoder->exit) {
		show_clone_request(decoder, &request);
		if (weir_value_at(&request, 0, sizeof(uint64_t)) & CLONE_OUTPUTS) {
			weir_decode_continue(decoder);
			return;
		}
	} else if (!decoder->failed) {
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
		weir_decode_bytes(decoder, request.name, &weir_type_clone_reply, bytes,
				  sizeof(bytes));
	}
	weir_emit_unsigned(decoder, "size", size);
}

void weir_print_namespace_request(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *type = &weir_type_namespace_request;
	size_t known = weir_type_size(type, decoder->abi);
	uint32_t size;

	if (!weir_peek_or_address(decoder, value->name, value->number, &size, sizeof(size)))
		return;
	struct weir_value request = { .type = type, .size = size < known ? sizeof(size) : known };

	request.bytes = weir_peek(decoder, value->number, request.size);
	if (!request.bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members(decoder, &request);
	weir_emit_unknown_tail(decoder, value->number, known, size);
	weir_emit_close(decoder);
}
