// SPDX-License-Identifier: MIT OR GPL-2.0-only
/* Names one kernel address on request. Reading all of /proc/kallsyms takes a tenth of a second. */
#include <linux/bpf.h>

#include <bpf/bpf_helpers.h>

enum {
	KSYM_TEXT_SIZE = 640
};

__u64 address;
char text[KSYM_TEXT_SIZE];

SEC("syscall")
int name_address(void *context)
{
	static const char format[] = "%pS";

	return bpf_snprintf(text, sizeof(text), format, &address, sizeof(address)) < 0;
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
