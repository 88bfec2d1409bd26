/*
 * A program in this folder includes this file and defines `static void calls(void)`. It runs in an
 * empty directory, at fixed addresses, without -f. From calls() on, each line of weir must be that
 * of strace, but for what differs between two runs of strace. A call that would change the machine
 * is made so that it fails, or only pretended.
 *
 * Each program is compared without options and with -v, as a 64-bit and as a 32-bit program. One
 * named *_recent.c is compared with strace 7.2. These lines may stand in its opening comment:
 *
 *	Also with: -y -s 4	(once for each further set of options)
 *	Only on: x86-64		(or i386)
 *	Needs: root
 */
#pragma once

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "syscall/generated/numbers.h"

#ifdef __i386__
#define NUMBER_OF(name, native, compat) NR_##name = (compat),
/* A 64-bit argument, which takes two registers here. */
#define WIDE(value) (uint32_t)(value), (uint32_t)((uint64_t)(value) >> 32)
#else
#define NUMBER_OF(name, native, compat) NR_##name = (native),
#define WIDE(value) (value)
#endif

enum {
	WEIR_SYSCALLS(NUMBER_OF)
};

/* Like syscall(2), with 0 in the other registers. Does nothing if this ABI has no such call. */
#define CALL(name, ...) CALL_NUMBER(NR_##name, __VA_OPT__(__VA_ARGS__, ) 0, 0, 0, 0, 0, 0, 0)
#define CALL_NUMBER(...) CALL_PADDED(__VA_ARGS__)
#define CALL_PADDED(number, a, b, c, d, e, f, ...) \
	make_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

/* From now on the kernel does not run this call, which returns 0 and leaves memory as it is. */
#define PRETEND(name) pretend(NR_##name, 0)
#define PRETEND_FAILURE(name, error) pretend(NR_##name, error)

/* Copies of a value, or of some, that end at an unmapped page. */
#define EDGE(type, ...) ((__typeof__(type) *)edge(&(type){ __VA_ARGS__ }, sizeof(type)))
#define EDGE_ARRAY(type, ...) \
	((__typeof__(type) *)edge((type[]){ __VA_ARGS__ }, sizeof((type[]){ __VA_ARGS__ })))

#define BAD ((void *)0xbad0)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Descriptors that are closed as a sign to tests/e2e/test_calls.py. */
enum {
	SIGN_COMPARE = -1001,
	SIGN_IGNORE = -1002,
	SIGN_EXPECT = -1003,
};

static bool is_comparing, is_expecting;
/* Then a variant would start again without end, if it met a signal. */
static bool pretends_restart;
/* What edge() has handed out. */
static struct {
	char *start, *end;
} edges[1 << 14];
static size_t edge_count;

static inline void map_at(char *address, size_t size)
{
	if (mmap(address, size, PROT_READ | PROT_WRITE,
		 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != address)
		abort();
}

static inline void add_filter(struct sock_filter *steps, size_t count)
{
	struct sock_fprog program = { count, steps };
	const int set_no_new_privs = 38; /* its header clashes with some that the programs need */

	if (syscall(NR_prctl, set_no_new_privs, 1L, 0L, 0L, 0L) ||
	    syscall(NR_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program))
		abort();
}

#ifdef EDGES
#include "edges.h"
#endif

static inline long make_call(long number, long a, long b, long c, long d, long e, long f)
{
	if (number < 0) {
		errno = ENOSYS;
		return -1;
	}
#ifdef EDGES
	if (is_comparing && !is_expecting && !pretends_restart)
		vary((struct variant){ number, { a, b, c, d, e, f } });
#endif
	is_expecting = false;
	return syscall(number, a, b, c, d, e, f);
}

/* Switches comparing off, around calls that only prepare, or on. Returns what it was. */
static inline bool compare(bool on)
{
	bool before = is_comparing;

	is_comparing = on;
#ifndef EDGES
	syscall(NR_close, on ? SIGN_COMPARE : SIGN_IGNORE);
#endif
	return before;
}

/*
 * Where weir differs from strace on purpose: its next line without options, with one space before
 * the "=" and * for any text. Under options, the line must be one that expect_with() has given for
 * them, and otherwise this one.
 */
static inline void expect_with(const char *options, const char *line)
{
#ifndef EDGES
	char text[1024];

	syscall(NR_close, SIGN_EXPECT);
	syscall(NR_write, STDOUT_FILENO, text,
		snprintf(text, sizeof(text), "%s\n%s", options, line) + 1);
#endif
	is_expecting = true;
}

static inline void expect(const char *line)
{
	expect_with("", line);
}

/* `size` bytes, copied or with NULL zeros, that end at an unmapped page. */
static inline void *edge(const void *bytes, size_t size)
{
	static char *next = (char *)0x20000000;
	size_t page = getpagesize();
	size_t room = (size / page + 1) * page;
	bool before = compare(false);
	char *start = next + room - size;

	map_at(next, room);
	compare(before);
	if (edge_count == COUNT(edges))
		abort();
	edges[edge_count].start = start;
	edges[edge_count++].end = next + room;
	next += room + page;
	return bytes ? memcpy(start, bytes, size) : start;
}

static inline char *edge_string(const char *text)
{
	return edge(text, strlen(text) + 1);
}

/* The same, with the bytes 0x80, 0x81 and so on, which show every offset, size and sign. */
static inline void *pattern(size_t size)
{
	unsigned char *bytes = edge(NULL, size);

	for (size_t i = 0; i < size; i++)
		bytes[i] = 0x80 + i % 0x80;
	return bytes;
}

static inline void pretend(int number, int error)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	bool before = compare(false);

	pretends_restart |= error >= 512;
	add_filter(steps, COUNT(steps));
	compare(before);
}

static void calls(void);

int main(void)
{
#ifdef EDGES
	prepare_variants();
#endif
	compare(true);
	calls();
	_exit(0);
}
