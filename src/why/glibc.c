/* The layouts are those of bits/struct_mutex.h, bits/struct_rwlock.h and nptl/descr.h. */
#include <sys/syscall.h>

#include <linux/futex.h>

#include "why/libc.h"
#include "why/place.h"
#include "why/threads.h"

enum {
	LARGEST_TID = 1 << 22,
	CONTENDED = 2,

	/* The bits of a mutex's kind. */
	KIND_TYPE = 3,
	KIND_RECURSIVE = 1,
	KIND_ROBUST = 16,
	KIND_INHERITS = 32,
	KIND_PROTECTS = 64,
	KIND_SHARED = 128,
	KIND_ELISION = 256 | 512,
	/* With KIND_PROTECTS, the priority ceiling is above these bits of the futex. */
	BELOW_CEILING = (1 << 19) - 1,

	WRITE_PHASE = 1,
	READER_SHIFT = 3,
	/* What a thread waits on in a read-write lock while a writer has it. */
	WRITTEN_AND_WAITED_FOR = 3,
	PHASE_FUTEX = 8,
	WRITERS_FUTEX = 12,

	ROBUST_LIST_IN_THREAD = 0x2e0,
	/* The frames from pthread_mutex_lock to the kernel fit into this. */
	LOCK_FRAMES_SIZE = 512,
};

/* In bytes, but for the members of a mutex, which count in words of 32 bits. */
static const struct layout {
	size_t word;
	size_t mutex_size, mutex_users, mutex_kind;
	size_t rwlock_size, rwlock_writer;
	size_t thread_tid;
} layouts[WEIR_ABI_COUNT] = {
	[WEIR_ABI_X86_64] = { 8, 40, 3, 4, 56, 24, 0x2d0 },
	[WEIR_ABI_I386] = { 4, 24, 4, 3, 32, 28, 0x68 },
};

static const struct layout *layout_of(const struct weir_why_thread *thread)
{
	return &layouts[thread->process->abi];
}

/* The control block of a thread starts with its own address. Returns its tid, or 0. */
static pid_t tid_of_block(const struct weir_why_thread *thread, uint64_t block)
{
	uint64_t self = 0;
	pid_t tid;

	return weir_why_read(thread, block, &self, layout_of(thread)->word) && self == block &&
			       weir_why_read(thread, block + layout_of(thread)->thread_tid, &tid,
					     sizeof(tid))
		       ? tid
		       : 0;
}

/* Each thread tells the kernel of a list that lies in its control block. */
uint64_t weir_why_thread_block(const struct weir_why_thread *thread)
{
	uint64_t list = 0;
	size_t size;

	if (syscall(SYS_get_robust_list, thread->tid, &list, &size) || !list)
		return 0;
	return tid_of_block(thread, list - ROBUST_LIST_IN_THREAD) ? list - ROBUST_LIST_IN_THREAD
								  : 0;
}

static bool read_join(const struct weir_why_thread *thread, const struct weir_why_futex *futex,
		      struct weir_why_lock *lock)
{
	pid_t tid = tid_of_block(thread, futex->address - layout_of(thread)->thread_tid);

	*lock = (struct weir_why_lock){ WEIR_WHY_JOIN, .owner = tid,
					.owner_address = futex->address };
	return !futex->is_private && tid > 0 && (uint32_t)tid == futex->value;
}

/* The function that holds the code is not exported, so every member has to fit. */
static bool read_mutex(const struct weir_why_thread *thread, const struct weir_why_futex *futex,
		       struct weir_why_lock *lock)
{
	const struct layout *layout = layout_of(thread);
	uint32_t words[5];

	if (!weir_why_read(thread, futex->address, words, sizeof(words)))
		return false;
	uint32_t count = words[1], owner = words[2], kind = words[layout->mutex_kind];

	*lock = (struct weir_why_lock){ WEIR_WHY_MUTEX, futex->address, layout->mutex_size,
					(pid_t)owner, futex->address + 2 * sizeof(*words) };
	if (kind & ~(KIND_TYPE | KIND_ROBUST | KIND_PROTECTS | KIND_SHARED | KIND_ELISION) ||
	    !words[layout->mutex_users] ||
	    futex->is_private == !!(kind & (KIND_SHARED | KIND_ROBUST)))
		return false;
	if (kind & KIND_ROBUST) {
		lock->owner = futex->value & FUTEX_TID_MASK;
		lock->owner_address = futex->address;
		return futex->value & FUTEX_WAITERS && lock->owner;
	}
	if (kind & KIND_PROTECTS)
		return (futex->value & BELOW_CEILING) == CONTENDED && owner < LARGEST_TID;
	return futex->value == CONTENDED && owner && owner < LARGEST_TID &&
	       !count == ((kind & KIND_TYPE) != KIND_RECURSIVE);
}

/* Whether the bytes from the stack pointer up to the futex are all of the C library's frames. */
static bool is_in_own_frames(const struct weir_why *why, const struct weir_why_thread *thread,
			     const char *stack, size_t size)
{
	const struct weir_known_frame *frame;

	if (weir_why_is_inside(why, thread, "pthread_mutex_"))
		return true;
	for (size_t depth = 0; (frame = weir_why_frame(why, thread, depth)) && frame->library;
	     depth++) {
		uint64_t caller = weir_stack_address(weir_why_stack_of(thread), depth, frame);

		if (*frame->library != '[' && !strstr(frame->library, "/libc.so"))
			return depth && !memmem(stack, size, &caller, layout_of(thread)->word);
	}
	return false;
}

pid_t weir_why_glibc_inheriting_owner(const struct weir_why_thread *thread, const uint32_t *words)
{
	const struct layout *layout = layout_of(thread);
	uint32_t protocol = words[layout->mutex_kind] & ~(KIND_TYPE | KIND_ROBUST | KIND_SHARED);

	return protocol == KIND_INHERITS && words[layout->mutex_users] &&
			       (words[0] & FUTEX_TID_MASK) == words[2]
		       ? (pid_t)words[2]
		       : 0;
}

/*
 * The kernel refuses a wait for a priority-inheriting mutex that would close a cycle, or whose
 * owner has died. glibc then sleeps for ever on a word of its own stack.
 */
static bool read_refused_mutex(const struct weir_why *why, const struct weir_why_thread *thread,
			       const struct weir_why_futex *futex, struct weir_why_lock *lock)
{
	uint64_t size = futex->address - thread->look.sp;
	char stack[LOCK_FRAMES_SIZE];

	*lock = (struct weir_why_lock){ WEIR_WHY_MUTEX, .size = layout_of(thread)->mutex_size };
	if (futex->value || size > sizeof(stack) ||
	    !weir_why_read(thread, thread->look.sp, stack, size) ||
	    !is_in_own_frames(why, thread, stack, size))
		return false;
	weir_why_find_refused_mutex(thread, lock);
	return true;
}

/* The lock of a FILE has a count, and then the control block of its owner. */
static bool read_stream_lock(const struct weir_why_thread *thread,
			     const struct weir_why_futex *futex, struct weir_why_lock *lock)
{
	const struct layout *layout = layout_of(thread);
	uint64_t block = 0;

	if (!futex->is_private || futex->value != CONTENDED ||
	    !weir_why_read(thread, futex->address + 2 * sizeof(uint32_t), &block, layout->word))
		return false;
	*lock = (struct weir_why_lock){ WEIR_WHY_MUTEX, futex->address, 2 * layout->word,
					tid_of_block(thread, block), block + layout->thread_tid };
	return lock->owner > 0;
}

static bool read_rwlock(const struct weir_why_thread *thread, const struct weir_why_futex *futex,
			bool is_reader, struct weir_why_lock *lock)
{
	const struct layout *layout = layout_of(thread);
	uint64_t address = futex->address;
	uint32_t readers;

	/* A reader that gives way to a waiting writer waits on the first word. */
	if (futex->value == WRITTEN_AND_WAITED_FOR)
		address -= is_reader ? PHASE_FUTEX : WRITERS_FUTEX;
	else if (!is_reader)
		address -= PHASE_FUTEX;
	*lock = (struct weir_why_lock){ WEIR_WHY_RWLOCK, address, layout->rwlock_size,
					.owner_address = address + layout->rwlock_writer,
					.is_read_lock = is_reader };
	if (!weir_why_read(thread, address, &readers, sizeof(readers)))
		return false;
	if (readers & WRITE_PHASE)
		return weir_why_read(thread, lock->owner_address, &lock->owner,
				     sizeof(lock->owner));
	lock->readers = readers >> READER_SHIFT;
	return true;
}

bool weir_why_read_glibc_lock(struct weir_why *why, const struct weir_why_thread *thread,
			      const struct weir_why_futex *futex, struct weir_why_lock *lock)
{
	if (futex->command == FUTEX_WAIT_BITSET &&
	    weir_why_is_inside(why, thread, "pthread_rwlock_"))
		return read_rwlock(thread, futex, weir_why_is_inside(why, thread, "rdlock"), lock);
	if (read_join(thread, futex, lock) || read_refused_mutex(why, thread, futex, lock))
		return true;
	/* Without a timeout, only other things than mutexes use this command. */
	if (futex->command == FUTEX_WAIT_BITSET && !thread->has_timeout)
		return false;
	if (read_mutex(thread, futex, lock) || read_stream_lock(thread, futex, lock))
		return true;
	/* An elided mutex has no owner, and neither has one that is being locked or unlocked. */
	*lock = (struct weir_why_lock){ WEIR_WHY_MUTEX, futex->address,
					layout_of(thread)->mutex_size };
	return futex->value == CONTENDED && weir_why_is_inside(why, thread, "pthread_mutex_");
}
