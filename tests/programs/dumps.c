/* Writes buffers that run into unmapped memory, to a descriptor that is not open. */
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

int main(void)
{
	const size_t size = 1 << 17;
	char *start = mmap((void *)0x20000000, size, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);

	if (start == MAP_FAILED)
		return EXIT_FAILURE;
	struct iovec *vector = (struct iovec *)(start + size) - 2;

	vector[0] = (struct iovec){ start + size - 1, 5 };
	vector[1] = (struct iovec){ start, 3 };
	syscall(SYS_write, 9, start + size - 70000, 90000);
	syscall(SYS_write, 9, start + size - 20, 30);
	syscall(SYS_writev, 9, vector, 2);
	syscall(SYS_writev, 9, vector, 3);
	return EXIT_SUCCESS;
}
