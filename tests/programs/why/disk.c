/* A write holds a file's lock while its page never comes, so a second write cannot be interrupted.
 */
#include <fcntl.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include <linux/userfaultfd.h>

#include "scenes.h"

enum {
	PAGE = 4096
};

static int file;

static void *write_page(void *page)
{
	CHECK(pwrite(file, page, PAGE, 0) < 0);
	return NULL;
}

int main(int argc, char **argv)
{
	char *page = mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct uffdio_register range = { { (size_t)page, PAGE }, UFFDIO_REGISTER_MODE_MISSING };
	int faults = syscall(SYS_userfaultfd, 0);
	struct uffd_msg fault;
	pthread_t thread;

	file = memfd_create("journal", 0);
	CHECK(!ioctl(faults, UFFDIO_API, &(struct uffdio_api){ UFFD_API }));
	CHECK(!ioctl(faults, UFFDIO_REGISTER, &range));
	pthread_create(&thread, NULL, write_page, page);
	CHECK(read(faults, &fault, sizeof(fault)) > 0);
	prctl(PR_SET_NAME, "main");
	return pwrite(file, "x", 1, 0) < 0;
}
