/* The library's own threads. */
#pragma once

#include <pthread.h>
#include <signal.h>

#include "base/macros.h"

/* As pthread_create, but the thread takes none of the process's signals. */
static inline int weir_thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
	sigset_t all;
	sigset_t before;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	int failure = pthread_create(thread, NULL, run, argument);

	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return failure;
}

static inline void weir_unlock_at(pthread_mutex_t **mutex)
{
	pthread_mutex_unlock(*mutex);
}

/* Locks the mutex until the end of the block. */
#define WEIR_HOLD(mutex)                                              \
	WEIR_CLEANUP(weir_unlock_at) pthread_mutex_t *held = (mutex); \
	pthread_mutex_lock(held)
