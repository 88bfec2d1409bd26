/*
 * The few kernel types and constants that the programs use. libbpf finds each field's real offset
 * at load time (CO-RE), so the build needs no kernel headers and no BTF.
 *
 * Off the hot paths, follow pointers with BPF_CORE_READ. For each one that a program follows by
 * itself, the verifier of Linux 6.12 searches all of the kernel's types several times.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <linux/bpf.h>
#include <linux/types.h>

#include <bpf/bpf_core_read.h>
#include <bpf/bpf_helpers.h>
#include <bpf/bpf_tracing.h>

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define READ_ONCE(place) (*(volatile __typeof__(place) *)&(place))
#define SIGNAL_BIT(signal) (1ULL << ((signal)-1))

/* As SEC, for a program that capture/loading/verifier.c loads. */
#define PROGRAM(section) SEC("weir/" section)

/*
 * As BPF_PROG, with two copies that run after it, for when the kernel has skipped it: see
 * capture/loading/preemption.h. Running twice must do no more than running once.
 */
#define PROGRAM_WITH_SPARES(section, name, ...)                          \
	static __always_inline int name##_body(unsigned long long *ctx); \
	PROGRAM_COPY(section, name, name)                                \
	PROGRAM_COPY(section, name##_spare1, name)                       \
	PROGRAM_COPY(section, name##_spare2, name)                       \
	static __always_inline int BPF_PROG(name##_body, __VA_ARGS__)
#define PROGRAM_COPY(section, copy, name)                  \
	PROGRAM(section) int copy(unsigned long long *ctx) \
	{                                                  \
		return name##_body(ctx);                   \
	}

enum {
	SIGKILL = 9,
	SIGCHLD = 17,
	SIGCONT = 18,
	SIGSTOP = 19,
	SIGURG = 23,
	SIGIO = 29,
	SIGWINCH = 28
};
enum {
	EPERM = 1,
	EINTR = 4,
	ERESTARTSYS = 512,
	ERESTART_RESTARTBLOCK = 516
};
enum {
	AT_FDCWD = -100,
	FMODE_CREATED = 1 << 20,
	PATH_MAX = 4096,
	NAME_MAX = 255,
	PR_SET_PTRACER = 0x59616d61,
	PTRACE_ATTACH = 16,
	PTRACE_SEIZE = 0x4206,
	WNOWAIT = 1 << 24
};
enum {
	SI_TKILL = -6,
	SI_SIGIO = -5,
	SI_TIMER = -2,
	SI_QUEUE = -1,
	SI_USER = 0,
	CLD_EXITED = 1,
	CLD_DUMPED = 3,
	SI_KERNEL = 0x80,
	SEND_SIG_NOINFO = 0,
	SEND_SIG_PRIV = 1,
	SIG_DFL = 0,
	SIG_IGN = 1
};
enum {
	TRACE_SIGNAL_DELIVERED = 0,
	TRACE_SIGNAL_IGNORED = 1,
	TRACE_SIGNAL_ALREADY_PENDING = 2
};
enum {
	TASK_SLEEPING = 0x3,
	TASK_STOPPED = 0x4,
	TASK_TRACED = 0x8,
	JOBCTL_STOP_SIGMASK = 0xffff,
	JOBCTL_TRAP_STOP = 1 << 19,
	SYSCALL_WORK_SYSCALL_TRACE = 1 << 2,
	PF_EXITING = 0x4,
	PF_SIGNALED = 0x400,
	PF_KTHREAD = 0x200000,
	SECCOMP_MODE_DEAD = 3,
	FIRST_ORDINARY_PRIORITY = 100,
	SIGNAL_GROUP_EXIT = 0x4
};
enum {
	S_IFMT = 0170000,
	S_IFSOCK = 0140000,
	MINOR_BITS = 20
};

/* What the program of a perf tracepoint returns, so that other users of it miss nothing. */
enum {
	LET_PERF_SEE_IT = 1
};

/* How a siginfo_t of a 64-bit program begins. */
struct siginfo_head {
	int signal;
	int error;
	int code;
	int padding;
	int pid;
	__u32 uid;
	int fd;
};

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct pt_regs {
	unsigned long r15, r14, r13, r12, bp, bx, r11, r10, r9, r8;
	unsigned long ax, cx, dx, si, di, orig_ax, ip, cs, flags, sp;
};

struct thread_info {
	unsigned long flags;
	unsigned long syscall_work;
	__u32 status;
};

struct upid {
	int nr;
	struct pid_namespace *ns;
};

struct list_head {
	struct list_head *next;
};

struct hlist_head {
	struct hlist_node *first;
};

struct pid {
	unsigned int level;
	struct hlist_head tasks[1];
	struct upid numbers[1];
};

typedef struct {
	unsigned long sig[1];
} sigset_t;

struct sigpending {
	sigset_t signal;
};

struct sigaction {
	void *sa_handler;
	sigset_t sa_mask;
};

struct k_sigaction {
	struct sigaction sa;
};

struct sighand_struct {
	struct k_sigaction action[64];
};

typedef struct {
	int counter;
} atomic_t;

typedef struct {
	long counter;
} atomic_long_t;

struct mutex {
	atomic_long_t owner;
};

typedef struct {
	__u32 val;
} kuid_t;

struct cred {
	kuid_t uid;
};

struct wait_queue_head {
	struct list_head head;
};

struct wait_queue_entry {
	struct list_head entry;
};

struct wait_opts {
	int wo_flags;
	struct wait_queue_entry child_wait;
};

struct signal_struct {
	struct wait_queue_head wait_chldexit;
	struct mutex cred_guard_mutex;
	atomic_t live;
	struct list_head thread_head;
	struct sigpending shared_pending;
	int group_exit_code;
	struct mm_struct *oom_mm;
	struct task_struct *group_exec_task;
	unsigned int flags;
};

struct mm_struct {
	unsigned long arg_start, env_start, env_end;
};

struct linux_binprm {
	const char *filename;
	const char *interp;
};

struct qstr {
	const unsigned char *name;
	__u32 len;
};

struct hlist_bl_node {
	struct hlist_bl_node **pprev;
};

struct dentry_operations {
	void *d_dname;
};

struct super_block {
	unsigned long s_magic;
};

struct inode {
	unsigned short i_mode;
	unsigned long i_ino;
	__u32 i_rdev;
	struct super_block *i_sb;
	void *i_private;
};

struct dentry {
	struct hlist_bl_node d_hash;
	struct dentry *d_parent;
	struct qstr d_name;
	struct inode *d_inode;
	const struct dentry_operations *d_op;
};

struct vfsmount {
	struct dentry *mnt_root;
};

struct mount {
	struct mount *mnt_parent;
	struct dentry *mnt_mountpoint;
	struct vfsmount mnt;
};

struct path {
	struct vfsmount *mnt;
	struct dentry *dentry;
};

struct proc_ns_operations {
	const char *name;
};

struct ns_common {
	const struct proc_ns_operations *ops;
};

struct file {
	unsigned int f_mode;
	struct path f_path;
	struct inode *f_inode;
	void *private_data;
};

struct fdtable {
	unsigned int max_fds;
	struct file **fd;
};

struct files_struct {
	struct fdtable *fdt;
};

struct fs_struct {
	struct path root, pwd;
};

struct kernfs_node {
	const char *name;
	__u64 id;
};

struct cgroup_subsys_state {
	struct cgroup *cgroup;
	struct cgroup_subsys_state *parent;
};

struct cgroup_root {
	int hierarchy_id;
};

struct cgroup {
	struct cgroup_subsys_state self;
	int level;
	struct kernfs_node *kn;
	struct cgroup_root *root;
};

struct css_set {
	struct cgroup *dfl_cgrp;
};

struct cgroup_namespace {
	struct css_set *root_cset;
};

struct nsproxy {
	struct cgroup_namespace *cgroup_ns;
};

struct sched_entity {
	__u64 sum_exec_runtime;
};

struct seccomp {
	int mode;
};

struct task_struct {
	struct thread_info thread_info;
	unsigned int __state;
	unsigned int flags;
	unsigned int ptrace;
	int prio;
	struct sched_entity se;
	__u64 stime;
	__u64 start_time;
	unsigned long nvcsw;
	unsigned long nivcsw;
	struct mm_struct *mm;
	__u64 self_exec_id;
	int exit_code;
	unsigned long jobctl;
	unsigned int in_execve : 1;
	const struct cred *cred;
	int pid;
	int tgid;
	int exit_signal;
	struct task_struct *real_parent;
	struct task_struct *parent;
	struct css_set *cgroups;
	struct nsproxy *nsproxy;
	struct task_struct *group_leader;
	struct pid *thread_pid;
	struct list_head thread_node;
	char comm[16];
	struct fs_struct *fs;
	struct files_struct *files;
	struct signal_struct *signal;
	struct sighand_struct *sighand;
	sigset_t blocked;
	struct sigpending pending;
	struct seccomp seccomp;
};

struct trace_event_raw_sys_enter {
	long id;
};

struct trace_event_raw_sys_exit {
	long ret;
};

struct seq_file {
	unsigned long size;
	unsigned long count;
};

struct bpf_iter_meta {
	struct seq_file *seq;
};

struct bpf_iter__task {
	struct bpf_iter_meta *meta;
	struct task_struct *task;
};

#pragma clang attribute pop

/* Returns the size with the NUL. For an empty string, the helper of older kernels returns 0. */
static __always_inline long read_user_string(void *copy, __u32 room, const void *address)
{
	long size = bpf_probe_read_user_str(copy, room, address);

	return size ?: 1;
}
