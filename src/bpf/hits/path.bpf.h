/* The paths that a call names, for its conditions: each as it was given, and made absolute. */
#pragma once

#include "bpf/file.bpf.h"
#include "bpf/hits/work.bpf.h"

struct paths {
	struct weir_texts texts;

	/* Loop variables, which the verifier does not track here. */
	__u32 given;	  /* where the next byte of the name is */
	__u32 start;	  /* of the absolute path */
	__u32 end;	  /* of that, so far */
	__u32 last_slash; /* before the part that is being copied, or 0 between parts */
	__u32 is_going_up;
};

/* One for each work slot. */
ARRAY_MAP(path_slots, struct paths, 0);

static __always_inline struct paths *paths_of(const struct work *work)
{
	return event_settings.paths ? item_at(&path_slots, work->slot) : NULL;
}

static __always_inline char *text_at(struct paths *paths, __u32 position)
{
	return &paths->texts.bytes[position % sizeof(paths->texts.bytes)];
}

static __always_inline void end_part(struct paths *paths)
{
	__u32 size = paths->end - paths->last_slash - 1;

	if (size <= 2 && *text_at(paths, paths->last_slash + 1) == '.' &&
	    *text_at(paths, paths->end - 1) == '.') {
		paths->end = paths->last_slash;
		paths->is_going_up = size == 2;
	}
	paths->last_slash = 0;
}

/* Appends a byte of the name to the absolute path, with "." and ".." taken as text. */
static long append_byte(__u32 index, struct paths **context)
{
	struct paths *paths = *context;
	char byte = *text_at(paths, paths->given);

	if (paths->is_going_up) {
		paths->is_going_up =
			paths->end > paths->start && *text_at(paths, --paths->end) != '/';
		return 0;
	}
	if (byte && byte != '/') {
		if (!paths->last_slash) {
			paths->last_slash = paths->end;
			*text_at(paths, paths->end++) = '/';
		}
		*text_at(paths, paths->end++) = byte;
	} else if (paths->last_slash) {
		end_part(paths);
		return 0;
	}
	paths->given++;
	return !byte;
}

/* Writes the path of a descriptor to paths->start, where the root is empty. False: it has none. */
__noinline int copy_directory(struct work *work, struct paths *paths, __u32 fd)
{
	if (!work || !paths)
		return false;
	struct scratch *scratch = &work->scratch;
	struct scratch *context = scratch;
	struct fs_struct *fs = BPF_CORE_READ(bpf_get_current_task_btf(), fs);
	struct file *file = (int)fd == AT_FDCWD ? NULL : file_of(fd);
	struct dentry *dentry =
		file ? BPF_CORE_READ(file, f_path.dentry) : BPF_CORE_READ(fs, pwd.dentry);
	struct vfsmount *mount =
		file ? BPF_CORE_READ(file, f_path.mnt) : BPF_CORE_READ(fs, pwd.mnt);

	if ((int)fd != AT_FDCWD && (!file || is_pseudo(dentry, mount)))
		return false;
	scratch->walk_dentry = (__u64)dentry;
	scratch->walk_mount = (__u64)mount;
	scratch->path_start = PATH_MAX;
	bpf_loop(MAX_PATH_STEPS, walk_up, &context, 0);
	__u64 size = (PATH_MAX - scratch->path_start) % PATH_MAX;
	__u64 text = paths->start / WEIR_TEXT_SIZE % WEIR_MOST_TEXTS;

	/* As a number, since the verifier cannot see that it stays inside. */
	scratch->walk_mount = (__u64)&scratch->path[PATH_MAX];
	bpf_probe_read_kernel(&paths->texts.bytes[text * WEIR_TEXT_SIZE], size,
			      (void *)(READ_ONCE(scratch->walk_mount) - size));
	paths->end = paths->start + size;
	return !scratch->walk_dentry;
}

static __always_inline void start_text(struct paths *paths)
{
	paths->start = paths->end = paths->texts.count * WEIR_TEXT_SIZE;
}

static __always_inline void end_text(struct paths *paths)
{
	if (paths->end == paths->start)
		*text_at(paths, paths->end++) = '/';
	*text_at(paths, paths->end) = '\0';
	paths->texts.count++;
}

/* Returns false if the name is not resident. With `is_entered`, it is the working directory by now.
 */
__noinline int add_name(struct work *work, __u64 address, __u32 directory, __u32 is_entered)
{
	struct paths *paths = work ? paths_of(work) : NULL;
	struct paths *context = paths;

	if (!paths)
		return true;
	char *name =
		&paths->texts.bytes[(__u64)(paths->texts.count % WEIR_MOST_TEXTS) * WEIR_TEXT_SIZE];

	*name = '\0';
	if (address && read_user_string(name, PATH_MAX, (void *)address) < 0)
		return false;
	paths->given = paths->texts.count++ * WEIR_TEXT_SIZE;
	start_text(paths);
	if ((is_entered || *name != '/') && !copy_directory(work, paths, directory))
		return true;
	paths->last_slash = paths->is_going_up = 0;
	if (!is_entered)
		bpf_loop(4 * PATH_MAX, append_byte, &context, 0);
	end_text(paths);
	return true;
}

static __always_inline const struct weir_call_files *files_of(struct weir_call_id call)
{
	struct weir_board *shared = item_at(&board, 0);

	return shared && (__u32)call.number < WEIR_PLAN_CALLS
		       ? &shared->call_files[call.abi % WEIR_ABI_COUNT]
					    [(__u32)call.number % WEIR_PLAN_CALLS]
		       : NULL;
}

static __always_inline __u64 argument_at(const struct thread *thread, __u32 number)
{
	return thread->registers.values[number % WEIR_PLAN_REGISTERS];
}

/* Returns whether all names could be read. At an exit, work->facts has the result. */
__noinline int read_paths(struct work *work, struct thread *thread)
{
	struct paths *paths = work ? paths_of(work) : NULL;
	const struct weir_call_files *files = thread ? files_of(thread->call) : NULL;
	bool is_whole = true;

	if (!paths)
		return true;
	paths->texts.count = paths->texts.names = 0;
	if (!files)
		return true;
	bool has_succeeded = work->at_exit && !work->facts.result;

#pragma unroll
	for (__u32 i = 0; i < WEIR_CALL_FILES && files->names[i]; i++) {
		__u32 argument = files->names[i] - 1;
		/* An exec has destroyed the name, but has put a copy behind the environment. */
		__u64 address = has_succeeded && thread->call.flags & WEIR_CALL_EXEC
					? BPF_CORE_READ(bpf_get_current_task_btf(), mm, env_end)
					: argument_at(thread, argument);

		is_whole &= !!add_name(work, address,
				       files->has_directory[i] ? argument_at(thread, argument - 1)
							       : AT_FDCWD,
				       has_succeeded && files->enters);
	}
	paths->texts.names = paths->texts.count;
	if (!event_settings.descriptor_paths)
		return is_whole;
#pragma unroll
	for (__u32 i = 0; i < WEIR_CALL_FILES; i++) {
		start_text(paths);
		if (files->descriptors[i] && paths->texts.count < WEIR_MOST_TEXTS &&
		    copy_directory(work, paths, argument_at(thread, files->descriptors[i] - 1)))
			end_text(paths);
	}
	return is_whole;
}

static __always_inline bool may_have_ending(struct file *file)
{
	struct dentry *dentry = BPF_CORE_READ(file, f_path.dentry);
	__u64 ending = 0;

	/* The root of a mount has another name where it is mounted. */
	if (dentry == BPF_CORE_READ(file, f_path.mnt, mnt_root))
		return true;
	const unsigned char *end =
		BPF_CORE_READ(dentry, d_name.name) + BPF_CORE_READ(dentry, d_name.len);

	bpf_probe_read_kernel(&ending, sizeof(ending), end - sizeof(ending));
	for (__u32 i = 0; i < WEIR_MOST_ENDINGS && i < event_settings.ending_count; i++) {
		if ((ending & event_settings.endings[i].mask) == event_settings.endings[i].bytes)
			return true;
	}
	return false;
}

/* Under -P, spares most reads and writes the walk to the root, by the last bytes of the file's
 * name. */
__noinline int may_match_paths(struct thread *thread)
{
	const struct weir_call_files *files = thread ? files_of(thread->call) : NULL;

	if (!files || files->names[0])
		return true;
#pragma unroll
	for (__u32 i = 0; i < WEIR_CALL_FILES && files->descriptors[i]; i++) {
		struct file *file = file_of(argument_at(thread, files->descriptors[i] - 1));

		if (file && may_have_ending(file))
			return true;
	}
	return false;
}
