/*
 * From Linux 7.0 a tp_btf program can be preempted, and until it goes on the kernel skips it for
 * every other task on that CPU. There, the syscall probes go on perf's tracepoints, which cost more
 * but run with preemption off, and the programs of rare events have spare copies.
 */
#pragma once

#include "base/error.h"

struct bpf_link;
struct bpf_object;
struct bpf_program;

bool weir_preemption_reaches_probes(void);
/* Under PREEMPT_RT a thread of the kernel passes on the signals that programs send. */
bool weir_preemption_is_real_time(void);
/* Call it once the other programs are chosen. A spare is loaded only if its original is. */
void weir_preemption_choose_spares(struct bpf_object *object, bool wanted);
/* Attaches a program to a tracepoint, as "system:name", unless the program is not loaded. */
struct weir_error *weir_preemption_attach(const struct bpf_program *program, const char *tracepoint,
					  struct bpf_link **link);
/* For either skeleton. */
#define WEIR_PREEMPTION_ATTACH_SYSCALLS(programs)                                          \
	(weir_preemption_attach((programs)->progs.on_perf_enter, "raw_syscalls:sys_enter", \
				&(programs)->links.on_perf_enter)                          \
		 ?: weir_preemption_attach((programs)->progs.on_perf_exit,                 \
					   "raw_syscalls:sys_exit",                        \
					   &(programs)->links.on_perf_exit))
/* At most this often, the kernel has run neither one of the programs nor a spare of it. */
uint64_t weir_preemption_count_skips(const struct bpf_object *object);
