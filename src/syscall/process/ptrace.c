/* ptrace, as a traced debugger calls it. */
#include "syscall/process/generated/ptrace.h"

#include "syscall/planner.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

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
#define OFFSET { "offset", NUMBER(ADDRESS, WORD, PRINTER(user_offset)) }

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
	BYTES(88), PRINTER(syscall_info)
};
static const struct weir_type peeksiginfo_arguments = {
	MEMBERS({ "off", U64 }, { "flags", FLAGS(ptrace_peeksiginfo_flags) }, { "nr", UINT })
};

static const struct weir_field only_tracee[] = { TRACEE, { 0 } };
static const struct weir_field resume[] = {
	TRACEE, ADDR, { "sig", NUMBER(UNSIGNED, WORD, PRINTER(exit_signal)) }, { 0 },
};
static const struct weir_field options[] = {
	TRACEE, ADDR, { "options", FLAGS_OF(ptrace_options, WORD) }, { 0 },
};
static const struct weir_field register_set[] = {
	TRACEE, { "type", ENUM_OF(register_sets, WORD) },
	{ "iov", NUMBER(ADDRESS, WORD, .plan = plan_register_set), INOUT },
	{ 0 },
};
static const struct weir_field peek[] = { TRACEE, ADDR, { "word", POINTER(ADDRESS), OUT }, { 0 } };
static const struct weir_field poke[] = { TRACEE, ADDR, { "word", HEX_LONG }, { 0 } };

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
	{ UAPI_PTRACE_POKEUSER, REQUEST(OFFSET, { "word", HEX_LONG }) },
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
	  PRINTER(ptrace) },
	{ 0 },
};
/* clang-format on */
