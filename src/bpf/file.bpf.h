/* The path of a descriptor, taken with the call: by the time user space looked, it could be stale.
 */
#pragma once

#include <linux/magic.h>

#include "bpf/scratch.bpf.h"
#include "record/file.h"

/* The shortest component is two bytes, and each may cross a mount. */
enum {
	MAX_PATH_STEPS = PATH_MAX
};

static __always_inline struct file *file_of(__u32 fd)
{
	struct fdtable *table = bpf_get_current_task_btf()->files->fdt;
	struct file *file = NULL;

	if (fd < table->max_fds)
		read_kernel(&file, sizeof(file), BPF_CORE_READ(table, fd) + fd);
	return file;
}

static __always_inline bool prepend_name(struct scratch *scratch, const void *name, __u64 size)
{
	/* FUSE allows longer names. */
	barrier_var(size);
	if (size > NAME_MAX)
		return false;
	__u64 start = scratch->path_start - size - 1;

	barrier_var(start);
	if (start >= PATH_MAX)
		return false;
	scratch->path[start] = '/';
	bpf_probe_read_kernel(&scratch->path[start + 1], size, name);
	scratch->path_start = start;
	return true;
}

/* One step towards the root. It clears walk_dentry on arrival. */
static long walk_up(__u32 index, struct scratch **context)
{
	struct scratch *scratch = *context;
	struct dentry *dentry = (void *)scratch->walk_dentry;
	struct vfsmount *vfsmount = (void *)scratch->walk_mount;
	struct dentry *parent = BPF_CORE_READ(dentry, d_parent);
	__u64 mount_offset = __builtin_preserve_field_info(((struct mount *)0)->mnt, 0);

	/* /proc shows paths from the root of whoever reads the link. */
	if ((__u64)dentry == control.root_dentry && (__u64)vfsmount == control.root_mount) {
		scratch->walk_dentry = 0;
	} else if (dentry == BPF_CORE_READ(vfsmount, mnt_root)) {
		struct mount *mount = (void *)((__u64)vfsmount - mount_offset);
		struct mount *above = BPF_CORE_READ(mount, mnt_parent);

		scratch->walk_dentry =
			above == mount ? 0 : (__u64)BPF_CORE_READ(mount, mnt_mountpoint);
		scratch->walk_mount = (__u64)above + mount_offset;
	} else if (dentry == parent) {
		scratch->walk_dentry = 0;
	} else if (prepend_name(scratch, BPF_CORE_READ(dentry, d_name.name),
				BPF_CORE_READ(dentry, d_name.len))) {
		scratch->walk_dentry = (__u64)parent;
	} else {
		return 1;
	}
	return !scratch->walk_dentry;
}

/* Sockets, pipes and the like make up their name in a function, which a probe cannot call. */
static __always_inline bool is_pseudo(struct dentry *dentry, struct vfsmount *mount)
{
	return BPF_CORE_READ(dentry, d_op, d_dname) && dentry != BPF_CORE_READ(mount, mnt_root);
}

/* Returns the size of the name. */
static __always_inline long name_pseudo_file(struct weir_file *file, struct dentry *dentry)
{
	struct inode *inode = BPF_CORE_READ(dentry, d_inode);
	const void *name = BPF_CORE_READ(dentry, d_name.name);

	file->flags = WEIR_FILE_PSEUDO;
	file->magic = BPF_CORE_READ(inode, i_sb, s_magic);
	if (file->magic == NSFS_MAGIC) {
		struct ns_common *namespace = BPF_CORE_READ(inode, i_private);

		name = BPF_CORE_READ(namespace, ops, name);
	} else if (file->magic == TMPFS_MAGIC || file->magic == HUGETLBFS_MAGIC ||
		   file->magic == SECRETMEM_MAGIC) {
		file->flags |= WEIR_FILE_DELETED;
	}
	return bpf_probe_read_kernel_str(file->name, NAME_MAX + 1, name) - 1;
}

/* Returns the size of the path, or -1 if it is too long. */
static __always_inline long name_file(struct scratch *scratch, struct weir_file *file,
				      struct dentry *dentry, struct vfsmount *mount)
{
	struct scratch *context = scratch;

	if (!BPF_CORE_READ(dentry, d_hash.pprev) && dentry != BPF_CORE_READ(dentry, d_parent))
		file->flags |= WEIR_FILE_DELETED;
	scratch->walk_dentry = (__u64)dentry;
	scratch->walk_mount = (__u64)mount;
	scratch->path_start = PATH_MAX;
	bpf_loop(MAX_PATH_STEPS, walk_up, &context, 0);
	if (scratch->walk_dentry)
		return -1;
	if (scratch->path_start == PATH_MAX) {
		file->name[0] = '/';
		return 1;
	}
	__u64 start = scratch->path_start & (PATH_MAX - 1);
	__u64 size = PATH_MAX - start;
	/* As a number, since the verifier cannot see that start + size stays inside. */
	scratch->walk_mount = (__u64)&scratch->path[start];
	bpf_probe_read_kernel(file->name, size, (void *)READ_ONCE(scratch->walk_mount));
	return size;
}

static __always_inline bool is_named_pidfd(const struct weir_file *file)
{
	return *(const __u64 *)file->name == *(const __u64 *)"[pidfd]";
}

/* Before pidfs, which came with Linux 6.9, a pidfd was an anonymous file named so. */
static __always_inline void note_pidfd(struct weir_file *file, struct file *open_file)
{
	struct pid *pid = NULL;

	if (file->magic == WEIR_PIDFS_MAGIC)
		pid = BPF_CORE_READ(open_file, f_inode, i_private);
	else if (file->magic == ANON_INODE_FS_MAGIC && is_named_pidfd(file))
		pid = BPF_CORE_READ(open_file, private_data);
	if (pid && BPF_CORE_READ(pid, level) >= control.pid_level &&
	    BPF_CORE_READ(pid, tasks[0].first)) {
		file->flags |= WEIR_FILE_PIDFD;
		file->pid = visible_number(pid);
	}
}

__noinline int add_file(struct scratch *scratch, __u32 fd)
{
	struct dentry *dentry;
	struct vfsmount *mount;
	__u32 open_mode = 0;

	if (!scratch)
		return 0;
	if ((int)fd == AT_FDCWD) {
		struct fs_struct *fs = bpf_get_current_task_btf()->fs;

		dentry = BPF_CORE_READ(fs, pwd.dentry);
		mount = BPF_CORE_READ(fs, pwd.mnt);
	} else {
		struct file *open_file = file_of(fd);

		if (!open_file)
			return 0;
		dentry = BPF_CORE_READ(open_file, f_path.dentry);
		mount = BPF_CORE_READ(open_file, f_path.mnt);
		open_mode = BPF_CORE_READ(open_file, f_mode);
	}
	struct weir_piece *piece = piece_start(scratch, WEIR_PIECE_FILE, fd);
	if (!piece)
		return 0;
	struct weir_file *file = (void *)(piece + 1);
	struct inode *inode = BPF_CORE_READ(dentry, d_inode);
	__u32 device = BPF_CORE_READ(inode, i_rdev);

	*file = (struct weir_file){
		.inode = BPF_CORE_READ(inode, i_ino),
		.mode = BPF_CORE_READ(inode, i_mode),
		.flags = open_mode & FMODE_CREATED ? WEIR_FILE_CREATED : 0,
		.major = device >> MINOR_BITS,
		.minor = device & ((1U << MINOR_BITS) - 1),
	};
	long size = is_pseudo(dentry, mount) ? name_pseudo_file(file, dentry)
					     : name_file(scratch, file, dentry, mount);
	if (file->flags & WEIR_FILE_PSEUDO)
		note_pidfd(file, file_of(fd));
	if (size >= 0)
		piece_end(scratch, piece, sizeof(*file) + size);
	return 0;
}
