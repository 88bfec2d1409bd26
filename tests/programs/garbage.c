/*
 * Makes every call with random arguments, which point into random memory. A seccomp filter answers
 * in the kernel's place. Usage: garbage SEED ROUNDS [changing]
 */
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <linux/filter.h>
#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/seccomp.h>

enum {
	SIZE = 64 * 1024,
	CALLS = 480,
	/* These two pass every filter, and kill a program that makes them by itself. */
	URETPROBE = 335,
	UPROBE = 336,
	/* In the last argument, to have the call fail. */
	FAIL = 1 << 0,
};

static unsigned long *const memory = (void *)0x20000000;

/* Small numbers, pointers into the memory or near its end, huge lengths, and noise. */
static unsigned long pick(unsigned int *seed)
{
	unsigned long noise = rand_r(seed);

	noise = noise * RAND_MAX + rand_r(seed);
	switch (rand_r(seed) % 10) {
	case 0:
		return 0;
	case 1 ... 3:
		return noise % 40;
	case 4 ... 6:
		return (unsigned long)memory + noise % SIZE / sizeof(long) * sizeof(long);
	case 7:
		return (unsigned long)memory + SIZE - noise % 64;
	case 8:
		return -1UL >> noise % (8 * sizeof(long));
	default:
		return noise;
	}
}

static void fill(unsigned int *seed)
{
	for (size_t i = 0; i < SIZE / sizeof(long); i++)
		((volatile unsigned long *)memory)[i] = pick(seed);
}

static void *keep_changing(void *unused)
{
	for (unsigned int seed = 0;;)
		fill(&seed);
	return NULL;
}

static void disarm(void)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[5])),
		BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, FAIL, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO),
	};
	struct sock_fprog program = { sizeof(steps) / sizeof(*steps), steps };

	if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
	    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program))
		abort();
}

/* Attributes that hold themselves to the end of the memory, and then ones with random lengths. */
static void send_netlink(int fd, int type, unsigned int *seed)
{
	struct nlmsghdr *header = (void *)memory;
	struct nlattr *attributes = (void *)(header + 1);
	size_t count = (SIZE - sizeof(*header)) / sizeof(*attributes);

	for (int lying = 0; lying < 2; lying++) {
		*header = (struct nlmsghdr){ lying ? pick(seed) : SIZE, type };
		for (size_t i = 0; i < count; i++)
			attributes[i] = lying ? (struct nlattr){ pick(seed), rand_r(seed) % 32 }
					      : (struct nlattr){ (count - i) * sizeof(*attributes),
								 RTA_MULTIPATH };
		send(fd, header, SIZE, 0);
	}
}

int main(int count, char **words)
{
	unsigned int seed = strtoul(words[1], NULL, 10);
	int netlink = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
	pthread_t thread;

	if (mmap(memory, SIZE, PROT_READ | PROT_WRITE,
		 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != memory)
		abort();
	if (count > 3)
		pthread_create(&thread, NULL, keep_changing, NULL);
	disarm();
	for (long rounds = strtol(words[2], NULL, 10); rounds > 0; rounds--) {
		fill(&seed);
		for (int number = 0; number < CALLS; number++) {
			unsigned long a[6];

			for (int i = 0; i < 6; i++)
				a[i] = pick(&seed);
			if (number != SYS_exit_group &&
			    (sizeof(long) == 4 || (number != URETPROBE && number != UPROBE)))
				syscall(number, a[0], a[1], a[2], a[3], a[4], a[5]);
		}
	}
	for (int type = NLMSG_ERROR; type <= RTM_NEWRULE; type += 2)
		send_netlink(netlink, type, &seed);
	_exit(0);
}
