/* Code and data that a naive probe would harm, miss or misread. */
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>

#include "scenes.h"

#define FUNCTION(name, code)                                                          \
	__asm__(".text\n.globl " #name "\n.type " #name ",@function\n" #name ":" code \
		"\n.size " #name ",.-" #name "\n")
#define KEPT __attribute__((noipa))

/* Each returns the byte 0xc3 of a table in its middle, which would be a ret. */
long table_after_return(long), table_jumped_over(long), table_called_over(long);
FUNCTION(table_after_return, "lea 1f(%rip),%rax; movzbl (%rax,%rdi),%eax; ret; 1: .byte 0x90,0xc3");
FUNCTION(table_jumped_over,
	 "jmp 2f; 1: .byte 0x90,0xc3; 2: lea 1b(%rip),%rax; movzbl (%rax,%rdi),%eax; ret");
FUNCTION(table_called_over, "call 2f; .byte 0x90,0xc3; 2: pop %rax; movzbl (%rax,%rdi),%eax; ret");

/* The kernel refuses their first instructions. Each returns its second argument. */
long locks(long *, long), locks_an_argument(long *, long), starts_with_vector(long *, long);
FUNCTION(locks, "lock incq (%rdi); mov %rsi,%rax; ret");
FUNCTION(locks_an_argument, "lock xadd %rsi,(%rdi); mov (%rdi),%rax; sub %rsi,%rax; ret");
FUNCTION(starts_with_vector, "vpxor %xmm0,%xmm0,%xmm0; mov %rsi,%rax; ret");
long has_no_size(long *, long);
__asm__(".text\n.globl has_no_size\n.type has_no_size,@function\nhas_no_size: mov %rsi,%rax; ret");

void drain(long *);
FUNCTION(drain, "decq (%rdi); jg drain; ret");

/* Each counts its argument down, and goes back by an indirect jump. Only the last makes calls so.
 */
void by_switch(long *), by_table(long *), by_label(long *), by_variable(long *),
	by_distance(long *), behind_start(long *), by_functions(long *);
#define COUNT_DOWN "xor %eax,%eax; decq (%rdi); setg %al;"
#define TABLE(entries) ".pushsection .data.rel.ro,\"aw\"; .balign 8; 9:" entries "; .popsection"
FUNCTION(by_switch,
	 "0:" COUNT_DOWN
	 "lea 9f(%rip),%rdx; movslq (%rdx,%rax,4),%rax; add %rdx,%rax; jmp *%rax; 1: ret;" TABLE(
		 ".long 1b-9b,0b-9b"));
FUNCTION(by_table,
	 "0:" COUNT_DOWN "lea 9f(%rip),%rdx; jmp *(%rdx,%rax,8); 1: ret;" TABLE(".quad 1b,0b"));
FUNCTION(
	by_label,
	"0: lea 0b(%rip),%rax; lea 1f(%rip),%rdx; decq (%rdi); cmovg %rax,%rdx; jmp *%rdx; 1: ret");
FUNCTION(
	by_variable,
	"0: lea 0b(%rip),%rax; lea 1f(%rip),%rdx; decq (%rdi); cmovg %rax,%rdx; mov %rdx,label(%rip); jmp *label(%rip); 1: ret; .lcomm label,8");
FUNCTION(
	by_distance,
	"0:" COUNT_DOWN
	"lea 9f(%rip),%rdx; movslq (%rdx,%rax,4),%rax; lea 0b(%rip),%rdx; add %rdx,%rax; jmp *%rax; 1: ret;" TABLE(
		".long 1b-0b,0"));
FUNCTION(
	behind_start,
	".cfi_startproc; sub $8,%rsp; .cfi_adjust_cfa_offset 8; 0: nop; lea 0b(%rip),%rax; lea 1f(%rip),%rdx; decq (%rdi); cmovg %rax,%rdx; jmp *%rdx; 1: add $8,%rsp; .cfi_adjust_cfa_offset -8; ret; .cfi_endproc");
FUNCTION(by_functions,
	 COUNT_DOWN "lea 9f(%rip),%rdx; jmp *(%rdx,%rax,8);" TABLE(".quad drain,by_functions"));

static void switches(void)
{
	void (*const functions[])(long *) = { by_switch,   by_table,	 by_label,    by_variable,
					      by_distance, behind_start, by_functions };

	for (size_t index = 0; index < 3 * sizeof(functions) / sizeof(*functions); index++)
		functions[index / 3](&(long){ 10 });
}

long retries(long is_ready, long result);
FUNCTION(retries, "test %rdi,%rdi; jz prepares; mov %rsi,%rax; ret");
FUNCTION(prepares, "inc %rdi; jmp retries");

static void retry(void)
{
	for (long result = 7; result <= 8; result++)
		CHECK(retries(0, result) == result);
}

static void tables(void)
{
	CHECK(table_after_return(1) == 0xc3);
	CHECK(table_jumped_over(1) == 0xc3);
	CHECK(table_called_over(1) == 0xc3);
}

static void refused(void)
{
	long total = 0;

	for (long number = 1; number <= 3; number++) {
		CHECK(locks(&total, number) == number);
		CHECK(locks_an_argument(&total, number) == number);
		CHECK(has_no_size(&total, number) == number);
		CHECK(!__builtin_cpu_supports("avx") ||
		      starts_with_vector(&total, number) == number);
	}
}

static void loops(void)
{
	for (int round = 0; round < 3; round++)
		drain(&(long){ 10 });
}

static void clocks(void)
{
	struct timeval now;

	for (int round = 0; round < 3; round++) {
		printf("%ld\n", time(NULL));
		gettimeofday(&now, NULL);
	}
}

volatile int count;

static void vforks(void)
{
	for (int round = 0; round < 3; round++) {
		pid_t child = vfork(); /* NOLINT */

		if (!child) {
			count++; /* NOLINT */
			_exit(0);
		}
		expect_success_of(child);
	}
	count++;
}

KEPT volatile int *map_counter(int sharing)
{
	return mmap(NULL, 4096, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
}

static void forks(void)
{
	volatile int *counter = map_counter(number_argument(0) ? MAP_SHARED : MAP_PRIVATE);

	for (int round = 0; round < 3; round++) {
		pid_t child = fork();

		if (!child) {
			++*counter;
			_exit(0);
		}
		expect_success_of(child);
	}
	++*counter;
}

static void writes_out(void)
{
	count = 7;
	CHECK(write(-1, (void *)&count, sizeof(count)) < 0);
}

struct account {
	long id;
	volatile long credit;
};

KEPT struct account *open_account(void)
{
	return calloc(1, sizeof(struct account));
}

static void frees(void)
{
	for (long round = 1; round <= 2; round++) {
		struct account *account = open_account();

		account->credit = round;
		free(account);
		account = malloc(sizeof(*account));
		account->credit = 99;
		free(account);
	}
}

static ucontext_t scheduler, coroutine;

KEPT void pauses(void)
{
	swapcontext(&coroutine, &scheduler);
	mark(1);
}

static void coroutines(void)
{
	char on_own_stack[64 * 1024];

	getcontext(&coroutine);
	coroutine.uc_stack.ss_size = sizeof(on_own_stack);
	coroutine.uc_stack.ss_sp = number_argument(0) ? on_own_stack : malloc(sizeof(on_own_stack));
	coroutine.uc_link = &scheduler;
	makecontext(&coroutine, pauses, 0);
	swapcontext(&scheduler, &coroutine);
	mark(2);
	swapcontext(&scheduler, &coroutine);
}

static void *in_thread(void *unused)
{
	tables();
	if (!fork()) {
		tables();
		_exit(0);
	}
	wait(NULL);
	return NULL;
}

static void threads(void)
{
	pthread_t thread;

	pthread_create(&thread, NULL, in_thread, NULL);
	pthread_join(thread, NULL);
}

/* The program gets a copy of the C library's variable. */
static void options(void)
{
	CHECK(getopt(2, (char *[]){ "awkward", "-a", NULL }, "a") == 'a');
	CHECK(optind == 2);
}

/* QEMU hangs if the instruction that a probe steps is the one that writes a watched variable. */
KEPT void tick(int number)
{
	mark(number);
	count = number;
	mark(number);
}

static void ticks(void)
{
	puts("ready");
	fflush(stdout);
	getchar();
	tick(number_argument(0));
}

#define ON_OWN_PAGE KEPT __attribute__((section("hot")))

ON_OWN_PAGE __attribute__((aligned(4096))) int serve(int number)
{
	volatile int kept = number;

	return kept * 3 + 1;
}

ON_OWN_PAGE int serve_rarely(int number)
{
	volatile int kept = number;

	return kept * 5 + 2;
}

static void *serve_often(void *function)
{
	for (int number = 0; number < 100; number++)
		CHECK(((int (*)(int))function)(number) == number * 3 + 1);
	return NULL;
}

static volatile int own_traps;

static void count_trap(int signal)
{
	own_traps++;
}

/* Copies a page of its code, and with an argument of 1 puts the copy in the place of the original.
 */
/* Runs the copy only once it has had a byte of input. */
static void copies_for_later(void)
{
	char *copy = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char byte;

	memcpy(copy, serve, 4096);
	CHECK(mprotect(copy, 4096, PROT_READ | PROT_EXEC) == 0);
	CHECK(mremap(copy, 4096, 4096, MREMAP_MAYMOVE | MREMAP_FIXED, serve) == serve);
	CHECK(read(STDIN_FILENO, &byte, 1) == 1);
	dprintf(STDERR_FILENO, "served %ld\n", (long)serve(1));
}

static void copies(void)
{
	char *copy = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	void (*own_trap)(void) = memcpy(copy + 4096, "\xcc\xc3", 2);
	pthread_t threads[4];

	CHECK(serve(1) == 4);
	memcpy(copy, serve, 4096);
	CHECK(mprotect(copy, 8192, PROT_READ | PROT_EXEC) == 0);
	if (number_argument(0))
		copy = mremap(copy, 4096, 4096, MREMAP_MAYMOVE | MREMAP_FIXED, serve);
	for (int index = 0; index < 4; index++)
		pthread_create(&threads[index], NULL, serve_often, copy);
	for (int index = 0; index < 4; index++)
		pthread_join(threads[index], NULL);
	CHECK(serve_rarely(1) == 7);
	signal(SIGTRAP, count_trap);
	own_trap();
	CHECK(own_traps == 1);
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "tables", tables },
		{ "refused", refused },
		{ "loops", loops },
		{ "switches", switches },
		{ "retries", retry },
		{ "clocks", clocks },
		{ "vforks", vforks },
		{ "forks", forks },
		{ "writes-out", writes_out },
		{ "frees", frees },
		{ "coroutines", coroutines },
		{ "threads", threads },
		{ "options", options },
		{ "ticks", ticks },
		{ "copies", copies },
		{ "copies-for-later", copies_for_later },
		{ 0 },
	};

	return play_scene(scenes, argv);
}
