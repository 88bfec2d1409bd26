/* ioctl on what runs apart from the kernel: KVM's guests, and trusted execution environments. */
#include "syscall/ioctl/generated/isolation.h"
#include "syscall/ioctl/driver.h"
#include "syscall/plan/planner.h"

enum {
	CPUID_HEADER_SIZE = 8,
	LARGEST_TEE_BUFFER = 1024,
	TEE_PARAMETER_SIZE = 32,
	TEE_META = 0x100,
};

/* Stands for the members that only -v shows, in the middle of a struct. */
static void print_gap(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else
		weir_decode_members(decoder, value);
}

/* For a member that is otherwise a list. */
static void print_number(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value renamed = *value;

	renamed.name = weir_key(decoder, value->name, "number");
	weir_decode_plain(decoder, &renamed);
}

static void print_parameter_type(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_enum(decoder, NULL, value->type->constants, value->number & ~TEE_META);
	if (value->number & TEE_META)
		weir_emit_word(decoder, NULL, "TEE_IOCTL_PARAM_ATTR_META");
	weir_emit_close(decoder);
}

static void print_cpuid(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t header[CPUID_HEADER_SIZE / sizeof(uint32_t)];

	if (!weir_peek_or_address(decoder, value->name, value->number, header, sizeof(header)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "nent", header[0]);
	if (decoder->abbreviated) {
		weir_emit_open(decoder, "entries", &weir_group_array);
		if (header[0])
			weir_emit_mark(decoder, WEIR_MARK_MORE);
		weir_emit_close(decoder);
	} else {
		weir_decode_counted(decoder, "entries", value->type->element,
				    value->number + sizeof(header), header[0]);
	}
	weir_emit_close(decoder);
}

/* clang-format off */
#define REGISTER(name) { #name, HEX64 }
#define GAP(...) { "more", TYPE(MEMBERS(__VA_ARGS__), PRINTER(print_gap)) }
#define SEGMENT(name, ...) { #name, &segment, __VA_ARGS__ }
#define TABLE(name) { #name, OF(16, { "base", HEX64 }, { "limit", U16 }), VERBOSE }
#define CONTROL(name) { #name, U64, VERBOSE }

static const struct weir_type registers = { MEMBERS(REGISTER(rax),
	GAP(REGISTER(rbx), REGISTER(rcx), REGISTER(rdx), REGISTER(rsi), REGISTER(rdi)), REGISTER(rsp), REGISTER(rbp),
	GAP(REGISTER(r8), REGISTER(r9), REGISTER(r10), REGISTER(r11), REGISTER(r12), REGISTER(r13), REGISTER(r14), REGISTER(r15)),
	REGISTER(rip), REGISTER(rflags)) };
static const struct weir_type segment = SIZED(24, { "base", HEX64 }, { "limit", UINT }, { "selector", U16 },
	{ "type", U8 }, { "present", U8 }, { "dpl", U8 }, { "db", U8 }, { "s", U8 }, { "l", U8 }, { "g", U8 }, { "avl", U8 });
static const struct weir_type special_registers = { MEMBERS(SEGMENT(cs), SEGMENT(ds, VERBOSE), SEGMENT(es, VERBOSE),
	SEGMENT(fs, VERBOSE), SEGMENT(gs, VERBOSE), SEGMENT(ss, VERBOSE), SEGMENT(tr, VERBOSE), SEGMENT(ldt, VERBOSE),
	TABLE(gdt), TABLE(idt), CONTROL(cr0), CONTROL(cr2), CONTROL(cr3), CONTROL(cr4), CONTROL(cr8), CONTROL(efer),
	{ "apic_base", HEX64, VERBOSE }, { "interrupt_bitmap", ELEMENTS(HEX64, 4), VERBOSE }) };
static const struct weir_type cpuid = { WEIR_KIND_ADDRESS, WEIR_TYPE_COLLECT, WORD, PRINTER(print_cpuid),
	.element = ARRAY(OF(40, { "function", HEX32 }, { "index", HEX32 }, { "flags", FLAGS(kvm_cpuid_flags) },
			    { "eax", HEX32 }, { "ebx", HEX32 }, { "ecx", HEX32 }, { "edx", HEX32 })) };

static const struct weir_case kvm[] = {
	{ UAPI_KVM_GET_REGS, WRITES("regs", &registers) },
	{ UAPI_KVM_SET_REGS, READS("regs", &registers) },
	{ UAPI_KVM_GET_SREGS, WRITES("sregs", &special_registers) },
	{ UAPI_KVM_SET_SREGS, READS("sregs", &special_registers) },
	{ UAPI_KVM_CREATE_VM, TAKES("arg", HEX_LONG), FD },
	{ UAPI_KVM_CREATE_VCPU, TAKES("value", UINT), FD },
	{ UAPI_KVM_CHECK_EXTENSION, TAKES("mode", ENUM(kvm_abilities)) },
	{ UAPI_KVM_SET_USER_MEMORY_REGION, READS("region", STRUCT({ "slot", UINT }, { "flags", FLAGS(kvm_memory_flags) },
		{ "guest_phys_addr", HEX64 }, { "memory_size", U64 }, { "userspace_addr", HEX64 })) },
	{ UAPI_KVM_SET_CPUID2, TAKES("cpuid", &cpuid) },
	{ UAPI_KVM_GET_SUPPORTED_CPUID, FIELDS({ "cpuid", &cpuid, OUT }) },
	{ UAPI_KVM_GET_EMULATED_CPUID, FIELDS({ "cpuid", &cpuid, OUT }) },
};
const struct weir_field weir_kvm_ioctls[] = DRIVER(kvm);

#define VALUES FIELDS({ "a", HEX64 }, { "b", HEX64 }, { "c", HEX64 })
#define MEMORY FIELDS({ "shm_offs", HEX64 }, { "size", HEX64 }, { "shm_id", U64 })
#define PARAMETER(type) UAPI_TEE_IOCTL_PARAM_ATTR_TYPE_##type

static const struct weir_case parameter_cases[] = {
	{ PARAMETER(NONE) },
	{ PARAMETER(MEMREF_INPUT), MEMORY }, { PARAMETER(MEMREF_OUTPUT), MEMORY }, { PARAMETER(MEMREF_INOUT), MEMORY },
};
static const struct weir_type parameters = { WEIR_KIND_ARRAY, BYTES(8), .element = OF(TEE_PARAMETER_SIZE,
	{ "attr", ENUM_OF(tee_parameter_types, BYTES(8), PRINTER(print_parameter_type)) },
	CHOICE(0, parameter_cases, .otherwise = VALUES)) };

#define ORIGIN { "ret_origin", ENUM(tee_origins) }
#define CLIENT(...) FIELDS(__VA_ARGS__ { "cancel_id", UINT, AT(36) }, { "num_params", UINT, AT(52) })
#define GROUP CLIENT({ "clnt_uuid", NUMBER(UID, BYTES(4), PRINTER(print_number)), AT(16) }, )

static const struct weir_case logins[] = {
	{ UAPI_TEE_IOCTL_LOGIN_PUBLIC, CLIENT() }, { UAPI_TEE_IOCTL_LOGIN_USER, CLIENT() },
	{ UAPI_TEE_IOCTL_LOGIN_APPLICATION, CLIENT() }, { UAPI_TEE_IOCTL_LOGIN_USER_APPLICATION, CLIENT() },
	{ UAPI_TEE_IOCTL_LOGIN_GROUP, GROUP }, { UAPI_TEE_IOCTL_LOGIN_GROUP_APPLICATION, GROUP },
};
static const struct weir_type opening = SIZED(56, { "uuid", UUID }, { "clnt_login", ENUM(tee_logins), AT(32) },
	CHOICE(1, logins, .otherwise = CLIENT({ "clnt_uuid", ELEMENTS(HEX8, 16), AT(16) }, )));
/* clang-format on */

/* Each message ends with the number of its parameters, which follow it. */
static void show_message(struct weir_decoder *decoder, const struct weir_type *type,
			 uint64_t address, const void *bytes, size_t size)
{
	uint32_t count;

	memcpy(&count, (const char *)bytes + size - sizeof(count), sizeof(count));
	weir_emit_open(decoder, "buf_ptr", &weir_group_struct);
	weir_decode_members_of(decoder, type, bytes, size);
	weir_decode_counted(decoder, "params", &parameters, count ? address + size : 0, count);
	weir_emit_close(decoder);
}

/* The type's two fields are the message as it is sent, and as it comes back. */
static void print_tee_buffer(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *type = value->type->fields[value->out].type;
	size_t size = type->size[decoder->abi];
	struct {
		uint64_t address, length;
	} buffer;
	uint32_t count = 0;

	decoder->before = decoder->exit;
	bool is_known =
		decoder->verbose && weir_peek_into(decoder, value->number, &buffer, sizeof(buffer));
	bool fits = is_known && buffer.length >= size && buffer.length <= LARGEST_TEE_BUFFER &&
		    weir_peek(decoder, buffer.address, size) &&
		    weir_peek_into(decoder, buffer.address + size - sizeof(count), &count,
				   sizeof(count)) &&
		    buffer.length == size + (uint64_t)count * TEE_PARAMETER_SIZE;

	decoder->before = decoder->exit && !value->out;
	const void *bytes = fits && !(value->out && decoder->failed)
				    ? weir_peek(decoder, buffer.address, size)
				    : NULL;

	if (!value->out && is_known) {
		weir_emit_open(decoder, value->name, &weir_group_struct);
		weir_emit_unsigned(decoder, "buf_len", buffer.length);
	}
	if (value->out && bytes)
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	if (bytes)
		show_message(decoder, type, buffer.address, bytes, size);
	else if (!value->out)
		weir_emit_unread(decoder, is_known ? "buf_ptr" : value->name,
				 is_known ? buffer.address : value->number);
	if (value->out && is_known)
		weir_emit_close(decoder);
}

/* The kernel writes into the message, so a probe copies it before the call. */
static void plan_tee_buffer(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_value(planner,
			POINTER(STRUCT({ "buf_ptr",
					 TYPE(WEIR_KIND_POINTER, BYTES(8),
					      .element = RAW_BYTES(LARGEST_TEE_BUFFER)),
					 BY(1) },
				       { "buf_len", U64 })),
			source);
}

/* clang-format off */
#define BUFFER_OF(name, question, answer) \
	static const struct weir_type name = { WEIR_KIND_ADDRESS, WEIR_TYPE_COMMAND, WORD, \
		.fields = FIELDS({ NULL, question }, { NULL, answer }), PRINTER(print_tee_buffer), .plan = plan_tee_buffer }
#define MESSAGE(type) FIELDS({ "buffer", &(type) }, { "buffer", &(type), OUT, AT(2), .flags = WEIR_FIELD_EVEN_FAILED })
#define SHARING(size, length, ...) ANSWERS("memory", OF(size, __VA_ARGS__ { length, HEX64 }, { "flags", FLAGS(tee_memory_flags) }), \
	OF(size, { length, HEX64, AT((size) - 16) }, { "flags", FLAGS(tee_memory_flags) }, { "id", INT }))
#define PARAMETER_COUNT(at) { "num_params", UINT, AT(at) }

BUFFER_OF(open_buffer, &opening, OF(56, { "session", HEX32, AT(40) }, { "ret", UINT }, ORIGIN));
BUFFER_OF(invoke_buffer, OF(24, { "func", UINT }, { "session", HEX32 }, { "cancel_id", UINT }, PARAMETER_COUNT(20)),
	  OF(24, { "ret", UINT, AT(12) }, ORIGIN));
BUFFER_OF(receive_buffer, OF(8, { "func", UINT }, PARAMETER_COUNT(4)), OF(8, PARAMETER_COUNT(4)));
BUFFER_OF(send_buffer, OF(8, PARAMETER_COUNT(4)), OF(8, { "ret", UINT }));

static const struct weir_case abilities[] = { { UAPI_TEE_IMPL_ID_OPTEE, FIELDS({ "impl_caps", FLAGS(optee_abilities) }) } };
static const struct weir_case tee[] = {
	{ UAPI_TEE_IOC_INVOKE, MESSAGE(invoke_buffer) },
	{ UAPI_TEE_IOC_SUPPL_RECV, MESSAGE(receive_buffer) },
	{ UAPI_TEE_IOC_SUPPL_SEND, MESSAGE(send_buffer) },
	{ UAPI_TEE_IOC_OPEN_SESSION, MESSAGE(open_buffer) },
	{ UAPI_TEE_IOC_CLOSE_SESSION, READS("session", STRUCT({ "session", HEX32 })) },
	{ UAPI_TEE_IOC_CANCEL, READS("session", STRUCT({ "cancel_id", UINT }, { "session", HEX32 })) },
	{ UAPI_TEE_IOC_SHM_ALLOC, SHARING(16, "size"), FD },
	{ UAPI_TEE_IOC_SHM_REGISTER, SHARING(24, "length", { "addr", ADDRESS64 }, ), FD },
	{ UAPI_TEE_IOC_VERSION, WRITES("version", OF(12, { "impl_id", ENUM(tee_kinds) }, { "gen_caps", FLAGS(tee_abilities), AT(8) },
		{ NULL, UINT, AT(0) }, CHOICE(0, abilities, .otherwise = FIELDS({ "impl_caps", NUMBER(HEX, BYTES(4), PRINTER(print_number)) })))) },
};
const struct weir_field weir_tee_ioctls[] = DRIVER(tee);
/* clang-format on */
