/* What the operations of io_uring do with descriptors. */
#include <fcntl.h>
#include <linux/io_uring.h>

#include "model/descriptor_state.h"
#include "model/file_access.h"
#include "syscall/print/decoder.h"

static const struct operation {
	const char *name;
	enum weir_fd_action action;
	bool writes;
} operations[] = {
	{ "READ", WEIR_FD_TRANSFER },
	{ "READV", WEIR_FD_TRANSFER },
	{ "READ_FIXED", WEIR_FD_TRANSFER },
	{ "READV_FIXED", WEIR_FD_TRANSFER },
	{ "READ_MULTISHOT", WEIR_FD_TRANSFER },
	{ "RECV", WEIR_FD_TRANSFER },
	{ "RECVMSG", WEIR_FD_TRANSFER },
	{ "WRITE", WEIR_FD_TRANSFER, true },
	{ "WRITEV", WEIR_FD_TRANSFER, true },
	{ "WRITE_FIXED", WEIR_FD_TRANSFER, true },
	{ "WRITEV_FIXED", WEIR_FD_TRANSFER, true },
	{ "SEND", WEIR_FD_TRANSFER, true },
	{ "SEND_ZC", WEIR_FD_TRANSFER, true },
	{ "SENDMSG", WEIR_FD_TRANSFER, true },
	{ "SENDMSG_ZC", WEIR_FD_TRANSFER, true },
	{ "SPLICE", WEIR_FD_TRANSFER, true },
	{ "TEE", WEIR_FD_TRANSFER, true },
	{ "OPENAT", WEIR_FD_CREATE },
	{ "OPENAT2", WEIR_FD_CREATE },
	{ "ACCEPT", WEIR_FD_ACCEPT },
	{ "CLOSE", WEIR_FD_CLOSE },
	{ "POLL_ADD" },
	{ "FSYNC" },
	{ "SYNC_FILE_RANGE" },
	{ "FADVISE" },
	{ "FALLOCATE" },
	{ "FTRUNCATE" },
	{ "FGETXATTR" },
	{ "FSETXATTR" },
};

/* For the caller to drop. */
static struct weir_object *object_of(const struct weir_descriptor_thread *thread,
				     const struct weir_item *item, int fd)
{
	const struct weir_open_descriptor *entry = weir_descriptor_table_get(thread->table, fd);

	if (weir_hit_number(&item->event->shape, (const void *)item->record, "flags") &
	    IOSQE_FIXED_FILE)
		return weir_object_create(WEIR_OBJECT_UNNAMED, "[registered file %d]", fd);
	return entry ? weir_object_hold(entry->object)
		     : weir_object_create(WEIR_OBJECT_UNNAMED, "[descriptor %d]", fd);
}

static void follow(struct weir_descriptors *all, struct weir_descriptor_thread *thread,
		   const struct weir_item *item, const struct operation *operation)
{
	const struct weir_hit *hit = (const void *)item->record;
	int fd = weir_hit_number(&item->event->shape, hit, "fd");
	bool completes = hit->flags & WEIR_HIT_RETURN;
	int result = completes ? (int)hit->value : -1;
	struct weir_object *object = object_of(thread, item, fd);
	/* The result may also be a place among the registered files, which is no descriptor. */
	bool is_new = result > STDERR_FILENO && !weir_descriptor_table_get(thread->table, result);
	struct weir_file_access access;
	struct weir_object *made = NULL;

	if (operation->action == WEIR_FD_TRANSFER && completes)
		weir_descriptors_add_transfer(
			all,
			(struct weir_transfer){ object, WEIR_MAX(result, 0), hit->other,
						weir_result_errno(result), operation->writes });
	else if (operation->action == WEIR_FD_CLOSE && fd > 0 && !result)
		weir_descriptor_table_close(thread->table, fd, fd, WEIR_CLOSE_NOW);
	else if (operation->action == WEIR_FD_ACCEPT && is_new && object)
		made = weir_object_create(object->kind, "%s", object->name);
	else if (is_new &&
		 weir_file_access_read(all->consumer.model, item, 0, &access, &all->path) &&
		 all->path.size)
		made = weir_object_create(WEIR_OBJECT_FILE, "%.*s", (int)all->path.size,
					  all->path.data);
	if (made)
		weir_descriptor_table_set(thread->table, result,
					  (struct weir_open_descriptor){ made, true });
	if (operation->action == WEIR_FD_CREATE) {
		weir_object_drop(object);
		return;
	}
	all->operand = object;
	all->has_names = true;
}

static bool has_relative_path(struct weir_descriptors *all, const struct weir_item *item)
{
	struct weir_file_access access;

	for (size_t index = 0;
	     weir_file_access_read(all->consumer.model, item, index, &access, &all->path);
	     index++) {
		if (all->path.size && *all->path.data != '/')
			return true;
	}
	return false;
}

void weir_ring_operation_follow(struct weir_descriptors *all, struct weir_descriptor_thread *thread,
				const struct weir_item *item)
{
	const struct weir_hit *hit = (const void *)item->record;

	if (!item->event->traits->is_operation)
		return;
	all->has_operations = true;
	all->has_relative_paths |= has_relative_path(all, item);
	for (size_t index = 0; index < WEIR_COUNT(operations); index++) {
		if (weir_hit_text_is(&item->event->shape, hit, "op", operations[index].name))
			follow(all, thread, item, &operations[index]);
	}
}
