/* Two threads take two locks in opposite orders. */
#include <pthread.h>
#include <stddef.h>

static pthread_mutex_t accounts = PTHREAD_MUTEX_INITIALIZER, ledger = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t both;

static void *transfer(void *unused)
{
	pthread_mutex_lock(&accounts);
	pthread_barrier_wait(&both);
	pthread_mutex_lock(&ledger);
	return NULL;
}

static void *audit(void *unused)
{
	pthread_mutex_lock(&ledger);
	pthread_barrier_wait(&both);
	pthread_mutex_lock(&accounts);
	return NULL;
}

int main(void)
{
	pthread_t first, second;

	pthread_barrier_init(&both, NULL, 2);
	pthread_create(&first, NULL, transfer, NULL);
	pthread_create(&second, NULL, audit, NULL);
	pthread_join(first, NULL);
	return 0;
}
