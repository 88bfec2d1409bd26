#include "output/pprof/tables.h"

#include "output/encoding/protobuf.h"
#include "output/pprof/fields.h"

struct line {
	uint32_t function;
	uint32_t number;
};

void weir_pprof_tables_release(struct weir_pprof_tables *tables)
{
	weir_buffer_release(&tables->out);
	weir_buffer_release(&tables->label);
	weir_buffer_release(&tables->lines);
	weir_libraries_release(&tables->libraries);
	weir_interner_release(&tables->strings);
	weir_interner_release(&tables->functions);
	weir_interner_release(&tables->locations);
}

bool weir_pprof_tables_failed(const struct weir_pprof_tables *tables)
{
	return tables->strings.failed || tables->functions.failed || tables->locations.failed ||
	       tables->libraries.paths.failed || tables->label.failed || tables->lines.failed;
}

static uint32_t intern(struct weir_pprof_tables *tables, const char *text, size_t size)
{
	uint32_t id = size ? weir_interner_add(&tables->strings, text, size) : 0;

	if (id && tables->strings.added)
		weir_protobuf_string(&tables->out, PROFILE_STRING_TABLE, text, size);
	return id;
}

uint32_t weir_pprof_string(struct weir_pprof_tables *tables, const char *text)
{
	return text ? intern(tables, text, strlen(text)) : 0;
}

uint32_t weir_pprof_take_label(struct weir_pprof_tables *tables)
{
	uint32_t id = intern(tables, tables->label.data, tables->label.size);

	tables->label.size = 0;
	return id;
}

static uint32_t intern_function(struct weir_pprof_tables *tables, uint32_t name, uint32_t symbol,
				uint32_t path)
{
	const uint32_t key[] = { name, symbol, path };
	uint32_t id = weir_interner_add(&tables->functions, key, sizeof(key));

	if (tables->functions.added) {
		size_t function = weir_protobuf_open(&tables->out, PROFILE_FUNCTION);

		weir_protobuf_number(&tables->out, FUNCTION_ID, id);
		weir_protobuf_number(&tables->out, FUNCTION_NAME, name);
		weir_protobuf_number(&tables->out, FUNCTION_SYSTEM_NAME, symbol);
		weir_protobuf_number(&tables->out, FUNCTION_FILENAME, path);
		weir_protobuf_close(&tables->out, function);
	}
	return id;
}

static void write_location(struct weir_buffer *out, uint32_t id, uint32_t mapping, uint64_t address,
			   const struct line *lines, size_t line_count)
{
	size_t location = weir_protobuf_open(out, PROFILE_LOCATION);

	weir_protobuf_number(out, LOCATION_ID, id);
	weir_protobuf_number(out, LOCATION_MAPPING, mapping);
	weir_protobuf_number(out, LOCATION_ADDRESS, address);
	for (size_t index = 0; index < line_count; index++)
		weir_protobuf_pair(out, LOCATION_LINE, LINE_FUNCTION, lines[index].function,
				   LINE_NUMBER, lines[index].number);
	weir_protobuf_close(out, location);
}

uint32_t weir_pprof_location(struct weir_pprof_tables *tables, const uint32_t *ids, size_t count)
{
	uint32_t id = weir_interner_add(&tables->locations, ids, count * sizeof(*ids));
	const struct weir_known_frame *frame = NULL;

	if (!tables->locations.added)
		return id;
	tables->lines.size = 0;
	for (size_t index = 0; index < count; index++) {
		frame = weir_frames_get(tables->frames, ids[index]);
		weir_frame_append_label(frame, &tables->label);
		uint32_t name = weir_pprof_take_label(tables);
		uint32_t symbol = weir_pprof_string(tables, frame->symbol);
		uint32_t path = weir_pprof_string(tables, frame->path);
		struct line line = { intern_function(tables, name, symbol, path), frame->line };
		weir_buffer_append(&tables->lines, &line, sizeof(line));
	}
	write_location(&tables->out, id,
		       weir_interner_add_text(&tables->libraries.paths, weir_library_path(frame)),
		       weir_library_address(frame), WEIR_BUFFER_ITEMS(&tables->lines, struct line),
		       WEIR_BUFFER_COUNT(&tables->lines, struct line));
	return id;
}

uint32_t weir_pprof_leaf(struct weir_pprof_tables *tables)
{
	uint32_t name = weir_pprof_take_label(tables);
	/* Frame ids start at 1, so this is not the key of any frames. */
	const uint32_t key[] = { 0, name };
	uint32_t id = weir_interner_add(&tables->locations, key, sizeof(key));

	if (tables->locations.added) {
		struct line line = { intern_function(tables, name, 0, 0) };

		write_location(&tables->out, id, 0, 0, &line, 1);
	}
	return id;
}

/* Addresses are offsets in the file, so that one mapping serves all processes. */
static void write_mapping(struct weir_pprof_tables *tables, uint32_t id)
{
	const struct weir_build_id *build_id = weir_libraries_build_id(&tables->libraries, id);
	uint32_t path = weir_pprof_string(tables, weir_interner_text(&tables->libraries.paths, id));

	for (size_t index = 0; index < build_id->size; index++)
		weir_buffer_printf(&tables->label, "%02x", build_id->bytes[index]);
	uint32_t digits = weir_pprof_take_label(tables);
	size_t mapping = weir_protobuf_open(&tables->out, PROFILE_MAPPING);
	weir_protobuf_number(&tables->out, MAPPING_ID, id);
	weir_protobuf_number(&tables->out, MAPPING_LIMIT, UINT64_MAX);
	weir_protobuf_number(&tables->out, MAPPING_FILENAME, path);
	weir_protobuf_number(&tables->out, MAPPING_BUILD_ID, digits);
	/* Otherwise pprof would look up the names again, in whatever is at that path now. */
	for (unsigned field = MAPPING_HAS_FUNCTIONS; field <= MAPPING_HAS_INLINE_FRAMES; field++)
		weir_protobuf_number(&tables->out, field, true);
	weir_protobuf_close(&tables->out, mapping);
}

/* pprof takes the first for the program. */
void weir_pprof_write_mappings(struct weir_pprof_tables *tables)
{
	const struct weir_libraries *libraries = &tables->libraries;

	if (libraries->program)
		write_mapping(tables, libraries->program);
	for (uint32_t id = 1; id <= libraries->paths.count; id++) {
		if (id != libraries->program)
			write_mapping(tables, id);
	}
}
