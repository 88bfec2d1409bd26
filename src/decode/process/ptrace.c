/* The requests of ptrace whose data no type describes. */
#include "syscall/process/generated/ptrace.h"

#include <inttypes.h>
#include <linux/ptrace.h>

#include "decode/process/printers.h"
#include "syscall/process/generated/prctl.h"

struct user_area {
	const struct weir_constants *members;
	uint64_t size;
};

void weir_print_user_offset(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct user_area areas[WEIR_ABI_COUNT] = {
		[WEIR_ABI_X86_64] = { &weir_user_offsets, 912 },
		[WEIR_ABI_I386] = { &weir_user_offsets_i386, 284 },
	};
	const struct user_area *area = &areas[decoder->abi];
	const struct weir_constant *member = &area->members->entries[area->members->count - 1];
	char symbol[64] = "sizeof(struct user)";

	while (member->value > value->number)
		member--;
	if (value->number < area->size) {
		bool is_register = strchr(member->name, '*');
		int length =
			snprintf(symbol, sizeof(symbol),
				 is_register ? "%s" : "offsetof(struct user, %s)", member->name);

		if (value->number != member->value)
			snprintf(symbol + length, sizeof(symbol) - length, "+%" PRIu64,
				 value->number - member->value);
	}
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_ADDRESS,
			value->number <= area->size ? symbol : NULL);
}

/* An array inside a struct that -s shortens. */
static void show_abridged(struct weir_decoder *decoder, const struct weir_type *element,
			  const struct weir_value *value)
{
	size_t size = element->size[decoder->abi];
	size_t count = value->size / size;

	weir_emit_open(decoder, value->name, &weir_group_array);
	for (size_t i = 0; i < WEIR_MIN(count, weir_element_limit(decoder)); i++)
		weir_decode_number(decoder, NULL, element, weir_value_at(value, i * size, size));
	if (count > weir_element_limit(decoder))
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

void weir_print_abridged(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_abridged(decoder, value->type->element, value);
}

static void show_call_entry(struct weir_decoder *decoder, const struct ptrace_syscall_info *info,
			    size_t size)
{
	size_t first = offsetof(struct ptrace_syscall_info, entry.args);
	size_t count = WEIR_MIN((size - first) / sizeof(__u64), WEIR_COUNT(info->entry.args));
	bool filtered = info->op == PTRACE_SYSCALL_INFO_SECCOMP;

	weir_emit_open(decoder, filtered ? "seccomp" : "entry", &weir_group_struct);
	weir_emit_syscall_number(decoder, "nr", info->entry.nr, info->arch);
	if (count)
		show_abridged(decoder, &weir_type_hex64,
			      &(struct weir_value){ "args", .bytes = info->entry.args,
						    .size = count * sizeof(__u64) });
	if (filtered && size >= first + sizeof(info->seccomp.args) + sizeof(info->seccomp.ret_data))
		weir_emit_unsigned(decoder, "ret_data", info->seccomp.ret_data);
	weir_emit_close(decoder);
}

static void show_call_exit(struct weir_decoder *decoder, const struct ptrace_syscall_info *info,
			   size_t size)
{
	weir_emit_open(decoder, "exit", &weir_group_struct);
	if (info->exit.is_error)
		weir_print_number_or_error(
			decoder, &(struct weir_value){ "rval", .number = info->exit.rval });
	else
		weir_emit_named(decoder, "rval", info->exit.rval, WEIR_FORMAT_SIGNED, NULL);
	if (size > offsetof(struct ptrace_syscall_info, exit.is_error))
		weir_emit_unsigned(decoder, "is_error", info->exit.is_error);
	weir_emit_close(decoder);
}

void weir_print_syscall_info(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct ptrace_syscall_info info = { 0 };
	size_t size = WEIR_MIN(value->size, sizeof(info));
	bool has_call = size >= offsetof(struct ptrace_syscall_info, entry.args);

	memcpy(&info, value->bytes, size);
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members(decoder, value);
	if (has_call && info.op == PTRACE_SYSCALL_INFO_EXIT)
		show_call_exit(decoder, &info, size);
	else if (has_call &&
		 (info.op == PTRACE_SYSCALL_INFO_ENTRY || info.op == PTRACE_SYSCALL_INFO_SECCOMP))
		show_call_entry(decoder, &info, size);
	weir_emit_close(decoder);
}

/* The members that `size` bytes hold, of which the last may be a part of an array. */
static void show_some_registers(struct weir_decoder *decoder, const struct weir_type *type,
				struct weir_reader bytes, uint64_t size)
{
	weir_emit_open(decoder, "iov_base", &weir_group_struct);
	for (const struct weir_field *member = type->fields; member->type && bytes.left; member++) {
		size_t length = WEIR_MIN(weir_type_size(member->type, decoder->abi), bytes.left);

		weir_decode_bytes(decoder, member->name, member->type,
				  weir_reader_take(&bytes, length), length);
	}
	if (size > weir_type_size(type, decoder->abi))
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

static void show_registers(struct weir_decoder *decoder, uint64_t address, uint64_t size)
{
	const struct weir_type *type = NULL;

	if (decoder->args[2] == UAPI_NT_PRSTATUS)
		type = weir_general_registers[decoder->abi];
	else if (decoder->args[2] == UAPI_NT_FPREGSET)
		type = weir_floating_registers[decoder->abi];
	size_t known = type ? WEIR_MIN(size, weir_type_size(type, decoder->abi)) : 0;
	const void *bytes = known && size % decoder->word == 0 && !decoder->failed
				    ? weir_peek(decoder, address, known)
				    : NULL;

	if (bytes)
		show_some_registers(decoder, type, weir_reader_over(bytes, known), size);
	else
		weir_emit_unread(decoder, "iov_base", address);
}

static void show_register_set(struct weir_decoder *decoder)
{
	bool getting = decoder->args[0] == PTRACE_GETREGSET;
	uint64_t before[2] = { 0 }, after = 0;
	uint64_t iovec = decoder->args[3];
	uint8_t word = decoder->word;

	if (!decoder->verbose || !weir_peek_before(decoder, iovec, &before[0], word) ||
	    !weir_peek_before(decoder, iovec + word, &before[1], word)) {
		weir_emit_unread(decoder, "iov", iovec);
		return;
	}
	if (decoder->failed || !decoder->exit ||
	    !weir_peek_into(decoder, iovec + word, &after, word))
		after = before[1];
	if (getting == !!decoder->exit) {
		weir_emit_open(decoder, "iov", &weir_group_struct);
		show_registers(decoder, before[0], WEIR_MIN(before[1], after));
		weir_emit_unsigned(decoder, "iov_len", before[1]);
	}
	if (!decoder->exit) {
		if (getting)
			weir_emit_mark(decoder, WEIR_MARK_PAUSE);
		weir_decode_continue(decoder);
		return;
	}
	if (after != before[1]) {
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
		weir_emit_unsigned(decoder, "iov_len", after);
	}
	weir_emit_close(decoder);
}

/* The program writes the first member, and the kernel the second. */
static void show_seccomp_metadata(struct weir_decoder *decoder)
{
	struct seccomp_metadata metadata;
	uint64_t address = decoder->args[3];

	if (decoder->exit) {
		if (decoder->result >= (int64_t)sizeof(metadata) &&
		    weir_peek_into(decoder, address, &metadata, sizeof(metadata)))
			weir_emit_flags(decoder, "flags", &weir_seccomp_filter_flags,
					metadata.flags);
		weir_emit_close(decoder);
	} else if (decoder->args[2] < sizeof(metadata.filter_off)) {
		weir_emit_unread(decoder, "metadata", address);
	} else if (weir_peek_or_address(decoder, "metadata", address, &metadata,
					sizeof(metadata.filter_off))) {
		weir_emit_open(decoder, "metadata", &weir_group_struct);
		weir_emit_unsigned(decoder, "filter_off", metadata.filter_off);
		weir_decode_continue(decoder);
	}
}

void weir_print_ptrace(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_row *row = weir_syscall_row(decoder->abi, decoder->enter->call.number);
	uint64_t request = decoder->args[0];
	bool has_registers = request == PTRACE_GETREGSET || request == PTRACE_SETREGSET;

	if (!has_registers && request != PTRACE_SECCOMP_GET_METADATA) {
		weir_decode_arguments(decoder, row->arguments);
		return;
	}
	if (!decoder->exit) {
		weir_emit_enum(decoder, "op", &weir_ptrace_requests, request);
		weir_decode_number(decoder, "pid", &weir_type_pid, decoder->args[1]);
		if (has_registers)
			weir_emit_enum(decoder, "type", &weir_register_sets, decoder->args[2]);
		else
			weir_emit_unsigned(decoder, "size", decoder->args[2]);
	}
	if (has_registers)
		show_register_set(decoder);
	else
		show_seccomp_metadata(decoder);
}
