/* Input that the kernel writes over, and that is more than a probe copies. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
	DESCRIPTORS = 1 << 20,
	MESSAGES = 1024,
};

static long sets[3][DESCRIPTORS / 64];
static struct mmsghdr messages[MESSAGES];
static char names[MESSAGES][100];

static void select_idle(int fd)
{
	memset(sets, 0, sizeof(sets));
	sets[0][fd / 64] = sets[2][fd / 64] = 1L << fd % 64;
	syscall(SYS_select, DESCRIPTORS, sets[0], sets[1], sets[2], (long[]){ 0, 1000 });
}

static void receive(int pair[2], int count)
{
	for (int i = 0; i < MESSAGES; i++)
		messages[i].msg_hdr = (struct msghdr){ names[i], sizeof(names[i]) };
	for (int i = 0; i < count; i++)
		send(pair[0], "", 0, MSG_DONTWAIT);
	recvmmsg(pair[1], messages, MESSAGES, MSG_DONTWAIT, &(struct timespec){ 5, 0 });
}

int main(int count, char **words)
{
	int pair[2];

	socketpair(AF_UNIX, SOCK_SEQPACKET, 0, pair);
	setsockopt(pair[0], SOL_SOCKET, SO_SNDBUFFORCE, &(int){ 1 << 22 }, sizeof(int));
	select_idle(dup2(pair[0], 100));
	receive(pair, atoi(words[1]));
	return 0;
}
