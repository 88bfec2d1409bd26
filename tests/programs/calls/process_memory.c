/*
 * Mappings, and their place among the NUMA nodes.
 *
 * Also with: -X verbose
 * Also with: -X raw
 * Also with: -y -s 2
 */
#include <fcntl.h>
#include <linux/mempolicy.h>
#include <sys/uio.h>

#include "process.h"

#define PLACE 0x30000000L
#define PAGE 4096L
/* All flags of mmap but the type, and MAP_ABOVE4G, which strace 6.1 does not know. */
#define MANY_FLAGS 0xffffff70

static void map(long address, long size, long protection, long flags, long fd, long offset)
{
	if (NR_mmap2 < 0) {
		CALL(mmap, address, size, protection, flags, fd, offset);
		return;
	}
	CALL(mmap2, address, size, protection, flags, fd, offset);
	CALL(mmap, EDGE_ARRAY(long, address, size, protection, flags, fd, offset));
}

static void mapping_calls(void)
{
	long fd = CALL(memfd_create, "a name that is longer than the string limit", MFD_CLOEXEC);

	map(PLACE, 40 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
	    0);
	map(PLACE * 2, PAGE, PROT_NONE, MAP_SHARED | MAP_FIXED, fd, PAGE);
	map(0, 0, -1, MANY_FLAGS | MAP_SHARED_VALIDATE, -2, -1);
	map(1, 0, 0x100, 21 << 26, 0, 1);
	map(0, 0, PROT_EXEC, MAP_PRIVATE, -1, 0);
	map(0, 0, 0, 0x400, -1, 0);
	CALL(mmap, BAD);
	CALL(mremap, PLACE * 2, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, PLACE * 2 + 8 * PAGE);
	CALL(mremap, NULL, 0, -1, MREMAP_FIXED, BAD);
	CALL(mremap, 1, 0, 0, -1, BAD);
	CALL(mremap, 1, 0, 0, 8, BAD);
	CALL(remap_file_pages, 1, 0, PROT_READ, -1, MAP_NONBLOCK | 30 << 26);
	CALL(munmap, PLACE * 2 + 8 * PAGE, PAGE);
	CALL(munmap, NULL, -1);
	CALL(brk, NULL);
	CALL(brk, 1);
	CALL(memfd_create, memset(edge(NULL, 300), 'n', 299), 0);
	CALL(memfd_create, BAD, 21 << 26);
	CALL(memfd_create, NULL, 0xffffffe7);
	CALL(memfd_create, "", 0x101);
	CALL(memfd_secret, -1);
	CALL(memfd_secret, 1);
	CALL(userfaultfd, -1);
	CALL(userfaultfd, 2);
}

static void page_calls(void)
{
	unsigned char *vector = edge(NULL, 40);

	*(char *)PLACE = 1;
	CALL(mincore, PLACE, 2 * PAGE + 1, vector);
	CALL(mincore, PLACE, 32 * PAGE, vector);
	CALL(mincore, PLACE, 40 * PAGE, vector);
	CALL(mincore, PLACE, 0, vector);
	CALL(mincore, 1, -1, BAD);
	CALL(mprotect, PLACE + PAGE, PAGE, PROT_READ);
	CALL(mprotect, 1, -1, TOP_BIT);
	CALL(pkey_mprotect, 1, 0, -1, -1);
	CALL(pkey_alloc, -1, -1);
	CALL(pkey_alloc, 1, 0);
	CALL(pkey_alloc, 1, 8);
	CALL(pkey_free, -1);
	CALL(msync, PLACE, PAGE, MS_SYNC);
	CALL(msync, 1, 0, -1);
	for (int advice = -1; advice < 102; advice += advice == 26 ? 74 : 1)
		CALL(madvise, 1, PAGE, advice);
	CALL(mlock, PLACE, PAGE);
	CALL(mlock2, NULL, 0, -1);
	CALL(munlock, PLACE, -1);
	CALL(mlockall, -1);
	CALL(mlockall, 0);
	CALL(munlockall);
}

static void remote_calls(void)
{
	struct iovec *local =
		EDGE_ARRAY(struct iovec, { edge(NULL, 4), 4 }, { edge(NULL, 64), 64 });
	struct iovec *remote = EDGE_ARRAY(struct iovec, { edge_string("remote text"), 11 }, { 0 });
	long self = getpid();

	CALL(process_vm_readv, self, local, 2, remote, 2, 0);
	CALL(process_vm_readv, NO_PID, local, 2, remote, 3, -1);
	CALL(process_vm_readv, self, NULL, 0, BAD, 1, 0);
	CALL(process_vm_writev, self, local, 1, remote, 1, 0);
	CALL(process_vm_writev, NO_PID, local, 3, remote, 0, 0);
	CALL(process_madvise, -1, remote, 2, MADV_COLD, 0);
	CALL(process_madvise, STDIN_FILENO, BAD, -1, -1, -1);
	CALL(process_mrelease, STDIN_FILENO, -1);
}

static void numa_calls(void)
{
	unsigned long *nodes = EDGE_ARRAY(unsigned long, 1, 0, -1, 0x50);
	int *mode = edge(NULL, sizeof(int));
	void **pages = EDGE_ARRAY(void *, (void *)PLACE, NULL, BAD);

	CALL(get_mempolicy, mode, edge(NULL, 128), 1024, NULL, 0);
	CALL(get_mempolicy, BAD, nodes, 0, BAD, -1);
	CALL(move_pages, 0, 3, pages, NULL, edge(NULL, 12), 0);
	CALL(move_pages, NO_PID, 4, pages, pattern(16), BAD, -1);
	CALL(move_pages, NO_PID, 0, pages, pages, pages, 1);
	CALL(migrate_pages, NO_PID, 65, nodes, BAD);
	CALL(mbind, 1, PAGE, MPOL_BIND | MPOL_F_STATIC_NODES, nodes, 33, MPOL_MF_STRICT);
	CALL(mbind, 1, -1, -1, NULL, -1, -1);
	CALL(set_mempolicy_home_node, 1, -1, -1, -1);
	PRETEND(set_mempolicy);
	for (int policy = 0; policy <= MPOL_PREFERRED_MANY; policy++)
		CALL(set_mempolicy, policy, nodes, policy);
	CALL(set_mempolicy, 99, nodes, 66);
	CALL(set_mempolicy, 99 | MPOL_F_RELATIVE_NODES, nodes, 1000);
	CALL(set_mempolicy, MPOL_F_NUMA_BALANCING, nodes, -1);
	PRETEND(move_pages);
	CALL(move_pages, 0, 3, pages, NULL, EDGE_ARRAY(int, 1, -4095, -5000), MPOL_MF_MOVE);
}

static void calls(void)
{
	mapping_calls();
	page_calls();
	remote_calls();
	numa_calls();
}
