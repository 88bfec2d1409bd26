/*
 * The calls of i386 that stand for others: socketcall, ipc and the old select.
 *
 * Only on: i386
 * Also with: -y -n
 * Also with: -e trace=close,write,sendto,recv,msgsnd,%memory
 */
#include <sys/ipc.h>
#include <sys/sem.h>

#include <linux/net.h>

#include "net.h"

#define WORD(value) ((long)(value))
#define SOCKETCALL(call, ...) CALL(socketcall, SYS_##call, EDGE_ARRAY(long, __VA_ARGS__))

enum {
	SEMOP = 1,
	SEMGET,
	SEMCTL,
	SEMTIMEDOP
};
enum {
	MSGSND = 11,
	MSGRCV,
	MSGGET,
	MSGCTL
};
enum {
	SHMAT = 21,
	SHMDT,
	SHMGET,
	SHMCTL
};
enum {
	NEW_LAYOUT = 0x100,
	SECOND_VERSION = 1 << 16
};

static void use_sockets(void)
{
	long name = WORD(EDGE(struct sockaddr_un, AF_UNIX, "listener"));
	long buffer = WORD(edge(NULL, 64));
	long message =
		WORD(EDGE(struct mmsghdr, { .msg_iov = EDGE(struct iovec, (void *)buffer, 2), 1 }));
	int listener = SOCKETCALL(SOCKET, AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
	int client = SOCKETCALL(SOCKET, AF_UNIX, SOCK_STREAM, 0);

	SOCKETCALL(BIND, listener, name, 16);
	SOCKETCALL(LISTEN, listener, 1);
	SOCKETCALL(CONNECT, client, name, 16);
	int server = SOCKETCALL(ACCEPT, listener, buffer, WORD(ROOM(64)));

	SOCKETCALL(ACCEPT4, listener, 0, 0, SOCK_CLOEXEC);
	SOCKETCALL(GETSOCKNAME, server, buffer, WORD(ROOM(64)));
	SOCKETCALL(GETPEERNAME, client, buffer, WORD(ROOM(64)));
	SOCKETCALL(SOCKETPAIR, AF_UNIX, SOCK_DGRAM, 0, buffer);
	SOCKETCALL(SEND, client, WORD("abcdef"), 6, MSG_NOSIGNAL);
	SOCKETCALL(RECV, server, buffer, 64, MSG_PEEK);
	SOCKETCALL(SENDTO, client, WORD("gh"), 2, 0, 0, 0);
	SOCKETCALL(RECVFROM, server, buffer, 2, 0, 0, 0);
	SOCKETCALL(RECVMSG, server, message, 0);
	SOCKETCALL(SENDMSG, client, message, 0);
	SOCKETCALL(RECVMMSG, server, message, 1, 0, 0);
	SOCKETCALL(SENDMMSG, client, message, 1, 0);
	SOCKETCALL(SETSOCKOPT, client, SOL_SOCKET, SO_PASSCRED, WORD(EDGE(int, 1)), 4);
	SOCKETCALL(GETSOCKOPT, client, SOL_SOCKET, SO_PASSCRED, buffer, WORD(ROOM(4)));
	SOCKETCALL(SHUTDOWN, client, SHUT_RDWR);
	SOCKETCALL(SHUTDOWN, client);
	CALL(socketcall, SYS_BIND, NULL);
	CALL(socketcall, 0, buffer);
	CALL(socketcall, 21, buffer);
	CALL(select, EDGE_ARRAY(long, server + 1, WORD(EDGE(long, 1 << server)), 0, 0, 0));
	CALL(select, BAD);
}

static void use_ipc(void)
{
	struct sembuf *raise = EDGE(struct sembuf, 0, 1, IPC_NOWAIT);
	void *buffer = edge(NULL, 128);
	long *attached = EDGE(long, 0);
	int id = CALL(ipc, SEMGET, IPC_PRIVATE, 1, 0600);

	CALL(ipc, SEMOP, id, 1, 0, raise);
	CALL(ipc, SEMTIMEDOP, id, 1, 0, raise, EDGE(struct timespec, 1, 2));
	CALL(ipc, SEMCTL, id, 0, NEW_LAYOUT | IPC_STAT, EDGE(void *, buffer));
	CALL(ipc, SEMCTL, id, 0, NEW_LAYOUT | SETVAL, EDGE(long, 3));
	CALL(ipc, SEMCTL, id, 0, NEW_LAYOUT | IPC_RMID, EDGE(long, 0));
	CALL(ipc, SEMCTL, -1, 0, GETVAL, BAD);

	id = CALL(ipc, MSGGET, IPC_PRIVATE, 0600);
	for (int i = 0; i < 2; i++)
		CALL(ipc, MSGSND, id, 4, IPC_NOWAIT, EDGE_ARRAY(long, 5, 0x64636261));
	CALL(ipc, MSGRCV, id, 4, IPC_NOWAIT, EDGE_ARRAY(long, WORD(buffer), 5));
	CALL(ipc, MSGRCV | SECOND_VERSION, id, 4, IPC_NOWAIT, buffer, 5);
	CALL(ipc, MSGRCV, id, 4, IPC_NOWAIT, BAD);
	CALL(ipc, MSGCTL, id, NEW_LAYOUT | IPC_RMID, 0, NULL);

	id = CALL(ipc, SHMGET, IPC_PRIVATE, 4096, 0600);
	CALL(ipc, SHMAT, id, 0, attached, 0x30000000);
	CALL(ipc, SHMAT, -1, 0, attached, NULL);
	CALL(ipc, SHMDT, 0, 0, 0, *attached);
	CALL(ipc, SHMCTL, id, NEW_LAYOUT | IPC_RMID, 0, NULL);
	CALL(ipc, 5, 1, 2, 3, 4, 5);
	CALL(ipc, SECOND_VERSION | 99, 1, 2, 3, 4, 5);
}

static void calls(void)
{
	use_sockets();
	use_ipc();
}
