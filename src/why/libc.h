/* Reading the threads and locks of glibc and musl, for a thread that waits on a futex of theirs. */
#pragma once

#include "why/state.h"

/* A thread's futex call. */
struct weir_why_futex {
	uint64_t address;
	uint32_t value; /* that it waits to see changed */
	int command;
	bool is_private;
};

struct weir_why_lock {
	enum weir_why_kind kind; /* a mutex, a read-write lock, or a join */
	uint64_t address;
	size_t size;
	pid_t owner;		/* in the waiter's pid namespace, or 0 if none is recorded */
	uint64_t owner_address; /* where that was read */
	uint32_t readers;
	bool is_read_lock;
};

/* Each returns false for a futex that is not one of these, or not for sure. */
bool weir_why_read_glibc_lock(struct weir_why *why, const struct weir_why_thread *thread,
			      const struct weir_why_futex *futex, struct weir_why_lock *lock);
bool weir_why_read_musl_lock(struct weir_why *why, const struct weir_why_thread *thread,
			     const struct weir_why_futex *futex, struct weir_why_lock *lock);

/* The owner, if the five words are a locked mutex that inherits priorities; or else 0. */
pid_t weir_why_glibc_inheriting_owner(const struct weir_why_thread *thread, const uint32_t *words);
/* Sets the address and the owner of the one such mutex that the kernel can have refused it, if any.
 */
void weir_why_find_refused_mutex(const struct weir_why_thread *thread, struct weir_why_lock *lock);

/* Where the thread pointer of a 64-bit thread of glibc points, or 0. */
uint64_t weir_why_thread_block(const struct weir_why_thread *thread);
