/* Making a wait, and the function that finds each kind of it. */
#pragma once

#include "why/openers.h"

/* Never NULL. */
struct weir_why_wait *weir_why_new_wait(struct weir_why *why, enum weir_why_kind kind);
void weir_why_release_waits(struct weir_why *why);
/* Adds to the sentence, after its verb. */
#define weir_why_say(wait, ...) weir_buffer_printf(&(wait)->text, __VA_ARGS__)
/* Sets the object, and adds it to the sentence. */
WEIR_PRINTF(2) void weir_why_say_object(struct weir_why_wait *wait, const char *format, ...);
/* Adds "2086", or "311 (cat), 312 (sort)". */
void weir_why_say_holders(struct weir_why *why, struct weir_why_wait *wait);

void weir_why_add_holder(struct weir_why_wait *wait, struct weir_why_holder holder);
void weir_why_add_process(struct weir_why_wait *wait, pid_t pid);

/* Sets the thread's stack, times and wait. */
void weir_why_examine(struct weir_why *why, struct weir_why_thread *thread);

/* Each of these is in the file of its name. Some return NULL where the wait is of another kind. */
struct weir_why_wait *weir_why_futex(struct weir_why *why, struct weir_why_thread *thread);
struct weir_why_wait *weir_why_child(struct weir_why *why, struct weir_why_thread *thread);
struct weir_why_wait *weir_why_file_lock(struct weir_why *why, struct weir_why_thread *thread);
struct weir_why_wait *weir_why_poll(struct weir_why *why, struct weir_why_thread *thread);
struct weir_why_wait *weir_why_sleep(struct weir_why *why, struct weir_why_thread *thread);
struct weir_why_wait *weir_why_stopped(struct weir_why *why, struct weir_why_thread *thread);
/* NULL if the thread has blocked meanwhile. Its look is then renewed. */
struct weir_why_wait *weir_why_running(struct weir_why *why, struct weir_why_thread *thread);
/* Turns the running threads whose cgroups are using up their CPU quotas into throttled ones. */
void weir_why_find_throttled(struct weir_why *why);

/* For a thread that sleeps between tries to lock a database. */
struct weir_why_wait *weir_why_sqlite_lock(struct weir_why *why, struct weir_why_thread *thread);
/* Adds the children to a pselect or ppoll whose signal mask lets the end of one interrupt it. */
void weir_why_add_polled_children(struct weir_why *why, const struct weir_why_thread *thread,
				  struct weir_why_wait *wait);
/* For a thread in connect. */
struct weir_why_wait *weir_why_connect(struct weir_why *why, struct weir_why_thread *thread);

enum weir_why_use {
	WEIR_WHY_RECEIVES = 1 << 0,
	WEIR_WHY_SENDS = 1 << 1,
	WEIR_WHY_POLLS = 1 << 2,
};

/* `use` is a set of those. NULL if the descriptor is not open. */
struct weir_why_wait *weir_why_wait_for_descriptor(struct weir_why *why,
						   const struct weir_why_thread *thread, int fd,
						   unsigned use);
/* These fill in such a wait. */
void weir_why_pipe(struct weir_why *why, const struct weir_why_thread *thread,
		   const struct weir_why_file *file, unsigned use, struct weir_why_wait *wait);
void weir_why_socket(struct weir_why *why, const struct weir_why_thread *thread,
		     const struct weir_why_file *file, struct weir_why_wait *wait);
void weir_why_epoll(struct weir_why *why, const struct weir_why_thread *thread,
		    struct weir_why_wait *wait);
