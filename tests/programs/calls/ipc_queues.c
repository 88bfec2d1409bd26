/*
 * System V IPC and POSIX message queues. The objects are private, and are removed again.
 *
 * Also with: -y -s 2
 * Also with: -X raw
 * Also with: -X verbose
 */
#include <fcntl.h>
#include <mqueue.h>
#include <signal.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

#include "calls.h"

enum {
	NEW_LAYOUT = sizeof(long) == 4 ? 0x100 : 0
};

struct message {
	long type;
	char text[40];
};

static void use_objects(void)
{
	struct message *message = EDGE(struct message, 7, "a text that is longer than the limit");
	struct sembuf *steps = EDGE_ARRAY(struct sembuf, { 0, 2, SEM_UNDO }, { 0, -1, IPC_NOWAIT },
					  { 1, 0, 0x10 });
	int id = CALL(msgget, IPC_PRIVATE, IPC_CREAT | 0600);

	CALL(msgsnd, id, message, sizeof(message->text), IPC_NOWAIT);
	CALL(msgsnd, id, BAD, 1, -1);
	CALL(msgrcv, id, message, 5, -7, MSG_NOERROR);
	CALL(msgrcv, id, message, 5, 0, IPC_NOWAIT | MSG_EXCEPT);
	CALL(msgctl, id, IPC_RMID, NULL);

	id = CALL(semget, IPC_PRIVATE, 2, IPC_CREAT | IPC_EXCL | 0600);
	CALL(semop, id, steps, 3);
	CALL(semop, id, steps, 4);
	CALL(semtimedop, id, steps, 1, EDGE(struct timespec, 1, 2));
	CALL(semtimedop, id, NULL, 0, BAD);
	CALL(semtimedop_time64, id, steps, 1, EDGE_ARRAY(int64_t, 1, 2));
	CALL(semctl, id, 0, SETVAL, 5);
	CALL(semctl, id, 0, GETVAL, 0);
	CALL(semctl, id, 0, IPC_RMID, NULL);

	id = CALL(shmget, IPC_PRIVATE, 4096, 0600);
	CALL(shmdt, CALL(shmat, id, 0x30000000, SHM_RDONLY));
	CALL(shmat, -1, NULL, -1);
	CALL(shmctl, id, IPC_RMID, NULL);
}

static void describe_objects(void)
{
	void *buffer = pattern(120);

	PRETEND(msgctl);
	PRETEND(semctl);
	PRETEND(shmctl);
	PRETEND(msgget);
	PRETEND(shmget);
	for (int command = 0; command <= 21; command++) {
		CALL(msgctl, 1, NEW_LAYOUT | command, buffer);
		CALL(semctl, 1, 2, NEW_LAYOUT | command, buffer);
		CALL(shmctl, 1, NEW_LAYOUT | command, buffer);
	}
	CALL(msgctl, 1, 0x100 | IPC_STAT, BAD);
	CALL(msgget, -2, -1);
	expect("msgget(0x1234, 0x10000|000) = 0");
	CALL(msgget, 0x1234, 0x10000);
	CALL(shmget, 1, -1, SHM_HUGETLB | 21 << 26 | 0644);
}

static void use_posix_queues(void)
{
	struct mq_attr *attributes = EDGE(struct mq_attr, O_NONBLOCK, 2, 64);
	char *buffer = edge(NULL, 64);
	char name[32];

	compare(false);
	snprintf(name, sizeof(name), "weir-test-%d", getpid());
	int queue = CALL(mq_open, name, O_RDWR | O_CREAT | O_EXCL | O_NONBLOCK, 0600, attributes);

	CALL(mq_unlink, name);
	compare(true);
	CALL(mq_timedsend, queue, "hello", 5, 3, NULL);
	CALL(mq_timedsend, -1, BAD, 5, 3, EDGE(struct timespec, 1, 2));
	CALL(mq_timedreceive, queue, buffer, 64, EDGE(int, 0), EDGE(struct timespec, 1, 2));
	CALL(mq_timedreceive, queue, buffer, 64, EDGE(int, 0), NULL);
	CALL(mq_timedsend_time64, queue, "again", 5, 0, EDGE_ARRAY(int64_t, 1, 2));
	CALL(mq_timedreceive_time64, queue, buffer, 64, NULL, EDGE_ARRAY(int64_t, 1, 2));
	CALL(mq_getsetattr, queue, attributes, edge(NULL, sizeof(*attributes)));
	CALL(mq_getsetattr, queue, pattern(sizeof(*attributes)), attributes);
	CALL(mq_notify, queue, EDGE(struct sigevent, .sigev_notify = SIGEV_NONE));
	CALL(mq_notify, queue, NULL);
	CALL(mq_open, "no/such/name/that/is/longer/than/the/limit", O_RDONLY | O_CREAT, 0600,
	     attributes);
	CALL(mq_open, BAD, O_WRONLY, 0600, attributes);
	CALL(mq_unlink, "no/such/name/that/is/longer/than/the/limit");
}

/* Without IPC_64, ipc() has the layouts of Linux 2.2. strace shows those of today. */
static void use_old_layouts(void)
{
	enum {
		SEMCTL = 3,
		MSGCTL = 14,
		SHMCTL = 24
	};
	uint16_t *words = edge(NULL, 56);

	if (NR_ipc < 0)
		return;
	for (int i = 0; i < 28; i++)
		words[i] = i % 2 && i != 3 && i != 5 && i < 17 ? 0 : i;
	PRETEND(ipc);
	expect("msgctl(1, *, {msg_perm={uid=2, gid=3, mode=006, key=0, cuid=4, cgid=5}, msg_stime=12, "
	       "msg_rtime=14, msg_ctime=1114128, msg_qnum=23, msg_qbytes=24, msg_lspid=25, msg_lrpid=26}) = 0");
	CALL(ipc, MSGCTL, 1, IPC_STAT, 0, words);
	expect("shmctl(1, *, {shm_perm={uid=2, gid=3, mode=006, key=0, cuid=4, cgid=5}, shm_segsz=8, shm_cpid=16, "
	       "shm_lpid=17, shm_nattch=18, shm_atime=10, shm_dtime=12, shm_ctime=14}) = 0");
	CALL(ipc, SHMCTL, 1, IPC_STAT, 0, words);
	expect("semctl(1, 0, *, {sem_perm={uid=2, gid=3, mode=006}}) = 0");
	CALL(ipc, SEMCTL, 1, 0, IPC_SET, EDGE(void *, words));
}

static void calls(void)
{
	use_objects();
	use_posix_queues();
	describe_objects();
	use_old_layouts();
}
