/* Generated from ipc.constants by scripts/generate_constants.py. */
#include "syscall/ipc/generated/ipc.h"

const struct weir_constants weir_ipc_keys = {
	WEIR_ENTRIES(16){
		{ 0x0, "IPC_PRIVATE" },
	},
	.count = 1,
};

const struct weir_constants weir_ipc_create_flags = {
	WEIR_ENTRIES(16){
		{ 0x200, "IPC_CREAT" },
		{ 0x400, "IPC_EXCL" },
		{ 0x800, "IPC_NOWAIT" },
	},
	.count = 3,
};

const struct weir_constants weir_ipc_versions = {
	WEIR_ENTRIES(8){
		{ 0x100, "IPC_64" },
	},
	.count = 1,
};

const struct weir_constants weir_shm_shifts = {
	WEIR_ENTRIES(16){
		{ 0x1a, "SHM_HUGE_SHIFT" },
	},
	.count = 1,
	.decimal = true,
};

const struct weir_constants weir_msg_commands = {
	WEIR_ENTRIES(16){
		{ 0x0, "IPC_RMID" },
		{ 0x1, "IPC_SET" },
		{ 0x2, "IPC_STAT" },
		{ 0x3, "IPC_INFO" },
		{ 0xb, "MSG_STAT" },
		{ 0xc, "MSG_INFO" },
		{ 0xd, "MSG_STAT_ANY" },
	},
	.count = 7,
	.unknown = "MSG_???",
};

const struct weir_constants weir_msg_flags = {
	WEIR_ENTRIES(16){
		{ 0x1000, "MSG_NOERROR" },
		{ 0x2000, "MSG_EXCEPT" },
		{ 0x4000, "MSG_COPY" },
		{ 0x800, "IPC_NOWAIT" },
	},
	.count = 4,
	.unknown = "MSG_???",
};

const struct weir_constants weir_sem_commands = {
	WEIR_ENTRIES(16){
		{ 0x0, "IPC_RMID" },
		{ 0x1, "IPC_SET" },
		{ 0x2, "IPC_STAT" },
		{ 0x3, "IPC_INFO" },
		{ 0x12, "SEM_STAT" },
		{ 0x13, "SEM_INFO" },
		{ 0x14, "SEM_STAT_ANY" },
		{ 0xb, "GETPID" },
		{ 0xc, "GETVAL" },
		{ 0xd, "GETALL" },
		{ 0xe, "GETNCNT" },
		{ 0xf, "GETZCNT" },
		{ 0x10, "SETVAL" },
		{ 0x11, "SETALL" },
	},
	.count = 14,
	.unknown = "SEM_???",
};

const struct weir_constants weir_sem_flags = {
	WEIR_ENTRIES(16){
		{ 0x1000, "SEM_UNDO" },
		{ 0x800, "IPC_NOWAIT" },
	},
	.count = 2,
	.unknown = "SEM_???",
};

const struct weir_constants weir_shm_commands = {
	WEIR_ENTRIES(16){
		{ 0x0, "IPC_RMID" },
		{ 0x1, "IPC_SET" },
		{ 0x2, "IPC_STAT" },
		{ 0x3, "IPC_INFO" },
		{ 0xb, "SHM_LOCK" },
		{ 0xc, "SHM_UNLOCK" },
		{ 0xd, "SHM_STAT" },
		{ 0xe, "SHM_INFO" },
		{ 0xf, "SHM_STAT_ANY" },
	},
	.count = 9,
	.unknown = "SHM_???",
};

const struct weir_constants weir_shm_create_flags = {
	WEIR_ENTRIES(16){
		{ 0x200, "IPC_CREAT" },
		{ 0x400, "IPC_EXCL" },
		{ 0x800, "SHM_HUGETLB" },
		{ 0x1000, "SHM_NORESERVE" },
	},
	.count = 4,
};

const struct weir_constants weir_shm_attach_flags = {
	WEIR_ENTRIES(16){
		{ 0x1000, "SHM_RDONLY" },
		{ 0x2000, "SHM_RND" },
		{ 0x4000, "SHM_REMAP" },
		{ 0x8000, "SHM_EXEC" },
	},
	.count = 4,
	.unknown = "SHM_???",
};

const struct weir_constants weir_ipc_calls = {
	WEIR_ENTRIES(16){
		{ 0x1, "SEMOP" },
		{ 0x2, "SEMGET" },
		{ 0x3, "SEMCTL" },
		{ 0x4, "SEMTIMEDOP" },
		{ 0xb, "MSGSND" },
		{ 0xc, "MSGRCV" },
		{ 0xd, "MSGGET" },
		{ 0xe, "MSGCTL" },
		{ 0x15, "SHMAT" },
		{ 0x16, "SHMDT" },
		{ 0x17, "SHMGET" },
		{ 0x18, "SHMCTL" },
	},
	.count = 12,
};

const struct weir_constants weir_mq_flags = {
	WEIR_ENTRIES(16){
		{ 0x800, "O_NONBLOCK" },
	},
	.count = 1,
	.unknown = "O_???",
};
