#include "model/libraries.h"

#include "record/piece.h"

void weir_libraries_release(struct weir_libraries *libraries)
{
	weir_interner_release(&libraries->paths);
	weir_map_release(&libraries->build_ids, free);
}

static bool is_program(const char *path)
{
	return path[0] == '/' && path[1] != '/' && !strstr(basename(path), ".so");
}

struct weir_error *weir_libraries_note(struct weir_libraries *libraries,
				       const struct weir_record *record)
{
	struct weir_record_text path = weir_record_text(record, WEIR_TEXT_PATH);
	struct weir_record_text bytes = weir_record_text(record, WEIR_TEXT_BUILD_ID);

	if (!path.size)
		return NULL;
	uint32_t id = weir_interner_add(&libraries->paths, path.bytes, path.size);
	struct weir_build_id *build_id =
		id ? weir_map_obtain(&libraries->build_ids, id, sizeof(*build_id)) : NULL;
	if (!build_id)
		return weir_error_no_memory();
	if (!libraries->program && is_program(weir_interner_text(&libraries->paths, id)))
		libraries->program = id;
	if (bytes.size && bytes.size <= (int)sizeof(build_id->bytes)) {
		build_id->size = bytes.size;
		memcpy(build_id->bytes, bytes.bytes, bytes.size);
	}
	return NULL;
}

const char *weir_library_path(const struct weir_known_frame *frame)
{
	if (frame->flags & WEIR_FRAME_KERNEL)
		return "[kernel.kallsyms]";
	if (frame->flags & WEIR_FRAME_PYTHON)
		return "[python]";
	return frame->library ? frame->library : "[unknown]";
}

uint64_t weir_library_address(const struct weir_known_frame *frame)
{
	return frame->library && !(frame->flags & WEIR_FRAME_KERNEL) ? frame->library_offset
								     : frame->address;
}

const struct weir_build_id *weir_libraries_build_id(const struct weir_libraries *libraries,
						    uint32_t id)
{
	static const struct weir_build_id unknown;
	const struct weir_build_id *build_id = weir_map_get(&libraries->build_ids, id);

	return build_id ? build_id : &unknown;
}
