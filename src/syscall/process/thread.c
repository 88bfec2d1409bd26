/* What the kernel keeps for a thread on behalf of its C library. */
#include <linux/personality.h>

#include "syscall/plan/planner.h"
#include "syscall/process/generated/lifecycle.h"
#include "syscall/process/generated/thread.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

static void show_entry_number(struct weir_decoder *decoder, uint32_t number)
{
	/* -1 asks the kernel to choose. */
	weir_emit_signed(decoder, "entry_number", number == UINT32_MAX ? -1 : (int64_t)number);
}

static void show_segment(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct {
		const char *name;
		uint8_t width;
	} bit_fields[] = {
		{ "seg_32bit", 1 },
		{ "contents", 2 },
		{ "read_exec_only", 1 },
		{ "limit_in_pages", 1 },
		{ "seg_not_present", 1 },
		{ "useable", 1 },
		{ "lm", 1 },
	};
	struct weir_reader reader = weir_value_reader(value);

	weir_reader_take(&reader, sizeof(uint32_t));
	weir_emit_wordf(decoder, "base_addr", "%#08x", (uint32_t)weir_reader_uint(&reader, 4));
	weir_emit_wordf(decoder, "limit", "%#08x", (uint32_t)weir_reader_uint(&reader, 4));
	uint32_t bits = weir_reader_uint(&reader, sizeof(bits));

	/* i386 has no long mode. */
	for (size_t i = 0; i < WEIR_COUNT(bit_fields) - (decoder->abi == WEIR_ABI_I386); i++) {
		weir_emit_unsigned(decoder, bit_fields[i].name,
				   bits & ((1U << bit_fields[i].width) - 1));
		bits >>= bit_fields[i].width;
	}
}

static void print_user_desc(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_struct);
	show_entry_number(decoder, weir_value_at(value, 0, sizeof(uint32_t)));
	show_segment(decoder, value);
	weir_emit_close(decoder);
}

static void print_chosen_entry(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t segment[4];

	if (!decoder->verbose ||
	    !weir_peek_into(decoder, decoder->args[0], segment, sizeof(segment)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_emit_mark(decoder, WEIR_MARK_LABEL);
	weir_emit_unsigned(decoder, "entry_number", segment[0]);
	weir_emit_close(decoder);
}

/* The program writes the first member, and the kernel the others. */
static void print_get_thread_area(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t address = decoder->args[0];
	struct weir_value segment = { .size = weir_type_user_desc_pointer.element->size[0] };
	uint32_t number;

	if (!decoder->exit) {
		if (!weir_peek_or_address(decoder, "u_info", address, &number, sizeof(number)))
			return;
		weir_emit_open(decoder, "u_info", &weir_group_struct);
		show_entry_number(decoder, number);
		weir_decode_continue(decoder);
		return;
	}
	segment.bytes = decoder->failed ? NULL : weir_peek(decoder, address, segment.size);
	if (segment.bytes)
		show_segment(decoder, &segment);
	else
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

void weir_print_persona(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t flags = value->number & ~PER_MASK;

	weir_emit_open(decoder, value->name, &weir_group_or);
	/* All ones only asks for the current one. */
	if (value->number == UINT32_MAX) {
		weir_emit_hex(decoder, NULL, value->number);
	} else {
		weir_emit_enum(decoder, NULL, &weir_personality_types, value->number & PER_MASK);
		if (flags)
			weir_emit_flags(decoder, NULL, &weir_personality_flags, flags);
	}
	weir_emit_close(decoder);
}

/* On x86-64, modify_ldt returns an int that is not sign-extended, so errors look like results. */
static void print_int_error_note(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group after = { " ", "", "", WEIR_SHAPE_OBJECT };
	int error = weir_result_errno((int)value->number);
	const char *name = weir_constant_name(&weir_errnos, error);

	if (!name)
		return;
	weir_emit_open(decoder, value->name, &after);
	weir_emit_word(decoder, "errno", name);
	weir_emit_decoration(decoder, " (");
	weir_emit_decoration(decoder, strerrordesc_np(error) ?: name);
	weir_emit_decoration(decoder, ")");
	weir_emit_close(decoder);
}

static void print_barrier_commands(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (!value->number)
		return;
	weir_emit_open(decoder, value->name, &weir_group_note);
	weir_emit_flags(decoder, "flags", value->type->constants, value->number);
	weir_emit_close(decoder);
}

static void plan_chosen_entry(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_value(planner, &weir_type_user_desc_pointer,
			&(struct weir_plan_source){ WEIR_PLAN_ARG0 });
}

/* clang-format off */
#define USER_DESC (&weir_type_user_desc_pointer)
#define XFEATURES POINTER(FLAGS_OF(xfeature_masks, BYTES(8), PRINTER(weir_print_hex_with_names)))
#define XFEATURE ENUM_OF(xfeatures, WORD, PRINTER(weir_print_hex_with_names))

static const struct weir_type user_desc = { WEIR_KIND_STRUCT, BYTES(16), PRINTER(print_user_desc) };
const struct weir_type weir_type_user_desc_pointer = { WEIR_KIND_POINTER, WORD, .element = &user_desc };

static const struct weir_case arch_prctl_cases[] = {
	{ UAPI_ARCH_GET_FS, FIELDS({ "base", POINTER(ADDRESS), OUT }) },
	{ UAPI_ARCH_GET_GS, FIELDS({ "base", POINTER(ADDRESS), OUT }) },
	{ UAPI_ARCH_GET_CPUID },
	{ UAPI_ARCH_GET_XCOMP_SUPP, FIELDS({ "features", XFEATURES, OUT }) },
	{ UAPI_ARCH_GET_XCOMP_PERM, FIELDS({ "features", XFEATURES, OUT }) },
	{ UAPI_ARCH_GET_XCOMP_GUEST_PERM, FIELDS({ "features", XFEATURES, OUT }) },
	{ UAPI_ARCH_REQ_XCOMP_PERM, FIELDS({ "feature", XFEATURE }) },
	{ UAPI_ARCH_REQ_XCOMP_GUEST_PERM, FIELDS({ "feature", XFEATURE }) },
};

static const struct weir_field membarrier_arguments[] = {
	{ "flags", FLAGS(membarrier_flags) },
	{ "cpu_id", INT, IF_BITS(1, UAPI_MEMBARRIER_CMD_FLAG_CPU) }, { 0 },
};

static const struct weir_case membarrier_cases[] = {
	{ UAPI_MEMBARRIER_CMD_QUERY, membarrier_arguments,
	  FLAGS_OF(membarrier_commands, BYTES(4), PRINTER(print_barrier_commands)) },
};

const struct weir_row weir_thread_rows[] = {
	{ SYS(arch_prctl), 0,
	  FIELDS({ "op", ENUM(arch_prctl_codes) },
		 CHOICE(0, arch_prctl_cases, .otherwise = FIELDS({ "addr", HEX_LONG }))) },
	{ SYS(set_tid_address), 0, FIELDS({ "tidptr", HEX_LONG }) },
	{ SYS(set_robust_list), 0, FIELDS({ "head", ADDRESS }, { "size", ULONG }) },
	{ SYS(get_robust_list), 0,
	  FIELDS({ "pid", PID }, { "head", POINTER(ADDRESS), OUT }, { "size", POINTER(ULONG), OUT }) },
	{ SYS(rseq), 0,
	  FIELDS({ "rseq", HEX_LONG }, { "rseq_len", HEX_LONG }, { "flags", HEX_LONG },
		 { "sig", HEX_LONG }) },
	{ SYS(rseq_slice_yield) },
	{ SYS(membarrier), 0,
	  FIELDS({ "cmd", ENUM(membarrier_commands) },
		 CHOICE(0, membarrier_cases, .otherwise = membarrier_arguments)) },

	{ SYS(set_thread_area), 0, FIELDS({ "u_info", USER_DESC }),
	  NUMBER(UNSIGNED, WORD, PRINTER(print_chosen_entry), .plan = plan_chosen_entry) },
	{ SYS(get_thread_area), 0, FIELDS({ "u_info", USER_DESC, INOUT }), PRINTER(print_get_thread_area) },
	{ SYS(modify_ldt), 0,
	  FIELDS({ "func", INT },
		 { "ptr", POINTER(&user_desc, PRINTER(weir_print_if_exact_size)), IN, BY(2) },
		 { "bytecount", ULONG }), NUMBER(UNSIGNED, WORD, PRINTER(print_int_error_note)) },

	/* The trampolines of uprobes make these. */
	{ SYS(uprobe) },
	{ SYS(uretprobe) },
	{ 0 },
};
/* clang-format on */
