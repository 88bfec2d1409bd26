/* Writes variables of every kind, in the way that its argument names. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define FRAME __attribute__((noinline))

struct account {
	char owner[12];
	volatile short credit;
};

volatile long balance = 1;
struct account *current;
static volatile struct {
	double ratio;
	float scale;
	struct {
		unsigned char kind;
		int max;
	} limits[3];
	unsigned ready : 1;
	int level : 5;
	unsigned long mask;
	void *next;
} config;

FRAME static void withdraw(long amount)
{
	static volatile unsigned short calls;

	calls++;
	balance -= amount; /* line of withdraw */
}

FRAME static void overdraw(void)
{
	withdraw(-9);
	withdraw(9);
	withdraw(5);
	withdraw(-4);
}

FRAME static void configure(void)
{
	config.ratio = 0.1;
	config.scale = -2.5F;
	config.limits[1].max = 7;
	config.limits[2].kind = 200;
	config.limits[2].max = -70000;
	config.level = -3;
	config.mask = -1UL;
	config.next = (void *)0x1000;
}

FRAME static void *teller(void *amount)
{
	withdraw((long)amount);
	return NULL;
}

static void threads(void)
{
	for (long amount = 1; amount <= 3; amount++) {
		pthread_t thread;

		pthread_create(&thread, NULL, teller, (void *)amount);
		pthread_join(thread, NULL);
	}
}

static void forks(void)
{
	if (fork() == 0) {
		withdraw(2);
		_exit(0);
	}
	wait(NULL);
	withdraw(3);
}

FRAME static void load_balance(void)
{
	long stored = 42;
	int ends[2];

	if (pipe(ends) || write(ends[1], &stored, sizeof(stored)) < 0 ||
	    read(ends[0], (void *)&balance, sizeof(balance)) < 0)
		exit(1);
	withdraw(2);
}

FRAME struct account *open_account(void)
{
	return calloc(1, sizeof(struct account));
}

FRAME struct account *open_numbered(int number)
{
	return number < 0 ? NULL : calloc(1, sizeof(struct account));
}

static void accounts(void)
{
	struct account *all[6];

	for (int number = 0; number < 6; number++)
		all[number] = open_numbered(number);
	for (int number = 0; number < 6; number++)
		all[number]->credit = 10 + number;
}

FRAME static void spend(void)
{
	current->credit -= 20;
}

static void heap(void)
{
	current = open_account();
	spend();
	spend();
}

static void waits(void)
{
	current = open_account();
	puts("ready");
	fflush(stdout);
	while (getchar() != EOF)
		spend();
}

static void nothing(void)
{
}

static void plugin(void)
{
	void (*call_back)(void (*)(void)) = dlsym(dlopen(getenv("PLUGIN"), RTLD_NOW), "call_back");

	call_back(nothing);
}

static const struct {
	const char *name;
	void (*play)(void);
} scenes[] = {
	{ "overdraw", overdraw }, { "configure", configure }, { "threads", threads },
	{ "forks", forks },	  { "read", load_balance },   { "heap", heap },
	{ "waits", waits },	  { "plugin", plugin },	      { "accounts", accounts },
};

int main(int count, char **words)
{
	for (size_t index = 0; index < sizeof(scenes) / sizeof(scenes[0]); index++) {
		if (!strcmp(words[1], scenes[index].name))
			scenes[index].play();
	}
	puts("finished");
	return 0;
}
