/* A BPF ring buffer on which threads ring with the numbers of their marks. */
#pragma once

#include "base/macros.h"

struct weir_bell {
	_Atomic uint64_t *consumer;
	const _Atomic uint64_t *producer;
	const char *data;
	size_t size;
};

/* Sets errno on failure. */
bool weir_bell_map(struct weir_bell *bell, int fd, size_t size);
void weir_bell_unmap(struct weir_bell *bell);
/* Unlike libbpf's reader it allocates nothing, and several threads may share a bell. */
bool weir_bell_take(const struct weir_bell *bell, uint32_t *number);
