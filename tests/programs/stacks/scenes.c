/* Each scene makes one getppid call, from a stack that is hard to unwind in its own way. */
#define _GNU_SOURCE
#include <alloca.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Keeps the call before it from becoming a jump. */
#define STAY __asm__ volatile("" ::: "memory")
#define FRAME __attribute__((noinline, used))

static const char *argument;

FRAME static void leaf(void)
{
	syscall(SYS_getppid); /* line of leaf */
	STAY;
}

static inline __attribute__((always_inline)) void inlined(void)
{
	leaf(); /* line of inlined */
	STAY;
}

FRAME static void plain(void)
{
	inlined(); /* line of plain */
	STAY;
}

FRAME static void realigned(void)
{
	__attribute__((aligned(128))) char fixed[128];
	char *growing = alloca(getpid() % 64 + 1);

	__asm__ volatile("" ::"r"(fixed), "r"(growing) : "memory");
	leaf();
	STAY;
}

FRAME static void handler(int number)
{
	leaf();
	STAY;
}

FRAME static void interrupted(void)
{
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = handler }, NULL);
	raise(SIGUSR1);
	STAY;
}

/* The argument is the flags of the signal stack. */
FRAME static void diverted(void)
{
	const size_t size = 64 * 1024;

	sigaltstack(&(stack_t){ malloc(size), (int)strtoul(argument, NULL, 0), size }, NULL);
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = handler, .sa_flags = SA_ONSTACK },
		  NULL);
	raise(SIGUSR1);
	STAY;
}

/* Its frame holds what the kernel writes for a handler on a signal stack. */
FRAME static void littered(void)
{
	_Alignas(64) ucontext_t context = { .uc_flags = 7 };

	context.uc_stack = (stack_t){ (char *)&context - 4096, 0, 8192 };
#ifdef __x86_64__
	context.uc_mcontext.gregs[REG_CSGSFS] = 0x33;
#endif
	context.uc_mcontext.fpregs = (void *)((char *)&context + 448);
	leaf();
	__asm__ volatile("" : : "r"(&context) : "memory");
}

int stock;

/* Optimized, its first instruction is the write, which the kernel cannot emulate for a probe. */
__attribute__((noipa)) void restock(int count)
{
	stock = count;
}

FRAME static void stepped(void)
{
	restock(7);
	STAY;
}

FRAME static void *worker(void *unused)
{
	leaf();
	return NULL;
}

static void threaded(void)
{
	pthread_t thread;

	pthread_create(&thread, NULL, worker, NULL);
	pthread_join(thread, NULL);
}

FRAME static void forked(void)
{
	if (fork() == 0) {
		leaf();
		_exit(0);
	}
	wait(NULL);
}

FRAME static void recurse(int depth)
{
	if (depth > 1)
		recurse(depth - 1);
	else
		leaf();
	STAY;
}

static void deep(void)
{
	recurse(atoi(argument));
}

FRAME static void loaded(void)
{
	void *library = dlopen(argument, RTLD_NOW);
	void (*call_back)(void (*)(void)) = dlsym(library, "call_back");

	call_back(leaf);
	dlclose(library);
}

/* As a JIT does: code with a frame pointer, named in a map file, and then replaced. */
FRAME static void generated(void)
{
	/* push %rbp; mov %rsp, %rbp; call *%rdi; pop %rbp; ret */
	static const unsigned char code[] = { 0x55, 0x48, 0x89, 0xe5, 0xff, 0xd7, 0x5d, 0xc3 };
	void *page = mmap(NULL, sizeof(code), PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char path[64];

	snprintf(path, sizeof(path), "/tmp/perf-%d.map", getpid());
	FILE *map = fopen(path, "w");

	fprintf(map, "%lx 8 outdated\n%lx 8 %s\n", (long)page, (long)page, argument);
	fclose(map);
	puts(path);
	memcpy(page, code, sizeof(code));
	((void (*)(void (*)(void)))page)(leaf);
	STAY;
}

FRAME static void waiting(void)
{
	puts("ready");
	fflush(stdout);
	getchar();
	leaf();
	STAY;
}

FRAME static void *survivor(void *first)
{
	pthread_join((pthread_t)first, NULL);
	waiting();
	exit(0);
}

static void leaderless(void)
{
	pthread_t thread;

	pthread_create(&thread, NULL, survivor, (void *)pthread_self());
	pthread_exit(NULL);
}

/* A JIT that has given up root before it writes its map. It lives until its input ends. */
static void demoted(void)
{
	if (setgid(65534) || setuid(65534))
		exit(1);
	generated();
	fflush(stdout);
	getchar();
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

FRAME static void *locker(void *unused)
{
	pthread_mutex_lock(&mutex);
	return NULL;
}

FRAME static void deadlocked(void)
{
	pthread_t thread;

	pthread_mutex_lock(&mutex);
	pthread_create(&thread, NULL, locker, NULL);
	pthread_join(thread, NULL);
	STAY;
}

static double cpu_seconds(void)
{
	struct timespec used;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
	return used.tv_sec + used.tv_nsec / 1e9;
}

/* For sampling: time in the program itself, in the vDSO and in the kernel. */
FRAME static void busy(void)
{
	struct timespec now;

	while (cpu_seconds() < atof(argument)) {
		for (volatile int turn = 0; turn < 100; turn++)
			;
		for (int turn = 0; turn < 10; turn++)
			clock_gettime(CLOCK_MONOTONIC, &now);
	}
}

static const struct {
	const char *name;
	void (*play)(void);
} scenes[] = {
	{ "plain", plain },	  { "realigned", realigned },	{ "interrupted", interrupted },
	{ "threaded", threaded }, { "forked", forked },		{ "deep", deep },
	{ "loaded", loaded },	  { "generated", generated },	{ "waiting", waiting },
	{ "busy", busy },	  { "leaderless", leaderless }, { "deadlocked", deadlocked },
	{ "diverted", diverted }, { "stepped", stepped },	{ "demoted", demoted },
	{ "littered", littered },
};

int main(int count, char **words)
{
	argument = words[2];
	for (size_t index = 0; index < sizeof(scenes) / sizeof(scenes[0]); index++) {
		if (!strcmp(words[1], scenes[index].name))
			scenes[index].play();
	}
	return 0;
}
