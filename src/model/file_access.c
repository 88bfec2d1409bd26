#include "model/file_access.h"

#include <fcntl.h>

#include "decode/call.h"
#include "decode/paths.h"
#include "model/descriptors.h"

/* The fields that hold each path, and the directory if that is not the working one. */
static const struct operation {
	const char *name;
	struct operand {
		enum weir_path_action action;
		const char *path, *directory;
	} operands[WEIR_MOST_PATH_USES];
} operations[] = {
	{ "OPENAT", { { WEIR_PATH_OPEN, "path", "fd" } } },
	{ "OPENAT2", { { WEIR_PATH_OPEN_HOW, "path", "fd" } } },
	{ "STATX", { { WEIR_PATH_LOOK_UP, "path", "fd" } } },
	{ "GETXATTR", { { WEIR_PATH_LOOK_UP, "path" } } },
	{ "SETXATTR", { { WEIR_PATH_CHANGE, "path" } } },
	{ "UNLINKAT", { { WEIR_PATH_DELETE, "path", "fd" } } },
	{ "MKDIRAT", { { WEIR_PATH_CREATE, "path", "fd" } } },
	{ "SYMLINKAT", { { WEIR_PATH_CREATE, "new_path", "fd" } } },
	{ "LINKAT",
	  { { WEIR_PATH_LOOK_UP, "path", "fd" }, { WEIR_PATH_CREATE, "new_path", "len" } } },
	{ "RENAMEAT",
	  { { WEIR_PATH_RENAME_FROM, "path", "fd" }, { WEIR_PATH_RENAME_TO, "new_path", "len" } } },
};

static bool read_operation(const struct weir_model *model, const struct weir_item *item,
			   size_t index, struct weir_file_access *access, struct weir_buffer *path)
{
	const struct weir_hit *hit = (const void *)item->record;
	const struct weir_hit_shape *shape = &item->event->shape;
	const struct operation *operation = operations;

	while (!weir_hit_text_is(shape, hit, "op", operation->name)) {
		if (++operation == operations + WEIR_COUNT(operations))
			return false;
	}
	const struct operand *operand = &operation->operands[index];

	if (!operand->action)
		return false;
	struct weir_field_data name = weir_hit_data(shape, hit, operand->path);
	uint64_t flags = weir_hit_number(shape, hit, "op_flags");

	*access = (struct weir_file_access){
		operand->action,
		weir_result_errno((int32_t)hit->value),
		.exchanges = flags & RENAME_EXCHANGE,
		.has_flags = operand->action == WEIR_PATH_OPEN,
		.flags = flags,
	};
	int fd = operand->directory ? (int)weir_hit_number(shape, hit, operand->directory)
				    : AT_FDCWD;
	const char *directory = weir_model_path_of(model, item->thread, fd);

	if (name.size) {
		weir_buffer_append_text(path, directory ?: "");
		weir_path_append(path, name.bytes, name.size);
	}
	return true;
}

static bool read_syscall(const struct weir_item *item, size_t index,
			 struct weir_file_access *access, struct weir_buffer *path)
{
	const size_t rename_flags = 4;
	const struct weir_enter *enter = weir_thread_call(item->thread);
	const struct weir_exit *exit = (const void *)item->record;
	const struct weir_path_use *use = &weir_path_uses_of(item->thread->entry->call)[index];

	if (!use->action)
		return false;
	*access = (struct weir_file_access){
		use->action,
		weir_exit_errno(exit),
		.exchanges = item->thread->entry->call == WEIR_SYS_renameat2 &&
			     enter->args[rename_flags] & RENAME_EXCHANGE,
		.has_flags = weir_path_use_opens(use),
	};
	if (access->has_flags) {
		const struct weir_piece *opened = weir_opened_file(exit);

		access->flags = weir_path_open_flags(enter, use);
		access->opened = opened ? weir_piece_data(opened) : NULL;
	}
	weir_path_resolve(enter, exit, use, path);
	return true;
}

static bool completes_operation(const struct weir_item *item)
{
	return item->type == WEIR_RECORD_HIT && item->event->traits->is_operation &&
	       ((const struct weir_hit *)item->record)->flags & WEIR_HIT_RETURN;
}

bool weir_file_access_read(const struct weir_model *model, const struct weir_item *item,
			   size_t index, struct weir_file_access *access, struct weir_buffer *path)
{
	path->size = 0;
	if (index >= WEIR_MOST_PATH_USES)
		return false;
	if (item->type == WEIR_RECORD_EXIT)
		return read_syscall(item, index, access, path);
	return completes_operation(item) && read_operation(model, item, index, access, path);
}

static enum weir_path_action action_on_descriptor(enum weir_syscall call)
{
	switch (call) {
	case WEIR_SYS_fchmod:
	case WEIR_SYS_fchown:
	case WEIR_SYS_fchown32:
	case WEIR_SYS_fsetxattr:
	case WEIR_SYS_fremovexattr:
	/* These have a descriptor in use only if they have no path. */
	case WEIR_SYS_fchmodat2:
	case WEIR_SYS_fchownat:
	case WEIR_SYS_futimesat:
	case WEIR_SYS_utimensat:
	case WEIR_SYS_utimensat_time64:
		return WEIR_PATH_CHANGE;
	case WEIR_SYS_ftruncate:
	case WEIR_SYS_ftruncate64:
		return WEIR_PATH_WRITE;
	default:
		return WEIR_PATH_NONE;
	}
}

const char *weir_file_access_by_descriptor(const struct weir_model *model,
					   const struct weir_item *item,
					   struct weir_file_access *access)
{
	const struct weir_hit *hit = (const void *)item->record;

	*access = (struct weir_file_access){ WEIR_PATH_NONE };
	if (item->type == WEIR_RECORD_EXIT) {
		access->action = action_on_descriptor(item->thread->entry->call);
		access->error = weir_exit_errno((const struct weir_exit *)item->record);
	} else if (completes_operation(item)) {
		if (weir_hit_text_is(&item->event->shape, hit, "op", "FSETXATTR"))
			access->action = WEIR_PATH_CHANGE;
		if (weir_hit_text_is(&item->event->shape, hit, "op", "FTRUNCATE"))
			access->action = WEIR_PATH_WRITE;
		access->error = weir_result_errno((int32_t)hit->value);
	}
	return access->action ? weir_model_path_in_use(model, item, false) : NULL;
}
