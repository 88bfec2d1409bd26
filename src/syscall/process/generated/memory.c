/* Generated from memory.constants by scripts/generate_constants.py. */
#include "syscall/process/generated/memory.h"

const struct weir_constants weir_protections = {
	WEIR_ENTRIES(16){
		{ 0x0, "PROT_NONE" },
		{ 0x1, "PROT_READ" },
		{ 0x2, "PROT_WRITE" },
		{ 0x4, "PROT_EXEC" },
		{ 0x8, "PROT_SEM" },
		{ 0x1000000, "PROT_GROWSDOWN" },
		{ 0x2000000, "PROT_GROWSUP" },
	},
	.count = 7,
	.unknown = "PROT_???",
};

const struct weir_constants weir_mapping_types = {
	WEIR_ENTRIES(24){
		{ 0x0, "MAP_FILE" },
		{ 0x1, "MAP_SHARED" },
		{ 0x2, "MAP_PRIVATE" },
		{ 0x3, "MAP_SHARED_VALIDATE" },
		{ 0x8, "MAP_DROPPABLE" },
	},
	.count = 5,
	.unknown = "MAP_???",
};

const struct weir_constants weir_mapping_flags = {
	WEIR_ENTRIES(24){
		{ 0x10, "MAP_FIXED" },
		{ 0x20, "MAP_ANONYMOUS" },
		{ 0x40, "MAP_32BIT" },
		{ 0x80, "MAP_ABOVE4G" },
		{ 0x4000, "MAP_NORESERVE" },
		{ 0x8000, "MAP_POPULATE" },
		{ 0x10000, "MAP_NONBLOCK" },
		{ 0x100, "MAP_GROWSDOWN" },
		{ 0x800, "MAP_DENYWRITE" },
		{ 0x1000, "MAP_EXECUTABLE" },
		{ 0x2000, "MAP_LOCKED" },
		{ 0x20000, "MAP_STACK" },
		{ 0x40000, "MAP_HUGETLB" },
		{ 0x80000, "MAP_SYNC" },
		{ 0x100000, "MAP_FIXED_NOREPLACE" },
	},
	.count = 15,
	.low = &weir_mapping_types,
	.low_mask = 0xf,
};

const struct weir_constants weir_mremap_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "MREMAP_MAYMOVE" },
		{ 0x2, "MREMAP_FIXED" },
		{ 0x4, "MREMAP_DONTUNMAP" },
	},
	.count = 3,
	.unknown = "MREMAP_???",
};

const struct weir_constants weir_msync_flags = {
	WEIR_ENTRIES(16){
		{ 0x4, "MS_SYNC" },
		{ 0x1, "MS_ASYNC" },
		{ 0x2, "MS_INVALIDATE" },
	},
	.count = 3,
	.unknown = "MS_???",
};

const struct weir_constants weir_memory_advice = {
	WEIR_ENTRIES(24){
		{ 0x0, "MADV_NORMAL" },
		{ 0x1, "MADV_RANDOM" },
		{ 0x2, "MADV_SEQUENTIAL" },
		{ 0x3, "MADV_WILLNEED" },
		{ 0x4, "MADV_DONTNEED" },
		{ 0x8, "MADV_FREE" },
		{ 0x9, "MADV_REMOVE" },
		{ 0xa, "MADV_DONTFORK" },
		{ 0xb, "MADV_DOFORK" },
		{ 0xc, "MADV_MERGEABLE" },
		{ 0xd, "MADV_UNMERGEABLE" },
		{ 0xe, "MADV_HUGEPAGE" },
		{ 0xf, "MADV_NOHUGEPAGE" },
		{ 0x10, "MADV_DONTDUMP" },
		{ 0x11, "MADV_DODUMP" },
		{ 0x12, "MADV_WIPEONFORK" },
		{ 0x13, "MADV_KEEPONFORK" },
		{ 0x14, "MADV_COLD" },
		{ 0x15, "MADV_PAGEOUT" },
		{ 0x16, "MADV_POPULATE_READ" },
		{ 0x17, "MADV_POPULATE_WRITE" },
		{ 0x18, "MADV_DONTNEED_LOCKED" },
		{ 0x19, "MADV_COLLAPSE" },
		{ 0x64, "MADV_HWPOISON" },
		{ 0x65, "MADV_SOFT_OFFLINE" },
		{ 0x66, "MADV_GUARD_INSTALL" },
		{ 0x67, "MADV_GUARD_REMOVE" },
	},
	.count = 27,
	.unknown = "MADV_???",
};

const struct weir_constants weir_mlock_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "MLOCK_ONFAULT" },
	},
	.count = 1,
	.unknown = "MLOCK_???",
};

const struct weir_constants weir_mlockall_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "MCL_CURRENT" },
		{ 0x2, "MCL_FUTURE" },
		{ 0x4, "MCL_ONFAULT" },
	},
	.count = 3,
	.unknown = "MCL_???",
};

const struct weir_constants weir_pkey_rights = {
	WEIR_ENTRIES(24){
		{ 0x1, "PKEY_DISABLE_ACCESS" },
		{ 0x2, "PKEY_DISABLE_WRITE" },
		{ 0x4, "PKEY_DISABLE_EXECUTE" },
	},
	.count = 3,
	.unknown = "PKEY_???",
};

const struct weir_constants weir_memfd_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "MFD_CLOEXEC" },
		{ 0x2, "MFD_ALLOW_SEALING" },
		{ 0x4, "MFD_HUGETLB" },
		{ 0x8, "MFD_NOEXEC_SEAL" },
		{ 0x10, "MFD_EXEC" },
	},
	.count = 5,
	.unknown = "MFD_???",
};

const struct weir_constants weir_memfd_secret_flags = {
	WEIR_ENTRIES(16){
		{ 0x80000, "O_CLOEXEC" },
	},
	.count = 1,
};

const struct weir_constants weir_userfaultfd_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "UFFD_USER_MODE_ONLY" },
		{ 0x800, "O_NONBLOCK" },
		{ 0x80000, "O_CLOEXEC" },
	},
	.count = 3,
	.unknown = "UFFD_???",
};

const struct weir_constants weir_shadow_stack_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "SHADOW_STACK_SET_TOKEN" },
	},
	.count = 1,
	.unknown = "SHADOW_STACK_???",
};

const struct weir_constants weir_memory_policies = {
	WEIR_ENTRIES(32){
		{ 0x0, "MPOL_DEFAULT" },
		{ 0x1, "MPOL_PREFERRED" },
		{ 0x2, "MPOL_BIND" },
		{ 0x3, "MPOL_INTERLEAVE" },
		{ 0x4, "MPOL_LOCAL" },
		{ 0x5, "MPOL_PREFERRED_MANY" },
		{ 0x6, "MPOL_WEIGHTED_INTERLEAVE" },
	},
	.count = 7,
	.unknown = "MPOL_???",
};

const struct weir_constants weir_memory_policy_flags = {
	WEIR_ENTRIES(24){
		{ 0x8000, "MPOL_F_STATIC_NODES" },
		{ 0x4000, "MPOL_F_RELATIVE_NODES" },
		{ 0x2000, "MPOL_F_NUMA_BALANCING" },
	},
	.count = 3,
};

const struct weir_constants weir_get_mempolicy_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "MPOL_F_NODE" },
		{ 0x2, "MPOL_F_ADDR" },
		{ 0x4, "MPOL_F_MEMS_ALLOWED" },
	},
	.count = 3,
	.unknown = "MPOL_???",
};

const struct weir_constants weir_mbind_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "MPOL_MF_STRICT" },
		{ 0x2, "MPOL_MF_MOVE" },
		{ 0x4, "MPOL_MF_MOVE_ALL" },
	},
	.count = 3,
	.unknown = "MPOL_???",
};

const struct weir_constants weir_move_pages_flags = {
	WEIR_ENTRIES(24){
		{ 0x2, "MPOL_MF_MOVE" },
		{ 0x4, "MPOL_MF_MOVE_ALL" },
	},
	.count = 2,
	.unknown = "MPOL_???",
};
