/*
 * Which priority-inheriting mutex the kernel has refused a thread. Its address is left only in a
 * register that /proc does not show, so memory is searched. The kernel has marked it as waited for,
 * and its owner has died or waits for the thread. Failing that, the thread has locked one twice.
 */
#include <linux/futex.h>

#include "capture/process/pids.h"
#include "symbol/range.h"
#include "why/libc.h"
#include "why/memory.h"
#include "why/threads.h"

enum {
	MOST_SEARCHED = 64 << 20,
	CHUNK_WORDS = 4096,
	MUTEX_WORDS = 5,
	LONGEST_CHAIN = 1024, /* the kernel's max_lock_depth */
};

/* From the least to the most likely. */
enum evidence {
	OWN,
	HAS_OTHER_WAITER,
	HAS_NO_WAITER,
	EVIDENCES,
};

struct search {
	const struct weir_why_thread *thread;
	struct {
		size_t count;
		uint64_t address;
		pid_t owner;
	} found[EVIDENCES];
	bool is_partial;
};

/* The futex whose owner the thread lends its priority to, or 0. */
static uint64_t awaited_by(const struct weir_why_thread *thread)
{
	enum weir_syscall call = weir_syscall_identify(thread->process->abi, thread->look.number);
	int command = thread->look.args[1] & FUTEX_CMD_MASK;

	return (call == WEIR_SYS_futex || call == WEIR_SYS_futex_time64) &&
			       (command == FUTEX_LOCK_PI || command == FUTEX_LOCK_PI2)
		       ? thread->look.args[0]
		       : 0;
}

static bool would_be_refused(const struct weir_why_thread *thread, pid_t owner)
{
	const struct weir_map *threads = &thread->process->by_own_tid;
	const struct weir_why_thread *next = weir_map_get(threads, owner);
	struct weir_why_look look;
	uint32_t word;

	if (!next)
		return !weir_why_look_at(weir_process_describe(thread->tid, owner).pid, &look);
	for (size_t length = 0; next && next != thread && length < LONGEST_CHAIN; length++)
		next = weir_why_read(thread, awaited_by(next), &word, sizeof(word))
			       ? weir_map_get(threads, word & FUTEX_TID_MASK)
			       : NULL;
	return next == thread;
}

static void consider(struct search *search, uint64_t address, uint32_t word, pid_t owner)
{
	const struct weir_why_thread *thread = search->thread;
	enum evidence evidence = owner == thread->own_tid ? OWN : HAS_NO_WAITER;

	if (evidence != OWN) {
		if (!(word & FUTEX_WAITERS))
			return;
		/* A chain through another process is not followed, and may be the one. */
		search->is_partial |= !weir_map_get(&thread->process->by_own_tid, owner);
		if (!would_be_refused(thread, owner))
			return;
		weir_why_for_each_thread(other, &thread->process->threads) {
			if (awaited_by(*other) == address)
				evidence = HAS_OTHER_WAITER;
		}
	}
	search->found[evidence].count++;
	search->found[evidence].address = address;
	search->found[evidence].owner = owner;
}

static void search_range(struct search *search, const struct weir_range *range)
{
	uint32_t words[CHUNK_WORDS + MUTEX_WORDS];

	for (uint64_t at = 0; at < range->size; at += CHUNK_WORDS * sizeof(*words)) {
		size_t count = WEIR_MIN(sizeof(words), range->size - at) / sizeof(*words);

		if (!weir_why_read(search->thread, range->start + at, words,
				   count * sizeof(*words)))
			continue;
		for (size_t i = 0; i < CHUNK_WORDS && i + MUTEX_WORDS <= count; i++) {
			pid_t owner = words[i] ? weir_why_glibc_inheriting_owner(search->thread,
										 words + i)
					       : 0;

			if (owner)
				consider(search, range->start + at + i * sizeof(*words), words[i],
					 owner);
		}
	}
}

void weir_why_find_refused_mutex(const struct weir_why_thread *thread, struct weir_why_lock *lock)
{
	WEIR_AUTO_BUFFER struct weir_buffer ranges = {};
	struct search search = { thread };
	uint64_t room = MOST_SEARCHED;
	enum evidence best = HAS_NO_WAITER;

	weir_why_list_writable(thread, &ranges);
	weir_for_each_item(const struct weir_range, range, &ranges) {
		search.is_partial |= range->size > room;
		if (range->size > room)
			continue;
		room -= range->size;
		search_range(&search, range);
	}
	while (best != OWN && !search.found[best].count && !search.is_partial)
		best--;
	if (search.found[best].count != 1)
		return;
	lock->address = lock->owner_address = search.found[best].address;
	lock->owner = search.found[best].owner;
}
