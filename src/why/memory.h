/* What lies at an address of a process. */
#pragma once

#include "why/state.h"

/*
 * For a thread in a futex call: "ledger", "bank+0x28", "/dev/shm/jobs+0x40" or "0x55d0c0de". The
 * object there has at most `size` bytes, and a variable that is no larger is named without an
 * offset.
 */
const char *weir_why_name_address(struct weir_why *why, const struct weir_why_thread *thread,
				  uint64_t address, size_t size);
/* Whether the memory at the thread's `address` is shared, and `other` may have it mapped too. */
bool weir_why_shares_memory(const struct weir_why_thread *thread, uint64_t address, pid_t other);

/* Appends a struct weir_range for each mapping that can be written to. */
void weir_why_list_writable(const struct weir_why_thread *thread, struct weir_buffer *ranges);
