/* ptrace, as a traced debugger calls it. */
#include <inttypes.h>

#include <linux/ptrace.h>

#include "syscall/plan/planner.h"
#include "syscall/process/generated/prctl.h"
#include "syscall/process/generated/ptrace.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

struct user_area {
	const struct weir_constants *members;
	uint64_t size;
};

static void print_user_offset(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct user_area areas[WEIR_ABI_COUNT] = {
		[WEIR_ABI_X86_64] = { &weir_user_offsets, 912 },
		[WEIR_ABI_I386] = { &weir_user_offsets_i386, 284 },
	};
	const struct user_area *area = &areas[decoder->abi];
	size_t index = area->members->count - 1;
	char symbol[64] = "sizeof(struct user)";

	while (weir_constant_at(area->members, index)->value > value->number)
		index--;
	const struct weir_constant *member = weir_constant_at(area->members, index);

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

static void print_syscall_info(struct weir_decoder *decoder, const struct weir_value *value)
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

	if ((uint32_t)decoder->args[2] == UAPI_NT_PRSTATUS)
		type = weir_general_registers[decoder->abi];
	else if ((uint32_t)decoder->args[2] == UAPI_NT_FPREGSET)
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
		if (decoder->result > (int64_t)sizeof(metadata))
			weir_emit_mark(decoder, WEIR_MARK_MORE);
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

static void print_ptrace(struct weir_decoder *decoder, const struct weir_value *value)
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
			weir_emit_enum(decoder, "type", &weir_register_sets,
				       (uint32_t)decoder->args[2]);
		else
			weir_emit_unsigned(decoder, "size", decoder->args[2]);
	}
	if (has_registers)
		show_register_set(decoder);
	else
		show_seccomp_metadata(decoder);
}

static void plan_register_set(struct weir_planner *planner, const struct weir_plan_source *source)
{
	const struct weir_type *largest = weir_floating_registers[WEIR_ABI_X86_64];

	weir_plan_value(
		planner,
		POINTER(STRUCT({ "iov_base", POINTER(largest), IN, BY(1) }, { "iov_len", ULONG })),
		source);
}

/* clang-format off */
#define R(name) { #name, HEX_LONG }
#define WORDS(number) ABRIDGED(HEX32, number)
#define TRACEE { "pid", PID }
#define REQUEST(...) FIELDS(TRACEE, __VA_ARGS__)
#define ADDR { "addr", ADDRESS }
#define SIZE { "size", ULONG }
#define OFFSET { "offset", NUMBER(ADDRESS, WORD, PRINTER(print_user_offset)) }

/* Four cases, to get and to set the registers in each ABI's layout. */
#define REGISTERS(get, set, x86_64, i386) \
	{ get, REQUEST({ "regs", POINTER(x86_64), OUT, AT(3) }), ONLY_X86_64 }, \
	{ get, REQUEST({ "regs", POINTER(i386), OUT, AT(3) }), ONLY_I386 }, \
	{ set, REQUEST({ "regs", POINTER(x86_64), AT(3) }), ONLY_X86_64 }, \
	{ set, REQUEST({ "regs", POINTER(i386), AT(3) }), ONLY_I386 }

static const struct weir_type general = {
	MEMBERS(R(r15), R(r14), R(r13), R(r12), R(rbp), R(rbx), R(r11), R(r10), R(r9), R(r8), R(rax),
		R(rcx), R(rdx), R(rsi), R(rdi), R(orig_rax), R(rip), R(cs), R(eflags), R(rsp), R(ss),
		R(fs_base), R(gs_base), R(ds), R(es), R(fs), R(gs))
};
static const struct weir_type general_i386 = {
	MEMBERS(R(ebx), R(ecx), R(edx), R(esi), R(edi), R(ebp), R(eax), R(xds), R(xes), R(xfs), R(xgs),
		R(orig_eax), R(eip), R(xcs), R(eflags), R(esp), R(xss))
};
static const struct weir_type floating = {
	MEMBERS({ "cwd", HEX16 }, { "swd", HEX16 }, { "ftw", HEX16 }, { "fop", HEX16 }, R(rip), R(rdp),
		{ "mxcsr", HEX32 }, { "mxcr_mask", HEX32 }, { "st_space", WORDS(32) },
		{ "xmm_space", WORDS(64) }, { "padding", WORDS(24) })
};
static const struct weir_type floating_i386 = {
	MEMBERS(R(cwd), R(swd), R(twd), R(fip), R(fcs), R(foo), R(fos), { "st_space", WORDS(20) })
};

const struct weir_type *const weir_general_registers[WEIR_ABI_COUNT] = { &general, &general_i386 };
const struct weir_type *const weir_floating_registers[WEIR_ABI_COUNT] = { &floating, &floating_i386 };

/* The printer adds the union that follows. */
static const struct weir_type syscall_info = {
	MEMBERS({ "op", ENUM_OF(ptrace_stops, BYTES(1)) }, { "arch", ENUM(audit_arches) },
		{ "instruction_pointer", NUMBER(ADDRESS, BYTES(8)) },
		{ "stack_pointer", NUMBER(ADDRESS, BYTES(8)) }),
	BYTES(88), PRINTER(print_syscall_info)
};
static const struct weir_type peeksiginfo_arguments = {
	MEMBERS({ "off", U64 }, { "flags", FLAGS(ptrace_peeksiginfo_flags) }, { "nr", UINT })
};

static const struct weir_field only_tracee[] = { TRACEE, { 0 } };
static const struct weir_field resume[] = {
	TRACEE, ADDR, { "sig", NUMBER(SIGNED, BYTES(4), .constants = &weir_signals, PRINTER(weir_print_named)) }, { 0 },
};
static const struct weir_field options[] = {
	TRACEE, ADDR, { "options", FLAGS_OF(ptrace_options, WORD) }, { 0 },
};
static const struct weir_field register_set[] = {
	TRACEE, { "type", ENUM(register_sets) },
	{ "iov", NUMBER(ADDRESS, WORD, .plan = plan_register_set), INOUT },
	{ 0 },
};
static const struct weir_field peek[] = { TRACEE, ADDR, { "word", POINTER(ADDRESS), OUT }, { 0 } };
static const struct weir_field poke[] = { TRACEE, ADDR, { "word", ADDRESS }, { 0 } };

static const struct weir_case ptrace_cases[] = {
	{ UAPI_PTRACE_SYSCALL, resume },
	{ UAPI_PTRACE_CONT, resume },
	{ UAPI_PTRACE_SINGLESTEP, resume },
	{ UAPI_PTRACE_SINGLEBLOCK, resume },
	{ UAPI_PTRACE_SYSEMU, resume },
	{ UAPI_PTRACE_SYSEMU_SINGLESTEP, resume },
	{ UAPI_PTRACE_DETACH, resume },
	{ UAPI_PTRACE_TRACEME },
	{ UAPI_PTRACE_ATTACH, only_tracee },
	{ UAPI_PTRACE_KILL, only_tracee },
	{ UAPI_PTRACE_INTERRUPT, only_tracee },
	{ UAPI_PTRACE_LISTEN, only_tracee },
	{ UAPI_PTRACE_SEIZE, options },
	{ UAPI_PTRACE_SETOPTIONS, options },
	{ UAPI_PTRACE_OLDSETOPTIONS, options },

	{ UAPI_PTRACE_PEEKTEXT, peek },
	{ UAPI_PTRACE_PEEKDATA, peek },
	{ UAPI_PTRACE_PEEKUSER, REQUEST(OFFSET, { "word", POINTER(ADDRESS), OUT }) },
	{ UAPI_PTRACE_POKETEXT, poke },
	{ UAPI_PTRACE_POKEDATA, poke },
	{ UAPI_PTRACE_POKEUSER, REQUEST(OFFSET, { "word", ADDRESS }) },
	REGISTERS(UAPI_PTRACE_GETREGS, UAPI_PTRACE_SETREGS, &general, &general_i386),
	REGISTERS(UAPI_PTRACE_GETFPREGS, UAPI_PTRACE_SETFPREGS, &floating, &floating_i386),
	{ UAPI_PTRACE_GETREGSET, register_set },
	{ UAPI_PTRACE_SETREGSET, register_set },

	{ UAPI_PTRACE_GETEVENTMSG, REQUEST(ADDR, { "message", POINTER(ULONG), OUT }) },
	{ UAPI_PTRACE_GET_SYSCALL_INFO,
	  REQUEST(SIZE, { "info", POINTER(&syscall_info), OUT, BY_RESULT_UP_TO(2) }) },
	{ UAPI_PTRACE_SET_SYSCALL_INFO, REQUEST(SIZE, { "info", POINTER(&syscall_info), IN, BY(2) }) },
	{ UAPI_PTRACE_GETSIGINFO, REQUEST(ADDR, { "siginfo", POINTER(&weir_type_siginfo), OUT }) },
	{ UAPI_PTRACE_SETSIGINFO, REQUEST(ADDR, { "siginfo", POINTER(&weir_type_siginfo) }) },
	{ UAPI_PTRACE_PEEKSIGINFO,
	  REQUEST({ "args", POINTER(&peeksiginfo_arguments) },
		  { "siginfos", ARRAY(&weir_type_siginfo), OUT, BY_RESULT }) },
	{ UAPI_PTRACE_GETSIGMASK, REQUEST(SIZE, { "mask", &weir_type_sigset, OUT, BY(2) }) },
	{ UAPI_PTRACE_SETSIGMASK, REQUEST(SIZE, { "mask", &weir_type_sigset, IN, BY(2) }) },
	{ UAPI_PTRACE_SECCOMP_GET_FILTER,
	  REQUEST({ "index", ULONG }, { "filter", &weir_type_seccomp_filter, OUT, BY_RESULT }) },
	{ UAPI_PTRACE_SECCOMP_GET_METADATA,
	  REQUEST(SIZE, { "metadata", POINTER(ELEMENTS(U64, 2)), INOUT, BY(2) }) },
};

const struct weir_row weir_ptrace_rows[] = {
	{ SYS(ptrace), 0,
	  FIELDS({ "op", ENUM_OF(ptrace_requests, WORD) },
		 CHOICE(0, ptrace_cases, .otherwise = REQUEST(ADDR, { "data", ADDRESS }))),
	  PRINTER(print_ptrace) },
	{ 0 },
};
/* clang-format on */
