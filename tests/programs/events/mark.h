/* Numbered syscalls that do nothing, and functions that stay functions. */
#pragma once

#include <sys/syscall.h>

#define FUNCTION __attribute__((noinline, noclone))

/* getpgid(-number). Inline, so that it leaves the stack as it is. */
static inline __attribute__((always_inline)) void mark(long number)
{
	long result = SYS_getpgid;

	__asm__ volatile("syscall" : "+a"(result) : "D"(-number) : "rcx", "r11", "memory");
}
