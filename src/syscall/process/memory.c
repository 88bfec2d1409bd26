/* The address space: mappings, their protection and their place among the NUMA nodes. */
#include <asm-generic/hugetlb_encode.h>
#include <inttypes.h>

#include "syscall/plan/planner.h"
#include "syscall/process/generated/memory.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

/* The top bits of these flags are the logarithm of the size of a huge page. */
static void show_with_page_size(struct weir_decoder *decoder, const struct weir_value *value,
				const char *shift_name)
{
	const struct weir_constants *table = value->type->constants;
	uint32_t logarithm = (uint32_t)value->number >> HUGETLB_FLAG_ENCODE_SHIFT;
	uint32_t flags = value->number & ((1U << HUGETLB_FLAG_ENCODE_SHIFT) - 1);
	struct weir_expression expression;

	if (!value->number && !table->low) {
		weir_emit_flags(decoder, value->name, table, flags);
	} else if (weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
					&weir_group_or, &expression)) {
		if (flags || table->low || !logarithm)
			weir_emit_flags(decoder, NULL, table, flags);
		if (logarithm)
			weir_emit_wordf(decoder, NULL, "%u<<%s", logarithm, shift_name);
		weir_close_expression(decoder, &expression);
	}
}

static void print_mapping_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_with_page_size(decoder, value, "MAP_HUGE_SHIFT");
}

static void print_memfd_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_with_page_size(decoder, value, "MFD_HUGE_SHIFT");
}

static void print_page_offset(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_hex(decoder, value->name, value->number * WEIR_PAGE_SIZE);
}

/* After a failed read, only where the bytes would have gone. */
static void print_local_iovecs(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (value->out && decoder->failed)
		weir_decode_counted(decoder, "local_ranges", &weir_type_ranges, value->number,
				    value->count);
	else
		weir_decode_plain(decoder, value);
}

/* Shows an array of which the call gives the size in other units. */
static void show_scaled(struct weir_decoder *decoder, const struct weir_value *value,
			uint64_t count)
{
	struct weir_value scaled = *value;

	scaled.count = count;
	weir_decode_plain(decoder, &scaled);
}

static void print_residency(struct weir_decoder *decoder, const struct weir_value *value)
{
	show_scaled(decoder, value,
		    value->count / WEIR_PAGE_SIZE + !!(value->count % WEIR_PAGE_SIZE));
}

static void print_nodemask(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t bits = 8 * decoder->word;
	uint64_t words = (value->count + bits - 2) / bits;

	if (words < value->count / bits || (value->count && !words))
		weir_emit_unread(decoder, value->name, value->number);
	else
		show_scaled(decoder, value, words);
}

static void print_memory_policy(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_expression expression;
	struct weir_flag_names flags;

	weir_flags_split(&weir_memory_policy_flags, value->number, &flags);
	const char *policy = weir_constant_name(&weir_memory_policies, flags.rest);

	if (!policy && !flags.count) {
		weir_emit_lone_enum(decoder, value->name, &weir_memory_policies, value->number);
		return;
	}
	if (!weir_open_expression(decoder, value->name, value->number, WEIR_FORMAT_HEX,
				  &weir_group_or, &expression))
		return;
	if (policy)
		weir_emit_word(decoder, NULL, policy);
	for (size_t i = 0; i < flags.count; i++)
		weir_emit_word(decoder, NULL, flags.names[i]);
	if (!policy)
		weir_emit_hex(decoder, NULL, flags.rest);
	weir_close_expression(decoder, &expression);
}

/* Plans an array whose count, of bits or bytes, is `bias` less than a multiple of 1 << `shift`. */
static void plan_scaled(struct weir_planner *planner, const struct weir_type *array,
			const struct weir_plan_source *source, uint32_t bias, uint32_t shift)
{
	struct weir_plan_source scaled = { source->value, planner->free_temp, .counted = true };

	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_EXTRACT, 0, source->count,
							scaled.count, shift, UINT32_MAX, bias });
	weir_plan_value(planner, array, &scaled);
}

static void plan_residency(struct weir_planner *planner, const struct weir_plan_source *source)
{
	plan_scaled(planner, ARRAY(U8), source, WEIR_PAGE_SIZE - 1, __builtin_ctz(WEIR_PAGE_SIZE));
}

/* The kernel takes `maxnode` to be one more than the number of bits. */
static void plan_nodemask(struct weir_planner *planner, const struct weir_plan_source *source)
{
	uint32_t bits = 8 * weir_abi_word(planner->abi);

	plan_scaled(planner, ARRAY(HEX_LONG), source, bits - 2, __builtin_ctz(bits));
}

/* clang-format off */
#define RANGE { "addr", ADDRESS }, { "length", ULONG }
#define PROTECTION FLAGS_OF(protections, WORD)
#define MAPPING_FLAGS FLAGS_OF(mapping_flags, WORD, PRINTER(print_mapping_flags))
#define MAPPING RANGE, { "prot", PROTECTION }, { "flags", MAPPING_FLAGS }, { "fd", FD }
#define POLICY(...) NUMBER(HEX, __VA_ARGS__, PRINTER(print_memory_policy))
#define NODEMASK ARRAY(NUMBER(HEX, WORD, PRINTER(weir_print_whole_word)), PRINTER(print_nodemask), \
	.plan = plan_nodemask)
#define RESIDENCY ARRAY(NUMBER(UNSIGNED, BYTES(1), PRINTER(weir_print_lowest_bit)), PRINTER(print_residency), \
	.plan = plan_residency)
#define PROCESS_VM(...) FIELDS({ "pid", PID }, \
	{ "local_iov", TYPE(WEIR_KIND_IOVECS, WORD, PRINTER(print_local_iovecs)), __VA_ARGS__, BY(2) }, \
	{ "liovcnt", ULONG }, \
	{ "remote_iov", &weir_type_ranges, IN, BY(4) }, { "riovcnt", ULONG }, { "flags", ULONG })

const struct weir_type weir_type_ranges = {
	WEIR_KIND_ARRAY, WORD, .element = STRUCT({ "iov_base", ADDRESS }, { "iov_len", ULONG })
};

static const struct weir_case mremap_cases[] = {
	{ UAPI_MREMAP_MAYMOVE | UAPI_MREMAP_FIXED, FIELDS({ "new_address", ADDRESS }) },
};

const struct weir_row weir_memory_rows[] = {
	{ SYS(brk), CLASS_MEMORY, FIELDS({ "addr", ADDRESS }), ADDRESS },
	{ SYS(mmap), CLASS_DESC | CLASS_MEMORY, FIELDS(MAPPING, { "offset", HEX_LONG }), ADDRESS },
	{ SYS(mmap), CLASS_DESC | CLASS_MEMORY,
	  FIELDS({ "args", POINTER(TYPE(MEMBERS(MAPPING, { "offset", HEX_LONG }), PRINTER(weir_print_spread))) }),
	  ADDRESS, ONLY_I386 },
	{ SYS(mmap2), CLASS_DESC | CLASS_MEMORY,
	  FIELDS(MAPPING, { "offset", NUMBER(HEX, WORD, PRINTER(print_page_offset)) }), ADDRESS },
	{ SYS(munmap), CLASS_MEMORY, FIELDS(RANGE) },
	{ SYS(mremap), CLASS_MEMORY,
	  FIELDS({ "old_address", ADDRESS }, { "old_size", ULONG }, { "new_size", ULONG },
		 { "flags", FLAGS_OF(mremap_flags, WORD) },
		 CHOICE(3, mremap_cases, .mask = UAPI_MREMAP_MAYMOVE | UAPI_MREMAP_FIXED)), ADDRESS },
	{ SYS(remap_file_pages), CLASS_MEMORY,
	  FIELDS(RANGE, { "prot", PROTECTION }, { "pgoff", ULONG }, { "flags", MAPPING_FLAGS }) },
	{ SYS(map_shadow_stack), CLASS_MEMORY, FIELDS(RANGE, { "flags", FLAGS(shadow_stack_flags) }),
	  ADDRESS },

	{ SYS(mprotect), CLASS_MEMORY, FIELDS(RANGE, { "prot", PROTECTION }) },
	{ SYS(pkey_mprotect), CLASS_MEMORY, FIELDS(RANGE, { "prot", PROTECTION }, { "pkey", INT }) },
	{ SYS(pkey_alloc), 0,
	  FIELDS({ "flags", HEX_LONG }, { "access_rights", FLAGS_OF(pkey_rights, WORD) }) },
	{ SYS(pkey_free), 0, FIELDS({ "pkey", INT }) },
	{ SYS(mseal), CLASS_MEMORY, FIELDS(RANGE, { "flags", HEX_LONG }) },

	{ SYS(msync), CLASS_MEMORY, FIELDS(RANGE, { "flags", FLAGS(msync_flags) }) },
	{ SYS(madvise), CLASS_MEMORY, FIELDS(RANGE, { "advice", ENUM(memory_advice) }) },
	{ SYS(mincore), CLASS_MEMORY, FIELDS(RANGE, { "vec", RESIDENCY, OUT, BY(1) }) },
	{ SYS(mlock), CLASS_MEMORY, FIELDS(RANGE) },
	{ SYS(mlock2), CLASS_MEMORY, FIELDS(RANGE, { "flags", FLAGS(mlock_flags) }) },
	{ SYS(munlock), CLASS_MEMORY, FIELDS(RANGE) },
	{ SYS(mlockall), CLASS_MEMORY, FIELDS({ "flags", FLAGS(mlockall_flags) }) },
	{ SYS(munlockall), CLASS_MEMORY },

	{ SYS(memfd_create), CLASS_DESC,
	  FIELDS({ "name", BOUNDED(250) },
		 { "flags", FLAGS_OF(memfd_flags, BYTES(4), PRINTER(print_memfd_flags)) }), FD },
	{ SYS(memfd_secret), CLASS_DESC, FIELDS({ "flags", FLAGS(memfd_secret_flags) }), FD },
	{ SYS(userfaultfd), CLASS_DESC, FIELDS({ "flags", FLAGS(userfaultfd_flags) }), FD },

	{ SYS(process_vm_readv), 0, PROCESS_VM(OUT, .flags = WEIR_FIELD_EVEN_FAILED) },
	{ SYS(process_vm_writev), 0, PROCESS_VM(IN) },
	{ SYS(process_madvise), CLASS_DESC,
	  FIELDS({ "pidfd", FD }, { "iovec", &weir_type_ranges, IN, BY(2) }, { "n", ULONG },
		 { "advice", ENUM(memory_advice) }, { "flags", HEX32 }) },
	{ SYS(process_mrelease), CLASS_DESC, FIELDS({ "pidfd", FD }, { "flags", HEX32 }) },

	{ SYS(mbind), CLASS_MEMORY,
	  FIELDS(RANGE, { "mode", POLICY(WORD) }, { "nodemask", NODEMASK, IN, BY(4) },
		 { "maxnode", ULONG }, { "flags", FLAGS(mbind_flags) }) },
	{ SYS(set_mempolicy), CLASS_MEMORY,
	  FIELDS({ "mode", POLICY(BYTES(4)) }, { "nodemask", NODEMASK, IN, BY(2) },
		 { "maxnode", ULONG }) },
	{ SYS(get_mempolicy), CLASS_MEMORY,
	  FIELDS({ "mode", POINTER(POLICY(BYTES(4))), OUT }, { "nodemask", NODEMASK, OUT, BY(2) },
		 { "maxnode", ULONG }, { "addr", ADDRESS },
		 { "flags", FLAGS_OF(get_mempolicy_flags, WORD) }) },
	{ SYS(set_mempolicy_home_node), CLASS_MEMORY,
	  FIELDS(RANGE, { "home_node", ULONG }, { "flags", HEX_LONG }) },
	{ SYS(migrate_pages), CLASS_MEMORY,
	  FIELDS({ "pid", PID }, { "maxnode", ULONG }, { "old_nodes", NODEMASK, IN, BY(1) },
		 { "new_nodes", NODEMASK, IN, BY(1) }) },
	{ SYS(move_pages), CLASS_MEMORY,
	  FIELDS({ "pid", PID }, { "count", ULONG }, { "pages", ARRAY(ADDRESS), IN, BY(1) },
		 { "nodes", ARRAY(INT), IN, BY(1) },
		 { "status", ARRAY(NUMBER(SIGNED, BYTES(4), PRINTER(weir_print_number_or_error))), OUT, BY(1) },
		 { "flags", FLAGS(move_pages_flags) }) },
	{ 0 },
};
/* clang-format on */
