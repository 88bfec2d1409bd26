#include "model/descriptor_table.h"

static void destroy_entry(void *entry)
{
	if (entry)
		weir_object_drop(((struct weir_open_descriptor *)entry)->object);
	free(entry);
}

struct weir_descriptor_table *
weir_descriptor_table_copy(const struct weir_descriptor_table *original)
{
	struct weir_descriptor_table *table = calloc(1, sizeof(*table));

	if (!table)
		return NULL;
	table->references = 1;
	if (!original)
		return table;
	table->gaps = original->gaps;
	weir_map_for_each(slot, &original->entries) {
		const struct weir_open_descriptor *entry = slot->value;

		weir_object_hold(entry->object);
		weir_descriptor_table_set(table, slot->key, *entry);
	}
	return table;
}

void weir_descriptor_table_drop(struct weir_descriptor_table *table)
{
	if (!table || --table->references)
		return;
	weir_map_release(&table->entries, destroy_entry);
	free(table);
}

struct weir_open_descriptor *weir_descriptor_table_set(struct weir_descriptor_table *table,
						       uint32_t fd,
						       struct weir_open_descriptor entry)
{
	struct weir_open_descriptor *place =
		entry.object ? weir_map_obtain(&table->entries, fd, sizeof(*place)) : NULL;

	if (!place) {
		weir_object_drop(entry.object);
		destroy_entry(weir_map_remove(&table->entries, fd));
		return NULL;
	}
	weir_object_drop(place->object);
	*place = entry;
	return place;
}

void weir_descriptor_table_close(struct weir_descriptor_table *table, uint32_t first, uint32_t last,
				 enum weir_closing closing)
{
	WEIR_AUTO_BUFFER struct weir_buffer closed = { 0 };

	if (first == last && closing == WEIR_CLOSE_NOW) {
		destroy_entry(weir_map_remove(&table->entries, first));
		return;
	}
	weir_map_for_each(slot, &table->entries) {
		struct weir_open_descriptor *entry = slot->value;

		if (slot->key < first || slot->key > last)
			continue;
		if (closing == WEIR_CLOSE_AT_EXEC)
			entry->closes_on_exec = true;
		else if (closing == WEIR_CLOSE_NOW || entry->closes_on_exec)
			weir_buffer_append(&closed, &slot->key, sizeof(slot->key));
	}
	weir_for_each_item(const uint64_t, fd, &closed)
		destroy_entry(weir_map_remove(&table->entries, *fd));
}
