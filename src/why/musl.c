/* The layouts are those of src/internal/pthread_impl.h in musl 1.2. */
#include <errno.h>

#include <linux/futex.h>

#include "symbol/symbols.h"
#include "why/libc.h"
#include "why/stacks.h"
#include "why/threads.h"

enum {
	/* A mutex has its type, and then the futex. */
	MUTEX_FUTEX = 4,
	MUTEX_SIZE = 40,
	TYPE_HAS_OWNER = 15,
	TYPE_SHARED = 128,

	RWLOCK_SIZE = 56,
	RWLOCK_WRITTEN = INT32_MAX,

	THREAD_TID = 48,
	THREAD_DETACH_STATE = 56,

	/* The frames from the lock's function to the kernel fit into this many words. */
	SEARCHED_WORDS = 32,
};

static bool read_join(const struct weir_why_thread *thread, const struct weir_why_futex *futex,
		      struct weir_why_lock *lock)
{
	uint64_t block = futex->address - THREAD_DETACH_STATE, self;

	*lock = (struct weir_why_lock){ WEIR_WHY_JOIN, .owner_address = block + THREAD_TID };
	return weir_why_read(thread, block, &self, sizeof(self)) && self == block &&
	       weir_why_read(thread, lock->owner_address, &lock->owner, sizeof(lock->owner)) &&
	       weir_map_get(&thread->process->by_own_tid, lock->owner);
}

/*
 * The first function of a lock that the stack has a return address into, or "". musl has no call
 * frame information to unwind by, and its locks cannot be told apart by their contents.
 */
static const char *find_lock_function(struct weir_why *why, const struct weir_why_thread *thread)
{
	const struct weir_space *space = weir_why_space(why, thread->process);
	uint64_t words[SEARCHED_WORDS], address;
	struct weir_module *libc = weir_why_module_at(space, thread->look.ip, &address);

	if (!libc || !weir_why_read(thread, thread->look.sp, words, sizeof(words)))
		return "";
	for (size_t i = 0; i < SEARCHED_WORDS; i++) {
		const struct weir_symbol *symbol =
			weir_why_module_at(space, words[i], &address) == libc
				? weir_module_symbol_at(libc, address)
				: NULL;

		if (symbol && strstr(symbol->name, "_timed") &&
		    (strstr(symbol->name, "pthread_") || strstr(symbol->name, "sem_")))
			return symbol->name;
	}
	return "";
}

bool weir_why_read_musl_lock(struct weir_why *why, const struct weir_why_thread *thread,
			     const struct weir_why_futex *futex, struct weir_why_lock *lock)
{
	uint32_t type, value = futex->value & ~FUTEX_WAITERS;

	if (futex->command != FUTEX_WAIT || thread->process->abi != WEIR_ABI_X86_64)
		return false;
	if (!(futex->value & FUTEX_WAITERS))
		return read_join(thread, futex, lock);
	const char *function = find_lock_function(why, thread);

	if (strstr(function, "pthread_rwlock_")) {
		*lock = (struct weir_why_lock){ WEIR_WHY_RWLOCK, futex->address, RWLOCK_SIZE,
						.readers = value == RWLOCK_WRITTEN ? 0 : value,
						.is_read_lock = strstr(function, "rdlock") };
		return true;
	}
	*lock = (struct weir_why_lock){ WEIR_WHY_MUTEX, futex->address - MUTEX_FUTEX, MUTEX_SIZE,
					.owner_address = futex->address };
	if (!strstr(function, "pthread_mutex_") ||
	    !weir_why_read(thread, lock->address, &type, sizeof(type)) ||
	    type & ~(TYPE_HAS_OWNER | TYPE_SHARED))
		return false;
	if (!(type & TYPE_HAS_OWNER))
		return value == EBUSY;
	lock->owner = value & FUTEX_TID_MASK;
	return true;
}
