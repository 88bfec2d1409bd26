#include "symbol/shelf.h"

#include <sys/auxv.h>
#include <sys/uio.h>

#include "symbol/module_private.h"

#define VDSO_NAME "[vdso]"

enum {
	/* Modules that no process uses are kept for the next one, up to this many. */
	MOST_IDLE = 64
};

struct entry {
	struct weir_module *module;
	size_t borrowers;
};

void weir_shelf_release(struct weir_shelf *shelf)
{
	weir_for_each_item(struct entry, entry, &shelf->entries)
		weir_module_destroy(entry->module);
	weir_buffer_release(&shelf->entries);
}

static bool is_low(const struct weir_region *region)
{
	return region->start <= UINT32_MAX;
}

/* The kernel has one for 32-bit processes, and one for the others. */
static bool is_same_vdso(const struct weir_module *module, const struct weir_region *region)
{
	return !strcmp(region->path, VDSO_NAME) &&
	       is_low(region) == (weir_module_pointer_size(module) == sizeof(uint32_t));
}

/* `status` is that of the mapped file, or NULL before it has been opened. */
static struct weir_module *borrow_known(struct weir_shelf *shelf, const struct weir_region *region,
					const struct stat *status)
{
	weir_for_each_item(struct entry, entry, &shelf->entries) {
		const struct weir_buffer *id = &entry->module->build_id;

		if (strcmp(entry->module->path, region->path) != 0)
			continue;
		if (is_same_vdso(entry->module, region) ||
		    (status && weir_module_is_file(entry->module, status)) ||
		    (id->size && id->size == region->build_id_size &&
		     !memcmp(id->data, region->build_id, id->size))) {
			entry->borrowers++;
			return entry->module;
		}
	}
	return NULL;
}

/* Takes the result of a function that makes *module. */
static struct weir_module *borrow_new(struct weir_shelf *shelf, struct weir_error *error,
				      struct weir_module **module)
{
	if (error) {
		weir_error_destroy(error);
		return NULL;
	}
	if (!weir_buffer_reserve(&shelf->entries, sizeof(struct entry))) {
		weir_module_destroy(*module);
		return NULL;
	}
	weir_buffer_append(&shelf->entries, &(struct entry){ *module, 1 }, sizeof(struct entry));
	return *module;
}

/* Ours is the safer source where it is the same, since the process may be gone. */
static struct weir_module *borrow_vdso(struct weir_shelf *shelf, const struct weir_region *region,
				       pid_t pid)
{
	const Elf64_Ehdr *own = (const void *)getauxval(AT_SYSINFO_EHDR);
	WEIR_AUTO_FREE void *copy = NULL;
	const void *image = own;
	size_t size = own ? own->e_shoff + own->e_shnum * sizeof(Elf64_Shdr) : 0;
	struct weir_module *module;

	if (!own || is_low(region)) {
		size = region->size;
		image = copy = malloc(size);
		if (process_vm_readv(weir_live_thread(pid), &(struct iovec){ copy, size }, 1,
				     &(struct iovec){ (void *)region->start, size }, 1,
				     0) != (ssize_t)size)
			return NULL;
	}
	return borrow_new(shelf, weir_module_of_image(image, size, VDSO_NAME, &module), &module);
}

struct weir_module *weir_shelf_borrow(struct weir_shelf *shelf, const struct weir_region *region,
				      pid_t pid)
{
	struct weir_module *module = borrow_known(shelf, region, NULL);
	struct stat status;

	if (module)
		return module;
	if (!strcmp(region->path, VDSO_NAME))
		return borrow_vdso(shelf, region, pid);
	int fd = weir_region_open(region, pid);
	if (fd < 0)
		return NULL;
	if (fstat(fd, &status) || (module = borrow_known(shelf, region, &status))) {
		close(fd);
		return module;
	}
	return borrow_new(shelf, weir_module_adopt(fd, region->path, &module), &module);
}

static void take_off(struct weir_shelf *shelf, struct entry *entry)
{
	shelf->entries.size -= sizeof(*entry);
	memmove(entry, entry + 1, shelf->entries.data + shelf->entries.size - (char *)entry);
}

void weir_shelf_return(struct weir_shelf *shelf, struct weir_module *module)
{
	struct entry *oldest_idle = NULL;
	size_t idle = 0;

	weir_for_each_item(struct entry, entry, &shelf->entries) {
		if (entry->module != module)
			continue;
		struct entry returned = { module, entry->borrowers - 1 };

		take_off(shelf, entry);
		weir_buffer_append(&shelf->entries, &returned, sizeof(returned));
		break;
	}
	weir_for_each_item(struct entry, entry, &shelf->entries) {
		if (!entry->borrowers && !idle++)
			oldest_idle = entry;
	}
	if (idle > MOST_IDLE) {
		weir_module_destroy(oldest_idle->module);
		take_off(shelf, oldest_idle);
	}
}
