/* What a descriptor or a pid referred to at the moment of a call. */
#pragma once

#include <linux/types.h>

enum {
	WEIR_PIDFS_MAGIC = 0x50494446
};

enum weir_file_flags {
	WEIR_FILE_DELETED = 1 << 0,
	/* `name` is a bare dentry name in a filesystem that has no paths, such as "[eventfd]". */
	WEIR_FILE_PSEUDO = 1 << 1,
	WEIR_FILE_CREATED = 1 << 2, /* by the call that opened it; under ptrace, or just before */
	WEIR_FILE_PIDFD = 1 << 3,   /* of a process that exists, and that weir can see */
};

/* The content of a FILE piece. `name` runs to the end of the piece, and has no NUL. */
struct weir_file {
	__u64 inode;
	__u32 magic; /* of the filesystem; set with WEIR_FILE_PSEUDO */
	__u16 mode;
	__u16 flags;
	union {
		__u32 major; /* of a device file */
		__u32 pid;   /* with WEIR_FILE_PIDFD */
	};
	__u32 minor;
	char name[];
};

enum {
	WEIR_SOCKET_PATH_SIZE = 108
};

/* The content of a SOCKET piece. Ports are in host order, addresses in network order. */
struct weir_socket {
	__u64 inode;
	__u16 family;
	__u16 type;
	__u16 protocol;
	__u16 path_size;
	union {
		struct {
			__u8 local[16];
			__u8 remote[16];
			__u16 local_port;
			__u16 remote_port;
		} inet;
		struct {
			__u64 peer_inode;
			char path[WEIR_SOCKET_PATH_SIZE];
		} local;
		struct {
			__u32 port;
		} netlink;
	};
};

/* The content of a PROCESS piece: whom a pid in a call or a signal stood for. */
struct weir_process {
	__s32 pid; /* in weir's namespace; 0 if there was no such process */
	char comm[16];
};

/* The name that it has in a KILLER piece, with the pid 0. */
#define WEIR_OOM_KILLER "oom-killer"

/* The key of a FILE piece for a descriptor of another process. */
static inline __u64 weir_foreign_fd_key(__u32 pid, int fd)
{
	return (__u64)pid << 32 | (__u32)fd;
}

#ifndef __bpf__
#include "base/buffer.h"
#include "record/record.h"

/* Appends what /proc/PID/fd would show for a FILE piece, without " (deleted)" and unescaped. */
void weir_file_append_path(const struct weir_piece *piece, struct weir_buffer *path);
#endif
