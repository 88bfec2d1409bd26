/* Mutexes, read-write locks, joins, and the futexes that record no owner. */
#include <linux/futex.h>

#include "capture/process/pids.h"
#include "capture/process/proc.h"
#include "why/libc.h"
#include "why/memory.h"
#include "why/place.h"
#include "why/threads.h"
#include "why/wait.h"

enum {
	MUTEX_SIZE = 40,
	CONDITION_SIZE = 48,
};

/* NULL if no thread with the owner's id can have the lock. */
static const struct weir_why_thread *find_owner(struct weir_why *why,
						const struct weir_why_thread *thread,
						const struct weir_why_futex *futex,
						const struct weir_why_lock *lock)
{
	pid_t id = lock->owner;
	const struct weir_why_thread *owner = weir_map_get(&thread->process->by_own_tid, id);

	if (owner)
		return owner;
	pid_t tid = weir_process_describe(thread->tid, id).pid;

	owner = tid ? weir_why_thread(why, tid) : NULL;
	return owner && !futex->is_private && weir_why_shares_memory(thread, lock->address, tid)
		       ? owner
		       : NULL;
}

/* An owner that has let go and then exited has not died with the lock. */
static bool has_died(const struct weir_why_thread *thread, const struct weir_why_lock *lock)
{
	pid_t tid = weir_process_describe(thread->tid, lock->owner).pid;
	struct weir_why_look look;
	pid_t owner;

	if (tid && weir_why_look_at(tid, &look) &&
	    weir_proc_number(tid, "status", "Tgid") == thread->process->pid)
		return false;
	return weir_why_read(thread, lock->owner_address, &owner, sizeof(owner)) &&
	       (owner & FUTEX_TID_MASK) == lock->owner;
}

static void say_owner(struct weir_why *why, const struct weir_why_thread *thread,
		      const struct weir_why_futex *futex, const struct weir_why_lock *lock,
		      struct weir_why_wait *wait)
{
	const struct weir_why_thread *owner = find_owner(why, thread, futex, lock);

	if (owner) {
		weir_why_add_holder(wait,
				    (struct weir_why_holder){ owner->process->pid, owner->tid });
		weir_why_say(wait, ", held by %d%s", owner->tid, owner == thread ? " itself" : "");
	} else if (has_died(thread, lock)) {
		struct weir_why_look look;
		pid_t tid = weir_process_describe(thread->tid, lock->owner).pid;

		weir_why_add_holder(wait,
				    (struct weir_why_holder){ thread->process->pid, lock->owner,
							      .has_ended = true });
		weir_why_say(wait, ", held by %d, which %s", lock->owner,
			     tid && weir_why_look_at(tid, &look)
				     ? "does not share its memory, as after a fork"
				     : "has died");
	} else {
		weir_why_say(wait, ", whose owner is changing");
	}
}

static struct weir_why_wait *for_lock(struct weir_why *why, const struct weir_why_thread *thread,
				      const struct weir_why_futex *futex,
				      const struct weir_why_lock *lock)
{
	struct weir_why_wait *wait = weir_why_new_wait(why, lock->kind);

	if (!lock->address) {
		weir_why_say(wait,
			     "for a priority-inheriting mutex that the kernel has refused it: "
			     "it is in a deadlock, or the owner has died");
		return wait;
	}
	if (lock->kind == WEIR_WHY_MUTEX)
		weir_why_say(wait, "for mutex ");
	else
		weir_why_say(wait, "to %s-lock rwlock ", lock->is_read_lock ? "read" : "write");
	weir_why_say_object(wait, "%s",
			    weir_why_name_address(why, thread, lock->address, lock->size));
	if (lock->owner)
		say_owner(why, thread, futex, lock, wait);
	else if (lock->readers)
		weir_why_say(wait, ", held by %u reader%s; a read lock records no owner",
			     lock->readers, lock->readers > 1 ? "s" : "");
	else
		weir_why_say(wait, ", which records no owner");
	wait->is_within_process = futex->is_private && !lock->owner;
	return wait;
}

static struct weir_why_wait *for_thread(struct weir_why *why, const struct weir_why_thread *thread,
					pid_t id)
{
	const struct weir_why_thread *joined = weir_map_get(&thread->process->by_own_tid, id);
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_JOIN);

	weir_why_say(wait, "for ");
	weir_why_say_object(wait, "thread %d", joined ? joined->tid : id);
	weir_why_say(wait, " to end");
	if (joined)
		weir_why_add_holder(wait,
				    (struct weir_why_holder){ joined->process->pid, joined->tid });
	return wait;
}

static const char *name_primitive(const struct weir_why *why, const struct weir_why_thread *thread)
{
	static const struct {
		const char *function;
		const char *name;
	} primitives[] = {
		{ "pthread_cond_", "condition variable" },
		{ "Condvar", "condition variable" },
		{ "pthread_barrier_", "barrier" },
		{ "PyThread_acquire_lock", "Python lock" },
		{ "sem_wait", "semaphore" },
		{ "runtime.futex", "Go's futex" },
	};

	for (size_t i = 0; i < WEIR_COUNT(primitives); i++) {
		if (weir_why_is_inside(why, thread, primitives[i].function))
			return primitives[i].name;
	}
	return "futex";
}

/* The kernel itself requires the owner's id in a futex that inherits priorities. */
static bool read_inheriting(const struct weir_why_thread *thread,
			    const struct weir_why_futex *futex, struct weir_why_lock *lock)
{
	uint32_t word;

	if ((futex->command != FUTEX_LOCK_PI && futex->command != FUTEX_LOCK_PI2) ||
	    !weir_why_read(thread, futex->address, &word, sizeof(word)))
		return false;
	*lock = (struct weir_why_lock){ WEIR_WHY_MUTEX, futex->address, MUTEX_SIZE,
					word & FUTEX_TID_MASK, futex->address };
	return true;
}

struct weir_why_wait *weir_why_futex(struct weir_why *why, struct weir_why_thread *thread)
{
	const struct weir_why_futex futex = { thread->args[0], thread->args[2],
					      thread->args[1] & FUTEX_CMD_MASK,
					      thread->args[1] & FUTEX_PRIVATE_FLAG };
	struct weir_why_lock lock;

	if (read_inheriting(thread, &futex, &lock) ||
	    (weir_why_may_be_in_libc(why, thread) &&
	     (weir_why_read_musl_lock(why, thread, &futex, &lock) ||
	      weir_why_read_glibc_lock(why, thread, &futex, &lock))))
		return lock.kind == WEIR_WHY_JOIN ? for_thread(why, thread, lock.owner)
						  : for_lock(why, thread, &futex, &lock);
	struct weir_why_wait *wait = weir_why_new_wait(why, WEIR_WHY_FUTEX);

	weir_why_say(wait, "on %s ", name_primitive(why, thread));
	weir_why_say_object(wait, "%s",
			    weir_why_name_address(why, thread, futex.address, CONDITION_SIZE));
	weir_why_say(wait, ", which records no owner");
	wait->is_within_process = futex.is_private;
	return wait;
}
