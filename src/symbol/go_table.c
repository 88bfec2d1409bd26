#include "symbol/go_table.h"

#include "base/reader.h"
#include "base/varint.h"
#include "symbol/module_private.h"

#define MAGIC_1_18 0xfffffff0
#define MAGIC_1_20 0xfffffff1
#define ABSENT UINT32_MAX

/* The words of the runtime's moduledata. Each table is a slice: an address, a length and more. */
enum {
	WORD_HEADER = 0,
	WORD_NAMES = 1,
	WORD_UNITS = 4,
	WORD_FILES = 7,
	WORD_VALUES = 10,
	WORD_FUNCTIONS = 13,
	WORD_INDEX = 16,
	WORD_TEXT = 22,
	/* The address of the functions' data has moved between releases. */
	FIRST_WORD_OF_DATA = 38,
	WORD_COUNT = 48,
};

/* Where the fields are in the runtime's _func, and in its inlinedCall. */
enum {
	FUNCTION_NAME = 4,
	FUNCTION_FRAME_SIZES = 16,
	FUNCTION_FILES = 20,
	FUNCTION_LINES = 24,
	FUNCTION_TABLE_COUNT = 28,
	FUNCTION_UNIT = 32,
};

static const struct layout {
	uint32_t magic;
	uint8_t flags, data_count, tables;
	uint8_t call_name, call_site, call_size;
} layouts[] = {
	{ MAGIC_1_18, 37, 39, 40, 12, 16, 20 },
	{ MAGIC_1_20, 41, 43, 44, 4, 8, 16 },
};

enum {
	FLAG_TOP_FRAME = 1 << 0,
	FLAG_WRITES_STACK_POINTER = 1 << 1,
	TABLE_OF_INLINED_CALLS = 2,
	DATA_OF_INLINED_CALLS = 3,
	CALLS_TO_VERIFY = 16,
	DEEPEST_INLINING = 128,
};

struct weir_go_table {
	const struct layout *layout;
	uint64_t text;
	size_t function_count;
	struct weir_reader names, units, files, values, functions, data;
};

struct function {
	struct weir_range range;
	struct weir_reader fields;
};

static struct weir_reader from(struct weir_reader reader, uint64_t offset)
{
	weir_reader_take(&reader, offset);
	return reader;
}

static uint64_t number_at(struct weir_reader reader, uint64_t offset, size_t size)
{
	reader = from(reader, offset);
	return weir_reader_uint(&reader, size);
}

static uint32_t u32_at(struct weir_reader reader, uint64_t offset)
{
	return number_at(reader, offset, sizeof(uint32_t));
}

/* NULL unless a whole text starts there. */
static const char *text_at(struct weir_reader texts, uint64_t offset)
{
	struct weir_reader rest = from(texts, offset);

	if (!rest.left || (offset && rest.next[-1]) || !memchr(rest.next, '\0', rest.left))
		return NULL;
	return (const char *)rest.next;
}

/* A table is pairs of a change of value, in zigzag form, and the bytes of code that have it. */
static int32_t value_at(const struct weir_go_table *table, const struct function *function,
			uint32_t offset, uint64_t address)
{
	struct weir_reader reader = from(table->values, offset);
	uint32_t value = -1;

	for (uint64_t end = function->range.start; offset && !reader.failed;) {
		uint32_t change = weir_reader_varint(&reader);

		if (!change && end != function->range.start)
			break;
		value += -(change & 1) ^ change >> 1;
		end += weir_reader_varint(&reader);
		if (address < end)
			return (int32_t)value;
	}
	return -1;
}

/* The index has two numbers for each function: where its code starts, and where its fields do. */
static uint64_t start_of(const struct weir_go_table *table, size_t index)
{
	return table->text + u32_at(table->functions, index * 2 * sizeof(uint32_t));
}

static struct function function_of(const struct weir_go_table *table, size_t index)
{
	uint32_t fields = u32_at(table->functions, (index * 2 + 1) * sizeof(uint32_t));
	uint64_t start = start_of(table, index);

	return (struct function){ { start, start_of(table, index + 1) - start },
				  from(table->functions, fields) };
}

static bool find_function(const struct weir_go_table *table, uint64_t address,
			  struct function *function)
{
	if (!table)
		return false;
	size_t count =
		WEIR_COUNT_LEADING(index, table->function_count, start_of(table, index) <= address);

	*function = function_of(table, count ? count - 1 : 0);
	return weir_range_covers(&function->range, address);
}

/* Where the function's inlined calls are in the data. */
static uint32_t inlined_calls_of(const struct weir_go_table *table, const struct function *function)
{
	uint64_t tables = u32_at(function->fields, FUNCTION_TABLE_COUNT);

	if (tables <= TABLE_OF_INLINED_CALLS ||
	    number_at(function->fields, table->layout->data_count, 1) <= DATA_OF_INLINED_CALLS)
		return ABSENT;
	return u32_at(function->fields,
		      table->layout->tables + (tables + DATA_OF_INLINED_CALLS) * sizeof(uint32_t));
}

/* Returns the name of the function that is inlined, and sets *site to an address of the call. */
static const char *read_inlined_call(const struct weir_go_table *table,
				     const struct function *function, uint64_t offset,
				     uint64_t *site)
{
	struct weir_reader call = from(table->data, offset);

	*site = function->range.start + u32_at(call, table->layout->call_site);
	if (call.left < table->layout->call_size || !weir_range_covers(&function->range, *site))
		return NULL;
	return text_at(table->names, u32_at(call, table->layout->call_name));
}

static bool inlined_calls_make_sense(const struct weir_go_table *table)
{
	size_t verified = 0;
	uint64_t site;

	for (size_t index = 0; index < table->function_count && verified < CALLS_TO_VERIFY;
	     index++) {
		struct function function = function_of(table, index);
		uint32_t calls = inlined_calls_of(table, &function);

		if (calls == ABSENT)
			continue;
		const char *name = read_inlined_call(table, &function, calls, &site);

		if (!name || name == (const char *)table->names.next)
			return false;
		verified++;
	}
	return true;
}

/* From an address to the end of its segment. Segments are read whole, so each is read once. */
static struct weir_reader bytes_from(struct weir_module *module, struct weir_map *segments,
				     uint64_t address)
{
	weir_for_each_item(const GElf_Phdr, segment, &module->segments) {
		if (segment->p_type != PT_LOAD || address - segment->p_vaddr >= segment->p_filesz)
			continue;
		const void *bytes =
			weir_map_get(segments, segment->p_vaddr)
				?: weir_module_bytes(module, segment->p_vaddr, segment->p_filesz);

		if (bytes && weir_map_put(segments, segment->p_vaddr, (void *)bytes))
			return from(weir_reader_over(bytes, segment->p_filesz),
				    address - segment->p_vaddr);
	}
	return (struct weir_reader){ .failed = true };
}

/* Returns false unless `candidate` starts with the moduledata. */
static bool read_table(struct weir_module *module, struct weir_map *segments,
		       struct weir_reader candidate, struct weir_go_table *table)
{
	size_t size = weir_module_pointer_size(module);
	uint64_t words[WORD_COUNT];

	/* The names follow the header at once. */
	if (number_at(candidate, size, size) - number_at(candidate, 0, size) - 1 > UINT8_MAX)
		return false;
	for (size_t index = 0; index < WORD_COUNT; index++)
		words[index] = weir_reader_uint(&candidate, size);
	uint32_t magic = u32_at(bytes_from(module, segments, words[WORD_HEADER]), 0);

	*table = (struct weir_go_table){ .text = words[WORD_TEXT] };
	for (size_t index = 0; index < WEIR_COUNT(layouts); index++) {
		if (layouts[index].magic == magic)
			table->layout = &layouts[index];
	}
	if (!table->layout || !words[WORD_INDEX + 1])
		return false;
	table->names = bytes_from(module, segments, words[WORD_NAMES]);
	table->names.left = WEIR_MIN(table->names.left, words[WORD_NAMES + 1]);
	table->units = bytes_from(module, segments, words[WORD_UNITS]);
	table->files = bytes_from(module, segments, words[WORD_FILES]);
	table->values = bytes_from(module, segments, words[WORD_VALUES]);
	table->functions = bytes_from(module, segments, words[WORD_FUNCTIONS]);
	table->function_count = words[WORD_INDEX + 1] - 1;
	if (table->function_count >= table->functions.left / sizeof(uint64_t))
		return false;
	for (size_t index = FIRST_WORD_OF_DATA; index < WORD_COUNT; index++) {
		table->data = bytes_from(module, segments, words[index]);
		if (inlined_calls_make_sense(table))
			return true;
	}
	table->data = (struct weir_reader){ 0 };
	return true;
}

/* No section or symbol names the moduledata in every release, so the data is searched for it. */
static bool find_table(struct weir_module *module, struct weir_map *segments,
		       struct weir_go_table *table)
{
	weir_for_each_item(const GElf_Phdr, segment, &module->segments) {
		if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W))
			continue;
		for (struct weir_reader data = bytes_from(module, segments, segment->p_vaddr);
		     data.left; weir_reader_take(&data, weir_module_pointer_size(module))) {
			if (read_table(module, segments, data, table))
				return true;
		}
	}
	return false;
}

const struct weir_go_table *weir_module_go_table(struct weir_module *module)
{
	struct weir_map segments = { 0 };
	struct weir_go_table table;

	if (!module->go_table_read && weir_module_is_go(module) &&
	    find_table(module, &segments, &table) && (module->go_table = malloc(sizeof(table))))
		*module->go_table = table;
	module->go_table_read = true;
	weir_map_release(&segments, NULL);
	return module->go_table;
}

bool weir_go_function(const struct weir_go_table *table, size_t index,
		      struct weir_go_function *result)
{
	if (!table || index >= table->function_count)
		return false;
	struct function function = function_of(table, index);

	result->range = function.range;
	result->name = text_at(table->names, u32_at(function.fields, FUNCTION_NAME)) ?: "";
	return true;
}

static int32_t field_value_at(const struct weir_go_table *table, const struct function *function,
			      size_t field, uint64_t address)
{
	return value_at(table, function, u32_at(function->fields, field), address);
}

bool weir_go_frame_at(const struct weir_go_table *table, uint64_t address,
		      struct weir_go_frame *frame)
{
	struct function function;

	if (!find_function(table, address, &function))
		return false;
	int32_t size = field_value_at(table, &function, FUNCTION_FRAME_SIZES, address);
	uint8_t flags = number_at(function.fields, table->layout->flags, 1);

	*frame = (struct weir_go_frame){ size, flags & FLAG_TOP_FRAME,
					 flags & FLAG_WRITES_STACK_POINTER };
	return size >= 0;
}

static struct weir_source_place place_at(const struct weir_go_table *table,
					 const struct function *function, uint64_t address)
{
	int32_t file = field_value_at(table, function, FUNCTION_FILES, address);
	int32_t line = field_value_at(table, function, FUNCTION_LINES, address);
	struct weir_source_place place = { .function_start = function->range.start };

	if (file < 0 || line < 0)
		return place;
	uint64_t index = (uint64_t)u32_at(function->fields, FUNCTION_UNIT) + file;

	place.file = text_at(table->files, u32_at(table->units, index * sizeof(uint32_t)));
	place.line = line;
	return place;
}

bool weir_go_describe(const struct weir_go_table *table, uint64_t address,
		      weir_source_place_visitor *visit, void *context)
{
	struct weir_source_place place;
	struct function function;

	if (!find_function(table, address, &function))
		return false;
	uint32_t calls = inlined_calls_of(table, &function);
	size_t field = table->layout->tables + TABLE_OF_INLINED_CALLS * sizeof(uint32_t);

	for (int depth = 0;; depth++) {
		int64_t call = calls == ABSENT || depth == DEEPEST_INLINING
				       ? -1
				       : field_value_at(table, &function, field, address);

		place = place_at(table, &function, address);
		if (call >= 0)
			place.name = read_inlined_call(table, &function,
						       calls + call * table->layout->call_size,
						       &address);
		if (!place.name)
			break;
		place.inlined = true;
		visit(&place, context);
	}
	place.name = text_at(table->names, u32_at(function.fields, FUNCTION_NAME));
	visit(&place, context);
	return true;
}
