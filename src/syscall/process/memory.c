/* The address space: mappings, their protection and their place among the NUMA nodes. */
#include "syscall/process/generated/memory.h"

#include "syscall/planner.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"
#include "syscall/rows.h"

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
#define MAPPING_FLAGS FLAGS_OF(mapping_flags, BYTES(4), PRINTER(mapping_flags))
#define MAPPING RANGE, { "prot", PROTECTION }, { "flags", MAPPING_FLAGS }, { "fd", FD }
#define POLICY(...) NUMBER(HEX, __VA_ARGS__, PRINTER(memory_policy))
#define NODEMASK ARRAY(NUMBER(HEX, WORD, PRINTER(node_bits)), PRINTER(nodemask), \
	.plan = plan_nodemask)
#define RESIDENCY ARRAY(NUMBER(UNSIGNED, BYTES(1), PRINTER(resident)), PRINTER(residency), \
	.plan = plan_residency)
#define PROCESS_VM(...) FIELDS({ "pid", PID }, \
	{ "local_iov", TYPE(WEIR_KIND_IOVECS, WORD, PRINTER(local_iovecs)), __VA_ARGS__, BY(2) }, \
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
	  FIELDS({ "args", POINTER(TYPE(MEMBERS(MAPPING, { "offset", HEX_LONG }), PRINTER(spread))) }),
	  ADDRESS, ONLY_I386 },
	{ SYS(mmap2), CLASS_DESC | CLASS_MEMORY,
	  FIELDS(MAPPING, { "offset", NUMBER(HEX, WORD, PRINTER(page_offset)) }), ADDRESS },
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
	  FIELDS({ "name", STRING },
		 { "flags", FLAGS_OF(memfd_flags, BYTES(4), PRINTER(memfd_flags)) }), FD },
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
		 { "status", ARRAY(NUMBER(SIGNED, BYTES(4), PRINTER(number_or_error))), OUT, BY(1) },
		 { "flags", FLAGS(move_pages_flags) }) },
	{ 0 },
};
/* clang-format on */
