/* Generated from ipc.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_ipc_keys;
extern const struct weir_constants weir_ipc_create_flags;
extern const struct weir_constants weir_ipc_versions;
#define UAPI_IPC_64 0x100
extern const struct weir_constants weir_shm_shifts;
extern const struct weir_constants weir_msg_commands;
#define UAPI_IPC_RMID 0x0
#define UAPI_IPC_SET 0x1
#define UAPI_IPC_STAT 0x2
#define UAPI_IPC_INFO 0x3
#define UAPI_MSG_STAT 0xb
#define UAPI_MSG_INFO 0xc
#define UAPI_MSG_STAT_ANY 0xd
extern const struct weir_constants weir_msg_flags;
extern const struct weir_constants weir_sem_commands;
#define UAPI_IPC_RMID 0x0
#define UAPI_IPC_SET 0x1
#define UAPI_IPC_STAT 0x2
#define UAPI_IPC_INFO 0x3
#define UAPI_SEM_STAT 0x12
#define UAPI_SEM_INFO 0x13
#define UAPI_SEM_STAT_ANY 0x14
#define UAPI_GETPID 0xb
#define UAPI_GETVAL 0xc
#define UAPI_GETALL 0xd
#define UAPI_GETNCNT 0xe
#define UAPI_GETZCNT 0xf
#define UAPI_SETVAL 0x10
#define UAPI_SETALL 0x11
extern const struct weir_constants weir_sem_flags;
extern const struct weir_constants weir_shm_commands;
#define UAPI_IPC_RMID 0x0
#define UAPI_IPC_SET 0x1
#define UAPI_IPC_STAT 0x2
#define UAPI_IPC_INFO 0x3
#define UAPI_SHM_LOCK 0xb
#define UAPI_SHM_UNLOCK 0xc
#define UAPI_SHM_STAT 0xd
#define UAPI_SHM_INFO 0xe
#define UAPI_SHM_STAT_ANY 0xf
extern const struct weir_constants weir_shm_create_flags;
extern const struct weir_constants weir_shm_attach_flags;
extern const struct weir_constants weir_ipc_calls;
#define UAPI_SEMOP 0x1
#define UAPI_SEMGET 0x2
#define UAPI_SEMCTL 0x3
#define UAPI_SEMTIMEDOP 0x4
#define UAPI_MSGSND 0xb
#define UAPI_MSGRCV 0xc
#define UAPI_MSGGET 0xd
#define UAPI_MSGCTL 0xe
#define UAPI_SHMAT 0x15
#define UAPI_SHMDT 0x16
#define UAPI_SHMGET 0x17
#define UAPI_SHMCTL 0x18
extern const struct weir_constants weir_mq_flags;
