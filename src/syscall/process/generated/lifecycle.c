/* Generated from lifecycle.constants by scripts/generate_constants.py. */
#include "syscall/process/generated/lifecycle.h"

const struct weir_constants weir_clone_flags = {
	WEIR_ENTRIES(24){
		{ 0x100, "CLONE_VM" },
		{ 0x200, "CLONE_FS" },
		{ 0x400, "CLONE_FILES" },
		{ 0x800, "CLONE_SIGHAND" },
		{ 0x1000, "CLONE_PIDFD" },
		{ 0x2000, "CLONE_PTRACE" },
		{ 0x4000, "CLONE_VFORK" },
		{ 0x8000, "CLONE_PARENT" },
		{ 0x10000, "CLONE_THREAD" },
		{ 0x20000, "CLONE_NEWNS" },
		{ 0x40000, "CLONE_SYSVSEM" },
		{ 0x80000, "CLONE_SETTLS" },
		{ 0x100000, "CLONE_PARENT_SETTID" },
		{ 0x200000, "CLONE_CHILD_CLEARTID" },
		{ 0x800000, "CLONE_UNTRACED" },
		{ 0x1000000, "CLONE_CHILD_SETTID" },
		{ 0x2000000, "CLONE_NEWCGROUP" },
		{ 0x4000000, "CLONE_NEWUTS" },
		{ 0x8000000, "CLONE_NEWIPC" },
		{ 0x10000000, "CLONE_NEWUSER" },
		{ 0x20000000, "CLONE_NEWPID" },
		{ 0x40000000, "CLONE_NEWNET" },
		{ 0x80000000, "CLONE_IO" },
	},
	.count = 23,
	.unknown = "CLONE_???",
};

const struct weir_constants weir_clone3_flags = {
	WEIR_ENTRIES(24){
		{ 0x100, "CLONE_VM" },
		{ 0x200, "CLONE_FS" },
		{ 0x400, "CLONE_FILES" },
		{ 0x800, "CLONE_SIGHAND" },
		{ 0x1000, "CLONE_PIDFD" },
		{ 0x2000, "CLONE_PTRACE" },
		{ 0x4000, "CLONE_VFORK" },
		{ 0x8000, "CLONE_PARENT" },
		{ 0x10000, "CLONE_THREAD" },
		{ 0x20000, "CLONE_NEWNS" },
		{ 0x40000, "CLONE_SYSVSEM" },
		{ 0x80000, "CLONE_SETTLS" },
		{ 0x100000, "CLONE_PARENT_SETTID" },
		{ 0x200000, "CLONE_CHILD_CLEARTID" },
		{ 0x800000, "CLONE_UNTRACED" },
		{ 0x1000000, "CLONE_CHILD_SETTID" },
		{ 0x2000000, "CLONE_NEWCGROUP" },
		{ 0x4000000, "CLONE_NEWUTS" },
		{ 0x8000000, "CLONE_NEWIPC" },
		{ 0x10000000, "CLONE_NEWUSER" },
		{ 0x20000000, "CLONE_NEWPID" },
		{ 0x40000000, "CLONE_NEWNET" },
		{ 0x80000000, "CLONE_IO" },
		{ 0x80, "CLONE_NEWTIME" },
		{ 0x100000000, "CLONE_CLEAR_SIGHAND" },
		{ 0x200000000, "CLONE_INTO_CGROUP" },
		{ 0x400000000, "CLONE_AUTOREAP" },
		{ 0x800000000, "CLONE_NNP" },
		{ 0x1000000000, "CLONE_PIDFD_AUTOKILL" },
		{ 0x2000000000, "CLONE_EMPTY_MNTNS" },
	},
	.count = 30,
	.unknown = "CLONE_???",
};

const struct weir_constants weir_unshare_flags = {
	WEIR_ENTRIES(16){
		{ 0x80, "CLONE_NEWTIME" },
		{ 0x100, "CLONE_VM" },
		{ 0x200, "CLONE_FS" },
		{ 0x400, "CLONE_FILES" },
		{ 0x800, "CLONE_SIGHAND" },
		{ 0x10000, "CLONE_THREAD" },
		{ 0x20000, "CLONE_NEWNS" },
		{ 0x40000, "CLONE_SYSVSEM" },
		{ 0x2000000, "CLONE_NEWCGROUP" },
		{ 0x4000000, "CLONE_NEWUTS" },
		{ 0x8000000, "CLONE_NEWIPC" },
		{ 0x10000000, "CLONE_NEWUSER" },
		{ 0x20000000, "CLONE_NEWPID" },
		{ 0x40000000, "CLONE_NEWNET" },
	},
	.count = 14,
	.unknown = "CLONE_???",
};

const struct weir_constants weir_namespace_types = {
	WEIR_ENTRIES(16){
		{ 0x80, "CLONE_NEWTIME" },
		{ 0x20000, "CLONE_NEWNS" },
		{ 0x2000000, "CLONE_NEWCGROUP" },
		{ 0x4000000, "CLONE_NEWUTS" },
		{ 0x8000000, "CLONE_NEWIPC" },
		{ 0x10000000, "CLONE_NEWUSER" },
		{ 0x20000000, "CLONE_NEWPID" },
		{ 0x40000000, "CLONE_NEWNET" },
	},
	.count = 8,
	.unknown = "CLONE_NEW???",
};

const struct weir_constants weir_listns_types = {
	WEIR_ENTRIES(16){
		{ 0x80, "TIME_NS" },
		{ 0x20000, "MNT_NS" },
		{ 0x2000000, "CGROUP_NS" },
		{ 0x4000000, "UTS_NS" },
		{ 0x8000000, "IPC_NS" },
		{ 0x10000000, "USER_NS" },
		{ 0x20000000, "PID_NS" },
		{ 0x40000000, "NET_NS" },
	},
	.count = 8,
	.unknown = "???_NS",
};

const struct weir_constants weir_listns_owners = {
	WEIR_ENTRIES(24){
		{ 0xffffffffffffffff, "LISTNS_CURRENT_USER" },
	},
	.count = 1,
};

const struct weir_constants weir_execveat_flags = {
	WEIR_ENTRIES(24){
		{ 0x100, "AT_SYMLINK_NOFOLLOW" },
		{ 0x200, "AT_REMOVEDIR" },
		{ 0x400, "AT_SYMLINK_FOLLOW" },
		{ 0x800, "AT_NO_AUTOMOUNT" },
		{ 0x1000, "AT_EMPTY_PATH" },
		{ 0x8000, "AT_RECURSIVE" },
		{ 0x10000, "AT_EXECVE_CHECK" },
	},
	.count = 7,
	.unknown = "AT_???",
};

const struct weir_constants weir_wait_options = {
	WEIR_ENTRIES(16){
		{ 0x1, "WNOHANG" },
		{ 0x4, "WEXITED" },
		{ 0x2, "WSTOPPED" },
		{ 0x8, "WCONTINUED" },
		{ 0x1000000, "WNOWAIT" },
		{ 0x80000000, "__WCLONE" },
		{ 0x40000000, "__WALL" },
		{ 0x20000000, "__WNOTHREAD" },
	},
	.count = 8,
	.unknown = "W???",
};

const struct weir_constants weir_wait_id_types = {
	WEIR_ENTRIES(8){
		{ 0x0, "P_ALL" },
		{ 0x1, "P_PID" },
		{ 0x2, "P_PGID" },
		{ 0x3, "P_PIDFD" },
	},
	.count = 4,
	.unknown = "P_???",
};

const struct weir_constants weir_kcmp_types = {
	WEIR_ENTRIES(16){
		{ 0x0, "KCMP_FILE" },
		{ 0x1, "KCMP_VM" },
		{ 0x2, "KCMP_FILES" },
		{ 0x3, "KCMP_FS" },
		{ 0x4, "KCMP_SIGHAND" },
		{ 0x5, "KCMP_IO" },
		{ 0x6, "KCMP_SYSVSEM" },
		{ 0x7, "KCMP_EPOLL_TFD" },
	},
	.count = 8,
	.unknown = "KCMP_???",
};

const struct weir_constants weir_pidfd_flags = {
	WEIR_ENTRIES(16){
		{ 0x800, "PIDFD_NONBLOCK" },
		{ 0x80, "PIDFD_THREAD" },
		{ 0x200, "PIDFD_AUTOKILL" },
	},
	.count = 3,
	.unknown = "PIDFD_???",
};

const struct weir_constants weir_personality_types = {
	WEIR_ENTRIES(16){
		{ 0x0, "PER_LINUX" },
		{ 0x6, "PER_BSD" },
		{ 0x8, "PER_LINUX32" },
		{ 0xc, "PER_RISCOS" },
		{ 0xf, "PER_OSF4" },
		{ 0x10, "PER_HPUX" },
		{ 0xff, "PER_MASK" },
	},
	.count = 7,
	.unknown = "PER_???",
};

const struct weir_constants weir_personality_flags = {
	WEIR_ENTRIES(24){
		{ 0x20000, "UNAME26" },
		{ 0x40000, "ADDR_NO_RANDOMIZE" },
		{ 0x80000, "FDPIC_FUNCPTRS" },
		{ 0x100000, "MMAP_PAGE_ZERO" },
		{ 0x200000, "ADDR_COMPAT_LAYOUT" },
		{ 0x400000, "READ_IMPLIES_EXEC" },
		{ 0x800000, "ADDR_LIMIT_32BIT" },
		{ 0x1000000, "SHORT_INODE" },
		{ 0x2000000, "WHOLE_SECONDS" },
		{ 0x4000000, "STICKY_TIMEOUTS" },
		{ 0x8000000, "ADDR_LIMIT_3GB" },
	},
	.count = 11,
};
