/*
 * The descriptors of a process, and under AT_FDCWD its working directory. Its threads share the
 * table, and a fork copies it.
 */
#pragma once

#include "base/map.h"
#include "model/object.h"

struct weir_open_descriptor {
	struct weir_object *object;
	bool closes_on_exec;
	bool is_read_end; /* of a pipe */
};

struct weir_descriptor_table {
	struct weir_map entries; /* struct weir_open_descriptor, by number */
	uint32_t references;
	uint32_t gaps; /* how many the stream had when the table was last right */
};

/* `original` may be NULL. Returns NULL without memory. */
struct weir_descriptor_table *
weir_descriptor_table_copy(const struct weir_descriptor_table *original);
void weir_descriptor_table_drop(struct weir_descriptor_table *table);

static inline struct weir_open_descriptor *
weir_descriptor_table_get(const struct weir_descriptor_table *table, uint32_t fd)
{
	return weir_map_get(&table->entries, fd);
}

/* Takes over the reference to `entry.object`. Returns NULL without memory. */
struct weir_open_descriptor *weir_descriptor_table_set(struct weir_descriptor_table *table,
						       uint32_t fd,
						       struct weir_open_descriptor entry);

enum weir_closing {
	WEIR_CLOSE_NOW,
	WEIR_CLOSE_AT_EXEC, /* only marks them */
	WEIR_CLOSE_MARKED,
};

void weir_descriptor_table_close(struct weir_descriptor_table *table, uint32_t first, uint32_t last,
				 enum weir_closing closing);
