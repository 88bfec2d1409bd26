#include "output/json/index.h"

void weir_json_index_release(struct weir_json_index *index)
{
	weir_buffer_release(&index->values);
	weir_buffer_release(&index->bytes);
}

static size_t count_values(const struct weir_json_index *index)
{
	return WEIR_BUFFER_COUNT(&index->values, struct weir_json_value);
}

/* NULL once memory has run out. */
static struct weir_json_value *last_value(const struct weir_json_index *index)
{
	return index->values.failed || !index->values.size
		       ? NULL
		       : weir_json_index_at(index, count_values(index) - 1);
}

/* A number or a string ends where the next value starts, or where its container ends. */
static void end_scalar(const struct weir_json_index *index, size_t end)
{
	struct weir_json_value *last = last_value(index);

	if (last && !last->end && last->kind < WEIR_JSON_KIND_LIST)
		last->end = end;
}

void weir_json_index_start(struct weir_json_index *index, size_t before_comma, size_t key,
			   size_t start)
{
	const struct weir_json_value value = {
		.parent = index->container,
		.next = count_values(index) + 1,
		.key = key,
		.start = start,
		.bytes = index->bytes.size,
	};

	end_scalar(index, before_comma);
	weir_buffer_append(&index->values, &value, sizeof(value));
}

void weir_json_index_set(struct weir_json_index *index, enum weir_json_kind kind, int64_t integer)
{
	struct weir_json_value *value = last_value(index);

	if (!value)
		return;
	value->kind = kind;
	value->integer = integer;
	if (kind >= WEIR_JSON_KIND_LIST)
		index->container = count_values(index);
}

void weir_json_index_add_bytes(struct weir_json_index *index, const void *bytes, size_t size)
{
	struct weir_json_value *value = last_value(index);

	weir_buffer_append(&index->bytes, bytes, size);
	if (value) {
		value->kind = WEIR_JSON_KIND_STRING;
		value->size = index->bytes.size - value->bytes;
	}
}

void weir_json_index_close(struct weir_json_index *index, size_t before_bracket)
{
	if (!last_value(index) || !index->container)
		return;
	struct weir_json_value *container = weir_json_index_at(index, index->container - 1);

	end_scalar(index, before_bracket);
	container->end = before_bracket + 1;
	container->next = count_values(index);
	index->container = container->parent;
}

static const struct weir_json_value *find_child(const struct weir_json_index *index,
						const char *json,
						const struct weir_json_value *parent,
						const char *name, size_t length)
{
	bool is_list = parent->kind == WEIR_JSON_KIND_LIST;

	if (is_list && (!length || strspn(name, "0123456789") != length))
		return NULL;
	unsigned long left = is_list ? strtoul(name, NULL, 10) : 0;

	for (const struct weir_json_value *child = parent + 1;
	     child < weir_json_index_at(index, parent->next);
	     child = weir_json_index_at(index, child->next)) {
		if (is_list ? !left--
			    : child->key + length + 2 == child->start &&
				      memcmp(json + child->key, name, length) == 0)
			return child;
	}
	return NULL;
}

const struct weir_json_value *weir_json_index_find(const struct weir_json_index *index,
						   const char *json,
						   const struct weir_json_value *value,
						   const char *path)
{
	for (size_t length; value; path += length + 1) {
		length = strcspn(path, ".");
		value = find_child(index, json, value, path, length);
		if (!path[length])
			break;
	}
	return value;
}
