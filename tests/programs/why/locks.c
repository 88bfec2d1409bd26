/* Threads that hang on locks. Each is named for its part, and none sleeps to put them in order. */
#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "scenes.h"

enum {
	FUTEX_WAIT_PRIVATELY = 128,
	PAGE = 4096,
	HOUR = 3600,
};

static pthread_mutex_t first, second;
static pthread_mutex_t *one = &first, *other = &second;
static pthread_rwlock_t table = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t work = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t both;
static sem_t done;

struct part {
	const char *name;
	void (*play)(void);
};

static void *play_part(void *argument)
{
	const struct part *part = argument;

	prctl(PR_SET_NAME, part->name);
	part->play();
	return NULL;
}

static pthread_t start(const char *name, void (*play)(void))
{
	struct part *part = malloc(sizeof(*part));
	pthread_t thread;

	*part = (struct part){ name, play };
	CHECK(!pthread_create(&thread, NULL, play_part, part));
	return thread;
}

static int has_option(const char *option)
{
	return scene_arguments[0] && !strcmp(scene_arguments[0], option);
}

static void make_mutexes(int sharing)
{
	pthread_mutexattr_t kind;

	pthread_mutexattr_init(&kind);
	pthread_mutexattr_setpshared(&kind, sharing);
	if (has_option("recursive"))
		pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_RECURSIVE);
	if (has_option("checked"))
		pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ERRORCHECK);
	if (has_option("robust"))
		pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
	if (has_option("inheriting"))
		pthread_mutexattr_setprotocol(&kind, PTHREAD_PRIO_INHERIT);
	CHECK(!pthread_mutex_init(one, &kind) && !pthread_mutex_init(other, &kind));
	pthread_barrier_init(&both, NULL, 2);
}

static void transfer(void)
{
	struct timespec deadline = { time(NULL) + HOUR };

	pthread_mutex_lock(one);
	pthread_barrier_wait(&both);
	CHECK(has_option("timed") ? pthread_mutex_timedlock(other, &deadline)
				  : pthread_mutex_lock(other));
}

static void audit(void)
{
	pthread_mutex_lock(other);
	pthread_barrier_wait(&both);
	CHECK(pthread_mutex_lock(one));
}

static void cycle(void)
{
	make_mutexes(PTHREAD_PROCESS_PRIVATE);
	pthread_t thread = start("transfer", transfer);

	start("audit", audit);
	pthread_join(thread, NULL);
}

static void lock_one(void)
{
	CHECK(!pthread_mutex_lock(one));
}

/* So many threads wait for a mutex whose owner sleeps. */
static void held(void)
{
	make_mutexes(PTHREAD_PROCESS_PRIVATE);
	lock_one();
	for (long i = number_argument(1); i; i--)
		start("waiter", lock_one);
	sleep(HOUR);
}

static void posted(void)
{
	sem_t local;

	make_mutexes(PTHREAD_PROCESS_PRIVATE);
	sem_init(&local, 0, 0);
	lock_one();
	CHECK(!sem_wait(&local));
}

static void twice(void)
{
	make_mutexes(PTHREAD_PROCESS_PRIVATE);
	lock_one();
	lock_one();
}

static void dead_owner(void)
{
	make_mutexes(PTHREAD_PROCESS_PRIVATE);
	pthread_join(start("owner", lock_one), NULL);
	lock_one();
}

/* The child has a copy of the mutex, or with "shared" and others the same one. */
static void forked(void)
{
	if (scene_arguments[0])
		one = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	make_mutexes(scene_arguments[0] ? PTHREAD_PROCESS_SHARED : PTHREAD_PROCESS_PRIVATE);
	lock_one();
	if (!fork())
		play_part(&(struct part){ "child", lock_one });
	wait(NULL);
}

static void read_table(void)
{
	CHECK(!pthread_rwlock_rdlock(&table));
}

static void write_table(void)
{
	CHECK(!pthread_rwlock_wrlock(&table));
}

static void written(void)
{
	write_table();
	start("reader", read_table);
	start("writer", write_table);
	pause();
}

static void being_read(void)
{
	read_table();
	start("writer", write_table);
	pause();
}

static void print(void)
{
	CHECK(puts("") >= 0);
}

static void stream(void)
{
	flockfile(stdout);
	start("printer", print);
	pause();
}

static void wait_for_work(void)
{
	lock_one();
	for (;;)
		pthread_cond_wait(&work, one);
}

static void wait_until_done(void)
{
	CHECK(!sem_wait(&done));
}

static void idle(void)
{
	for (int i = 0; i < 3; i++)
		start("worker", wait_for_work);
	pthread_join(start("reaper", wait_until_done), NULL);
}

/* A lock of the program's own, whose bytes are those of a mutex that this thread holds. */
static void lookalike(void)
{
	static int words[10] = { 2, 0, 0, 1 };

	words[2] = getpid();
	CHECK(!syscall(SYS_futex, words, FUTEX_WAIT_PRIVATELY, 2, NULL));
}

static void hold_in_turn(void)
{
	for (;;) {
		lock_one();
		pthread_mutex_lock(other);
		usleep(1);
		pthread_mutex_unlock(other);
		pthread_mutex_unlock(one);
	}
}

static void busy(void)
{
	for (int i = 0; i < 4; i++)
		start("worker", hold_in_turn);
	print();
	fflush(stdout);
	pause();
}

static __attribute__((noinline)) void spin(void)
{
	for (;;)
		__asm__ volatile("");
}

static void spinning(void)
{
	lock_one();
	start("waiter", lock_one);
	spin();
}

static void vforked(void)
{
	/* NOLINTNEXTLINE: the parent is to hang */
	if (!vfork())
		pause();
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "cycle", cycle },	    { "held", held },	  { "twice", twice },
		{ "dead", dead_owner },	    { "forked", forked }, { "written", written },
		{ "read", being_read },	    { "stream", stream }, { "idle", idle },
		{ "lookalike", lookalike }, { "busy", busy },	  { "spinning", spinning },
		{ "vforked", vforked },	    { "posted", posted }, { 0 },
	};

	prctl(PR_SET_NAME, "main");
	sem_init(&done, 0, 0);
	return play_scene(scenes, argv);
}
