/*
 * fcntl and flock.
 *
 * Also with: -y -s 5
 * Also with: -X verbose
 * Also with: -X raw
 */
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>

#include "calls.h"

enum {
	LAST_PLAIN_COMMAND = 40,
	FIRST_LINUX_COMMAND = 1024,
	LAST_LINUX_COMMAND = 1034,
};

static void working_calls(int fd)
{
	struct flock *lock = EDGE(struct flock, F_WRLCK, SEEK_CUR, 1, 20);
	struct flock64 *large = EDGE(struct flock64, F_RDLCK, SEEK_SET, 1LL << 40, -5);
	int sealable = memfd_create("sealable", MFD_ALLOW_SEALING);

	CALL(fcntl, fd, F_GETFD);
	CALL(fcntl, fd, F_SETFD, FD_CLOEXEC);
	CALL(fcntl, fd, F_GETFD);
	CALL(fcntl, fd, F_SETFL, O_NONBLOCK | O_APPEND);
	CALL(fcntl, fd, F_GETFL);
	CALL(fcntl, fd, F_DUPFD, 10);
	CALL(fcntl, fd, F_DUPFD_CLOEXEC, 0);
	CALL(fcntl, fd, F_SETLK, lock);
	CALL(fcntl, fd, F_SETLKW, lock);
	CALL(fcntl, fd, F_GETLK, lock);
	CALL(fcntl, fd, F_OFD_SETLK, large);
	CALL(fcntl, fd, F_OFD_GETLK, large);
	CALL(fcntl, fd, F_GETSIG);
	CALL(fcntl, fd, F_SETSIG, SIGUSR1);
	CALL(fcntl, fd, F_GETSIG);
	CALL(fcntl, fd, F_SETOWN_EX, EDGE(struct f_owner_ex, F_OWNER_PID, 0));
	CALL(fcntl, fd, F_GETOWN_EX, pattern(sizeof(struct f_owner_ex)));
	CALL(fcntl, fd, F_GETOWN);
	CALL(fcntl, fd, F_GETLEASE);
	CALL(fcntl, sealable, F_GET_SEALS);
	CALL(fcntl, sealable, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK);
	CALL(fcntl, sealable, F_GET_SEALS);
}

static void both_calls(int command, const void *argument)
{
	CALL(fcntl, -1, command, argument);
#ifdef __i386__
	CALL(fcntl64, -1, command, argument);
#endif
}

static void every_command(const void *argument)
{
	for (int command = 0; command <= LAST_PLAIN_COMMAND; command++)
		both_calls(command, argument);
	for (int command = FIRST_LINUX_COMMAND; command <= LAST_LINUX_COMMAND; command++) {
		/* F_DUPFD_QUERY and F_CREATED_QUERY are among the recent calls. */
		if (command != 1027 && command != 1028)
			both_calls(command, argument);
	}
}

static void calls(void)
{
	int fd = CALL(open, "file", O_RDWR | O_CREAT, 0600);

	working_calls(fd);
	every_command(NULL);
	every_command((void *)~0x8f000020L);
	CALL(flock, fd, LOCK_EX | LOCK_NB);
	CALL(flock, -1, -1);
	CALL(flock, -1, 0);
	CALL(flock, -1, 0x100);
	PRETEND(fcntl);
#ifdef __i386__
	PRETEND(fcntl64);
#endif
	every_command(pattern(0x40));
}
