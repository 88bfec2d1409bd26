/* Calls with nested or variable arguments that programs make at a high rate. */
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static void submit(int fd, long count)
{
	char text[] = "written";
	struct iovec piece = { text, sizeof(text) - 1 };
	struct iocb plain = { .aio_lio_opcode = IOCB_CMD_PWRITE,
			      .aio_fildes = fd,
			      .aio_buf = (size_t)text,
			      .aio_nbytes = piece.iov_len };
	struct iocb vectored = { .aio_lio_opcode = IOCB_CMD_PWRITEV,
				 .aio_fildes = fd,
				 .aio_buf = (size_t)&piece,
				 .aio_nbytes = 1 };
	struct iocb *blocks[] = { &plain, &vectored, &plain, &vectored };

	syscall(SYS_io_submit, 0L, count, blocks);
}

int main(int argc, char **argv)
{
	char room[16384] = "";
	int directory = open("/usr/include/linux", O_DIRECTORY);
	struct flock lock = { F_RDLCK };

	for (int round = atoi(argv[1]); round > 0; round--) {
		submit(directory, 1 + round % 4);
		lseek(directory, 0, SEEK_SET);
		syscall(SYS_getdents64, directory, room, sizeof(room));
		fcntl(directory, F_GETLK, &lock);
		ioctl(directory, TCSETS, room);
		ioctl(directory, _IOWR(0xee, 1, char[8]), (char[]){ "8 bytes." });
	}
	return 0;
}
